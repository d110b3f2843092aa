"""One game made like another."""

from klondike_edu.model.game import Game
from klondike_edu.storage.saved_games import play_again


def start_of(game: Game) -> Game:
    """A new game, with the cards as this one's first lay."""
    start = Game.from_position(game.start_position, game.rules)
    start.deal = game.deal
    return start


def imitate(game: Game, model: Game) -> Game:
    """Make `game` just like `model`, with its own observers. One with other piles can't be."""
    if [(type(p), p.name) for p in game.piles] != [(type(p), p.name) for p in model.piles]:
        return model
    game.restart()
    for pile, dealt in zip(game.piles, start_of(model).piles, strict=True):
        pile.restore(dealt)
    game.deal, game.start_position = model.deal, model.start_position
    game.rules, game.helped = model.rules, model.helped
    return play_again(game, model.history, model.undone, model.elapsed, model.paused)
