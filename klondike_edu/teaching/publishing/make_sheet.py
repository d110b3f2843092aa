"""Make a student's sheet from a solution notebook."""

import argparse
import tempfile
from pathlib import Path

from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.blanks import is_untouched
from klondike_edu.teaching.course.folder import write_new
from klondike_edu.teaching.publishing.sheet_text import sheet_of
from klondike_edu.teaching.runner.cells import read_cells
from klondike_edu.teaching.runner.run import run_work


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "solutions",
        nargs="+",
        type=Path,
        metavar="SOLUTION",
        help="a notebook such as exercises/solutions/week5.ipynb; its sheet goes one folder up",
    )


def run(args: argparse.Namespace) -> int:
    for solution in args.solutions:
        sheet = make_sheet(solution)
        print(f"Made {sheet}: {', '.join(catalog.exercise_names(sheet))}")
    return 0


def make_sheet(solution: Path) -> Path:
    solution = solution.absolute()
    if not solution.is_file():
        raise ValueError(f"There is no file {solution}.")
    if solution.parent.name != "solutions" or solution.suffix != ".ipynb":
        raise ValueError(
            f"A solution is a notebook in a folder called solutions, as in "
            f"exercises/solutions/{solution.stem}.ipynb. That folder is never handed out."
        )
    sheet = solution.parent.parent / solution.name
    text = sheet_of(solution)
    if sheet.exists() and not is_untouched(sheet):
        raise ValueError(
            f"{sheet} has been changed since it was made, and someone's work may be in it. "
            "Delete it or move it out of the folder, then try again."
        )
    _verify(solution, text)
    write_bytes(sheet, text)
    conftest = catalog.KIT_COURSE / "exercises" / "conftest.py"
    write_new(sheet.with_name(conftest.name), conftest.read_bytes())
    return sheet


def _verify(solution: Path, text: bytes) -> None:
    public = catalog.checks_files(solution)[0]
    names = catalog.exercise_names(solution)
    if not names:
        raise ValueError(f'{public.name} has no check. Each starts with @exercise("Name").')
    for name in set(catalog.exercise_names(solution, held_back=True)) - set(names):
        raise ValueError(f"{name} has held-back checks only. Give it one in {public.name} too.")

    for report in run_work(solution, solution, held_back=True).reports.values():
        if not report.passed:
            raise ValueError(f"The solution fails, so no sheet was made.\n{report.as_text(0)}")
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, solution.name)
        draft.write_bytes(text)
        marks = run_work(read_cells(draft), solution)
    for note in marks.notes:
        raise ValueError(f"The sheet would not run, so it was not made. In the sheet's {note}")
    for name, report in marks.reports.items():
        if report.passed:
            raise ValueError(
                f"The stub of {name} passes, so no sheet was made. Put the answer between "
                "### BEGIN SOLUTION and ### END SOLUTION, or make its check stricter."
            )
