"""How bad a pile looks. The position that costs least is tried first: no verdict depends on it."""

from itertools import pairwise

from klondike_edu.model.cards import Run
from klondike_edu.model.layout import Layout
from klondike_edu.model.piles import CardPile
from klondike_edu.players.quick import takes
from klondike_edu.student_code.time_limit import watched

AT_GOAL = 0  # A card is on a suit pile, or on the one pile where cards end up.
CARD = 22  # It is on another pile.
FACE_DOWN = 45
SPLIT = 26  # A table card can't move with the one below it,
BREAK = 7  # or could not have been built on it.
BLOCK = 6  # It lies above a lower one,
OWN_SUIT = 18  # or above a lower one of its suit. The lower the lowest, the more that costs.
IN_USE = 30  # A table pile is not empty.
PARKED = 67  # A card is in a cell, or the like.
WAITING = 33  # A card is in the deck pile or the discard pile.


def cost_of(layout: Layout, pairs: dict[object, int], pile: CardPile, role: str) -> int:
    """`pairs` keeps what is found out about one card lying on another."""
    if role in ("deck", "discard"):  # With no suit piles, cards left to draw are an asset.
        return len(pile) * (CARD + WAITING if layout.suit_piles else -CARD * (role == "deck"))
    if role != "table":
        is_alone = len(layout.piles_with_role(role)) == 1
        is_goal = role == "suit" or (is_alone and not watched(pile.runs))
        return AT_GOAL if is_goal else len(pile) * (CARD + PARKED)
    cost = CARD * len(pile) + FACE_DOWN * pile.face_down + IN_USE * bool(pile.cards)
    for under, over in pairwise(pile.face_up):
        if (pair := (id(under), id(over))) not in pairs:
            pairs[pair] = watched(_mismatch, pile, (*pile.cards[: pile.face_down], under, over))
        cost += pairs[pair]
    lowest, by_suit = 13, dict[object, int]()
    for card in pile.cards if layout.suit_piles else ():
        if rank := card.rank:
            low = by_suit[card.suit] = min(by_suit.get(card.suit, rank), rank)
            cost += 13 - lowest + BLOCK * (rank > lowest) + OWN_SUIT * (rank > low)
            lowest = min(rank, lowest)
    return cost


def _mismatch(pile: CardPile, cards: Run) -> int:
    is_run = 2 in map(len, pile.holding(cards).runs())
    return SPLIT * (not is_run) + BREAK * (not takes(pile.holding(cards[:-1]), cards[-1:]))
