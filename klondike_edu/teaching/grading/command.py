"""The grade command: finds the submissions, marks them side by side, and writes the results."""

import argparse
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.folder import course_folder, find_sheet, own_course
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.grading import out_folder
from klondike_edu.teaching.grading.marking import Grade, Marker
from klondike_edu.teaching.grading.out_folder import FEEDBACK, GRADES, SUMMARY
from klondike_edu.teaching.grading.pages import write_feedback
from klondike_edu.teaching.grading.spreadsheet import write_grades
from klondike_edu.teaching.grading.students import Student, find_students
from klondike_edu.teaching.grading.summary import Summary, counted
from klondike_edu.teaching.grading.uploads import MB, Unpacker
from klondike_edu.teaching.runner.run import MEMORY

MIN_MEMORY = 200  # MB. With less, Python itself fails, and everyone would get 0.
NO_SANDBOX = "This is not a sandbox: the students' code runs with all your rights."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{NO_SANDBOX} docs/grading.md shows how to grade in a container."
    add = parser.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--sheet", type=Path, required=True, help="a path, or a name such as 04_four_piles")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the results go")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one for each core)")
    add("--seconds", type=float, metavar="S", help="time for each check (default: the check's own)")
    add("--memory", type=int, default=MEMORY // MB, metavar="MB", help="default: %(default)s")
    add("--semicolons", action="store_true", help="for an Excel that writes 1,5 for 1.5")
    add("--zip-encoding", metavar="NAME", help="encoding of a zip's names, like cp737 or utf-8")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    source, out = args.submissions.expanduser(), args.out.expanduser()
    if out.resolve() == source.resolve():
        raise ValueError("--out is the folder of submissions. Give the results one of their own.")
    sheet = _find_sheet(args.sheet.expanduser())
    marker = Marker(sheet, args.seconds, args.memory * MB)

    with tempfile.TemporaryDirectory(prefix="klondike-grade-") as scratch:
        unpacker = Unpacker(Path(scratch), skip=out, zip_encoding=args.zip_encoding)
        students = find_students(unpacker.uploads(source), sheet.stem)
        if not students:
            raise ValueError(f"There are no submissions in {source}. Is it the right one?")
        out_folder.prepare(out)
        held_back = catalog.held_back_file(sheet)
        also = f", with the held-back checks in {held_back.name}" if held_back else ""
        print(f"Grading {counted(len(students), 'student')} on {sheet.stem}{also}.")
        print(NO_SANDBOX, flush=True)

        # Earlier results stay as they are until the new ones are complete.
        draft = Path(scratch, "results")
        summary = _grade_class(students, marker, draft / FEEDBACK, args.jobs or _cores())
        write_grades(draft / GRADES, marker.names, summary.grades, ";" if args.semicolons else ",")
        summary.write(draft / SUMMARY)
        remarks = [*unpacker.warnings, *out_folder.publish(draft, out)]

    if noted := sum(bool(grade.notes) for grade in summary.grades):
        remarks.append(f"Read the notes column for {counted(noted, 'student')}.")
    if unmarked := sum(not grade.is_marked for grade in summary.grades):
        remarks.append(f"{counted(unmarked, 'student')} could not be graded, and got no mark.")
    print(f"Grades:   {out / GRADES}\nFeedback: {out / FEEDBACK}\nSummary:  {out / SUMMARY}")
    for remark in remarks:
        print(remark)
    return 1 if unmarked else 0


def _grade_class(students: list[Student], marker: Marker, folder: Path, jobs: int) -> Summary:
    def grade_one(student: Student, page: str) -> tuple[Grade, list[Report]]:
        grade, reports = marker.mark(student, page)
        write_feedback(folder / page, summary.sheet, len(marker.names), grade, reports)
        bar.update()
        return grade, reports

    folder.mkdir(parents=True)
    summary = Summary(marker.sheet.stem, marker.names)
    taken: set[str] = set()
    pages = [out_folder.page_name(f"{student.name} {student.id}", taken) for student in students]
    bar = tqdm(total=len(students), unit=" students")
    pool = ThreadPoolExecutor(jobs)  # A thread only waits for its submission's own process.
    try:
        with bar:
            for grade, reports in pool.map(grade_one, students, pages):
                summary.add(grade, reports)
    except KeyboardInterrupt:
        print("Stopping as soon as the running submissions end.", flush=True)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return summary


def _find_sheet(sheet: Path) -> Path:
    if sheet.is_file():
        return sheet.absolute()
    # Only a bare name is looked for: a mistyped folder must not drop its held-back checks.
    if len(sheet.parts) != 1:
        raise ValueError(f"There is no sheet {sheet.absolute()}. Give its path, or only its name.")
    courses = [own_course(), Path.cwd(), course_folder()]
    return find_sheet(sheet.name, [course / "exercises" for course in courses])


def _check_options(args: argparse.Namespace) -> None:
    if args.jobs is not None and args.jobs < 1:
        raise ValueError(f"--jobs must be 1 or more, not {args.jobs}.")
    if args.seconds is not None and not 0 < args.seconds <= 600:
        raise ValueError(f"--seconds must be above 0 and at most 600, not {args.seconds:g}.")
    if not MIN_MEMORY <= args.memory <= 1_000_000:
        raise ValueError(f"--memory is in MB, from {MIN_MEMORY} to 1000000, not {args.memory}.")
    try:
        b"name".decode(args.zip_encoding or "utf-8", "replace")
    except LookupError:
        raise ValueError(f"{args.zip_encoding} is no code page. Try cp737 or cp932.") from None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
