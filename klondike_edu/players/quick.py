"""Speed tricks for those who make millions of moves. In the model they would be in a reader's way.

Each gives the model's own answer, and leaves a student's classes to the model.
"""

from typing import Any, Self

from klondike_edu.model.cards import CARDS_BY_CODE, Card, Run
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import IllegalMove, Move, Transfer
from klondike_edu.model.piles import CardPile, DeckPile, DiscardPile, SuitPile, TablePile
from klondike_edu.model.rules import Rules
from klondike_edu.model.variant import Klondike
from klondike_edu.model.view import View
from klondike_edu.model.wild import table_refusal

_KITS_PILES = (DeckPile, DiscardPile, SuitPile, TablePile)
_KITS_CARDS = {id(card) for card in (*CARDS_BY_CODE.values(), None)}
_table_takes: dict[tuple[int, int], bool] = {}  # By the ids of a card and of the top card.


class QuickLayout(Layout):
    """A layout that finds cards and moves sooner."""

    def pile_of(self, card: Card | str) -> CardPile:
        for pile in self.piles:  # Most moves are of a top card, so look there first.
            if pile.top is card:
                return pile
        return super().pile_of(card)

    def legal_transfers(self) -> list[Move]:
        return [
            Transfer(run[0], target.name)
            for source in self.piles
            for run in source.runs()
            for target in self.piles
            if lands(tuple(run), source, target, self)
        ]


class QuickView(QuickLayout, View):
    """A view that finds cards and moves sooner."""


class QuickGame(QuickLayout):
    """Makes moves with no undo, clock or score."""

    @classmethod
    def taking_over(cls, game: Layout) -> Self:
        """On the very same piles, as they may know each other."""
        return cls(game.rules, game.places, game.piles)

    def move(self, move: Move | str) -> Move:
        move = self.read_move(move)
        if (reason := self.refusal(move)) is not None:
            raise IllegalMove(reason)
        return self.make(move)

    def make(self, move: Move) -> Move:
        """Make a move that is known to be legal."""
        redeals = move.redeals(self)
        move.do(self)
        self.rules.variant.after_move(self)
        self.redeals_used += redeals
        return move

    def view(self) -> View:
        """What a player may know."""
        return QuickView.of(self)


def standard_piles(rules: Rules) -> bool:
    """Is this Klondike, on the kit's own piles?"""
    classes = (rules.deck_pile, rules.discard_pile, rules.suit_pile, rules.table_pile)
    return classes == _KITS_PILES and type(rules.variant) is Klondike


def lands(run: Run, source: Any, target: CardPile, game: Layout) -> bool:
    """May this run land here? It spares the wording of a refusal where it can."""
    if type(target) is TablePile and type(game.rules.variant) is Klondike:
        return target is not source and takes(target, run)
    if type(target) in (DeckPile, DiscardPile):
        return False
    if type(target) is SuitPile and (len(run) > 1 or run[0].rank != len(target) + 1):
        return False
    return Transfer.landing_refusal(run, source, target, game) is None


def takes(pile: CardPile, run: Run) -> bool:
    """Will this table pile take the run? The kit's is asked only once about each pair of cards."""
    if type(pile) is not TablePile:
        return table_refusal(pile, run) is None
    pair = id(run[0]), id(pile.top)
    answer = _table_takes.get(pair)
    if answer is False or pile.top_is_face_down:
        return False
    if answer is None and _KITS_CARDS.issuperset(pair):  # Others' ids may be reused.
        answer = _table_takes[pair] = pile.can_take(run)
    return pile.can_take(run) if answer is None else answer
