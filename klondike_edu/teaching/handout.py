"""Pack a course for students: a zip with neither solutions nor held-back checks."""

import argparse
import io
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from klondike_edu.teaching import catalog
from klondike_edu.teaching.course import cleared
from klondike_edu.teaching.make_sheet import is_untouched
from klondike_edu.teaching.runner.cells import read_cells

_PRIVATE = re.compile(r"^\.|^__pycache__$|^solutions$|_held_back|\(fresh( \d+)?\)", re.I)
_SOLUTION = re.compile(r"^\s*###\s*BEGIN SOLUTION", re.I | re.M)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="FOLDER",
        help="the folder that holds notebooks/ and exercises/ (default: this one)",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("handout.zip"), help="default: handout.zip"
    )


def run(args: argparse.Namespace) -> int:
    names = make_handout(args.folder, args.out)
    print(*(name for name in names if "/.originals/" not in name), sep="\n")
    print(f"Made {args.out} from these, with neither solutions nor held-back checks.")
    return 0


def make_handout(folder: Path, out: Path) -> list[str]:
    """Write the zip, and return the names in it."""
    if not (folder / "exercises").is_dir():
        raise ValueError(f"{folder.absolute()} has no exercises folder. Name the folder that has.")
    if out.exists():
        raise ValueError(f"{out} already exists. Delete it, or choose another name with --out.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in _public_files(folder):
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
    if path.suffix != ".ipynb":
        return path.read_bytes()
    if any(_SOLUTION.search(cell.source) for cell in read_cells(path)):
        raise ValueError(f"{path} holds a solution. Move it into exercises/solutions.")
    if _is_sheet(path) and not is_untouched(path):
        raise ValueError(
            f"{path} has been changed since it was made, so it may hold answers. Move it out of "
            "the folder, and make it again with `klondike-edu sheet` or `klondike-edu start`."
        )
    return cleared(path).encode("utf-8")
