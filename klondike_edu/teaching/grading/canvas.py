"""Canvas's gradebook, as its Export writes it and its Import reads it."""

import re

from klondike_edu.teaching.grading.roster import Person, Roster, Table, number, words
from klondike_edu.teaching.grading.students import Student

ASSIGNMENT = re.compile(r"(?P<title>.*)\((?P<id>\d+)\)\s*", re.DOTALL)


class Gradebook(Roster):
    system = "Canvas"

    def __init__(self, table: Table, assignment: str | None) -> None:
        self.table = table
        ids = table.column("ID")
        self.people = [
            Person(row[ids].strip(), " ".join(row[:ids]).strip(), row)
            for row in table.rows
            if ids and row[ids].strip().isdecimal()
        ]
        if not self.people:
            raise ValueError(
                f'{table.name} is not a Canvas gradebook, whose headings begin "Student", "ID". '
                'In the course\'s Grades, choose "Export".'
            )
        self.grade_column = self._find_grades(assignment)
        points = (row for row in table.rows if ["points", "possible"] in map(words, row))
        self._possible = next((row[self.grade_column].strip() for row in points), "")
        if self._possible and number(self._possible) is None:
            raise ValueError(
                f"In {table.name}, the Points Possible of {table.listed([self.grade_column])} are "
                f'"{self._possible}". Write a plain number there, or give another --assignment.'
            )
        self.maximum = number(self._possible) or None

    def is_locked(self, person: Person) -> bool:
        return words(person.cells[self.grade_column]) == ["ex"]  # Excused.

    def written(self, mark: float) -> str:
        return super().written(mark).replace(".", "," if "," in self._possible else ".")

    def _owners(self, work: Student) -> list[Person]:
        return [person for person in self.people if person.id == work.id]

    def _find_grades(self, wanted: str | None) -> int:
        """The assignment with this heading, title or id, or else the only one."""
        matches = enumerate(map(ASSIGNMENT.fullmatch, self.table.headings))
        names = {n: [words(m[0]), words(m["title"]), [m["id"]]] for n, m in matches if m}
        if wanted and (column := self.table.column(wanted)) is not None:
            names.setdefault(column, [words(wanted)])
        found = [column for column in names if not wanted or words(wanted) in names[column]]
        if len(found) == 1:
            return found[0]
        if not names:
            raise ValueError(
                f'{self.table.name} has no heading like "Week 4 (123)". Publish the assignment '
                "and export again, or give its heading with --assignment."
            )
        raise ValueError(
            f"Which assignment in {self.table.name} gets the marks? Give its title or number "
            f"with --assignment: {self.table.listed(found or list(names))}."
        )
