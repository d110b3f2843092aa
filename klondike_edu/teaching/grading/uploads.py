"""Lists everything that was handed in, from a folder or a zip and the zips inside it.

No name from a zip is trusted: work is unpacked to numbered files.
"""

import errno
import itertools
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from klondike_edu.teaching.runner.cells import MAX_BYTES
from klondike_edu.teaching.runner.run import COMPANIONS, MAX_COMPANION

MB = 1_000_000
MAX_FILE = MAX_BYTES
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

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Upload:
    """A file or a folder. Only code and data that can be opened have a `file`."""

    parts: Parts  # Its place in the download. A zip counts as a folder.
    file: Path | None = None
    modified: float = 0
    problem: str = ""
    is_folder: bool = False
    escapes: bool = False
    number: int = 0  # Canvas's file id, which is higher for a later upload.
    prefix: str = ""  # What Canvas has put before the file's own name.

    def __str__(self) -> str:
        return "/".join(self.parts)

    @property
    def is_work(self) -> bool:
        return bool(self.file and WORK_ENDING.search(self.parts[-1]))


class Unpacker:
    """Walks one download. `warnings` collects what the instructor should know about it."""

    def __init__(self, scratch: Path, skip: Path, zip_encoding: str | None = None) -> None:
        self.warnings: set[str] = set()
        self._files = (scratch / str(number) for number in itertools.count())
        self._skip = skip.resolve()
        self._encoding = zip_encoding
        self._unpacked = 0

    def uploads(self, source: Path) -> list[Upload]:
        if source.is_dir():
            return list(self._folder(source, (), source.resolve()))
        if not source.exists():
            raise ValueError(f"There is no folder or zip {source}. Check its name.")
        if WORK_ENDING.search(source.name):
            return list(self._file(source, (_readable(source.name),)))
        uploads = list(self._zip(source, Upload(()), 1, MAX_UNPACKED))
        if uploads[0].problem:
            raise ValueError(
                f"{source.name} {uploads[0].problem}. Download it again, or unpack it."
            )
        return uploads[1:]

    def _folder(self, folder: Path, above: Parts, root: Path) -> Iterator[Upload]:
        for path in sorted(folder.iterdir()):
            parts = (*above, _readable(path.name))
            if _is_junk(parts[-1]) or path == self._skip:
                continue
            try:
                if path.is_symlink() and not (path.is_file() and root in path.resolve().parents):
                    yield Upload(parts, problem="is a link, and was not followed")
                elif not path.is_dir():
                    yield from self._file(path, parts)
                elif path.resolve() != self._skip:
                    yield Upload(parts, is_folder=True)
                    yield from self._folder(path, parts, root)
            except OSError as error:
                yield Upload(parts, problem=f"can't be read ({error.strerror})")

    def _file(self, path: Path, parts: Parts) -> Iterator[Upload]:
        facts = path.stat()
        upload = Upload(parts, modified=facts.st_mtime)
        if not path.is_file():
            yield upload
        elif _is_zip(parts):
            # It may be the whole class's download, lying alone in a folder.
            yield from self._zip(path, upload, 1, MAX_UNPACKED)
        else:
            yield _unopened(upload, facts.st_size) or replace(upload, file=path)

    def _zip(self, path: Path, whole: Upload, depth: int, room: int) -> Iterator[Upload]:
        """The zip itself, and then what is in it."""
        try:
            archive = zipfile.ZipFile(
                path, metadata_encoding=self._encoding if depth == 1 else None
            )
        except UnicodeError:
            yield replace(whole, problem="has names that need another --zip-encoding")
            return
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
            yield replace(whole, problem="is damaged or not a zip")
            return
        with archive:
            if len(archive.infolist()) > MAX_ENTRIES:
                yield replace(whole, problem=f"holds more than {MAX_ENTRIES:,} files")
                return
            yield replace(whole, is_folder=True)
            full = self._unpacked + room
            for entry in archive.infolist():
                is_clear = entry.flag_bits & UTF8_FLAG or entry.filename.isascii()
                if depth == 1 and not (is_clear or self._encoding):
                    self.warnings.add(UNCLEAR_NAMES)
                steps = re.split(r"[/\\]", _readable(entry.filename))
                parts = (*whole.parts, *(step for step in steps if step not in ("", ".", "..")))
                upload = Upload(parts, modified=_date(entry), is_folder=not steps[-1])
                if parts == whole.parts or any(map(_is_junk, parts)):
                    continue
                if ".." in steps or re.match(r"[/\\]|[A-Za-z]:[/\\]", entry.filename):
                    problem = "was refused: its path in the zip leaves the folder"
                    yield replace(upload, problem=problem, escapes=True)
                elif unopened := _unopened(upload, entry.file_size):
                    yield unopened
                elif _is_zip(parts) and depth == MAX_ZIP_DEPTH:
                    yield replace(upload, problem=f"was refused: zips go only {depth} deep")
                elif self._unpacked + entry.file_size > full:
                    yield replace(
                        upload, problem=f"was refused: its zip holds over {room // MB} MB"
                    )
                elif (unpacked := self._unpack(archive, entry, upload)).file and _is_zip(parts):
                    left = min(MAX_INNER_ZIP, full - self._unpacked)
                    yield from self._zip(unpacked.file, upload, depth + 1, left)
                else:
                    yield unpacked

    def _unpack(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, upload: Upload) -> Upload:
        if entry.flag_bits & 1:
            return replace(upload, problem="is locked with a password")
        ending = WORK_ENDING.search(upload.parts[-1])
        target = next(self._files).with_suffix(f".{ending[1].lower()}" if ending else "")
        self._unpacked += entry.file_size  # zipfile stops there, whatever the entry really holds.
        try:
            with archive.open(entry) as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)
        except Exception as error:  # Each kind of compression has errors of its own.
            if getattr(error, "errno", None) == errno.ENOSPC:
                raise  # A full disk is no student's zero.
            return replace(upload, problem=f"can't be unpacked ({error})")
        return replace(upload, file=target)


def _unopened(upload: Upload, size: int) -> Upload | None:
    """The upload as it is listed if it is of no use or too big, or None if it is to be opened."""
    name = upload.parts[-1]
    limit = MAX_INNER_ZIP if _is_zip(upload.parts) else MAX_FILE if WORK_ENDING.search(name) else 0
    if upload.is_folder or not (limit or (name.endswith(COMPANIONS) and size <= MAX_COMPANION)):
        return upload
    problem = f"was refused: it is over the size limit of {limit // MB} MB"
    return replace(upload, problem=problem) if 0 < limit < size else None


def _is_junk(name: str) -> bool:
    if "_assignsubmission_" in name:  # Someone with one name may have "." as their first.
        return name.startswith("._")
    return name.startswith((".", "~$")) or name.lower() in JUNK


def _is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def _date(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except ValueError:
        return 0


def _readable(name: str) -> str:
    """macOS keeps an accent apart from its letter, and an unzip tool may leave stray bytes."""
    return unicodedata.normalize("NFC", name).encode(errors="backslashreplace").decode()
