"""Tells a blank sheet, or a blank exercise, from one that someone has worked in."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course.folder import ORIGINALS, course_folder
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, defined_names, read_cells


def stamped(text: str) -> str:
    """The sheet with a fingerprint of its cells, by which we know later that nobody has worked."""
    notebook = json.loads(text)
    notebook["metadata"]["klondike_edu"] = {"format": 1, "fingerprint": _fingerprint(text)}
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def is_untouched(sheet: Path) -> bool:
    return _matches_its_stamp(sheet) is True


def is_worked_in(notebook: Path) -> bool:
    """Is this a sheet, under whatever name, whose cells have been changed?"""
    return _matches_its_stamp(notebook) is False


def stubs(sheet: Path) -> list[Cell]:
    """The code of a blank copy of a sheet, or nothing if there is no such copy."""
    folder = catalog.sheet_folder(sheet)
    for place in (folder, folder / ORIGINALS, course_folder() / "exercises"):
        if is_untouched(blank := place / sheet.name):
            return read_cells(blank)
    return []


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


def _matches_its_stamp(notebook: Path) -> bool | None:
    try:
        text = notebook.read_text(encoding="utf-8-sig")
        stamp = json.loads(text)["metadata"]["klondike_edu"]["fingerprint"]
        return bool(stamp == _fingerprint(text))
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _fingerprint(text: str) -> str:
    sources = ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
    return hashlib.sha256(json.dumps(list(filter(None, sources))).encode()).hexdigest()[:16]
