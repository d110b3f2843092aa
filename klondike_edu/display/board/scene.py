"""A game described for the browser, which knows no rule and is never told a hidden card."""

from typing import Any

from klondike_edu.display.board.scores import clock_text
from klondike_edu.display.html import Html, join, tag
from klondike_edu.model.cards import Suit
from klondike_edu.model.game import Game
from klondike_edu.model.moves import Move, Transfer
from klondike_edu.model.piles import DiscardPile
from klondike_edu.model.slips import require_runs
from klondike_edu.model.variant import Place
from klondike_edu.wording import counted

Data = dict[str, Any]
MOST_FANNED = 3


def piles(game: Game, ask: bool = True) -> Data:
    """For each pile, how many cards lie face down, those face up, and which are loose.

    A loose card may be picked up. Without `ask` any may be tried, and the move will tell.

    >>> piles(Game.from_position("table1: [4C] 9S 8H"))["table1"]
    {'down': 1, 'up': ['9S', '8H'], 'loose': ['9S', '8H'], 'role': 'table', 'row': 1, 'column': 0}
    """
    places = sorted(game.layout.places, key=lambda place: (place.row, place.column))
    return {place.name: _describe(game, place, ask) for place in places}


def stage(game: Game) -> str:
    if game.paused:
        return "paused"
    return "won" if game.won else "playing" if game.move_count else "fresh"


def figures(game: Game, score: str) -> Html:
    values = {"Deal": game.deal or "–", "Time": clock_text(game.elapsed)}
    values |= {"Score": score, "Moves": game.move_count}
    if "redeals" in game.rules.variant.settings:
        values["Redeals left"] = "∞" if game.redeals_left is None else game.redeals_left
    return join(tag("span", name, tag("b", values[name]), data_figure=name) for name in values)


def banner(game: Game, score: str) -> Html:
    if game.paused:
        return join(tag("b", "Paused"), "Click here or press P to play on")
    result = f"Score {score} · {clock_text(game.elapsed)} · {counted(game.move_count, 'move')}"
    return join(tag("b", "Won!"), result) if game.won else Html()


def other_moves(game: Game, by_deck: bool) -> list[Move]:
    """The variant's moves that a click on the deck pile makes, or those that need a button."""
    moves = game.rules.variant.other_moves(game.layout)
    return [move for move in moves if (game.deck_pile in move.piles(game.layout)) == by_deck]


def deck_move(game: Game) -> Move | None:
    """The first that is legal, or else the last, which will say why not."""
    moves = other_moves(game, by_deck=True)
    legal = [move for move in moves if move.refusal(game.layout) is None]
    return next(iter(legal or reversed(moves)), None)


def in_words(move: Move) -> str:
    return f"move {move.card} to {move.target}" if isinstance(move, Transfer) else str(move)


def highlight(move: Move, game: Game) -> Data:
    """The card and the pile to light up for a move."""
    if isinstance(move, Transfer):
        return {"card": move.card.code, "pile": move.target}
    ends = move.piles(game.layout)
    pile = game.deck_pile if game.deck_pile in ends else ends[0]
    return {"card": None, "pile": pile.name}


def _describe(game: Game, place: Place, ask: bool) -> Data:
    pile = game.pile(place.name)
    up = [card.code for card in pile.face_up]
    starts = {run[0].code for run in require_runs(pile)} if ask else set(up)
    loose = [code for code in up if code in starts]
    looks: Data = {"down": len(pile.cards) - len(up), "up": up, "loose": loose}
    looks |= {"role": place.role, "row": place.row, "column": place.column}
    if place.role == "suit" and place.name in list(Suit):
        looks["sign"] = place.name
    if place.role == "deck" and ask and not game.won:
        move = deck_move(game)
        looks["spent"] = move is None or move.refusal(game.layout) is not None
    if place.role == "discard":
        looks["fan"] = min(game.rules.draw, MOST_FANNED)
    if place.pile_class is DiscardPile:
        looks["shut"] = True  # A click there never means "put it here".
    return looks
