"""Stops code that has done too much work, with no need of a thread, process or signal.

Python calls us at each step of the code: through sys.monitoring, or sys.settrace on 3.11. A step
only glances at the wall clock, which is cheap. When that says that the time may be up, we ask how
much of it the code really had, because the computer may be busy or slow.
"""

import math
import signal
import sys
import threading
import time
import timeit
from collections.abc import Callable
from functools import reduce
from time import monotonic
from time import sleep as real_sleep
from types import CodeType, FrameType
from typing import Any, TypeVar, cast

from klondike_edu.student_code.origins import origin

Result = TypeVar("Result")
TraceFunction = Callable[[FrameType, str, Any], Any]

SAMPLE_SECONDS = 0.002  # What an ordinary computer needs for the sample of work in _slowness.
MAX_SLOWNESS = 10
MAX_WAIT = 15  # Code that waits for something, and does no work, gets this many times its limit.

# Pyodide has only the wall clock. There, a busy computer is seen as a slow one.
_processor_time = getattr(time, "thread_time", monotonic)


class TimeIsUp(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it by."""


class _Thread(threading.local):
    limits: tuple["TimeLimit", ...] = ()  # From the outermost in.
    next_look = math.inf  # By the wall clock.
    slept = 0.0
    has_timer = False
    spared: Any = None  # In an unwatched action: the trace function that waits, or else False.


_thread = _Thread()


class TimeLimit:
    """Allows an action so many seconds of an ordinary computer's full attention."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.stop: TimeIsUp | None = None  # The first one raised, even if the action caught it.
        self._started = self._stopped = _work_done()
        self._last_look = monotonic()
        self._waited = self._slowness = 0.0

    def run(self, action: Callable[[], Any]) -> Any:
        if self.seconds == math.inf:
            return action()
        outer, outers_look = _thread.limits, _thread.next_look
        stop_watching = _watch()
        try:
            _thread.limits = (*outer, self)
            _thread.next_look = min(outers_look, monotonic() + min(self.seconds, 1))
            return action()
        finally:
            _thread.limits, _thread.next_look = outer, outers_look
            stop_watching()

    def enforce(self, frame: FrameType) -> None:
        """Raise TimeIsUp, if it is. Code that caught it has a while to tidy up."""
        now, work = monotonic(), _work_done()
        self._waited += min(now - self._last_look, 1)  # Longer is a breakpoint or a closed lid.
        self._last_look = now
        if self.stop is None:
            if not self._is_over(work - self._started, frame):
                return
            self.stop, self._stopped = TimeIsUp(), work
            if _watchers:  # On 3.13, jumps alone miss code that swallows the stop twice.
                _monitoring.set_events(
                    _TOOL, _monitoring.get_events(_TOOL) | _monitoring.events.LINE
                )
            raise self.stop
        if origin(frame.f_code.co_filename) == "student":
            if work - self._stopped > 0.1 or self._waited > 1 + self.seconds * MAX_WAIT:
                raise TimeIsUp  # At every step, so at last outside the `try` that swallows it.
        elif work - self._stopped > self._slowness + 1:
            self._stopped = work - 0.1
            raise TimeIsUp

    def _is_over(self, work: float, frame: FrameType) -> bool:
        if work > self.seconds:
            self._slowness = self._slowness or _slowness()
            return work > self.seconds * self._slowness
        # After `from time import sleep` in an earlier cell, the sleeping is hidden from us.
        dozes = frame.f_globals.get("sleep") is real_sleep and work < self._waited / 20
        return self._waited > (self.seconds if dozes else max(self.seconds, 2) * MAX_WAIT)


def sleep(seconds: float) -> None:
    """Stands in for time.sleep, so that sleeping counts as work and can be cut short."""
    while _thread.limits and seconds > 0:
        seconds -= _nap(min(seconds, 0.05))
    real_sleep(seconds)


def _nap(seconds: float) -> float:
    real_sleep(seconds)
    _thread.slept += seconds
    return seconds


def set_tracer(tracer: TraceFunction) -> None:
    """Like sys.settrace, but a time limit that is running goes on."""
    sys.settrace(_with_steps(tracer) if _thread.limits and _BY_TRACING else tracer)


def use_timer() -> None:
    """For a process of our own: look by a timer, since tracing makes 3.11 three times slower.

    Code that swallows each TimeIsUp may then run on, so someone must be there to end the process.
    """
    if sys.platform != "win32" and _BY_TRACING:

        def tick(number: int, frame: FrameType | None) -> None:
            try:
                if frame and monotonic() >= _thread.next_look:
                    _look(frame)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0.02)

        signal.signal(signal.SIGALRM, tick)
        tick(0, None)
        _thread.has_timer = True


def unwatched(action: Callable[..., Result], *arguments: Any) -> Result:
    """Spare an action the cost of the steps. Any student's code that it runs must be `watched`."""
    tracer, outer = sys.gettrace(), _thread.spared
    is_ours = hasattr(tracer, "takes_steps")
    _thread.spared = tracer if is_ours else outer or False
    try:
        if is_ours:
            sys.settrace(None)
        return action(*arguments)
    finally:
        _thread.spared = outer
        if is_ours:
            sys.settrace(tracer)


def watched(action: Callable[..., Result], *arguments: Any) -> Result:
    """Within an `unwatched` action, take steps again."""
    if not _thread.spared or sys.gettrace():
        return action(*arguments)
    sys.settrace(_thread.spared)
    try:
        return action(*arguments)
    finally:
        sys.settrace(None)


def _work_done() -> float:
    return _processor_time() + _thread.slept


def _slowness() -> float:
    """How many times longer than an ordinary computer this one takes."""
    sample = timeit.Timer("sorted(str(n) for n in range(100))", timer=time.perf_counter)
    return min(max(min(sample.repeat(30, 10)) * 15 / SAMPLE_SECONDS, 1), MAX_SLOWNESS)


def _look(frame: FrameType) -> None:
    # Never in the midst of the guard's own setting up and clearing away.
    code = frame.f_code
    if origin(code.co_filename) != "student_code" or code.co_name in ("sleep", "_nap"):
        for limit in _thread.limits:
            limit.enforce(frame)
        if not any(limit.stop for limit in _thread.limits):
            _thread.next_look = monotonic() + 0.02


# Python 3.12 and later. A step is a jump back in any code but an unwatched search's, or a call of a
# student's function.

_BY_TRACING = not hasattr(sys, "monitoring")
_TOOL = 4  # Debuggers, coverage and profilers have 0 to 2.
_monitoring: Any = getattr(sys, "monitoring", None)
_watchers: list[None] = []  # One for each running limit. Events are on for all threads or none.
_lock = threading.Lock()


def _watch() -> Callable[[], None]:
    """Have Python report each step. Returns the function that ends this."""
    if _thread.has_timer:
        return lambda: None
    if _BY_TRACING:
        previous: Any = sys.gettrace()
        if not hasattr(previous, "takes_steps"):
            sys.settrace(_with_steps(previous))
        return lambda: sys.settrace(previous)
    events = _monitoring.events
    with _lock:
        if not _watchers:
            _monitoring.use_tool_id(_TOOL, "klondike-edu")
            _monitoring.register_callback(_TOOL, events.JUMP, _on_jump)
            _monitoring.register_callback(_TOOL, events.PY_START, _on_start)
            _monitoring.register_callback(_TOOL, events.LINE, _on_start)
            _monitoring.set_events(_TOOL, events.JUMP | events.PY_START)
        _watchers.append(None)
    return _stop_monitoring


def _stop_monitoring() -> None:
    with _lock:
        _watchers.pop()
        if not _watchers:
            _monitoring.set_events(_TOOL, 0)
            _monitoring.free_tool_id(_TOOL)


def _on_jump(code: CodeType, source: int, target: int) -> object:
    if target > source or (_thread.spared is False and origin(code.co_filename) == "players"):
        return _monitoring.DISABLE
    if monotonic() >= _thread.next_look:
        _look(sys._getframe(1))
    return None


def _on_start(code: CodeType, offset: int) -> object:
    if origin(code.co_filename) != "student":
        return _monitoring.DISABLE
    if monotonic() >= _thread.next_look:
        _look(sys._getframe(1))
    return None


# Python 3.11. A step is a call of any function outside the model, or a line of a student's.

_DEEP: Any = reduce(lambda inner, _: (inner,), range(30), cast(object, int))


def _with_steps(other: TraceFunction | None) -> TraceFunction:
    """A trace function that takes our steps, and passes all on to the one that was there."""

    skipped: set[str] = set()  # Most calls go to these files, which hold no loop without end.

    def on_call(frame: FrameType, event: str, value: object) -> TraceFunction | None:
        if frame.f_code.co_filename in skipped:
            return None
        layer, theirs = origin(frame.f_code.co_filename), None
        students = layer == "student"
        try:
            if layer == "model" and not other:
                skipped.add(frame.f_code.co_filename)
            if students:
                isinstance(0, _DEEP)  # Meets a RecursionError while there is room to handle it.
            if monotonic() >= _thread.next_look:
                _look(frame)
            if other:
                theirs = other(frame, event, value)
                sys.settrace(on_call)  # Coverage puts itself back.
        except BaseException:
            frame.f_trace = _Revival(frame, on_call, None)
            raise
        if not (students or theirs):
            return None
        if students:
            frame.f_trace_lines = True
            # A loop on one line that does nothing never starts a line.
            frame.f_trace_opcodes = b"\x8c\x01" in frame.f_code.co_code  # JUMP_BACKWARD 1
        return _follower(on_call, theirs)

    on_call.takes_steps = True  # type: ignore[attr-defined]
    return on_call


def _follower(on_call: TraceFunction, theirs: TraceFunction | None) -> TraceFunction:
    def follow(frame: FrameType, event: str, value: object) -> None:
        nonlocal theirs
        try:
            if theirs and event != "opcode":
                theirs = theirs(frame, event, value) or theirs
            if monotonic() >= _thread.next_look and event in ("line", "opcode"):
                _look(frame)
        except BaseException:
            frame.f_trace = _Revival(frame, on_call, frame.f_trace)
            raise

    return follow


class _Revival:
    """When a trace function raises, Python ends all tracing and then drops the frame's f_trace.

    So this, as the f_trace, is dropped at just the moment to start the tracing again.
    """

    def __init__(self, frame: FrameType, on_call: TraceFunction, follow: object) -> None:
        self._frame, self._on_call, self._follow = frame, on_call, follow

    def __call__(self, *event: object) -> None:
        pass

    def __del__(self) -> None:
        sys.settrace(self._on_call)
        self._frame.f_trace = self._follow  # type: ignore[assignment]
