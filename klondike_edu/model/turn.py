"""What undo needs."""

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.model.snapshot import Snapshot


class Turn:
    """One move in one game. It remembers how the piles lay, so that it can be undone."""

    def __init__(self, move: Move, game: Layout) -> None:
        self.move = move
        self.source, self.target = move.piles(game)
        self.points = 0
        self.turned_up = False  # Did the move turn up a table card?
        self._before = Snapshot(game.piles)

    def do(self, game: Layout) -> None:
        face_down = self.source.face_down
        self.move.do(game)
        game.rules.variant.after_move(game)
        self.turned_up = self.source in game.table_piles and self.source.face_down < face_down

    def undo(self) -> None:
        self._before.restore()
