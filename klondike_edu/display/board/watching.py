"""Moves that make themselves. The browser keeps the pace, so nothing here waits or blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from klondike_edu.display.board.keeper import EXHIBITS
from klondike_edu.display.board.safety import STUDENT_SECONDS
from klondike_edu.display.board.session import Session
from klondike_edu.model.game import Game
from klondike_edu.model.moves import IllegalMove, Move
from klondike_edu.players.player import Player
from klondike_edu.student_code.guard import guarded

MOST_MOVES = 1000  # For a player that goes round in circles while nobody is looking.


@dataclass
class Show:
    name: str
    next_move: Callable[[], Move | None]
    ending: str  # What to say when there is no next move.
    playing: bool = True
    speed: float = 2  # Moves a second.
    controls: bool = True  # The automatic finish has none.
    original: Game | None = None  # During a replay, the game to go back to.
    steps: int = 0

    @property
    def pause_ms(self) -> int:
        return round(1000 / self.speed)


def watch_player(session: Session, player: Player) -> None:
    """Let a player carry on from the present position."""
    stop(session)
    game, name = session.game, type(player).__name__

    def choose() -> Move | None:
        game.helped = True
        move = guarded(lambda: player.choose(game.view()), STUDENT_SECONDS, printed=session.printed)
        if move is None or isinstance(move, Move):
            return move
        if isinstance(move, str):
            return Move.parse(move)
        raise IllegalMove(f"{name}.choose must return a Move or None, not {repr(move)[:60]}.")

    start(session, Show(name, choose, f"{name} gives up."))


def line_show(name: str, game: Game, moves: Sequence[Move]) -> Show:
    """A show of known moves. It keeps its place through undo, and ends if the game leaves it."""
    line = (*game.history, *moves)

    def next_move() -> Move | None:
        made = game.move_count
        return line[made] if made < len(line) and game.history == line[:made] else None

    return Show(name, next_move, "There are no more moves to show from here.")


def replay(session: Session) -> None:
    """Show the game again from its start, on a copy, so that the game itself stays as it is."""
    stop(session)
    game = session.game
    if not game.move_count:
        raise ValueError("There is nothing to replay yet. Play a game, or load one in Settings.")
    copy = session.net.ask(lambda: Game.from_position(game.start_position, game.rules))
    copy.deal = game.deal
    copy.helped = True
    EXHIBITS.add(copy)
    show = line_show("Replay", copy, game.history)
    show.original = game
    session.replace_game(copy)
    game.clock.stop()
    start(session, show)


def start(session: Session, show: Show) -> None:
    if session.game.won:
        raise ValueError("This game is won. You can replay it, or start another.")
    session.game.resume()
    session.show = show
    session.clear()


def step(session: Session) -> None:
    """Make the show's next move. Whatever goes wrong holds the show where it is."""
    show, game = session.show, session.game
    if show is None or game.won:
        return hold(session)
    playing, show.playing = show.playing, False
    if not show.controls:
        session.show = None
    move = show.next_move()
    if move is None:
        return session.say(show.ending)
    try:
        session.change(lambda: game.move(move))
    except IllegalMove as error:
        raise IllegalMove(f"{show.name} chose “{move}”, which was refused: {error}") from None
    show.steps += 1
    if game.won:
        if show.controls:
            session.say(f"{show.name}: won in {game.move_count} moves.", "good")
    elif show.steps % MOST_MOVES == 0 and playing:
        session.say(f"{show.name} has made {show.steps:,} moves. Is it going round in circles?")
    else:
        session.show, show.playing = show, playing
        if show.controls:
            session.say(f"{show.name}: {move}")


def single_step(session: Session) -> None:
    hold(session)
    step(session)


def toggle(session: Session) -> None:
    if session.show:
        session.show.playing = not session.show.playing
        if session.game.paused:
            session.game.resume()


def hold(session: Session) -> None:
    """Stop the moves from coming, because the person at the board has something to do."""
    if session.show and session.show.controls:
        session.show.playing = False
    else:
        session.show = None


def stop(session: Session) -> None:
    show, session.show = session.show, None
    session.clear()
    if show and show.original:
        session.replace_game(show.original)
        if not show.original.paused:
            show.original.resume()  # Starts its clock again.
