"""A first lab on a new install, in a folder with spaces and Greek letters in its name.

.ci/windows and .ci/offline run this. It needs nothing but the kit's own dependencies.
"""

import contextlib
import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from klondike_edu import Game, GreedyPlayer, simulate
from klondike_edu.storage.files import StorageError
from klondike_edu.teaching.checking import catalog

SHEET = "exercises/01_cards.ipynb"
SOLUTION = catalog.KIT_COURSE / "exercises" / "solutions" / "01_cards.ipynb"
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="Only Windows locks open files.")


def python(folder, *words):
    command = [sys.executable, "-m", *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=900)
    return done.returncode, (done.stdout + done.stderr).decode("ascii", "replace")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "Το μάθημά μου"
    status, said = python(folder.parent, "klondike_edu", "start", folder.name, "--no-launch")
    assert status == 0, said
    shutil.copyfile(SOLUTION, folder / SHEET)  # The student has done this one.
    return folder


def in_kernel(folder, *sources):
    """What each cell showed, as text."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    place = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, timeout=900, startup_timeout=900, resources=place).execute()
    return [
        "".join(out.get("text") or out.data.get("text/plain", "") for out in cell.outputs)
        for cell in notebook.cells
    ]


def test_start_serves_the_course(course):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = os.urandom(8).hex()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(path, method="GET"):
        address = f"http://127.0.0.1:{port}/{path}?token={token}"
        with direct.open(urllib.request.Request(address, method=method), timeout=300) as reply:
            return reply.read()

    options = f"--no-browser --allow-root --ip=127.0.0.1 --port={port} --ServerApp.port_retries=0"
    command = [sys.executable, "-m", "klondike_edu", "start", *options.split()]
    lab = subprocess.Popen([*command, f"--IdentityProvider.token={token}"], cwd=course)
    try:
        deadline, lesson = time.monotonic() + 600, None
        while lesson is None:
            assert lab.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
            with contextlib.suppress(OSError):
                lesson = json.loads(ask("api/contents/notebooks/00_play.ipynb"))
        assert lesson["content"]["cells"]
        assert b"anywidget" in ask("lab")
        kernel = json.loads(ask("api/kernelspecs"))["kernelspecs"]["python3"]["spec"]
        assert kernel["argv"][0] == sys.executable
        ask("api/shutdown", "POST")
        assert lab.wait(300) == 0
    finally:
        lab.kill()


def test_a_kernel_plays_saves_checks_and_simulates(course):
    answer = "def next_in_suit(card):\n    {}\ncheck(next_in_suit)".format
    right = "return None if card.rank == Rank.KING else Card(Rank(card.rank + 1), card.suit)"
    *_, saved, wrong, endless, passed, progress, simulated = in_kernel(
        course / "exercises",
        "from klondike_edu import *",
        "board = play(deal=1); board.game.move('AS spades'); board.game.save('παιχνίδι 1.json')",
        "Game.load('παιχνίδι 1.json').move_count",
        answer("return card"),
        answer("while True: pass"),
        answer(right),
        "progress(1)",
        "class Mine(GreedyPlayer): pass\nsimulate(Mine(), range(1, 41), cores=2).wins",
    )
    assert saved == "1"
    assert "✗" in wrong
    assert "while True: pass" in endless
    assert "✓" in passed
    assert "✓ WinRecord" in progress and "5 of 5 exercises done" in progress
    assert int(simulated) == simulate(GreedyPlayer(), range(1, 41), cores=1).wins


def test_pytest_passes_the_finished_sheet_and_fails_the_blank_one(course):
    status, said = python(course, "pytest", "exercises", "-v", "-k", "01_cards or 02_deck")
    verdicts = [line for line in said.splitlines() if line.endswith("%]")]
    assert {"PASSED" in line for line in verdicts if "01_cards" in line} == {True}, said
    assert {"FAILED" in line for line in verdicts if "02_deck" in line} == {True}, said
    assert status == 1


def grade(course):
    with zipfile.ZipFile(course / "η τάξη.zip", "w") as download:
        download.write(SOLUTION, "Ελένη Δείγμα_1_assignsubmission_file/what?: aux.ipynb")
        download.write(catalog.KIT_COURSE / SHEET, "Con_2_assignsubmission_file/nul.ipynb")
    return python(course, "klondike_edu", "grade", "η τάξη.zip", "--sheet", "1", "--out", "βαθμοί")


def test_a_class_is_graded_whatever_its_names(course):
    status, said = grade(course)
    assert status == 0, said
    with (course / "βαθμοί" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["student"]: row["WinRecord"] for row in rows} == {"Ελένη Δείγμα": "1", "Con": "0"}
    assert all((course / "βαθμοί" / row["feedback"]).is_file() for row in rows)


@contextlib.contextmanager
def open_in_excel(path):
    """Others may read the file meanwhile, but neither write nor replace it."""
    import _winapi as windows

    access, share_read = windows.GENERIC_READ | windows.GENERIC_WRITE, 1
    # By its plain name, since this function garbles Greek letters before Python 3.12.
    with contextlib.chdir(path.parent):
        handle = windows.CreateFile(path.name, access, share_read, 0, windows.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        windows.CloseHandle(handle)


@windows_only
def test_grades_that_are_open_in_excel_are_left_whole(course):
    grades = course / "βαθμοί" / "grades.csv"
    if not grades.exists():
        grade(course)
    before = grades.read_bytes()
    with open_in_excel(grades):
        status, said = grade(course)
    assert status == 1 and "Excel" in said and "Traceback" not in said
    assert grades.read_bytes() == before


@windows_only
def test_a_saved_game_that_is_open_is_left_whole(course):
    Game(deal=1).save(course / "game.json")
    with (course / "game.json").open("rb"), pytest.raises(StorageError, match="Close it"):
        Game(deal=2).save(course / "game.json")
    assert Game.load(course / "game.json").deal == 1
    assert not list(course.glob("*.tmp"))
