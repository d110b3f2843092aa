"""`klondike-edu grade` from end to end, on a sample class in which everything goes wrong."""

import codecs
import csv
import re
import shutil
import subprocess
import sys
import zipfile
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from klondike_edu.cli import main
from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import (
    CHECKS,
    HALF,
    PARTLY,
    Classroom,
    contents,
    hand_in,
    moodle,
    notebook,
    texts,
    zipped,
)

pytestmark = pytest.mark.slow  # The other files here grade a smaller sheet.


def code_in(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


EXERCISES = Path(__file__).parents[3] / "exercises"
SHEET = EXERCISES / "04_four_piles.ipynb"
NAMES = ["SameColorPile", "OtherSuitPile", "CappedPile", "movable_cards", "SpiderPile"]
BLANK = code_in(SHEET)
SOLVED = code_in(EXERCISES / "solutions" / SHEET.name)
IMPORTS, FIRST, *REST = SOLVED  # FIRST is the answer to SameColorPile.
SCRIPT = "\n\n".join(SOLVED)
MODULE = f"{IMPORTS}\n{FIRST}"
ATTACK = "<script>alert(1)</script>"


def first_is(*cells):
    return notebook(IMPORTS, *cells, *REST)


def pile_that(action):
    return f"class SameColorPile(TablePile):\n    def refusal(self, cards):\n        {action}"


WRONG = FIRST.replace("card.color != top.color", "False")
ACCIDENTS = {
    "loop": "while True: pass",
    "sleep": "__import__('time').sleep(600)",
    "input": "input()",
    "exit": "exit()",
    "crash": "__import__('os').abort()",
    "flood": "while True: print('x' * 1000)",
}
LEFTOVERS = [
    "%matplotlib inline\n%time x = 1",
    "!pip install klondike-edu",
    "%%bash\necho hello",
    "board = play(deal=7)",
]
CLASS = {
    "Ελένη Παππά.ipynb": notebook(*SOLVED),
    "windows.py": codecs.BOM_UTF8 + SCRIPT.replace("\n", "\r\n").encode(),
    "notepad.PY": SCRIPT,
    "=1+1.ipynb": first_is(WRONG),
    "wrong too.ipynb": first_is(WRONG),
    "markup.ipynb": first_is(pile_that(f"raise ValueError('{ATTACK}')"), f"{ATTACK} ("),
    "untouched.ipynb": notebook(*BLANK),
    "stray cells.ipynb": notebook(*list(ACCIDENTS.values())[1:5], "def oops(:", *SOLVED),
    "leftovers.ipynb": notebook(IMPORTS, *LEFTOVERS, FIRST, *REST),
    **{f"{name} in answer.ipynb": first_is(pile_that(code)) for name, code in ACCIDENTS.items()},
    "crash in cell.ipynb": first_is(f"class SameColorPile(TablePile):\n    {ACCIDENTS['crash']}"),
    "syntax in answer.ipynb": first_is(FIRST.replace("cards):", "cards)")),
    "syntax in script.py": "\n# %%\n".join(SOLVED).replace("cards):", "cards)", 1),
    "greedy.ipynb": first_is(FIRST + "\n        \n    room = bytes(3 * 10**9)"),
    "last is right.ipynb": first_is(WRONG, FIRST),
    "last is wrong.ipynb": first_is(FIRST, WRONG),
    "pretends.ipynb": notebook(
        *BLANK,
        "def check(answer):\n    print('✓ SameColorPile passes.')\n    return True",
        "import klondike_edu\nklondike_edu.check = check\ncheck(SameColorPile)",
        outputs=[v4.new_output("stream", text="✓ SameColorPile passes.")],
    ),
    "misspelt.ipynb": notebook(*SOLVED, "from klondike_edu import Nope"),
    "empty.ipynb": "",
    "cut short.ipynb": notebook(*SOLVED)[:500],
    "binary.py": bytes(range(256)),
    "other sheet.ipynb": notebook("class Hand: pass"),
    "essay.pdf": "%PDF",
    "nothing/.DS_Store": "",
    "cora/exercises/04_four_piles.ipynb": first_is(WRONG),
    "cora/exercises/04_four_piles (fresh).ipynb": notebook(*BLANK),
    "cora/exercises/solutions/04_four_piles.ipynb": notebook(*SOLVED),
    "cora/exercises/.ipynb_checkpoints/04_four_piles-checkpoint.ipynb": notebook(*SOLVED),
    "cora/exercises/broken.ipynb": "{",
    "cora/notebooks/00_play.ipynb": notebook("play()"),
}


def command(source, out, *options, sheet=SHEET):
    return main(["grade", str(source), "--sheet", str(sheet), "--out", str(out), *options])


def grade(source, out, *options, sheet=SHEET):
    assert command(source, out, *options, sheet=sheet) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def marks(row):
    return "".join(row[name] for name in NAMES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("grading")


@pytest.fixture(scope="module")
def rows(folder):
    before = contents(hand_in(folder / "in", CLASS))
    graded = grade(folder / "in", folder / "out", "--jobs", "3")
    assert contents(folder / "in") == before
    return graded


@pytest.fixture
def page(folder, rows):
    return lambda student: (folder / "out" / rows[student]["feedback"]).read_text("utf-8")


@pytest.mark.parametrize(
    "student", ["Ελένη Παππά", "windows", "notepad", "stray cells", "leftovers", "last is right"]
)
def test_right_answers_get_full_marks_whatever_lies_around_them(rows, student):
    assert (marks(rows[student]), rows[student]["total"]) == ("11111", "5")


@pytest.mark.parametrize(
    ("student", "told"),
    [
        ("loop in answer", "too long"),
        ("sleep in answer", "too long"),
        ("input in answer", "input()"),
        ("exit in answer", "exit()"),
        ("crash in answer", "crashed"),
        ("crash in cell", "crashed"),
        ("flood in answer", "too long"),
        ("syntax in answer", "SyntaxError"),
        ("syntax in script", "SyntaxError"),
        ("last is wrong", "colour"),
    ],
)
def test_a_bad_cell_costs_only_its_own_exercise(rows, page, student, told):
    assert (marks(rows[student]), rows[student]["total"]) == ("01111", "4")
    assert told in page(student)
    assert len(page(student)) < 50_000


def test_the_notes_hold_no_long_paths(rows):
    assert rows["misspelt"]["notes"].endswith("from 'klondike_edu' (…/__init__.py)")


def test_the_notes_name_an_answer_that_ran_into_a_limit(rows):
    assert rows["loop in answer"]["notes"] == "SameColorPile was stopped: endless loop."
    assert rows["crash in answer"]["notes"] == "SameColorPile was stopped: crash."


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits memory.")
def test_memory_is_limited(rows):
    assert marks(rows["greedy"]) == "01111"
    assert "MemoryError" in rows["greedy"]["notes"]


def test_outputs_prints_and_a_redefined_check_count_for_nothing(rows):
    assert marks(rows["pretends"]) == "00000"


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("empty", "empty.ipynb is empty"),
        ("cut short", "cut short.ipynb is damaged"),
        ("binary", "not UTF-8 text"),
        ("other sheet", "Wrong file?"),
        ("essay", "is in essay.pdf"),
        ("nothing", "No file"),
    ],
)
def test_a_file_that_holds_no_work_is_left_for_a_person(rows, page, student, reason):
    assert (marks(rows[student]), rows[student]["total"]) == ("", "")
    assert reason in rows[student]["notes"]
    assert reason in page(student)


def test_an_untouched_sheet_gets_nothing_and_a_note(rows):
    assert marks(rows["untouched"]) == "00000" and "untouched" in rows["untouched"]["notes"]


def test_in_a_whole_course_folder_the_students_own_sheet_counts(rows):
    assert rows["cora"]["file"] == "cora/exercises/04_four_piles.ipynb"
    assert marks(rows["cora"]) == "01111"
    assert rows["cora"]["notes"] == ""


def test_the_marks_are_those_that_pytest_told_the_student(tmp_path, rows):
    files = {SHEET.name: CLASS["crash in cell.ipynb"]}
    files["conftest.py"] = (EXERCISES / "conftest.py").read_bytes()
    hand_in(tmp_path / "exercises", files)
    pytest_exercises = [sys.executable, "-m", "pytest", "exercises", "-rA"]
    told = subprocess.run(pytest_exercises, cwd=tmp_path, capture_output=True).stdout
    passed = {name.decode() for name in re.findall(rb"PASSED \S+::(\w+)", told)}
    assert passed == {name for name in NAMES if rows["crash in cell"][name] == "1"} == {*NAMES[1:]}


def test_the_grades_open_in_excel(folder, rows):
    content = (folder / "out" / "grades.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8 + f"student,id,{','.join(NAMES)},total,".encode())
    assert content.count(b"\r\n") == content.count(b"\n") == len(rows) + 1
    assert marks(rows["'=1+1"]) == "01111"


def test_no_text_can_start_a_formula(tmp_path):
    names = ["=1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "a;=1", 'a,"=1', "a\t=1"]
    room = Classroom(tmp_path)
    room.grade({"class.zip": zipped({moodle(name, id): "" for id, name in enumerate(names)})})
    assert len(room.rows) == len(names)
    assert not re.search(r'(?m)(^|[,;\t])[ "]*[=+@-]', room.read("grades.csv"))


def test_feedback_shows_the_failing_case_as_cards(page):
    assert len(re.findall(r'<img src="data:image/svg\+xml[^>]+ alt="\w+[♣♦♥♠]"', page("wrong too")))
    assert "<b>4 of 5</b>" in page("wrong too")


def test_students_text_stays_text(folder, page):
    for text in (page("markup"), (folder / "out" / "summary.html").read_text("utf-8")):
        assert "<script" not in text
        assert "&lt;script&gt;alert(1)" in text


def test_the_summary_has_a_plot_the_commonest_mistake_first_and_every_student(folder, rows):
    html = (folder / "out" / "summary.html").read_text("utf-8")
    assert re.search(r'SameColorPile</td><td><div class="bar"><div class="passed"[^>]+>\d+<', html)
    headings = re.findall("<h3>(.*?)</h3>", html)
    assert re.match(r"SameColorPile: .*colour \(4 students\)", headings[0])
    assert "CappedPile" not in "".join(headings)  # Its planted bugs are nobody's mistake.
    assert html.count('class="student"') == len(rows)
    assert "<a " not in html  # JupyterLab answers a link from such a page with 403.


def test_page_names_are_safe_and_unique_on_windows(tmp_path):
    room = Classroom(tmp_path)
    for name in ["Ann.", "ANN?", "../a:b?", "NUL", "...", "Ω" * 300]:
        room.grade({"a.py": f"# {name}"}, "--student", name)
    assert set(room.rows) == {"Ann", "ANN-2", "a_b", "NUL_", "student", "Ω" * 50}


def test_a_zip_from_moodle_or_canvas_carries_the_ids(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("Νίκος <b>_31_assignsubmission_file/φύλλο.ipynb", notebook(*SOLVED))
        archive.writestr("leeann_LATE_71_1000_b.py", SCRIPT)
        archive.writestr("leeann_71_999_b.py", MODULE)
        archive.writestr("roybob_72_1001_a.ipynb", "")
        archive.writestr("../escape.py", SCRIPT)
    rows = grade(tmp_path / "class.zip", tmp_path / "out")
    assert {name: (row["id"], row["total"]) for name, row in rows.items()} == {
        "Νίκος <b>": ("31", "5"),
        "leeann": ("71", "5"),
        "roybob": ("72", ""),
        "escape": ("", ""),
    }
    assert rows["leeann"]["notes"] == "Late."
    assert rows["roybob"]["notes"].startswith("a.ipynb is empty. | Left for you")
    assert "refused" in rows["escape"]["notes"]
    for html in (tmp_path / "out").rglob("*.html"):
        assert "Νίκος <b>" not in html.read_text("utf-8")


def test_only_a_file_with_the_students_answers_counts(tmp_path):
    own = notebook(IMPORTS, FIRST, *BLANK[2:])
    checks = "".join(f"@exercise('{name}')\ndef {name}(trial): pass\n" for name in NAMES)
    lesson = (EXERCISES.parent / "notebooks" / SHEET.name).read_bytes()
    # In each, the first file is the one that counts.
    handed_in = {
        "checks": {"a.ipynb": own, "week_checks.py": checks},
        "lesson": {f"exercises/{SHEET.name}": notebook(*BLANK), f"notebooks/{SHEET.name}": lesson},
        "copy": {"04 (fresh).ipynb": own, "04.ipynb": own},
        "only in fresh": {"04 (fresh).ipynb": own, "04.ipynb": notebook(*BLANK)},
    }
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for id, (student, files) in enumerate(handed_in.items()):
            for name, content in files.items():
                archive.writestr(f"{student}_{id}_assignsubmission_file/{name}", content)
    rows = grade(tmp_path / "class.zip", tmp_path / "out")
    for student, (first, _) in handed_in.items():
        assert rows[student]["file"].partition("/")[2] == first
        assert rows[student]["total"] == ("0" if student == "lesson" else "1")


def test_a_module_is_found_under_canvas_names_and_only_by_its_owner(tmp_path):
    work = notebook("from mine import SameColorPile")
    files = {"ann_1_10_a.ipynb": work, "ann_1_11_mine-1.py": MODULE, "bob_2_12_a.ipynb": work}
    rows = grade(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert (rows["ann"]["total"], rows["bob"]["total"]) == ("1", "")


def test_attempted_work_is_never_called_untouched(tmp_path):
    files = {
        "above the stub.ipynb": notebook(IMPORTS, FIRST, *BLANK[1:]),
        "renamed.ipynb": notebook(*BLANK, FIRST.replace("SameColorPile", "MyPile")),
        "below the stub.ipynb": notebook(IMPORTS, BLANK[1] + "\n# Mine\n        x = 1", *BLANK[2:]),
    }
    rows = grade(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert ["untouched" in row["notes"] for row in rows.values()] == [False] * 3


def own_sheet(folder, held_back):
    check = "from klondike_edu.teaching.authoring import exercise\n@exercise('double')\n"
    check += "def double(trial):\n    trial.expect('double({})', {}, 'Twice as much.')\n"
    files = {
        "week5.ipynb": notebook("def double(n):\n    pass"),
        "week5_checks.py": check.format(2, 4),
        "solutions/week5_held_back.py": held_back or check.format(3, 6),
    }
    return hand_in(folder, files) / "week5.ipynb"


def test_held_back_checks_count(tmp_path, capsys):
    work = {"ann.py": "def double(n): return n + n", "bob.py": "def double(n): return n * n"}
    sheet = own_sheet(tmp_path / "exercises", None)
    rows = grade(hand_in(tmp_path / "in", work), tmp_path / "out", sheet=sheet)
    assert (rows["ann"]["double"], rows["bob"]["double"]) == ("1", "0")
    assert "week5_held_back.py" in capsys.readouterr().out


def test_a_fault_in_the_checks_stops_the_run_rather_than_failing_the_class(tmp_path, capsys):
    sheet = own_sheet(tmp_path / "exercises", "import no_such_module")
    assert command(hand_in(tmp_path / "in", {"ann.py": "pass"}), tmp_path / "out", sheet=sheet) == 1
    assert "week5_held_back.py, line 1" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ("trial.expect('double(3)', math.floor(6), 'Six.')", "week5_held_back.py"),
        ("trial.expect('double(3)', 7, 'Seven.')", "fails its own check"),
    ],
)
def test_the_checks_are_tried_on_the_solution_first(tmp_path, capsys, check, message):
    held_back = "from klondike_edu.teaching.authoring import exercise\n"
    sheet = own_sheet(tmp_path, f"{held_back}@exercise('double')\ndef double(trial):\n    {check}")
    hand_in(tmp_path, {"solutions/week5.ipynb": notebook("def double(n): return 2 * n")})
    assert command(hand_in(tmp_path / "in", {"ann.py": "pass"}), tmp_path / "out", sheet=sheet) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_slip_in_a_check_that_only_a_student_meets_is_left_for_a_person(tmp_path):
    held_back = "from klondike_edu.teaching.authoring import exercise\n"
    sheet = own_sheet(tmp_path, f"{held_back}@exercise('double')\ndef double(trial): math.pi")
    work = hand_in(tmp_path / "in", {"ann.py": "def double(n): return n + n"})
    ann = grade(work, tmp_path / "out", sheet=sheet)["ann"]
    assert (ann["double"], ann["total"]) == ("", "") and "week5_held_back.py" in ann["notes"]


def test_an_answer_that_may_need_a_file_which_could_not_be_opened_is_left(tmp_path):
    files = {"ann/week5.py": "def double(n): return 0", "ann/data.zip": "cut short"}
    sheet = own_sheet(tmp_path / "exercises", None)
    ann = grade(hand_in(tmp_path / "in", files), tmp_path / "out", sheet=sheet)["ann"]
    assert ann["total"] == "" and "data.zip is damaged" in ann["notes"]


def test_an_answer_in_a_markdown_cell_is_left_for_a_person(tmp_path):
    room = Classroom(tmp_path)
    room.grade({"Ann.ipynb": notebook(HALF, "## Double\n\ndef double(n):\n    return 2 * n")})
    assert (room.rows["Ann"]["double"], room.rows["Ann"]["half"]) == ("", "1")
    assert "cell 2, which is a Markdown cell" in room.read("feedback/Ann.html")


def test_a_students_own_rule_is_shown_and_another_seed_is_left_for_a_person(tmp_path):
    sheet = EXERCISES / "04b_your_rule.ipynb"
    cells = code_in(sheet)
    cells = [re.sub(r"(?m)^STUDENT_ID = .*", 'STUDENT_ID = "s17"', cell) for cell in cells]
    files = {"ann.ipynb": notebook(*cells), "bob.ipynb": notebook('TASK_SEED = "mine"', *cells)}
    rows = grade(hand_in(tmp_path / "in", files), tmp_path / "out", sheet=sheet)
    assert (rows["ann"]["total"], rows["bob"]["total"]) == ("0", "")
    assert "solved for the seed “mine”" in rows["bob"]["notes"]
    [rule] = [n for n in texts(Review(tmp_path / "out").answer({})["result"]) if "own rule" in n]
    page = unescape((tmp_path / "out/feedback/ann.html").read_text("utf-8"))
    assert len(rule) > 100 and rule.removeprefix("Their own rule: ") in page


def test_what_is_open_on_the_summary_has_no_id_and_no_mark(tmp_path):
    gives_id = "def half(trial):\n    trial.student_id = 's1729'"
    room = Classroom(tmp_path, CHECKS.replace("def half(trial):", gives_id))
    room.grade({"Ann.py": PARTLY.replace("//", "+")})
    in_sight = room.read("summary.html").partition("<h2>Leads")[0]
    assert "double(50)" in in_sight and "half: " in in_sight
    assert not re.search(r"s1729|Ann|of [\d.]+ point", in_sight)


def test_grading_again_replaces_only_our_own_untouched_files(tmp_path):
    source = hand_in(tmp_path / "in", {"ann.py": "", "bob.py": "", "cy.py": ""})
    out = hand_in(source / "results", {"summary.html": "mine", "feedback/notes.html": "mine"})
    grade(source, out)
    hand_in(out, {"grades.csv": "edited", "feedback/cy.html": "edited"})
    shutil.copy(out / "feedback/ann.html", out / "feedback/copy.html")
    (source / "bob.py").unlink()
    assert list(grade(source, out)) == ["ann", "bob", "cy"]
    assert (out / "summary (kept 1).html").read_text() == "mine"
    assert (out / "grades (kept 1).csv").read_text() == "edited"
    assert len(list(out.glob("summary*"))) == 2
    pages = {path.stem for path in (out / "feedback").iterdir()}
    assert pages == {"ann", "bob", "cy", "cy (kept 1)", "notes", "copy"}


def test_semicolons_are_for_an_excel_that_wants_them(tmp_path):
    command(hand_in(tmp_path / "in", {"ann.py": ""}), tmp_path / "out", "--semicolons")
    assert "\nann;;;;;;;;" in (tmp_path / "out" / "grades.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("missing --out out", "There is no folder or zip missing"),
        ("bare --out out", "no submissions"),
        ("in --out in", "one of their own"),
        ("in --out in/ann.py", "Can't write"),
        ("in --out out --sheet typo/04_four_piles.ipynb", "There is no sheet"),
        ("--out out --student Ann", "needs a name and a file"),
        ("in --out out --merge lost.json", "There is no file lost.json"),
        ("in --out out --jobs 0", "--jobs"),
        ("in --out out --seconds nan", "--seconds"),
        ("in --out out --memory 2", "--memory must be in MB"),
        ("in --out out --zip-encoding klingon", "no code page"),
    ],
)
def test_a_mistake_in_the_command_is_named(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(hand_in(tmp_path, {"in/ann.py": "pass", "bare/.DS_Store": ""}))
    before = contents(tmp_path)
    assert main(["grade", "--sheet", "04_four_piles", *options.split()]) == 1
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_bare_name_means_the_instructors_own_copy_with_its_held_back_checks(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-launch"])
    shutil.copy(SHEET, "my-course/exercises/04_four_piles (fresh).ipynb")
    held_back = "from klondike_edu.teaching.authoring import exercise\n"
    held_back += "@exercise('SpiderPile')\ndef never(trial): trial.fail('No.')"
    hand_in(tmp_path, {"my-course/exercises/solutions/04_four_piles_held_back.py": held_back})
    hand_in(tmp_path, {"in/done.ipynb": notebook(*SOLVED)})
    assert marks(grade("in", tmp_path / "out", sheet="4")["done"]) == "11110"


def test_the_sheet_may_be_one_that_the_instructor_has_worked_in(tmp_path):
    worked_in = SHEET.read_text("utf-8").replace("pass  # Your code here.", "return None")
    hand_in(tmp_path, {SHEET.name: worked_in, "in/blank.ipynb": notebook(*BLANK)})
    assert "return None" in worked_in
    rows = grade(tmp_path / "in", tmp_path / "out", sheet=tmp_path / SHEET.name)
    assert "untouched" in rows["blank"]["notes"]
