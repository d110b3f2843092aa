"""Each student's feedback page, and the frame that it shares with the class summary."""

from klondike_edu.display.html import Html, join, tag
from klondike_edu.teaching.grading.records import Grade
from klondike_edu.teaching.grading.results import Mark, Results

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


def page(title: str, *body: object) -> str:
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Html(STYLE)),
    ]
    main = tag("main", tag("h1", title, dir="auto"), body)
    return f"<!doctype html>\n{tag('html', head, main, lang='en')}\n"


def folded(title: str, *content: object, is_open: bool = False) -> Html:
    return tag("details", tag("summary", title), content, open=is_open)


def feedback_page(results: Results, grade: Grade) -> str:
    files = ", ".join(file.rpartition("/")[2] for file in grade.file.split(" | "))
    marks, total, score = results.marks(grade), results.total(grade), join("Not marked yet")
    waiting = [mark.answer.unsure for mark in marks if mark.points is None]
    if total is not None:
        so_far = " so far" if waiting else ""
        score = join(tag("b", f"{total:g} of {results.maximum:g}"), " points", so_far)
    notes = [tag("li", note) for note in dict.fromkeys([*grade.notes, *waiting]) if note]
    return page(
        grade.student.name,
        tag("p", f"Feedback on {results.sheet}", files and f", from {files}", class_="quiet"),
        tag("p", score, class_="total"),
        notes and tag("ul", notes, class_="notes"),
        (exercise_html(results, mark, Html(mark.answer.html)) for mark in marks),
    )


def exercise_html(results: Results, mark: Mark, report: str) -> Html:
    """What a person has said, and what the checks said. Only the mark that counts is in sight."""
    verdict = "not marked yet." if mark.points is None else f"{mark.points:g} of {mark.most:g}."
    if mark.points is not None and mark.checked not in (None, mark.points):
        verdict += " Your instructor gave this mark."
    rubric = [tag("li", line) for line in results.rubric(mark.name)]
    said = tag(
        "div",
        [tag("b", mark.name), f": {verdict}"],
        tag("div", mark.decision.comment, class_="text", dir="auto"),
        rubric and tag("div", "What earns points:", tag("ul", rubric), class_="quiet"),
        class_="decided",
    )
    if report and (mark.points is None or mark.points != mark.checked):
        report = folded("What the checks found, which is not your mark", report)
    is_said = mark.points is None or mark.decision.mark is not None or mark.decision.comment
    task = mark.answer.task and tag("p", "Your own rule: ", mark.answer.task, class_="text")
    return join(said if is_said else None, task, report)
