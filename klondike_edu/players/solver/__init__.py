"""Can this game still be won, by someone who knows every card?

Read it in this order: solution, solving, compact, search, dead_ends, line for Klondike;
then any_game, positions, costs, sweep and facts for every other game.
"""

from klondike_edu.players.solver.solution import Solution
from klondike_edu.players.solver.solving import last_winnable, solve, winnable_deal

__all__ = ["Solution", "last_winnable", "solve", "winnable_deal"]
