"""Each checked step in a lesson fails as it is given, and passes with the answer shown below it.

A step is a code cell that ends in `check(name)`. It may use the imports, classes and functions of
earlier cells, but not their variables: those cells are not run here, as some take seconds.
"""

import ast
import contextlib
import re
import sys
import zipfile
from pathlib import Path
from types import ModuleType

import nbformat
import pytest

from klondike_edu.cli import main
from tests.teaching.module_cells import run_magic

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
STEP = re.compile(r"^check\((\w+)\)\Z", re.M)
ANSWER = re.compile(r"<details><summary>Show an answer</summary>\s+```python\n(.*?)```", re.S)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef)


def cells_of(lesson):
    return nbformat.read(lesson, as_version=4).cells


def names_in(*checks):
    texts = (file.read_text(encoding="utf-8") for file in checks if file.exists())
    return [name for text in texts for name in re.findall(r'^@exercise\(\s*"(\w+)"', text, re.M)]


def steps_of(lesson):
    """The index of each step's cell, by the step's name."""
    code = [(i, cell.source) for i, cell in enumerate(cells_of(lesson)) if cell.cell_type == "code"]
    return {found[1]: index for index, source in code if (found := STEP.search(source))}


def define(source, names):
    if source.startswith("%"):
        run_magic(source, names)
    else:
        body = [node for node in ast.parse(source).body if isinstance(node, DEFINITIONS)]
        with contextlib.suppress(NameError):  # A decorator may come from a variable.
            exec(compile(ast.Module(body, []), "<lesson>", "exec"), names)


@pytest.mark.parametrize(
    ("lesson", "name"),
    [
        pytest.param(path, name, id=f"{path.stem}-{name}")
        for path in LESSONS
        for name in steps_of(path)
    ],
)
def test_a_step_fails_as_given_and_passes_with_its_answer(lesson, name, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    monkeypatch.setitem(sys.modules, "lesson", ModuleType("lesson"))
    names = vars(sys.modules["lesson"])
    cells, index = cells_of(lesson), steps_of(lesson)[name]
    for cell in cells[: index + 1]:
        if cell.cell_type == "code":
            define(cell.source, names)
    given = eval(f"check({name})", names)
    assert not given.passed
    assert given.mistake not in ("not an exercise", "broken checks"), given.text

    exec(ANSWER.match(cells[index + 1].source)[1], names)
    answered = eval(f"check({name})", names)
    assert answered.passed, answered.text

    # A student may come back to a step after Run All, when later cells have redefined names.
    for cell in [*cells[index + 1 :], cells[index]]:
        if cell.cell_type == "code":
            define(cell.source, names)
    exec(ANSWER.match(cells[index + 1].source)[1], names)
    later = eval(f"check({name})", names)
    assert later.passed, later.text


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_the_steps_that_its_checks_name(lesson):
    checks = NOTEBOOKS / "steps" / f"{lesson.stem}_checks.py"
    assert list(steps_of(lesson)) == names_in(checks)


def test_no_step_shares_its_name_with_another_or_with_an_exercise():
    names = names_in(*NOTEBOOKS.glob("steps/*.py"), *NOTEBOOKS.parent.glob("exercises/checks/*.py"))
    assert "MiniKlondike" in names
    assert len(names) == len(set(names))


@pytest.mark.parametrize("lesson", list(filter(steps_of, LESSONS)), ids=lambda path: path.stem)
def test_a_lesson_with_steps_opens_with_two_questions(lesson):
    code = [cell.source for cell in cells_of(lesson) if cell.cell_type == "code"]
    assert sum(source.startswith("# Do you remember?") for source in code[:4]) == 2


def test_students_get_the_glossary_and_the_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["start", ".", "--no-launch"]) == main(["handout", "--out", "all.zip"]) == 0
    with zipfile.ZipFile("all.zip") as handout:
        packed = "\n".join(handout.namelist())
    for file in [NOTEBOOKS / "glossary.ipynb", *NOTEBOOKS.glob("steps/*.py")]:
        assert file.relative_to(NOTEBOOKS.parent).as_posix() in packed
