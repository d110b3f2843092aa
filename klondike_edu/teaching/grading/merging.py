"""Takes newly graded students into the results that a folder already has, and says what changed."""

from dataclasses import replace

from klondike_edu.teaching.grading.out_folder import page_name
from klondike_edu.teaching.grading.results import Grade, Results
from klondike_edu.teaching.grading.roster import words
from klondike_edu.teaching.grading.students import Student

MAX_NAMED = 10
OLD_MARKS = "Could not be graded again, so these are the marks of the earlier work."

Key = tuple[str, str]


class Merge:
    def __init__(self, results: Results, students: list[Student]) -> None:
        self.students = students
        self.failures: list[str] = []
        self._results, self._before = results, dict(results.grades)
        self.pages = self._find_pages()

    def add(self, grade: Grade) -> None:
        """Save it at once."""
        old = self._before.get(grade.page)
        if old and not grade.student.id:  # Work that came by e-mail.
            grade.student = replace(old.student, late=grade.student.late)
        if not grade.answers and old and old.answers:
            self.failures.append(f"{grade.label} keeps the earlier marks. {grade.notes[-1]}")
            grade = replace(old, notes=list(dict.fromkeys([*old.notes, OLD_MARKS])))
        elif not grade.answers:
            self.failures.append(f"{grade.label} got no mark. {grade.notes[-1]}")
        self._results.save_grade(grade)

    def remarks(self, checks: str) -> list[str]:
        if not self._before:
            return []
        graded = [self._results.grades[page] for page in self.pages]
        again = [(self._before[g.page], g) for g in graded if g.page in self._before]
        kept = [grade for page, grade in self._before.items() if page not in self.pages]
        cases = {
            "New in this folder": [g.label for g in graded if g.page not in self._before],
            "Graded again": [new.label for _, new in again],
            "Fewer points from the checks than before": [
                f"{new.label} from {self._earned(old):g} to {self._earned(new):g}"
                for old, new in again
                if self._earned(new) < self._earned(old)
            ],
            "Kept as they were": [g.label for g in kept if g.checks in ("", checks)],
            "Kept, but the checks have changed since, so grade them again": [
                grade.label for grade in kept if grade.checks not in ("", checks)
            ],
        }
        return [f"{case}: {listed(names)}." for case, names in cases.items() if names]

    def _earned(self, grade: Grade) -> float:
        return sum(self._results.checked_mark(grade, name) or 0 for name in self._results.exercises)

    def _find_pages(self) -> list[str]:
        known = {_key(grade.student): page for page, grade in self._before.items()}
        absent = set(known) - set(map(_key, self.students))
        taken = {page.casefold() for page in self._before}
        pages = []
        for student in self.students:
            key = _key(student)
            likely = [] if key in known else [old for old in known if _may_be_one(old, key)]
            if len(likely) == 1 and likely[0] in absent:
                key = likely[0]
                absent.remove(key)
            pages.append(known.get(key) or page_name(f"{student.name} {student.id}", taken))
        return pages


def _may_be_one(old: Key, new: Key) -> bool:
    """Ids can meet by chance, as a group's and a student's do, so the names have a say too."""
    (old_name, old_id), (name, id) = old, new
    if not (id and old_id):
        return sorted(words(old_name)) == sorted(words(name)) != []
    is_garbled = not (old_name.isascii() or name.isascii())  # As a wrong --zip-encoding does.
    return id == old_id and (is_garbled or not set(words(old_name)).isdisjoint(words(name)))


def _key(student: Student) -> Key:
    return student.name.casefold(), student.id


def listed(names: list[str]) -> str:
    more = f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
    return "; ".join(names[:MAX_NAMED]) + more
