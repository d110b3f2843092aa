"""What the grading tests share: a small sheet, ways to hand in, and the command."""

import csv
import io
import re
import zipfile
from html import unescape

import nbformat
from nbformat import v4

from klondike_edu.cli import main

CHECKS = """
from klondike_edu.teaching.authoring import exercise

@exercise("double", points=10)
def double(trial):
    with trial.part("small", points=7.5):
        trial.expect("double(2)", 4, "Twice as much.")
    with trial.part("big", points=2.5):
        trial.expect("double(50)", 100, "Twice as much.", mistake="only small numbers")

@exercise("half")
def half(trial):
    trial.expect("half(2)", 1, "Half as much.")
"""
QUESTION = """
from klondike_edu.teaching.authoring import question
question("Design", points=4, rubric=["4: says why"])
"""
HALF = "def half(n):\n    return n // 2"
RIGHT = f"def double(n):\n    return n + n\n\n{HALF}"
PARTLY = f"def double(n):\n    return n * n\n\n{HALF}"


def notebook(*sources, outputs=()):
    """A source that starts with a heading becomes a Markdown cell."""
    cells = [
        v4.new_markdown_cell(text)
        if text.startswith("## ")
        else v4.new_code_cell(text, outputs=list(outputs))
        for text in sources
    ]
    return nbformat.writes(v4.new_notebook(cells=cells))


def hand_in(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def moodle(name, id, file="a.py"):
    return f"{name}_{id}_assignsubmission_file/{file}"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Classroom:
    def __init__(self, folder, checks=CHECKS):
        self.folder, self.out, self._batches = folder, folder / "out", 0
        self.set_sheet("week5", checks)

    def set_sheet(self, name, checks):
        files = {f"{name}.ipynb": notebook("## Week 5"), f"{name}_checks.py": checks}
        self.sheet = hand_in(self.folder / "exercises", files) / f"{name}.ipynb"

    def grade(self, files=None, *options):
        """Grade a new batch of files, or none. Returns the command's status."""
        if files:
            self._batches += 1
            batch = hand_in(self.folder / f"batch{self._batches}", files)
            options = (batch, "--sheet", self.sheet, *options)
        return main(["grade", "--out", str(self.out), *map(str, options)])

    @property
    def rows(self):
        """By the name of each student's page."""
        rows = table(self.out / "grades.csv")
        return {row["feedback"].removeprefix("feedback/")[:-5]: row for row in rows}

    @property
    def totals(self):
        return {name: row["total"] for name, row in self.rows.items()}

    def exported(self, *names):
        """The grades, out of 100, that a Moodle worksheet gets. The first id is 31."""
        rows = ["Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"]
        rows += [f"Participant {id},{name},,100.00,-," for id, name in enumerate(names, start=31)]
        worksheet = hand_in(self.folder, {"w.csv": "\n".join(rows)}) / "w.csv"
        assert self.grade(None, "--worksheet", worksheet) == 0
        return [row["Grade"] for row in table(self.out / "moodle-worksheet.csv")]

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")


def lines(view):
    """The review's list of students: the data of each line, such as its page and its flag."""
    tags = re.findall(r'<div class="kr-row"((?: [\w-]+="[^"]*")*)>', view["rows"])
    return [{k: unescape(v) for k, v in re.findall(r'data-(\w+)="([^"]*)"', tag)} for tag in tags]


def texts(html):
    return [unescape(text) for text in re.split(r'<(?:[^>"]|"[^"]*")*>', html) if text]


def decide(review, student, exercise, mark="", comment="", was=None):
    """Ask what the review's page asks when a decision is saved."""
    place = {"exercise": exercise, "page": f"{student}.html"}
    [row] = [row for row in lines(review.answer(place)) if row["page"] == place["page"]]
    decision = place | {"mark": mark, "comment": comment, "seen": row["seen"], "was": was}
    return review.answer(place | {"decision": decision})
