"""Putting another game on the board. The one that was there is always put away first."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from klondike_edu.display.board import watching
from klondike_edu.display.board.safety import LOADING_SECONDS, STUDENT_SECONDS
from klondike_edu.display.board.scores import clock_text
from klondike_edu.display.board.session import Action, Message, Session
from klondike_edu.model.game import Game
from klondike_edu.model.position import Position
from klondike_edu.model.rules import Rules
from klondike_edu.model.variant import Klondike
from klondike_edu.players.solver import winnable_deal
from klondike_edu.storage import records, saved_games
from klondike_edu.storage.files import StorageError
from klondike_edu.storage.keeper import is_unfinished
from klondike_edu.storage.saved_games import Record
from klondike_edu.student_code.guard import Mishap, guarded

WINNABLE_SECONDS = 8.0
USUAL_FILE = "my-game.json"


def deal_game(start: int | Position | None, rules: Rules, winnable: bool) -> tuple[Game, str]:
    """A game, and what there is to say about it."""
    remark = ""
    if start is None and winnable:
        start, remark = winnable_deal(rules, WINNABLE_SECONDS), "This deal can be won."
        if start is None:
            remark = "The solver found no sure win under these rules, so this deal is any deal."
    return guarded(lambda: Game(start, rules), STUDENT_SECONDS), remark


def new_game(session: Session, start: int | Position | None = None) -> None:
    """Deal under the rules that are set, which may be newer than the present game's."""
    if start is None and session.options["winnable"]:
        session.say("Looking for a deal that can be won…", "busy")
    game, remark = deal_game(start, session.next_rules, session.options["winnable"])
    _switch(session, Record.of(game), remark)


def restart(session: Session) -> None:
    watching.hold(session)
    if session.shown is session.game:
        _put_away(session, "Back to where I was")
    session.lay_out()
    session.change(session.shown.restart)


def change_rule(session: Session, name: str, value: Any) -> None:
    """Use this rule from the next deal on, or at once if no game is in progress."""
    session.chosen[name] = value
    game, rules = session.game, session.next_rules

    def deal_again() -> None:
        is_same_puzzle = game.deal is None and rules.variant == game.rules.variant
        deal = None if session.options["winnable"] else game.deal
        new_game(session, game.start if is_same_puzzle else deal)

    if rules == game.rules:
        session.clear()
    elif is_unfinished(game):
        offers: dict[str, Action] = {"Deal again now": deal_again, "Play on": session.clear}
        session.say("This game keeps its rules. The new ones start with the next.", offers=offers)
    else:
        deal_again()
    if not saved_games.own_classes(rules):
        _remember(session, rules=saved_games.describe_rules(rules))


def change_option(session: Session, name: str, wanted: bool) -> None:
    session.options[name] = wanted
    if name == "winnable" and wanted:
        offers: dict[str, Action] = {"Deal one now": lambda: new_game(session)}
        session.say("Each new game will be one that the solver can win.", offers=offers)
    _remember(session, **{name: wanted})


def save(session: Session, name: str) -> None:
    path = _path(name)
    saved_games.require_replaceable(path)

    def write() -> None:
        session.game.save(path)
        session.say(f"Saved as {path}.", "good")

    if path.exists() and os.access(path.parent, os.W_OK):  # Ask only if yes would work.
        offers: dict[str, Action] = {"Replace it": write, "Cancel": session.clear}
        session.say(f"There is already a file {path}. Replace it?", offers=offers)
    else:
        write()


def load(session: Session, name: str) -> None:
    path, rules = _path(name), session.next_rules

    def read() -> Game:
        try:
            return Game.load(path)
        except StorageError:
            return Game.load(path, rules)  # It may need this board's classes.

    game = guarded(read, LOADING_SECONDS, allow=(StorageError,))
    session.reminder = Message()
    _switch(session, Record.of(game), f"Loaded {path}.")


def offer_to_resume(session: Session, deal: int | None) -> None:
    """Offer the last unfinished game, unless it is not of the deal that was asked for."""

    def decline() -> None:
        session.reminder = Message()
        session.say("Settings lists it, should you change your mind.")

    last = next(unfinished_games(session), None)
    if last and deal in (None, last[1].start):
        file, text = last[0], f"You have an unfinished game ({summary(last[1])})."
        offers: dict[str, Action] = {"Resume it": lambda: resume(session, file)}
        session.reminder = Message(text, offers=offers | {"No thanks": decline})


def unfinished_games(session: Session) -> Iterator[tuple[Path, Record]]:
    for file in session.keeper.others():
        try:
            yield file, session.keeper.recall(file)
        except StorageError as error:
            session.say(str(error), "fault")


def summary(record: Record) -> str:
    start = f"deal {record.start}" if isinstance(record.start, int) else "a puzzle"
    variant = "" if record.rules.variant == Klondike() else f"{record.rules.variant}, "
    return f"{variant}{start}, move {len(record.moves)}, {clock_text(record.seconds)}"


def resume(session: Session, file: Path) -> None:
    session.reminder = Message()
    _switch(session, replace(session.keeper.recall(file, tried=True), paused=False))
    session.keeper.taken_up(file)


def _put_away(session: Session, label: str) -> None:
    """With nothing to put away, as at the second click of two, the last offer stands."""
    if file := session.keeper.put_away():
        offers: dict[str, Action] = {label: lambda: resume(session, file)}
        session.reminder = Message("The game that you left is kept in Settings.", offers=offers)


def _switch(session: Session, record: Record, remark: str = "") -> None:
    """The board's Game object takes on the new game, so that a student's widgets follow it."""
    watching.stop(session)
    _put_away(session, "Back to the last game")
    session.chosen.pop("variant", None)  # The next game is of the kind that is on the board.
    game = session.game

    def take_on() -> None:
        with game.as_one_change():
            game.new_game(record.start, record.rules)
            record.play_on(game)

    try:
        with session.recording():
            guarded(take_on, LOADING_SECONDS if record.moves or record.undone else STUDENT_SECONDS)
    except Mishap as mishap:  # An observer's fault mustn't keep the game from the player.
        remark = str(mishap)
    session.say(remark)


def _remember(session: Session, **changes: object) -> None:
    try:
        records.remember_settings(**changes)
    except StorageError as error:
        text = f"{session.message.text} The next board won't have this setting. {error}"
        session.say(text.strip(), "fault", session.message.offers)


def _path(name: str) -> Path:
    name = name.strip().strip('"')  # Windows puts quotes round a path that is copied.
    path = Path(name or USUAL_FILE).expanduser()
    return path if path.suffix or path.is_file() else Path(f"{path}.json")
