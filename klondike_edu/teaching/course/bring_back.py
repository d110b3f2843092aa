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
from klondike_edu.teaching.course.folder import BACKUPS, HAND_IN, Files, is_checks
from klondike_edu.teaching.course.merge import Cell, gists, merge, with_ids
from klondike_edu.teaching.course.sources import Sources
from klondike_edu.teaching.course.update import update_folder

BROUGHT = "**Brought back.** The version here is kept. In the file that you chose, this cell reads:"
SCORES = "saved-games/scores.json"


def for_page(stored: str, download: str | None = None) -> str:
    """Update a copy of a browser's stored files, and perhaps bring work back into it.

    Returns JSON: what to tell the student, and the files to store. The site serves the others.
    """
    folder = Path(stored)
    before = read_folder(folder)
    try:
        changes = update_folder(folder)
        served = {
            name for name in changes.files.keys() - before if (catalog.KIT_COURSE / name).exists()
        }
        changes.files = {name: text for name, text in changes.files.items() if name not in served}
        if download:
            changes = bring_back(Path(download), folder)
            served -= changes.files.keys()
    except ValueError as error:
        return json.dumps([str(error), []])
    after = read_folder(folder)
    names = [name for name in after if name not in served and after[name] != before.get(name)]
    lines = changes.lines() or ["All the work in that file is here already."] * bool(download)
    return json.dumps(["\n\n".join(lines), sorted(names, key=lambda name: BACKUPS not in name)])


def bring_back(download: Path, folder: Path) -> Changes:
    """Take in a zip of work, or a single notebook. No work on either side is dropped."""
    changes, sources = Changes(folder), Sources(folder)
    for name, content in _files(download, sources).items():
        if is_checks(name) or name.startswith((f"{BACKUPS}/", f"{HAND_IN}/")):
            continue
        here = changes.read(name)
        if here is None or here == content:
            changes.put(name, content)
            continue
        try:
            if name.endswith(".ipynb"):
                mine, brought = notebooks.parse(here, name), notebooks.parse(content, name)
                joined = _joined(mine, brought, name, sources)
                if [*map(_says, joined["cells"])] != [*map(_says, mine["cells"])]:
                    changes.put_notebook(name, mine, joined)
            elif name == SCORES:
                changes.put(name, _joined_scores(here, content))
            elif name in sources.names and here == sources.content(name):
                changes.put(name, content)
            elif name not in sources.names or content != sources.content(name):
                changes.put_beside(name, content, "brought back")
        except ValueError:  # One of the two is damaged.
            changes.put_beside(name, content, "brought back")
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

    def shared(name: str) -> float:
        blank = sources.blank(name, None)
        return len(cells.intersection(gists(blank["cells"] if blank else []))) / (len(cells) or 1)

    stem = re.sub(r" ?\(\d+\)$", "", download.stem)
    name = max([f"exercises/{stem}.ipynb", f"notebooks/{stem}.ipynb"], key=shared)
    return {name: download.read_bytes()}


def _joined(mine: Notebook, brought: Notebook, name: str, sources: Sources) -> Notebook:
    """First both get the same corrections, so that all their differences are the student's."""
    givens = [sources.given(name, notebook) for notebook in (mine, brought)]
    blank = sources.blank(name, givens[0])
    base = blank["cells"] if blank else []
    here, there = (
        merge(with_ids(notebook["cells"]), given["cells"] if given else [], base)
        for notebook, given in zip((mine, brought), givens, strict=True)
    )
    as_given = {(cell["id"], "".join(cell["source"].split())): cell for cell in base}
    was = {cell["id"]: cell["source"] for cell in there}
    for number, cell in enumerate(here):  # A stray space is no rival to an answer.
        stub = as_given.get((cell["id"], "".join(cell["source"].split())))
        if stub and was.get(cell["id"], stub["source"]) != stub["source"]:
            here[number] = stub
    joined = mine | {"cells": merge(here, base, there, BROUGHT)}
    return editions.stamped(joined, blank) if blank else joined


def _joined_scores(here: bytes, brought: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        tables = Path(scratch, "here"), Path(scratch, "brought")
        tables[0].write_bytes(here)
        tables[1].write_bytes(brought)
        records.join_tables(*tables)
        return tables[0].read_bytes()


def _says(cell: Cell) -> tuple[str, str]:
    return cell["cell_type"], cell["source"]
