"""Finds the checks that belong to a sheet or to a name, and loads only those.

The checks of `week5.ipynb` are `week5_checks.py`: in `checks/` beside the sheet, or else in the
installed kit's course. A file of that name right beside the sheet adds to them and overrides them,
one exercise at a time.
"""

import contextlib
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from klondike_edu.storage.files import fingerprint
from klondike_edu.student_code.origins import count_as_checks
from klondike_edu.teaching.checking.exercise import Exercise
from klondike_edu.teaching.checking.question import Question

_PACKAGE = Path(__file__).resolve().parents[2]
# The folder that holds notebooks/ and exercises/: inside a wheel, or a checkout's root.
KIT_COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
CHECKS = "checks"  # This folder, beside the sheets, holds their checks and what those share.
STEPS = "steps"  # This folder, beside the lessons, holds the checks of their small steps.
KIT_CHECKS = KIT_COURSE / "exercises" / CHECKS
_DECLARATION = re.compile(rb"""^@(?:\w+\.)*exercise\(\s*(?:name\s*=\s*)?["']([^"']+)["']""", re.M)


def checks_file(sheet: Path) -> Path | None:
    """The public checks of a sheet or of its solution. They include those that they override."""
    folder, name = sheet_folder(sheet), f"{sheet.stem}_checks.py"
    return _first([folder, folder / CHECKS, KIT_CHECKS], name)


def held_back_file(sheet: Path) -> Path | None:
    """The checks that only grading uses."""
    return _first([sheet_folder(sheet) / "solutions"], f"{sheet.stem}_held_back.py")


def checks_files(sheet: Path, held_back: bool = False) -> list[Path]:
    """The files to `load` for a sheet: the public one, and then any that is held back."""
    public = checks_file(sheet)
    if public is None:
        raise ValueError(
            f"{sheet.name} is not one of the course's sheets, and there is no "
            f"{sheet.stem}_checks.py in {sheet_folder(sheet)}. Has it been renamed?"
        )
    private = held_back_file(sheet) if held_back else None
    return [public, private] if private else [public]


def dependencies(sheet: Path, held_back: bool = True) -> list[Path]:
    """Every file of checks on which a sheet's verdicts depend, with the helpers that they share."""
    files = [layer for file in checks_files(sheet, held_back) for layer in _layers(file)]
    return list(dict.fromkeys([*files, *(helper for file in files for helper in _helpers(file))]))


def exercise_names(sheet: Path, held_back: bool = False) -> list[str]:
    """A sheet's exercises in order, read without running its checks."""
    files = checks_files(sheet, held_back)
    return list(dict.fromkeys(name for file in files for name in names_in(file)))


def names_in(file: Path) -> list[str]:
    """The exercises that `load` gives for this file."""
    return list(dict.fromkeys(name for layer in _layers(file) for name in _declared(layer)))


def load(file: Path) -> dict[str, Exercise]:
    """The exercises of a file of checks, and those of the course's file that it overrides."""
    exercises: dict[str, Exercise] = {}
    for layer in _layers(file):
        own = _run(layer).get("__exercises__", [])
        if list(dict.fromkeys(exercise.name for exercise in own)) != _declared(layer):
            raise ValueError(
                f'In {layer.name}, start each check with @exercise("Name") at the left margin, '
                "and use each name once."
            )
        exercises |= {exercise.name: exercise for exercise in own}
    return exercises


def questions(file: Path) -> list[Question]:
    """The questions that a person marks, overridden by name as exercises are."""
    asked: list[Question] = []
    for layer in _layers(file):
        own = _run(layer).get("__questions__", [])
        names = {question.name.casefold() for question in own}
        asked = [question for question in asked if question.name.casefold() not in names] + own
    return asked


def files_by_name(folder: Path) -> dict[str, list[Path]]:
    """Every exercise that a notebook in this folder can check, and the files that have it."""
    found: dict[str, list[Path]] = {}
    for file in _files_near(folder):
        for name in names_in(file):
            found.setdefault(name, []).append(file)
    return found


def sheet_name(file: Path) -> str:
    """The sheet or lesson that a file of checks belongs to."""
    return file.stem.removesuffix("_checks")


def is_the_courses(file: Path) -> bool:
    """Does this file of checks belong to one of the kit's own sheets or lessons?"""
    return (KIT_CHECKS / file.name).is_file()


def sheet_folder(sheet: Path) -> Path:
    """Where the students' sheet lies, given the sheet, its solution or its checks."""
    folder = sheet.absolute().parent
    is_checks = folder.name == CHECKS and sheet.suffix == ".py"
    return folder.parent if folder.name == "solutions" or is_checks else folder


def _first(folders: list[Path], name: str) -> Path | None:
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def _layers(file: Path) -> list[Path]:
    """The file, after the one that it overrides."""
    below = _first([file.parent / CHECKS, KIT_CHECKS], file.name)
    return [below, file] if below and file.parent.name not in (CHECKS, STEPS) else [file]


def _helpers(file: Path) -> list[Path]:
    """The modules beside it that a file of checks imports, and those of `from .common import`."""
    imported = re.findall(
        r"^(?:from|import) (\.|\w+)", file.read_text("utf-8-sig", "replace"), re.M
    )
    home = sheet_folder(file)
    found = [place / f"{name}.py" for name in imported for place in (file.parent, home)]
    found += _nearest([home / CHECKS, KIT_CHECKS], "[!.]*.py") if "." in imported else []
    return [helper for helper in found if helper.is_file() and not helper.stem.endswith("_checks")]


def _nearest(folders: list[Path], pattern: str) -> list[Path]:
    """Of the files with one name, the one in the earliest folder."""
    found: dict[str, Path] = {}
    for folder in folders:
        for file in filter(Path.is_file, sorted(folder.glob(pattern))):
            found.setdefault(file.name, file)
    return list(found.values())


def _files_near(folder: Path) -> Iterator[Path]:
    homes = [folder.parent] * (folder.name == "solutions")
    homes += [folder, folder / "exercises", folder.parent / "exercises"]
    places = [place for home in homes for place in (home, home / CHECKS)]
    yield from _nearest([folder / STEPS, KIT_COURSE / "notebooks" / STEPS], "[!.]*_checks.py")
    yield from _nearest([*places, KIT_CHECKS], "[!.]*_checks.py")


def _declared(file: Path) -> list[str]:
    return [name.decode(errors="replace") for name in _DECLARATION.findall(file.read_bytes())]


def _run(file: Path) -> dict[str, Any]:
    """The file's names. It runs once, and again when it or one of its helpers has changed."""
    helpers = _helpers(file)
    contents = repr([(path, path.read_bytes()) for path in (file, *helpers)])
    package = ModuleType(f"klondike_checks_{fingerprint(contents)[:12]}")
    module = ModuleType(f"{package.__name__}.checks")
    if module.__name__ in sys.modules:
        return vars(sys.modules[module.__name__])
    package.__path__ = [str(sheet_folder(file) / CHECKS), str(KIT_CHECKS)]
    module.__file__, module.__package__ = str(file), package.__name__
    count_as_checks([file, *helpers])
    sys.modules.update({package.__name__: package, module.__name__: module})
    code = file.read_bytes()
    sys.path.append(home := str(sheet_folder(file)))
    try:
        with contextlib.chdir(home):  # What checks open or import lies beside their sheet.
            exec(compile(code, file, "exec"), vars(module))
    except BaseException as error:
        del sys.modules[module.__name__]
        if not isinstance(error, Exception):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        raise ValueError(
            f"The checks in {file.name}{lines[-1] if lines else ''} can't be loaded. "
            f"{type(error).__name__}: {error}"
        ) from None
    finally:
        sys.path.remove(home)
    return vars(module)
