import contextlib
import itertools
import json
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

import klondike_edu
from klondike_edu import fresh_copy, progress, update
from klondike_edu.cli import main
from tests.teaching.course.small_kit import (
    ANSWER,
    CHECK,
    CHECKS,
    LESSON,
    SHEET,
    STUB,
    blank_in,
    edit,
    everything,
    files_in,
    read,
    save,
    start,
    texts,
    write,
)

DATA = Path(__file__).parents[2] / "data"


RELEASES = Path(klondike_edu.__file__).with_name("teaching") / "course" / "releases"
KIT = Path(__file__).parents[3]


@pytest.fixture
def teacher(kit, tmp_path, monkeypatch):
    # To try each solution and its stubs would take seconds.
    monkeypatch.setattr("klondike_edu.teaching.publishing.make_sheet._verify", lambda *_: None)
    return start(tmp_path / "teacher")


def send(teacher, *options):
    out = teacher / f"{len(list(teacher.glob('*.zip')))}.zip"
    assert main(["handout", str(teacher), "--out", str(out), *options]) == 0
    return out


def reword_sheet(teacher, old, new, name=SHEET):
    """Make the sheet again from a solution with other words in it."""
    solution = teacher / name.replace("/", "/solutions/")
    if not solution.exists():
        write(solution, *texts(teacher / name)[:3])
    edit(solution, old, new)
    assert main(["sheet", str(solution)]) == 0


def update_in(folder, *handout):
    with contextlib.chdir(folder):
        update(*handout)


def test_a_sheet_and_its_checks_arrive_together_and_the_work_stays(kit, student, capsys):
    edit(student / SHEET, STUB, ANSWER)
    before = (student / SHEET).read_bytes()
    edit(kit / SHEET, "Return one", "Return 1")
    (kit / CHECKS).write_text(f"{CHECK}# Corrected", encoding="utf-8")
    assert main(["update"]) == 0
    assert texts(student / SHEET) == ["Return 1.", ANSWER, "check(one)"]
    assert (student / CHECKS).read_bytes() == (kit / CHECKS).read_bytes()
    assert [path.read_bytes() for path in student.glob(f"before-update/*/{SHEET}")] == [before]
    assert f"Updated: {SHEET} and {CHECKS}." in capsys.readouterr().out
    done = everything(student)
    update()
    assert everything(student) == done and "up to date" in capsys.readouterr().out


def test_running_a_cell_is_not_changing_it(kit, student):
    lesson = read(student / LESSON)
    output = {"output_type": "stream", "name": "stdout", "text": "Dealt"}
    lesson["cells"][1].update(outputs=[output], execution_count=1, metadata={"trusted": True})
    save(student / LESSON, lesson)
    edit(kit / LESSON, "Welcome", "Hello")
    update()
    assert read(student / LESSON)["cells"][1]["outputs"] == [output]
    edit(kit / LESSON, "play()", "play(deal=1)")
    update()
    assert texts(student / LESSON) == ["Hello.", "play(deal=1)", "Goodbye."]


def test_the_instructors_wording_outlasts_the_kits_and_other_corrections_arrive(
    kit, teacher, student
):
    edit(teacher / LESSON, "Welcome", "Welcome to CS 2")
    reword_sheet(teacher, "Return one", "Ours")
    (teacher / CHECKS).write_text(f"{CHECK}# Ours", encoding="utf-8")
    update(send(teacher))
    edit(kit / LESSON, "Welcome", "Hello")
    edit(kit / LESSON, "Goodbye", "Farewell")
    edit(kit / SHEET, "Return one", "Return 1")
    edit(kit / SHEET, "check(one)", "check(one, hints=1)")
    (kit / CHECKS).write_text(f"{CHECK}# The kit's", encoding="utf-8")
    for folder in (teacher, student):
        start(folder)
        assert texts(folder / SHEET)[:3] == ["Ours.", STUB, "check(one, hints=1)"]
        assert (folder / CHECKS).read_text(encoding="utf-8").endswith("# Ours")
    update(send(teacher))
    assert texts(student / LESSON) == ["Welcome to CS 2.", "play()", "Farewell."]


def test_a_handout_does_not_hold_back_what_the_instructor_left_as_it_was(kit, teacher, student):
    old = send(teacher)
    edit(kit / SHEET, "Return one", "Return 1")
    (kit / CHECKS).write_text(f"{CHECK}# Corrected", encoding="utf-8")
    for handout in (old, send(teacher)):
        update(handout)
        assert texts(student / SHEET)[0] == "Return 1."
        assert (student / CHECKS).read_bytes() == (kit / CHECKS).read_bytes()


def test_an_older_kit_takes_nothing_back(kit, student, monkeypatch, capsys):
    edit(kit / LESSON, "Welcome", "Older")
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.9")
    update()
    assert texts(student / LESSON)[0] == "Welcome."
    assert "newer klondike-edu" in capsys.readouterr().out


@pytest.mark.parametrize("order", [(0, 1, 0), (1, 0)])
def test_an_older_handout_takes_nothing_back(teacher, student, order):
    sent = []
    for word in ("First", "Second"):
        reword_sheet(teacher, texts(teacher / SHEET)[0], f"{word}.")
        (teacher / "exercises/deals.csv").write_text(word, encoding="utf-8")
        sent.append(send(teacher, "--sheet", "0", "--include", "exercises/deals.csv"))
    for number in order:
        update(sent[number])
    fresh_copy(0)
    assert texts(student / SHEET)[0] == texts(Path("00_play (fresh).ipynb"))[0] == "Second."
    assert Path("deals.csv").read_text(encoding="utf-8") == "Second"


def test_a_changed_module_stays_and_its_correction_goes_beside_it_once(teacher, student):
    for version in ("x = 1", "x = 2"):
        (teacher / "exercises/m.py").write_text(version, encoding="utf-8")
        update(send(teacher, "--include", "exercises/m.py"))
        if version == "x = 1":
            Path("m.py").write_text("x", encoding="utf-8")
    assert (Path("m.py").read_bytes(), Path("m (corrected).py").read_bytes()) == (b"x", b"x = 2")
    Path("m (corrected).py").unlink()
    update()
    assert not Path("m (corrected).py").exists()


def test_one_corrected_lesson_can_be_sent(teacher, student):
    edit(teacher / LESSON, "Welcome", "Hello")
    out = send(teacher, "--sheet", LESSON)
    assert list(files_in(out)) == [LESSON]
    shutil.move(out, student / "notebooks" / "week5.zip")
    update("week5.zip")
    assert texts(student / LESSON)[0] == "Hello."


@pytest.mark.parametrize("place", ["..", ".", "exercises"])
def test_unpacking_a_handout_overwrites_nothing_and_the_folder_serves_too(teacher, student, place):
    edit(teacher / LESSON, "Welcome", "Hello")
    out, before = send(teacher), everything(student)
    shutil.unpack_archive(out, student / place)
    assert before.items() <= everything(student).items()
    [unpacked] = (student / place).glob("handout-*")
    assert not [*unpacked.rglob("*.ipynb"), *unpacked.rglob("*.py")]
    update(unpacked)
    assert texts(student / LESSON)[0] == "Hello."


def test_a_notebook_that_was_open_is_corrected_again(teacher, student):
    in_the_tab = read(student / SHEET)
    reword_sheet(teacher, "Return one", "Ours")
    update(send(teacher))
    save(student / SHEET, in_the_tab)
    assert "There are corrections for 00_play.ipynb" in repr(progress())
    edit(student / SHEET, STUB, ANSWER)
    update()
    assert texts(student / SHEET)[:3] == ["Ours.", ANSWER, "check(one)"]


def test_an_interruption_at_any_write_loses_nothing(kit, teacher, student, tmp_path, monkeypatch):
    edit(student / SHEET, STUB, ANSWER)
    reword_sheet(teacher, "pass", "pass  # Ours")
    (teacher / CHECKS).write_text("# Ours", encoding="utf-8")
    out, replace = send(teacher), os.replace
    for allowed in itertools.count():
        copy, writes = shutil.copytree(student, tmp_path / str(allowed)), iter(range(allowed))

        def cut(*paths, writes=writes):
            if next(writes, None) is None:
                raise KeyboardInterrupt
            replace(*paths)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", cut)
            try:
                update_in(copy, out)
                break
            except KeyboardInterrupt:
                assert ANSWER in texts(copy / SHEET)
        update_in(copy, out)
        assert texts(copy / SHEET)[1] == ANSWER and "# Ours" in texts(copy / SHEET)[2]
        assert len(texts(copy / SHEET)) == len(texts(teacher / SHEET)) + 1
        assert (copy / CHECKS).read_bytes() == b"# Ours"
    assert allowed > 4


@pytest.mark.parametrize("kind", ["missing", "cut", "work", "newer", "escape"])
def test_a_zip_that_is_no_handout_changes_nothing(teacher, student, capsys, kind):
    path, before = student.parent / "a.zip", everything(student)
    if kind == "cut":
        path.write_bytes(send(teacher).read_bytes()[:900])
    elif kind == "work":
        shutil.make_archive(path.with_suffix(""), "zip", student)
    elif kind != "missing":
        facts = {"version": 9} if kind == "newer" else {"files": ["../x.py"]}
        with zipfile.ZipFile(path, "w") as archive:
            manifest = {"format": "klondike-edu handout", "version": 1} | facts
            archive.writestr("klondike-edu.json", json.dumps(manifest))
            archive.writestr("../x.py", "")
    assert main(["update", str(path)]) == 1
    assert "a.zip" in capsys.readouterr().err and everything(student) == before


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_folder_as_an_earlier_release_made_it_becomes_todays_with_its_work(release, tmp_path):
    for archive in RELEASES.glob(f"{release}*.zip"):
        shutil.unpack_archive(archive, tmp_path)
    worked = {
        "exercises/01_cards.ipynb": "class WinRecord",
        "notebooks/04_four_piles.ipynb": "import",
    }
    for name, old in worked.items():
        edit(tmp_path / name, old, f"my_own = 1\n{old}")
    start(tmp_path)
    # Not notebooks/*.py, which a lesson writes as it runs.
    patterns = "notebooks/*.ipynb", "notebooks/steps/*.py", "exercises/**/[!.]*.*"
    paths = [path for pattern in patterns for path in KIT.glob(pattern)]
    for name in (p.relative_to(KIT).as_posix() for p in paths if p.suffix in (".py", ".ipynb")):
        if ".ipynb_checkpoints" in name:
            continue
        if name in worked:
            nbformat.validate(nbformat.read(tmp_path / name, as_version=4))
            assert "".join(texts(tmp_path / name)).count("my_own = 1") == 1
            for text in texts(KIT / name):
                assert text in "".join(texts(tmp_path / name)).replace("my_own = 1\n", "")
        elif name.endswith(".ipynb"):
            assert texts(tmp_path / name) == texts(KIT / name), name
        else:
            assert (tmp_path / name).read_bytes() == (KIT / name).read_bytes()
    done = everything(tmp_path)
    assert everything(start(tmp_path)) == done


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_sheet_from_an_earlier_releases_handout_takes_corrections(release, teacher, student):
    old, name = DATA / f"handout-{release}.zip", "exercises/week1.ipynb"
    shutil.unpack_archive(old, student)
    edit(student / name, "pass  # Your code here.", "return 1")
    update_in(teacher, old)
    (teacher / "exercises/week1_checks.py").write_text(CHECK, encoding="utf-8")
    reword_sheet(teacher, "Return one", "Return 1", name)
    update(send(teacher, "--sheet", "week1"))
    update(old)
    assert texts(student / name)[:2] == ["# Sample sheet\n\nReturn 1.", ANSWER]
    assert Path("week1_checks.py").read_text(encoding="utf-8") == CHECK


def test_the_stored_files_of_this_release_open(student):
    with zipfile.ZipFile(DATA / "course-1.2.0.zip") as folder:
        folder.extractall(student)
    Path("week1.ipynb").rename("mine.ipynb")
    update(DATA / "handout-1.2.0.zip")
    blank = blank_in(read(Path("mine.ipynb")))
    assert texts(Path("week1.ipynb")) == [one["source"] for one in blank["cells"]]


def test_checks_whose_end_was_deleted_are_not_taken_for_cut_short(student):
    shorter = "".join(CHECK.splitlines(keepends=True)[:-2])
    (student / CHECKS).write_text(shorter, encoding="utf-8")
    update()
    assert (student / CHECKS).read_text(encoding="utf-8") == shorter


def test_a_fresh_copy_from_an_older_kit_takes_nothing_back(kit, student, monkeypatch):
    edit(kit / SHEET, "Return one", "Older")
    monkeypatch.setattr("importlib.metadata.version", lambda _: "0.9")
    fresh_copy(0)
    assert texts(Path("00_play (fresh).ipynb"))[0] == "Return one."
    assert "corrections" not in repr(progress())
