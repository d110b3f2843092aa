"""The positions of any game, found by asking its own piles and variant, on a copy.

Each short cut is taken until it is seen to be unsafe. APART assumes that a pile goes by itself
alone, so that it need be asked only once. LAPS assumes that the count of redeals means nothing, and
a role's name that nobody looks under the top card of such a pile. Two more can be wrong unseen, so
they only serve to find wins: TWINS assumes that piles of one class and role can change places, and
TOPS that a refusal goes by no more than the top card, and the run's first card and length.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache, partial
from operator import attrgetter, call
from random import Random
from typing import Any, NoReturn, cast

from klondike_edu.model.cards import Card, Run
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Flip, Move, Transfer
from klondike_edu.model.piles import CardPile
from klondike_edu.model.snapshot import USUAL, Snapshot
from klondike_edu.model.variant import Klondike, Variant
from klondike_edu.players.quick import QuickGame, lands
from klondike_edu.players.solver.costs import cost_of
from klondike_edu.players.solver.facts import PLAIN, facts
from klondike_edu.players.solver.solution import UNSURE, Undecided
from klondike_edu.student_code.origins import functions_of, is_students
from klondike_edu.student_code.time_limit import watched

APART, LAPS, TWINS, TOPS = "piles apart", "laps uncounted", "twin piles", "top cards"

_MARK, _COST = attrgetter("mark"), attrgetter("cost")

Offer = tuple[int, Run, "Content"]  # A run's number, the run, and what it leaves behind.
Offers = dict[int, Offer]  # By the number that the run is refused under.
Forecast = tuple[Any, int, Any]  # A key if it is sure, a cost, and a Move or (Offer, Content).


class Unsafe(BaseException):
    """A short cut was given up, so the search starts again. `except Exception` lets it by."""


@dataclass(slots=True, eq=False)
class Content:
    """One way in which one pile can lie, and what it has answered."""

    index: int
    pile: CardPile
    mark: int  # 128 random bits, which twins share.
    cost: int
    can_flip: bool
    refuses: set[int]
    gives: Any = None  # Offers, once it has been asked.
    takes: dict[int, "Content"] = field(default_factory=dict)  # By a run's number.


@dataclass(slots=True, eq=False)
class Position:
    """How the piles lie after a `move`."""

    before: Any
    move: Any
    contents: tuple[Content, ...]
    redeals: int
    snapshot: Snapshot | None
    won: bool
    key: int = 0  # The sum of the marks.
    cost: int = 0

    def line(self) -> list[Move]:
        """The moves that lead here."""
        moves, position = [], self
        while position.before:
            moves.append(as_move(position.move))
            position = position.before
        return moves[::-1]


def as_move(move: Move | tuple[Offer, Content]) -> Move:
    return Transfer(move[0][1][0], move[1].pile.name) if isinstance(move, tuple) else move


class Positions:
    """One game under one set of short cuts. `size` is roughly how many bytes have been kept.

    A student's code may never end, so whatever can reach it is `watched`.
    """

    def __init__(self, layout: Layout, cuts: set[str]):
        self._cuts, self.apart, self.size = cuts, APART in cuts, 0
        self.game = game = QuickGame.copy_of(layout)
        self._cost = partial(cost_of, game, {})
        self._variant, dice = layout.rules.variant, Random(0)
        game.rules = replace(layout.rules, variant=deepcopy(self._variant))
        self._piles_only = Layout(replace(game.rules, variant=Klondike()), game.places, game.piles)
        self._mark, self._buried = cache(lambda *_: dice.getrandbits(128)), cache(self._stand_in)
        self._contents, self._numbers = dict[object, Content](), dict[object, int]()
        self._refusals = defaultdict[object, set[int]](set)
        self._asks_one_twin = TOPS in cuts and not is_students(self._variant.refusal)
        self._handle: Any = watched if any(map(_is_reworked, game.piles)) else call
        self.lying: list[Any] = [None] * len(game.piles)
        for index in range(len(game.piles)):
            self._reread(index)
        self.start = self._position(None, None)

    def reach(self, before: Position | None, move: Any) -> Position | None:
        """Make the move of a forecast, unless the variant refuses it."""
        if before is None:
            return self.start
        self.lay_out(before.contents, before.redeals, before.snapshot)
        return watched(self._make, before, move)

    def after(self, position: Position, doubts: bool = False) -> list[Forecast]:
        """Each move that may be legal in the position that was last reached."""
        contents, cost = position.contents, position.cost
        found: list[Forecast] = [(None, cost, m) for m in watched(self.other_moves, contents)]
        self.check_unchanged(contents)
        is_sure = type(self._variant).after_move is Variant.after_move
        for offer, grown in self.transfers(contents, {}, doubts) if self.apart else ():
            rest = offer[2]
            giver, taker = contents[rest.index], contents[grown.index]
            key = position.key + rest.mark + grown.mark - giver.mark - taker.mark
            change = rest.cost + grown.cost - giver.cost - taker.cost
            found.append((key if is_sure else None, cost + change, (offer, grown)))
        self.size += 600 if self.apart else 8000
        return found

    def other_moves(self, contents: Sequence[Content]) -> list[Move]:
        """The legal moves that `transfers` doesn't give, as the piles lie now."""
        game, flips = self.game, [Flip(it.pile.name) for it in contents if it.can_flip]
        moves = [*flips, *game.rules.variant.other_moves(game)]
        moves += () if self.apart else game.legal_transfers()
        return [move for move in moves if move.refusal(game) is None]

    def check_unchanged(self, contents: Sequence[Content]) -> None:
        if self.read() != list(contents) or self.game.rules.variant != self._variant:
            raise Undecided(f"{UNSURE}.")

    def transfers(
        self, contents: Sequence[Content], offers: Offers, doubts: bool = False
    ) -> Iterator[tuple[Offer, Content]]:
        """What these piles take of their own offers and of `offers`. `doubts` puts TOPS to test."""
        offers = offers.copy()
        for giver in contents:
            offers.update(self.gives(giver) if giver.gives is None else giver.gives)
        kinds, takers = set(offers), contents
        if self._asks_one_twin and not doubts:
            takers = [*{content.mark: content for content in reversed(contents)}.values()]
        for taker in takers:
            for kind in kinds if doubts else kinds - taker.refuses:
                offer = offers[kind]
                if offer[2].index == taker.index:
                    continue
                if not (grown := taker.takes.get(offer[0]) or self._offer(taker, offer)):
                    taker.refuses.add(kind)
                elif kind in taker.refuses:
                    self._give_up(TOPS if TOPS in self._cuts else APART)
                else:
                    yield offer, grown

    def gives(self, content: Content) -> Offers:
        """What may be picked up from this pile."""
        if content.gives is None:
            runs = watched(lambda: [tuple(run) for run in self._lay(content).runs()])
            self._check_unchanged(content)
            content.gives = self._handle(self._take_away, content, runs)
        return cast(Offers, content.gives)

    def lay_out(
        self, contents: Sequence[Content], redeals: int, kept: Snapshot | None = None
    ) -> None:
        if kept:
            return watched(kept.restore)
        for now, wanted in zip(self.lying, contents, strict=True):
            if now is not wanted:
                self._lay(wanted)
        self.game.redeals_used = redeals

    def laps(self) -> int:
        """The redeals used, as far as they matter."""
        return self.start.redeals if LAPS in self._cuts else self.game.redeals_used

    def read(self) -> list[Content]:
        """How the piles lie now."""
        for index, (pile, old) in enumerate(zip(self.game.piles, self.lying, strict=True)):
            if not self.apart or pile.__dict__ != old.pile.__dict__:
                self._reread(index)
        return self.lying

    def _make(self, before: Position, move: Any) -> Position | None:
        game, variant = self.game, self.game.rules.variant
        if isinstance(move, tuple):
            (_, run, rest), grown = move
            piles = game.piles[rest.index], game.piles[grown.index]
            if variant.refusal(run, *piles, game) is not None:
                return None
            self._lay(rest)
            self._lay(grown)
            if type(variant).after_move is Variant.after_move:
                return self._position(before, move)
            variant.after_move(game)
        else:
            game.make(move)
        self.read()
        return self._position(before, move)

    def _position(self, before: Position | None, move: Any) -> Position:
        game, snapshot = self.game, None if self.apart else Snapshot(self.game)
        position = Position(before, move, tuple(self.lying), game.redeals_used, snapshot, game.won)
        position.key = sum(map(_MARK, self.lying)) + game.redeals_used * (LAPS not in self._cuts)
        position.cost = sum(map(_COST, self.lying))
        return position

    def _take_away(self, content: Content, runs: list[Run]) -> Offers:
        numbers, offers = self._numbers, Offers()
        for run in [run for run in runs if run and run == content.pile.cards[-len(run) :]]:
            pile = self._lay(content)
            if tuple(pile.take(len(run))) != run:
                self._give_up(APART)
            if self.game.rules.auto_flip and pile in self.game.table_piles:
                pile.turn_up()
            number = kind = numbers.setdefault(tuple(map(id, run)), len(numbers))
            if TOPS in self._cuts:
                kind = numbers.setdefault((len(run), id(run[0])), len(numbers))
            offers[kind] = number, run, self._reread(content.index)
        return offers

    def _offer(self, content: Content, offer: Offer) -> Content | None:
        pile, self.size = self._lay(content), self.size + 60
        is_welcome = watched(lands, offer[1], None, pile, self._piles_only)
        self._check_unchanged(content)
        if not is_welcome:
            return None
        if pile is self.game.deck_pile:  # That would use up a redeal.
            self._give_up(APART)
        self._handle(pile.add, offer[1])
        content.takes[offer[0]] = grown = self._reread(content.index)
        return grown

    def _check_unchanged(self, content: Content) -> None:
        if self.game.piles[content.index].__dict__ != content.pile.__dict__:
            raise Undecided(f"{UNSURE}.")

    def _lay(self, content: Content) -> CardPile:
        pile, self.lying[content.index] = self.game.piles[content.index], content
        pile.__dict__ = content.pile.__dict__.copy()  # With APART, each value is plain.
        return pile

    def _reread(self, index: int) -> Content:
        content: Content = self._handle(self._content, index)
        self.lying[index] = content
        if self.apart:
            self._lay(content)
        return content

    def _content(self, index: int) -> Content:
        game, pile, role = self.game, self.game.piles[index], self.game.places[index].role
        own = [(key, it) for key, it in vars(pile).items() if key not in USUAL or type(it) is list]
        own += [(slot, getattr(pile, slot)) for slot in map(str, pile.__slots__)]
        if own and self.apart and (pile.__slots__ or not all(isinstance(v, PLAIN) for _, v in own)):
            self._give_up(APART)
        cards, hidden = pile.cards, pile.face_down
        if self.apart and role in self._cuts and len(cards) > 1 and not hidden:
            cards = (self._buried(role),) * (len(cards) - 1) + cards[-1:]
        memory = tuple(facts(sorted(own), [game, *game.piles])) if own else ()
        shape = hidden, getattr(pile, "suit", None), memory, *map(id, cards)
        if (content := self._contents.get((index, shape))) is None:
            is_twin = TWINS in self._cuts and role not in ("deck", "discard")
            kind, is_covered = (type(pile), role) if is_twin else index, pile.top_is_face_down
            face = kind, is_covered, *shape[1:3], id(pile.top)
            content = self._contents[index, shape] = Content(
                index,
                pile.holding(cards),
                self._mark(kind, shape),
                self._cost(pile, role),
                can_flip=is_covered and role == "table",
                refuses=self._refusals[face] if TOPS in self._cuts else set(),
            )
            self.size += 1500 + 40 * len(pile) + 150 * len(memory)
        return content

    def _stand_in(self, role: str) -> Card:
        """A card that can't be looked at, to lie in the place of those under the top one."""
        buried = type("Buried", (Card,), {"__getattribute__": lambda *_: self._give_up(role)})
        return object.__new__(buried)

    def _give_up(self, cut: str) -> NoReturn:
        self._cuts -= {cut, TWINS} if cut == APART and TOPS not in self._cuts else {cut}
        raise Unsafe


def _is_reworked(pile: CardPile) -> bool:
    """Has a student changed more than its rules, such as how it adds cards?"""
    names = set(dir(CardPile)) - {"__init__", "refusal", "runs"}
    return any(any(map(is_students, functions_of(getattr(type(pile), name)))) for name in names)
