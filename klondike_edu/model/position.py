"""Where the cards lie: dealt from a deck, or read from text like this.

    deck: 4C 9H KS
    hearts: AH 2H
    table1: [5C 8D] KH QS

One pile a line, bottom card first, face-down table cards in brackets.
"""

import re
from collections import Counter

from klondike_edu.model.cards import Card, Suit, codes, parse_cards
from klondike_edu.model.deck import Deck

SUIT_NAMES = tuple(suit.value for suit in Suit)
TABLE_NAMES = tuple(f"table{number}" for number in range(1, 8))
PILE_NAMES = ("deck", "discard", *SUIT_NAMES, *TABLE_NAMES)

# For each pile's name: the cards in brackets, and the cards after them.
Position = dict[str, tuple[list[Card], list[Card]]]


def deal_position(number: int, jokers: int) -> Position:
    """Shuffle a deck and deal it, row by row from right to left."""
    deck = Deck(jokers)
    deck.shuffle(number)
    cards = list(deck)
    position: Position = {name: ([], []) for name in TABLE_NAMES}
    for row in range(1, 7):
        for name in reversed(TABLE_NAMES[row:]):
            position[name][0].append(cards.pop())
    for name in reversed(TABLE_NAMES):
        position[name][1].append(cards.pop())
    position["deck"] = ([], cards)
    return position


def parse_position(text: str, jokers: int) -> Position:
    """Read a position, and refuse one that no game could be played from."""
    position: Position = {}
    for line in filter(str.strip, str(text).removeprefix("\ufeff").splitlines()):
        parts = re.fullmatch(r"([^:]*):(?:\s*\[([^][]*)\])?([^][]*)", line)
        if parts is None:
            raise ValueError(f"Can't read {line.strip()!r}. Write a pile as: table1: [5C 8D] KH")
        name = parse_pile_name(parts[1])
        down, up = parse_cards(parts[2] or ""), parse_cards(parts[3])
        if name in position:
            raise ValueError(f"There are two lines for {name}. Put its cards on one line.")
        if down and name not in TABLE_NAMES:
            raise ValueError(f"Only a table pile has cards in brackets. Remove them from {name}.")
        if name in SUIT_NAMES and any(
            (card.rank, card.suit) != (rank, name) for rank, card in enumerate(up, start=1)
        ):
            raise ValueError(f"The {name} pile must run up from its own ace, not {codes(up)}.")
        position[name] = (down, up)
    for card, count in Counter(c for down, up in position.values() for c in down + up).items():
        if count > 1:
            raise ValueError(f"{card.code} appears {count} times, but a deck has only one.")
        if card.is_joker and not jokers:
            raise ValueError(f"{card.code} is a joker, so this position needs jokers=2.")
    return position


def parse_pile_name(text: str) -> str:
    name = str(text).strip().lower()
    if name not in PILE_NAMES:
        choices = f"deck, discard, {', '.join(SUIT_NAMES)} and table1 to table7"
        raise ValueError(f"There is no pile called {name!r}. The piles are {choices}.")
    return name
