"""Win rates, speed and memory of the automatic players: python benchmarks/players.py [DEALS]

The players' tactics were tuned on deals from 100,001 up. This plays deals from 1.
"""

import gc
import statistics
import sys
import time
import tracemalloc

import psutil

from klondike_edu import Game, GreedyPlayer, Rules, SmartPlayer, hint, simulate


def win_rates(deals):
    for player in (GreedyPlayer(), SmartPlayer()):
        for draw in (1, 3):
            print(simulate(player, range(1, deals + 1), Rules(draw=draw)), flush=True)


def cpu_seconds():
    """This process and its workers."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def speed_and_memory():
    simulate(GreedyPlayer(), range(1, 101))  # Starts the workers.
    before = cpu_seconds()
    simulate(GreedyPlayer())
    print(f"GreedyPlayer: {1000 / (cpu_seconds() - before):.0f} games per CPU second in simulate")
    for games in (1000, 10_000):
        tracemalloc.start()
        results = simulate(GreedyPlayer(), range(1, games + 1))
        gc.collect()
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        worker = max(child.memory_info().rss for child in psutil.Process().children())
        print(
            f"{len(results.records):,} games: {kept / 1000:,.0f} kB kept ({kept / games:.0f} bytes "
            f"a game), {peak / 1000:,.0f} kB at the peak, largest worker {worker / 1e6:.1f} MB",
            flush=True,
        )


def hint_times():
    times = []
    for deal in range(1, 21):
        game, advice = Game(deal), True
        while advice:
            start = time.perf_counter()
            advice = hint(game)
            times.append(1000 * (time.perf_counter() - start))
            if advice:
                game.move(advice.move)
    print(f"hint: median {statistics.median(times):.2f} ms, slowest {max(times):.1f} ms")


if __name__ == "__main__":
    win_rates(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
    speed_and_memory()
    hint_times()
