"""How a thoughtful player picks a move: a list of tactics, tried in order.

The tactics have no memory and see only the view, yet they never go in circles. Every plan makes
progress that no tactic takes back: it turns up a table card, plays a drawn card, or builds a suit
pile. The exception is a card brought down from a suit pile, and that is only done when it lets a
table card be turned up next.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from klondike_edu.model.cards import UNSEEN, Card, Run
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Flip, Move, Redeal, Transfer
from klondike_edu.model.piles import CardPile, DeckPile
from klondike_edu.model.view import View
from klondike_edu.players.quick import QuickLayout, lands, takes

LONGEST_BRIDGE = 4  # How many drawn cards may be laid down to make room for one run.
PLENTY_OF_REDEALS = 4
Tactic = Callable[[], Iterator["Plan"]]


@dataclass(frozen=True)
class Plan:
    """A move, what it is good for, and the draws and redeals that must come before it."""

    move: Move
    reason: str
    draws: tuple[Move, ...] = ()


@dataclass
class Offer:
    """Cards that can be picked up from a pile, now or after some draws and redeals."""

    run: Run
    source: CardPile
    draws: tuple[Move, ...] = ()


def best_plan(view: View) -> Plan | None:
    if view.won or view.paused:
        return None
    return next(Tactics(view).plans(), None)


class Tactics:
    """Finds the plans in one position. It asks the piles what fits, so it knows no rules."""

    def __init__(self, view: View) -> None:
        self.view = QuickLayout.copy_of(view)  # A copy of its own, to try moves on.
        self.patient = can_wait(view)

    def plans(self) -> Iterator[Plan]:
        """The best plan comes first, and the others are only worked out when asked for."""
        yield from self.flip()
        yield from self.build_safely()
        yield from self.uncover()
        yield from self.shift_to_uncover()
        yield from self.bridge()
        if self.patient:
            yield from self.explore()
        yield from self.play(self.drawn_offers())
        yield from self.play(self.table_offers())
        yield from self.shift_to_play(self.drawn_offers())
        yield from self.explore()
        if not self.patient:
            yield from self.play(self.coming)
            yield from self.shift_to_play(self.coming)

    # The tactics.

    def flip(self) -> Iterator[Plan]:
        for pile in self.view.table_piles:
            if pile.top_is_face_down:
                yield Plan(Flip(pile.name), f"Turn up the face-down card on {pile.name}.")

    def build_safely(self) -> Iterator[Plan]:
        offers = self.table_offers()
        if self.view.rules.draw == 1:  # Otherwise, taking one changes which cards come round.
            offers += self.offers(self.view.discard_pile)
        safe = [offer for offer in offers if is_safe(offer.run[0], self.view)]
        for offer, target in self.fits(safe, self.view.suit_piles):
            yield self.plan(offer, target, ", as no card on the table will need it")

    def uncover(self) -> Iterator[Plan]:
        for offer, target in self.fits(self.covers(), self.view.table_piles + self.view.suit_piles):
            yield self.plan(offer, target, f" to uncover a card on {offer.source.name}")

    def shift_to_uncover(self) -> Iterator[Plan]:
        """Split a run, clear a pile or bring a card down, if a card can be uncovered next."""
        tops = self.offers(*self.view.suit_piles)
        # A safe card would go straight back up.
        needed = [offer for offer in tops if not is_safe(offer.run[0], self.view)]
        return self.shifts(self.table_offers() + needed, self.uncover, "can move next")

    def bridge(self) -> Iterator[Plan]:
        """Lay down drawn cards that lead to a place for a run, the fewest that will do."""
        covers = self.covers()
        starts = self.fits(self.drawn_offers(), self.view.table_piles) if covers else ()
        bridges = [(offer, target, grown(target, offer.run)) for offer, target in starts]
        for _ in range(LONGEST_BRIDGE):
            for cover in covers:
                for offer, target, pile in bridges:
                    if target is not cover.source and takes(pile, cover.run):
                        yield self.plan(offer, target, f" to make a place for {cover.run[0]}")
            # Of the bridges that start and end alike, one is enough.
            longer = {
                (offer.run, target, card): (offer, target, grown(pile, [card]))
                for offer, target, pile in bridges
                for card in self.known_cards
                if takes(pile, (card,)) and card not in pile.cards
            }
            bridges = list(longer.values())

    def explore(self) -> Iterator[Plan]:
        if UNSEEN in self.view.deck_pile.cards:
            yield Plan(Draw(), "Draw, as the deck pile still has cards that you haven't seen.")

    def play(self, offers: list[Offer]) -> Iterator[Plan]:
        """Play any card that goes to a suit pile, or any drawn card that goes on the table."""
        for offer, target in self.fits(offers, self.view.suit_piles):
            yield self.plan(offer, target, ", one step nearer to the win")
        drawn = [offer for offer in offers if offer.source is self.view.discard_pile]
        for offer, target in self.fits(drawn, self.view.table_piles):
            yield self.plan(offer, target, " to bring it into play")

    def shift_to_play(self, drawn: list[Offer]) -> Iterator[Plan]:
        """Split a run or clear a pile, if some card can be played next."""
        return self.shifts(
            self.table_offers(), lambda: self.play(self.table_offers() + drawn), "can be played"
        )

    def shifts(self, offers: list[Offer], then: Tactic, gain: str) -> Iterator[Plan]:
        """Moves to a table pile that are no progress in themselves, but give `then` a plan."""
        for offer, target in self.fits(offers, self.view.table_piles):
            source_before, target_before = offer.source.copy(), target.copy()
            Transfer(offer.run[0], target.name).do(self.view)
            plan = next(then(), None)
            offer.source.restore(source_before)
            target.restore(target_before)
            if plan and isinstance(plan.move, Transfer):
                yield self.plan(offer, target, f", so that {plan.move.card} {gain}")

    # What there is to move.

    def offers(self, *piles: CardPile) -> list[Offer]:
        return [
            Offer(tuple(run), pile) for pile in piles for run in pile.runs() if run[0] is not UNSEEN
        ]

    def table_offers(self) -> list[Offer]:
        return self.offers(*self.view.table_piles)

    def drawn_offers(self) -> list[Offer]:
        return self.coming if self.patient else self.offers(self.view.discard_pile)

    def covers(self) -> list[Offer]:
        """The runs that lie on face-down cards, the one on the deepest pile first."""
        deep = [pile for pile in self.view.table_piles if pile.face_down]
        offers = self.offers(*sorted(deep, key=lambda pile: -pile.face_down))
        return [offer for offer in offers if len(offer.run) == len(offer.source.face_up)]

    @cached_property
    def coming(self) -> list[Offer]:
        """The cards that are known to come to the top of the discard pile, the best first."""
        view = QuickLayout.copy_of(self.view)
        draws: tuple[Move, ...] = ()
        may_redeal = view.redeals_left != 0
        offers: dict[Card, Offer] = {}
        while True:
            for run in view.discard_pile.runs():
                if run[0] is not UNSEEN and run[0] not in offers:
                    offers[run[0]] = Offer(tuple(run), self.view.discard_pile, draws)
            move: Move = Draw()
            if not view.deck_pile.cards and view.discard_pile.cards and may_redeal:
                move, may_redeal = Redeal(), False  # A second redeal would show nothing new.
            elif view.deck_pile.top is None or view.deck_pile.top is UNSEEN:
                break
            move.do(view)
            draws += (move,)
        if view.rules.draw == 1 or view.rules.deck_pile is not DeckPile:
            return list(offers.values())  # Another deck pile's last card may change at each redeal.
        # Taking a card regroups those behind it. Take the last, and the others stay within reach.
        last_first = view.deck_pile.cards + view.discard_pile.cards[::-1]
        return [offers[card] for card in last_first if card in offers]

    @cached_property
    def known_cards(self) -> list[Card]:
        cards = self.view.deck_pile.cards + self.view.discard_pile.cards
        return sorted((card for card in cards if card is not UNSEEN), key=str)

    # Small questions.

    def fits(
        self, offers: list[Offer], piles: Sequence[CardPile]
    ) -> Iterator[tuple[Offer, CardPile]]:
        for offer, pile in product(offers, piles):
            if lands(offer.run, offer.source, pile, self.view):
                yield offer, pile

    def plan(self, offer: Offer, target: CardPile, purpose: str) -> Plan:
        return worded(self.view, Transfer(offer.run[0], target.name), purpose, offer.draws)


def worded(view: Layout, move: Transfer, purpose: str, draws: tuple[Move, ...]) -> Plan:
    target = view.pile(move.target)
    if target in view.suit_piles:
        place = "to its suit pile"
    else:
        place = f"onto {target.top}" if target.cards else f"to the empty {target.name}"
    reason = f"Move {move.card} {place}{purpose}."
    if draws:
        first = str(draws[0]).capitalize()
        reason = f"{first}: {move.card} is coming round, and it can go {place}{purpose}."
    return Plan(move, reason, draws)


def can_wait(view: View) -> bool:
    """With redeals to spare, a drawn card can wait in the deck pile until it is needed."""
    return view.redeals_left is None or view.redeals_left >= PLENTY_OF_REDEALS


def is_safe(card: Card, view: Layout) -> bool:
    """Can every card that might be laid on this one go to its own suit pile instead?"""
    return card.rank is not None and card.rank <= min(map(len, view.suit_piles)) + 2


def grown(pile: CardPile, run: Run) -> CardPile:
    longer = pile.copy()
    longer.add(run)
    return longer
