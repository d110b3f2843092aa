"""The blank copy that each notebook of a course carries, by which we know what a student changed.

A notebook's stamp holds its blank. The blank of an instructor's edition has a stamp of its own:
when it was issued, and the kit's blank that it started from. So the kit's corrections can be merged
into the instructor's edition, just as that is merged into the student's notebook.
"""

import base64
import datetime
import json
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from klondike_edu.storage import notebooks
from klondike_edu.storage.files import fingerprint
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.merge import gists, is_note, merge, with_ids

STAMP = "klondike_edu"
FORMAT = 2
LONG_AGO = "0"  # When an edition of format 1 was issued.
RELEASES = Path(__file__).with_name("releases")  # The course as it was before stamps held blanks.
NO_BLANK: Notebook = {"cells": [], "metadata": {}}  # That of a notebook which nobody gave out.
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


def stamped(notebook: Notebook, blank: Notebook, **facts: str) -> Notebook:
    """The blank is encoded, so that no search and replace alters it."""
    stamp = {"format": FORMAT, **facts}
    if blank["cells"]:
        stamp["blank"] = base64.b64encode(json.dumps(blank, sort_keys=True).encode()).decode()
    rest = {key: value for key, value in notebook["metadata"].items() if STAMP not in key}
    return notebook | {"metadata": rest | {STAMP: stamp}, "nbformat_minor": 5}


def clean_copy(blank: Notebook) -> bytes:
    """The file that a student begins with."""
    return notebooks.as_bytes(stamped(blank, blank))


def edition(notebook: Notebook, name: str) -> Notebook:
    """A notebook as the blank that an instructor issues now. `name` is its path in the course."""
    return stamped(cleared(notebook), kit_blank(name), issued=now())


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="microseconds")


def issue_date(blank: Notebook) -> str:
    """When an instructor gave this blank out, or "" if it is the kit's."""
    return str(_stamp(blank).get("issued", ""))


def kit_blank(name: str) -> Notebook:
    path = catalog.KIT_COURSE / name
    return cleared(notebooks.read(path)) if path.is_file() else NO_BLANK


def corrected(notebook: Notebook, given: Notebook, blank: Notebook) -> Notebook:
    """A notebook that was begun from `given`, with what has changed in this later blank."""
    cells = merge(with_ids(notebook["cells"]), given["cells"], blank["cells"])
    return stamped(notebook | {"cells": cells}, blank)


def with_kits_corrections(edition: Notebook, kit: Notebook) -> Notebook:
    """An instructor's edition on top of another version of the kit's. Their wording wins."""
    merged = corrected(edition, carried(edition) or kit, kit)
    return stamped(cleared(merged), kit, issued=issue_date(edition))


def is_as_given(notebook: Notebook, name: str) -> bool:
    return gists(notebook["cells"]) == gists(blank_of(notebook, name)["cells"])


def carried(notebook: Notebook) -> Notebook | None:
    return _decoded(blank) if (blank := _stamp(notebook).get("blank")) else None


def blank_of(notebook: Notebook, name: str, original: bytes = b"") -> Notebook:
    """The notebook as it was given. `original` is the copy that an old handout left beside it."""
    if blank := carried(notebook):
        return blank
    # Format 1 had a blank under another key, or else only a fingerprint of one.
    if inside := notebook["metadata"].get(f"{STAMP}_blank"):
        return old_edition(_decoded(inside["sheet"]), name)
    sources = [cell["source"] for cell in notebook["cells"] if cell["source"]]
    if _stamp(notebook).get("fingerprint") == fingerprint(json.dumps(sources))[:16]:
        return old_edition(notebook, name)
    if original:
        return old_edition(notebooks.parse(original, name), name)
    return _closest_release(notebook, name)


def old_edition(blank: Notebook, name: str, date: str = LONG_AGO) -> Notebook:
    """A blank of format 1 in today's form. An instructor may have reworded it."""
    return stamped(cleared(blank), _closest_release(blank, name), issued=date)


def _closest_release(notebook: Notebook, name: str) -> Notebook:
    """Of the kit's versions of this file, the one that differs from it in the fewest cells."""
    versions = [cleared(notebooks.parse(content, name)) for content in released(name)]
    mine = set(gists(notebook["cells"]))
    return min([*versions, kit_blank(name)], key=lambda one: len(mine ^ set(gists(one["cells"]))))


def released(name: str) -> list[bytes]:
    """A file as each release before format 2 gave it out, the oldest first."""
    copies = (zipfile.Path(release, name) for release in sorted(RELEASES.glob("*.zip")))
    return [copy.read_bytes() for copy in copies if copy.exists()]


def _stamp(notebook: Notebook) -> dict[str, Any]:
    stamp: dict[str, Any] = notebook["metadata"].get(STAMP, {})
    if stamp.get("format", FORMAT) not in range(1, FORMAT + 1):
        raise ValueError("A notebook comes from a newer klondike-edu. Upgrade klondike-edu.")
    return stamp


def _decoded(blank: str) -> Notebook:
    return notebooks.parse(base64.b64decode(blank), "The blank copy inside a notebook")
