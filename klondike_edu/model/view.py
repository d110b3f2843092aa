"""What a player is allowed to know."""

from klondike_edu.model.layout import Layout


class View(Layout):
    """A layout at one moment, as someone at the table sees it and remembers it.

    Its piles are copies with UNSEEN in place of each hidden card, so a player can neither peek
    at the game nor change it.
    """

    def __init__(self, game: Layout) -> None:
        # By the first redeal, every card in the deck pile has been seen on the discard pile.
        known = game.deck_pile if game.redeals_used else None
        piles = [pile.copy() if pile is known else pile.as_seen() for pile in game.piles]
        super().__init__(game.rules, game.places, piles)
        self.redeals_used = game.redeals_used
        self.paused = game.paused
        self._won = game.won

    @property
    def won(self) -> bool:
        return self._won  # The view can't work this out: an unseen card may be a joker.

    def _facts(self) -> tuple[object, ...]:
        return self.position(), self.rules, self.redeals_used, self.paused

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash(self._facts())

    def __repr__(self) -> str:
        return f"<View\n{self}>"
