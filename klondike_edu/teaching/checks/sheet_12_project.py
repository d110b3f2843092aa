"""The checks of exercises/12_project.ipynb."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from klondike_edu import (
    Card,
    CardPile,
    Deck,
    DeckPile,
    DiscardPile,
    Game,
    Rank,
    Rules,
    Suit,
    SuitPile,
    TablePile,
    parse_cards,
)
from klondike_edu.teaching.authoring import Trial, check_pile_rule, exercise

# Game and Rules are here because each holds the kit's four.
KITS_PILES = [DeckPile, DiscardPile, SuitPile, TablePile, Game, Rules]
CARDS = list(Deck())
STAIRS = parse_cards("KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS")

# These moves win deal 3, drawing three, with three redeals.
WINNING_TEXT = """
AS spades, AD diamonds, 7C table1, QH table7, 8S table3, 7D table3, JD table5, draw, draw, draw,
draw, 3S table4, 7S table2, draw, draw, 2H table4, AH hearts, 2H hearts, 4C table6, 3H table6,
2C table6, draw, draw, redeal, draw, draw, draw, draw, JC table7, draw, draw, redeal, draw,
draw, TD table7, 6C table3, 5D table3, TC table5, 9D table5, draw, draw, 5H table3, 9S table7,
8D table7, KS table1, 6H table1, draw, 5S table1, 4H table1, 8H table4, 4S table3, draw, redeal,
draw, 3D table3, 6D table4, AC clubs, 2C clubs, 3H hearts, draw, 3C clubs, 2S spades, 3S spades,
KH table2, QS table2, 4H hearts, 4D table1, 2D diamonds, 3D diamonds, 4D diamonds, 4S spades,
5S spades, 5H hearts, 4C clubs, 6H hearts, 6S spades, 5D diamonds, 6D diamonds, 7S spades, draw,
draw, 5C clubs, 6C clubs, 7C clubs, 8C clubs, 7D diamonds, 8D diamonds, 8S spades, KD table3,
QC table3, 9H table7, 9S spades, 9C table1, TS table4, JH table2, 7H hearts, 8H hearts,
9C clubs, 9H hearts, TS spades, 9D diamonds, TD diamonds, TC clubs, JC clubs, JD diamonds,
QC clubs, QD diamonds, JS spades, TH hearts, JH hearts, QH hearts, QS spades, KS spades,
KH hearts, KD diamonds, KC clubs
"""
WINNING_MOVES = [move.strip() for move in WINNING_TEXT.split(",")]


def _make(trial: Trial, name: str, cards: Sequence[Card], face_down: int = 0) -> None:
    arguments = ", cards" * bool(cards) + f", face_down={face_down}" * bool(face_down)
    values: dict[str, Any] = {"cards": list(cards)} if cards else {}
    trial.case(f'pile = {trial.name}("{name}"{arguments})', **values)


def _expect_unchanged(trial: Trial, method: str, cards: Sequence[Card]) -> None:
    if list(trial["pile"].cards) != list(cards):
        why = f"`{method}` only answers a question. It must leave the pile's cards as they are."
        trial.fail(why, mistake=f"{method} changes the pile")
    trial.steps.pop()


def _expect_refusal(trial: Trial, run: Sequence[Card], reason: str | None) -> None:
    cards = trial["pile"].cards
    offered = " ".join(map(str, run))
    why = f"Your pile refused {offered}, but it should take it."
    if reason:
        why = f"Your pile took {offered}, but it should refuse it: {reason}."
    show = {"The pile": cards, "Offered": run}
    mistake = f"takes it although {reason}" if reason else "refuses a good card"
    trial.expect_refusal(
        "pile.refusal(run)", bool(reason), why, mistake=mistake, show=show, run=tuple(run)
    )
    _expect_unchanged(trial, "refusal", cards)


def _runs(trial: Trial) -> list[tuple[Card, ...]]:
    """What the pile offers, shortest first. Fails unless that is a list of runs."""
    result = trial.run("pile.runs()")
    runs = list(result) if isinstance(result, Iterator) else result
    if not isinstance(runs, list | tuple) or not all(isinstance(r, list | tuple) for r in runs):
        why = (
            "`runs` returns a list of runs, and each run is a tuple of cards. A run of one card "
            "is still a tuple, such as `self.cards[-1:]`. With no runs, the list is empty."
        )
        trial.fail(why, result=result, mistake="not a list of runs")
    return sorted(map(tuple, runs), key=len)


def _expect_runs(trial: Trial, expected: Sequence[Sequence[Card]], why: str) -> None:
    cards = trial["pile"].cards
    runs = _runs(trial)
    if runs != sorted(map(tuple, expected), key=len):
        if () in runs:
            why = "One of your runs has no cards in it. With nothing to offer, return `[]`."
        wanted = ", ".join(" ".join(map(str, run)) for run in expected)
        wanted = f"these runs, in any order: {wanted}" if expected else "[]"
        trial.fail(why, result=runs, expected=wanted, mistake="wrong runs")
    _expect_unchanged(trial, "runs", cards)


def _refuses_everything(trial: Trial, name: str) -> None:
    for cards in [[], *([card] for card in CARDS), STAIRS[:3]]:
        _make(trial, name, cards)
        for run in [*([card] for card in CARDS if card not in cards), STAIRS[3:5]]:
            _expect_refusal(trial, run, f"no card may be put on the {name} pile by hand")


def _replay(trial: Trial, setting: str) -> None:
    """Win a deal on this pile and undo it, in step with a game on the kit's piles."""
    trial.case(f"game = Game(deal=3, rules=Rules(draw=3, {setting}={trial.name}))")
    game, model = trial["game"], Game(deal=3, rules=Rules(draw=3))
    seen = [str(model)]
    for move in WINNING_MOVES:
        trial.run("game.move(move)", move=move)
        model.move(move)
        seen.append(str(model))
        why = "After these moves, the cards don't lie as they do on the kit's piles."
        trial.require(str(game) == seen[-1], why, show={"Yours": game, "The kit's": model})
    for expected in reversed(seen[:-1]):
        trial.run("game.undo()")
        why = "The deal was won, but undoing it didn't put the cards back as they were."
        trial.require(str(game) == expected, why, mistake="undo fails")


@exercise(
    "MyDiscardPile",
    base=CardPile,
    methods=["refusal", "runs"],
    without=KITS_PILES,
    hints=[
        "`refusal` needs no `if`: it always returns a sentence.",
        "`self.cards[-1:]` is a run that holds only the top card. `runs` returns a list of runs.",
        "When the pile is empty, return an empty list.",
    ],
)
def my_discard_pile(trial: Trial) -> None:
    _refuses_everything(trial, "discard")
    _offers_its_top_card(trial, "discard", [STAIRS, CARDS])
    _replay(trial, "discard_pile")


def _offers_its_top_card(trial: Trial, name: str, sequences: list[list[Card]]) -> None:
    for cards in sequences:
        for size in [*range(1, len(cards) + 1), 0]:
            _make(trial, name, cards[:size])
            runs = [[cards[size - 1]]] if size else []
            _expect_runs(trial, runs, "The top card may be picked up, and nothing else.")


@exercise(
    "MySuitPile",
    base=CardPile,
    methods=["refusal", "runs"],
    without=KITS_PILES,
    hints=[
        "There are three reasons to refuse: more than one card, the wrong suit, the wrong rank.",
        "The pile is named after its suit, so you can compare `card.suit` with `self.name`.",
        "A pile that holds n cards wants rank n + 1. That is true of the empty pile too.",
    ],
)
def my_suit_pile(trial: Trial) -> None:
    for suit in Suit:
        own = [Card(rank, suit) for rank in Rank]
        for size in range(14):
            _make(trial, suit.value, own[:size])
            for card in CARDS:
                reason = None if card.rank == size + 1 else "it is not the next rank"
                _expect_refusal(
                    trial, [card], reason if card.suit == suit else "it is another suit"
                )
            for run in [own[size : size + 2], own[size : size + 3]]:
                if len(run) > 1:
                    _expect_refusal(trial, run, "a suit pile takes one card at a time")
        _offers_its_top_card(trial, suit.value, [own])
    _replay(trial, "suit_pile")


def _table_rule(cards: list[Card], run: list[Card]) -> str | None:
    if not cards:
        return None if run[0].rank == Rank.KING else "only a king may start an empty pile"
    if run[0].color == cards[-1].color:
        return "they are the same colour"
    return None if run[0].rank == cards[-1].rank - 1 else "it is not one rank lower"


@exercise(
    "MyTablePile",
    base=CardPile,
    methods=["refusal", "runs"],
    without=KITS_PILES,
    hints=[
        "In `refusal`, only `cards[0]` and `self.top` matter. Deal with the empty pile first.",
        "A run may start at any face-up card, and goes on to the top.",
        "Loop over `range(len(self.face_up))`, and take a slice of `self.face_up` from each start.",
    ],
)
def my_table_pile(trial: Trial) -> None:
    check_pile_rule(trial, _table_rule)
    for size in [*range(1, 14), 0]:
        for face_down in range(min(size, 6) + 1):
            _make(trial, "table1", STAIRS[:size], face_down)
            runs = [STAIRS[start:size] for start in range(face_down, size)]
            why = "Each face-up card starts a run that goes on to the top. No face-down card does."
            _expect_runs(trial, runs, why)
    _replay(trial, "table_pile")


@exercise(
    "MyDeckPile",
    base=CardPile,
    methods=["refusal", "runs", "draw", "refill"],
    without=KITS_PILES,
    hints=[
        "`self.take(n)` returns cards bottom first, but the top card is the first to be drawn.",
        "`min(count, len(self))` is how many can be drawn. `cards[::-1]` is `cards` backwards.",
        "Override `face_down` with a `@property` that returns the number of cards.",
    ],
)
def my_deck_pile(trial: Trial) -> None:
    _refuses_everything(trial, "deck")
    for size in [3, 1, 2, 0, 4, 5, 24, 26]:
        cards = CARDS[::2][:size]
        _make(trial, "deck", cards)
        _expect_runs(trial, [], "No card may be picked up from the deck pile.")
        trial.expect("pile.face_down", size, "Every card in the deck pile is face down.")
        for count in [1, 2, 3, 4, 24]:
            _make(trial, "deck", cards)
            left = max(size - count, 0)
            why = "`draw` returns the cards in the order they come off, the top card first."
            try:
                trial.expect("pile.draw(count)", cards[left:][::-1], why, count=count)
            except ValueError:
                if count <= size:
                    raise
                why = f"The pile holds fewer than {count}, so `draw` gives as many as there are."
                trial.fail(why, mistake="draws too many")
            trial.expect("pile.cards", cards[:left], "The cards that were drawn leave the pile.")
            trial.expect("pile.face_down", left, "Every card in the deck pile is face down.")
        _make(trial, "deck", [])
        trial.run("pile.refill(discards)", discards=tuple(cards))
        why = "`refill` turns the cards over: the bottom discard must be the next card drawn."
        trial.expect("pile.cards", cards[::-1], why, mistake="refill order")
        trial.expect("pile.face_down", size, "Every card in the deck pile is face down.")
    _replay(trial, "deck_pile")


@exercise(
    "MyVariantPile",
    base=CardPile,
    hints=[
        "Say your rule in one sentence, and put it in the docstring.",
        "Override only what differs. Deal with your new case, and leave the rest to `super()`.",
        "Remember the empty pile, where `self.top` is `None`.",
    ],
)
def my_variant_pile(trial: Trial) -> None:
    why = "State your rule in a docstring: a sentence in triple quotes, under the `class` line."
    trial.require((trial.answer.__doc__ or "").strip(), why, mistake="no docstring")
    verdicts, differs = set(), False
    for name, cards, face_down, offers in _variant_cases():
        _make(trial, name, cards, face_down)
        usual = TablePile(name, cards, face_down)
        runs = _runs(trial)
        why = "A run starts at a face-up card, and holds every card from there to the top, once."
        trial.require(
            set(runs) <= set(usual.runs()) and len(set(runs)) == len(runs), why, result=runs
        )
        _expect_unchanged(trial, "runs", cards)
        differs |= len(runs) != len(usual.runs())
        for run in offers:
            reason = trial.run("pile.refusal(run)", run=tuple(run))
            if reason is not None and not (isinstance(reason, str) and reason.strip()):
                why = "`refusal` returns a sentence that says why not, or `None` to take the cards."
                trial.fail(why, result=reason, mistake="neither reason nor None")
            _expect_unchanged(trial, "refusal", cards)
            verdicts.add(reason is None)
            differs |= (reason is None) != usual.can_take(run)
    trial.case()
    trial.require(True in verdicts, "Your pile takes no card at all.", mistake="takes nothing")
    why = "Your pile refuses no card at all. Is `return` missing before `super().refusal(cards)`?"
    trial.require(False in verdicts, why, mistake="takes anything")
    why = "Your pile took and gave just what Klondike's does, in every case tried. Change a rule."
    trial.require(differs, why, mistake="no new rule")
    _play_variant(trial)


def _variant_cases() -> Iterator[tuple[str, list[Card], int, list[list[Card]]]]:
    """A pile's name, its cards, how many of them are face down, and the runs to offer it."""
    singles = [[card] for card in CARDS]
    for number in range(1, 8):
        yield f"table{number}", [], 0, [*singles, STAIRS[:2], STAIRS[1:4], STAIRS]
    for top in CARDS:
        yield "table1", [top], 0, [run for run in singles if run != [top]]
    for size in range(1, 13):
        for face_down in {0, size // 2, size - 1}:
            runs = [STAIRS[size:end] for end in range(size + 1, 14)]
            near = [run for run in singles if abs(run[0].rank - 13 + size) <= 2]
            near = [run for run in near if run[0] not in STAIRS[:size]]
            yield f"table{size % 7 + 1}", STAIRS[:size], face_down, runs + near


def _play_variant(trial: Trial) -> None:
    dice = random.Random(12)
    trial.case("game = Game(deal=3, rules=Rules(table_pile=MyVariantPile))")
    game = trial["game"]
    start = game.position()
    for _ in range(20):
        if moves := game.legal_moves():
            trial.run("game.move(move)", move=str(dice.choice(moves)))
            cards = [card for pile in game.piles for card in pile.cards]
            why = "A card has been lost or doubled."
            trial.require(len(cards) == len(set(cards)) == 52, why, show={"The game": game})
    trial.run("game.restart()")
    trial.expect("game.position()", start, "Undoing every move must bring back the deal.")
