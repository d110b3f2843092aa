"""The search that knows no game's name, against trying every move on small generated games."""

import random
import re
from collections import Counter
from itertools import islice

import pytest

from klondike_edu import (
    CardPile,
    DeckPile,
    DiscardPile,
    Draw,
    Game,
    Place,
    Redeal,
    Rules,
    SuitPile,
    TablePile,
    Variant,
    hint,
    parse_cards,
    solve,
)
from klondike_edu.players.solver import any_game, last_winnable, winnable_deal
from klondike_edu.players.solver.positions import APART, Positions
from klondike_edu.players.solver.solution import Undecided
from klondike_edu.players.solver.sweep import Sweep
from klondike_edu.variants import FreeCell, Spiderette
from klondike_edu.variants.freecell import CellPile, FreeCellPile, KeepingSuitPile
from tests.variants.games import Canfield, Golf, Pyramid, Yukon

PATIENT = 120  # Seconds. Every search here ends long before, even on a busy machine.


class OnceCell(CellPile):
    """It remembers a plain value."""

    used = False

    def add(self, cards):
        super().add(cards)
        self.used = bool(self.cards)

    def refusal(self, cards):
        return "Used." if self.used else super().refusal(cards)


class ListCell(CellPile):
    """It remembers in a list, which the deal may share between the cells."""

    def __init__(self, name):
        super().__init__(name)
        self.guests = []

    def add(self, cards):
        super().add(cards)
        self.guests.extend(card.code for card in self.cards)

    def refusal(self, cards):
        return "Tired." if len(self.guests) >= 2 else super().refusal(cards)


class NamedCell(CellPile):
    def refusal(self, cards):
        return super().refusal(cards) if self.name != "cell1" or self.cards else self._red(cards)

    def _red(self, cards):
        return super().refusal(cards) if cards[0].color == "red" else "Red cards only."


class StickyCell(CellPile):
    """The cells take alike, but only the second gives back."""

    def runs(self):
        return super().runs() if self.name == "cell2" else []


class NosyCell(CellPile):
    """It goes by another pile."""

    def refusal(self, cards):
        return "Not yet." if len(self.other) > 2 else super().refusal(cards)


class Heap(CardPile):
    """It takes a card that is higher than its bottom card, and gives its top one."""

    def refusal(self, cards):
        is_right = len(cards) == 1 and (not self.cards or cards[0].rank > self.cards[0].rank)
        return None if is_right else "No."

    def runs(self):
        return [self.cards[-1:]] if self.cards else []


class Stack(DiscardPile):
    """It takes nothing."""


class Small(Variant):
    """Seven cards, on piles that are picked at random."""

    def __init__(self, pick):
        self.cell = pick([CellPile, OnceCell, ListCell, NamedCell, StickyCell, NosyCell, Heap])
        self.table = pick([Stack, Stack, TablePile, FreeCellPile])
        self.suit = pick([SuitPile, KeepingSuitPile])
        self.cells, self.in_deck, self.shares = pick([1, 2, 2]), pick([0, 2, 3]), pick([0, 1])

    def places(self):
        piles = [("deck", DeckPile, "deck"), ("discard", DiscardPile, "discard")]
        piles += [(suit, self.suit, "suit") for suit in ("hearts", "spades")]
        piles += [(f"cell{n + 1}", self.cell, "cell") for n in range(self.cells)]
        piles += [(f"table{n + 1}", self.table, "table") for n in range(2)]
        return [Place(*pile, column) for column, pile in enumerate(piles)]

    def deal(self, cards, layout):
        cards = [card for card in cards if card.code in ["AH", "2H", "3H", "4H", "AS", "2S", "3S"]]
        layout.deck_pile.add([cards.pop() for _ in range(self.in_deck)])
        layout.table_piles[0].add([cards.pop()])
        layout.table_piles[1].add(sorted(cards[:3], key=lambda card: card.rank) + cards[3:])
        for cell in (cells := layout.piles_with_role("cell")):
            if self.cell is NosyCell:
                cell.other = layout.table_piles[1]
            if self.cell is ListCell and self.shares:
                cell.guests = cells[0].guests


class Drawing(Small):
    def other_moves(self, layout):
        return [Draw(), Redeal()]


class Picky(Drawing):
    def refusal(self, run, source, target, layout):
        return (
            "Never home from there." if source.name == "cell1" and target.name == "hearts" else None
        )


class Late(Drawing):
    def refusal(self, run, source, target, layout):
        return "Wait." if target in layout.suit_piles and layout.redeals_used % 3 < 2 else None


class Restless(Drawing):
    def after_move(self, layout):
        if layout.pile("cell1").cards and not layout.table_piles[0].cards:
            layout.table_piles[0].add(layout.pile("cell1").take(1))


class Parking(Drawing):
    def is_won(self, layout):
        last = layout.piles_with_role("cell")[-1]
        return (
            len(layout.pile("hearts")) == 3 and len(last) == 1 and not layout.pile("spades").cards
        )


def can_be_won(game, cap):
    """Try every move, with no short cut. None if `cap` positions weren't enough to tell."""
    seen, untried = set(), []
    while not game.won and len(seen) < cap:
        memory = [
            (getattr(pile, "used", 0), len(getattr(pile, "guests", ()))) for pile in game.piles
        ]
        key = game.position(), game.redeals_used % 3, *memory
        untried.append([] if key in seen else game.legal_moves())
        seen.add(key)
        while not untried[-1]:
            untried.pop()
            if not untried:
                return False
            game.undo()
        game.move(untried[-1].pop())
    answer = game.won or None
    game.restart()
    return answer


def compare(seed):
    kind = [Small, Drawing, Picky, Late, Restless, Parking][seed % 6]
    variant = kind(random.Random(seed).choice)
    if kind is Small:
        variant.in_deck = 0
    if kind is Late:
        variant.in_deck = 2
    game = Game(
        seed + 1, Rules(variant=variant, redeals=2 if kind is Late and seed // 6 % 2 else None)
    )
    truth = can_be_won(game, cap=300)
    if truth is None:
        return "too big"
    # With no limit on redeals, a game that counts them has no end.
    is_endless = kind is Late and not seed // 6 % 2 and not truth
    solution = solve(game, 0.1 if is_endless else PATIENT)
    wanted = ["winnable"] if truth else ["unwinnable", "unknown"][: 1 + is_endless]
    assert solution.verdict in wanted, (seed, vars(variant), solution)
    for move in solution.moves:
        assert not game.stuck
        game.move(move)
    assert game.won == truth
    return solution.verdict


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 240), marks=pytest.mark.slow)])
def test_verdicts_agree_with_trying_every_move(seeds):
    results = Counter(map(compare, seeds))
    assert min(results["winnable"], results["unwinnable"]) >= len(seeds) // 6, results


class Column(CardPile):
    def refusal(self, cards):
        return "Nothing goes here."

    def runs(self):
        return [self.cards[-1:]] if self.cards else []


class OpenColumn(Column):
    def refusal(self, cards):
        return None if not self.cards and cards[0].code == "2H" else "No."


class NextRank(CardPile):
    def refusal(self, cards):
        return None if not self.cards or abs(cards[0].rank - self.top.rank) == 1 else "No."

    def runs(self):
        return []


class GivingBack(NextRank):
    runs = Column.runs


class Moody(NextRank):
    """Its top card is not all that it goes by."""

    def refusal(self, cards):
        return "Not now." if len(self) % 3 == 2 else super().refusal(cards)


class Peek(Draw):
    """A draw that goes by a column."""

    def refusal(self, layout):
        return "Not yet." if len(layout.table_piles[0]) == 2 else super().refusal(layout)


class Skim(Draw):
    """A draw that takes from a column."""

    def do(self, layout):
        super().do(layout)
        layout.discard_pile.add(layout.table_piles[1].take(min(1, len(layout.table_piles[1]))))


class Links(Variant):
    """Ten cards in a game like Golf, with rules that are picked at random."""

    def __init__(self, pick):
        self.column = pick([Column, Column, Column, OpenColumn])
        self.hole = pick([NextRank, NextRank, GivingBack, Moody])
        self.moves = pick([[Draw()], [Draw()], [Draw(), Redeal()], [Peek()], [Skim()], []])
        self.cells, self.goal = pick([0, 0, 1]), pick(["clear", "clear", "top", "odd", "laps"])

    def places(self):
        piles = [("deck", DeckPile, "deck"), ("discard", self.hole, "discard")]
        piles += [("cell", KeepingCell, "cell")] * self.cells
        piles += [(f"table{n + 1}", self.column, "table") for n in range(3)]
        return [Place(*pile, column) for column, pile in enumerate(piles)]

    def deal(self, cards, layout):
        cards = [card for card in cards if card.rank <= 5 and card.color == "red"]
        for pile in [*layout.table_piles * 2, layout.table_piles[0], layout.discard_pile]:
            pile.add([cards.pop()])
        layout.deck_pile.add(cards)

    def other_moves(self, layout):
        return self.moves

    def is_won(self, layout):
        heights = [len(pile) for pile in layout.table_piles]
        if self.goal == "odd":
            return heights == [1, 0, 1] and not layout.deck_pile.cards
        if self.goal == "top":
            return not heights[0] and layout.discard_pile.top in parse_cards("2H 3H 4D")
        return not any(heights) and (self.goal == "clear" or layout.redeals_used == 1)


class KeepingCell(CellPile):
    def refusal(self, cards):
        return super().refusal(cards) if cards[0].rank % 2 else "Odd cards only."


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 400), marks=pytest.mark.slow)])
def test_both_searches_agree_with_trying_every_move_in_games_like_golf(seeds, monkeypatch):
    swept, search, results = [], Sweep.search, Counter()

    def noting_the_end(sweep):
        swept.append((yield from search(sweep)))
        return swept[-1]

    monkeypatch.setattr(Sweep, "search", noting_the_end)
    for seed in seeds:
        game = Game(seed + 1, Rules(variant=Links(random.Random(seed).choice), redeals=1))
        if (truth := can_be_won(game, cap=400)) is not None:
            for head_start in (-(10**9), 10**9):  # Each search goes first, until it gives up.
                monkeypatch.setattr(any_game, "HEAD_START", head_start)
                assert solve(game, PATIENT).verdict == ("winnable" if truth else "unwinnable"), seed
            results[truth, bool(swept)] += 1
            swept.clear()
    assert len(results) == 4 and min(results.values()) >= len(seeds) // 15, results


@pytest.mark.parametrize(("columns", "rows"), [(17, 3), (2, 2)])
def test_the_sweep_takes_no_time_from_a_game_that_it_does_not_suit(columns, rows):
    class Wide(Golf):
        def places(self):
            table = [Place(f"table{n}", Column, "table", n, 1) for n in range(columns)]
            return [super().places()[0], Place("discard", NextRank, "discard", 1), *table]

        def deal(self, cards, layout):
            for pile in layout.table_piles * rows:
                pile.add([cards.pop()])
            layout.deck_pile.add(cards)

    with pytest.raises(Undecided):
        Sweep(Positions(Game(1, Rules(variant=Wide())).layout, {APART}))


@pytest.mark.slow
def test_a_lost_deal_of_golf_with_all_its_cards_is_decided():
    class Plain(Golf):
        def places(self):
            deck, _, *columns = super().places()
            return [deck, Place("discard", NextRank, "discard", 1), *columns]

    verdicts = [solve(Game(n, Rules(variant=Plain())), PATIENT).verdict for n in range(1, 4)]
    assert set(verdicts) == {"winnable", "unwinnable"}


class Careless(Column):
    def refusal(self, cards):
        try:
            return "Only on a two." if len(self) == 2 and self.cards[0].rank != 2 else None
        except:  # noqa: E722
            return "Something went wrong."

    runs = NextRank.runs


class CarelessHole(Golf):
    def places(self):
        return [Place("hole", Careless, "hole", 0), *super().places()[2:5]]


class Homecoming(Links):
    """A column takes a card that no column ever gave."""

    def __init__(self):
        self.column, self.hole, self.moves, self.cells = OpenColumn, GivingBack, [Draw()], 0

    def is_won(self, layout):
        return str(layout.pile("table1")) == "table1: 2♥"


class SecondIsGoal(FreeCell):
    def is_won(self, layout):
        return bool(layout.pile("cell2").cards)


class BottomCounts(Golf):
    """The order in which cards were buried decides the game."""

    def places(self):
        return [Place("hole", Hole, "hole", 0), *super().places()[2:5]]

    def is_won(self, layout):
        return [card.code for card in layout.pile("hole")] == ["2H", "AH", "3H"]


class Hole(CardPile):
    def refusal(self, cards):
        return None

    def runs(self):
        return []


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        (SecondIsGoal(), "table1: 5H"),
        (CarelessHole(), "table1: 3H AH 2H"),
        (Homecoming(), "deck: 2H\ndiscard: 5H\ntable1: 4H\ntable2: 9H"),
        (BottomCounts(), "table1: AH\ntable2: 2H\ntable3: 3H"),
        (BottomCounts(), "table1: 2H\ntable2: AH\ntable3: 3H"),
    ],
)
def test_a_short_cut_is_given_up_where_it_would_hide_the_win(variant, position, monkeypatch):
    monkeypatch.setattr(any_game, "HEAD_START", -(10**9))
    assert solve(Game.from_position(position, Rules(variant=variant)), PATIENT).moves


class OwnSuitCell(CellPile):
    def refusal(self, cards):
        is_its_suit = self.name == f"cell{'CDHS'.index(cards[0].code[1]) + 1}"
        return super().refusal(cards) if is_its_suit else "Another suit."


class ByPile(FreeCell):
    def places(self):
        cells = [Place(f"cell{n + 1}", OwnSuitCell, "cell", n) for n in range(4)]
        return cells + super().places()[4:]


class ByVariant(FreeCell):
    def refusal(self, run, source, target, layout):
        return "Out of order." if target is layout.pile("cell1") else None


@pytest.mark.parametrize("variant", [ByPile(), ByVariant()], ids=str)
def test_the_quick_search_still_uses_empty_piles_that_are_told_apart(variant):
    others = islice(any_game.likely_positions(Game(1, Rules(variant=variant)).layout), 50)
    assert any(move.target == "cell4" for end in others for move in end.line())


class Forgetful(FreeCell):
    used = False

    def after_move(self, layout):
        self.used = True


def test_a_variant_that_keeps_a_fact_is_not_trusted_and_not_changed():
    game = Game(1, Rules(variant=Forgetful()))
    assert "can't follow" in solve(game, PATIENT).reason
    assert not game.stuck and hint(game) is None
    assert not game.rules.variant.used


class Endless(Golf):
    def is_won(self, layout):
        while len(layout.table_piles[0]) == 2:
            pass
        return False


class EndlessAdd(Column):
    def add(self, cards):
        super().add(cards)
        while len(self) == 4:
            pass

    def refusal(self, cards):
        return None


@pytest.mark.parametrize("head_start", [-(10**9), 10**9])
@pytest.mark.parametrize("rules", [Rules(variant=Endless()), Rules(table_pile=EndlessAdd)])
def test_a_loop_that_only_the_search_comes_to_is_stopped(rules, head_start, monkeypatch):
    monkeypatch.setattr(any_game, "HEAD_START", head_start)
    monkeypatch.setattr(any_game, "monotonic", lambda: 0)
    game = Game.from_position("discard: 5H\ntable1: AH 3H 6H\ntable2: 2H 4H", rules)
    assert "ran for too long" in solve(game, 0.3).reason


def follow_hints(game):
    seen, before = set(), game.move_count
    while advice := hint(game):
        assert advice.reason.endswith(".") and "?" not in advice.reason
        seen.add((game.position(), advice.move))
        game.move(advice.move)
        assert game.move_count - before < 1.2 * len(seen)
    return game


def test_following_hints_wins_freecell_also_after_a_move_of_ones_own(monkeypatch):
    monkeypatch.setattr("klondike_edu.players.hints.SECONDS", PATIENT)
    game = Game(1, Rules(variant=FreeCell()))
    assert "on the way to a sure win" in hint(game).reason
    game.move(next(move for move in game.legal_moves() if move != hint(game).move))
    assert follow_hints(game).won


def test_in_an_open_game_hints_follow_a_win_that_they_had_no_time_to_find(monkeypatch):
    monkeypatch.setattr("klondike_edu.players.hints.SECONDS", 1e-6)
    game = Game(1, Rules(variant=FreeCell()))
    assert "sure win" not in hint(game).reason
    moves = solve(game, PATIENT).moves
    game.move(next(move for move in game.legal_moves() if move != moves[0]))
    assert "sure win" not in hint(game).reason
    game.undo()
    assert follow_hints(game).history == tuple(moves)


def test_hints_do_not_follow_a_win_that_was_found_with_hidden_cards():
    game, before = Game(2), hint(Game(2))
    assert solve(game, PATIENT).moves and hint(game) == before


@pytest.mark.parametrize("variant", [Spiderette(), Golf(), Yukon(), Canfield(), Pyramid()], ids=str)
def test_hints_come_to_an_end_in_a_game_with_hidden_cards(variant, monkeypatch):
    monkeypatch.setattr("klondike_edu.players.hints.POSITIONS", 30)
    monkeypatch.setattr("klondike_edu.players.hints.SECONDS", 0.05)
    game = follow_hints(Game(2, Rules(variant=variant)))
    assert game.move_count >= 10


@pytest.mark.parametrize("deal", [1, 2, 3])
def test_hints_in_another_game_do_not_depend_on_hidden_cards(deal):
    game = Game(deal, Rules(variant=Spiderette()))
    for _ in range(4):
        hidden = [card.code for pile in game.piles for card in pile.cards[: pile.face_down]]
        swap = dict(zip(hidden, reversed(hidden), strict=True))
        text = game.position()
        other = re.sub(r"\b\w\w\b", lambda code, swap=swap: swap.get(code[0], code[0]), text)
        advice = hint(Game.from_position(text, game.rules))
        assert other != text and hint(Game.from_position(other, game.rules)) == advice
        game.move(advice.move)


@pytest.mark.parametrize(
    ("variant", "position", "reason"),
    [
        (
            Spiderette(),
            "deck: 4D 5D\ntable1: [2C] 8H\ntable2: 9H",
            "onto 9♥ to turn up a card from table1.",
        ),
        (Spiderette(), "deck: 2C", "Deal to turn up a card from the deck pile."),
        (
            Golf(),
            "deck: KC\ndiscard: 5C\ntable1: 9S 7D 6H",
            "That helps to get 2 cards to the discard pile.",
        ),
    ],
)
def test_a_hint_says_what_its_line_achieves(variant, position, reason):
    assert hint(Game.from_position(position, Rules(variant=variant))).reason.endswith(reason)


SHUTTLE = (
    "cell1: KH; cell2: KS; cell3: KD; cell4: KC; table1: AH 5C 9S 8H; table2: AD 5S 9C; "
    "table3: 3H; table4: 3D; table5: 3S; table6: 3C; table7: 5H; table8: JH"
).replace(";", "\n")


def test_a_position_that_only_shuttles_cards_is_stuck():
    game = Game.from_position(SHUTTLE, Rules(variant=FreeCell()))
    assert list(map(str, game.legal_moves())) == ["8H table2"]
    assert game.stuck and hint(game) is None
    assert not Game.from_position(SHUTTLE.replace("3H", "AS"), game.rules).stuck


@pytest.mark.slow
def test_going_back_and_winnable_deals_work_in_freecell():
    rules = Rules(variant=FreeCell())
    game = Game(1, rules)
    for move in ["6S cell1", "6D cell2", "3S cell3", "4C cell4"]:
        game.move(move)
    assert last_winnable(game, PATIENT) is not None
    assert solve(Game(winnable_deal(rules, PATIENT), rules), PATIENT).moves
