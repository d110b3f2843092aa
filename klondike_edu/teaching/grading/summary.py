"""The class summary: how each exercise went, the mistakes to talk about, and what needs a look.

It has no links, since JupyterLab refuses to follow those of a page that it shows.
"""

import math
import statistics
from collections import Counter
from html import escape

from klondike_edu.teaching.grading.leads import repeated_ids
from klondike_edu.teaching.grading.out_folder import ANSWERS, FEEDBACK, REVIEW
from klondike_edu.teaching.grading.pages import decision_html, page
from klondike_edu.teaching.grading.results import Grade, Results

MAX_MISTAKES = 8
MAX_BARS = 12
KINDS = {"passed": "full marks", "partly": "some", "failed": "not yet", "blank": "no answer"}


def summary_page(results: Results) -> str:
    totals = [total for total in map(results.total, results.grades.values()) if total is not None]
    waiting = sum(bool(results.unmarked(grade)) for grade in results.grades.values())
    body = [
        f'<p class="total"><b>{counted(len(totals), "student")}</b>: '
        f"mean {statistics.mean(totals or [0]):.1f} of {results.maximum:g}, "
        f"median {statistics.median(totals or [0]):g}, "
        f"{totals.count(results.maximum)} with full marks</p>",
        f'<p class="quiet">Marks are still to come for {waiting}.</p>' if waiting else "",
        "<table>",
        *_exercise_bars(results),
        *_total_bars(totals, results.maximum),
        "</table><h2>The most common mistakes</h2>",
        *(_mistakes(results) or ["<p>None, in the exercises that were attempted.</p>"]),
        *_leads(results),
        *_ids(results),
        *_export(results),
        "<h2>Students</h2>",
        "<details><summary>Names and marks, folded away for the projector</summary>",
        *(_student(results, grade) for grade in results.in_order()),
        "</details>",
    ]
    return page(f"Class summary: {results.sheet}", body)


def _exercise_bars(results: Results) -> list[str]:
    keys = " ".join(f'<span class="key {kind}">{text}</span>' for kind, text in KINDS.items())
    rows = [f"<tr><th>Exercise<th>{keys}"]
    for name, points in results.points.items():
        counts = Counter[str]()
        for grade in results.grades.values():
            mark, answer = results.mark(grade, name), grade.answers.get(name)
            if mark:
                counts["passed" if mark >= points else "partly"] += 1
            elif mark is not None:
                counts[
                    "blank" if answer and not (answer.mistakes or answer.share) else "failed"
                ] += 1
        label = name if points == 1 else f"{name} ({points:g} points)"
        rows.append(_bar(label, counts, len(results.grades)))
    return rows


def _total_bars(totals: list[float], maximum: float) -> list[str]:
    step = max(math.ceil(maximum / MAX_BARS), 1)
    rows = ["<tr><th><br>Points<th><br>Students"]
    for low in reversed(range(0, int(maximum) + 1, step)):
        inside = [total for total in totals if low <= total < low + step]
        is_exact = step == 1 and all(total == low for total in inside)
        label = str(low) if is_exact or low == maximum else f"{low} to under {low + step}"
        rows.append(_bar(label, Counter(passed=len(inside)), len(totals)))
    return rows


def _bar(label: str, counts: Counter[str], whole: int) -> str:
    parts = "".join(
        f'<div class="{kind}" style="width:{counts[kind] / whole:.1%}">{counts[kind]}</div>'
        for kind in KINDS
        if counts[kind]
    )
    return f'<tr><td>{escape(label)}<td><div class="bar">{parts}</div>'


def _mistakes(results: Results) -> list[str]:
    told: dict[tuple[str, str], list[str]] = {}
    for grade in results.in_order():
        for name, answer in grade.answers.items():
            for mistake in answer.mistakes if name in results.exercises else ():
                told.setdefault((name, mistake), []).append(answer.html)
    commonest = sorted(told.items(), key=lambda item: -len(item[1]))[:MAX_MISTAKES]
    return [
        f"<h3>{escape(name)}: {escape(mistake)} ({counted(len(reports), 'student')})</h3>"
        f'<details class="example"{" open" * (place < 3)}>'
        f'<summary class="quiet">What one of them was told</summary>{reports[0]}</details>'
        for place, ((name, mistake), reports) in enumerate(commonest)
    ]


def _leads(results: Results) -> list[str]:
    found = [
        (
            f"{lead.exercise}: {'the same as the solution' if lead.like_solution else 'alike'}",
            lead.pages,
        )
        for lead in results.leads
    ]
    found += [(f"The same id, {given}", pages) for given, pages in repeated_ids(results).items()]
    if not found:
        return ["<h2>Leads</h2><p>No answers are unusually alike, or the same as the solution.</p>"]
    rows = "".join(
        f"<tr><td>{escape(what)}<td>{escape(results.labels(pages))}" for what, pages in found
    )
    return [
        f"<h2>Leads</h2><details><summary>{counted(len(found), 'lead')}, folded away</summary>",
        f'<p class="quiet">A lead is no proof. Read the answers in {REVIEW} or in {ANSWERS}/.</p>',
        f"<table>{rows}</table></details>",
    ]


def _ids(results: Results) -> list[str]:
    """A made-up id gets its own task, and perhaps a friend's. Only the class list can tell."""
    rows = "".join(
        f"<tr><td>{escape(results.labels([grade.page]))}<td>{escape(given)}"
        for grade in results.in_order()
        for given in sorted({answer.student_id for answer in grade.answers.values()} - {""})
    )
    title = "The id that each student gave, to compare with your class list"
    return [f"<details><summary>{title}</summary><table>{rows}</table></details>"] if rows else []


def _export(results: Results) -> list[str]:
    items = "".join(f"<li>{escape(remark)}</li>" for remark in results.exported)
    folded = (
        f"<details><summary>Who is missing, late or unmatched</summary><ul>{items}</ul></details>"
    )
    return ["<h2>The last export</h2>", folded] if items else []


def _student(results: Results, grade: Grade) -> str:
    total = results.total(grade)
    notes = "".join(f"<small>{escape(note)}</small>" for note in results.notes(grade))
    parts = [
        f'<details class="student"><summary><bdi>{escape(grade.label)}</bdi>'
        f"<b>{'' if total is None else format(total, 'g')}</b>{notes}</summary>"
        f'<p class="quiet">With pictures and hints: {FEEDBACK}/{escape(grade.page)}</p>'
    ]
    for name, points in results.points.items():
        parts.append(decision_html(results, grade, name))
        if answer := grade.answers.get(name):
            text = answer.text or f"{name}: {answer.share * points:g} of {points:g}"
            parts.append(f'<p class="text">{escape(text)}</p>')
    return "".join([*parts, "</details>"])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
