"""Boards come up however slow the page is, and leave a useful line behind when they can't."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import Seat

SIX_BOARDS = [
    "from klondike_edu import play\nplay(deal=1, xray=True)",
    *(f"play(deal={deal})" for deal in range(2, 7)),
]


def run_all_and_play(lab):
    lab.run_all()
    for cell in reversed(range(len(SIX_BOARDS))):
        seat = Seat(lab, cell)
        expect(seat.root.locator("[data-card]")).to_have_count(7)
        seat.pile("deck").click()
        seat.expect_moves(1)
    expect(seat.frame.locator(".kx-step").first).to_contain_text("Game.move")
    assert lab.errors == []


@pytest.fixture(scope="module")
def lab(open_notebook):
    return open_notebook(SIX_BOARDS)


def test_six_boards_come_up_in_a_throttled_browser(lab):
    lab.throttle(4)
    run_all_and_play(lab)
    lab.throttle(1)


def test_a_board_works_although_its_script_starts_later_than_anywidget_allows(lab):
    lab.run_cell(
        0,
        "from klondike_edu import play\n"
        "from klondike_edu.display.web_view import Loader\n"
        "Loader._esm += 'await new Promise((done) => setTimeout(done, 2200));'\n"
        "play(deal=1, xray=True)",
    )
    seat = Seat(lab, 0)
    seat.pile("deck").click()
    seat.expect_moves(1)
    expect(seat.frame.locator(".kx-step").first).to_contain_text("Game.move")
    assert lab.errors == []


def test_a_saved_board_comes_back_with_its_kernel_and_otherwise_says_to_run_its_cell(lab):
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_cell(1, "from klondike_edu import play\nplay(deal=1)")
    Seat(lab, 1).pile("deck").click()
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    seat = Seat(lab, 1)
    seat.pile("deck").click()
    seat.expect_moves(2)

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.page.reload()
    output = lab.cell(1).locator(".jp-OutputArea-output").last
    expect(output).to_contain_text("model not found")
    expect(output).to_be_hidden()
    line = output.evaluate("output => getComputedStyle(output, '::before')")
    assert (line["visibility"], "run this cell" in line["content"]) == ("visible", True)
