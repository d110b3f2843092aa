"""One game, from the deal to the win."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from os import PathLike
from typing import Self, cast

from klondike_edu.model import shortcuts
from klondike_edu.model.cards import Card
from klondike_edu.model.clock import Clock
from klondike_edu.model.deck import Deck
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import IllegalMove, Move
from klondike_edu.model.piles import CardPile
from klondike_edu.model.position import Position, check_start
from klondike_edu.model.rules import Rules
from klondike_edu.model.turn import Turn
from klondike_edu.model.values import BadValue
from klondike_edu.model.view import View

Now = Callable[[], float]
Observer = Callable[["Game"], object]


class Game:
    """It has a layout, makes moves on it, takes them back, and keeps the time and the score.

    >>> game = Game(deal=1)
    >>> game.move("AS spades")
    >>> print(game.pile("spades"), "for", game.points, "points")
    spades: A♠ for 15 points
    """

    def __init__(
        self, deal: int | Position | None = None, rules: Rules = Rules(), now: Now = time.monotonic
    ) -> None:
        if not isinstance(rules, Rules):
            example = "Rules(draw=3) or Rules(variant=FreeCell())"
            raise BadValue(f"rules must be a Rules object, like {example}, not {rules!r}.")
        self.rules = rules
        self.clock = Clock(now)
        self.helped = False  # A game that the computer helped with stays out of the best scores.
        self._turns: list[Turn] = []
        self._undone: list[Move] = []
        self._points = 0
        self._observers: list[Observer] = []
        self.layout = layout = Layout.empty(rules)
        self.piles, self.piles_with_role = layout.piles, layout.piles_with_role
        self.deck_pile, self.discard_pile = layout.deck_pile, layout.discard_pile
        self.suit_piles, self.table_piles = layout.suit_piles, layout.table_piles
        self.start = random.randint(1, 999_999) if deal is None else deal
        self.deal = None if isinstance(self.start, Position) else self.start
        if isinstance(self.start, Position):
            self.start.lay_out(layout)
        else:
            deck = Deck(rules.jokers)
            deck.shuffle(self.start)
            rules.variant.deal(list(deck), layout)
        check_start(layout, was_dealt=self.deal is not None)
        self.start_position = self.position()

    @classmethod
    def from_position(cls, text: str, rules: Rules = Rules(), now: Now = time.monotonic) -> Self:
        """Start from any position, such as a puzzle with a few cards."""
        return cls(Position(str(text)), rules, now)

    @classmethod
    def load(
        cls, path: str | PathLike[str], rules: Rules | None = None, now: Now = time.monotonic
    ) -> Self:
        """Open a saved game. One that was played on your own classes needs its `rules` again."""
        return cast(Self, shortcuts.load(cls, path, rules, now))

    def move(self, move: Move | str) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        self._play(self.layout.read_move(move))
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
        self.clock.reset()
        self.resume()

    def become(self, other: Game) -> None:
        """Take over another game, as New game does, and keep this one's observers."""
        vars(self).update(vars(other), _observers=self._observers)
        self._changed()

    def pause(self) -> None:
        self.layout.paused = True
        self._changed()

    def resume(self) -> None:
        self.layout.paused = False
        self._changed()

    def subscribe(self, observer: Observer) -> None:
        """Call observer(game) after every change."""
        if not callable(observer):
            raise BadValue(f"An observer is a function, with no () after it, not {observer!r}.")
        self._observers.append(observer)

    def unsubscribe(self, observer: Observer) -> None:
        if observer not in self._observers:
            raise BadValue(f"{observer!r} has not subscribed. Give the very function that has.")
        self._observers.remove(observer)

    def view(self) -> View:
        return View(self.layout)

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

    # Questions about the cards are delegated to the layout.

    def legal_moves(self) -> list[Move]:
        return self.layout.legal_moves()

    def refusal(self, move: Move | str) -> str | None:
        return self.layout.refusal(move)

    def pile(self, name: str) -> CardPile:
        return self.layout.pile(name)

    def pile_of(self, card: Card | str) -> CardPile:
        return self.layout.pile_of(card)

    def position(self) -> str:
        return self.layout.position()

    @property
    def won(self) -> bool:
        return self.layout.won

    @property
    def paused(self) -> bool:
        return self.layout.paused

    @property
    def redeals_used(self) -> int:
        return self.layout.redeals_used

    @property
    def redeals_left(self) -> int | None:
        return self.layout.redeals_left

    def _play(self, move: Move) -> None:
        reason = self.refusal(move)
        if reason is not None:
            raise IllegalMove(reason)
        turn = Turn(move, self.layout)
        try:
            turn.do(self.layout)
            turn.points = self.rules.scoring.points(turn, self)
            self._points += turn.points
        except BaseException:
            turn.undo()  # A faulty pile or scoring must not leave half a move behind.
            raise
        self._turns.append(turn)
        if turn.target is self.deck_pile:
            self.layout.redeals_used += 1

    def _take_back(self) -> Move:
        turn = self._turns.pop()
        turn.undo()
        self._points -= turn.points
        if turn.target is self.deck_pile:
            self.layout.redeals_used -= 1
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

    def __str__(self) -> str:
        return str(self.layout)

    def __repr__(self) -> str:
        start = "a position" if self.deal is None else f"deal {self.deal}"
        return f"<Game from {start}, moves made: {self.move_count}>"

    _repr_html_ = shortcuts.picture
    stuck = property(shortcuts.is_stuck)
    save = shortcuts.save
