"""What holds for every sheet of the course. answers/ has each sheet's wrong and right answers."""

import contextlib
import json
import linecache
import re
import runpy
import shutil
import subprocess
import sys
import textwrap
from functools import cache, partial
from operator import itemgetter
from pathlib import Path

import pytest

import klondike_edu
from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.judge import BROKEN, judge
from klondike_edu.teaching.publishing.sheet_text import sheet_of
from klondike_edu.teaching.runner.cells import Cell, defined_names, read_cells
from klondike_edu.teaching.runner.run import run_work
from tests.teaching.module_cells import run_magic

EXERCISES = Path(__file__).parents[3] / "exercises"
SHEETS = sorted(path.stem for path in (EXERCISES / "solutions").glob("*.ipynb"))


def solution(sheet):
    return EXERCISES / "solutions" / f"{sheet}.ipynb"


@cache
def solution_cells(sheet):
    return tuple(read_cells(solution(sheet)))


@cache
def exercises(sheet):
    return catalog.load(catalog.checks_file(solution(sheet)))


def names(sheet):
    return catalog.exercise_names(solution(sheet)) if catalog.checks_file(solution(sheet)) else []


@cache
def answers(sheet, kind):
    path = Path(__file__).parent / "answers" / f"sheet_{sheet}.py"
    return runpy.run_path(str(path))[kind] if path.exists() else {}


def each(kind, quick=0):
    """Each exercise's first `quick` answers are tried in every run, and the rest as slow tests."""
    return [
        pytest.param(
            sheet,
            name,
            answer,
            id=f"{sheet}-{name}-{number}",
            marks=[pytest.mark.slow] * (number > quick),
        )
        for sheet in SHEETS
        for name, listed in answers(sheet, kind).items()
        for number, answer in enumerate(listed, start=1)
    ]


def each_exercise():
    return [(sheet, name) for sheet in SHEETS for name in names(sheet)]


def run_cells(name, cells):
    """The names that the cells make, without the sheet's demonstrations, which take long."""
    made = {"__name__": "__main__"}
    for label, source, _ in cells:
        shows = re.search(r"\b(check|play|simulate|progress|run_tests|show|display)\(", source)
        if source.startswith("%"):
            run_magic(source, made)
        elif label == "the answer" or name in defined_names(source) or not shows:
            linecache.cache[f"<{label}>"] = (len(source), None, source.splitlines(True), label)
            with contextlib.suppress(Mishap):
                guarded(partial(exec, compile(source, f"<{label}>", "exec"), made), 30)
    return made


def verdict(sheet, name, made, seconds=30):
    return judge(exercises(sheet)[name], made[name], seconds)


def assert_plain_and_runnable(report, made):
    """It names nothing internal, and no "Try it" has a name that the notebook lacks."""
    assert report.mistake != BROKEN, report.text
    assert not re.search(r"BadValue|__module__|\bKit[A-Z]|check's own|klondike_edu\.", report.text)
    for one in (report, *report.parts):
        if one.code and one.mistake != "endless loop":
            try:
                guarded(partial(exec, compile(one.code, "<string>", "exec"), dict(made)), 30)
            except Mishap as mishap:
                is_the_answers = mishap.line or not isinstance(mishap.error, NameError)
                assert is_the_answers, f"{mishap}\n{one.code}"


def with_answer(sheet, name, answer):
    """The solution with other code after it, or with an (old, new) change to the answer's cell."""
    cells = list(solution_cells(sheet))
    if isinstance(answer, str):
        return [*cells, Cell("the answer", textwrap.dedent(answer))]
    old, new = answer
    defines = re.compile(rf"^(class|def) {name}\b", re.M)
    index = max(index for index, cell in enumerate(cells) if defines.search(cell.source))
    if cells[index].source.startswith("%%module") and old not in cells[index].source:
        index = next(index for index, cell in enumerate(cells) if old in cell.source)
    source = re.sub(r"### STUB.*?### END SOLUTION", "", cells[index].source, flags=re.S)
    assert old in source, f"The solution of {name} has no {old!r} to change."
    cells[index] = Cell("the answer", source.replace(old, new))
    return cells


def test_every_sheet_has_a_solution_and_checks():
    assert sorted(path.stem for path in EXERCISES.glob("*.ipynb")) == SHEETS
    assert sorted(map(catalog.sheet_name, catalog.KIT_CHECKS.glob("*_checks.py"))) == SHEETS


def test_no_two_exercises_share_a_name_and_none_has_one_of_the_kits():
    taken = [name for _, name in each_exercise()] + klondike_edu.__all__
    assert len(taken) == len(set(taken))


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_is_in_step_with_its_solution(sheet):
    made = json.loads(sheet_of(solution(sheet)))
    kept = json.loads((EXERCISES / f"{sheet}.ipynb").read_bytes())
    assert kept == made, f"Run: klondike-edu sheet exercises/solutions/{sheet}.ipynb"


@pytest.mark.parametrize(("sheet", "name"), each_exercise())
def test_the_solution_passes(sheet, name):
    report = verdict(sheet, name, run_cells(name, solution_cells(sheet)))
    assert report.passed, report.text


@pytest.mark.parametrize(("sheet", "name"), each_exercise())
def test_the_stub_fails_and_is_followed_by_its_check(sheet, name):
    cells = read_cells(EXERCISES / f"{sheet}.ipynb")
    report = verdict(sheet, name, run_cells(name, cells))
    assert not report.passed
    assert report.mistake not in ("not defined", BROKEN), report.text
    assert any(f"check({name})" in cell.source for cell in cells)


@pytest.mark.parametrize(("sheet", "name"), each_exercise())
def test_an_exercise_has_hints_three_wrong_answers_and_another_right_one(sheet, name):
    assert len(exercises(sheet)[name].hints) >= 2
    assert len(answers(sheet, "WRONG").get(name, [])) >= 3
    assert answers(sheet, "RIGHT").get(name)


@pytest.mark.parametrize(("sheet", "name", "answer"), each("WRONG", quick=1))
def test_a_wrong_answer_fails_for_the_stated_reason(sheet, name, answer):
    reason, code = answer
    seconds = 0.5 if reason == "endless loop" else 30
    made = run_cells(name, with_answer(sheet, name, code))
    report = verdict(sheet, name, made, seconds)
    assert not report.passed
    assert_plain_and_runnable(report, made)
    said = f"{report.mistake}\n{report.as_text(hints=0).removeprefix(report.headline)}"
    assert reason
    assert reason in said
    assert report.mistake != "NameError" or "NameError" in reason, "Is there a typo in the answer?"


@pytest.mark.parametrize(("sheet", "name", "answer"), each("RIGHT"))
def test_a_right_answer_passes_however_it_is_written(sheet, name, answer):
    report = verdict(sheet, name, run_cells(name, with_answer(sheet, name, answer)))
    assert report.passed, report.text


def rows(name):
    text = (Path(__file__).parent / "answers" / f"{name}.jsonl").read_text("utf-8")
    return list(map(json.loads, text.splitlines()))


@pytest.mark.parametrize("row", rows("once_misled"), ids=itemgetter("fault"))
def test_feedback_on_a_model_written_answer_leads_to_its_fault_once(row):
    [(sheet, name)] = [pair for pair in each_exercise() if pair[1] == row["exercise"]]
    made = run_cells(name, [Cell("the answer", f"from klondike_edu import *\n{row['code']}")])
    report = verdict(sheet, name, made)
    assert row["says"] in report.text and row["never"] not in report.text
    assert report.text.count("Your code stopped") <= 1
    assert_plain_and_runnable(report, made)


@pytest.mark.parametrize("row", rows("once_misjudged"), ids=itemgetter("why"))
def test_a_model_written_answer_at_a_checks_edge_gets_its_label(row):
    cells = [Cell("the answer", f"from klondike_edu import *\n{row['code']}")]
    report = verdict(row["sheet"], row["exercise"], run_cells(row["exercise"], cells))
    assert report.passed == row["right"], report.text


@pytest.mark.slow
def test_a_wrapped_player_fails_when_it_is_graded_too():
    code = """from klondike_edu import *
class ChampionPlayer(Player):
    choose = getattr(globals()["Smart" + "Player"](), "choose")"""
    marks = run_work([Cell("cell 1", code)], EXERCISES / "10_players.ipynb")
    assert marks.reports["ChampionPlayer"].mistake == "uses SmartPlayer"


# An IPython shell runs cells just as a kernel does, without the wait for one to start.
RUN_ALL = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for name in sys.argv[1:]:
    shell.reset()
    for cell in json.load(open(name, encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"]), store_history=True).raise_error()
"""


@pytest.mark.slow
@pytest.mark.parametrize("sheet", SHEETS)
def test_run_all_goes_through_an_untouched_sheet_and_its_solution(sheet, tmp_path, monkeypatch):
    for name, value in {"IPYTHONDIR": tmp_path, "MPLBACKEND": "Agg", "PYTHONUTF8": 1}.items():
        monkeypatch.setenv(name, str(value))
    copy = shutil.copy(EXERCISES / f"{sheet}.ipynb", tmp_path)
    command = [sys.executable, "-c", RUN_ALL, copy, solution(sheet)]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout[-2000:] + ran.stderr[-2000:]
    assert "Traceback" not in ran.stdout + ran.stderr
    assert f"0 of {len(names(sheet))} exercises done." in ran.stdout
