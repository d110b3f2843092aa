import os
import sys
from pathlib import Path

import pytest

from klondike_edu.storage.files import StorageError, read_document, write_bytes


def test_a_write_clears_away_the_drafts_of_killed_writes_and_nothing_else(tmp_path):
    for name in (".klondike-killed.tmp", ".klondike-being-written.tmp", "mine.tmp"):
        (tmp_path / name).touch()
    for name in (".klondike-killed.tmp", "mine.tmp"):
        os.utime(tmp_path / name, (0, 0))
    write_bytes(tmp_path / "new", b"whole")
    left = sorted(path.name for path in tmp_path.iterdir())
    assert left == [".klondike-being-written.tmp", "mine.tmp", "new"]


def hold_open(monkeypatch, times):
    """Refuse to replace a file, as Windows does while another program has it open."""
    refusals, replace = [PermissionError(13, "Access is denied")] * times, Path.replace

    def refuse(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    hold_open(monkeypatch, 2)
    write_bytes(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_a_file_that_stays_open_is_left_whole(tmp_path, monkeypatch):
    write_bytes(tmp_path / "file", b"old")
    hold_open(monkeypatch, 100)
    with pytest.raises(StorageError, match="Close it if another program has it open"):
        write_bytes(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("name", ["con", "NUL.json", "com1 .x.json", "at 12:30.json", "won?.json"])
def test_a_name_that_windows_reserves_is_refused_there(tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(StorageError, match="Windows doesn't allow the file name"):
        write_bytes(tmp_path / name, b"new")
    with pytest.raises(StorageError, match="Windows doesn't allow the file name"):
        read_document(tmp_path / name, "saved game", 1)
    write_bytes(tmp_path / "console.json", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["console.json"]


def test_a_backslash_that_python_took_for_a_tab_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(StorageError, match="write / between folders"):
        write_bytes(tmp_path / "games\today.json", b"new")


def test_a_failed_write_to_a_long_path_names_the_limit_of_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(StorageError, match="too long for Windows"):
        write_bytes(tmp_path / ("x" * 130) / ("y" * 130), b"new")
