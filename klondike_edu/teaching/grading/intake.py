"""Takes submissions into a results folder: finds each one's row, and keeps a copy of the work.

Only an id, the same name or the instructor's word says that work is a known student's.
"""

import itertools
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from klondike_edu.storage.files import fingerprint, write_bytes
from klondike_edu.teaching.grading.decisions import Decisions
from klondike_edu.teaching.grading.names import are_near, file_stem, key
from klondike_edu.teaching.grading.out_folder import FEEDBACK, WORK
from klondike_edu.teaching.grading.own_files import OwnFiles
from klondike_edu.teaching.grading.records import Grade, Student, Work
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.students import Submission
from klondike_edu.teaching.grading.uploads import work_suffix
from klondike_edu.wording import listed

CONFIRM = 'grade that file again with --student "{}".'
OLDER = "Not replaced, as the folder has newer work of theirs (--student would replace it)"
UNORDERED = "Other work came first, and may be newer. Grade the one that counts with --student."


def take_in(results: Results, submissions: list[Submission]) -> set[str]:
    """Save each as not yet graded, unless the folder has newer work. Returns the pages to grade."""
    known, pages = list(results.grades.values()), set()
    names = Counter(key(submission.student.name) for submission in submissions)
    works = [(submission, _kept(submission, results.folder)) for submission in submissions]
    arrivals = [(each, work, _row_of(each, work, known, names)) for each, work in works]
    is_format_1 = any(row and not row.work for *_, row in arrivals)  # It kept no sign of work.
    for submission, work, row in arrivals:
        student = submission.student
        grade = results.grades[row.page] if row else _new_row(results, student)
        # A download may have been made before an e-mail came.
        may_be_earlier = is_format_1 or bool(student.system and not grade.student.system)
        if latest := _as_latest(work, grade, may_be_earlier):
            grade = _with(results, grade, student, latest)
            pages.add(grade.page)
        else:
            results.remarks.name(OLDER, grade.student)
        if known and not row:
            results.remarks.name("New in this folder", student)
        grade.asides += [] if row else _whose(submission, known)
        grade.seen[work.fingerprint] = key(str(student))
        results.save_grade(grade)
    return pages


def give_to(results: Results, name: str, submission: Submission) -> set[str]:
    """Make this the work of the student that the instructor has named, whatever it is called."""
    with_id = re.fullmatch(r"(.+?) *\((\w+)\)", name.strip())
    student = Student(with_id[1], with_id[2]) if with_id else Student(name.strip())
    known = list(results.grades.values())
    fits = (
        [g for g in known if key(name) in (key(str(g.student)), key(g.student.name))]
        or [g for g in known if g.student.id == student.name]
        or [g for g in known if not g.student.id and key(g.student.name) == key(student.name)]
    )
    if len(fits) > 1:
        choices = listed((f'"{grade.student}"' for grade in fits), "or")
        raise ValueError(f"More than one student is called {name}. Write --student {choices}.")
    row = fits[0] if fits else _new_row(results, student)
    student = row.student if row.student.id or not student.id else student
    work, came_as = _kept(submission, results.folder), key(str(submission.student))
    grade = _with(results, row, replace(student, late=submission.student.late), work)
    grade.seen[work.fingerprint], grade.asides, grade.by_name = came_as, [], False
    results.save_grade(grade)
    if known and not fits:
        results.remarks.name("New in this folder", student)
    for stray in known:  # The row that this work had while nobody knew whose it was.
        if stray is not row and not stray.student.id and stray.seen == {work.fingerprint: came_as}:
            _drop(results, stray, grade.page)
    return {grade.page}


def _row_of(new: Submission, work: Work, known: list[Grade], names: Counter[str]) -> Grade | None:
    """The row that had this very work under this name, or else the id, or else the name."""
    student, came_as = new.student, key(str(new.student))
    had_it = [grade for grade in known if grade.seen.get(work.fingerprint) == came_as]
    if had_it or new.is_nameless:
        return had_it[0] if had_it else None
    namesakes = [grade for grade in known if key(grade.student.name) == key(student.name)]
    for grade in known:
        old = grade.student
        if student.id and old.id == student.id and old.system in ("", student.system):
            # A Moodle group may have a participant's number, so the name must not be another.
            is_same = work.fingerprint in grade.seen or are_near(old.name, student.name)
            if is_same or grade in namesakes or student.system == "Canvas":
                return grade
    without_id = [grade for grade in namesakes if not grade.student.id]
    if student.system:
        namesakes = without_id
    elif without_id:
        return without_id[0]
    return namesakes[0] if len(namesakes) == names[key(student.name)] == 1 else None


def _as_latest(work: Work, old: Grade, may_be_earlier: bool) -> Work | None:
    """The work, with any doubt that it is the student's latest, or None if it surely isn't."""
    if old.work is None:
        return work
    if old.work.fingerprint == work.fingerprint:
        return replace(work, doubt=old.work.doubt)
    is_numbered = work.number and old.work.number
    if work.number < old.work.number if is_numbered else work.fingerprint in old.seen:
        return None
    return replace(work, doubt=UNORDERED) if may_be_earlier else work


def _whose(submission: Submission, known: list[Grade]) -> list[str]:
    """A question for the instructor, if the work may be that of somebody else's row."""
    student = submission.student
    if submission.is_nameless or submission.doubt:
        return [f"Whose is this? To say, {CONFIRM.format('NAME')}"]
    near = [
        grade.student
        for grade in known
        if not (student.id and grade.student.id) and are_near(student.name, grade.student.name)
    ]
    if not near:
        return []
    return [f"Is this {listed(near, 'or', most=3)}? If so, {CONFIRM.format(near[0])}"]


def _new_row(results: Results, student: Student) -> Grade:
    """Its page is no other's, even ignoring case. It inherits decisions under that very name."""
    stem = file_stem(f"{student.name} {student.id}")
    decided = results.decided.decisions.keys() - {f"{stem}.html"}
    taken = {page.casefold() for page in [*results.grades, *decided]}
    pages = (f"{stem}-{n}.html" if n > 1 else f"{stem}.html" for n in itertools.count(1))
    return Grade(student, next(page for page in pages if page.casefold() not in taken))


def _with(results: Results, old: Grade, student: Student, work: Work) -> Grade:
    """The row with this work in it. Marks for other work don't stay."""
    by_name = not student.id  # It came by e-mail.
    if old.work and old.work.fingerprint == work.fingerprint:
        student = old.student if by_name else student
        return replace(old, student=student, work=work, by_name=by_name and old.by_name)
    if by_name and old.student.id:
        student = replace(old.student, late=student.late)
    if old.page in results.grades:
        results.remarks.name("Graded again", student)
    grade = Grade(student, old.page, work=work, seen=dict(old.seen), by_name=by_name)
    if old.work and (earned := results.checked_total(old)):
        grade.asides.append(f"This replaces earlier work, which earned {earned:g}.")
    return grade


def _drop(results: Results, grade: Grade, heir: str) -> None:
    decided, folder = results.decided, results.folder
    if moved := decided.decisions.pop(grade.page, None):
        results.remarks.add(*decided.merge(Decisions(decisions={heir: moved})))
        decided.save(folder)
    results.grades.pop(grade.page).path(folder).unlink(missing_ok=True)
    for path in (folder / FEEDBACK / grade.page, folder / grade.script):
        if OwnFiles(folder).is_ours(path):
            path.unlink()


def _kept(submission: Submission, folder: Path) -> Work:
    """Copy the files into the folder, each under a name made from its content."""
    work = Work("", {}, {}, [], submission.doubt)
    (folder / WORK).mkdir(exist_ok=True)
    for upload in sorted(submission.uploads, key=lambda upload: upload.number):
        name, work.number = "/".join(upload.parts), upload.number
        if upload.problem:
            work.problems.append(f"{name or upload.place} {upload.problem}.")
        elif upload.file:
            content = upload.file.read_bytes()
            kept = folder / WORK / (fingerprint(content)[:20] + work_suffix(name))
            if not kept.exists():
                write_bytes(kept, content)
            work.files[name], work.places[name] = kept.name, upload.place
    work.fingerprint = fingerprint(repr([sorted(work.files.values()), work.problems]))[:16]
    for name in list(work.files) if work.number else ():
        # Canvas calls a fifth upload of suits.txt suits-4.txt, and so may the student.
        work.files.setdefault(re.sub(r"-\d+(?=\.\w+$)", "", name), work.files[name])
    return work
