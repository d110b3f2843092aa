"""Thirteen piles under one set of rules: all that is needed to tell which moves are legal."""

from collections.abc import Sequence

from klondike_edu.model.cards import Card, codes
from klondike_edu.model.moves import Draw, Flip, IllegalMove, Move, Redeal, Transfer
from klondike_edu.model.notebook import picture
from klondike_edu.model.piles import CardPile, DeckPile
from klondike_edu.model.position import PILE_NAMES, parse_pile_name
from klondike_edu.model.rules import Rules


class Layout:
    """What a Game and a player's View of it have in common."""

    def __init__(self, rules: Rules, deck_pile: DeckPile, others: Sequence[CardPile]) -> None:
        self.rules = rules
        self.piles = (deck_pile, *others)  # In the order of PILE_NAMES.
        self.deck_pile = deck_pile
        self.discard_pile = self.piles[1]
        self.suit_piles = self.piles[2:6]
        self.table_piles = self.piles[6:]
        self._redeals_used = 0
        self._paused = False

    def legal_moves(self) -> list[Move]:
        if self.won or self.paused:
            return []
        others = [Draw(), Redeal(), *(Flip(pile.name) for pile in self.table_piles)]
        return [
            Transfer(run[0], target.name)
            for source in self.piles
            for run in source.runs()
            for target in self.piles
            if Transfer.landing_refusal(tuple(run), source, target, self) is None
        ] + [move for move in others if move.refusal(self) is None]

    def refusal(self, move: Move) -> str | None:
        """Why this move can't be made now, or None if it can."""
        if self.paused:
            return "The game is paused. Resume it to play on."
        if self.won:
            return "The game is already won."
        try:
            return move.refusal(self)
        except IllegalMove as error:
            return str(error)

    def pile(self, name: str) -> CardPile:
        return self.piles[PILE_NAMES.index(parse_pile_name(name))]

    def pile_of(self, card: Card) -> CardPile:
        # Most moves are of a top card, so look there before searching through every pile.
        for pile in self.piles:
            if pile.top is card:
                return pile
        for pile in reversed(self.piles):
            if card in pile.cards:
                return pile
        raise IllegalMove(f"{card} is nowhere to be seen in this game.")

    @property
    def won(self) -> bool:
        for pile in (self.deck_pile, self.discard_pile, *self.table_piles):
            for card in pile.cards:
                if not card.is_joker:
                    return False
        return True

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def redeals_used(self) -> int:
        return self._redeals_used

    @property
    def redeals_left(self) -> int | None:
        """None when there is no limit."""
        return None if self.rules.redeals is None else self.rules.redeals - self._redeals_used

    def position(self) -> str:
        """Every card's place, as text that Game.from_position can read."""
        lines = []
        for pile in self.piles:
            text = codes(pile.cards)
            if pile in self.table_piles and pile.face_down:
                text = f"[{codes(pile.cards[: pile.face_down])}] {codes(pile.face_up)}"
            if text:
                lines.append(f"{pile.name}: {text.strip()}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return "\n".join(str(pile) for pile in self.piles)

    _repr_html_ = picture
