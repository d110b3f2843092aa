"""Where the cards lie, written like this.

    deck: 4C 9H KS
    hearts: AH 2H
    table1: [5C 8D] KH QS

One pile a line, bottom card first, face-down table cards in brackets.
"""

import re
from dataclasses import dataclass

from klondike_edu.model.cards import codes, parse_cards
from klondike_edu.model.layout import Layout
from klondike_edu.model.piles import SuitPile
from klondike_edu.model.values import BadValue


@dataclass(frozen=True)
class Position:
    text: str

    def lay_out(self, game: Layout) -> None:
        """Put the cards on empty piles, or refuse a position that no game could be played from."""
        for line in filter(str.strip, self.text.removeprefix("\ufeff").splitlines()):
            parts = re.fullmatch(r"([^:]*):(?:\s*\[([^][]*)\])?([^][]*)", line)
            if parts is None:
                raise BadValue(f"Can't read {line.strip()!r}. Write a pile as: table1: [5C 8D] KH")
            pile = game.pile(parts[1].strip())
            down, up = parse_cards(parts[2] or ""), parse_cards(parts[3])
            if pile.cards:
                raise BadValue(f"There are two lines for {pile.name}. Put its cards on one line.")
            if down and pile in (game.deck_pile, game.discard_pile, *game.suit_piles):
                raise BadValue(f"Only a table pile has cards in brackets, and {pile.name} isn't.")
            in_order = [(rank, pile.name) for rank in range(1, len(up) + 1)]
            if type(pile) is SuitPile and [(card.rank, card.suit) for card in up] != in_order:
                raise BadValue(f"The {pile.name} must run up from its own ace, not {codes(up)}.")
            pile.add(down)
            pile.turn_down()
            pile.add(up)
