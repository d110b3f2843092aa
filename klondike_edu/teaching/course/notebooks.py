"""Reads and writes the notebooks that students are given."""

import base64
from pathlib import Path
from typing import Any

import nbformat

_BLANK = "klondike_edu_blank"


def read(path: Path) -> Any:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except Exception as error:  # What nbformat raises depends on where the damage is.
        raise ValueError(f"{path} is damaged, or is not a notebook. Save it again.") from error


def as_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def cleared(path: Path) -> bytes:
    """A file as students get it. A notebook loses its outputs: each result is theirs to find."""
    if path.suffix.lower() != ".ipynb":
        return path.read_bytes()
    notebook = read(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return as_bytes(notebook)


def with_blank_inside(text: str) -> bytes:
    """A sheet that carries its own blank copy, encoded so that no search and replace alters it."""
    notebook = nbformat.reads(text, as_version=4)
    notebook.metadata[_BLANK] = {"format": 1, "sheet": base64.b64encode(text.encode()).decode()}
    return as_bytes(notebook)


def blank_inside(sheet: Path) -> bytes:
    return with_blank_inside(base64.b64decode(read(sheet).metadata[_BLANK]["sheet"]).decode())
