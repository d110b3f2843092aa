"""The class summary: how each exercise went, the mistakes to talk about, and what needs a look.

It has no links, since JupyterLab refuses to follow those of a page that it shows.
"""

import math
import statistics
from collections import Counter

from klondike_edu.display.html import Html, join, tag
from klondike_edu.teaching.grading.leads import all_leads
from klondike_edu.teaching.grading.out_folder import ANSWERS, FEEDBACK, REVIEW
from klondike_edu.teaching.grading.pages import exercise_html, folded, page
from klondike_edu.teaching.grading.records import Answer, Grade
from klondike_edu.teaching.grading.results import Mark, Results
from klondike_edu.wording import counted

MAX_MISTAKES = 8
MAX_BARS = 12
KINDS = {"passed": "full marks", "partly": "some", "failed": "not yet", "blank": "no answer"}


def summary_page(results: Results) -> str:
    totals = [total for total in map(results.total, results.grades.values()) if total is not None]
    marks = [results.marks(grade) for grade in results.in_order()]
    waiting = sum(any(mark.points is None for mark in own) for own in marks)
    figures = (
        f": mean {statistics.mean(totals or [0]):.1f} of {results.maximum:g}, "
        f"median {statistics.median(totals or [0]):g}, "
        f"{totals.count(results.maximum)} with full marks"
    )
    students = (_student(results, grade) for grade in results.in_order())
    return page(
        f"Class summary: {results.sheet}",
        tag("p", tag("b", counted(len(totals), "student")), figures, class_="total"),
        tag("p", f"Marks are still to come for {waiting}.", class_="quiet") if waiting else None,
        tag("table", _exercise_bars(marks), _total_bars(totals, results.maximum)),
        tag("h2", "The most common mistakes"),
        _mistakes(marks) or tag("p", "None, in the exercises that were attempted."),
        tag("h2", "Leads"),
        _leads(results),
        _ids(results),
        tag("h2", "Students"),
        folded("Names and marks, folded away for the projector", students),
    )


def _exercise_bars(marks: list[list[Mark]]) -> list[Html]:
    keys = [[tag("span", text, class_=f"key {kind}"), " "] for kind, text in KINDS.items()]
    rows = [_row("Exercise", keys, cell="th")]
    for column in zip(*marks, strict=True):
        name, most = column[0].name, column[0].most
        counts = Counter(_kind(mark) for mark in column if mark.points is not None)
        rows.append(_bar(name if most == 1 else f"{name} ({most:g} points)", counts, len(marks)))
    return rows


def _kind(mark: Mark) -> str:
    if mark.points:
        return "passed" if mark.points >= mark.most else "partly"
    is_blank = (mark.checked == 0 or mark.answer.unsure) and not mark.answer.mistakes
    return "blank" if is_blank else "failed"


def _total_bars(totals: list[float], maximum: float) -> list[Html]:
    step = max(math.ceil(maximum / MAX_BARS), 1)
    rows = [_row([tag("br"), "Points"], [tag("br"), "Students"], cell="th")]
    for low in reversed(range(0, int(maximum) + 1, step)):
        inside = [total for total in totals if low <= total < low + step]
        is_exact = step == 1 and all(total == low for total in inside)
        label = str(low) if is_exact or low == maximum else f"{low} to under {low + step}"
        rows.append(_bar(label, Counter(passed=len(inside)), len(totals)))
    return rows


def _bar(label: str, counts: Counter[str], whole: int) -> Html:
    parts = [
        tag("div", counts[kind], class_=kind, style=f"width:{counts[kind] / whole:.1%}")
        for kind in KINDS
        if counts[kind]
    ]
    return _row(label, tag("div", parts, class_="bar"))


def _row(*cells: object, cell: str = "td") -> Html:
    return tag("tr", (tag(cell, content) for content in cells))


def _mistakes(marks: list[list[Mark]]) -> list[Html]:
    """An example that is open has no id or mark in it."""
    told: dict[tuple[str, str], list[Answer]] = {}
    for mark in (mark for own in marks for mark in own if mark.checked is not None):
        for mistake in mark.answer.mistakes:
            told.setdefault((mark.name, mistake), []).append(mark.answer)
    commonest = sorted(told.items(), key=lambda item: -len(item[1]))[:MAX_MISTAKES]
    shown = []
    for place, ((name, mistake), answers) in enumerate(commonest):
        shown.append(tag("h3", f"{name}: {mistake} ({counted(len(answers), 'student')})"))
        if example := answers[0].examples.get(mistake):
            shown.append(folded("What one of them was told", Html(example), is_open=place < 3))
    return shown


def _leads(results: Results) -> Html:
    if not (found := all_leads(results)):
        return tag("p", "No answers are unusually alike, or the same as the solution.")
    return folded(
        f"{counted(len(found), 'lead')}, folded away",
        tag("p", f"A lead is no proof. Read the answers in {REVIEW} or in {ANSWERS}/."),
        tag("table", (_row(what, who) for what, who, _ in found)),
    )


def _ids(results: Results) -> Html | None:
    """A made-up id gets its own task, and perhaps a friend's. Only the class list can tell."""
    rows = [
        _row(str(grade.student), given)
        for grade in results.in_order()
        for given in sorted({answer.student_id for answer in grade.answers.values()} - {""})
    ]
    title = "The id that each student gave, to compare with your class list"
    return folded(title, tag("table", rows)) if rows else None


def _student(results: Results, grade: Grade) -> Html:
    total, marks = results.total(grade), results.marks(grade)
    heading = join(
        tag("bdi", str(grade.student)),
        tag("b", "" if total is None else f"{total:g}"),
        (tag("small", note) for note in results.notes(grade, marks)),
    )
    return tag(
        "details",
        tag("summary", heading),
        tag("p", f"With pictures and hints: {FEEDBACK}/{grade.page}", class_="quiet"),
        (exercise_html(results, mark, _in_words(mark)) for mark in marks),
        class_="student",
    )


def _in_words(mark: Mark) -> str:
    text = mark.answer.text or ("" if mark.checked is None else f"{mark.name}: {mark.checked:g}")
    return text and tag("p", text, class_="text")
