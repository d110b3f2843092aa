"""Turns recorded calls into the lanes and arrows of a sequence diagram, few enough to read."""

from collections import Counter
from dataclasses import dataclass, field

from klondike_edu.display.diagrams.tracing import Call
from klondike_edu.display.diagrams.values import shorten
from klondike_edu.student_code.origins import origin

MAX_ARROWS = 40
MAX_LANES = 9


@dataclass(frozen=True)
class Lane:
    """An object, or a function that belongs to none."""

    name: str
    kind: str = ""  # The object's class.

    def __str__(self) -> str:
        return f"{self.name}: {self.kind}" if self.name and self.kind else self.name or self.kind


@dataclass(frozen=True)
class Arrow:
    kind: str  # "call", "returned", "raised", "stopped", or "done" for an end that needs no arrow.
    start: int
    end: int
    text: str
    depth: int
    call: Call


@dataclass
class Chart:
    lanes: list[Lane] = field(default_factory=lambda: [Lane("you")])
    arrows: list[Arrow] = field(default_factory=list)
    left_out: int = 0  # How many calls there was no room for.
    _keys: list[object] = field(default_factory=lambda: [None])

    def add(self, calls: list[Call], repeats: int, caller: int = 0, depth: int = 0) -> None:
        """Draw the calls, but one method of one class no more than `repeats` times."""
        seen: Counter[object] = Counter()
        read = set()
        for call in calls:
            if call.arguments is None:  # Reading a property again is no news.
                reading = (call.code, id(call.receiver), call.result)
                if reading in read:
                    continue
                read.add(reading)
            seen[call.code, type(call.receiver)] += 1
            full = self.size + depth >= MAX_ARROWS - 1  # Every open call has yet to return.
            lane = (
                None if full or seen[call.code, type(call.receiver)] > repeats else self._lane(call)
            )
            if lane is None:
                self.left_out += _count(call)
                continue
            self.arrows.append(Arrow("call", caller, lane, _call_text(call), depth, call))
            self.add(call.calls, repeats, lane, depth + 1)
            kind = "done" if _gives_nothing(call) else call.outcome
            text = {"raised": f"raises {call.result}", "stopped": "stopped"}.get(kind, call.result)
            self.arrows.append(Arrow(kind, lane, caller, text, depth, call))

    @property
    def size(self) -> int:
        return sum(arrow.kind != "done" for arrow in self.arrows)

    def _lane(self, call: Call) -> int | None:
        key = id(call.receiver) if call.owner else call.name.partition(".")[0]
        if key not in self._keys:
            if len(self.lanes) == MAX_LANES:
                return None
            self._keys.append(key)
            self.lanes.append(self._new_lane(call))
        return self._keys.index(key)

    def _new_lane(self, call: Call) -> Lane:
        if not call.owner:
            name, dot, _ = call.name.partition(".")
            return Lane(shorten(name, 30), "class" if dot else "function")
        if isinstance(call.receiver, type):
            return Lane(shorten(call.receiver.__name__, 30), "class")
        name, kind = call.nickname, shorten(type(call.receiver).__name__, 30)
        lane = Lane("" if name == f"{kind}()" else name, kind)
        number = 1
        while lane in self.lanes:
            number += 1
            lane = Lane(f"{name} #{number}".strip(), kind)
        return lane


def chart(calls: list[Call]) -> Chart:
    """All the calls if they fit. Otherwise repeats go first, so that the story keeps its end."""
    for repeats in (MAX_ARROWS, 3, 1):
        drawn = Chart()
        drawn.add(calls, repeats)
        crowded = drawn.size >= MAX_ARROWS - 1 or len(drawn.lanes) == MAX_LANES
        if not (drawn.left_out and crowded):
            break
    return drawn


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


def _count(call: Call) -> int:
    return 1 + sum(map(_count, call.calls))
