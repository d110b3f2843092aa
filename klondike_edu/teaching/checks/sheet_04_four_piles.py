"""Checks for exercises/04_four_piles.ipynb."""

import itertools

from klondike_edu import (
    Card,
    CardPile,
    DeckPile,
    DiscardPile,
    Game,
    SuitPile,
    TablePile,
    parse_cards,
)
from klondike_edu.model.cards import SUITED_CARDS
from klondike_edu.teaching.authoring import Trial, check_pile_rule, exercise

ONE_LOWER = "it is not exactly one rank lower"


@exercise(
    "SameColorPile",
    base=TablePile,
    methods=["refusal"],
    hints=[
        "The card that lands is `cards[0]`, and it lands on `self.top`.",
        "Start with the empty pile: there `self.top` is `None`, and you have nothing against it.",
        "Then give two reasons, one `if` each: the `color` differs, or the `rank` isn't "
        "`self.top.rank - 1`. If neither applies, return `None`.",
    ],
)
def same_color_pile(trial: Trial) -> None:
    def rule(pile: list[Card], run: list[Card]) -> str | None:
        if pile and run[0].color != pile[-1].color:
            return "they differ in colour"
        return ONE_LOWER if pile and run[0].rank != pile[-1].rank - 1 else None

    check_pile_rule(trial, rule)
    gives_every_run(trial)


@exercise(
    "OtherSuitPile",
    base=TablePile,
    methods=["refusal"],
    hints=[
        "Three of the four suits may go on a card. Which one may not?",
        "This rule is about `suit`, not `color`: 5♦ may go on 6♥.",
        "It has the shape of `SameColorPile`. Only the `if` about colours has to change.",
    ],
)
def other_suit_pile(trial: Trial) -> None:
    def rule(pile: list[Card], run: list[Card]) -> str | None:
        if pile and run[0].suit == pile[-1].suit:
            return "they are of the same suit"
        return ONE_LOWER if pile and run[0].rank != pile[-1].rank - 1 else None

    check_pile_rule(trial, rule)
    gives_every_run(trial)


def gives_every_run(trial: Trial) -> None:
    trial.case(f'pile = {trial.name}("table1", "2C 9H 8D", face_down=1)')
    runs = sorted(map(list, trial.run("pile.runs()")), key=len)
    trial.require(
        runs == [parse_cards("8D"), parse_cards("9H 8D")],
        "Cards are picked up from this pile just as from a `TablePile`, so inherit `runs`.",
        mistake="changes runs",
    )


@exercise(
    "CappedPile",
    base=TablePile,
    methods=["refusal"],
    hints=[
        "There are three bugs. Mend the one that the check shows, and run it again.",
        "`CardPile.__init__` is what gives a pile its name and its cards. Does it ever run? "
        "It needs `name`, `cards` and `face_down`, and knows nothing of `limit`.",
        "A run of three cards makes the pile three cards taller, not one.",
        "`super().refusal(cards)` gives an answer. What happens to that answer?",
    ],
)
def capped_pile(trial: Trial) -> None:
    trial.case('pile = CappedPile("table1", "2C 9H", face_down=1, limit=3)')
    trial.expect("pile.cards", parse_cards("2C 9H"), "The pile should hold the cards it was given.")
    trial.expect("pile.name", "table1", "The pile should keep the name it was given.")
    trial.expect("pile.face_down", 1, "The pile should know how many cards lie face down.")

    ladder = parse_cards("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
    for limit, held, offered in itertools.product((3, 1, 2, 5, 12, None), range(10), range(1, 5)):
        if held > (limit or 8):
            continue
        cards, run = ladder[:held], ladder[held : held + offered]
        option = f", limit={limit}" if limit else ""
        trial.case(f'pile = CappedPile("table1", cards{option})', cards=cards)
        trial.run('other = CappedPile("table2", limit=20)')
        too_many = held + offered > (limit or 8)
        trial.expect_refusal(
            "pile.refusal(run)",
            too_many,
            f"The pile holds {held} and is offered {offered} more, which makes {held + offered}. "
            f"Its limit is {limit or 8}, so it should {'refuse' if too_many else 'take'} them.",
            mistake="goes over the limit" if too_many else "stops short of the limit",
            run=run,
        )

    def rule(pile: list[Card], run: list[Card]) -> str | None:
        if len(pile) + len(run) > 8:
            return "the pile would hold more than 8 cards"
        if not pile:
            return None if run[0].rank == 13 else "only a king may start a table pile"
        if run[0].color == pile[-1].color:
            return "they are of the same colour"
        return None if run[0].rank == pile[-1].rank - 1 else ONE_LOWER

    check_pile_rule(trial, rule)


# A kind of pile that no ladder has heard of. It is text, so that a report can show it.
BOTTOM_PILE = """class BottomPile(TablePile):
    def runs(self):
        return [self.cards]
"""


@exercise(
    "movable_cards",
    without=[
        "isinstance",
        "issubclass",
        "type",
        "__class__",
        DeckPile,
        DiscardPile,
        SuitPile,
        TablePile,
    ],
    hints=[
        "Every pile already has a method that says what may be picked up from it.",
        "`pile.runs()` gives a list of runs, and you pick a run up by its first card.",
        "Two loops, one inside the other, and no `if` at all.",
    ],
)
def movable_cards(trial: Trial) -> None:
    def expect(piles: list[CardPile], why: str, mistake: str) -> None:
        wanted = [run[0] for pile in piles for run in pile.runs()]
        show = {type(pile).__name__: pile for pile in piles if len(piles) <= 2}
        trial.expect("movable_cards(piles)", wanted, why, mistake=mistake, show=show)

    same = "A refactoring must give the same results as before."
    for piles in (
        "",
        'TablePile("table1")',
        'DeckPile("deck", "4C 9H")',
        'DiscardPile("discard", "4C 9H")',
        'SuitPile("hearts", "AH 2H")',
        'TablePile("table1", "2C 9H 8S", face_down=1)',
        'DiscardPile("discard", "7D"), TablePile("table1", "KS QH")',
    ):
        trial.case(f"piles = [{piles}]")
        expect(trial["piles"], same, "changes the result")
    for deal in range(1, 6):
        trial.case(f"piles = list(Game(deal={deal}).piles)")
        expect(list(Game(deal).piles), same, "changes the result")

    trial.case(BOTTOM_PILE)
    trial.run('piles = [BottomPile("table1", "9H 8S 7D")]')
    expect(
        trial["piles"],
        "`BottomPile` is a new kind of pile, which can only be picked up whole, by its 9♥. Ask "
        "the pile for its runs, and list the first card of each.",
        "does not ask the pile",
    )


@exercise(
    "SpiderPile",
    base=TablePile,
    methods=["refusal", "runs"],
    hints=[
        "Write `refusal` first. It is `SameColorPile` with one `if` fewer.",
        "`super().runs()` gives every run of face-up cards. Keep the ones that are in order.",
        "Write a helper that says whether one run is in order. It compares `run[i]` with "
        "`run[i + 1]` for each `i` in `range(len(run) - 1)`.",
    ],
)
def spider_pile(trial: Trial) -> None:
    check_pile_rule(
        trial, lambda pile, run: ONE_LOWER if pile and run[0].rank != pile[-1].rank - 1 else None
    )
    piles = [("", 0), ("7H", 0), ("7H", 1), ("8H 7H", 0), ("8D 7H", 0), ("9H 7H", 0), ("6H 7H", 0)]
    piles += [("8H 7H", 1), ("9H 8S 7H", 0), ("9S 8H 7H", 0), ("9H 8H 7S", 0), ("AH KH", 0)]
    piles += [("9H 8H 7S 6S", 0), ("JC TC 9C 8C 7C", 2), ("KD 9D 8D 7D", 0), ("9C 7C 8C 6C", 0)]
    piles += [("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", 0)]
    piles += [
        (f"{under.code} {top.code}", 0)
        for under, top in itertools.permutations(SUITED_CARDS, 2)
        if under.rank - top.rank == 1 or (under.suit == top.suit and abs(under.rank - top.rank) < 3)
    ]
    for text, face_down in piles:
        cards = parse_cards(text)
        wanted = [cards[i:] for i in range(face_down, len(cards)) if is_in_order(cards[i:])]
        option = f", face_down={face_down}" if face_down else ""
        trial.case(f'pile = SpiderPile("table1", text{option})', text=text)
        result = trial.run("pile.runs()")
        if not isinstance(result, list | tuple):
            trial.fail("`runs` should return a list of runs.", mistake="not a list", result=result)
        if any(isinstance(run, Card) for run in result):
            why = "Each run is a tuple or list of cards, even a run of one card."
            trial.fail(why, mistake="a card for a run", result=result)
        given = [list(run) for run in result]
        extra = [run for run in given if run not in wanted or given.count(run) > 1]
        missing = [run for run in wanted if run not in given]
        if extra or missing:
            words = " ".join(map(str, (extra or missing)[0])) or "an empty run"
            trial.fail(
                f"Your pile offers {words}, but each run must be face up, reach the top of the "
                "pile, go down by one in a single suit, and be listed once."
                if extra
                else f"Your pile doesn't offer {words}, but that may be picked up.",
                mistake="offers a bad run" if extra else "leaves out a run",
                result=result,
                show={"The pile": TablePile("table1", cards, face_down)},
            )


def is_in_order(run: list[Card]) -> bool:
    return all(a.suit == b.suit and a.rank == b.rank + 1 for a, b in itertools.pairwise(run))
