"""Advice for someone who is playing: a move, and the reason for it."""

from dataclasses import dataclass

from klondike_edu.model.game import Game
from klondike_edu.model.moves import Move
from klondike_edu.players.player import require_klondike
from klondike_edu.players.tactics import best_plan


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"<Hint {self.move}: {self.reason}>"


def hint(game: Game) -> Hint | None:
    """A good move, found without looking at any hidden card, or None if none is in sight.

    Following hint after hint ends in a win or in None, never in circles.

    >>> hint(Game.from_position("table1: [4C] 8H\\ntable2: 9S"))
    <Hint 8H table2: Move 8♥ onto 9♠ to uncover a card on table1.>
    """
    if not isinstance(game, Game):
        raise ValueError(f"hint needs a game, such as board.game, not a {type(game).__name__}.")
    require_klondike(game.rules, "Hint")
    plan = best_plan(game.view())
    if plan is None:
        return None
    return Hint(plan.draws[0] if plan.draws else plan.move, plan.reason)
