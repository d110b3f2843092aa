"""The blank copy that each notebook of a course carries, by which we know what a student changed.

A notebook's stamp holds its blank. The blank of an instructor's edition has a stamp of its own:
when it was issued, and the kit's blank that it started from. So the kit's corrections can be merged
into the instructor's edition, just as that is merged into the student's notebook.
"""

import base64
import datetime
import io
import json
import zipfile
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from klondike_edu.storage import notebooks
from klondike_edu.storage.files import fingerprint
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.merge import gist, gists, is_note, merge, with_ids

STAMP = "klondike_edu"
FORMAT = 2
LONG_AGO = "0"  # When an edition of format 1 was issued.
RELEASES = Path(__file__).with_name("releases")  # The course as it was before stamps held blanks.
_CELL_SETTINGS = ("tags", "jupyter", "slideshow", "editable", "deletable")


def cleared(notebook: Notebook) -> Notebook:
    """Only what shows in the cells: no outputs, widgets' state, stamp or pictures left behind."""
    cells = []
    for old in (cell for cell in notebook["cells"] if not is_note(cell)):
        cell = {key: old[key] for key in ("cell_type", "source", "id") if key in old}
        cell["metadata"] = {k: v for k, v in old["metadata"].items() if k in _CELL_SETTINGS}
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for name, picture in (old.get("attachments") or {}).items():
            if any(f"attachment:{name}{end}" in unquote(cell["source"]) for end in ")\"'> \n"):
                cell.setdefault("attachments", {})[name] = picture
        cells.append(cell)
    kept = {k: v for k, v in notebook["metadata"].items() if k in ("kernelspec", "language_info")}
    return {"cells": with_ids(cells), "metadata": kept, "nbformat": 4, "nbformat_minor": 5}


def stamped(notebook: Notebook, blank: Notebook | None, **facts: str) -> Notebook:
    """The blank is encoded, so that no search and replace alters it."""
    stamp: dict[str, Any] = {"format": FORMAT, **facts}
    if blank:
        stamp["blank"] = base64.b64encode(json.dumps(blank, sort_keys=True).encode()).decode()
    rest = {key: value for key, value in notebook["metadata"].items() if STAMP not in key}
    return notebook | {"metadata": rest | {STAMP: stamp}, "nbformat_minor": 5}


def issued(notebook: Notebook, name: str) -> Notebook:
    """A notebook as an instructor gives it out now. `name` is its path in the course."""
    blank = stamped(cleared(notebook), kit_blank(name), issued=now())
    return stamped(blank, blank)


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")


def issue_date(blank: Notebook) -> str:
    """When an instructor gave this blank out, or "" if it is the kit's."""
    return str(blank["metadata"].get(STAMP, {}).get("issued", ""))


def kit_blank(name: str) -> Notebook | None:
    path = catalog.KIT_COURSE / name
    return cleared(notebooks.read(path)) if path.is_file() else None


def with_kits_corrections(edition: Notebook, name: str, kit: Notebook) -> Notebook:
    """An instructor's edition on top of another version of the kit's. Their wording wins."""
    base = carried(edition) or closest_release(edition, name) or kit
    cells = merge(edition["cells"], base["cells"], kit["cells"])
    if gists(cells) == gists(kit["cells"]) and issue_date(edition).startswith(LONG_AGO):
        return kit
    return stamped(cleared(edition | {"cells": cells}), kit, issued=issue_date(edition))


def blank_of(notebook: Notebook, name: str) -> Notebook | None:
    """The notebook as it was given, if that can be known."""
    if blank := carried(notebook):
        return blank
    old = notebook["metadata"].get(f"{STAMP}_blank", {}).get("sheet")
    sources = [cell["source"] for cell in notebook["cells"] if cell["source"]]
    if old or _stamp(notebook).get("fingerprint") == fingerprint(json.dumps(sources))[:16]:
        return from_long_ago(_decoded(old) if old else notebook)
    return closest_release(notebook, name)


def from_long_ago(notebook: Notebook, date: str = LONG_AGO) -> Notebook:
    return stamped(cleared(notebook), None, issued=date)


def carried(notebook: Notebook) -> Notebook | None:
    return _decoded(blank) if (blank := _stamp(notebook).get("blank")) else None


def closest_release(notebook: Notebook, name: str) -> Notebook | None:
    """Of the kit's versions of this file, the one that differs from it in the fewest cells."""
    versions = [cleared(notebooks.parse(content, name)) for content in released(name)]
    versions += filter(None, [kit_blank(name)])
    mine = set(map(gist, notebook["cells"]))
    return min(versions, key=lambda one: len(mine ^ set(map(gist, one["cells"]))), default=None)


def released(name: str) -> list[bytes]:
    """A file as each release before format 2 gave it out, the oldest first."""
    return [release.read(name) for release in _releases() if name in release.NameToInfo]


@cache
def _releases() -> list[zipfile.ZipFile]:
    return [
        zipfile.ZipFile(io.BytesIO(path.read_bytes())) for path in sorted(RELEASES.glob("*.zip"))
    ]


def _stamp(notebook: Notebook) -> dict[str, Any]:
    stamp: dict[str, Any] = notebook["metadata"].get(STAMP, {})
    if stamp.get("format", FORMAT) not in range(1, FORMAT + 1):
        raise ValueError("A notebook comes from a newer klondike-edu. Upgrade klondike-edu.")
    return stamp


def _decoded(blank: str) -> Notebook:
    return notebooks.parse(base64.b64decode(blank), "The blank copy inside a notebook")
