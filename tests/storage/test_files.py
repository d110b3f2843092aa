import os
from pathlib import Path

import pytest

from klondike_edu.storage.files import StorageError, write_bytes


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
