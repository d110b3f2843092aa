"""Turns a solution notebook into its sheet."""

import re
from difflib import get_close_matches
from pathlib import Path

from klondike_edu.storage import notebooks
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.blanks import YOUR_ANSWER
from klondike_edu.teaching.course.merge import Cell, is_note

LAST_STEP = "hand-in"  # Every sheet has a cell with this id.
_MARKER = re.compile(r"(\s*)###\s*(BEGIN SOLUTION|STUB|END SOLUTION)\s*", re.I)
_EDGE = r"(?:BEGIN|START|END|STOP)"
_SECRET = r"(?:SOL[UNT]\w*|SOL\b|ANSWERS?\b|HIDDEN|MARK[\W_]*SCHEME)"
# Ours misspelt, nbgrader's and Otter's: in capitals anywhere, or else as all of a decorated line.
_ANY_MARKER = re.compile(
    rf"(?<![A-Z]){_EDGE}[\W_]*(?:OF )?{_SECRET}|SOLUTION[\W_]*{_EDGE}|# *(?:SOLUTION|HIDDEN)\b|(?i:"
    rf"^[ \t]*[^\w\s][^\w\n]*(?:{_EDGE}[ _-]*(?:OF )?{_SECRET}|SOLUTION[ _-]*{_EDGE}S?)"
    r"[ _-]*(?:TESTS?)?[^\w\n]*$|^[ \t]*#+ *(?:BEGIN|END)[ _-]*SOL)",
    re.M,
)
_MAY_FOLLOW = {
    "END SOLUTION": ["BEGIN SOLUTION"],
    "BEGIN SOLUTION": ["STUB", "END SOLUTION"],
    "STUB": ["END SOLUTION"],
}
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_ENDING = """\
## Test your work and hand it in

1. In the cell below, write your name or your student id between the quotes.
2. Save this notebook: Ctrl+S, or ⌘S on a Mac.
3. Run the cell. It checks your *saved* work from a clean start, just as grading does, and packs
   it in one zip, with any files of yours that it uses.
4. Hand in that zip. If you change anything later, save and run the cell again.
"""
_HAND_IN = 'from klondike_edu import hand_in\n\nhand_in("{name}", name="")'
_AFTER = """\
`progress()` shows all your sheets. If you have broken this one, `fresh_copy` puts a clean copy
beside it, and leaves your work as it is.

```python
from klondike_edu import fresh_copy, progress
fresh_copy("{name}")
```
"""


def sheet_of(solution: Path) -> bytes:
    """The sheet, with its blank copy inside."""
    cells, notebook = [], notebooks.read(solution)
    for number, cell in enumerate(notebook["cells"], start=1):
        if is_note(cell):
            continue
        try:
            if is_secret(cell) and "BEGIN SOLUTION" not in cell["source"].upper():
                raise ValueError("It is marked as a solution. Add ### BEGIN and ### END SOLUTION.")
            source = without_solutions(cell["source"], cell["cell_type"] == "code").strip("\n")
        except ValueError as error:
            raise ValueError(f"{solution.name}, cell {number}: {error}") from None
        cells += [{"id": f"cell-{number}"} | cell | {"source": source}] * bool(source.strip())
    name = solution.stem
    for label, kind, text in (
        (LAST_STEP, "markdown", _ENDING),
        ("progress", "code", _HAND_IN.format(name=name)),
        ("fresh-copy", "markdown", _AFTER.format(name=name) + _next_lesson(solution)),
    ):
        cells.append({"id": label, "cell_type": kind, "source": text.strip(), "metadata": {}})
    blank = editions.cleared({"cells": cells, "metadata": _METADATA})
    if catalog.sheet_folder(solution).resolve() != catalog.KIT_COURSE / "exercises":
        blank = editions.edition(blank, f"exercises/{solution.name}")
    return editions.clean_copy(blank)


def has_marker(text: str) -> bool:
    """Is there a sign of a solution, if only a line that is a slip away from ours?"""
    lines = [re.sub(r"[\W_]", "", line).upper() for line in text.splitlines()]
    return bool(_ANY_MARKER.search(text) or get_close_matches("BEGINSOLUTION", lines, cutoff=0.9))


def is_secret(cell: Cell) -> bool:
    """Do its settings say that the whole cell is an answer, as they do for nbgrader?"""
    tags = {str(tag).lower() for tag in cell["metadata"].get("tags", ())}
    return bool(
        tags & {"solution", "solutions"} or cell["metadata"].get("nbgrader", {}).get("solution")
    )


def without_solutions(source: str, is_code: bool = True) -> str:
    """Put each solution's stub in its place, or else a line that asks for the answer."""
    # A magic has to be the first line, even in a cell that is all solution.
    source = re.sub(r"\A%%module.*\n(?=###\s*BEGIN SOLUTION)", "", source)
    kept = []
    state = "END SOLUTION"
    for line in source.splitlines():
        if marker := _MARKER.fullmatch(line):
            indent, word = marker[1], marker[2].upper()
            if word not in _MAY_FOLLOW[state]:
                raise ValueError(f"### {word} comes where ### {_MAY_FOLLOW[state][-1]} should.")
            if (state, word) == ("BEGIN SOLUTION", "END SOLUTION"):
                kept.append(f"{indent}pass  # Your code here." if is_code else YOUR_ANSWER)
            state = word
        elif has_marker(line) and "HIDDEN" in line.upper():
            raise ValueError("Students would see these hidden tests. Make them held-back checks.")
        elif has_marker(line):
            raise ValueError(f"Write ### BEGIN SOLUTION or ### END SOLUTION, not {line.strip()}")
        elif state == "STUB":
            kept.append(re.sub(r"^(\s*)# ?", r"\1", line).rstrip() if is_code else line)
        elif state == "END SOLUTION":
            kept.append(line)
    if state != "END SOLUTION":
        raise ValueError("### END SOLUTION is missing.")
    return "\n".join(kept)


def _next_lesson(solution: Path) -> str:
    if not catalog.is_the_courses(catalog.checks_files(solution)[0]):
        return ""
    lessons = sorted(path.stem for path in (catalog.KIT_COURSE / "notebooks").glob("[0-9]*.ipynb"))
    for lesson in lessons:
        if lesson > solution.stem:
            return f"\nNext: [lesson {lesson.replace('_', ' ')}](../notebooks/{lesson}.ipynb).\n"
    return ""
