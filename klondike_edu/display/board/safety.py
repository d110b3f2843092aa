"""Lets a student's classes run a game without letting their mistakes spoil it."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from klondike_edu.display.board import scene
from klondike_edu.model.game import Game
from klondike_edu.model.moves import IllegalMove
from klondike_edu.model.piles import CardPile
from klondike_edu.model.snapshot import Snapshot
from klondike_edu.model.values import BadValue
from klondike_edu.storage.saved_games import own_classes
from klondike_edu.student_code.guard import Mishap, Printed, guarded

Result = TypeVar("Result")

STUDENT_SECONDS = 2.0
LOADING_SECONDS = 20.0  # For all the moves of a game.
CARDS_SPOILT = (
    "That move was taken back, because your pile lost a card, doubled one, or added something "
    "that is not a card. Check what it takes and what it adds."
)


class SafetyNet:
    """It serves one deal. `piles`, `score` and `fault` are as `look` last found them."""

    def __init__(self, game: Game) -> None:
        self._game, self.layout = game, game.layout
        self._needed = bool(own_classes(game.rules))
        self.loops: dict[str, Mishap] = {}  # What has run for too long, by topic.
        self.piles: scene.Data = {}
        self.fault: Mishap | None = None

    def look(self) -> None:
        """As much as the piles can tell. If they can tell nothing, what they last told."""
        game, self.fault = self._game, None
        self.piles = (
            self._try(lambda: scene.piles(game), "runs")
            or self._try(lambda: scene.piles(game, ask=False), "cards")
            or self.piles
        )
        score = self._try(lambda: game.score, "score")
        shown = f"{score:,}" if isinstance(score, int) else f"{score!s:.20}"
        self.score = "?" if score is None else shown

    def change(
        self, action: Callable[[], object], printed: Printed, xray: AbstractContextManager[object]
    ) -> None:
        """Make a move, undo or redo. If a student's class fails, the game stays as it was."""
        game, before = self._game, Snapshot(self.layout)
        moves_before, cards_before = game.move_count, self._cards()
        try:
            with xray:  # Guarded even on the kit's classes, because an observer may be a student's.
                guarded(action, STUDENT_SECONDS, allow=(IllegalMove,), printed=printed)
        except (IllegalMove, Mishap):
            if game.move_count == moves_before:  # Otherwise the move was made before the fault.
                before.restore()
            raise
        if self._needed and game.move_count > moves_before:
            fault = self._new_fault() if self._cards() == cards_before else ValueError(CARDS_SPOILT)
            if fault:
                guarded(game.undo, STUDENT_SECONDS)
                before.restore()
                raise fault

    def ask(self, question: Callable[[], Result], topic: str = "") -> Result:
        """Work something out from the game, and leave the game as it was.

        A topic that once ran for too long is not tried again, or it would hold up every move.
        """
        if not self._needed:
            return question()
        if topic in self.loops:
            raise self.loops[topic].with_traceback(None)
        before = Snapshot(self.layout)
        try:
            return guarded(question, STUDENT_SECONDS)
        except Mishap as mishap:
            if topic and mishap.kind == "loop":
                self.loops[topic] = mishap
            raise
        finally:
            before.restore()

    def _try(self, question: Callable[[], Result], topic: str) -> Result | None:
        try:
            return self.ask(question, topic)
        except Mishap as mishap:
            self.fault = self.fault or mishap
            return None

    def _new_fault(self) -> Mishap | None:
        """A class that was failing already can't be allowed to hold up every move."""
        if self.fault:
            return None
        self.look()
        return self.fault

    def _cards(self) -> Counter[str]:
        piles = self._game.piles if self._needed else ()
        return Counter(getattr(card, "code", "") for pile in piles for card in pile.cards)


def explain(error: Exception) -> str:
    """The error in words. Some common slips only fail later, in the kit, far from their cause."""
    if isinstance(error, IllegalMove):
        reason = error.args[0] if error.args else ""
        if not isinstance(reason, str) or not reason.strip():
            return (
                f"Your refusal method returned {reason!r:.60}. It must return None to take the "
                "cards, or a sentence that says why not."
            )
    if isinstance(error, Mishap) and error.line is None:
        cause = error.error
        if isinstance(cause, BadValue):
            return str(cause)
        if isinstance(cause, AttributeError) and isinstance(cause.obj, CardPile):
            return f"{error}. Does your __init__ call super().__init__(name)?"
        if isinstance(cause, TypeError) and "for +=" in str(cause):
            return f"{error}. Does your points method return a number for every move?"
    return str(error)
