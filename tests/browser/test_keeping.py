"""The slips that could cost a game, made in real JupyterLab. One notebook serves them all."""

import os
import re

import pytest
from playwright.sync_api import expect

from klondike_edu import Game
from tests.browser.seat import Seat

SETUP = "import os\nimport ipywidgets as widgets\nfrom klondike_edu import *"
NEARLY_WON = "board = play(deal=1)\nfor move in {!r}: board.game.move(move)"


@pytest.fixture(scope="module")
def lab(open_notebook):
    lab = open_notebook([SETUP, "", ""])
    lab.run_cell(0)
    return lab


@pytest.fixture
def sit(lab, tmp_path):
    """Runs a cell that shows a board. Each test has a home folder of its own."""

    def sit(source):
        lab.run_cell(1, f"os.environ['KLONDIKE_EDU_HOME'] = {str(tmp_path)!r}\n{source}")
        return Seat(lab, 1)

    yield sit
    assert lab.errors == []


def draw(seat, times):
    seat.click(*["deck"] * times)
    seat.expect_moves(times)


def expect_game(seat, deal, moves):
    expect(seat.figure("Deal")).to_have_text(str(deal))
    seat.expect_moves(moves)


def wait_until_kept(seat, home, test):
    for _ in range(600):
        if any(test(Game.load(path)) for path in home.glob("last-game*.json")):
            return
        seat.page.wait_for_timeout(100)
    pytest.fail("The game never reached its file.")


def use_file(seat, label):
    seat.button("Settings").click()
    seat.frame.get_by_role("button", name=label, exact=True).click()


@pytest.mark.parametrize(
    ("label", "back"), [("New game", "Back to the last game"), ("Restart", "Back to where I was")]
)
def test_a_double_click_keeps_the_way_back(sit, label, back):
    seat = sit("play(deal=5)")
    draw(seat, 2)
    seat.button(label).dblclick()
    seat.expect_moves(0)
    seat.button(back).click()
    expect_game(seat, 5, 2)


def test_a_double_click_on_an_offer_does_not_take_the_next_offer(sit):
    seat = sit("play(deal=5)")
    draw(seat, 1)
    seat.button("Settings").click()
    seat.frame.get_by_label("Cards per draw").select_option("3")
    seat.button("Deal again now").click()
    seat.button("Back to the last game").hover()
    seat.page.mouse.down(click_count=2)
    seat.page.mouse.up(click_count=2)
    seat.press("d d")
    seat.expect_moves(2)


def test_the_game_is_changed_by_keyboard_without_losing_the_focus(sit):
    seat = sit("play(deal=5)")
    seat.button("Settings").click()
    menu = seat.frame.get_by_label("Game", exact=True)
    menu.focus()
    for game in ("FreeCell", "Spiderette"):
        seat.press("ArrowDown")
        expect(seat.root).to_have_accessible_name(re.compile(game))
        expect(menu).to_be_focused()


def test_a_setting_survives_going_back(sit):
    seat = sit("play(deal=5)")
    draw(seat, 1)
    seat.button("Settings").click()
    seat.frame.get_by_label("Cards per draw").select_option("3")
    seat.button("Deal again now").click()
    seat.button("Back to the last game").click()
    expect_game(seat, 5, 1)
    expect(seat.frame.get_by_label("Cards per draw")).to_have_value("3")


def test_a_game_saved_won_loaded_and_won_again_is_scored_once(sit, lab, request):
    won = Game.load(request.config.rootpath / "tests" / "data" / "won-game.json")
    seat = sit(NEARLY_WON.format([str(move) for move in won.history[:-1]]))
    for label, answer in [("Save", "Saved"), ("Load", "Loaded")]:
        use_file(seat, label)
        expect(seat.message).to_contain_text(answer)
        seat.page.mouse.dblclick(*seat.spot(won.history[-1].card.code))
        expect(seat.message).to_contain_text("You won")
    seat.button("Scores").click()
    expect(seat.frame.locator("table").first.locator("tr")).to_have_count(2)  # With the heading.


def test_save_refuses_without_asking_first_and_clears_up_after_a_killed_save(sit, server):
    target, draft = server.root / "my-game.json", server.root / ".klondike-killed.tmp"
    target.write_text("my notes", encoding="utf-8")
    draft.touch()
    os.utime(draft, (0, 0))
    seat = sit("play(deal=5)")
    use_file(seat, "Save")
    expect(seat.message).to_contain_text("left alone")
    target.unlink()
    seat.frame.get_by_role("button", name="Save", exact=True).click()
    expect(seat.message).to_contain_text("Saved")
    target.unlink()
    assert not draft.exists()


def test_a_damaged_last_game_is_explained_and_the_next_is_kept(sit, tmp_path):
    (tmp_path / "last-game.json").write_text("{oops", encoding="utf-8")
    seat = sit("play(deal=5)")
    (kept,) = tmp_path.iterdir()
    expect(seat.message).to_contain_text(re.compile(f"damaged.*{re.escape(str(kept))}"))
    draw(seat, 1)
    wait_until_kept(seat, tmp_path, lambda game: game.deal == 5)


def test_a_students_button_still_works_after_new_game(sit, lab):
    seat = sit(
        "game, mine = Game(deal=1), widgets.Button(description='My draw')\n"
        "mine.on_click(lambda _: game.move('draw'))\n"
        "game.subscribe(lambda game: setattr(mine, 'description', f'My deal {game.deal}'))\n"
        "display(mine)\nplay(game)"
    )
    seat.button("New game").click()
    expect(seat.figure("Deal")).not_to_have_text("1")
    lab.page.get_by_role("button", name=f"My deal {seat.figure('Deal').inner_text()}").click()
    seat.expect_moves(1)


def test_after_going_back_hint_follows_the_solver(sit):
    seat = sit(
        "game = Game(11, Rules(redeals=0))\n"
        "while advice := hint(game): game.move(advice.move)\nplay(game)"
    )
    seat.button("Can I still win?").click()
    expect(seat.message).to_contain_text("can't be won")
    seat.button("Go back").click()
    expect(seat.message).to_contain_text("From here you can win")
    seat.button("Hint").click()
    expect(seat.message).to_contain_text("solver's winning line")


def test_a_game_and_its_time_survive_a_restart_and_a_first_move(sit, lab, tmp_path):
    seat = sit("board = play(deal=5)")
    draw(seat, 2)
    wait_until_kept(seat, tmp_path, lambda game: game.move_count == 2)
    lab.run_cell(2, "board.game.clock.reset(46); board.game.resume()")
    seat.frame.scroll_into_view_if_needed()
    wait_until_kept(seat, tmp_path, lambda game: game.elapsed >= 49)
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    lab.run_cell(0)
    seat = sit("board = play()")
    draw(seat, 1)
    seat.button("Resume it").click()
    expect_game(seat, 5, 2)
    assert lab.evaluate("board.game.elapsed") >= 49
    seat.button("Settings").click()
    expect(seat.frame.get_by_label("Unfinished")).to_contain_text("move 1")
