"""A kit whose course is one lesson and one sheet, and ways to work in a copy of it."""

import base64
import json
import shutil
import zipfile
from pathlib import Path

from klondike_edu.cli import main
from klondike_edu.teaching.checking import catalog

LESSON, SHEET = "notebooks/00_play.ipynb", "exercises/00_play.ipynb"
CHECKS = "exercises/checks/00_play_checks.py"
STUB, ANSWER = "def one():\n    pass", "def one():\n    return 1"
CHECK = """from klondike_edu.teaching.authoring import exercise
@exercise("one")
def works(trial): trial.expect("one()", 1, "It should be 1.")
"""


def cell(source, name=None):
    """Text is Markdown if it ends with a full stop."""
    made = {"cell_type": "markdown", "metadata": {}, "source": source, "id": name}
    if source.endswith((".", ".*")):
        return made
    return made | {"cell_type": "code", "outputs": [], "execution_count": None}


def write(path, *sources):
    cells = [cell(source, f"cell-{number}") for number, source in enumerate(sources)]
    path.parent.mkdir(parents=True, exist_ok=True)
    save(path, {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def save(path, notebook):
    path.write_text(json.dumps(notebook), encoding="utf-8")


def read(path):
    notebook = json.loads(path.read_bytes())
    for one in notebook["cells"]:
        one["source"] = "".join(one["source"])
    return notebook


def blank_in(notebook):
    blank = notebook["metadata"].get("klondike_edu", {}).get("blank")
    return blank and json.loads(base64.b64decode(blank))


def start(folder, *options):
    """Make a copy of the course, or bring it up to date."""
    assert main(["start", str(folder), "--no-launch", *options]) == 0
    return folder


def files_in(handout):
    """The course's files that a handout holds."""
    with zipfile.ZipFile(handout) as archive:
        names = [name for name in archive.namelist() if name.endswith(".packed")]
        return {n.partition("/")[2].removesuffix(".packed"): archive.read(n) for n in names}


def edit(path, old, new):
    notebook = read(path)
    [found, *_] = [one for one in notebook["cells"] if old in one["source"]]
    found["source"] = found["source"].replace(old, new)
    save(path, notebook)


def add(path, source, place):
    notebook = read(path)
    notebook["cells"].insert(place, cell(source, f"added-{len(notebook['cells'])}"))
    save(path, notebook)


def texts(path):
    return [one["source"] for one in read(path)["cells"]]


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def install(top, monkeypatch):
    write(top / LESSON, "Welcome.", "play()", "Goodbye.")
    write(top / SHEET, "Return one.", STUB, "check(one)")
    (top / CHECKS).parent.mkdir()
    (top / CHECKS).write_text(CHECK, encoding="utf-8")
    shutil.copy(Path(catalog.KIT_COURSE, "exercises", "conftest.py"), top / "exercises")
    monkeypatch.setattr(catalog, "KIT_COURSE", top)
    monkeypatch.setattr(catalog, "KIT_CHECKS", (top / CHECKS).parent)
    return top
