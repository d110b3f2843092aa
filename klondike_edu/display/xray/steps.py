"""What the panel is told about a recording: its lanes, its steps and the source of each method."""

from functools import lru_cache
from types import CodeType
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from klondike_edu.display.diagrams.arrows import Arrow, chart
from klondike_edu.display.diagrams.tracing import Call, Tracer
from klondike_edu.display.source import code_source
from klondike_edu.student_code.origins import origin


def to_steps(tracer: Tracer) -> dict[str, Any]:
    drawn = chart(tracer)
    steps: list[dict[str, Any]] = []
    for before, arrow in zip([None, *drawn.arrows], drawn.arrows, strict=False):
        if arrow.kind == "done":
            continue
        if before and before.call is arrow.call:  # It called nothing: one row holds both arrows.
            steps[-1] |= {"reply": arrow.kind, "answer": arrow.text, "line": _line(arrow.call)}
        else:
            steps.append(_step(arrow))
    return {
        "lanes": [list(lane) for lane in drawn.lanes[1:]],  # The first is "you".
        "steps": steps,
        "start": _most_telling(steps),
        "note": drawn.note,
    }


def _step(arrow: Arrow) -> dict[str, Any]:
    call, is_call = arrow.call, arrow.kind == "call"
    return {
        "from": arrow.start if is_call else arrow.end,  # Always the caller.
        "to": arrow.end if is_call else arrow.start,
        "call": arrow.text if is_call else "",
        "reply": "" if is_call else arrow.kind,
        "answer": "" if is_call else arrow.text,
        "method": call.code.co_name,
        "heading": f"class {call.owner.__name__}" if call.owner else f"function {call.name}",
        "relation": _relation(call),
        "yours": origin(call.code.co_filename) == "student",
        "source": _highlighted(call.code, call.code.co_filename),
        "line": None if is_call else _line(call),
    }


def _line(call: Call) -> int | None:
    """The line of the method's source at which it ended, counted from 0."""
    return None if call.last_line is None else call.last_line - call.code.co_firstlineno


def _relation(call: Call) -> str:
    """Why it was this class's method that ran."""
    if call.owner is None or isinstance(call.receiver, type):
        return ""
    if call.via_super:
        return "reached through super()"
    if type(call.receiver) is not call.owner:
        return f"inherited by {type(call.receiver).__name__}"
    name = call.code.co_name
    base = next((base for base in call.owner.__mro__[1:] if name in vars(base)), None)
    return f"overrides {base.__name__}.{name}" if base else ""


def _most_telling(steps: list[dict[str, Any]]) -> int:
    """The step to open on: the student's own rule, or their other code, or the deciding rule."""

    def interest(index: int) -> tuple[bool, bool, bool, int]:
        step = steps[index]
        is_rule = step["method"] == "refusal"
        return bool(step["call"]), step["yours"], is_rule, index if is_rule else -index

    return max(range(len(steps)), key=interest)


@lru_cache(maxsize=256)
def _highlighted(code: CodeType, file: str) -> list[str]:
    # The file is part of the key because code from two cells is equal if only comments differ.
    text = code_source(code) or "# The source of this method was not kept."
    return str(highlight(text, PythonLexer(), HtmlFormatter(nowrap=True))).rstrip().split("\n")
