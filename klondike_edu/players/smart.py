"""A player that thinks a few moves ahead. Its thinking is in tactics.py."""

from klondike_edu.model.moves import Move
from klondike_edu.model.view import View
from klondike_edu.players.player import Player, cards_in_play
from klondike_edu.players.tactics import best_plan


class SmartPlayer(Player):
    """Works to uncover face-down cards, and remembers the order of the deck pile.

    It makes the moves that `hint` suggests, and gives up when there is no hint.
    """

    def __init__(self) -> None:
        self._moves: list[Move] = []  # What is left of the plan.
        self._expected: object = None

    def choose(self, view: View) -> Move | None:
        # Planning again after each draw would give the same moves, only more slowly.
        if not self._moves or view.paused or self._facts(view) != self._expected:
            plan = best_plan(view)
            if plan is None:
                return None
            self._moves = [*plan.draws, plan.move]
        move = self._moves.pop(0)
        if self._moves:
            ahead = View(view)
            move.do(ahead)
            self._expected = self._facts(ahead)
        return move

    def _facts(self, view: View) -> object:
        return view.rules, view.deck_pile.cards, view.discard_pile.cards, cards_in_play(view)
