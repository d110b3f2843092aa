"""A person has the last word. tests/browser/test_review.py has the keys and the page."""

import json
import shutil

import pytest

from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import (
    CHECKS,
    HALF,
    PARTLY,
    QUESTION,
    RIGHT,
    Classroom,
    decide,
    hand_in,
    lines,
    notebook,
    table,
    texts,
)

DESIGN = "## Design\n\nI chose <b>adding</b>."
MODULE = "from tools import add\n\ndef double(n):\n    return add(n, n)\n"
CLASS = {
    "Ann.ipynb": notebook("## Notes\n\nFirst words.", PARTLY, DESIGN),
    "Bob/week5.ipynb": notebook("from mine import *", DESIGN),
    "Bob/mine.py": f"{MODULE}\n{HALF}",
    "Bob/tools.py": "def add(a, b):\n    return a + b",
    "Bob/week5_checks.py": CHECKS,
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"), CHECKS + QUESTION)
    assert room.grade(CLASS) == 0
    return room.out


@pytest.fixture
def room(graded, tmp_path):
    shutil.copytree(graded, tmp_path / "out")
    return Classroom(tmp_path, CHECKS + QUESTION)


@pytest.fixture
def review(room):
    return Review(room.out)


def flags(review, exercise):
    return [row["flag"] for row in lines(review.answer({"exercise": exercise}))]


def test_a_decision_reaches_the_total_the_page_and_the_summary(room, review):
    decide(review, "Ann", "double", "9,5", "Nearly <i>right</i>.")
    assert (room.rows["Ann"]["double"], room.totals["Ann"]) == ("9.5", "10.5")
    for name in ("feedback/Ann.html", "summary.html"):
        assert "Nearly &lt;i&gt;right" in room.read(name)
        folded = room.read(name).partition("which is not your mark</summary>")
        assert "9.5 of 10" in folded[0] and "7.5 of 10" in folded[2]
        assert "7.5 of 10" not in folded[0]
    decide(review, "Ann", "double")
    assert room.totals["Ann"] == "8.5"
    assert json.loads(room.read("decisions.json"))["decisions"] == {}


@pytest.mark.parametrize("mark", ["11", "-1", "nan", "ten"])
def test_a_mark_that_cannot_be_is_refused(room, review, mark):
    assert "error" in decide(review, "Ann", "double", mark)
    assert room.totals["Ann"] == "8.5"


def test_a_question_has_no_mark_until_a_person_gives_one(room, review):
    assert (room.rows["Ann"]["Design"], room.rows["Ann"]["notes"]) == (
        "",
        "Not marked yet: Design.",
    )
    assert "<b>8.5 of 15</b> points so far" in room.read("feedback/Ann.html")
    view = decide(review, "Ann", "Design", "3")
    assert (texts(view["result"])[-1], texts(view["answer"])[2]) == ("4: says why", DESIGN)
    assert (room.totals["Ann"], flags(review, "Design")) == ("11.5", ["", "to mark"])


def test_only_finished_marks_are_exported(room, review, capsys):
    decide(review, "Ann", "Design", "2", "Say why.")
    assert room.exported("Ann", "Bob") == ["70.00", ""]
    assert table(room.out / "moodle-worksheet.csv")[0]["Feedback comments"] == "Design: Say why."
    assert "No final mark yet, so the grade is left as it was: Bob" in capsys.readouterr().out
    assert "older than the marks" in decide(review, "Bob", "Design", "2")["remarks"]


def test_the_review_adds_a_question_and_takes_one_away(room, review):
    review.answer({"question": {"name": "Talk", "points": "2"}})
    assert "of 13." in review.answer({"question": {"name": "Design", "points": "0"}})["result"]
    room.grade({"Cy.py": ""})
    assert list(room.rows["Ann"])[2:6] == ["double", "half", "Talk", "total"]
    assert "already" in review.answer({"question": {"name": "Total", "points": "2"}})["error"]


def test_a_question_is_the_same_in_any_letter_case(review):
    view = review.answer({"question": {"name": "design", "points": "2"}})
    assert view["exercise"] == "Design" and "of 13." in view["result"]


def test_answers_in_a_students_own_modules_are_shown(room, review):
    assert (room.rows["Bob"]["file"], room.totals["Bob"]) == ("Bob/week5.ipynb", "11")
    view = review.answer({"exercise": "double", "page": "Bob.html"})
    code, *whole = texts(view["answer"])
    assert "def add" in code and "def double" in code and "def half" not in code
    assert whole[-4::2] == ["mine.py", "tools.py"]
    assert "def add" in room.read("answers/Bob.py")


def test_decisions_survive_a_regrade_and_are_flagged_where_the_work_has_changed(room, review):
    for student in ("Ann", "Bob"):
        for exercise in ("double", "half", "Design"):
            decide(review, student, exercise, "0.5")
    room.grade(CLASS | {"Ann.ipynb": notebook(RIGHT, DESIGN)})
    assert room.totals == {"Ann": "", "Bob": "1.5"}
    assert room.exported("Ann", "Bob") == ["", "10.00"]
    assert room.rows["Ann"]["notes"].endswith("Changed since you reviewed it: double, Design.")
    assert (flags(review, "double"), flags(review, "half")) == (["changed", ""], ["", ""])
    assert "Changed" not in room.read("feedback/Ann.html")
    decide(review, "Ann", "double", "0.5")
    assert (flags(review, "double"), room.rows["Ann"]["double"]) == (["", ""], "0.5")


def test_two_people_can_review_at_once(room, review):
    other = Review(room.out)
    decide(review, "Ann", "Design", "1")
    decide(other, "Bob", "Design", "2")
    assert room.totals == {"Ann": "9.5", "Bob": "13"}


def test_a_second_review_saves_only_what_was_typed_in_it(room, review):
    other, blank = Review(room.out), {"mark": None, "comment": ""}
    decide(review, "Ann", "Design", "3", was=blank)
    row = lines(decide(other, "Ann", "Design", comment="Good.", was=blank))[0]
    assert (row["mark"], row["comment"]) == ("3", "Good.")
    assert "Another review has given 3" in decide(other, "Ann", "Design", "1", was=blank)["error"]
    assert room.rows["Ann"]["Design"] == "3"


def test_decisions_can_be_typed_into_the_file(room, capsys):
    decisions = {"Ann.html": {"Design": {"mark": 4, "comment": "Καλά."}, "Desing": {}}}
    document = {"format": "klondike-edu decisions file", "version": 1, "questions": {}}
    text = json.dumps(document | {"decisions": decisions}, ensure_ascii=False, indent=1)
    hand_in(room.out, {"decisions.json": "\ufeff" + text.replace("\n", "\r\n")})
    room.grade()
    assert (room.totals["Ann"], room.rows["Ann"]["notes"]) == ("12.5", "")
    assert "fit no student or exercise: Desing for Ann.html." in capsys.readouterr().out


def test_a_decision_that_was_typed_into_the_file_can_be_changed_in_the_review(room, review):
    document = json.loads(room.read("decisions.json"))
    document["decisions"] = {"Ann.html": {"Design": {"mark": 10 / 3, "comment": "Hm. "}}}
    hand_in(room.out, {"decisions.json": json.dumps(document)})
    shown = lines(review.answer({"exercise": "Design"}))[0]
    decide(review, "Ann", "Design", "3", "Good.", {"mark": float(shown["mark"]), "comment": "Hm."})
    assert room.rows["Ann"]["Design"] == "3" and "Good." in room.read("feedback/Ann.html")


def test_a_folder_without_results_is_named(tmp_path):
    with pytest.raises(ValueError, match="Nothing has been graded into"):
        Review(tmp_path)
    assert not list(tmp_path.iterdir())
