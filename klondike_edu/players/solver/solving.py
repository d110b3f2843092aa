"""The questions that the solver answers."""

import gc
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import TypeVar
from weakref import WeakKeyDictionary

from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.model.rules import Rules
from klondike_edu.model.scoring import VegasScoring
from klondike_edu.model.values import is_number, require
from klondike_edu.players.quick import standard_piles
from klondike_edu.players.solver.any_game import search_game
from klondike_edu.players.solver.compact import SUITS, bits, fits
from klondike_edu.players.solver.search import search_compact
from klondike_edu.players.solver.solution import OUT_OF_TIME, Solution, Undecided
from klondike_edu.storage.saved_games import own_classes
from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.student_code.time_limit import unwatched

MAX_SECONDS = 86_400
Answer = TypeVar("Answer")

# The last win found in each game: how many moves had been made, and the moves from the deal on.
known_wins = WeakKeyDictionary[Layout, tuple[int, tuple[Move, ...]]]()


def solve(game: Game, seconds: float = 1.0) -> Solution:
    """Can this game still be won, with every card known? The game itself is left untouched.

    >>> solution = solve(Game.from_position("deck: AH\\ntable1: [3H] 2H"))
    >>> solution
    <Solution: winnable in 4 moves>
    >>> print(*solution.moves, sep=", ")
    draw, AH hearts, 2H hearts, 3H hearts
    >>> solve(Game.from_position("table1: [AH] 2H")).verdict
    'unwinnable'
    """
    require(isinstance(game, Game), "game", "a Game, such as Game(deal=7) or board.game", game)
    _check(seconds)
    solution = protected(game.rules, lambda: _solve(game, seconds, tidy=True), seconds, _unknown)
    if solution.moves:
        known_wins[game.layout] = game.move_count, (*game.history, *solution.moves)
    return solution


def last_winnable(game: Game, seconds: float = 3.0) -> int | None:
    """How many moves to undo to reach the last position that can be proved winnable, if any."""
    _check(seconds)
    deadline = monotonic() + seconds
    return protected(game.rules, lambda: _look_back(game, deadline), seconds, lambda _: None)


def winnable_deal(rules: Rules = Rules(), seconds: float = 3.0) -> int | None:
    """A random deal number that can be won under these rules, if one is found in time."""
    _check(seconds)
    deadline = monotonic() + seconds

    def try_deals() -> int | None:
        while (left := deadline - monotonic()) > 0:
            game = Game(rules=rules)
            if _solve(game, min(left, seconds / 6)).verdict == "winnable":
                return game.deal
        return None

    return protected(rules, try_deals, seconds, lambda _: None)


def _solve(game: Game, seconds: float, tidy: bool = False) -> Solution:
    # The search stops a little early, to leave time for tidying the line and freeing the memory.
    start = monotonic()
    deadline, tidy_until = start + 0.9 * seconds, start + (0.97 * seconds if tidy else -1)
    usual = gc.get_threshold()
    try:
        gc.set_threshold(200_000)  # A search keeps all that it makes, so collecting is time lost.
        if standard_piles(game.rules) and _card_is_missing(game):
            moves = None
        elif fits(game.layout):
            moves = search_compact(game.layout, deadline, tidy_until)
        else:
            moves = unwatched(search_game, game.layout, deadline)
    except Undecided as undecided:
        return Solution("unknown", reason=str(undecided))
    finally:
        gc.set_threshold(*usual)
    return Solution("unwinnable") if moves is None else Solution("winnable", moves)


def _look_back(game: Game, deadline: float) -> int | None:
    """Every position before a winnable one is winnable too, so the last can be found by halving."""
    copy = Game(game.start, replace(game.rules, scoring=VegasScoring()))
    history = game.history
    won, lost = -1, len(history) + 1  # The nearest move counts proved each way.
    limit, patience = lost, (deadline - monotonic()) / 20
    while won + 1 < lost and monotonic() < deadline:
        if won + 1 == limit:  # Only undecided positions are left: try them for longer.
            limit, patience = lost, patience * 3
        middle = (won + limit) // 2
        while copy.move_count > middle:
            copy.undo()
        while copy.move_count < middle and monotonic() < deadline:
            copy.move(history[copy.move_count])
        verdict = _solve(copy, min(patience, deadline - monotonic())).verdict
        if verdict == "winnable":
            won = copy.move_count
        else:
            limit, lost = middle, middle if verdict == "unwinnable" else lost
    return None if won < 0 else len(history) - won


def protected(
    rules: Rules, action: Callable[[], Answer], seconds: float, instead: Callable[[Mishap], Answer]
) -> Answer:
    """The action's answer, or another if a student's code fails in it."""
    if own_classes(rules).keys() <= {"scoring"}:
        return action()
    try:
        return guarded(action, seconds + 0.05)
    except Mishap as mishap:
        return instead(mishap)


def _unknown(mishap: Mishap) -> Solution:
    nobody_to_blame = mishap.kind == "loop" and mishap.line is None
    return Solution("unknown", reason=OUT_OF_TIME if nobody_to_blame else str(mishap))


def _check(seconds: float) -> None:
    wanted = f"a number above 0, up to {MAX_SECONDS:,}"
    require(is_number(seconds, 0, MAX_SECONDS) and seconds, "seconds", wanted, seconds)


def _card_is_missing(game: Game) -> bool:
    """Does some card wait for a lower one that was left out of the position?"""
    cards = sum(bits(card for pile in game.piles for card in pile if not card.is_joker))
    return any(
        cards & suit[rank] and not cards & suit[rank - 1] for suit in SUITS for rank in range(1, 13)
    )
