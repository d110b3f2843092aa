"""Checks for sheet 01: classes, methods, special methods, enums and immutable values."""

from dataclasses import fields, is_dataclass
from inspect import unwrap
from itertools import product

from klondike_edu import Card, Deck, Rank
from klondike_edu.teaching.authoring import Trial, exercise


@exercise(
    "WinRecord",
    methods=["add_win", "add_loss", "lost"],
    hints=[
        "`__init__` sets two attributes to 0. Both start with `self.`, so that they stay.",
        "`self.played += 1` adds one. A win counts as a game played too.",
        "`lost` needs no attribute of its own: return the difference of the other two.",
    ],
)
def win_record(trial: Trial) -> None:
    for name in ("played", "won"):
        trial.case("record = WinRecord()")
        trial.require(
            not callable(trial.run(f"record.{name}")),
            "`played` and `won` are attributes, not methods. Set them in `__init__`.",
            mistake="method for attribute",
        )
    for count in range(5):
        for results in product([True, False], repeat=count):
            trial.case("record = WinRecord()")
            for won in results:
                trial.run("record.add_win()" if won else "record.add_loss()")
            trial.expect("record.played", count, "`played` counts every game, won or lost.")
            trial.expect("record.won", sum(results), "`won` counts the wins, and nothing else.")
            trial.require(
                callable(trial["record"].lost),
                "`lost` has to be a method, called as `record.lost()`. If you have an attribute "
                "called `lost` too, it hides the method: remove it or give it another name.",
                mistake="attribute hides method",
            )
            trial.expect("record.lost()", count - sum(results), "`lost()` counts the losses.")

    trial.case("mine = WinRecord()")
    trial.run("yours = WinRecord()")
    trial.run("mine.add_win()")
    why = "Each record keeps its own count, in `self`."
    trial.expect("[yours.played, yours.won]", [0, 0], why, mistake="shared count")


@exercise(
    "TurnableCard",
    methods=["turn_over", "__str__"],
    hints=[
        "Mend one slip at a time, and run the cell again after each. Every method has one.",
        "A plain name is gone when its method ends. And what is every method's first parameter?",
        "`print` asks `__str__` for a string. `__str__` has to hand it back, not print it.",
    ],
)
def turnable_card(trial: Trial) -> None:
    for label in ("7H", "KS"):
        trial.case("card = TurnableCard(label)", label=label)
        trial.expect("card.label", label, "A card keeps the label that it was given.")
        trial.expect("card.face_up", False, "A new card lies face down.")
        for face_up in (True, False, True):
            trial.run("card.turn_over()")
            trial.expect("card.face_up", face_up, "Each turn puts the other side up.")
            why = "A card shows its label when it is face up, and `##` when it is face down."
            trial.expect("card.__str__()", label if face_up else "##", why)
        trial.run("other = TurnableCard(label)", label="2C")
        trial.expect("other.face_up", False, "A new card lies face down, whatever others do.")
        trial.expect("str(card)", label, "Making another card must not change this one.")


@exercise(
    "next_in_suit",
    hints=[
        "A card can't be changed, so make a new one, with `Card(rank, suit)`.",
        "`card.rank + 1` is a plain number. `Rank(...)` turns a number into a rank.",
        "There is no `Rank(14)`, so deal with the king before you add one.",
    ],
)
def next_in_suit(trial: Trial) -> None:
    for card in Deck():
        trial.case()
        if card.rank == Rank.KING:
            why = f"Nothing comes after {card}, so the answer is `None`, with no quotes."
            trial.expect("next_in_suit(card)", None, why, card=card)
        else:
            after = Card(Rank(card.rank + 1), card.suit)
            try:
                trial.expect("next_in_suit(card)", after, f"After {card} comes {after}.", card=card)
            except ValueError as error:
                if "needs a rank" not in str(error):
                    raise
                why = (
                    "`Card` needs a `Rank` and then a `Suit`. Adding to a rank gives a plain "
                    "number: `Rank(...)` turns it into a rank again."
                )
                trial.fail(why, mistake="number for rank")


@exercise(
    "Advice",
    methods=["__str__"],
    hints=[
        "Put `@dataclass(frozen=True)` on the line above `class Advice:`.",
        "List the attributes at the top of the class, each with a type hint: `card: Card` and "
        "`pile: str`.",
        "Delete `__init__`, `__repr__` and `__eq__`. Keep `__str__`: that one isn't free.",
    ],
)
def advice(trial: Trial) -> None:
    trial.require(
        is_dataclass(trial.answer),
        "`Advice` isn't a dataclass yet. It needs a decorator on the line above `class`.",
        mistake="not a dataclass",
    )
    for name in ("__init__", "__repr__", "__eq__"):
        method = vars(trial.answer).get(name)
        trial.require(
            # The methods that a dataclass writes come from no file or cell.
            method is None or unwrap(method).__code__.co_filename == "<string>",
            f"A dataclass writes `{name}` for you, so delete yours.",
            mistake="dull parts kept",
        )
    trial.require(
        list(trial.answer.__dataclass_fields__) == ["card", "pile"],
        "List the attributes `card` and `pile` in the class, in that order, each with a colon "
        "and a type hint.",
        mistake="wrong attributes",
    )
    queen, ace = Card.parse("QH"), Card.parse("AS")
    for card, pile in [(queen, "table3"), (ace, "spades")]:
        trial.case("advice = Advice(card, pile)", card=card, pile=pile)
        trial.expect("str(advice)", f"Move {card} to {pile}.", "The text has to stay as it was.")
        for other, place in product([queen, ace], ["table3", "spades"]):
            trial.case("advice = Advice(card, pile)", card=card, pile=pile)
            why = "Two pieces of advice are equal when both their cards and their piles are."
            same = (other, place) == (card, pile)
            trial.expect("advice == Advice(other, place)", same, why, other=other, place=place)
    trial.case("advice = Advice(card, 'table3')", card=queen)
    why = "Advice has to be immutable, but this changed it. Is the dataclass frozen?"
    trial.expect_error("advice.pile = 'table4'", AttributeError, why, mistake="not frozen")


@exercise(
    "MyCard",
    methods=["color", "fits_on", "__str__"],
    without=[Card],
    hints=[
        "Start with the two attributes and `color`. Check, add the next method, and check again.",
        "To test for two suits, write `self.suit in [..., ...]`. `self.suit == a or b` won't do: "
        "it is always true.",
        "A frozen dataclass gives you `==`, sets, `repr` and immutability all at once.",
        'In `__str__`, start with `name = self.rank`, and change it to "ace" if the rank is 1, '
        "and so on. `self.suit.value` is the suit as a word.",
    ],
)
def my_card(trial: Trial) -> None:
    words = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
    make = "card = MyCard(rank, suit)"
    trial.require(
        not is_dataclass(trial.answer) or fields(trial.answer),
        "A dataclass needs its attributes listed at the top, each with a type hint, as in "
        "`rank: int`. It then writes `__init__` for you.",
        mistake="wrong attributes",
    )
    for card in Deck():
        rank, suit = int(card.rank), card.suit
        trial.case(make, rank=rank, suit=suit)
        trial.expect("card.rank", rank, "A card keeps the rank that it was given.")
        trial.expect("card.suit", suit, "A card keeps the suit that it was given.")
        trial.expect("card.color()", card.color.value, f"{card} is {card.color}.")
        text = f"{words.get(rank, rank)} of {suit}"
        trial.expect("card.__str__()", text, f"{card} is written `{text}`.")

    trial.case("card = MyCard(9, Suit.HEARTS)")
    if trial.run("card.fits_on(MyCard(5, Suit.HEARTS))") is None:
        why = "`fits_on` ended without an answer. When a card doesn't fit, return `False`."
        trial.fail(why, mistake="None for False", result=None, expected="False")

    for card, top in product(Deck(), repeat=2):
        trial.case(make, rank=int(card.rank), suit=card.suit)
        trial.run("top = MyCard(rank, suit)", rank=int(top.rank), suit=top.suit)
        if card.rank != top.rank - 1:
            fits, why = False, f"{card} doesn't fit on {top}: it isn't exactly one rank lower."
        elif card.color == top.color:
            fits = False
            why = (
                f"{card} doesn't fit on {top}: both are {card.color}. "
                "Compare what `color()` returns for each, and don't forget its brackets."
            )
        else:
            fits, why = True, f"{card} fits on {top}: one rank lower, and of the other colour."
        trial.expect("card.fits_on(top)", fits, why)
        why = "Two cards are equal when both their ranks and their suits are. `__eq__` decides."
        trial.expect("card == top", card == top, why)

    trial.case("card = MyCard(9, Suit.HEARTS)")
    trial.expect("card == 'nine'", False, "A card isn't equal to something that is no card.")
    trial.require(
        trial.answer.__hash__,
        "A class with its own `__eq__` needs `__hash__` too, or it can't go in a set. "
        "A frozen dataclass gets both.",
        mistake="no __hash__",
    )
    why = "Equal cards need equal hashes, so that a set keeps only one of them."
    trial.expect("len({card, MyCard(9, Suit.HEARTS)})", 1, why)
    for change in ("card.rank = 13", "card.suit = Suit.CLUBS"):
        trial.case("card = MyCard(9, Suit.HEARTS)")
        why = "A card has to be immutable, but this changed it."
        trial.expect_error(change, AttributeError, why, mistake="not frozen")
