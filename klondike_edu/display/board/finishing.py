"""Tells when the rest of a game is a formality, by playing it out on a copy."""

from dataclasses import replace

from klondike_edu.model.game import Game
from klondike_edu.model.moves import Draw, Move, Redeal, Transfer


def finishing_moves(game: Game) -> list[Move] | None:
    """The moves that win with no thought, or None if a table card is hidden or it takes some.

    >>> [str(move) for move in finishing_moves(Game.from_position("deck: AH\\ntable1: 2H"))]
    ['draw', 'AH hearts', '2H hearts']
    """
    if game.won or any(pile.face_down for pile in game.table_piles):
        return None
    copy = Game.from_position(game.position(), replace(game.rules, redeals=game.redeals_left))
    idle_redeals = 0
    while not copy.won:
        move = _card_move(copy)
        if move:
            idle_redeals = 0
        elif copy.deck_pile.cards:
            move = Draw()
        else:
            move = Redeal()
            idle_redeals += 1
        if idle_redeals > 1 or copy.refusal(move) is not None:
            return None
        copy.move(move)
    return list(copy.history)


def _card_move(game: Game) -> Move | None:
    """The lowest card that can go to its suit pile, or else a joker that is in the way."""
    piles = [pile for pile in (game.discard_pile, *game.table_piles) if pile.top]
    suited = [pile.cards[-1] for pile in piles if not pile.cards[-1].is_joker]
    moves = [Transfer(card, card.suit.value) for card in sorted(suited, key=lambda c: c.rank)]
    spare = [pile for pile in game.table_piles if all(card.is_joker for card in pile)]
    moves += [
        Transfer(pile.cards[-1], spare[0].name)
        for pile in piles
        if spare and pile.cards[-1].is_joker and pile not in spare
    ]
    return next((move for move in moves if game.refusal(move) is None), None)
