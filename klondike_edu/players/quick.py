"""Speed tricks for those who make millions of moves. In the model they would be in a reader's way.

Each gives the model's own answer, and leaves a student's classes to the model.
"""

from typing import Self, TypeVar

from klondike_edu.model.cards import CARDS_BY_CODE, Card, Run
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import IllegalMove, Move, Transfer
from klondike_edu.model.piles import CardPile, DeckPile, DiscardPile, SuitPile, TablePile
from klondike_edu.model.variant import Klondike
from klondike_edu.model.view import View

Thing = TypeVar("Thing")

KITS_PILES = frozenset([TablePile, SuitPile, DeckPile, DiscardPile])
_KITS_CARDS = {id(card) for card in CARDS_BY_CODE.values()}
_table_takes: dict[tuple[int, int], bool] = {}  # By the ids of a card and of the top card.


class QuickLayout(Layout):
    @classmethod
    def copy_of(cls, game: Layout) -> Self:
        copy = cls(game.rules, game.places, [twin(pile) for pile in game.piles])
        copy.redeals_used = game.redeals_used
        return copy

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
    pass


class QuickGame(QuickLayout):
    """Makes moves with no undo, clock or score."""

    _seen: View | None = None
    _made_from: list[object]  # For each pile of _seen, the attributes that the real one had.

    @classmethod
    def taking_over(cls, game: Layout) -> Self:
        """On the very same piles, as they may know each other."""
        return cls(game.rules, game.places, game.piles)

    def move(self, move: Move | str) -> Move:
        move = self.read_move(move)
        if (reason := self.refusal(move)) is not None:
            raise IllegalMove(reason)
        is_redeal = move.piles(self)[1] is self.deck_pile
        move.do(self)
        self.rules.variant.after_move(self)
        self.redeals_used += is_redeal
        return move

    def view(self) -> View:
        """The view of a Klondike game that is not yet won. Only what changed is masked anew."""
        if type(self.rules.variant) is not Klondike or not KITS_PILES.issuperset(
            map(type, self.piles)
        ):
            return QuickView(self)
        if self._seen is None:
            self._seen, self._made_from = QuickView(self), [None] * len(self.piles)
        for index, pile in enumerate(self.piles):
            if (facts := vars(pile)) != self._made_from[index]:
                self._made_from[index] = facts.copy()
                is_known = pile is self.deck_pile and self.redeals_used
                masked = pile if is_known or not pile.face_down else pile.as_seen()
                self._seen.piles[index].__dict__ = vars(masked).copy()
        view = _blank_copy(self._seen)
        view.piles = piles = tuple(map(_blank_copy, view.piles))
        view.deck_pile, view.discard_pile = piles[:2]
        view.suit_piles, view.table_piles = piles[2:6], piles[6:]
        view.redeals_used = self.redeals_used
        return view


def twin(pile: CardPile) -> CardPile:
    """pile.copy(), in a tenth of the time."""
    return _blank_copy(pile) if type(pile) in KITS_PILES else pile.copy()


def lands(run: Run, source: CardPile, target: CardPile, game: Layout) -> bool:
    """May this run land here? It spares the wording of a refusal where it can."""
    if type(target) is TablePile and type(game.rules.variant) is Klondike:
        return target is not source and takes(target, run)
    if type(target) in (DeckPile, DiscardPile):
        return False
    if type(target) is SuitPile and (len(run) > 1 or run[0].rank != len(target) + 1):
        return False
    return Transfer.landing_refusal(run, source, target, game) is None


def takes(pile: CardPile, run: Run) -> bool:
    """pile.can_take(run). A table pile is asked only once about each pair of cards."""
    if type(pile) is not TablePile or pile.top_is_face_down:
        return pile.can_take(run)
    pair = id(run[0]), id(pile.top)
    if pair not in _table_takes:
        if not _KITS_CARDS.issuperset(pair[: 1 + bool(pile.cards)]):  # Others' ids may be reused.
            return pile.can_take(run)
        _table_takes[pair] = pile.can_take(run)
    return _table_takes[pair]


def _blank_copy(thing: Thing) -> Thing:
    copy = object.__new__(type(thing))  # No __init__ runs.
    copy.__dict__ = vars(thing).copy()
    return copy
