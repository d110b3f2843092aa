"""All that is known about one sheet's class, and the marks that follow from it."""

import json
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from klondike_edu.storage.files import fingerprint
from klondike_edu.teaching.checking.question import Question
from klondike_edu.teaching.grading.decisions import Decision, Decisions
from klondike_edu.teaching.grading.out_folder import CLASS, RECORDS, locked, reading, write
from klondike_edu.teaching.grading.records import Answer, Grade
from klondike_edu.teaching.grading.remarks import Remarks

COLUMNS = ("student", "id", "total", "notes", "file", "feedback")
CHANGED, DISPUTED, TO_MARK = "changed", "disputed", "to mark"
FLAGS = {
    CHANGED: "Changed since you reviewed it",
    DISPUTED: "The markers disagree",
    TO_MARK: "Not marked yet",
}


@dataclass
class Lead:
    exercise: str
    pages: list[str]
    like_solution: bool = False


@dataclass
class Mark:
    """Where one student stands in one exercise or question."""

    name: str
    most: float
    answer: Answer  # It is blank unless the present checks have judged it.
    decision: Decision  # It is blank unless a person has made one.
    checked: float | None = None  # What the checks gave, if they were sure.
    points: float | None = None  # The mark that counts, if there is one.
    flag: str = ""  # Why a person has to look before the total can be exported.


@dataclass
class ClassFile:
    """What class.json holds."""

    sheet: str = ""
    exercises: dict[str, float] = field(default_factory=dict)  # Each with its points.
    questions: list[Question] = field(default_factory=list)  # Those that only a person marks.
    checks: str = ""  # A fingerprint of the checks that were last used. Only their marks count.
    sheet_file: str = ""  # Where those checks' sheet was.
    semicolons: bool = False
    leads: list[Lead] = field(default_factory=list)
    sent: list[str] = field(default_factory=list)  # Each line of comment that has gone to Moodle.
    lateness: dict[str, str] = field(default_factory=dict)  # Moodle's words for it, by page.


class Results(ClassFile):
    def __init__(self, folder: Path, remarks: Remarks) -> None:
        super().__init__(**vars(read_class(folder)))
        self.folder, self.remarks = folder, remarks
        self.grades: dict[str, Grade] = {}  # By page.
        for path in (folder / RECORDS).glob("[!.]*.json"):
            grade = Grade.read(path)
            # A syncing program may have made a second copy, or have respelt the name's accents.
            if path == grade.path(folder) or grade.page not in self.grades:
                self.grades[grade.page] = grade
        used = {grade.checks for grade in self.grades.values()} - {""}
        if not self.checks and len(used) == 1:  # Format 1 names the checks only in the records.
            [self.checks] = used
        self.decided = Decisions.load(folder, remarks)

    @property
    def points(self) -> dict[str, float]:
        by_hand = {each.name: each.points for each in self.questions} | self.decided.questions
        return self.exercises | {n: p for n, p in by_hand.items() if p and n not in self.exercises}

    @property
    def maximum(self) -> float:
        return round(sum(self.points.values()), 4)

    def rubric(self, name: str) -> list[str]:
        return next((question.rubric for question in self.questions if question.name == name), [])

    def in_order(self) -> list[Grade]:
        return sorted(self.grades.values(), key=lambda g: (g.student.name.casefold(), g.student.id))

    def is_due(self, grade: Grade) -> bool:
        """Have the present checks yet to judge this? Release 1.0 didn't say which ones had."""
        return not grade.answers or grade.checks not in ("", self.checks)

    def mark(self, grade: Grade, name: str) -> Mark:
        """A person has the last word, on the work that they saw. Otherwise there may be no mark."""
        decision = self.decided.decisions.get(grade.page, {}).get(name, Decision())
        mark = Mark(name, self.points[name], Answer(), decision)
        if name in self.exercises and name in grade.answers and not self.is_due(grade):
            mark.answer = grade.answers[name]
            if not mark.answer.unsure:
                mark.points = mark.checked = round(mark.answer.share * mark.most, 4)
        if decision.seen and decision.seen != self.work_seen(grade, name):
            mark.flag = CHANGED
        elif decision.dispute:
            mark.flag = DISPUTED
        if decision.mark is not None:
            mark.points = None if mark.flag == CHANGED else min(decision.mark, mark.most)
        if mark.points is None:
            mark.flag = mark.flag or TO_MARK
        return mark

    def marks(self, grade: Grade) -> list[Mark]:
        return [self.mark(grade, name) for name in self.points]

    def checked_total(self, grade: Grade) -> float:
        return sum(mark.checked or 0 for mark in self.marks(grade))

    def total(self, grade: Grade) -> float | None:
        """The points so far, or None unless all that is missing is a question's first mark."""
        marks = self.marks(grade)
        if any(m.points is None and (m.name in self.exercises or m.flag == CHANGED) for m in marks):
            return None
        return round(sum(mark.points or 0 for mark in marks), 4)

    def final_total(self, grade: Grade) -> float | None:
        """The total that may be exported. Format 1 gave 0 where no file could be opened."""
        is_unseen = not grade.file and not self.decided.decisions.get(grade.page)
        is_flagged = any(mark.flag for mark in self.marks(grade))
        return None if is_unseen or is_flagged else self.total(grade)

    def work_seen(self, grade: Grade, name: str) -> str:
        """Changes when a decision on this exercise needs a second look. Decisions store it."""
        answer = grade.answers.get(name)
        work = [answer.code, float(answer.share)] if answer else [c["text"] for c in grade.written]
        if grade.work and not (answer.code if answer else work):  # They have read it elsewhere.
            work.append(grade.work.fingerprint)
        return fingerprint(json.dumps([work, float(self.points[name])]))[:16]

    def notes(self, grade: Grade, marks: Iterable[Mark]) -> list[str]:
        """For the instructor: on the student's work as a whole, and why these marks need a look."""
        notes = [*grade.notes, *grade.asides, *filter(None, [self.lateness.get(grade.page)])]
        if not grade.answers:
            return [*notes, "This has no marks yet. Grade it again."]
        if self.is_due(grade):
            old = sum(a.share * self.exercises.get(name, 0) for name, a in grade.answers.items())
            changed = f"The checks have changed since they gave this {old:g}. Grade it again."
            return [*notes, changed]
        cases: dict[tuple[str, str], list[str]] = {}
        for mark in marks:
            if mark.flag == TO_MARK and mark.answer.unsure:
                cases.setdefault(("Left for you", mark.answer.unsure), []).append(mark.name)
            elif mark.flag:
                cases.setdefault((FLAGS[mark.flag], mark.decision.dispute), []).append(mark.name)
        notes += [f"{case}: {', '.join(on)}. {why}".strip() for (case, why), on in cases.items()]
        return notes

    def decide(self, page: str, name: str, decision: Decision) -> None:
        if (decision.mark or 0) > self.points[name]:
            raise ValueError(f"The most for {name} is {self.points[name]:g}.")
        decided = self.decided.decisions.setdefault(page, {})
        decided[name] = replace(decision, id=uuid.uuid4().hex[:8])
        if decision.mark is None and not decision.comment:
            del decided[name]

    def save_class(self) -> None:
        fields = {name: getattr(self, name) for name in vars(ClassFile())}
        write(self.folder / CLASS, "class", fields)

    def save_grade(self, grade: Grade) -> None:
        write(grade.path(self.folder), "grade", {"grade": grade})
        self.grades[grade.page] = grade

    def save_marked(self, grade: Grade) -> None:
        """Save what the checks found, unless another run has brought newer work or checks."""
        with locked(self.folder):
            if not grade.path(self.folder).exists():
                return
            now = Grade.read(grade.path(self.folder))
            if now.work == grade.work and read_class(self.folder).checks == self.checks:
                self.save_grade(replace(grade, student=now.student, seen=now.seen))


def read_class(folder: Path) -> ClassFile:
    if not (folder / CLASS).exists():
        return ClassFile()
    with reading(folder / CLASS, "class", "Delete it, and grade again.") as data:
        data["leads"] = [Lead(**lead) for lead in data["leads"]]
        data["questions"] = [Question(**question) for question in data["questions"]]
        return ClassFile(**{name: data[name] for name in vars(ClassFile()) if name in data})


def check_question_name(name: str, exercises: Iterable[str]) -> None:
    if not 0 < len(name) <= 60:
        raise ValueError("Give the question a short name, such as Report.")
    if name.casefold() in (taken.casefold() for taken in (*COLUMNS, *exercises)):
        raise ValueError(f"grades.csv has a column {name} already. Give the question another name.")
