"""Finds the files of a student's that hold answers to the sheet, by what is in them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import blanks
from klondike_edu.teaching.course.archives import MANIFEST
from klondike_edu.teaching.grading.answers import MODULE, read_modules, with_imported
from klondike_edu.teaching.grading.uploads import Upload, work_suffix
from klondike_edu.teaching.runner.cells import (
    Cell,
    defined_names,
    only_code,
    read_all_cells,
    read_cells,
)

_CHECKS = re.compile(r"^@(\w+\.)*exercise\(", re.M)  # Checks bear their answers' names.

Files = Mapping[PurePath, Path]


@dataclass
class Piece:
    """A notebook or a script that has some of the sheet's exercises in it."""

    name: PurePath
    cells: list[Cell]
    modules: list[Cell]  # The student's Python files beside it and further down.
    code: list[Cell]  # Its own, after that of the modules which it imports.
    attempted: set[str]  # The exercises that the student has written in.

    @property
    def imported(self) -> set[PurePath]:
        return {self.name.parent / cell.label for cell in self.code if cell.kind == MODULE}


class Chooser:
    def __init__(self, sheet: Path, names: list[str]) -> None:
        lesson = catalog.KIT_COURSE / "notebooks" / sheet.name
        self._sheet, self._names = sheet.stem, set(names)
        self._given = blanks.stubs(sheet) + (read_cells(lesson) if lesson.is_file() else [])

    def choose(self, files: Files) -> tuple[list[Piece], list[str]]:
        """Every piece with answers, or else a blank one. Then what is wrong with unread files."""
        its_own = [
            name
            for name in files
            if name.parent.name == "exercises" and name.name.startswith(self._sheet)
        ]
        handed_in = [
            name
            for name in its_own
            if name.name == f"{self._sheet}.ipynb" and name.parents[1] / MANIFEST in files
        ]
        # The rest of a course folder is about other sheets.
        for names in (handed_in, its_own, list(files)):
            pieces, unread = self._read(names, files)
            if attempted := [piece for piece in pieces if piece.attempted]:
                return attempted, unread
            if pieces and names is its_own:
                break
        return pieces[:1], unread

    def find_sheets(self, uploads: list[Upload]) -> None:
        """Tell each upload whether it is a course folder's sheet, or a piece that is no module."""
        files = {PurePath(*upload.parts): upload.file for upload in uploads if upload.file}
        ours = {name for name in files if name.parts[-2:] == ("exercises", f"{self._sheet}.ipynb")}
        courses = {name.parents[1] for name in ours}
        pieces, _ = self._read([name for name in files if courses.isdisjoint(name.parents)], files)
        sheets = ours | {p.name for p in pieces} - {name for p in pieces for name in p.imported}
        for upload in uploads:
            upload.is_sheet = PurePath(*upload.parts) in sheets

    def _read(self, names: list[PurePath], files: Files) -> tuple[list[Piece], list[str]]:
        pieces: dict[tuple[PurePath, Path], Piece] = {}  # A copy in the same folder is no other.
        unread, modules = [], dict[PurePath, list[Cell]]()
        for name in names:
            file, home = files[name], name.parent
            if not work_suffix(name.name) or home.name == "solutions":
                continue
            try:
                cells = read_all_cells(file)
            except ValueError as error:  # The file is kept under another name.
                unread.append(str(error).replace(file.name, name.name, 1))
                continue
            if home not in modules:
                below = [each for each in files if each.parts[: len(home.parts)] == home.parts]
                modules[home] = read_modules({n.relative_to(home): files[n] for n in below})
            others = [module for module in modules[home] if module.label != name.name]
            code = with_imported(only_code(cells), others)
            text = "\n".join(cell.source for cell in code)
            if defined_names(text) & self._names and not _CHECKS.search(text):
                attempted = defined_names(blanks.own_code(code, self._given)) & self._names
                pieces.setdefault((home, file), Piece(name, cells, others, code, attempted))
        notebooks = [piece for piece in pieces.values() if work_suffix(piece.name.name) == ".ipynb"]
        in_notebooks = {files[module] for piece in notebooks for module in piece.imported}
        return [piece for (_, file), piece in pieces.items() if file not in in_notebooks], unread
