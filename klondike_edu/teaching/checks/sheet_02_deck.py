"""Checks for sheet 02: composition, the container protocol, seeds and aliasing."""

from collections import Counter

from klondike_edu import Card, Deck, parse_cards
from klondike_edu.teaching.authoring import Trial, exercise

SPADES = parse_cards("AS 2S 3S 4S 5S 6S 7S 8S 9S")
KING = Card.parse("KH")


@exercise(
    "cut_cards",
    hints=[
        "Two slices give the two parts, and `+` joins two lists into a new one.",
        "The cut is at index `len(cards) - count`. The top part is everything from there on.",
        "Slices and `+` leave a list alone. `pop`, `insert` and `+=` change it.",
    ],
)
def cut_cards(trial: Trial) -> None:
    for cards in [*(SPADES[:size] for size in (3, 2, 1, 0, 4, 5)), parse_cards("9D 2C KH 5S")]:
        for count in [*range(1, len(cards) + 1), 0]:
            rest = len(cards) - count
            trial.case()
            result = trial.expect(
                "cut_cards(cards, count)",
                cards[rest:] + cards[:rest],
                f"The top of the list is its end. Move {count} from there to the start, in order.",
                cards=(given := list(cards)),
                count=count,
            )
            why = "Your function changed the list that it was given."
            trial.expect("cards", cards, why, mistake="changes its argument")
            why = "Return a new list, even when no card moves. This one is an alias of `cards`."
            trial.require(result is not given, why, mistake="alias for copy")


@exercise(
    "deal_hands",
    hints=[
        "Try `hands = [[]] * 2` in a new cell, and then `object_diagram(hands=hands)`.",
        "`*` repeats one list. A comprehension or a loop can make a new `[]` for each player.",
        "`cards` is an alias of the caller's list, and `pop` empties it. Work on a copy.",
    ],
)
def deal_hands(trial: Trial) -> None:
    for cards in [*(SPADES[:size] for size in (2, 3, 1, 0, 5, 9)), parse_cards("9D 2C KH 5S")]:
        for players in (2, 1, 3, 4):
            trial.case()
            hands = trial.run("deal_hands(cards, players)", cards=list(cards), players=players)
            if isinstance(hands, list) and len(hands) > 1 and hands[0] is hands[1]:
                why = "Every player has the same hand: these are aliases of one list."
                trial.fail(why, mistake="one list for all", result=hands)
            if isinstance(hands, list) and len(hands) != players:
                why = f"There has to be one hand for each player, and `players` is {players} here."
                trial.fail(why, mistake="wrong number of hands", result=hands)
            trial.case()
            trial.expect(
                "deal_hands(cards, players)",
                [cards[::-1][seat::players] for seat in range(players)],
                "The cards go round one at a time, from the end of the list.",
                cards=list(cards),
                players=players,
            )
            why = "The hands are right, but your function changed the list that it was given."
            trial.expect("cards", cards, why, mistake="changes its argument")


@exercise(
    "Hand",
    methods=["add", "copy", "__len__"],
    hints=[
        "Look at each `=` that has a list on its right. Does it make a new list?",
        "`list(cards)` makes a copy. With that, the default can be the empty tuple, `()`.",
        "Once `__init__` copies what it is given, `copy` can be `return Hand(self.cards)`.",
    ],
)
def hand(trial: Trial) -> None:
    trial.case("hand = Hand()")
    trial.expect("hand.cards", [], "`Hand()` makes an empty hand.")
    trial.case("left = Hand()")
    trial.run("right = Hand()")
    trial.run("left.add(card)", card=KING)
    trial.expect("len(right)", 0, "A card given to one hand turned up in another.")
    trial.expect("left.cards", [KING], "`add` puts the card in the hand.")

    for cards in (SPADES[:1], SPADES[:3], []):
        trial.case("hand = Hand(cards)", cards=list(cards))
        trial.expect("hand.cards", cards, "A hand starts with the cards that it is given.")
        trial.run("hand.add(card)", card=KING)
        trial.expect("hand.cards", [*cards, KING], "`add` puts the card after the others.")
        trial.expect("len(hand)", len(cards) + 1, "`len` counts the hand's cards.")
        why = "The hand changed the list that it was made from. It needs a copy of its own."
        trial.expect("cards", cards, why, mistake="keeps the caller's list")

        trial.case("hand = Hand(cards)", cards=list(cards))
        trial.run("spare = hand.copy()")
        trial.expect("isinstance(spare, Hand)", True, "`copy` returns another `Hand`.")
        trial.expect("spare.cards", cards, "A copy starts with the same cards.")
        trial.run("spare.add(card)", card=KING)
        why = "A card given to the copy turned up in the first hand."
        trial.expect("hand.cards", cards, why, mistake="alias for copy")


@exercise(
    "MyDeck",
    methods=["__len__", "__getitem__", "shuffle", "deal"],
    without=[Deck],
    hints=[
        "Keep the cards in a list, made in `__init__`. The special methods just ask that list.",
        "`random.Random(seed).shuffle(a_list)` changes the list in place, and returns `None`.",
        "In `deal`, start with an empty list, and `pop` one card into it `count` times.",
    ],
)
def my_deck(trial: Trial) -> None:
    for make, jokers in [("MyDeck()", 0), ("MyDeck(jokers=2)", 2), ("MyDeck(jokers=0)", 0)]:
        size = 52 + jokers
        trial.case(f"deck = {make}")
        trial.expect("len(deck)", size, f"This deck has {size} cards.")
        for index in (0, -1):
            card = trial.run(f"deck[{index}]")
            why = "Square brackets give one of the kit's cards."
            trial.require(isinstance(card, Card), why, result=card, mistake="not a card")
        trial.case(f"deck = {make}")
        cards = trial.run("list(deck)")
        _require_cards(trial, cards, list(Deck(jokers)), "A new deck has each card once")
        for index in (*range(size), -1, -size):
            trial.case(f"deck = {make}")
            cards = list(trial["deck"])
            why = "Square brackets and a loop go through the cards in the same order."
            trial.expect("deck[index]", cards[index], why, index=index)
        _deals_from_the_top(trial, make, size)
        _shuffles_by_seed(trial, make)

    trial.case("mine = MyDeck()")
    trial.run("yours = MyDeck()")
    trial.run("mine.deal(1)")
    trial.expect("len(yours)", 52, "Dealing from one deck must leave another alone.")


def _deals_from_the_top(trial: Trial, make: str, size: int) -> None:
    for counts in ([1], [2], [0], [3, 7], [size]):
        trial.case(f"deck = {make}")
        cards = list(trial["deck"])
        for count in counts:
            dealt = [cards.pop() for _ in range(count)]
            why = (
                "`deal` returns a list, even of one card. It deals from the top, `deck[-1]` first."
                if count
                else "`deal(0)` deals no card. Take care with slices: `[-0:]` is the whole list."
            )
            trial.expect("deck.deal(count)", dealt, why, count=count)
            trial.expect("len(deck)", len(cards), "The cards that are dealt leave the deck.")
            trial.expect("list(deck)", cards, "The other cards stay as they were.")


def _shuffles_by_seed(trial: Trial, make: str) -> None:
    orders: dict[tuple[Card, ...], int] = {}
    for seed in (7, 8, 0, 1, 1000):
        trial.case(f"mine = {make}")
        before = list(trial["mine"])
        trial.run("mine.shuffle(seed)", seed=seed)
        try:
            after = trial.run("list(mine)")
        except TypeError:
            why = (
                "After `shuffle`, the deck has lost its list. Python's own shuffle works in place "
                "and returns `None`, so don't put `=` before it."
            )
            trial.fail(why, mistake="shuffle returns None")
        _require_cards(trial, after, before, "Shuffling keeps the same cards")
        why = "The order didn't change. `shuffle` has to work in place, on the deck's own list."
        trial.require(after != before, why, mistake="not shuffled in place")
        if (earlier := orders.setdefault(tuple(after), seed)) != seed:
            trial.fail(f"Seeds {earlier} and {seed} give the same order.", mistake="seed ignored")
        trial.run(f"yours = {make}")
        trial.run("yours.shuffle(seed)", seed=seed)
        why = "Two new decks that are shuffled with the same seed must have the same order."
        trial.expect("list(mine) == list(yours)", True, why, mistake="seed ignored")

    trial.case(f"deck = {make}")
    trial.run("deck.deal(5)")
    before = list(trial["deck"])
    trial.run("deck.shuffle(7)")
    _require_cards(trial, trial.run("list(deck)"), before, "Dealt cards stay out of the deck")


def _require_cards(trial: Trial, cards: list[Card], wanted: list[Card], rule: str) -> None:
    for card in Counter(wanted) - Counter(cards):
        trial.fail(f"{rule}, but {card} is missing.", mistake="card missing")
    for card in Counter(cards) - Counter(wanted):
        trial.fail(f"{rule}, but there is an extra {card}.", mistake="extra card")


@exercise(
    "Shoe",
    methods=["__len__", "__getitem__"],
    hints=[
        "Keep the decks themselves, not their cards. Here an alias is just what you want.",
        "Write a helper method that loops over the decks and returns a new list of all the cards.",
        "`__len__` and `__getitem__` can both call that helper, and let its list do the work.",
    ],
)
def shoe(trial: Trial) -> None:
    hearts = parse_cards("AH 2H 3H")
    if not trial.defines("__iter__"):
        trial.case("shoe = Shoe([cards])", cards=list(hearts))
        trial.expect("shoe[0]", hearts[0], "An index counts through the cards, not the decks.")
        why = (
            "With no `__iter__`, a loop asks for item 0, item 1 and so on, and stops at the error "
            "that a list gives past its end. Your shoe gives none, so a loop would never stop. "
            "Let a list look up the index, or write `__iter__`."
        )
        trial.expect_error("shoe[3]", IndexError, why, mistake="no end to a loop")
    for decks in (
        [SPADES[:2], hearts],
        [hearts],
        [hearts, [], SPADES[:1], hearts],
        [],
    ):
        cards = [card for deck in decks for card in deck]
        why = "An index counts through the cards of the first deck, then the next, and so on."
        indexes = [*range(len(cards)), *range(-1, -len(cards) - 1, -1)]
        for code, expected, reason in [
            ("len(shoe)", len(cards), "A shoe's length is the number of cards in its decks."),
            *((f"shoe[{index}]", cards[index], why) for index in indexes),
            ("list(shoe)", cards, "A loop goes through every card of every deck, in order."),
        ]:
            trial.case("shoe = Shoe(decks)", decks=[list(deck) for deck in decks])
            trial.expect(code, expected, reason)
            trial.expect("decks", decks, "Looking at a shoe must not change its decks.")

    trial.case("shoe = Shoe([Deck(), Deck(jokers=2)])")
    trial.expect("len(shoe)", 106, "These two decks have 52 and 54 cards.")
    trial.expect("shoe[52]", Deck()[0], "Index 52 is the first card of the second deck.")

    trial.case("shoe = Shoe([first, second])", first=SPADES[:2], second=list(hearts))
    trial.run("list(shoe)")
    trial.run("first.pop()")
    why = "A card has left one of the decks, and the shoe has to notice."
    trial.expect("len(shoe)", 4, why, mistake="copies the cards")
    trial.expect("shoe[1]", hearts[0], why, mistake="copies the cards")
    trial.expect("list(shoe)", [SPADES[0], *hearts], why, mistake="copies the cards")
