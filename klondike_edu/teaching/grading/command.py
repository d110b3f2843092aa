"""The grade command: takes in the submissions, marks them side by side, and writes the results."""

import argparse
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.folder import find_sheet, own_course
from klondike_edu.teaching.grading import exports, intake, out_folder
from klondike_edu.teaching.grading.decisions import Decisions
from klondike_edu.teaching.grading.leads import find_leads, repeated_ids
from klondike_edu.teaching.grading.marking import Marker
from klondike_edu.teaching.grading.out_folder import DECISIONS, FEEDBACK, GRADES, REVIEW, SUMMARY
from klondike_edu.teaching.grading.outputs import opened, outdated_exports, write_outputs
from klondike_edu.teaching.grading.records import Grade
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.students import Divider
from klondike_edu.teaching.grading.uploads import MB, Unpacker
from klondike_edu.teaching.runner.run import MEMORY
from klondike_edu.wording import counted, listed

MIN_MEMORY = 200  # MB. With less, Python itself fails.
MAX_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The students' code is kept to its own folder, but a determined attacker can get out. "
        "docs/running-work.md shows how to grade in a container."
    )
    add = parser.add_argument
    add(
        "submissions",
        type=Path,
        nargs="?",
        metavar="SUBMISSIONS",
        help="a folder, a zip or one file; leave it out to use the work that --out holds",
    )
    add("--sheet", type=Path, help="a path, or a name such as 04_four_piles")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the results go")
    add("--student", metavar="NAME", help="all of SUBMISSIONS is this student's, and counts")
    add("--merge", type=Path, metavar="DECISIONS.json", help="add another marker's decisions")
    add("--jobs", type=int, metavar="N", help="submissions at a time (default: one for each core)")
    add("--seconds", type=float, metavar="S", help="time for each check (default: the check's own)")
    add("--memory", type=int, default=MEMORY // MB, metavar="MB", help="default: %(default)s")
    add("--semicolons", action=argparse.BooleanOptionalAction, help="for an Excel that writes 1,5")
    add("--zip-encoding", metavar="NAME", help="encoding of a zip's names, like cp737 or utf-8")
    exports.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    rosters = exports.read(args)  # If a file won't do, say so before the class has been graded.
    theirs = args.merge and Decisions.read(_decisions_in(args.merge.expanduser()))
    out, remarks, problems = args.out.expanduser(), list[str](), list[str]()
    marker = _grade(args, out, remarks, problems) if args.sheet else None

    with opened(out) as results:
        remarks += results.remarks
        if rosters and not marker:
            _require_same_checks(results)
        if marker and marker.checks == results.checks:
            results.leads = find_leads(results, marker.stubs, marker.solutions)
        if theirs:
            disagreements = results.decided.merge(theirs)
            results.decided.save(out)
            count = counted(len(disagreements), "disagreement")
            remarks += [f"Merged {args.merge}, with {count}.", *disagreements]
        if args.semicolons is not None:
            results.semicolons = args.semicolons
        exported = exports.write(rosters, results)
        results.save_class()
        kept, unwritten = write_outputs(results, results.grades.values())

    print(f"Grades:   {out / GRADES}\nFeedback: {out / FEEDBACK}\nSummary:  {out / SUMMARY}")
    print(f"Review:   {out / REVIEW}")
    remarks += [*kept, *_to_look_at(results), *problems, *unwritten]
    for remark in [*remarks, *exported, *outdated_exports(out)]:
        print(remark)
    return 1 if problems or unwritten else 0


def _grade(args: argparse.Namespace, out: Path, remarks: list[str], problems: list[str]) -> Marker:
    """Grade the submissions and whatever these checks have yet to judge, or else everyone."""
    source = args.submissions and args.submissions.expanduser()
    if source and out.resolve() == source.resolve():
        raise ValueError("--out is the folder of submissions. Give the results one of their own.")
    sheet = _find_sheet(args.sheet.expanduser(), out)
    marker = Marker(sheet, args.seconds, args.memory * MB, [*filter(None, [source]), out])

    with tempfile.TemporaryDirectory(prefix="klondike-grade-") as scratch:
        unpacker = Unpacker(Path(scratch), out, args.zip_encoding)
        divider = Divider(sheet.stem, marker.chooser.sheets_among)
        uploads = unpacker.uploads(source) if source else []
        if source and not uploads:
            raise ValueError(f"There are no submissions in {source}. Is it the right one?")
        found = divider.divide(uploads, source, bool(args.student)) if source else []
        marker.try_the_checks()
        with opened(out, sheet.stem, marker.points, may_be_new=bool(source)) as results:
            before = {page: results.checked_total(grade) for page, grade in results.grades.items()}
            if before and len(found) > 2 * max(1, sum(map(divider.holds_the_sheet, found))):
                raise ValueError(
                    f"Most of {source} has no exercise of {sheet.stem}, so nobody's work was "
                    "replaced. Is it another week's? If not, grade its files with --student."
                )
            if args.student:
                cases = intake.give_to(results, args.student, *found)
            else:
                cases = intake.take_in(results, found)
            if source or any(grade.work for grade in results.grades.values()):
                _adopt(results, marker)

    pages = {grade.page for grades in cases.values() for grade in grades}
    others = [grade for grade in results.in_order() if grade.page not in pages]
    cases["Graded again, from the work that the folder holds"] = due = [
        grade for grade in others if grade.work and (results.is_due(grade) or not source)
    ]
    due = [*(results.grades[page] for page in sorted(pages)), *due]
    held_back = catalog.held_back_file(sheet)
    also = f", with the held-back checks in {held_back.name}" if held_back else ""
    print(f"Grading {counted(len(due), 'student')} on {sheet.stem}{also}.", flush=True)
    problems += _mark_all(results, due, marker, args.jobs or _cores())

    remarks += [*unpacker.warnings, *results.remarks]
    for case, grades in cases.items() if before else ():
        remarks += _naming(case, [grade.student for grade in grades])
    fewer = [
        f"{grade.student} from {before[grade.page]:g} to {results.checked_total(grade):g}"
        for grade in results.in_order()
        if results.checked_total(grade) < before.get(grade.page, 0)
        and not (results.is_due(grade) or any(answer.unsure for answer in grade.answers.values()))
    ]
    remarks += _naming("Fewer points from the checks than before", fewer)
    return marker


def _adopt(results: Results, marker: Marker) -> None:
    """From now on, only the marks that these checks have given count."""
    results.questions, results.checks = marker.questions, marker.checks
    results.sheet_file = str(marker.sheet)
    results.save_class()
    for grade in list(results.grades.values()):
        if grade.checks == marker.checks_in_format_1:
            results.save_grade(replace(grade, checks=marker.checks))


def _require_same_checks(results: Results) -> None:
    sheet = Path(results.sheet_file)
    if sheet.is_file() and Marker(sheet, None, MEMORY).checks != results.checks:
        raise ValueError(
            "The checks have changed since they gave these marks, so nothing was exported. "
            f"To grade the class again first, add --sheet {results.sheet}."
        )


def _mark_all(results: Results, due: list[Grade], marker: Marker, jobs: int) -> list[str]:
    """Save each student as soon as they are graded. Returns a line for each who couldn't be."""
    store, failures = results.folder / out_folder.WORK, []
    pool = ThreadPoolExecutor(jobs)  # A thread only waits for its submission's own process.
    try:
        running = {pool.submit(marker.mark, g.work, store, g): g for g in due if g.work}
        # Only this thread saves. On Windows Ctrl+C ends the workers too, which is nobody's crash.
        for done in tqdm(as_completed(running), total=len(running), unit=" students"):
            try:
                grade = done.result()
            except Exception as error:  # Whatever goes wrong with one, the batch goes on.
                grade = running[done]
                failures.append(f"{grade.student} could not be graded. {error}")
                if results.is_due(grade):
                    grade = replace(grade, notes=[f"Could not be graded. {error}"], answers={})
            results.save_marked(grade)
    except KeyboardInterrupt:
        print("Stopping as soon as the running submissions end.", flush=True)
        with opened(results.folder) as latest:
            write_outputs(latest, latest.grades.values())
        print(f"The marks so far are in {results.folder}. Grade again for the rest.")
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return failures


def _to_look_at(results: Results) -> list[str]:
    grades, remarks = results.in_order(), []
    if noted := sum(bool(grade.notes or grade.asides) for grade in grades):
        remarks.append(f"Read the notes column for {counted(noted, 'student')}.")
    asked = [f"{g.student}: {note}" for g in grades for note in g.asides if "--student" in note]
    remarks += asked[:MAX_NAMED]
    due = [grade.student for grade in grades if results.is_due(grade)]
    remarks += _naming("No marks until you grade their work again", due)
    for name in results.points:
        if waiting := sum(bool(results.flag(g, name)) for g in grades if not results.is_due(g)):
            remarks.append(f"{name} needs you for {counted(waiting, 'student')}: see {REVIEW}.")
    strays = [
        f"{name} for {page}"
        for page, name, _ in results.decided.each()
        if page not in results.grades or name not in results.points | results.decided.questions
    ]
    remarks += _naming("These decisions fit no student or exercise", strays)
    if leads := len(results.leads) + len(repeated_ids(results)):
        remarks.append(f"The summary has {counted(leads, 'lead')} on copying.")
    return remarks


def _naming(case: str, names: Sequence[object]) -> list[str]:
    return [f"{case}: {listed(names, most=MAX_NAMED)}."] if names else []


def _decisions_in(path: Path) -> Path:
    return path / DECISIONS if path.is_dir() else path


def _find_sheet(sheet: Path, out: Path) -> Path:
    if sheet.is_file():
        return sheet.absolute()
    # Only a bare name is looked for: a mistyped folder must not drop its held-back checks.
    if len(sheet.parts) != 1:
        raise ValueError(f"There is no sheet {sheet.absolute()}. Give its path, or only its name.")
    homes = [course / "exercises" for course in (own_course(), Path.cwd(), catalog.KIT_COURSE)]
    if (out / out_folder.CLASS).exists() and (last := Results.read_class(out).sheet_file):
        homes.insert(-1, Path(last).parent)  # Or the kit's checks would replace the instructor's.
    return find_sheet(sheet.name, homes)


def _check_options(args: argparse.Namespace) -> None:
    if args.submissions and not args.sheet:
        raise ValueError("Say which sheet this is, as in --sheet 04_four_piles.")
    if args.student is not None and not (args.submissions and args.student.strip()):
        raise ValueError('--student needs a name and a file: grade work.ipynb --student "Ann Ash".')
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
