"""What students may have of a course: only what is known to be meant for them."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from klondike_edu.storage import notebooks
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import Handout, kit_version
from klondike_edu.teaching.course.folder import (
    BACKUPS,
    HAND_IN,
    LESSON_FILES,
    find_sheet,
    kit_files,
    named,
    sheets_of,
)
from klondike_edu.teaching.course.merge import is_note
from klondike_edu.teaching.course.sources import Sources
from klondike_edu.teaching.course.update import plan
from klondike_edu.teaching.publishing.sheet_text import LAST_STEP, has_marker, is_secret
from klondike_edu.teaching.runner.files import handed_out

_PRIVATE = re.compile(
    rf"^\.|^(__pycache__|{BACKUPS}|{HAND_IN})$|(^|[\W_])solutions?($|[\W_])|held[\W_]*back"
    r"|\((fresh|corrected|brought back)( \d+)?\)",
    re.I,
)
_FROM_A_CELL = b"# Saved from a notebook cell"  # The instructor's own try at a sheet's module.


def add_course_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="COURSE_FOLDER",
        help="the folder that holds notebooks/ and exercises/ (default: your course)",
    )
    parser.add_argument(
        "--include",
        action="append",
        default=[],
        type=Path,
        metavar="PATH",
        help="give out this file or folder too, such as exercises/deals.csv; may be repeated",
    )


def student_files(
    course: Path, chosen: Sequence[str] = (), include: Sequence[Path] = ()
) -> Handout:
    """The lessons and sheets, or the `chosen` ones alone, with what they need and `include`.

    Raises ValueError if one of the files may give an answer away.
    """
    course = course.resolve()
    if not (course / "exercises").is_dir():
        raise ValueError(f"{course} has no exercises folder. Name the folder that has.")
    sheets = [sheet for sheet in sheets_of(course / "exercises") if sheet.is_file()]
    paths = [path for pattern in LESSON_FILES for path in sorted(course.glob(pattern))]
    if chosen:
        picked = [_find(name, course) for name in chosen]
        lessons = {path.stem for path in picked if path not in sheets}
        paths = [path for path in paths if path.stem.removesuffix("_checks") in lessons]
        sheets = [sheet for sheet in sheets if sheet in picked]
    for sheet in sheets:
        needed = [path for path in handed_out(sheet).values() if not _is_among_marks(path, course)]
        paths += [sheet, sheet.with_name("conftest.py")]
        paths += sorted(path for path in needed if not path.read_bytes().startswith(_FROM_A_CELL))
    paths = [path for path in paths if path.is_file() and not _is_private(path, course)]
    paths += [path for extra in include for path in _included(course, extra)]
    names = {path.relative_to(course).as_posix(): path for path in paths}
    sources = Sources(course)
    corrected = plan(sources, names.keys() & sources.names).files  # An update may be due.
    files = {
        name: _screened(name, corrected.get(name) or path.read_bytes(), path in sheets)
        for name, path in names.items()
    }
    as_in_kit = tuple(name for name, content in kit_files().items() if files.get(name) == content)
    return Handout(files, editions.now(), kit_version(), as_in_kit)


def _find(name: str, course: Path) -> Path:
    """A lesson has the name of its sheet, so it is asked for by its folder."""
    if re.search(r"(^|[/\\])notebooks[/\\][^/\\]+$", name):
        return named(name, sorted(course.glob("notebooks/*.ipynb")), "lesson")
    return find_sheet(name, [course / "exercises"])


def _included(course: Path, extra: Path) -> list[Path]:
    path = (course / extra).resolve()
    if not (path.exists() and path.is_relative_to(course)):
        raise ValueError(f"There is no {extra} in {course}. Give its path from that folder.")
    files = sorted(filter(Path.is_file, [path, *path.rglob("*")]))
    for file in files:
        if _is_among_marks(file, course):
            raise ValueError(f"{file} lies among grading results, which are never handed out.")
        if file != path and file.suffix.lower() == ".zip":
            raise ValueError(f"{file} may hold students' work. Move it, or include it by itself.")
    if _is_private(path, course):
        raise ValueError(f"{path} is hidden, a solution or held back, so it is never handed out.")
    return [file for file in files if not _is_private(file, course)]


def _is_among_marks(file: Path, course: Path) -> bool:
    folders = [course / parent for parent in file.relative_to(course).parents[:-1]]
    is_marks = [(top / "grades.csv").exists() for top in folders if top.name != "exercises"]
    return file.name == "grades.csv" or any(is_marks)


def _is_private(path: Path, course: Path) -> bool:
    return path.resolve() != path or any(map(_PRIVATE.search, path.relative_to(course).parts))


def _screened(name: str, content: bytes, is_sheet: bool) -> bytes:
    """A file as students get it."""
    has_solution = ValueError(f"{name} holds a solution. Move it into exercises/solutions.")
    if not name.lower().endswith(".ipynb"):
        if has_marker(content.decode("utf-8-sig", "replace")):
            raise has_solution
        return content
    notebook = notebooks.parse(content, name)
    cells = [cell for cell in notebook["cells"] if not is_note(cell)]
    if any(has_marker(cell["source"]) or (is_secret(cell) and not is_sheet) for cell in cells):
        raise has_solution
    is_sheet = is_sheet or any(cell.get("id") == LAST_STEP for cell in cells)
    if is_sheet and not editions.is_as_given(notebook, name):
        raise ValueError(
            f"{name} has been changed since it was made, so it may hold answers. Move it out "
            "of the folder. `klondike-edu update` puts back a blank sheet of the course, and "
            "`klondike-edu sheet` one of your own."
        )
    return editions.clean_copy(editions.edition(notebook, name))
