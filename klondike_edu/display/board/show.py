"""Moves that are yet to come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from klondike_edu.model.game import Game
from klondike_edu.model.moves import Move


@dataclass
class Show:
    name: str
    next_move: Callable[[Game], Move | None]
    ending: str = "There are no more moves to show from here."
    playing: bool = True
    speed: float = 2  # Moves a second.
    controls: bool = True  # The automatic finish has none.
    copy: Game | None = None  # A replay is played on this, so the game itself stays as it is.
    steps: int = 0


class Line:
    """A way on from where a game stands. It keeps its place through undo."""

    def __init__(self, game: Game, moves: Sequence[Move]) -> None:
        self._start = game.start_position, game.rules
        self._moves = (*game.history, *moves)

    def holds(self, game: Game) -> bool:
        same_start = (game.start_position, game.rules) == self._start
        return same_start and game.history == self._moves[: game.move_count]

    def next_move(self, game: Game) -> Move | None:
        return next(iter(self._moves[game.move_count :]), None) if self.holds(game) else None
