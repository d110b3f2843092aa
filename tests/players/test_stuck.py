import pytest

from klondike_edu import Game, Rules, SmartPlayer, TablePile, solve


class Mine(TablePile):
    """The usual rules, but as a student's class, so that the slow way is taken."""


@pytest.fixture(params=[TablePile, Mine])
def position(request):
    def build(text, **settings):
        rules = Rules(table_pile=request.param, **settings)
        return Game.from_position(text.replace(";", "\n"), rules)

    return build


def test_turning_the_deck_is_not_enough(position):
    assert position("deck: 9C 5D; table1: [AH] 2H").stuck


def test_a_card_deep_in_the_deck_is_a_way_on(position):
    assert not position("deck: AS 9C 5D; table1: [AH] 2H").stuck


def test_drawing_three_can_skip_the_only_useful_card(position):
    assert position("deck: 9C AS 5D", draw=3).stuck
    assert not position("deck: 9C AS 5D", draw=2).stuck


def test_the_next_pass_may_offer_other_cards_than_this_one(position):
    assert not position("discard: 9C 9S; deck: 5D AS", draw=3).stuck
    assert position("discard: 9C 9S; deck: 5D AS", draw=3, redeals=0).stuck


def test_shifting_between_twins_is_not_enough(position):
    assert position("table1: [AH] 8S 7H; table2: [AD] 8C").stuck


def test_shifting_part_of_a_run_may_free_a_card(position):
    assert not position("spades: AS 2S; table1: [AH] 3S 2H; table2: [AD] 3C").stuck


def test_moving_a_king_between_empty_piles_is_not_enough(position):
    assert position("table1: KH; table2: [AH] 2H").stuck


def test_emptying_a_pile_helps_only_if_a_king_can_use_it(position):
    table = "table1: 7H; table2: 8S; table3: 3H; table4: 3D; table5: 5H; table6: 5D; table7: [AH]"
    assert position(f"{table} JH").stuck
    assert not position(f"{table} KH").stuck


def test_a_card_taken_back_may_hold_another(position):
    assert not position("spades: AS 2S 3S; table1: [AH] 2H; table2: [AD] 4D").stuck


def test_taking_a_card_back_and_returning_it_is_not_enough(position):
    assert position("spades: AS 2S 3S; table1: [AH] 9H; table2: [AD] 4D").stuck


def test_a_card_to_flip_is_a_way_on(position):
    assert not position("table1: [AH 2H]", auto_flip=False).stuck


def test_a_joker_is_a_way_on_only_while_it_helps(position):
    assert not position("table1: [AH] 2H; table2: XR", jokers=2).stuck
    assert position("table1: [AH XR] 2H", jokers=2).stuck
    assert position("table1: XR 5H", jokers=2).stuck


def test_a_won_game_is_not_stuck(position):
    assert not position("hearts: AH").stuck


@pytest.mark.parametrize(("text", "stuck"), [("table1: [AH] 2H", True), ("table1: AH", False)])
def test_pausing_changes_nothing(position, text, stuck):
    game = position(text)
    game.pause()
    assert game.stuck is stuck
    assert game.paused


def test_a_pile_that_raises_is_not_called_stuck():
    class Broken(TablePile):
        def refusal(self, cards):
            raise RuntimeError

    assert not Game.from_position("table1: [AH] 2H", Rules(table_pile=Broken)).stuck


@pytest.mark.parametrize("redeals", [None, 2])
def test_most_games_that_a_good_player_gives_up_are_stuck_and_none_can_be_won(redeals):
    games = [Game(deal, Rules(draw=3, redeals=redeals)) for deal in range(1, 16)]
    for game in games:
        player = SmartPlayer()
        while not game.won and (move := player.choose(game.view())):
            game.move(move)
    stuck = [game for game in games if game.stuck]
    assert len(stuck) > 0.7 * sum(not game.won for game in games)
    assert {solve(game, 120).verdict for game in stuck} == {"unwinnable"}
