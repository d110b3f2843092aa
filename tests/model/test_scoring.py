import pytest

from klondike_edu import Game, Rules, StandardScoring, TimedScoring, VegasScoring


class FakeTime:
    seconds = 0

    def __call__(self):
        return self.seconds


def scores(position, moves, **rules):
    game = Game.from_position(position, Rules(**rules), FakeTime())
    result = []
    for move in moves:
        game.move(move)
        result.append(game.score)
    return result


def test_standard_points_for_each_kind_of_move():
    position = "discard: AH 2S\ntable1: 3H\ntable2: [9C] AS\ntable3: 3D"
    moves = ["2S table1", "AH hearts", "AS spades", "2S table3", "AH table3"]
    assert scores(position, moves, scoring=StandardScoring()) == [5, 15, 30, 30, 15]


def test_a_card_turned_by_hand_earns_the_same():
    assert scores("table1: [9C] AS", ["AS spades", "flip table1"], auto_flip=False) == [10, 15]


@pytest.mark.parametrize(("draw", "expected"), [(1, [0, 0, 0, 0]), (3, [30, 30, 10, 0])])
def test_redeals_cost_points_but_never_take_the_total_below_zero(draw, expected):
    moves = ["AS spades", "AH hearts", "AC clubs"] + ["redeal", "draw"] * 4
    assert scores("discard: 9C AC AH AS", moves, draw=draw)[3::2] == expected


def test_undo_puts_back_points_that_the_floor_swallowed():
    game = Game.from_position("discard: 9C AS", Rules(scoring=StandardScoring()))
    game.move("AS spades")
    game.move("redeal")
    game.undo()
    assert game.score == 10


def test_vegas_counts_the_cards_on_the_suit_piles():
    moves = ["2H hearts", "2H table2"]
    position = "hearts: AH\ntable1: 2H\ntable2: 3S"
    assert scores(position, moves, scoring=VegasScoring()) == [-42, -47]


@pytest.mark.parametrize(
    ("seconds", "playing", "won"),
    [(9.9, 10, 20 + 23_333), (30, 4, 14 + 23_333), (35.9, 4, 14 + 20_000), (700, 0, 1000)],
)
def test_timed_scoring_charges_for_time_and_rewards_a_quick_win(seconds, playing, won):
    now = FakeTime()
    game = Game.from_position("table1: 2S AS", Rules(scoring=TimedScoring()), now)
    game.move("AS spades")
    now.seconds = seconds
    assert game.score == playing
    game.move("2S spades")
    assert game.score == won


def test_the_clock_runs_only_while_the_game_is_being_played():
    now = FakeTime()
    game = Game.from_position("table1: 2S AS", now=now)
    steps = [
        (game.pause, 0),
        (game.resume, 0),
        (lambda: game.move("AS spades"), 1),
        (game.undo, 2),
        (game.pause, 2),
        (game.resume, 3),
        (game.redo, 4),
        (lambda: game.move("2S spades"), 4),
        (game.undo, 5),
        (game.restart, 0),
    ]
    for action, elapsed_a_second_later in steps:
        action()
        now.seconds += 1
        assert game.elapsed == elapsed_a_second_later
