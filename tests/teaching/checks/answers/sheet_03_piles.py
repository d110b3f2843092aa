WRONG = {
    "is_run": [
        ("wrong type", ("return True", "return 1")),
        (
            "wrong is_run(cards)",
            ("card.rank != under.rank - 1", "(under.rank - card.rank) % 13 != 1"),
        ),
        ("None for True", ("    return True", "        return True")),
        ("index past the end", ("range(1, len(cards))", "range(1, len(cards) + 1)")),
        ("same colour", ("card.color == under.color", "card.suit == under.suit")),
        ("exactly one rank lower", ("!= under.rank - 1", ">= under.rank")),
        ("wrong is_run", ("under.rank - 1", "under.rank + 1")),
        ("so this is a run", ("range(1, len(cards))", "range(len(cards))")),
        ("lies on", ("range(1, len(cards))", "range(1, len(cards), 2)")),
        ("lies on", ("return False\n", "return False\n        return True\n")),
        ("so this is a run", ("return True", "return len(cards) > 0")),
        ("changes its argument", ("return True", "cards.clear()\n    return True")),
    ],
    "RedealCounter": [
        ("wrong counter.left", ("self._limit = limit", "self._limit = limit or 3")),
        ("not a property", ("@property\n    def left", "def left")),
        ("public attribute", ("self._limit", "self.limit")),
        ("must refuse", ("self.left == 0", "self.left < 0")),
        ("return for raise", ("raise ValueError", "return ValueError")),
        ("RecursionError", ("return self._used", "return self.used")),
        ("changes, then checks", ("    raise", "    self._used += 1\n            raise")),
        (
            "one fact stored twice",
            """
            class RedealCounter:
                def __init__(self, limit):
                    self._used, self._left = 0, limit
                @property
                def used(self): return self._used
                @property
                def left(self): return self._left
                def use(self):
                    if self._left == 0:
                        raise ValueError("None left.")
                    self._used += 1
                    self._left -= 1
            """,
        ),
    ],
    "SafePile": [
        ("wrong SafePile(cards)", ("set(together)", "set(map(id, together))")),
        ("refuses a good call", ("set(together)", "{(card.rank, card.suit) for card in together}")),
        ("joins unlike things", ("self._cards + list", "self.cards + list")),
        ("leaks its list", ("tuple(self._cards)", "self._cards")),
        (
            "keeps the caller's list",
            ("self.add_all(cards)", "self.add_all(cards); self._cards = cards"),
        ),
        ("can't start with", ("self.add_all(cards)", "self._cards = list(cards)")),
        ("changes, then checks", ("together = self", "together = self._cards = self")),
        (
            "in the pile twice",
            (
                "len(set(together)) < len(together)",
                "set(cards) & set(self._cards) if self._cards else len(set(cards)) < len(cards)",
            ),
        ),
        ("on top, in order", ("self._cards + list(cards)", "list(cards) + self._cards")),
    ],
    "FreeCell": [
        (
            "Expected: ValueError",
            ('ValueError("The cell is empty.")', 'IndexError("The cell is empty.")'),
        ),
        (
            "wrong cell.refusal(card)",
            ("if self._card is not None:", "if self._card not in (None, card):"),
        ),
        ("a question changes something", ("        return None", "        self._card = card")),
        ("raise for return", ('return f"There is no room', "raise ValueError  # ")),
        ("wrong kind of error", ("ValueError(reason)", "Exception(reason)")),
        ("raises a string", ('ValueError("The cell is empty.")', '"The cell is empty."')),
        ("True for None", ("        return None", "        return True")),
        ("must refuse", ("if reason is not None", "if False")),
        ("The cell is empty now", ("        self._card = None\n        return", "        return")),
        ("returns the card that was", ("return card", "return self._card")),
        ("no card to give", ("if self._card is None", "if False")),
        ("public attribute", ("self._card", "self.held")),
        ("not a property", ("@property", "")),
    ],
    "GolfPile": [
        ("ValueError", ("if len(self._cards) == 1", "if self.top == self._cards[0]")),
        (
            "wrong list(pile.cards)",
            ("return self._cards.pop()", "card = self.top; self._cards.remove(card); return card"),
        ),
        ("a card for cards", ("[first]", "list(first)")),
        ("is exactly one rank", ("abs(card.rank - self.top.rank)", "card.rank - self.top.rank")),
        ("is not exactly one rank", ("!= 1", "> 1")),
        ("is not exactly one rank above or below A", ("!= 1", "not in (1, 12)")),
        ("is exactly one rank", ("self.top.rank", "self._cards[0].rank")),
        ("leaks its list", ("tuple(self._cards)", "self._cards")),
        ("never be empty", ("len(self._cards) == 1", "not self._cards")),
        ("bottom card first", ("self._cards.pop()", "self.top")),
        ("ValueError is raised", ("raise ValueError(reason)", "return reason")),
    ],
}

RIGHT = {
    "is_run": [
        """
        def is_run(run):
            pairs = zip(run, run[1:])
            return all(a.rank - b.rank == 1 and a.color != b.color for a, b in pairs)
        """
    ],
    "RedealCounter": [
        ("    def __init__", '    __slots__ = ("_limit", "_used")\n    def __init__'),
        """
        class RedealCounter:
            def __init__(self, most):
                self.__most = self.__left = most
            used = property(lambda self: self.__most - self.__left)
            left = property(lambda self: self.__left)
            def use(self):
                if not self.__left:
                    raise ValueError
                self.__left -= 1
        """,
    ],
    "SafePile": [
        ("tuple(self._cards)", "list(self._cards)"),
        """
        class SafePile:
            def __init__(self, cards):
                self._cards = ()
                self.add_all(cards)
            @property
            def cards(self):
                return self._cards
            def add_all(self, cards):
                for card in cards:
                    if card in self._cards or cards.count(card) > 1:
                        raise ValueError(f"Two of {card}!")
                self._cards += tuple(cards)
        """,
    ],
    "FreeCell": [
        """
        class FreeCell:
            def __init__(self):
                self._held = []
            @property
            def card(self):
                return self._held[0] if self._held else None
            def refusal(self, card):
                if self._held:
                    return "Full."
            def put(self, card):
                if self.refusal(card):
                    raise ValueError("Full.")
                self._held.append(card)
            def take(self):
                if not self._held:
                    raise ValueError("Empty.")
                return self._held.pop()
        """
    ],
    "GolfPile": [
        """
        class GolfPile:
            def __init__(self, card):
                self._first, self._rest = card, []
            @property
            def cards(self):
                return [self._first] + self._rest
            @property
            def top(self):
                return self.cards[-1]
            def refusal(self, card):
                return None if card.rank in (self.top.rank - 1, self.top.rank + 1) else "No."
            def add(self, card):
                if self.refusal(card):
                    raise ValueError("No.")
                self._rest.append(card)
            def take(self):
                if self._rest:
                    return self._rest.pop()
                raise ValueError("No.")
        """
    ],
}
