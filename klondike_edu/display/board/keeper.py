"""Keeps the best scores and the game to resume. When it can't, it says so once and play goes on."""

import atexit
import threading
from weakref import WeakSet

from klondike_edu.model.game import Game
from klondike_edu.storage import records
from klondike_edu.storage.files import StorageError

SAVE_AFTER_SECONDS = 1.0

# These are about games, whichever board shows them.
COUNTED: WeakSet[Game] = WeakSet()  # Won, and the win has had its turn in the score table.
EXHIBITS: WeakSet[Game] = WeakSet()  # There to be watched, and nobody's game to resume.


def clock_text(seconds: float) -> str:
    """Seconds as a clock shows them.

    >>> clock_text(83.9), clock_text(3600)
    ('1:23', '1:00:00')
    """
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def count_win(game: Game) -> str:
    """Enter a win in the score table, once only, and say how it did."""
    if game in COUNTED or not records.is_ordinary(game):
        return ""
    COUNTED.add(game)
    if game.helped:
        return "A game with help, or won twice, stays out of the best scores."
    try:
        win = records.record_win(game)
        scores, times = records.best_scores(game.rules), records.best_times(game.rules)
    except StorageError as error:
        return f"The score wasn't kept. {error}"
    bests = [name for name, wins in [("score", scores), ("time", times)] if wins[:1] == [win]]
    if bests:
        return f"That is your best {' and '.join(bests)} under these rules."
    return f"Your best score under these rules is {scores[0].score:,}." if scores else ""


def uncount_win(game: Game) -> None:
    """The game is won no longer. After a restart it may score again, but not after an undo."""
    if game in COUNTED:
        COUNTED.remove(game)
        if game.move_count:
            game.helped = True


class Autosave:
    """Saves the game to resume a moment after it changes, so that no move waits for the disk."""

    def __init__(self) -> None:
        self._waiting: Game | None = None
        self._saving = threading.Lock()
        self._problem: str | None = None  # None until there is one, and "" once it has been told.

    def soon(self, game: Game) -> None:
        if game is self._waiting or game in EXHIBITS or not records.is_ordinary(game):
            return
        if self._waiting is not None:
            self.now()
        self._waiting = game
        _UNSAVED.add(self)
        timer = threading.Timer(SAVE_AFTER_SECONDS, self.now)
        timer.daemon = True
        timer.start()

    def now(self) -> None:
        with self._saving:
            _UNSAVED.discard(self)
            game, self._waiting = self._waiting, None
            try:
                if game is not None:
                    records.remember_game(game)
            except StorageError as error:
                if self._problem is None:
                    self._problem = f"You can play on, but not resume this game later. {error}"

    def take_problem(self) -> str:
        problem = self._problem or ""
        if problem:
            self._problem = ""
        return problem


_UNSAVED: set[Autosave] = set()


@atexit.register  # The kernel may be shut down before a timer rings.
def save_all() -> None:
    for autosave in list(_UNSAVED):
        autosave.now()
