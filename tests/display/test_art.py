import re
from xml.etree import ElementTree

import pytest

from klondike_edu import Card, Deck, Suit
from klondike_edu.display.art import definitions, face, sprite

SVG = "{http://www.w3.org/2000/svg}"


def test_the_sprite_has_a_symbol_for_every_card_the_back_and_each_suit():
    symbols = ElementTree.fromstring(sprite()).findall(f"{SVG}symbol")
    names = [card.code for card in Deck(jokers=2)] + ["back"] + [f"suit-{s}" for s in Suit]
    assert sorted(symbol.get("id") for symbol in symbols) == sorted(f"k-{name}" for name in names)
    assert {symbol.get("viewBox") for symbol in symbols} == {"0 0 100 140"}


def test_every_part_that_the_sprite_uses_is_defined_once():
    elements = list(ElementTree.fromstring(sprite()).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    assert {element.get("href")[1:] for element in elements if element.get("href")} <= set(ids)


def test_the_art_needs_no_font_and_nothing_that_a_hidden_output_would_take_away():
    assert not re.search(r"<text|<image|url\(", sprite())


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_number_card_has_that_many_pips_each_in_its_own_place(rank):
    drawing = ElementTree.fromstring(f"<g>{face(Card.parse(f'{rank}H'))}</g>")
    places = [
        (sign * int(pip.get("x", 0)), sign * int(pip.get("y", 0)))
        for sign, where in [(1, "use"), (-1, "g/use")]
        for pip in drawing.findall(f"{where}[@href='#k-pip-hearts']")
    ]
    assert len(set(places)) == len(places) == rank


def test_no_two_cards_look_alike_even_when_covered():
    assert len({face(card, covered=True) for card in Deck()}) == 52


def test_a_style_sheet_can_colour_each_suit():
    symbols = {symbol.get("id"): symbol for symbol in ElementTree.fromstring(sprite())}
    for card in Deck():
        assert f"var(--k-{card.suit}," in symbols[f"k-{card.code}"][0][0].get("style")


def test_a_drawing_brings_only_the_parts_it_uses():
    parts = set(re.findall(r"id='k-([^']+)'", definitions(face(Card.parse("2H")))))
    assert parts == {"paper", "paper-hearts", "corner-hearts", "pip-hearts", "rank-2"}
