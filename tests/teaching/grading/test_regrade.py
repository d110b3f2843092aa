"""Grading into a folder that has results: it merges, and nothing is ever lost."""

import json
import shutil
from pathlib import Path

import pytest

from klondike_edu.teaching.grading import own_files
from klondike_edu.teaching.grading.marking import Marker
from klondike_edu.teaching.grading.review import Review
from klondike_edu.teaching.runner.job import KitFailure
from tests.teaching.grading.classroom import (
    CHECKS,
    PARTLY,
    QUESTION,
    RIGHT,
    Classroom,
    contents,
    decide,
    hand_in,
    moodle,
)

DATA = Path(__file__).parents[2] / "data"
ANN, OTHER_ANN, BOB = moodle("Ann Ash", 31), moodle("Ann Ash", 32), moodle("Bob Birch", 33)
CLASS = ("Ann Ash", "Nobody", "Bob Birch")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("graded"))
    assert room.grade({ANN: PARTLY, BOB: RIGHT}) == 0
    return room.out


@pytest.fixture
def room(graded, tmp_path):
    shutil.copytree(graded, tmp_path / "out")
    return Classroom(tmp_path)


def test_the_grades_and_the_page_show_points_and_parts(room):
    row = room.rows["Ann_Ash_31"]
    assert [row[column] for column in ("double", "half", "total")] == ["7.5", "1", "8.5"]
    assert list(row.items())[-2:] == [("double: small", "7.5"), ("double: big", "0")]
    page = room.read("feedback/Ann_Ash_31.html")
    for text in ("<b>8.5 of 11</b>", "✓ small: 7.5 of 7.5 points", "✗ big: 0 of 2.5 points"):
        assert text in page
    assert "double: only small numbers (1 student)" in room.read("summary.html")


def test_semicolons_bring_decimal_commas_and_are_remembered(room):
    room.grade(None, "--semicolons")
    room.grade()
    assert "Ann Ash;31;7,5;1;8,5;" in room.read("grades.csv")


def test_a_regrade_updates_those_students_and_keeps_the_rest(room, capsys):
    bobs = room.read("feedback/Bob_Birch_33.html")
    assert room.grade({ANN: RIGHT, OTHER_ANN: PARTLY}) == 0
    assert room.totals == {"Ann_Ash_31": "11", "Ann_Ash_32": "8.5", "Bob_Birch_33": "11"}
    assert room.read("feedback/Bob_Birch_33.html") == bobs
    assert "Ann Ash (31)" in room.read("summary.html")
    assert "Ann Ash (32)" in room.read("summary.html")
    told = capsys.readouterr().out
    assert "Graded again: Ann Ash (31).\nNew in this folder: Ann Ash (32)." in told
    assert not list(room.out.rglob("*kept*"))


def test_work_that_the_folder_has_seen_never_replaces_newer_work(room, capsys):
    room.grade({"Ann Ash.py": RIGHT})
    room.grade({ANN: PARTLY})
    assert room.totals["Ann_Ash_31"] == "11"
    assert "has newer work of theirs (--student would replace it): Ann" in capsys.readouterr().out
    room.grade({ANN: PARTLY}, "--student", "31")
    assert room.totals["Ann_Ash_31"] == "8.5"


def test_an_earlier_upload_to_canvas_never_replaces_a_later_one(room):
    room.grade({"cy_71_950_a.py": RIGHT})
    room.grade({"cy_71_900_a.py": PARTLY})
    assert room.totals["cy_71"] == "11"


def test_a_run_that_overlaps_another_exports_the_newest_work(room, monkeypatch):
    mark = Marker.mark

    def mark_while_ann_resubmits(self, *arguments):
        monkeypatch.setattr(Marker, "mark", mark)
        assert room.grade({"Ann Ash.py": RIGHT}) == 0
        return mark(self, *arguments)

    monkeypatch.setattr(Marker, "mark", mark_while_ann_resubmits)
    room.grade({ANN: PARTLY}, "--jobs", 1)
    assert room.totals["Ann_Ash_31"] == "11"
    assert room.exported(*CLASS) == ["100.00", "", "100.00"]


def test_another_sheets_folder_is_refused(room, capsys):
    before = contents(room.out)
    room.set_sheet("week6", CHECKS)
    assert room.grade({ANN: RIGHT}) == 1
    assert "holds the results of another sheet, week5" in capsys.readouterr().err
    assert contents(room.out) == before


def test_a_corrected_check_reaches_everyone_in_the_folder(room):
    room.set_sheet("week5", CHECKS.replace('"half(2)", 1', '"half(3)", 1.5'))
    assert room.grade(None, "--sheet", room.sheet) == 0
    assert room.totals == {"Ann_Ash_31": "7.5", "Bob_Birch_33": "10"}


def test_after_an_interrupted_regrade_no_mark_of_the_older_checks_is_exported(room, monkeypatch):
    mark = Marker.mark

    def mark_until_bob(self, grade, out):
        if grade.student.name == "Bob Birch":
            raise KeyboardInterrupt
        return mark(self, grade, out)

    room.set_sheet("week5", CHECKS.replace('"half(2)", 1', '"half(3)", 1.5'))
    with monkeypatch.context() as patch:
        patch.setattr(Marker, "mark", mark_until_bob)
        assert room.grade({ANN: PARTLY, BOB: RIGHT}, "--jobs", 1) == 130
    assert room.totals == {"Ann_Ash_31": "7.5", "Bob_Birch_33": ""}
    assert "have changed since they gave this 11" in room.rows["Bob_Birch_33"]["notes"]
    assert room.exported(*CLASS) == ["68.18", "", ""]
    room.grade(None, "--sheet", room.sheet)
    assert room.exported(*CLASS) == ["68.18", "", "90.91"]


@pytest.mark.parametrize("writes", range(9))
def test_a_run_that_is_killed_at_any_write_loses_nothing(room, monkeypatch, writes):
    decide(Review(room.out), "Bob_Birch_33", "half", "0.5")
    replace, allowed = Path.replace, iter(range(writes))

    def replace_or_die(draft, target):
        if next(allowed, None) is None:
            raise SystemExit
        return replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", replace_or_die)
        room.grade({"Cy.py": ""})
    assert room.grade() == 0
    assert room.totals | {"Cy": ""} == {"Ann_Ash_31": "8.5", "Bob_Birch_33": "10.5", "Cy": ""}
    assert not list(room.out.rglob("*kept*"))


def test_the_kits_own_failure_gives_no_mark_and_keeps_those_of_unchanged_work(room, monkeypatch):
    def fail(*_, **__):
        raise KitFailure("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr("klondike_edu.teaching.grading.marking.run_work", fail)
        assert room.grade({ANN: RIGHT, BOB: RIGHT}) == 1
    assert room.totals == {"Ann_Ash_31": "", "Bob_Birch_33": "11"}
    assert "The disk is full." in room.rows["Ann_Ash_31"]["notes"]
    assert room.grade(None, "--sheet", room.sheet) == 0
    assert room.totals["Ann_Ash_31"] == "11"


def test_a_decision_is_saved_while_excel_has_the_grades_open(room, monkeypatch):
    review, write = Review(room.out), own_files.write_bytes

    def write_unless_open(path, content):
        if path.name == "grades.csv":
            raise PermissionError
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(own_files, "write_bytes", write_unless_open)
        assert "open in Excel" in decide(review, "Ann_Ash_31", "double", "9")["remarks"]
    assert decide(review, "Bob_Birch_33", "half", "0")["remarks"] == ""
    assert room.totals == {"Ann_Ash_31": "10", "Bob_Birch_33": "10"}


@pytest.mark.parametrize("name", ["decisions.json", "class.json", "records/Ann_Ash_31.json"])
@pytest.mark.parametrize("change", [{"version": 3}, {"questions": {"A": 1e999}, "grade": 1}])
def test_a_damaged_or_newer_file_is_named_and_left_alone(room, capsys, name, change):
    decide(Review(room.out), "Ann_Ash_31", "half", "0")
    (room.out / name).write_text(json.dumps(json.loads(room.read(name)) | change), "utf-8")
    before = contents(room.out)
    assert room.grade({"Cy.py": ""}) == 1
    assert Path(name).name in capsys.readouterr().err
    assert contents(room.out) == before


def test_a_folder_that_has_lost_its_class_file_keeps_marks_and_decisions(room):
    decide(Review(room.out), "Ann_Ash_31", "double", "9")
    (room.out / "class.json").unlink()
    assert room.grade() == 1  # The pages don't tell the points.
    assert room.grade({"Cy.py": ""}) == 0
    assert room.totals == {"Ann_Ash_31": "10", "Bob_Birch_33": "11", "Cy": ""}


def test_a_record_that_a_syncing_program_has_copied_or_renamed_counts_once(room):
    records = room.out / "records"
    shutil.copy(records / "Ann_Ash_31.json", records / "Ann_Ash_31 (conflict).json")
    (records / "Bob_Birch_33.json").rename(records / "bob birch.json")
    room.grade({ANN: ""})
    room.grade()
    assert room.totals == {"Ann_Ash_31": "", "Bob_Birch_33": "11"}


def test_results_of_version_1_open_whole(tmp_path):
    room = Classroom(tmp_path, CHECKS + QUESTION)
    shutil.copytree(DATA / "results-v1", room.out)
    assert room.grade() == 0
    assert room.totals == {"Ann_Ash_31": "15", "Ελένη_Παππά_32": "11"}
    assert room.rows["Ελένη_Παππά_32"]["notes"] == "Not marked yet: Design, Talk."
    assert room.rows["Ann_Ash_31"]["double: small"] == "7.5"
    page = room.read("feedback/Ann_Ash_31.html")
    assert "Καλά." in page and "4: says why" in page and "✗ big" in page
    assert room.grade({"Cy.py": RIGHT}) == 0  # The same checks, so the old marks stand.
    assert room.totals == {"Ann_Ash_31": "15", "Cy": "11", "Ελένη_Παππά_32": "11"}


def test_results_of_version_2_open_whole(tmp_path):
    room = Classroom(tmp_path, CHECKS + QUESTION)
    shutil.copytree(DATA / "results-v2", room.out)
    assert room.grade() == 0
    assert room.totals == {"Ann_Ash_31": "12", "Cy": "", "Ελένη_Παππά_32": "11"}
    assert "The markers disagree: Design." in room.rows["Ann_Ash_31"]["notes"]
    assert "Left for you: double, half." in room.rows["Cy"]["notes"]
    room.set_sheet("week5", CHECKS.replace('"half(2)", 1', '"half(3)", 1.5') + QUESTION)
    assert room.grade(None, "--sheet", room.sheet) == 0
    assert room.totals["Ελένη_Παππά_32"] == "10"


def test_a_hand_in_of_version_1_is_graded(tmp_path):
    room = Classroom(tmp_path)
    assert room.grade({"week5.zip": (DATA / "work-v1.zip").read_bytes()}) == 0
    assert room.totals == {"Sample_Ann": "11"}


@pytest.fixture
def old_room(tmp_path):
    """Its folder was made by klondike-edu 1.0, where each exercise has 1 point."""
    checks = CHECKS.replace("points=10", "points=1").replace("7.5", "0").replace("2.5", "1")
    shutil.copytree(DATA / "results-release-1.0", tmp_path / "out")
    return Classroom(tmp_path, checks)


def test_a_folder_of_the_first_release_takes_a_late_student(old_room):
    before = old_room.rows
    assert old_room.grade({"Cy.py": RIGHT}) == 0
    assert old_room.totals["Cy"] == "2" and len(before) == 4
    assert all(row.items() <= old_room.rows[name].items() for name, row in before.items())
    assert "double(50)" in old_room.read("feedback/Ann_Ash_31.html")
    assert not list(old_room.out.rglob("*kept*"))


def test_a_mark_that_was_typed_into_its_grades_becomes_a_decision(old_room):
    grades = old_room.out / "grades.csv"
    grades.write_bytes(grades.read_bytes().replace(b"31,0,1", b"31,0.5,1"))
    old_room.grade({"Cy.py": RIGHT})
    assert old_room.totals["Ann_Ash_31"] == "1.5"
    assert (old_room.out / "grades (kept 1).csv").exists()


def test_it_is_refused_for_another_sheet_too(old_room):
    before = contents(old_room.out)
    old_room.set_sheet("week6", CHECKS)
    assert old_room.grade({ANN: RIGHT}) == 1
    assert contents(old_room.out) == before


def test_an_export_waits_for_the_regrade_after_a_check_is_corrected(room, capsys):
    room.grade({BOB: RIGHT})
    room.set_sheet("week5", CHECKS.replace('"double(50)", 100', '"double(0)", 0'))
    gradebook = hand_in(room.folder, {"g.csv": "Student,ID,Week 5 (1)\nAnn,1,"}) / "g.csv"
    assert room.grade(None, "--gradebook", gradebook) == 1
    assert "add --sheet week5" in capsys.readouterr().err
    assert not (room.out / "canvas-gradebook.csv").exists()
    assert room.grade(None, "--gradebook", gradebook, "--sheet", room.sheet) == 0
    assert room.totals["Ann_Ash_31"] == "11"


def test_from_another_folder_a_name_still_means_the_instructors_sheet(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    room.set_sheet("01_cards", CHECKS)
    room.grade({"Ann.py": RIGHT})
    monkeypatch.chdir(hand_in(tmp_path / "mail", {"Bob.py": RIGHT}))
    assert room.grade(None, "Bob.py", "--sheet", "01") == 0
    assert room.totals == {"Ann": "11", "Bob": "11"}


def test_the_download_of_a_version_1_folder_does_not_undo_a_resubmission(tmp_path):
    room = Classroom(tmp_path, CHECKS + QUESTION)
    shutil.copytree(DATA / "results-v1", room.out)
    room.grade({ANN: RIGHT})
    room.grade({ANN: PARTLY, moodle("Ελένη Παππά", 32): RIGHT})
    assert room.totals == {"Ann_Ash_31": "", "Ελένη_Παππά_32": "11"}
    assert "may be newer" in room.rows["Ann_Ash_31"]["notes"]
