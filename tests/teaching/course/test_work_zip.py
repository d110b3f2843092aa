import io
import json
import shutil
import zipfile

import pytest

from klondike_edu.teaching.course import work_zip
from klondike_edu.teaching.course.folder import course_folder

SHEET, LESSON = "exercises/01_cards.ipynb", "notebooks/01_cards.ipynb"


def course(folder):
    for name in (SHEET, LESSON):
        (folder / name).parent.mkdir(parents=True)
        shutil.copy(course_folder() / name, folder / name)
    return folder


def write_in(path, source):
    notebook = json.loads(path.read_bytes())
    notebook["cells"].append({"cell_type": "markdown", "metadata": {}, "source": source})
    path.write_text(json.dumps(notebook), encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def old(tmp_path):
    return course(tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    return course(tmp_path / "new")


def carry(old, new):
    (old.parent / "work.zip").write_bytes(work_zip.pack(old))
    return work_zip.bring_back(old.parent / "work.zip", new)


def test_a_download_holds_every_sheet_and_only_the_lessons_that_were_changed(old):
    assert zipfile.ZipFile(io.BytesIO(work_zip.pack(old))).namelist() == [SHEET]
    write_in(old / LESSON, "a note")
    assert zipfile.ZipFile(io.BytesIO(work_zip.pack(old))).namelist() == [SHEET, LESSON]


def test_work_takes_the_place_of_a_blank_sheet_and_lesson(old, new):
    write_in(old / SHEET, "an answer ♥")
    write_in(old / LESSON, "a note")
    (old / "Ελένη.py").write_bytes(b"x = 1\r\n")
    assert carry(old, new) == {name: name for name in (SHEET, LESSON, "Ελένη.py")}
    assert sorted(contents(new).values()) == sorted(contents(old).values())


def test_work_goes_beside_other_work_and_only_once(old, new):
    write_in(new / SHEET, "today")
    today = (new / SHEET).read_bytes()
    assert carry(old, new) == {}
    write_in(old / SHEET, "Monday")
    assert carry(old, new) == {SHEET: "exercises/01_cards (brought back).ipynb"}
    assert carry(old, new) == {}
    write_in(old / SHEET, "Tuesday")
    assert carry(old, new) == {SHEET: "exercises/01_cards (brought back 2).ipynb"}
    assert (new / SHEET).read_bytes() == today


def test_a_zip_of_an_installed_course_folder_can_be_brought_in(tmp_path, old, new):
    write_in(old / SHEET, "an answer")
    (old / ".DS_Store").touch()
    packed = shutil.make_archive(tmp_path / "my-course", "zip", tmp_path, "old")
    assert work_zip.bring_back(tmp_path / packed, new) == {SHEET: SHEET}


@pytest.mark.parametrize(("size", "why"), [(100, "damaged"), (None, "more than 0 MB")])
def test_a_damaged_or_huge_zip_changes_nothing(tmp_path, old, new, monkeypatch, size, why):
    monkeypatch.setattr(work_zip, "MAX_MB", 0)
    write_in(old / SHEET, "an answer")
    (tmp_path / "work.zip").write_bytes(work_zip.pack(old)[:size])
    before = contents(new)
    with pytest.raises(ValueError, match=why):
        work_zip.bring_back(tmp_path / "work.zip", new)
    assert contents(new) == before
