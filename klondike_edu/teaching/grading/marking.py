"""Grades one student's work. Whatever the checks can't be sure of is left for a person."""

import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from klondike_edu.storage.files import fingerprint
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.judge import BROKEN, ENDLESS
from klondike_edu.teaching.checking.personal import seed_in
from klondike_edu.teaching.checking.slips import NOT_STARTED
from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading.answers import (
    answer_code,
    own_cells,
    read_modules,
    with_imported,
)
from klondike_edu.teaching.grading.choice import Chooser, Files, Piece
from klondike_edu.teaching.grading.out_folder import WORK
from klondike_edu.teaching.grading.records import Answer, Grade
from klondike_edu.teaching.grading.results import Results, check_question_name
from klondike_edu.teaching.runner.cells import Cell, only_code, read_all_cells
from klondike_edu.teaching.runner.files import handed_out
from klondike_edu.teaching.runner.job import CRASH, NOT_DEFINED
from klondike_edu.teaching.runner.run import run_work
from klondike_edu.wording import listed

LIMITS = (ENDLESS, CRASH, "MemoryError")  # An instructor may want a second look at these.
MAX_PIECES = 4
MAX_LISTED = 5  # A whole course folder must not fill the notes.
_FOLDERS = re.compile(r"""(?<=['"(])(\w:)?[/\\][^'"()\n]*[/\\]""")  # Of a path in an error message.


class Marker:
    """Marks work on one sheet, within the `limits` that run_work takes. Threads may share it."""

    def __init__(self, sheet: Path, **limits: Any) -> None:
        self.sheet, self._limits = sheet, limits
        # A fault in the checks stops the run here, and is no student's zero.
        files = catalog.checks_files(sheet, held_back=True)
        self.points: dict[str, float] = {}
        for name, exercise in (item for file in files for item in catalog.load(file).items()):
            self.points.setdefault(name, exercise.points)
        self.questions = [question for file in files for question in catalog.questions(file)]
        if not self.points:
            raise ValueError(f"The checks of {sheet.name} hold no @exercise to grade.")
        for question in self.questions:
            check_question_name(question.name, self.points)
        self.chooser = Chooser(sheet, list(self.points))

        cells, modules = _read(self._find(""))
        self._seed = seed_in("\n".join(cell.source for cell in only_code(cells)))
        self._stubs = with_imported(blanks.stubs(sheet), modules)
        self._given = [*self._stubs, *modules, *(cell for cell in cells if cell.kind != "code")]
        self.stubs = answer_code(self._stubs, self.points)
        cells, modules = _read(self._find("solutions"))
        self.solutions = answer_code(with_imported(only_code(cells), modules), self.points)

        judges = dict.fromkeys([*catalog.dependencies(sheet), *handed_out(sheet).values()])
        texts = [file.read_bytes().splitlines() for file in judges]
        self.checks = fingerprint(repr([self._seed, texts]))[:16]

    def take_over(self, results: Results) -> None:
        """From now on, only the marks that these checks have given count."""
        results.questions, results.checks = self.questions, self.checks
        results.sheet_file = str(self.sheet)
        results.save_class()
        files = catalog.checks_files(self.sheet, held_back=True)
        as_in_format_1 = fingerprint(b"".join(b"".join(f.read_bytes().split()) for f in files))[:16]
        for grade in list(results.grades.values()):
            if grade.checks == as_in_format_1:
                results.save_grade(replace(grade, checks=self.checks))

    def try_the_checks(self) -> None:
        """Raise a ValueError if they fail on the solution, as they would on the whole class."""
        if (solution := self._find("solutions")) is None:
            return
        is_own = solution.parent.parent == catalog.sheet_folder(self.sheet)
        marks = run_work(solution, solution if is_own else self.sheet, held_back=True)
        for report in marks.reports.values():
            if report.mistake == BROKEN:
                slip = marks.unsure[report.name].removesuffix(" Tell your instructor.")
                raise ValueError(f"Nobody was graded. {slip}")
            # The kit's solution need not pass a check that the instructor has made stricter.
            if is_own and not report.passed and report.mistake != NOT_DEFINED:
                files = listed(file.name for file in catalog.checks_files(self.sheet, True))
                raise ValueError(
                    f"Nobody was graded, because the solution in {solution} fails its own "
                    f"check. Mend it, or mend {files}.\n{report.as_text(hints=0)}"
                )

    def mark(self, grade: Grade, out: Path) -> Grade:
        """The grade with all that is found in its work. Raises whatever keeps it from running."""
        work = grade.work
        assert work
        files = {PurePath(name): out / WORK / kept for name, kept in work.files.items()}
        if not all(file.is_file() for file in files.values()):
            raise ValueError(f"The copy of their work is gone from {out / WORK}.")
        pieces, unread = self.chooser.choose(files)
        problems = [*work.problems, *unread][:MAX_LISTED]
        notes = ["Late."] * grade.student.late + problems
        grade = replace(grade, file="", notes=notes, written=[], checks=self.checks)
        if why := work.doubt or self._why_not(pieces, files, problems):
            return replace(grade, answers={name: Answer(unsure=why) for name in self.points})

        found = [self._answers(piece, files, notes) for piece in pieces]
        names = [piece.name.as_posix() for piece in pieces]
        if len(pieces) > 1:
            notes.append(f"Several files hold answers, and each was graded: {listed(names)}.")
        grade.file = " | ".join(work.places.get(name, name) for name in names)
        cells = [cell for piece in pieces for cell in (*piece.cells, *piece.modules)]
        grade.written = own_cells(dict.fromkeys(cells), self._given)
        grade.answers = {}
        for name, points in self.points.items():
            tried = [n for n, piece in enumerate(pieces) if name in piece.attempted] or [0]
            answer = _agreed({names[n]: found[n][name] for n in tried}, points)
            if problems and answer.share < 1:
                answer.unsure = answer.unsure or "It may need the file that could not be opened."
            grade.answers[name] = answer
        notes[:] = dict.fromkeys(notes)
        return grade

    def _why_not(self, pieces: list[Piece], files: Files, problems: list[str]) -> str:
        if len(pieces) > MAX_PIECES:
            return f"{len(pieces)} files hold answers, and it isn't clear which one counts."
        if pieces or problems:
            return "" if pieces else "No work could be opened."
        if not files:
            return "No file was handed in."
        names = listed((name.name for name in files), "or", MAX_LISTED)
        return f"Wrong file? None of the exercises of {self.sheet.stem} is in {names}."

    def _answers(self, piece: Piece, files: Files, notes: list[str]) -> dict[str, Answer]:
        work = files[piece.name]
        files = {piece.name: work, **files}  # It comes first, as a copy may have another name.
        marks = run_work(work, self.sheet, files=files, held_back=True, **self._limits)
        reports = list(marks.reports.values())
        missing = [report.name for report in reports if report.mistake == NOT_DEFINED]
        blanks.mark_not_started(reports, piece.code, self._stubs)
        code = answer_code(piece.code, self.points)
        answers = {report.name: _answer(report, code[report.name]) for report in reports}
        for report in reports:
            answer = answers[report.name]
            answer.unsure = marks.unsure.get(report.name) or self._doubt(report, piece)
            notes += [f"{report.name} was stopped: {m}." for m in answer.mistakes if m in LIMITS]
        if missing:
            notes.append(f"Missing: {', '.join(missing)}.")
        elif not blanks.own_code(piece.code, self._stubs).strip():
            notes.append("The sheet is untouched. Was the work saved?")
        notes += [f"In {_FOLDERS.sub('…/', note)}" for note in marks.notes]
        return answers

    def _doubt(self, report: Report, piece: Piece) -> str:
        if report.task and report.seed != self._seed:
            return f"It was solved for the seed “{report.seed}”, and the sheet's is “{self._seed}”."
        return "" if report.passed else blanks.in_markdown(report.name, piece.cells, self._given)

    def _find(self, folder: str) -> Path | None:
        """The sheet or its solution: the instructor's, or the kit's."""
        homes = catalog.sheet_folder(self.sheet), catalog.KIT_COURSE / "exercises"
        return next(filter(Path.is_file, (home / folder / self.sheet.name for home in homes)), None)


def _read(notebook: Path | None) -> tuple[list[Cell], list[Cell]]:
    """Its cells, and the modules beside it."""
    if notebook is None:
        return [], []
    files = {PurePath(file.name): file for file in notebook.parent.glob("*.py")}
    return read_all_cells(notebook), read_modules(files)


def _answer(report: Report, code: str) -> Answer:
    is_blank = report.mistake in (NOT_STARTED, NOT_DEFINED)
    failed = [] if is_blank else [part for part in report.parts or [report] if not part.passed]
    share = report.earned / report.points if report.points else float(report.passed)
    answer = Answer(share, list(dict.fromkeys(part.mistake for part in failed)), code=code)
    answer.text, answer.html = report.as_text(hints=0), report.html
    answer.parts = {part.name: part.earned for part in report.parts}
    answer.student_id, answer.task = report.student_id, report.task
    for part in [] if report.student_id else failed:  # A personal task tells whose it is.
        answer.examples[part.mistake] = replace(part, points=1, hints=[]).html
    return answer


def _agreed(answers: dict[str, Answer], points: float) -> Answer:
    """One exercise's answer, from each of the files that have one."""
    first, *others = answers.values()
    if all((other.share, other.unsure) == (first.share, first.unsure) for other in others):
        return first
    earned = listed(f"{answer.share * points:g} in {name}" for name, answer in answers.items())
    code = "\n\n".join(f"# In {name}\n{answer.code}" for name, answer in answers.items())
    return replace(first, code=code, unsure=f"It earns {earned}.")
