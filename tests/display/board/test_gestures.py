import json

import pytest

from klondike_edu import Game, GreedyPlayer
from tests.display.board.user import User, puzzle


def test_face_down_cards_never_reach_the_browser():
    sent = json.dumps(puzzle().scene)
    assert [code for code in ("2C", "3C", "KD", "QD", "9S") if code in sent] == ["9S"]


def test_a_move_meant_for_cards_that_have_since_changed_is_not_made():
    user = puzzle()
    seen = user.scene["revision"]
    user.game.move("9C table2")
    user.game.move("8H table2")
    user.drag("8H", "table1", "table4", revision=seen)
    assert "changed before your move arrived" in user.message
    assert user.game.move_count == 2


def test_a_move_with_no_target_goes_to_the_suit_pile():
    user = puzzle()
    user.send("move", card="AH", **{"from": "table3"})
    assert user.scene["piles"]["hearts"]["up"] == ["AH"]


def test_queued_moves_on_other_piles_and_on_the_deck_all_count():
    user = puzzle()
    seen = user.scene["revision"]
    user.send("deck", revision=seen)
    user.drag("AH", "table3", None, revision=seen)
    user.send("deck", revision=seen)
    assert user.game.move_count == 3


@pytest.mark.parametrize("button", ["New game", "Restart"])
def test_a_click_meant_for_the_last_deal_does_nothing_to_this_one(button):
    user = User(deal=1)
    user.send("deck")
    seen = user.scene["revision"]
    user.click(button)
    user.send("deck", revision=seen)
    assert user.game.move_count == 0


def test_a_move_never_reads_the_whole_history(monkeypatch):
    user = puzzle()
    monkeypatch.delattr(Game, "history")
    user.drag("AH", "table3", "spades")
    user.send("undo")
    assert (user.message, user.game.can_redo) == ("", True)


def test_the_page_is_told_to_settle_then_to_look_as_each_second_ends_and_to_rest_in_a_pause():
    now = [0]
    user = User(Game(7, now=lambda: now[0]))
    user.send("deck")
    assert user.scene["timer"][0] == "settle"
    now[0] = 1.75
    user.send("settle")
    assert (user.figure("Time"), user.scene["timer"]) == ("0:01", ["look", 0.25])
    user.click("Pause")
    user.send("settle")
    assert user.scene["timer"] is None


def test_the_clock_stands_still_during_a_replay():
    now = [0]
    user = User(Game(7, now=lambda: now[0]))
    user.send("deck")
    user.click("Watch", "Replay this game", "Pause")
    for now[0] in range(60):
        user.send("look")
    user.click("Stop")
    assert (user.game.move_count, user.figure("Time")) == (1, "0:03")


def test_nothing_moves_while_paused():
    user = puzzle("table1: AH")
    user.click("Pause")
    for action in ("deck", "finish", "hint", "undo", "step"):
        user.send(action)
    user.drag("AH", "table1", "hearts")
    assert user.game.move_count == 0
    assert "paused" in user.message


def test_a_watched_move_is_told_as_a_hint_would_tell_it():
    user = User(deal=1, player=GreedyPlayer())
    user.send("step")
    assert user.message == "GreedyPlayer: move A♥ to hearts"
