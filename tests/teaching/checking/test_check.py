"""`check` as a student meets it: a cell is run, and then checked."""

import random
import textwrap
from html.parser import HTMLParser

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import klondike_edu
from klondike_edu import check
from tests.teaching.checking.cells import run, tried

RIGHT = """
class SameColorPile(TablePile):
    def refusal(self, cards):
        card, top = cards[0], self.top
        if top and (card.color != top.color or card.rank != top.rank - 1):
            return "No."
        return None
"""


def checked(source):
    return run(f"{textwrap.dedent(source)}\nreport = check(SameColorPile)")["report"]


def with_refusal(body):
    return f"class SameColorPile(TablePile):\n    def refusal(self, cards):\n        {body}"


def judged(source, trial, name="Hand", **options):
    return tried(run(source)[name], trial, **options)


def two_hands(trial):
    trial.run("mine, yours = Hand(), Hand()")
    trial.run("mine.add(card)", card=klondike_edu.Card.parse("QH"))
    trial.expect("mine.size()", 1)
    trial.expect("yours.size()", 0)


HAND = """
class Hand:
    def __init__(self):
        self.cards = []
    def add(self, card):
        self.cards.append(card)
    def size(self):
        return len(self.cards)
"""


def tags_in(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(html)
    return found


def test_a_right_answer_passes_and_is_true():
    report = checked(RIGHT)
    assert report.passed is True
    assert report


def test_a_failure_shows_the_smallest_case_with_call_result_and_expectation():
    report = checked(RIGHT.replace("card.color != top.color or ", ""))
    assert not report
    assert report.text.splitlines()[1:8] == [
        "Your pile took 5♦ on 6♣, but it should refuse it: they differ in colour.",
        "Try it:",
        "    from klondike_edu import parse_cards",
        '    pile = SameColorPile("table1", parse_cards("6C"))',
        '    pile.refusal(parse_cards("5D"))',
        "Result: None",
        "Expected: a sentence that says why not",
    ]
    assert tags_in(report.html).count("img") >= 4


def test_the_code_in_a_report_can_be_pasted_and_gives_the_result_shown():
    wrong = HAND.replace("len(self.cards)", "len(self.cards) + 1")
    report = judged(wrong, two_hands)
    *steps, last = report.code.splitlines()
    assert repr(eval(last, run(wrong + "\n".join(steps)))) == report.facts["Result"] == "2"


def test_a_list_is_shown_as_it_was_given_even_if_the_answer_changed_it():
    def trial(trial):
        trial.run("spoil(numbers)", numbers=[1, 2])
        trial.expect("numbers", [1, 2])

    report = judged("def spoil(numbers): numbers.clear()", trial, "spoil")
    assert report.code == "numbers = [1, 2]\nspoil(numbers)\nnumbers"


def test_hints_come_one_at_a_time(capsys):
    names = run(with_refusal("return 'No.'"))
    report = check(names["SameColorPile"])
    assert "Hint 1" in report.text
    assert "Hint 2" not in capsys.readouterr().out
    assert report.html.index("Hint 3") < report.html.index("</details>")
    check(names["SameColorPile"], hints=2)
    assert "Hint 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("refusal(self, cards)", "refusal(cards)", "missing self"),
        ("self.top", "top_is_face_down", "missing self"),
        ("self.top", "top", "missing self"),
        ('return "No."', '"No."', "missing return"),
        ('return "No."', 'print("No.")', "print for return"),
        ("return None", "return True", "True for None"),
        ('return "No."', "return False", "True for None"),
        ("return None", "return 'None'", "None in quotes"),
        ("return None", "return ''", "neither reason nor None"),
        ("def refusal", "def refusel", "misspelt method"),
        ("def refusal", "def Refusal", "misspelt method"),
        ("card.color", "card.colour", "misspelt name"),
        ("self.top", "self.top()", "brackets after an attribute"),
        ("if top and", "if", "uses None"),
        ("cards[0]", "cards", "cards for a card"),
        ("def refusal", "def can_take", "no refusal"),
        ("(TablePile)", "", "wrong base class"),
        (
            ":\n    def",
            ":\n    def __init__(self, *given): self.x = 1\n    def",
            "missing super().__init__()",
        ),
        ("return None", "input('Well?')", "input()"),
        ("return None", "exit()", "exit()"),
        ("return None", "breakpoint()", "breakpoint()"),
        ("return None", "return self.refusal(cards)", "RecursionError"),
        ("return None", "self.add(cards)", "refusal changes the pile"),
    ],
)
def test_a_slip_is_named(old, new, mistake):
    assert checked(RIGHT.replace(old, new)).mistake == mistake


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("def __init__(self):\n        self.cards = []", "cards = []", "shared list"),
        (
            "(self):\n        self.cards = []",
            "(self, cards=[]):\n        self.cards = cards",
            "shared list",
        ),
        ("self.cards = []", "cards = []", "missing self"),
        ("len(self.cards)", "len(cards)", "missing self"),
        ("def size(self)", "def size()", "missing self"),
        ("len(self.cards)", "1 in self.add", "method not called"),
        ("__init__", "__int__", "misspelt method"),
        ("__init__", "_init_", "misspelt method"),
        ("__init__", "__init_", "misspelt method"),
        ("def size", "def sizes", "misspelt method"),
        ("return len", "len", "missing return"),
        ("self.cards.append(card)", "self.cards.sort", "missing () or return"),
        (
            "class Hand:",
            "from dataclasses import *\n@dataclass(frozen=True)\nclass Hand:",
            "changes a frozen object",
        ),
        ("return len(self.cards)", "print(len(self.cards))", "print for return"),
        ("return len(self.cards)", "pass", "not started"),
        ("class Hand:", "class Hand(Deck):", "the kit's own"),
    ],
)
def test_a_slip_is_named_in_any_class(old, new, mistake):
    assert judged(HAND, two_hands).passed
    assert judged(HAND.replace(old, new), two_hands).mistake == mistake


@pytest.mark.parametrize(
    ("body", "mistake"),
    [("10", "not started"), ("int(10)", "missing return"), ("print(10)", "print for return")],
)
def test_a_slip_is_named_in_a_method_that_only_the_game_calls(body, mistake):
    def trial(trial):
        trial.run('Game(1, Rules(scoring=Ten())).move("draw")')

    source = f"class Ten(Scoring):\n    def points(self, turn, game):\n        {body}"
    assert judged(source, trial, "Ten", base=klondike_edu.Scoring).mistake == mistake


@pytest.mark.parametrize(
    ("setup", "result", "mistake"),
    [
        ("self._size = 0", "self.size", "calls itself"),
        ("self.size = 0", "self._size", "assigns to a property"),
        ("self.count = 0", "self._size", "attribute never set"),
    ],
)
def test_a_slip_with_a_property_is_named(setup, result, mistake):
    source = f"""
    class Hand:
        def __init__(self): {setup}
        @property
        def size(self): return {result}
    """
    assert judged(source, lambda trial: trial.expect("Hand().size", 0)).mistake == mistake


@pytest.mark.parametrize(
    ("result", "mistake"),
    [("self.cards", "misspelt name"), ("self._cards.cards", "AttributeError")],
)
def test_a_right_init_is_not_blamed_for_another_missing_attribute(result, mistake):
    source = f"""
    class Base:
        def __init__(self, cards): self._cards = cards
    class Hand(Base):
        def size(self): return {result}
    """
    assert judged(source, lambda trial: trial.expect("Hand([]).size()", 0)).mistake == mistake


def test_a_class_that_only_lists_its_attributes_has_been_started():
    report = judged("class Hand:\n    size: int", lambda trial: trial.run("Hand(1)"))
    assert report.mistake == "TypeError"


def test_a_value_that_is_worked_out_and_dropped_is_named():
    source = "def name(card):\n    if card:\n        f'the {card}'\n    return 'none'"
    report = judged(source, lambda trial: trial.expect("name(1)", "the 1"), "name")
    assert report.mistake == "missing return"


def test_a_shared_list_is_left_as_it_was_found():
    hand = run(HAND.replace("def __init__(self):\n        self.cards = []", "cards = []"))["Hand"]
    assert not tried(hand, two_hands)
    assert hand.cards == []


def test_a_check_leaves_the_students_random_numbers_alone():
    before = random.getstate()
    checked(RIGHT.replace("return None", "import random; random.random()"))
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("SameColorPile = TablePile", "the kit's `TablePile` under a new name"),
        ("class SameColorPile(TablePile): pass", "the kit's `TablePile` under a new name"),
        (RIGHT + "SameColorPile = SameColorPile('table1')", "no brackets"),
        ("def SameColorPile(): pass", "has to be a class"),
        (with_refusal("..."), "doesn't do anything yet"),
    ],
)
def test_what_is_not_an_answer_fails_with_the_reason(source, words):
    report = checked(source)
    assert not report.passed
    assert words in report.message


def test_an_answer_may_be_given_its_name_afterwards():
    assert checked(RIGHT.replace("SameColorPile", "Mine") + "SameColorPile = Mine")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("SameColorPile", "Leave out the quotes"),
        (type("SameColourPile", (), {}), "Did you mean `SameColorPile`?"),
        (print, "No exercise is called `print`"),
        (klondike_edu.TablePile, "No exercise is called `TablePile`"),
        (None, "needs your class or function itself"),
        ([1, 2], "needs your class or function itself"),
    ],
)
def test_anything_else_gets_advice_and_no_traceback(given, words):
    report = check(given)
    assert not report.passed
    assert words in report.text


def test_an_exception_points_at_the_students_line_and_not_into_the_kit():
    report = checked(with_refusal("return self.take(99)"))
    assert "line 3, in SameColorPile.refusal: return self.take(99)" in report.text
    assert "ValueError: Can't take 99" in report.text
    assert ".py" not in report.text


def test_an_endless_loop_is_stopped_at_its_line():
    report = judged(
        HAND.replace("return len(self.cards)", "while self: pass"), two_hands, seconds=0.3
    )
    assert report.mistake == "endless loop"
    assert "while self: pass" in report.text


@pytest.mark.parametrize("body", ["raise OSError", "return 5", "while True: pass"])
def test_a_result_that_cannot_be_written_is_still_reported(body):
    source = f"class Hand:\n    def __repr__(self):\n        {body}"
    report = judged(source, lambda trial: trial.expect("Hand()", 1, "Not one."))
    assert (report.passed, report.message) == (False, "Not one.")


@pytest.mark.parametrize("statement", ["return {}", "raise ValueError({})", "print({}); return 1"])
def test_student_text_stays_text(statement):
    text = r"'`<script>x</script>` <a href=x>\x1b[2J\ud800 <iframe>'"
    report = checked(with_refusal(statement.format(text)))
    assert not {"script", "a", "iframe"} & set(tags_in(report.html))
    assert "&lt;script&gt;" in report.html
    assert b"\x1b" not in (report.text + report.html).encode("utf-8")


@pytest.mark.parametrize(
    "source",
    [
        "def count(pile): return isinstance(pile, int)",
        "is_a = isinstance\ndef count(pile): return is_a(pile, int)",
        "def aid(pile): return [isinstance(p, int) for p in pile]\ndef count(p): return aid(p)",
        "KINDS = {1: TablePile}\ndef count(pile): return KINDS",
        "import klondike_edu\ndef count(pile): return klondike_edu.TablePile",
    ],
)
def test_what_is_forbidden_is_found_behind_helpers_and_other_names(source):
    def judge_it(*without):
        return judged(source, lambda trial: None, "count", without=without)

    assert judge_it(klondike_edu.SuitPile, "type").passed
    assert judge_it(isinstance, klondike_edu.TablePile).mistake.startswith("uses ")


def test_a_borrowed_method_is_forbidden_but_what_dataclass_writes_is_not():
    source = "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Mine:\n    rank: int\n"
    options = {"name": "Mine", "without": [klondike_edu.Card]}
    assert judged(source, lambda trial: None, **options).passed
    assert not judged(source + "    __str__ = Card.__str__", lambda trial: None, **options).passed


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    yield shell
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("cell", ["check(int)", "check(int)\n1", "report = check(int)"])
@pytest.mark.parametrize("store_history", [True, False])
def test_a_notebook_shows_the_report_once(shell, cell, store_history):
    with capture_output() as captured:
        shell.run_cell(f"from klondike_edu import check\n{cell}", store_history=store_history)
    shown = [output for output in captured.outputs if "text/html" in output.data]
    assert len(shown) == 1
    assert "No exercise" not in captured.stdout


def test_a_test_that_fails_on_the_real_class_is_told_which_case_failed():
    names = run("""
        def test_table_pile(pile_class):
            for code in ["KH", "7S"]:
                assert pile_class("table1").can_take(parse_cards(code))
    """)
    assert 'At that point, `code = "7S"`.' in check(names["test_table_pile"]).message


def test_a_misspelt_name_is_not_mended_with_a_private_one_of_the_kits():
    report = checked(RIGHT.replace("self.top", "TablePile('a').face_downs", 1))
    assert "Did you mean `face_down`?" in str(report)
    report = checked(RIGHT.replace("self.top", "TablePile('a')._card", 1))
    assert "`_cards`" not in str(report)


def test_a_refusal_that_takes_every_card_is_not_called_empty():
    source = with_refusal("return None") + "\n    def runs(self):\n        return [self.cards]"
    assert "doesn't do anything" not in str(checked(source))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("ANY", 3),
        ("ANY", klondike_edu.Card.parse("AH")),
        ("Agreeable()", 3),
        ("Choosy()", 3),
        ("[ANY, ANY]", [1, "a"]),
        ("{1: ANY}", {1: 2}),
        ("(Choosy(),)", (3,)),
    ],
)
def test_a_value_that_equals_anything_does_not_pass(value, expected, strict):
    source = f"""
    from unittest.mock import ANY
    class Agreeable(int):
        def __eq__(self, other): return True
    class Choosy(int):
        def __eq__(self, other): return isinstance(other, int)
    def count(): return {value}
    """
    assert not judged(
        source, lambda trial: trial.expect("count()", expected), "count", strict=strict
    )


def test_a_check_that_compares_by_itself_is_not_fooled_either():
    source = "from unittest.mock import ANY\ndef count(): return ANY"
    assert not judged(source, lambda trial: trial.require(trial.run("count()") == 3, ""), "count")


def test_a_missing_classmethod_is_not_called_a_missing_self():
    source = "class Hand:\n    def of(cls, size): return cls()"
    assert judged(source, lambda trial: trial.run("Hand.of(3)")).mistake == "missing @classmethod"
