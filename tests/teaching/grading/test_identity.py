"""Whose work is whose: only an id, the same name or the instructor's word says so."""

import json
import shutil
import unicodedata

import pytest

from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import (
    PARTLY,
    RIGHT,
    Classroom,
    decide,
    hand_in,
    moodle,
    notebook,
    zipped,
)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def course(code):
    """As the site's button packs a course folder."""
    return {
        "exercises/week5.ipynb": notebook(code),
        "exercises/week6.ipynb": notebook("from klondike_edu import half"),
        "notebooks/00_play.ipynb": notebook("play()"),
    }


def grade_alone(room, name, content, *options):
    path = hand_in(room.folder / "mail", {name: content}) / name
    return room.grade(None, path, "--sheet", room.sheet, *options)


def test_names_that_are_only_near_are_different_students(room, capsys):
    room.grade({moodle(name, n): RIGHT for n, name in enumerate(["Lê Tú", "क राम", "Bo Li"], 1)})
    room.grade({f"{name}.py": PARTLY for name in ["Lê Tủ", "को राम", "Li Bo"]})
    totals = {row["student"]: row["total"] for row in room.rows.values()}
    assert [totals[name] for name in ["Lê Tú", "क राम", "Bo Li"]] == ["11"] * 3
    assert [totals[name] for name in ["Lê Tủ", "को राम", "Li Bo"]] == ["8.5"] * 3
    question = 'Is this Bo Li (3)? If so, grade that file again with --student "Bo Li (3)".'
    assert question in room.rows["Li_Bo"]["notes"] and question in capsys.readouterr().out
    assert "Bo Li" not in room.read("feedback/Li_Bo.html")


def test_case_spacing_and_unicode_form_do_not_make_another_student(room, capsys):
    room.grade({moodle("Zoë Cole", 3): RIGHT})
    room.grade({unicodedata.normalize("NFD", "ZOË_ cole.py"): PARTLY})
    assert room.totals == {"Zoë_Cole_3": "8.5"}
    assert room.rows["Zoë_Cole_3"]["notes"] == "This replaces earlier work, which earned 11."
    assert "than before: Zoë Cole (3) from 11 to 8.5" in capsys.readouterr().out


def test_a_confirmed_match_takes_over_its_row_and_decisions_and_is_remembered(room):
    room.grade({moodle("Bob Birch", 33): PARTLY})
    room.grade({"birch bob.py": RIGHT})
    decide(Review(room.out), "birch_bob", "half", "0.5")
    assert grade_alone(room, "birch bob.py", RIGHT, "--student", "bob birch") == 0
    assert room.totals == {"Bob_Birch_33": "10.5"}
    assert [page.name for page in (room.out / "feedback").iterdir()] == ["Bob_Birch_33.html"]
    room.grade({"birch bob.py": RIGHT})
    assert room.totals == {"Bob_Birch_33": "10.5"}


def test_of_two_namesakes_the_instructor_has_to_choose(room, capsys):
    room.grade({moodle("Ann Ash", id): PARTLY for id in (31, 32)})
    room.grade({"Ann Ash.py": RIGHT})
    assert room.totals == {"Ann_Ash": "11", "Ann_Ash_31": "8.5", "Ann_Ash_32": "8.5"}
    assert grade_alone(room, "Ann Ash.py", RIGHT, "--student", "Ann Ash") == 1
    assert '"Ann Ash (32)"' in capsys.readouterr().err
    assert grade_alone(room, "Ann Ash.py", RIGHT, "--student", "Ann Ash (32)") == 0
    assert room.totals == {"Ann_Ash_31": "8.5", "Ann_Ash_32": "11"}


def test_groups_that_differ_in_a_dot_are_different(room):
    room.grade({"Group 1.12.py": RIGHT})
    room.grade({"Group 11.2.py": PARTLY})
    assert room.totals == {"Group_1_12": "11", "Group_11_2": "8.5"}
    assert [row["notes"] for row in room.rows.values()] == ["", ""]


def test_a_zip_from_the_site_is_the_student_that_it_is_named_after(room):
    grade_alone(room, "Ann Ash.zip", zipped(course(RIGHT)))
    grade_alone(room, "Bob.zip", zipped(course(PARTLY)))
    assert room.totals == {"Ann_Ash": "11", "Bob": "8.5"}
    assert [row["notes"] for row in room.rows.values()] == ["", ""]


def test_work_that_bears_no_name_replaces_nobodys(room):
    right = zipped(course(RIGHT))
    for content in (right, zipped(course(PARTLY)), right):
        grade_alone(room, "klondike-work.zip", content)
    assert sorted(room.totals.values()) == ["11", "8.5"]
    assert all("Whose is this?" in row["notes"] for row in room.rows.values())


def test_a_hand_in_is_named_by_its_file_or_else_by_its_student(room):
    def signed(name):
        manifest = {"format": "klondike-edu work", "version": 1, "student": name}
        spare = {"exercises/week5 (fresh).ipynb": notebook(PARTLY)}
        return zipped(course(RIGHT) | spare | {"klondike-edu.json": json.dumps(manifest)})

    files = {"Ann - week5 (1).zip": signed("Ann"), "week5.zip": signed("Bo")}
    room.grade(files | {moodle("Cy", 3, "Ann - week5.zip"): signed("Ann")})
    assert room.totals == {"Ann": "11", "Bo": "11", "Cy_3": "11"}


def test_a_results_folder_is_no_submissions(room, capsys):
    room.grade({"Ann.py": RIGHT})
    week4 = shutil.copytree(room.out, room.folder / "all" / "week4")
    packed = shutil.make_archive(room.folder / "results", "zip", week4.parent)
    for source in (week4, week4 / "answers", packed):
        assert room.grade(None, source, "--sheet", room.sheet) == 1
        assert "holds the results of grading" in capsys.readouterr().err
    room.grade(None, hand_in(week4.parent, {"Bob.py": RIGHT}), "--sheet", room.sheet)
    assert list(room.rows) == ["Ann", "Bob"]


def test_several_files_give_a_mark_only_where_they_agree(room):
    files = {moodle("Ann", 1, "a.py"): RIGHT, moodle("Ann", 1, "a_final.py"): PARTLY}
    room.grade(files | {"Bob/one.py": RIGHT, "Bob/two.py": RIGHT + "\n"})
    ann, bob = room.rows.values()
    assert (ann["double"], ann["half"], ann["total"]) == ("", "1", "")
    assert "Left for you: double. It earns 10 in a.py and 7.5 in a_final.py." in ann["notes"]
    assert (bob["half"], bob["total"]) == ("", "") and "more than one student's" in bob["notes"]
    grade_alone(room, "a.py", RIGHT, "--student", "1")
    room.grade(files)
    assert room.totals["Ann_1"] == "11"


def test_a_folder_that_was_confirmed_as_one_students_stays_so(room):
    files = {"Ann.py": RIGHT, "Bob/one.py": RIGHT, "Bob/two.py": RIGHT + "\n"}
    room.grade(files)
    assert room.totals["Bob"] == ""
    room.grade(None, room.folder / "batch1/Bob", "--sheet", room.sheet, "--student", "Bob")
    room.grade(files)
    assert room.totals["Bob"] == "11"


def test_a_first_download_may_be_older_than_an_e_mail(room, capsys):
    grade_alone(room, "late.py", RIGHT, "--student", "Ann Ash")
    for _ in range(2):
        room.grade({moodle("Ann Ash", 31): PARTLY})
        assert room.exported("Ann Ash") == [""]
    assert "may be newer" in room.rows["Ann_Ash"]["notes"]
    assert "Fewer points" not in capsys.readouterr().out
    grade_alone(room, "late.py", RIGHT, "--student", "Ann Ash")
    room.grade({moodle("Ann Ash", 31): PARTLY})
    assert room.exported("Ann Ash") == ["100.00"]


def test_another_weeks_download_replaces_nobodys_work(room, capsys):
    room.grade({moodle("Ann", 31): RIGHT})
    week6 = {moodle(name, id): "def triple(n): ..." for id, name in enumerate(["Ann", "Bo"], 31)}
    assert room.grade(week6 | {moodle("Cy", 33): RIGHT}) == 1
    assert "another week's" in capsys.readouterr().err
    assert room.exported("Ann") == ["100.00"]
