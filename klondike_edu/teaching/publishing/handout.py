"""Pack a course for students: a zip with neither solutions nor held-back checks."""

import argparse
import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.blanks import is_untouched, is_worked_in
from klondike_edu.teaching.course.folder import cleared, find_sheet, own_course
from klondike_edu.teaching.runner.cells import read_cells

_PRIVATE = re.compile(r"^\.|^__pycache__$|^solutions$|_held_back|\(fresh( \d+)?\)", re.I)
_SOLUTION = re.compile(r"^\s*###\s*BEGIN SOLUTION", re.I | re.M)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="the folder that holds notebooks/ and exercises/ (default: your course)",
    )
    parser.add_argument(
        "--sheet",
        action="append",
        default=[],
        help="pack only this sheet and its checks, for a class under way; may be repeated",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("handout.zip"), help="default: handout.zip"
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder or _usual_folder()
    names = make_handout(folder, args.out, args.sheet)
    print(f"From {folder.resolve()}:")
    print(*(f"  {name}" for name in names if "/.originals/" not in name), sep="\n")
    print(f"Made {args.out} from these, with neither solutions nor held-back checks.")
    return 0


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


def make_handout(folder: Path, out: Path, sheets: Sequence[str] = ()) -> list[str]:
    """Write a zip of the whole course or of the named sheets, and return the names in it."""
    if not (folder / "exercises").is_dir():
        raise ValueError(f"{folder.absolute()} has no exercises folder. Name the folder that has.")
    if out.exists():
        raise ValueError(f"{out} already exists. Delete it, or choose another name with --out.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in _sheet_files(folder, sheets) if sheets else _public_files(folder):
            name = path.relative_to(folder)
            content = _content(path)
            archive.writestr(name.as_posix(), content)
            if _is_sheet(path):  # For fresh_copy.
                archive.writestr((name.parent / ".originals" / name.name).as_posix(), content)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(packed.getvalue())
    except OSError as error:
        raise ValueError(f"Can't write {out}: {error.strerror}.") from None
    return archive.namelist()


def _sheet_files(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    sheets = [find_sheet(name, [folder / "exercises"]) for name in names]
    wanted = {*sheets, *(sheet.with_name(f"{sheet.stem}_checks.py") for sheet in sheets)}
    wanted.add(folder / "exercises" / "conftest.py")
    return (path for path in _public_files(folder) if path in wanted)


def _public_files(folder: Path) -> Iterator[Path]:
    for part in ("notebooks", "exercises"):
        for parent, folders, files in os.walk(folder / part):
            folders[:] = sorted(name for name in folders if not _PRIVATE.search(name))
            for path in (Path(parent, name) for name in sorted(files)):
                if (
                    not _PRIVATE.search(path.name)
                    and path.suffix != ".zip"
                    and not path.is_symlink()
                ):
                    yield path


def _is_sheet(path: Path) -> bool:
    in_place = path.parent.name == "exercises" and path.suffix == ".ipynb"
    return in_place and catalog.checks_file(path) is not None


def _content(path: Path) -> bytes:
    is_notebook = path.suffix.lower() == ".ipynb"
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    texts = [cell.source for cell in read_cells(path)] if is_notebook else [text]
    if any(map(_SOLUTION.search, texts)):
        raise ValueError(f"{path} holds a solution. Move it into exercises/solutions.")
    if not is_notebook:
        return path.read_bytes()
    if is_worked_in(path) or (_is_sheet(path) and not is_untouched(path)):
        raise ValueError(
            f"{path} has been changed since it was made, so it may hold answers. Move it out of "
            "the folder. `klondike-edu start --no-launch` puts back a blank sheet of the course, "
            "and `klondike-edu sheet` one of your own."
        )
    return cleared(path).encode("utf-8")
