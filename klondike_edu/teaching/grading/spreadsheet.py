"""grades.csv, written the way Excel needs it."""

import csv
import io
import re

from klondike_edu.teaching.grading.leads import repeated_ids
from klondike_edu.teaching.grading.out_folder import FEEDBACK
from klondike_edu.teaching.grading.results import COLUMNS, Results


def grades_table(results: Results) -> str:
    separator, point = (";", ",") if results.semicolons else (",", ".")
    table = io.StringIO()
    writer = csv.writer(table, delimiter=separator)
    # Only running a check tells its parts, so they come from the answers.
    judged = (
        results.mark(grade, name) for name in results.exercises for grade in results.in_order()
    )
    parts = dict.fromkeys((mark.name, part) for mark in judged for part in mark.answer.parts)
    writer.writerow(
        map(as_text, [*COLUMNS[:2], *results.points, *COLUMNS[2:], *map(": ".join, parts)])
    )
    repeats = {page: given for given, pages in repeated_ids(results).items() for page in pages}
    for grade in results.in_order():
        marks = results.marks(grade)
        notes = results.notes(grade, marks)
        if grade.page in repeats:
            notes.append(f"Another student gave the same id, {repeats[grade.page]}.")
        earned = {mark.name: mark.answer.parts for mark in marks if mark.checked is not None}
        row: list[str | float | None] = [grade.student.name, grade.student.id]
        row += [*(mark.points for mark in marks), results.total(grade)]
        row += [" | ".join(notes), grade.file, f"{FEEDBACK}/{grade.page}"]
        row += [earned.get(name, {}).get(part) for name, part in parts]
        writer.writerow(_cell(value, point) for value in row)
    # Without the byte order mark, Excel garbles every name that isn't plain English.
    return f"\ufeff{table.getvalue()}"


def _cell(value: str | float | None, point: str) -> str:
    if value is None or isinstance(value, str):
        return as_text(value or "")
    return f"{value:.10g}".replace(".", point)


def as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula, even one that splits it at the wrong sign.

    >>> print(as_text("=1+1"), as_text("a;@b"), as_text("Anne-Marie"))
    '=1+1 a;'@b Anne-Marie
    """
    line = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", text).strip()
    return re.sub(r"(^|[,;])(?=[ \"]*[=+\-@＝＋－＠])", r"\1'", line)
