"""Turn the search's steps into real moves, without detours or needless laps of the deck."""

from collections.abc import Iterator
from functools import cache
from time import monotonic
from typing import Self

from klondike_edu.model.cards import SUITED_CARDS
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Flip, Move, Redeal, Transfer
from klondike_edu.players.solver.compact import BIT, KINGS, SUITS, Step, bits, with_twins

CARD = {BIT[card.code]: card for card in SUITED_CARDS}
LOWER = {card: sum(suit[:index]) for suit in SUITS for index, card in enumerate(suit)}
SUIT = {card: sum(suit) for suit in SUITS for card in suit}
DRAW: Move = Draw()
REDEAL: Move = Redeal()
_transfer = cache(lambda card, target: Transfer(CARD[card], target))


def tidy_line(game: Layout, steps: list[Step], deadline: float) -> list[Move]:
    """Go along the steps, keeping each change that still wins and takes no more moves."""
    best = Replay(game).finish(steps)
    assert best is not None, "The search's steps can always be played."
    steps, before = list(steps), None
    while len(best) != before:
        before, replay, done = len(best), Replay(game), 0
        while done < len(steps):
            rest = steps[done:]
            for changed in _changes(replay, rest):
                if monotonic() > deadline:
                    return best
                moves = replay.copy().finish(changed)
                if moves is not None and len(moves) <= len(best):
                    best, steps[done:] = moves, changed
                    break
            if len(steps) - done == len(rest):  # After a cut, look at the same place again.
                replay.play(steps, done)
                done += 1
    return best


def _changes(replay: "Replay", steps: list[Step]) -> Iterator[list[Step]]:
    """Other ways to start these steps: leave something out, or do something nearer first."""
    (card, home), rest = steps[0], steps[1:]
    if (card, not home) in rest:
        back = rest.index((card, not home))
        yield rest[:back] + rest[back + 1 :]
        if not home:
            yield rest
            yield [(card, True), *(step for step in rest if step[0] != card)]
    if wait := replay.wait_for(card):
        waits = [(replay.wait_for(other), index) for index, (other, _) in enumerate(steps)]
        for _, index in sorted((w, i) for w, i in waits if w is not None and w < wait):
            if replay.has_room(steps[index]):
                yield [steps[index], *steps[:index], *steps[index + 1 :]]


class Replay:
    """Real piles, on which steps are played and written down as moves."""

    def __init__(self, game: Layout) -> None:
        self.rules, self.redeals = game.rules, game.redeals_left
        self.names = [pile.name for pile in game.table_piles]
        self.piles = [bits(pile) for pile in game.table_piles]
        self.hidden = sum(sum(bits(p.cards[: p.face_down][: len(p) - 1])) for p in game.table_piles)
        self.home = sum(sum(bits(pile)) for pile in game.suit_piles)
        self.stock = bits(game.discard_pile.cards + game.deck_pile.cards[::-1])
        self.drawn = len(game.discard_pile)
        self.moves: list[Move] = [Flip(p.name) for p in game.table_piles if p.top_is_face_down]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), stock=self.stock[:], moves=self.moves[:])
        twin.piles = [pile[:] for pile in self.piles]
        return twin

    def finish(self, steps: list[Step]) -> list[Move] | None:
        """All the moves, or None if these steps don't win."""
        played = all(self.play(steps, index) for index in range(len(steps)))
        return self.moves if played and not self.stock and not any(self.piles) else None

    def wait_for(self, card: int) -> int | None:
        """How many draws and redeals it takes to get at this card. None if it's out of reach."""
        if card & self.hidden:
            return None
        turns = self._turns_to(card) if card in self.stock else []
        return None if turns is None else len(turns)

    def has_room(self, step: Step) -> bool:
        card, home = step
        return self.home & SUIT[card] == LOWER[card] if home else bool(self._places(card))

    def play(self, steps: list[Step], index: int) -> bool:
        """Play steps[index], or return False and be of no more use."""
        card, home = steps[index]
        if card & self.hidden or not self.has_room(steps[index]):
            return False
        if card in self.stock:
            return self._draw(card) and self._put([card], steps, index)
        if card & self.home:
            self.home -= card
            return self.home & SUIT[card] == LOWER[card] and self._put([card], steps, index)
        number = next(number for number, pile in enumerate(self.piles) if card in pile)
        pile = self.piles[number]
        place = pile.index(card)
        if home and card != pile[-1] and not self.play([(pile[place + 1], False)], 0):
            return False  # What lies on this card has no twin to cross to.
        self._put(pile[place:], steps, index)
        del pile[place:]
        if pile and pile[-1] & self.hidden:
            self.hidden -= pile[-1]
            if not self.rules.auto_flip:
                self.moves.append(Flip(self.names[number]))
        return True

    def _put(self, run: list[int], steps: list[Step], index: int) -> bool:
        card, home = steps[index]
        if home:
            self.home += card
            self.moves.append(_transfer(card, CARD[card].suit.value))
            return True
        place, *others = self._places(card)
        if others and not card & KINGS:  # Keep off the twin that will go home first.
            twins = [(self.piles[number][-1], True) for number in (place, *others)]
            if next(filter(twins.__contains__, steps[index:]), None) == twins[0]:
                place = others[0]
        self.piles[place] += run
        self.moves.append(_transfer(card, self.names[place]))
        return True

    def _draw(self, card: int) -> bool:
        if (turns := self._turns_to(card)) is None:
            return False
        if self.redeals:
            self.redeals -= turns.count(REDEAL)
        self.moves += turns
        self.drawn = self.stock.index(card)
        del self.stock[self.drawn]
        return True

    def _places(self, card: int) -> list[int]:
        if card & KINGS:
            return [number for number, pile in enumerate(self.piles) if not pile]
        parents = with_twins(card) << 4
        return [number for number, pile in enumerate(self.piles) if pile and pile[-1] & parents]

    def _turns_to(self, card: int) -> list[Move] | None:
        """The draws, with at most one redeal, that bring this card to the top of the discard."""
        count, size, draw = self.stock.index(card) + 1, len(self.stock), self.rules.draw
        if count == size or (count >= self.drawn and (count - self.drawn) % draw == 0):
            return [DRAW] * len(range(self.drawn, count, draw))
        if count % draw == 0 and self.redeals != 0:
            return [DRAW] * len(range(self.drawn, size, draw)) + [REDEAL] + [DRAW] * (count // draw)
        return None
