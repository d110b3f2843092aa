"""Four solitaires written as a student would, from docs/variants.md and on public names."""

from itertools import combinations

from klondike_edu import (
    CardPile,
    DeckPile,
    DiscardPile,
    Draw,
    Move,
    Place,
    Redeal,
    Suit,
    SuitPile,
    TablePile,
    Variant,
)


def suit_places(pile_class):
    return [Place(suit.value, pile_class, "suit", 3 + n) for n, suit in enumerate(Suit)]


def table_places(pile_class, count, first_column=0):
    return [
        Place(f"table{n + 1}", pile_class, "table", first_column + n, row=1) for n in range(count)
    ]


def follows(higher, lower):
    """Whether `higher` is one rank above `lower`, with an ace above a king."""
    return (higher.rank - lower.rank) % 13 == 1


class Yukon(Variant):
    """No deck pile. Any face-up card moves with all that lies on it, in sequence or not."""

    settings = ("auto_flip",)

    def places(self):
        return suit_places(SuitPile) + table_places(TablePile, 7)

    def deal(self, cards, game):
        for number, pile in enumerate(game.table_piles):
            pile.add([cards.pop() for _ in range(number)])
            pile.turn_down()
            pile.add([cards.pop() for _ in range(5 if number else 1)])


class GolfColumn(CardPile):
    def refusal(self, cards):
        return "Nothing goes on a column."

    def runs(self):
        return [[self.top]] if self.cards else []


class GolfHole(CardPile):
    """Remembers every card that it was given, in a list that undo must put back."""

    def __init__(self, name):
        super().__init__(name)
        self.log = []

    def add(self, cards):
        super().add(cards)
        self.log.append(self.top)

    def refusal(self, cards):
        if self.top and abs(cards[0].rank - self.top.rank) != 1:
            return f"{cards[0]} is not one above or below {self.top}."
        return None

    def runs(self):
        return []


class Golf(Variant):
    """Clear the columns onto the discard pile, one rank up or down at a time."""

    def places(self):
        top = [Place("deck", DeckPile, "deck", 0), Place("discard", GolfHole, "discard", 1)]
        return top + table_places(GolfColumn, 7)

    def deal(self, cards, game):
        for pile in game.table_piles:
            pile.add([cards.pop() for _ in range(5)])
        game.discard_pile.add([cards.pop()])
        game.deck_pile.add(cards)
        game.deck_pile.turn_down()

    def other_moves(self, game):
        return [Draw()]

    def is_won(self, game):
        return not any(pile.cards for pile in game.table_piles)


class Reserve(CardPile):
    """Face down but for its top card."""

    def refusal(self, cards):
        return "Nothing goes on the reserve."

    def runs(self):
        return [[self.top]] if self.cards else []

    def take(self, count):
        taken = super().take(count)
        self.turn_up()
        return taken


class CanfieldSuitPile(SuitPile):
    def refusal(self, cards):
        if len(cards) > 1 or cards[0].suit != self.suit:
            return f"This pile takes {self.name}, one at a time."
        if self.top and not follows(cards[0], self.top):
            return f"{cards[0]} doesn't follow {self.top}."
        return None

    def runs(self):
        return []


class CanfieldPile(TablePile):
    def refusal(self, cards):
        if self.top and (cards[0].color == self.top.color or not follows(self.top, cards[0])):
            return f"{cards[0]} can't go on {self.top}."
        return None


class DrawThree(Draw):
    def do(self, game):
        game.discard_pile.add(game.deck_pile.draw(3))

    def __str__(self):
        return "draw"


class Canfield(Variant):
    """Suit piles start from the dealt rank and wrap round."""

    settings = ("redeals",)

    def places(self):
        return [
            Place("deck", DeckPile, "deck", 0),
            Place("discard", DiscardPile, "discard", 1),
            *suit_places(CanfieldSuitPile),
            Place("reserve", Reserve, "reserve", 0, row=1),
            *table_places(CanfieldPile, 4, first_column=3),
        ]

    def deal(self, cards, game):
        reserve = game.pile("reserve")
        reserve.add([cards.pop() for _ in range(12)])
        reserve.turn_down()
        reserve.add([cards.pop()])
        first = cards.pop()
        game.pile(first.suit.value).add([first])
        for pile in game.table_piles:
            pile.add([cards.pop()])
        game.deck_pile.add(cards)
        game.deck_pile.turn_down()

    def other_moves(self, game):
        return [DrawThree(), Redeal()]

    def after_move(self, game):
        for pile in game.table_piles:
            if not pile.cards and game.pile("reserve").cards:
                pile.add(game.pile("reserve").take(1))

    def refusal(self, run, source, target, game):
        if target.cards:
            return None
        if target in game.suit_piles:
            for pile in game.suit_piles:
                if pile.cards and pile.cards[0].rank != run[0].rank:
                    return f"A suit pile starts with the rank of {pile.cards[0]}."
        return None


class Remove(Move):
    """Take away the top cards of one or two piles, if they add up to 13."""

    def __init__(self, *names):
        self.names = names

    def __str__(self):
        return " ".join(["remove", *self.names])

    def refusal(self, game):
        piles = [game.pile(name) for name in self.names]
        if not all(pile.cards for pile in piles) or sum(pile.top.rank for pile in piles) != 13:
            return "The cards must add up to 13."
        if any(game.pile(name).cards for pile in piles for name in COVERS.get(pile.name, [])):
            return "A covered card can't be removed."
        return None

    def do(self, game):
        for name in self.names:
            game.pile("out").add(game.pile(name).take(1))

    def piles(self, game):
        return game.pile(self.names[0]), game.pile("out")


class Closed(CardPile):
    def refusal(self, cards):
        return "Cards leave in pairs."

    def runs(self):
        return []


SPOTS = {f"spot{row}{n}": (row, n) for row in range(4) for n in range(row + 1)}
COVERS = {
    name: [f"spot{row + 1}{n}", f"spot{row + 1}{n + 1}"]
    for name, (row, n) in SPOTS.items()
    if row < 3
}


class Pyramid(Variant):
    """A pyramid of four rows, cleared in pairs that add up to 13."""

    def places(self):
        return [
            Place("deck", DeckPile, "deck", 0),
            Place("discard", Closed, "discard", 1),
            Place("out", Closed, "out", 6),
            *(
                Place(name, Closed, "spot", 3 - row + 2 * n, row)
                for name, (row, n) in SPOTS.items()
            ),
        ]

    def deal(self, cards, game):
        for pile in game.piles_with_role("spot"):
            pile.add([cards.pop()])
        game.deck_pile.add(cards)
        game.deck_pile.turn_down()

    def other_moves(self, game):
        names = ["discard", *SPOTS]
        return [Draw(), *map(Remove, names), *(Remove(*pair) for pair in combinations(names, 2))]

    def is_won(self, game):
        return not any(pile.cards for pile in game.piles_with_role("spot"))
