"""The best scores and the settings, which the board keeps in the home folder."""

# ruff: noqa: PTH110 (Path.exists raises if the folder is locked.)
import datetime
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from klondike_edu.host import IN_BROWSER
from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules
from klondike_edu.model.values import is_number, require
from klondike_edu.storage.files import StorageError, home, read_document, write_document
from klondike_edu.storage.saved_games import describe_rules, own_classes, read_rules

VERSION = 1  # Of each kind of file that is written here.
KEPT = 50  # For each set of rules: this many best scores, and this many best times.
LOCK_SECONDS = 5


@dataclass(frozen=True)
class Win:
    score: int
    seconds: float
    moves: int
    deal: int
    date: str

    def __post_init__(self) -> None:
        are_numbers = is_number(self.seconds, 0, 1e12) and type(self.score) is int
        require(are_numbers, "A win's score and seconds", "numbers", self)


def is_ordinary(game: Game) -> bool:
    """Only a numbered deal on the kit's own classes is scored, or kept to resume."""
    return type(game) is Game and game.deal is not None and not own_classes(game.rules)


def key_of(rules: Rules) -> str:
    """Only the settings that mean something in this variant. Klondike goes without saying."""
    facts = describe_rules(rules)
    names = [*rules.variant.settings, "scoring", *["variant"] * (facts["variant"] != "klondike")]
    return " ".join(f"{name}={facts[name]}" for name in names)


def read_table(path: Path | None = None) -> dict[str, list[Win]]:
    """The wins for each key_of(rules), highest score first."""
    path = path or home() / "scores.json"
    table = _read(path, "score table") or {"wins": {}}
    try:
        return {key: _best([Win(**row) for row in rows]) for key, rows in table["wins"].items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise StorageError(f"{path} is damaged. Move it away to start a new table.") from None


def best_scores(rules: Rules) -> list[Win]:
    return read_table().get(key_of(rules), [])


def by_time(wins: list[Win]) -> list[Win]:
    return sorted(wins, key=lambda win: win.seconds)


def record_win(game: Game) -> Win | None:
    """Enter a won game, if it is one that counts."""
    if game.deal is None or not game.won or not is_ordinary(game):
        return None
    if game.helped or os.path.exists(_help_mark(game)):
        return None
    today = datetime.date.today().isoformat()
    win = Win(game.score, round(game.elapsed, 2), game.move_count, game.deal, today)
    with writing_in(home()), _lock():
        _add_wins(home() / "scores.json", {key_of(game.rules): [win]})
    return win


def join_tables(path: Path, other: Path) -> None:
    """Add the wins in another file of scores to those in this one."""
    _add_wins(path, read_table(other))


def note_help(game: Game) -> None:
    """Whoever was helped with a deal still knows it when it is dealt again."""
    if not os.path.exists(mark := _help_mark(game)):
        with writing_in(mark.parent):
            write_document(mark, "helped deal", VERSION, {})


def settings() -> dict[str, Any]:
    """What was last chosen in Settings: any of "rules", "winnable" and "four_colors"."""
    return _read(home() / "settings.json", "settings file")


def remember_settings(**changes: object) -> None:
    with writing_in(home()), _lock():
        write_document(home() / "settings.json", "settings file", VERSION, settings() | changes)


def remembered_rules() -> Rules:
    kept = settings()
    try:
        return read_rules(kept["rules"], {}) if "rules" in kept else Rules()
    except ValueError as error:
        raise StorageError(f"Can't use {home() / 'settings.json'}. {error}") from None


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the home folder or one inside it, and explain why it can't be used."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except TimeoutError:
        raise StorageError(f"Another program is holding {home()}. Try again later.") from None
    except OSError as error:
        way_out = "Set KLONDIKE_EDU_HOME to another folder."
        raise StorageError(f"Can't use {home()}: {error.strerror}. {way_out}") from None


def _add_wins(path: Path, news: dict[str, list[Win]]) -> None:
    old = read_table(path)
    table = old | {key: _best(old.get(key, []) + wins) for key, wins in news.items()}
    if table != old:
        rows = {key: [asdict(win) for win in wins] for key, wins in table.items()}
        write_document(path, "score table", VERSION, {"wins": rows})


def _best(wins: list[Win]) -> list[Win]:
    """A deal stands once, with its best win."""
    by_deal: dict[int, Win] = {}
    for win in sorted(wins, key=lambda win: (-win.score, win.seconds)):
        by_deal.setdefault(win.deal, win)
    wins = list(by_deal.values())
    best = {*wins[:KEPT], *by_time(wins)[:KEPT]}
    return [win for win in wins if win in best]


def _help_mark(game: Game) -> Path:
    return home() / "helped" / f"{game.rules.variant}-{game.deal}.json"


def _read(path: Path, kind: str) -> dict[str, Any]:
    way_out = f"Move it out of {home()} to start anew."
    return read_document(path, kind, VERSION, way_out) if os.path.exists(path) else {}


def _lock() -> AbstractContextManager[object]:
    """Take turns with other kernels, so that two wins at once are both kept."""
    if IN_BROWSER:  # A browser has no locks, and the import would warn of it.
        return nullcontext()
    from filelock import FileLock

    return FileLock(home() / "records.lock", timeout=LOCK_SECONDS)
