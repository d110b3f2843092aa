def with_kit(code):
    return "from klondike_edu import DeckPile, DiscardPile, SuitPile, TablePile\n" + code


WRONG = {
    "MyDiscardPile": [
        (
            "uses DiscardPile",
            (
                "return [(self.top,)] if self.cards else []",
                "from klondike_edu import DiscardPile\n        return DiscardPile.runs(self)",
            ),
        ),
        ("not a list of runs", ("(self.top,)", "self.top")),
        ("offers a bad run", ("(self.top,)", "self.cards")),
        ("no cards in it", ("[(self.top,)] if self.cards else []", "[self.cards[-1:]]")),
        ("changes the pile", ("(self.top,)", "self.take(1)")),
        ("should refuse it", ("return f", "return None if cards[0].code == '7D' else f")),
        ("the kit's `DiscardPile`", with_kit("MyDiscardPile = DiscardPile")),
        (
            "uses DiscardPile",
            ("class MyDiscardPile(TopCardPile)", with_kit("class MyDiscardPile(DiscardPile)")),
        ),
    ],
    "MySuitPile": [
        (
            "takes it although a suit pile takes one card at a time",
            ("len(cards) > 1", "len(cards) == 2"),
        ),
        (
            "takes it although it is not the next rank",
            ("card.rank != len(self) + 1", "card.rank != len(self) % 13 + 1"),
        ),
        ("one card at a time", ("len(cards) > 1", "False")),
        ("another suit", ("card.suit != self.name", "self.top and card.suit != self.top.suit")),
        ("not the next rank", ("card.rank != len(self) + 1", "card.rank > len(self) + 1")),
        ("refuses a good card", ("!= len(self) + 1", "!= len(self) + 1 or card.rank == 13")),
        ("leaves out a run", ("def refusal", "def runs(self): return []\n    def refusal")),
        ("uses Rules", ("card = cards[0]", "return Rules().suit_pile.refusal(self, cards)")),
    ],
    "MyTablePile": [
        ("not a list of runs", ("self.cards[start:]", "list(self.cards[start:])")),
        (
            "changes the pile",
            ("return [self.cards[start:]", "self.turn_up()\n        return [self.cards[start:]"),
        ),
        ("only a king", ("card.rank == 13", "True")),
        ("same colour", ("card.color == top.color", "card.suit == top.suit")),
        ("run", ("cards[0]", "cards[-1]")),
        ("No face-down card does", ("range(self.face_down, len(self))", "range(len(self))")),
        ("offers a bad run", ("self.cards[start:]", "self.cards[start : start + 1]")),
        (
            "uses TablePile",
            with_kit(
                "class MyTablePile(CardPile):\n"
                "    def refusal(self, cards): return TablePile('t', self.cards).refusal(cards)\n"
                "    def runs(self): return TablePile.runs(self)"
            ),
        ),
    ],
    "MyDeckPile": [
        ("wrong list(pile.draw(0))", ("len(drawn) < count", "len(drawn) < (count or 99)")),
        ("wrong type", ("return drawn", "return iter(drawn)")),
        ("the top card first", ("return drawn", "return drawn[::-1]")),
        ("draws too many", ("self.cards and ", "")),
        ("pile.refill(", ("cards[::-1]", "cards")),
        ("is face down", ("return len(self)", "return 0")),
        ("@property", ("@property", "")),
        ("No card may be picked up", ("return []", "return [self.cards[-1:]]")),
    ],
    "MyVariantPile": [
        ("prints", ("return None", 'return print("Round the corner!")')),
        (
            "not a list of runs",
            (
                "    def refusal",
                "    def runs(self): return [list(run) for run in super().runs()]\n    def refusal",
            ),
        ),
        ("no new rule", ("return None", "pass")),
        ("refuses no card at all", ("return super().refusal(cards)", "return None")),
        ("Is `return` missing", ("return super()", "super()")),
        ("takes nothing", ("card, top = cards[0], self.top", "return 'No.'")),
        ("neither reason nor None", ("return None", "return True")),
        ("AttributeError", ("top is not None and ", "")),
        ("no docstring", ('"""Builds', '# """Builds')),
        ("refusal changes the pile", ("return None", "return self.add(cards)")),
        (
            "starts at a face-up card",
            ("def refusal", "def runs(self): return [self.cards]\n    def refusal"),
        ),
    ],
}

RIGHT = {
    "MyDiscardPile": [
        """
        class GivesItsTop(CardPile):
            def runs(self):
                return list(zip(self.cards[-1:]))


        class MyDiscardPile(GivesItsTop):
            def refusal(self, run):
                return "No."
        """
    ],
    "MySuitPile": [
        """
        class MySuitPile(MyDiscardPile):
            def refusal(self, run):
                if [(card.rank, card.suit) for card in run] != [(len(self) + 1, self.name)]:
                    return "That is not the next card."
        """
    ],
    "MyTablePile": [
        """
        class MyTablePile(CardPile):
            def refusal(self, run):
                wanted = self.top.rank - 1 if self.top else 13
                if run[0].rank != wanted or (self.top and self.top.color is run[0].color):
                    return "It doesn't fit."

            def runs(self):
                return [self.cards[-size:] for size in range(1, len(self.face_up) + 1)]
        """
    ],
    "MyDeckPile": [
        """
        class MyDeckPile(MyDiscardPile):
            face_down = property(len)

            def runs(self):
                return []

            def draw(self, count):
                return tuple(reversed(self.take(min(count, len(self)))))

            def refill(self, cards):
                for card in reversed(cards):
                    self.add([card])
        """
    ],
    "MyVariantPile": [
        """
        class MyVariantPile(MyTablePile):
            "Only the top card can be picked up."

            def runs(self):
                return super().runs()[-1:]
        """,
        """
        class MyVariantPile(MyTablePile):
            "No pile may have more than six cards face up."

            def refusal(self, cards):
                return "Too tall." if len(self.face_up) + len(cards) > 6 else super().refusal(cards)
        """,
        """
        class MyVariantPile(MyTablePile):
            "Any card may start the seventh pile."

            def refusal(self, cards):
                if self.cards or self.name != "table7":
                    return super().refusal(cards)
        """,
    ],
}
