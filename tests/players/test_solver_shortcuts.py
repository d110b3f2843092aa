"""The solver's shortcuts change no verdict of the plain search over the compact rules."""

import random
from collections import Counter
from itertools import islice
from math import inf

import pytest

from klondike_edu import Card, Game, Rank, Rules, Suit, solve
from klondike_edu.players.solver import search
from klondike_edu.players.solver.compact import ALL, UNMOVED, Compact
from klondike_edu.players.solver.dead_ends import DeadEnds
from klondike_edu.teaching.authoring import codes


def is_dead_end(game, deadline=inf):
    compact = Compact(game.layout)
    return DeadEnds(compact, deadline)[compact.start >> UNMOVED & ALL]


@pytest.mark.parametrize(
    ("position", "dead"),
    [
        ("table1: [AH 3S 3C] 2H", True),  # Both of its places lie under it.
        ("table1: [AH 3S] 2H\ndeck: AC 2C 3C", True),  # 3C has no place of its own.
        ("table1: [AH 3S] 2H\ntable2: 3C", False),
        ("table1: [AH] 2H\ntable2: 4D\nclubs: AC 2C 3C", False),  # 3C can come down.
        ("table1: [AH 2D AD] 2H\ntable2: 3C", False),
        ("table1: [AH AD 2D] 2H\ntable2: 3C", True),  # Two cards for one place.
    ],
)
def test_a_dead_end_is_a_card_that_can_never_have_a_place(position, dead):
    assert is_dead_end(Game.from_position(position)) == dead


def test_the_proof_of_a_dead_end_is_given_up_when_time_is_out():
    assert not is_dead_end(Game.from_position("table1: [AH] 2H"), deadline=0)


@pytest.mark.parametrize("deal", [100_234, 100_135], ids=["dead end", "lost with a free stock"])
def test_a_loss_that_has_a_huge_search_is_proved_in_few_states(deal, monkeypatch):
    monkeypatch.setattr(search, "MAX_STATES", 5000)
    assert solve(Game(deal, Rules(draw=3)), 120).verdict == "unwinnable"


def middle_game(seed):
    """About thirty cards, most of them face down. The lowest are home, or the highest left out."""
    rng = random.Random(seed)
    top, lines, cards = rng.choice([8, 13, 13]), [], []
    for suit in Suit:
        suited, home = [Card(Rank(n), suit) for n in range(1, top + 1)], top - rng.randint(5, 8)
        lines.append(f"{suit}: {codes(suited[:home])}")
        cards += suited[home:]
    rng.shuffle(cards)
    size, count = rng.randint(3, 10), rng.choice([3, 5, 7, 7])
    lines.append(f"deck: {codes(cards[:size])}")
    for number in range(count):
        *hidden, shown = cards[size + number :: count]
        lines.append(f"table{number + 1}: [{codes(hidden)}] {shown.code}")
    rules = Rules(draw=rng.choice([1, 1, 3]), redeals=rng.choice([None, None, 1]))
    return Game.from_position("\n".join(lines), rules)


def compare(seed, cap=3000):
    game = middle_game(seed)
    plain = Compact(game.layout)
    states = list(islice(search.explore(plain, {}, DeadEnds(plain, deadline=0)), cap))
    can_win = any(state & ALL == plain.cards for state in states)
    if not can_win and len(states) == cap:
        return "too big"
    assert (search.search_compact(game.layout, inf, 0) is not None) == can_win, game.position()
    return "won" if can_win else "dead end" if is_dead_end(game) else "lost"


@pytest.mark.slow
def test_the_shortcuts_agree_with_the_plain_search():
    results = Counter(compare(seed) for seed in range(120))
    assert min(results["won"], results["dead end"], results["lost"]) >= 3, results
