"""Keeps a board's unfinished games. Each has a file of its own, so none overwrites another."""

import uuid
from contextlib import suppress
from pathlib import Path

from klondike_edu.model.game import Game
from klondike_edu.storage.files import StorageError, home
from klondike_edu.storage.records import is_ordinary, note_help, writing_in
from klondike_edu.storage.saved_games import Record, read_record, write_game


class Keeper:
    """A game that can't have a file is kept in memory, under the name that its file would have."""

    def __init__(self, game: Game) -> None:
        self.exhibit = False  # A game that was dealt only to be watched gets no file.
        self.problem = ""  # Why the last save failed. Play goes on all the same.
        self._game = game
        self._unfiled: dict[Path, Record] = {}
        self.start_anew()

    def start_anew(self) -> None:
        """Leave the present file as it is, and save to another from now on."""
        self._file = home() / f"last-game-{uuid.uuid4().hex[:12]}.json"

    def save(self) -> bool:
        """Bring the game's file up to date, and tell whether it has one."""
        game, self.problem = self._game, ""
        if not is_ordinary(game):
            return False
        try:
            if game.helped:
                note_help(game)
            if is_unfinished(game) and not self.exhibit:
                with writing_in(self._file.parent):
                    write_game(game, self._file)
                return True
        except StorageError as error:
            self.problem = f"You can play on, but not resume this game later. {error}"
        if game.won:
            _forget(self._file)
        return False

    def put_away(self) -> Path | None:
        """The game is about to leave the board. If it is unfinished, this is the way back."""
        file = self._file if is_unfinished(self._game) else None
        if not self.save() and file:
            self._unfiled[file] = Record.of(self._game)
        self.exhibit = False
        self.start_anew()
        return file

    def others(self) -> list[Path]:
        """The unfinished games apart from the one on this board, the last played first."""
        played_at = {}
        with suppress(OSError):
            for file in {*home().glob("last-game*.json")} - {self._file, *self._unfiled}:
                with suppress(OSError):  # Another board has just taken it.
                    played_at[file] = file.stat().st_mtime_ns
        return [*reversed(self._unfiled), *sorted(played_at, key=lambda file: -played_at[file])]

    def recall(self, file: Path, tried: bool = False) -> Record:
        """With `tried`, a file's moves are played, which is slower but shows them to be legal."""
        if file in self._unfiled:
            return self._unfiled[file]
        if not file.exists():
            raise StorageError("Another board has taken that game up. Settings lists the rest.")
        try:
            return Record.of(Game.load(file)) if tried else read_record(file)
        except StorageError as error:
            with writing_in(file.parent):  # Renamed, it is neither lost nor met again.
                aside = file.rename(file.with_name(f"unreadable-{uuid.uuid4().hex[:12]}.json"))
            reason = str(error).removesuffix(" Try another file.")
            raise StorageError(
                f"An unfinished game can't be resumed. {reason} The file is kept as {aside}. "
                "Your other games are safe."
            ) from None

    def taken_up(self, file: Path) -> None:
        """That game is on the board now. It gets a new file, as another board may use the old."""
        self._unfiled.pop(file, None)
        if self.save():
            _forget(file)


def is_unfinished(game: Game) -> bool:
    return bool(game.move_count or game.undone) and not game.won


def _forget(file: Path) -> None:
    with suppress(OSError):  # It is gone already, or else listed a while longer.
        file.unlink()
