from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from klondike_edu import Game
from klondike_edu.display.board import session


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_EDU_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def shut_down(monkeypatch):
    """A function that does what the boards do when their kernel ends."""
    farewells = []

    def register(function, **how):
        farewells.append(partial(function, **how))

    monkeypatch.setattr(session, "atexit", SimpleNamespace(register=register))

    def shut_down():
        while farewells:
            farewells.pop()()

    return shut_down


@pytest.fixture(scope="session")
def winning_line():
    return Game.load(Path(__file__).parents[2] / "data" / "won-game.json").history
