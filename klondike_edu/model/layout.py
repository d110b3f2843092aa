"""The piles on the table, under one set of rules: enough to tell which moves are legal."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

from klondike_edu.model.cards import Card, codes
from klondike_edu.model.moves import Flip, IllegalMove, Move, Transfer
from klondike_edu.model.piles import CardPile, DeckPile, DiscardPile
from klondike_edu.model.rules import Rules
from klondike_edu.model.shortcuts import picture
from klondike_edu.model.values import BadValue
from klondike_edu.model.variant import Place


class Layout:
    """A game has one, and adds the past and the time. Moves and variants work on it."""

    def __init__(self, rules: Rules, places: Sequence[Place], piles: Sequence[CardPile]) -> None:
        self.rules = rules
        self.places = tuple(places)
        self.piles = tuple(piles)  # One for each place, in the same order.
        self.suit_piles = self.piles_with_role("suit")
        self.table_piles = self.piles_with_role("table")
        # In a game without these, an empty pile stands in, so that nobody has to test for None.
        self.deck_pile: Any = (self.piles_with_role("deck") or [DeckPile("deck")])[0]
        self.discard_pile = (self.piles_with_role("discard") or [DiscardPile("discard")])[0]
        self.redeals_used = 0
        self.paused = False

    @classmethod
    def empty(cls, rules: Rules) -> Self:
        places = rules.variant.places()
        if not (isinstance(places, list | tuple) and {type(place) for place in places} == {Place}):
            raise BadValue(f"{rules.variant}.places must return a list of Place objects.")
        for one, other in combinations(places, 2):
            if one.name == other.name:
                raise BadValue(f"{rules.variant} has two places called {one.name}.")
            if (one.column, one.row) == (other.column, other.row):
                raise BadValue(f"{one.name} and {other.name} need different columns, or rows.")
        return cls(rules, places, [rules.pile_class(place)(place.name) for place in places])

    def legal_moves(self) -> list[Move]:
        if self.won or self.paused:
            return []
        flips = [Flip(pile.name) for pile in self.table_piles]
        others = [*self.rules.variant.other_moves(self), *flips]
        return self.legal_transfers() + [move for move in others if move.refusal(self) is None]

    def legal_transfers(self) -> list[Move]:
        return [
            Transfer(run[0], target.name)
            for source in self.piles
            for run in source.runs()
            for target in self.piles
            if Transfer.landing_refusal(tuple(run), source, target, self) is None
        ]

    def refusal(self, move: Move | str) -> str | None:
        """Why this move can't be made now, or None if it can."""
        if self.paused:
            return "The game is paused. Resume it to play on."
        if self.won:
            return "The game is already won."
        try:
            move = self.read_move(move)
            if not self.rules.variant.has_move(move, self):
                return f'{self.rules.variant} has no move "{move}".'
            return move.refusal(self)
        except IllegalMove as error:
            return str(error)

    def read_move(self, move: Any) -> Move:
        """The move that was meant, whether it is given as an object, as text or as a class."""
        if isinstance(move, Move):
            return move
        for other in self.rules.variant.other_moves(self):
            if move is type(other) or str(move).lower().split() == str(other).lower().split():
                return other
        return Move.parse(move)

    def pile(self, name: str) -> CardPile:
        wanted = str(name).strip().lower()
        for place, pile in zip(self.places, self.piles, strict=True):
            if place.name == wanted or pile is name:  # type: ignore[comparison-overlap]
                return pile
        names = ", ".join(place.name for place in self.places)
        raise IllegalMove(f"There is no pile called {name!r}. The piles are {names}.")

    def pile_of(self, card: Card | str) -> CardPile:
        card = Card.parse(card)
        for pile in self.piles:
            if card in pile.cards:
                return pile
        raise IllegalMove(f"{card} is nowhere to be seen in this game.")

    def piles_with_role(self, role: str) -> tuple[CardPile, ...]:
        pairs = zip(self.places, self.piles, strict=True)
        return tuple(pile for place, pile in pairs if place.role == role)

    @property
    def won(self) -> bool:
        return bool(self.rules.variant.is_won(self))

    @property
    def redeals_left(self) -> int | None:
        """None when there is no limit."""
        return None if self.rules.redeals is None else self.rules.redeals - self.redeals_used

    def position(self) -> str:
        """Every card's place, as text that Game.from_position can read."""
        lines = []
        for place, pile in zip(self.places, self.piles, strict=True):
            text = codes(pile.cards)
            if pile.face_down and place.role not in ("deck", "discard", "suit"):
                text = f"[{codes(pile.cards[: pile.face_down])}] {codes(pile.face_up)}"
            if text:
                lines.append(f"{place.name}: {text.strip()}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return "\n".join(str(pile) for pile in self.piles)

    _repr_html_ = picture
