"""A student's work as one zip, to hand in or to bring back. The buttons of a site call these."""

import io
import itertools
import json
import re
import zipfile
from pathlib import Path

from klondike_edu.teaching.course.blanks import is_untouched
from klondike_edu.teaching.course.folder import course_folder

MAX_MB = 100


def pack(folder: Path) -> bytes:
    """Every sheet, and whatever else the student has made or changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = path.relative_to(folder).as_posix()
            if re.fullmatch(r"exercises/[^/]+\.ipynb", name) or _is_work(folder, name):
                archive.write(path, name)
    return packed.getvalue()


def bring_back(packed: Path, folder: Path) -> dict[str, str]:
    """Put a zip's work in `folder`, and return where each file went. No work is overwritten."""
    placed = {}
    arrived = _unpacked(packed)
    for path in sorted(filter(Path.is_file, arrived.rglob("*"))):
        name = path.relative_to(arrived).as_posix()
        if re.search(r"(^|/)(\.|__MACOSX|__pycache__)", name) or not _is_work(arrived, name):
            continue
        for number in itertools.count():
            mark = ["", " (brought back)", f" (brought back {number})"][min(number, 2)]
            place = Path(name).with_stem(path.stem + mark).as_posix()
            if _same(path, folder / place):
                break
            if not (folder / place).exists() or not _is_work(folder, place):
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                (folder / place).write_bytes(path.read_bytes())
                placed[name] = place
                break
    return placed


def _unpacked(packed: Path) -> Path:
    """Unpack beside the zip, and return the top of the course, even if it was zipped again."""
    top = packed.with_name(f"{packed.name}-unpacked")
    try:
        with zipfile.ZipFile(packed) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_MB * 10**6:
                raise OverflowError(f"it holds more than {MAX_MB} MB")
            archive.extractall(top)
        return min(top.rglob("exercises"), key=lambda path: len(path.parts)).parent
    except Exception as error:  # Each kind of damage has an error of its own.
        why = error if isinstance(error, OverflowError) else "it is damaged, or not a course's zip"
        raise ValueError(
            f"Nothing was changed: {why}. Choose a zip that you downloaded here."
        ) from None


def _is_work(folder: Path, name: str) -> bool:
    return not (is_untouched(folder / name) or _same(folder / name, course_folder() / name))


def _same(one: Path, other: Path) -> bool:
    return one.is_file() and other.is_file() and _gist(one) == _gist(other)


def _gist(path: Path) -> object:
    """What a file says. Running a notebook changes nothing, and a browser respaces JSON."""
    try:
        document = json.loads(path.read_bytes())
        if path.suffix != ".ipynb":
            return document
        return [text for cell in document["cells"] if (text := "".join(cell["source"]))]
    except (ValueError, LookupError, TypeError):
        return path.read_bytes()
