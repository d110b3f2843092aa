"""Everything that can differ from one kind of Klondike to another."""

from dataclasses import dataclass, field

from klondike_edu.model.piles import CardPile, DeckPile, DiscardPile, SuitPile, TablePile
from klondike_edu.model.scoring import Scoring, TimedScoring


@dataclass(frozen=True)
class Rules:
    """The settings of a game, checked once so that nothing else has to check them.

    >>> Rules(draw=0)
    Traceback (most recent call last):
    ValueError: draw must be a whole number from 1 to 24, not 0.
    """

    draw: int = 1
    redeals: int | None = None
    jokers: int = 0
    auto_flip: bool = True
    scoring: Scoring = field(default_factory=TimedScoring)
    deck_pile: type[DeckPile] = DeckPile  # Or any CardPile that can draw and refill.
    discard_pile: type[CardPile] = DiscardPile
    suit_pile: type[CardPile] = SuitPile
    table_pile: type[CardPile] = TablePile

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
        self._check_pile_class("deck_pile", "draw", "refill")
        for setting in ("discard_pile", "suit_pile", "table_pile"):
            self._check_pile_class(setting)

    def _check_pile_class(self, setting: str, *extra_methods: str) -> None:
        pile_class = getattr(self, setting)
        if not (isinstance(pile_class, type) and issubclass(pile_class, CardPile)):
            raise self._error(setting, "a class that inherits from CardPile, with no () after it")
        missing = sorted(pile_class.__abstractmethods__)
        missing += [method for method in extra_methods if not hasattr(pile_class, method)]
        if missing:
            raise ValueError(f"{pile_class.__name__} has yet to define {' and '.join(missing)}.")

    def _error(self, setting: str, wanted: str) -> ValueError:
        return ValueError(f"{setting} must be {wanted}, not {getattr(self, setting)!r}.")
