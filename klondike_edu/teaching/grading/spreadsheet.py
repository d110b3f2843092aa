"""grades.csv, written the way Excel needs it."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from klondike_edu.teaching.grading.marking import Grade
from klondike_edu.teaching.grading.out_folder import FEEDBACK


def write_grades(path: Path, names: Sequence[str], grades: Sequence[Grade], separator: str) -> None:
    # Without the byte order mark of utf-8-sig, Excel garbles every name that isn't plain English.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(["student", "id", *names, "total", "notes", "file", "feedback"])
        for grade in grades:
            marks = [int(name in grade.passed) for name in names]
            cells = [*marks, sum(marks)] if grade.is_marked else [""] * (len(marks) + 1)
            texts = [" | ".join(grade.notes), grade.file, f"{FEEDBACK}/{grade.page}"]
            who = [as_text(grade.student.name), grade.student.id]
            writer.writerow([*who, *cells, *map(as_text, texts)])


def as_text(text: str) -> str:
    """One line that no spreadsheet takes for a formula, even one that splits it at the wrong sign.

    >>> print(as_text("=1+1"), as_text("a;@b"), as_text("Anne-Marie"))
    '=1+1 a;'@b Anne-Marie
    """
    line = re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", text).strip()
    return re.sub(r"(^|[,;])(?=[ \"]*[=+\-@＝＋－＠])", r"\1'", line)
