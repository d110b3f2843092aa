CUT = "return cards[cut:] + cards[:cut]"
SHUFFLE = "random.Random(seed).shuffle(self.cards)"
DEAL = "[self.cards.pop() for _ in range(count)]"

WRONG = {
    "cut_cards": [
        ("wrong type", ("cards[cut:] + cards[:cut]", "tuple(cards[cut:] + cards[:cut])")),
        (
            "wrong cut_cards(cards, count)",
            ("cards[:cut]", "[card for card in cards if card not in cards[cut:]]"),
        ),
        ("The top of the list is its end", ("len(cards) - count", "count")),
        ("in order", ("cards[cut:] +", "cards[cut:][::-1] +")),
        ("alias for copy", (CUT, f"{CUT} if count else cards")),
        ("changes its argument", (CUT, "cards[:] = cards[cut:] + cards[:cut]; return cards[:]")),
        ("missing return", (CUT, "cards = cards[cut:] + cards[:cut]")),
    ],
    "deal_hands": [
        ("wrong number of hands", ("return hands", "return [hand for hand in hands if hand]")),
        ("wrong type", ("return hands", "return [tuple(hand) for hand in hands]")),
        ("number for range", ("range(players)", "players")),
        ("one list for all", ("[[] for _ in range(players)]", "[[]] * players")),
        ("one list for all", ("[[] for _ in range(players)]", "list([[]] * players)")),
        ("changes its argument", ("cards = list(cards)", "spare = cards")),
        ("from the end of the list", ("cards.pop()", "cards.pop(0)")),
        ("one hand for each player", ("[[] for _ in range(players)]", "[[], []]")),
    ],
    "Hand": [
        (
            "wrong hand.cards",
            ("self.cards.append(card)", "self.cards += [card] * (card not in self.cards)"),
        ),
        ("wrong spare.cards", ("return Hand(self.cards)", "import copy; return copy.copy(self)")),
        ("`tuple`, not `list`", ("list(cards)", "cards")),
        ("makes an empty hand", ("list(cards)", "[cards]")),
        (
            "shared list",
            ("()):\n        self.cards = list(cards)", "[]):\n        self.cards = cards"),
        ),
        ("keeps the caller's list", ("list(cards)", "cards or []")),
        ("spare.cards", ("return Hand(self.cards)", "return self")),
        ("returns another `Hand`", ("return Hand(self.cards)", "return list(self.cards)")),
        ("spare.cards", ("Hand(self.cards)", "Hand()")),
        ("started with", ("list(cards)", "[]")),
        ("then those added", ("append(card)", "insert(0, card)")),
    ],
    "MyDeck": [
        (
            "wrong type",
            (
                "return [self.cards.pop() for _ in range(count)]",
                "return tuple(self.cards.pop() for _ in range(count))",
            ),
        ),
        (
            "hardly shuffled",
            (
                "random.Random(seed).shuffle(self.cards)",
                "some = self.cards[:52]; random.Random(seed).shuffle(some); self.cards[:52] = some",
            ),
        ),
        ("needs a parameter, after `self`", ("deal(self, count)", "deal(self)")),
        ("You wrote `len`", ("__len__", "len")),
        (
            "__iter__ without iter",
            ("def shuffle", "def __iter__(self): return self.cards\n    def shuffle"),
        ),
        ("has 54 cards", ("jokers == 2", "False")),
        ("Black joker is missing", ("red=False", "red=True")),
        ("not a card", ("Card(rank, suit)", "(rank, suit)")),
        ("seed ignored", (SHUFFLE, "random.shuffle(self.cards)")),
        ("seed ignored", ("Random(seed)", "Random(7)")),
        ("not shuffled in place", (SHUFFLE, "random.Random(seed).shuffle(list(self.cards))")),
        ("shuffle returns None", (SHUFFLE, f"self.cards = {SHUFFLE}")),
        ("Dealt cards stay out", (SHUFFLE, f"self.__init__(2 * (len(self) > 52)); {SHUFFLE}")),
        ("from the top", ("pop()", "pop(0)")),
        ("from the top", (DEAL, f"{DEAL}[::-1]")),
        ("`[-0:]`", (DEAL, "[self.cards.pop() for _ in self.cards[-count:]]")),
        ("should hold 51", (DEAL, "self.cards[::-1][:count]")),
        ("misspelt method", ("__getitem__", "__get_item__")),
        (
            "uses Deck",
            """
            from klondike_edu import Deck

            class MyDeck:
                def __init__(self, jokers=0): self.cards = list(Deck(jokers))
                def __len__(self): return len(self.cards)
                def __getitem__(self, index): return self.cards[index]
                def shuffle(self, seed): random.Random(seed).shuffle(self.cards)
                def deal(self, count): return [self.cards.pop() for _ in range(count)]
            """,
        ),
    ],
    "Shoe": [
        (
            "joins unlike things",
            ("[card for deck in self.decks for card in deck]", "sum(self.decks, [])"),
        ),
        ("wrong len(shoe)", ("list(decks)", "[deck for deck in decks if len(deck)]")),
        ("no end to a loop", ("[index]", "[index % len(self)]")),
        ("method not called", ("len(self.all_cards())", "len(self.all_cards)")),
        ("copies the cards", ("list(decks)", "[list(deck) for deck in decks]")),
        ("number of cards in its decks", ("len(self.all_cards())", "len(self.decks)")),
        ("An index counts through", ("self.all_cards()[index]", "self.decks[index]")),
        ("An index counts through", ("[index]", "[abs(index)]")),
        ("should hold 5", ("in self.decks", "in self.decks[:2]")),
        (
            "must not change its decks",
            """
            class Shoe:
                def __init__(self, decks):
                    self.cards = decks[0]
                    for deck in decks[1:]:
                        self.cards += deck
                def __len__(self): return len(self.cards)
                def __getitem__(self, index): return self.cards[index]
            """,
        ),
    ],
}

RIGHT = {
    "cut_cards": [
        ("cards[cut:] + cards[:cut]", "cards[-count:] + cards[:-count]"),
        """
        def cut_cards(cards, n):
            result = cards.copy()
            for _ in range(n):
                result.insert(0, result.pop())
            return result
        """,
    ],
    "deal_hands": [
        """
        def deal_hands(cards, players):
            return [list(reversed(cards))[seat::players] for seat in range(players)]
        """
    ],
    "Hand": [
        ("return Hand(self.cards)", "import copy; return copy.deepcopy(self)"),
        """
        class Hand:
            def __init__(self, cards=None):
                self.cards = [] if cards is None else cards[:]
            def copy(self):
                twin = Hand()
                twin.cards = self.cards.copy()
                return twin
            def add(self, card):
                self.cards = self.cards + [card]
            def __len__(self):
                return len(self.cards)
        """,
        ("cards=()", "cards=[]"),
    ],
    "MyDeck": [
        """
        class MyDeck(list):
            def __init__(self, jokers=0):
                self.extend([Card(rank, suit) for suit in Suit for rank in Rank])
                self.extend([Joker(True), Joker(False)][:jokers])
            def shuffle(self, seed):
                random.Random(seed).shuffle(self)
            def deal(self, count):
                return [self.pop() for _ in range(count)]
        """,
        (
            "random.Random(seed).shuffle(self.cards)",
            "dice = random.Random(seed); self.cards.sort(key=lambda card: dice.random())",
        ),
        """
        class MyDeck:
            def __init__(self, jokers=0):
                self._left = [Joker(True), Joker(False)][:jokers]
                for suit in Suit:
                    self._left += [Card(rank, suit) for rank in Rank]
            def __len__(self): return len(self._left)
            def __iter__(self): yield from self._left
            def __getitem__(self, i): return self._left[i]
            def shuffle(self, number):
                random.seed(number)
                self._left = random.sample(self._left, len(self))
            def deal(self, n):
                keep = len(self) - n
                self._left, dealt = self._left[:keep], self._left[keep:]
                return dealt[::-1]
        """,
    ],
    "Shoe": [
        """
        class Shoe:
            def __init__(self, decks):
                self._decks = decks
            def __len__(self):
                return sum(len(deck) for deck in self._decks)
            def __getitem__(self, index):
                if index < 0:
                    index += len(self)
                for deck in self._decks:
                    if 0 <= index < len(deck):
                        return deck[index]
                    index -= len(deck)
                raise IndexError(index)
        """
    ],
}
