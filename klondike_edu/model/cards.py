"""Playing cards: small values that never change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any

from klondike_edu.model.notebook import picture


class Color(StrEnum):
    RED = "red"
    BLACK = "black"


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def color(self) -> Color:
        return Color.RED if self in (Suit.DIAMONDS, Suit.HEARTS) else Color.BLACK

    @property
    def symbol(self) -> str:
        return {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}[self]


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def symbol(self) -> str:
        return {1: "A", 11: "J", 12: "Q", 13: "K"}.get(self, str(self.value))


@dataclass(frozen=True)
class Card:
    """One playing card.

    >>> card = Card.parse("QH")
    >>> card
    Card(Rank.QUEEN, Suit.HEARTS)
    >>> print(card, card.color, card.code)
    Q♥ red QH
    """

    rank: Rank
    suit: Suit

    is_joker = False

    def __post_init__(self) -> None:
        if type(self) is Card and (type(self.rank), type(self.suit)) != (Rank, Suit):
            raise ValueError("A card needs a rank, then a suit: Card(Rank.QUEEN, Suit.HEARTS).")

    @staticmethod
    def parse(text: str) -> Card:
        """Build a card from text such as "QH", "10h" or "q♥"."""
        code = "".join(str(text).split()).upper().replace("10", "T").translate(SUIT_LETTERS)
        if code not in CARDS_BY_CODE:
            raise ValueError(f"{text!r} is not a card. Write a rank and a suit, like QH or 10c.")
        return CARDS_BY_CODE[code]

    # A card never changes, so these three are worked out once and remembered.
    @cached_property
    def color(self) -> Color:
        return self.suit.color

    @cached_property
    def code(self) -> str:
        return self.rank.symbol.replace("10", "T") + self.suit.name[0]

    @cached_property
    def label(self) -> str:
        return self.rank.symbol + self.suit.symbol

    def __str__(self) -> str:
        return self.label

    def __repr__(self) -> str:
        return f"Card(Rank.{self.rank.name}, Suit.{self.suit.name})"

    _repr_html_ = picture


@dataclass(frozen=True)
class Joker(Card):
    """A wild card. It has a colour, but its rank and suit are None."""

    red: bool
    rank: Any = field(default=None, init=False, repr=False)
    suit: Any = field(default=None, init=False, repr=False)

    is_joker = True

    @property
    def color(self) -> Color:
        return Color.RED if self.red else Color.BLACK

    @property
    def code(self) -> str:
        return "XR" if self.red else "XB"

    @property
    def label(self) -> str:
        return f"{self.color.title()} joker"


@dataclass(frozen=True)
class UnseenCard(Card):
    """Stands in for a face-down card when a player looks at the game."""

    rank: Any = field(default=None, repr=False)
    suit: Any = field(default=None, repr=False)
    color: Any = field(default=None, repr=False)
    code = label = "??"


Run = Sequence[Card]  # Cards that move together, bottom card first.

SUITED_CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
JOKERS = (Joker(red=True), Joker(red=False))
UNSEEN = UnseenCard()
CARDS_BY_SUIT = {suit.value: [Card(rank, suit) for rank in Rank] for suit in Suit}
CARDS_BY_CODE = {card.code: card for card in SUITED_CARDS + JOKERS}
# U+FE0F is the invisible mark that phones put after a suit sign to make it an emoji.
SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")


def parse_cards(text: str) -> list[Card]:
    """Build several cards at once.

    >>> codes(parse_cards("k♥ qs"))
    'KH QS'
    """
    return [Card.parse(word) for word in text.split()]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)
