"""The reference, the exam and lesson 16's tools are true, and reach only their own readers."""

import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

import klondike_edu
from klondike_edu.cli import main

ROOT = Path(__file__).parents[2]
EXAM = ROOT / "instructors" / "exam.ipynb"


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def text_of(path):
    return "\n\n".join(cell.source for cell in cells_of(path))


def block(language, text):
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.S))


def numbered(text):
    parts = re.split(r"^### (?:Answer )?(\d+)\b", text, flags=re.M)
    return dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))


QUESTIONS, ANSWERS = map(numbered, text_of(EXAM).split("## Answers"))


def test_each_exam_question_has_an_answer_and_each_trace_a_printed_one():
    assert list(QUESTIONS) == list(ANSWERS) == list(range(1, 26))
    traces = [number for number, text in QUESTIONS.items() if "What does this print?" in text]
    assert traces and all(block("text", ANSWERS[number]) for number in traces)


@pytest.mark.parametrize("number", [n for n, text in ANSWERS.items() if block("text", text)])
def test_an_exam_answer_is_what_its_code_prints(number, capsys):
    exec(block("python", QUESTIONS[number] + ANSWERS[number]), {"__name__": "exam"})
    assert capsys.readouterr().out == block("text", ANSWERS[number])


@pytest.mark.slow
def test_mypy_says_what_the_exam_says_that_a_type_checker_does(tmp_path):
    [code] = [block("python", text) for text in QUESTIONS.values() if "type checker" in text]
    command = [sys.executable, "-m", "mypy", "--no-color-output", "-c", code]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert 'Item "None" of "str | None" has no attribute "upper"' in said


def test_students_get_the_reference_and_never_the_exam(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["start", ".", "--no-launch"]) == 0
    assert not list(tmp_path.rglob("exam*"))
    shutil.copytree(EXAM.parent, "instructors")
    assert main(["handout", "--out", "all.zip"]) == 0
    with zipfile.ZipFile("all.zip") as handout:
        packed = "\n".join(handout.namelist())
    assert "notebooks/reference.ipynb" in packed and "exam" not in packed

    shutil.copy(EXAM, "notebooks")
    assert main(["handout", "--out", "more.zip"]) == 1
    assert "holds a solution" in capsys.readouterr().err


def test_the_reference_is_current_and_has_every_public_name():
    made = runpy.run_path(str(ROOT / "tools" / "make_reference.py"))
    kept = made["PAGE"].read_text(encoding="utf-8")
    assert kept == made["page"](), "Run: python tools/make_reference.py"
    assert sorted(re.findall(r"\*\*`(\w+)", kept)) == sorted(klondike_edu.__all__)


def test_the_first_lesson_links_to_every_other():
    lessons = sorted(path.name for path in ROOT.glob("notebooks/[0-9]*.ipynb"))
    text = text_of(ROOT / "notebooks" / lessons[0])
    assert [name for name in lessons[1:] if f"]({name})" not in text] == []


def test_lesson_16_quotes_what_mypy_said():
    """The run of the lessons holds the stored outputs against the real mypy."""
    lesson = ROOT / "notebooks" / "16_principles.ipynb"
    quotes = re.findall(r"^> `(.*: error: .*)`$", text_of(lesson), re.M)
    runs = [cell for cell in cells_of(lesson) if "{MYPY}" in cell.source]
    assert len(quotes) == len(runs) == 2
    for quote, cell in zip(quotes, runs, strict=True):
        assert cell.outputs[0].text.startswith(quote)
        assert not cell.metadata.get("tags")


def test_lesson_16_goes_on_where_no_program_can_be_started(monkeypatch, capsys):
    def refuse(*arguments, **options):
        raise OSError("emscripten does not support processes.")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    names = {}
    for cell in cells_of(ROOT / "notebooks" / "16_principles.ipynb"):
        if cell.cell_type == "code" and "run_python(" in cell.source:
            exec(cell.source, names)
    assert capsys.readouterr().out.count("cannot start another program") == 3


def test_play_in_a_script_says_that_it_needs_a_notebook(monkeypatch, capsys):
    monkeypatch.setattr("IPython.core.interactiveshell.InteractiveShell._instance", None)
    assert klondike_edu.play(deal=1).game.deal == 1
    said = capsys.readouterr()
    assert not said.out and "needs a notebook" in said.err
