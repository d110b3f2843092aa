"""The course's files, and a student's copy of them. Nothing here ever overwrites a file."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

FIRST_NOTEBOOK = "notebooks/00_play.ipynb"
_PACKAGE = Path(__file__).resolve().parents[2]


def course_folder() -> Path:
    """The folder that holds notebooks/ and exercises/: inside a wheel, or a checkout's root."""
    packaged = _PACKAGE / "course"
    return packaged if packaged.is_dir() else _PACKAGE.parent


def own_course() -> Path:
    """The user's copy of the course: the one that they are standing in, or else ./my-course."""
    here = Path.cwd()
    for folder in (here, *here.parents[:2]):
        # A clone has the lessons too, but they are the originals.
        if (folder / FIRST_NOTEBOOK).is_file() and not (folder / "klondike_edu").is_dir():
            return folder
    return here / "my-course"


def cleared(path: Path) -> str:
    """A notebook's text without its outputs, so that each result is the student's to find."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def copy_course(folder: Path, solutions: bool = False) -> list[Path]:
    """Copy the files that `folder` lacks, and return them."""
    copied = []
    for original in _course_files(solutions):
        target = folder / original.relative_to(course_folder())
        if _write_new(target, original):
            copied.append(target)
    return copied


def fresh_copy(sheet: str | int) -> None:
    """Put a clean copy of a sheet beside yours, which stays as it is: fresh_copy("01_cards")."""
    here = Path.cwd().parent if Path.cwd().name == "notebooks" else Path.cwd()
    folder = here / "exercises" if (here / "exercises").is_dir() else Path.cwd()
    original = find_sheet(str(sheet), [folder / ".originals", course_folder() / "exercises"])
    for number in itertools.count(1):
        mark = "fresh" if number == 1 else f"fresh {number}"
        target = folder / f"{original.stem} ({mark}).ipynb"
        if _write_new(target, original):
            print(f'Made "{target.name}" in the {folder.name} folder. Your own sheet is untouched.')
            print(f'Tests read "{original.name}": mend that from the copy, or swap their names.')
            return


def find_sheet(name: str, folders: list[Path]) -> Path:
    """The first sheet in these folders with this name or number."""
    # By stem, "01_cards" comes before copies such as "01_cards (fresh)".
    sheets = [p for folder in folders for p in sorted(folder.glob("*.ipynb"), key=lambda p: p.stem)]
    wanted = Path(name.strip().lower()).name.removesuffix(".ipynb")
    for path in sheets:
        if wanted == path.stem.lower() or path.stem.startswith(wanted.zfill(2) + "_"):
            return path
    names = ", ".join(dict.fromkeys(path.stem for path in sheets))
    raise ValueError(f"There is no sheet called {name!r}. The sheets are: {names}.")


def _course_files(solutions: bool) -> Iterator[Path]:
    for part in ("notebooks", "exercises"):
        for path in sorted((course_folder() / part).rglob("*")):
            inside = path.relative_to(course_folder()).parts
            litter = any(name.startswith((".", "__pycache__")) for name in inside)
            if path.is_file() and not litter and (solutions or "solutions" not in inside):
                yield path


def _write_new(target: Path, original: Path) -> bool:
    if target.exists() or target.is_symlink():
        return False
    is_notebook = original.suffix == ".ipynb"
    content = cleared(original).encode("utf-8") if is_notebook else original.read_bytes()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise ValueError(
            f"Can't write {target}: {error.strerror}. Choose a folder that you can write to."
        ) from None
    return True
