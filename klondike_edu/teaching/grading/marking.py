"""Grades one student: chooses the file that counts, and has the runner check it."""

from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.judge import ENDLESS
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.students import Student, newness
from klondike_edu.teaching.grading.uploads import Upload
from klondike_edu.teaching.runner.cells import Cell, read_cells
from klondike_edu.teaching.runner.run import run_work

NOT_DEFINED = "not defined"
LIMITS = (ENDLESS, "crash", "MemoryError")  # An instructor may want a second look at these.
MAX_LISTED = 5  # A whole course folder must not fill the notes.


class Kind(IntEnum):
    """What a file seems to be. Of a student's files, one of the highest kind counts."""

    OTHER = 0
    SOLUTION = 1  # Ours, handed back with the whole course folder.
    BLANK = 2
    ANSWERED = 3


@dataclass
class Grade:
    """One row of the grades."""

    student: Student
    page: str
    file: str = ""
    passed: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


class Marker:
    """Marks work on one sheet. Threads may share it."""

    def __init__(self, sheet: Path, seconds: float | None, memory: int) -> None:
        self.sheet, self._seconds, self._memory = sheet, seconds, memory
        for file in catalog.checks_files(sheet, held_back=True):
            catalog.load(file)  # A fault in the checks stops the run, and is no student's zero.
        self.names = catalog.exercise_names(sheet, held_back=True)
        if not self.names:
            raise ValueError(f"The checks of {sheet.name} hold no @exercise to grade.")
        self._stubs = blanks.stubs(sheet)

    def mark(self, student: Student, page: str) -> tuple[Grade, list[Report]]:
        grade = Grade(student, page, notes=["Late."] if student.late else [])
        chosen = self._choose(student, grade.notes)
        if chosen is None:
            return grade, []
        grade.file = _shown(chosen)
        try:
            cells = _cells(chosen)
            marks = run_work(
                cells, self.sheet, held_back=True, seconds=self._seconds, memory=self._memory
            )
        except Exception as error:  # Whatever one submission does, the batch goes on.
            grade.notes.append(f"Could not be graded: {error}")
            return grade, []

        reports = list(marks.reports.values())
        grade.passed = {report.name for report in reports if report.passed}
        blanks.mark_not_started(reports, cells, self._stubs)
        missing = [report.name for report in reports if report.mistake == NOT_DEFINED]
        if missing == self.names:
            grade.notes.append(f"Wrong file? It has none of the exercises of {self.sheet.stem}.")
            reports = []
        elif missing:
            grade.notes.append(f"Missing: {', '.join(missing)}.")
        elif all(report.mistake == NOT_STARTED for report in reports):
            grade.notes.append("The sheet is untouched. Was the work saved?")
        grade.notes += [
            f"{r.name} was stopped: {r.mistake}." for r in reports if r.mistake in LIMITS
        ]
        grade.notes += [f"In {note}" for note in marks.notes]
        return grade, reports

    def _choose(self, student: Student, notes: list[str]) -> Upload | None:
        """The newest file with answers in it, or failing that the nearest thing to one."""
        problems = [f"{_shown(u)} {u.problem}." for u in student.uploads if u.problem]
        kinds: dict[Upload, Kind] = {}
        for upload in student.uploads:
            try:
                if upload.file:
                    kinds[upload] = self._kind(upload)
            except ValueError as error:
                problems.append(str(error))
        notes += problems[:MAX_LISTED]
        if not kinds:
            if not problems:
                files = [_shown(upload) for upload in student.uploads if not upload.is_folder]
                only = f", only {_listed(files)}" if files else ""
                notes.append(f"No notebook (.ipynb) or Python file (.py) was handed in{only}.")
            return None
        chosen, *others = sorted(kinds, key=lambda u: (kinds[u], newness(u)), reverse=True)
        if others:
            flag = "Duplicate submissions" if kinds[others[0]] == Kind.ANSWERED else "Several files"
            rule = "the newest with answers" if kinds[chosen] == Kind.ANSWERED else "the best match"
            rest = _listed([_shown(upload) for upload in others])
            notes.append(f"{flag}: graded {_shown(chosen)}, {rule}, and not {rest}.")
        return chosen

    def _kind(self, upload: Upload) -> Kind:
        answers = blanks.definitions(_cells(upload), self.names)
        if not answers:
            return Kind.OTHER
        if upload.parts[-3:-1] == ("exercises", "solutions"):
            return Kind.SOLUTION
        return Kind.BLANK if answers.items() <= self._stubs.items() else Kind.ANSWERED


def _cells(upload: Upload) -> list[Cell]:
    assert upload.file
    try:
        return read_cells(upload.file)
    except ValueError as error:  # A file from a zip was unpacked under a number.
        raise ValueError(str(error).replace(upload.file.name, _shown(upload), 1)) from None


def _shown(upload: Upload) -> str:
    return "/".join(upload.parts)


def _listed(names: list[str]) -> str:
    more = f" or {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more
