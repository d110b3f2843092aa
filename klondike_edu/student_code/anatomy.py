"""Looks inside a student's class or function. It reads compiled code, so it needs no source."""

import builtins
import dis
import inspect
import itertools
import sys
from collections.abc import Iterator
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

# What Python puts in every class, even one whose body is only `pass`.
_AUTOMATIC = {
    *("__module__", "__qualname__", "__doc__", "__dict__", "__weakref__", "__firstlineno__"),
    *("__static_attributes__", "__abstractmethods__", "_abc_impl", "__annotations__"),
    *("__annotate_func__", "__annotations_cache__", "__parameters__", "__orig_bases__"),
}


def is_kits(thing: object) -> bool:
    return _package(thing) == "klondike_edu"


def is_students(thing: object) -> bool:
    package = _package(thing)
    ready_made = {"klondike_edu", "ipywidgets", "traitlets", "matplotlib", "pytest", "_pytest"}
    return package not in ready_made and package not in sys.stdlib_module_names


def members(answer: object) -> dict[str, Any]:
    """What the student wrote in a class, and in those of its base classes that are theirs."""
    classes = reversed(answer.__mro__) if isinstance(answer, type) else ()
    return {
        name: member
        for cls in filter(is_students, classes)
        for name, member in vars(cls).items()
        if name not in _AUTOMATIC
    }


def functions(answer: object) -> dict[str, FunctionType]:
    """The function itself, or the methods and properties that the student wrote in a class."""
    found = (
        members(answer) if isinstance(answer, type) else {getattr(answer, "__name__", ""): answer}
    )
    unwrapped = {name: unwrap(member) for name, member in found.items()}
    return {
        name: function
        for name, function in unwrapped.items()
        if isinstance(function, FunctionType)
        and is_students(function)
        and function.__code__.co_filename != "<string>"  # Written by @dataclass.
    }


def unwrap(member: Any) -> Any:
    if isinstance(member, property):
        return member.fget
    if isinstance(member, cached_property):
        return member.func
    if isinstance(member, staticmethod | classmethod):
        member = member.__func__
    # A static look-up, because a student's __getattr__ may raise or answer anything.
    while inspect.getattr_static(member, "__wrapped__", None) is not None:
        member = member.__wrapped__
    return member


def mentions(start: object, thing: object) -> bool:
    """Is this name, or this object, in the code of `start` or of the helpers that it names?"""
    if isinstance(thing, type) and isinstance(start, type) and issubclass(start, thing):
        return True
    waiting, seen = [start], set()
    while waiting:
        item = unwrap(waiting.pop())
        if item is thing:
            return True
        if id(item) in seen:
            continue
        seen.add(id(item))
        if type(item) in (list, tuple, dict):
            waiting += item.values() if isinstance(item, dict) else item
        elif isinstance(item, type):
            waiting += members(item).values()
            waiting += item.__bases__ if is_students(item) else ()
        elif isinstance(item, FunctionType) and is_students(item):
            names = names_in(item)
            if isinstance(thing, str) and thing in names:
                return True
            waiting += _named_by(item, names)
        elif isinstance(item, FunctionType) and is_kits(item) and isinstance(thing, type):
            if any(item is member for member in vars(thing).values()):  # A borrowed method.
                return True
        elif isinstance(thing, type) and type(item) is thing:
            return True
    return False


def names_in(function: FunctionType) -> set[str]:
    """The global names and the attributes that a function mentions."""
    return {name for code in nested(function.__code__) for name in code.co_names}


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def is_empty(function: FunctionType) -> bool:
    """Is the body only `pass`, `...` or a docstring?"""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
    only_idles = all(step.opname in idle for step in dis.get_instructions(function))
    return only_idles and not returns_a_value(function)


def returns_a_value(function: FunctionType) -> bool:
    previous = None
    for step in dis.get_instructions(function):
        if step.opname == "YIELD_VALUE" or (
            step.opname == "RETURN_CONST" and step.argval is not None
        ):
            return True
        if step.opname == "RETURN_VALUE" and previous:
            gives_none = previous.opname == "LOAD_CONST" and previous.argval is None
            if step.is_jump_target or not gives_none:
                return True
        previous = step
    return False


def drops_a_value(function: FunctionType) -> bool:
    """Is there a line such as `a == b` or `f"{card}"`, which has no effect?"""
    makers = ("BUILD_STRING", "COMPARE_OP", "BINARY_", "CONTAINS_OP", "IS_OP")
    return any(step.opname.startswith(makers) for step in _dropped(function))


def dropped_attribute(function: FunctionType) -> str | None:
    """The last word of a line such as `command.do`, which neither calls nor returns it."""
    return next((step.argval for step in _dropped(function) if step.opname == "LOAD_ATTR"), None)


def _dropped(function: FunctionType) -> Iterator[dis.Instruction]:
    for first, then in itertools.pairwise(dis.get_instructions(function)):
        if then.opname == "POP_TOP" and not then.is_jump_target:
            yield first


def stored_attributes(function: FunctionType) -> set[str]:
    return {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_ATTR"}


def drops_result_of_super(function: FunctionType) -> bool:
    """Is there a line that only calls the inherited method, and does nothing with the result?"""
    lines: dict[int | None, list[dis.Instruction]] = {}
    for step in dis.get_instructions(function):
        lines.setdefault(step.positions and step.positions.lineno, []).append(step)
    return any(
        {"super", function.__name__} <= {s.argval for s in steps if isinstance(s.argval, str)}
        and any(
            first.opname.startswith("CALL") and then.opname == "POP_TOP"
            for first, then in itertools.pairwise(steps)
        )
        for steps in lines.values()
    )


def _named_by(function: FunctionType, names: set[str]) -> Iterator[object]:
    for code in nested(function.__code__):
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL":
                value = function.__globals__.get(step.argval, vars(builtins).get(step.argval))
                yield value
                if isinstance(value, type(sys)):  # As in klondike_edu.TablePile.
                    yield from (vars(value)[name] for name in names if name in vars(value))
    yield from function.__defaults__ or ()


def _package(thing: object) -> str:
    return str(getattr(thing, "__module__", "")).partition(".")[0]
