"""`progress` and `hand_in`: what is done and what is next, going by the saved sheets."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from urllib.parse import quote

from klondike_edu.display.html import Html, join, tag
from klondike_edu.host import IN_BROWSER
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course.folder import exercises_folder, named, own_course, sheets_of
from klondike_edu.teaching.course.sources import Sources
from klondike_edu.teaching.course.update import plan
from klondike_edu.teaching.course.work import Work, judged
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.wording import counted, listed

COLORS = {"✓": "#2e9e4f", "○": "inherit", "✗": "#c77700"}
LEGEND = """✓ done, ✗ not right yet, ○ not started.
This reads the saved files. If something is missing, save (Ctrl+S) and run it again."""
MISSING = """{0}.ipynb is missing. If you renamed it, change the name back. For a clean one, run:
from klondike_edu import fresh_copy; fresh_copy("{0}")"""
CORRECTED = """There are corrections for {0}. To get them and keep your work, run:
from klondike_edu import update; update()"""
NOT_ALONE = """{0}.ipynb uses other files. To get one zip to hand in, which has them all, run:
from klondike_edu import hand_in; hand_in("{0}", name="Your Name")"""
NO_SHEETS = """This needs your sheet as a saved file with its original name, and {0} has none.
If your notebook is kept elsewhere, as in Colab, download it and upload it to that folder.
`check` works without this."""


def progress(sheet: str | int = "") -> "Progress":
    """Check your saved sheets from a clean start: all of them, or one, as in progress(4)."""
    sheets = sheets_of(exercises_folder())
    if not sheets:
        return Progress([], [NO_SHEETS.format(Path.cwd())])
    try:
        sheets = sheets if sheet == "" else [named(sheet, sheets)]
    except ValueError as error:
        return Progress([], [str(error)])
    works = [judged(path) for path in sheets]
    notes = [MISSING.format(path.stem) for path in sheets if not path.exists()]
    if outdated := _outdated(sheets):
        notes.append(CORRECTED.format(listed(outdated, most=3)))
    for work in works:
        if len(work.files) > 1 and b"hand_in(" not in work.files[work.sheet.name]:
            notes.append(NOT_ALONE.format(work.sheet.stem))
        if work.unanswered and (sheet != "" or work.started):
            questions = listed(f'"{heading}"' for heading in work.unanswered)
            notes.append(f"In {work.sheet.name}, you have yet to answer {questions}.")
    return Progress(works, notes)


def hand_in(sheet: str | int, name: str | int = "") -> "Progress":
    """Check a saved sheet, and pack it with the files that it uses: hand_in(4, name="Ada")."""
    shown = progress(sheet) if sheet != "" else Progress([], ["Say which sheet: hand_in(4)."])
    student = " ".join(str(name).split())
    for work in shown.works:
        if not work.files:
            shown.notes.append("There is nothing to hand in, as the sheet can't be read.")
        elif not student:
            shown.notes.append("To get the file to hand in, write your name between the quotes.")
        else:
            shown.packed = work.pack(student)
            minutes = int(time.time() - work.sheet.stat().st_mtime) // 60
            if minutes > 0 and not IN_BROWSER:  # A site saves before it runs a cell.
                ago = counted(minutes, "minute")
                shown.notes.append(f"You last saved {ago} ago. Later changes are not in the zip.")
    return shown


def _outdated(sheets: list[Path]) -> list[str]:
    """The sheets that an update would change. Their checks may have changed already."""
    course = own_course()
    names = [f"exercises/{sheet.name}" for sheet in sheets if sheet.parent.parent == course]
    with contextlib.suppress(ValueError):
        return [Path(name).name for name in plan(Sources(course), names).replaced]
    return []


@dataclass(repr=False)
class Progress:
    works: list[Work]
    notes: list[str]
    packed: Path | None = None

    def __repr__(self) -> str:
        """The same parts as a notebook shows, with a line for each row."""
        return "\n".join(p.text if isinstance(p, Report) else _as_text(p) for p in self._parts())

    def _repr_html_(self) -> str:
        return join(Html(p.html) if isinstance(p, Report) else p for p in self._parts())

    def _parts(self) -> Iterator[Html | Report]:
        if reports := [report for work in self.works for report in work.reports]:
            yield tag("p", tag("b", f"{sum(map(bool, reports))} of {len(reports)} exercises done."))
            yield tag("table", map(_row, self.works), style="margin-left:0")
        for sheet, report in self._to_do()[:1]:
            yield tag("p", "Next: ", tag("code", report.name), ", in ", _link(sheet), ".")
            if report.mistake != NOT_STARTED:
                yield report
        yield from (tag("p", f"⚠ {note}", style="white-space:pre-line") for note in self.notes)
        if self.packed:
            link = tag("a", self.packed.name, href=_address(self.packed), download=self.packed.name)
            holds = f" It holds {listed(self.works[0].files, most=10)}."
            where = "" if IN_BROWSER else f" It is in {self.packed.parent}."
            yield tag("p", tag("b", "Download and hand in ", link, "."), holds, where)
        if reports:
            yield tag("p", tag("small", LEGEND))

    def _to_do(self) -> list[tuple[Path, Report]]:
        """An optional exercise counts only while the student is at work on it."""
        latest = next((work for work in reversed(self.works) if work.started), None)
        to_do = []
        for work in self.works:
            for report in work.reports:
                is_in_hand = work is latest and report.mistake != NOT_STARTED
                if not report.passed and (is_in_hand or report.name not in work.optional):
                    to_do.append((work.sheet, report))
        return to_do


def _row(work: Work) -> Html:
    marks = []
    for report in work.reports:
        sign = "✓" if report.passed else "○" if report.mistake == NOT_STARTED else "✗"
        style = f"display:inline-block;margin-right:1em;color:{COLORS[sign]}"
        optional = " (optional)" if report.name in work.optional else ""
        marks += ["  ", tag("span", f"{sign} {report.name}{optional}", style=style)]
    cells = (tag("td", cell, style="text-align:left") for cell in (_link(work.sheet), marks))
    return tag("tr", cells)


def _link(sheet: Path) -> str:
    if not sheet.exists():
        return f"{sheet.name} (missing)"
    return tag("a", sheet.name, href=_address(sheet))


def _address(path: Path) -> str:
    return quote(Path(os.path.relpath(path)).as_posix())


def _as_text(markup: Html) -> str:
    return unescape(re.sub("<[^>]*>", "", markup.replace("</tr><tr>", "\n")))
