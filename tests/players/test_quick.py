"""The speed tricks give the model's own answers."""

import random

import pytest

from klondike_edu import Game, Rules, TablePile
from klondike_edu.players.quick import QuickGame
from klondike_edu.variants import FreeCell, Spiderette


class Mine(TablePile):
    def refusal(self, cards):
        return None if self.top is None else super().refusal(cards)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(draw=3, redeals=2, jokers=2, auto_flip=False),
        Rules(draw=24, table_pile=Mine),
        Rules(variant=FreeCell()),
        Rules(variant=Spiderette()),
    ],
)
def test_a_quick_game_keeps_in_step_with_a_real_one(rules):
    dice, game = random.Random(1), Game(5, rules)
    quick, earlier = QuickGame.copy_of(game.layout), []
    while (moves := game.legal_moves()) and game.move_count < 150:
        view = quick.view()
        assert view == game.view()
        assert view.legal_moves() == moves
        earlier.append((view, game.view()))
        quick.view().table_piles[0].add("AS")  # A player's own view is theirs to spoil.
        game.move(quick.move(dice.choice(moves)))
        assert quick.position() == game.position()
    assert earlier and all(view == real for view, real in earlier)
