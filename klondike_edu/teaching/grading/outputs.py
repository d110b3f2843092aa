"""Opens a results folder, and writes all that people read in it from its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from klondike_edu.teaching.grading import out_folder
from klondike_edu.teaching.grading.answers import as_script
from klondike_edu.teaching.grading.canvas import Gradebook
from klondike_edu.teaching.grading.moodle import Worksheet
from klondike_edu.teaching.grading.old_folder import add_old_pages
from klondike_edu.teaching.grading.out_folder import CLASS, FEEDBACK, RECORDS, REVIEW
from klondike_edu.teaching.grading.own_files import OwnFiles
from klondike_edu.teaching.grading.pages import feedback_page
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.spreadsheet import grades_table
from klondike_edu.teaching.grading.summary import summary_page


@contextmanager
def opened(
    folder: Path, remarks: Remarks, sheet: str = "", exercises: dict[str, float] | None = None
) -> Iterator[Results]:
    """The results as they are on disk, which nobody else changes until the block ends.

    Given a sheet and its exercises, they must be that sheet's results.
    """
    if not any((folder / name).exists() for name in (CLASS, RECORDS, FEEDBACK)):
        raise ValueError(f"Nothing has been graded into {folder.absolute()}. Is it the folder?")
    with out_folder.locked(folder):
        results, is_new = Results(folder, remarks), not (folder / CLASS).exists()
        from_pages = add_old_pages(results) if is_new else []
        if exercises:
            _make_it_the_sheets(results, sheet, exercises)
        elif is_new and (not from_pages or len(from_pages) < len(results.grades)):
            raise ValueError(f"{folder / CLASS} is missing. Add --sheet to write it again.")
        results.decided.sheet = results.sheet
        if is_new:
            results.decided.save(folder)
            for grade in from_pages:
                results.save_grade(grade)
            results.save_class()
        yield results


def _make_it_the_sheets(results: Results, sheet: str, exercises: dict[str, float]) -> None:
    has_others = results.exercises and not results.exercises.keys() & exercises.keys()
    if has_others or results.sheet.casefold() not in ("", sheet.casefold()):
        raise ValueError(
            f"{results.folder} holds the results of another sheet, {results.sheet} "
            f"({', '.join(results.exercises)}). Choose another --out folder."
        )
    results.sheet, results.exercises = sheet, exercises


def write_outputs(results: Results) -> str:
    """Bring every file up to date. Returns what to say if one could not be written."""
    files = {out_folder.GRADES: grades_table(results), out_folder.SUMMARY: summary_page(results)}
    for grade in results.grades.values():
        files[f"{FEEDBACK}/{grade.page}"] = feedback_page(results, grade)
        if grade.written or (results.folder / grade.script).exists():
            files[grade.script] = as_script(grade.written)
    if not (results.folder / REVIEW).exists():
        files[REVIEW] = Path(__file__).with_name(REVIEW).read_text(encoding="utf-8")
    return OwnFiles(results.folder).publish(files, results.remarks)


def outdated_exports(folder: Path) -> list[str]:
    """A sentence for each export that was made before the marks last changed."""
    sources = [folder / out_folder.DECISIONS, *(folder / RECORDS).glob("*.json")]
    changed = max((path.stat().st_mtime for path in sources if path.exists()), default=0)
    return [
        f"{name} is older than the marks. To export again: "
        f'klondike-edu grade --out "{folder.absolute()}" {flag} FILE.csv'
        for name, flag in [(Worksheet.file, "--worksheet"), (Gradebook.file, "--gradebook")]
        if (folder / name).exists() and (folder / name).stat().st_mtime < changed
    ]
