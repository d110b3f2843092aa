"""The board without a browser: requests go in as the page would send them, and scenes come out."""

import json
import subprocess
import sys

import ipywidgets
import pytest

from klondike_edu import (
    DeckPile,
    Game,
    GreedyPlayer,
    Player,
    Rules,
    StandardScoring,
    TablePile,
    VegasScoring,
    play,
    solve,
)
from klondike_edu.display.board import safety
from klondike_edu.display.board.finishing import finishing_moves
from klondike_edu.display.board.keeper import save_all
from klondike_edu.display.board.table import Table
from klondike_edu.storage import records

PUZZLE = "deck: 2C 3C\ntable1: [KD] 9S 8H\ntable2: TD\ntable3: [QD] AH\ntable4: 9C"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    save_all()
    monkeypatch.setenv("KLONDIKE_EDU_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    yield tmp_path / "home"
    save_all()


@pytest.fixture(scope="module")
def winning_line():
    return solve(Game(deal=1), seconds=60).moves


class User:
    def __init__(self, *args, **keywords):
        self.board = play(*args, **keywords)
        self.table = next(part for part in self.parts() if isinstance(part, Table))

    @property
    def game(self):
        return self.board.game

    @property
    def scene(self):
        return self.table.scene

    @property
    def message(self):
        return self.scene["message"]

    def parts(self, widget=None):
        for child in getattr(widget or self.board, "children", ()):
            yield child
            yield from self.parts(child)

    def control(self, label):
        found = [part for part in self.parts() if getattr(part, "description", "") == label]
        return found[0] if found else None

    def click(self, *labels):
        for label in labels:
            self.control(label).click()

    def choose(self, label, value):
        if not self.control(label):
            self.click("Settings")
        self.control(label).value = value

    def send(self, action, **details):
        request = {"do": action, "revision": self.scene["revision"], "view": "a", "number": 1}
        self.table._handle_custom_msg(request | details, [])

    def drag(self, card, source, target, **details):
        self.send("move", card=card, to=target, **{"from": source}, **details)

    def watch(self):
        while self.scene["stepAfter"] is not None:
            self.send("step")

    def win(self, line):
        for move in line[self.game.move_count :]:
            self.game.move(move)
        self.send("look")


def puzzle(position=PUZZLE, **rules):
    return User(Game.from_position(position, Rules(**rules)))


# play()


def test_keywords_are_rules_and_the_repr_never_varies():
    board = play(deal=7, draw=3, scoring=VegasScoring())
    assert (board.game.deal, board.game.rules) == (7, Rules(draw=3, scoring=VegasScoring()))
    assert repr(board) == repr(play())


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"table_piles": TablePile}, "Did you mean table_pile?"),
        ({"zzz": 1}, "It takes deal, draw"),
        ({"draw": 0}, "from 1 to 24"),
        ({"deal": 0}, "^A deal is a whole number"),
        ({"game": 7}, r"play\(deal=7\)"),
        ({"game": Game(1), "draw": 3}, "already has its deal and rules"),
        ({"rules": 3}, "Rules object"),
        ({"player": GreedyPlayer}, "with brackets"),
    ],
)
def test_a_bad_keyword_gets_a_way_out(keywords, words):
    with pytest.raises(ValueError, match=words):
        play(**keywords)


def test_the_xray_is_not_even_imported_when_off():
    code = "import sys, klondike_edu as k; k.play(); sys.exit('xray' in str(list(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_xray_draws_refused_moves_and_follows_a_new_game():
    user = User(deal=1, xray=True)
    xray = next(part for part in user.parts() if hasattr(part, "trace"))
    user.drag("QH", "table1", "table2")
    assert "refusal" in json.dumps(xray.trace)
    user.click("New game")
    assert xray.game is user.game


# Moves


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


def test_nothing_moves_while_paused():
    user = puzzle("table1: AH")
    user.click("Pause")
    for action in ("deck", "finish", "hint", "undo", "step"):
        user.send(action)
    user.drag("AH", "table1", "hearts")
    assert user.game.move_count == 0
    assert "paused" in user.message


# Students' classes


class Raises(TablePile):
    def refusal(self, cards):
        self.take(1)
        return cards[5]


class Loops(TablePile):
    def refusal(self, cards):
        while True:
            pass


class SaysFalse(TablePile):
    def refusal(self, cards):
        return False


class BadRuns(TablePile):
    def runs(self):
        return self.missing


class Prints(TablePile):
    def refusal(self, cards):
        print("top is", self.top)


class BadPoints(StandardScoring):
    def points(self, turn, game):
        return 1 // 0 if turn.target in game.table_piles else 0


class LateBadScore(StandardScoring):
    def score(self, game):
        return 1 // (3 - len(game.pile("table2")))


class LateBadRuns(TablePile):
    def runs(self):
        return self.too_tall if len(self.face_up) == 3 else super().runs()


class BadScore(StandardScoring):
    def score(self, game):
        return game.pints


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"table_pile": Raises}, "in Raises.refusal: return cards[5]"),
        ({"table_pile": Loops}, "Does a loop never end?"),
        ({"table_pile": SaysFalse}, "returned False. It must return None"),
        ({"table_pile": BadRuns}, "return self.missing"),
        ({"scoring": BadPoints()}, "in BadPoints.points"),
        ({"scoring": LateBadScore()}, "in LateBadScore.score"),
        ({"table_pile": LateBadRuns}, "in LateBadRuns.runs"),
    ],
)
def test_a_students_fault_is_told_the_game_is_unchanged_and_play_goes_on(rules, words):
    user = puzzle(**rules)
    user.drag("9S", "table1", "table2")
    assert words in user.message
    assert user.game.position() == PUZZLE
    user.send("deck")
    assert user.game.move_count == 1


@pytest.mark.parametrize(
    "draw",
    [lambda pile: pile.cards[-1:], lambda pile: [pile.take(1)], lambda pile: pile.take(2)[1:]],
)
def test_a_move_that_doubles_spoils_or_loses_a_card_is_taken_back(draw):
    class Careless(DeckPile):
        def draw(self, count):
            return draw(self)

    user = puzzle(deck_pile=Careless)
    user.send("deck")
    assert "taken back" in user.message
    assert (user.game.position(), user.game.move_count) == (PUZZLE, 0)


def test_a_pile_that_cannot_even_be_shown_is_named_with_its_line():
    class Hidden(DeckPile):
        @property
        def face_down(self):
            return self.count

    with pytest.raises(ValueError, match=r"Hidden\.face_down: return self\.count"):
        play(deck_pile=Hidden)


def test_a_pile_that_forgets_its_parents_init_is_told_so():
    class Forgetful(TablePile):
        def __init__(self, name):
            self.count = 0

    with pytest.raises(ValueError, match=r"call super\(\).__init__\(name\)"):
        play(table_pile=Forgetful)


def test_a_scoring_that_returns_nothing_is_told_so():
    class Silent(StandardScoring):
        def points(self, turn, game):
            pass

    user = User(deal=1, scoring=Silent())
    user.send("deck")
    assert "Does your points method return a number" in user.message
    assert user.game.move_count == 0


def test_a_faulty_score_shows_as_a_question_mark():
    user = puzzle(scoring=BadScore())
    assert user.scene["score"] == "?"
    assert "return game.pints" in user.message


def test_runs_that_loop_hold_up_the_board_only_once(monkeypatch):
    calls = []

    class LoopingRuns(TablePile):
        def runs(self):
            calls.append(self)
            while True:
                pass

    monkeypatch.setattr(safety, "STUDENT_SECONDS", 0.5)
    user = puzzle(table_pile=LoopingRuns)
    assert "too long" in user.message
    user.send("settle")
    calls.clear()
    user.send("deck")
    user.send("settle")
    assert calls == []
    assert "too long" in user.message


def test_what_a_pile_prints_is_shown_until_the_next_move():
    user = puzzle(table_pile=Prints)
    user.drag("9S", "table1", "table2")
    user.send("settle")
    assert "Printed: top is 10♦" in user.message
    user.send("deck")
    assert "Printed" not in user.message


def test_a_faulty_observer_is_told_and_the_move_stands():
    user = puzzle(table_pile=Prints)
    user.game.subscribe(lambda game: game.nothing)
    user.send("deck")
    assert "AttributeError" in user.message
    assert user.scene["piles"]["discard"]["up"] == ["3C"]


# Finishing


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


# Settings, saving and resuming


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
    assert user.message.startswith("A deal is a whole number")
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
    user.click("Save", "Replace it")
    assert (tmp_path / "notes.json").read_text() == "mine"


def test_a_game_on_a_students_pile_loads_on_a_board_with_that_pile():
    user = User(deal=7, table_pile=Prints)
    user.click("Settings", "Save", "New game", "Settings", "Load")
    assert (user.game.deal, user.game.rules.table_pile) == (7, Prints)


def test_the_last_unfinished_game_is_offered_with_its_last_move():
    first = User(deal=7)
    first.send("deck")
    first.send("deck")
    for other in (puzzle(), User(deal=8, table_pile=Prints)):
        other.send("deck")
    User(deal=9, player=GreedyPlayer()).send("step")
    user = User()
    user.click("Resume it")
    assert user.game.position() == first.game.position()
    assert not user.game.paused


def test_an_unusable_home_is_mentioned_and_never_stops_play(home, winning_line):
    home.write_text("a file, where a folder should be")
    user = User(deal=1)
    user.send("deck")
    save_all()
    user.send("undo")
    assert "You can play on" in user.message
    user.win(winning_line)
    assert user.game.won and "wasn't kept" in user.message


def test_a_closed_panel_leaves_no_widgets_behind():
    user = User(deal=7)
    before = len(ipywidgets.widgets.widget._instances)
    user.click("Settings", "Scores", "Watch", "Watch")
    assert len(ipywidgets.widgets.widget._instances) == before


# Best scores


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


# The solver and the players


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
    assert user.scene["moves"] == 0
    user.send("deck")
    assert "This is a replay" in user.message
    user.watch()
    assert user.game.history == game.history
    user.click("Stop")
    assert user.game is game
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
