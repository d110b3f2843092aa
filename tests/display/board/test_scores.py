import json
from pathlib import Path

import pytest
from ipywidgets import HTML

from tests.display.board.user import User


@pytest.fixture
def wins(home):
    """A function that reads every win from the score table."""

    def wins():
        tables = [json.loads(path.read_bytes())["wins"] for path in home.glob("scores.json")]
        return [win for table in tables for rows in table.values() for win in rows]

    return wins


def test_a_win_offers_another_deal(winning_line):
    user = User(deal=1)
    for move in winning_line:
        user.game.move(move)
    user.send("settle")
    assert "You won" in user.message
    user.click("Another deal")
    assert user.game.move_count == 0
    assert user.control("Another deal") is None


def test_a_win_is_recorded_once(winning_line, wins):
    user = User(deal=1)
    User(user.game)
    user.win(winning_line)
    user.click("Settings", "Save", "Undo", "Redo", "Settings", "Load", "Undo", "Redo", "Undo")
    user.click("Settings", "Save", "Replace it", "Settings", "Load", "Redo")
    assert user.game.won
    assert len(wins()) == 1


@pytest.mark.parametrize(
    "clicks",
    [
        ["Hint"],
        ["Hint", "Restart"],
        ["Hint", "Settings", "Save", "New game", "Settings", "Load"],
        ["Watch", "SmartPlayer", "Step", "Stop", "Undo"],
    ],
)
def test_a_helped_game_stays_out_of_the_best_scores(clicks, winning_line, wins):
    user = User(deal=1)
    user.click(*clicks)
    user.win(winning_line)
    assert "with help" in user.message
    assert wins() == []


def test_a_game_saved_before_its_win_is_not_entered_twice(winning_line, wins):
    user = User(deal=1)
    user.win(winning_line[:-1])
    user.click("Settings", "Save")
    user.win(winning_line)
    user.click("Settings", "Load")
    user.win(winning_line)
    assert user.game.won and len(wins()) == 1


def test_a_won_game_that_is_loaded_was_not_won_here(wins):
    user = User(deal=7)
    user.choose("File", str(Path(__file__).parents[2] / "data" / "won-game.json"))
    user.click("Load")
    assert user.game.won and wins() == []


def test_a_deal_whose_solution_was_shown_stays_out_on_any_later_board(winning_line, wins):
    user = User(deal=1)
    user.click("Watch", "SmartPlayer", "Step", "New game")
    later = User(deal=1)
    later.win(winning_line)
    assert "with help" in later.message
    assert wins() == []


def test_a_replay_enters_no_score_and_bars_none(winning_line, wins):
    user = User(deal=1)
    user.win(winning_line[:-1])
    user.click("Watch", "Replay this game")
    user.watch()
    user.click("Stop")
    user.win(winning_line)
    seconds = round(user.game.elapsed, 2)
    user.click("Watch", "Replay this game")
    user.watch()
    assert [win["seconds"] for win in wins()] == [seconds]


def test_scores_opens_on_a_table_that_holds_wins(winning_line):
    User(deal=1, redeals=1000).win(winning_line)
    user = User(deal=1, draw=3)
    user.click("Scores")
    (html,) = [part.value for part in user.parts() if isinstance(part, HTML)]
    assert "No wins under this game" in html
    assert "<details open><summary>Klondike, drawing 1, 1,000 redeals, timed scoring" in html
