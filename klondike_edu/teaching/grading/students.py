"""Works out from names alone who handed in each file."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from klondike_edu.teaching.grading.uploads import WORK_ENDING, Upload
from klondike_edu.teaching.runner.run import COMPANIONS

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_")
CANVAS = re.compile(
    r"(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_(?P<upload>[1-9]\d*)_(?=.)"
)
COPY_MARK = re.compile(r"( ?\(\d+\)|( - | |-)copy ?\d*|-checkpoint)+$", re.IGNORECASE)


@dataclass
class Student:
    name: str
    id: str = ""  # Moodle's participant id or Canvas's user id.
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)


def find_students(uploads: list[Upload], sheet_name: str) -> list[Student]:
    """Everyone who has a file or a folder, in the order of their names."""
    uploads = _unwrapped(uploads, sheet_name)
    # Canvas numbers every upload, so hw_4_1_ann.py and hw_4_1_bob.py can't both be its names.
    tops = {_plain_name(upload.parts[0], False, sheet_name) for upload in uploads}
    prefixes = Counter(match[0] for match in map(CANVAS.match, tops) if match)
    # A folder above Moodle's own, such as one for each group, is nobody.
    groups = {u.parts[0] for u in uploads if any(map(MOODLE.match, u.parts[1:]))}

    students: dict[tuple[str, str], Student] = {}
    for upload in uploads:
        top = upload.parts[0]
        canvas = CANVAS.match(top)
        if moodle := next(filter(None, map(MOODLE.match, upload.parts)), None):
            found = Student(moodle["name"], moodle["id"])
        elif canvas and prefixes[canvas[0]] <= 1:
            found = Student(canvas["name"], canvas["id"], late=bool(canvas["late"]))
        elif upload.is_folder and top in groups:
            continue
        else:
            found = Student(_plain_name(top, upload.is_folder or len(upload.parts) > 1, sheet_name))
        found.name = found.name.strip() or found.id or top
        student = students.setdefault((found.name.casefold(), found.id), found)
        student.late |= found.late
        student.uploads.append(upload)
    return [students[key] for key in sorted(students)]


def newness(upload: Upload) -> tuple[int, float, int, str]:
    """Sorts a student's files from old to new: by Canvas's number, the date, then the name."""
    canvas = CANVAS.match(upload.parts[0])
    name = WORK_ENDING.sub("", "/".join(upload.parts))
    copy = re.search(r"\((\d+)\)$", name)
    return (
        int(canvas["upload"]) if canvas else 0,
        0 if any(map(MOODLE.match, upload.parts)) else upload.modified,  # That of the download.
        int(copy[1]) if copy else 0,
        name,
    )


def own_name(upload: Upload) -> str:
    """A file's name without what Moodle or Canvas has added to it."""
    name = upload.parts[-1]
    if len(upload.parts) == 1 and (canvas := CANVAS.match(name)) and not MOODLE.match(name):
        return re.sub(r"-\d+(?=\.\w+$)", "", name[canvas.end() :])
    return name.split("_assignsubmission_file_")[-1]


def files_beside(work: Upload, student: Student) -> dict[PurePath, Path]:
    """The student's modules and data, by their place as seen from the work."""
    depth, found = len(work.parts) - 1, {}
    for upload in sorted(student.uploads, key=newness):
        steps = (*upload.parts[depth:-1], own_name(upload))
        is_safe = all(re.fullmatch(r"\w[\w .-]*", step) for step in steps) and len(steps) <= 2
        is_beside = upload.parts[:-1][:depth] == work.parts[:depth] and steps[0] != "solutions"
        if upload.file and is_safe and is_beside and steps[-1].endswith(COMPANIONS):
            found[PurePath(*steps)] = upload.file
    return found


def _plain_name(name: str, is_folder: bool, sheet_name: str) -> str:
    if WORK_ENDING.search(name):
        name = WORK_ENDING.sub("", name)
    elif not is_folder or name.lower().endswith(".zip"):
        name = re.sub(r"\.\w{1,5}$", "", name)
    original = COPY_MARK.sub("", name)
    # Saved from e-mails, "sheet (1)" and "sheet (2)" are the work of different students.
    return name if original.casefold() in (sheet_name.casefold(), "untitled", "") else original


def _unwrapped(uploads: list[Upload], sheet_name: str) -> list[Upload]:
    """Leave out the folders that hold the whole class, as zipping a folder makes."""
    while True:
        work = [upload for upload in uploads if upload.is_work]
        tops = {upload.parts[0] for upload in work}
        if len(tops) != 1 or any(len(upload.parts) == 1 for upload in work):
            return uploads
        [top] = tops
        others = [u for u in uploads if u.parts[0] != top and not u.escapes]
        inside = {upload.parts[1] for upload in work}
        names = {_plain_name(name, False, "").casefold() for name in inside}
        one_students = (
            MOODLE.match(top)
            or CANVAS.match(top)
            or names & {sheet_name.casefold(), "exercises"}
            or (len(work) == 1 and (others or len(work[0].parts) == 2))
            or (len(work) == 2 and any(u.is_folder or len(u.parts) > 1 for u in others))
        )
        if one_students and not all(map(_from_a_system, inside)):
            return uploads
        uploads = [
            replace(upload, parts=upload.parts[1:]) if upload.parts[0] == top else upload
            for upload in uploads
            if upload.parts != (top,)
        ]


def _from_a_system(name: str) -> bool:
    return bool(MOODLE.match(name) or CANVAS.match(name))
