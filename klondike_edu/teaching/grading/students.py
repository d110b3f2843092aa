"""Works out from names alone who handed in each file."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from klondike_edu.teaching.grading.uploads import WORK_ENDING, Upload
from klondike_edu.teaching.runner.run import COMPANIONS

MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_")
_LATE, _FILE = r"(?P<late>(?i:late)_)?", r"(?P<upload>[1-9]\d*)_(?=.)"
CANVAS_FORMS = [
    re.compile(rf"{_LATE}(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{_FILE}"),
    re.compile(rf"{_LATE}(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_(?=(text|link)\.html$)"),
    re.compile(rf"(?P<name>.*?)(?P<id>[1-9]\d*)_question_\d+_{_FILE}"),
]
# These two follow a name, which may hold digits and underscores itself.
CANVAS_FILE = rf"_{_LATE}(?P<id>[1-9]\d*)_{_FILE}"
CANVAS_ENTRY = re.compile(rf"(?P<name>.*?)_{_LATE}(?P<id>[1-9]\d*)_(?=(text|link)\.html$)")
MAX_GROUP_NUMBER = 50
COPY_MARK = re.compile(r"( ?\(\d+\)|( - | |-)copy ?\d*|-checkpoint)+$", re.IGNORECASE)


@dataclass
class Student:
    name: str
    id: str = ""  # Moodle's participant or group id, or Canvas's user id or anonymous id.
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)
    system: str = ""  # "Moodle" or "Canvas", if the id is theirs.


def find_students(uploads: list[Upload], sheet_name: str) -> list[Student]:
    """Everyone who has a file or a folder, in the order of their names."""
    uploads = _unwrapped(uploads, sheet_name)
    from_canvas = _canvas_names({upload.parts[0] for upload in uploads}, sheet_name)
    # A folder above Moodle's own, such as one for each group, is nobody.
    groups = {u.parts[0] for u in uploads if any(map(MOODLE.match, u.parts[1:]))}

    students: dict[tuple[str, str], Student] = {}
    for upload in uploads:
        top = upload.parts[0]
        if moodle := next(filter(None, map(MOODLE.match, upload.parts)), None):
            found = Student(moodle["name"], moodle["id"] or "", system="Moodle")
        elif canvas := from_canvas.get(top):
            late = bool(canvas.groupdict().get("late"))
            found = Student(canvas["name"], canvas["id"], late, system="Canvas")
            upload = replace(upload, number=_file_id(canvas), prefix=canvas[0])
            if not upload.number:
                upload = replace(upload, problem="is a text or link entry, and was not run")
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
    name = WORK_ENDING.sub("", "/".join(upload.parts))
    copy = re.search(r"\((\d+)\)$", name)
    return (
        upload.number,
        0 if any(map(MOODLE.match, upload.parts)) else upload.modified,  # That of the download.
        int(copy[1]) if copy else 0,
        name,
    )


def own_name(upload: Upload) -> str:
    """A file's name without what Moodle or Canvas has added to it."""
    name = upload.parts[-1]
    if len(upload.parts) == 1 and upload.prefix:
        return re.sub(r"-\d+(?=\.\w+$)", "", name.removeprefix(upload.prefix))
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


def _canvas_names(names: set[str], sheet_name: str) -> dict[str, re.Match[str]]:
    """The names that Canvas made, each with its likeliest reading."""
    readings = {name: found for name in names if (found := _canvas_readings(name))}
    file_ids = [_file_id(only) for only, *others in readings.values() if not others]
    known = list(filter(None, file_ids))
    chosen = {name: _likeliest(found, known) for name, found in readings.items()}
    # Canvas numbers every upload, so hw_4_1_ann.py and hw_4_1_bob.py can't both be its names.
    files = {(m[0], _plain_name(name, False, sheet_name)) for name, m in chosen.items()}
    prefixes = Counter(prefix for prefix, _ in files)
    return {name: m for name, m in chosen.items() if prefixes[m[0]] == 1 or not _file_id(m)}


def _canvas_readings(name: str) -> list[re.Match[str]]:
    """group_1_72_901_a.py may be user 1's file 72, or user 72's file 901."""
    if match := next(filter(None, (form.match(name) for form in CANVAS_FORMS)), None):
        return [match]
    readings = [
        match
        for start in re.finditer(f"(?={CANVAS_FILE})", name)
        if (match := re.match(rf"(?P<name>.{{{start.start()}}})(?<!_(?i:late)){CANVAS_FILE}", name))
    ]
    entry = CANVAS_ENTRY.match(name)
    return readings or ([entry] if entry else [])


def _likeliest(readings: list[re.Match[str]], file_ids: list[int]) -> re.Match[str]:
    if len(readings) == 1:
        return readings[0]
    if file_ids:  # Files that were handed in for one assignment have ids close together.
        return min(readings, key=lambda m: min(abs(_file_id(m) - known) for known in file_ids))
    likely = (m for m in readings if m["late"] or MAX_GROUP_NUMBER < int(m["id"]) < _file_id(m))
    return next(likely, readings[0])


def _file_id(reading: re.Match[str]) -> int:
    return int(reading.groupdict().get("upload", 0))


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
            _from_a_system(top)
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
    return bool(MOODLE.match(name) or _canvas_readings(name))
