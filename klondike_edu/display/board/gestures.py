"""Turns what the browser reports (a drag, a click, a key, a timer) into something to do."""

from klondike_edu.display.board import advice, watching
from klondike_edu.display.board.scene import Data
from klondike_edu.display.board.session import Session
from klondike_edu.model.cards import Card
from klondike_edu.model.moves import Draw, Flip, IllegalMove, Move, Redeal, Transfer
from klondike_edu.model.position import SUIT_NAMES


def handle(session: Session, request: Data) -> None:
    """Act on one request. Its "revision" tells how the cards lay on the screen at the time."""
    game = session.game
    match request:
        case {"do": "move", "card": code, "from": source, "revision": seen}:
            card, name = Card.parse(code), request.get("to")
            if not name or name in SUIT_NAMES:
                # Any suit pile stands for the card's own, which means the same at any time.
                _require_unchanged(session, seen, source)
                name = card.suit or SUIT_NAMES[0]
            else:
                _require_unchanged(session, seen, source, name)
            _play(session, Transfer(card, str(name)))
        case {"do": "flip", "pile": name, "revision": seen}:
            _require_unchanged(session, seen, name)
            _play(session, Flip(name))
        case {"do": "deck", "revision": seen}:
            _require_unchanged(session, seen)  # However fast the clicks come, each one counts.
            _play(session, Draw() if game.deck_pile.cards else Redeal())
        case {"do": "undo"}:
            undo(session)
        case {"do": "redo"}:
            redo(session)
        case {"do": "pause"}:
            toggle_pause(session)
        case {"do": "hint"}:
            advice.give_hint(session)
        case {"do": "finish"}:
            advice.finish(session)
        case {"do": "settle"}:
            session.save()
            advice.look_ahead(session)
        case {"do": "look"}:
            session.save()
        # Every view of a board runs its own timer, and only the first to ring may count.
        case {"do": "step", "revision": session.revision} if session.show and session.show.playing:
            watching.step(session)


def undo(session: Session) -> None:
    watching.hold(session)
    session.change(session.game.undo)


def redo(session: Session) -> None:
    watching.hold(session)
    session.change(session.game.redo)


def toggle_pause(session: Session) -> None:
    watching.hold(session)
    if session.game.paused:
        session.game.resume()
    elif not session.game.won:
        session.game.pause()


def _play(session: Session, move: Move) -> None:
    game = watching.take_over(session)
    session.change(lambda: game.move(move))


def _require_unchanged(session: Session, seen: int, *piles: str) -> None:
    """While Python is busy, requests queue up, and they may arrive after the cards have moved."""
    if seen < max([session.dealt_at, *(session.changed_at.get(name, 0) for name in piles)]):
        raise IllegalMove("Those cards changed before your move arrived, so it wasn't made.")
