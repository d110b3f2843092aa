WRONG = {
    "WinRecord": [
        ("wrong type", ("return self.played - self.won", "return float(self.played - self.won)")),
        (
            "a question changes something",
            (
                "return self.played - self.won",
                "self.played -= self.won\n        return self.played",
            ),
        ),
        ("Is `=` missing?", ("self.won += 1", "self.won + 1")),
        ("Remove it, or give it a default", ("__init__(self)", "__init__(self, played)")),
        ("record = WinRecord()\n    record.won", ("self.won", "self.wins")),
        ("attribute never set", ("self.won", "self.wins")),
        ("counts every game", ("self.played += 1\n        self.won", "self.won")),
        ("counts the wins", ("self.won += 1", "self.won = 1")),
        ("missing self", ("self.won = 0", "won = 0")),
        ("misspelt method", ("__init__", "_init_")),
        ("missing return", ("return self.played", "self.played")),
        ("print for return", ("return self.played - self.won", "print(self.played - self.won)")),
        ("attribute hides method", ("self.won = 0", "self.won = self.lost = 0")),
        ("counts the losses", ("self.played - self.won", "self.won - self.played")),
        (
            "shared data",
            """
            class WinRecord:
                def __init__(self):
                    WinRecord.played = WinRecord.won = 0
                def add_win(self):
                    WinRecord.played += 1
                    WinRecord.won += 1
                def add_loss(self):
                    WinRecord.played += 1
                def lost(self):
                    return self.played - self.won
            """,
        ),
    ],
    "TurnableCard": [
        ("wrong card.label", ("self.label = label", "self.label = label.upper()")),
        ("wrong type", ("not self.face_up", "1 - self.face_up")),
        (
            "has to keep `face_up`",
            ("self.face_up = False", "face_up = False\n    def flip(): return 1"),
        ),
        ("missing self", ("self.face_up = False", "face_up = False")),
        ("missing self", ("turn_over(self)", "turn_over()")),
        ("print for return", ('return self.label if self.face_up else "##"', "print(self.label)")),
        ("the other side up", ("not self.face_up", "True")),
        ("when it is face down", (' if self.face_up else "##"', "")),
        ("only with two objects", ("self.label = label", "TurnableCard.label = label")),
    ],
    "next_in_suit": [
        (
            "wrong next_in_suit(card)",
            ("Card(Rank(card.rank + 1), card.suit)", "str(Card(Rank(card.rank + 1), card.suit))"),
        ),
        ("no such rank", ("Rank.KING", '"KING"')),
        ("`Rank.KING`", ("Rank.KING", "Rank.King")),
        ("class for instance", ("card.suit", "Card.suit")),
        ("changes a frozen object", ("return Card(", "card.rank += 1; return Card(")),
        ("with no quotes", ("return None", 'return "None"')),
        ("Rank", ("card.rank == Rank.KING", "False")),
        ("Nothing comes after", ("return None", "return Card(Rank.ACE, card.suit)")),
        ("number for rank", ("Rank(card.rank + 1)", "card.rank + 1")),
        ("After A♦ comes 2♦", ("card.suit", "Suit.CLUBS")),
        ("After Q♣ comes K♣", ("== Rank.KING", ">= Rank.QUEEN")),
        ("True for None", ("return None", "return False")),
    ],
    "Advice": [
        ("wrong repr(advice)", ("frozen=True", "frozen=True, repr=False")),
        ("wrong str(advice)", ("{self.card}", "{self.card.code}")),
        ("not frozen", ("(frozen=True)", "")),
        ("not a dataclass", ("@dataclass(frozen=True)", "")),
        ("wrong attributes", ("card: Card\n    pile: str", "pile: str\n    card: Card")),
        ("wrong attributes", ("card: Card", "card = Card")),
        ("has to stay as it was", ("Move {self.card}", "{self.card}")),
        ("no __str__", ("def __str__", "def text")),
        ("are equal when", ("frozen=True", "frozen=True, eq=False")),
        (
            "dull parts kept",
            ("pile: str", "pile: str\n    def __eq__(self, other): return str(self) == str(other)"),
        ),
    ],
    "MyCard": [
        (
            "wrong card == (9, Suit.HEARTS)",
            (
                "@dataclass(frozen=True)\nclass MyCard:",
                "from typing import NamedTuple\nclass MyCard(NamedTuple):",
            ),
        ),
        (
            "wrong len({card, MyCard(9, Suit.HEARTS)})",
            ("    def color", "    def __hash__(self): return id(self)\n    def color"),
        ),
        ("You wrote `colour`", ("color(", "colour(")),
        ("None for False", ("!= top.color()", "!= top.color() or None")),
        ("is red", ("Suit.HEARTS, Suit.DIAMONDS", "Suit.HEARTS")),
        ("same colour", ("self.color() != top.color()", "self.suit != top.suit")),
        ("same colour", ("self.color() != top.color()", "self.color != top.color")),
        ("exactly one rank lower", ("== top.rank - 1", "< top.rank")),
        ("K♣ doesn't fit on A♦", ("self.rank == top.rank - 1", "self.rank % 13 == top.rank - 1")),
        ("ace of clubs", ('"ace"', '"1"')),
        ("not frozen", ("frozen=True", "unsafe_hash=True")),
        ("no __hash__", ("(frozen=True)", "")),
        ("are equal when", ("frozen=True", "frozen=True, eq=False")),
        ("wrong attributes", ("rank: int\n    suit: Suit", "")),
        ("the kit's own", "class MyCard(Card):\n    pass"),
    ],
}

RIGHT = {
    "WinRecord": [
        (
            "return self.played - self.won",
            "self.losses = self.played - self.won\n        return self.losses",
        ),
        (
            "def lost(self):\n        ### BEGIN SOLUTION\n        return self.played - self.won",
            "def lost(s):\n        return s.played - s.won",
        ),
        """
        class WinRecord:
            played = won = losses = 0
            def add_win(self):
                self.won = self.won + 1
                self.played = self.won + self.losses
            def add_loss(self):
                self.losses = self.losses + 1
                self.played = self.won + self.losses
            def lost(self):
                return self.losses
        """,
    ],
    "TurnableCard": [
        """
        @dataclass
        class TurnableCard:
            label: str
            face_up: bool = False
            def turn_over(this):
                this.face_up = this.face_up == False
            def __str__(this):
                if this.face_up:
                    return f"{this.label}"
                return "##"
        """
    ],
    "next_in_suit": [
        """
        def next_in_suit(c):
            for rank in Rank:
                if rank > c.rank:
                    return Card(rank, c.suit)
        """
    ],
    "Advice": [
        ("frozen=True", "frozen=True, order=True"),
        """
        import dataclasses

        @dataclasses.dataclass(frozen=True, slots=True)
        class Advice:
            card: object
            pile: "str"
            def __str__(self):
                return "Move " + str(self.card) + " to " + self.pile + "."
        """,
    ],
    "MyCard": [
        """
            class MyCard:
                def __init__(self, rank, suit):
                    vars(self).update(rank=rank, suit=suit)
                def __setattr__(self, name, value):
                    raise TypeError("A card never changes.")
                def color(self):
                    return "black" if self.suit in ("clubs", "spades") else "red"
                def fits_on(self, top):
                    return (top.rank - self.rank, top.color() == self.color()) == (1, False)
                def __str__(self):
                    names = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
                    return f"{names.get(self.rank, self.rank)} of {self.suit}"
                def __eq__(self, other):
                    return type(other) is MyCard and vars(self) == vars(other)
                def __hash__(self):
                    return self.rank
            """,
        """
        class MyCard:
            def __init__(self, rank, suit):
                self._key = (rank, suit)
            rank = property(lambda self: self._key[0])
            suit = property(lambda self: self._key[1])
            def color(self):
                return self.suit.color
            def fits_on(self, other):
                return other.rank - self.rank == 1 and other.color() != self.color()
            def __str__(self):
                names = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split()
                return f"{names[self.rank - 1]} of {self.suit}"
            def __eq__(self, other):
                return self._key == other._key if isinstance(other, MyCard) else NotImplemented
            def __hash__(self):
                return hash(self._key)
        """,
    ],
}
