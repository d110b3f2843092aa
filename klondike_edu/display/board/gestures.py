"""Turns what the browser reports (a drag, a click, a key, a timer) into something to do."""

from klondike_edu.display.board import advice, scene, watching
from klondike_edu.display.board.session import Session
from klondike_edu.model.cards import Card
from klondike_edu.model.game import Game
from klondike_edu.model.moves import Flip, IllegalMove, Move, Transfer

TOO_LATE = "Those cards changed before your move arrived, so it wasn't made."
LULL_SECONDS = 0.3
KEYS = {
    "undo": watching.undo,
    "redo": watching.redo,
    "pause": watching.toggle_pause,
    "hint": advice.give_hint,
    "finish": advice.finish,
}


def handle(session: Session, request: scene.Data) -> None:
    """Act on one request. Its "revision" tells how the cards lay on the screen at the time."""
    game = session.shown
    match request:
        # While Python is busy, requests queue up, and they may arrive after the cards have moved.
        case {"do": "move" | "flip" | "deck", "revision": seen} if seen < session.dealt_at:
            raise IllegalMove(TOO_LATE)
        case {"do": "move", "card": code, "from": source}:
            card, name = Card.parse(code), request.get("to")
            if card not in game.pile(source).face_up:
                raise IllegalMove(TOO_LATE)
            if name and game.pile(name) not in game.suit_piles:
                watching.play(session, Transfer(card, name))
            else:  # Any suit pile stands for the card's own.
                watching.play(session, session.net.ask(lambda: _way_home(game, card, not name)))
        case {"do": "flip", "pile": name}:
            watching.play(session, Flip(name))
        case {"do": "deck"}:
            if deck_move := session.net.ask(lambda: scene.deck_move(game)):
                watching.play(session, deck_move)
        case {"do": "offer", "label": label} if label in session.status().offers:  # Or it lapsed.
            session.status().offers[label]()
        case {"do": key} if key in KEYS:
            KEYS[key](session)
        case {"do": "settle"}:
            session.save_changes()
            advice.look_ahead(session)
        case {"do": "look"}:  # The time is saved as well, every other second.
            session.unsaved |= game.clock.running and int(game.elapsed) % 2 == 0
            session.save_changes()
        # Every view of a board runs its own timer, and only the first to ring may count.
        case {"do": "step", "revision": session.revision} if session.show and session.show.playing:
            watching.step(session)


def timer(session: Session) -> tuple[str, float] | None:
    """What the page should ask for if the player does nothing, and after how many seconds."""
    if session.show and session.show.playing:
        return "step", 1 / session.show.speed
    if session.settled_at != session.revision:
        return "settle", LULL_SECONDS
    clock = session.shown.clock
    return ("look", 1 - clock.elapsed % 1) if clock.running else None


def _way_home(game: Game, card: Card, anywhere: bool) -> Move:
    """To a suit pile, or `anywhere` off the table. If none takes it, its own will say why."""
    piles = sorted(game.suit_piles, key=lambda pile: pile.name != card.suit)
    if anywhere and game.pile_of(card) in game.table_piles:
        piles += [pile for pile in game.piles if pile not in (*game.table_piles, game.deck_pile)]
    moves = [Transfer(card, pile.name) for pile in piles]
    if not moves:
        raise IllegalMove(f"Drag {card} to the pile where you want it.")
    return next((move for move in moves if game.refusal(move) is None), moves[0])
