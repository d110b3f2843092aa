"""How a download is divided among the students."""

import errno
import json
import subprocess
import unicodedata
from pathlib import Path

import pytest

from tests.teaching.grading.classroom import RIGHT, Classroom, hand_in, notebook, zipped

MB = 1_000_000


def old_zip(names, encoding):
    """A zip whose names are in a code page, with nothing to say which."""
    raw = [name.encode(encoding) for name in names]
    stand_ins = ["QZ"[number] * len(name) for number, name in enumerate(raw)]
    content = zipped(dict.fromkeys(stand_ins, RIGHT))
    for stand_in, name in zip(stand_ins, raw, strict=True):
        content = content.replace(stand_in.encode(), name)
    return content


@pytest.fixture
def students(tmp_path, monkeypatch, capsys):
    """Grades a download with no worker, which is quick. Returns the records by name and id."""
    room = Classroom(tmp_path)

    def refuse(*_, **__):
        raise OSError("No work is run here.")

    def find(source, *options):
        if isinstance(source, bytes):
            source = hand_in(tmp_path, {"class.zip": source}) / "class.zip"
        room.grade(None, source, "--sheet", room.sheet, *options)
        if not room.out.exists():
            raise ValueError(capsys.readouterr().err)
        paths = room.out.glob("records/[!.]*.json")
        records = [json.loads(path.read_bytes())["grade"] for path in paths]
        return {"{name} {id}".format(**each["student"]).strip(): each for each in records}

    monkeypatch.setattr(subprocess, "Popen", refuse)
    return find


def work(names):
    """Each file has answers of its own, unless it is a helper."""
    texts = {name: "pass" if "helper" in name else f"{RIGHT}  # {name}" for name in names}
    return {name: notebook(text) if ".ipynb" in name else text for name, text in texts.items()}


def problems(found):
    return {name: " ".join(record["work"]["problems"]) for name, record in found.items()}


def kept(tmp_path, record):
    files = record["work"]["files"]
    return {name: (tmp_path / "out" / "work" / files[name]).read_bytes() for name in files}


LAYOUTS = {
    "a file each": (["ann.ipynb", "Ελένη Π..PY", "j.r.ipynb.txt"], "ann|j.r|Ελένη Π."),
    "a folder each": (["ann/work.py", "j.r/exercises/04.ipynb"], "ann|j.r"),
    "one student's folder": (["ann/work.py"], "ann"),
    "one student's course": (["ann/exercises/a.ipynb", "ann/notebooks/a.ipynb"], "ann"),
    "a sheet in its student's folder": (["ann/week5.ipynb", "ann/helper.py"], "ann"),
    "one student's drafts": (["ann/draft.py", "ann/final v2.py"], "ann"),
    "sections from Moodle": (
        ["A/x/Ann_1_assignsubmission_file_a.py", "B/Bob_2_assignsubmission_file_a.py"],
        "Ann 1|Bob 2",
    ),
    "sections from Canvas": (
        ["A/ann_71_900_a.py", "A/bob_72_901_a.py", "B/cy_73_902_a.py", "B/di_74_903_a.py"],
        "ann 71|bob 72|cy 73|di 74",
    ),
    "a folder around the class": (["week 4/ann.py", "week 4/bob.py"], "ann|bob"),
    "two folders around it": (["a/b/ann/x.py", "a/b/bob/x.py"], "ann|bob"),
    "Moodle folders": (
        ["Ann Lee_12_assignsubmission_file/a.py", "李 雷_13_assignsubmission_file_/a_1_2_b.py"],
        "Ann Lee 12|李 雷 13",
    ),
    "Moodle flat": (["Ann_B Lee_12_assignsubmission_file_04_2_3_x.py"], "Ann_B Lee 12"),
    "Moodle groups": (
        ["A/Ann_1_assignsubmission_file/a.py", "B/Bob_2_assignsubmission_file/a.py"],
        "Ann 1|Bob 2",
    ),
    "Moodle text beside a file": (
        ["Ann_1_assignsubmission_file/a.py", "Ann_1_assignsubmission_onlinetext/text.html"],
        "Ann 1",
    ),
    "one name": ([". Sari_5_assignsubmission_file/a.py"], ". Sari 5"),
    "namesakes": (
        ["Ann_1_assignsubmission_file_a.py", "Ann_2_assignsubmission_file_a.py"],
        "Ann 1|Ann 2",
    ),
    "Canvas": (
        ["leeann_71_900_04_four_piles.ipynb", "roybob_LATE_72_901_a_1_2_b.py", "_73_902_a.py"],
        "73 73|leeann 71|roybob 72 late",
    ),
    "Moodle's own groups": (
        ["Team_1_7_assignsubmission_file/a.py", "Default group_assignsubmission_file_a.py"],
        "Default group|Team_1 7",
    ),
    "Canvas groups": (
        ["group_1_72_901_01_cards.py", "group_2_LATE_73_902_12_project.py"],
        "group_1 72|group_2 73 late",
    ),
    "Canvas numbers everywhere": (
        ["2024001_71_900_a.py", "lab_60_72_901_a.py", "roybob_7_902_2024002_12_project.py"],
        "2024001 71|lab_60 72|roybob 7",
    ),
    "Canvas anonymous": (
        ["anon_aB3xZ_900_12_a.py", "anon_aB3xZ_901_b.py", "LATE_anon_ab3xz_902_12_a.py"],
        "anon_aB3xZ aB3xZ|anon_ab3xz ab3xz late",
    ),
    "Canvas quiz": (
        ["ash_ann71_question_555_900_a.py", "bell_bo72_question_555_901_a.py"],
        "ash_ann 71|bell_bo 72",
    ),
    "Canvas entries": (
        ["ashann_71_900_text.html", "bellbo_72_text.html", "colecy_LATE_73_link.html"],
        "ashann 71|bellbo 72|colecy 73 late",
    ),
    "not Canvas": (["hw_4_1_ann.py", "hw_4_1_bob.py"], "hw_4_1_ann|hw_4_1_bob"),
    "copies": (["ann.ipynb", "Ann (1).ipynb", "ann - Copy.ipynb", "ann.py"], "ann"),
    "numbered students": (["student_1.py", "student_2.py"], "student_1|student_2"),
    "saved from e-mails": (
        ["week5.py", "week5 (1).py"],
        "week5 (1)|week5",
    ),
    "junk": (
        ["ann.py", "__MACOSX/._ann.py", ".ipynb_checkpoints/b.ipynb", ".DS_Store", "Thumbs.db"],
        "ann",
    ),
    "no work": (["ann/a.py", "bob.pdf", "cy/photo.jpg"], "ann|bob|cy"),
    "accents from a Mac": ([unicodedata.normalize("NFD", "Zoë.py"), "bob.py"], "bob|Zoë"),
}


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_found_once(students, tmp_path, layout, as_zip):
    names, expected = LAYOUTS[layout]
    files = work(names)
    found = students(zipped(files) if as_zip else hand_in(tmp_path / "in", files))
    labels = [name + " late" * record["student"]["late"] for name, record in found.items()]
    assert sorted(map(str.lower, labels)) == sorted(expected.lower().split("|"))


@pytest.mark.parametrize("inside", ["{}.py", "{}/week5.ipynb"])
def test_sections_are_not_taken_for_students(students, inside):
    names = [f"{s}/{inside.format(name)}" for s, name in zip("AABB", "cdef", strict=True)]
    with pytest.raises(ValueError, match="A and B each hold several pieces of work"):
        students(zipped(work(names)))


def test_a_course_folder_that_holds_its_hand_in_is_one_students(students, tmp_path):
    files = work(["exercises/week5.ipynb"])
    files["hand-in/Ann - week5.zip"] = zipped(files | {"klondike-edu.json": "{}"})
    assert list(students(hand_in(tmp_path / "Ann Ash", files))) == ["Ann Ash"]


def test_a_zip_of_one_file_may_be_named_after_its_author_so_its_name_is_not_trusted(students):
    [only] = students(zipped({"piles attempt.py": RIGHT})).values()
    assert "Whose is this?" in only["asides"][0]


@pytest.mark.parametrize(
    "prefix", ["group_1_72_901_", "LATE_anon_aB3xZ_901_", "ash_ann71_question_555_901_"]
)
def test_a_file_gets_back_the_students_name_for_it(students, prefix):
    [found] = students(zipped({f"{prefix}helper.py": ""})).values()
    assert (list(found["work"]["files"]), found["work"]["number"]) == (["helper.py"], 901)


def test_a_zip_of_data_stays_a_file(students, tmp_path):
    data = zipped({"deals.txt": "1"})
    found = students(zipped({"ann/work.py": RIGHT, "ann/data.zip": data}))
    assert kept(tmp_path, found["ann"])["ann/data.zip"] == data


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ["Ελένη", "Zoë"]),
        ("cp737", ["Μαρία Παππά", "Νίκος"]),
        ("cp866", ["Иван Петров", "Ольга"]),
        ("cp850", ["José Núñez", "Müller"]),
    ],
)
def test_names_in_an_old_zip_come_out_right_once_their_encoding_is_named(students, encoding, names):
    content = old_zip([f"{name}.py" for name in names], encoding)
    assert set(students(content, "--zip-encoding", encoding)) == set(names)


def test_names_of_unknown_encoding_lose_no_work_and_point_to_the_option(students, capsys):
    [only] = students(old_zip(["Νίκος.py"], "cp737")).values()
    assert only["work"]["files"]
    assert "--zip-encoding" in capsys.readouterr().out


def test_the_wrong_encoding_is_named(students):
    with pytest.raises(ValueError, match="another --zip-encoding"):
        students(old_zip(["Νίκος.py"], "cp737"), "--zip-encoding", "utf-8")


def test_a_students_own_zip_is_opened(students, tmp_path):
    found = students(zipped({"ann.zip": zipped({"x\\a.py": "one"}), "bob.zip": "not a zip"}))
    assert kept(tmp_path, found["ann"]) == {"ann.zip/x/a.py": b"one"}
    assert problems(found)["bob"] == "bob.zip is damaged or not a zip."


@pytest.mark.parametrize("name", ["../bob.py", "/bob.py", "bob/../../x.py", "..\\bob.py"])
def test_an_entry_that_leaves_the_folder_is_refused(students, tmp_path, name):
    found = students(zipped({"ann.py": "one", name: "smuggled"}))
    assert "leaves the folder" in problems(found)["bob"]
    assert b"smuggled" not in [path.read_bytes() for path in tmp_path.rglob("*.py")]


def test_a_file_over_the_size_limit_is_refused(students):
    found = students(zipped({"ann.py": "pass", "bob.py": " " * (30 * MB + 1)}))
    too_big = "bob.py was refused: it is over the size limit of 30 MB."
    assert problems(found) == {"ann": "", "bob": too_big}


def test_one_students_zip_cannot_use_up_the_room_of_the_others(students, monkeypatch):
    monkeypatch.setattr("klondike_edu.teaching.grading.uploads.MAX_INNER_ZIP", 2 * MB)
    big = zipped({f"{number}.py": " " * MB for number in range(5)})
    found = students(zipped({"ann.zip": big, "bob.py": "pass"}))
    assert [len(found[name]["work"]["files"]) for name in ("ann", "bob")] == [2, 1]
    assert "holds over 2 MB" in problems(found)["ann"]


def test_zips_are_opened_only_so_deep(students):
    content = zipped({"a.py": "pass"})
    for _ in range(3):
        content = zipped({"ann.zip": content})
    assert "only 3 deep" in problems(students(content))["ann"]


def test_a_damaged_entry_costs_only_its_owner(students):
    content = bytearray(zipped({"ann.py": "x = 1\n" * 50, "bob.py": "pass"}))
    content[40] ^= 0xFF
    found = problems(students(bytes(content)))
    assert "can't be unpacked" in found["ann"]
    assert found["bob"] == ""


def test_a_full_disk_stops_the_run_and_is_no_fault_of_a_students_zip(
    students, tmp_path, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    source = hand_in(tmp_path / "in", {"ann.zip": zipped(work(["a.py"]))})
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(ValueError, match="No space left"):
        students(source)


def test_a_download_that_is_cut_short_is_named(students):
    with pytest.raises(ValueError, match=r"class\.zip is damaged or not a zip"):
        students(zipped({"ann.py": "pass"})[:-30])


def test_a_link_out_of_the_folder_is_not_followed(students, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "solution.py").write_text("pass")
    try:
        (tmp_path / "in" / "ann.py").symlink_to(tmp_path / "solution.py")
        (tmp_path / "in" / "ann.py").lstat()  # Wine says that it has made one, and hasn't.
    except OSError:
        pytest.skip("This account can't make links.")
    assert problems(students(tmp_path / "in")) == {"ann": "ann.py is a link, and was not followed."}
