"""How quickly the board answers: python benchmarks/board.py

In real JupyterLab, times pointer-up to the changed page for an empty widget and for the board, in
turns, early and late in a game. Then times the Python side of a move alone.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from klondike_edu import Game
from tests.browser.lab import Notebook, Server, chromium
from tests.browser.seat import Seat
from tests.display.board.user import User

ROUNDS = 15
CLICKS = 20
SETUP = '''
import anywidget, traitlets
from klondike_edu import Game, play

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = "<div class='empty' style='height: 40px'>0</div>";
        el.addEventListener("pointerup", () => model.send({}));
        model.on("change:count", () => (el.firstChild.textContent = model.get("count")));
    } }"""
    count = traitlets.Int().tag(sync=True)

empty = Empty()
empty.on_msg(lambda *_: setattr(empty, "count", empty.count + 1))

def after(moves):
    game = Game(deal=1)
    for _ in range(moves):
        game.move("draw" if game.deck_pile.cards else "redeal")
    return game
'''
# This listens before any widget does, so that all their work is timed.
START = """() => addEventListener("pointerup", () => (window.start = performance.now()), true)"""
# The observer runs once the whole update is done. Asking for a size makes it include the layout.
STOPWATCH = """element => {
    const count = () => (element.querySelector("[data-figure=Moves]") ?? element).textContent;
    const before = count();
    window.lap = new Promise((resolve) => {
        new MutationObserver((_, observer) => {
            if (count() === before) return;  // Only the clock has moved.
            observer.disconnect();
            element.getBoundingClientRect();
            resolve(performance.now() - window.start);
        }).observe(element, {childList: true, characterData: true, subtree: true});
    });
}"""


def time_clicks(page, point, changing):
    laps = []
    for _ in range(CLICKS):
        changing.evaluate(STOPWATCH)
        page.mouse.click(*point)
        laps.append(page.evaluate("window.lap"))
        page.wait_for_timeout(400)  # A brisk player's pace.
    return laps


def in_the_browser():
    laps = {"empty widget": [], "board, move 100": [], "board, move 10,000": []}
    with Server() as server, chromium() as browser, Notebook(server, browser, [SETUP, ""]) as lab:
        lab.run_cell(0)
        lab.page.evaluate(START)
        for _ in range(ROUNDS):
            lab.run_cell(1, "empty")
            empty = lab.page.locator(".empty")
            empty.hover()
            box = empty.bounding_box()
            laps["empty widget"] += time_clicks(lab.page, (box["x"] + 9, box["y"] + 9), empty)
            for moves in (100, 10_000):
                lab.run_cell(1, f"play(after({moves}))")
                seat = Seat(lab, 1)
                seat.spot("AS")
                clicks = time_clicks(lab.page, seat.spot("deck"), seat.root.locator(".k-figures"))
                laps[f"board, move {moves:,}"] += clicks
    print(f"Pointer-up to changed page, {ROUNDS * CLICKS} clicks each")
    base = statistics.median(laps["empty widget"])
    for name, times in laps.items():
        median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        print(
            f"  {name:20} median {median:5.1f} ms ({median / base:.2f}×), 90% under {slow:.1f} ms"
        )


def in_python():
    print("One move through the board's Python, median of 200")
    for moves in (100, 10_000):
        game = Game(deal=1)
        for _ in range(moves):
            game.move("draw" if game.deck_pile.cards else "redeal")
        user, laps = User(game), []
        for _ in range(200):
            start = time.perf_counter()
            user.send("deck")
            laps.append(time.perf_counter() - start)
        assert game.move_count == moves + 200
        print(f"  from move {moves:<10,} {statistics.median(laps) * 1000:.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KLONDIKE_EDU_HOME"] = home
        in_python()
    in_the_browser()
