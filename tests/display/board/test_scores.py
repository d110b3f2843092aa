from pathlib import Path

import pytest

from klondike_edu import Rules
from klondike_edu.storage import records
from tests.display.board.user import User


def test_a_win_offers_another_deal(winning_line):
    user = User(deal=1)
    for move in winning_line:
        user.game.move(move)
    user.send("settle")
    assert "You won" in user.message
    user.click("Another deal")
    assert user.game.move_count == 0
    assert user.control("Another deal") is None


def test_a_win_is_recorded_once(winning_line):
    user = User(deal=1)
    User(user.game)
    user.win(winning_line)
    user.click("Settings", "Save", "Undo", "Redo", "Settings", "Load", "Undo", "Redo", "Undo")
    user.click("Settings", "Save", "Replace it", "Settings", "Load", "Redo")
    assert user.game.won
    assert len(records.best_scores(Rules())) == 1


@pytest.mark.parametrize(
    "clicks",
    [
        ["Hint"],
        ["Hint", "Restart"],
        ["Hint", "Settings", "Save", "New game", "Settings", "Load"],
        ["Watch", "SmartPlayer", "Step", "Stop", "Undo"],
    ],
)
def test_a_helped_game_stays_out_of_the_best_scores(clicks, winning_line):
    user = User(deal=1)
    user.click(*clicks)
    user.win(winning_line)
    assert "with help" in user.message
    assert records.best_scores(Rules()) == []


def test_a_game_saved_before_its_win_is_not_entered_twice(winning_line):
    user = User(deal=1)
    user.win(winning_line[:-1])
    user.click("Settings", "Save")
    user.win(winning_line)
    user.click("Settings", "Load")
    user.win(winning_line)
    assert user.game.won and len(records.best_scores(Rules())) == 1


def test_a_won_game_that_is_loaded_was_not_won_here():
    user = User(deal=7)
    user.choose("File", str(Path(__file__).parents[2] / "data" / "won-game.json"))
    user.click("Load")
    assert user.game.won and records.best_scores(Rules()) == []
