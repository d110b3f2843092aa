import random
import re

import pytest

from klondike_edu import Game, LookAheadPlayer, Rules, hint, solve
from klondike_edu.players.solver import Solution


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ("table1: [5C]", "flip table1", "Turn up the face-down card on table1."),
        ("discard: AH\ndeck: 5C", "AH hearts", "to its suit pile, as no card on the table will"),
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


def with_the_deck_pile_seen(deal):
    game = Game(deal, Rules(draw=3))
    while game.deck_pile.cards:
        game.move("draw")
    return game


def test_once_the_deck_pile_is_seen_hints_follow_the_look_ahead_player():
    game, player, reasons = with_the_deck_pile_seen(1), LookAheadPlayer(), []
    for _ in range(12):
        advice = hint(game)
        assert advice.move == player.choose(game.view())
        reasons.append(advice.reason)
        game.move(advice.move)
    ways = r"a card on table\d\. This did best in \d+ of \d+ ways the hidden cards could lie\.$"
    assert any(re.search(ways, reason) for reason in reasons)


def test_a_hint_that_looks_ahead_does_not_depend_on_hidden_cards():
    game = with_the_deck_pile_seen(1)
    while "ways the hidden cards could lie" not in (advice := hint(game)).reason:
        game.move(advice.move)
    twin = Game.from_position(game.position().replace("JD 7C", "7C JD"), game.rules)
    assert twin.position() != game.position()
    assert hint(twin) == advice


def test_a_search_that_found_no_win_is_not_repeated_at_every_hint(monkeypatch):
    asked = []
    unknown = Solution("unknown")
    monkeypatch.setattr("klondike_edu.players.hints.solve", lambda *_: asked.append(1) or unknown)
    game = Game.from_position("table1: 9H 8H 7H 6H 5H 4H 3H 2H AH")
    while advice := hint(game):
        game.move(advice.move)
    assert game.won and len(asked) == 2


def test_hints_lead_to_a_win_once_every_card_is_seen():
    game = Game(1, Rules(draw=3))
    for move in solve(game, 120).moves:
        if any(pile.face_down for pile in game.table_piles):
            game.move(move)
    assert "on the way to a sure win" in hint(game).reason
    while advice := hint(game):
        game.move(advice.move)
    assert game.won
