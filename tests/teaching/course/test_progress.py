import contextlib
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from klondike_edu import fresh_copy, hand_in, progress
from tests.teaching.course.small_kit import (
    ANSWER,
    CHECK,
    CHECKS,
    SHEET,
    STUB,
    add,
    edit,
    start,
    write,
)


def test_the_zip_holds_all_that_the_mark_depends_on_and_no_more(kit, student, tmp_path):
    cell = "%%module second.py\nfrom first import VALUE\ndef one(): return 0"
    for place, source in enumerate(["%load_ext klondike_edu", cell]):
        add(student / SHEET, source, place)
    edit(student / SHEET, STUB, "from second import one")
    files = {
        "second.py": "from first import VALUE\ndef one(): return VALUE  # Mended in the editor.",
        "first.py": "VALUE = int(open('value.txt').read())",
        "value.txt": "1",
        "diary.txt": "Private",
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    shown = hand_in(0, name=" <Ada/Sample> ")
    assert "1 of 1 exercises done" in repr(shown)
    assert shown.packed == student / "hand-in" / "_Ada_Sample_ - 00_play.zip"
    assert "00_play.ipynb uses other files" in repr(shown)  # This sheet has no such last step.
    with zipfile.ZipFile(shown.packed) as archive:
        assert json.loads(archive.read("klondike-edu.json"))["student"] == "<Ada/Sample>"
        archive.extractall(tmp_path / "in")
    sent = sorted(path.name for path in (tmp_path / "in" / "exercises").iterdir())
    assert sent == ["00_play.ipynb", "first.py", "second.py", "value.txt"]
    shutil.copy(kit / CHECKS, tmp_path / "in" / "exercises")
    with contextlib.chdir(tmp_path / "in"):
        assert "1 of 1 exercises done" in repr(progress())


def test_without_a_name_there_is_no_zip(student):
    assert "write your name" in repr(hand_in(0))
    assert not (student / "hand-in").exists()


def test_an_answer_in_a_markdown_cell_is_pointed_out(student):
    add(student / SHEET, f"{ANSWER}  # Done.", 2)
    assert "`one` is in cell 3, which is a Markdown cell" in repr(progress())


def test_an_unanswered_question_is_named_until_it_has_an_answer(kit, student):
    write(kit / SHEET, "## Why.", "*Your answer here.*", "## How.", "*Your answer here.*", STUB)
    start(student)
    assert 'yet to answer "Why." and "How."' in repr(progress(0))
    edit(student / SHEET, "*Your answer here.*", "Because.")
    add(student / SHEET, "Like this.", 4)
    assert "yet to answer" not in repr(progress(0))


def test_an_optional_exercise_is_passed_over(kit, student):
    write(kit / SHEET, "## One (stretch).", STUB, "check(one)")
    write(kit / "exercises/01_more.ipynb", STUB)
    (kit / CHECKS).with_stem("01_more_checks").write_text(CHECK, encoding="utf-8")
    start(student)
    assert "○ one (optional)" in repr(progress())
    assert "Next: one, in 01_more.ipynb" in repr(progress())


@pytest.mark.parametrize(
    ("asked", "found"),
    [("4b", "04b_your_rule"), ("04B", "04b_your_rule"), (4, "04_four_piles"), (10, "10_players")],
)
def test_a_sheet_is_found_by_its_number(asked, found, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fresh_copy(asked)
    assert [path.stem for path in tmp_path.iterdir()] == [found]
