"""Works out, without running a statement, which names' objects it may alter."""

import ast
from collections.abc import Collection, Iterator, Mapping

Definition = ast.FunctionDef | ast.ClassDef

_CHANGE_THEIR_ARGUMENT = {"shuffle", "heapify", "heappush", "heappop", "insort"}
_DEMONSTRATIONS = {"play", "check", "simulate"}


class Changes:
    """Follows calls into the file's own `definitions`, but never into one of the `answers`."""

    def __init__(self, definitions: Mapping[str, Definition], answers: Collection[str]) -> None:
        self._definitions, self._answers = definitions, answers
        self._inside: dict[str, set[str]] = {}

    def made_by(self, statement: ast.stmt) -> set[str]:
        direct = _direct(statement)
        indirect = self._indirect(statement, direct)
        return direct if not indirect or self._demonstrates(statement) else direct | indirect

    def _indirect(self, code: ast.stmt, direct: set[str]) -> set[str]:
        """Changes such as shuffle(x), fill(x), and `for row in x: row.append(0)`."""
        names: set[str] = set()
        for call in _lone_calls(code):
            callee = getattr(call.func, "id", "")
            if callee in self._definitions:
                names |= self._through(callee, call)
            elif (callee or getattr(call.func, "attr", "")) in _CHANGE_THEIR_ARGUMENT:
                names |= _roots(*call.args[:1])
        for node in ast.walk(code):
            if isinstance(node, ast.For) and _stored(node.target) & (direct | names):
                names |= _roots(node.iter)
        return names

    def _through(self, callee: str, call: ast.Call) -> set[str]:
        if callee in self._answers:  # The student is only trying it out.
            return set()
        definition = self._definitions[callee]
        if callee not in self._inside:
            direct = self._inside[callee] = _direct(definition)  # Set first: it may call itself.
            self._inside[callee] = direct | self._indirect(definition, direct)
        changed = self._inside[callee]
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        if isinstance(definition, ast.FunctionDef):
            parameters = [p.arg for p in (*definition.args.posonlyargs, *definition.args.args)]
            given.update(zip(parameters, call.args, strict=False))
        arguments = [value for parameter, value in given.items() if parameter in changed]
        return (changed - _locals(definition)) | _roots(*arguments)

    def _demonstrates(self, statement: ast.stmt) -> bool:
        """Does this lead to play, check or simulate?"""
        waiting, seen = [statement], set()
        while waiting:
            for call in (node for node in ast.walk(waiting.pop()) if isinstance(node, ast.Call)):
                callee = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
                if callee in self._definitions and callee not in seen:
                    seen.add(callee)
                    waiting.append(self._definitions[callee])
                elif callee in _DEMONSTRATIONS and callee not in self._definitions:
                    return True
        return False


def _direct(code: ast.stmt) -> set[str]:
    """Changes such as x.a = 1, x[0] = 1, x.append(1) and `global x`."""
    names = _globals(code)
    for node in ast.walk(code):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= _roots(node)
    for call in _lone_calls(code):
        if isinstance(call.func, ast.Attribute):
            names |= _roots(call.func)
        elif getattr(call.func, "id", "") == "setattr":
            names |= _roots(*call.args[:1])
    return names


def _lone_calls(code: ast.stmt) -> Iterator[ast.Call]:
    """The calls whose result is dropped, so that they can only be there for what they do."""
    for node in ast.walk(code):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield node.value


def _roots(*expressions: ast.expr) -> set[str]:
    """The x of x, x.a and x[0].a."""
    names = set()
    for node in expressions:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            names.add(node.id)
    return names


def _locals(definition: Definition) -> set[str]:
    parameters = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
    return (parameters | _stored(definition)) - _globals(definition)


def _stored(code: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


def _globals(code: ast.stmt) -> set[str]:
    return {name for node in ast.walk(code) if isinstance(node, ast.Global) for name in node.names}
