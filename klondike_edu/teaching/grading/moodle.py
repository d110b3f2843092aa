"""Moodle's grading worksheet, and the zip of feedback files that goes with it.

Headings are in the instructor's language. Only English ones are known here; in other languages a
column is found by its place and by what it holds.
"""

import html
import re

from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.course.archives import zipped
from klondike_edu.teaching.grading.names import are_near, key, words
from klondike_edu.teaching.grading.pages import feedback_page
from klondike_edu.teaching.grading.records import Student
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.roster import Person, Roster
from klondike_edu.teaching.grading.table import Table, number
from klondike_edu.wording import counted

IDENTIFIER = re.compile(r"\s*(?P<word>\D*[^\d\s])\s*(?P<id>\d+)\s*")  # Such as "Participant 31".
TIMED_STATUS = re.compile(r"\s-\s.*\d")  # Such as "Submitted - 2 hours late", in any language.
TAG = re.compile(r"</?[A-Za-z][^<>]*>")
FEEDBACK_ZIP = "moodle-feedback.zip"
NO_COMMENTS = (
    "Your comments are on the feedback pages only. If the worksheet has a column for feedback "
    "comments, give its heading with --comment-column."
)


class Worksheet(Roster):
    system, file = "Moodle", "moodle-worksheet.csv"
    zero = f"{Roster.zero}. The newest Moodle skips a 0, so see that it has arrived"

    def __init__(self, table: Table, grade_heading: str | None, comment_heading: str | None):
        self.table = table
        self._identifier = table.column("Identifier") or 0
        self._status = table.column("Status")
        self._is_english = None not in (self._status, table.column("Last modified (grade)"))
        self.people = self._find_people()
        self.grade_column = self._find_grades(grade_heading)
        self.maximum = self._maximum_for(self.grade_column)
        self._comments = table.column("Feedback comments")
        if comment_heading:
            self._comments = self._named(comment_heading, "--comment-column")
            if self._comments in (self._identifier, self.grade_column):
                raise ValueError(f'--comment-column: "{comment_heading}" is not for comments.')

    def export(self, results: Results) -> None:
        pages, sent, results.lateness = {}, set(results.sent), {}
        late = "Late" if self._is_english else "Late or given more time, as the status says"
        for person, grade in self._fill(results).items():
            if status := self._lateness(person):
                results.lateness[grade.page] = f"Moodle says: {status}."
                results.remarks.name(f"{late}, with nothing taken off", person)
            if results.final_total(grade) is None:
                continue
            pages[_page_in_zip(person)] = feedback_page(results, grade).encode(errors="replace")
            marks = results.marks(grade)
            said = [f"{m.name}: {m.decision.comment}" for m in marks if m.decision.comment]
            lines = "\n".join(said).splitlines()
            sent.update(filter(None, lines))
            if (column := self._comments) is not None:
                person.cells[column] = _with_comment(person.cells[column], lines, results.sent)
            elif lines:
                results.remarks.add(NO_COMMENTS)
        results.sent = sorted(sent)
        results.save_class()
        for row in self.table.rows:  # To PHP, a backslash before a quotation mark is an escape.
            row[:] = [re.sub(r'\\(?=\\*("|\Z))', "&#92;", cell) for cell in row]
        text = self.table.csv(",", range(len(self.table.headings)))
        write_bytes(results.folder / self.file, text.encode("utf-8-sig", "replace"))
        write_bytes(results.folder / FEEDBACK_ZIP, zipped(pages))
        upload = f"Upload {results.folder / self.file} first"
        if not self._is_english:  # Moodle can't read its own dates then, so each row seems stale.
            upload += ", allowing it to update records that have changed since"
        count = counted(len(pages), "feedback page")
        results.remarks.add(f"{upload}. Then upload {FEEDBACK_ZIP}, with {count}.")

    def _lateness(self, person: Person) -> str:
        """Their status, if it says that they were late. In other languages, if it names a time."""
        if self._status is not None and self._is_english:
            status = person.cells[self._status]
            return status if "late" in words(status) else ""
        return next(filter(TIMED_STATUS.search, person.cells[2 : self.grade_column]), "")

    def _owners(self, work: Student) -> list[Person]:
        """A group's folder is named like a student's, and its id may be a participant's too."""
        alone = self._with_id(work) if work.id or work.system else self._called(work.name)
        if any(key(work.name) in person.spellings for person in alone):
            return alone
        groups: dict[str, list[Person]] = {}
        for person in self.people:
            for group in self._groups(person):
                if key(work.name) in _spellings(group):
                    groups.setdefault(group, []).append(person)
        return alone if not groups else [] if len(groups) > 1 else groups.popitem()[1]

    def _with_id(self, work: Student) -> list[Person]:
        """The id says who it is. The name only has to show that the id is no group's."""
        return [
            person
            for person in self.people
            if person.id == work.id
            and (
                key(work.name) in person.spellings
                or are_near(work.name, person.name)
                or "?" in person.name  # Excel puts it for a letter that it can't save.
                or words(work.name) == words(re.sub(r"\d", "", person.cells[self._identifier]))
            )
        ]

    def _groups(self, person: Person) -> set[str]:
        """The group stands before the grade, or before one or two markers who do."""
        column = self.table.column("Group")
        before = person.cells[2 : self.grade_column][-3:]
        return set(filter(str.strip, before if column is None else [person.cells[column]]))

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
        people, changeable = [], self.table.column("Grade can be changed")
        for match, row in found:
            name = match["word"] if column is None else row[column].strip()
            is_locked = changeable is not None and words(row[changeable]) == ["no"]
            people.append(Person(match["id"], name, row, _spellings(name), is_locked))
        return people

    def _find_grades(self, heading: str | None) -> int:
        known = self._named(heading, "--grade-column") if heading else self.table.column("Grade")
        columns = filter(self._holds_grades, range(len(self.table.headings)))
        found = list(filter(self._maximum_for, columns if known is None else [known]))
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

    def _holds_grades(self, column: int) -> bool:
        cells = (person.cells[column].strip() for person in self.people)
        return all(cell in ("", "-") or number(cell) is not None for cell in cells)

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


def _page_in_zip(person: Person) -> str:
    """Moodle splits the name at underscores, and skips one that starts with a dot."""
    name = " ".join(re.findall(r"[^\W_]+", person.name))[:50] or "Participant"
    return f"{name}_{person.id}_assignsubmission_file/feedback.html"


def _spellings(name: str) -> list[str]:
    """For a download, Moodle escapes a name as HTML, and drops what a file's name can't hold."""
    downloaded = re.sub(r"""[&<>"`|':\\/]""", "", html.escape(html.unescape(name), quote=False))
    return [key(name), key(downloaded)]


def _with_comment(cell: str, new: list[str], sent: list[str]) -> str:
    """The new lines take the place of those that we have `sent` before, and follow any others."""
    ours = {*map(key, [*sent, *new, " ".join(new)])} - {""}
    lines = re.split(r"<br ?/?>|\r?\n", cell)
    theirs = [line for line in lines if key(html.unescape(TAG.sub("", line))) not in ours]
    if not new and theirs == lines:
        return cell
    return "<br>".join([*filter(str.strip, theirs), *map(_as_html, new)])


def _as_html(line: str) -> str:
    """Moodle shows a comment as HTML, so an entity keeps Excel from a formula, and is not seen."""
    text = html.escape(line, quote=False).replace("\\", "&#92;").replace('"', "&quot;")
    return re.sub(
        r"(?:^|(?<=[,;]))[\s=+\-@＝＋－＠]+",
        lambda signs: "".join(sign if sign == " " else f"&#{ord(sign)};" for sign in signs[0]),
        text,
    )
