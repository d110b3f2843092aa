"""The grade command: finds the submissions, marks them side by side, and writes the results."""

import argparse
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.folder import course_folder, find_sheet, own_course
from klondike_edu.teaching.grading import exports, merging, out_folder
from klondike_edu.teaching.grading.leads import find_leads, repeated_ids
from klondike_edu.teaching.grading.marking import Marker
from klondike_edu.teaching.grading.out_folder import FEEDBACK, GRADES, REVIEW, SUMMARY
from klondike_edu.teaching.grading.outputs import open_results, outdated_exports, write_outputs
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.students import find_students
from klondike_edu.teaching.grading.summary import counted
from klondike_edu.teaching.grading.uploads import MB, Unpacker
from klondike_edu.teaching.runner.run import MEMORY

MIN_MEMORY = 200  # MB. With less, Python itself fails, and everyone would get 0.
NO_SANDBOX = "This is not a sandbox: the students' code runs with all your rights."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{NO_SANDBOX} docs/grading.md shows how to grade in a container."
    add = parser.add_argument
    without = "leave it out to write the results again, or to export them"
    add(
        "submissions",
        type=Path,
        nargs="?",
        metavar="SUBMISSIONS",
        help=f"a folder or a zip; {without}",
    )
    add("--sheet", type=Path, help="a path, or a name such as 04_four_piles")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the results go")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one for each core)")
    add("--seconds", type=float, metavar="S", help="time for each check (default: the check's own)")
    add("--memory", type=int, default=MEMORY // MB, metavar="MB", help="default: %(default)s")
    add("--semicolons", action=argparse.BooleanOptionalAction, help="for an Excel that writes 1,5")
    add("--zip-encoding", metavar="NAME", help="encoding of a zip's names, like cp737 or utf-8")
    exports.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    exports.check(args)
    out, remarks, problems = args.out.expanduser(), list[str](), list[str]()
    if args.submissions:
        results = _grade(args, out, remarks, problems)
    else:
        results = open_results(out)
        if args.sheet and _find_sheet(args.sheet.expanduser()).stem != results.sheet:
            raise ValueError(f"{out} holds the results of another sheet, {results.sheet}.")
    if args.semicolons is not None:
        results.semicolons = args.semicolons
    results.save_class()
    kept, unwritten = write_outputs(results, results.grades.values())

    print(f"Grades:   {out / GRADES}\nFeedback: {out / FEEDBACK}\nSummary:  {out / SUMMARY}")
    print(f"Review:   {out / REVIEW}")
    for remark in [*remarks, *kept, *_to_look_at(results), *problems, *unwritten]:
        print(remark)
    if args.worksheet or args.gradebook:
        _export(args, results)
    for remark in outdated_exports(out):
        print(remark)
    return 1 if problems or unwritten else 0


def _grade(args: argparse.Namespace, out: Path, remarks: list[str], problems: list[str]) -> Results:
    source = args.submissions.expanduser()
    if out.resolve() == source.resolve():
        raise ValueError("--out is the folder of submissions. Give the results one of their own.")
    sheet = _find_sheet(args.sheet.expanduser())
    marker = Marker(sheet, args.seconds, args.memory * MB)

    with tempfile.TemporaryDirectory(prefix="klondike-grade-") as scratch:
        unpacker = Unpacker(Path(scratch), skip=out, zip_encoding=args.zip_encoding)
        students = find_students(unpacker.uploads(source), sheet.stem)
        if not students:
            raise ValueError(f"There are no submissions in {source}. Is it the right one?")
        results = open_results(out, sheet.stem, marker.points)
        out_folder.prepare(out)
        results.questions = marker.questions
        results.save_class()
        held_back = catalog.held_back_file(sheet)
        also = f", with the held-back checks in {held_back.name}" if held_back else ""
        print(f"Grading {counted(len(students), 'student')} on {sheet.stem}{also}.")
        print(NO_SANDBOX, flush=True)
        merge = merging.Merge(results, students)
        try:
            _grade_class(merge, marker, args.jobs or _cores())
        except KeyboardInterrupt:
            write_outputs(results, results.grades.values())
            print(f"The marks so far are in {out}. Grade again for the rest.")
            raise

    results.load_decisions()  # Someone may have been reviewing meanwhile.
    results.leads = find_leads(results, marker.stubs, marker.solutions)
    remarks += [*unpacker.warnings, *merge.remarks(marker.checks)]
    problems += merge.failures
    return results


def _grade_class(merge: merging.Merge, marker: Marker, jobs: int) -> None:
    pool = ThreadPoolExecutor(jobs)  # A thread only waits for its submission's own process.
    try:
        work = zip(merge.students, merge.pages, strict=True)
        running = [pool.submit(marker.mark, student, page) for student, page in work]
        # Only this thread saves. On Windows Ctrl+C ends the workers too, which is nobody's crash.
        for done in tqdm(as_completed(running), total=len(running), unit=" students"):
            merge.add(done.result())
    except KeyboardInterrupt:
        print("Stopping as soon as the running submissions end.", flush=True)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _to_look_at(results: Results) -> list[str]:
    grades, remarks = results.grades.values(), []
    if noted := sum(bool(grade.notes) for grade in grades):
        remarks.append(f"Read the notes column for {counted(noted, 'student')}.")
    if outdated := sum(results.is_outdated(g, name) for g in grades for name in results.points):
        remarks.append(f"The work has changed under {outdated} of your decisions: see {REVIEW}.")
    for name in results.points:
        if waiting := sum(
            grade.answers != {} and name in results.unmarked(grade) for grade in grades
        ):
            remarks.append(
                f"{name} has no mark yet for {counted(waiting, 'student')}: see {REVIEW}."
            )
    if strays := results.stray_decisions():
        remarks.append(f"These decisions fit no student or exercise: {merging.listed(strays)}.")
    if leads := len(results.leads) + len(repeated_ids(results)):
        remarks.append(f"The summary has {counted(leads, 'lead')} on copying.")
    return remarks


def _export(args: argparse.Namespace, results: Results) -> None:
    out = results.folder
    rows = []
    for grade in results.in_order():
        # A link or a damaged file may hold good work, so its 0 waits for a person.
        is_unseen = not grade.file and not any(results.decision(grade, n) for n in results.points)
        total = None if is_unseen or results.unmarked(grade) else results.total(grade)
        page = out / FEEDBACK / grade.page
        rows.append(exports.Result(grade.student, total, results.comments(grade), page))
    remarks = exports.write(args, out, rows, results.maximum)
    print(*remarks, sep="\n")
    results.exported = [remark.replace(f"{out}{os.sep}", "") for remark in remarks]
    results.save_class()
    write_outputs(results, [])


def _find_sheet(sheet: Path) -> Path:
    if sheet.is_file():
        return sheet.absolute()
    # Only a bare name is looked for: a mistyped folder must not drop its held-back checks.
    if len(sheet.parts) != 1:
        raise ValueError(f"There is no sheet {sheet.absolute()}. Give its path, or only its name.")
    courses = [own_course(), Path.cwd(), course_folder()]
    return find_sheet(sheet.name, [course / "exercises" for course in courses])


def _check_options(args: argparse.Namespace) -> None:
    if args.submissions and not args.sheet:
        raise ValueError("Say which sheet this is, as in --sheet 04_four_piles.")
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
