"""Moves are objects: they can be listed, checked, made, kept and made again."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from klondike_edu.model.cards import Card, Run
from klondike_edu.model.piles import CardPile, TablePile
from klondike_edu.model.values import BadValue, Value

if TYPE_CHECKING:
    from klondike_edu.model.layout import Layout


class IllegalMove(BadValue):
    """The rules don't allow this move. The message says why."""


class Move(Value, ABC):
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
            match text.lower().split() if isinstance(text, str) else None:
                case ["draw"]:
                    return Draw()
                case ["redeal"]:
                    return Redeal()
                case ["flip", name]:
                    return Flip(name)
                case [card, name]:
                    return Transfer(Card.parse(card), name)
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        raise IllegalMove(f'{text!r} is not a move. Try "draw", "AH hearts" or "QH table3".')

    def __str__(self) -> str:
        return " ".join([type(self).__name__.lower(), *map(str, vars(self).values())])


@dataclass(frozen=True)
class Draw(Move):
    """Turn cards from the deck pile onto the discard pile."""

    def refusal(self, game: Layout) -> str | None:
        if game.discard_pile not in game.piles:
            return f'To draw, {game.rules.variant} needs a place with the role "discard".'
        return None if game.deck_pile.cards else "The deck pile is empty: there is nothing to draw."

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.deck_pile, game.discard_pile

    def do(self, game: Layout) -> None:
        game.discard_pile.add(game.deck_pile.draw(game.rules.draw))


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

    def __post_init__(self) -> None:
        if not (isinstance(self.card, Card) and isinstance(self.target, str)):
            example = 'Transfer(Card.parse("AH"), "hearts")'
            raise BadValue(f"A transfer needs one card and the name of a pile: {example}.")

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
        """Ask the target pile, and then the game as a whole."""
        if target is source:
            return f"{run[0]} is already on {target.name}."
        # A pile that you write may leave out jokers and face-down cards. On those, a table pile
        # of the kit's answers in its place.
        judge, top = target, target.top
        if target in game.table_piles:
            if run[0].is_joker or (top and top.is_joker) or target.top_is_face_down:
                judge = TablePile(target.name, target.cards, target.face_down)
        elif run[0].is_joker:
            return f"{run[0]} can only go on a table pile."
        reason = judge.refusal(run)
        return game.rules.variant.refusal(run, source, target, game) if reason is None else reason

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
