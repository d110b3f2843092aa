"""The solver and `stuck` against a plain exhaustive search over Game, on small endgames."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from klondike_edu import Card, Game, Rank, Rules, Suit, TablePile, Transfer, solve
from klondike_edu.teaching.authoring import JOKERS, codes

PATIENT = 120  # Seconds. Every search here ends long before, even on a busy machine.
# How many endgames of each kind. In an "odd" one, face-up cards need not form a proper run.
KINDS = {"proper": 300, "odd": 100, "jokers": 60, "student": 60}


class SameColorPile(TablePile):
    def refusal(self, cards):
        if self.top and (self.top.color, self.top.rank) != (cards[0].color, cards[0].rank + 1):
            return "Build down in one colour."
        return None if self.top or cards[0].rank == 13 else "Start with a king."


def endgame(seed, kind):
    """A few cards of each suit, on few piles or on all seven, with kings or without."""
    rng = random.Random(f"{kind} {seed}")
    top = rng.choice([4, 5, 6, 13, 13, 13])
    lines, cards = [], []
    for suit in Suit:
        last = top - (rng.random() < 0.15)
        home = max(last - rng.randint(1, 4 if kind == "proper" else 3), 0)
        suited = [Card(Rank(rank), suit) for rank in range(1, last + 1)]
        lines.append(f"{suit}: {codes(suited[:home])}")
        cards += suited[home:]
    if kind == "jokers":
        cards.append(JOKERS[0])
    rng.shuffle(cards)
    stock = [cards.pop() for _ in range(rng.randint(0, len(cards) * 2 // 3))]
    drawn = rng.randint(0, len(stock))
    lines += [f"discard: {codes(stock[:drawn])}", f"deck: {codes(stock[drawn:])}"]
    piles = [[] for _ in range(rng.choice([1, 2, 2, 3, 7]))]
    for index, card in enumerate(cards):
        piles[index if index < len(piles) else rng.randrange(len(piles))].append(card)
    for number, pile in enumerate(piles, start=1):
        if rng.random() < 0.5:  # Low cards at the bottom make it harder.
            pile.sort(key=lambda card: card.rank or 0)
        down = max(len(pile) - (rng.random() < 0.9), 0)
        while 0 < down < len(pile) and (
            rng.random() < 0.5
            if kind != "proper"
            else TablePile("table1", [pile[down - 1]]).can_take([pile[down]])
        ):
            down -= 1
        lines.append(f"table{number}: [{codes(pile[:down])}] {codes(pile[down:])}")
    rules = Rules(
        draw=rng.choice([1, 1, 2, 3, 3, 4, 24]),
        redeals=rng.choice([None, None, 0, 1, 2]),
        auto_flip=rng.random() < 0.7,
        jokers=2 if kind == "jokers" else 0,
        table_pile=SameColorPile if kind == "student" else TablePile,
    )
    return Game.from_position("\n".join(lines), rules)


def plain_search(game, goal, cap):
    """Can any moves reach the goal? None if `cap` positions weren't enough to tell."""

    def key():
        piles = [(codes(pile.cards), pile.face_down) for pile in game.piles]
        return *piles[:6], *sorted(piles[6:]), game.redeals_left

    def moves():  # Suit piles last, because the last is tried first.
        homes = {pile.name for pile in game.suit_piles}
        return sorted(
            game.legal_moves(), key=lambda m: isinstance(m, Transfer) and m.target in homes
        )

    seen, untried = {key()}, [moves()]
    while untried and not goal() and len(seen) <= cap:
        if untried[-1]:
            game.move(untried[-1].pop())
            if key() in seen:
                game.undo()
            else:
                seen.add(key())
                untried.append(moves())
        else:
            untried.pop()
            if untried:
                game.undo()
    answer = True if goal() else None if untried else False
    game.restart()
    return answer


def progress_since_now(game):
    def measure():
        stock = len(game.deck_pile) + len(game.discard_pile)
        return stock, sum(pile.face_down for pile in game.table_piles)

    start, heights = measure(), [len(pile) for pile in game.suit_piles]
    return lambda: (
        measure() != start
        or any(len(pile) > height for pile, height in zip(game.suit_piles, heights, strict=True))
    )


def compare_verdicts(seed, kind, cap):
    game = endgame(seed, kind)
    can_win = plain_search(game, lambda: game.won, cap)
    if can_win is None:
        return "too big"
    solution = solve(game, PATIENT)
    story = f"{kind} {seed}, {game.rules}\n{game.position()}"
    assert solution.verdict == ("winnable" if can_win else "unwinnable"), story
    for move in solution.moves:
        assert not game.stuck, story
        game.move(move)
    assert game.won == can_win, story
    return solution.verdict


def compare_stuck(seed, kind, cap):
    game, rng = endgame(seed, kind), random.Random(seed)
    for _ in range(15):  # Random play brings many of these games to a standstill.
        if moves := game.legal_moves():
            game.move(rng.choice(moves))
    rules = replace(game.rules, redeals=game.redeals_left)
    game = Game.from_position(game.position(), rules)
    can_go_on = plain_search(game, progress_since_now(game), cap)
    if can_go_on is None or game.won:
        return "skipped"
    assert game.stuck != can_go_on, f"{kind} {seed}, {game.rules}\n{game.position()}"
    return "free" if can_go_on else "stuck"


SAMPLES = [("proper", 30), *(pytest.param(*one, marks=pytest.mark.slow) for one in KINDS.items())]


@pytest.mark.parametrize(("kind", "count"), SAMPLES)
def test_the_solver_agrees_with_a_plain_search(kind, count):
    results = Counter(compare_verdicts(seed, kind, cap=150) for seed in range(count))
    assert min(results["winnable"], results["unwinnable"]) >= count // 30, results


@pytest.mark.parametrize(("kind", "count"), SAMPLES)
def test_stuck_means_that_a_plain_search_finds_no_progress(kind, count):
    results = Counter(compare_stuck(seed, kind, cap=60) for seed in range(count))
    assert min(results["stuck"], results["free"]) >= count // 30, results
