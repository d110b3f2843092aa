"""Finds things in a course folder: the kit's own, or a student's copy."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.checking import catalog

Files = dict[str, bytes]  # Contents by their paths in a course, such as "exercises/01_cards.ipynb".

FIRST_NOTEBOOK = "notebooks/00_play.ipynb"
LESSON_FILES = ("notebooks/*.ipynb", f"notebooks/{catalog.STEPS}/*_checks.py")
SHEET_FILES = ("exercises/*.ipynb", "exercises/conftest.py", f"exercises/{catalog.CHECKS}/*.py")
UPDATES = ".updates"  # In a student's copy: the handouts received, and a record of what was given.
BACKUPS = "before-update"
HAND_IN = "hand-in"


def own_course() -> Path:
    """The user's copy of the course: the one that they are standing in, or else ./my-course."""
    here = Path.cwd()
    for folder in (here, *here.parents[:2]):
        marks = (folder / mark for mark in (FIRST_NOTEBOOK, UPDATES, "exercises/.originals"))
        # A clone has the lessons too, but they are the originals.
        if any(map(Path.exists, marks)) and not (folder / "klondike_edu").is_dir():
            return folder
    return here / "my-course"


def exercises_folder() -> Path:
    """Where the sheets are, seen from a lesson, a sheet or the top of the course."""
    here = Path.cwd()
    places = [here / "exercises", here, here.parent / "exercises"]
    if here.name == "notebooks":  # The lessons have the same names as the sheets.
        places.remove(here)
    return next(filter(sheets_of, places), next(filter(Path.is_dir, places), here))


def sheets_of(folder: Path) -> list[Path]:
    """The sheets that belong here. A deleted one is known by its lesson or its checks."""
    traces = [*folder.glob("*.ipynb"), *folder.glob("[!.]*_checks.py")]
    if folder.name == "exercises":
        traces += folder.parent.glob("notebooks/*.ipynb")
    names = sorted({path.stem.removesuffix("_checks") for path in traces})
    return list(filter(catalog.checks_file, (folder / f"{name}.ipynb" for name in names)))


def find_sheet(name: str, folders: list[Path]) -> Path:
    """The first sheet with this name or number that lies in one of these folders."""
    return named(name, [path for folder in folders for path in sheets_of(folder) if path.is_file()])


def named(name: str | int, sheets: list[Path], kind: str = "sheet") -> Path:
    """The first with this name, or this number: 4, "04" and "4b" are numbers."""
    wanted = re.split(r"[/\\]", str(name).strip().lower())[-1].removesuffix(".ipynb")
    for path in sheets:
        number = re.match(r"(\d+[a-z]?)_", path.stem)
        if wanted == path.stem.lower() or (number and number[1].lstrip("0") == wanted.lstrip("0")):
            return path
    names = ", ".join(dict.fromkeys(path.stem for path in sheets))
    raise ValueError(f"There is no {kind} called {name!r}. The {kind}s are: {names}.")


def kit_files(solutions: bool = False) -> Files:
    """The installed kit's course, as it lies there."""
    top = catalog.KIT_COURSE
    patterns = [*LESSON_FILES, *SHEET_FILES, *["exercises/solutions/*.*"] * solutions]
    paths = (path for pattern in patterns for path in sorted(top.glob(pattern)))
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}


def is_checks(name: str) -> bool:
    return name.endswith("_checks.py") or name.startswith(f"exercises/{catalog.CHECKS}/")


def is_in_python(name: str) -> bool:
    """A site keeps these checks in its Python alone, where they are quick to read."""
    return name.startswith((f"exercises/{catalog.CHECKS}/", f"notebooks/{catalog.STEPS}/"))


def names_for(path: Path, mark: str) -> Iterator[Path]:
    """Names for the versions of a file: "a.py", "a (fresh).py", "a (fresh 2).py" and so on."""
    yield from (path, path.with_stem(f"{path.stem} ({mark})"))
    yield from (path.with_stem(f"{path.stem} ({mark} {number})") for number in itertools.count(2))


def write(target: Path, content: bytes) -> None:
    with contextlib.suppress(OSError):  # The write then fails, and says why.
        target.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(target, content)


def write_new(target: Path, content: bytes) -> bool:
    """Write a file, unless its name is taken."""
    if is_free := not (target.is_symlink() or target.exists()):
        write(target, content)
    return is_free
