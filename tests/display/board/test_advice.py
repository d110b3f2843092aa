import pytest

from klondike_edu import Game, GreedyPlayer, Player, Rules, hint, play
from klondike_edu.display.board.finishing import finishing_moves
from klondike_edu.storage import records
from klondike_edu.variants import FreeCell
from tests.display.board.user import User, puzzle


@pytest.mark.parametrize(
    ("position", "rules", "finishes"),
    [
        ("discard: 2H AH\ntable1: 3H", Rules(), True),
        ("discard: AH 2H", Rules(), True),
        ("discard: AH 2H", Rules(redeals=0), False),
        ("deck: 2H AH 3H", Rules(draw=3), False),
        ("table1: [2H] AH", Rules(), False),
        ("table1: AH 2H", Rules(), False),
        ("table1: 2H XR AH", Rules(jokers=2), True),
    ],
)
def test_a_finish_is_offered_only_when_it_wins(position, rules, finishes):
    user = User(Game.from_position(position, rules))
    user.send("settle")
    assert bool(finishing_moves(user.game)) == bool(user.control("Finish")) == finishes
    user.send("finish")
    user.watch()
    assert user.game.won == finishes


def test_two_views_of_a_board_do_not_double_the_pace():
    user = User(deal=1, player=GreedyPlayer())
    seen = user.scene["revision"]
    user.send("step", revision=seen)
    user.send("step", revision=seen, view="b")
    assert user.game.move_count == 1


def test_watch_offers_the_player_that_looks_ahead():
    user = puzzle("deck: AH\ntable1: [3H] 2H")
    user.click("Watch", "LookAheadPlayer")
    user.watch()
    assert user.game.won


def test_can_i_still_win_offers_to_show_the_way():
    user = puzzle("deck: AH\ntable1: [3H] 2H")
    user.click("Can I still win?", "Show me")
    user.watch()
    assert user.game.won


def test_a_lost_game_can_go_back_to_the_last_winnable_position():
    user = puzzle("deck: 3H 2H AH", redeals=0)
    for _ in range(3):
        user.send("deck")
    user.click("Can I still win?")
    assert user.message.startswith("No")
    user.click("Go back")
    assert user.game.move_count == 1


def test_a_stuck_game_is_noticed_after_the_move_and_not_during_it():
    user = puzzle("deck: 2H AH", redeals=0)
    user.send("deck")
    user.send("deck")
    assert user.message == ""
    user.send("settle")
    assert "stuck" in user.message
    user.click("Undo")
    user.send("settle")
    assert "stuck" not in user.message


def test_winnable_deals_only_takes_the_solvers_deal(monkeypatch):
    monkeypatch.setattr("klondike_edu.display.board.dealing.winnable_deal", lambda *_: 42)
    user = User(deal=7)
    user.choose("Winnable deals only", True)
    user.click("New game")
    assert user.game.deal == play(winnable=True).game.deal == 42


def test_a_replay_shows_the_game_again_and_leaves_it_as_it_was(winning_line):
    user = User(deal=1)
    user.win(winning_line)
    game = user.game
    user.click("Watch", "Replay this game")
    assert user.figure("Moves") == "0"
    user.send("deck")
    assert "This is a replay" in user.message
    user.watch()
    assert user.message == f"Replay: won in {game.move_count} moves."
    user.click("Undo")
    assert user.figure("Moves") == str(game.move_count - 1)
    user.click("Stop")
    assert user.game is game and user.scene["stage"] == "won"
    assert len(records.best_scores(Rules())) == 1


@pytest.mark.parametrize(
    ("choose", "words"),
    [
        (lambda view: view.nothing, "AttributeError"),
        (lambda view: "redeal", "chose “redeal”, which was refused"),
        (lambda view: [1], "must return a Move or None"),
        (lambda view: None, "gives up"),
        (lambda view: "draw" if view.deck_pile.cards else "redeal", "round in circles"),
    ],
)
def test_a_watched_player_that_fails_is_stopped_with_the_reason(choose, words):
    class Mine(Player):
        def choose(self, view):
            return choose(view)

    user = User(deal=1, player=Mine())
    user.watch()
    assert words in user.message


def test_after_going_back_hint_follows_the_solver_to_the_win():
    user = User(deal=11, redeals=0)
    while advice := hint(user.game):
        user.game.move(advice.move)
    user.click("Can I still win?", "Go back")
    assert hint(user.game).move == user.game.undone[0]  # The trap.
    while not user.game.won:
        user.click("Hint")
        assert "solver's winning line" in user.message
        lit = user.scene["lit"]
        user.game.move(f"{lit['card']} {lit['pile']}") if lit["card"] else user.send("deck")


def test_hint_leaves_the_solvers_line_with_the_player_and_comes_back_with_undo():
    user = puzzle(
        "deck: AH\ntable1: [3H] 2H\ntable2: KS\nspades: AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
    )
    user.click("Can I still win?")
    user.drag("KS", "table2", "table3")
    user.click("Hint")
    assert user.scene["lit"] and "solver" not in user.message
    user.click("Undo", "Hint")
    assert "solver's winning line" in user.message
    user.click("New game", "Hint")
    assert "solver" not in user.message


def test_a_solver_that_runs_out_of_time_offers_to_think_longer(monkeypatch):
    monkeypatch.setattr("klondike_edu.display.board.advice.SOLVER_SECONDS", 1e-6)
    user = User(deal=1, variant=FreeCell())
    user.click("Can I still win?")
    assert user.message == "The solver can't tell yet."
    user.click("Think longer", "Show me")
    user.watch()
    assert user.game.won


def test_the_board_advises_no_more_seconds_than_it_can_give(monkeypatch):
    for name in ("SOLVER_SECONDS", "LONGER_SECONDS"):
        monkeypatch.setattr(f"klondike_edu.display.board.advice.{name}", 1e-6)
    user = User(deal=1, variant=FreeCell())
    user.drag("6S", "table1", "cell1")
    user.click("Can I still win?", "Think longer")
    assert "still can't tell" in user.message and not user.control("Think longer")
