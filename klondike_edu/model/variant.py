"""What makes one solitaire differ from another: its piles, its deal, its moves and its goal."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from klondike_edu.model.cards import Card, Run, Suit
from klondike_edu.model.moves import Draw, Flip, Move, Redeal, Transfer
from klondike_edu.model.piles import (
    CardPile,
    DeckPile,
    DiscardPile,
    SuitPile,
    TablePile,
    check_pile_class,
)
from klondike_edu.model.values import BadValue, Value

if TYPE_CHECKING:
    from klondike_edu.model.layout import Layout

SETTINGS = ("draw", "redeals", "jokers", "auto_flip")


@dataclass(frozen=True)
class Place:
    """One pile of a game: what it is called, what it is, what it is for, and where it lies."""

    name: str
    pile_class: type[CardPile]
    role: str  # "deck", "discard", "suit", "table", or a word of your own, such as "cell".
    column: int  # Counted from 0, from the left.
    row: int = 0  # Counted from 0, from the top.

    def __post_init__(self) -> None:
        for word in (self.name, self.role):
            if not (isinstance(word, str) and re.fullmatch(r"\w+", word) and word == word.lower()):
                raise BadValue(f'A name or role is one lower-case word, like "cell", not {word!r}.')
        check_pile_class(f"The class of {self.name}", self.pile_class)
        if self.column not in range(20) or self.row not in range(10):
            raise BadValue(f"{self.name} needs a column from 0 to 19, and a row from 0 to 9.")


class Variant(Value, ABC):
    """One kind of solitaire. It only answers questions, so many games can share it."""

    settings: tuple[str, ...] = ()  # Those of SETTINGS that a player may choose.

    @abstractmethod
    def places(self) -> list[Place]:
        """The piles of this game."""

    @abstractmethod
    def deal(self, cards: list[Card], game: Layout) -> None:
        """Put the shuffled cards on the game's empty piles. cards.pop() gives the top one."""

    def other_moves(self, game: Layout) -> list[Move]:
        """The moves that there are besides Transfer and Flip, whether or not they are legal now."""
        return []

    def refusal(self, run: Run, source: CardPile, target: CardPile, game: Layout) -> str | None:
        """Why this run can't move although both piles agree, or None if it can."""
        return None

    def after_move(self, game: Layout) -> None:
        """Whatever happens by itself after each move, such as filling a space."""

    def has_move(self, move: Move, game: Layout) -> bool:
        return isinstance(move, Transfer | Flip) or move in self.other_moves(game)

    def is_won(self, game: Layout) -> bool:
        others = [pile for pile in game.piles if pile not in game.suit_piles]
        return all(card.is_joker for pile in others for card in pile)

    def __str__(self) -> str:
        return type(self).__name__


class Klondike(Variant):
    settings = SETTINGS

    def places(self) -> list[Place]:
        return [
            Place("deck", DeckPile, "deck", column=0),
            Place("discard", DiscardPile, "discard", column=1),
            *[Place(suit.value, SuitPile, "suit", column=3 + n) for n, suit in enumerate(Suit)],
            *[Place(f"table{n + 1}", TablePile, "table", column=n, row=1) for n in range(7)],
        ]

    def deal(self, cards: list[Card], game: Layout) -> None:
        """Row by row, from right to left. The last row is face up."""
        for row in range(1, 7):
            for pile in reversed(game.table_piles[row:]):
                pile.add([cards.pop()])
        for pile in reversed(game.table_piles):
            pile.turn_down()
            pile.add([cards.pop()])
        game.deck_pile.add(cards)

    def other_moves(self, game: Layout) -> list[Move]:
        return [Draw(), Redeal()]

    def has_move(self, move: Move, game: Layout) -> bool:
        return True  # So that you can try out a move of your own.
