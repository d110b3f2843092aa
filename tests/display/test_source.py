import inspect

import pytest

from klondike_edu import Card, CardPile, Game, Suit, TablePile, source


@pytest.mark.parametrize(
    ("thing", "start"),
    [
        (TablePile, "class TablePile(CardPile):"),
        (Suit, "class Suit(StrEnum):"),
        (Card, "@dataclass(frozen=True)\nclass Card:"),
        (CardPile.top, "@property\ndef top("),
        (Card.color, "@property\ndef color("),
        (Card.parse, "@staticmethod\ndef parse("),
        (Game.from_position, "@classmethod\ndef from_position("),
        (TablePile("table1").can_take, "def can_take("),
    ],
)
def test_each_kind_of_definition_is_found(thing, start):
    assert str(source(thing)).startswith(start)


def test_a_class_is_shown_whole():
    assert str(source(TablePile)) == inspect.getsource(TablePile).rstrip()


def test_the_caption_names_the_class_that_supplied_it_and_no_folder_of_this_machine():
    caption = source(TablePile.can_take)._repr_markdown_().splitlines()[0]
    assert caption == "`CardPile.can_take`, from `klondike_edu/model/piles.py`"


def test_backticks_in_the_code_do_not_end_the_block():
    def fenced():
        return "```"

    assert source(fenced)._repr_markdown_().endswith('"```"\n````')


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (TablePile("table1"), "object of the class TablePile"),
        (len, "no source"),
        (int, "no source"),
        (Card.__eq__, "no source"),
    ],
)
def test_what_has_no_source_gets_advice(thing, message):
    with pytest.raises(ValueError, match=message):
        source(thing)
