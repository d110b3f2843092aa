"""The class summary: how each exercise went, and the mistakes to talk about next time."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.marking import Grade
from klondike_edu.teaching.grading.out_folder import FEEDBACK
from klondike_edu.teaching.grading.pages import write_page
from klondike_edu.teaching.runner.job import NOT_DEFINED

MAX_MISTAKES = 8
KINDS = {"passed": "passed", "failed": "not yet", "blank": "no answer"}


class Summary:
    """Keeps each grade and one example of each mistake, so a big class takes little memory."""

    def __init__(self, sheet: str, names: Sequence[str]) -> None:
        self.sheet, self.names = sheet, names
        self.grades: list[Grade] = []
        self._mistakes: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], Report] = {}

    def add(self, grade: Grade, reports: Sequence[Report]) -> None:
        self.grades.append(grade)
        for report in reports:
            if not report.passed and report.mistake not in (NOT_STARTED, NOT_DEFINED):
                self._mistakes[report.name, report.mistake] += 1
                self._examples.setdefault((report.name, report.mistake), report)

    def write(self, path: Path) -> None:
        totals = [len(grade.passed) for grade in self.grades if grade.is_marked]
        body = [
            f'<p class="total"><b>{counted(len(totals), "student")}</b>: '
            f"mean {statistics.mean(totals or [0]):.1f} of {len(self.names)}, "
            f"median {statistics.median(totals or [0]):g}, "
            f"{totals.count(len(self.names))} with full marks</p>",
            self._plot(totals),
            "<h2>The most common mistakes</h2>",
            *(self._mistake_sections() or ["<p>None, in the exercises that were attempted.</p>"]),
            self._student_table(),
        ]
        write_page(path, f"Class summary: {self.sheet}", "\n".join(body))

    def _mistake_sections(self) -> list[str]:
        sections: list[str] = []
        for (name, mistake), count in self._mistakes.most_common(MAX_MISTAKES):
            example = replace(self._examples[name, mistake], hints=[])
            sections.append(
                f"<h3>{escape(name)}: {escape(mistake)} ({counted(count, 'student')})</h3>"
                f"<details{' open' * (len(sections) < 3)}>"
                f'<summary class="quiet">What one of them was told</summary>'
                f"{example.html}</details>"
            )
        return sections

    def _student_table(self) -> str:
        rows = "".join(
            f'<tr><td><a href="{FEEDBACK}/{quote(grade.page)}">{escape(grade.student.name)}</a>'
            f"<td>{len(grade.passed) if grade.is_marked else ''}"
            f"<td>{'<br>'.join(map(escape, grade.notes))}\n"
            for grade in self.grades
        )
        return (
            "<h2>Students</h2><details><summary>Names and marks, folded away for the projector"
            f"</summary><table><tr><th>Student<th>Total<th>Notes\n{rows}</table></details>"
        )

    def _plot(self, totals: list[int]) -> str:
        keys = " ".join(f'<span class="key {kind}">{text}</span>' for kind, text in KINDS.items())
        rows = [f"<table><tr><th>Exercise<th>{keys}"]
        for name in self.names:
            passed = sum(name in grade.passed for grade in self.grades)
            failed = sum(count for (of, _), count in self._mistakes.items() if of == name)
            counts = [passed, failed, len(totals) - passed - failed]
            rows.append(_bar(name, counts, len(totals)))
        rows.append("<tr><th><br>Exercises passed<th><br>Students")
        for total in range(len(self.names), -1, -1):
            rows.append(_bar(str(total), [totals.count(total)], len(totals)))
        return "\n".join([*rows, "</table>"])


def _bar(label: str, counts: list[int], whole: int) -> str:
    parts = "".join(
        f'<div class="{kind}" title="{KINDS[kind]}" style="width:{count / whole:.1%}">{count}</div>'
        for kind, count in zip(KINDS, counts, strict=False)
        if count
    )
    return f'<tr><td>{escape(label)}<td><div class="bar">{parts}</div>'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
