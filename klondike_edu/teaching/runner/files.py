"""Which files go with a sheet, and which with a student's own work."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path, PurePath

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.runner.cells import MAX_BYTES, read_all_cells

Files = dict[PurePath, Path]  # Each file on disk, under the name that code knows it by.

CODE = (".py", ".ipynb")
MAX_FILES = 1000
MAX_TOTAL_BYTES = 200_000_000
_NEVER = re.compile(r"^\.|^__pycache__$|^solutions$|_held_back\.py$", re.I)
_WRITTEN = re.compile(r"^\s*%%(?:module|writefile|file) +(?!-a)(\S+)", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?(?:import|%run|%load_ext) +(.+)", re.M)


def handed_out(sheet: Path) -> Files:
    """What goes with a sheet: its public checks, and each file beside it that it or they name.

    For a solution, these are the files of the sheet that was made from it.
    """
    home = catalog.sheet_folder(sheet)
    checks = catalog.dependencies(sheet, held_back=False)
    files = named_by([home / sheet.name, *checks], home)
    own = {file.relative_to(home): file for file in checks if file.is_relative_to(home)}
    return files | own


def named_by(sources: Sequence[Path], folder: Path) -> Files:
    """The files in a folder that these notebooks and modules name or import, and those in turn.

    A file further down needs its folder named too, and `deals/` or `deals/*.csv` names all that
    is in one. Sheets, solutions, hidden files and files that a cell writes are never among them.
    """
    text = "\n".join(map(_text, sources))
    written = {folder / f"{name}{end}" for name in _WRITTEN.findall(text) for end in ("", ".py")}
    files: Files = {}
    while new := set(_named(folder, text)) - written - {*sources, *files.values()}:
        files |= {file.relative_to(folder): file for file in sorted(new)}
        text += "".join(f"\n{_text(file)}" for file in new if file.suffix in CODE)
    return files


def files_in(folder: Path) -> Files:
    """All that code in this folder could use, the nearest first."""
    files = list(islice(_walk(folder), MAX_FILES))
    totals = zip(files, accumulate(file.stat().st_size for file in files), strict=True)
    return {file.relative_to(folder): file for file, total in totals if total <= MAX_TOTAL_BYTES}


@contextlib.contextmanager
def laid_over(files: dict[Path, Path], failed: Callable[[str], None]) -> Iterator[None]:
    """For a while, the working folder has these files in place of its own of the same names."""
    with contextlib.ExitStack() as afterwards:
        for own, file in ((name.absolute(), file) for name, file in files.items()):
            try:
                own.parent.mkdir(parents=True, exist_ok=True)
                if own.exists() and own.read_bytes() != file.read_bytes():
                    afterwards.callback(own.write_bytes, own.read_bytes())
                own.write_bytes(file.read_bytes())
            except OSError as error:
                failed(f"OSError: {error}")
        yield


def _named(folder: Path, text: str) -> Iterator[Path]:
    imported = set(re.findall(r"\w+", " ".join(map(" ".join, _IMPORT.findall(text)))))
    # On a site, each look at a file is a slow trip, so most are ruled out by their names.
    for path in (path for path in _listed(folder) if path.stem in text):
        name = rf"(?<![\w.-]){re.escape(path.name)}"
        if path.is_dir():
            if re.search(rf"{name}/(?!\w)|{name}/\w+[*{{]", text):
                yield from _walk(path)
            elif re.search(rf"""{name}[/\\"']""", text) or path.name in imported:
                yield from [*path.glob("__init__.py"), *_named(path, text)]
        elif path.suffix == ".ipynb" and catalog.checks_file(path):
            continue  # Another sheet, in which the instructor may have worked.
        elif re.search(rf"{name}(?!\.?\w)", text) or path.name in {f"{m}.py" for m in imported}:
            yield path


def _walk(top: Path) -> Iterator[Path]:
    folders = [top]
    for folder in folders:
        for path in _listed(folder):
            if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                folders.append(path)
            elif path.is_file() and path.stat().st_size <= MAX_BYTES:
                yield path


def _listed(folder: Path) -> list[Path]:
    paths = folder.iterdir() if os.access(folder, os.R_OK) else ()
    return sorted(path for path in paths if not _NEVER.search(path.name))


def _text(file: Path) -> str:
    try:
        return "\n".join(cell.source for cell in read_all_cells(file))
    except ValueError:  # A missing or damaged file names nothing.
        return ""
