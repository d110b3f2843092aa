"""Is a game over in all but name?

Klondike is stuck when no amount of drawing and shifting lets the player turn up a table card, play
a card from the discard pile, or put a new card on a suit pile. Every win needs one of those.
"""

from contextlib import suppress

from klondike_edu.model.cards import Run
from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, IllegalMove, Move, Redeal, Transfer
from klondike_edu.model.variant import Klondike
from klondike_edu.players.solver.compact import ALL, STOCK, Compact, fits, standard_piles
from klondike_edu.players.solver.solution import Undecided
from klondike_edu.players.solver.through_game import TURNS, Scratch
from klondike_edu.student_code.guard import Mishap, guarded

# Past these limits the answer is "not stuck", which is never a false alarm.
MAX_STATES = 3000
MAX_POSITIONS = 100
MAX_TURNS = 200
MAX_SECONDS = 1.0


def is_stuck(game: Game) -> bool:
    """Is nothing left but turning the deck or shifting cards to and fro? False when unsure.

    >>> is_stuck(Game.from_position("deck: 3H\\ntable1: [AH] 2H"))
    True
    """
    layout = game.layout
    if standard_piles(game.rules):
        if game.won or any(pile.top_is_face_down for pile in game.table_piles):
            return False
        return _stuck_compact(Compact(layout)) if fits(layout) else _stuck_through_game(layout)
    ask = _stuck_through_game if type(game.rules.variant) is Klondike else _has_no_move
    try:
        return guarded(lambda: not game.won and ask(layout), MAX_SECONDS, allow=(Undecided,))
    except (Mishap, Undecided):
        return False


def _has_no_move(game: Layout) -> bool:
    """In another variant, there is no telling which moves are progress."""
    return not Scratch(game).legal_moves()


def _stuck_compact(compact: Compact) -> bool:
    start = compact.start
    hidden = compact.hidden(start)
    states, seen = [start], {start}
    for state in states:  # The list grows as the loop goes along it.
        for following in compact.after(state):
            if (
                following & ALL & ~start
                or following >> STOCK != start >> STOCK
                or compact.hidden(following) != hidden
                or len(states) > MAX_STATES
            ):
                return False
            if following not in seen:
                seen.add(following)
                states.append(following)
    return True


def _stuck_through_game(original: Layout) -> bool:
    scratch = Scratch(original)
    game = scratch.game
    home = {card for pile in game.suit_piles for card in pile.cards}

    def is_progress(move: Move) -> bool:
        if not isinstance(move, Transfer):
            return True  # A flip.
        source, target = move.piles(game)
        run = source.cards[source.cards.index(move.card) :]
        return (
            not {source, target}.isdisjoint((game.deck_pile, game.discard_pile))
            or (target in game.suit_piles and not home.issuperset(run))
            or 0 < source.face_down >= len(source) - len(run)
        )

    offers = None
    moments, seen = [scratch.start], {scratch.key()}
    for moment in moments:
        scratch.jump(moment)
        moves = [move for move in scratch.legal_moves() if move not in TURNS]
        if any(map(is_progress, moves)) or len(moments) > MAX_POSITIONS:
            return False
        if offers is None:
            offers = _offers(scratch)
            scratch.jump(moment)
        if offers is None or any(
            Transfer.landing_refusal(run, game.discard_pile, target, game) is None
            for run in offers
            for target in game.piles
        ):
            return False
        for move in moves:
            scratch.jump(moment)
            game.move(move)
            if (key := scratch.key()) not in seen:
                seen.add(key)
                moments.append(scratch.moment())
    return True


def _offers(scratch: Scratch) -> set[Run] | None:
    """Every run that the stock offers, as the deck is turned. None if there is no end to it."""
    game, offers, seen = scratch.game, set[Run](), set[object]()
    while (key := scratch.key()) not in seen and len(seen) < MAX_TURNS:
        seen.add(key)
        offers.update(map(tuple, game.deck_pile.runs() + game.discard_pile.runs()))
        with suppress(IllegalMove):
            game.move(Draw() if game.deck_pile.cards else Redeal())
    return offers if key in seen else None
