"""The puzzles in the first lessons are what the lessons say they are."""

from pathlib import Path

import nbformat
import pytest

from klondike_edu import Game, Rules

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def puzzles(lesson):
    """The games that the lesson's cells make from a text called `puzzle`."""
    games = []
    names = {"play": games.append}
    exec("from klondike_edu import Game, Rank, Rules, TablePile", names)
    for cell in nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4).cells:
        if cell.cell_type == "code" and (
            "puzzle = " in cell.source or "class Royal" in cell.source
        ):
            lines = [line for line in cell.source.splitlines() if not line.startswith("from ")]
            exec("\n".join(lines), names)
    return games


def can_be_won(game):
    waiting, seen = [game.position()], set()
    while waiting:
        game = Game.from_position(waiting.pop(), game.rules)
        if game.won:
            return True
        # Moves to a suit pile come last, so that they are tried first.
        for move in sorted(game.legal_moves(), key=lambda move: "table" not in str(move)):
            game.move(move)
            if game.position() not in seen:
                seen.add(game.position())
                waiting.append(game.position())
            game.undo()
    return False


@pytest.mark.parametrize(
    ("lesson", "count"), [("00_play", 7), ("01_cards", 1), ("03_piles", 1), ("04_four_piles", 1)]
)
def test_every_puzzle_can_be_won(lesson, count):
    assert [can_be_won(game) for game in puzzles(lesson)] == [True] * count


def test_the_royal_puzzle_cannot_be_won_by_the_usual_rule():
    (game,) = puzzles("04_four_piles")
    assert not can_be_won(Game.from_position(game.position(), Rules()))
