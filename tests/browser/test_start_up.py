"""Boards come up however slow the page is, and leave a useful line behind when they can't."""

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


def test_six_boards_come_up_in_a_throttled_browser(open_notebook):
    lab = open_notebook(SIX_BOARDS)
    lab.throttle(4)
    run_all_and_play(lab)
    lab.throttle(1)
