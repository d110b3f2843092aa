"""A seat at a board in the browser: what a person can see and do there."""

from playwright.sync_api import expect

from tests.browser.lab import WAIT_SECONDS

expect.set_options(timeout=WAIT_SECONDS * 1000 / 2)
UNTIL_DEALT = """(root) =>
    Promise.allSettled(root.getAnimations({subtree: true}).map((each) => each.finished))"""


class Seat:
    def __init__(self, lab, cell):
        self.lab, self.page = lab, lab.page
        self.frame = lab.cell(cell).locator(".klondike-frame")
        self.root = self.frame.locator(".klondike-board")
        self.message = self.root.get_by_role("status")
        expect(self.root.locator("[data-pile]").first).to_be_visible()
        self.frame.scroll_into_view_if_needed()
        self.root.evaluate(UNTIL_DEALT)

    def pile(self, name):
        return self.root.locator(f"[data-pile={name}]")

    def card(self, code):
        return self.root.locator(f'[data-card="{code}"]')

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True).first

    def figure(self, name):
        return self.root.locator(f'[data-figure="{name}"] b')

    def spot(self, name):
        """A point on the strip of a card that always shows, or on a pile, once all is still."""
        return self.root.evaluate(
            """async (root, name) => {
                const place = root.querySelector(`[data-card="${name}"], [data-pile="${name}"]`);
                await Promise.allSettled(place.getAnimations().map((each) => each.finished));
                const {x, y} = place.getBoundingClientRect();
                return [x + 9, y + 9];
            }""",
            name,
        )

    def click(self, *names):
        for name in names:
            self.page.mouse.click(*self.spot(name))

    def drag(self, code, pile):
        start, end = self.spot(code), self.spot(pile)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def expect_cards(self, pile, codes):
        """Wait until exactly these face-up cards show on the pile."""
        self.page.wait_for_function(
            """([root, pile, codes]) => codes ===
                [...root.querySelectorAll(`[data-pile=${pile}] [data-card]`)]
                    .map((card) => card.dataset.card).join(" ")
            """,
            arg=[self.root.element_handle(), pile, codes],
        )

    def expect_moves(self, count):
        expect(self.figure("Moves")).to_have_text(str(count))
