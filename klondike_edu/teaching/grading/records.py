"""What a results folder keeps of one student: their work, and what the checks found in it.

Each has a file of their own, saved as soon as they are graded. So a regrade leaves the others
alone, and a run that is cut short keeps what it had done.
"""

from dataclasses import dataclass, field
from pathlib import Path

from klondike_edu.teaching.grading import out_folder


@dataclass
class Student:
    name: str
    id: str = ""  # Moodle's participant or group id, or Canvas's user id or anonymous id.
    late: bool = False
    system: str = ""  # "Moodle" or "Canvas", if the id is theirs.
    other_ids: list[str] = field(default_factory=list)  # If Canvas's name can be read otherwise.

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


@dataclass
class Work:
    """What was handed in. The files themselves are kept in the folder, to be graded again."""

    fingerprint: str
    files: dict[str, str]  # The student's name for each, and the one under which it is kept.
    places: dict[str, str]  # The student's name for each, and its path in the download.
    problems: list[str]  # Sentences about the files that could not be opened.
    doubt: str = ""  # Why it may not be one student's.
    number: int = 0  # Canvas's highest file id.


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
    unsure: str = ""  # Why the share is no mark, and a person has to give one.
    task: str = ""  # The student's own rule, if each student has another.
    examples: dict[str, str] = field(default_factory=dict)  # Each mistake, with no id or mark.


@dataclass
class Grade:
    """One student's latest work, as it was last graded."""

    student: Student
    page: str  # The file name of their feedback, by which decisions and leads know them.
    file: str = ""
    notes: list[str] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)  # Empty until it has been graded.
    written: list[dict[str, str]] = field(default_factory=list)  # Their own cells and files.
    checks: str = ""  # A fingerprint of the checks that judged it.
    work: Work | None = None  # Format 1 kept none.
    seen: dict[str, str] = field(default_factory=dict)  # Each work's fingerprint, and its name.
    asides: list[str] = field(default_factory=list)  # Notes that the student doesn't get.
    by_name: bool = False  # Nothing but the name of its file says whose the work is.

    @classmethod
    def read(cls, path: Path) -> "Grade":
        with out_folder.reading(path, "grade", "Delete it, and grade that student again.") as file:
            data = file["grade"]
            data["student"] = Student(**data["student"])
            data["answers"] = {name: Answer(**answer) for name, answer in data["answers"].items()}
            data["work"] = Work(**data["work"]) if data.get("work") else None
            return cls(**data)

    def path(self, folder: Path) -> Path:
        return (folder / out_folder.RECORDS / self.page).with_suffix(".json")

    @property
    def script(self) -> str:
        """Where the folder has the code that they wrote."""
        return f"{out_folder.ANSWERS}/{Path(self.page).stem}.py"
