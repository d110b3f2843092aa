"""run.py, with the commands that it would run written down instead."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "Λήψεις (1)"
    folder.mkdir()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def run(clone, monkeypatch):
    script = runpy.run_path(str(clone / "run.py"))
    commands = []

    class FakeProcess:
        def __init__(self, command, cwd=None):
            commands.append(command[2:])
            link = clone / ".venv" / "lib" / "site-packages" / "_klondike_edu.pth"
            if command[2] == "pip":
                link.parent.mkdir(parents=True, exist_ok=True)
                link.write_text(str(clone), encoding="utf-8")
                script["PYTHON"].parent.mkdir(exist_ok=True)
                script["PYTHON"].touch()

        def wait(self):
            return 0

    monkeypatch.setattr(subprocess, "Popen", FakeProcess)
    monkeypatch.setattr(subprocess, "call", lambda command: FakeProcess(command).wait())

    def run(*args):
        commands.clear()
        script["main"](list(args))
        return commands

    return run


def modules(commands):
    return [command[0] for command in commands]


def test_it_installs_only_when_needed(run, clone):
    assert modules(run()) == ["venv", "pip", "klondike_edu"]
    assert modules(run()) == ["klondike_edu"]
    assert modules(run("test")) == ["pip", "pytest"]
    assert modules(run()) == ["klondike_edu"]
    (clone / "pyproject.toml").write_text("# changed", encoding="utf-8")
    assert modules(run()) == ["pip", "klondike_edu"]


def test_options_go_to_start_and_commands_go_through(run, clone):
    assert run("--port=1")[-1] == ["klondike_edu", "start", str(clone / "my-course"), "--port=1"]
    assert run("grade", "x")[-1] == ["klondike_edu", "grade", "x"]


def test_the_link_to_a_greek_folder_is_plain_ascii(run, clone):
    run()
    (link,) = clone.glob("**/*.pth")
    assert (link.parent / link.read_text(encoding="ascii").strip()).resolve() == clone.resolve()


def test_an_old_python_is_told_what_to_do(run, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, 9, 0))
        run()
    assert "Python 3.11 or later" in str(stop.value)
    assert "python.org" in str(stop.value)


def test_a_folder_of_wheels_stands_in_for_the_network(run, clone):
    assert "--no-index" not in run()[1]
    (clone / "wheels").mkdir()
    assert "--no-index --find-links wheels" in " ".join(run("test")[0])


def test_a_failed_install_deep_in_windows_blames_the_path(clone, monkeypatch):
    deep = shutil.copytree(clone, clone.with_name("OneDrive - " + "University " * 7 + "of Sample"))
    script = runpy.run_path(str(deep / "run.py"))
    monkeypatch.setattr(subprocess, "call", lambda command: 0)
    monkeypatch.setitem(script["main"].__globals__, "call", lambda command, folder: 1)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="Move this folder to a shorter one"):
        script["main"]([])
