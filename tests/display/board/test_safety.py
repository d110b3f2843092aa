import pytest

from klondike_edu import DeckPile, StandardScoring, TablePile, play
from klondike_edu.display.board import safety
from tests.display.board.user import PUZZLE, Prints, User, puzzle


class Raises(TablePile):
    def refusal(self, cards):
        self.take(1)
        return cards[5]


class Loops(TablePile):
    def refusal(self, cards):
        while True:
            pass


class SaysFalse(TablePile):
    def refusal(self, cards):
        return False


class BadRuns(TablePile):
    def runs(self):
        return self.missing


class BadPoints(StandardScoring):
    def points(self, turn, game):
        return 1 // 0 if turn.target in game.table_piles else 0


class LateBadScore(StandardScoring):
    def score(self, game):
        return 1 // (3 - len(game.pile("table2")))


class LateBadRuns(TablePile):
    def runs(self):
        return self.too_tall if len(self.face_up) == 3 else super().runs()


class BadScore(StandardScoring):
    def score(self, game):
        return game.pints


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"table_pile": Raises}, "in Raises.refusal: return cards[5]"),
        ({"table_pile": Loops}, "Does a loop never end?"),
        ({"table_pile": SaysFalse}, "returned False. It must return None"),
        ({"table_pile": BadRuns}, "return self.missing"),
        ({"scoring": BadPoints()}, "in BadPoints.points"),
        ({"scoring": LateBadScore()}, "in LateBadScore.score"),
        ({"table_pile": LateBadRuns}, "in LateBadRuns.runs"),
    ],
)
def test_a_students_fault_is_told_the_game_is_unchanged_and_play_goes_on(rules, words):
    user = puzzle(**rules)
    user.drag("9S", "table1", "table2")
    assert words in user.message
    assert user.game.position() == PUZZLE
    user.send("deck")
    assert user.game.move_count == 1


class Stray:
    rank = 1


@pytest.mark.parametrize(
    "draw",
    [
        lambda pile: pile.cards[-1:],
        lambda pile: [*pile.take(1), Stray()],
        lambda pile: pile.take(2)[1:],
    ],
)
def test_a_move_that_doubles_spoils_or_loses_a_card_is_taken_back(draw):
    class Careless(DeckPile):
        def draw(self, count):
            return draw(self)

    user = puzzle(deck_pile=Careless)
    user.send("deck")
    assert "taken back" in user.message
    assert (user.game.position(), user.game.move_count) == (PUZZLE, 0)


def test_a_pile_that_cannot_even_be_shown_is_named_with_its_line():
    class Hidden(DeckPile):
        @property
        def face_down(self):
            return self.count

    with pytest.raises(ValueError, match=r"Hidden\.face_down: return self\.count"):
        play(deck_pile=Hidden)


def test_a_pile_that_forgets_its_parents_init_is_told_so():
    class Forgetful(TablePile):
        def __init__(self, name):
            self.count = 0

    with pytest.raises(ValueError, match=r"call super\(\).__init__\(name\)"):
        play(table_pile=Forgetful)


def test_a_scoring_that_returns_nothing_is_told_so():
    class Silent(StandardScoring):
        def points(self, turn, game):
            pass

    user = User(deal=1, scoring=Silent())
    user.send("deck")
    assert "Does your points method return a number" in user.message
    assert user.game.move_count == 0


def test_a_faulty_score_shows_as_a_question_mark():
    user = puzzle(scoring=BadScore())
    assert user.figure("Score") == "?"
    assert "return game.pints" in user.message


def test_runs_that_loop_hold_up_the_board_only_once(monkeypatch):
    calls = []

    class LoopingRuns(TablePile):
        def runs(self):
            calls.append(self)
            while True:
                pass

    monkeypatch.setattr(safety, "STUDENT_SECONDS", 0.5)
    user = puzzle(table_pile=LoopingRuns)
    assert "too long" in user.message
    user.send("settle")
    calls.clear()
    user.send("deck")
    user.send("settle")
    assert calls == []
    assert "too long" in user.message


def test_what_a_pile_prints_is_shown_until_the_next_move():
    user = puzzle(table_pile=Prints)
    user.drag("9S", "table1", "table2")
    user.send("settle")
    assert "Printed: top is 10♦" in user.message
    user.send("deck")
    assert "Printed" not in user.message


def test_a_faulty_observer_is_told_and_the_move_stands():
    user = puzzle(table_pile=Prints)
    user.game.subscribe(lambda game: game.nothing)
    user.send("deck")
    assert "AttributeError" in user.message
    assert user.scene["piles"]["discard"]["up"] == ["3C"]


@pytest.mark.parametrize("result", [None, [[]], [["AH"]], "cards"])
def test_runs_of_the_wrong_shape_are_named(result):
    class Mine(TablePile):
        def runs(self):
            return self.face_up if result == "cards" else result

    user = puzzle(table_pile=Mine)
    assert user.message.startswith("The result of Mine.runs must be a list of runs")
    with pytest.raises(ValueError, match=r"Mine\.runs must be a list of runs"):
        user.game.legal_moves()
