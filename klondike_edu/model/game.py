"""One game of Klondike, from the deal to the win."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from os import PathLike
from typing import Self, TypeVar

from klondike_edu.model.clock import Clock
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import IllegalMove, Move, Turn
from klondike_edu.model.piles import CardPile
from klondike_edu.model.position import (
    SUIT_NAMES,
    TABLE_NAMES,
    Position,
    deal_position,
    parse_position,
)
from klondike_edu.model.rules import Rules
from klondike_edu.model.view import View

Now = Callable[[], float]
Observer = Callable[["Game"], object]
Pile = TypeVar("Pile", bound=CardPile)


class Game(Layout):
    """A layout with a past: it makes moves, takes them back, and keeps the time and the score.

    >>> game = Game(deal=1)
    >>> game.move("AS spades")
    >>> print(game.pile("spades"), "for", game.points, "points")
    spades: A♠ for 15 points
    """

    def __init__(
        self, deal: int | None = None, rules: Rules = Rules(), now: Now = time.monotonic
    ) -> None:
        if not isinstance(rules, Rules):
            raise ValueError(f"rules must be a Rules object, like Rules(draw=3), not {rules!r}.")
        number = random.randint(1, 999_999) if deal is None else deal
        self.deal: int | None = number
        self.clock = Clock(now)
        self.helped = False  # A game that the computer helped with stays out of the best scores.
        self._turns: list[Turn] = []
        self._undone: list[Move] = []
        self._points = 0
        self._observers: list[Observer] = []
        self._lay_out(deal_position(number, rules.jokers), rules)

    @classmethod
    def from_position(cls, text: str, rules: Rules = Rules(), now: Now = time.monotonic) -> Self:
        """Start from any position, such as a puzzle with a few cards."""
        game = cls(1, rules, now)
        game.deal = None
        game._lay_out(parse_position(text, rules.jokers), rules)
        return game

    def move(self, move: Move | str) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        self._play(move if isinstance(move, Move) else Move.parse(move))
        self._undone.clear()
        self._changed()

    def undo(self) -> None:
        self._require(self.can_undo, "undo")
        self._undone.append(self._take_back())
        self._changed()

    def redo(self) -> None:
        self._require(self.can_redo, "redo")
        self._play(self._undone[-1])
        self._undone.pop()
        self._changed()

    def restart(self) -> None:
        while self._turns:
            self._take_back()
        self._undone.clear()
        self._paused = False
        self.clock.reset()
        self._changed()

    def pause(self) -> None:
        self._paused = True
        self._changed()

    def resume(self) -> None:
        self._paused = False
        self._changed()

    def subscribe(self, observer: Observer) -> None:
        """Call observer(game) after every change."""
        self._observers.append(observer)

    def unsubscribe(self, observer: Observer) -> None:
        self._observers.remove(observer)

    def view(self) -> View:
        return View(self)

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(turn.move for turn in self._turns)

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that redo would make again, the next one first."""
        return tuple(reversed(self._undone))

    @property
    def move_count(self) -> int:
        return len(self._turns)

    @property
    def can_undo(self) -> bool:
        return bool(self._turns) and not self.paused

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self.paused

    @property
    def points(self) -> int:
        """What the turns so far are worth. The scoring makes the score out of this."""
        return self._points

    @property
    def score(self) -> int:
        return self.rules.scoring.score(self)

    @property
    def elapsed(self) -> float:
        return self.clock.elapsed

    def _lay_out(self, position: Position, rules: Rules) -> None:
        def build(pile_class: type[Pile], name: str) -> Pile:
            down, up = position.get(name, ([], []))
            pile = pile_class(name)
            pile.add(down)
            pile.turn_down()
            pile.add(up)
            return pile

        others = [build(rules.discard_pile, "discard")]
        others += [build(rules.suit_pile, name) for name in SUIT_NAMES]
        others += [build(rules.table_pile, name) for name in TABLE_NAMES]
        super().__init__(rules, build(rules.deck_pile, "deck"), others)
        self.start_position = self.position()

    def _play(self, move: Move) -> None:
        reason = self.refusal(move)
        if reason is not None:
            raise IllegalMove(reason)
        turn = Turn(move, self)
        try:
            turn.do(self)
            turn.points = self.rules.scoring.points(turn, self)
            self._points += turn.points
        except BaseException:
            turn.undo()  # A faulty pile or scoring must not leave half a move behind.
            raise
        self._turns.append(turn)
        if turn.target is self.deck_pile:
            self._redeals_used += 1

    def _take_back(self) -> Move:
        turn = self._turns.pop()
        turn.undo()
        self._points -= turn.points
        if turn.target is self.deck_pile:
            self._redeals_used -= 1
        return turn.move

    def _require(self, possible: bool, action: str) -> None:
        if self.paused:
            raise IllegalMove(f"The game is paused. Resume it before you {action}.")
        if not possible:
            raise IllegalMove(f"There is no move to {action}.")

    def _changed(self) -> None:
        if (self._turns or self._undone) and not self.paused and not self.won:
            self.clock.start()
        else:
            self.clock.stop()
        for observer in list(self._observers):
            observer(self)

    def __repr__(self) -> str:
        start = "a position" if self.deal is None else f"deal {self.deal}"
        return f"<Game from {start}, moves made: {self.move_count}>"

    # Short cuts to the layers above, imported late so that the model stands alone.

    @property
    def stuck(self) -> bool:
        """Is nothing left but turning the deck or shifting cards to and fro?"""
        from klondike_edu.players.stuck import is_stuck

        return is_stuck(self)

    def save(self, path: str | PathLike[str]) -> None:
        from klondike_edu.storage.saved_games import save_game

        save_game(self, path)

    @staticmethod
    def load(
        path: str | PathLike[str], rules: Rules | None = None, now: Now = time.monotonic
    ) -> Game:
        """Open a saved game. One that was played on your own classes needs its `rules` again."""
        from klondike_edu.storage.saved_games import load_game

        return load_game(path, rules, now)
