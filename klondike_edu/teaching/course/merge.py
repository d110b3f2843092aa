"""Brings one side's changes to a notebook into another's, cell by cell, and drops no text."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any

from klondike_edu.storage.files import fingerprint
from klondike_edu.teaching.runner.cells import defined_names

Cell = dict[str, Any]
Pairs = dict[int, int]  # From a cell's place in one notebook to its place in another.

CORRECTED = "**Correction.** Your own version is kept. The course's version of this cell now reads:"
BROUGHT = "**Brought back.** The version here is kept. In the file that you chose, this cell reads:"
_NOTE = "other-version-"


def gist(cell: Cell) -> str:
    """What a cell says. Running it changes nothing, nor does a space at the end of a line."""
    text = re.sub(r"(?m)[ \t]+$", "", cell["source"]).strip("\n")
    return text and f"{cell['cell_type']} {text} {cell.get('attachments') or ''}"


def gists(cells: Iterable[Cell]) -> list[str]:
    return [gist(cell) for cell in cells if gist(cell) and not is_note(cell)]


def is_note(cell: Cell) -> bool:
    """Did a merge add this cell, to show the other side's version? Once edited, it is work."""
    return bool(cell.get("id") == _NOTE + fingerprint(gist(cell))[:12])


def merge(mine: list[Cell], base: list[Cell], new: list[Cell], is_work: bool = False) -> list[Cell]:
    """`mine`, with what has changed between `base` and `new`: a correction, or else other work.

    Where both changed a cell, mine stays, and a note shows the other. A note never runs, so a
    corrected stub can't take the place of an answer.
    """
    origin = pair(mine, base, _same_id(mine, base))
    successor = pair(base, new, _same_id(base, new) if is_work else {})
    place = {m: successor[b] for m, b in origin.items() if b in successor}
    own = {m for m, cell in enumerate(mine) if m not in origin or not _same(cell, base[origin[m]])}
    _pair_additions(mine, new, place, set(origin), set(successor.values()))
    before = {n: base[b] for b, n in successor.items()}
    answers = {
        name for m in own & set(origin) for name in _names(mine[m]) & _names(base[origin[m]])
    }
    answers -= {name for m in own & set(place) for name in _names(new[place[m]])}

    def arrival(n: int, old: Cell | None, is_mine: bool) -> list[Cell]:
        """What stands for new[n], given the cell that stands for it now."""
        kept = [old | {"id": new[n]["id"]}] if old else []
        if (old and _same(old, new[n])) or (n in before and _same(before[n], new[n])):
            return kept
        redefines = (_names(new[n]) - _names(before.get(n))) & answers
        if not (is_mine or redefines):
            return [new[n]]
        note = _note(new[n], BROUGHT if is_work else CORRECTED)
        return kept if any(_same(note, cell) for cell in mine) else [*kept, note]

    # Each cell that is in `new` heads a group, and my other cells follow the one that they follow.
    groups: dict[int, list[Cell]] = {-1: []}
    group = groups[-1]
    for m, cell in enumerate(mine):
        if m in place:
            group = groups[place[m]] = arrival(place[m], cell, m in own)
        elif m in own and not _is_outdated(cell, group, mine):
            is_taken = any(cell["id"] == other["id"] for other in new)
            group.append(cell | {"id": fingerprint(cell["id"])[:12]} if is_taken else cell)
    order = list(groups)
    if list(origin.values()) == sorted(origin.values()):  # I have moved nothing.
        order.sort()
    for n in range(len(new)):
        if n not in groups:
            groups[n] = arrival(n, None, n in before)
            order.insert(order.index(n - 1) + 1, n)
    return with_ids([cell for n in order for cell in groups[n]])


def pair(old: list[Cell], new: list[Cell], known: Pairs) -> Pairs:
    """Which cell became which. An id alone can't tell: editors and authors renumber them."""
    pairs = dict(known)
    lefts = [i for i in range(len(old)) if i not in pairs]
    rights = [j for j in range(len(new)) if j not in pairs.values()]
    texts = [gist(old[i]) for i in lefts], [gist(new[j]) for j in rights]
    candidates = []
    gaps: dict[tuple[str, int], int] = {}
    for gap, (kind, a, b, c, d) in enumerate(SequenceMatcher(None, *texts, False).get_opcodes()):
        if kind == "equal":
            pairs |= zip(lefts[a:b], rights[c:d], strict=True)
        else:
            gaps |= {("old", i): gap for i in lefts[a:b]} | {("new", j): gap for j in rights[c:d]}
    for i in (i for side, i in gaps if side == "old"):
        for j in (j for side, j in gaps if side == "new"):
            score = _likeness(old[i], new[j]) + 0.25 * (gaps["old", i] == gaps["new", j])
            candidates.append((-score, i, j))
    for score, i, j in sorted(candidates):
        if -score >= 0.5 and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return dict(sorted(pairs.items()))


def with_ids(cells: list[Cell]) -> list[Cell]:
    """The cells, each with an id that no other has."""
    named: dict[str, Cell] = {}
    for number, cell in enumerate(cells, start=1):
        name = cell.get("id") or f"cell-{number}"
        while name in named:
            name = fingerprint(name)[:12]
        named[name] = cell | {"id": name}
    return list(named.values())


def _likeness(one: Cell, other: Cell) -> float:
    if _same(one, other):
        return 3
    if one["cell_type"] != other["cell_type"] or is_note(one) or is_note(other):
        return 0
    first, second = (set(re.findall(r"\w+", cell["source"])) for cell in (one, other))
    words = len(first & second) / (len(first | second) or 1)
    return words + 0.5 * bool(_names(one) & _names(other)) + 0.25 * bool(one["id"] == other["id"])


def _same_id(mine: list[Cell], base: list[Cell]) -> Pairs:
    places = {cell["id"]: b for b, cell in enumerate(base)}
    return {m: places.pop(cell["id"]) for m, cell in enumerate(mine) if cell["id"] in places}


def _pair_additions(
    mine: list[Cell], new: list[Cell], place: Pairs, old_mine: set[int], old_new: set[int]
) -> None:
    """Both sides may have added the same cell, or versions of it."""
    for alike in (_same, lambda one, other: one["id"] == other["id"]):
        for m in (m for m in range(len(mine)) if m not in old_mine and m not in place):
            free = (n for n in range(len(new)) if n not in old_new and n not in place.values())
            if (n := next((n for n in free if alike(mine[m], new[n])), None)) is not None:
                place[m] = n


def _same(one: Cell, other: Cell) -> bool:
    return gist(one) == gist(other)


def _names(cell: Cell | None) -> set[str]:
    return defined_names(cell["source"]) if cell and cell["cell_type"] == "code" else set()


def _is_outdated(cell: Cell, group: list[Cell], mine: list[Cell]) -> bool:
    """Is this a correction that comes right after a newer one?"""
    both = [*group[-1:], cell]
    are_corrections = [is_note(one) and one["source"].startswith(f"> {CORRECTED}") for one in both]
    return are_corrections == [True, True] and group[-1] not in mine


def _note(cell: Cell, say: str) -> Cell:
    text = f"````python\n{cell['source']}\n````" if cell["cell_type"] == "code" else cell["source"]
    note: Cell = {"cell_type": "markdown", "metadata": {}, "source": f"> {say}\n\n{text}"}
    note |= {key: cell[key] for key in ("attachments",) if key in cell}
    return note | {"id": _NOTE + fingerprint(gist(note))[:12]}
