"""Tells a blank sheet, or a blank exercise, from one that someone has worked in."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path

from klondike_edu.storage import notebooks
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, defined_names, only_code

YOUR_ANSWER = "*Your answer here.*"  # A sheet has this in place of an answer in words.
IN_MARKDOWN = (
    "Your `{name}` is in {label}, which is a Markdown cell, so Python never runs it. Click that "
    "cell, and change Markdown to Code in the toolbar."
)


def is_untouched(path: Path, folder: str = "exercises") -> bool:
    with contextlib.suppress(ValueError):
        return editions.is_as_given(notebooks.read(path), f"{folder}/{path.name}")
    return False


def blank_cells(sheet: Path) -> list[Cell]:
    """A sheet's cells as they were given, or nothing if they can't be known."""
    name = f"exercises/{sheet.name}"
    try:
        blank = editions.blank_of(notebooks.read(catalog.sheet_folder(sheet) / sheet.name), name)
    except ValueError:
        blank = editions.kit_blank(name)
    cells = enumerate(blank["cells"], start=1)
    return [Cell(f"cell {number}", cell["source"], cell["cell_type"]) for number, cell in cells]


def stubs(sheet: Path) -> list[Cell]:
    return only_code(blank_cells(sheet))


def own_code(cells: Iterable[Cell], given: Iterable[Cell]) -> str:
    """The code, less each given cell that is still as it was, with no indented line added."""
    code = "\n".join(cell.source for cell in cells)
    for text in sorted((cell.source.strip() for cell in given), key=len, reverse=True):
        code = re.sub(rf"(?m)^{re.escape(text)}(?=\s*\Z|\s*\n\S)", "", code)
    return code


def mark_not_started(reports: Iterable[Report], cells: list[Cell], blank: list[Cell]) -> None:
    """A bug that the sheet planted is not a mistake that the student made."""
    written = defined_names(own_code(cells, blank))
    present = defined_names("\n".join(cell.source for cell in cells))
    for report in reports:
        if not report.passed and report.name in present - written:
            report.mistake = NOT_STARTED
        elif report.mistake == NOT_STARTED and blank:
            report.mistake = "unfinished"


def in_markdown(name: str, cells: list[Cell], blank: list[Cell]) -> str:
    """What to tell a student whose only answer to an exercise is in a cell of text, or else ""."""
    given = {cell.source.strip() for cell in blank}
    own = [cell for cell in cells if cell.source.strip() not in given and cell.source[:4] != "> **"]
    places = [cell for cell in own if name in defined_names(cell.source)]
    if not places or only_code(places):
        return ""
    return IN_MARKDOWN.format(name=name, label=places[0].label)
