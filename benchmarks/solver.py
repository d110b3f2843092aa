"""How many deals does the solver decide in a second each, and how many does pyksolve?

    python benchmarks/solver.py [--deals 100] [--draw 1 3] [--pyksolve fast minimal]

Both are charged only their CPU time, so a busy machine does no harm. To measure another release,
put its folder in PYTHONPATH.
pyksolve is needed only here (`pip install pyksolve`). Without it, its rows are left out.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from importlib.util import find_spec

from klondike_edu import Game, Rules
from klondike_edu.model.cards import codes
from klondike_edu.players.solver import solve

SECONDS = 1.0


def ours(games: list[Game]) -> list[str]:
    verdicts, lengths, longest = [], [], 0.0
    for game in games:
        start = time.process_time()
        solution = solve(game, SECONDS)
        longest = max(longest, time.process_time() - start)
        verdicts.append(solution.verdict)
        if solution.verdict == "winnable":
            lengths.append(len(solution.moves))
            for move in solution.moves:
                game.move(move)
            if not game.won:
                raise SystemExit(f"The line for deal {game.deal} doesn't win.")
            game.restart()
    print(f"  solve: {summary(verdicts)}; longest call {longest:.2f} s")
    print(
        "    left open:", *(g.deal for g, v in zip(games, verdicts, strict=True) if v == "unknown")
    )
    if lengths:
        print(f"    moves in a line: median {statistics.median(lengths):.0f}, most {max(lengths)}")
    return verdicts


def pyksolve(games: list[Game], mode: str, our_verdicts: list[str]) -> None:
    results = [ask_pyksolve(game, mode) for game in games]
    in_time = [verdict if spent <= SECONDS else "unknown" for verdict, spent in results]
    at_best = [verdict for verdict, _ in results]
    pairs = zip(at_best, our_verdicts, strict=True)
    clashes = sum({*pair} == {"winnable", "unwinnable"} for pair in pairs)
    print(f"  pyksolve {mode} (contradicts solve on {clashes}):")
    for label, verdicts in [("in a second", in_time), ("with its earlier tries free", at_best)]:
        ratio = decided(our_verdicts) / max(decided(verdicts), 1)
        print(f"    {label}: {summary(verdicts)}; solve decides {ratio:.2f} times as many")


def ask_pyksolve(game: Game, mode: str) -> tuple[str, float]:
    """Its verdict, and the CPU time of all its tries.

    It can limit states but not time, and goes on improving a win until the limit. So no one limit
    suits all deals: it gets tries with a doubling limit, while a try can still fit in a second.
    """
    limit, spent = 25_000, 0.0
    while True:
        result, seconds = run_pyksolve(game, mode, limit)
        limit, spent = 2 * limit, spent + seconds
        if "Solved" in result and seconds <= SECONDS:
            return "winnable", spent
        # The fast mode leaves moves out, so its "Impossible" proves nothing.
        if (result, mode) == ("Impossible", "minimal") and seconds <= SECONDS:
            return "unwinnable", spent
        if result != "CouldNotComplete" or seconds > SECONDS / 2:
            return "unknown", spent


def run_pyksolve(game: Game, mode: str, limit: int) -> tuple[str, float]:
    from pyksolve.solver import Solitaire

    # It takes the cards in the order of dealing, each as its rank and the number of its suit.
    cards = [pile.cards[row] for row in range(7) for pile in game.table_piles[row:]]
    cards += reversed(game.deck_pile.cards)
    solitaire = Solitaire()
    solitaire.draw_count = game.rules.draw
    solitaire.load_solitaire("".join(f"{c.rank:02}{'CDHS'.index(c.code[1]) + 1}" for c in cards))
    solitaire.reset_game()
    if codes(cards[28:]) not in solitaire.get_pysol():
        raise SystemExit(f"pyksolve misread deal {game.deal}.")
    start = time.process_time()
    result = solitaire.solve_fast(0, 0, limit) if mode == "fast" else solitaire.solve_minimal(limit)
    return result.name, time.process_time() - start


def decided(verdicts: list[str]) -> int:
    return len(verdicts) - verdicts.count("unknown")


def summary(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    share = (
        f"decided {decided(verdicts)} of {len(verdicts)} ({decided(verdicts) / len(verdicts):.1%})"
    )
    return f"{share}: {counts['winnable']} winnable, {counts['unwinnable']} unwinnable"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=100, help="how many deals (default 100)")
    parser.add_argument("--first", type=int, default=1, help="the first deal's number")
    parser.add_argument("--draw", type=int, nargs="+", default=[3, 1], help="cards per draw")
    parser.add_argument(
        "--pyksolve",
        nargs="*",
        choices=["fast", "minimal"],
        default=["fast", "minimal"],
        help="its modes",
    )
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    if args.pyksolve and not find_spec("pyksolve"):
        print("pyksolve isn't installed, so there is no comparison.")
        args.pyksolve = []
    for name, module in list(sys.modules.items()):
        if name.startswith("klondike_edu.players.solver") and hasattr(module, "monotonic"):
            module.monotonic = time.process_time
    deals = range(args.first, args.first + args.deals)
    for draw in args.draw:
        print(f"Drawing {draw}, deals {deals[0]} to {deals[-1]}, {SECONDS:g} s each")
        games = [Game(deal, Rules(draw=draw)) for deal in deals]
        verdicts = ours(games)
        for mode in args.pyksolve:
            pyksolve(games, mode, verdicts)


if __name__ == "__main__":
    main()
