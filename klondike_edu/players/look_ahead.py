"""A player that imagines the hidden cards in several ways, and tries its options in each.

Nothing new can be learnt until a card is uncovered. So an option is a whole line of moves that
ends by uncovering one, with no move in it that could wait until that card has been seen.

All the effort is counted in states of the solver's compact rules, and never in seconds.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import sqrt

from klondike_edu.model.cards import JOKERS, SUITED_CARDS, UNSEEN
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Move
from klondike_edu.model.values import require
from klondike_edu.model.view import View
from klondike_edu.players.player import Player, require_klondike
from klondike_edu.players.quick import QuickLayout
from klondike_edu.players.smart import Intention, SmartPlayer, planned_moves
from klondike_edu.players.solver.compact import (
    ALL,
    STOCK,
    UNMOVED,
    Compact,
    State,
    Step,
    bits,
    fits,
)
from klondike_edu.players.solver.dead_ends import DeadEnds
from klondike_edu.players.solver.line import Replay
from klondike_edu.players.solver.search import Trail, explore, step_between, steps_to
from klondike_edu.players.tactics import can_wait

# How much effort goes into one choice.
LAYOUTS = 24  # Ways that the hidden cards could lie.
TRIAL_STATES = 60  # For one option in one layout.
NEAR_STATES = 200  # For finding options,
FAR_STATES = 5000  # or for finding any at all.
MAX_OPTIONS = 8
MAX_ALIKE = 3  # Options that end in the same step.

# What an option scores in one layout.
ALL_UNCOVERED = 90
PER_HIDDEN_CARD = -10  # For each that the trial fails to uncover.
PER_STEP = -6  # A short line leaves more choices open.
PER_CARD_BELOW = 3  # A deep pile needs an early start.
HOPELESS = 150  # How far behind an option may fall, times the square root of the layouts tried.

PLACES = ALL | ALL << UNMOVED | ALL << STOCK  # All of a state but how far the deck is drawn.


@dataclass
class Option:
    """Steps that end by uncovering a card, and how they have done so far."""

    steps: list[Step]
    state: State
    bonus: int
    score: int = 0
    times_best: int = 0


@dataclass(frozen=True)
class Choice:
    """Moves that uncover a card, or else win. With no rival, they needed no layouts."""

    moves: list[Move]
    times_best: int = 0
    layouts: int = 0


class LookAheadPlayer(Player):
    """Draws through the deck pile to learn it, and then looks ahead before each card it uncovers.

    The same seed gives the same games. Where it can't look ahead, it plays as SmartPlayer does.
    """

    def __init__(self, seed: int = 0) -> None:
        require(type(seed) is int, "seed", "a whole number, like 0 or 7", seed)
        self._seed = seed
        self._smart = SmartPlayer()
        self._intention = Intention()

    def choose(self, view: View) -> Move | None:
        require_klondike(view.rules, "LookAheadPlayer")
        if not self._intention.holds(view):
            self._intention, is_deck_known = Intention(), UNSEEN not in view.deck_pile.cards
            if not can_look_ahead(view) or not (is_deck_known or can_wait(view)):
                return self._smart.choose(view)
            if not is_deck_known:
                return Draw()
            # With no choice the game seems lost, but more cards may reach the suit piles.
            choice = look_ahead(view, self._seed)
            self._intention = Intention(choice.moves if choice else planned_moves(view))
        return self._intention.next_move(view)


def imagine(view: View) -> Layout:
    """A layout that looks like this view, with the cards not seen in the hidden places."""
    seen, game = {card for pile in view.piles for card in pile}, QuickLayout.copy_of(view)
    others = iter([card for card in SUITED_CARDS + JOKERS if card not in seen])
    for pile in game.piles:
        if UNSEEN in pile.cards:
            pile.restore(pile.holding([next(others) if card is UNSEEN else card for card in pile]))
    return game


def can_look_ahead(view: View) -> bool:
    is_whole = sum(map(len, view.piles)) == len(SUITED_CARDS) and not view.rules.jokers
    is_waiting = view.won or view.paused or any(pile.top_is_face_down for pile in view.table_piles)
    return is_whole and not is_waiting and fits(imagine(view))


def look_ahead(view: View, seed: int = 0) -> Choice | None:
    """The best line, once the deck pile is known, if any line is in sight."""
    game = imagine(view)
    compact, replay = Compact(game, lazy=True), Replay(game)
    if not compact.hidden(compact.start):
        moves = replay.finish(_winning_steps(compact))
        return Choice(moves) if moves else None
    options = list(islice(_options(game, compact), MAX_OPTIONS))
    if not options:
        return None
    best, layouts = _race(options, _layouts(game, compact, seed))
    for index in range(len(best.steps)):
        replay.play(best.steps, index)
    return Choice(replay.moves, best.times_best, layouts)


def _winning_steps(compact: Compact) -> list[Step]:
    trail = Trail()
    for state in islice(explore(compact, trail, DeadEnds(compact, deadline=0)), FAR_STATES):
        if state & ALL == compact.cards:
            return steps_to(state, trail)
    return []


def _options(game: Layout, compact: Compact) -> Iterator[Option]:
    """Search breadth first, so that the shortest lines come first."""
    start, hidden = compact.start, compact.hidden(compact.start)
    below = {bits(p.face_up)[0]: p.face_down for p in game.table_piles if p.face_down}
    found: dict[Step, list[int]] = {}  # For each last step, what was changed on the way to it.
    states, trail = [start], Trail({start: None})
    for count, state in enumerate(states):  # The list grows as the loop goes along it.
        if count >= (NEAR_STATES if found else FAR_STATES):
            return
        for following in reversed(compact.after(state)):
            if following in trail:
                continue
            trail[following] = state
            if compact.hidden(following) == hidden:
                states.append(following)
                continue
            changed = (state ^ start) & PLACES
            alike = found.setdefault(last := step_between(state, following), [])
            # A line that does all that an earlier one did, and more, gains nothing by hurrying.
            if len(alike) < MAX_ALIKE and all(earlier & ~changed for earlier in alike):
                alike.append(changed)
                steps = steps_to(following, trail)
                bonus = PER_STEP * len(steps) + PER_CARD_BELOW * below[last[0]]
                yield Option(steps, following, bonus)


def _layouts(game: Layout, compact: Compact, seed: int) -> Iterator[Compact]:
    """Shuffle the hidden cards, and then move them along so that each gets to lie in each place."""
    places = bits(card for pile in game.table_piles for card in pile.cards[: pile.face_down])
    luck = random.Random(seed)
    while True:
        # Python promises the same numbers from random() in every version, but not from shuffle.
        cards = sorted(places, key=lambda _: luck.random())
        for turn in range(len(cards)):
            yield compact.swapped(dict(zip(places, cards[turn:] + cards[:turn], strict=True)))


def _race(options: list[Option], layouts: Iterator[Compact]) -> tuple[Option, int]:
    """The best option, and how many layouts it took. One that falls far behind drops out."""
    tried = 0
    while len(options) > 1 and tried < LAYOUTS:
        layout, tried = next(layouts), tried + 1
        scores = [_trial(layout, option.state) for option in options]
        for option, score in zip(options, scores, strict=True):
            option.score += score + option.bonus
            option.times_best += score == max(scores)
        enough = max(option.score for option in options) - HOPELESS * sqrt(tried + 3)
        options = [option for option in options if option.score >= enough]
    return max(options, key=lambda option: option.score), tried


def _trial(layout: Compact, start: State) -> int:
    """Score a short depth-first search. A long one would count on cards that nobody can see."""
    stack, seen = [start], {start}
    fewest = len(SUITED_CARDS)
    for _ in range(TRIAL_STATES):
        if not stack:
            break
        state = stack.pop()
        fewest = min(fewest, layout.hidden(state).bit_count())
        if not fewest:
            return ALL_UNCOVERED
        for following in layout.after(state):
            if following not in seen:
                seen.add(following)
                stack.append(following)
    return PER_HIDDEN_CARD * fewest
