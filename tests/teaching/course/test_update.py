import itertools
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from klondike_edu import fresh_copy, progress, update
from klondike_edu.cli import main
from klondike_edu.storage import notebooks
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import archives, editions, sources
from klondike_edu.teaching.course.folder import kit_files
from klondike_edu.teaching.course.update import update_folder
from klondike_edu.teaching.publishing.handout import make_handout
from tests.teaching.course.small_kit import (
    ANSWER,
    CHECK,
    CHECKS,
    LESSON,
    SHEET,
    STUB,
    edit,
    everything,
    save,
    texts,
)

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def teacher(kit, tmp_path):
    update_folder(folder := tmp_path / "teacher")
    return folder


def send(teacher, *chosen, include=()):
    out = teacher / f"{len(list(teacher.glob('*.zip')))}.zip"
    make_handout(teacher, out, chosen, [Path(name) for name in include])
    return out


def reword_sheet(teacher, old, new):
    edit(teacher / SHEET, old, new)
    save(teacher / SHEET, editions.issued(notebooks.read(teacher / SHEET), SHEET))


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
    lesson = notebooks.read(student / LESSON)
    output = {"output_type": "stream", "name": "stdout", "text": "Dealt"}
    lesson["cells"][1].update(outputs=[output], execution_count=1, metadata={"trusted": True})
    save(student / LESSON, lesson)
    edit(kit / LESSON, "Welcome", "Hello")
    update()
    assert notebooks.read(student / LESSON)["cells"][1]["outputs"] == [output]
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
        update_folder(folder)
        assert texts(folder / SHEET) == ["Ours.", STUB, "check(one, hints=1)"]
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
    monkeypatch.setattr(sources, "kit_version", lambda: "0.9")
    update()
    assert texts(student / LESSON)[0] == "Welcome."
    assert "newer klondike-edu" in capsys.readouterr().out


@pytest.mark.parametrize("order", [(0, 1, 0), (1, 0)])
def test_an_older_handout_takes_nothing_back(teacher, student, order):
    sent = []
    for word in ("First", "Second"):
        reword_sheet(teacher, texts(teacher / SHEET)[0], f"{word}.")
        (teacher / "exercises/deals.csv").write_text(word, encoding="utf-8")
        sent.append(send(teacher, "0", include=["exercises/deals.csv"]))
    for number in order:
        update(sent[number])
    fresh_copy(0)
    assert texts(student / SHEET)[0] == texts(Path("00_play (fresh).ipynb"))[0] == "Second."
    assert Path("deals.csv").read_text(encoding="utf-8") == "Second"


def test_a_changed_module_stays_and_its_correction_goes_beside_it_once(teacher, student):
    for version in ("x = 1", "x = 2"):
        (teacher / "exercises/m.py").write_text(version, encoding="utf-8")
        update(send(teacher, include=["exercises/m.py"]))
        if version == "x = 1":
            Path("m.py").write_text("x", encoding="utf-8")
    assert (Path("m.py").read_bytes(), Path("m (corrected).py").read_bytes()) == (b"x", b"x = 2")
    Path("m (corrected).py").unlink()
    assert not update_folder(student).files


def test_one_corrected_lesson_can_be_sent(teacher, student):
    edit(teacher / LESSON, "Welcome", "Hello")
    out = send(teacher, LESSON)
    assert list(archives.Handout.read(out).files) == [LESSON]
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
    in_the_tab = notebooks.read(student / SHEET)
    reword_sheet(teacher, "Return one", "Ours")
    update(send(teacher))
    save(student / SHEET, in_the_tab)
    assert "There are corrections for 00_play.ipynb" in repr(progress())
    edit(student / SHEET, STUB, ANSWER)
    update()
    assert texts(student / SHEET) == ["Ours.", ANSWER, "check(one)"]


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
                update_folder(copy, out)
                break
            except KeyboardInterrupt:
                assert ANSWER in texts(copy / SHEET)
        update_folder(copy, out)
        assert texts(copy / SHEET)[1] == ANSWER and "# Ours" in texts(copy / SHEET)[2]
        assert len(texts(copy / SHEET)) == 4 and (copy / CHECKS).read_bytes() == b"# Ours"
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
        path.write_bytes(archives.zipped(archives.manifest("handout", **facts) | {"../x.py": b""}))
    assert main(["update", str(path)]) == 1
    assert "a.zip" in capsys.readouterr().err and everything(student) == before


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_folder_as_an_earlier_release_made_it_becomes_todays_with_its_work(release, tmp_path):
    for archive in editions.RELEASES.glob(f"{release}*.zip"):
        shutil.unpack_archive(archive, tmp_path)
    worked = {
        "exercises/01_cards.ipynb": "class WinRecord",
        "notebooks/04_four_piles.ipynb": "import",
    }
    for name, old in worked.items():
        edit(tmp_path / name, old, f"my_own = 1\n{old}")
    update_folder(tmp_path)
    for name, content in kit_files(solutions=True).items():
        if name in worked:
            nbformat.validate(nbformat.read(tmp_path / name, as_version=4))
            assert "".join(texts(tmp_path / name)).count("my_own = 1") == 1
            for text in texts(catalog.KIT_COURSE / name):
                assert text in "".join(texts(tmp_path / name)).replace("my_own = 1\n", "")
        elif name.endswith(".ipynb"):
            assert texts(tmp_path / name) == texts(catalog.KIT_COURSE / name), name
        else:
            assert (tmp_path / name).read_bytes() == content
    assert not update_folder(tmp_path).files


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_sheet_from_an_earlier_releases_handout_takes_corrections(release, teacher, student):
    old, name = DATA / f"handout-{release}.zip", "exercises/week1.ipynb"
    shutil.unpack_archive(old, student)
    edit(student / name, "pass  # Your code here.", "return 1")
    update_folder(teacher, old)
    edit(teacher / name, "Return one", "Return 1")
    save(teacher / name, editions.issued(notebooks.read(teacher / name), name))
    (teacher / "exercises/week1_checks.py").write_text(CHECK, encoding="utf-8")
    update(send(teacher, "week1"))
    update(old)
    assert texts(student / name)[:2] == ["# Sample sheet\n\nReturn 1.", ANSWER]
    assert Path("week1_checks.py").read_text(encoding="utf-8") == CHECK


def test_the_stored_files_of_this_release_open(student):
    with zipfile.ZipFile(DATA / "course-1.2.0.zip") as folder:
        folder.extractall(student)
    Path("week1.ipynb").rename("mine.ipynb")
    update(DATA / "handout-1.2.0.zip")
    blank = editions.carried(notebooks.read(Path("mine.ipynb")))
    assert texts(Path("week1.ipynb")) == [one["source"] for one in blank["cells"]]
