"""Records the calls that really happen, and leaves out the kit's book-keeping."""

import dis
import inspect
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType
from typing import Any, Self

from klondike_edu.display.diagrams.values import SHOWN, describe, nickname, shorten
from klondike_edu.student_code.guard import Mishap, describe_error
from klondike_edu.student_code.origins import functions_of, origin
from klondike_edu.student_code.time_limit import set_tracer

MAX_RECORDED = 1000
MAX_DEPTH = 12
# The kit's look-ups and housekeeping. Of what happens inside them, only students' code is shown.
CHORES = {"pile", "pile_of", "piles", "copy", "holding", "parse", "position", "_changed"}
CHORES |= {"piles_with_role", "read_move", "other_moves", "is_won", "redeals", "is_one_below"}
# These only pass the question on, or have no objection.
RELAYS = {"Game.refusal", "Layout.refusal", "Variant.refusal", "Variant.after_move"}

_thread = threading.local()


@dataclass(eq=False)
class Call:
    code: CodeType
    receiver: Any  # The object that the method ran on, or None for a function.
    owner: type | None  # The class that supplied the method.
    function: FunctionType | None
    arguments: str | None  # None for a property.
    via_super: bool
    nickname: str  # Asked while tracing, so that a time limit covers the student's __str__ too.
    outcome: str = "stopped"  # Or "returned" or "raised".
    result: str = "stopped"  # The words for the arrow back.
    error: BaseException | None = None  # The last one that was raised in it.
    last_line: int | None = None
    calls: list["Call"] = field(default_factory=list)

    @property
    def name(self) -> str:
        if self.owner:
            return f"{self.owner.__name__}.{self.code.co_name}"
        return self.code.co_qualname.split("<locals>.")[-1]


class Tracer:
    """Inside `with Tracer() as tracer:`, this thread's calls are collected in tracer.calls.

    With `show_outermost`, a call is kept even if it would be noise further in.
    """

    def __init__(self, show_outermost: bool = False) -> None:
        self.calls: list[Call] = []
        self.complete = True
        self._show_outermost = show_outermost
        self._count = 0
        self._running: dict[FrameType, Call] = {}
        self._describing = False

    @staticmethod
    def is_running() -> bool:
        return getattr(_thread, "tracing", False)

    def __enter__(self) -> Self:
        self._previous = sys.gettrace()  # A debugger's, perhaps.
        self._was_running, _thread.tracing = self.is_running(), True
        self._outside = {frame for frame, _ in walk_stack(sys._getframe())}
        set_tracer(self._enter)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        sys.settrace(self._previous)
        _thread.tracing = self._was_running
        # An error inside the tracer, as at the end of an endless recursion, switches it off.
        error = error.error if isinstance(error, Mishap) else error
        if isinstance(error, Exception):
            for call in self._running.values():
                call.outcome, call.result = "raised", _describe_error(error)

    def _enter(self, frame: FrameType, event: str, _: object) -> Any:
        if self._describing or _layer(frame) not in SHOWN:
            return None
        if self._count >= MAX_RECORDED or len(self._running) >= MAX_DEPTH:
            self.complete = False
            return None
        # A student's generator is shown once, and not each time it is resumed.
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if is_generator and (frame.f_trace or _layer(frame) != "student"):
            return None
        known = self._outside | self._running.keys()  # The frames up to one of these are hidden.
        stack = (outer for outer, _ in walk_stack(frame.f_back))
        hidden = list(filter(_layer, takewhile(lambda outer: outer not in known, stack)))
        if any(_layer(outer) not in SHOWN for outer in hidden):
            return None  # The kit is drawing, saving or checking.
        caller = next(reversed(self._running.values()), None)
        if call := self._describe(self._call_to_show, frame, caller, hidden):
            self._count += 1
            (caller or self).calls.append(call)
            self._running[frame], frame.f_trace_lines = call, False
        return call and self._follow

    def _follow(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "exception" and frame in self._running:
            self._running[frame].error = value[1]
        elif event == "return" and frame in self._running:
            self._describe(_finish, self._running.pop(frame), frame, value)
        return self._follow

    def _describe(self, function: Callable[..., Any], *args: object) -> Any:
        """Describing runs a student's __str__, and inside a trace function no time limit holds."""

        def traced() -> Any:
            sys.settrace(sys.gettrace())  # Python 3.11 needs reminding.
            return function(*args)

        self._describing = True
        try:
            return sys.call_tracing(traced, ())
        finally:
            self._describing = False

    def _call_to_show(
        self, frame: FrameType, caller: Call | None, hidden: list[FrameType]
    ) -> Call | None:
        code, names = frame.f_code, [outer.f_code.co_name for outer in hidden]
        always = _layer(frame) == "student" or (self._show_outermost and not caller)
        if not always and any(name in CHORES or name.startswith("__") for name in names):
            return None
        values, keywords = _arguments(frame)
        owner, member, function = _find_method(code, values[0]) if values else (None, None, None)
        receiver = values.pop(0) if owner else None
        is_again = caller and caller.receiver is receiver and caller.code.co_name == code.co_name
        via_super = bool(caller and is_again and caller.owner is not owner)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod)
        is_noise = code.co_name[0] == "_" or code.co_name in CHORES or code.co_qualname in RELAYS
        if not (always or via_super or (is_method and not is_noise)):
            return None
        written = [*map(describe, values), *(f"{k}={describe(v)}" for k, v in keywords.items())]
        is_read = owner and not is_method and not values
        arguments = None if is_read else shorten(", ".join(written), 48)
        return Call(code, receiver, owner, function, arguments, via_super, nickname(receiver))


def _layer(frame: FrameType) -> str:
    """Whose code this is, or "" if it is only a part of its caller, as a lambda or a library is."""
    code, layer = frame.f_code, origin(frame.f_code.co_filename)
    is_nameless = code.co_name.startswith("<") or not code.co_flags & inspect.CO_OPTIMIZED
    is_plumbing = layer in ("library", "student_code") or "__trace_through__" in frame.f_globals
    return "" if is_nameless or is_plumbing else layer


def _arguments(frame: FrameType) -> tuple[list[Any], dict[str, Any]]:
    names, star, double_star, values = inspect.getargvalues(frame)
    count = frame.f_code.co_argcount
    positional = [*map(values.get, names[:count]), *values.get(star or "", ())]
    keywords = {name: values.get(name) for name in names[count:]}
    return positional, keywords | values.get(double_star or "", {})


def _finish(call: Call, frame: FrameType, value: object) -> None:
    # Python reports an exception's way out as a return of None: only the instruction tells.
    instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    call.last_line = frame.f_lineno
    if call.code.co_name == "__init__":
        call.nickname = nickname(call.receiver)
    if instruction.startswith("RETURN"):
        width = 100 if isinstance(value, str) else 30  # A refusal is worth reading to its end.
        call.outcome, call.result = "returned", describe(value, width)
    elif instruction.startswith(("YIELD", "RESUME")):
        call.outcome, call.result = "returned", f"{describe(value)}, … one at a time"
    elif isinstance(call.error, Exception):
        call.outcome, call.result = "raised", _describe_error(call.error)


def _find_method(code: CodeType, first: object) -> tuple[type | None, object, FunctionType | None]:
    """The class that supplied this code to `first`, the member that holds it, and its function."""
    for owner in (first.__mro__ if inspect.isclass(first) else ()) + type(first).__mro__:
        mangled = f"_{owner.__name__}{code.co_name}"
        member = vars(owner).get(code.co_name, vars(owner).get(mangled))
        for function in functions_of(member):
            if function.__code__ is code and not isinstance(member, staticmethod):
                return owner, member, function
    return None, None, None


def _describe_error(error: BaseException) -> str:
    return f"raises {shorten(describe_error(error), 110)}"
