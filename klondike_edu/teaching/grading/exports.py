"""Puts the marks into Moodle's worksheet or Canvas's gradebook, and says what needs a look."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.grading.canvas import Gradebook
from klondike_edu.teaching.grading.moodle import Worksheet, feedback_zip
from klondike_edu.teaching.grading.roster import Person, Roster, Table, number, words
from klondike_edu.teaching.grading.students import Student

WORKSHEET = "moodle-worksheet.csv"
FEEDBACK_ZIP = "moodle-feedback.zip"
GRADEBOOK = "canvas-gradebook.csv"


@dataclass
class Result:
    student: Student
    total: float | None  # None if there is no mark.
    comment: str
    page: Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("marks for Moodle or Canvas").add_argument
    add("--worksheet", type=Path, metavar="FILE.csv", help="Moodle's grading worksheet, to fill")
    add("--grade-column", metavar="HEADING", help="the worksheet's grades, if that is unclear")
    add("--comment-column", metavar="HEADING", help="its feedback comments, if not in English")
    add("--gradebook", type=Path, metavar="FILE.csv", help="Canvas's exported gradebook, to fill")
    add("--assignment", metavar="TITLE", help="the gradebook's column, if it has several")
    add("--csv-encoding", default="utf-8", metavar="NAME", help="of either file, like cp1252")


def check(args: argparse.Namespace) -> None:
    """Raise a ValueError now, not after the whole class has been graded, if a file won't do."""
    _read(args)


def write(args: argparse.Namespace, out: Path, rows: Sequence[Result], maximum: float) -> list[str]:
    """Write the files that `args` asks for. `maximum` is the sheet's. Returns what to print."""
    worksheet, gradebook = _read(args)
    remarks = []
    if worksheet:
        remarks += _to_moodle(worksheet, out, rows, maximum)
    if gradebook:
        remarks += _to_canvas(gradebook, out, rows, maximum)
    return remarks


def _read(args: argparse.Namespace) -> tuple[Worksheet | None, Gradebook | None]:
    worksheet = gradebook = None
    if args.worksheet:
        table = Table(args.worksheet.expanduser(), args.csv_encoding)
        worksheet = Worksheet(table, args.grade_column, args.comment_column)
    if args.gradebook:
        table = Table(args.gradebook.expanduser(), args.csv_encoding)
        gradebook = Gradebook(table, args.assignment)
    return worksheet, gradebook


def _to_moodle(sheet: Worksheet, out: Path, rows: Sequence[Result], maximum: float) -> list[str]:
    results, unmatched = _match(sheet, rows)
    remarks = _enter_marks(sheet, results, maximum, out / WORKSHEET) + unmatched
    for person, result in results.items():
        sheet.add_comment(person, result.comment)
    if sheet.comment_column is None and any(result.comment for result in results.values()):
        remarks.append(
            "Your comments are on the feedback pages only. If the worksheet has a column for "
            "feedback comments, give its heading with --comment-column."
        )
    late = "Late" if sheet.is_english else "Late or given more time, as the status says"
    remarks += _listing(f"{late}, with nothing taken off", (p for p in results if sheet.is_late(p)))
    pages = {person: result.page for person, result in results.items() if result.page.is_file()}
    write_bytes(out / WORKSHEET, sheet.table.csv(",").encode("utf-8-sig"))
    write_bytes(out / FEEDBACK_ZIP, feedback_zip(pages))
    return [*remarks, f"Feedback pages for Moodle: {len(pages)}, in {out / FEEDBACK_ZIP}"]


def _to_canvas(book: Gradebook, out: Path, rows: Sequence[Result], maximum: float) -> list[str]:
    results, unmatched = _match(book, rows)
    remarks = _enter_marks(book, results, maximum, out / GRADEBOOK) + unmatched
    remarks += _listing(
        "Late, with nothing taken off", (p for p, r in results.items() if r.student.late)
    )
    remarks += _listing(
        "Matched to one student only, as the gradebook doesn't say who else is in a group",
        (
            f"{result.student.name} for {person}"
            for person, result in results.items()
            if not any(word in "".join(words(result.student.name)) for word in words(person.name))
        ),
    )
    if any(row.student.name == f"anon_{row.student.id}" for row in rows):
        remarks.append("The gradebook has no anonymous ids: enter those marks in SpeedGrader.")
    separator = ";" if book.table.separator == ";" else ","
    write_bytes(out / GRADEBOOK, book.table.csv(separator).encode("utf-8"))
    return remarks


def _match(roster: Roster, rows: Sequence[Result]) -> tuple[dict[Person, Result], list[str]]:
    """Each person's one result, and remarks on the people and the work that are left over."""
    found: dict[Person, list[Result]] = defaultdict(list)
    strays = []
    for row in rows:
        owners = roster.owners(row.student)
        for person in owners:
            found[person].append(row)
        if not owners:
            strays.append(_label(row.student))
    doubles = (
        f"{person} has {' and '.join(_label(row.student) for row in several)}"
        for person, several in found.items()
        if len(several) > 1
    )
    nothing = "Handed in nothing" + " that matches their row" * bool(strays)
    absent = (person for person in roster.people if person not in found)
    return {person: only for person, (only, *more) in found.items() if not more}, [
        *_listing(f"{nothing}, so the grade is left as it was", absent),
        *_listing(f"Work that matches no row of {roster.table.name}", strays),
        *_listing("More than one piece of work, so enter the grade yourself", doubles),
    ]


def _enter_marks(
    roster: Roster, results: dict[Person, Result], maximum: float, file: Path
) -> list[str]:
    top, column, entered = roster.maximum or maximum, roster.grade_column, 0
    cases: dict[str, list[object]] = defaultdict(list)
    for person, result in results.items():
        if result.total is None:
            cases["No mark yet, so the grade is left as it was"].append(person)
            continue
        if roster.is_locked(person):
            cases["Locked or excused, so the grade is left as it was"].append(person)
            continue
        mark = result.total * top / maximum if maximum else 0
        if not 0 <= result.total <= maximum:  # Moodle would skip the row without a word.
            mark = min(max(mark, 0), top)
            cases[f"Brought within 0 to {top:g}"].append(person)
        old, new = person.cells[column].strip(), roster.written(mark)
        if old not in ("", "-") and number(old) != number(new):
            cases["An earlier grade is replaced"].append(f"{person} from {old} to {new}")
        if not mark:
            cases["Given 0, so read their notes first"].append(person)
        person.cells[column] = new
        entered += 1
    scale = f"out of {top:g}" if roster.maximum else f"out of {top:g} (the file has no maximum)"
    return [
        f"Marks for {roster.system}: {entered} of {len(roster.people)}, {scale}, "
        f"under {roster.table.listed([column])} in {file}",
        *(remark for case, people in cases.items() for remark in _listing(case, people)),
    ]


def _listing(case: str, people: Iterable[object]) -> list[str]:
    names = "; ".join(map(str, people))
    return [f"{case}: {names}."] if names else []


def _label(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.id else student.name
