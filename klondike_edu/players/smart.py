"""A player that thinks a few moves ahead. Its thinking is in tactics.py."""

from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Move
from klondike_edu.model.view import View
from klondike_edu.players.player import Player, cards_in_play, require_klondike
from klondike_edu.players.quick import QuickLayout
from klondike_edu.players.tactics import best_plan, is_safe


class SmartPlayer(Player):
    """Works to uncover face-down cards, and remembers the order of the deck pile.

    It gives up when none of its tactics finds a move.
    """

    def __init__(self) -> None:
        self._moves: list[Move] = []  # What is left of the plan.
        self._expected: object = None

    def choose(self, view: View) -> Move | None:
        require_klondike(view.rules, "SmartPlayer")
        if not self._plan_holds(view):
            plan = best_plan(view)
            if plan is None:
                return None
            self._moves = [*plan.draws, plan.move]
        move = self._moves.pop(0)
        if self._moves:
            ahead = QuickLayout.copy_of(view)
            move.do(ahead)
            self._expected = self._facts(ahead)
        return move

    def _plan_holds(self, view: View) -> bool:
        """Planning again after each draw is slow, and only a card for a suit pile can be news."""
        top = view.discard_pile.top
        if view.paused or (top and is_safe(top, view)):
            return False
        return bool(self._moves) and self._facts(view) == self._expected

    def _facts(self, view: Layout) -> object:
        return view.rules, view.deck_pile.cards, view.discard_pile.cards, cards_in_play(view)
