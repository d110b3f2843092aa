"""The game on a board, and what the board is saying about it."""

import asyncio
import atexit
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from klondike_edu.display.board import scores
from klondike_edu.display.board.safety import SafetyNet, explain
from klondike_edu.display.board.scene import Data
from klondike_edu.display.board.show import Line, Show
from klondike_edu.display.board.sight import SightClock
from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules
from klondike_edu.model.variant import SETTINGS
from klondike_edu.storage.keeper import Keeper
from klondike_edu.student_code.guard import Mishap, Printed

SAVE_AFTER_SECONDS = 1.0
REMINDER_MOVES = 3

Action = Callable[[], object]
Tone = Literal["plain", "good", "refusal", "fault", "busy"]


@dataclass(frozen=True)
class Message:
    text: str = ""
    tone: Tone = "plain"
    offers: dict[str, Action] = field(default_factory=dict)  # Buttons, by their labels.
    lit: Data | None = None


class Session:
    """Everything that a board does goes through `run`, which ends by showing the outcome."""

    def __init__(self, game: Game) -> None:
        self.game, self.keeper = game, Keeper(game)
        self.message = Message()  # Lasts until the game changes.
        self.notice = Message()  # Lasts while it is true: the game is stuck, or can be finished.
        self.reminder = Message()  # Of another game. It outlasts a stray click or two.
        self.printed = Printed()  # By a student's code, during the last action.
        self.said = 0  # Counts the messages, because the same one may be said twice.
        self.show: Show | None = None
        self.winning_line: Line | None = None  # The last that the solver found.
        self.chosen: dict[str, Any] = {}  # Rules that hold, whichever game comes to the board.
        self.options = {"winnable": False, "four_colors": False}
        self.revision = 0  # Goes up whenever cards move.
        self.settled_at = -1  # The revision at which the notice was worked out.
        self.unsaved = False
        self.on_refresh: Callable[[bool], None] = lambda by_code: None
        self.recording: Callable[[], AbstractContextManager[object]] = nullcontext
        self._lock = threading.RLock()  # JupyterLab may run a click while a cell is running.
        self._running = False
        self._clock = game.clock if isinstance(game.clock, SightClock) else SightClock(game.clock)
        game.clock = self._clock
        self.lay_out()
        self.refresh()
        game.subscribe(self._game_changed)
        atexit.register(self.save_changes)

    @property
    def shown(self) -> Game:
        """The game, or during a replay its copy."""
        return self.show.copy if self.show and self.show.copy else self.game

    @property
    def next_rules(self) -> Rules:
        rules = self.game.rules
        variant = self.chosen.get("variant", rules.variant)
        # What was chosen for one variant may mean nothing in the next.
        unchosen = rules if variant == rules.variant else Rules()
        fixed = {name: getattr(unchosen, name) for name in SETTINGS if name not in variant.settings}
        return replace(rules, **self.chosen | fixed)

    def run(self, action: Action, *, asked: bool) -> None:
        """Do something, and say what went wrong: an error in a widget's handler shows nowhere."""
        with self._lock:
            self._running = True
            if self.shown is self.game:
                self._clock.seen()
            if asked:  # What a timer does must not wipe what is being read.
                self.printed = Printed()
                self._plan_to_save()
            try:
                action()
            except (Mishap, ValueError) as error:
                self.say(explain(error), "fault" if isinstance(error, Mishap) else "refusal")
            except Exception as error:
                self.say(f"Something went wrong. {type(error).__name__}: {error}", "fault")
            finally:
                self._running = False
                self.refresh()

    def change(self, action: Action) -> None:
        """Make a move, undo or redo, in sight of the x-ray if there is one."""
        self.net.change(action, self.printed, self.recording())

    def say(self, text: str, tone: Tone = "plain", offers: dict[str, Action] | None = None) -> None:
        self.tell(Message(text, tone, offers or {}))

    def tell(self, message: Message) -> None:
        self.message = message
        self.said += 1
        if message.tone == "busy":
            self.refresh()

    def clear(self) -> None:
        self.message, self.notice, self.settled_at = Message(), Message(), -1

    def status(self) -> Message:
        """All that there is to say now, as one message."""
        news = [self.message, self.notice]
        if self.game.won and self.shown is self.game:
            won = f"You won in {scores.clock_text(self.game.elapsed)}, with a score of"
            news.append(Message(f"{won} {self.net.score}. {self._win_news}".strip(), "good"))
        if self.net.fault:
            news.insert(1, Message(explain(self.net.fault), "fault"))
        first = next((message for message in news if message.text), Message())
        reminder = Message() if self.show or self.message.offers else self.reminder
        printed = self.printed.getvalue().strip()[:300]
        lines = [first.text, printed and f"Printed: {printed}", self.keeper.problem, reminder.text]
        offers = self.message.offers or self.notice.offers | reminder.offers
        return Message("\n".join(filter(None, lines)), first.tone, offers, first.lit)

    def lay_out(self) -> None:
        """The cards are dealt anew, so no move that is still on its way is meant for them."""
        self.net = SafetyNet(self.shown)
        self._win_news = "" if self.game.won else None  # It wasn't won here.
        self.dealt_at = self.revision = self.revision + 1

    def refresh(self, by_code: bool = False) -> None:
        """Look at the game afresh, and have the board show it."""
        if self.net.layout is not self.shown.layout:
            self.lay_out()
        before = self.net.piles
        self.net.look()
        if self.net.piles != before:
            self.revision += 1
        if self.revision > self.dealt_at + REMINDER_MOVES:
            self.reminder = Message()
        if not self.game.won:
            self._win_news = None
        elif self._win_news is None:
            self._win_news = scores.count_win(self.game)
        self.on_refresh(by_code)

    def _game_changed(self, game: Game) -> None:
        with self._lock:
            self._clock.seen()
            self.message, self.settled_at = Message(), -1
            if game.won or game.paused or not game.move_count:
                self.notice = Message()
            if not game.move_count and not game.undone:  # A cell may have restarted it.
                self.keeper.start_anew()
            self._plan_to_save()
            if not self._running:
                self.printed = Printed()
                self.refresh(by_code=True)

    def save_changes(self) -> None:
        with self._lock:
            if self.unsaved:
                self.unsaved = False
                self.keeper.save()

    def _plan_to_save(self) -> None:
        """A move shouldn't wait for the disk."""
        if not self.unsaved:
            self.unsaved = True
            with suppress(RuntimeError):  # With no loop, the browser's next lull will do.
                asyncio.get_running_loop().call_later(SAVE_AFTER_SECONDS, self.save_changes)
