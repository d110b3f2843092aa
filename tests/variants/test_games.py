"""What a student's variant needs of the kit, beyond the properties that every game has."""

import pytest

from klondike_edu import (
    Draw,
    Game,
    Move,
    Place,
    RandomPlayer,
    Rules,
    SmartPlayer,
    TablePile,
    simulate,
)
from klondike_edu.variants import Spiderette
from tests.variants.games import Canfield, Golf, Pyramid, Remove


def test_canfield_suit_piles_start_from_the_dealt_rank_and_wrap_round():
    text = "clubs: QC\nreserve: [QH AC KC] AH\ntable1: 2S\ntable2: 9S\ntable3: 9C\ntable4: 9D"
    game = Game.from_position(
        text,
        Rules(variant=Canfield()),
    )
    assert "starts with the rank of Q♣" in game.refusal("AH hearts")
    for move in ("AH table1", "KC clubs", "AC clubs", "QH hearts"):
        game.move(move)
    assert game.position().startswith("clubs: QC KC AC\nhearts: QH\ntable1: 2S AH")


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

    game = Game(1, Rules(variant=Mine()))
    game.move(Unwritten("spot33"))
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json", game.rules).position() == game.position()


def test_a_move_that_the_variant_does_not_list_is_refused():
    game = Game.from_position("spot30: 6H\nspot31: 7C", Rules(variant=Pyramid()))
    assert game.refusal(Remove("spot30", "spot31")) is None
    assert "has no move" in game.refusal(Remove("spot31", "spot30"))


@pytest.mark.parametrize(
    ("slip", "way_out"),
    [
        ({"other_moves": lambda self, game: [Draw]}, r"like \[Draw\(\)\]"),
        ({"other_moves": lambda self, game: None}, r"like \[Draw\(\)\]"),
        ({"deal": lambda self, cards, game: None}, "put down no cards"),
        ({"deal": lambda self, cards, game: game.discard_pile.add(cards)}, 'role "discard"'),
        ({"places": lambda self: None}, "list of Place"),
        ({"places": lambda self: Spiderette().places() * 2}, "two places called deck"),
        ({"places": lambda self: [Place(n, TablePile, "table", 0) for n in "ab"]}, "a and b need"),
        ({"settings": ("redeal",)}, "redeals"),
    ],
)
def test_a_slip_in_a_variant_is_named_as_the_game_starts(slip, way_out):
    with pytest.raises(ValueError, match=way_out):
        Game(1, Rules(variant=type("Mine", (Spiderette,), slip)()))


@pytest.mark.parametrize("variant", [Spiderette(), Golf(), Canfield(), Pyramid()])
def test_simulate_plays_any_variant(variant):
    results = simulate(RandomPlayer(), deals=[1, 2], rules=Rules(variant=variant))
    assert not results.problems
    assert all(record.moves for record in results.records)


def test_simulate_says_once_that_a_player_knows_only_klondike():
    with pytest.raises(ValueError, match="SmartPlayer knows only Klondike, and this game is Golf"):
        simulate(SmartPlayer(), deals=[1, 2], rules=Rules(variant=Golf()))
