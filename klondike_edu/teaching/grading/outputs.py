"""Opens a results folder, and writes all that people read in it from its results."""

from collections.abc import Iterable
from pathlib import Path

from klondike_edu.teaching.grading import exports, out_folder
from klondike_edu.teaching.grading.answers import as_script
from klondike_edu.teaching.grading.old_folder import read_old_folder
from klondike_edu.teaching.grading.out_folder import ANSWERS, FEEDBACK, GRADES, REVIEW, SUMMARY
from klondike_edu.teaching.grading.pages import feedback_page
from klondike_edu.teaching.grading.results import CLASS, DECISIONS, RECORDS, Grade, Results
from klondike_edu.teaching.grading.spreadsheet import grades_table
from klondike_edu.teaching.grading.summary import summary_page


def open_results(
    folder: Path, sheet: str = "", exercises: dict[str, float] | None = None
) -> Results:
    """The results in a folder. Given a sheet, they must be that sheet's, and may be new."""
    is_new = not (folder / CLASS).exists()
    if is_new and not exercises and (folder / RECORDS).exists():
        raise ValueError(
            f"{folder / CLASS} is missing. Grade any submission into the folder again."
        )
    results = read_old_folder(folder) if is_new else Results.load(folder)
    if results is None:
        if not exercises:
            raise ValueError(f"Nothing has been graded into {folder.absolute()}. Is it the folder?")
        results = Results(folder, sheet, exercises)
    if exercises:
        has_others = results.exercises and not results.exercises.keys() & exercises.keys()
        if has_others or results.sheet.casefold() not in ("", sheet.casefold()):
            raise ValueError(
                f"{folder} holds the results of another sheet, {results.sheet} "
                f"({', '.join(results.exercises)}). Choose another --out folder."
            )
        results.sheet, results.exercises = sheet, exercises
    if is_new:
        out_folder.prepare(folder)
        old, results.grades = list(results.grades.values()), {}
        decided = results.decisions
        results.load_students()  # If only class.json was lost, these are newer than the pages.
        if not results.grades:
            results.decisions = results.decisions or decided
            results.save_decisions()
        for grade in old:
            if grade.page not in results.grades:
                results.save_grade(grade)
        results.save_class()
    return results


def write_outputs(results: Results, changed: Iterable[Grade]) -> tuple[list[str], list[str]]:
    """Write the class's files and these students'. Returns remarks, and what wasn't written."""
    files = {GRADES: grades_table(results), SUMMARY: summary_page(results)}
    for grade in changed:
        files[f"{FEEDBACK}/{grade.page}"] = feedback_page(results, grade)
        script = f"{ANSWERS}/{Path(grade.page).stem}.py"
        if grade.written or (results.folder / script).exists():
            files[script] = as_script(grade.written)
    if not (results.folder / REVIEW).exists():
        files[REVIEW] = Path(__file__).with_name(REVIEW).read_text(encoding="utf-8")
    return out_folder.publish(results.folder, files)


def outdated_exports(folder: Path) -> list[str]:
    """A sentence for each export that was made before the marks last changed."""
    sources = [folder / DECISIONS, *(folder / RECORDS).glob("*.json")]
    changed = max((path.stat().st_mtime for path in sources if path.exists()), default=0)
    return [
        f"{name} is older than the marks. To export again: "
        f'klondike-edu grade --out "{folder.absolute()}" {flag} FILE.csv'
        for name, flag in {
            exports.WORKSHEET: "--worksheet",
            exports.GRADEBOOK: "--gradebook",
        }.items()
        if (folder / name).exists() and (folder / name).stat().st_mtime < changed
    ]
