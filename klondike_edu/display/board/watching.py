"""Whose move it is: a show's or the person's. The browser keeps a show's pace, so none blocks."""

from klondike_edu.display.board.safety import STUDENT_SECONDS, explain
from klondike_edu.display.board.scene import in_words
from klondike_edu.display.board.session import Session
from klondike_edu.display.board.show import Line, Show
from klondike_edu.model.game import Game
from klondike_edu.model.moves import IllegalMove, Move
from klondike_edu.players.player import OnlyKlondike, Player
from klondike_edu.student_code.guard import guarded

MOST_MOVES = 1000  # For a player that goes round in circles.


def watch_player(session: Session, player: Player) -> None:
    """Let a player carry on from the present position."""
    name = type(player).__name__

    def choose(game: Game) -> Move | None:
        game.helped = True
        move = guarded(
            lambda: player.choose(game.view()),
            STUDENT_SECONDS,
            allow=(OnlyKlondike,),
            printed=session.printed,
        )
        if not isinstance(move, Move | str | None):
            raise IllegalMove(f"{name}.choose must return a Move or None, not {move!r:.60}.")
        return None if move is None else game.layout.read_move(move)

    start(session, Show(name, choose, f"{name} gives up."))


def replay(session: Session) -> None:
    game = session.game
    if not game.move_count:
        raise ValueError("There is nothing to replay yet. Play a game, or load one in Settings.")
    copy = session.net.ask(lambda: Game(game.start, game.rules))
    copy.subscribe(lambda _: session.clear())
    start(session, Show("Replay", Line(copy, game.history).next_move, copy=copy))


def start(session: Session, show: Show) -> None:
    if not show.copy:
        if session.game.won:
            raise IllegalMove("This game is won. You can replay it, or start another.")
        session.game.resume()
    session.show = show
    session.clear()


def step(session: Session) -> None:
    """Make the show's next move. Whatever goes wrong holds the show where it is."""
    show, game = session.show, session.shown
    if show is None or game.won:
        return hold(session)
    playing, show.playing = show.playing, False
    if not show.controls:
        session.show = None
    move = show.next_move(game)
    if move is None:
        return session.say(show.ending)
    try:
        session.change(lambda: game.move(move))
    except IllegalMove as error:
        reason = explain(error)
        raise IllegalMove(f"{show.name} chose “{move}”, which was refused: {reason}") from None
    show.steps += 1
    if game.won:
        if show.controls:
            session.say(f"{show.name}: won in {game.move_count} moves.", "good")
    elif show.steps % MOST_MOVES == 0 and playing:
        session.say(f"{show.name} has made {show.steps:,} moves. Is it going round in circles?")
    else:
        session.show, show.playing = show, playing
        if show.controls:
            session.say(f"{show.name}: {in_words(move)}")


def single_step(session: Session) -> None:
    hold(session)
    step(session)


def toggle(session: Session) -> None:
    if session.show:
        session.show.playing = not session.show.playing
        if session.shown.paused:
            session.shown.resume()


def hold(session: Session) -> None:
    """Stop the moves from coming, because the person at the board has something to do."""
    if session.show and session.show.controls:
        session.show.playing = False
    else:
        session.show = None


def stop(session: Session) -> None:
    session.show = None
    session.clear()


def play(session: Session, move: Move) -> None:
    """Make a move of the person's own."""
    game = take_over(session)
    session.change(lambda: game.move(move))


def undo(session: Session) -> None:
    hold(session)
    session.change(session.shown.undo)


def redo(session: Session) -> None:
    hold(session)
    session.change(session.shown.redo)


def toggle_pause(session: Session) -> None:
    hold(session)
    if session.shown.paused:
        session.shown.resume()
    elif not session.shown.won:
        session.shown.pause()


def take_over(session: Session) -> Game:
    """The person at the board is about to move."""
    if session.shown is not session.game:
        raise IllegalMove("This is a replay. Press Stop to go back to your game.")
    hold(session)
    return session.game
