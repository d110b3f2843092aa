"""Search the compact states until one is won or none is left."""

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


def search_compact(game: Layout, deadline: float, tidy_until: float) -> list[Move] | None:
    """The moves that win, or None if there are none."""
    steps = _search(Compact(game), deadline)
    return None if steps is None else tidy_line(game, steps, tidy_until)


def _search(compact: Compact, deadline: float) -> list[Step] | None:
    """The steps that win, or None if there are none.

    A plain depth-first search can spend all its time below one early mistake. So this one keeps
    a stack for each number of cards still unplayed, and takes a state from each stack in turn.
    """
    came_from: dict[State, State | None] = {compact.start: None}
    stacks: list[list[State]] = [[] for _ in range((compact.start & UNPLAYED).bit_count())]
    stacks.append([compact.start])
    while any(stacks):
        for stack in filter(None, reversed(stacks)):
            state = stack.pop()
            if state & ALL == compact.cards:
                return _steps_to(state, came_from)
            for following in compact.after(state):
                if following not in came_from:
                    came_from[following] = state
                    stacks[(following & UNPLAYED).bit_count()].append(following)
        if monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        if len(came_from) > MAX_STATES:
            raise Undecided(OUT_OF_ROOM)
    return None


def _steps_to(state: State, came_from: dict[State, State | None]) -> list[Step]:
    path = [state]
    while (earlier := came_from[path[-1]]) is not None:
        path.append(earlier)
    return [step_between(*pair) for pair in pairwise(reversed(path))]
