"""Playing cards: small values that never change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any, Protocol, runtime_checkable

from klondike_edu.model.shortcuts import picture
from klondike_edu.model.values import BadValue, require

RANK_SYMBOLS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


class Color(StrEnum):
    """Red or black."""

    RED = "red"
    BLACK = "black"


class Suit(StrEnum):
    """One of the four suits."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def color(self) -> Color:
        """Red for diamonds and hearts, and black for the others."""
        return Color.RED if self in ("diamonds", "hearts") else Color.BLACK

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ♥."""
        return SUIT_SYMBOLS[self]


class Rank(IntEnum):
    """A card's number, from 1 for an ace to 13 for a king."""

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
        """What a card's corner shows, such as 10 or Q."""
        return RANK_SYMBOLS[self]


@dataclass(frozen=True)
class Card:
    """One playing card. A joker's rank is None, so compare ranks with `is_one_below`.

    >>> card = Card.parse("QH")
    >>> print(card, card.color, card.code, card.is_one_below(Card.parse("KS")))
    Q♥ red QH True
    """

    rank: Rank
    suit: Suit

    is_joker = False

    def __post_init__(self) -> None:
        if type(self) is Card and (type(self.rank), type(self.suit)) != (Rank, Suit):
            raise BadValue("A card needs a rank, then a suit: Card(Rank.QUEEN, Suit.HEARTS).")

    @staticmethod
    def parse(text: str | Card) -> Card:
        """Build a card from text such as "QH", "10h" or "q♥"."""
        if isinstance(text, Card):
            return text
        code = "".join(str(text).split()).upper().replace("10", "T").translate(SUIT_LETTERS)
        if code not in CARDS_BY_CODE:
            raise BadValue(f"{text!r} is not a card. Write a rank and a suit, like QH or 10c.")
        return CARDS_BY_CODE[code]

    @property
    def color(self) -> Color:
        """Red or black."""
        return self.suit.color

    @property
    def code(self) -> str:
        """Two letters that `parse` can read, such as "QH"."""
        return self.rank.symbol.replace("10", "T") + self.suit[0].upper()

    def is_one_below(self, other: Card) -> bool:
        """Is this card exactly one rank lower? A card with no rank never is."""
        return self.rank is not None and self.rank + 1 == other.rank

    def __str__(self) -> str:
        return RANK_SYMBOLS[self.rank] + SUIT_SYMBOLS[self.suit]

    def __repr__(self) -> str:
        return f"Card(Rank.{self.rank.name}, Suit.{self.suit.name})"

    _repr_html_ = picture


@dataclass(frozen=True)
class Joker(Card):
    """A wild card. Its rank and suit are None, unless it is playing as another card."""

    red: bool
    rank: Any = field(default=None, kw_only=True, repr=False, compare=False)
    suit: Any = field(default=None, kw_only=True, repr=False, compare=False)

    is_joker = True

    def __post_init__(self) -> None:
        require(self.red in (True, False), "A joker", "red=True or red=False", self.red)

    def playing_as(self, card: Card) -> Joker:
        """The same joker, with the rank, suit and colour of this card."""
        return Joker(self.red, rank=card.rank, suit=card.suit)

    @property
    def color(self) -> Color:
        return Suit(self.suit).color if self.suit else Color.RED if self.red else Color.BLACK

    @property
    def code(self) -> str:
        return "XR" if self.red else "XB"

    def __str__(self) -> str:
        return "Red joker" if self.red else "Black joker"


@dataclass(frozen=True)
class UnseenCard(Card):
    """Stands in for a face-down card when a player looks at the game."""

    rank: Any = field(default=None, repr=False)
    suit: Any = field(default=None, repr=False)
    color: Any = field(default=None, repr=False)
    code = "??"

    def __str__(self) -> str:
        return self.code


@runtime_checkable
class Ranked(Protocol):
    """Whatever has a rank, so that cards of your own class can lie in the kit's piles."""

    rank: Any


Run = Sequence[Card]  # Cards that move together, bottom card first.

SUITED_CARDS = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
JOKERS = (Joker(red=True), Joker(red=False))
UNSEEN = UnseenCard()
CARDS_BY_CODE = {card.code: card for card in SUITED_CARDS + JOKERS}
# U+FE0F is the invisible mark that phones put after a suit sign to make it an emoji.
SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")


def parse_cards(text: Any) -> list[Any]:
    """Make a list of cards from text, from one card, or from several.

    >>> codes(parse_cards("k♥ qs"))
    'KH QS'
    """
    if isinstance(text, str):
        text = text.replace(",", " ").split()
    try:
        items = iter(text)
    except TypeError:  # It is one card, and not several.
        items = iter([text])
    return [item if isinstance(item, (Card, Ranked)) else Card.parse(item) for item in items]


def parse_run(cards: Any) -> Run:
    """The run that was meant, whether it is given as one, as a single card or as text."""
    if isinstance(cards, (tuple, list)) and cards and isinstance(cards[0], Card):
        return cards
    if not (run := parse_cards(cards)):
        raise BadValue('A run has at least one card, as in pile.can_take(parse_cards("7H")).')
    return run


def codes(cards: Iterable[Card]) -> str:
    """The cards as text that `parse_cards` can read."""
    return " ".join(card.code for card in cards)
