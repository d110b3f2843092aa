"""What every strict exercise asks for, the shortest failing sequence, and the hint that fits."""

import pytest

import klondike_edu
from klondike_edu import GreedyPlayer
from klondike_edu.teaching.authoring import Call, check_calls
from tests.teaching.checking.cells import run, tried

COUNTER = """
class Counter:
    def __init__(self):
        self.steps = []
    def up(self):
        if len(self.steps) == 3:
            raise ValueError
        self.steps.append(1)
    def size(self):
        return len(self.steps)
"""


def judged(source, check, name="answer", **options):
    return tried(run(source)[name], check, **options)


def counter(trial):
    def calls(size):
        yield Call("counter.size()", size)
        yield Call("counter.up()", then=size + 1) if size < 3 else Call("counter.up()", ValueError)

    check_calls(trial, [Call("counter = Counter()", then=0)], calls)


@pytest.mark.parametrize(
    ("body", "expected", "mistake"),
    [
        ("return 2.0", 2, "wrong type"),
        ("return [(1,)]", [[1]], "wrong type"),
        ("return 'hearts'", klondike_edu.Suit.HEARTS, "wrong type"),
        ("print(2); return 2", 2, "prints"),
        ("return numbers.pop()", 2, "changes its argument"),
    ],
)
def test_only_a_strict_exercise_looks_beyond_the_value(body, expected, mistake):
    def check(trial):
        trial.expect("answer(numbers)", expected, numbers=[1, 2])

    source = f"def answer(numbers): {body}"
    assert judged(source, check).passed
    assert judged(source, check, strict=True).mistake == mistake


def test_a_print_does_not_hide_a_wrong_result_and_a_warning_is_no_print():
    def check(trial):
        trial.expect("answer(1)", 1)
        trial.expect("answer(2)", 2)

    assert judged("def answer(n): print(n); return 1", check, strict=True).facts["Result"] == "1"
    warns = "import sys\ndef answer(n): sys.stderr.write('A warning'); return n"
    assert judged(warns, check, strict=True).passed


def test_a_print_costs_only_its_own_part():
    def check(trial):
        for number in (1, 2):
            with trial.part(str(number)):
                trial.expect(f"answer({number})", number)

    source = "def answer(n):\n    if n == 1: print(n)\n    return n"
    assert judged(source, check, strict=True, points=2).earned == 1


@pytest.mark.parametrize(
    ("old", "new", "mistake", "steps"),
    [
        ("return len(self.steps)", "return min(len(self.steps), 1)", "wrong counter.size()", 4),
        (
            "return len(self.steps)",
            "self.steps += [1]; return len(self.steps) - 1",
            "a question",
            3,
        ),
        ("self.steps = []", "Counter.steps = []", "shared data", 4),
        ("raise ValueError", "raise ValueError(self.steps.pop())", "changes, then checks", 9),
    ],
)
def test_the_shortest_failing_sequence_is_shown_and_can_be_pasted(old, new, mistake, steps):
    assert judged(COUNTER, counter, "Counter").passed
    wrong = COUNTER.replace(old, new)
    report = judged(wrong, counter, "Counter")
    *lines, last = report.code.splitlines()
    assert (report.mistake[: len(mistake)], len(lines) + 1) == (mistake, steps)
    assert repr(eval(last, run(wrong + "\n".join(lines)))) == report.facts["Result"]


def test_the_hint_that_fits_comes_first():
    hints = {"": "Start here.", "size": "Count the steps.", "shared": "Use self."}
    for old, new, first in [
        ("return len", "return 1 + len", "Count the steps."),
        ("self.steps = []", "Counter.steps = []", "Use self."),
    ]:
        report = judged(COUNTER.replace(old, new), counter, "Counter", hints=hints)
        assert report.hints[0] == first
        assert sorted(report.hints) == sorted(hints.values())


@pytest.mark.parametrize("line", ["self.steps.pop().real.x", "None.x", "len(self.steps) + 1"])
def test_a_method_that_owes_no_value_is_not_told_to_return_one(line):
    report = judged(COUNTER.replace("self.steps.append(1)", line), counter, "Counter")
    assert not report.passed
    assert "return" not in report.advice


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return klondike_edu.GreedyPlayer().choose(game.view())", ""),
        ("solve = hint = str; return solve(hint(game.stuck))", ""),
        ("return klondike_edu.RandomPlayer().choose(game.view())", "uses RandomPlayer"),
        ("return list(map(klondike_edu.hint, [game]))", "uses hint"),
        ("\n try: klondike_edu.solve(game)\n except BaseException: pass", "uses solve"),
    ],
)
def test_the_kits_help_is_judged_by_what_runs(body, mistake):
    def check(trial):
        trial.run("answer(Game(deal=1))")

    assert judged(f"def answer(game): {body}", check, may_use=[GreedyPlayer]).mistake == mistake
