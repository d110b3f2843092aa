"""The class diagram: who inherits from whom, and what each class adds or overrides."""

import inspect
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from types import FunctionType

from klondike_edu.display.diagrams.diagram import Diagram, escape
from klondike_edu.display.diagrams.svg import Node, graph
from klondike_edu.display.diagrams.values import describe, shorten
from klondike_edu.student_code.anatomy import stored_attributes
from klondike_edu.student_code.origins import class_origin, functions_of, is_students, origin

MAX_CLASSES = 20
MAX_MEMBERS = 9
MAX_STUDENT_MEMBERS = 16
MAX_INHERITED = 3
MAX_ABREAST = 4


@dataclass(frozen=True)
class Member:
    name: str
    call: str = ""  # A method's parameters, in their brackets.
    marks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name + self.call + "".join(f" «{mark}»" for mark in self.marks)

    @property
    def row(self) -> str:
        """A box has room for one word of one mark."""
        mark = f"«{self.marks[0].split()[0]}» " if self.marks else ""
        return mark + self.name + self.call


Members = dict[type, dict[str, Member]]  # What is written in each class of a diagram.


def class_diagram(*classes: type, members: str | Iterable[str] | None = None) -> Diagram:
    """Draw the classes and their base classes. `members` names the only members to show.

    >>> from klondike_edu import TablePile
    >>> class_diagram(TablePile, members="refusal can_take")
    CardPile «abstract»
        refusal(cards) «abstract»
        can_take(cards)
    TablePile(CardPile)
        refusal(cards) «overrides»
        can_take(cards) «inherited from CardPile»
    """
    own = {cls: _own_members(cls) for cls in _with_bases(classes)}
    wanted = _usual_names(own) if members is None else _checked(members, own)
    own = {cls: {name: own[cls][name] for name in own[cls] if name in wanted} for cls in own}
    return _draw({cls: _box(cls, own, is_cut=members is None) for cls in own})


def _with_bases(classes: tuple[type, ...]) -> list[type]:
    if not classes:
        raise ValueError("Name at least one class, as in class_diagram(TablePile).")
    for cls in classes:
        if not inspect.isclass(cls):
            raise ValueError(
                f"class_diagram draws classes, as in class_diagram(TablePile), and {describe(cls)} "
                "is not one. For an object, try object_diagram(name=the_object)."
            )
    lineage = [base for cls in classes for base in reversed(cls.__mro__)]
    family = [cls for cls in dict.fromkeys(lineage) if cls in classes or not _is_plumbing(cls)]
    if len(family) > MAX_CLASSES:
        raise ValueError(f"A diagram holds {MAX_CLASSES} classes at most, not {len(family)}.")
    return family


def _is_plumbing(cls: type) -> bool:
    """Python's own base classes say nothing about a design, unless they are its point."""
    if cls.__module__ == "builtins":
        return cls in (object, int, str, BaseException)
    return class_origin(cls) == "library"


def _own_members(cls: type) -> dict[str, Member]:
    """What the class's author wrote in it: attributes first, then methods."""
    if class_origin(cls) == "library":
        return {}
    names = list(cls.__members__ if issubclass(cls, Enum) else inspect.get_annotations(cls))
    methods = {}
    for name, value in vars(cls).items():
        # From Python 3.14 on, a class with type hints gets a function that lists them.
        functions = [] if name == "__annotate_func__" else functions_of(value)
        if not functions or inspect.isclass(value):
            if not name.startswith("_") or (name[-1] != "_" and not name.startswith("_abc_")):
                names.append(name)
        elif origin(functions[0].__code__.co_filename) != "library":
            names += stored_attributes(functions[0]) if name == "__init__" else []
            methods[name] = _method(name, value, functions[0])
    return {name: Member(name) for name in names} | methods


def _method(name: str, value: object, function: FunctionType) -> Member:
    marks = ("abstract",) if getattr(value, "__isabstractmethod__", False) else ()
    if isinstance(value, property | cached_property):
        return Member(name, marks=(*marks, "property"))
    parameters = [
        str(each.replace(annotation=each.empty, default=each.empty))
        for each in inspect.signature(function).parameters.values()
    ]
    if not isinstance(value, staticmethod):
        parameters = parameters[1:]
    return Member(name, f"({shorten(', '.join(parameters), 30)})", marks)


def _usual_names(own: Members) -> set[str]:
    """All that a student wrote, and the kit's public names."""
    return {name for cls in own for name in own[cls] if is_students(cls) or name[:1] != "_"}


def _checked(members: str | Iterable[str], own: Members) -> set[str]:
    names = set(members.replace(",", " ").split() if isinstance(members, str) else members)
    for name in sorted(names.difference(*own.values())):
        choices = ", ".join(sorted(_usual_names(own)))
        raise ValueError(f"These classes have no member {name!r}. They have: {choices}.")
    return names


def _box(cls: type, own: Members, is_cut: bool) -> list[Member]:
    """The class's own members, and then those that it inherits."""
    written, inherited = dict(own[cls]), dict[str, Member]()
    for base in (base for base in cls.__mro__[1:] if base in own):
        for name, member in own[base].items():
            if name not in written:
                inherited.setdefault(
                    name, replace(member, marks=(f"inherited from {base.__name__}",))
                )
            elif name in vars(cls):
                written[name] = replace(own[cls][name], marks=("overrides", *own[cls][name].marks))
    # Methods say more about what is inherited than attributes do, so they come first.
    rest = sorted(inherited.values(), key=lambda member: not member.call)
    if not is_cut:
        return [*written.values(), *rest]
    kept = _most_telling(cls, own)
    return _cut(written.values(), kept) + _cut(
        rest, [m.name for m in rest[:MAX_INHERITED]], "inherited"
    )


def _most_telling(cls: type, own: Members) -> list[str]:
    """All that is abstract or overridden, and as many other names as there is room for."""
    room = MAX_STUDENT_MEMBERS if is_students(cls) else MAX_MEMBERS
    others = {name for other in own if other is not cls for name in own[other]}
    vital = [name for name, m in own[cls].items() if name in others or "abstract" in m.marks]
    # Attributes may fill only a third of the box, so that methods get their share.
    spare = [name for name, member in own[cls].items() if not member.call][room // 3 :]
    ranked = sorted(own[cls], key=lambda name: (name not in vital, name in spare))
    return ranked[: max(room, len(vital))]


def _cut(members: Collection[Member], kept: list[str], *marks: str) -> list[Member]:
    more = len(members) - len(kept)
    shown = [member for member in members if member.name in kept]
    return [*shown, Member(f"… {more} more", marks=marks)] if more > 1 else list(members)


def _draw(boxes: dict[type, list[Member]]) -> Diagram:
    ids = {cls: f"c{number}" for number, cls in enumerate(boxes)}
    texts, lines, nodes = [], ["classDiagram"], dict[type, Node]()
    for cls, members in boxes.items():
        kind = "abstract" if inspect.isabstract(cls) else "enum" if issubclass(cls, Enum) else ""
        mark = kind and f" «{kind}»"
        bases = [base for base in cls.__bases__ if base in boxes]
        names = ", ".join(base.__name__ for base in bases)
        texts += [cls.__name__ + (names and f"({names})") + mark, *(f"    {m}" for m in members)]

        attributes = [m.row for m in members if not m.call and m.name[:1] != "…"]
        methods = [m.row for m in members if m.row not in attributes]
        nodes[cls] = Node(attributes + methods, cls.__name__ + mark, divide=len(attributes))
        for base in bases:
            nodes[base].arrows.append(("", nodes[cls]))

        body = [f"<<{kind}>>"] * bool(kind) + [_for_mermaid(member.row) for member in members]
        lines.append(f'class {ids[cls]}["{escape(cls.__name__)}"]')
        lines += [f"class {ids[cls]} {{", *body, "}"] if body else []
        lines += [f"{ids[base]} <|-- {ids[cls]}" for base in bases]
    # Too many side by side would shrink until nobody could read them.
    across = sum(not node.arrows for node in nodes.values()) > MAX_ABREAST
    picture = graph(list(nodes.values()), across, head="inherits")
    return Diagram(picture, "\n".join(texts), "\n".join(lines))


def _for_mermaid(row: str) -> str:
    """Its brackets tell Mermaid that a row is a method."""
    name, bracket, parameters = row.removesuffix(")").partition("(")
    return escape(name) + (bracket and f"({escape(parameters)})")
