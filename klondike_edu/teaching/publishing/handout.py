"""Pack a course for students: a zip with neither solutions nor held-back checks."""

import argparse
import fnmatch
import json
from collections.abc import Sequence
from pathlib import Path

from klondike_edu.storage import notebooks
from klondike_edu.storage.files import write_bytes
from klondike_edu.teaching.checking.personal import SEED_NAME, seed_in
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.blanks import is_untouched
from klondike_edu.teaching.course.folder import find_sheet, own_course, write_new
from klondike_edu.teaching.publishing.student_files import add_course_arguments, student_files
from klondike_edu.wording import listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_course_arguments(parser)
    parser.add_argument(
        "--sheet",
        action="append",
        default=[],
        help="pack only this sheet, or a lesson such as notebooks/04; may be repeated",
    )
    parser.add_argument(
        "--seed", metavar="TEXT", help="give a personal --sheet of the course a new set of tasks"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("handout.zip"), help="default: handout.zip"
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder or _usual_folder()
    if args.seed is not None:
        print(f"The seed is in {set_seed(folder / 'exercises', args.sheet, args.seed)}.")
    handout = student_files(folder, args.sheet, args.include)
    if not write_new(args.out, handout.as_zip()):
        raise ValueError(
            f"{args.out} already exists. Delete it, or choose another name with --out."
        )
    names = list(handout.files)
    print(f"Made {args.out} from these files in {folder.resolve()}:", *names, sep="\n  ")
    lessons = fnmatch.filter(names, "notebooks/*.ipynb")
    if changed := [name for name in lessons if not is_untouched(folder / name, "notebooks")]:
        print(f"These lessons hold what you wrote in them, answers included: {listed(changed)}.")
    if left_out := _left_out(folder, names, bool(args.sheet)):
        print("Left out, as they may not be meant for students:", *left_out, sep="\n  ")
        print("To pack a data file or a module, add --include and its path as it is listed here.")
    print(f'Students give it to `klondike-edu update`, or run update("{args.out.name}") in a cell.')
    return 0


def set_seed(exercises: Path, sheets: Sequence[str], seed: str) -> Path:
    """Write the seed into the cell that shows the task, so that nobody sees one without it."""
    if len(sheets) != 1 or not (seed := seed.strip()):
        raise ValueError('--seed needs some text and one sheet: --sheet 04b --seed "spring 2027".')
    sheet = find_sheet(sheets[0], [exercises])
    notebook = notebooks.read(sheet)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    cell = next((cell for cell in code if "my_task(" in cell["source"]), None)
    if cell is None:
        raise ValueError(f"{sheet.name} has no cell with `my_task`. Leave out --seed.")
    old = seed_in(cell["source"])
    if old not in ("", seed) or not is_untouched(sheet):
        raise ValueError(
            f"{sheet} has a seed already, or has been worked in, and marks may depend on it. Move "
            "it away, and have `klondike-edu update` or `klondike-edu sheet` make a blank one."
        )
    if not old:
        line = f"{SEED_NAME} = {json.dumps(seed, ensure_ascii=False)}  # Your class's. Leave it."
        cell["source"] = f"{line}\n{cell['source']}"
        write_bytes(
            sheet, editions.clean_copy(editions.edition(notebook, f"exercises/{sheet.name}"))
        )
    return sheet


def _left_out(folder: Path, names: list[str], some_sheets: bool) -> list[str]:
    packed = {folder / path for name in names for path in (Path(name), *Path(name).parents)}
    found = {*folder.glob("notebooks/[!.]*"), *folder.glob("exercises/[!.]*")} - packed
    obvious: tuple[str, ...] = ("solutions", "checks", "__pycache__")
    obvious += (".ipynb", "_checks.py", "steps", "conftest.py") if some_sheets else ()
    return sorted(p.relative_to(folder).as_posix() for p in found if not p.name.endswith(obvious))


def _usual_folder() -> Path:
    here, own = Path.cwd(), own_course()
    if not own.is_dir():
        return here
    if own != here and (here / "exercises").is_dir():
        raise ValueError(
            f"There are two courses here. Name one: `handout {own.name}` packs your copy, "
            "and `handout .` packs this folder."
        )
    return own
