"""Spiderette: build down in any suit, but gather each suit from king to ace to take it away."""

from collections.abc import Sequence
from itertools import pairwise

from klondike_edu import (
    Card,
    CardPile,
    DeckPile,
    Klondike,
    Layout,
    Move,
    Place,
    Suit,
    SuitPile,
    TablePile,
    Variant,
)

Run = Sequence[Card]


class SpiderettePile(TablePile):
    """Builds down in any suit, but gives only a run in one suit. Any card may start it."""

    def refusal(self, cards: Run) -> str | None:
        if self.top_is_face_down:
            return super().refusal(cards)
        if self.top is None or cards[0].is_one_below(self.top):
            return None
        return f"{cards[0]} can't go on {self.top}: it must be exactly one rank lower."

    def runs(self) -> list[Run]:
        return [run for run in super().runs() if is_in_one_suit(run)]


class WholeSuitPile(SuitPile):
    """Takes its whole suit at once, and keeps it."""

    def refusal(self, cards: Run) -> str | None:
        if len(cards) == 13 and is_in_one_suit(cards) and cards[0].suit == self.suit:
            return None
        return f"Only a whole run of {self.suit}, from the king down to the ace, can go here."

    def runs(self) -> list[Run]:
        return []


def is_in_one_suit(run: Run) -> bool:
    return all(
        card.is_one_below(under) and card.suit == under.suit for under, card in pairwise(run)
    )


class Deal(Move):
    """Put a card face up on each table pile, from the left, while cards last."""

    def refusal(self, game: Layout) -> str | None:
        return None if game.deck_pile.cards else "The deck pile is empty: there is nothing to deal."

    def piles(self, game: Layout) -> tuple[CardPile, CardPile]:
        return game.deck_pile, game.table_piles[0]

    def do(self, game: Layout) -> None:
        for pile in game.table_piles:
            pile.add(game.deck_pile.draw(1))


class Spiderette(Variant):
    settings = ("auto_flip",)

    def places(self) -> list[Place]:
        return [
            Place("deck", DeckPile, "deck", column=0),
            *[Place(s.value, WholeSuitPile, "suit", column=3 + n) for n, s in enumerate(Suit)],
            *[Place(f"table{n + 1}", SpiderettePile, "table", column=n, row=1) for n in range(7)],
        ]

    def deal(self, cards: list[Card], game: Layout) -> None:
        Klondike().deal(cards, game)

    def other_moves(self, game: Layout) -> list[Move]:
        return [Deal()]
