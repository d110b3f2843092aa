"""Win rates, speed and memory of the automatic players, and of following hints.

    python benchmarks/players.py wins [--deals 1000] [--draw 3] [--players ...] [--save FILE.csv]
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

from klondike_edu import (
    Game,
    GreedyPlayer,
    LookAheadPlayer,
    RandomPlayer,
    Rules,
    SmartPlayer,
    hint,
    simulate,
)
from klondike_edu.players.simulation.referee import Record
from klondike_edu.players.simulation.results import Results

PLAYERS = {
    kind.__name__: kind() for kind in (RandomPlayer, GreedyPlayer, SmartPlayer, LookAheadPlayer)
}
COLUMNS = ["player", "draw", "deal", "ending", "moves", "suit_cards"]
BATCH = 25
PATIENT = 3600  # Seconds for a move, so that a busy machine changes no result.


def win_rates(names, deals, rules, cores, file):
    """Games that the file already holds are not played again, so a stopped run can go on."""
    rows = []
    if file and file.exists():
        rows = list(csv.reader(file.read_text("utf-8").splitlines()))[1:]
    for name in names:
        key = [name, str(rules.draw)]
        done = {int(row[2]) for row in rows if row[:2] == key}
        left = [deal for deal in deals if deal not in done]
        before = cpu_seconds()
        for at in range(0, len(left), BATCH):
            batch = left[at : at + BATCH]
            for r in simulate(PLAYERS[name], batch, rules, cores=cores, seconds=PATIENT).records:
                rows.append([*key, r.deal, r.ending, r.moves, r.suit_cards])
            if file:
                with file.open("w", encoding="utf-8", newline="") as stream:
                    csv.writer(stream, lineterminator="\n").writerows([COLUMNS, *rows])
        games = [row[2:] for row in rows if row[:2] == key and int(row[2]) in deals]
        records = (Record(int(deal), end, int(n), int(home)) for deal, end, n, home in games)
        print(Results(name, rules, tuple(records)))
        if left:
            print(f"  {(cpu_seconds() - before) / len(left):.3f} CPU seconds a game", flush=True)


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
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--cores", type=int, help="how many games at once (default: all cores)")
    parser.add_argument("--save", type=Path, help="a CSV file for the result of every game")
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    if args.save and not args.save.parent.is_dir():
        parser.error(f"there is no folder {args.save.parent} to save in")
    deals, rules = range(1, args.deals + 1), Rules(draw=args.draw)
    if args.what == "wins":
        win_rates(args.players, deals, rules, args.cores, args.save)
    elif args.what == "hints":
        follow_hints(deals, rules)
    else:
        speed_and_memory()


if __name__ == "__main__":
    main()
