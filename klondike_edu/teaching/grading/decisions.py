"""The marks and comments that people have given. Nothing else in a results folder is so dear."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from klondike_edu.model.values import is_number, require
from klondike_edu.storage.files import fingerprint
from klondike_edu.teaching.grading.out_folder import DECISIONS, RECORDS, reading, write
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.wording import counted

LAST_SEEN = f"{RECORDS}/.decided.json"  # Our own copy, by which we notice a replaced file.
MAX_POINTS = 1000


@dataclass
class Decision:
    mark: float | None = None  # None leaves the mark to the checks.
    comment: str = ""
    seen: str = ""  # A fingerprint of the work that it was about, if the review made it.
    dispute: str = ""  # What another marker said instead.
    id: str = ""  # Tells a copy of it from another marker's equal one.

    def __post_init__(self) -> None:
        is_points = self.mark is None or is_number(self.mark, 0, MAX_POINTS)
        require(is_points, "A mark", "a number of points with no quotes", self.mark)
        require(isinstance(self.comment, str), "A comment", "text in quotes", self.comment)

    def key(self, page: str, name: str) -> str:
        return fingerprint(repr([page, name, str(self), self.seen, self.id]))[:12]

    def __str__(self) -> str:
        mark = "no mark" if self.mark is None else f"{self.mark:g}"
        return f"{mark} with “{self.comment}”" if self.comment else mark


@dataclass
class Decisions:
    sheet: str = ""
    questions: dict[str, float] = field(default_factory=dict)  # Added in the review, with points.
    decisions: dict[str, dict[str, Decision]] = field(default_factory=dict)  # By page, then name.
    saved: str = ""  # New with each save. An editor leaves it, and another's file has another.
    met: list[str] = field(default_factory=list)  # The key of each that was ever read or merged.

    def __post_init__(self) -> None:
        self.met = sorted({*self.met, *(each.key(page, name) for page, name, each in self.each())})

    def each(self) -> Iterator[tuple[str, str, Decision]]:
        """Every decision, after its page and its exercise."""
        for page, decided in self.decisions.items():
            yield from ((page, name, decision) for name, decision in decided.items())

    def merge(self, other: "Decisions") -> list[str]:
        """Add what is news here, and overwrite nothing. Returns a line for each disagreement."""
        if self.sheet and other.sheet.casefold() not in ("", self.sheet.casefold()):
            raise ValueError(f"Those decisions are about {other.sheet}, and not {self.sheet}.")
        lines, spelling = [], {name.casefold(): name for name in self.questions}
        for name, points in other.questions.items():
            own = self.questions.setdefault(spelling.get(name.casefold(), name), points)
            if own != points:
                lines.append(f"{name} stays worth {own:g} points, and not {points:g}.")
        for page, name, ours in self.each():
            if ours.key(page, name) in other.met and name not in other.decisions.get(page, {}):
                ours.dispute = "Another marker took that away."
                lines.append(f"{name} for {page} stays at {ours}. {ours.dispute}")
        for page, name, theirs in other.each():
            if theirs.key(page, name) in self.met:  # It may have been changed or withdrawn since.
                continue
            self.met.append(theirs.key(page, name))
            name = name if name in self.questions else spelling.get(name.casefold(), name)
            ours = self.decisions.setdefault(page, {}).setdefault(name, theirs)
            marks, comments = {ours.mark, theirs.mark}, {ours.comment, theirs.comment}
            if len(marks - {None}) > 1 or len(comments - {""}) > 1:
                ours.dispute = f"Another marker gave {theirs}."
                lines.append(f"{name} for {page} stays at {ours}. {ours.dispute}")
            elif ours.mark is None:
                ours.mark, ours.seen = theirs.mark, theirs.seen
            ours.comment = ours.comment or ("" if ours.dispute else theirs.comment)
        return lines

    @classmethod
    def read(cls, path: Path) -> "Decisions":
        with reading(path, "decisions", "Mend it in an editor, or put back a copy.") as data:
            for name, points in data["questions"].items():
                require(is_number(points, 0, MAX_POINTS), name, f"0 to {MAX_POINTS} points", points)
            made = {
                page: {name: Decision(**decision) for name, decision in decided.items()}
                for page, decided in data["decisions"].items()
            }
            saved, met = data.get("saved", ""), data.get("met", [])
            return cls(data.get("sheet", ""), data["questions"], made, saved, met)

    @classmethod
    def load(cls, folder: Path, remarks: Remarks) -> "Decisions":
        """A folder's decisions, with any that have vanished from its file."""
        paths = folder / DECISIONS, folder / LAST_SEEN
        now, last = (cls.read(path) if path.exists() else cls() for path in paths)
        if now.saved == last.saved or not paths[1].exists():
            if now != last:
                write(paths[1], "decisions", vars(now))
            return now
        lost = sum(name not in now.decisions.get(page, {}) for page, name, _ in last.each())
        disagreements = last.merge(now)
        last.save(folder)
        if lost or disagreements:
            remarks.add(
                f"{DECISIONS} was replaced or deleted, and {counted(lost, 'decision')} had "
                "vanished. The folder now has both its own decisions and those of the new file.",
                *disagreements,
            )
        return last

    def save(self, folder: Path) -> None:
        self.saved = uuid.uuid4().hex[:12]
        self.decisions = {page: decided for page, decided in self.decisions.items() if decided}
        for name in (DECISIONS, LAST_SEEN):
            write(folder / name, "decisions", vars(self))
