"""Random games under every setting."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klondike_edu import (
    Deck,
    Draw,
    Flip,
    Game,
    IllegalMove,
    Redeal,
    Rules,
    StandardScoring,
    TimedScoring,
    Transfer,
    VegasScoring,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
all_rules = st.builds(
    Rules,
    draw=st.sampled_from([1, 3]) | st.integers(1, 24),
    redeals=st.none() | st.integers(0, 3),
    jokers=st.sampled_from([0, 2]),
    auto_flip=st.booleans(),
    scoring=st.sampled_from([StandardScoring(), TimedScoring(), VegasScoring()]),
)
games = st.builds(Game, st.integers(1, 2**31 - 1), all_rules, st.just(lambda: 0.0))
choices = st.lists(st.integers(0, 99), min_size=20, max_size=80)


def play(game, choices):
    """Make one legal move for each choice, pausing after each."""
    for choice in choices:
        if moves := game.legal_moves():
            game.move(moves[choice % len(moves)])
            yield


def state(game):
    return game.position(), game.score, game.redeals_used, game.history, game.won


@seeded
@given(games, choices)
def test_no_card_is_lost_or_doubled(game, choices):
    every_card = sorted(card.code for card in Deck(game.rules.jokers))
    for _ in play(game, choices):
        assert sorted(card.code for pile in game.piles for card in pile) == every_card


@seeded
@given(games, choices)
def test_legal_moves_agrees_with_move(game, choices):
    list(play(game, choices))
    before, legal = state(game), game.legal_moves()
    assert len(set(legal)) == len(legal)
    assert game.view().legal_moves() == legal
    names = [pile.name for pile in game.piles]
    transfers = [Transfer(card, name) for card in Deck(jokers=2) for name in names]
    for move in [Draw(), Redeal(), *map(Flip, names), *transfers]:
        if move in legal:
            game.move(str(move))
            game.undo()
        else:
            with pytest.raises(IllegalMove):
                game.move(move)
    assert state(game) == before


@seeded
@given(games, choices)
def test_undo_and_redo_restore_everything(game, choices):
    states = [state(game)]
    states += [state(game) for _ in play(game, choices)]
    for expected in reversed(states[:-1]):
        game.undo()
        assert state(game) == expected
    for expected in states[1:]:
        game.redo()
        assert state(game) == expected
    game.restart()
    assert state(game) == states[0]


@seeded
@given(games, choices, st.integers(0, 5), st.floats(0, 5000), st.booleans(), st.booleans())
def test_a_saved_game_comes_back_whole(game, choices, undos, seconds, paused, from_position):
    if from_position:
        list(play(game, choices))
        game = Game.from_position(game.position(), game.rules, lambda: 0.0)
    list(play(game, choices))
    for _ in range(min(undos, game.move_count)):
        game.undo()
    game.clock.reset(seconds)
    game.pause() if paused else game.resume()

    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder) / "game.json")
        loaded = Game.load(Path(folder) / "game.json", now=lambda: 0.0)

    assert state(loaded) == state(game)
    for name in ("deal", "rules", "undone", "elapsed", "paused", "start_position"):
        assert getattr(loaded, name) == getattr(game, name)
    assert loaded.clock.running == game.clock.running
