"""Putting another game on the board. None of these loses a game in progress without a way back."""

from functools import partial
from pathlib import Path

from klondike_edu.display.board import watching
from klondike_edu.display.board.keeper import clock_text, save_all
from klondike_edu.display.board.safety import STUDENT_SECONDS
from klondike_edu.display.board.session import Action, Session
from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules
from klondike_edu.players.solver import winnable_deal
from klondike_edu.storage import records, saved_games
from klondike_edu.storage.files import StorageError
from klondike_edu.student_code.guard import guarded

WINNABLE_SECONDS = 8.0


def new_game(session: Session, deal: int | None = None) -> None:
    """Deal under the rules that are set, which may be newer than the present game's."""
    rules, remark = session.next_rules, ""
    if deal is None and session.winnable_only:
        session.say("Looking for a deal that can be won…", "busy")
        deal, remark = find_winnable(rules)
    _switch(session, deal_game(deal, rules), remark)


def find_winnable(rules: Rules) -> tuple[int | None, str]:
    """A deal number, or None if the solver finds none, and a sentence about it."""
    deal = winnable_deal(rules, WINNABLE_SECONDS)
    if deal is None:
        return None, "The solver found no sure win under these rules, so this deal is any deal."
    return deal, "This deal can be won."


def deal_game(deal: int | None, rules: Rules) -> Game:
    if deal is not None:
        Game(deal)  # A bad number is no fault of the student's classes, so it is tried apart.
    return guarded(lambda: Game(deal, rules), STUDENT_SECONDS)


def restart(session: Session) -> None:
    game = session.game
    watching.hold(session)
    moves, seconds = game.history, game.elapsed
    in_progress = _in_progress(game)
    session.change(game.restart)
    session.mark_dealt()

    def take_back() -> None:
        for move in moves:
            session.change(partial(game.move, move))
        game.clock.reset(seconds)
        game.resume()

    if in_progress:
        session.say("Back at the start.", offers={"Back to where I was": take_back})


def change_rules(session: Session, rules: Rules) -> None:
    """Use these rules from the next deal on, or at once if no game is in progress."""
    if session.show and session.show.original:
        watching.stop(session)
    session.next_rules = rules
    game = session.game

    def deal_again() -> None:
        if game.deal is None:
            again = session.net.ask(lambda: Game.from_position(game.start_position, rules))
            return _switch(session, again)
        if session.winnable_only:
            return new_game(session)
        _switch(session, deal_game(game.deal, rules))
        if game.helped:
            session.game.helped = True  # These are the same cards.

    if rules == game.rules:
        session.clear()
    elif _in_progress(game):
        offers: dict[str, Action] = {"Deal again now": deal_again, "Play on": session.clear}
        session.say("This game keeps its rules. The new ones start with the next.", offers=offers)
    else:
        deal_again()


def save(session: Session, name: str) -> None:
    path = _path(name)
    game = session.show.original or session.game if session.show else session.game

    def write() -> None:
        saved_games.save_game(game, path)
        session.say(f"Saved as {path}.", "good")

    if path.exists():
        offers: dict[str, Action] = {"Replace it": write, "Cancel": session.clear}
        session.say(f"There is already a file {path}. Replace it?", offers=offers)
    else:
        write()


def load(session: Session, name: str) -> None:
    path, rules = _path(name), session.game.rules

    def read() -> Game:
        try:
            return saved_games.load_game(path)
        except StorageError:
            if not saved_games.own_classes(rules):
                raise
            return saved_games.load_game(path, rules)  # It may need this board's classes.

    game = guarded(read, 10 * STUDENT_SECONDS, allow=(StorageError,))
    _switch(session, game, f"Loaded {path}.")


def offer_to_resume(session: Session, deal: int | None = None) -> None:
    """Offer the last unfinished game, unless it is not of the deal that was asked for."""
    save_all()
    try:
        game = records.last_game()
    except StorageError as error:
        return session.say(f"Your last game can't be resumed. {error}")
    if game is None or deal not in (None, game.deal):
        return

    def resume() -> None:
        _switch(session, game)
        game.resume()

    progress = f"deal {game.deal}, move {game.move_count}, {clock_text(game.elapsed)}"
    offers: dict[str, Action] = {"Resume it": resume, "No thanks": session.clear}
    session.say(f"You have an unfinished game ({progress}).", offers=offers)


def _switch(session: Session, game: Game, remark: str = "") -> None:
    watching.stop(session)
    old = session.game
    session.replace_game(game)
    session.next_rules = game.rules
    old.clock.stop()

    def go_back() -> None:
        _switch(session, old)
        old.resume()

    if _in_progress(old):
        session.say(remark or "A new game.", offers={"Back to the last game": go_back})
    else:
        session.say(remark)


def _in_progress(game: Game) -> bool:
    return bool(game.move_count or game.undone) and not game.won


def _path(name: str) -> Path:
    name = name.strip().strip('"')  # Windows puts quotes round a path that is copied.
    if not name:
        raise ValueError("Type a file name first, such as my-game.json.")
    path = Path(name).expanduser()
    return path if path.suffix or path.is_file() else Path(f"{path}.json")
