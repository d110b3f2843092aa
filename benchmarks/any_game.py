"""How many deals of other games does the solver decide, and how does fc-solve compare?

    python benchmarks/any_game.py [GAME ...] [--deals 20] [--first 1] [--seconds 3] [--hints]
    python benchmarks/any_game.py GAME --memory

Both are charged only their CPU time. fc-solve is in Debian's freecell-solver-bin; without it, its
rows are left out. The search was tuned on other deals, from 100,001 up.
"""

import argparse
import shutil
import statistics
import subprocess
import time
from collections import Counter

import games

from klondike_edu import Game, Rules, hint, solve
from klondike_edu.model.cards import codes
from klondike_edu.players.solver import any_game, solving
from klondike_edu.variants import FreeCell, Spiderette

# Each game, with what its table piles build by and what may start one, if fc-solve can play it.
GAMES = {
    FreeCell: ("alternate_color", "any"),
    games.TwoCells: ("alternate_color", "any"),
    games.OneCell: ("alternate_color", "any"),
    games.BakersGame: ("suit", "any"),
    games.EightOff: ("suit", "kings"),
    games.SeahavenTowers: ("suit", "kings"),
    games.BeleagueredCastle: ("rank", "any"),
    games.Golf: None,
    games.Yukon: None,
    Spiderette: None,
    games.ShortFreeCell: ("alternate_color", "any"),
    games.ShortBakers: ("suit", "any"),
    games.ShortGolf: None,
    games.Forecell: ("alternate_color", "kings"),
    games.Penguin: None,
    games.KingAlbert: None,
    games.BlackHole: None,
}


def ours(game, seconds):
    start = time.process_time()
    solution = solve(game, seconds)
    spent = time.process_time() - start
    for move in solution.moves:
        game.move(move)
    if game.won != (solution.verdict == "winnable"):
        raise SystemExit(f"The line for deal {game.deal} doesn't win.")
    game.restart()
    return solution.verdict, spent


def fc_solve(game, built_by, filled_by, options=""):
    import resource  # Not on Windows, and neither is Debian's fc-solve.

    cells = game.piles_with_role("cell")
    homes = [f"{pile.top.code[1]}-{pile.top.code[0]}" for pile in game.suit_piles if pile.cards]
    lines = [f"Foundations: {' '.join(homes)}"] * bool(homes)
    lines += [f"Freecells: {codes(card for cell in cells for card in cell)}"] * any(cells)
    lines += [codes(pile.cards) for pile in game.table_piles]
    command = f"fc-solve --max-iters 300000 --freecells-num {len(cells)} "
    command += f"--stacks-num {len(game.table_piles)} --sequences-are-built-by {built_by} "
    command += f"--empty-stacks-filled-by {filled_by} {options}"
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    board = "\n".join(lines) + "\n"
    said = subprocess.run(command.split(), input=board, capture_output=True, text=True).stdout
    spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    words = {"is solveable": "winnable", "checked is 300000": "unknown", "not solve": "unwinnable"}
    verdict = next(verdict for word, verdict in words.items() if word in said)
    if verdict == "unwinnable" and not options:  # Its usual moves miss some wins, and these don't.
        verdict, more = fc_solve(game, built_by, filled_by, "--tests-order 01ABCDE")
        spent += more
    return verdict, spent


def summary(results):
    counts, times = Counter(verdict for verdict, _ in results), [spent for _, spent in results]
    verdicts = ", ".join(f"{counts[word]} {word}" for word in ("winnable", "unwinnable", "unknown"))
    return (
        f"{verdicts}; median {statistics.median(times):.3f} s, mean {statistics.mean(times):.3f} s"
    )


def measure(kind, deals, seconds):
    dealt = [Game(deal, Rules(variant=kind())) for deal in deals]
    results = [ours(game, seconds) for game in dealt]
    print(f"  solve: {summary(results)}", flush=True)
    if GAMES[kind] and shutil.which("fc-solve"):
        theirs = [fc_solve(game, *GAMES[kind]) for game in dealt]
        pairs = list(zip(deals, results, theirs, strict=True))
        clashes = [deal for deal, a, b in pairs if {a[0], b[0]} == {"winnable", "unwinnable"}]
        print(f"  fc-solve: {summary(theirs)}; they disagree on {clashes or 'no deal'}")
        print(f"  won by either: {sum('winnable' in (a[0], b[0]) for _, a, b in pairs)}")


def follow_hints(kind, deals):
    times, wins = [], 0
    for deal in deals:
        game, advice = Game(deal, Rules(variant=kind())), True
        while advice:
            start = time.process_time()
            advice = hint(game)
            times.append(time.process_time() - start)
            if advice:
                game.move(advice.move)
        wins += game.won
    print(f"  following hints wins {wins}; the slowest hint took {max(times):.2f} s")


def fill_memory(kind, deal):
    """Search a game that nobody can win until the solver has no more room."""
    import resource

    class Hopeless(kind):
        def is_won(self, layout):
            return False

    solution = solve(Game(deal, Rules(variant=Hopeless())), 600)
    print(f"  {solution}\n  peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")


def main():
    by_name = {kind.__name__: kind for kind in GAMES}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", help=f"any of {', '.join(by_name)} (default: all)")
    parser.add_argument("--deals", type=int, default=20, help="how many deals (default 20)")
    parser.add_argument("--first", type=int, default=1, help="the first deal (default 1)")
    parser.add_argument("--seconds", type=float, default=3, help="for each deal (default 3)")
    parser.add_argument("--hints", action="store_true", help="follow hints instead")
    parser.add_argument("--memory", action="store_true", help="measure memory instead")
    args = parser.parse_args()
    if min(args.deals, args.first) < 1 or not by_name.keys() >= set(args.games):
        parser.error("give at least 1 deal, from deal 1 up, and only the games that --help lists")
    any_game.monotonic = solving.monotonic = time.process_time
    deals = range(args.first, args.first + args.deals)
    for name in args.games or by_name:
        print(f"{name}, deals {deals[0]} to {deals[-1]}")
        if args.memory:
            fill_memory(by_name[name], args.first)
        elif args.hints:
            follow_hints(by_name[name], deals)
        else:
            measure(by_name[name], deals, args.seconds)


if __name__ == "__main__":
    main()
