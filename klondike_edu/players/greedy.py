"""A player that makes the first useful move it sees."""

from collections.abc import Sequence

from klondike_edu.model.cards import Run
from klondike_edu.model.moves import Draw, Flip, Move, Redeal, Transfer
from klondike_edu.model.piles import CardPile
from klondike_edu.model.view import View
from klondike_edu.players.player import Player, require_klondike
from klondike_edu.players.quick import lands


class GreedyPlayer(Player):
    """Plays to a suit pile if it can, or else to a table pile, or else draws.

    It gives up after more than 25 draws in a row.

    >>> from klondike_edu import Game
    >>> print(GreedyPlayer().choose(Game(deal=1).view()))
    AH hearts
    """

    def __init__(self) -> None:
        self._fruitless_draws = 0
        self._at_last_draw: object = None

    def choose(self, view: View) -> Move | None:
        require_klondike(view.rules, "GreedyPlayer")
        if view.won or view.paused:
            return None
        in_play = [pile.cards for pile in view.suit_piles + view.table_piles]
        if in_play == self._at_last_draw:
            # Only the discard pile's top card is new, so look no further.
            move = self._play_from([view.discard_pile], view)
        else:
            self._fruitless_draws = 0
            sources = [*view.table_piles, view.discard_pile]
            move = self._flip(view) or self._play_from(sources, view) or self._move_joker(view)
        self._at_last_draw = None if move else in_play
        return move or self._draw(view)

    def _flip(self, view: View) -> Move | None:
        return next((Flip(pile.name) for pile in view.table_piles if pile.top_is_face_down), None)

    def _play_from(self, sources: list[CardPile], view: View) -> Move | None:
        offers = [(source, runs) for source in sources if (runs := source.runs())]
        homes = {pile.name: pile for pile in view.suit_piles}
        for source, runs in offers:
            run = min(runs, key=len)
            if (own := homes.get(run[0].suit)) is not None and lands(run, source, own, view):
                return Transfer(run[0], own.name)
        for source, runs in offers:
            run, targets = max(runs, key=len), list(view.table_piles)
            if source is not view.discard_pile:
                # A part of a run, or a whole pile that moves to an empty one, would come back.
                if len(run) < len(source.face_up):
                    continue
                if not source.face_down:
                    targets = [pile for pile in targets if pile.cards]
            if move := self._first_fit(run, source, targets, view):
                return move
        return None

    def _move_joker(self, view: View) -> Move | None:
        """A joker never goes to a suit pile, so it must make way for the card under it."""
        for source in view.table_piles if view.rules.jokers else ():
            for run in source.runs():
                if run[0].is_joker and len(run) < len(source.face_up):
                    under = source.cards[-len(run) - 1]
                    if self._first_fit([under], source, view.suit_piles, view):
                        return self._first_fit(run, source, view.table_piles, view)
        return None

    def _first_fit(
        self, run: Run, source: CardPile, targets: Sequence[CardPile], view: View
    ) -> Move | None:
        for target in targets:
            if lands(run, source, target, view):
                return Transfer(run[0], target.name)
        return None

    def _draw(self, view: View) -> Move | None:
        if self._fruitless_draws <= 25:
            if view.deck_pile.cards:
                self._fruitless_draws += 1
                return Draw()
            if view.refusal(Redeal()) is None:
                return Redeal()
        self._at_last_draw = None  # Ready for another game.
        return None
