import asyncio
import json
import os
import shutil
from pathlib import Path

import ipywidgets
import pytest

from klondike_edu import (
    Game,
    GreedyPlayer,
    Rules,
    VegasScoring,
    play,
)
from klondike_edu.display.board import session
from klondike_edu.variants import FreeCell
from tests.display.board.user import Prints, User, puzzle, unfinished


def test_a_setting_takes_effect_at_once_before_the_first_move():
    user = User(deal=7)
    for label, value in [("Cards", "54, with jokers"), ("Redeals", "2"), ("Scoring", "Vegas")]:
        user.choose(label, value)
    user.choose("Automatic flip", False)
    assert user.game.rules == Rules(1, 2, 2, False, VegasScoring())
    assert user.game.deal == 7


def test_a_setting_waits_for_the_next_game_when_one_is_in_progress():
    user = User(deal=7)
    user.send("deck")
    user.choose("Cards per draw", "3")
    assert (user.game.move_count, user.game.rules.draw) == (1, 1)
    user.click("Play on", "New game")
    assert user.game.rules.draw == 3


@pytest.mark.parametrize(
    "clicks", [("New game", "Back to the last game"), ("Restart", "Back to where I was")]
)
def test_a_game_in_progress_can_be_had_back(clicks):
    user = User(deal=7)
    user.send("deck")
    user.game.clock.reset(100)
    position = user.game.position()
    user.click(*clicks)
    assert user.game.position() == position
    assert user.game.elapsed >= 100 and user.game.clock.running


@pytest.mark.parametrize("text", ["seven", "0", "", "99999999999"])
def test_a_bad_deal_number_changes_nothing(text):
    user = User(deal=7)
    user.choose("Deal number", text)
    user.click("Deal")
    assert user.message.startswith("A deal must be a whole number")
    assert user.game.deal == 7


def test_saving_asks_before_it_replaces_and_loading_brings_the_game_back():
    user = User(deal=7)
    user.click("Settings", "Save")
    user.send("deck")
    user.click("Settings", "Save")
    assert Game.load("my-game.json").move_count == 0
    user.click("Replace it", "New game", "Settings", "Load")
    assert (user.game.deal, user.game.move_count) == (7, 1)


def test_a_file_that_cannot_be_loaded_or_replaced_is_left_alone(tmp_path):
    (tmp_path / "notes.json").write_text("mine")
    user = User(deal=7)
    user.choose("File", "notes")
    user.click("Load")
    assert "not a saved game" in user.message
    user.click("Save")
    assert "left alone" in user.message and not user.control("Replace it")
    assert (tmp_path / "notes.json").read_text() == "mine"


def test_a_game_on_a_students_pile_loads_on_a_board_with_that_pile():
    user = User(deal=7, table_pile=Prints)
    user.click("Settings", "Save", "New game", "Settings", "Load")
    assert (user.game.deal, user.game.rules.table_pile) == (7, Prints)


def test_the_last_unfinished_game_is_offered_with_its_last_move():
    first = User(deal=7)
    first.send("deck")
    first.send("deck")
    first.send("settle")
    for other in (puzzle(), User(deal=8, table_pile=Prints)):
        other.send("deck")
        other.send("settle")
    watcher = User(deal=9, player=GreedyPlayer())
    watcher.send("step")
    watcher.send("look")
    user = User()
    user.click("Resume it")
    assert user.game.position() == first.game.position()
    assert not user.game.paused


def test_an_unusable_home_is_mentioned_and_never_stops_play(home, winning_line):
    home.write_text("a file, where a folder should be")
    user = User(deal=1)
    user.send("deck")
    user.send("settle")
    assert "You can play on" in user.message
    user.click("New game", "Back to the last game")
    assert (user.game.deal, user.game.move_count) == (1, 1)
    user.send("undo")
    user.win(winning_line)
    assert user.game.won and "wasn't kept" in user.message


def test_opening_panels_again_makes_no_more_widgets():
    user = User(deal=7)
    user.click("Settings", "Scores", "Watch", "Watch")
    before = len(ipywidgets.widgets.widget._instances)
    user.click("Settings", "Scores", "Watch", "Watch")
    assert len(ipywidgets.widgets.widget._instances) == before


def test_the_board_follows_a_cell_that_starts_another_game_and_keeps_the_old_one():
    user = User(deal=7)
    user.send("deck")
    user.send("settle")
    dealt_at = user.scene["dealtAt"]
    user.game.new_game(1, Rules(variant=FreeCell()))
    user.game.move("6S cell1")
    user.send("look")
    assert user.scene["dealtAt"] > dealt_at and "cell1" in user.scene["piles"]
    assert sorted(Game.load(file).deal for file in unfinished()) == [1, 7]


@pytest.mark.parametrize(
    "clicks",
    [["New game"] * 2 + ["Back to the last game"], ["Restart"] * 2 + ["Back to where I was"]],
)
@pytest.mark.parametrize("rules", [{}, {"table_pile": Prints}])
def test_a_double_click_keeps_the_way_back(clicks, rules):
    user = User(deal=7, **rules)
    user.send("deck")
    user.send("deck")
    user.click("Undo")
    user.click(*clicks)
    assert (user.game.deal, user.game.move_count, user.game.can_redo) == (7, 1, True)


def test_the_offer_to_resume_outlasts_a_click_and_then_makes_way(shut_down):
    User(deal=7).send("deck")
    shut_down()
    user = User()
    user.send("deck")
    assert user.control("Resume it") and "deal 7, move 1" in user.message
    user.send("deck")
    user.send("deck")
    assert (user.control("Resume it"), user.message) == (None, "")
    user.click("Settings", "Play it")
    assert user.game.deal == 7


def test_the_time_and_the_help_since_the_last_move_are_kept():
    first = User(deal=7)
    first.send("deck")
    first.send("settle")
    first.click("Hint")
    first.send("look")
    first.game.clock.reset(46)
    first.game.clock.start()
    first.send("look")
    user = User()
    user.click("Resume it")
    assert user.game.elapsed >= 46 and user.game.helped


def test_a_move_from_a_cell_is_kept_with_no_browser_looking(monkeypatch):
    async def cell():
        play(deal=7).game.move("draw")
        assert unfinished() == []
        await asyncio.sleep(0.01)

    monkeypatch.setattr(session, "SAVE_AFTER_SECONDS", 0)
    asyncio.run(cell())
    assert len(unfinished()) == 1


def test_a_last_game_in_format_1_is_resumed(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[2] / "data" / "saved-game-v1.json", home / "last-game.json")
    user = User()
    user.click("Resume it")
    game = user.game
    assert (game.deal, game.move_count, len(game.undone), int(game.elapsed)) == (1, 2, 1, 12)


def test_the_game_that_was_played_last_is_offered_and_listed_first(shut_down):
    for deal in (1, 2, 3):
        User(deal=deal).send("deck")
    shut_down()
    for file in unfinished():
        played_at = {1: 200, 2: 300, 3: 100}[Game.load(file).deal]
        os.utime(file, (played_at, played_at))
    user = User()
    user.click("Settings")
    assert "deal 2," in user.message
    assert [line[8] for line, _ in user.control("Unfinished").options] == ["2", "1", "3"]


def test_a_won_game_is_offered_no_longer(winning_line):
    user = User(deal=1)
    user.win(winning_line[:-1])
    assert User().control("Resume it")
    user.win(winning_line)
    assert not User().control("Resume it")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{oops", "cut short"), ('{"format": "klondike-edu saved game", "version": 99}', "newer")],
)
def test_an_unreadable_last_game_is_explained_once_and_kept(home, content, cause):
    home.mkdir()
    (home / "last-game.json").write_text(content, encoding="utf-8")
    user = User(deal=7)
    (kept,) = home.iterdir()
    assert cause in user.message and str(kept) in user.message
    assert kept.read_text(encoding="utf-8") == content
    user.send("deck")
    user.send("settle")
    assert User().message.startswith("You have an unfinished game (deal 7")


def test_a_game_whose_file_is_spoilt_during_play_is_written_again():
    user = User(deal=7)
    user.send("deck")
    user.send("settle")
    unfinished()[0].write_text("{oops", encoding="utf-8")
    user.send("look")
    other = User()
    other.click("Resume it")
    assert (other.game.deal, user.message) == (7, "")


def test_a_students_widgets_stay_with_the_game_whatever_comes_to_the_board():
    game, heard = Game(deal=1), []
    game.subscribe(lambda game: heard.append((game.deal, game.move_count)))
    user = User(game)
    user.send("deck")
    for clicks in (
        ["Settings", "Save", "New game"],
        ["Back to the last game"],
        ["Settings", "Load"],
    ):
        heard.clear()
        user.click(*clicks)
        assert heard == [(int(user.figure("Deal")), int(user.figure("Moves")))]
    user.choose("Cards", "54, with jokers")
    user.click("New game")
    assert game.position() == Game(int(user.figure("Deal")), Rules(jokers=2)).position()
    game.move("draw")
    user.send("look")
    assert user.figure("Moves") == "1"


def test_a_faulty_observer_is_told_and_costs_no_game():
    user = User(deal=7)
    user.send("deck")
    user.game.subscribe(lambda game: game.nothing)
    user.click("New game")
    assert "AttributeError" in user.message and user.game.move_count == 0
    user.click("Back to the last game")
    assert (user.game.deal, user.game.move_count) == (7, 1)
    user.send("deck")
    assert user.game.move_count == 2


def test_the_clock_stands_still_while_nobody_is_at_the_board():
    now = [0]
    user = User(Game(7, now=lambda: now[0]))
    user.send("deck")
    for now[0] in (2, 4, 6):
        user.send("look")
    now[0] = 3600
    assert user.game.elapsed == 9
    user.send("look")
    now[0] += 1
    user.send("look")
    assert user.game.elapsed == int(Game.load(unfinished()[0]).elapsed) == 10


def test_a_board_that_is_long_gone_does_not_bring_back_a_game_that_was_won_since(
    shut_down, winning_line
):
    User(deal=1).win(winning_line[:-1])
    user = User()
    user.click("Resume it")
    user.win(winning_line)
    shut_down()
    assert unfinished() == []


@pytest.mark.parametrize("rules", [{}, {"table_pile": Prints}])
def test_no_unfinished_game_is_dropped_however_many_follow(rules):
    user = User(deal=7, **rules)
    for _ in range(25):
        user.send("deck")
        user.click("New game")
    user.click("Settings")
    user.control("Unfinished").index = 24
    user.click("Play it")
    assert (user.game.deal, user.game.move_count) == (7, 1)


def test_an_unfinished_game_with_an_illegal_move_is_set_aside_and_costs_no_other(home):
    home.mkdir()
    path = home / "last-game.json"
    Game(3).save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"moves": ["redeal"]}))
    user = User()
    deal = user.game.deal
    user.click("Resume it")
    assert "is kept as" in user.message and user.game.deal == deal
    assert unfinished() == []


def test_the_offer_to_resume_stands_beside_a_hint_and_goes_with_load(shut_down):
    Game(3).save("my-game.json")
    User(deal=7).send("deck")
    shut_down()
    user = User()
    user.click("Hint")
    assert user.scene["lit"] and user.control("Resume it") and "deal 7" in user.message
    user.click("Settings", "Load")
    assert (user.game.deal, user.scene["html"]["offers"]) == (3, "")


def test_settings_names_the_game_that_is_on_the_board(shut_down):
    user = User(deal=1, variant=FreeCell())
    user.game.move("6S cell1")
    user.choose("Game", "Klondike")
    user.click("Deal again now", "Back to the last game")
    assert user.control("Game").value == "FreeCell"


def test_a_bare_board_has_the_last_settings_and_a_lessons_board_has_its_own():
    user = User()
    for label, value in [("Cards per draw", "3"), ("Scoring", "Vegas"), ("Four colours", True)]:
        user.choose(label, value)
    bare, lessons = User(), User(deal=7)
    assert (bare.game.rules, lessons.game.rules) == (Rules(3, scoring=VegasScoring()), Rules())
    assert bare.scene["fourColors"] and lessons.scene["fourColors"]


@pytest.mark.parametrize(
    "content", ["{oops", '{"format": "klondike-edu settings file", "version": 1, "rules": 3}']
)
def test_damaged_settings_are_named_and_stop_no_game(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content, encoding="utf-8")
    user = User()
    assert "settings.json" in user.message and user.game.rules == Rules()


def test_saving_into_a_missing_folder_says_that_it_is_missing():
    user = User(deal=7)
    user.choose("File", "nowhere/game")
    user.click("Save")
    assert "There is no folder nowhere." in user.message
