"""A player that thinks a few moves ahead. Its thinking is in tactics.py."""

from collections.abc import Iterable

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.model.view import View
from klondike_edu.players.player import Player, require_klondike
from klondike_edu.players.quick import QuickLayout
from klondike_edu.players.tactics import best_plan, is_safe


class Intention:
    """Moves that a player means to make, for as long as the cards lie as it foresaw."""

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self._moves = list(moves)
        self._expected: object = None

    def holds(self, view: View) -> bool:
        is_foreseen = bool(self._moves) and _facts(view) == self._expected
        return is_foreseen and view.refusal(self._moves[0]) is None

    def next_move(self, view: View) -> Move | None:
        move = self._moves.pop(0) if self._moves else None
        if move and self._moves:
            ahead = QuickLayout.copy_of(view)
            move.do(ahead)
            self._expected = _facts(ahead)
        return move


class SmartPlayer(Player):
    """Works to uncover face-down cards, and remembers the order of the deck pile.

    It gives up when none of its tactics finds a move.
    """

    def __init__(self) -> None:
        self._intention = Intention()

    def choose(self, view: View) -> Move | None:
        require_klondike(view.rules, "SmartPlayer")
        # Planning again after each draw is slow, and only a card for a suit pile can be news.
        top = view.discard_pile.top
        if (top and is_safe(top, view)) or not self._intention.holds(view):
            self._intention = Intention(planned_moves(view))
        return self._intention.next_move(view)


def planned_moves(view: View) -> list[Move]:
    plan = best_plan(view)
    return [*plan.draws, plan.move] if plan else []


def _facts(layout: Layout) -> object:
    return layout.rules, [pile.cards for pile in layout.piles]
