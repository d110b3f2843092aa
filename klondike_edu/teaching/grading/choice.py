"""Chooses the one file of a student's that counts, by what each file is and holds."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.course.folder import course_folder
from klondike_edu.teaching.grading.answers import MODULE, read_modules, with_imported
from klondike_edu.teaching.grading.students import Student, files_beside, newness, own_name
from klondike_edu.teaching.grading.uploads import Upload
from klondike_edu.teaching.runner.cells import (
    Cell,
    defined_names,
    only_code,
    read_all_cells,
    read_cells,
)

MAX_LISTED = 5  # A whole course folder must not fill the notes.
_CHECKS = re.compile(r"^@(\w+\.)*exercise\(", re.M)
_SET_ASIDE = re.compile(r"(?<![a-z])(old|backup|bak|draft|first.?try)(?![a-z])", re.I)
_SPARE = re.compile(r"\(fresh|(?<![a-z])copy(?![a-z])", re.I)


@dataclass
class Work:
    upload: Upload
    all_cells: list[Cell]
    imported: set[str]  # The names of the student's modules that belong to it.
    defined: set[str]  # The sheet's exercises that are in it,
    attempted: set[str]  # and those of them that the student has written in.

    @property
    def rank(self) -> tuple[object, ...]:
        """The highest counts. Our solutions come back when a whole folder is handed in."""
        name, is_ours = own_name(self.upload).lower(), "solutions" in self.upload.parts[-2:-1]
        upload_number, *age = newness(self.upload)
        return (
            bool(self.attempted) and not is_ours,
            bool(self.defined) and not is_ours,
            not _SET_ASIDE.search("/".join([*self.upload.parts[1:-1], name])),
            len(self.attempted),
            len(self.defined),
            not _SPARE.search(name),
            upload_number,
            ".ipynb" in name,
            "final" in name,
            age,
        )


class Chooser:
    def __init__(self, sheet: Path, names: list[str]) -> None:
        lesson = course_folder() / "notebooks" / sheet.name
        self._names = set(names)
        self._given = blanks.stubs(sheet) + (read_cells(lesson) if lesson.is_file() else [])

    def choose(self, student: Student) -> tuple[Work | None, list[str]]:
        """The work to mark, and notes on the files that were passed over."""
        names = _short_names(student.uploads)
        notes = [f"{names[u]} {u.problem}." for u in student.uploads if u.problem]
        found = []
        for upload in student.uploads:
            if upload.file and upload.is_work:
                try:
                    found.append(self._read(upload, upload.file, student))
                except ValueError as error:  # A file from a zip was unpacked under a number.
                    notes.append(str(error).replace(upload.file.name, names[upload], 1))
        del notes[MAX_LISTED:]
        imported = {name for work in found for name in work.imported}
        found = [work for work in found if own_name(work.upload) not in imported]
        if not found:
            files = [names[upload] for upload in student.uploads if not upload.is_folder]
            only = f", only {_listed(files)}" if files else ""
            return None, notes or [
                f"No notebook (.ipynb) or Python file (.py) was handed in{only}."
            ]
        chosen, *others = sorted(found, key=lambda work: work.rank, reverse=True)
        if others:
            flag = "Duplicate submissions" if others[0].rank[0] else "Several files"
            passed_over = _listed([names[work.upload] for work in others])
            notes.append(
                f"{flag}: graded {names[chosen.upload]}, with {len(chosen.attempted)} of "
                f"{len(self._names)} attempted, and not {passed_over}."
            )
        return chosen, notes

    def _read(self, upload: Upload, file: Path, student: Student) -> Work:
        all_cells = read_all_cells(file)
        cells = only_code(all_cells)
        if ".ipynb" in upload.parts[-1].lower():
            cells = with_imported(cells, read_modules(files_beside(upload, student)))
        imported = {cell.label.rpartition("/")[2] for cell in cells if cell.kind == MODULE}
        code = "\n".join(cell.source for cell in cells)
        names = set() if _CHECKS.search(code) else self._names  # Checks bear their answers' names.
        written = blanks.own_code(cells, self._given)
        defined, attempted = defined_names(code) & names, defined_names(written) & names
        return Work(upload, all_cells, imported, defined, attempted)


def _short_names(uploads: list[Upload]) -> dict[Upload, str]:
    """Each file's own name, with its folders only if another file has that name too."""
    counts = Counter(map(own_name, uploads))
    names = {}
    for upload in uploads:
        name = own_name(upload)
        names[upload] = name if counts[name] == 1 else "/".join(upload.parts[1:] or upload.parts)
    return names


def _listed(names: list[str]) -> str:
    more = f" or {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more
