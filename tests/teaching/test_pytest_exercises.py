"""`pytest exercises` and `progress()`, in the checkout and in a student's folder."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from klondike_edu import progress

CHECKOUT = Path(__file__).parents[2]
NAME = "04_four_piles.ipynb"
TOTAL = sum(
    file.read_bytes().count(b"\n@exercise(") for file in CHECKOUT.glob("exercises/checks/*.py")
)


def run_pytest(folder, *arguments):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    ran = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    return ran.stdout


@pytest.fixture
def folder(tmp_path):
    """A student who has done the first exercise of one sheet, and left other notebooks about."""
    (tmp_path / "exercises" / ".ipynb_checkpoints").mkdir(parents=True)
    (tmp_path / "notebooks").mkdir()
    shutil.copy(CHECKOUT / "exercises" / "conftest.py", tmp_path / "exercises")
    fresh = (CHECKOUT / "exercises" / NAME).read_text(encoding="utf-8")
    for other in ("Untitled.ipynb", "04_four_piles (fresh).ipynb", f".ipynb_checkpoints/{NAME}"):
        (tmp_path / "exercises" / other).write_text(fresh, encoding="utf-8")
    (tmp_path / "notebooks" / NAME).write_text(fresh, encoding="utf-8")
    answer = (
        "c, t = cards[0], self.top; "
        "return 'No.' if t and (c.color, c.rank + 1) != (t.color, t.rank) else None"
    )
    worked = fresh.replace("pass  # Your code here.", answer, 1)
    (tmp_path / "exercises" / NAME).write_text(worked, encoding="utf-8")
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("named", ["exercises", "exercises/solutions"])
def test_the_solutions_are_collected_only_when_they_are_named(named):
    output = run_pytest(CHECKOUT, "--collect-only", named)
    assert re.search(rf"^{TOTAL} tests collected", output, re.M)
    assert ("solutions" in output) == ("solutions" in named)


def test_a_student_gets_one_short_test_for_each_exercise(folder):
    output = run_pytest(folder, "exercises")
    assert "4 failed, 1 passed in" in output
    assert "Call it first, with `super().__init__(...)`" in output
    assert "klondike_edu" not in output


@pytest.mark.slow
def test_a_damaged_sheet_fails_with_the_reason(folder):
    (folder / "exercises" / NAME).write_text("{", encoding="utf-8")
    output = run_pytest(folder, f"exercises/{NAME}::SpiderPile")
    assert "1 failed in" in output
    assert "is damaged" in output


@pytest.mark.parametrize("place", [".", "exercises", "notebooks"])
def test_progress_shows_what_is_done_and_what_is_next(folder, place, monkeypatch):
    monkeypatch.chdir(folder / place)
    shown = progress()
    assert repr(shown).startswith("1 of 5 exercises done.")
    assert "✓ SameColorPile  ○ OtherSuitPile  ○ CappedPile" in repr(shown)
    assert f"Next: OtherSuitPile, in {NAME}" in repr(shown)
    assert "saved files" in shown._repr_html_()
    assert Path(re.search(r'href="(.*?)"', shown._repr_html_())[1]).samefile(
        folder / "exercises" / NAME
    )


def test_a_planted_bug_counts_as_failed_only_once_the_student_has_a_go(folder, monkeypatch):
    monkeypatch.chdir(folder)
    sheet = folder / "exercises" / NAME
    text = sheet.read_text(encoding="utf-8")
    sheet.write_text(text.replace("self.limit = limit", "self.limit = 8"), encoding="utf-8")
    assert "✗ CappedPile  ○ movable_cards" in repr(progress())


def test_progress_finds_a_sheet_by_number_or_name_and_lists_them_otherwise(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert "1 of 5" in repr(progress(4)) and "1 of 5" in repr(progress(NAME))
    assert "The sheets are: 04_four_piles." in repr(progress("piles"))


def test_progress_says_so_when_there_are_no_sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "needs your sheet as a saved file" in repr(progress())
