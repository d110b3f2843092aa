"""Reads the code out of a notebook or a script."""

import re
import warnings
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 30_000_000  # Saved pictures make a notebook big.
MAX_CODE = 500_000
_CELL_MARK = re.compile(r"^(?=# ?(?:%%|In ?\[))", re.M)  # As Jupyter and editors write in scripts.
_DEFINITION = re.compile(
    r"^(?:(?:>>> | )?(?:class|def) +(\w+)|(\w+) *=|from .+ import (\w+))", re.M
)


class Cell(NamedTuple):
    label: str  # Where a student will find it, such as "cell 7".
    source: str
    kind: str = "code"


def read_cells(path: Path) -> list[Cell]:
    """The code of a .ipynb or .py file, or a ValueError that says what is wrong with the file."""
    return only_code(read_all_cells(path))


def only_code(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.kind == "code"]


def read_all_cells(path: Path) -> list[Cell]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path.name} is over {MAX_BYTES // 10**6} MB. Clear its outputs.")
        text = decode_source(path.read_bytes())
    except OSError as error:
        raise ValueError(f"Can't read {path.name}: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise ValueError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    if not text.strip():
        raise ValueError(f"{path.name} is empty.")
    if ".ipynb" in path.name.lower() or text.lstrip().startswith("{"):
        cells = _notebook_cells(text, path.name)
    elif len(parts := list(filter(None, _CELL_MARK.split(text)))) > 1:
        cells = [Cell(f"part {number}", part) for number, part in enumerate(parts, start=1)]
    else:
        cells = [Cell("the script", text)]
    if sum(len(cell.source) for cell in only_code(cells)) > MAX_CODE:
        raise ValueError(f"{path.name} holds over {MAX_CODE:,} characters of code.")
    return cells


def defined_names(source: str) -> set[str]:
    """The names that this code looks meant to make, even if it is broken. No mark rests on it."""
    return {"".join(groups) for groups in _DEFINITION.findall(source)}


def _notebook_cells(text: str, name: str) -> list[Cell]:
    import nbformat  # Late, because a worker has no use for it.

    warnings.filterwarnings("ignore", category=nbformat.warnings.MissingIDFieldWarning)
    warnings.filterwarnings("ignore", category=nbformat.warnings.DuplicateCellId)
    try:
        return [
            Cell(f"cell {number}", re.sub(r"\r\n?", "\n", cell.source), cell.cell_type)
            for number, cell in enumerate(nbformat.reads(text, as_version=4).cells, start=1)
        ]
    except Exception:  # nbformat has no one error for a file that is out of shape.
        raise ValueError(f"{name} is damaged, or is not a notebook. Save it again.") from None
