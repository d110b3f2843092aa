"""One game, from the deal to the win."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Self, cast

from klondike_edu.model import shortcuts
from klondike_edu.model.cards import Card
from klondike_edu.model.clock import Clock
from klondike_edu.model.deck import Deck
from klondike_edu.model.layout import PAUSED, Layout
from klondike_edu.model.moves import IllegalMove, Move
from klondike_edu.model.piles import CardPile
from klondike_edu.model.position import Position
from klondike_edu.model.rules import Rules, require_rules
from klondike_edu.model.slips import require_playable
from klondike_edu.model.snapshot import Owner
from klondike_edu.model.turn import Turn
from klondike_edu.model.values import BadValue, require
from klondike_edu.model.view import View

Now = Callable[[], float]
Observer = Callable[["Game"], object]


class Game(Owner):
    """It has a layout, makes moves on it, takes them back, and keeps the time and the score.

    >>> game = Game(deal=1)
    >>> game.move("AS spades")
    >>> print(game.pile("spades"), "for", game.points, "points")
    spades: A♠ for 15 points
    """

    def __init__(
        self, deal: int | Position | None = None, rules: Rules = Rules(), now: Now = time.monotonic
    ) -> None:
        self.clock = Clock(now)
        self._observers: list[Observer] = []
        self._set_up(deal, rules)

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
        """Take back the last move."""
        if not self.can_undo:
            raise IllegalMove(PAUSED if self.paused else "There is no move to undo.")
        turn = self._turns.pop()
        turn.undo()
        self._points -= turn.points
        self._undone.append(turn.move)
        self._changed()

    def redo(self) -> None:
        """Make the move that was last taken back."""
        if not self.can_redo:
            raise IllegalMove(PAUSED if self.paused else "There is no move to redo.")
        self._play(self._undone[-1])
        self._undone.pop()
        self._changed()

    def restart(self) -> None:
        """Go back to the start of this deal, with the clock at zero."""
        if self._turns:
            self._turns[0].undo()  # It remembers how every pile lay.
        self._forget_the_past()
        self.resume()

    def new_game(self, deal: int | Position | None = None, rules: Rules | None = None) -> None:
        """Start on another deal, under other rules if they are given. The observers stay."""
        self._set_up(deal, self.rules if rules is None else rules)
        self._changed()

    def pause(self) -> None:
        """Stop the clock, and allow no moves until `resume`."""
        self.layout.paused = True
        self._changed()

    def resume(self) -> None:
        """Play on after a pause."""
        self.layout.paused = False
        self._changed()

    def subscribe(self, observer: Observer) -> None:
        """Call observer(game) after every change."""
        require(callable(observer), "An observer", "a function, with no () after it", observer)
        self._observers.append(observer)

    def unsubscribe(self, observer: Observer) -> None:
        """Stop calling this observer."""
        if observer not in self._observers:
            raise BadValue(f"{observer!r} has not subscribed. Give the very function that has.")
        self._observers.remove(observer)

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """The observers hear of everything in this `with` block just once, at its end."""
        observers, self._observers = self._observers, []
        try:
            yield
        finally:
            self._observers[:0] = observers
            self._changed()

    def view(self) -> View:
        """A copy of the layout that hides what a player can't know."""
        return View.of(self.layout)

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves made so far, the first one first."""
        return tuple(turn.move for turn in self._turns)

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that redo would make again, the next one first."""
        return tuple(reversed(self._undone))

    @property
    def move_count(self) -> int:
        """How many moves have been made."""
        return len(self._turns)

    @property
    def can_undo(self) -> bool:
        """Can a move be taken back now?"""
        return bool(self._turns) and not self.paused

    @property
    def can_redo(self) -> bool:
        """Can a move be made again now?"""
        return bool(self._undone) and not self.paused

    @property
    def points(self) -> int:
        """What the turns so far are worth. The scoring makes the score out of this."""
        return self._points

    @property
    def score(self) -> int:
        """The score that the scoring shows now."""
        return self.rules.scoring.score(self)

    @property
    def elapsed(self) -> float:
        """The seconds on the clock."""
        return self.clock.elapsed

    # Questions about the cards are delegated to the layout.

    def legal_moves(self) -> list[Move]:
        """Every move that can be made now."""
        return self.layout.legal_moves()

    def refusal(self, move: Move | str) -> str | None:
        """Why this move can't be made now, or None if it can."""
        return self.layout.refusal(move)

    def pile(self, name: str) -> CardPile:
        """The pile with this name, such as "table3"."""
        return self.layout.pile(name)

    def pile_of(self, card: Card | str) -> CardPile:
        """The pile that holds this card."""
        return self.layout.pile_of(card)

    def position(self) -> str:
        """Every card's place, as text that `from_position` can read."""
        return self.layout.position()

    @property
    def won(self) -> bool:
        """Is the game won?"""
        return self.layout.won

    @property
    def paused(self) -> bool:
        """Is the game paused?"""
        return self.layout.paused

    @property
    def redeals_used(self) -> int:
        """How many redeals have been made."""
        return self.layout.redeals_used

    @property
    def redeals_left(self) -> int | None:
        """How many more redeals are allowed, or None when there is no limit."""
        return self.layout.redeals_left

    def _set_up(self, deal: int | Position | None, rules: Rules) -> None:
        require_rules(rules)
        start, layout = random.randint(1, 999_999) if deal is None else deal, Layout.empty(rules)
        if isinstance(start, Position):
            start.lay_out(layout)
        else:
            deck = Deck(rules.jokers)
            deck.shuffle(start)
            rules.variant.deal(list(deck), layout)
        require_playable(layout, was_dealt=not isinstance(start, Position))
        self.rules, self.layout = rules, layout
        self.start, self.start_position = start, layout.position()
        self.deal = None if isinstance(start, Position) else start
        self.piles, self.piles_with_role = layout.piles, layout.piles_with_role
        self.deck_pile, self.discard_pile = layout.deck_pile, layout.discard_pile
        self.suit_piles, self.table_piles = layout.suit_piles, layout.table_piles
        self.helped = False  # A game that the computer helped with stays out of the best scores.
        self._forget_the_past()

    def _forget_the_past(self) -> None:
        self._turns: list[Turn] = []
        self._undone: list[Move] = []
        self._points = 0
        self.clock.reset()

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
        self.layout.redeals_used += turn.redeals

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
