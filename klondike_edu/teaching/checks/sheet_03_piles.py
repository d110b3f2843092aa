"""Checks for sheet 03: invariants, encapsulation, properties and refusals."""

from contextlib import suppress
from itertools import pairwise, permutations, product

from klondike_edu import Card, Deck, parse_cards
from klondike_edu.teaching.authoring import Trial, exercise

ACE, TWO, THREE, KING = parse_cards("AH 2H 3H KS")


def _require_encapsulation(trial: Trial, name: str, properties: list[str]) -> None:
    """These are read-only properties of the object called `name`, and its data is private."""
    for wanted in properties:
        trial.require(
            isinstance(getattr(trial.answer, wanted, None), property),
            f"`{wanted}` has to be a property: a method with `@property` on the line above it.",
            mistake="not a property",
        )
    for attribute in getattr(trial[name], "__dict__", ()):
        trial.require(
            attribute.startswith("_"),
            f"Anyone may change `{attribute}`. Make it private: `_{attribute}`.",
            mistake="public attribute",
        )
    for wanted in properties:
        why = f"`{wanted}` has to be read-only, but this went through."
        trial.expect_error(f"{name}.{wanted} = None", AttributeError, why, mistake="not read-only")


def _require_no_leak(trial: Trial, cards: list[Card]) -> None:
    trial.run("seen = pile.cards")
    with suppress(AttributeError):  # A tuple has no `clear`, which is as it should be.
        trial.run("seen.clear()")
    why = "`cards` handed out the pile's own list, so code outside could empty the pile."
    trial.expect("pile.cards", cards, why, mistake="leaks its list")


@exercise(
    "is_run",
    hints=[
        "Compare each card with the one before it. `range(1, len(cards))` gives their indexes.",
        "One bad pair settles it, so you can return `False` inside the loop.",
        "You know that the answer is `True` only when the loop has ended.",
    ],
)
def is_run(trial: Trial) -> None:
    def fault(cards: list[Card]) -> str:
        for under, card in pairwise(cards):
            if card.color == under.color:
                return f"{card} lies on {under}, and both are {card.color}."
            if card.rank != under.rank - 1:
                return f"{card} lies on {under}, and isn't exactly one rank lower."
        return ""

    if trial.case("is_run([])") is None:
        why = "`is_run` ended without an answer. If no pair is wrong, return `True` after the loop."
        trial.fail(why, mistake="None for True", result=None, expected="True")

    long_run = parse_cards("KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS")
    cases = [[], *([card] for card in Deck()), *map(list, permutations(Deck(), 2))]
    for size in (3, 4, 5, 13):
        run = long_run[:size]
        cases += [[*run[:at], card, *run[at + 1 :]] for at in range(size) for card in Deck()]
        cases += [long_run[:at] + long_run[at + 2 : size + 2] for at in range(1, size)]
    for cards in cases:
        trial.case()
        why = fault(cards) or "No card here lies on one that it doesn't fit, so this is a run."
        trial.expect("is_run(cards)", not fault(cards), why, cards=list(cards))
        trial.expect("cards", cards, "Asking must not change the list.")


@exercise(
    "RedealCounter",
    methods=["use"],
    hints=[
        "Keep two private attributes: the limit, and how many redeals have been used.",
        "A property can't share its name with an attribute: `used` returns `self._used`.",
        "`left` is the limit less what is used. Then `use` has only one number to change.",
    ],
)
def redeal_counter(trial: Trial) -> None:
    trial.case("counter = RedealCounter(2)")
    _require_encapsulation(trial, "counter", ["used", "left"])
    for limit in (2, 1, 0, 5):
        trial.case("counter = RedealCounter(limit)", limit=limit)
        for used in range(limit + 1):
            if used:
                trial.run("counter.use()")
            trial.expect("counter.used", used, "`used` counts the calls of `use`.")
            trial.expect("counter.left", limit - used, "`left` is the limit less what is used.")
        trial.expect_error("counter.use()", ValueError, "No redeal is left, so `use` must refuse.")
        why = "A refused `use` must change nothing. Check first, then change."
        trial.expect(
            "[counter.used, counter.left]", [limit, 0], why, mistake="changes, then checks"
        )

    trial.case("counter = RedealCounter(5)")
    trial.run("other = RedealCounter(1)")
    before = dict(getattr(trial["counter"], "__dict__", {}))
    trial.run("counter.use()")
    trial.expect("[other.used, counter.left]", [0, 4], "Each counter keeps its own count.")
    changed = [name for name, value in before.items() if getattr(trial["counter"], name) != value]
    trial.require(
        len(changed) <= 1,
        f"`use` changes both `{'` and `'.join(changed)}`, so one fact is stored twice. "
        "Store one of them, and work out the other in its property.",
        mistake="one fact stored twice",
    )


@exercise(
    "SafePile",
    methods=["add_all", "cards"],
    hints=[
        "Two of the holes are aliases: one list comes in, and one goes out.",
        "Copy the list in `__init__`, and hand out a tuple from `cards`.",
        "In `add_all`, join the old and the new cards in a new list. Check that list as "
        "`__init__` does, and only then keep it.",
    ],
)
def safe_pile(trial: Trial) -> None:
    for cards in ([ACE], [KING, ACE, TWO], []):
        trial.case("pile = SafePile(cards)", cards=list(cards))
        trial.expect("pile.cards", cards, "A pile starts with the cards that it is given.")
        trial.run("cards.append(card)", card=ACE)
        why = "The pile kept the caller's list, so the caller could slip a card in."
        trial.expect("pile.cards", cards, why, mistake="keeps the caller's list")

    trial.case("pile = SafePile(cards)", cards=[ACE, TWO])
    _require_no_leak(trial, [ACE, TWO])
    trial.case("pile = SafePile(cards)", cards=[ACE])
    _require_encapsulation(trial, "pile", ["cards"])

    for cards in ([ACE, ACE], [ACE, TWO, ACE]):
        trial.case()
        why = f"A pile can't start with {ACE} twice."
        trial.expect_error("SafePile(cards)", ValueError, why, cards=cards)

    for size, start in product(range(4), ([ACE], [], [ACE, TWO])):
        for more in map(list, product([TWO, ACE, KING], repeat=size)):
            trial.case("pile = SafePile(cards)", cards=list(start))
            both = start + more
            if twice := [card for card in both if both.count(card) > 1]:
                why = f"This would put {twice[0]} in the pile twice."
                trial.expect_error("pile.add_all(more)", ValueError, why, more=more)
                why = "The pile refused, but kept some of the cards. Check all, then change."
                trial.expect("pile.cards", start, why, mistake="changes, then checks")
            else:
                trial.run("pile.add_all(more)", more=more)
                trial.expect("pile.cards", both, "The new cards go on top, in order.")
                trial.run("more.append(card)", card=THREE)
                why = "The pile kept the caller's list, so the caller could slip a card in."
                trial.expect("pile.cards", both, why, mistake="keeps the caller's list")


@exercise(
    "FreeCell",
    methods=["card", "refusal", "put", "take"],
    hints=[
        "One private attribute is enough. It holds the card, or `None`.",
        "`put` asks `self.refusal(card)`, and raises `ValueError` if the answer isn't `None`.",
        "In `take`, keep the card under a plain name, empty the cell, and then return the card.",
    ],
)
def free_cell(trial: Trial) -> None:
    trial.case("cell = FreeCell()")
    _require_encapsulation(trial, "cell", ["card"])
    filled = "cell = FreeCell()\ncell.put(card)"
    for card in Deck(jokers=2):
        other = KING if card != KING else ACE
        trial.case("cell = FreeCell()")
        trial.expect("cell.card", None, "A new cell is empty.")
        trial.expect_refusal(
            "cell.refusal(card)", False, "An empty cell takes any card.", card=card
        )
        trial.expect("cell.card", None, "Asking must not put the card in the cell.")
        trial.expect_error("cell.take()", ValueError, "An empty cell has no card to give.")

        trial.case(filled, card=card)
        trial.expect("cell.card", card, "`put` leaves the card in the cell.")
        trial.expect("FreeCell().card", None, "Each cell has its own card.")

        trial.case(filled, card=card)
        why = f"The cell already holds {card}, so it must refuse {other}."
        trial.expect_refusal("cell.refusal(other)", True, why, other=other)
        trial.expect_error("cell.put(other)", ValueError, why)
        why = "A refused `put` must change nothing. Check first, then change."
        trial.expect("cell.card", card, why, mistake="changes, then checks")

        trial.case(filled, card=card)
        trial.expect("cell.take()", card, "`take` returns the card that was in the cell.")
        why = "After `take`, the cell is empty. (No line after `return` is run.)"
        trial.expect("cell.card", None, why)
        trial.expect_error("cell.take()", ValueError, "An emptied cell has no card to give.")

        trial.case(filled, card=card)
        trial.run("cell.take()")
        trial.run("cell.put(other)", other=other)
        trial.expect("cell.card", other, "A cell that has been emptied can be used again.")
    trial.case("cell = FreeCell()")
    trial.run("cell.put(card)", card=ACE)
    _require_encapsulation(trial, "cell", ["card"])


@exercise(
    "GolfPile",
    methods=["cards", "top", "refusal", "add", "take"],
    hints=[
        "Keep a private list that starts as `[first]`, and work `top` out from it.",
        "`abs(a - b)` is the distance between two numbers, whichever is the greater.",
        "`add` and `take` have the same shape: check, raise if need be, and only then change.",
    ],
)
def golf_pile(trial: Trial) -> None:
    trial.case("pile = GolfPile(first)", first=ACE)
    _require_encapsulation(trial, "pile", ["cards", "top"])
    trial.case("pile = GolfPile(first)", first=ACE)
    trial.expect("pile.cards", [ACE], "A new pile holds its first card.")
    trial.expect("pile.top", ACE, "The first card is on top of a new pile.")
    _require_no_leak(trial, [ACE])
    trial.case("pile = GolfPile(first)", first=ACE)
    never_empty = "The pile must never be empty, so `take` has to refuse the first card."
    trial.expect_error("pile.take()", ValueError, never_empty)
    trial.case("pile = GolfPile(first)", first=ACE)
    why = f"{TWO} is exactly one rank above {ACE}."
    trial.expect_refusal("pile.refusal(card)", False, why, card=TWO)
    trial.run("pile.add(card)")
    trial.expect("pile.top", TWO, "`add` puts the card on top.")
    trial.expect("pile.take()", TWO, "`take` returns the top card.")

    for first, card in permutations(Deck(), 2):
        trial.case("pile = GolfPile(first)", first=first)
        fits = abs(card.rank - first.rank) == 1
        why = f"{card} {'is' if fits else 'is not'} exactly one rank above or below {first}."
        trial.expect_refusal("pile.refusal(card)", not fits, why, card=card)
        if fits:
            trial.run("pile.add(card)")
            trial.expect("pile.cards", [first, card], "`add` puts the card on top, once.")
        else:
            trial.expect_error("pile.add(card)", ValueError, why)
            why = "A refused card must stay out. Check first, then change."
            trial.expect("pile.cards", [first], why, mistake="changes, then checks")

    cards = parse_cards("7H 8S 9S 8D")
    trial.case("pile = GolfPile(first)", first=cards[0])
    for top, card in pairwise(cards):
        why = f"The top card is now {top}, and {card} is one rank from it."
        trial.expect_refusal("pile.refusal(card)", False, why, card=card)
        trial.run("pile.add(card)")
        trial.expect("pile.top", card, "`top` is the card that was added last.")
    while len(cards) > 1:
        trial.expect("pile.take()", cards.pop(), "`take` returns the top card.")
        trial.expect("pile.top", cards[-1], "After `take`, the card below is on top.")
    trial.expect_error("pile.take()", ValueError, never_empty)
    trial.expect("pile.cards", cards, never_empty, mistake="changes, then checks")
