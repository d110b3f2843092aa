"""Everything that a student's object can remember or consult, as a value that can be compared.

The solver needs it: two positions are alike only if their piles will behave alike.
"""

import builtins
import dis
from collections import deque
from enum import Enum, EnumType
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from klondike_edu.model.cards import Card
from klondike_edu.model.piles import CardPile
from klondike_edu.student_code.origins import class_origin, functions_of, origin

_PLAIN = (str, bytes, int, float, range, type(None), type(...), Enum, EnumType, Card)
_KIT = ("model", "variants")
# Their answers depend on their arguments alone.
_PURE = {"abc", "builtins", "collections", "dataclasses", "itertools", "math", "typing"}
_IMPURE = [vars(builtins)[name] for name in ("id", "hash", "open", "eval", "exec", "globals")]


class Opaque(Exception):
    """There is state that can't be read, such as a random generator's or the clock's."""


def state_of(thing: Any, inside: tuple[int, ...] = ()) -> object:
    """What an object holds. `inside` are the ids of the objects that were met on the way to it."""
    if isinstance(thing, _PLAIN):
        return thing
    if id(thing) in inside:
        return "again", inside.index(id(thing))
    inside += (id(thing),)
    if isinstance(thing, type | FunctionType):
        return thing.__qualname__, *(state_of(part, inside) for part in _consulted(thing))
    if type(thing) in (list, tuple, set, frozenset, deque):
        return type(thing), *(state_of(item, inside) for item in thing)
    if isinstance(thing, dict):
        return dict, *((state_of(k, inside), state_of(v, inside)) for k, v in thing.items())
    if _is_pure(thing):
        return id(thing)
    bases = type(thing).__mro__[:-1]
    if all(_is_open(base) for base in bases) and hasattr(thing, "__dict__"):
        # A pile's class is asked about once, with its game, and not at each position.
        kind = type(thing) if isinstance(thing, CardPile) else state_of(type(thing), inside)
        return kind, state_of(thing.__getstate__(), inside)
    raise Opaque(getattr(thing, "__name__", type(thing).__name__))


def _is_open(cls: type) -> bool:
    return cls.__module__ == "abc" or class_origin(cls) in ("student", *_KIT)


def _is_pure(thing: Any) -> bool:
    if any(thing is function for function in _IMPURE):
        return False
    if isinstance(thing, ModuleType):
        return thing.__name__ in _PURE or thing.__name__ == "klondike_edu"
    return callable(thing) and getattr(thing, "__module__", None) in _PURE


def _consulted(thing: type | FunctionType) -> list[object]:
    """The members of a class, or the globals, cells and defaults that a function can reach."""
    if isinstance(thing, type):
        if class_origin(thing) != "student":
            return _nothing_if_trusted(thing, class_origin(thing))
        members = [_code_or_value(name, member) for name, member in vars(thing).items()]
        return [*thing.__bases__, *(part for parts in members for part in parts)]
    file = thing.__code__.co_filename
    if origin(file) != "student":  # What @dataclass writes comes from "<string>".
        return [] if file == "<string>" else _nothing_if_trusted(thing, origin(file))
    known = vars(builtins) | thing.__globals__
    return [
        *(known[name] for name in _global_names(thing.__code__) if name in known),
        *(cell.cell_contents for cell in thing.__closure__ or ()),
        *(thing.__defaults__, thing.__kwdefaults__, vars(thing)),
    ]


def _code_or_value(name: str, member: object) -> list[Any]:
    if name.startswith(("__", "_abc_")):  # Apart from methods, these are Python's book-keeping.
        return functions_of(member)
    return [member] if isinstance(member, FunctionType) else functions_of(member) or [member]


def _nothing_if_trusted(thing: Any, source: str) -> list[object]:
    if source in _KIT or _is_pure(thing):
        return []
    raise Opaque(thing.__name__)


@lru_cache(maxsize=512)
def _global_names(code: CodeType) -> list[str]:
    names = []
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            raise Opaque(step.argval)
        if step.opname.endswith("_GLOBAL"):
            names.append(step.argval)
        elif isinstance(step.argval, CodeType):
            names += _global_names(step.argval)
    return names
