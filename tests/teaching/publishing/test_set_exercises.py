"""An instructor follows the worked example in docs/exercises.md."""

import base64
import contextlib
import errno
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock, patch

import nbformat
import pytest

from klondike_edu import check, fresh_copy, progress, update
from klondike_edu.cli import main
from tests.teaching.course.small_kit import blank_in, files_in, read

GUIDE = (Path(__file__).parents[3] / "docs" / "exercises.md").read_text(encoding="utf-8")
ANSWER, CALL, CHECKS, HELD_BACK, WITH_STUB, *_ = re.findall(r"```python\n(.*?)```", GUIDE, re.S)
COMMANDS = re.findall(r"```console\n(.*?)```", GUIDE, re.S)[0].splitlines()

SOLUTION = Path("exercises/solutions/week5.ipynb")
SHEET = Path("exercises/week5.ipynb")


def write_solution(answer=ANSWER, path=SOLUTION):
    cells = [nbformat.v4.new_code_cell(source) for source in (answer, CALL)]
    cells[1].outputs = [nbformat.v4.new_output("stream", text="A secret output")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def all_text(files):
    """All that can be read in these files, down to the blank copies inside a notebook."""
    texts = [content.decode() for content in files.values()]
    for name in (name for name in files if name.endswith(".ipynb")):
        inner = json.loads(files[name])
        while inner := blank_in(inner):
            texts.append(json.dumps(inner))
    return "".join(texts)


def cells_of(path):
    return read(path)["cells"]


def command(*words):
    """Run klondike-edu, and raise its complaint if it has one."""
    with contextlib.redirect_stderr(io.StringIO()) as complaint:
        if main(list(map(str, words))):
            raise ValueError(complaint.getvalue())


def make_sheet():
    command("sheet", SOLUTION)
    return SHEET


def quick_sheet():
    """Without the seconds that it takes to try the solution and the stub."""
    with patch("klondike_edu.teaching.publishing.make_sheet._verify"):
        return make_sheet()


def handout(*options):
    command("handout", "--out", "out.zip", *options)
    return files_in("out.zip")


def receive(path):
    """A student with an empty course folder gives this zip to update."""
    Path("student/.updates").mkdir(parents=True)
    with contextlib.chdir("student"):
        update(Path("..", path))


def work_in(sheet, code="return len([card for card in cards if card.color == 'red'])"):
    text = sheet.read_text(encoding="utf-8")
    sheet.write_text(text.replace("pass  # Your code here.", code), encoding="utf-8")


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SOLUTION.parent.mkdir(parents=True)
    write_solution()
    Path("exercises/week5_checks.py").write_text(CHECKS, encoding="utf-8")
    SOLUTION.with_name("week5_held_back.py").write_text(HELD_BACK, encoding="utf-8")


@pytest.mark.slow
def test_the_worked_example_goes_from_solution_to_a_student_who_passes(tmp_path, monkeypatch):
    for line in COMMANDS:
        command(*shlex.split(line)[1:])
    files = files_in("week5.zip")
    assert sorted(files) == ["exercises/conftest.py", SHEET.as_posix(), "exercises/week5_checks.py"]
    assert not re.search(r"return sum|Half of a deck|secret", all_text(files))

    receive("week5.zip")
    monkeypatch.chdir("student")
    nbformat.validate(nbformat.read(SHEET, as_version=4))
    assert "○ count_red" in repr(progress("week5"))
    work_in(SHEET)
    fresh_copy("week5")
    tested = subprocess.run([sys.executable, "-m", "pytest", SHEET], capture_output=True)
    assert b" 1 passed in " in tested.stdout

    def count_red(cards):
        return sum(card.color == "red" for card in cards)

    monkeypatch.chdir("exercises")
    assert check(count_red).passed


@pytest.mark.slow
def test_held_back_checks_count_only_in_grading():
    work_in(quick_sheet(), "return sum(c.color == 'red' for c in cards[:9])")
    assert "✓ count_red" in repr(progress())
    Path("in").mkdir()
    SHEET.rename("in/Ada.ipynb")
    command("grade", "in", "--sheet", quick_sheet(), "--out", "marks")
    assert "kept for grading. Half of a deck" in Path("marks/feedback/Ada.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"red"', '"black"', "The solution fails"),
        pytest.param("in cards", "in cards[:9]", "Half of a deck", marks=pytest.mark.slow),
        pytest.param("SOLUTION", "here", "The stub of count_red passes", marks=pytest.mark.slow),
        ("### END SOLUTION", "", "cell 1: ### END SOLUTION is missing"),
        ("### BEGIN SOLUTION", "", "comes where ### BEGIN SOLUTION should"),
        ("### BEGIN", "# BEGIN", "Write ### BEGIN SOLUTION"),
        pytest.param(
            "### END",
            "### STUB\n    # return (\n    ### END",
            "would not run",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_no_sheet_is_made_from_a_faulty_solution(old, new, reason):
    write_solution(ANSWER.replace(old, new))
    with pytest.raises(ValueError, match=reason):
        make_sheet()
    assert not SHEET.exists()


def test_a_solution_without_checks_is_told_which_file_to_write():
    Path("exercises/week5_checks.py").unlink()
    with pytest.raises(ValueError, match=r"there is no week5_checks\.py"):
        make_sheet()


def test_checks_saved_on_windows_are_read_like_any_others():
    saved = CHECKS.replace("\n", "\r\n").encode("utf-8-sig")
    Path("exercises/week5_checks.py").write_bytes(saved)
    quick_sheet()
    assert handout()["exercises/week5_checks.py"] == saved
    assert "0 of 1 exercises" in repr(progress())


def test_a_sheet_is_made_again_until_someone_works_in_it():
    quick_sheet()
    write_solution(ANSWER.replace("How many", "Just how many"))
    assert "Just how many" in quick_sheet().read_text(encoding="utf-8")
    work_in(SHEET)
    work = SHEET.read_bytes()
    with pytest.raises(ValueError, match="someone's work may be in it"):
        quick_sheet()
    assert SHEET.read_bytes() == work


def test_a_stub_takes_the_place_of_its_solution():
    write_solution(WITH_STUB)
    assert cells_of(quick_sheet())[0]["source"] == "def top_of(cards):\n    return cards[0]"


def test_a_handout_refuses_a_sheet_with_answers_in_it():
    work_in(quick_sheet())
    with pytest.raises(ValueError, match="may hold answers"):
        handout()
    assert not Path("out.zip").exists()


@pytest.mark.parametrize("stray", ["week5-Copy1.ipynb", "week5.py", "draft.ipynb"])
def test_answers_under_another_name_are_left_out_and_cannot_be_included(stray):
    work_in(quick_sheet())
    SHEET.rename(SHEET.with_stem("week5-Copy1"))
    Path("exercises/week5.py").write_text(ANSWER, encoding="utf-8")
    write_solution(path=Path("exercises/draft.ipynb"))
    assert f"exercises/{stray}" not in handout()
    with pytest.raises(ValueError, match=r"has been changed|holds a solution"):
        handout("--include", f"exercises/{stray}")


@pytest.fixture
def extras():
    quick_sheet()
    for name in ("marks/grades.csv", "marks/feedback/a.html", "deals.csv", "data/x.txt", "data/.y"):
        Path("exercises", name).parent.mkdir(parents=True, exist_ok=True)
        Path("exercises", name).write_text("1", encoding="utf-8")


def test_a_handout_says_what_it_left_out_and_packs_it_on_request(extras, capsys):
    assert main(["handout", "--include", "exercises/data"]) == 0
    packed, left_out = capsys.readouterr().out.split("Left out")
    assert left_out.splitlines()[1:3] == ["  exercises/deals.csv", "  exercises/marks"]
    assert "--include" in left_out
    names = files_in("handout.zip")
    others = [name for name in names if not re.search("week5|conftest", name)]
    assert others == ["exercises/data/x.txt"]
    assert others[0] in packed


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("exercises", "grading results"),
        ("exercises/marks/feedback/a.html", "grading results"),
        ("exercises/solutions/week5_held_back.py", "never handed out"),
        ("exercises/typo.csv", "There is no"),
        ("..", "There is no"),
    ],
)
def test_marks_and_solutions_cannot_be_included(extras, path, reason):
    with pytest.raises(ValueError, match=reason):
        handout("--include", path)


@pytest.mark.parametrize("here", [".", "exercises"])
def test_a_handed_out_sheet_comes_back_after_it_is_deleted(here, monkeypatch):
    blank = cells_of(quick_sheet())
    handout()
    receive("out.zip")
    sheet = Path("student", SHEET).absolute()
    sheet.unlink()
    monkeypatch.chdir(Path("student", here))
    assert "week5.ipynb is missing" in repr(progress())
    fresh_copy("week5")
    assert cells_of(sheet) == blank


def test_a_bare_sheet_with_its_checks_has_a_fresh_copy(monkeypatch):
    blank = quick_sheet().read_bytes()
    Path("Downloads").mkdir()
    for name in ("week5.ipynb", "week5_checks.py"):
        shutil.copy(Path("exercises", name), "Downloads")
    monkeypatch.chdir("Downloads")
    work_in(Path("week5.ipynb"))
    fresh_copy("week5")
    assert Path("week5 (fresh).ipynb").read_bytes() == blank
    Path("week5.ipynb").write_text("{", encoding="utf-8")
    with pytest.raises(ValueError, match="Download it again"):
        fresh_copy("week5")


def test_a_full_disk_leaves_the_old_sheet_and_no_zip(monkeypatch):
    old = quick_sheet().read_bytes()
    write_solution(ANSWER.replace("How many", "Just how many"))
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(ValueError, match="No space left"):
        quick_sheet()
    assert main(["handout"]) == 1
    assert SHEET.read_bytes() == old
    assert not Path("handout.zip").exists()


def test_a_handout_of_one_sheet_holds_no_other():
    main(["start", ".", "--no-launch"])
    quick_sheet()
    assert list(handout("--sheet", "week5")) == [
        "exercises/week5.ipynb",
        "exercises/conftest.py",
        "exercises/week5_checks.py",
    ]


@pytest.mark.slow
def test_a_handout_does_not_guess_between_a_clone_and_the_copy_in_it(capsys):
    main(["start", "--no-launch"])
    assert main(["handout"]) == 1
    assert "`handout my-course`" in capsys.readouterr().err
    Path("exercises").rename("elsewhere")
    assert main(["handout"]) == 0
    assert "00_play.ipynb" in capsys.readouterr().out


def test_a_handout_refuses_a_solution_in_the_wrong_folder():
    Path("notebooks").mkdir()
    write_solution(path=Path("notebooks/draft.ipynb"))
    with pytest.raises(ValueError, match="holds a solution"):
        handout()


def test_a_handout_has_cleared_lessons_and_no_litter():
    Path("notebooks/.ipynb_checkpoints").mkdir(parents=True)
    for name in ("notebooks/intro.ipynb", "notebooks/.ipynb_checkpoints/intro.ipynb"):
        write_solution("1 + 1", Path(name))
    for name in ("week5_held_back.py", "week5_held_back_old.py", "week5_held_back-Copy1.py"):
        Path("exercises", name).write_text(HELD_BACK, encoding="utf-8")
    files = handout()
    assert list(files) == ["notebooks/intro.ipynb"]  # Nor the checks of a sheet yet to be made.
    assert "secret" not in all_text(files)


def test_a_handout_overwrites_nothing():
    Path("out.zip").write_bytes(b"mine")
    with pytest.raises(ValueError, match="already exists"):
        handout()
    assert Path("out.zip").read_bytes() == b"mine"


SECRET = "the_secret"
MISSPELT = [
    "**BEGIN SOLUTION**",
    "<!-- BEGIN SOLUTION -->",
    "<!-- begin solution -->",
    "BEGIN SOLUTION",
    "=== BEGIN MARK SCHEME ===",
    "### BEGIN HIDDEN TESTS",
    "### BEGIN_SOLUTON",
    "### Solution start",
    "### BEGIN SLOUTION",
    "### BEGINN SOLUTION",
    "Begin solution",
    "# START OF ANSWER",
    "x = 1  # SOLUTION",
    "x = 1  ### BEGIN SOLUTION",
    '""" # BEGIN SOLUTION NO PROMPT',
]


def with_cell(path, cell):
    notebook = nbformat.read(SOLUTION, as_version=4)
    notebook.cells.append(cell)
    nbformat.write(notebook, path)


@pytest.mark.parametrize("make", [nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell])
@pytest.mark.parametrize(
    "marker", [*MISSPELT, {"nbgrader": {"solution": True}}, {"tags": ["Solution"]}]
)
def test_a_marker_that_is_not_ours_stops_a_sheet_and_a_lesson(marker, make):
    cell = make(f"{marker}\n{SECRET}") if marker in MISSPELT else make(SECRET, metadata=marker)
    with_cell(SOLUTION, cell)
    with pytest.raises(ValueError, match=r"week5\.ipynb, cell 3: "):
        make_sheet()
    Path("notebooks").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "notebooks/extra.ipynb")
    with pytest.raises(ValueError, match="holds a solution"):
        handout()


@pytest.mark.parametrize(
    "line", ["start_solver()", "## Solution", "Begin solutions with a test.", "SEND_ANSWER = 1"]
)
def test_ordinary_words_are_no_marker(line):
    write_solution(line)
    assert cells_of(quick_sheet())[0]["source"] == line


def test_a_picture_is_handed_out_only_if_the_sheet_shows_it():
    text = "![](attachment:a%20b.png)\n### BEGIN SOLUTION\n![](attachment:b.png)\n### END SOLUTION"
    pictures = {"a b.png": {"image/png": "shown"}, "b.png": {"image/png": SECRET}}
    with_cell(SOLUTION, nbformat.v4.new_markdown_cell(text, attachments=pictures))
    quick_sheet()
    published = all_text(handout())
    assert "shown" in published and SECRET not in published


def test_a_lesson_keeps_nothing_that_does_not_show_in_its_cells():
    cell = nbformat.v4.new_markdown_cell("Hello", metadata={"note": SECRET})
    draft = json.dumps(nbformat.v4.new_notebook(cells=[cell | {"source": SECRET}]))
    stamp = {"format": 2, "blank": base64.b64encode(draft.encode()).decode()}
    metadata = {"widgets": {"state": SECRET}, "klondike_edu": stamp}
    Path("notebooks").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), "notebooks/a.ipynb")
    for name in ("a solutions.ipynb", "a (brought back).ipynb"):
        write_solution(SECRET, Path("notebooks", name))
    published = all_text(handout())
    assert "Hello" in published and SECRET not in published


def test_a_file_that_the_sheet_names_goes_with_it_unless_it_is_work_or_marks():
    write_solution(f"{ANSWER}\n# See deals.csv, grades.csv and mine.py.")
    quick_sheet()
    for name, text in {
        "deals.csv": "1",
        "grades.csv": "",
        "mine.py": "# Saved from a notebook cell",
    }.items():
        Path("exercises", name).write_text(text, encoding="utf-8")
    names = handout()
    assert [name for name in names if not re.search("week5|conftest", name)] == [
        "exercises/deals.csv"
    ]
