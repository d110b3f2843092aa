import errno
import json
import os
import shutil
import sys
from importlib import metadata
from pathlib import Path
from unittest.mock import Mock

import pytest

from klondike_edu import fresh_copy, progress
from klondike_edu.cli import main

FIRST_NOTEBOOK = "notebooks/00_play.ipynb"


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "το μάθημά μου"
    assert main(["start", str(folder), "--no-launch"]) == 0
    return folder


def test_lessons_are_handed_out_cleared_and_without_solutions(course):
    cells = json.loads((course / "notebooks" / "01_cards.ipynb").read_bytes())["cells"]
    assert {len(cell["outputs"]) for cell in cells if cell["cell_type"] == "code"} == {0}
    assert (course / "exercises" / "01_cards.ipynb").exists()
    assert not (course / "exercises" / "solutions").exists()


def test_starting_again_adds_what_is_missing_and_overwrites_nothing(course):
    mine, lost = course / "exercises" / "01_cards.ipynb", course / FIRST_NOTEBOOK
    mine.write_text("my work", encoding="utf-8")
    lost.unlink()
    main(["start", "--solutions", str(course), "--no-launch"])
    assert mine.read_text(encoding="utf-8") == "my work"
    assert lost.exists()
    assert (course / "exercises" / "solutions" / "01_cards.ipynb").exists()


@pytest.mark.parametrize("here", [".", "exercises"])
def test_starting_inside_a_course_makes_no_second_one(course, monkeypatch, here):
    monkeypatch.chdir(course / here)
    main(["start", "--no-launch"])
    assert list(course.parent.rglob("00_play.ipynb")) == [course / FIRST_NOTEBOOK]


def test_starting_in_a_clone_leaves_its_lessons_alone(course, monkeypatch):
    (course / "klondike_edu").mkdir()
    monkeypatch.chdir(course)
    main(["start", "--no-launch"])
    assert (course / "my-course" / FIRST_NOTEBOOK).exists()


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["start", str(tmp_path / "file"), "--no-launch"]) == 1
    assert "choose a writable folder" in capsys.readouterr().err


def test_jupyterlab_gets_the_first_notebook_our_kernel_and_unknown_options(course, monkeypatch):
    launched = {}

    class FakeLab:
        def __init__(self, command, cwd, env):
            kernels = Path(env["JUPYTER_PATH"].split(os.pathsep)[0]) / "kernels"
            spec = json.loads((kernels / "python3" / "kernel.json").read_bytes())
            launched.update(command=command, cwd=cwd, python=spec["argv"][0])
            launched["pytest"] = shutil.which("pytest", path=env["PATH"])
            settings = Path(env["JUPYTER_CONFIG_PATH"].split(os.pathsep)[0]) / "labconfig"
            launched["settings"] = (settings / "default_setting_overrides.json").read_text()

        def wait(self):
            return 3

    monkeypatch.setattr("subprocess.Popen", FakeLab)
    monkeypatch.setenv("PATH", "")
    assert main(["start", "--port", "9999", "--no-browser", str(course)]) == 3
    assert launched["command"][-3:] == ["--port", "9999", "--no-browser"]
    assert "--LabApp.default_url=/lab/tree/notebooks/00_play.ipynb" in launched["command"]
    assert (launched["cwd"], launched["python"]) == (course, sys.executable)
    assert launched["pytest"]
    assert '"fetchNews": "false"' in launched["settings"]


@pytest.mark.parametrize("here", [".", "notebooks", "exercises"])
def test_a_fresh_copy_goes_beside_the_broken_sheet(course, monkeypatch, here):
    sheet = course / "exercises" / "01_cards.ipynb"
    clean = sheet.read_bytes()
    sheet.write_text("broken", encoding="utf-8")
    monkeypatch.chdir(course / here)
    fresh_copy("01_Cards.ipynb")
    fresh_copy(1)
    assert sheet.read_text(encoding="utf-8") == "broken"
    assert sheet.with_stem("01_cards (fresh)").read_bytes() == clean
    assert sheet.with_stem("01_cards (fresh 2)").read_bytes() == clean


def test_a_full_disk_leaves_no_part_of_a_file(tmp_path, monkeypatch, capsys):
    full = OSError(errno.ENOSPC, "No space left")
    monkeypatch.setattr("os.fsync", Mock(side_effect=[None, None, full]))
    assert main(["start", str(tmp_path), "--no-launch"]) == 1
    assert "No space left" in capsys.readouterr().err
    files = list(filter(Path.is_file, tmp_path.rglob("*")))
    assert [bool(json.loads(file.read_bytes())) for file in files] == [True, True]


@pytest.mark.parametrize("size", [0, 90])
@pytest.mark.parametrize("name", ["01_cards.ipynb", "conftest.py"])
def test_a_file_that_was_copied_only_in_part_is_finished(course, name, size):
    file = course / "exercises" / name
    whole = file.read_bytes()
    file.write_bytes(whole[:size])
    main(["start", str(course), "--no-launch"])
    assert file.read_bytes() == whole


def test_work_that_was_cut_short_is_kept_and_pointed_out(course, capsys):
    sheet = course / "exercises" / "01_cards.ipynb"
    work = sheet.read_bytes().replace(b"Your code here", b"My work")[:-500]
    sheet.write_bytes(work)
    main(["start", str(course), "--no-launch"])
    assert sheet.read_bytes() == work
    assert "01_cards.ipynb is damaged" in capsys.readouterr().out


@pytest.mark.parametrize("here", [".", "notebooks", "exercises"])
def test_a_deleted_sheet_stays_in_progress_and_can_be_brought_back(course, monkeypatch, here):
    monkeypatch.chdir(course / here)
    sheet = course / "exercises" / "02_deck.ipynb"
    blank, before = sheet.read_bytes(), progress()
    sheet.unlink()
    shown = progress()
    assert repr(shown).splitlines()[0] == repr(before).splitlines()[0]
    assert 'fresh_copy("02_deck")' in repr(shown)
    assert "02_deck.ipynb (missing)" in shown._repr_html_()
    fresh_copy(2)
    assert sheet.read_bytes() == blank
    assert repr(progress()) == repr(before)


def test_an_unknown_sheet_lists_the_real_ones(course, monkeypatch):
    monkeypatch.chdir(course)
    with pytest.raises(ValueError, match="The sheets are: 01_cards, 02_deck"):
        fresh_copy("poker")


def test_the_command_says_which_release_it_is(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"klondike-edu {metadata.version('klondike-edu')}\n"
