"""The piles on the table, under one set of rules: enough to tell which moves are legal."""

from collections.abc import Sequence
from typing import Any, Self

from klondike_edu.model.cards import Card, codes
from klondike_edu.model.moves import Flip, IllegalMove, Move, Transfer
from klondike_edu.model.piles import CardPile, NoPile
from klondike_edu.model.rules import Rules
from klondike_edu.model.shortcuts import picture
from klondike_edu.model.slips import require_places, require_runs
from klondike_edu.model.snapshot import Owner, copy_piles
from klondike_edu.model.variant import Place

PAUSED = "The game is paused. Resume it to play on."


class Layout(Owner):
    """A game has one, and adds the past and the time. Moves and variants work on it."""

    def __init__(self, rules: Rules, places: Sequence[Place], piles: Sequence[CardPile]) -> None:
        self.rules = rules
        self.places = tuple(places)
        self.piles = tuple(piles)  # One for each place, in the same order.
        self._by_role: dict[str, list[CardPile]] = {}
        for place, pile in zip(places, piles, strict=True):
            self._by_role.setdefault(place.role, []).append(pile)
        self.suit_piles = self.piles_with_role("suit")
        self.table_piles = self.piles_with_role("table")
        self.deck_pile: Any = (self.piles_with_role("deck") or [NoPile("deck")])[0]
        self.discard_pile = (self.piles_with_role("discard") or [NoPile("discard")])[0]
        self.redeals_used = 0
        self.paused = False

    @classmethod
    def empty(cls, rules: Rules) -> Self:
        """The variant's piles, with no cards on them yet."""
        places = rules.variant.places()
        require_places(rules.variant, places, Place)
        return cls(rules, places, [rules.pile_class(place)(place.name) for place in places])

    @classmethod
    def copy_of(cls, other: "Layout") -> Self:
        """A separate layout just like the other. Piles that knew each other know the copies."""
        twin = cls(other.rules, other.places, [object.__new__(type(pile)) for pile in other.piles])
        known = dict(zip(map(id, (other, *other.piles)), (twin, *twin.piles), strict=True))
        copy_piles(other.piles, twin.piles, known)
        twin.redeals_used = other.redeals_used
        return twin

    def legal_moves(self) -> list[Move]:
        """Every move that can be made now."""
        if self.won or self.paused:
            return []
        flips = [Flip(pile.name) for pile in self.table_piles]
        others = [*self.rules.variant.other_moves(self), *flips]
        return self.legal_transfers() + [move for move in others if move.refusal(self) is None]

    def legal_transfers(self) -> list[Move]:
        """Every way in which a run can go to another pile."""
        try:
            return [
                Transfer(run[0], target.name)
                for source in self.piles
                for run in source.runs()
                for target in self.piles
                if Transfer.landing_refusal(tuple(run), source, target, self) is None
            ]
        except (AttributeError, IndexError, TypeError):
            for pile in self.piles:
                require_runs(pile)  # Says so if that was the cause.
            raise

    def refusal(self, move: Move | str) -> str | None:
        """Why this move can't be made now, or None if it can."""
        if self.paused:
            return PAUSED
        if self.won:
            return "The game is already won."
        try:
            move = self.read_move(move)
            variant = self.rules.variant
            if type(move) not in (Transfer, Flip) and move not in variant.other_moves(self):
                return f'{variant} has no move "{move}". Its other_moves would have to list it.'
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
        """The pile with this name."""
        wanted = str(name).strip().lower()
        for place, pile in zip(self.places, self.piles, strict=True):
            if place.name == wanted or pile is name:  # type: ignore[comparison-overlap]
                return pile
        names = ", ".join(place.name for place in self.places)
        raise IllegalMove(f"There is no pile called {name!r}. The piles are {names}.")

    def pile_of(self, card: Card | str) -> CardPile:
        """The pile that holds this card."""
        card = Card.parse(card)
        for pile in self.piles:
            if card in pile.cards:
                return pile
        raise IllegalMove(f"{card} is nowhere to be seen in this game.")

    def piles_with_role(self, role: str) -> tuple[CardPile, ...]:
        """The piles whose place has this role, such as "table" or "cell"."""
        return tuple(self._by_role.get(role, ()))

    @property
    def won(self) -> bool:
        """Does the variant say that the game is won?"""
        return bool(self.rules.variant.is_won(self))

    @property
    def redeals_left(self) -> int | None:
        """How many more redeals are allowed, or None when there is no limit."""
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
