"""Sheet 04b. The answers here are written from a task's words alone, as a student's are."""

import csv
import inspect
import os
import random
import re
import shutil
import zipfile
from functools import cache
from pathlib import Path

import nbformat
import pytest

from klondike_edu import Game, Rules, TablePile, check, my_task
from klondike_edu.cli import main

SHEET = Path(__file__).parents[3] / "exercises" / "04b_your_rule.ipynb"
SOLUTION = SHEET.parent / "solutions" / SHEET.name
ANSWER = """
from klondike_edu import TablePile

class MyPile(TablePile):
    def refusal(self, cards):
        card, top = cards[0], self.top
        if top is None:
            return None if card.color == "{}" and card.rank {} else "No."
        return None if {} and card.rank - top.rank in {} else "No."

    def runs(self):
        short = [run for run in super().runs() if len(run) <= {}]
        return [run for run in short if len(run) == 1 or "{}" not in [c.suit for c in run]]
"""


def task_of(student_id):
    return my_task("MyPile", student_id)


def answer_to(task):
    text = str(task)
    color, rank, side = re.search(r"card is (\w+), and its rank is (\d+) or (\w+)", text).groups()
    same, what = re.search(r"have (?:the|a) (same|different) (colour|suit)", text).groups()
    what, steps = what.replace("ou", "o"), re.findall(r"(\d) (higher|lower)", text)
    return ANSWER.format(
        color,
        f"{'>=' if side == 'higher' else '<='} {rank}",
        f"card.{what} {'==' if same == 'same' else '!='} top.{what}",
        [int(size) * (1 if way == "higher" else -1) for size, way in steps],
        *re.search(r"at most (\d) cards, and no (\w+)", text).groups(),
    )


def pile_for(student_id, handed_in_by=None):
    names = {"__name__": "__main__", "STUDENT_ID": handed_in_by or student_id}
    exec(compile(answer_to(task_of(student_id)), "<answer>", "exec"), names)
    return names["MyPile"]


@cache
def an_id_for_each_wording(part):
    tasks = [task_of(f"s{number}") for number in range(500)]
    return list({task.words[2 * part]: task.student_id for task in tasks}.values())


def asked_by_the_check(student_id, monkeypatch):
    """For each part, the questions that the check puts to a right answer, and its answers."""
    monkeypatch.setitem(globals(), "STUDENT_ID", student_id)
    asked = ([], [], [])

    class MyPile(pile_for(student_id)):
        def refusal(self, cards):
            reason = super().refusal(cards)
            asked[bool(self.cards)].append(((self.cards, tuple(cards)), reason))
            return reason

        def runs(self):
            asked[2].append(((self.cards, self.face_down), tuple(super().runs())))
            return super().runs()

    assert check(MyPile).passed
    return asked


@pytest.mark.slow
@pytest.mark.parametrize(("part", "count"), [(0, 28), (1, 60), (2, 16)])
def test_the_check_tells_every_two_rules_apart(part, count, monkeypatch):
    """Rules that differ in a part are asked the same there, and want different answers."""
    logs = [dict(asked_by_the_check(i, monkeypatch)[part]) for i in an_id_for_each_wording(part)]
    assert all(list(log) == list(logs[0]) for log in logs)
    assert len({tuple(log.values()) for log in logs}) == len(logs) == count


def test_a_classmates_answer_earns_only_the_parts_that_the_two_rules_share():
    own = task_of("s0").words
    for other in (f"s{number}" for number in range(1, 9)):
        theirs = task_of(other).words
        report = check(pile_for(other, handed_in_by="s0"))
        assert [part.passed for part in report.parts] == [own[n] == theirs[n] for n in (0, 2, 4)]
        assert (report.passed, report.student_id) == (False, "s0")


def test_the_pictures_follow_the_words():
    for student_id in {one for part in range(3) for one in an_id_for_each_wording(part)}:
        pile = pile_for(student_id)
        _, empty, _, on_card, _, lifted = task_of(student_id).words
        for held, pictures in [([], empty), ([on_card.pop("The top card")], on_card)]:
            for label, cards in pictures.items():
                for card in TablePile("shown", cards):
                    assert pile("table1", held).can_take([card]) == ("✓" in label)
        for label, run in lifted.items():
            assert (tuple(run) in pile("table1", run).runs()) == ("✓" in label)


def test_a_rule_stays_the_same_in_every_release():
    text = str(my_task("MyPile", "ab123"))
    for words in ("red, and its rank is 4 or higher", "different suit", "1 lower or 2 lower"):
        assert words in text
    assert "at most 3 cards, and no clubs" in text


@pytest.mark.parametrize("student_id", ["s1", "s2", "s3"])
def test_a_game_can_be_played_by_a_rule(student_id):
    game = Game(deal=7, rules=Rules(table_pile=pile_for(student_id)))
    dice = random.Random(1)
    for _ in range(60):
        game.move(dice.choice(game.legal_moves()))
    assert any("table" in str(move) for move in game.history)


def graded(work):
    main(["grade", str(work), "--sheet", "04b", "--out", "marks", "--student", "Sample Student"])
    [row] = csv.DictReader(Path("marks/grades.csv").read_text("utf-8-sig").splitlines())
    return row["MyPile"], Path("marks/feedback", Path(row["feedback"]).name).read_text("utf-8")


@pytest.mark.slow
def test_the_public_solution_earns_nothing_even_with_its_own_id(course):
    mark, feedback = graded(shutil.copy(SOLUTION, "."))
    assert mark == "0" and "earns no marks" in feedback


@pytest.mark.slow
def test_an_answer_made_from_the_words_of_the_task_fails_when_it_is_saved_and_run(course):
    start = 'from klondike_edu import my_task\nSTUDENT_ID = "s1"\nMyPile = None\n'
    general = f"import re\nANSWER = {ANSWER!r}\n{inspect.getsource(answer_to)}"
    code = f'{start}{general}exec(answer_to(my_task("MyPile", STUDENT_ID)))'
    Path("work.py").write_text(code, encoding="utf-8")
    assert graded("work.py")[0] == "0"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("exercises").mkdir()
    shutil.copy(SHEET, "exercises")


def hand_out(seed, out="week.zip"):
    return main(["handout", "--sheet", "04b", "--seed", seed, "--out", out])


def handed_out_code():
    with zipfile.ZipFile("week.zip") as handout:
        [name] = [name for name in handout.namelist() if SHEET.name in name]
        cells = nbformat.reads(handout.read(name).decode(), 4).cells
    return next(cell["source"] for cell in cells if "my_task(" in cell["source"])


def test_the_seed_travels_in_the_sheet_and_needs_no_other_file(course, tmp_path_factory):
    seed = 'Spring "27" ♥'
    assert hand_out(seed) == 0
    code = handed_out_code()
    os.chdir(tmp_path_factory.mktemp("elsewhere"))
    names = {"__name__": "__main__", "STUDENT_ID": "AB 1", "my_task": my_task}
    exec(code, names)
    assert names["TASK_SEED"] == seed
    task = eval(code.splitlines()[-1], names)
    assert str(task) == str(my_task("MyPile", "ab1", seed=seed))
    assert answer_to(task) != answer_to(my_task("MyPile", "ab1"))
    exec(compile(answer_to(task), "<answer>", "exec"), names)
    report = check(names["MyPile"])
    assert (report.passed, report.seed, report.task) == (True, seed, str(task))


def test_a_seed_that_was_handed_out_is_not_replaced(course, capsys):
    assert (hand_out("2027"), hand_out("2027", "again.zip")) == (0, 0)
    assert hand_out("2028", "next.zip") != 0
    assert "has a seed already" in capsys.readouterr().err
    assert 'TASK_SEED = "2027"' in handed_out_code()


def test_a_sheet_that_was_worked_in_gets_no_seed(course):
    sheet = Path("exercises", SHEET.name)
    sheet.write_bytes(worked := sheet.read_bytes().replace(b"Part 1 is not written yet.", b"No."))
    assert hand_out("2027") != 0
    assert sheet.read_bytes() == worked


def test_the_examples_id_fails_in_check_except_beside_the_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert check(pile_for("example")).mistake == "example id"
    monkeypatch.chdir(SOLUTION.parent)
    assert check(pile_for("example")).passed
