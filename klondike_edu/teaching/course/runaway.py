"""Stops a cell in a browser, where nothing can interrupt Python from outside.

A cell is stopped if it floods the page, or if the student has pressed the stop button.
web/python.js has Python call `look` for that four times a second.
"""

import linecache
import math
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from klondike_edu.student_code.origins import origin

MAX_OUTPUTS = 10_000  # Each thing in a print is one, and so is the space or line's end after it.
MAX_CHARACTERS = 200_000


class Stopped(KeyboardInterrupt):
    """Not an Exception, so that a student's `except Exception` lets it by."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Watch:
    def __init__(self, is_stop_pressed: Callable[[], bool]) -> None:
        self._is_stop_pressed = is_stop_pressed
        self.end_cell()

    def start_cell(self, _: object = None) -> None:
        self._is_running, self._next_look = True, time.monotonic() + 1

    def end_cell(self, _: object = None) -> None:
        self._is_running, self._next_look = False, math.inf
        self._outputs = self._characters = 0

    def counting(self, show: Callable[..., Any], weight: int = 1) -> Callable[..., Any]:
        """Wrap a function that puts something on the page."""

        def counted(*content: Any, **options: Any) -> Any:
            if self._is_running:
                self._outputs += weight
                self._characters += sum(len(part) for part in content if isinstance(part, str))
            if self._outputs > MAX_OUTPUTS or self._characters > MAX_CHARACTERS:
                _stop(
                    sys._getframe(), "It shows more than the page can hold. Does a loop never end?"
                )
            return show(*content, **options)

        return counted

    def look(self, _: int, frame: FrameType | None) -> None:
        if time.monotonic() > self._next_look:
            self._next_look = math.inf  # A slow look must not be interrupted by the next.
            is_pressed = self._is_stop_pressed()
            self._next_look = time.monotonic() + 0.5
            if is_pressed:
                _stop(frame, "You pressed the stop button.")


def stop_recursion(_: int, frame: FrameType | None) -> None:
    """The stack is deep. Nested imports make it so too, but with few frames of a student's."""
    if len(_students(frame)) > 20:
        raise RecursionError("maximum recursion depth exceeded")


def _students(frame: FrameType | None) -> list[FrameType]:
    """The frames of a student's code that led here, the innermost first."""
    return [
        one for one, _ in traceback.walk_stack(frame) if origin(one.f_code.co_filename) == "student"
    ]


def _stop(frame: FrameType | None, why: str) -> None:
    """End the cell at the student's line that led to this frame, if there is one."""
    for theirs in _students(frame):
        text = linecache.getline(theirs.f_code.co_filename, theirs.f_lineno).strip()
        raise Stopped(f"This cell was stopped at line {theirs.f_lineno}: {text}\n{why}")
