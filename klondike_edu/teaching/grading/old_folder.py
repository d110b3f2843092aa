"""Reads a results folder from klondike-edu 1.0, which holds only the pages and grades.csv."""

import contextlib
import csv
import io
import re
from html import unescape
from pathlib import Path

from klondike_edu.teaching.grading.decisions import Decision
from klondike_edu.teaching.grading.names import file_stem
from klondike_edu.teaching.grading.out_folder import FEEDBACK, GRADES
from klondike_edu.teaching.grading.own_files import OwnFiles
from klondike_edu.teaching.grading.records import Answer, Grade, Student
from klondike_edu.teaching.grading.results import Results

_REPORT = re.compile(
    r'(<div class="klondike-report"[^>]*><div><b>([✓✗]) (\w+).*?)\n'
    r'(?=<div class="klondike-report"|</html>)',
    re.S,
)


def add_old_pages(results: Results) -> list[Grade]:
    """Add those who have a page and no record. A mark changed in grades.csv becomes a decision."""
    table, feedback = _text(results.folder / GRADES), results.folder / FEEDBACK
    results.semicolons = table.startswith("student;")
    reader = csv.DictReader(io.StringIO(table), delimiter=",;"[results.semicolons], restval="")
    rows = {Path(row.get("feedback", "")).name: row for row in reader}
    ours = {path.name for path in filter(OwnFiles(results.folder).is_ours, feedback.glob("*"))}
    pages = {page: _text(feedback / page) for page in sorted({*ours, *rows}) if ".html" in page}
    names = [name for html in pages.values() for _, _, name in _REPORT.findall(html)]
    columns = list(reader.fieldnames or []) if pages else []
    names = names or columns[2 : columns.index("total") if "total" in columns else 0]
    results.exercises = dict.fromkeys(names, 1)

    added = []
    for page, html in pages.items():
        sheet, _, file = _found(r"Feedback on (.*?)</p>", html).partition(", from ")
        row, results.sheet = rows.get(page, {}), results.sheet or sheet
        if page in results.grades or (not html and "\ufffd" in page):  # Excel may garble a name.
            continue
        name = _found("<title>(.*?)</title>", html) or row.get("student", "").removeprefix("'")
        number = _found(r"_(\d+)\.html", page) * (page != f"{file_stem(name)}.html")
        notes = [unescape(note) for note in re.findall("<li>(.*?)</li>", html, re.S)]
        student = Student(name, row.get("id", number), late="Late." in notes)
        answers = {name: Answer() for name in results.exercises}
        for report, sign, exercise in _REPORT.findall(html):
            answers[exercise] = Answer(float(sign == "✓"), ["not yet"] * (sign == "✗"), html=report)
        grade = results.grades[page] = Grade(student, page, file, notes, answers)
        added.append(grade)
        for exercise, answer in answers.items():
            with contextlib.suppress(ValueError):
                mark = float(row.get(exercise, "").replace(",", "."))
                if not html:
                    answer.share = mark
                elif mark != answer.share and results.mark(grade, exercise).decision == Decision():
                    seen = results.work_seen(grade, exercise)
                    results.decide(page, exercise, Decision(mark, seen=seen))
    return added


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""


def _found(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.S)
    return unescape(match[1]) if match else ""
