"""The class summary: how each exercise went, and the mistakes to talk about next time."""

import base64
import io
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from urllib.parse import quote

from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.marking import NOT_DEFINED, Grade
from klondike_edu.teaching.grading.out_folder import FEEDBACK
from klondike_edu.teaching.grading.pages import write_page

MAX_MISTAKES = 8
BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#cfd3da"  # Colour-blind readers can tell them apart.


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
        totals = [len(grade.passed) for grade in self.grades]
        body = [
            f'<p class="total"><b>{counted(len(totals), "student")}</b>: '
            f"mean {statistics.mean(totals):.1f} of {len(self.names)}, "
            f"median {statistics.median(totals):g}, "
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
            f"<td>{len(grade.passed)}<td>{'<br>'.join(map(escape, grade.notes))}\n"
            for grade in self.grades
        )
        return (
            "<h2>Students</h2><details><summary>Names and marks, folded away for the projector"
            f"</summary><table><tr><th>Student<th>Total<th>Notes\n{rows}</table></details>"
        )

    def _plot(self, totals: list[int]) -> str:
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

        passed = [sum(name in grade.passed for grade in self.grades) for name in self.names]
        mistakes = self._mistakes.items()
        failed = [sum(n for (of, _), n in mistakes if of == name) for name in self.names]
        rest = [len(totals) - right - wrong for right, wrong in zip(passed, failed, strict=True)]

        figure = Figure(figsize=(9, max(3, 1.3 + 0.4 * len(self.names))), layout="constrained")
        exercises, spread = figure.subplots(1, 2, width_ratios=(2, 1))
        left = [0] * len(self.names)
        for label, counts, color, ink in [
            ("passed", passed, BLUE, "white"),
            ("not yet", failed, ORANGE, "black"),
            ("no answer", rest, GREY, "black"),
        ]:
            bars = exercises.barh(self.names, counts, left=left, color=color, label=label)
            numbers = [str(count) if count * 30 > len(totals) else "" for count in counts]
            exercises.bar_label(bars, numbers, label_type="center", color=ink)
            left = [start + count for start, count in zip(left, counts, strict=True)]
        exercises.invert_yaxis()
        exercises.set(xlabel="Students", xlim=(0, len(totals)))
        exercises.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
        possible = range(len(self.names) + 1)
        spread.bar(possible, [totals.count(total) for total in possible], color=BLUE)
        spread.set(xlabel="Exercises passed", ylabel="Students")
        for axis in (exercises.xaxis, spread.xaxis, spread.yaxis):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        if len(possible) <= 10:
            spread.set_xticks(possible)
        for axes in (exercises, spread):
            axes.spines[["top", "right"]].set_visible(False)

        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=170)
        source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
        alt = "; ".join(f"{name}: {n} passed" for name, n in zip(self.names, passed, strict=True))
        return f'<img src="{source}" alt="{escape(alt)}" style="width:100%">'


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
