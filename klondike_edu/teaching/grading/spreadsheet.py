"""grades.csv, written the way Excel needs it."""

import csv
import io
import re

from klondike_edu.teaching.grading.leads import repeated_ids
from klondike_edu.teaching.grading.out_folder import FEEDBACK
from klondike_edu.teaching.grading.results import COLUMNS, Results


def grades_table(results: Results) -> str:
    separator, point = (";", ",") if results.semicolons else (",", ".")
    # Without the byte order mark, Excel garbles every name that isn't plain English.
    table = io.StringIO()
    table.write("\ufeff")
    writer = csv.writer(table, delimiter=separator)
    writer.writerow([*COLUMNS[:2], *map(as_text, results.points), *COLUMNS[2:]])
    repeats = {page: given for given, pages in repeated_ids(results).items() for page in pages}
    for grade in results.in_order():
        marks = [*(results.mark(grade, name) for name in results.points), results.total(grade)]
        cells = ["" if mark is None else f"{mark:.10g}".replace(".", point) for mark in marks]
        notes = results.notes(grade)
        if grade.page in repeats:
            notes.append(f"Another student gave the same id, {repeats[grade.page]}.")
        texts = [" | ".join(notes), grade.file, f"{FEEDBACK}/{grade.page}"]
        who = [grade.student.name, grade.student.id]
        writer.writerow([*map(as_text, who), *cells, *map(as_text, texts)])
    return table.getvalue()


def as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula, even one that splits it at the wrong sign.

    >>> print(as_text("=1+1"), as_text("a;@b"), as_text("Anne-Marie"))
    '=1+1 a;'@b Anne-Marie
    """
    line = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", text).strip()
    return re.sub(r"(^|[,;])(?=[ \"]*[=+\-@＝＋－＠])", r"\1'", line)
