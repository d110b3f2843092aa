"""Win rates, speed and memory of the automatic players, and of following hints.

    python benchmarks/players.py wins [--deals 1000] [--draw 3] [--save FILE.csv]
    python benchmarks/players.py hints [--deals 1000] [--draw 3]
    python benchmarks/players.py speed

The players were tuned on deals from 100,001 up. This plays deals from 1.
"""

import argparse
import csv
import gc
import statistics
import time
import tracemalloc
from pathlib import Path

import psutil

from klondike_edu import Game, GreedyPlayer, RandomPlayer, Rules, SmartPlayer, hint, simulate
from klondike_edu.players.look_ahead import LookAheadPlayer

PATIENT = 3600  # Seconds for a move, so that a busy machine changes no result.


def win_rates(deals, rules, cores, file):
    rows = [("player", "deal", "won", "suit_cards")]
    for player in (LookAheadPlayer(), SmartPlayer(), GreedyPlayer(), RandomPlayer()):
        before = cpu_seconds()
        results = simulate(player, deals, rules, cores=cores, seconds=PATIENT)
        print(results)
        print(f"  {(cpu_seconds() - before) / len(deals):.3f} CPU seconds a game", flush=True)
        rows += [(results.player, r.deal, int(r.won), r.suit_cards) for r in results.records]
        if file:
            with file.open("w", encoding="utf-8", newline="") as stream:
                csv.writer(stream, lineterminator="\n").writerows(rows)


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


def follow_hints(deals, rules):
    times, wins = [], 0
    for deal in deals:
        game, advice = Game(deal, rules), True
        while advice:
            start = time.process_time()
            advice = hint(game)
            times.append(1000 * (time.process_time() - start))
            if advice:
                game.move(advice.move)
        wins += game.won
    print(f"Following hints wins {wins} of {len(deals)} games.")
    print(f"CPU time of a hint: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["wins", "hints", "speed"])
    parser.add_argument("--deals", type=int, default=1000, help="how many deals (default 1000)")
    parser.add_argument("--draw", type=int, default=3, help="cards per draw (default 3)")
    parser.add_argument("--cores", type=int, help="how many games at once (default: all cores)")
    parser.add_argument("--save", type=Path, help="a CSV file for the result of every game")
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    if args.save and not args.save.parent.is_dir():
        parser.error(f"there is no folder {args.save.parent} to save in")
    deals, rules = range(1, args.deals + 1), Rules(draw=args.draw)
    if args.what == "wins":
        win_rates(deals, rules, args.cores, args.save)
    elif args.what == "hints":
        follow_hints(deals, rules)
    else:
        speed_and_memory()


if __name__ == "__main__":
    main()
