"""What a student's variant needs of the kit, beyond the properties that every game has."""

import contextlib

import pytest

from klondike_edu import Draw, Game, Move, Rules
from klondike_edu.variants import Spiderette
from tests.variants.games import Canfield, Golf, Pyramid, Remove


def test_canfield_suit_piles_start_from_the_dealt_rank_and_wrap_round():
    game = Game.from_position("clubs: QC\nreserve: [QH AC KC] AH", Rules(variant=Canfield()))
    assert "starts with the rank of Q♣" in game.refusal("AH hearts")
    for move in ("AH table1", "KC clubs", "AC clubs", "QH hearts"):
        game.move(move)
    assert game.position() == "clubs: QC KC AC\nhearts: QH\ntable1: AH"


def test_canfield_draws_three_with_no_setting():
    game = Game(1, Rules(variant=Canfield()))
    game.move("draw")
    assert len(game.discard_pile) == 3


def test_canfield_fills_a_space_from_the_reserve_at_once():
    game = Game.from_position("clubs: QC\nreserve: [2D] 5S\ntable1: KC", Rules(variant=Canfield()))
    game.move("KC clubs")
    assert str(game.pile("table1")) == "table1: 5♠"


def test_a_move_may_inherit_from_draw():
    class Turn(Draw):
        pass

    class Mine(Golf):
        def other_moves(self, game):
            return [Turn()]

    assert Game(1, Rules(variant=Mine())).refusal("turn") is None


def test_draw_with_no_discard_pile_loses_no_card():
    class Mine(Spiderette):
        def other_moves(self, game):
            return [Draw()]

    with pytest.raises(ValueError, match="discard"):
        Game(1, Rules(variant=Mine())).move("draw")


def test_moves_that_are_written_alike_never_load_as_another_game(tmp_path):
    class Unwritten(Remove):
        __str__ = Move.__str__

    class Mine(Pyramid):
        def other_moves(self, game):
            return [Unwritten("spot32"), Unwritten("spot33")]

    with contextlib.suppress(ValueError):  # Saying so at any step will do.
        game = Game(1, Rules(variant=Mine()))
        game.move(Unwritten("spot33"))
        game.save(tmp_path / "game.json")
        assert Game.load(tmp_path / "game.json", game.rules).position() == game.position()


def test_a_move_that_was_allowed_can_be_loaded(tmp_path):
    game = Game.from_position("spot30: 6H\nspot31: 7C", Rules(variant=Pyramid()))
    unlisted = Remove("spot31", "spot30")  # other_moves has this pair the other way round.
    if game.refusal(unlisted) is None:
        game.move(unlisted)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json", game.rules).position() == game.position()
