"""Splits code into top-level statements, and picks out those that the answers depend on.

Whatever else a student left in the notebook, such as games and long simulations, never runs.
"""

import __future__

import ast
import copy
import dis
import linecache
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

import klondike_edu
from klondike_edu.student_code.anatomy import nested
from klondike_edu.teaching.runner.cells import Cell
from klondike_edu.teaching.runner.changes import Changes, Definition

_MAGIC = re.compile(r"(\s*)(?:[%!?]|[\w, ]+=\s*[%!]|[\w.]+\?\??\s*$|(?:pip|conda|cd|ls) +[^\s=(])")
_RUNS_PYTHON = re.compile(r"%%(time|timeit|capture|prun)\b")
_DEFINITION = re.compile(r"^[ \t]?(?:class|def)\s+(\w+)|^(\w+)\s*=(?!=)", re.M)
_SCRIPT_BREAK = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[\w@%!]")
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Statement:
    """One top-level statement, or a stretch of code that Python can't read."""

    place: str
    binds: set[str]
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: str = ""

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, Definition)

    @cached_property
    def reads(self) -> set[str]:
        if self.node is None or self.code is None:
            return set()
        names = _operands(nested(self.code), "LOAD_GLOBAL", "LOAD_NAME")
        for node in ast.walk(self.node):
            if isinstance(node, ast.For) and not self.is_definition:
                names -= {n.id for n in ast.walk(node.target) if isinstance(n, ast.Name)}
        if isinstance(self.node, ast.FunctionDef):
            # Parameters name fixtures, apart from a test's first, which the check fills in.
            parameters = [argument.arg for argument in self.node.args.args]
            if self.node.name.startswith("test"):
                names.update(parameters[1:])
            elif "fixture" in " ".join(map(ast.unparse, self.node.decorator_list)):
                names.update(parameters)
        return names


def split(cells: Iterable[Cell]) -> list[Statement]:
    statements: list[Statement] = []
    for label, source in cells:
        if source.lstrip().startswith("%%") and not _RUNS_PYTHON.match(source.lstrip()):
            continue
        linecache.cache[f"<{label}>"] = (len(source), None, source.splitlines(True), label)
        found = _parse(label, source)
        if label == "the script" and any(statement.error for statement in found):
            found = [statement for piece in _pieces(source) for statement in _parse(label, piece)]
        statements += found
    _postpone_annotations(statements)
    return statements


def needed_for(names: Sequence[str], statements: Sequence[Statement]) -> list[int]:
    """The indexes of the statements that make these names, or that those statements rely on."""
    imported = {name for s in statements if s.is_import for name in s.binds}
    definitions = {s.node.name: s.node for s in statements if isinstance(s.node, Definition)}
    changes = Changes(definitions, answers=names)
    makers: dict[str, list[int]] = {}
    for index, statement in enumerate(statements):
        changed = set()
        if statement.node and not statement.is_definition:
            changed = changes.made_by(statement.node)
        # Patching the kit or a library, or calling time.sleep, is no part of an answer.
        for name in statement.binds | (changed - imported):
            makers.setdefault(name, []).append(index)
    waiting, needed = ["*", *names], set()
    while waiting:
        for index in makers.pop(waiting.pop(), []):
            needed.add(index)
            waiting += statements[index].reads
    return sorted(needed)


def _parse(label: str, source: str) -> list[Statement]:
    try:
        tree = _without_magics(source, f"<{label}>")
        return [_compile(label, node) for top in tree.body for node in _one_name_each(top)]
    except _UNREADABLE as error:
        number = getattr(error, "lineno", None) or 1
        line = "".join(source.split("\n")[number - 1 : number]).strip()[:120]
        problem = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        names = {first or second for first, second in _DEFINITION.findall(source)}
        return [Statement(f"{label}, line {number}", names, error=f"{problem}: {line}".strip(": "))]


def _without_magics(source: str, file: str) -> ast.Module:
    """Blank one magic at a time, and only where Python objects: `% 13` may go on from above."""
    lines = textwrap.dedent(source).split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), file)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            magic = _MAGIC.match(lines[index])
            if not magic:
                raise
            timed = re.match(r"\s*%time\s+(.*)", lines[index])
            lines[index] = magic[1] + (timed[1] if timed else "pass")


def _pieces(script: str) -> Iterator[str]:
    """A script cut at the left margin, so that a syntax error spoils only its own definition."""
    lines = script.split("\n")
    start, decorated, in_string = 0, False, False
    for number, line in enumerate(lines):
        if _SCRIPT_BREAK.match(line) and not in_string:
            if not decorated:
                yield "\n" * start + "\n".join(lines[start:number])
                start = number
            decorated = line.startswith("@")
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    yield "\n" * start + "\n".join(lines[start:])


def _one_name_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """Split an import, so that importing TablePile along with play doesn't load the widgets."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        yield node
        return
    aliases = node.names
    if getattr(node, "module", "") == "klondike_edu" and aliases[0].name == "*":
        aliases = [ast.copy_location(ast.alias(name), node) for name in klondike_edu.__all__]
    for alias in aliases:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _compile(label: str, node: ast.stmt, flags: int = 0) -> Statement:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), f"<{label}>", "exec", flags, dont_inherit=True)
    binds = _operands([code], "STORE_NAME", "STORE_GLOBAL")
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    return Statement(f"{label}, line {node.lineno}", binds, node, code)


def _postpone_annotations(statements: list[Statement]) -> None:
    """In a notebook, `from __future__ import annotations` holds for all later cells."""
    flags = 0
    for statement in statements:
        if getattr(statement.node, "module", "") == "__future__":
            flags = __future__.annotations.compiler_flag
        elif flags and statement.node and statement.code:
            module = ast.Module([statement.node], [])
            flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            statement.code = compile(module, statement.code.co_filename, "exec", flags)


def _operands(codes: Iterable[CodeType], *operations: str) -> set[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in operations}
