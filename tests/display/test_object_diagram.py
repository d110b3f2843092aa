import copy

import pytest

from klondike_edu import Card, Game, Rank, Suit, object_diagram


class Hand:
    def __init__(self, cards):
        self.cards = cards


def lines(**names):
    return [line.strip() for line in str(object_diagram(**names)).splitlines()]


def test_a_shallow_copy_shares_its_list_and_a_deep_copy_does_not():
    hand = Hand([Card.parse("QH")])
    shown = lines(hand=hand, shallow=copy.copy(hand), deep=copy.deepcopy(hand))
    arrows = [line for line in shown if line.startswith("cards")]
    assert arrows == ["cards → list #4", "cards → list #4", "cards → list #5"]
    assert shown[-4:] == ["list #4 (shared)", "[Q♥]", "list #5", "[Q♥]"]


def test_equal_objects_are_not_one_object():
    card, twin = Card(Rank.ACE, Suit.CLUBS), Card(Rank.ACE, Suit.CLUBS)
    assert lines(a=card, b=card, c=twin)[:3] == ["a → Card #1", "b → Card #1", "c → Card #2"]
    assert object_diagram(a=card, b=card, c=twin).mermaid.count(":::shared") == 1


def test_a_list_in_the_class_is_shown_as_shared_by_its_instances():
    class Shoe:
        cards = []  # noqa: RUF012

    assert lines(a=Shoe(), b=Shoe()).count("cards (class attribute) → list #3") == 2


def test_a_named_item_is_found_deep_in_a_long_list():
    hands = [Hand(None) for _ in range(500)]
    shown = lines(hands=hands, mine=hands[400])
    assert "[400] → Hand #2" in shown
    assert len(shown) < 20


def test_an_object_that_holds_itself_is_drawn_once():
    hand = Hand(None)
    hand.cards = hand
    assert lines(hand=hand) == ["hand → Hand #1", "Hand #1 (shared)", "cards → Hand #1"]


def test_a_whole_game_stays_small():
    assert sum(line.startswith("o") and "-->" not in line for line in mermaid_of(Game(1))) <= 9


def mermaid_of(thing):
    return object_diagram(thing=thing).mermaid.splitlines()


def test_slots_a_broken_repr_and_addresses_do_no_harm():
    class Odd:
        __slots__ = ("things", "unset")

        def __repr__(self):
            raise RuntimeError

    odd = Odd()
    odd.things = (object(), f"{object()}", {"b", "c", "a"})
    assert "(an object, '<object object>', … 1 more)" in lines(odd=odd)
    assert "{'a', 'b', 'c'}" in lines(odd=odd)
    assert "0x" not in object_diagram(odd=odd, others=[odd]).mermaid


def test_using_a_card_does_not_change_its_diagram():
    card = Card(Rank.ACE, Suit.CLUBS)
    before = object_diagram(card=card)
    assert card.code == "AC"
    assert object_diagram(card=card) == before


def test_an_object_without_a_name_gets_advice():
    with pytest.raises(ValueError, match="deck=deck"):
        object_diagram([1])
