"""How piles were at one moment, so that they can be put back exactly."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

# The kit's piles have these. Their values never change in place, so they need no copying.
IMMUTABLE = {"name", "suit", "_cards", "_face_down"}


class Snapshot:
    """It keeps whatever a subclass remembers too, such as a list that the pile appends to."""

    def __init__(self, piles: Sequence[object]) -> None:
        self._piles = piles
        self._kept = self._copies([vars(pile) for pile in piles])

    def restore(self) -> None:
        for pile, attributes in zip(self._piles, self._copies(self._kept), strict=True):
            pile.__dict__ = attributes

    def _copies(self, originals: list[dict[str, Any]]) -> list[dict[str, Any]]:
        # One pile may know another, or share a list with it. After an undo it still must.
        known: dict[int, Any] = {id(pile): pile for pile in self._piles}
        return [copy_attributes(attributes, known) for attributes in originals]


def copy_attributes(attributes: dict[str, Any], known: dict[int, Any]) -> dict[str, Any]:
    """Copy all the way down. `known` holds, by id, the objects that already have their copy."""
    copies = dict(attributes)
    for name in attributes.keys() - IMMUTABLE:
        value = attributes[name]
        if not hasattr(value, "piles"):  # A pile may know its game, but that is no part of it.
            try:
                copies[name] = deepcopy(value, known)
            except Exception:  # What can't be copied, such as a widget, is shared.
                known[id(value)] = value
    return copies
