"""An unfinished game is never replaced without a way back, whatever is pressed in any order."""

import random
import shutil

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from klondike_edu import Game
from tests.display.board.user import User, unfinished

BOARDS = st.sampled_from([0, 1])
OFFERS = [
    "Resume it",
    "No thanks",
    "Back to the last game",
    "Back to where I was",
    "Deal again now",
]
STEPS = 18


def state(game):
    return game.deal, game.rules, game.history, game.undone


class Controls(RuleBasedStateMachine):
    def __init__(self, home, shut_down):
        super().__init__()
        self.shut_down = shut_down
        shut_down()
        shutil.rmtree(home, ignore_errors=True)
        Game(deal=3).save("my-game.json")
        self.owed = set()  # The unfinished games, as they were last played.
        self.open_boards()
        for board in (0, 1):
            self.play(board, "deck", lull=False)

    def open_boards(self):
        self.users = [User(), User()]
        self.draws = [None, None]  # What was chosen in Settings.

    @rule(
        board=BOARDS, action=st.sampled_from(["deck", "deck", "undo", "cell"]), lull=st.booleans()
    )
    def play(self, board, action, lull):
        user = self.users[board]
        before = state(user.game)
        if action == "cell":
            user.game.move(random.choice(user.game.legal_moves()))
        else:
            user.send(action)
        if user.game.move_count or user.game.undone:
            self.owed = self.owed - {before} | {state(user.game)}
        if lull:
            user.send("settle")

    @rule(board=BOARDS, label=st.sampled_from(["New game", "Restart"]), clicks=st.integers(1, 2))
    def press(self, board, label, clicks):
        self.users[board].click(*[label] * clicks)

    @rule(board=BOARDS, pick=st.integers(0, 1), clicks=st.integers(1, 2))
    def take_an_offer(self, board, pick, clicks):
        if offered := list(filter(None, map(self.users[board].control, OFFERS))):
            for _ in range(clicks):
                offered[pick % len(offered)].click()

    @rule(board=BOARDS, label=st.sampled_from(["Save", "Load", "Deal", "Play it"]))
    def use_settings(self, board, label):
        user = self.users[board]
        user.click("Settings")
        for each in (label, "Replace it"):
            if user.control(each):
                user.click(each)
        user.send("fold")

    @rule(board=BOARDS, draw=st.sampled_from(["1", "3"]))
    def change_a_setting(self, board, draw):
        user = self.users[board]
        user.click("Settings")
        if self.draws[board]:
            assert user.control("Cards per draw").value == self.draws[board]
        if user.control("Cards per draw").value != draw:
            user.choose("Cards per draw", draw)
            self.draws[board] = draw
        user.send("fold")

    @rule(killed=st.booleans())
    def restart_the_kernel(self, killed):
        if killed:  # With no warning, but after a lull.
            for user in self.users:
                user.send("settle")
        else:
            self.shut_down()
        self.open_boards()

    @invariant()
    def every_unfinished_game_is_on_a_board_or_kept(self):
        games = [user.game for user in self.users] + list(map(Game.load, unfinished()))
        assert self.owed <= set(map(state, games))
        assert all(user.scene["tone"] != "fault" for user in self.users)


@pytest.mark.parametrize("examples", [4, pytest.param(15, marks=pytest.mark.slow)])
def test_no_game_is_lost_and_no_setting_reverts(home, shut_down, examples):
    run_state_machine_as_test(
        lambda: Controls(home, shut_down),
        settings=settings(
            max_examples=examples,
            stateful_step_count=STEPS,
            derandomize=True,
            deadline=None,
            database=None,
        ),
    )
