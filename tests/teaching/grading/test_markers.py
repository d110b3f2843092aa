"""Two markers, each with a copy of the folder."""

import json
import shutil

import pytest

from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import (
    CHECKS,
    PARTLY,
    QUESTION,
    RIGHT,
    Classroom,
    decide,
    lines,
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"), CHECKS + QUESTION)
    assert room.grade({"Ann.py": PARTLY, "Bob.py": RIGHT}) == 0
    return room.out


@pytest.fixture
def room(graded, tmp_path):
    """Each marker has marked one student, and they disagree on Ann's double."""
    first, second = (Review(shutil.copytree(graded, tmp_path / name)) for name in ("out", "copy"))
    decide(first, "Ann", "Design", "1")
    decide(first, "Ann", "double", "8")
    decide(first, "Bob", "half", comment="Neat.")
    decide(second, "Bob", "Design", "2", "Why?")
    decide(second, "Ann", "double", "9", "Nearly.")
    decide(second, "Bob", "half", "0")
    return Classroom(tmp_path, CHECKS + QUESTION)


def test_a_merge_adds_lists_disagreements_and_overwrites_nothing(room, capsys):
    for _ in range(2):
        assert room.grade(None, "--merge", room.folder / "copy/decisions.json") == 0
        assert room.totals == {"Ann": "10", "Bob": "12"}
    told = capsys.readouterr().out
    assert "double for Ann.html stays at 8. Another marker gave 9 with “Nearly.”." in told
    assert "Neat." in room.read("feedback/Bob.html") and "Nearly" not in room.read(
        "feedback/Ann.html"
    )
    assert room.exported("Ann", "Bob") == ["", "80.00"]

    review = Review(room.out)
    view = review.answer({"exercise": "double"})
    assert lines(view)[0]["flag"] == "disputed" and "gave 9" in view["result"]
    decide(review, "Ann", "double", "8")
    assert room.exported("Ann", "Bob") == ["66.67", "80.00"]


def test_another_sheets_decisions_are_refused(room, capsys):
    file = room.folder / "copy/decisions.json"
    file.write_text(file.read_text("utf-8").replace("week5", "week6"), "utf-8")
    assert room.grade(None, "--merge", file) == 1
    assert "about week6, and not week5" in capsys.readouterr().err


def test_copying_one_file_over_the_other_loses_nothing_and_is_noticed(room, capsys):
    shutil.copy(room.folder / "copy/decisions.json", room.out)
    room.grade()
    assert room.totals == {"Ann": "10", "Bob": "12"}
    assert "1 decision had vanished" in capsys.readouterr().out
    assert "The markers disagree: double." in room.rows["Ann"]["notes"]


def test_deleted_decisions_come_back(room):
    (room.out / "decisions.json").unlink()
    assert "3 decisions had vanished" in Review(room.out).answer({})["remarks"]
    assert json.loads(room.read("decisions.json"))["decisions"]["Ann.html"]["double"]["mark"] == 8


def test_what_is_changed_or_deleted_in_an_editor_stays_so(room, capsys):
    document = json.loads(room.read("decisions.json"))
    document["decisions"]["Ann.html"] = {"Design": {"mark": 4}}
    (room.out / "decisions.json").write_text(json.dumps(document), "utf-8")
    room.grade()
    assert room.totals["Ann"] == "12.5" and "vanished" not in capsys.readouterr().out


def test_a_copy_does_not_bring_back_what_was_changed_or_withdrawn_since(room):
    copy = shutil.copytree(room.out, room.folder / "stale")
    decide(Review(room.out), "Ann", "double", "")
    decide(Review(room.out), "Ann", "Design", "3")
    room.grade(None, "--merge", copy)
    assert room.exported("Ann") == ["76.67"]


def test_another_markers_own_mark_is_news_though_it_equals_an_earlier_one(room):
    decide(Review(room.out), "Ann", "Design", "3")
    decide(Review(room.folder / "copy"), "Ann", "Design", "1")
    room.grade(None, "--merge", room.folder / "copy")
    assert "The markers disagree: Design. Another marker gave 1." in room.rows["Ann"]["notes"]


def test_a_mark_that_the_other_marker_withdrew_is_disputed_until_it_is_settled(room):
    copy = shutil.copytree(room.out, room.folder / "later")
    decide(Review(copy), "Ann", "double", "")
    room.grade(None, "--merge", copy)
    assert room.exported("Ann") == [""]
    decide(Review(room.out), "Ann", "double", "8")
    for other in (copy, room.folder / "copy", room.folder / "copy"):
        decide(Review(room.out), "Ann", "double", "8")
        room.grade(None, "--merge", other)
    assert room.exported("Ann") == ["66.67"]


def test_a_mark_in_quotes_is_named(room, capsys):
    file = room.out / "decisions.json"
    file.write_text(file.read_text("utf-8").replace('"mark": 8.0', '"mark": "8"'), "utf-8")
    assert room.grade() == 1
    assert "with no quotes, not '8'" in capsys.readouterr().err
