"""Stops a cell in a browser, where nothing can interrupt Python from outside.

web/python.js has Python call `look` four times a second. A cell is stopped if the student has
pressed the stop button, if it floods the page, or if it is in a `while` that has no way to end.
"""

import ast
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
PATIENCE = 10  # Seconds for which a loop may go round with no way to end.
Loop = tuple[FrameType, int, list[object]]  # A running `while`: its line, and what it tests.


class Stopped(KeyboardInterrupt):
    """Not an Exception, so that a student's `except Exception` lets it by."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Watch:
    def __init__(self, is_stop_pressed: Callable[[], bool]) -> None:
        self._is_stop_pressed = is_stop_pressed
        self.end_cell()

    def start_cell(self, _: object = None) -> None:
        self._is_running, self._since = True, time.monotonic()
        self._next_look = self._since + 1

    def end_cell(self, _: object = None) -> None:
        self._is_running = False
        self._outputs = self._characters = 0
        self._loops: list[Loop] = []

    def counting(self, show: Callable[..., Any], weight: int = 1) -> Callable[..., Any]:
        """Wrap a function that puts something on the page."""

        def counted(*content: Any, **options: Any) -> Any:
            if self._is_running:
                self._outputs += weight
                self._characters += sum(len(part) for part in content if isinstance(part, str))
            if self._outputs > MAX_OUTPUTS or self._characters > MAX_CHARACTERS:
                for frame in _students(sys._getframe()):
                    _stop(frame, "It shows more than the page can hold. Does a loop never end?")
            return show(*content, **options)

        return counted

    def look(self, _: int, frame: FrameType | None) -> None:
        if self._is_running and time.monotonic() > self._next_look:
            self._next_look = math.inf  # A slow look must not be interrupted by the next.
            try:
                self._look(frame)
            finally:
                self._next_look = time.monotonic() + 0.5

    def _look(self, frame: FrameType | None) -> None:
        frames = _students(frame)
        if frames and self._is_stop_pressed():
            _stop(frames[0], "You pressed the stop button.")
        # Only the cell's own code: a check has a time limit, and goes on to the next exercise.
        stack = [origin(one.f_code.co_filename) for one, _ in traceback.walk_stack(frame)]
        loops = [] if "student_code" in stack else list(filter(None, map(endless_loop, frames)))
        if not loops or loops[-1] not in self._loops:
            self._loops, self._since = loops, time.monotonic()
        elif time.monotonic() - self._since > PATIENCE:
            _stop(loops[-1][0], "Nothing in this loop changes its condition.", loops[-1][1])


def stop_recursion(_: int, frame: FrameType | None) -> None:
    """The stack is deep. Nested imports make it so too, but with few frames of a student's."""
    if len(_students(frame)) > 20:
        raise RecursionError("maximum recursion depth exceeded")


def _students(frame: FrameType | None) -> list[FrameType]:
    """The frames of a student's code that led here, the innermost first."""
    return [
        one for one, _ in traceback.walk_stack(frame) if origin(one.f_code.co_filename) == "student"
    ]


def _stop(frame: FrameType, why: str, line: int = 0) -> None:
    line = line or frame.f_lineno
    text = linecache.getline(frame.f_code.co_filename, line).strip()
    raise Stopped(f"This cell was stopped at line {line}: {text}\n{why}")


def endless_loop(frame: FrameType) -> Loop | None:
    """The `while` that this frame is in, if it can't end by itself.

    That is one with no way out in its body, whose condition has only plain values that it never
    sets. A function might set them, so see whether they stay the same.
    """
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return None
    values = {**frame.f_globals, **frame.f_locals}
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.While)):
        if not loop.lineno <= frame.f_lineno <= (loop.end_lineno or 0):
            continue
        test, inside = list(ast.walk(loop.test)), list(ast.walk(loop))
        names = {node.id for node in test if isinstance(node, ast.Name)}
        changed = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        exits = (ast.Break, ast.Return, ast.Raise, ast.Yield, ast.YieldFrom, ast.Await)
        is_plain = all(type(values.get(name, ...)) in (int, float, bool, str) for name in names)
        if is_plain and not names & changed and not any(isinstance(n, exits) for n in inside):
            return frame, loop.lineno, [values[name] for name in sorted(names)]
    return None
