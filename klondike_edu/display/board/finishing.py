"""Tells when the rest of a game is a formality, by playing it out on a copy."""

from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.model.moves import Draw, Move, Redeal, Transfer
from klondike_edu.players.quick import QuickGame, lands


def finishing_moves(game: Game) -> list[Move] | None:
    """The moves that win with no thought, or None if a table card is hidden or it takes some.

    >>> [str(move) for move in finishing_moves(Game.from_position("deck: AH\\ntable1: 2H"))]
    ['draw', 'AH hearts', '2H hearts']
    """
    if game.won or any(pile.face_down for pile in game.table_piles):
        return None
    copy, moves, idle_redeals = QuickGame.copy_of(game.layout), list[Move](), 0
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
        moves.append(copy.move(move))
    return moves


def _card_move(game: Layout) -> Move | None:
    """The lowest card that can go to a suit pile, or else a joker that is in the way."""
    piles = [pile for pile in game.piles if pile not in game.suit_piles]
    offers = [(run, pile) for pile in piles for run in pile.runs()]
    spare = [pile for pile in game.table_piles if all(card.is_joker for card in pile)]
    for run, source in sorted(offers, key=lambda offer: offer[0][0].rank or 99):
        is_in_the_way = len(run) == 1 and run[0].is_joker and source not in spare
        for target in spare[:1] if is_in_the_way else game.suit_piles:
            if lands(tuple(run), source, target, game):
                return Transfer(run[0], target.name)
    return None
