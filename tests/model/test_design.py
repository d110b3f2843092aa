"""The model obeys what the lessons teach."""

import random
from itertools import product

import ipywidgets
import pytest

from klondike_edu import (
    Card,
    Deck,
    DeckPile,
    DiscardPile,
    Game,
    Layout,
    Rules,
    SuitPile,
    TablePile,
)
from klondike_edu.model.cards import UNSEEN

EVERY_KIND = [*map(Card.parse, ["KH", "QS", "AH", "XR", "XB"]), UNSEEN]


def test_a_table_pile_holds_its_whole_rule():
    assert TablePile("t", "XR").can_take("9H")
    assert TablePile("t", "2C").can_take("XB")
    assert TablePile("t").can_take("XB")
    assert "face-down" in TablePile("t", "9S", face_down=1).refusal("8H")
    assert "face-down" in TablePile("t", "9S", face_down=1).refusal("XR")


def test_a_pile_and_its_game_give_the_same_answer():
    game = Game.from_position(
        "table1: [9S]\ntable2: XR\ntable3: 8H\ntable4: XB\ntable5: 9C", Rules(jokers=2)
    )
    for source, target in product(game.table_piles[1:5], game.table_piles):
        if source is not target:
            assert game.refusal(f"{source.top.code} {target.name}") == target.refusal(source.cards)


def test_a_students_pile_is_still_spared_jokers_and_face_down_cards():
    class OneLower(TablePile):
        def refusal(self, cards):
            return None if cards[0].rank == self.top.rank - 1 else "No."

    text = "table1: [9S]\ntable2: XR\ntable3: 8H"
    game = Game.from_position(text, Rules(jokers=2, table_pile=OneLower))
    assert "face-down" in game.refusal("8H table1")
    assert game.refusal("8H table2") is game.refusal("XR table3") is None


@pytest.mark.parametrize("pile_class", [DeckPile, DiscardPile, SuitPile, TablePile])
def test_any_kind_of_card_can_stand_wherever_a_card_can(pile_class):
    for card, top in product(EVERY_KIND, repeat=2):
        assert isinstance(pile_class("hearts", [top]).refusal([card]), str | None)
        assert card.is_one_below(top) == ((card.code, top.code) == ("QS", "KH"))
        assert card.label == str(card)


def test_a_game_has_a_layout_and_makes_each_pile_once():
    made = []

    class Noted(TablePile):
        def __init__(self, name):
            super().__init__(name)
            made.append(name)

    game = Game.from_position("table1: KH", Rules(table_pile=Noted))
    assert not isinstance(game, Layout)
    assert made == [pile.name for pile in game.table_piles]


def test_a_subclass_of_game_loads_as_itself(tmp_path):
    class Mine(Game):
        pass

    for game in (Mine(1), Mine.from_position("table1: KH")):
        game.save(tmp_path / "game.json")
        assert type(Mine.load(tmp_path / "game.json")) is Mine


def test_a_short_deck_shuffles_the_cards_that_it_has():
    class Piquet(Deck):
        def __init__(self):
            super().__init__()
            self._cards = [card for card in self if not 2 <= card.rank <= 6]

    deck = Piquet()
    deck.shuffle(7)
    assert list(deck) != list(Piquet())
    assert len(deck) == 32
    assert set(deck) == set(Piquet())


def test_a_deck_with_jokers_has_one_order_for_a_number():
    once, often = Deck(jokers=2), Deck(jokers=2)
    for number in (3, 99, 4, 7):
        often.shuffle(number)
    once.shuffle(7)
    assert list(often) == list(once)


class Diary:
    def __init__(self):
        self.pages = {"drawn": [[]]}


class Remembering(DeckPile):
    def __init__(self, name):
        super().__init__(name)
        self.drawn, self.diary, self.dice = [], Diary(), random.Random(1)
        self.label = ipywidgets.Label()

    def draw(self, count):
        cards = super().draw(count)
        self.drawn += cards
        self.diary.pages["drawn"][0].append(self.dice.random())
        return cards

    def memory(self):
        return list(self.drawn), list(self.diary.pages["drawn"][0]), self.dice.getstate()


def test_undo_is_exact_for_whatever_a_pile_changes_in_place():
    game = Game(1, Rules(deck_pile=Remembering))
    label, memories = game.deck_pile.label, [game.deck_pile.memory()]
    for _ in range(3):
        game.move("draw")
        memories.append(game.deck_pile.memory())
    for _ in range(2):
        for memory in memories[-2::-1]:
            game.undo()
            assert game.deck_pile.memory() == memory
        for memory in memories[1:]:
            game.redo()
            assert game.deck_pile.memory() == memory
    assert game.deck_pile.label is label


def test_a_view_shares_no_list_with_its_game():
    game = Game(1, Rules(deck_pile=Remembering))
    game.view().deck_pile.draw(1)
    assert game.deck_pile.drawn == []


def test_piles_still_know_each_other_and_their_game_after_an_undo():
    game = Game(1)
    first, second = game.table_piles[:2]
    first.game, first.neighbours = game, [second]
    first.log = second.log = []
    for _ in range(20):
        game.move("draw")
    game.restart()
    assert first.game is game and first.neighbours[0] is second and first.log is second.log
