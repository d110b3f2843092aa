"""Is a game over in all but name?

It is stuck when no amount of drawing and shifting lets the player turn up a card, play a drawn
card, put a new card on a suit pile or another pile that keeps it, or win.
"""

from contextlib import suppress

from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.players.solver.any_game import every_position
from klondike_edu.players.solver.compact import ALL, STOCK, Compact, fits
from klondike_edu.players.solver.costs import AT_GOAL
from klondike_edu.players.solver.positions import Position
from klondike_edu.players.solver.solution import Undecided
from klondike_edu.players.solver.solving import protected

# Past these limits the answer is "not stuck", which is never a false alarm.
MAX_STATES = 3000
MAX_POSITIONS = 600
MAX_SECONDS = 1.0


def is_stuck(game: Game) -> bool:
    """Is nothing left but turning the deck or shifting cards to and fro? False when unsure.

    >>> is_stuck(Game.from_position("deck: 3H\\ntable1: [AH] 2H"))
    True
    """
    if fits(game.layout):
        can_flip = any(pile.top_is_face_down for pile in game.table_piles)
        return not (game.won or can_flip) and _stuck_compact(Compact(game.layout))
    with suppress(Undecided):
        return protected(game.rules, lambda: _stuck(game.layout), MAX_SECONDS, lambda _: False)
    return False


def _stuck_compact(compact: Compact) -> bool:
    start = compact.start
    hidden = compact.hidden(start)
    states, seen = [start], {start}
    for state in states:  # The list grows as the loop goes along it.
        is_played = state & ALL & ~start or state >> STOCK != start >> STOCK
        if is_played or compact.hidden(state) != hidden or len(states) > MAX_STATES:
            return False
        states += (new := set(compact.after(state)) - seen)
        seen |= new
    return True


def _stuck(layout: Layout) -> bool:
    positions = enumerate(every_position(layout))
    return not any(tried > MAX_POSITIONS or is_progress(layout, end) for tried, end in positions)


def is_progress(layout: Layout, position: Position) -> bool:
    """Is this position more than the layout with its cards drawn or shifted about?"""
    drawn = 0
    for place, old, new in zip(layout.places, layout.piles, position.contents, strict=True):
        growth = len(new.pile) - len(old)
        if place.role in ("deck", "discard"):
            drawn += growth
        elif new.pile.face_down < old.face_down or (growth > 0 and new.cost == AT_GOAL):
            return True
    return bool(drawn) or position.won
