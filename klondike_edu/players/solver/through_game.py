"""The slow search, for games that don't fit the compact rules: it asks a copy of the game."""

import random
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, takewhile
from time import monotonic

from klondike_edu.model.cards import CARDS_BY_CODE, codes
from klondike_edu.model.game import Game
from klondike_edu.model.moves import Draw, Flip, IllegalMove, Move, Redeal, Transfer
from klondike_edu.model.piles import CardPile, TablePile
from klondike_edu.model.scoring import VegasScoring
from klondike_edu.players.solver.compact import fits, standard_piles
from klondike_edu.players.solver.search import search_compact
from klondike_edu.players.solver.solution import OUT_OF_ROOM, OUT_OF_TIME, Undecided

MAX_WAITING = 300_000
UNRELIABLE = "A pile shuffles, or changes in a way that undo can't put back, so no search is sure."
TURNS = (Draw(), Redeal())
USUAL_ATTRIBUTES = set(vars(TablePile("table1")))

Snapshot = tuple[tuple[CardPile, ...], int | None]  # The piles, and the redeals left.
Trail = tuple["Trail", Move] | None  # The moves so far: all but the last, and the last.


class Scratch:
    """A copy of a game that can jump to any position in which it has been."""

    def __init__(self, game: Game) -> None:
        # No scoring of a student's runs here, and the redeals are counted outside the copy.
        self.game = Game.from_position(
            "", replace(game.rules, redeals=None, scoring=VegasScoring())
        )
        self.standard = standard_piles(game.rules)
        piles = game.piles
        if not self.standard:  # A student's pile may hold a list, which must not be shared.
            piles = deepcopy(piles, {id(card): card for card in CARDS_BY_CODE.values()})
        self.start = tuple(pile.copy() for pile in piles), game.redeals_left
        self.jump(self.start)
        self._at_first = self.key(), random.getstate()

    def is_reliable(self) -> bool:
        """False if a student's pile has left a move to chance, or changed for good."""
        if self.standard:
            return True
        self.jump(self.start)
        return self._at_first == (self.key(), random.getstate())

    def jump(self, snapshot: Snapshot) -> None:
        piles, self.redeals = snapshot
        self.game.restart()  # Or its history would grow without end.
        for pile, saved in zip(self.game.piles, piles, strict=True):
            pile.restore(saved)

    def snapshot(self) -> Snapshot:
        return tuple(pile.copy() for pile in self.game.piles), self.redeals

    def legal_moves(self) -> list[Move]:
        return [m for m in self.game.legal_moves() if self.redeals != 0 or m != Redeal()]

    def move(self, move: Move) -> None:
        if self.redeals is not None and move == Redeal():
            if self.redeals == 0:
                raise IllegalMove("There are no redeals left.")
            self.redeals -= 1
        self.game.move(move)

    def key(self) -> str:
        """Text that is the same for two positions only if their piles are as good as equal."""
        piles = [f"{pile.face_down} {codes(pile.cards)}" for pile in self.game.piles]
        if self.standard:
            piles[6:] = sorted(piles[6:])  # The kit's table piles are all alike.
        else:
            for pile in self.game.piles:
                piles += [
                    repr(item) for item in vars(pile).items() if item[0] not in USUAL_ATTRIBUTES
                ]
        return "/".join(piles)


def search_game(game: Game, deadline: float, tidy_until: float) -> list[Move] | None:
    """The moves that win, or None if there are none. The most promising move is tried first."""
    scratch = Scratch(game)
    seen, ticket = set[tuple[str, int | None]](), count()
    waiting: list[tuple[int, int, Snapshot, Trail]] = [(0, 0, scratch.start, None)]
    while waiting:
        if monotonic() > deadline:
            raise Undecided(OUT_OF_TIME)
        if len(waiting) + 10 * len(seen) > MAX_WAITING:
            raise Undecided(OUT_OF_ROOM)
        if not scratch.is_reliable():
            raise Undecided(UNRELIABLE)
        cost, _, snapshot, trail = heappop(waiting)
        scratch.jump(snapshot)
        if trail:
            scratch.move(trail[1])
        if (key := (scratch.key(), scratch.redeals)) in seen:
            continue
        seen.add(key)
        if scratch.game.won:
            return _shorten(scratch, _unwind(trail), tidy_until)
        if scratch.standard and fits(scratch.game):  # The odd runs are gone: now go fast.
            rules = replace(scratch.game.rules, redeals=scratch.redeals)
            rest = Game.from_position(scratch.game.position(), rules)
            if (moves := search_compact(rest, deadline, tidy_until)) is not None:
                return _shorten(scratch, _unwind(trail) + moves, tidy_until)
            continue
        snapshot = scratch.snapshot()
        for move in scratch.legal_moves():
            entry = cost + _cost(move, scratch.game), -next(ticket), snapshot, (trail, move)
            heappush(waiting, entry)
    if not scratch.is_reliable():
        raise Undecided(UNRELIABLE)
    return None


def _cost(move: Move, game: Game) -> int:
    """Below zero for a move that seems to bring the win closer."""
    if not isinstance(move, Transfer):
        return -1 if isinstance(move, Flip) else 1
    source, target = move.piles(game)
    if source in game.suit_piles:
        return 60
    cost = -20 if target in game.suit_piles else 15
    if source is game.discard_pile:
        return cost - 25
    return cost - 50 if source.face_down and source.face_up[:1] == (move.card,) else cost


def _unwind(trail: Trail) -> list[Move]:
    moves = []
    while trail:
        trail, move = trail
        moves.append(move)
    return moves[::-1]


def _shorten(scratch: Scratch, moves: list[Move], deadline: float) -> list[Move]:
    """Go along the moves, leaving out those that the win can do without."""
    if not scratch.is_reliable():
        raise Undecided(UNRELIABLE)
    before = None
    while len(moves) != before:
        before, here, done = len(moves), scratch.start, 0
        while done < len(moves):
            for rest in _cuts(moves[done:]):
                if monotonic() > deadline:
                    return moves
                if _wins(scratch, here, rest):
                    moves[done:] = rest
                    break
            else:
                scratch.jump(here)
                scratch.move(moves[done])
                here, done = scratch.snapshot(), done + 1
    return moves


def _cuts(moves: list[Move]) -> Iterator[list[Move]]:
    """These moves without the first, without it and its card's next, or without an idle lap."""
    first, *rest = moves
    yield rest
    if isinstance(first, Transfer):
        again = [i for i, m in enumerate(rest) if isinstance(m, Transfer) and m.card == first.card]
        yield from (rest[:index] + rest[index + 1 :] for index in again[:1])
    elif Redeal() in (turns := list(takewhile(lambda move: move in TURNS, moves))):
        yield from (moves[end:] for end in range(turns.index(Redeal()) + 1, len(turns) + 1))


def _wins(scratch: Scratch, start: Snapshot, moves: list[Move]) -> bool:
    scratch.jump(start)
    try:
        for move in moves:
            scratch.move(move)
    except IllegalMove:
        return False
    return scratch.game.won
