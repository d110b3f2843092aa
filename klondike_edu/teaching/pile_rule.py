"""The check of a pile's `refusal`, which many exercises share."""

import random
from collections.abc import Callable, Iterator

from klondike_edu.model.cards import SUITED_CARDS, Card
from klondike_edu.teaching.trial import Trial

# Given the pile's cards and the run, both bottom card first: why the pile must refuse, or None.
Rule = Callable[[list[Card], list[Card]], str | None]
Case = tuple[list[Card], int, list[Card]]  # The pile's cards, how many are face down, the run.


def check_pile_rule(trial: Trial, rule: Rule, *, name: str = "table1") -> None:
    """Compare the answer's `refusal` with `rule`, smallest cases first.

    The cases are every card on the empty pile and on every other card, then runs and taller
    piles. The rule's reasons, such as "they differ in colour", also name the mistakes.
    """
    held = None
    for cards, face_down, run in _cases():
        if held != (cards, face_down):
            held = cards, face_down
            arguments = ", cards" * bool(cards) + f", face_down={face_down}" * bool(face_down)
            values = {"cards": list(cards)} if cards else {}
            trial.case(f'pile = {trial.name}("{name}"{arguments})', **values)
            pile = trial["pile"]
        reason = rule(cards, run)
        del trial.steps[1:]
        result = trial.run("pile.refusal(run)", run=tuple(run))
        is_reason = isinstance(result, str) and result.strip()
        if not (result is None if reason is None else is_reason):
            _explain(trial, cards, run, reason)
        if list(pile.cards) != cards:
            trial.fail(
                "`refusal` only answers a question. It must leave the pile's cards as they are.",
                mistake="refusal changes the pile",
            )


def _explain(trial: Trial, cards: list[Card], run: list[Card], reason: str | None) -> None:
    offered = " ".join(map(str, run)) if len(run) == 1 else f"the run {' '.join(map(str, run))}"
    place = f"on {cards[-1]}" if cards else "when it was empty"
    if reason is None:
        why = f"Your pile refused {offered} {place}, but it should take it."
        mistake = (
            "refuses a good " + ("run" if len(run) > 1 else "card") + " when empty" * (not cards)
        )
    else:
        why = f"Your pile took {offered} {place}, but it should refuse it: {reason}."
        mistake = f"takes it although {reason}"
    trial.steps.pop()
    show = {"The pile": cards, "Offered": run}
    trial.expect_refusal(
        "pile.refusal(run)", reason is not None, why, mistake=mistake, show=show, run=run
    )
    trial.steps[-1].values["run"] = tuple(run)
    trial.fail(
        f"Asked twice about {offered} {place}, your pile gave two different answers. It must "
        "give the same one each time, whether the run is a list or a tuple.",
        mistake="answer varies",
    )


def _cases() -> Iterator[Case]:
    # Cards from the middle come first, so that the first failure shown is an everyday one.
    deck = sorted(SUITED_CARDS, key=lambda card: abs(card.rank - 6.4))
    yield from (([], 0, [card]) for card in deck)
    for top in deck:
        nearest = sorted(deck, key=lambda card: abs(card.rank - top.rank + 1))
        yield from (([top], 0, [card]) for card in nearest if card != top)
    dice = random.Random(1)
    yield from (([], 0, _run_from(card, 2, [], dice)) for card in deck)
    for height, length in ((1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 1), (7, 4), (13, 1)):
        for top in deck[:: 1 if height < 3 else 3]:
            cards = [*dice.sample([card for card in deck if card != top], height - 1), top]
            face_down = dice.randrange(height)
            for card in deck:
                if (card.rank - top.rank) % 13 in (0, 1, 12) and card not in cards:
                    yield cards, face_down, _run_from(card, length, cards, dice)


def _run_from(card: Card, length: int, taken: list[Card], dice: random.Random) -> list[Card]:
    run = [card]
    while len(run) < length and run[-1].rank > 1:
        lower = SUITED_CARDS[4 * (run[-1].rank - 2) :][:4]
        free = [card for card in lower if card not in taken]
        if not free:
            break
        run.append(dice.choice(free))
    return run
