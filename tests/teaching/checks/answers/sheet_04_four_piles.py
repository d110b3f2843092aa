WRONG = {
    "SameColorPile": [
        (
            "refusal changes the pile",
            ("card, top = cards[0], self.top", "self.turn_down(); card, top = cards[0], self.top"),
        ),
        (
            "prints",
            ("card, top = cards[0], self.top", "card, top = cards[0], self.top; print(card)"),
        ),
        ("they differ in colour", ("card.color != top.color", "False")),
        ("refuses a good card", ("card.color != top.color", "card.suit != top.suit")),
        ("not exactly one rank lower", ("card.rank != top.rank - 1", "card.rank >= top.rank")),
        ("took K♣ on A♣", ("card.rank != top.rank - 1", "(top.rank - card.rank) % 13 != 1")),
        ("run", ("cards[0]", "cards[-1]")),
        (
            "when it was empty",
            (
                "if top is None:",
                "if top is None and card.rank < 13: return 'No.'\n        if top is None:",
            ),
        ),
        (
            "took 2♠ on 9♣",
            ("if top is None:", "if top is None or (card.code, top.code) == ('2S', '9C'):"),
        ),
        ("Your pile", ("self.top\n", "self.cards[0] if self.cards else None\n")),
    ],
    "OtherSuitPile": [
        ("refuses a good card", ("card.suit == top.suit", "card.color == top.color")),
        ("of the same suit", ("card.suit == top.suit", "False")),
        ("Your pile", ("top.rank - 1", "top.rank + 1")),
        ("not started", "class OtherSuitPile(TablePile):\n    pass"),
    ],
    "CappedPile": [
        ("goes over the limit with a run", ("len(self) +", "len(self.face_up) +")),
        ("wrong parameters", ("cards=(), face_down=0, limit=8", "cards=(), limit=8, face_down=0")),
        ("Leave out `self`", ("__init__(name,", "__init__(self, name,")),
        ("super without brackets", ("super().__init__", "super.__init__")),
        ("super without brackets", ("super().refusal", "super.refusal")),
        ("missing super().__init__()", ("super().__init__(name, cards, face_down)", "pass")),
        ("wrong pile.face_down", ("(name, cards, face_down)", "(name, cards)")),
        ("goes over the limit", ("len(cards) >", "1 >")),
        ("stops short of the limit", ("> self.limit", ">= self.limit")),
        ("missing return", ("return super()", "super()")),
        ("shared data", ("self.limit = limit", "CappedPile.limit = limit")),
    ],
    "movable_cards": [
        ("changes the result", ("    return cards", "    return list(dict.fromkeys(cards))")),
        (
            "class BottomPile(TablePile):",
            "def movable_cards(piles): return [c for p in piles for r in p.runs()[:1] for c in r]",
        ),
        ("changes the result", ("run[0]", "run[-1]")),
        ("changes the result", ("run[0]", "run")),
        (
            "uses isinstance",
            ("cards.append(run[0])", "cards += [run[0]] * isinstance(pile, object)"),
        ),
        (
            "does not ask the pile",
            """
            def movable_cards(piles):
                cards = []
                for pile in piles:
                    cards += pile.face_up if pile.name.startswith("table") else pile.face_up[-1:]
                return cards
            """,
        ),
    ],
    "SpiderPile": [
        (
            "not a list of runs",
            (
                "return [run for run in super().runs() if self.is_in_order(run)]",
                "return (run for run in super().runs() if self.is_in_order(run))",
            ),
        ),
        ("offers a bad run", ("over.suit != under.suit", "over.color != under.color")),
        ("offers a bad run", (" or over.rank != under.rank - 1", "")),
        ("offers a bad run", ("range(len(run) - 1)", "range(min(len(run) - 1, 1))")),
        ("offers a bad run", ("super().runs()", "[self.cards[i:] for i in range(len(self))]")),
        ("leaves out a run", ("self.is_in_order(run)]", "self.is_in_order(run)][:1]")),
    ],
}

RIGHT = {
    "SameColorPile": [
        ("card, top = cards[0], self.top", "self.card = card = cards[0]; top = self.top"),
        """
        class SameColorPile(TablePile):
            def refusal(self, run):
                if not self or (run[0].color, run[0].rank + 1) == (self.top.color, self.top.rank):
                    return
                return "No."
        """,
    ],
    "OtherSuitPile": [
        """
        class OtherSuitPile(SameColorPile):
            def refusal(self, cards):
                for top in self.cards[-1:]:
                    if top.suit is cards[0].suit or top.rank - cards[0].rank != 1:
                        return "Όχι."
        """
    ],
    "CappedPile": [("super().refusal(cards)", "TablePile.refusal(self, cards)")],
    "movable_cards": [
        """
        def movable_cards(piles):
            return [first for pile in piles for first, *_ in pile.runs()]
        """
    ],
    "SpiderPile": [
        ("[run for run in super().runs()", "[list(run) for run in super().runs()[::-1]")
    ],
}
