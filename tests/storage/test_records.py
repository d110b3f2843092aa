import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from klondike_edu import Game, Rules, StandardScoring
from klondike_edu.storage import records
from klondike_edu.storage.files import StorageError

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_EDU_HOME", str(tmp_path))
    return tmp_path


def won(seconds=100, deal=None):
    """A won game, passed off as a deal of its own unless one is given."""
    game = Game.load(DATA / "won-game.json")
    game.clock.reset(seconds)
    game.deal = deal or seconds
    return game


def test_wins_are_kept_for_each_set_of_rules():
    for seconds in (200, 100, 300):
        records.record_win(won(seconds))
    assert [win.seconds for win in records.by_time(records.best_scores(Rules()))] == [100, 200, 300]
    assert records.best_scores(Rules())[0].score == won(100).score
    assert records.best_scores(Rules(draw=3)) == []
    assert records.best_scores(Rules(scoring=StandardScoring())) == []


def test_a_table_in_format_1_opens(home):
    shutil.copy(DATA / "scores-v1.json", home / "scores.json")
    records.record_win(won(50))
    assert [win.seconds for win in records.by_time(records.best_scores(Rules()))] == [50, 100]


def test_a_deal_stands_once_with_its_best_win():
    for seconds in (200, 100, 100, 300):
        records.record_win(won(seconds, deal=1))
    assert [win.seconds for win in records.by_time(records.best_scores(Rules()))] == [100]


def test_a_browser_keeps_scores_without_the_lock(monkeypatch):
    monkeypatch.setitem(sys.modules, "filelock", None)
    monkeypatch.setattr("klondike_edu.storage.records.IN_BROWSER", True)
    assert [records.record_win(won())] == records.best_scores(Rules())


def test_only_the_best_wins_are_kept(monkeypatch):
    monkeypatch.setattr(records, "KEPT", 2)
    for seconds in (300, 100, 200):
        records.record_win(won(seconds))
    assert [win.seconds for win in records.by_time(records.best_scores(Rules()))] == [100, 200]


def test_kernels_finishing_at_once_lose_no_score():
    code = (
        "import sys; from klondike_edu import Game; from klondike_edu.storage import records\n"
        "game = Game.load(sys.argv[1]); print(flush=True); first = int(input())\n"
        "for game.deal in range(first, first + 10): records.record_win(game)"
    )
    command = [sys.executable, "-c", code, DATA / "won-game.json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for kernel in (one, other):
            kernel.stdout.readline()
        for kernel, first_deal in ((one, b"1\n"), (other, b"11\n")):
            kernel.stdin.write(first_deal)
            kernel.stdin.flush()
    assert len(records.best_scores(Rules())) == 20


@pytest.mark.parametrize(
    "content",
    [
        "{oops",
        '{"format": "klondike-edu score table", "version": 2}',
        '{"format": "klondike-edu score table", "version": 1, "wins": {"x": [{"score": 1}]}}',
    ],
)
def test_a_damaged_or_newer_table_is_never_overwritten(home, content):
    (home / "scores.json").write_text(content, encoding="utf-8")
    with pytest.raises(StorageError, match=r"scores\.json"):
        records.record_win(won())
    assert (home / "scores.json").read_text(encoding="utf-8") == content


def test_a_home_that_cannot_be_written_says_how_to_choose_another(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("KLONDIKE_EDU_HOME", str(home / "file" / "inside"))
    assert records.best_scores(Rules()) == []
    with pytest.raises(StorageError, match="KLONDIKE_EDU_HOME"):
        records.record_win(won())


def test_a_helped_game_stays_out_of_the_best_scores():
    game = won()
    game.helped = True
    assert records.record_win(game) is None


def test_a_puzzle_stays_out_of_the_best_scores():
    assert records.record_win(Game.from_position("spades: AS")) is None
    assert records.best_scores(Rules()) == []


def test_a_damaged_table_says_where_it_is(home):
    (home / "scores.json").write_text("{oops", encoding="utf-8")
    with pytest.raises(StorageError) as error:
        records.best_scores(Rules())
    assert f"Move it out of {home}" in str(error.value)


def test_settings_in_format_1_open(home):
    shutil.copy(DATA / "settings-v1.json", home / "settings.json")
    assert records.remembered_rules() == Rules(3, 2, scoring=StandardScoring())
    assert records.settings()["four_colors"]


def test_a_helped_deal_in_format_1_stays_out_of_the_scores(home):
    shutil.copytree(DATA / "helped-v1", home / "helped")
    assert records.record_win(won(deal=7)) is None
    assert records.record_win(won(deal=8)).deal == 8
