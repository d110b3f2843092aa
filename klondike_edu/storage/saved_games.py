"""Saved games. A file holds the start and the moves, and loading plays them again.

So a loaded game is legal and has its whole undo history, and nothing in a file is run as code.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from klondike_edu.model.deck import require_deal
from klondike_edu.model.game import Game, Now
from klondike_edu.model.moves import IllegalMove, Move
from klondike_edu.model.position import Position
from klondike_edu.model.rules import Rules, require_rules
from klondike_edu.model.scoring import Scoring, StandardScoring, TimedScoring, VegasScoring
from klondike_edu.model.values import is_number, require
from klondike_edu.model.variant import SETTINGS, Klondike, Variant
from klondike_edu.storage.files import StorageError, read_document, write_document
from klondike_edu.variants import FreeCell, Spiderette

KIND = "saved game"
VERSION = 2  # Version 1 had no variant: every game was Klondike.
MAX_MOVES = 50_000
MAX_SECONDS = 10**12

SCORINGS: dict[str, Scoring] = {
    "timed": TimedScoring(),
    "standard": StandardScoring(),
    "vegas": VegasScoring(),
}
VARIANTS: dict[str, Variant] = {
    "klondike": Klondike(),
    "freecell": FreeCell(),
    "spiderette": Spiderette(),
}

_KITS: dict[str, Mapping[str, object]] = {"scoring": SCORINGS, "variant": VARIANTS}
_PILES = ("deck_pile", "discard_pile", "suit_pile", "table_pile")
_FIELDS = {"own_classes": dict, "moves": list, "undone": list, "paused": bool, "helped": bool}


@dataclass(frozen=True)
class Record:
    """All that it takes to play a game again."""

    start: int | Position
    rules: Rules
    moves: Sequence[Move | str]
    undone: Sequence[Move | str]
    seconds: float
    paused: bool
    helped: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        moves = game.history, game.undone
        return cls(game.start, game.rules, *moves, game.elapsed, game.paused, game.helped)

    def play_on(self, game: Game) -> Game:
        """Bring a game that is at this record's start to where it was."""
        game.helped = self.helped
        for number, move in enumerate([*self.moves, *self.undone], start=1):
            try:
                game.move(move)
            except IllegalMove as error:
                raise ValueError(f"Move {number}, {str(move)!r:.40}, is illegal: {error}") from None
        for _ in self.undone:
            game.undo()
        game.clock.reset(self.seconds)
        if self.paused:
            game.pause()
        else:
            game.resume()  # Starts the clock if the game is under way.
        return game


def own_classes(rules: Rules) -> dict[str, str]:
    """The names of the classes in these rules that are not the kit's, by setting."""
    piles = [name for name in _PILES if getattr(rules, name) is not getattr(Rules, name)]
    others = [name for name in _KITS if _kit_name(rules, name) is None]
    own = {name: getattr(rules, name).__name__ for name in piles}
    return own | {name: type(getattr(rules, name)).__name__ for name in others}


def describe_rules(rules: Rules) -> dict[str, Any]:
    """The rules as plain data. A scoring or variant that is not the kit's is None."""
    named = {setting: _kit_name(rules, setting) for setting in _KITS}
    return {name: getattr(rules, name) for name in SETTINGS} | named


def save_game(game: Game, path: str | PathLike[str]) -> None:
    target = _as_path(path)
    require_replaceable(target)
    write_game(game, target)


def write_game(game: Game, path: Path) -> None:
    moves, undone = game.history, game.undone
    if len(moves) + len(undone) > MAX_MOVES:
        raise StorageError(f"This game is too long to save: the limit is {MAX_MOVES:,} moves.")
    fields = {
        "deal": game.deal,
        "position": game.start_position if game.deal is None else None,
        "rules": describe_rules(game.rules),
        "own_classes": own_classes(game.rules),
        "seconds": game.elapsed,
        "paused": game.paused,
        "helped": game.helped,
        "moves": [str(move) for move in moves],
        "undone": [str(move) for move in undone],
    }
    write_document(path, KIND, VERSION, fields)


def load_game(
    path: str | PathLike[str], rules: Rules | None, now: Now, game_class: type[Game]
) -> Game:
    source = _as_path(path)
    record = read_record(source, rules)
    with _loading(source):
        return record.play_on(game_class(record.start, record.rules, now))


def read_record(path: Path, rules: Rules | None = None) -> Record:
    """What a saved game says. Only playing it tells whether its moves are legal."""
    document = read_document(path, KIND, VERSION)
    with _loading(path):
        for name, kind in _FIELDS.items():
            value = document.get(name)
            require(type(value) is kind, f'Its "{name}"', f"a {kind.__name__}", value)
        rules = read_rules(document.get("rules"), document["own_classes"], rules)
        start, seconds = document.get("deal", 0), document.get("seconds", "")
        if start is None and isinstance(document.get("position"), str):
            start = Position(document["position"])
        else:
            require_deal(start)
        require(is_number(seconds, 0, MAX_SECONDS), 'Its "seconds"', "0 or more", seconds)
        moves, undone = ([str(move)[:200] for move in document[key]] for key in ("moves", "undone"))
        if len(moves) + len(undone) > MAX_MOVES:
            raise ValueError(f"It has more than {MAX_MOVES:,} moves, which is the limit.")
        return Record(start, rules, moves, undone, seconds, document["paused"], document["helped"])


@contextmanager
def _loading(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise StorageError(f"Can't load {path.name}. {error} Try another file.") from error


def _kit_name(rules: Rules, setting: str) -> str | None:
    kind = type(getattr(rules, setting))
    return next((name for name, kits in _KITS[setting].items() if type(kits) is kind), None)


def _as_path(path: str | PathLike[str]) -> Path:
    if not isinstance(path, str | PathLike) or not str(path).strip():
        raise StorageError(f'A saved game needs a file name, like "game.json", not {path!r}.')
    return Path(path).expanduser()


def require_replaceable(path: Path) -> None:
    """Only a saved game may be overwritten, and never a notebook, say."""
    try:
        if path.stat().st_size > 0:
            read_document(path, KIND, VERSION)
    except OSError:
        return  # There is nothing to lose. If the place is unusable, writing will say why.
    except StorageError:
        raise StorageError(
            f"{path.name} already exists and is not a saved game that this version can read, "
            "so it was left alone. Choose another name."
        ) from None


def read_rules(saved: Any, own: dict[str, str], given: Rules | None = None) -> Rules:
    """The settings that were saved, with the `own` classes that only the caller can supply."""
    require(isinstance(saved, dict), 'Its "rules"', "a dict", saved)
    saved = {"variant": "klondike"} | saved
    given = Rules() if given is None else given
    require_rules(given)
    supplied = own_classes(given)
    if own.keys() - supplied.keys() or own.get("variant") not in (None, supplied.get("variant")):
        wanted = ", ".join(f"{name}={own[name]}{'()' if name in _KITS else ''}" for name in own)
        raise ValueError(
            f"It was played on your own classes. Use Game.load(path, rules=Rules({wanted}))."
        )
    settings = {name: saved.get(name, "") for name in SETTINGS}  # Rules will check these.
    for setting in _KITS.keys() - own.keys():
        kits, name = _KITS[setting], str(saved.get(setting)).lower()
        require(name in kits, f"Its {setting}", f"one of {', '.join(kits)}", name)
        settings[setting] = kits[name]
    return replace(given, **settings)
