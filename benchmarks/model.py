"""How long the import takes, and whether a move costs more late in a game."""

import statistics
import subprocess
import sys
import time

from klondike_edu import Draw, Game, Redeal

IMPORT = "import time; t = time.perf_counter(); import klondike_edu; print(time.perf_counter() - t)"


def import_ms() -> float:
    runs = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(21)]
    return 1000 * statistics.median(runs)


def move_microseconds(game: Game, first: int) -> float:
    """The median cost of the 100 moves from move number `first` on."""
    costs = []
    while game.move_count < first + 100:
        move = Draw() if game.deck_pile.cards else Redeal()
        began = time.perf_counter()
        game.move(move)
        costs.append(time.perf_counter() - began)
    return 10**6 * statistics.median(costs[-100:])


if __name__ == "__main__":
    print(f"import klondike_edu: {import_ms():.0f} ms (median of 21 new processes)")
    game = Game(deal=1)
    for number in (100, 10_000):
        print(f"game.move at move {number:,}: {move_microseconds(game, number):.1f} µs")
