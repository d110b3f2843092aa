"""A cheap proof that a state is lost, from nothing but which table cards are still unmoved.

While a card is unmoved, no higher card of its suit can go home. Those that have been on the table
must lie there still, each on a card that needs a place in its turn. If no order of moving the
unmoved cards leaves room for them all, the game is lost, whatever is done with the stock.
"""

from time import monotonic

from klondike_edu.players.solver.compact import FIRST_TWINS, KINGS, SUIT_SETS, Compact

MAX_KNOWN = 50_000  # More than a fresh deal can need.


class DeadEnds(dict[int, bool]):
    """For each set of unmoved cards that is looked up, whether it is proved to be a dead end."""

    def __init__(self, compact: Compact, deadline: float) -> None:
        self.compact, self.deadline = compact, deadline

    def __missing__(self, unmoved: int) -> bool:
        hidden, bases, _, _ = self.compact.table(unmoved)
        dead = bool(unmoved) and len(self) < MAX_KNOWN and monotonic() < self.deadline
        while dead and bases:
            rest, bases = unmoved - (bases & -bases), bases & bases - 1
            dead = self.get(rest) or not self._has_room(rest, hidden) or self[rest]
        self[unmoved] = dead
        return dead

    def _has_room(self, unmoved: int, hidden: int) -> bool:
        """Is there a place for every card that can't go home, before one more is turned up?"""
        moved = self.compact.dealt - unmoved
        lying = _from_lowest(unmoved) & moved
        while True:
            face_up = lying | unmoved - hidden
            # The twins that have to carry one card or two, while fewer of them are face up.
            short = (lying | lying >> 1) << 4 & ~(face_up | face_up >> 1)
            short |= (lying & lying >> 1) << 4 & ~(face_up & face_up >> 1)
            if not (short := short & FIRST_TWINS):
                return (lying & KINGS).bit_count() + self.compact.table(unmoved)[3] <= 7
            first = short & -short
            if not (spare := 3 * first & self.compact.cards & ~face_up & ~hidden):
                return False
            # If either twin will do, neither suit is sure to be held up.
            lying |= first if spare == 3 * first else spare | _from_lowest(spare) & moved


def _from_lowest(cards: int) -> int:
    """In each suit, the lowest of these cards, and every higher card that is not among them."""
    clubs, diamonds, hearts, spades = SUIT_SETS
    black = clubs & -(cards & clubs) | spades & -(cards & spades)
    return black | diamonds & -(cards & diamonds) | hearts & -(cards & hearts)
