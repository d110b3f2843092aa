"""Solitaires for benchmarks/any_game.py, written on public names as a student would write them.

The last four were written after the search was finished, so it was tuned on none of them.
"""

from klondike_edu import (
    Card,
    CardPile,
    DeckPile,
    Draw,
    Klondike,
    Place,
    Rank,
    Suit,
    SuitPile,
    Variant,
)
from klondike_edu.variants import FreeCell
from klondike_edu.variants.freecell import CellPile, KeepingSuitPile


class TopCardPile(CardPile):
    def refusal(self, cards):
        return "Nothing goes here."

    def runs(self):
        return [(self.top,)] if self.cards else []


class AnySuitPile(TopCardPile):
    def refusal(self, cards):
        return None if not self.cards or cards[0].is_one_below(self.top) else "Build down."


class OneSuitPile(AnySuitPile):
    def refusal(self, cards):
        if self.cards and cards[0].suit != self.top.suit:
            return "Build in one suit."
        return super().refusal(cards)


class KingsPile(OneSuitPile):
    def refusal(self, cards):
        if not self.cards and cards[0].rank != Rank.KING:
            return "Only a king starts a pile."
        return super().refusal(cards)


class BakersGame(Variant):
    table_pile, tables, cells, in_cells, at_home = OneSuitPile, 8, 4, 0, 0

    def places(self):
        top = [(f"cell{n + 1}", CellPile, "cell") for n in range(self.cells)]
        top += [(suit.value, KeepingSuitPile, "suit") for suit in Suit]
        return [
            *[Place(*pile, column) for column, pile in enumerate(top)],
            *[Place(f"table{n + 1}", self.table_pile, "table", n, 1) for n in range(self.tables)],
        ]

    def deal(self, cards, layout):
        for pile in layout.suit_piles:
            pile.add([Card(Rank(n + 1), pile.suit) for n in range(self.at_home)])
        cards = [card for card in cards if card.rank > self.at_home]
        for cell in layout.piles_with_role("cell")[: self.in_cells]:
            cell.add([cards.pop()])
        for number, card in enumerate(reversed(cards)):
            layout.table_piles[number % self.tables].add([card])


class EightOff(BakersGame):
    table_pile, cells, in_cells = KingsPile, 8, 4


class SeahavenTowers(BakersGame):
    table_pile, tables, in_cells = KingsPile, 10, 2


class BeleagueredCastle(BakersGame):
    table_pile, cells, at_home = AnySuitPile, 0, 1


class TwoCells(FreeCell):
    gone = ("cell3", "cell4")

    def places(self):
        return [place for place in super().places() if place.name not in self.gone]


class OneCell(TwoCells):
    gone = ("cell2", "cell3", "cell4")


class ShortFreeCell(TwoCells):
    """Twenty cards, from nine to king, on four table piles with one cell."""

    gone = ("cell2", "cell3", "cell4", "table5", "table6", "table7", "table8")
    tables, in_cells, at_home = 4, 0, 8
    deal = BakersGame.deal


class ShortBakers(BakersGame):
    tables, cells, at_home = 4, 2, 8


class GolfDiscardPile(CardPile):
    def refusal(self, cards):
        return None if abs(cards[0].rank - self.top.rank) == 1 else "Go one rank up or down."

    def runs(self):
        return []


class Golf(Variant):
    tables, rows, highest = 7, 5, 13

    def places(self):
        top = [Place("deck", DeckPile, "deck", 0), Place("discard", GolfDiscardPile, "discard", 1)]
        return top + [
            Place(f"table{n + 1}", TopCardPile, "table", n, 1) for n in range(self.tables)
        ]

    def deal(self, cards, layout):
        cards = [card for card in cards if card.rank <= self.highest]
        for pile in [*layout.table_piles * self.rows, layout.discard_pile]:
            pile.add([cards.pop()])
        layout.deck_pile.add(cards)

    def other_moves(self, layout):
        return [Draw()]

    def is_won(self, layout):
        return not any(pile.cards for pile in layout.table_piles)


class ShortGolf(Golf):
    tables, rows, highest = 5, 3, 5


class Yukon(Variant):
    def places(self):
        return [place for place in Klondike().places() if place.role in ("suit", "table")]

    def deal(self, cards, layout):
        for down, pile in enumerate(layout.table_piles):
            pile.add([cards.pop() for _ in range(down)])
            pile.turn_down()
            pile.add([cards.pop() for _ in range(5 if down else 1)])


class AlternatingPile(AnySuitPile):
    def refusal(self, cards):
        if self.cards and cards[0].color == self.top.color:
            return "Build in alternating colours."
        return super().refusal(cards)


class ForecellPile(AlternatingPile):
    def refusal(self, cards):
        if not self.cards and cards[0].rank != Rank.KING:
            return "Only a king starts a pile."
        return super().refusal(cards)


class Forecell(BakersGame):
    table_pile, in_cells = ForecellPile, 4


def follows(higher, lower):
    """An ace follows a king."""
    return (higher.rank - lower.rank) % 13 == 1


class PenguinPile(CardPile):
    beak = None

    def refusal(self, cards):
        if not self.cards:
            return None if follows(self.beak, cards[0]) else "Start one rank below the beak."
        is_next = cards[0].suit == self.top.suit and follows(self.top, cards[0])
        return None if is_next else "Build down in one suit."

    def runs(self):
        runs = [self.cards[-1:]] if self.cards else []
        for card in reversed(self.cards[:-1]):
            if card.suit != self.top.suit or not follows(card, runs[-1][0]):
                break
            runs.append((card, *runs[-1]))
        return runs


class PenguinSuitPile(KeepingSuitPile):
    beak = None

    def refusal(self, cards):
        if len(cards) > 1 or cards[0].suit != self.suit:
            return "One card of this suit at a time."
        is_next = follows(cards[0], self.top) if self.cards else cards[0] == self.beak
        return None if is_next else "Build up from the beak's rank."


class Penguin(Variant):
    """The first card is the beak, and the others of its rank start the suit piles."""

    def places(self):
        return [
            *[Place(f"cell{n + 1}", CellPile, "cell", n) for n in range(7)],
            *[Place(suit.value, PenguinSuitPile, "suit", 7 + n) for n, suit in enumerate(Suit)],
            *[Place(f"table{n + 1}", PenguinPile, "table", n, 1) for n in range(7)],
        ]

    def deal(self, cards, layout):
        beak, dealt = cards[-1], 0
        for pile in layout.suit_piles + layout.table_piles:
            pile.beak = beak
        for card in reversed(cards):
            if card.rank == beak.rank and card != beak:
                layout.pile(card.suit.value).add([card])
            else:
                layout.table_piles[dealt % 7].add([card])
                dealt += 1


class KingAlbert(Variant):
    def places(self):
        return [
            *[Place(f"reserve{n + 1}", TopCardPile, "reserve", n) for n in range(7)],
            *[Place(suit.value, SuitPile, "suit", 7 + n) for n, suit in enumerate(Suit)],
            *[Place(f"table{n + 1}", AlternatingPile, "table", n, 1) for n in range(9)],
        ]

    def deal(self, cards, layout):
        for height, pile in enumerate(layout.table_piles, start=1):
            pile.add([cards.pop() for _ in range(height)])
        for pile in layout.piles_with_role("reserve"):
            pile.add([cards.pop()])


class HolePile(CardPile):
    def refusal(self, cards):
        is_next = follows(cards[0], self.top) or follows(self.top, cards[0])
        return None if is_next else "Go one rank up or down."

    def runs(self):
        return []


class BlackHole(Variant):
    def places(self):
        table = [Place(f"table{n + 1}", TopCardPile, "table", n, 1) for n in range(17)]
        return [Place("hole", HolePile, "hole", 8), *table]

    def deal(self, cards, layout):
        layout.pile("hole").add("AS")
        for number, card in enumerate(card for card in reversed(cards) if card.code != "AS"):
            layout.table_piles[number % 17].add([card])

    def is_won(self, layout):
        return not any(pile.cards for pile in layout.table_piles)
