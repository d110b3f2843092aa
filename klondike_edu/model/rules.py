"""Everything that can differ from one game to another, apart from the deal."""

from dataclasses import dataclass, field

from klondike_edu.model.piles import (
    CardPile,
    DeckPile,
    DiscardPile,
    SuitPile,
    TablePile,
    check_pile_class,
)
from klondike_edu.model.scoring import Scoring, TimedScoring
from klondike_edu.model.values import BadValue
from klondike_edu.model.variant import SETTINGS, Klondike, Place, Variant


@dataclass(frozen=True)
class Rules:
    """The settings of a game, checked once so that nothing else has to check them."""

    draw: int = 1
    redeals: int | None = None
    jokers: int = 0
    auto_flip: bool = True
    scoring: Scoring = field(default_factory=TimedScoring)
    deck_pile: type[DeckPile] = DeckPile  # Or any CardPile that can draw and refill.
    discard_pile: type[CardPile] = DiscardPile
    suit_pile: type[CardPile] = SuitPile
    table_pile: type[CardPile] = TablePile
    variant: Variant = field(default_factory=Klondike)

    def __post_init__(self) -> None:
        if type(self.draw) is not int or not 1 <= self.draw <= 24:
            raise self._error("draw", "a whole number from 1 to 24")
        if self.redeals is not None and (type(self.redeals) is not int or self.redeals < 0):
            raise self._error("redeals", "a whole number from 0 up, or None for no limit")
        if type(self.jokers) is not int or self.jokers not in (0, 2):
            raise self._error("jokers", "0 or 2")
        if type(self.auto_flip) is not bool:
            raise self._error("auto_flip", "True or False")
        if not isinstance(self.scoring, Scoring):
            raise self._error("scoring", "a Scoring object, with brackets as in VegasScoring()")
        if not isinstance(self.variant, Variant):
            raise self._error("variant", "a Variant object, with brackets as in FreeCell()")
        if not set(self.variant.settings) <= set(SETTINGS):
            raise BadValue(f"{self.variant}.settings must be a tuple of names from {SETTINGS}.")
        if self.jokers and "jokers" not in self.variant.settings:
            raise self._error("jokers", f"0 in {self.variant}")
        check_pile_class("deck_pile", self.deck_pile, "draw", "refill")
        for setting in ("discard_pile", "suit_pile", "table_pile"):
            check_pile_class(setting, getattr(self, setting))

    def pile_class(self, place: Place) -> type[CardPile]:
        """The variant's class for this place, unless these rules give its role another."""
        setting = f"{place.role}_pile"
        if getattr(self, setting, None) is getattr(Rules, setting, None):
            return place.pile_class
        return getattr(self, setting)  # type: ignore[no-any-return]

    def _error(self, setting: str, wanted: str) -> BadValue:
        return BadValue(f"{setting} must be {wanted}, not {getattr(self, setting)!r}.")
