"""An instructor writes the personal exercise of docs/exercises.md."""

import re
from pathlib import Path

import nbformat
import pytest

from klondike_edu import check, my_task
from klondike_edu.cli import main
from klondike_edu.teaching.authoring import personal

GUIDE = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text(encoding="utf-8")
CHECKS, ID_CELL = re.findall(r"```python\n(.*?)```", GUIDE.split("### Writing one")[1], re.S)[:2]
ANSWER = """def count_mine(cards):
    ### BEGIN SOLUTION
    return sum(card.suit == "{}" and {} <= card.rank <= {} for card in cards)
    ### END SOLUTION
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week5_checks.py").write_text(CHECKS, encoding="utf-8")


def answer_for(student_id):
    task = str(my_task("count_mine", student_id))
    return ANSWER.format(*re.search(r"the (\w+) whose rank is from (\d+) to (\d+)", task).groups())


def verdict(code, student_id):
    names = {"STUDENT_ID": student_id}
    exec(compile(code, "<answer>", "exec"), names)
    return check(names["count_mine"])


def test_an_answer_passes_for_its_own_id_only():
    own, copied = (verdict(answer_for("ann1"), who) for who in ("Ann 1", "bo2"))
    assert (own.passed, own.student_id) == (True, "ann1")
    assert (copied.passed, copied.student_id) == (False, "bo2")


def test_a_new_seed_changes_the_tasks_but_not_the_solution():
    before = [answer_for(who) for who in ("example", *range(20))]
    Path("week5_checks.py").write_text(CHECKS.replace("2027", "2028"), encoding="utf-8")
    same = [
        answer_for(who) == old for who, old in zip(("example", *range(20)), before, strict=True)
    ]
    assert same[0] and sum(same) <= 2
    Path("solutions").mkdir()
    cells = list(map(nbformat.v4.new_code_cell, [ID_CELL, before[0], "check(count_mine)"]))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "solutions/week5.ipynb")
    assert main(["sheet", "solutions/week5.ipynb"]) == 0
    assert 'STUDENT_ID = ""' in nbformat.read("week5.ipynb", 4).cells[0].source


@pytest.mark.parametrize(
    "spellings",
    [
        ["ab12", " AB 12\n", "ab-12", "ＡＢ１２", "ab\u00a012\u200b"],
        [4711, "4711", "004711", "4 711", "٤٧١١"],
        ["Zoë", "ZOE\u0308"],
    ],
)
def test_an_id_gives_one_task_however_it_is_typed(spellings):
    [task] = {str(my_task("count_mine", one)) for one in spellings}
    assert "Count the" in task


@pytest.mark.parametrize("student_id", ["", " - ", None, ..., True, 1.5, ["a"], "9" * 5000])
def test_a_missing_id_is_asked_for(student_id):
    assert "between the quotes" in str(my_task("count_mine", student_id))
    report = verdict(answer_for("ann1"), student_id)
    assert (report.mistake, report.student_id) == ("no student id", "")


def test_a_name_with_no_personal_task_is_explained():
    assert "No exercise is called" in str(my_task("count_yours", "ann1"))
    assert "same for every student" in str(my_task("SameColorPile", "ann1"))


def test_a_seed_stays_text():
    Path("week5_checks.py").write_text(CHECKS.replace("spring", "<b>"), encoding="utf-8")
    assert "&lt;b&gt; 2027" in my_task("count_mine", "ann1")._repr_html_()


@pytest.mark.parametrize("options", [{}, {"rank": []}, {"rank": {1, 2}}, {"suit": "hearts"}])
def test_options_must_be_lists_with_an_order(options):
    with pytest.raises(ValueError, match="list options"):
        personal("Count.", **options)
