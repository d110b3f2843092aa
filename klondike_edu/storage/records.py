"""What the board keeps between sittings: the best scores, and the last unfinished game.

Every function here raises StorageError, and changes nothing, when the home folder can't be used.
"""

import contextlib
import datetime
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules
from klondike_edu.storage.files import StorageError, home, read_document, write_document
from klondike_edu.storage.saved_games import (
    describe_rules,
    load_game,
    own_classes,
    save_game,
)

KIND = "score table"
VERSION = 1
KEPT = 50  # For each set of rules: this many best scores, and this many best times.
LOCK_SECONDS = 5


@dataclass(frozen=True)
class Win:
    score: int
    seconds: float
    moves: int
    deal: int
    date: str


def is_ordinary(game: Game) -> bool:
    """Only a numbered deal on the kit's own classes is scored, or kept to resume."""
    return game.deal is not None and not own_classes(game.rules)


def best_scores(rules: Rules) -> list[Win]:
    """The wins under these rules, highest score first."""
    return sorted(_read_table().get(_key(rules), []), key=_by_score)


def best_times(rules: Rules) -> list[Win]:
    """The wins under these rules, quickest first."""
    return sorted(best_scores(rules), key=_by_time)


def record_win(game: Game) -> Win | None:
    """Enter a won game in the score table, and return its entry if it is one that counts."""
    if game.deal is None or not game.won or not is_ordinary(game) or game.helped:
        return None
    today = datetime.date.today().isoformat()
    win = Win(game.score, round(game.elapsed, 2), game.move_count, game.deal, today)
    with _locked():
        table = _read_table()
        wins = [*table.get(_key(game.rules), []), win]
        best = {*sorted(wins, key=_by_score)[:KEPT], *sorted(wins, key=_by_time)[:KEPT]}
        table[_key(game.rules)] = [entry for entry in wins if entry in best]
        rows = {key: [asdict(entry) for entry in entries] for key, entries in table.items()}
        write_document(_scores_path(), KIND, VERSION, {"wins": rows})
    return win


def remember_game(game: Game) -> None:
    """Keep this game to resume, if it is under way. Winning it leaves nothing to resume."""
    if not is_ordinary(game) or not (game.move_count or game.undone):
        return
    with _locked():
        if not game.won:
            save_game(game, _last_game_path())
        elif (last := last_game()) and (last.deal, last.rules) == (game.deal, game.rules):
            _last_game_path().unlink()


def last_game() -> Game | None:
    """The game to resume, paused."""
    if not _exists(_last_game_path()):
        return None
    game = load_game(_last_game_path())
    game.pause()
    return game


def _by_score(win: Win) -> tuple[int, float]:
    return -win.score, win.seconds


def _by_time(win: Win) -> float:
    return win.seconds


def _key(rules: Rules) -> str:
    return " ".join(f"{name}={value}" for name, value in describe_rules(rules).items())


def _scores_path() -> Path:
    return home() / "scores.json"


def _last_game_path() -> Path:
    return home() / "last-game.json"


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise StorageError(f"Can't look in {path.parent}: {error.strerror}.") from None


def _read_table() -> dict[str, list[Win]]:
    path = _scores_path()
    if not _exists(path):
        return {}
    document = read_document(path, KIND, VERSION, f"Move it out of {home()} to start anew.")
    try:
        return {key: [_read_win(row) for row in rows] for key, rows in document["wins"].items()}
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        raise StorageError(f"{path} is damaged. Move it away to start a new table.") from None


def _read_win(row: dict[str, Any]) -> Win:
    date = datetime.date.fromisoformat(row["date"]).isoformat()
    if not 0 <= row["seconds"] < float("inf"):
        raise ValueError(row["seconds"])
    return Win(int(row["score"]), row["seconds"], int(row["moves"]), int(row["deal"]), date)


@contextlib.contextmanager
def _locked() -> Iterator[None]:
    """Take turns with other kernels, so that two wins at once are both kept."""
    try:
        home().mkdir(parents=True, exist_ok=True)
        with FileLock(home() / "records.lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise StorageError(f"Another program is holding {home()}. Try again later.") from None
    except OSError as error:
        raise StorageError(
            f"Can't write in {home()}: {error.strerror}. Set KLONDIKE_EDU_HOME to another folder."
        ) from None
