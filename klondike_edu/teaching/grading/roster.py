"""A course system's table of students, which gets the marks that are surely theirs."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass

from klondike_edu.teaching.grading.names import are_near, key
from klondike_edu.teaching.grading.records import Grade, Student
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.table import Table, number

LEFT = "{}, so the grade is left as it was"
UNSURE = 'Left as it was until you grade that file again with --student "NAME (ID)"'


@dataclass(eq=False)
class Person:
    id: str
    name: str
    cells: list[str]  # Their row of the table itself, so a mark written here is in the table.
    spellings: list[str]  # The keys of the ways in which the system writes their name.
    is_locked: bool

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"


class Roster(ABC):
    """What Moodle's worksheet and Canvas's gradebook have in common."""

    system: str
    file: str  # Its name in the results folder.
    table: Table
    people: list[Person]
    grade_column: int
    maximum: float | None
    decimal_sign = "."
    zero = "Given 0, so read their notes first"

    @abstractmethod
    def export(self, results: Results) -> None:
        """Fill the table, write it into the results folder, and remark on what needs a look."""

    @abstractmethod
    def _owners(self, work: Student) -> list[Person]:
        """Whose work this is, if it came from this system or from none."""

    def _called(self, name: str) -> list[Person]:
        """Work with no id, such as that from an e-mail, goes to the one row with its name."""
        named = [person for person in self.people if key(name) in person.spellings]
        return named if len(named) == 1 else []

    def _fill(self, results: Results) -> dict[Person, Grade]:
        """Enter the marks. Returns each person who surely has one piece of work."""
        grades, tell = self._match(results), results.remarks.name
        top, column, entered = self.maximum or results.maximum, self.grade_column, 0
        for person, grade in grades.items():
            if (total := results.final_total(grade)) is None:
                tell(LEFT.format("No final mark yet"), person)
            elif person.is_locked:
                tell(LEFT.format("Locked, excused or not assigned"), person)
            else:
                scaled = total * top / results.maximum if total else 0
                old, new = person.cells[column].strip(), f"{scaled:.2f}"
                if old not in ("", "-") and number(old) != number(new):
                    tell("An earlier grade is replaced", f"{person} from {old} to {new}")
                if not total:
                    tell(self.zero, person)
                person.cells[column] = new.replace(".", self.decimal_sign)
                entered += 1
        scale = f"{top:g}" if self.maximum else f"{top:g} (the file has no maximum)"
        results.remarks.add(
            f"Marks for {self.system}: {entered} of {len(self.people)}, out of {scale}, "
            f"under {self.table.listed([column])}."
        )
        return grades

    def _match(self, results: Results) -> dict[Person, Grade]:
        found, unsure, tell = defaultdict[Person, list[Grade]](list), set(), results.remarks.name
        nothing = "Handed in nothing"
        for grade in results.in_order():
            student = grade.student
            owners = self._owners(student) if student.system in ("", self.system) else []
            for person in owners:
                found[person].append(grade)
            if not owners:
                tell(f"Work that matches no row of {self.table.name}", student)
                nothing = "Handed in nothing that matches their row"
            for person in self._in_doubt(grade, owners):
                tell(UNSURE, f"{student.name} may be {person}")
                unsure.add(person)
        for person in self.people:
            if len(found[person]) > 1:
                several = " and ".join(str(grade.student) for grade in found[person])
                tell(LEFT.format("More than one piece of work"), f"{person} has {several}")
            elif not found[person] and person not in unsure:
                tell(LEFT.format(nothing), person)
        return {p: work[0] for p, work in found.items() if len(work) == 1 and p not in unsure}

    def _in_doubt(self, grade: Grade, owners: list[Person]) -> list[Person]:
        """Work that came with no id may be the later work of a name near to it, or a namesake's."""
        name = grade.student.name
        if not (owners or grade.student.id):
            return [person for person in self.people if are_near(person.name, name)]
        namesakes = [
            person for person in self.people if grade.by_name and key(person.name) == key(name)
        ]
        return namesakes if len(namesakes) > 1 else []
