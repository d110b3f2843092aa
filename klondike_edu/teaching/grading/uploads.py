"""Lists everything that was handed in, from a folder or a zip and the zips inside it.

No name from a zip is trusted: work is unpacked to numbered files.
"""

import errno
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from klondike_edu.teaching.grading import out_folder as out
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.teaching.runner.cells import MAX_BYTES

MB = 1_000_000
MAX_INNER_ZIP = 200 * MB  # Both its own size, and the work unpacked from it.
MAX_UNPACKED = 2000 * MB
MAX_ENTRIES = 100_000
MAX_ZIP_DEPTH = 3
UTF8_FLAG = 0x800

# Browsers and mail programs add endings such as ".txt" to a notebook's name.
WORK_ENDING = re.compile(r"\.(ipynb|py)(\.txt|\.json| ?\(\d+\))?$", re.IGNORECASE)
JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "venv"}
UNCLEAR_NAMES = (
    "The zip doesn't say how its names are written. If they look wrong, grade again with "
    "--zip-encoding: utf-8 for a zip from a Mac, or a Windows code page such as cp850 or cp737."
)
RESULTS = "{} holds the results of grading, and not submissions. Give results with --out."
SIGNS = [[out.WRITTEN], [out.GRADES, out.SUMMARY], [out.CLASS, out.DECISIONS]]  # Of such a folder.

Parts = tuple[str, ...]


@dataclass
class Upload:
    """A file or a folder. A zip that holds work counts as a folder."""

    parts: Parts  # Its path, from the top of the download or of a student's part of it.
    place: str  # Its whole path in the download.
    file: Path | None = None  # None for a folder, and if there is a problem.
    problem: str = ""
    number: int = 0  # Canvas's file id, which is higher for a later upload.
    is_sheet: bool = False  # It has the sheet's exercises, and is no module of another that has.


class Refused(Exception):
    """What is wrong with a file, in words that follow its name."""


class Unpacker:
    """Walks one download. Results of ours, and the folder to `skip`, are no part of it."""

    def __init__(self, scratch: Path, skip: Path, encoding: str | None, remarks: Remarks) -> None:
        self._scratch, self._skip = scratch, skip.resolve()
        self._encoding, self._remarks = encoding, remarks
        self._found: list[Upload] = []
        self._unpacked = 0

    def uploads(self, source: Path) -> list[Upload]:
        """All that is in a folder or a zip, or one file."""
        real = source.resolve()
        if not source.exists():
            raise ValueError(f"There is no folder or zip {source}. Check its name.")
        is_part = real.name in (out.ANSWERS, out.FEEDBACK, out.WORK) and _is_results(real.parent)
        if is_part or _is_results(real):
            raise ValueError(RESULTS.format(source))
        try:
            if source.is_dir():
                self._folder(source, (), real)
            elif WORK_ENDING.search(source.name):
                self._add((_readable(source.name),), source)
            else:
                self._zip(source, (), 1, MAX_UNPACKED)
        except Refused as problem:
            raise ValueError(f"{source.name} {problem}. Download it again, or unpack it.") from None
        if not (found := [upload for upload in self._found if upload.parts]):
            raise ValueError(f"There are no submissions in {source}. Is it the right one?")
        return found

    def _add(self, parts: Parts, file: Path | None = None, problem: str = "") -> None:
        self._found.append(Upload(parts, "/".join(parts), file, problem))

    @contextmanager
    def _trying(self, parts: Parts) -> Iterator[None]:
        """A problem with one file costs only its owner."""
        try:
            yield
        except Refused as problem:
            self._add(parts, problem=str(problem))
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise  # A full disk is no student's zero.
            self._add(parts, problem=f"can't be read ({error.strerror})")

    def _folder(self, folder: Path, above: Parts, root: Path) -> None:
        for path in sorted(path for path in folder.iterdir() if not _is_junk(path.name)):
            parts = (*above, _readable(path.name))
            with self._trying(parts):
                if path.is_symlink() and not (path.is_file() and root in path.resolve().parents):
                    raise Refused("is a link, and was not followed")
                if path.is_dir() and path.resolve() != self._skip and not _is_results(path):
                    self._add(parts)
                    self._folder(path, parts, root)
                elif path.is_file() and _is_zip(path.name):  # It may be the whole class's download.
                    self._zip(path, parts, 1, MAX_UNPACKED)
                elif path.is_file():
                    path.open("rb").close()  # If it can't be read, say so now.
                    _require_size(path.name, path.stat().st_size)
                    self._add(parts, path)

    def _zip(self, path: Path, above: Parts, depth: int, room: int) -> None:
        encoding = self._encoding if depth == 1 else None  # A student's own zip may have another.
        try:
            archive = zipfile.ZipFile(path, metadata_encoding=encoding)
        except UnicodeError:
            raise Refused("has names that need another --zip-encoding") from None
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            raise Refused("is damaged or not a zip") from None
        with archive:
            if len(names := archive.namelist()) > MAX_ENTRIES:
                raise Refused(f"holds more than {MAX_ENTRIES:,} files")
            if above and not any(WORK_ENDING.search(name) or _is_zip(name) for name in names):
                return self._add(above, path)  # It is data, which the work may open itself.
            ours = _results_in(set(names))
            if ours and not above and all(name.startswith(ours) for name in names):
                raise ValueError(RESULTS.format(path))
            self._add(above)
            full = self._unpacked + room
            for entry in archive.infolist():
                is_clear = entry.flag_bits & UTF8_FLAG or entry.filename.isascii()
                if depth == 1 and not (is_clear or self._encoding):
                    self._remarks.add(UNCLEAR_NAMES)
                steps = re.split(r"[/\\]", _readable(entry.filename))
                own = [step.replace(":", "_") for step in steps if step not in ("", ".", "..")]
                if not own or any(map(_is_junk, own)) or entry.filename.startswith(ours):
                    continue
                with self._trying(parts := (*above, *own)):
                    if ".." in steps or re.match(r"[/\\]|[A-Za-z]:[/\\]", entry.filename):
                        raise Refused("was refused: its path in the zip leaves the folder")
                    if _is_zip(steps[-1]) and depth == MAX_ZIP_DEPTH:
                        raise Refused(f"was refused: zips go only {depth} deep")
                    _require_size(own[-1], entry.file_size)
                    if self._unpacked + entry.file_size > full:
                        raise Refused(f"was refused: its zip holds over {room // MB} MB")
                    file = self._unpack(archive, entry) if steps[-1] else None
                    if file and _is_zip(steps[-1]):
                        self._zip(file, parts, depth + 1, min(MAX_INNER_ZIP, full - self._unpacked))
                    else:
                        self._add(parts, file)

    def _unpack(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Path:
        if entry.flag_bits & 1:
            raise Refused("is locked with a password")
        self._unpacked += entry.file_size  # zipfile stops there, whatever the entry really holds.
        try:
            with archive.open(entry) as packed:
                content = packed.read(entry.file_size)
        except Exception as error:  # Each kind of compression has errors of its own.
            raise Refused(f"can't be unpacked ({error})") from None
        target = self._scratch / f"{len(self._found)}{work_suffix(entry.filename)}"
        target.write_bytes(content)
        return target


def work_suffix(name: str) -> str:
    """The suffix of a notebook or a script, whatever has been added to it, or else nothing."""
    ending = WORK_ENDING.search(name)
    return f".{ending[1].lower()}" if ending else ""


def _require_size(name: str, size: int) -> None:
    if size > (limit := MAX_INNER_ZIP if _is_zip(name) else MAX_BYTES):
        raise Refused(f"was refused: it is over the size limit of {limit // MB} MB")


def _is_results(folder: Path) -> bool:
    return any(all((folder / name).is_file() for name in sign) for sign in SIGNS)


def _results_in(names: set[str]) -> Parts:
    """The results folders in a zip, each as the start of the names in it."""
    starts = {name[: name.rfind("/") + 1] for name in names}
    return tuple(at for at in starts for sign in SIGNS if all(at + name in names for name in sign))


def _is_junk(name: str) -> bool:
    if "_assignsubmission_" in name:  # Someone with one name may have "." as their first.
        return name.startswith("._")
    return name.startswith((".", "~$")) or name.lower() in JUNK


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _readable(name: str) -> str:
    """macOS keeps an accent apart from its letter, and an unzip tool may leave stray bytes."""
    return unicodedata.normalize("NFC", name).encode(errors="backslashreplace").decode()
