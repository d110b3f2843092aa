"""How bad a pile looks. The position that costs least is tried first: no verdict depends on it."""

from itertools import pairwise

from klondike_edu.model.layout import Layout
from klondike_edu.model.piles import CardPile
from klondike_edu.players.quick import takes

AT_GOAL = 0  # A suit pile, or the one pile where cards end up.
CARD = 20  # It is on another pile.
FACE_DOWN = 55
SPLIT = 34  # A table card can't move with the one below it,
BREAK = 8  # or could not have been built on it,
BLOCK = 8  # or lies above a lower one,
OWN_SUIT = 0  # or above a lower one of its own suit.
LOW = 0
IN_USE = 25  # A table pile is not empty.
PARKED = 55  # A card is in a cell, or the like.
WAITING = 50  # A card is in the deck pile or the discard pile.


class Costs:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._pairs = layout, dict[tuple[int, int], int]()

    def of(self, pile: CardPile, role: str) -> int:
        layout = self._layout
        if role in ("deck", "discard"):  # With no suit piles, cards left to draw are an asset.
            return len(pile) * (CARD + WAITING if layout.suit_piles else -CARD * (role == "deck"))
        if role != "table":
            is_goal = role == "suit" or (len(layout.piles_with_role(role)) == 1 and not pile.runs())
            return AT_GOAL if is_goal else len(pile) * (CARD + PARKED)
        cards, hidden = pile.cards, pile.face_down
        cost = CARD * len(cards) + FACE_DOWN * hidden + IN_USE * bool(cards)
        for pair in pairwise(cards[hidden:]):
            if (ids := (id(pair[0]), id(pair[1]))) not in self._pairs:
                is_run = 2 in map(len, pile.holding(cards[:hidden] + pair).runs())
                is_built = takes(pile.holding(cards[:hidden] + pair[:1]), pair[1:])
                self._pairs[ids] = SPLIT * (not is_run) + BREAK * (not is_built)
            cost += self._pairs[ids]
        lowest, lows = 13, {}
        for card in cards if layout.suit_piles else ():
            if rank := card.rank:
                cost += LOW * (13 - lowest) // 6
                if rank > lowest:
                    cost += BLOCK
                else:
                    lowest = rank
                if rank > lows.get(card.suit, 13):
                    cost += OWN_SUIT
                else:
                    lows[card.suit] = rank
        return cost
