"""The search for every game that doesn't fit the compact rules. It knows no game's name."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from time import monotonic
from typing import Any

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Move, Redeal
from klondike_edu.model.variant import Variant
from klondike_edu.players.quick import QuickGame
from klondike_edu.players.solver.facts import KIT, facts
from klondike_edu.players.solver.positions import (
    APART,
    LAPS,
    TOPS,
    TWINS,
    Position,
    Positions,
    Unsafe,
)
from klondike_edu.players.solver.solution import OUT_OF_ROOM, OUT_OF_TIME, UNSURE, Undecided
from klondike_edu.players.solver.sweep import Search, Sweep
from klondike_edu.student_code.origins import class_origin
from klondike_edu.student_code.time_limit import watched

MAX_BYTES = 150_000_000
PER_MOVE = 9  # A draw costs only 1.
STALE = 27  # For each doubling of the times that a move's piles have lain like that before.
DOUBT = 300  # In one position of so many, the short cut TOPS is put to the test.
EFFORT = 20  # Of one position. The sweep has 1 for a hundred of its own,
HEAD_START = 5000.0  # and starts when this much is spent.

IsEnd = Callable[[Position], bool]


def search_game(layout: Layout, deadline: float) -> list[Move] | None:
    """The moves that win, or None if there are none. Two searches take turns."""
    outside = _outside(layout)
    efforts = {_one_by_one(layout): 0.0, _sweep(layout, outside): HEAD_START}
    for turn in count(1):
        if turn.bit_count() == 1 and _outside(layout) != outside:
            break
        if monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        search = min(efforts, key=efforts.__getitem__)
        try:
            efforts[search] += next(search)
        except StopIteration as end:
            moves: list[Move] | None = end.value
            if _outside(layout) == outside and (moves is None or watched(_wins, layout, moves)):
                return moves
            break
    raise Undecided(f"{UNSURE}.")


def every_position(layout: Layout) -> Iterator[Position]:
    """The start, and each position that can follow it or a twin of that. Some may come twice."""
    outside, variant = _outside(layout), layout.rules.variant
    hooks = variant.other_moves, variant.refusal, variant.after_move, variant.is_won
    twins_are_alike = (
        all(class_origin(hook) in KIT for hook in hooks)
        and all(move in (Draw(), Redeal()) for move in watched(variant.other_moves, layout))
        and "name" not in facts(map(type, layout.piles))
    )
    yield from _trying(layout, _sure_cuts(layout, outside, twins_are_alike), _best_first)
    if _outside(layout) != outside:
        raise Undecided(f"{UNSURE}.")


def likely_positions(layout: Layout, is_end: IsEnd | None = None) -> Iterator[Position]:
    """The same, the best-looking first, but sooner and with no promise that none is missing."""
    cuts = _sure_cuts(layout, [], twins_are_alike=True) | {TOPS}
    return _trying(layout, cuts, lambda positions: _best_first(positions, is_end))


def _one_by_one(layout: Layout) -> Search:
    for positions in likely_positions(layout), every_position(layout):
        for position in positions:
            if position.won:
                return position.line()
            yield EFFORT
    return None


def _sweep(layout: Layout, outside: list[object]) -> Search:
    variant, cuts = type(layout.rules.variant), _sure_cuts(layout, outside, twins_are_alike=False)
    has_no_hooks = (variant.refusal, variant.after_move) == (Variant.refusal, Variant.after_move)
    if has_no_hooks and id(type) not in outside:  # type(pile) would show the sweep's spies.
        with suppress(Undecided):
            search: Search = _trying(layout, cuts, lambda positions: Sweep(positions).search())
            return (yield from search)
    while True:
        yield math.inf


def _sure_cuts(layout: Layout, outside: list[object], twins_are_alike: bool) -> set[str]:
    cuts = {APART, *(place.role for place in layout.places if place.role != "table")}
    if layout.rules.redeals is None and "redeals_used" not in outside:
        cuts.add(LAPS)
    return cuts | {TWINS} if twins_are_alike else cuts


def _trying(layout: Layout, cuts: set[str], search: Any) -> Generator[Any, None, Any]:
    """Start the search again for each short cut that it gives up."""
    while True:
        taken = set(cuts)
        with suppress(Unsafe):
            answer = yield from search(watched(Positions, layout, cuts))
            if cuts == taken:  # A student's bare `except` may have swallowed an Unsafe.
                return answer


def _outside(layout: Layout) -> list[object]:
    """All that the rules could go by besides the piles. A sure search sees no change in it."""
    return list(facts([layout.rules.variant, *map(type, layout.piles)]))


def _wins(layout: Layout, moves: list[Move]) -> bool:
    game = QuickGame.copy_of(layout)
    return all(game.refusal(move) is None and game.make(move) for move in moves) and game.won


def _best_first(positions: Positions, is_end: IsEnd | None = None) -> Iterator[Position]:
    """Dealing spoils a tidy table, so each number of cards left to deal has its own turn."""
    game, seen, tickets, visits = positions.game, set[object](), count(0, -1), Counter[int]()
    heaps = defaultdict[int, list[Any]](list, {0: [(0, 0, 0, None, None, None)]})
    comes_round = Redeal() in watched(game.rules.variant.other_moves, game)
    while turns := [heap for heap in heaps.values() if heap]:
        for heap in turns:
            _, _, spent, key, before, move = heappop(heap)
            position = None if key in seen else positions.reach(before, move)
            if position is None or position.key in seen:
                continue
            seen.add(position.key)
            visits.update([content.mark for content in position.contents])
            yield position
            if positions.size + 300 * sum(map(len, turns)) > MAX_BYTES:
                raise Undecided(OUT_OF_ROOM)
            if is_end and is_end(position):
                continue
            waiting = heaps[0 if comes_round else len(game.deck_pile)]
            for key, cost, move in positions.after(position, doubts=len(seen) % DOUBT == 1):
                if key not in seen:
                    way = spent + (1 if type(move) is Draw else PER_MOVE)
                    if type(move) is tuple and move[1].cost:
                        known = min(visits.get(move[0][2].mark, 0), visits.get(move[1].mark, 0))
                        cost += STALE * known.bit_length() // len(turns)
                    heappush(waiting, (cost + way, next(tickets), way, key, position, move))
