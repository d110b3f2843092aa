import pickle
import subprocess
import sys

import pytest

import klondike_edu
from klondike_edu import (
    CardPile,
    DeckPile,
    Game,
    IllegalMove,
    Rules,
    Scoring,
    TablePile,
    VegasScoring,
)


def test_a_position_is_read_however_it_is_typed():
    text = "\ufeff\r\n  TABLE1 :[ 5c  8♦ ]kh 10s\r\n\r\nHearts: ah\r\ntable2:\r\n"
    game = Game.from_position(text)
    assert (game.position(), game.deal) == ("hearts: AH\ntable1: [5C 8D] KH TS", None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("table1 KH", "Can't read"),
        ("table1: KH [QS]", "Can't read"),
        ("table1: [KH QS", "Can't read"),
        ("stock: KH", "no pile called"),
        ("table1: ZZ", "not a card"),
        ("table1: KH\ndeck: KH", "KH appears 2 times"),
        ("table1: KH\ntable1: QS", "two lines"),
        ("hearts: 2H", "from its own ace"),
        ("hearts: AS", "from its own ace"),
        ("deck: [KH]", "Only a table pile"),
        ("table1: XR", "jokers=2"),
    ],
)
def test_a_bad_position_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Game.from_position(text)


class Unfinished(CardPile):
    pass


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"draw": 25}, "1 to 24"),
        ({"draw": True}, "1 to 24"),
        ({"redeals": -1}, "None for no limit"),
        ({"jokers": 1}, "0 or 2"),
        ({"auto_flip": "yes"}, "True or False"),
        ({"scoring": VegasScoring}, "with brackets"),
        ({"table_pile": TablePile("table1")}, r"with no \(\)"),
        ({"suit_pile": Unfinished}, "define refusal and runs"),
        ({"deck_pile": TablePile}, "define draw and refill"),
    ],
)
def test_bad_rules_name_the_cause(setting, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**setting)


def test_a_new_move_ends_what_could_be_redone():
    game = Game(1)
    game.move("draw")
    game.undo()
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()
    game.move("AS spades")
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.redo()


def test_observers_hear_of_each_change_until_they_leave():
    game, heard = Game(1), []
    game.subscribe(heard.append)
    game.move("draw")
    for action in (game.undo, game.redo, game.pause, game.resume, game.restart):
        action()
    game.unsubscribe(heard.append)
    game.move("draw")
    assert heard == [game] * 6


def test_text_shows_no_hidden_card():
    text = str(Game.from_position("deck: 4C\ntable1: [5C] KH"))
    assert "table1: ## K♥" in text
    assert "♣" not in text


def test_games_that_differ_only_in_hidden_cards_give_the_same_view():
    one = Game.from_position("deck: 4C 9H\ntable1: [5C] KH").view()
    other = Game.from_position("deck: 5C 2D\ntable1: [AS] KH").view()
    assert one == other
    assert pickle.dumps(one) == pickle.dumps(other)
    assert one != Game.from_position("deck: 4C 9H\ntable1: [5C] KS").view()


def test_a_view_remembers_the_deck_pile_once_it_has_been_seen():
    game = Game.from_position("discard: 4C 9H")
    game.move("redeal")
    assert game.view().deck_pile.cards == game.deck_pile.cards


def test_a_view_cannot_change_the_game():
    game = Game(1)
    game.view().table_piles[0].take(1)
    assert game.position() == Game(1).position()


class MyDeck(CardPile):
    def refusal(self, cards):
        return "No."

    def runs(self):
        return []

    def draw(self, count):
        return [self.take(1)[0] for _ in range(min(count, len(self)))]

    def refill(self, cards):
        self.add(cards[::-1])


class MyDiscard(CardPile):
    def refusal(self, cards):
        return "No."

    def runs(self):
        return [[self.top]] if self.cards else []


class MySuit(CardPile):
    def refusal(self, cards):
        fits = len(cards) == 1 and (cards[0].suit, cards[0].rank) == (self.name, len(self) + 1)
        return None if fits else "No."

    runs = MyDiscard.runs


class MyTable(CardPile):
    def refusal(self, cards):
        if self.top is None:
            return None if cards[0].rank == 13 else "No."
        fits = cards[0].color != self.top.color and cards[0].rank + 1 == self.top.rank
        return None if fits else "No."

    def runs(self):
        return [self.face_up[start:] for start in range(len(self.face_up))]


def test_four_piles_written_from_card_pile_alone_play_the_same_game():
    piles = {"deck_pile": MyDeck, "discard_pile": MyDiscard, "suit_pile": MySuit}
    mine, kit = Game(3, Rules(draw=3, table_pile=MyTable, **piles)), Game(3, Rules(draw=3))
    for step in range(150):
        moves = kit.legal_moves()
        assert mine.legal_moves() == moves
        for game in (mine, kit):
            game.move(moves[step % len(moves)])
        assert mine.position() == kit.position()
    assert mine.redeals_used > 0


def test_undo_restores_what_a_subclass_remembers():
    class Counting(DeckPile):
        draws = 0

        def draw(self, count):
            self.draws += 1
            return super().draw(count)

    game = Game(1, Rules(deck_pile=Counting))
    game.move("draw")
    game.undo()
    assert game.deck_pile.draws == 0


class DropsCards(DeckPile):
    def draw(self, count):
        super().draw(count)
        raise TypeError


class ForgetsToReturn(Scoring):
    def points(self, turn, game):
        pass


@pytest.mark.parametrize("rules", [Rules(deck_pile=DropsCards), Rules(scoring=ForgetsToReturn())])
def test_a_fault_halfway_through_a_move_leaves_the_game_unchanged(rules):
    game = Game(1, rules)
    with pytest.raises(TypeError):
        game.move("draw")
    assert (game.position(), game.history, game.points) == (Game(1).position(), (), 0)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, klondike_edu; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "klondike_edu.model.game" in loaded
    assert not {"matplotlib", "ipywidgets", "anywidget", "IPython", "joblib"} & set(loaded)


@pytest.mark.parametrize("name", klondike_edu.__all__)
def test_every_public_name_exists(name):
    assert callable(getattr(klondike_edu, name))
