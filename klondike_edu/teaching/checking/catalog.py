"""Finds the checks that belong to a sheet or to a name, and loads only those."""

import re
import runpy
import traceback
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from klondike_edu.teaching.checking.exercise import Exercise
from klondike_edu.teaching.checking.question import Question

KIT_CHECKS = Path(__file__).parents[1] / "checks"
STEPS = "steps"  # This folder, beside the lessons, holds the checks of their small steps.
_DECLARATION = re.compile(rb"""^@(?:\w+\.)*exercise\(\s*(?:name\s*=\s*)?["']([^"']+)["']""", re.M)


def checks_file(sheet: Path) -> Path | None:
    """The public checks of a sheet or of its solution: beside the sheet, or else in the kit."""
    beside = sheet_folder(sheet) / f"{sheet.stem}_checks.py"
    in_kit = KIT_CHECKS / f"sheet_{sheet.stem}.py"
    return next((path for path in (beside, in_kit) if path.is_file()), None)


def held_back_file(sheet: Path) -> Path | None:
    path = sheet_folder(sheet) / "solutions" / f"{sheet.stem}_held_back.py"
    return path if path.is_file() else None


def checks_files(sheet: Path, held_back: bool = False) -> list[Path]:
    public = checks_file(sheet)
    if public is None:
        raise ValueError(
            f"{sheet.name} is not one of the course's sheets, and there is no "
            f"{sheet.stem}_checks.py in {sheet_folder(sheet)}. Has it been renamed?"
        )
    private = held_back_file(sheet) if held_back else None
    return [public, private] if private else [public]


def exercise_names(sheet: Path, held_back: bool = False) -> list[str]:
    """A sheet's exercises in order, read without running its checks."""
    files = checks_files(sheet, held_back)
    return list(dict.fromkeys(name for file in files for name in names_in(file)))


def names_in(file: Path) -> list[str]:
    return [name.decode(errors="replace") for name in _DECLARATION.findall(file.read_bytes())]


def files_by_name(folder: Path) -> dict[str, list[Path]]:
    """Every exercise that a notebook in this folder can check, and the files that have it."""
    found: dict[str, list[Path]] = {}
    for file in dict.fromkeys(files_near(folder)):
        for name in names_in(file):
            found.setdefault(name, []).append(file)
    return found


def sheet_name(file: Path) -> str:
    return (
        file.stem.removeprefix("sheet_")
        if file.parent == KIT_CHECKS
        else file.stem.removesuffix("_checks")
    )


def load(file: Path) -> dict[str, Exercise]:
    exercises = {exercise.name: exercise for exercise in _run(file).get("__exercises__", [])}
    if list(exercises) != names_in(file):
        raise ValueError(
            f'In {file.name}, start each check with @exercise("Name") at the left margin, '
            "and use each name once."
        )
    return exercises


def questions(file: Path) -> list[Question]:
    return list(_run(file).get("__questions__", []))


def _run(file: Path) -> dict[str, Any]:
    if file.parent == KIT_CHECKS:
        return vars(import_module(f"klondike_edu.teaching.checks.{file.stem}"))
    try:
        return runpy.run_path(str(file))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        raise ValueError(
            f"The checks in {file.name}{lines[-1] if lines else ''} can't be loaded. "
            f"{type(error).__name__}: {error}"
        ) from None


def files_near(folder: Path) -> Iterator[Path]:
    places = [folder / STEPS, folder, folder / "exercises", folder.parent / "exercises"]
    if folder.name == "solutions":
        places.insert(0, folder.parent)
    for place in places:
        yield from sorted(file for file in place.glob("[!.]*_checks.py") if file.is_file())
    yield from sorted(KIT_CHECKS.glob("sheet_*.py"))


def sheet_folder(sheet: Path) -> Path:
    folder = sheet.absolute().parent
    return folder.parent if folder.name == "solutions" else folder
