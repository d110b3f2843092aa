"""Packs a player and its rules, so that each game can have a fresh copy, classes and all."""

import contextlib
import functools
import io
import marshal
import sys
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from klondike_edu.student_code.origins import is_students, module_origin

_CachedFunction = type(functools.cache(int))


class Parcel:
    """`content` is a pickle that holds the student's classes and functions as they are now."""

    def __init__(self, thing: object) -> None:
        pickler = _Pickler(file := io.BytesIO())
        pickler.dump(thing)
        self.content, self.modules = file.getvalue(), pickler.modules
        # A worker may be unable to import the student's file, or hold an older version of it.
        with contextlib.suppress(Exception), contextlib.ExitStack() as stack:
            for name in self.modules & sys.modules.keys():
                cloudpickle.register_pickle_by_value(sys.modules[name])
                stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
            _Pickler(file := io.BytesIO()).dump(thing)
            self.content = file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()  # Where the student's code came from.

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, type | FunctionType):
            names = {part.__module__ for part in getattr(thing, "__mro__", [thing])}
            names -= {cloudpickle.dumps.__module__}  # Wherever it lies, it can't pack itself.
            self.modules |= {name for name in names if module_origin(str(name)) == "student"}
        if isinstance(thing, CodeType):  # With the name of its cell, for an error to quote.
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, _CachedFunction) and is_students(thing):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if isinstance(thing, functools.cached_property):
            return type(thing), (thing.func,), {"attrname": thing.attrname}
        recipe = super().reducer_override(thing)
        if isinstance(thing, type) and recipe is not NotImplemented and len(recipe) > 2:
            # With its tracking number, a class unpacked in this process overwrites the original.
            make, (*arguments, _number, extra), *rest = recipe
            return make, (*arguments, None, extra), *rest
        return recipe


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
