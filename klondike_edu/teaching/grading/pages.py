"""Each student's feedback page, and the frame that it shares with the class summary."""

from html import escape

from klondike_edu.teaching.grading.results import Grade, Results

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
.decided { background: #e8f1fa; border-radius: 6px; padding: 10px 16px; margin: 14px 0 }
.decided ul { margin: 0 }
.text { white-space: pre-wrap }
.example .klondike-report details { display: none }  /* The hints. */
.student { border-bottom: 1px solid #dde0e6; padding: 5px 0 }
.student > summary b { float: right }  .student > summary small { display: block; color: #5c6270 }
summary { cursor: pointer }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: 5px 14px 5px 0;
         border-bottom: 1px solid #dde0e6; overflow-wrap: break-word }
th:first-child { width: 28% }
.bar { display: flex; text-align: center; white-space: nowrap }
.passed { background: #0072b2; color: #fff }  .failed { background: #e69f00 }
.partly { background: #9fd0ee }  .blank { background: #cfd3da }  span.key { padding: 2px 8px }
"""


def page(title: str, body: list[str]) -> str:
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n"
        f'<h1 dir="auto">{escape(title)}</h1>'
    )
    return "\n".join([head, *filter(None, body), "</html>\n"])


def feedback_page(results: Results, grade: Grade) -> str:
    source = f", from {grade.file.rpartition('/')[2]}" if grade.file else ""
    total = results.total(grade)
    marks = "Not marked yet"
    if total is not None:
        so_far = " so far" if results.unmarked(grade) else ""
        marks = f"<b>{total:g} of {results.maximum:g}</b> points{so_far}"
    body = [
        f'<p class="quiet">Feedback on {escape(results.sheet + source)}</p>',
        f'<p class="total">{marks}</p>',
    ]
    if grade.notes:
        items = "".join(f"<li>{escape(note)}</li>" for note in grade.notes)
        body.append(f'<ul class="notes">{items}</ul>')
    for name in results.points:
        body.append(decision_html(results, grade, name))
        body.append(grade.answers[name].html if name in grade.answers else "")
    return page(grade.student.name, body)


def decision_html(results: Results, grade: Grade, name: str) -> str:
    """What a person has said, or that they have yet to."""
    decision, mark = results.decision(grade, name), results.mark(grade, name)
    if decision is None and mark is not None:
        return ""
    verdict = "not marked yet." if mark is None else f"{mark:g} of {results.points[name]:g}."
    if (checked := results.checked_mark(grade, name)) not in (None, mark):
        verdict += f" Your instructor changed this mark. The checks gave {checked:g}."
    comment = escape(decision.comment) if decision else ""
    rubric = "".join(f"<li>{escape(line)}</li>" for line in results.rubric(name))
    rubric = rubric and f'<div class="quiet">What earns points:<ul>{rubric}</ul></div>'
    return (
        f'<div class="decided"><b>{escape(name)}</b>: {verdict}'
        f'<div class="text" dir="auto">{comment}</div>{rubric}</div>'
    )
