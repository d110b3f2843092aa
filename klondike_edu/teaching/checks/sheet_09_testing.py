"""Checks for exercises/09_testing.ipynb: the faulty classes that the students' tests must catch."""

from collections.abc import Callable
from typing import Any

from klondike_edu import (
    Card,
    Color,
    DeckPile,
    DiscardPile,
    Game,
    Rank,
    StandardScoring,
    TablePile,
    Turn,
)
from klondike_edu.model.cards import Run
from klondike_edu.teaching.authoring import Trial, check_test, exercise

SECONDS = 15  # For all the runs of one test together.
PRICES = {
    "table to suit": 10,
    "discard to suit": 10,
    "discard to table": 5,
    "turning up": 5,
    "suit to table": -15,
    "discard to deck": -100,
}


def altered(real: type, **methods: Callable[..., Any]) -> type:
    return type(real.__name__, (real,), methods)


@exercise(
    "test_discard_pile",
    seconds=SECONDS,
    hints=[
        'Arrange a pile with two cards, so that top and bottom differ: `pile_class("discard", '
        '"4C 9H")`.',
        "`runs()` gives a list of tuples. One card on its own is written `(card,)`.",
        "Make an empty pile too, and ask both piles `can_take(...)` and `runs()`.",
    ],
)
def discard_pile(trial: Trial) -> None:
    def giving(runs: Callable[[Run], list[Run]]) -> type:
        return altered(DiscardPile, runs=lambda pile: runs(pile.cards))

    def taking(condition: Callable[[DiscardPile], bool]) -> type:
        def refusal(pile: DiscardPile, cards: Run) -> str | None:
            return None if condition(pile) else DiscardPile.refusal(pile, cards)

        return altered(DiscardPile, refusal=refusal)

    faults = {
        "never lets any card be picked up": giving(lambda cards: []),
        "offers its bottom card instead of its top card": giving(
            lambda cards: [cards[:1]] if cards else []
        ),
        "lets buried cards be picked up too": giving(
            lambda cards: [cards[start:] for start in reversed(range(len(cards)))]
        ),
        "offers a run of no cards when it is empty": giving(lambda cards: [cards[-1:]]),
        "takes any card on top of its others": taking(lambda pile: pile.top is not None),
        "takes any card when it is empty": taking(lambda pile: pile.top is None),
    }
    check_test(trial, DiscardPile, faults)


@exercise(
    "test_deck_pile",
    seconds=SECONDS,
    hints=[
        "For each line, ask: what would have to go wrong for this to fail?",
        "One line compares without `assert`. Another throws the order away by making sets.",
        "`draw` gives a tuple, so compare `list(drawn)` with what `parse_cards` gives.",
        "Nothing yet draws more cards than are left, or calls `refill`.",
    ],
)
def deck_pile(trial: Trial) -> None:
    real = DeckPile.draw
    faults = {
        "leaves the drawn cards in the pile": altered(
            DeckPile, draw=lambda pile, count: real(pile.copy(), count)
        ),
        "gives the drawn cards in the wrong order": altered(
            DeckPile, draw=lambda pile, count: real(pile, count)[::-1]
        ),
        "draws nothing when too few cards are left": altered(
            DeckPile, draw=lambda pile, count: real(pile, count) if count <= len(pile) else ()
        ),
        "raises an error when too few cards are left": altered(
            DeckPile, draw=lambda pile, count: pile.take(count)[::-1]
        ),
        "comes out in the wrong order after a refill": altered(DeckPile, refill=DeckPile.add),
        "loses a card in a refill": altered(
            DeckPile, refill=lambda pile, cards: DeckPile.refill(pile, cards[:-1])
        ),
    }
    check_test(trial, DeckPile, faults)


@exercise(
    "test_take",
    seconds=SECONDS,
    hints=[
        "The line that should raise goes inside `with pytest.raises(ValueError):`, on its own.",
        "Faults gather at the edges. Try all the cards, one more than that, 0 and -1.",
        "After the `with` block, assert that `pile.cards` is still what it was.",
    ],
)
def take(trial: Trial) -> None:
    real = TablePile.take

    def raising(error: type[Exception], condition: Callable[[int, int], bool]) -> type:
        def take(pile: TablePile, count: int) -> Run:
            if condition(count, len(pile)):
                raise error(f"Can't take {count} from {pile.name}: it holds {len(pile)}.")
            return real(pile, count)

        return altered(TablePile, take=take)

    def too_late(pile: TablePile, count: int) -> Run:
        before = pile.copy()
        real(pile, max(min(count, len(pile)), 0))
        return real(before, count)

    def taking(take: Callable[[TablePile, int], Run]) -> type:
        return altered(TablePile, take=take)

    faults = {
        "gives what it has when asked for too many": taking(lambda p, n: real(p, min(n, len(p)))),
        "raises `IndexError` instead of `ValueError`": raising(IndexError, lambda n, has: n > has),
        "is off by one: it gives what it has when asked for just one card too many": taking(
            lambda pile, count: real(pile, count - 1 if count == len(pile) + 1 else count)
        ),
        "accepts a negative count": taking(lambda pile, count: real(pile, max(count, 0))),
        "raises `ValueError` for too many, but has lost its cards by then": taking(too_late),
        "refuses to give up all of its cards": raising(ValueError, lambda n, has: n == has > 0),
        "refuses to give 0 cards": raising(ValueError, lambda n, has: n == 0),
        "gives the cards top card first": taking(lambda pile, count: real(pile, count)[::-1]),
        "keeps the cards that it gives": taking(lambda pile, count: real(pile.copy(), count)),
    }
    check_test(trial, TablePile, faults)


@exercise(
    "test_table_pile",
    seconds=SECONDS,
    hints=[
        "For each rule, try something that it allows and something that it forbids.",
        "Break one rule at a time. 9♥ on 6♦ is wrong in two ways, so a pile that has forgotten "
        "one of them still refuses it.",
        "With one card in the pile and one in the run, top and bottom are the same card. Try two "
        "of each, and give `runs()` a pile with a face-down card.",
    ],
)
def table_pile(trial: Trial) -> None:
    real = TablePile.refusal

    def also_taking(condition: Callable[[Card, Card], bool]) -> type:
        def refusal(pile: TablePile, cards: Run) -> str | None:
            return None if pile.top and condition(cards[0], pile.top) else real(pile, cards)

        return altered(TablePile, refusal=refusal)

    def in_one_color(color: Color) -> type:
        return also_taking(lambda c, top: c.color == top.color == color and c.rank == top.rank - 1)

    def at_distance(condition: Callable[[int], bool]) -> type:
        return also_taking(lambda c, top: c.color != top.color and condition(c.rank - top.rank))

    def answering(refusal: Callable[[TablePile, Run], str | None]) -> type:
        return altered(TablePile, refusal=refusal)

    def giving(runs: Callable[[TablePile], list[Run]]) -> type:
        return altered(TablePile, runs=runs)

    faults = {
        "takes nothing on top of another card": answering(
            lambda pile, cards: real(pile, cards) or ("No." if pile.top else None)
        ),
        "takes a red card on a red one": in_one_color(Color.RED),
        "takes a black card on a black one": in_one_color(Color.BLACK),
        "takes a card that is two or more ranks lower": at_distance(lambda gap: gap < 0),
        "takes a card of the same rank": at_distance(lambda gap: gap == 0),
        "takes a card that is one rank higher": at_distance(lambda gap: gap == 1),
        "takes a king on an ace": at_distance(lambda gap: gap == Rank.KING - Rank.ACE),
        "lets any card start an empty pile": answering(
            lambda pile, cards: real(pile, cards) if pile.top else None
        ),
        "lets nothing start an empty pile, not even a king": answering(
            lambda pile, cards: real(pile, cards) or (None if pile.top else "No.")
        ),
        "judges a run by its last card instead of its first": answering(
            lambda pile, cards: real(pile, cards[-1:])
        ),
        "looks at its bottom card instead of its top card": answering(
            lambda pile, cards: real(TablePile(pile.name, pile.cards[:1]), cards)
        ),
        "lets only its top card be picked up": giving(lambda pile: TablePile.runs(pile)[-1:]),
        "lets face-down cards be picked up": giving(
            lambda pile: TablePile(pile.name, pile.cards).runs()
        ),
    }
    check_test(trial, TablePile, faults)


@exercise(
    "test_scoring",
    seconds=SECONDS,
    hints=[
        "Write a helper that takes a position and a list of moves, and returns the score.",
        "A penalty can't be seen while the score is 0. Earn more than it costs first: "
        "`table1: 5H 4H 3H 2H AH` is worth 50.",
        "Eleven cards to the suit piles and one redeal leave 10 points. Keep a spare card in the "
        "position, or the game is won and no more moves are legal.",
    ],
)
def scoring(trial: Trial) -> None:
    def pricing(wrong: dict[str, int], lowest: int = 0) -> type:
        prices = PRICES | wrong

        def points(scoring: StandardScoring, turn: Turn, game: Game) -> int:
            piles = (turn.source, turn.target)
            roles = ["suit" if p in game.suit_piles else p.name.rstrip("1234567") for p in piles]
            due = prices.get(" to ".join(roles), 0) + prices["turning up"] * turn.turned_up
            return max(due, lowest - game.points)

        return altered(StandardScoring, points=points)

    faults = {
        "gives 5 for a table card that goes to its suit pile": pricing({"table to suit": 5}),
        "gives 15 for a discard that goes to its suit pile": pricing({"discard to suit": 15}),
        "gives nothing for a discard that goes to the table": pricing({"discard to table": 0}),
        "gives nothing for turning up a card": pricing({"turning up": 0}),
        "gives 5 for each move between table piles": pricing({"table to table": 5}),
        "gives 5 for each draw": pricing({"deck to discard": 5}),
        "takes only 10 for a card that leaves its suit pile": pricing({"suit to table": -10}),
        "takes only 20 for a redeal": pricing({"discard to deck": -20}),
        "lets the score fall below 0": pricing({}, lowest=-1000),
    }
    check_test(trial, StandardScoring, faults)
