"""Names a slip in a class or a position as a game starts, while its cause is easy to see."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from klondike_edu.model.cards import Card, Run
from klondike_edu.model.moves import Move
from klondike_edu.model.piles import CardPile
from klondike_edu.model.values import BadValue, require


def require_pile_class(setting: str, pile_class: Any, *extra_methods: str) -> None:
    """Say at once what is wrong with a class that a game is to make piles from."""
    is_pile = isinstance(pile_class, type) and issubclass(pile_class, CardPile)
    wanted = "a class that inherits from CardPile, with no () after it"
    require(is_pile, setting, wanted, pile_class)
    if missing := pile_class.__abstractmethods__ | (set(extra_methods) - set(dir(pile_class))):
        raise BadValue(f"{pile_class.__name__} has yet to define {' and '.join(sorted(missing))}.")


def require_places(variant: object, places: Any, place_class: type) -> None:
    """A variant needs places, each with a name and a spot of its own."""
    are_places = isinstance(places, list | tuple) and set(map(type, places)) == {place_class}
    require(are_places, f"The result of {variant}.places", "a list of Place objects", places)
    for one, other in combinations(places, 2):
        if one.name == other.name:
            raise BadValue(f"{variant} has two places called {one.name}.")
        if (one.column, one.row) == (other.column, other.row):
            raise BadValue(f"{one.name} and {other.name} need different columns, or rows.")


def require_runs(pile: CardPile) -> list[Run]:
    """The pile's runs, if that is what its method returns."""
    runs = pile.runs()
    runs = list(runs) if isinstance(runs, Iterator) else runs
    are_lists = isinstance(runs, Sequence) and all(isinstance(run, Sequence) for run in runs)
    are_runs = are_lists and all(run and isinstance(run[0], Card) for run in runs)
    wanted = "a list of runs of one card or more, like [self.cards[-1:]], or [] if there is none"
    require(are_runs, f"The result of {type(pile).__name__}.runs", wanted, runs)
    return runs


def require_playable(layout: Any, was_dealt: bool) -> None:
    """Refuse a start that no game could be played from."""
    variant, counts = layout.rules.variant, Counter(card for pile in layout.piles for card in pile)
    for card, count in counts.items():
        if count > 1:
            raise BadValue(f"{card.code} appears {count} times, but a deck has only one.")
        if card.is_joker and not layout.rules.jokers:
            raise BadValue(f"{card.code} is a joker, so this position needs jokers=2.")
    if was_dealt and not counts:
        raise BadValue(f"{variant}.deal put down no cards. Has each place the right role?")
    moves = variant.other_moves(layout)
    are_moves = isinstance(moves, list | tuple) and all(isinstance(move, Move) for move in moves)
    require(are_moves, f"The result of {variant}.other_moves", "a list like [Draw()]", moves)
