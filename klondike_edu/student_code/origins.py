"""Where code comes from: the kit, a library or the student, and the function behind a member."""

import inspect
import sys
import sysconfig
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType

KIT = Path(__file__).parents[1]
_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


@cache
def origin(file: str) -> str:
    """The kit's layer that holds this file, such as "model", or else "library" or "student"."""
    path = Path(file)
    if path.is_relative_to(KIT):
        return path.relative_to(KIT).parts[0]
    installed = "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARIES))
    # "<string>" is where the methods that @dataclass writes claim to come from.
    return "library" if installed or file.startswith(("<frozen", "<string>")) else "student"


def class_origin(cls: type) -> str:
    if cls.__module__.partition(".")[0] in sys.stdlib_module_names:
        return "library"
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return "student" if cls.__module__ == "__main__" or not file else origin(file)


def functions_of(member: object) -> list[FunctionType]:
    """The functions that were written for a method or a property, without their decorators."""
    parts: list[object] = [member]
    if isinstance(member, property):
        parts = [member.fget, member.fset, member.fdel]
    elif isinstance(member, cached_property):
        parts = [member.func]
    elif isinstance(member, staticmethod | classmethod):
        parts = [member.__func__]
    bare = [inspect.unwrap(part) for part in parts if callable(part)]
    bare = [part.__func__ if inspect.ismethod(part) else part for part in bare]
    return [part for part in bare if inspect.isfunction(part)]
