"""Moodle's grading worksheet, and the zip of feedback files that goes with it.

Headings are in the instructor's language. Only English ones are known here; in other languages a
column is found by its place and by what it holds.
"""

import io
import re
import zipfile
from pathlib import Path

from klondike_edu.teaching.grading.roster import Person, Roster, Table, number, words
from klondike_edu.teaching.grading.spreadsheet import as_text
from klondike_edu.teaching.grading.students import Student

IDENTIFIER = re.compile(r"\s*(?P<word>\D*[^\d\s])\s*(?P<id>\d+)\s*")  # Such as "Participant 31".
TIMED_STATUS = re.compile(r"\s-\s.*\d")  # Such as "Submitted - 2 hours late", in any language.


class Worksheet(Roster):
    system = "Moodle"

    def __init__(self, table: Table, grade_heading: str | None, comment_heading: str | None):
        self.table = table
        self._identifier = table.column("Identifier") or 0
        self._status = table.column("Status")
        self.people = self._find_people()
        self.grade_column = self._find_grades(grade_heading)
        self.maximum = self._maximum_for(self.grade_column)
        self.comment_column = table.column("Feedback comments")
        if comment_heading:
            self.comment_column = self._named(comment_heading, "--comment-column")
            if self.comment_column in (self._identifier, self.grade_column):
                raise ValueError(f'--comment-column: "{comment_heading}" is not for comments.')

    @property
    def is_english(self) -> bool:
        return self.table.column("Last modified (grade)") is not None and self._status is not None

    def is_late(self, person: Person) -> bool:
        if self._status is not None and self.is_english:
            return "late" in words(person.cells[self._status])
        return any(map(TIMED_STATUS.search, person.cells[2 : self.grade_column]))

    def is_locked(self, person: Person) -> bool:
        column = self.table.column("Grade can be changed")
        return column is not None and words(person.cells[column]) == ["no"]

    def add_comment(self, person: Person, comment: str) -> None:
        """Moodle replaces its comment with the cell, so what the cell holds has to stay in it."""
        if self.comment_column is None:
            return
        new = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", as_text(comment))  # Moodle shows it as HTML.
        old = person.cells[self.comment_column].strip()
        if new not in old:
            person.cells[self.comment_column] = new if old in new else f"{old}\n{new}"

    def _owners(self, work: Student) -> list[Person]:
        # A group's folder is named like a student's, and its id may be some participant's too.
        name = words(work.name)
        same_id = [person for person in self.people if person.id == work.id]
        if any(words(person.name) == name for person in same_id):
            return same_id
        members = [person for person in self.people if name in self._groups(person)]
        return members or [person for person in same_id if self._may_be_called(person, name)]

    def _groups(self, person: Person) -> list[list[str]]:
        """The group stands before the grade, or before the marker who stands before the grade."""
        column = self.table.column("Group")
        before = person.cells[2 : self.grade_column][-2:]
        cells = before if column is None else [person.cells[column]]
        return list(filter(None, map(words, cells)))

    def _may_be_called(self, person: Person, name: list[str]) -> bool:
        """Allows for anonymous marking, a middle name, and the ? that Excel puts for a letter."""
        anonymous = words(re.sub(r"\d", "", person.cells[self._identifier]))
        own = set(words(person.name))
        return name == anonymous or "?" in person.name or own <= set(name) or own >= set(name)

    def _find_people(self) -> list[Person]:
        rows = [(IDENTIFIER.fullmatch(row[self._identifier]), row) for row in self.table.rows]
        found = [(match, row) for match, row in rows if match]
        if len({match["word"].casefold() for match, _ in found}) != 1:
            raise ValueError(
                f"{self.table.name} is not a Moodle grading worksheet, whose rows begin like "
                '"Participant 31". In the assignment, choose "Download grading worksheet".'
            )
        column = self.table.column("Full name")
        if column is None and self._status != 1:  # An anonymous worksheet has no names.
            column = 1
        return [
            Person(match["id"], match["word"] if column is None else row[column].strip(), row)
            for match, row in found
        ]

    def _find_grades(self, heading: str | None) -> int:
        known = self._named(heading, "--grade-column") if heading else self.table.column("Grade")
        columns = range(len(self.table.headings)) if known is None else [known]
        found = [n for n in columns if self._maximum_for(n) and self._holds_grades(n, heading)]
        if not found:
            raise ValueError(
                f"{self.table.name} has no column of grades with their maximum in the next, as "
                "the same number in every row. Set the assignment's grade type to points, not a "
                "scale, and download it again. Or give the grades' heading with --grade-column."
            )
        if len(found) > 1:
            raise ValueError(
                f"The grades in {self.table.name} could be in any of {self.table.listed(found)}. "
                "Give the right heading with --grade-column."
            )
        return found[0]

    def _holds_grades(self, column: int, heading: str | None) -> bool:
        cells = [person.cells[column].strip() for person in self.people]
        is_named = bool(heading) or column == self.table.column("Grade")
        return is_named or all(cell in ("", "-") or number(cell) is not None for cell in cells)

    def _maximum_for(self, grades: int) -> float | None:
        column = self.table.column("Maximum grade") or grades + 1
        if column in (grades, len(self.table.headings)):
            return None
        first, *others = {number(person.cells[column]) for person in self.people}
        return first if first and first > 0 and not others else None

    def _named(self, heading: str, flag: str) -> int:
        if (column := self.table.column(heading)) is None:
            headings = self.table.listed(list(range(len(self.table.headings))))
            raise ValueError(f'{flag}: "{heading}" must be just one of the headings {headings}.')
        return column


def feedback_zip(pages: dict[Person, Path]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for person, page in pages.items():
            # Moodle splits the name at underscores, and skips one that starts with a dot.
            name = " ".join(re.findall(r"[^\W_]+", person.name))[:50] or "Participant"
            folder = f"{name}_{person.id}_assignsubmission_file"
            archive.writestr(f"{folder}/feedback.html", page.read_bytes())
    return content.getvalue()
