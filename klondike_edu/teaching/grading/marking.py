"""Grades one student: has the runner check the file that counts, and notes what needs a look."""

from dataclasses import dataclass, field
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.judge import ENDLESS
from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.choice import Chooser
from klondike_edu.teaching.grading.students import Student, files_beside
from klondike_edu.teaching.runner.job import CRASH, NOT_DEFINED
from klondike_edu.teaching.runner.run import run_work

LIMITS = (ENDLESS, CRASH, "MemoryError")  # An instructor may want a second look at these.


@dataclass
class Grade:
    """One row of the grades."""

    student: Student
    page: str
    file: str = ""
    passed: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    is_marked: bool = True  # If the kit or the computer failed, there is no mark, not even 0.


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
        self._chooser = Chooser(sheet, self.names)

    def mark(self, student: Student, page: str) -> tuple[Grade, list[Report]]:
        work, notes = self._chooser.choose(student)
        grade = Grade(student, page, notes=["Late.", *notes] if student.late else notes)
        if work is None:
            return grade, []
        grade.file = str(work.upload)
        try:
            marks = run_work(
                work.cells,
                self.sheet,
                held_back=True,
                beside=files_beside(work.upload, student),
                seconds=self._seconds,
                memory=self._memory,
            )
        except Exception as error:  # Whatever goes wrong with one submission, the batch goes on.
            grade.is_marked = False
            grade.notes.append(f"Could not be graded, so grade it again: {error}")
            return grade, []

        reports = list(marks.reports.values())
        grade.passed = {report.name for report in reports if report.passed}
        blanks.mark_not_started(reports, work.cells, self._stubs)
        missing = [report.name for report in reports if report.mistake == NOT_DEFINED]
        if missing == self.names:
            grade.notes.append(f"Wrong file? It has none of the exercises of {self.sheet.stem}.")
            reports = []
        elif missing:
            grade.notes.append(f"Missing: {', '.join(missing)}.")
        elif not blanks.own_code(work.cells, self._stubs).strip():
            grade.notes.append("The sheet is untouched. Was the work saved?")
        grade.notes += [
            f"{r.name} was stopped: {r.mistake}." for r in reports if r.mistake in LIMITS
        ]
        grade.notes += [f"In {note}" for note in marks.notes]
        return grade, reports
