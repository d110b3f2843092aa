"""Turns recorded calls into the lanes and arrows of a sequence diagram, few enough to read."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from klondike_edu.display.diagrams.tracing import Call, Tracer
from klondike_edu.display.diagrams.values import shorten
from klondike_edu.student_code.origins import origin
from klondike_edu.wording import counted

MAX_ARROWS = 40
MAX_LANES = 9


class Lane(NamedTuple):
    """An object, or a function that belongs to none."""

    name: str
    kind: str = ""  # The object's class.

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


class Arrow(NamedTuple):
    kind: str  # "call", "returned", "raised", "stopped", or "done" for an end that needs no arrow.
    start: int
    end: int
    text: str
    depth: int
    call: Call


class Chart:
    """The calls that fit, where no caller calls one method of one class over `repeats` times."""

    def __init__(self, tracer: Tracer, repeats: int) -> None:
        self.lanes, self.arrows = [Lane("you")], list[Arrow]()
        self._keys: list[object] = [None]  # What each lane stands for.
        self.is_full, self._repeats = False, repeats
        self._add(tracer.calls, 0, 0)
        left_out = _count(tracer.calls) - len(self.arrows) // 2
        more = counted(left_out, "more call") if tracer.complete else "many more calls"
        self.note = f"… and {more}" if left_out or not tracer.complete else ""

    def _add(self, calls: list[Call], caller: int, depth: int) -> None:
        seen: Counter[object] = Counter()
        for call in _news(calls):
            method = call.code, type(call.receiver)
            seen[method] += 1
            if seen[method] > self._repeats or not (lane := self._lane(call, depth)):
                continue
            self.arrows.append(Arrow("call", caller, lane, _call_text(call), depth, call))
            self._add(call.calls, lane, depth + 1)
            kind = "done" if _gives_nothing(call) else call.outcome
            self.arrows.append(Arrow(kind, lane, caller, call.result, depth, call))

    def _lane(self, call: Call, depth: int) -> int | None:
        """The number of the call's lane, or None if there is no room for the call."""
        key = id(call.receiver) if call.owner else call.name.partition(".")[0]
        size = sum(arrow.kind != "done" for arrow in self.arrows) + depth  # Open calls will return.
        if size >= MAX_ARROWS - 1 or len({*self._keys, key}) > MAX_LANES:
            self.is_full = True
            return None
        if key not in self._keys:
            self._keys.append(key)
            self.lanes.append(next(lane for lane in _lanes_for(call) if lane not in self.lanes))
        return self._keys.index(key)


def chart(tracer: Tracer) -> Chart:
    """All the calls if they fit. Otherwise repeats go first, so that the story keeps its end."""
    for repeats in (MAX_ARROWS, 3, 1):
        if not (drawn := Chart(tracer, repeats)).is_full:
            break
    return drawn


def _lanes_for(call: Call) -> Iterator[Lane]:
    """The lane that suits a call, and then the same with numbers."""
    name, kind = call.nickname, shorten(type(call.receiver).__name__, 30)
    if not call.owner:
        name, kind = call.name.partition(".")[0], "class" if "." in call.name else "function"
    elif isinstance(call.receiver, type):
        name, kind = call.receiver.__name__, "class"
    yield Lane("" if name == f"{kind}()" else shorten(name, 30), kind)
    yield from (Lane(f"{name} #{number}".strip(), kind) for number in count(2))


def _call_text(call: Call) -> str:
    text = shorten(call.name, 60) + ("" if call.arguments is None else f"({call.arguments})")
    return f"super(): {text}" if call.via_super else text


def _gives_nothing(call: Call) -> bool:
    """A None from `refusal` is an answer. A None from `add` or `__init__` is not."""
    if (call.outcome, call.result) != ("returned", "None"):
        return False
    if call.code.co_name == "__init__":
        return True
    if call.function is None or origin(call.code.co_filename) == "student":
        return False
    return call.function.__annotations__.get("return", "") in (None, "None")


def _news(calls: list[Call]) -> list[Call]:
    """Reading a property again, with the same result, is no news."""
    firsts: dict[object, Call] = {}
    for call in calls:
        is_read = call.arguments is None
        firsts.setdefault((call.code, id(call.receiver), call.result) if is_read else call, call)
    return list(firsts.values())


def _count(calls: list[Call]) -> int:
    return sum(1 + _count(call.calls) for call in _news(calls))
