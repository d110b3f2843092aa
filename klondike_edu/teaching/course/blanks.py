"""Tells a blank sheet, or a blank exercise, from one that someone has worked in."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course.folder import course_folder
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, read_cells

# A line that makes a name, and the indented or blank lines after it.
_DEFINITION = re.compile(r"^(?:(?:class|def) +(\w+)|(\w+) *=).*(?:\n(?:[ \t].*)?$)*", re.MULTILINE)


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


def definitions(cells: Iterable[Cell], names: Iterable[str]) -> dict[str, str]:
    """The text of each name's last definition. No mark depends on what it says."""
    found = (match for cell in cells for match in _DEFINITION.finditer(cell.source))
    texts = {match[1] or match[2]: match[0].strip() for match in found}
    return {name: texts[name] for name in names if name in texts}


def stubs(sheet: Path) -> dict[str, str]:
    """The definitions in a blank copy of a sheet, or nothing if there is no such copy."""
    folder = catalog.sheet_folder(sheet)
    for place in (folder, folder / ".originals", course_folder() / "exercises"):
        if is_untouched(blank := place / sheet.name):
            return definitions(read_cells(blank), catalog.exercise_names(sheet))
    return {}


def mark_not_started(reports: Iterable[Report], cells: list[Cell], blank: dict[str, str]) -> None:
    """A bug that the sheet planted is not a mistake that the student made."""
    answers = definitions(cells, blank)
    for report in reports:
        if not report.passed and answers.get(report.name, "") == blank.get(report.name):
            report.mistake = NOT_STARTED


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
