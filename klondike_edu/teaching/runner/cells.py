"""Reads the code out of a notebook or a script, however it was saved."""

import codecs
import json
import re
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 30_000_000  # Saved pictures make a notebook big.
MAX_CODE = 500_000


class Cell(NamedTuple):
    label: str  # Where a student will find it, such as "cell 7". A script is one cell.
    source: str


def read_cells(path: Path) -> list[Cell]:
    """The code of a .ipynb or .py file, or a ValueError that says what is wrong with the file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path.name} is over {MAX_BYTES // 10**6} MB. Clear its outputs.")
        text = decode(path.read_bytes())
    except OSError as error:
        raise ValueError(f"Can't read {path.name}: {error.strerror}.") from None
    if not text.strip():
        raise ValueError(f"{path.name} is empty.")
    if path.suffix.lower() == ".ipynb" or re.match(r'\s*\{\s*"(cells|metadata|nbformat)', text):
        cells = _notebook_cells(text, path.name)
    elif "\0" in text:
        raise ValueError(f"{path.name} is not a text file, so it can't be Python code.")
    else:
        cells = [Cell("the script", text)]
    if sum(len(cell.source) for cell in cells) > MAX_CODE:
        raise ValueError(f"{path.name} holds over {MAX_CODE:,} characters of code.")
    return [Cell(label, re.sub(r"\r\n?", "\n", source)) for label, source in cells]


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    declared = re.match(rb"(?:.*\n)?#.*?coding[:=][ \t]*([-\w.]+)", data)
    for encoding in ("utf-8-sig", declared[1].decode() if declared else "cp1252"):
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return data.decode("latin-1")


def _notebook_cells(text: str, name: str) -> list[Cell]:
    try:
        return [
            Cell(f"cell {number}", "".join(cell.get("source", "")))
            for number, cell in enumerate(json.loads(text)["cells"], start=1)
            if cell.get("cell_type") == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{name} is damaged, or is not a notebook. Save it again.") from None
