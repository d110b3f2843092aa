"""The questions that the solver answers."""

from time import monotonic

from klondike_edu.model.game import Game
from klondike_edu.model.moves import Move
from klondike_edu.model.rules import Rules
from klondike_edu.players.guard import Mishap, guarded
from klondike_edu.players.solver.compact import SUITS, Compact, bits, fits, standard_piles
from klondike_edu.players.solver.line import tidy_line
from klondike_edu.players.solver.search import search
from klondike_edu.players.solver.solution import OUT_OF_TIME, Solution, Undecided
from klondike_edu.players.solver.through_game import search_game

MAX_SECONDS = 86_400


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
    if not isinstance(game, Game):
        kind = type(game).__name__
        raise ValueError(f"solve needs a Game, such as Game(deal=7) or board.game, not a {kind}.")
    _check(seconds)
    return _solve(game, seconds, tidy=True)


def last_winnable(game: Game, seconds: float = 3.0) -> int | None:
    """How many moves to undo to reach the last position that can be proved winnable, if any."""
    _check(seconds)
    deadline = monotonic() + seconds
    # Every position before a winnable one is winnable too, so the boundary can be found by halving.
    undos, found = range(game.move_count + 1), None
    while undos and (left := deadline - monotonic()) > 0:
        middle = len(undos) // 2
        if _winnable(_rewound(game, undos[middle]), left / min(len(undos).bit_length(), 4)):
            found, undos = undos[middle], undos[:middle]
        else:
            undos = undos[middle + 1 :]
    return found


def winnable_deal(rules: Rules = Rules(), seconds: float = 3.0) -> int | None:
    """A random deal number that can be won under these rules, if one is found in time."""
    _check(seconds)
    deadline = monotonic() + seconds
    while (left := deadline - monotonic()) > 0:
        game = Game(rules=rules)
        if _winnable(game, min(left, 0.3 if fits(game) else 1.0)):
            return game.deal
    return None


def _check(seconds: float) -> None:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float)
        or not 0 < seconds <= MAX_SECONDS
    ):
        raise ValueError(f"seconds must be above 0 and at most {MAX_SECONDS:,}, not {seconds!r}.")


def _rewound(game: Game, undos: int) -> Game:
    earlier = Game.from_position(game.start_position, game.rules)
    for move in game.history[: game.move_count - undos]:
        earlier.move(move)
    return earlier


def _winnable(game: Game, seconds: float) -> bool:
    return _solve(game, seconds, tidy=False).verdict == "winnable"


def _solve(game: Game, seconds: float, tidy: bool) -> Solution:
    # The search stops a little early, to leave time for tidying the line and freeing the memory.
    start = monotonic()
    deadline, tidy_until = start + 0.9 * seconds, start + 0.97 * seconds * tidy

    def winning_moves() -> list[Move] | None:
        if standard_piles(game.rules) and _card_is_missing(game):
            return None
        if not fits(game):
            return search_game(game, deadline, tidy_until)
        steps = search(Compact(game), deadline)
        return None if steps is None else tidy_line(game, steps, tidy_until)

    try:
        if standard_piles(game.rules):
            moves = winning_moves()
        else:
            moves = guarded(winning_moves, seconds + 0.05, allow=(Undecided,))
    except Undecided as undecided:
        return Solution("unknown", reason=str(undecided))
    except Mishap as mishap:
        slow = mishap.kind == "loop" and mishap.line is None
        return Solution("unknown", reason=OUT_OF_TIME if slow else str(mishap))
    return Solution("unwinnable") if moves is None else Solution("winnable", moves)


def _card_is_missing(game: Game) -> bool:
    """Does some card wait for a lower one that was left out of the position?"""
    cards = sum(bits(card for pile in game.piles for card in pile if not card.is_joker))
    return any(
        cards & suit[rank] and not cards & suit[rank - 1] for suit in SUITS for rank in range(1, 13)
    )
