"""The grade command: takes in the submissions, marks them side by side, and writes the results."""

import argparse
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from klondike_edu.model.values import require
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.folder import find_sheet, own_course
from klondike_edu.teaching.grading import intake, out_folder
from klondike_edu.teaching.grading.canvas import Gradebook
from klondike_edu.teaching.grading.decisions import Decisions
from klondike_edu.teaching.grading.leads import all_leads, find_leads
from klondike_edu.teaching.grading.marking import Marker
from klondike_edu.teaching.grading.moodle import Worksheet
from klondike_edu.teaching.grading.out_folder import DECISIONS, FEEDBACK, GRADES, REVIEW, SUMMARY
from klondike_edu.teaching.grading.outputs import opened, outdated_exports, write_outputs
from klondike_edu.teaching.grading.records import Grade
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.teaching.grading.results import Results, read_class
from klondike_edu.teaching.grading.roster import Roster
from klondike_edu.teaching.grading.students import Divider, Submission
from klondike_edu.teaching.grading.table import Table
from klondike_edu.teaching.grading.uploads import MB, Unpacker
from klondike_edu.teaching.runner.run import MEMORY
from klondike_edu.wording import counted

MAX_QUESTIONS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The students' code is kept to its own folder, but a determined attacker can get out. "
        "docs/running-work.md shows how to grade in a container."
    )
    add, held = parser.add_argument, "leave it out to use the work that --out holds"
    add(
        "source",
        type=_path,
        nargs="?",
        metavar="SUBMISSIONS",
        help=f"a folder, zip or file; {held}",
    )
    add("--sheet", type=_path, help="a path, or a name such as 04_four_piles")
    add("--out", type=_path, required=True, metavar="FOLDER", help="where the results go")
    add("--student", metavar="NAME", help="all of SUBMISSIONS is this student's, and counts")
    add("--merge", type=_path, metavar="DECISIONS.json", help="add another marker's decisions")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one for each core)")
    add("--seconds", type=float, metavar="S", help="time for each check (default: the check's own)")
    add("--memory", type=int, default=MEMORY // MB, metavar="MB", help="default: %(default)s")
    add("--semicolons", action=argparse.BooleanOptionalAction, help="for an Excel that writes 1,5")
    add("--zip-encoding", metavar="NAME", help="encoding of a zip's names, like cp737 or utf-8")
    add = parser.add_argument_group("marks for Moodle or Canvas").add_argument
    add("--worksheet", type=_path, metavar="FILE.csv", help="Moodle's grading worksheet, to fill")
    add("--grade-column", metavar="HEADING", help="the worksheet's grades, if that is unclear")
    add("--comment-column", metavar="HEADING", help="its feedback comments, if not in English")
    add("--gradebook", type=_path, metavar="FILE.csv", help="Canvas's exported gradebook, to fill")
    add("--assignment", metavar="TITLE", help="the gradebook's column, if it has several")
    add("--csv-encoding", default="utf-8", metavar="NAME", help="of either file, like cp1252")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    out, remarks, rosters = args.out, Remarks(), list[Roster]()
    # If a file won't do, say so before the class has been graded.
    if args.worksheet:
        table = Table(args.worksheet, args.csv_encoding)
        rosters.append(Worksheet(table, args.grade_column, args.comment_column))
    if args.gradebook:
        rosters.append(Gradebook(Table(args.gradebook, args.csv_encoding), args.assignment))
    if args.merge:
        theirs = Decisions.read(args.merge / DECISIONS if args.merge.is_dir() else args.merge)
    marker = _grade(args, remarks) if args.sheet else None

    with opened(out, remarks) as results:
        if rosters and not marker:
            _require_same_checks(results)
        if marker and marker.checks == results.checks:
            results.leads = find_leads(results, marker.stubs, marker.solutions)
        if args.merge:
            lines = results.decided.merge(theirs)
            results.decided.save(out)
            remarks.add(f"Merged {args.merge}, with {counted(len(lines), 'disagreement')}.", *lines)
        if args.semicolons is not None:
            results.semicolons = args.semicolons
        _say_what_needs_a_look(results)
        for roster in rosters:
            roster.export(results)
        results.save_class()
        if failure := write_outputs(results):
            remarks.fail(failure)

    print(f"Grades:   {out / GRADES}\nFeedback: {out / FEEDBACK}\nSummary:  {out / SUMMARY}")
    print(f"Review:   {out / REVIEW}", *remarks.lines(), *outdated_exports(out), sep="\n")
    return 1 if remarks.has_failure else 0


def _grade(args: argparse.Namespace, remarks: Remarks) -> Marker:
    """Grade the submissions and whatever these checks have yet to judge, or else everyone."""
    source, out, sheet = args.source, args.out, _find_sheet(args.sheet, args.out)
    marker = Marker(
        sheet, seconds=args.seconds, memory=args.memory * MB, private=[source or out, out]
    )
    with tempfile.TemporaryDirectory(prefix="klondike-grade-") as scratch:
        found = []
        if source:
            uploads = Unpacker(Path(scratch), out, args.zip_encoding, remarks).uploads(source)
            marker.chooser.find_sheets(uploads)
            found = Divider(sheet.stem).divide(uploads, source, bool(args.student))
        marker.try_the_checks()
        if source:
            out_folder.prepare(out)
        with opened(out, remarks, sheet.stem, marker.points) as results:
            before = {page: results.checked_total(grade) for page, grade in results.grades.items()}
            new = _take_in(results, found, args.student) if source else set(before)
            if any(grade.work for grade in results.grades.values()):
                marker.take_over(results)

    due = [g for g in results.in_order() if g.work and (g.page in new or results.is_due(g))]
    held_back = catalog.held_back_file(sheet)
    also = f", with the held-back checks in {held_back.name}" if held_back else ""
    print(f"Grading {counted(len(due), 'student')} on {sheet.stem}{also}.", flush=True)
    _mark_all(results, due, marker, args.jobs or _cores())
    for grade in results.in_order():
        old, now = before.get(grade.page, 0), results.checked_total(grade)
        if now < old and all(results.mark(grade, n).checked is not None for n in marker.points):
            fewer = f"{grade.student} from {old:g} to {now:g}"
            remarks.name("Fewer points from the checks than before", fewer)
    return marker


def _take_in(results: Results, found: list[Submission], student: str | None) -> set[str]:
    if student:
        return intake.give_to(results, student, *found)
    holders = sum(any(upload.is_sheet for upload in each.uploads) for each in found)
    if results.grades and len(found) > 2 * max(1, holders):
        raise ValueError(
            f"Most of the submissions have no exercise of {results.sheet}, so nobody's work was "
            "replaced. Are they another week's? If not, grade each with --student."
        )
    return intake.take_in(results, found)


def _require_same_checks(results: Results) -> None:
    sheet = Path(results.sheet_file)
    if sheet.is_file() and Marker(sheet).checks != results.checks:
        raise ValueError(
            "The checks have changed since they gave these marks, so nothing was exported. "
            f"To grade the class again first, add --sheet {results.sheet}."
        )


def _mark_all(results: Results, due: list[Grade], marker: Marker, jobs: int) -> None:
    """Save each student as soon as they are graded."""
    pool = ThreadPoolExecutor(jobs)  # A thread only waits for its submission's own process.
    try:
        running = {pool.submit(marker.mark, grade, results.folder): grade for grade in due}
        # Only this thread saves. On Windows Ctrl+C ends the workers too, which is nobody's crash.
        for done in tqdm(as_completed(running), total=len(running), unit=" students"):
            try:
                grade = done.result()
            except Exception as error:  # Whatever goes wrong with one, the batch goes on.
                grade = running[done]
                results.remarks.fail(f"{grade.student} could not be graded. {error}")
                if results.is_due(grade):
                    grade = replace(grade, notes=[f"Could not be graded. {error}"], answers={})
            results.save_marked(grade)
    except KeyboardInterrupt:
        print("Stopping as soon as the running submissions end.", flush=True)
        with opened(results.folder, results.remarks) as latest:
            write_outputs(latest)
        print(f"The marks so far are in {results.folder}. Grade again for the rest.")
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _say_what_needs_a_look(results: Results) -> None:
    grades, remarks = results.in_order(), results.remarks
    if noted := sum(bool(grade.notes or grade.asides) for grade in grades):
        remarks.add(f"Read the notes column for {counted(noted, 'student')}.")
    asked = [f"{g.student}: {note}" for g in grades for note in g.asides if "--student" in note]
    remarks.add(*asked[:MAX_QUESTIONS])
    for grade in filter(results.is_due, grades):
        remarks.name("No marks until you grade their work again", grade.student)
    for name in results.points:
        if waiting := sum(
            bool(results.mark(g, name).flag) for g in grades if not results.is_due(g)
        ):
            remarks.add(f"{name} needs you for {counted(waiting, 'student')}: see {REVIEW}.")
    for page, name, _ in results.decided.each():
        if page not in results.grades or name not in results.points | results.decided.questions:
            remarks.name("These decisions fit no student or exercise", f"{name} for {page}")
    if leads := all_leads(results):
        remarks.add(f"The summary has {counted(len(leads), 'lead')} on copying.")


def _find_sheet(sheet: Path, out: Path) -> Path:
    if sheet.is_file():
        return sheet.absolute()
    # Only a bare name is looked for: a mistyped folder must not drop its held-back checks.
    if len(sheet.parts) != 1:
        raise ValueError(f"There is no sheet {sheet.absolute()}. Give its path, or only its name.")
    homes = [course / "exercises" for course in (own_course(), Path.cwd(), catalog.KIT_COURSE)]
    if last := read_class(out).sheet_file:
        homes.insert(-1, Path(last).parent)  # Or the kit's checks would replace the instructor's.
    return find_sheet(sheet.name, homes)


def _check_options(args: argparse.Namespace) -> None:
    if args.source and not args.sheet:
        raise ValueError("Say which sheet this is, as in --sheet 04_four_piles.")
    if args.source and args.source.resolve() == args.out.resolve():
        raise ValueError("--out is the folder of submissions. Give the results one of their own.")
    if args.student is not None and not (args.source and args.student.strip()):
        raise ValueError('--student needs a name and a file: grade work.ipynb --student "Ann Ash".')
    jobs, seconds, memory = args.jobs, args.seconds, args.memory
    require(jobs is None or jobs >= 1, "--jobs", "1 or more", jobs)
    require(seconds is None or 0 < seconds <= 600, "--seconds", "above 0 and at most 600", seconds)
    require(200 <= memory <= 10**6, "--memory", "in MB, from 200 to 1000000", memory)
    try:
        b"name".decode(args.zip_encoding or "utf-8", "replace")
    except LookupError:
        raise ValueError(f"{args.zip_encoding} is no code page. Try cp737 or cp932.") from None


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
