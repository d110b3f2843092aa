"""Search the compact states until one is won or none is left."""

from collections.abc import Iterator
from itertools import pairwise
from time import monotonic

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.players.solver.compact import ALL, STOCK, UNMOVED, Compact, State, Step
from klondike_edu.players.solver.dead_ends import DeadEnds
from klondike_edu.players.solver.line import tidy_line
from klondike_edu.players.solver.solution import OUT_OF_ROOM, OUT_OF_TIME, Undecided

MAX_STATES = 1_300_000
UNPLAYED = ALL << UNMOVED | ALL << STOCK
Trail = dict[State, State | None]  # For each state that was met, the one before it.


def search_compact(game: Layout, deadline: float, tidy_until: float) -> list[Move] | None:
    """The moves that win, or None if there are none."""
    compact, trail, free_trail = Compact(game, lazy=True), Trail(), Trail()
    dead_ends = DeadEnds(compact, deadline)
    # A game that is lost even with a free stock is lost, and that takes far fewer states to prove.
    free = explore(Compact(game, lazy=True, free_stock=True), free_trail, dead_ends)
    for count, state in enumerate(explore(compact, trail, dead_ends)):
        if state & ALL == compact.cards:
            return tidy_line(game, steps_to(state, trail), tidy_until)
        if monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        if len(trail) + len(free_trail) > MAX_STATES:
            raise Undecided(OUT_OF_ROOM)
        is_free_turn = count % 4 == 0 and not compact.any_order and compact.cards not in free_trail
        if is_free_turn and next(free, None) is None:
            break
    return None


def explore(compact: Compact, trail: Trail, dead_ends: DeadEnds) -> Iterator[State]:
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
            for following in () if dead_ends[state >> UNMOVED & ALL] else compact.after(state):
                if following not in trail:
                    trail[following] = state
                    stacks[(following & UNPLAYED).bit_count()].append(following)


def steps_to(state: State, trail: Trail) -> list[Step]:
    path = [state]
    while (earlier := trail[path[-1]]) is not None:
        path.append(earlier)
    return [step_between(*pair) for pair in pairwise(reversed(path))]


def step_between(state: State, following: State) -> Step:
    changed = state ^ following
    card = changed & ALL or changed >> UNMOVED & ALL or changed >> STOCK & ALL
    return card, bool(card & following)
