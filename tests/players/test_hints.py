import random

import pytest

from klondike_edu import Game, Rules, hint


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("table1: [5C]", "flip table1", "Turn up the face-down card on table1."),
        ("discard: AH", "AH hearts", "Move A♥ to its suit pile, as no card on the table will"),
        ("table1: [4C] KH", "KH table2", "Move K♥ to the empty table2 to uncover a card on table1"),
        ("deck: AH", "draw", "still has cards that you haven't seen"),
        ("discard: AH 9C", "redeal", "Redeal: A♥ is coming round, and it can go to its suit pile"),
        ("discard: 9H\ntable1: [2C] 8S\ntable2: TS", "9H table2", "to make a place for 8♠."),
        ("hearts: AH 2H 3H\ntable1: [9C] 2S\ntable2: 4S", "3H table2", "so that 2♠ can move next"),
        ("hearts: AH 2H 3H\ntable1: 4H 3S\ntable2: 4D", "3S table2", "so that 4♥ can be played"),
    ],
)
def test_a_hint_gives_a_move_and_a_reason_about_its_cards(position, move, reason):
    advice = hint(Game.from_position(position))
    assert str(advice.move) == move
    assert reason in advice.reason


@pytest.mark.parametrize(
    "position", ["table1: 9C 8H\ntable2: 9S", "table1: KH", "discard: 5C 9D", "hearts: AH"]
)
def test_there_is_no_hint_when_no_move_leads_anywhere(position):
    assert hint(Game.from_position(position)) is None


def test_a_card_that_drawing_three_never_reaches_is_no_reason_to_draw():
    assert hint(Game.from_position("discard: AH 9C 5D", Rules(draw=3))) is None


def test_a_hint_spends_no_redeal_that_is_not_there():
    assert hint(Game.from_position("discard: AH 9C", Rules(redeals=0))) is None


def test_hints_do_not_depend_on_hidden_cards():
    game, luck = Game(5), random.Random(0)
    while game.deck_pile.cards:
        hidden = [card.code for pile in game.piles for card in pile.cards[: pile.face_down]]
        swap = dict(zip(hidden, luck.sample(hidden, len(hidden)), strict=True))
        words = game.position().replace("[", "[ ").replace("]", " ]").replace("\n", " \n ")
        twin = Game.from_position(" ".join(swap.get(word, word) for word in words.split(" ")))
        assert twin.position() != game.position()
        assert hint(twin) == hint(game)
        game.move(hint(game).move)


def test_a_hint_leaves_the_game_and_its_observers_alone():
    game = Game.from_position("hearts: AH 2H 3H\ntable1: 4H 3S\ntable2: 4D\ndiscard: 9C 9D")
    before, changes = game.position(), []
    game.subscribe(changes.append)
    assert hint(game)
    assert (game.position(), game.history, changes) == (before, (), [])


def test_hint_says_that_it_needs_a_game():
    with pytest.raises(ValueError, match=r"board\.game"):
        hint(7)
