"""Advice for someone who is playing: a move, and the reason for it.

A fresh look after every move could send a card to and fro for ever. So a hint is the next move of a
line that makes progress, and that line is followed until it ends or plays a drawn card.
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from math import factorial, inf
from weakref import WeakKeyDictionary

from klondike_edu.model.cards import UNSEEN
from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Move, Redeal, Transfer
from klondike_edu.model.values import require
from klondike_edu.model.variant import Klondike
from klondike_edu.model.view import View
from klondike_edu.players.look_ahead import can_look_ahead, imagine, look_ahead
from klondike_edu.players.solver.any_game import PER_MOVE, likely_positions
from klondike_edu.players.solver.costs import AT_GOAL
from klondike_edu.players.solver.positions import Position
from klondike_edu.players.solver.solution import Undecided
from klondike_edu.players.solver.solving import known_wins, solve
from klondike_edu.players.stuck import is_progress
from klondike_edu.players.tactics import best_plan, worded
from klondike_edu.wording import counted

SECONDS = 1.0  # For finding a win, when every card has been seen.
PAUSE = 6  # The moves to let pass before it is sought again.
POSITIONS = 300  # For finding progress otherwise.

Line = tuple[list[Move], str]  # Moves, and what they achieve.


@dataclass(frozen=True)
class Hint:
    """A `move`, and the `reason` for it in a sentence."""

    move: Move
    reason: str

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"<Hint {self.move}: {self.reason}>"


@dataclass
class _Course:
    moves: tuple[Move, ...] = ()  # From the deal to the end of the line.
    span: range = range(0)  # From where the line begins until it is time for a fresh look.
    aim: str = ""
    starts: frozenset[str] = frozenset()  # Where the lines began that were kept to.


_courses = WeakKeyDictionary[Layout, _Course]()
_misses = WeakKeyDictionary[Layout, tuple[tuple[Move, ...], float]]()  # A history, and a pause.


def hint(game: Game) -> Hint | None:
    """A good move, found without looking at any hidden card, or None if none is in sight.

    Following hint after hint ends in a win or in None, never in circles.

    >>> hint(Game.from_position("table1: [4C] 8H\\ntable2: 9S"))
    <Hint 8H table2: Move 8♥ onto 9♠ to uncover a card on table1.>
    """
    require(isinstance(game, Game), "game", "a Game, such as Game(deal=7) or board.game", game)
    if game.won or game.paused:
        return None
    view, history, course = game.view(), game.history, _courses.get(game.layout, _Course())
    if not any(UNSEEN in pile.cards for pile in view.piles) and (win := _win(game)):
        return Hint(win[0], _reason(view, win, ""))
    if len(history) < course.span.start or course.moves[: len(history)] != history:
        course = _Course()
    if len(history) not in course.span and (position := view.position()) not in course.starts:
        moves, aim = _new_line(view)
        drawn = {*view.deck_pile, *view.discard_pile}
        plays = [n for n, move in enumerate(moves, 1) if getattr(move, "card", None) in drawn]
        span = range(len(history), len(history) + min(plays, default=len(moves)))
        if moves:
            course = _Course((*history, *moves), span, aim, course.starts | {position})
            _courses[game.layout] = course
    rest = course.moves[len(history) :]
    if rest and game.refusal(rest[0]) is None:
        return Hint(rest[0], _reason(view, rest, course.aim))
    plan = best_plan(view) if type(game.rules.variant) is Klondike else None
    return Hint((*plan.draws, plan.move)[0], plan.reason) if plan else None


def _win(game: Game) -> tuple[Move, ...]:
    """The rest of the last win that `solve` found, however long that took, or else a new one."""
    history, (first, line) = game.history, known_wins.get(game.layout, (0, ()))
    rest = line[len(history) :]
    if first <= len(history) and history + rest == line and rest and not game.refusal(rest[0]):
        return rest
    missed, pause = _misses.get(game.layout, ((), 0))
    if history[: len(missed)] == missed and len(history) < len(missed) + pause:
        return ()
    solution = solve(game, SECONDS)
    if not solution.moves:
        _misses[game.layout] = history, inf if solution.verdict == "unwinnable" else PAUSE
    return tuple(solution.moves)


def _new_line(view: View) -> Line:
    if type(view.rules.variant) is not Klondike:
        with suppress(Undecided):
            return _progress(view)
    elif UNSEEN not in view.deck_pile and can_look_ahead(view) and (choice := look_ahead(view)):
        last = [move for move in choice.moves if isinstance(move, Transfer)][-1]
        aim = f"uncover a card on {view.pile_of(last.card).name}"
        if 1 < choice.layouts <= factorial(sum(pile.face_down for pile in view.table_piles)):
            ways = f"{choice.times_best} of {choice.layouts} ways the hidden cards could lie"
            aim += f". This did best in {ways}"
        return choice.moves, aim
    return [], ""


def _progress(view: View) -> Line:
    """The way to the best position in sight. It ends at any new card, and draws only if it must."""

    def shows_more(position: Position) -> bool:
        return sum(content.pile.face_down for content in position.contents) < hidden

    def rank(end: Position) -> tuple[bool, bool, int]:
        draws = any(len(end.contents[deck].pile) != len(view.piles[deck]) for deck in decks)
        return not end.won, draws, end.cost + PER_MOVE * len(end.line())

    hidden = sum(pile.face_down for pile in view.piles)
    decks = [index for index, place in enumerate(view.places) if place.role == "deck"]
    start, *others = islice(likely_positions(imagine(view), shows_more), POSITIONS)
    ends = [end for end in others if end.won or end.cost < start.cost or shows_more(end)]
    is_all = len(others) + 1 < POSITIONS
    if not ends or (is_all and not any(shows_more(end) or is_progress(view, end) for end in ends)):
        return [], ""
    end = min(ends, key=rank)
    for pile, content in zip(view.piles, end.contents, strict=True):
        name = f"the {pile.name} pile" if pile.name.isalpha() else pile.name
        if content.pile.face_down < pile.face_down:
            return end.line(), f"turn up a card from {name}"
        if (more := len(content.pile) - len(pile)) > 0 and content.cost == AT_GOAL:
            return end.line(), f"get {counted(more, 'card')} to {name}"
    return end.line(), "bring the table into better order"


def _reason(view: View, moves: tuple[Move, ...], aim: str) -> str:
    draws = tuple(takewhile(lambda move: move in (Draw(), Redeal()), moves[:-1]))
    move, rest = moves[len(draws)], moves[len(draws) + 1 :]
    purpose = f". That helps to {aim}" if rest else f" to {aim}"
    if not aim:
        purpose = f", on the way to a sure win in {counted(len(moves), 'move')}"
    if isinstance(move, Transfer) and (not draws or move.card not in chain(*view.table_piles)):
        return worded(view, move, purpose, draws).reason
    return f"{str(moves[0]).capitalize()}{purpose}."
