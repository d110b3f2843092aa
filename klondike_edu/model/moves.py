"""Moves are objects: they can be listed, checked, made, kept and made again."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from klondike_edu.model.cards import Card, Run
from klondike_edu.model.notebook import short_traceback
from klondike_edu.model.piles import CardPile
from klondike_edu.model.position import parse_pile_name

if TYPE_CHECKING:
    from klondike_edu.model.layout import Layout


class IllegalMove(ValueError):
    """The rules don't allow this move. The message says why."""

    _render_traceback_ = short_traceback  # A notebook then shows your line, and not the kit's.


class Move(ABC):
    """Something a player can do. A move belongs to no one game, so it is told which to use."""

    @abstractmethod
    def refusal(self, game: Layout) -> str | None:
        """Why this move can't be made now, or None if it can."""

    @abstractmethod
    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        """The pile that the cards come from, and the pile that they go to."""

    @abstractmethod
    def do(self, game: Layout) -> None:
        """Move the cards."""

    @staticmethod
    def parse(text: str) -> Move:
        """Build a move from its written form.

        >>> print(Move.parse("q♥  Table3"))
        QH table3
        """
        try:
            match str(text).lower().split():
                case ["draw"]:
                    return Draw()
                case ["redeal"]:
                    return Redeal()
                case ["flip", name]:
                    return Flip(parse_pile_name(name))
                case [card, name]:
                    return Transfer(Card.parse(card), parse_pile_name(name))
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        raise IllegalMove(f'{text!r} is not a move. Try "draw", "AH hearts" or "QH table3".')


@dataclass(frozen=True)
class Draw(Move):
    """Turn cards from the deck pile onto the discard pile."""

    def refusal(self, game: Layout) -> str | None:
        return None if game.deck_pile.cards else "The deck pile is empty: there is nothing to draw."

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.deck_pile, game.discard_pile

    def do(self, game: Layout) -> None:
        game.discard_pile.add(game.deck_pile.draw(game.rules.draw))

    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True)
class Redeal(Move):
    """Turn the discard pile over to make a new deck pile."""

    def refusal(self, game: Layout) -> str | None:
        if game.deck_pile.cards:
            return "The deck pile still has cards: draw them before you redeal."
        if not game.discard_pile.cards:
            return "The discard pile is empty: there is nothing to redeal."
        if game.redeals_left == 0:
            return "There are no redeals left."
        return None

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.discard_pile, game.deck_pile

    def do(self, game: Layout) -> None:
        game.deck_pile.refill(game.discard_pile.take(len(game.discard_pile)))

    def __str__(self) -> str:
        return "redeal"


@dataclass(frozen=True)
class Flip(Move):
    """Turn up the top card of the table pile with this name."""

    target: str

    def refusal(self, game: Layout) -> str | None:
        pile = game.pile(self.target)
        if pile not in game.table_piles:
            return f"Only a table pile's card can be flipped, and {pile.name} is not a table pile."
        if not pile.cards:
            return f"There is no card to flip on {pile.name}."
        if not pile.top_is_face_down:
            return f"{pile.top} is already face up."
        return None

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.pile(self.target), game.pile(self.target)

    def do(self, game: Layout) -> None:
        game.pile(self.target).turn_up()

    def __str__(self) -> str:
        return f"flip {self.target}"


@dataclass(frozen=True)
class Transfer(Move):
    """Move a card, with any cards that lie on it, to the pile with this name."""

    card: Card
    target: str

    def refusal(self, game: Layout) -> str | None:
        source, target = self.piles(game)
        run = self._run(source)
        if run not in [tuple(offered) for offered in source.runs()]:
            if source is game.deck_pile:
                return f"{self.card} is still in the deck pile: draw it first."
            if self.card not in source.face_up:
                return f"{self.card} is face down, so it can't be moved."
            if len(run) > 1:
                return f"{self.card} can't be picked up from {source.name}: {run[-1]} is on top."
            return f"{self.card} can't be picked up from {source.name}."
        return self.landing_refusal(run, source, target, game)

    @staticmethod
    def landing_refusal(run: Run, source: CardPile, target: CardPile, game: Layout) -> str | None:
        """Settle what is the same in every variant of the game, then ask the target pile."""
        card, top = run[0], target.top
        if target is source:
            return f"{card} is already on {target.name}."
        if target in game.table_piles:
            if target.top_is_face_down:
                return f"{card} can't go on a face-down card: turn that card up first."
            if card.is_joker or (top and top.is_joker):
                return None
        elif card.is_joker:
            return f"{card} can only go on a table pile."
        return target.refusal(run)

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.pile_of(self.card), game.pile(self.target)

    def do(self, game: Layout) -> None:
        source, target = self.piles(game)
        target.add(source.take(len(self._run(source))))
        if game.rules.auto_flip and source in game.table_piles:
            source.turn_up()

    def _run(self, source: CardPile) -> Run:
        return source.cards[source.cards.index(self.card) :]

    def __str__(self) -> str:
        return f"{self.card.code} {self.target}"


class Turn:
    """One move in one game. It remembers how its two piles lay, so that it can be undone."""

    def __init__(self, move: Move, game: Layout) -> None:
        self.move = move
        self.source, self.target = move.piles(game)
        self.points = 0
        self.turned_up = False  # Did the move turn up a table card?
        self._source_before = self.source.copy()
        self._target_before = self.target.copy()

    def do(self, game: Layout) -> None:
        self.move.do(game)
        if self.source in game.table_piles:
            self.turned_up = self.source.face_down < self._source_before.face_down

    def undo(self) -> None:
        self.source.restore(self._source_before)
        self.target.restore(self._target_before)
