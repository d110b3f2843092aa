"""Divides a download among the students. Each file, folder or zip at its top bears one's name."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from klondike_edu.storage.files import StorageError, read_document
from klondike_edu.teaching.course.archives import MANIFEST
from klondike_edu.teaching.course.folder import HAND_IN
from klondike_edu.teaching.grading import canvas_names
from klondike_edu.teaching.grading.names import key, words
from klondike_edu.teaching.grading.records import Student
from klondike_edu.teaching.grading.uploads import WORK_ENDING, Upload
from klondike_edu.wording import listed

MOODLE = re.compile(r"(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_([a-z]+_?)?")
COPY_MARK = re.compile(r"( ?\(\d+\)|( - | |-)copy ?\d*|-checkpoint)+$", re.IGNORECASE)
# Words for work, and not for its author. A word too many here only makes us ask whose it is.
NOBODY = re.compile(
    r"(answers?|assignment|copy|course|downloads?|draft|edu|exercises|final|fresh|hand|handin"
    r"|homework|hw|in|klondike|late|main|my|new|notebooks?|old|solution|submissions?|untitled|v"
    r"|week|work)\d*"
)

Entries = dict[str, list[Upload]]  # What a folder holds, each with all that lies under it.


@dataclass
class Submission:
    student: Student
    uploads: list[Upload]
    is_nameless: bool = False  # Its name may be nobody's, so it must not replace anybody's work.
    doubt: str = ""  # Why it may not be one student's at all.


class Divider:
    def __init__(self, sheet: str) -> None:
        self._sheet, self._sheet_words = sheet, set(words(sheet))

    def divide(self, uploads: list[Upload], source: Path, is_one: bool) -> list[Submission]:
        """Everyone who has a file or a folder, in the order of their names."""
        entries = _entries(uploads)
        holders = {sheet.parts[0] for sheet in _sheets(entries)}
        # Nameless files that lie side by side at the top have been saved from different e-mails.
        if is_one or (len(holders - {HAND_IN}) < 2 and self._is_one_students(entries)):
            return [self._plain(source.resolve().name, uploads)]
        found: dict[tuple[str, str], Submission] = {}
        for new in self._divide(entries):
            name = new.uploads[0].place if new.is_nameless else key(new.student.name)
            if (old := found.setdefault((name, new.student.id), new)) is not new:
                old.uploads += new.uploads
                old.student.late |= new.student.late
                old.doubt = old.doubt or new.doubt
        submissions = [found[name] for name in sorted(found)]
        several = [each.student.name for each in submissions if each.doubt]
        if len(several) > 1 and len(several) == len(holders) and not _has_system_names(entries):
            raise ValueError(
                f"{listed(several, most=5)} each hold several pieces of work, so they may be "
                "sections and not students. Grade each by itself into the same --out folder, "
                'and add --student "NAME" if it is one student\'s.'
            )
        if len(submissions) == 1 and source.suffix.lower() == ".zip":
            only = submissions[0]  # The zip's name may be the student's, and not the one inside.
            is_its_name = key(source.stem).startswith(key(only.student.name))
            only.is_nameless |= not (only.student.system or is_its_name)
        return submissions

    def _divide(self, entries: Entries) -> Iterator[Submission]:
        from_canvas = canvas_names.read(entries)
        insides = {name: _entries(under, 1) for name, under in entries.items()}
        may_hold_work = [name for name in entries if WORK_ENDING.search(name) or insides[name]]
        for name, under in entries.items():
            inside, sheets = insides[name], _sheets(insides[name])
            if moodle := MOODLE.match(name):
                who = Student(moodle["name"].strip() or name, moodle["id"] or "", system="Moodle")
                yield Submission(who, _renamed(under, name[moodle.end() :]))
            elif name in from_canvas:
                yield _from_canvas(under, from_canvas[name])
            elif self._is_one_students(inside):
                yield self._plain(name, under)
            elif (
                _has_system_names(inside)
                or (sheets and self._is_nameless(name))
                or (len(sheets) > 1 and may_hold_work == [name])
            ):
                yield from self._divide(inside)  # It is a folder round the class.
            else:
                doubt = f"It may be more than one student's: it holds {listed(sheets, most=3)}."
                yield replace(self._plain(name, under), doubt=doubt if len(sheets) > 1 else "")

    def _plain(self, name: str, uploads: list[Upload]) -> Submission:
        is_file = any(each.parts == (name,) and (each.file or each.problem) for each in uploads)
        if WORK_ENDING.search(name):
            name = WORK_ENDING.sub("", name)
        elif is_file or name.lower().endswith(".zip"):
            name = re.sub(r"\.\w{1,5}$", "", name)
        original = COPY_MARK.sub("", name).removesuffix(f" - {self._sheet}").strip()
        if original and not self._is_nameless(original):
            return Submission(Student(original), uploads)
        signed = {_signer(u.file) for u in uploads if u.file and u.parts[-1] == MANIFEST}
        if len(signed) == 1 and all(signed):
            return Submission(Student(signed.pop()), uploads)
        # Saved from e-mails, "sheet (1)" and "sheet (2)" are the work of different students.
        return Submission(Student(name), uploads, is_nameless=True)

    def _is_one_students(self, entries: Entries) -> bool:
        """Does the work in this folder bear no name, so that the folder's must be its author's?"""
        if MANIFEST in entries or _has_system_names(entries):
            return MANIFEST in entries
        sheets = _sheets(entries)
        if "exercises" in entries:  # It is a course folder, in which a sheet may have any name.
            return all(self._is_nameless(sheet.parts[0]) for sheet in sheets)
        if any(MANIFEST in upload.parts for under in entries.values() for upload in under):
            return False  # A hand-in says whose it is.
        return bool(sheets) and all(self._is_nameless(p) for sheet in sheets for p in sheet.parts)

    def _is_nameless(self, name: str) -> bool:
        found = words(WORK_ENDING.sub("", name).removesuffix(".zip").replace(".", " "))
        own = [word for word in found if not (word in self._sheet_words or NOBODY.fullmatch(word))]
        return own != found and all(word.isdecimal() and len(word) < 5 for word in own)


def _signer(manifest: Path) -> str:
    """The name that a student gave to `hand_in`."""
    with contextlib.suppress(StorageError):
        return str(read_document(manifest, "work", 1).get("student") or "").strip()[:100]
    return ""


def _entries(uploads: list[Upload], depth: int = 0) -> Entries:
    entries: Entries = {}
    for upload in uploads:
        if parts := upload.parts[depth:]:
            entries.setdefault(parts[0], []).append(replace(upload, parts=parts))
    return entries


def _sheets(entries: Entries) -> list[PurePath]:
    return [PurePath(*u.parts) for under in entries.values() for u in under if u.is_sheet]


def _has_system_names(entries: Entries) -> bool:
    """One name that looks like Canvas's may be a student's own, such as hw_4_1_final.py."""
    parts = (part for under in entries.values() for upload in under for part in upload.parts)
    users = {readings[0]["id"] for readings in canvas_names.read(entries).values()}
    return len(users) > 1 or any(map(MOODLE.match, parts))


def _from_canvas(uploads: list[Upload], readings: list[re.Match[str]]) -> Submission:
    first, *others = readings
    is_late, other_ids = bool(first.groupdict().get("late")), [other["id"] for other in others]
    student = Student(first["name"] or first["id"], first["id"], is_late, "Canvas", other_ids)
    number = canvas_names.file_id(first)
    uploads = [replace(u, number=number) for u in _renamed(uploads, first.string[first.end() :])]
    if not number:
        uploads = [replace(upload, problem="is a text or link entry") for upload in uploads]
    return Submission(student, uploads)


def _renamed(uploads: list[Upload], name: str) -> list[Upload]:
    """With the student's own name for the top one, in place of the course system's."""
    return [replace(u, parts=(*filter(None, [name]), *u.parts[1:])) for u in uploads]
