import json
from pathlib import Path

import pytest

from klondike_edu import Draw, Game, Klondike, Rules, StandardScoring, TablePile, VegasScoring
from klondike_edu.variants import Spiderette

VERSION_1 = Path(__file__).parents[1] / "data" / "saved-game-v1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "παιχνίδι 1.json"


def write_changed(path, **changes):
    path.write_text(json.dumps(json.loads(VERSION_1.read_bytes()) | changes), encoding="utf-8")


def test_a_file_in_format_1_opens_whole():
    game = Game.load(VERSION_1)
    assert (game.deal, game.rules) == (1, Rules(draw=3, redeals=2, scoring=VegasScoring()))
    assert [str(move) for move in game.history] == ["AS spades", "draw"]
    assert [str(move) for move in game.undone] == ["AH hearts"]
    assert (game.score, game.elapsed, game.paused) == (-47, 12.5, True)


def test_a_file_in_format_2_opens_whole():
    game = Game.load(VERSION_1.with_name("saved-game-v2.json"))
    assert (game.deal, game.rules) == (1, Rules(scoring=StandardScoring(), variant=Spiderette()))
    assert [str(move) for move in game.history] == ["deal", "deal"]
    assert [str(move) for move in game.undone] == ["TH table4"]
    assert (game.elapsed, game.paused, game.helped) == (31.5, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_still_opens(path, encoding):
    path.write_text(f"\n{VERSION_1.read_text('utf-8')}\n\n", encoding=encoding, newline="\r\n")
    assert Game.load(path).history == Game.load(VERSION_1).history


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1.read_bytes()[:80], "cut short"),
        (b"", "cut short"),
        (b"\x80\x04\x95pickle", "not a saved game"),
        (b"[" * 100_000, "not a saved game"),
        (b'{"cells": []}', "not a klondike-edu saved game"),
        (b" " * 2_000_001, "limit is 2 MB"),
    ],
    ids=["truncated", "empty", "binary", "nested", "foreign", "huge"],
)
def test_a_file_that_is_no_saved_game_is_named_as_such(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        Game.load(path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 3}, "Update klondike-edu"),
        ({"moves": ["draw", "QH table2"]}, "Move 2, 'QH table2', is illegal: Q♥ can't go on 10♠"),
        ({"moves": ["draw"] * 50_001}, "more than 50,000 moves"),
        ({"seconds": float("nan")}, "seconds"),
        ({"seconds": -1}, "seconds"),
        ({"deal": 0}, "whole number from 1"),
    ],
)
def test_a_newer_or_impossible_game_is_refused(path, changes, cause):
    write_changed(path, **changes)
    with pytest.raises(ValueError, match=cause):
        Game.load(path)


@pytest.mark.parametrize("field", sorted(set(json.loads(VERSION_1.read_bytes())) - {"position"}))
@pytest.mark.parametrize("junk", [None, "junk", [[]], {"draw": []}])
def test_junk_in_any_field_gives_a_message_about_the_file(path, field, junk):
    write_changed(path, **{field: junk})
    with pytest.raises(ValueError, match=path.name):
        Game.load(path)


def test_a_missing_file_or_folder_is_a_plain_error(path):
    with pytest.raises(ValueError, match="There is no file"):
        Game.load(path)
    with pytest.raises(ValueError, match="Can't write"):
        Game(1).save(path / "game.json")


class AnythingPile(TablePile):
    def refusal(self, cards):
        return None


class DoubleScoring(StandardScoring):
    def points(self, turn, game):
        return 2 * super().points(turn, game)


def test_a_game_on_own_classes_asks_for_them_again(path):
    game = Game(1, Rules(draw=3, table_pile=AnythingPile, scoring=DoubleScoring()))
    game.move("AS table1")
    game.save(path)
    with pytest.raises(ValueError, match=r"table_pile=AnythingPile, scoring=DoubleScoring\(\)"):
        Game.load(path)
    loaded = Game.load(path, Rules(table_pile=AnythingPile, scoring=DoubleScoring()))
    assert (loaded.position(), loaded.rules, loaded.score) == (game.position(), game.rules, 10)


def test_saving_never_overwrites_another_kind_of_file(path):
    path.write_text('{"cells": []}', encoding="utf-8")
    with pytest.raises(ValueError, match="left alone"):
        Game(1).save(path)
    assert path.read_text(encoding="utf-8") == '{"cells": []}'


def test_a_save_that_fails_halfway_leaves_the_old_one(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    Game(1).save(path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(ValueError, match="No space"):
        Game(2).save(path)
    assert Game.load(path).deal == 1
    assert list(path.parent.iterdir()) == [path]


def test_a_game_too_long_to_load_is_not_saved(path):
    class Marathon(Game):
        history = (Draw(),) * 50_001

    with pytest.raises(ValueError, match="too long"):
        Marathon(1).save(path)
    assert not path.exists()


def test_a_game_with_a_move_of_ones_own_loads_with_its_variant(tmp_path):
    class Burn(Draw):
        def do(self, layout):
            layout.discard_pile.add(layout.deck_pile.draw(2))

    class Burning(Klondike):
        def other_moves(self, layout):
            return [*super().other_moves(layout), Burn()]

    with pytest.raises(ValueError, match="Klondike has no move"):
        Game(1).move(Burn())  # So no game can be saved that its own rules can't load.
    game = Game(1, Rules(variant=Burning()))
    game.move(Burn())
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json", game.rules).position() == game.position()
