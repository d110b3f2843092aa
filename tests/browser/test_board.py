"""The board in real JupyterLab. One notebook serves all the tests: each runs a new board in it."""

import time

import pytest
from playwright.sync_api import expect

from klondike_edu import Game, SmartPlayer, Transfer
from tests.browser.lab import PANEL, WAIT_SECONDS
from tests.browser.seat import Seat

IMPORTS = "from klondike_edu import *"
PUZZLE = """
deck: 2C 3C 4C 5C
table1: [KD] 9S 8H 7C
table2: TD
table3: [QD] AH
table4: 8D
"""
LONGEST = "table7: [AC AD AH 2S 3S 4S] KS QH JS TH 9S 8H 7S 6H 5S 4H 3C 2H AS"


@pytest.fixture(scope="module")
def lab(open_notebook):
    lab = open_notebook([IMPORTS, "", ""], has_touch=True)
    lab.run_cell(0)
    return lab


@pytest.fixture
def sit(lab):
    def sit(source, cell=1):
        lab.run_cell(cell, source)
        return Seat(lab, cell)

    yield sit
    assert lab.errors == []


@pytest.fixture
def puzzle(sit):
    def puzzle(position=PUZZLE, rules=""):
        return sit(f"board = play(Game.from_position({position!r}, Rules({rules})))")

    return puzzle


@pytest.mark.parametrize("source", ["play(deal=1)", "board = play(deal=1)", "b = play(deal=1)\nb"])
def test_a_board_shows_once_however_it_is_asked_for(sit, lab, source):
    seat = sit(source)
    seat.expect_cards("table7", "AS")
    assert lab.cell(1).locator(".jp-OutputArea-output:visible").count() == 1
    assert seat.root.locator("[data-pile]").count() == 13
    assert seat.root.locator("[data-card]").count() == 7
    seat.root.locator("img").evaluate_all("all => Promise.all(all.map(image => image.decode()))")


def test_a_dragged_run_moves_as_one(puzzle):
    seat = puzzle()
    seat.drag("9S", "table2")
    seat.expect_cards("table2", "TD 9S 8H 7C")
    seat.expect_cards("table1", "KD")


def test_a_finger_can_drag_and_tap(puzzle):
    seat = puzzle()
    (x, y), (end_x, end_y) = seat.spot("9S"), seat.spot("table2")
    touch = seat.page.context.new_cdp_session(seat.page)
    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + 20, "y": y + 30}]),
        ("touchMove", [{"x": end_x, "y": end_y}]),
        ("touchEnd", []),
    ]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    seat.expect_cards("table2", "TD 9S 8H 7C")
    for name in ("7C", "8D"):
        seat.page.touchscreen.tap(*seat.spot(name))
    seat.expect_cards("table4", "8D 7C")


def test_two_clicks_move_a_card_and_the_page_stays_still(puzzle):
    seat = puzzle()
    before = seat.root.bounding_box()
    seat.click("7C", "table4")
    seat.expect_cards("table4", "8D 7C")
    assert seat.root.bounding_box() == before


def test_the_keyboard_alone_plays(puzzle):
    seat = puzzle()
    seat.root.focus()
    seat.press("ArrowDown ArrowUp ArrowUp Enter ArrowRight Space")
    seat.expect_cards("table2", "TD 9S 8H 7C")
    seat.press("3 s d")
    seat.expect_cards("hearts", "AH")
    seat.expect_cards("discard", "5C")
    seat.press("u Control+z r")
    seat.expect_cards("discard", "")
    seat.expect_moves(2)


def test_a_double_click_sends_a_card_to_its_suit_pile(puzzle):
    seat = puzzle()
    seat.card("AH").dblclick()
    seat.expect_cards("hearts", "AH")


def test_a_right_click_sends_a_card_to_its_suit_pile_and_opens_no_menu(puzzle):
    seat = puzzle()
    seat.page.mouse.click(*seat.spot("AH"), button="right")
    seat.expect_cards("hearts", "AH")
    expect(seat.page.locator(".lm-Menu")).to_have_count(0)


def test_a_drop_on_any_suit_pile_goes_to_the_cards_own(puzzle):
    seat = puzzle()
    seat.drag("AH", "clubs")
    seat.expect_cards("hearts", "AH")


def test_a_refused_card_slides_back_and_the_reason_appears(puzzle):
    seat = puzzle()
    home = seat.spot("8D")
    seat.drag("8D", "table2")
    expect(seat.message).to_have_text("8♦ can't go on 10♦: both are red.")
    assert seat.spot("8D") == home


def test_a_card_travels_from_where_it_lay(puzzle):
    seat = puzzle()
    (x, y), card = seat.spot("7C"), seat.card("7C")
    card.evaluate("card => { card.animate = (frames) => Object.assign(new Animation(), frames) }")
    seat.click("7C", "table4")
    seat.expect_cards("table4", "8D 7C")
    (end_x, end_y), start = seat.spot("7C"), card.evaluate("card => card.flight.translate[0]")
    way = [float(part) for part in start.replace("px", "").split()]
    assert way == pytest.approx([x - end_x, y - end_y], abs=0.1)


def test_the_board_follows_a_cell_that_starts_a_game_with_other_piles(sit, lab):
    seat = sit("from klondike_edu.variants import FreeCell\nboard = play(deal=1)")
    lab.run_cell(2, "board.game.new_game(1, Rules(variant=FreeCell()))")
    seat.expect_cards("table1", "JD KD 2S 4C 3S 6D 6S")
    expect(seat.pile("deck")).to_have_count(0)


def test_a_card_let_go_off_the_table_slides_back(puzzle):
    seat = puzzle()
    home = seat.spot("8D")
    seat.page.mouse.move(*home)
    seat.page.mouse.down()
    seat.page.mouse.move(5, 5)  # One flick, with no step on the table.
    expect(seat.card("8D")).to_contain_class("k-lifted")
    seat.page.mouse.up()
    expect(seat.card("8D")).not_to_contain_class("k-lifted")
    assert seat.spot("8D") == home


def test_a_draw_puts_only_the_new_card_into_the_page(sit):
    seat = sit("play(deal=1)")
    seat.click("deck", "deck", "deck")
    seat.expect_moves(3)
    seat.page.evaluate("window.added = []")
    seat.root.locator(".k-table").evaluate(
        """table => new MutationObserver((changes) => {
            for (const { addedNodes } of changes) window.added.push(...addedNodes);
        }).observe(table, { childList: true, subtree: true })"""
    )
    seat.click("deck")
    seat.expect_moves(4)
    top = seat.pile("discard").locator("[data-card]").get_attribute("data-card")
    assert seat.page.evaluate("added.map((card) => card.dataset.card)") == [top]


def test_fast_clicks_on_the_deck_all_count_until_it_looks_spent(puzzle):
    seat = puzzle(rules="draw=3, redeals=1")
    seat.page.mouse.click(*seat.spot("deck"), click_count=4)
    seat.expect_moves(4)
    seat.expect_cards("discard", "5C 4C 3C")
    assert seat.spot("5C")[0] < seat.spot("4C")[0] < seat.spot("3C")[0]
    seat.click("deck", "deck")
    expect(seat.message).to_have_text("There are no redeals left.")
    expect(seat.figure("Redeals left")).to_have_text("0")
    expect(seat.pile("deck")).to_have_attribute("aria-label", "deck pile, empty, no redeal")
    expect(seat.root.locator(".k-spent")).not_to_have_css("stroke", "none")


def test_without_automatic_flip_a_click_turns_a_card(puzzle):
    seat = puzzle("table1: [QD AH]", "auto_flip=False")
    assert "QD" not in seat.pile("table1").inner_html()
    seat.click("table1")
    seat.expect_cards("table1", "AH")


def test_no_card_moves_while_paused(puzzle, lab):
    seat = puzzle()
    seat.button("Pause").click()
    expect(seat.root).to_contain_text("Paused")
    seat.drag("9S", "table2")
    seat.press("3 s d")
    expect(seat.message).to_contain_text("paused")
    assert lab.evaluate("board.game.move_count") == 0
    seat.button("Resume").click()
    expect(seat.root).not_to_contain_text("Paused")


def test_the_finish_remembers_the_discard_pile(puzzle):
    seat = puzzle("deck: 4H\ndiscard: 3H AH\ntable1: 5H 2H")
    seat.button("Finish").click()
    expect(seat.message).to_contain_text("You won")
    seat.expect_cards("hearts", "5H")
    expect(seat.root.locator(".k-spent")).to_have_css("stroke", "none")  # No cross on a win.


def test_a_whole_game_is_won_celebrated_and_scored(sit, lab):
    seat = sit("board = play(deal=2)")
    game, player = Game(deal=2), SmartPlayer()
    lab.page.emulate_media(reduced_motion="reduce")
    while any(pile.face_down for pile in game.table_piles) or game.deck_pile or game.discard_pile:
        move = player.choose(game.view())
        seat.click(*((move.card.code, move.target) if isinstance(move, Transfer) else ["deck"]))
        game.move(move)
        seat.expect_moves(game.move_count)
    assert seat.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
    lab.page.emulate_media(reduced_motion="no-preference")
    seat.button("Finish").click()
    expect(seat.message).to_contain_text("That is your best score and time")
    expect(seat.root.locator("canvas")).to_be_visible()
    seat.click("deck")
    expect(seat.root.locator("canvas")).to_have_count(0)
    seat.button("Scores").click()
    expect(seat.frame.locator("table").first).to_contain_text(seat.figure("Score").inner_text())


def test_keys_on_the_board_or_its_buttons_never_edit_the_notebook(puzzle, lab):
    seat = puzzle()
    before = lab.sources()
    keys = "d d x a b z m y ArrowUp ArrowDown Control+z Shift+M c v 1 Escape d d"
    seat.click("table5")
    seat.press(keys)
    seat.button("Hint").focus()
    seat.press(keys)
    seat.button("Restart").click()
    seat.press(keys)
    assert lab.sources() == before
    assert lab.page.locator(".jp-CodeCell").count() == len(before)


def test_the_save_key_still_reaches_the_notebook(puzzle, lab):
    puzzle().click("table5")
    with lab.page.expect_request(lambda sent: sent.method == "PUT" and lab.name in sent.url):
        lab.page.keyboard.press("Control+s")


def test_moves_in_another_cell_reach_the_board_however_many(sit, lab):
    seat = sit("board = play(deal=1)")
    burst = "for _ in range(2000): board.game.move('draw'); board.game.undo()"
    lab.run_cell(2, f"{burst}\nboard.game.move('AS spades')")
    seat.expect_cards("spades", "AS")


def test_two_boards_do_not_interfere(sit, lab):
    first = sit("one = play(deal=1)")
    second = sit("two = play(deal=1)", cell=2)
    second.card("AS").dblclick()
    second.expect_cards("spades", "AS")
    first.expect_cards("spades", "")
    assert lab.evaluate("[one.game.move_count, two.game.move_count]") == [0, 1]
    lab.run_cell(2, "")


def test_a_faulty_pile_is_shown_with_its_line_as_text_and_play_goes_on(sit):
    seat = sit(
        "class Faulty(TablePile):\n"
        "    def refusal(self, cards):\n"
        "        raise KeyError('<b>oops</b>')\n"
        f"play(Game.from_position({PUZZLE!r}, Rules(table_pile=Faulty)))"
    )
    seat.drag("9S", "table2")
    expect(seat.message).to_contain_text("line 3, in Faulty.refusal: raise KeyError('<b>oops</b>')")
    seat.drag("AH", "hearts")
    seat.expect_moves(1)


def test_settings_are_folded_and_never_discard_a_game_unasked(sit, lab):
    seat = sit("board = play(deal=1)")
    expect(seat.frame.get_by_label("Cards per draw")).to_have_count(0)
    seat.click("deck")
    seat.button("Settings").click()
    seat.frame.get_by_label("Cards per draw").select_option("3")
    expect(seat.message).to_contain_text("keeps its rules")
    seat.expect_moves(1)
    seat.frame.get_by_label("Deal number").fill("7")
    seat.press("Enter")
    expect(seat.figure("Deal")).to_have_text("7")
    assert lab.evaluate("board.game.rules.draw") == 3


def test_escape_folds_a_panel_that_the_mouse_opened(puzzle):
    seat = puzzle()
    seat.button("Watch").click()
    expect(seat.button("Replay this game")).to_be_visible()
    seat.press("Escape")
    expect(seat.button("Replay this game")).to_have_count(0)


def test_four_colours_last_from_board_to_board_until_unticked(sit):
    def club(seat):
        return seat.card("5C").locator("img")

    seat = sit("play(deal=1)")
    black = club(seat).get_attribute("src")
    seat.button("Settings").click()
    seat.frame.get_by_label("Four colours").check()
    expect(club(seat)).not_to_have_attribute("src", black)
    seat = sit("play(deal=1)")
    expect(club(seat)).not_to_have_attribute("src", black)
    seat.button("Settings").click()
    expect(seat.frame.get_by_label("Four colours")).to_be_checked()
    seat.frame.get_by_label("Four colours").uncheck()
    expect(club(seat)).to_have_attribute("src", black)
    expect(club(sit("play(deal=1)"))).to_have_attribute("src", black)


def test_the_clock_runs_and_the_timed_score_falls_by_itself(sit):
    seat = sit("game = Game(deal=1); game.move('AS spades'); game.clock.reset(8); game.resume()\n"
               "play(game)")  # fmt: skip
    expect(seat.figure("Score")).to_have_text("13")
    expect(seat.figure("Time")).to_contain_text("0:1")


def test_a_hint_lights_up_its_move(puzzle):
    seat = puzzle("table1: [4C] 8H\ntable2: 9S")
    seat.button("Hint").click()
    expect(seat.message).to_contain_text("8♥")
    expect(seat.card("8H")).to_contain_class("k-lit")
    expect(seat.card("9S")).to_contain_class("k-lit")


def test_a_player_can_be_watched_paused_and_stepped(sit, lab):
    seat = sit("board = play(deal=1, player=GreedyPlayer())")
    expect(seat.message).to_contain_text("GreedyPlayer: ")
    seat.frame.get_by_label("Speed").select_option("4 / s")
    seat.button("Pause").click()
    expect(seat.button("Play")).to_be_visible()
    moves = lab.evaluate("board.game.move_count")
    seat.button("Step").click()
    seat.expect_moves(moves + 1)


@pytest.mark.parametrize("window", [1366, 1034])  # In the second, the column is 600 px wide.
def test_the_longest_pile_and_all_controls_fit_a_laptop(puzzle, lab, window):
    lab.page.set_viewport_size({"width": window, "height": 768})
    try:
        seat = puzzle(LONGEST)
        seat.spot("AS")
        expect(seat.frame).to_be_in_viewport(ratio=0.99)
        expect(seat.card("AS")).to_be_in_viewport(ratio=1)
        assert seat.button("New game").bounding_box()["y"] == pytest.approx(
            seat.button("Settings").bounding_box()["y"], abs=2
        )
        seat.drag("KS", "table1")
        seat.expect_cards("table7", "4S")
    finally:
        lab.page.set_viewport_size({"width": 1366, "height": 768})


def test_everything_fits_a_phone(sit, lab):
    lab.page.set_viewport_size({"width": 390, "height": 800})
    lab.command("application:toggle-left-area")
    try:
        seat = sit("play(deal=1234567, redeals=2)")
        sizes = [button.bounding_box() for button in seat.frame.get_by_role("button").all()]
        assert min(min(size["width"], size["height"]) for size in sizes) >= 44
        seat.pile("deck").click()
        seat.expect_moves(1)
        seat.button("Settings").click()
        seat.frame.get_by_label("Cards per draw").select_option("3")
        expect(seat.button("Deal again now")).to_be_in_viewport(ratio=0.99)
        for part in (seat.frame.locator(".k-panel"), seat.root.locator(".k-figures")):
            assert part.evaluate("it => it.scrollWidth <= it.clientWidth")
            assert part.evaluate("it => it.scrollHeight <= it.clientHeight")
        assert seat.message.bounding_box()["height"] < 110
        words_end = seat.message.evaluate(
            """line => {
                const words = new Range();
                words.selectNodeContents(line);
                return words.getBoundingClientRect().bottom;
            }"""
        )
        assert 0 < words_end <= seat.button("Deal again now").bounding_box()["y"]
    finally:
        lab.page.set_viewport_size({"width": 1366, "height": 768})
        lab.command("filebrowser:activate")


def test_the_clock_stops_behind_another_tab_and_runs_on_in_front(sit, lab):
    seat = sit("now = [0]\nboard = play(Game(1, now=lambda: now[0]))")
    seat.click("deck")
    seat.expect_moves(1)
    lab.page.evaluate(f"window.notebook = {PANEL}")
    lab.command("launcher:create")
    expect(seat.root).to_be_hidden()
    run = "code => notebook.sessionContext.session.kernel.requestExecute({code}).done.then(() => 0)"
    for _ in range(2):
        lab.page.evaluate(run, "now[0] += 600")
        lab.page.wait_for_timeout(2500)  # A board in sight would have reported by now.
    lab.page.evaluate("jupyterapp.shell.activateById(notebook.id)")
    expect(seat.root).to_be_visible()
    assert lab.evaluate("board.game.elapsed") == 3
    wait_for(lab, "now.__setitem__(0, now[0] + 1) or board.game.elapsed > 3")


def test_a_students_error_is_brought_into_the_window(sit, lab):
    seat = sit(
        "class Faulty(DeckPile):\n    def draw(self, count):\n        return 1 / 0\n"
        + "\n" * 15
        + "play(deal=1, deck_pile=Faulty)"
    )
    lab.cell(0).evaluate("cell => cell.scrollIntoView()")
    expect(seat.message).not_to_be_in_viewport()
    seat.click("deck")
    expect(seat.message).to_contain_text("ZeroDivisionError")
    expect(seat.message).to_be_in_viewport(ratio=0.99)


def wait_for(lab, condition):
    deadline = time.monotonic() + WAIT_SECONDS
    while not lab.evaluate(condition):
        assert time.monotonic() < deadline, condition
        time.sleep(0.2)


def test_after_a_restart_the_old_board_says_so_and_a_new_one_resumes(sit, lab):
    seat = sit("play(deal=5)")
    seat.click("deck", "deck")
    seat.expect_moves(2)
    corner = seat.spot("deck")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    expect(seat.frame).to_contain_class("jupyter-widgets-disconnected")
    clock = seat.figure("Time").inner_text()
    assert seat.spot("deck") == corner
    seat.click("deck")
    expect(seat.message).to_contain_text("run this cell again")
    assert seat.figure("Time").inner_text() == clock
    lab.run_cell(0)
    seat = sit("play()")
    seat.button("Resume it").click()
    expect(seat.figure("Deal")).to_have_text("5")
    seat.expect_moves(2)
