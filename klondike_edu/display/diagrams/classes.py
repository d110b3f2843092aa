"""The class diagram: who inherits from whom, and what each class adds or overrides."""

import dis
import inspect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import chain, pairwise
from types import FunctionType

from klondike_edu.display.diagrams.diagram import Diagram, escape, mermaid
from klondike_edu.display.diagrams.values import describe, shorten
from klondike_edu.student_code.origins import class_origin, functions_of, origin

MAX_CLASSES = 20
MAX_MEMBERS = 9
MAX_STUDENT_MEMBERS = 16
MAX_INHERITED = 3
MAX_ABREAST = 4


@dataclass(frozen=True)
class Member:
    name: str
    parameters: str | None = None  # None for an attribute or a property.
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Box:
    name: str
    kind: str  # "abstract", "enum" or nothing.
    members: list[Member]
    left_out: int
    inherited: list[tuple[str, Member]]  # Each with the name of the class that it comes from.
    inherited_left_out: int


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
    family = _with_bases(classes)
    own = {cls: _own_members(cls) for cls in family}
    wanted = None if members is None else _check_names(members, own)
    boxes = {cls: _box(cls, own, wanted) for cls in family}
    return Diagram(_as_mermaid(boxes), _as_text(boxes))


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
            names += _attributes_set_by(functions[0]) if name == "__init__" else []
            methods[name] = _method(name, value, functions[0])
    return {name: Member(name) for name in names} | methods


def _attributes_set_by(function: FunctionType) -> list[str]:
    # Read from the byte code, because a class's source can't always be found.
    me = function.__code__.co_varnames[:1]
    return [
        store.argval
        for load, store in pairwise(dis.get_instructions(function))
        if store.opname == "STORE_ATTR"
        and (load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)) == me
    ]


def _method(name: str, value: object, function: FunctionType) -> Member:
    marks = ("abstract",) if getattr(value, "__isabstractmethod__", False) else ()
    if isinstance(value, property | cached_property):
        return Member(name, None, (*marks, "property"))
    parameters = [
        str(each.replace(annotation=each.empty, default=each.empty))
        for each in inspect.signature(function).parameters.values()
    ]
    if not isinstance(value, staticmethod):
        parameters = parameters[1:]
    return Member(name, shorten(", ".join(parameters), 30), marks)


def _check_names(members: str | Iterable[str], own: dict[type, dict[str, Member]]) -> list[str]:
    names = members.replace(",", " ").split() if isinstance(members, str) else list(members)
    known = {name for found in own.values() for name in found}
    for name in names:
        if name not in known:
            choices = ", ".join(sorted(name for name in known if not name.startswith("_")))
            raise ValueError(f"These classes have no member {name!r}. They have: {choices}.")
    return names


def _box(cls: type, own: dict[type, dict[str, Member]], wanted: list[str] | None) -> Box:
    bases = [base for base in cls.__mro__[1:] if base in own]
    shown, hidden = _names_to_show(cls, own, wanted)
    members = [own[cls][name] for name in shown]
    for index, member in enumerate(members):
        if member.name in vars(cls) and any(member.name in own[base] for base in bases):
            members[index] = replace(member, marks=(*member.marks, "overrides"))

    inherited = []
    taken = set(own[cls])
    for base in bases:
        for name in chain(*_names_to_show(base, own, wanted)):
            is_private = name.startswith("_") and class_origin(base) != "student"
            if name not in taken and (wanted or not is_private):
                inherited.append((base.__name__, own[base][name]))
        taken.update(own[base])
    # Methods say more about what is inherited than attributes do, so they come first.
    inherited.sort(key=lambda pair: pair[1].parameters is None)
    fits = wanted or len(inherited) <= MAX_INHERITED + 1
    kept = inherited if fits else inherited[:MAX_INHERITED]

    kind = "abstract" if inspect.isabstract(cls) else "enum" if issubclass(cls, Enum) else ""
    return Box(cls.__name__, kind, members, len(hidden), kept, len(inherited) - len(kept))


def _names_to_show(
    cls: type, own: dict[type, dict[str, Member]], wanted: list[str] | None
) -> tuple[list[str], list[str]]:
    """The members that fit in the class's box, and those that there is no room for."""
    if wanted is not None:
        return [name for name in own[cls] if name in wanted], []
    relatives = [other for other in own if other in cls.__mro__[1:] or cls in other.__mro__[1:]]
    vital = {name for other in relatives for name in own[other]}
    vital |= {name for name, member in own[cls].items() if "abstract" in member.marks}
    names, room = list(own[cls]), MAX_STUDENT_MEMBERS
    if class_origin(cls) != "student":
        theirs = {name for kin in relatives if class_origin(kin) == "student" for name in own[kin]}
        names = [name for name in names if not name.startswith("_") or name in theirs]
        room = MAX_MEMBERS
    if len(names) <= room + 1:
        return names, []
    # Attributes may fill only a third of the box, so that methods get their share.
    spare = [name for name in names if own[cls][name].parameters is None][room // 3 :]
    ranked = sorted(names, key=lambda name: (name not in vital, name in spare))
    kept = ranked[: max(room, len(vital.intersection(names)))]
    return [name for name in names if name in kept], ranked[len(kept) :]


def _as_mermaid(boxes: dict[type, Box]) -> str:
    ids = {cls: f"c{number}" for number, cls in enumerate(boxes)}
    lines = []
    for cls, box in boxes.items():
        rows = [f"<<{box.kind}>>"] if box.kind else []
        rows += [_row(member) for member in box.members]
        # A row with brackets goes among the methods, at the foot of the box.
        rows += [f"… ({box.left_out} more)"] if box.left_out else []
        rows += [_row(replace(member, marks=("inherited",))) for _, member in box.inherited]
        rows += [f"«inherited» … ({box.inherited_left_out} more)"] if box.inherited_left_out else []
        lines.append(f'class {ids[cls]}["{escape(box.name)}"]')
        lines += [f"class {ids[cls]} {{", *rows, "}"] if rows else []
        lines += [f"{ids[base]} <|-- {ids[cls]}" for base in cls.__bases__ if base in ids]
    childless = [cls for cls in boxes if not any(cls in other.__bases__ for other in boxes)]
    if len(childless) > MAX_ABREAST:
        lines.append("direction LR")  # Side by side, they would shrink until nobody could read.
    layout = {"hideEmptyMembersBox": True, "nodeSpacing": 16, "padding": 8}
    return mermaid("classDiagram", "Class diagram", lines, {"class": layout})


def _row(member: Member) -> str:
    # The mark comes first, as Mermaid takes what follows the brackets for a return type.
    mark = member.marks[-1:] if "abstract" not in member.marks else ("abstract",)
    call = "" if member.parameters is None else f"({escape(member.parameters)})"
    italic = "*" if "abstract" in member.marks else ""
    return "".join(f"«{word}» " for word in mark) + escape(member.name) + call + italic


def _as_text(boxes: dict[type, Box]) -> str:
    lines = []
    for cls, box in boxes.items():
        bases = ", ".join(base.__name__ for base in cls.__bases__ if base in boxes)
        lines.append(box.name + (bases and f"({bases})") + (box.kind and f" «{box.kind}»"))
        rows = [_text_row(member, member.marks) for member in box.members]
        rows += [f"… {box.left_out} more"] if box.left_out else []
        rows += [_text_row(member, [f"inherited from {base}"]) for base, member in box.inherited]
        rows += [f"… {box.inherited_left_out} more inherited"] if box.inherited_left_out else []
        lines += [f"    {row}" for row in rows]
    return "\n".join(lines)


def _text_row(member: Member, marks: Iterable[str]) -> str:
    call = "" if member.parameters is None else f"({member.parameters})"
    return member.name + call + "".join(f" «{mark}»" for mark in marks)
