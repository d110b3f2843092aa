"""Canvas's gradebook, as its Export writes it and its Import reads it."""

import re

from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.grading.names import key, words
from klondike_edu.teaching.grading.records import Student
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.roster import Person, Roster
from klondike_edu.teaching.grading.table import Table, number

ASSIGNMENT = re.compile(r"(?P<title>.*)\((?P<id>\d+)\)\s*", re.DOTALL)
WHO = ["Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"]
IN_GROUP = "Matched to one student only, as the gradebook doesn't say who else is in a group"
ANONYMOUS = "The gradebook has no anonymous ids: enter those marks in SpeedGrader."


class Gradebook(Roster):
    system, file = "Canvas", "canvas-gradebook.csv"

    def __init__(self, table: Table, assignment: str | None) -> None:
        self.table, ids = table, table.column("ID") or 0
        rows = [row for row in table.rows if ids and row[ids].strip().isdecimal()]
        if not rows:
            raise ValueError(
                f'{table.name} is not a Canvas gradebook, whose headings begin "Student", "ID". '
                'In the course\'s Grades, choose "Export".'
            )
        points = (row for row in table.rows if ["points", "possible"] in map(words, row))
        self._points = next(points, [""] * len(table.headings))
        self.grade_column = self._find_grades(assignment)
        possible = self._points[self.grade_column].strip()
        if possible and number(possible) is None:
            raise ValueError(
                f"In {table.name}, the Points Possible of {table.listed([self.grade_column])} are "
                f'"{possible}". Write a plain number there, or give another --assignment.'
            )
        self.maximum, self.decimal_sign = number(possible) or None, "," if "," in possible else "."
        self.people = []
        for row in rows:
            name = " ".join(row[:ids]).strip()
            last, _, first = name.partition(",")  # Canvas writes Ann Ash as "Ash, Ann".
            spellings = [key(name), key(f"{first} {last}")]
            is_excused = row[self.grade_column].strip().upper() in ("EX", "N/A")
            self.people.append(Person(row[ids].strip(), name, row, spellings, is_excused))

    def export(self, results: Results) -> None:
        """Only this assignment's column, as any other would set its grades back to the export's."""
        for person, grade in self._fill(results).items():
            if grade.student.late:
                results.remarks.name("Late, with nothing taken off", person)
            if not any(word in "".join(words(grade.student.name)) for word in words(person.name)):
                results.remarks.name(IN_GROUP, f"{grade.student.name} for {person}")
        if any(grade.student.name == f"anon_{grade.student.id}" for grade in results.in_order()):
            results.remarks.add(ANONYMOUS)
        columns = [column for column in map(self.table.column, WHO) if column is not None]
        separator = ";" if self.table.separator == ";" else ","
        text = self.table.csv(separator, [*columns, self.grade_column])
        write_bytes(results.folder / self.file, text.encode("utf-8"))
        results.remarks.add(f"Import {results.folder / self.file}.")

    def _owners(self, work: Student) -> list[Person]:
        """If the file's name can be read in several ways, only one of them may fit a student."""
        if not work.id:
            return self._called(work.name)
        found = [person for person in self.people if person.id in (work.id, *work.other_ids)]
        named = [person for person in found if "".join(words(person.name)) == key(work.name)]
        return found if len(found) == 1 else named[:1]

    def _find_grades(self, wanted: str | None) -> int:
        """The assignment with this heading, title or id, or else the only one."""
        matches = enumerate(map(ASSIGNMENT.fullmatch, self.table.headings))
        names = {
            column: [key(match[0]), key(match["title"]), match["id"]]
            for column, match in matches
            if match and words(self._points[column]) != ["read", "only"]  # A term's total.
        }
        if wanted and (column := self.table.column(wanted)) is not None:
            names.setdefault(column, [key(wanted)])
        found = [column for column in names if not wanted or key(wanted) in names[column]]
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
