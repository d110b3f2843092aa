"""Joins the work in a student's download to the work in a folder. A site's page calls this."""

import json
import re
import tempfile
from pathlib import Path

from klondike_edu.storage import notebooks, records
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import read_folder, unpacked
from klondike_edu.teaching.course.changes import Changes
from klondike_edu.teaching.course.folder import BACKUPS, HAND_IN, Files, is_checks, write_new
from klondike_edu.teaching.course.merge import Cell, gist, gists, merge
from klondike_edu.teaching.course.sources import Sources
from klondike_edu.teaching.course.update import update_folder

NOTHING_NEW = "All the work in that file is here already."
SCORES = "saved-games/scores.json"


def for_page(stored: str, download: str | None = None) -> str:
    """Update a copy of a browser's stored files, and perhaps bring work back into it.

    Returns JSON: what to tell the student, and the files to store, with the backups first.
    """
    folder = Path(stored)
    for name, content in read_folder(catalog.KIT_COURSE).items():  # The site serves these.
        write_new(folder / name, content)
    before = read_folder(folder)
    try:
        lines = update_folder(folder).lines()
        if download:
            lines = bring_back(Path(download), folder).lines() or [NOTHING_NEW]
    except ValueError as error:
        return json.dumps([str(error), []])
    names = [name for name, content in read_folder(folder).items() if content != before.get(name)]
    return json.dumps(["\n\n".join(lines), sorted(names, key=lambda name: BACKUPS not in name)])


def bring_back(download: Path, folder: Path) -> Changes:
    """Take in a zip of work, or a single notebook. No work on either side is dropped."""
    changes, sources = Changes(folder), Sources(folder)
    for name, brought in _files(download, sources).items():
        if is_checks(name) or name.startswith((f"{BACKUPS}/", f"{HAND_IN}/")):
            continue
        here = changes.read(name)
        try:
            if here is None:
                changes.put(name, brought)
            elif name.endswith(".ipynb"):
                mine = notebooks.parse(here, name)
                joined = _joined(mine, notebooks.parse(brought, name), name, sources)
                if [*map(gist, joined["cells"])] != [*map(gist, mine["cells"])]:
                    changes.put_notebook(name, mine, joined)
            elif name == SCORES:
                changes.put(name, _joined_scores(here, brought))
            elif sources.is_unchanged(name, brought):
                continue
            elif sources.is_unchanged(name, here):
                changes.put(name, brought)
            else:
                changes.put_beside(name, brought, "brought back")
        except ValueError:  # One of the two is damaged.
            changes.put_beside(name, brought, "brought back")
    changes.apply()
    return changes


def _files(download: Path, sources: Sources) -> Files:
    if download.suffix.lower() != ".ipynb":
        files, facts = unpacked(download)
        if facts.get("format") == "klondike-edu handout":
            raise ValueError(f'That is a handout. Upload it, and run update("{download.name}").')
        return files
    # A lesson and its sheet have one name, and a browser numbers downloads, so the cells decide.
    cells = set(gists(notebooks.read(download)["cells"]))
    stem = re.sub(r" ?\(\d+\)$", "", download.stem)
    places = (f"exercises/{stem}.ipynb", f"notebooks/{stem}.ipynb")
    name = max(places, key=lambda place: len(cells & set(gists(sources.blank(place)["cells"]))))
    return {name: download.read_bytes()}


def _joined(mine: Notebook, brought: Notebook, name: str, sources: Sources) -> Notebook:
    """First both get the same corrections, so that all their differences are the student's."""
    blank = sources.blank(name, sources.given(name, mine))
    mine, brought = (editions.corrected(n, sources.given(name, n), blank) for n in (mine, brought))
    # Where the other has an answer, a stub with a stray space in it is no rival.
    stubs = {_unspaced(cell): cell for cell in blank["cells"]}
    answered = {cell["id"] for cell in brought["cells"] if _unspaced(cell) not in stubs}
    here = [stubs.get(_unspaced(c), c) if c["id"] in answered else c for c in mine["cells"]]
    return mine | {"cells": merge(here, blank["cells"], brought["cells"], is_work=True)}


def _joined_scores(here: bytes, brought: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        tables = Path(scratch, "here"), Path(scratch, "brought")
        tables[0].write_bytes(here)
        tables[1].write_bytes(brought)
        records.join_tables(*tables)
        return tables[0].read_bytes()


def _unspaced(cell: Cell) -> tuple[str, str]:
    return cell["id"], "".join(cell["source"].split())
