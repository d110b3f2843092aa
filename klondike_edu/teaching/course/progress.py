"""`progress`: what is done and what is next, going by the saved sheets."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.course.folder import exercises_folder, named, sheets_of
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import read_cells
from klondike_edu.teaching.runner.run import run_work

SAVED = "This reads the saved files. If something is missing, save (Ctrl+S) and run it again."
MISSING = """{0}.ipynb is missing. If you renamed it, change the name back. For a clean one, run:
from klondike_edu import fresh_copy; fresh_copy("{0}")"""


def progress(sheet: str | int = "") -> "Progress":
    """Check your saved sheets from a clean start: all of them, or one, as in progress(4)."""
    sheets = sheets_of(exercises_folder())
    if not sheets:
        advice = "A sheet is found by its file name, so keep the name that it came with."
        return Progress({}, f"There are no sheets in {Path.cwd()}. {advice}")
    try:
        sheets = sheets if sheet == "" else [named(sheet, sheets)]
    except ValueError as error:
        return Progress({}, str(error))
    notes = [MISSING.format(path.stem) for path in sheets if not path.exists()]
    return Progress({path: _reports(path) for path in sheets}, notes=notes)


def _reports(sheet: Path) -> list[Report]:
    names = catalog.exercise_names(sheet)
    if not sheet.exists() or blanks.is_untouched(sheet):
        return [Report(name, False, mistake=NOT_STARTED) for name in names]
    try:
        cells = read_cells(sheet)
        reports = list(run_work(cells, sheet).reports.values())
    except ValueError as error:
        return [Report(name, False, str(error), "unreadable") for name in names]
    blanks.mark_not_started(reports, cells, blanks.stubs(sheet))
    return reports


@dataclass(repr=False)
class Progress:
    sheets: dict[Path, list[Report]]
    problem: str = ""
    notes: Sequence[str] = ()

    @property
    def total(self) -> int:
        return sum(map(len, self.sheets.values()))

    @property
    def done(self) -> int:
        return sum(report.passed for reports in self.sheets.values() for report in reports)

    def __repr__(self) -> str:
        if self.problem:
            return self.problem
        lines = [self._headline()]
        lines += [
            f"{s.stem}: {'  '.join(map(_mark, reports))}" for s, reports in self.sheets.items()
        ]
        for sheet, report in self._next():
            lines.append(f"Next: {report.name}, in {sheet.name}.")
            lines += [report.text] * (report.mistake != NOT_STARTED)
        return "\n".join([*lines, *self.notes, SAVED])

    def _repr_html_(self) -> str:
        if self.problem:
            return f"<p>{escape(self.problem)}</p>"
        cell = '<td style="text-align:left">'
        rows = "".join(
            f"<tr>{cell}{_link(sheet)}</td>{cell}{' &emsp;'.join(map(_chip, reports))}</td></tr>"
            for sheet, reports in self.sheets.items()
        )
        html = f'<p><b>{self._headline()}</b></p><table style="margin-left:0">{rows}</table>'
        html += "".join(f'<p style="white-space:pre-line">⚠ {escape(n)}</p>' for n in self.notes)
        for sheet, report in self._next():
            html += f"<p>Next: <code>{escape(report.name)}</code>, in {_link(sheet)}.</p>"
            html += report.html * (report.mistake != NOT_STARTED)
        return f"{html}<p><small>✓ done, ✗ not right yet, ○ not started. {SAVED}</small></p>"

    def _headline(self) -> str:
        return f"{self.done} of {self.total} exercises done."

    def _next(self) -> list[tuple[Path, Report]]:
        return [(s, r) for s, reports in self.sheets.items() for r in reports if not r.passed][:1]


def _mark(report: Report) -> str:
    sign = "✓" if report.passed else "○" if report.mistake == NOT_STARTED else "✗"
    return f"{sign} {report.name}"


def _chip(report: Report) -> str:
    color = (
        "#2e9e4f" if report.passed else "inherit" if report.mistake == NOT_STARTED else "#c77700"
    )
    return f'<span style="white-space:nowrap;color:{color}">{escape(_mark(report))}</span>'


def _link(sheet: Path) -> str:
    address = quote(Path(os.path.relpath(sheet)).as_posix())
    name = escape(sheet.stem)
    return f'<a href="{address}">{name}</a>' if sheet.exists() else f"{name} (missing)"
