"""Runs code that a student wrote, and turns whatever goes wrong into a sentence about their line.

This guards against accidents. It is no sandbox: the code has all the rights of its caller.
"""

import ctypes
import linecache
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any, ClassVar, Literal, TypeVar

from klondike_edu.student_code.origins import origin
from klondike_edu.student_code.terminal import InputCalled, Printed, no_terminal

__all__ = ["Line", "Mishap", "Printed", "describe_error", "guarded", "short_report", "student_line"]

Result = TypeVar("Result")
Kind = Literal["error", "loop", "input", "exit"]

_TICK_SECONDS = 0.05
_IDLE_SECONDS = 30


@dataclass(frozen=True)
class Line:
    """A line of the student's code."""

    file: str
    number: int
    function: str
    text: str

    def __str__(self) -> str:
        place = f"line {self.number}"
        if self.function != "<module>":
            place += f", in {self.function}"
        return f"{place}: {self.text}" if self.text else place


class Mishap(Exception):
    """The guarded code raised, ran on and on, asked for input or tried to leave Python."""

    def __init__(self, error: BaseException) -> None:
        self.error = error
        self.line = student_line(error)
        self.kind: Kind = "error"
        self.summary = f"Your code stopped with {describe_error(error)}"
        if isinstance(error, _TimeIsUp):
            self.kind = "loop"
            self.summary = "Your code ran for too long and was stopped. Does a loop never end?"
        elif isinstance(error, InputCalled):
            self.kind = "input"
            self.summary = "Your code called input(), but nobody can type here. Use the arguments."
        elif isinstance(error, SystemExit):
            self.kind = "exit"
            self.summary = "Your code called exit(), which ends Python. Use return instead."
        super().__init__(f"{self.summary} ({self.line})" if self.line else self.summary)


def guarded(
    action: Callable[[], Result],
    seconds: float = 2.0,
    *,
    allow: tuple[type[BaseException], ...] = (),
    printed: Printed | None = None,
) -> Result:
    """Return action(), or raise Mishap. Exceptions in `allow` pass through as they are.

    What the action prints goes to `printed`, or nowhere. The time limit needs no signals, so it
    works on Windows and in any thread, but it can't cut short one long call into C, such as
    time.sleep(60).

    >>> guarded(lambda: 1 + 1)
    2
    """
    alarm = _Alarm(seconds)
    passing: tuple[type[BaseException], ...] = (KeyboardInterrupt, Mishap, *allow)
    with no_terminal(printed or Printed()):
        try:
            try:
                alarm.start()
                return action()
            finally:
                # First, and with no call, because a call would give the alarm a way in.
                alarm.wanted = False
                alarm.cancel()
        except passing:
            raise
        except BaseException as error:
            raise Mishap(error) from None


def student_line(error: BaseException) -> Line | None:
    """The last line that the error passed through outside the kit and the installed libraries."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        code = frame.f_code
        if origin(code.co_filename) == "student":
            number = number or code.co_firstlineno  # The jump that closes a loop has no line.
            text = linecache.getline(code.co_filename, number).strip()
            return Line(code.co_filename, number, code.co_qualname.split("<locals>.")[-1], text)
    return None


def short_report(error: BaseException) -> list[str]:
    """A traceback cut down to the student's line and the message."""
    line = student_line(error)
    return [*([f"At {line}"] if line else []), f"{type(error).__name__}: {error}"]


class _TimeIsUp(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it by."""


class _TimeIsReallyUp(_TimeIsUp):
    """For code that caught _TimeIsUp with a bare `except:`: makes that handler raise as well."""

    def __init__(self) -> None:
        def stop(_frame: object, event: str, _arg: object) -> Any:
            if event == "line":  # Raising at an earlier event would only reach the same handler.
                raise _TimeIsUp
            return stop

        sys.settrace(lambda *_: None)  # Python heeds f_trace only while tracing is on.
        for frame, _ in traceback.walk_stack(sys._getframe()):
            if frame.f_code is guarded.__code__:
                break
            if origin(frame.f_code.co_filename) == "student":
                frame.f_trace = stop


class _Alarm:
    """Raises _TimeIsUp in the thread that made it, again and again in case it is caught.

    One watchman rings every alarm, because starting a thread takes longer than making a move.
    """

    _set: ClassVar[set["_Alarm"]] = set()
    _lock = threading.Lock()
    _watchman: ClassVar[threading.Thread | None] = None
    _last_used = 0.0

    def __init__(self, seconds: float) -> None:
        self.wanted = True
        self._target_id = ctypes.c_ulong(threading.get_ident())
        self._due = monotonic() + seconds
        self._error: type[_TimeIsUp] = _TimeIsUp
        self._tracer = sys.gettrace()

    def start(self) -> None:
        with _Alarm._lock:
            _Alarm._set.add(self)
            _Alarm._last_used = monotonic()
            if _Alarm._watchman is None or not _Alarm._watchman.is_alive():
                _Alarm._watchman = threading.Thread(target=_Alarm._watch, daemon=True)
                _Alarm._watchman.start()

    def cancel(self) -> None:
        with _Alarm._lock:
            _Alarm._set.discard(self)
        if sys.gettrace() is not self._tracer:
            sys.settrace(self._tracer)

    @staticmethod
    def _watch() -> None:
        while True:
            sleep(_TICK_SECONDS)
            with _Alarm._lock:
                _Alarm._set = {alarm for alarm in _Alarm._set if alarm.wanted}
                for alarm in _Alarm._set:
                    alarm._ring_if_due()
                if not _Alarm._set and monotonic() > _Alarm._last_used + _IDLE_SECONDS:
                    _Alarm._watchman = None
                    return

    def _ring_if_due(self) -> None:
        if monotonic() >= self._due and self.wanted:
            error = ctypes.py_object(self._error)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self._target_id, error)
            self._due, self._error = monotonic() + 0.1, _TimeIsReallyUp


def describe_error(error: BaseException) -> str:
    """The error's class and message. A student's own exception may fail to give one."""
    try:
        text = str(error)[:300]
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__
