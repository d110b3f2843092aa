import json
import shutil
from pathlib import Path

import pytest

from klondike_edu.teaching.course.bring_back import for_page
from tests.teaching.course.small_kit import (
    ANSWER,
    LESSON,
    SHEET,
    STUB,
    add,
    edit,
    everything,
    start,
    texts,
)

SCORES = "saved-games/scores.json"


@pytest.fixture
def old(kit, tmp_path):
    folder = start(tmp_path / "old")
    edit(folder / SHEET, STUB, ANSWER)
    return folder


def bring_back(download, folder):
    """What the site's button does. Returns the names of the files that it stores."""
    _, stored = json.loads(for_page(str(folder), str(download)))
    return [name for name in stored if not name.startswith("before-update/")]


def zipped(folder):
    return Path(shutil.make_archive(folder, "zip", folder.parent, folder.name))


def test_work_comes_back_into_the_corrected_course(kit, old, student):
    edit(kit / LESSON, "Welcome", "Hello")
    edit(kit / SHEET, "Return one", "Return 1")
    start(student)
    edit(student / SHEET, "one():", "one( ):")
    bring_back(zipped(old), student)
    assert texts(student / LESSON)[0] == "Hello."
    assert texts(student / SHEET) == ["Return 1.", ANSWER, "check(one)"]


def test_work_on_both_sides_is_kept_and_a_second_time_changes_nothing(old, student):
    for folder, word in ((old, "there"), (student, "here")):
        add(folder / LESSON, f"{word}()", 1 if word == "here" else 2)
        (folder / "exercises/m.py").write_text(word, encoding="utf-8")
    edit(student / SHEET, "pass", "return 2")
    bring_back(zipped(old), student)
    assert "here()" in texts(student / LESSON) and "there()" in "".join(texts(student / LESSON))
    assert "return 2" in texts(student / SHEET)[1] and ANSWER in texts(student / SHEET)[2]
    assert Path("m.py").read_bytes() + Path("m (brought back).py").read_bytes() == b"herethere"
    assert not bring_back(zipped(old), student)


@pytest.mark.parametrize("name", [LESSON, SHEET])
def test_a_single_notebook_finds_its_place(old, student, tmp_path, name):
    add(old / name, "mine()", 1)
    stored = bring_back(Path(shutil.copy(old / name, tmp_path / "00_play (1).ipynb")), student)
    assert stored == [name] and "mine()" in texts(student / name)


def test_best_scores_are_joined(old, student):
    for folder, wins in ((old, {1: 500, 2: 100}), (student, {2: 300, 3: 200})):
        rest = {"seconds": 9, "moves": 9, "date": "2027-01-01"}
        rows = [{"deal": deal, "score": score, **rest} for deal, score in wins.items()]
        (folder / SCORES).parent.mkdir()
        table = {"format": "klondike-edu score table", "version": 1, "wins": {"draw=1": rows}}
        (folder / SCORES).write_text(json.dumps(table), encoding="utf-8")
    bring_back(zipped(old), student)
    wins = json.loads((student / SCORES).read_bytes())["wins"]["draw=1"]
    assert [(win["deal"], win["score"]) for win in wins] == [(1, 500), (2, 300), (3, 200)]


@pytest.mark.parametrize(("size", "limit"), [(90, 100), (None, 0)])
def test_a_zip_that_is_cut_or_too_big_changes_nothing(old, student, monkeypatch, size, limit):
    packed, before = zipped(old), everything(student)
    packed.write_bytes(packed.read_bytes()[:size])
    monkeypatch.setattr("klondike_edu.teaching.course.archives.MAX_MB", limit)
    said, stored = json.loads(for_page(str(student), str(packed)))
    assert "Nothing was changed" in said and not stored and everything(student) == before


def test_what_the_site_serves_is_not_stored(kit, student):
    (student / LESSON).unlink()
    edit(kit / SHEET, "Return one", "Return 1")
    said, stored = json.loads(for_page(str(student)))
    assert said.startswith(f"Updated: {SHEET}.") and stored[1:] == [SHEET]


def test_a_module_that_was_never_edited_does_not_come_back_over_its_correction(kit, old, student):
    (kit / "exercises/conftest.py").write_text("# Corrected", encoding="utf-8")
    start(student)
    assert bring_back(zipped(old), student) == [SHEET]


def test_an_answer_that_only_mends_the_indentation_is_not_lost_to_a_stray_space(old, student):
    edit(old / SHEET, ANSWER, STUB.replace("()", "( )"))
    edit(student / SHEET, "    pass", "pass")
    bring_back(zipped(old), student)
    assert texts(student / SHEET)[1] == "def one():\npass"
