import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from klondike_edu import Card, Deck, DeckPile, Game, Rules, TablePile, parse_cards, show

UNSEEN = Game(7).view().deck_pile.top


def to_html(thing):
    return thing._repr_html_()


def opened(html):
    """The <img> and the SVG inside it. Both have to be well formed."""
    image = ElementTree.fromstring(html + "</img>")
    kind, _, svg = image.get("src").partition(",")
    assert kind == "data:image/svg+xml"
    return image, ElementTree.fromstring(unquote(svg))


def alt(thing):
    return opened(to_html(thing))[0].get("alt")


THINGS = [*Deck(jokers=2), UNSEEN, Deck(jokers=2), Game(7), Game(7).view(), *Game(7).piles]


def test_every_picture_is_one_image_that_holds_all_its_parts():
    pictures = list(map(to_html, THINGS))
    for picture in pictures:
        image, svg = opened(picture)
        used = {element.get("href")[1:] for element in svg.iter() if element.get("href")}
        assert used == {element.get("id") for element in svg.iter() if element.get("id")}
        assert image.get("alt")


def test_a_picture_says_what_it_shows():
    assert alt(Card.parse("TH")) == "10♥"
    assert alt(TablePile("table1", "5C 8D KH", face_down=2)) == "table1: 2 face down, K♥"
    assert "table2: empty" in alt(Game.from_position("table1: KH"))


def test_face_down_cards_are_never_identified():
    one = Game.from_position("deck: 2C 3C\ntable1: [4D 5D] KH")
    other = Game.from_position("deck: QS 5D\ntable1: [AH 2C] KH")
    assert to_html(one) == to_html(other) == to_html(one.view())
    assert to_html(one.table_piles[0]) == to_html(other.table_piles[0])
    assert to_html(DeckPile("deck", "AS")) == to_html(DeckPile("deck", "9H"))


@pytest.mark.parametrize(("draw", "ranks"), [(1, "5"), (3, "345"), (5, "345")])
def test_up_to_three_discards_are_fanned(draw, ranks):
    game = Game.from_position("discard: 2C 3C 4C 5C", Rules(draw=draw))
    assert "".join(sorted(set(re.findall(r"k-rank-(.)", to_html(game))))) == ranks


def test_a_students_pile_is_drawn_and_its_name_stays_text():
    class MyPile(TablePile):
        pass

    _, svg = opened(to_html(MyPile('<b>"Ω&\x7f', "KH")))
    assert '<b>"Ω& · 1 card' in "".join(svg.itertext())


def test_a_pile_that_holds_something_else_is_shown_as_text():
    class MyCard:
        rank = 13

        def __str__(self):
            return "<KH>"

    assert to_html(TablePile("mine", [MyCard()])) == "mine: &lt;KH&gt;"


def test_pictures_are_small_enough_to_keep_in_a_lesson():
    assert max(len(to_html(card)) for card in Deck(jokers=2)) < 4_000
    assert len(to_html(Deck())) < 15_000
    assert max(len(to_html(Game(deal))) for deal in range(1, 21)) < 22_000


def test_show_prints_text_in_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("IPython.core.getipython.get_ipython", lambda: None)
    show("Before:", TablePile("table1", "5C KH", face_down=1), parse_cards("QS JD"))
    assert capsys.readouterr().out == "Before:  table1: ## K♥  Q♠ J♦\n"


def test_show_draws_a_row_in_a_notebook_and_labels_stay_text(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.core.getipython.get_ipython", object)
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    show(Card.parse("5H"), "<on>", parse_cards("7D 6S"), tuple(parse_cards("KH QS")))
    [data] = shown
    assert data["text/html"].count("<img") == 3
    assert 'alt="7♦ 6♠"' in data["text/html"] and 'alt="K♥ Q♠"' in data["text/html"]
    assert "&lt;on&gt;" in data["text/html"]
    assert data["text/plain"] == "5♥  <on>  7♦ 6♠  K♥ Q♠"
