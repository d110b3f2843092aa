"""Tries every position of a game like Golf, thousands at a time.

A pile that takes nothing and gives one run after another is a chain. How far each chain has got is
a few bits of a `code`, and all the codes that go with the same other piles make a move together.
Wherever the game proves to be of another kind, the sweep ends as Undecided.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Generator
from functools import cache
from itertools import count
from typing import Any

from klondike_edu.model.moves import Move
from klondike_edu.model.piles import CardPile
from klondike_edu.players.solver.positions import Content, Offers, Positions, as_move
from klondike_edu.players.solver.solution import Undecided
from klondike_edu.student_code.time_limit import watched

MAX_BYTES = 100_000_000
MAX_CODES = 2**24

Search = Generator[float, None, list[Move] | None]  # As it goes, it tells its effort.
Rest = tuple[int, tuple[Content, ...]]  # The redeals used, and the piles with each chain as dealt.
Step = tuple[Any, Rest, int, int, int]  # A move and its result. If code & a == b, add c to it.


class Sweep:
    def __init__(self, positions: Positions) -> None:
        if not positions.apart:
            raise Undecided
        self._positions, self._game = positions, positions.game
        self._steps = cache(self._find_steps)
        self._spies = [self._spy(index, pile) for index, pile in enumerate(self._game.piles)]
        self._touched, self._offers, unit = set[int](), Offers(), 1
        self._masks, self._links = dict[int, int](), dict[Content, tuple[int, int]]()
        chains = [self._chain(content) for content in positions.start.contents]
        offers = {n: it for chain in chains for link in chain for n, it in link.gives.items()}
        for chain in [chain for chain in chains if chain[1:] and not self._take(chain, offers)]:
            self._masks[chain[0].index] = mask = unit * (2 ** (len(chain) - 1).bit_length() - 1)
            for number, link in enumerate(chain):
                self._links[link] = number * unit, unit
                self._offers |= link.gives
            unit += mask
        if unit > MAX_CODES or 2 * len(self._links) < sum(map(len, self._game.piles)):
            raise Undecided  # It would never end, or have too few codes to move together.
        # By the bits that is_won went by, and whether it went by other piles too.
        self._not_won = defaultdict[tuple[int, bool], Any](lambda: defaultdict(set))

    def search(self) -> Search:
        positions, seen = self._positions, defaultdict[Rest, dict[int, Any]](dict)
        level = {(positions.start.redeals, positions.start.contents): {0}}
        for depth in count():
            following, held = defaultdict[Rest, set[int]](set), sum(map(len, level.values()))
            for rest, codes in level.items():
                codes.difference_update(*seen[rest].values())
                seen[rest][depth] = array("Q", listed := list(codes))
                for code in self._unjudged(rest, listed):
                    if self._unjudged(rest, [code]) and self._is_won(rest, code):
                        return self._line(seen, depth, rest, code)
                    yield 1
                for _, result, mask, bits, change in self._steps(rest) if codes else ():
                    if new := [code + change for code in listed if code & mask == bits]:
                        following[result].update(new)
                        held += len(new)
                positions.size += 2000 + 8 * len(codes)
                if positions.size + 80 * held > MAX_BYTES:
                    raise Undecided
                yield 2 + len(codes) // 100
            if not (level := following):
                break
        others = {it for _, contents in seen for it in contents} - self._links.keys()
        offers = self._offers | {n: it for other in others for n, it in other.gives.items()}
        if self._take(list(self._links), offers):
            raise Undecided
        return None

    def _chain(self, content: Content) -> list[Content]:
        """The ways that this pile will lie, if it has never more than one move."""
        chain = [content]
        while len(offers := self._positions.gives(chain[-1])) == 1 and len(chain) <= 52:
            chain += [rest for _, _, rest in offers.values()]
        is_drawn_on = self._game.piles[content.index] is self._game.discard_pile
        return [] if offers or is_drawn_on or any(link.can_flip for link in chain) else chain

    def _take(self, links: list[Content], offers: Offers) -> bool:
        return any(any(self._positions.transfers([link], offers)) for link in links)

    def _find_steps(self, rest: Rest) -> list[Step]:
        positions, (redeals, contents), steps = self._positions, rest, list[Step]()
        positions.lay_out(contents, redeals)
        self._touched.clear()
        moves = self._spying(positions.other_moves, contents)
        positions.check_unchanged(contents)
        for move in moves:
            positions.lay_out(contents, redeals)
            self._spying(self._game.make, move)
            steps.append((move, (positions.laps(), tuple(positions.read())), 0, 0, 0))
            self._touched |= {it.index for it in positions.lying if it is not contents[it.index]}
        if self._touched & self._masks.keys():
            raise Undecided
        others = [content for content in contents if content.index not in self._masks]
        for offer, grown in positions.transfers(others, self._offers):
            after, left = list(contents), offer[2]
            after[grown.index] = grown
            if left in self._links:
                bits, unit = self._links[left]
                change = self._masks[left.index], bits - unit, unit
            else:
                after[left.index], change = left, (0, 0, 0)
            steps.append(((offer, grown), (redeals, tuple(after)), *change))
        return steps

    def _unjudged(self, rest: Rest, codes: list[int]) -> list[int]:
        for (mask, by_rest), answers in self._not_won.items():
            known = answers[rest if by_rest else rest[0]]
            codes = [code for code in codes if code & mask not in known]
        return codes

    def _is_won(self, rest: Rest, code: int) -> bool:
        contents = list(rest[1])
        for link, (bits, _) in self._links.items():
            if code & self._masks[link.index] == bits:
                contents[link.index] = link
        self._positions.lay_out(contents, rest[0])
        self._touched.clear()
        is_won = bool(self._spying(lambda: self._game.won))
        self._positions.check_unchanged(contents)
        mask = sum(self._masks.get(index, 0) for index in self._touched)
        by_rest = not self._touched <= self._masks.keys()
        self._not_won[mask, by_rest][rest if by_rest else rest[0]].add(code & mask)
        return is_won

    def _line(self, seen: dict[Rest, Any], depth: int, rest: Rest, code: int) -> list[Move]:
        moves = list[Move]()
        for level in reversed(range(depth)):
            move, rest, code = next(
                (move, before, code - change)
                for before, levels in seen.items()
                if levels.get(level)
                for move, result, mask, bits, change in self._steps(before)
                if result == rest and (code - change) & mask == bits
                if code - change in levels[level]
            )
            moves.insert(0, as_move(move))
        return moves

    def _spy(self, index: int, pile: CardPile) -> tuple[Any, type, type]:
        """The pile, its class, and a subclass that notes the first look at it."""

        def look(_: CardPile, name: str) -> Any:
            self._touched.add(index)
            pile.__class__ = real
            return getattr(pile, name)

        real = type(pile)
        return pile, real, type(real.__name__, (real,), {"__getattribute__": look})

    def _spying(self, action: Callable[..., Any], *arguments: Any) -> Any:
        for pile, _, spy in self._spies:
            pile.__class__ = spy
        answer = watched(action, *arguments)
        for pile, real, _ in self._spies:
            pile.__class__ = real
        return answer
