"""Weights, parts, held-back checks that share them, and a name that two sheets have."""

import csv
from pathlib import Path

import nbformat
import pytest

from klondike_edu import TablePile, check
from klondike_edu.cli import main

HEAD = "from klondike_edu import *\nfrom klondike_edu.teaching.authoring import exercise\n"
PUBLIC = """
@exercise("double", points=10, seconds=0.2)
def double(trial):
    with trial.part("small", points=4):
        trial.expect("double(1)", 2, "One doubles to two.")
    with trial.part("zero", points=3.5):
        trial.expect("double(0)", 0)
    with trial.part("big", points=2.5):
        trial.expect("double(50)", 100)
"""
HELD = """
@exercise("double")
def double(trial):
    with trial.part("big"):
        trial.expect("double(70)", 140, "Seventy.")
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    def write(public, held=None, sheet="week"):
        (tmp_path / f"{sheet}_checks.py").write_text(HEAD + public, encoding="utf-8")
        if held:
            (tmp_path / "solutions").mkdir()
            (tmp_path / f"solutions/{sheet}_held_back.py").write_text(HEAD + held, "utf-8")

    monkeypatch.chdir(tmp_path)
    return write


def graded(code):
    """The total in grades.csv, and the notes."""
    Path("week.ipynb").write_text(nbformat.writes(nbformat.v4.new_notebook()), encoding="utf-8")
    Path("Sample Student.py").write_text(code, encoding="utf-8")
    main(["grade", "Sample Student.py", "--sheet", "week.ipynb", "--out", "marks"])
    [row] = csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines())
    return row["total"], row["notes"]


def spin():
    while True:
        pass


@pytest.mark.parametrize("fault", [lambda: 3, lambda: 1 / 0, input, spin])
def test_a_failed_part_does_not_stop_the_next(course, fault):
    def double(number):
        return fault() if number == 1 else 2 * number

    course(PUBLIC)
    report = check(double)
    assert (report.passed, report.earned, report.points) == (False, 6, 10)
    assert [part.passed for part in report.parts] == [False, True, True]
    for shown in (report.text, report.html):
        assert "6 of 10 points" in shown and "✓ zero: 3.5 of 3.5 points" in shown
        assert "double(1)" in shown and "double(50)" not in shown


def test_a_right_answer_earns_every_point(course):
    def double(number):
        return 2 * number

    course(PUBLIC)
    assert check(double).headline == "✓ double passes. 10 of 10 points."


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [("points=10", "points=9", "add up to 10 points"), ('"zero"', '"big"', "a name of their own")],
)
def test_parts_that_do_not_fit_are_the_instructors_to_mend(course, old, new, fault):
    def double(number):
        return 2 * number

    course(PUBLIC.replace(old, new))
    assert fault in check(double).message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "earned"),
    [
        ("def double(n): return 2 * n", 10),
        ("def double(n): return min(2 * n, 100)", 7.5),
        ("def double(n): return min(2 * n or 1, 100)", 4),
        ("def double(n): return -1", 0),
    ],
)
def test_a_held_back_part_costs_that_part_alone(course, code, earned):
    course(PUBLIC, HELD)
    assert float(graded(code)[0]) == earned


@pytest.mark.slow
def test_a_held_back_part_must_be_one_of_the_public_ones(course):
    course(PUBLIC, HELD.replace("big", "huge"))
    total, notes = graded("def double(n): return 2 * n")
    assert total == "" and "parts named as" in notes


PILE_CHECK = """
@exercise("OpenPile"{options})
def open_pile(trial):
    trial.expect('OpenPile("t").limit', {limit})
"""


def test_a_held_back_check_inherits_its_base(course):
    public = PILE_CHECK.format(options=", base=TablePile", limit=1)
    course(public, PILE_CHECK.format(options="", limit=1))
    code = "from klondike_edu import TablePile\nclass OpenPile(TablePile):\n    limit = 1"
    assert graded(code)[0] == "1"


def test_two_sheets_may_have_an_exercise_of_one_name(course, monkeypatch):
    class OpenPile(TablePile):
        limit = 10

    for week in (1, 10):
        course(PILE_CHECK.format(options=", base=TablePile", limit=week), sheet=f"week{week}")
    assert 'check(OpenPile, sheet="week1' in check(OpenPile).message
    assert check(OpenPile, sheet="week10") and not check(OpenPile, sheet="week1")
    monkeypatch.setitem(globals(), "__session__", "exercises/Week10 (fresh).ipynb")
    assert check(OpenPile)


def test_a_failed_part_of_no_points_costs_nothing(course):
    def double(number):
        return 2 * number or 1

    course(PUBLIC.replace("points=3.5", "points=0").replace("points=10", "points=6.5"))
    assert (check(double).passed, check(double).earned) == (False, 6.5)


@pytest.mark.parametrize(
    "slip",
    [
        "math.pi",
        'trial.expect("double(math.pi)", 1)',
        'trial.expect("double(1", 2)',
        'trial.expct("double(1)", 2)',
        'trial.expect("double(1)")',
        'trial["pile"]',
        'parse_cards("ZZ")',
        'open("no such file.csv")',
        "[1][2]",
    ],
)
@pytest.mark.parametrize("body", ["    {}", '    with trial.part("all"): {}'])
def test_a_slip_in_a_check_is_blamed_on_its_file(course, body, slip):
    def double(number):
        return 2 * number

    course(f'@exercise("double")\ndef double(trial):\n{body.format(slip)}')
    report = check(double)
    assert (report.passed, report.mistake) == (False, "broken checks")
    assert "week_checks.py, line 5" in report.text and "Your code" not in report.text


@pytest.mark.parametrize("step", ['trial.run("Purse().coins")', 'trial.run("Purse()").coins'])
def test_what_the_answer_lacks_is_not_blamed_on_the_check(course, step):
    class Purse:
        def earn(self):
            return 1

    course(f'@exercise("Purse")\ndef purse(trial):\n    {step}')
    assert check(Purse).mistake == "attribute never set"


def test_a_hint_belongs_to_the_part_that_failed_and_fits(course):
    def hints(wrong_at):
        def double(number):
            return 2 * number + (number == wrong_at)

        return check(double).hints

    given = '{"small": {"One": "A", "never": "B"}, "zero": {"never": "C"}, "big": ["D"]}'
    course(PUBLIC.replace("seconds=0.2", f"hints={given}"))
    assert [hints(1), hints(0), hints(50)] == [["A", "B"], [], ["D"]]
