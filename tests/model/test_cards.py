import dataclasses
import json
from pathlib import Path

import pytest

import klondike_edu
from klondike_edu import Card, Color, Deck, Game, Rank, Rules, Suit

DEALS = Path(__file__).parents[1] / "data" / "deals.jsonl"


@pytest.mark.parametrize("text", ["TH", "th", "10h", " 10 H ", "10♥", "t♡", "10♥\ufe0f"])
def test_a_card_is_read_however_it_is_typed(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "Q", "1H", "QX", "QHH", "??", None, 7])
def test_text_that_is_no_card_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="like QH"):
        Card.parse(text)


def test_a_card_needs_its_rank_before_its_suit():
    with pytest.raises(ValueError, match="a rank, then a suit"):
        Card(Suit.HEARTS, Rank.QUEEN)


@pytest.mark.parametrize("code", ["QH", "XR"])
def test_a_card_never_changes(code):
    with pytest.raises(dataclasses.FrozenInstanceError):
        Card.parse(code).rank = Rank.ACE


def test_repr_and_code_both_rebuild_every_card():
    for card in Deck(jokers=2):
        assert eval(repr(card), vars(klondike_edu)) == card
        assert Card.parse(card.code) == card


def test_a_joker_has_a_colour_but_no_rank_or_suit():
    red, black = Card.parse("xr"), Card.parse("XB")
    assert (red.rank, red.suit, red.color, black.color) == (None, None, Color.RED, Color.BLACK)


@pytest.mark.parametrize(("jokers", "size"), [(0, 52), (2, 54)])
def test_a_deck_holds_each_card_once(jokers, size):
    deck = Deck(jokers)
    deck.shuffle(7)
    assert len(deck) == len(set(deck)) == size
    assert len(Game(7, Rules(jokers=jokers)).deck_pile) == size - 28


def test_a_deal_number_means_one_order_whatever_came_before():
    once, twice = Deck(), Deck()
    twice.shuffle(99)
    once.shuffle(7)
    twice.shuffle(7)
    assert list(once) == list(twice)


def test_numbered_deals_match_the_reference():
    rows = [json.loads(line) for line in DEALS.read_text(encoding="utf-8").splitlines()]
    assert len(rows) > 50
    for row in rows:
        assert Game(row["deal"]).position() == row["position"]


@pytest.mark.parametrize("number", [0, -1, 2**31, 1.5, "7", True])
def test_a_deal_number_outside_the_range_is_refused(number):
    with pytest.raises(ValueError, match="from 1 to 2,147,483,647"):
        Game(number)


def test_a_game_without_a_number_picks_one_that_can_be_played_again():
    game = Game()
    assert Game(game.deal).position() == game.position()
