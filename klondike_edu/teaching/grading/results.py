"""All that is known about one sheet's class: what the checks found, and what a person decided.

Each student has a file of their own, saved as soon as they are graded. So a regrade leaves the
others alone, and a run that is cut short keeps what it had done.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from klondike_edu.storage.files import StorageError, read_document, write_bytes
from klondike_edu.teaching.checking.question import Question
from klondike_edu.teaching.grading.students import Student

RECORDS = "records"
CLASS = "class.json"
DECISIONS = "decisions.json"
VERSION = 1
MAX_BYTES = 30_000_000
MAX_POINTS = 1000
COLUMNS = ("student", "id", "total", "notes", "file", "feedback")

Stored = TypeVar("Stored")


@dataclass
class Answer:
    """What the checks found in one exercise."""

    share: float = 0  # Of its points, from 0 to 1.
    mistakes: list[str] = field(default_factory=list)  # The student's own, and not the stub's.
    text: str = ""
    html: str = ""
    code: str = ""
    student_id: str = ""
    parts: dict[str, float] = field(default_factory=dict)  # The points that each has earned.


@dataclass
class Grade:
    """One student's work as it was last graded."""

    student: Student
    page: str  # The file name of their feedback, by which decisions and leads know them.
    file: str = ""
    notes: list[str] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)  # Empty if grading itself failed.
    written: list[dict[str, str]] = field(default_factory=list)  # Their own cells and files.
    checks: str = ""  # A fingerprint of the checks that judged it.

    @property
    def label(self) -> str:
        """Tells two students of one name apart."""
        return f"{self.student.name} ({self.student.id})" if self.student.id else self.student.name


@dataclass
class Decision:
    mark: float | None = None  # None leaves the mark to the checks.
    comment: str = ""
    seen: str = ""  # A fingerprint of the work that it was about, if the review made it.

    def __post_init__(self) -> None:
        if not (self.mark is None or 0 <= self.mark <= MAX_POINTS) or type(self.comment) is not str:
            raise ValueError("A mark is a number of points, and a comment is text.")


@dataclass
class Lead:
    exercise: str
    pages: list[str]
    like_solution: bool = False


@dataclass
class Results:
    folder: Path
    sheet: str
    exercises: dict[str, float]  # Each with its points.
    questions: list[Question] = field(default_factory=list)  # Those that only a person marks.
    semicolons: bool = False
    leads: list[Lead] = field(default_factory=list)
    exported: list[str] = field(default_factory=list)  # What the last export had to say.
    grades: dict[str, Grade] = field(default_factory=dict)  # By page.
    added: dict[str, float] = field(default_factory=dict)  # Questions from the review.
    decisions: dict[str, dict[str, Decision]] = field(default_factory=dict)  # By page, then name.

    @property
    def points(self) -> dict[str, float]:
        by_hand = {question.name: question.points for question in self.questions} | self.added
        return self.exercises | {n: p for n, p in by_hand.items() if p and n not in self.exercises}

    @property
    def maximum(self) -> float:
        return round(sum(self.points.values()), 4)

    def rubric(self, name: str) -> list[str]:
        return next((question.rubric for question in self.questions if question.name == name), [])

    def in_order(self) -> list[Grade]:
        return sorted(self.grades.values(), key=lambda g: (g.student.name.casefold(), g.student.id))

    def labels(self, pages: list[str]) -> str:
        return "; ".join(self.grades[page].label for page in pages if page in self.grades)

    def decision(self, grade: Grade, name: str) -> Decision | None:
        return self.decisions.get(grade.page, {}).get(name)

    def checked_mark(self, grade: Grade, name: str) -> float | None:
        if name in grade.answers and name in self.exercises:
            return round(grade.answers[name].share * self.exercises[name], 4)
        return None

    def mark(self, grade: Grade, name: str) -> float | None:
        """A person has the last word. With no word from anyone there is no mark, not even 0."""
        decision = self.decision(grade, name)
        if decision and decision.mark is not None:
            return min(decision.mark, self.points[name])
        return self.checked_mark(grade, name)

    def unmarked(self, grade: Grade) -> list[str]:
        return [name for name in self.points if self.mark(grade, name) is None]

    def total(self, grade: Grade) -> float | None:
        """The points so far, or None if the checks have yet to give theirs."""
        if self.exercises.keys() & self.unmarked(grade):
            return None
        return round(sum(self.mark(grade, name) or 0 for name in self.points), 4)

    def comments(self, grade: Grade) -> str:
        decided = [(name, self.decision(grade, name)) for name in self.points]
        return "\n".join(f"{name}: {d.comment}" for name, d in decided if d and d.comment)

    def work_seen(self, grade: Grade, name: str) -> str:
        """Changes when a decision on this exercise needs a second look."""
        answer = grade.answers.get(name)
        work = [answer.code, float(answer.share)] if answer else [c["text"] for c in grade.written]
        return fingerprint(json.dumps([work, float(self.points[name])]).encode())

    def is_outdated(self, grade: Grade, name: str) -> bool:
        decision = self.decision(grade, name)
        return decision is not None and decision.seen not in ("", self.work_seen(grade, name))

    def stray_decisions(self) -> list[str]:
        """Those that count for nobody, as after a slip in an editor or a renamed exercise."""
        return [
            f"{name} for {page}"
            for page, decided in self.decisions.items()
            for name in decided
            if page not in self.grades or name not in self.points | self.added
        ]

    def notes(self, grade: Grade) -> list[str]:
        """For the instructor, who is told more than the student."""
        notes = list(grade.notes)
        if outdated := [name for name in self.points if self.is_outdated(grade, name)]:
            notes.append(f"Changed since you reviewed it: {', '.join(outdated)}.")
        if grade.answers and (unmarked := self.unmarked(grade)):
            notes.append(f"Not marked yet: {', '.join(unmarked)}.")
        return notes

    def set_question(self, name: str, points: float) -> None:
        """Add a question or change its points. With 0 points, it is taken away."""
        check_question_name(name, self.exercises)
        self.added[name] = points  # Its decisions are kept, in case it comes back.

    def decide(self, page: str, name: str, decision: Decision) -> None:
        if page not in self.grades or name not in self.points:
            raise ValueError(f"{name} or that student is no longer in this folder.")
        if (decision.mark or 0) > self.points[name]:
            raise ValueError(f"The most for {name} is {self.points[name]:g}.")
        self.decisions.setdefault(page, {})[name] = decision
        if decision.mark is None and not decision.comment:
            del self.decisions[page][name]

    @classmethod
    def load(cls, folder: Path) -> "Results":
        def from_class(data: dict[str, Any]) -> Results:
            leads = [Lead(**lead) for lead in data["leads"]]
            questions = [Question(**question) for question in data["questions"]]
            sheet = data["sheet"], dict(data["exercises"]), questions
            return cls(folder, *sheet, data["semicolons"], leads, data["exported"])

        results = _read(folder / CLASS, "class", from_class, "Delete it, and grade again.")
        results.load_students()
        return results

    def load_students(self) -> None:
        for path in (self.folder / RECORDS).glob("[!.]*.json"):
            grade = _read(path, "grade", _grade, "Delete it, and grade that student again.")
            # A syncing program may have made a second copy, or have respelt the name's accents.
            if path == self._record(grade) or grade.page not in self.grades:
                self.grades[grade.page] = grade
        self.load_decisions()

    def load_decisions(self) -> None:
        path, way_out = self.folder / DECISIONS, "Mend it in an editor, or put back a copy."
        stored = _read(path, "decisions", _decisions, way_out) if path.exists() else ({}, {})
        self.added, self.decisions = stored

    def save_class(self) -> None:
        data = {"sheet": self.sheet, "exercises": self.exercises, "semicolons": self.semicolons}
        data |= {"questions": list(map(asdict, self.questions)), "exported": self.exported}
        data |= {"leads": list(map(asdict, self.leads))}
        _write(self.folder / CLASS, "class", data)

    def save_grade(self, grade: Grade) -> None:
        data = asdict(grade)
        del data["student"]["uploads"]
        _write(self._record(grade), "grade", {"grade": data})
        self.grades[grade.page] = grade

    def save_decisions(self) -> None:
        decisions = {
            page: {name: asdict(decision) for name, decision in decided.items()}
            for page, decided in self.decisions.items()
            if decided
        }
        data = {"questions": self.added, "decisions": decisions}
        _write(self.folder / DECISIONS, "decisions", data)

    def _record(self, grade: Grade) -> Path:
        return (self.folder / RECORDS / grade.page).with_suffix(".json")


def check_question_name(name: str, exercises: Iterable[str]) -> None:
    if not 0 < len(name) <= 60:
        raise ValueError("Give the question a short name, such as Report.")
    if name.casefold() in (taken.casefold() for taken in (*COLUMNS, *exercises)):
        raise ValueError(f"grades.csv has a column {name} already. Give the question another name.")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _grade(document: dict[str, Any]) -> Grade:
    data = document["grade"]
    answers = {name: Answer(**answer) for name, answer in data["answers"].items()}
    return Grade(**data | {"student": Student(**data["student"]), "answers": answers})


def _decisions(data: dict[str, Any]) -> tuple[dict[str, float], dict[str, dict[str, Decision]]]:
    if not all(0 <= points <= MAX_POINTS for points in data["questions"].values()):
        raise ValueError(f"A question has from 0 to {MAX_POINTS} points.")
    return data["questions"], {
        page: {name: Decision(**decision) for name, decision in decided.items()}
        for page, decided in data["decisions"].items()
    }


def _read(path: Path, kind: str, build: Callable[[dict[str, Any]], Stored], way_out: str) -> Stored:
    document = read_document(path, f"{kind} file", VERSION, way_out, MAX_BYTES)
    try:
        return build(document)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise StorageError(f"{path.name} is damaged ({error}). {way_out}") from None


def _write(path: Path, kind: str, data: dict[str, Any]) -> None:
    """Unlike write_document, this leaves Greek as Greek, for a person to read."""
    document = {"format": f"klondike-edu {kind} file", "version": VERSION, **data}
    content = json.dumps(document, indent=1, ensure_ascii=False).encode(errors="replace") + b"\n"
    if len(content) > MAX_BYTES:
        raise StorageError(f"{path.name} would pass the limit of {MAX_BYTES // 10**6} MB.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, content)
