"""A slip in declaring a question that a person marks. tests/teaching/grading has the marking."""

import pytest

from klondike_edu import check

CHECKS = """from klondike_edu.teaching.authoring import exercise, question
question({})
@exercise("one")
def one(trial): trial.expect("one()", 1)
"""


@pytest.fixture
def checked_beside(tmp_path, monkeypatch):
    def one():
        return 1

    def checked(arguments):
        (tmp_path / "week_checks.py").write_text(CHECKS.format(arguments), encoding="utf-8")
        return check(one)

    monkeypatch.chdir(tmp_path)
    return checked


def test_a_question_takes_no_part_in_an_exercises_check(checked_beside):
    report = checked_beside("'Design', points=4, rubric=['4: clear']")
    assert (report.passed, report.points) == (True, 1)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("''", "short name"),
        ("'Why', points='4'", "above 0"),
        ("'Why', rubric='Clear'", "a list"),
        ("'Why'); question('why'", "called why already"),
    ],
)
def test_a_slip_in_a_question_is_named(checked_beside, arguments, told):
    report = checked_beside(arguments)
    assert report.mistake == "broken checks"
    assert "week_checks.py, line 2" in report.message and told in report.message
