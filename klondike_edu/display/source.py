"""Shows the code that a class, a method or a function really has now."""

import ast
import contextlib
import inspect
import linecache
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

from klondike_edu.student_code.origins import KIT, functions_of, origin
from klondike_edu.student_code.terminal import running_shell


@dataclass(frozen=True, repr=False)
class Source:
    """A notebook highlights it in the colours of its theme. print() gives the bare code."""

    code: str
    caption: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.code))])
        return f"{self.caption}\n\n{fence}python\n{self.code}\n{fence}"


def source(thing: object) -> Source:
    """The source of a class, a function, a method or a property, from the kit or from a cell.

    >>> from klondike_edu import CardPile
    >>> source(CardPile.__len__)
    def __len__(self) -> int:
        return len(self._cards)
    """
    if inspect.isclass(thing):
        name, (code, file) = thing.__qualname__, _class_source(thing)
    elif functions := functions_of(thing):
        name, file = functions[0].__qualname__, functions[0].__code__.co_filename
        code = "\n\n".join(code_source(function.__code__) for function in functions).strip()
    elif inspect.isroutine(thing):
        name, code, file = thing.__name__, "", ""
    else:
        raise ValueError(
            "source shows a class, a function, a method or a property, as in source(CardPile) or "
            f"source(CardPile.top). This is an object of the class {type(thing).__name__}."
        )
    name = name.split("<locals>.")[-1]
    if not code:
        raise ValueError(f"{name} has no source. If it is yours, run the cell that defines it.")
    caption = f"`{name}`"
    if file and origin(file) not in ("student", "library"):
        caption += f", from `{Path(file).relative_to(KIT.parent).as_posix()}`"
    return Source(code, caption)


def code_source(code: CodeType | type) -> str:
    """The text of one function or class, or the empty string if there is none."""
    try:
        return textwrap.dedent(inspect.getsource(code)).rstrip()
    except (OSError, SyntaxError, TypeError):
        return ""


def _class_source(cls: type) -> tuple[str, str]:
    # inspect.getsource can't find a class that was defined in a cell, but its methods know
    # where they came from, even after another cell has used the same name again.
    for code in (f.__code__ for member in vars(cls).values() for f in functions_of(member)):
        if code.co_qualname == f"{cls.__qualname__}.{code.co_name}":
            text = "".join(linecache.getlines(code.co_filename))
            if found := _find_class(cls.__name__, text, code.co_firstlineno):
                return found, code.co_filename
    if cls.__module__ == "__main__" and (shell := running_shell()):
        for cell in reversed(shell.history_manager.input_hist_parsed):
            if found := _find_class(cls.__name__, cell):
                return found, ""
    return code_source(cls), getattr(inspect.getmodule(cls), "__file__", "")


def _find_class(name: str, text: str, around_line: int | None = None) -> str:
    with contextlib.suppress(SyntaxError, ValueError):
        for node in reversed(list(ast.walk(ast.parse(text if name in text else "")))):
            if isinstance(node, ast.ClassDef) and node.name == name:
                first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
                if around_line is None or first <= around_line <= (node.end_lineno or first):
                    return textwrap.dedent("\n".join(text.split("\n")[first - 1 : node.end_lineno]))
    return ""
