"""The model obeys what the lessons teach."""

import inspect
import random
from itertools import product

import ipywidgets
import pytest

import klondike_edu
from klondike_edu import (
    Card,
    Deck,
    DeckPile,
    DiscardPile,
    Draw,
    Game,
    IllegalMove,
    Klondike,
    Layout,
    Move,
    Place,
    Rules,
    SuitPile,
    TablePile,
    Variant,
    variants,
)

UNSEEN = Game(1).view().deck_pile.top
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


class ListPile(TablePile):
    """Keeps its cards in a list that it changes in place, as lesson 04's piles do."""

    def __init__(self, name):
        super().__init__(name)
        self._cards = []

    def add(self, cards):
        self._cards.extend(cards)

    def take(self, count):
        return [self._cards.pop() for _ in range(count)][::-1]


class OpenListPile(ListPile):
    @property
    def cards(self):
        return self._cards


@pytest.mark.parametrize("pile_class", [ListPile, OpenListPile])
def test_undo_is_exact_for_a_pile_that_keeps_its_cards_in_a_list(pile_class):
    game = Game.from_position("table1: 9S\ntable2: 8H", Rules(table_pile=pile_class))
    for _ in range(2):
        game.move("8H table1")
        assert game.position() == "table1: 9S 8H"
        game.undo()
        assert game.position() == "table1: 9S\ntable2: 8H"


def test_undo_forgets_an_attribute_that_the_move_added():
    class Marked(DeckPile):
        def draw(self, count):
            self.drawn = True
            return super().draw(count)

    game = Game(1, Rules(deck_pile=Marked))
    game.move("draw")
    game.undo()
    assert "drawn" not in vars(game.deck_pile)


def test_undo_and_views_cover_attributes_in_slots():
    class Counting(DeckPile):
        __slots__ = ("draws",)

        def __init__(self, name):
            super().__init__(name)
            self.draws = 0

        def draw(self, count):
            self.draws += 1
            return super().draw(count)

    game = Game(1, Rules(deck_pile=Counting))
    game.move("draw")
    assert game.view().deck_pile.draws == 1
    game.undo()
    assert game.deck_pile.draws == 0


def test_restart_puts_back_the_whole_layout_as_often_as_it_is_asked():
    game = Game.from_position("deck: 4C 9H", Rules(deck_pile=Remembering))
    memory = game.deck_pile.memory()
    for _ in range(2):
        for move in ("draw", "draw", "redeal", "draw"):
            game.move(move)
        game.restart()
        assert (game.position(), game.redeals_used) == ("deck: 4C 9H", 0)
        assert game.deck_pile.memory() == memory


def test_a_pile_may_refuse_jokers():
    class NoJokers(TablePile):
        def refusal(self, cards):
            if cards[0].is_joker or (self.top and self.top.is_joker):
                return "No jokers here."
            return super().refusal(cards)

    game = Game.from_position("table1: XR\ntable2: 8H", Rules(jokers=2, table_pile=NoJokers))
    assert game.refusal("XR table2") == game.refusal("8H table1") == "No jokers here."
    assert game.legal_moves() == []


def test_a_pile_decides_about_its_face_down_card_without_seeing_it():
    class TakesAll(TablePile):
        def refusal(self, cards):
            return None

    class OnBlack(TablePile):
        def refusal(self, cards):
            return None if self.top.color == "black" else f"{self.top} is red."

    text = "table1: [9S]\ntable2: 8H\ntable3: [9D]"
    assert Game.from_position(text, Rules(table_pile=TakesAll)).refusal("8H table1") is None
    game = Game.from_position(text, Rules(table_pile=OnBlack))
    assert "face-down" in game.refusal("8H table1")
    assert game.refusal("8H table1") == game.refusal("8H table3")


def test_a_subclass_of_klondike_can_take_a_move_away():
    class OnePass(Klondike):
        def other_moves(self, layout):
            return [Draw()]

    game = Game.from_position("discard: 4C", Rules(variant=OnePass()))
    with pytest.raises(IllegalMove, match='OnePass has no move "redeal"'):
        game.move(klondike_edu.Redeal())


class PutBack(Move):
    def refusal(self, layout):
        return None

    def piles(self, layout):
        return layout.discard_pile, layout.deck_pile

    def do(self, layout):
        layout.deck_pile.add(layout.discard_pile.take(1))

    def redeals(self, layout):
        return 0


def test_a_move_of_your_own_must_be_listed_and_says_whether_it_is_a_redeal():
    class Kind(Klondike):
        def other_moves(self, layout):
            return [*super().other_moves(layout), PutBack()]

    assert "other_moves" in Game.from_position("discard: 4C").refusal(PutBack())
    game = Game.from_position("discard: 4C", Rules(variant=Kind()))
    game.move(PutBack())
    assert (game.position(), game.redeals_used) == ("deck: 4C", 0)


def test_no_card_vanishes_into_a_pile_that_the_game_lacks():
    class NoDiscard(Variant):
        def places(self):
            return [Place("deck", DeckPile, "deck", 0)]

        def deal(self, cards, layout):
            layout.deck_pile.add(cards)

        def other_moves(self, layout):
            return [Draw()]

    game = Game(1, Rules(variant=NoDiscard()))
    with pytest.raises(ValueError, match='role "discard"'):
        game.move("draw")
    assert len(game.deck_pile) == 52


def test_a_new_game_keeps_the_observers_and_nothing_else():
    game, heard = Game(1), []
    game.move("AS spades")
    game.subscribe(heard.append)
    game.new_game(2, Rules(draw=3))
    assert heard == [game]
    assert (game.position(), game.rules.draw) == (Game(2).position(), 3)
    assert (game.history, game.points, game.elapsed) == ((), 0, 0)


def test_every_public_class_function_and_member_has_a_docstring():
    things = {name: getattr(klondike_edu, name) for name in klondike_edu.__all__}
    things |= {name: getattr(variants, name) for name in variants.__all__}
    results = klondike_edu.simulate(klondike_edu.GreedyPlayer(), [1])
    returned = [Game(1).view(), klondike_edu.solve(Game.from_position("table1: AS"))]
    returned += [results, results.records[0], results.versus(results), klondike_edu.hint(Game(1))]
    things |= {type(thing).__name__: type(thing) for thing in returned}
    missing = []
    for name, thing in things.items():
        if not thing.__doc__ or thing.__doc__.startswith(f"{name}("):  # A dataclass's own.
            missing.append(name)
        for member_name, member in inspect.getmembers(thing) if inspect.isclass(thing) else ():
            is_code = inspect.isroutine(member) or isinstance(member, property)
            if is_code and not member_name.startswith("_") and not inspect.getdoc(member):
                missing.append(f"{name}.{member_name}")
    assert missing == []
