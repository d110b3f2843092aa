"""The object diagram: which names and attributes lead to which objects."""

import inspect
from collections import Counter
from collections.abc import Iterable
from enum import Enum
from itertools import islice
from typing import Any

from klondike_edu.display.diagrams.diagram import Diagram, escape
from klondike_edu.display.diagrams.svg import Node, graph
from klondike_edu.display.diagrams.values import (
    COLLECTIONS,
    PLAIN,
    SHOWN,
    attributes,
    describe,
    nickname,
    shorten,
)
from klondike_edu.student_code import anatomy
from klondike_edu.student_code.origins import class_origin

MAX_NAMES = 12
MAX_BOXES = 8  # Besides the named objects. As many again are kept for those that names share.
MAX_ROWS = 8
MAX_ITEM_ARROWS = 3
MAX_SEARCHED = 2000


def object_diagram(*unnamed: object, **names: object) -> Diagram:
    """Draw each name with an arrow to its object. An object is drawn once, however many share it.

    >>> hand = [1, 2]
    >>> object_diagram(hand=hand, same=hand, copy=list(hand))
    hand → list #1
    same → list #1
    copy → list #2
    list #1 (shared)
        [1, 2]
    list #2
        [1, 2]
    """
    if unnamed or not names:
        raise ValueError("Give each object a name, as in object_diagram(deck=deck, other=other).")
    if len(names) > MAX_NAMES:
        raise ValueError(f"A diagram holds {MAX_NAMES} names at most, not {len(names)}.")
    boxes = _Boxes(names.values())
    tags = [
        Node([shorten(name, 40)], is_name=True, arrows=[("", boxes.of(thing))])
        for name, thing in names.items()
    ]
    return _draw(tags, boxes.filled())


class _Boxes:
    """Chooses the objects that get a box, nearest to the names first."""

    def __init__(self, named: Iterable[object]) -> None:
        self._things: list[object] = []
        self._boxes: dict[int, Node] = {}
        starts = list({id(thing): thing for thing in named}.values())
        self._room = len(starts) + MAX_BOXES
        # For each object: how many of the named ones lead to it, and how many refer to it.
        self._names = Counter(id(one) for start in starts for one in _reachable([start]))
        parts = (part for one in _reachable(starts) for part in _parts(one).values())
        self._references = Counter(map(id, parts))

    def of(self, thing: object) -> Node:
        """The box for an arrow to end at. A second arrow shows that the object is shared."""
        if id(thing) in self._boxes:
            self._boxes[id(thing)].is_shared = True
        else:
            self._boxes[id(thing)] = Node([], shorten(type(thing).__name__, 40))
            self._things.append(thing)
        return self._boxes[id(thing)]

    def filled(self) -> list[Node]:
        for thing in self._things:  # The list grows as the loop goes.
            self._fill(self._boxes[id(thing)], thing)
        return list(self._boxes.values())

    def _fill(self, box: Node, thing: Any) -> None:
        kind: Any = next((kind for kind in COLLECTIONS if isinstance(thing, kind)), None)
        parts, ends = _parts(thing), dict[str, Node]()
        for label in sorted(parts, key=lambda label: self._rank(label, parts[label])):
            has_room = len(ends) < (MAX_ITEM_ARROWS if kind else MAX_ROWS)
            if has_room and self._deserves_arrow(parts[label], is_item=bool(kind)):
                ends[label] = self.of(parts[label])
        box.arrows = [(label, ends[label]) for label in parts if label in ends]
        if kind or not parts:  # A subclass of list or dict shows its items as the real thing would.
            box.rows = [describe(kind(thing) if kind else thing)]
        else:
            rows = [f"{label} = {describe(parts[label])}" for label in parts if label not in ends]
            more = [f"… {len(rows) - MAX_ROWS} more"] if len(rows) > MAX_ROWS else []
            box.rows = rows[:MAX_ROWS] + more

    def _rank(self, label: str, part: object) -> tuple[bool, ...]:
        """What is drawn already comes first, then what is shared, so neither is crowded out."""
        is_new, is_private = id(part) not in self._boxes, label.startswith("_")
        return is_new, self._names[id(part)] < 2, self._references[id(part)] < 2, is_private

    def _deserves_arrow(self, part: object, is_item: bool) -> bool:
        if isinstance(part, PLAIN) or (isinstance(part, tuple) and not part):
            return False  # Python shares these as it pleases, and it makes no difference.
        if id(part) in self._boxes or _is_value(part):
            return id(part) in self._boxes
        if self._names[id(part)] > 1:
            return len(self._boxes) < self._room + MAX_BOXES
        # An item that can say what it is, as a card can, is clear enough inside its list.
        is_simple = all(map(_is_value, _parts(part).values()))
        speaks = is_item and is_simple and not isinstance(part, COLLECTIONS) and nickname(part)
        return len(self._boxes) < self._room and (self._references[id(part)] > 1 or not speaks)


def _reachable(starts: list[object]) -> list[object]:
    found, seen = list(starts), set(map(id, starts))
    for thing in found:
        for part in _parts(thing).values():
            if id(part) not in seen and len(found) < MAX_SEARCHED and not _is_value(part):
                seen.add(id(part))
                found.append(part)
    return found


def _is_value(thing: object, depth: int = 3) -> bool:
    """Can it never change? Then sharing it does no harm, and it needs no box of its own."""
    if isinstance(thing, (*PLAIN, Enum)) or inspect.isclass(thing) or inspect.isroutine(thing):
        return True
    frozen = getattr(getattr(type(thing), "__dataclass_params__", None), "frozen", False)
    if depth and (frozen or isinstance(thing, tuple | frozenset)):
        return all(_is_value(part, depth - 1) for part in _parts(thing).values())
    return False


def _parts(thing: Any) -> dict[str, object]:
    """What the object refers to, by the label for each arrow."""
    if isinstance(thing, dict):
        return {f"[{describe(key)}]": thing[key] for key in islice(thing, MAX_SEARCHED)}
    if isinstance(thing, set | frozenset):
        items = sorted(islice(thing, MAX_SEARCHED), key=describe)
        return {f"item {number}": item for number, item in enumerate(items, 1)}
    if isinstance(thing, COLLECTIONS):
        return {f"[{index}]": item for index, item in enumerate(islice(thing, MAX_SEARCHED))}
    if isinstance(thing, Enum) or class_origin(type(thing)) not in SHOWN:
        return {}
    stored = attributes(thing)
    # Something that all instances share through their class is the classic surprise.
    for name, value in anatomy.members(type(thing)).items():
        if isinstance(value, list | dict | set) and name not in stored and name[:2] != "__":
            stored[f"{name} (class attribute)"] = value
    return {shorten(str(name), 40): value for name, value in stored.items()}


def _draw(tags: list[Node], boxes: list[Node]) -> Diagram:
    numbers = {box: number for number, box in enumerate(boxes, start=1)}
    titles = {box: f"{box.title} #{number}" for box, number in numbers.items()}
    texts, lines = [], ["flowchart LR"]
    for number, tag in enumerate(tags):
        [name], [(_, box)] = tag.rows, tag.arrows
        texts.append(f"{name} → {titles[box]}")
        lines.append(f'n{number}(["{escape(name) or " "}"]):::name --> o{numbers[box]}')
    for box, number in numbers.items():
        mark, style = (" (shared)", ":::shared") if box.is_shared else ("", "")
        box.title += mark
        texts += [titles[box] + mark, *(f"    {row}" for row in box.rows)]
        texts += [f"    {label} → {titles[end]}" for label, end in box.arrows]
        content = "<br>".join([f"<b>{escape(box.title)}</b>", *map(escape, box.rows)])
        lines.append(f'o{number}["{content}"]{style}')
        lines += [f'o{number} -->|"{escape(label)}"| o{numbers[end]}' for label, end in box.arrows]
    lines.append("classDef name fill:none,stroke:#888")
    lines.append("classDef shared stroke:#e8830c,stroke-width:4px")
    return Diagram(graph(tags + boxes, across=True), "\n".join(texts), "\n".join(lines))
