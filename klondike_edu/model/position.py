"""Where the cards lie, written like this.

    deck: 4C 9H KS
    hearts: AH 2H
    table1: [5C 8D] KH QS

One pile a line, bottom card first, face-down table cards in brackets.
"""

import re
from collections import Counter
from dataclasses import dataclass

from klondike_edu.model.cards import codes, parse_cards
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.model.piles import SuitPile
from klondike_edu.model.values import BadValue


@dataclass(frozen=True)
class Position:
    text: str

    def lay_out(self, game: Layout) -> None:
        """Put the cards on a layout's empty piles."""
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
            is_in_order = all((c.rank, c.suit) == (n, pile.name) for n, c in enumerate(up, start=1))
            if type(pile).refusal is SuitPile.refusal and not is_in_order:
                raise BadValue(f"The {pile.name} must run up from its own ace, not {codes(up)}.")
            pile.add(down)
            pile.turn_down()
            pile.add(up)


def check_start(game: Layout, was_dealt: bool) -> None:
    """Refuse a start that no game could be played from, while its cause is still easy to name."""
    variant, counts = game.rules.variant, Counter(card for pile in game.piles for card in pile)
    for card, count in counts.items():
        if count > 1:
            raise BadValue(f"{card.code} appears {count} times, but a deck has only one.")
        if card.is_joker and not game.rules.jokers:
            raise BadValue(f"{card.code} is a joker, so this position needs jokers=2.")
    for pile in (game.deck_pile, game.discard_pile):
        if pile.cards and pile not in game.piles:
            raise BadValue(f'{variant} needs a place with the role "{pile.name}".')
    if was_dealt and not counts:
        raise BadValue(f"{variant}.deal put down no cards. Has each place the right role?")
    moves = variant.other_moves(game)
    if not (isinstance(moves, list | tuple) and all(isinstance(move, Move) for move in moves)):
        raise BadValue(f"{variant}.other_moves must return a list like [Draw()], not {moves!r}.")
