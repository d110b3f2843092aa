"""Search the compact states until one is won or none is left."""

from collections.abc import Iterator
from itertools import pairwise
from time import monotonic

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.players.solver.compact import (
    ALL,
    STOCK,
    UNMOVED,
    Compact,
    State,
    Step,
    step_between,
)
from klondike_edu.players.solver.line import tidy_line
from klondike_edu.players.solver.solution import OUT_OF_ROOM, OUT_OF_TIME, Undecided

MAX_STATES = 1_300_000
UNPLAYED = ALL << UNMOVED | ALL << STOCK
Trail = dict[State, State | None]  # For each state that was met, the one before it.


def search_compact(game: Layout, deadline: float, tidy_until: float) -> list[Move] | None:
    """The moves that win, or None if there are none."""
    compact, trail = Compact(game, lazy=True), Trail()
    for state in explore(compact, trail):
        if state & ALL == compact.cards:
            return tidy_line(game, steps_to(state, trail), tidy_until)
        if monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        if len(trail) > MAX_STATES:
            raise Undecided(OUT_OF_ROOM)
    return None


def explore(compact: Compact, trail: Trail) -> Iterator[State]:
    """Every state that the game can come to, in an order that tends to meet a win early.

    A plain depth-first search can spend all its time below one early mistake. So this one keeps
    a stack for each number of cards still unplayed, and takes a state from each stack in turn.
    """
    trail[compact.start] = None
    stacks: list[list[State]] = [[] for _ in range((compact.start & UNPLAYED).bit_count())]
    stacks.append([compact.start])
    while any(stacks):
        for stack in filter(None, reversed(stacks)):
            yield (state := stack.pop())
            for following in compact.after(state):
                if following not in trail:
                    trail[following] = state
                    stacks[(following & UNPLAYED).bit_count()].append(following)


def steps_to(state: State, trail: Trail) -> list[Step]:
    path = [state]
    while (earlier := trail[path[-1]]) is not None:
        path.append(earlier)
    return [step_between(*pair) for pair in pairwise(reversed(path))]
