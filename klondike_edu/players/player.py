"""What every automatic player has in common, and the simplest player of all."""

import random
from abc import ABC, abstractmethod

from klondike_edu.model.moves import Move
from klondike_edu.model.rules import Rules
from klondike_edu.model.values import BadValue, require
from klondike_edu.model.variant import Klondike
from klondike_edu.model.view import View


class OnlyKlondike(BadValue):
    """Something that knows only Klondike was asked about another game."""


def require_klondike(rules: Rules, who: str) -> None:
    if type(rules.variant) is not Klondike:
        raise OnlyKlondike(f"{who} knows only Klondike, and this game is {rules.variant}.")


def require_player(player: object) -> None:
    """Anything with a method `choose` will do."""
    name = player.__name__ if isinstance(player, type) else "GreedyPlayer"
    wanted = f"an object with a method choose(self, view), made with brackets as in {name}()"
    is_player = callable(getattr(player, "choose", None)) and not isinstance(player, type)
    require(is_player, "player", wanted, player)


class Player(ABC):
    """Looks at a game and picks a move. Whoever runs the game makes the move."""

    @abstractmethod
    def choose(self, view: View) -> Move | None:
        """The move to make now, or None to give up."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class RandomPlayer(Player):
    """Makes any legal move. The same seed gives the same choices.

    It plays any variant, and gives up after 60 moves in a row that bring no progress.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self._waiting = 99  # More than there can be.
        self._idle_moves = 0

    def choose(self, view: View) -> Move | None:
        waiting = len(view.deck_pile) + len(view.discard_pile)
        waiting += sum(pile.face_down for pile in view.table_piles)
        if not waiting:  # All is face up, so only a new best on the suit piles is progress.
            waiting = min(self._waiting, -sum(map(len, view.suit_piles)))
        self._idle_moves = self._idle_moves + 1 if waiting == self._waiting else 0
        self._waiting = waiting
        moves = view.legal_moves()
        if not moves or self._idle_moves >= 60:
            self._waiting, self._idle_moves = 99, 0
            return None
        return self._random.choice(moves)
