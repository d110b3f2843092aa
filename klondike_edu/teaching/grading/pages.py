"""Each student's feedback page, and the frame that it shares with the class summary."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.marking import Grade

# Students' text is escaped. On top of that, the browser is told to run and fetch nothing.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2030; background: #fff;
       max-width: 860px; margin: 32px auto; padding: 0 20px; overflow-wrap: anywhere }
h1 { margin: 0; line-height: 1.2 }  h2 { margin: 32px 0 8px }  h3 { margin: 24px 0 4px }
.quiet { color: #5c6270; margin: 4px 0 }
.total { font-size: 22px; margin: 16px 0 }
.notes { background: #fdf5e0; border-radius: 6px; padding: 10px 16px 10px 32px }
.klondike-report { margin: 14px 0 !important }
.klondike-report small { display: block; color: #5c6270 }
pre, code { font: 14px/1.45 ui-monospace, Consolas, monospace; background: #f4f5f7 }
summary { cursor: pointer }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: 5px 14px 5px 0;
         border-bottom: 1px solid #dde0e6; overflow-wrap: break-word }
th:first-child { width: 28% }
.bar { display: flex; text-align: center; white-space: nowrap }
.passed { background: #0072b2; color: #fff }  .failed { background: #e69f00 }
.blank { background: #cfd3da }  span.key { padding: 2px 8px }
"""


def write_page(path: Path, title: str, body: str) -> None:
    page = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n"
        f'<h1 dir="auto">{escape(title)}</h1>\n{body}\n</html>\n'
    )
    path.write_text(page, encoding="utf-8", errors="replace")


def write_feedback(
    path: Path, sheet: str, exercises: int, grade: Grade, reports: Sequence[Report]
) -> None:
    source = f", from {grade.file}" if grade.file else ""
    total = f"<b>{len(grade.passed)} of {exercises}</b> exercises passed"
    parts = [
        f'<p class="quiet">Feedback on {escape(sheet + source)}</p>',
        f'<p class="total">{total if grade.is_marked else "Not marked yet"}</p>',
    ]
    if grade.notes:
        items = "".join(f"<li>{escape(note)}</li>" for note in grade.notes)
        parts.append(f'<ul class="notes">{items}</ul>')
    parts += [report.html for report in reports]
    write_page(path, grade.student.name, "\n".join(parts))
