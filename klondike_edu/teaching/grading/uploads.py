"""Lists everything that was handed in, from a folder or a zip and the zips inside it.

Nothing is ever written under a name that came from a zip: work is unpacked to numbered files.
"""

import itertools
import os
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from klondike_edu.teaching.grading.zip_names import entry_names, likeliest_code_page
from klondike_edu.teaching.runner.cells import MAX_BYTES

MB = 1_000_000
MAX_FILE = MAX_BYTES
MAX_INNER_ZIP = 200 * MB  # Both its own size, and the work unpacked from it.
MAX_UNPACKED = 2000 * MB
MAX_ENTRIES = 100_000
MAX_ZIP_DEPTH = 3

# Browsers and mail programs add endings such as ".txt" to a notebook's name.
WORK_ENDING = re.compile(r"\.(ipynb|py)(\.txt|\.json| ?\(\d+\))?$", re.IGNORECASE)
JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "venv"}

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Upload:
    """A file or a folder. Only a notebook or a Python file that can be opened has a `file`."""

    parts: Parts  # Its place in the download. A zip counts as a folder.
    file: Path | None = None
    modified: float = 0
    problem: str = ""
    is_folder: bool = False
    escapes: bool = False


class Unpacker:
    """Walks one download. `warnings` collects what the instructor should know about it."""

    def __init__(self, scratch: Path, skip: Path, zip_encoding: str | None = None) -> None:
        self.warnings: set[str] = set()
        self._files = (scratch / str(number) for number in itertools.count())
        self._skip = skip.resolve()
        self._zip_encoding = zip_encoding
        self._unpacked = 0

    def uploads(self, source: Path) -> list[Upload]:
        if source.is_dir():
            return list(self._folder(source, (), source.resolve()))
        if not source.exists():
            raise ValueError(f"There is no folder or zip {source}. Check its name.")
        if WORK_ENDING.search(source.name):
            return list(self._file(source, (_readable(source.name),)))
        try:
            archive = _open_zip(source)
        except ValueError as error:
            raise ValueError(f"{source.name} {error}. Download it again, or unpack it.") from None
        with archive:
            return list(self._zip(archive, (), 1, MAX_UNPACKED))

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
        if not path.is_file() or not _size_limit(parts):
            yield upload
        elif _is_zip(parts):
            # It may be the whole class's download, lying alone in a folder.
            yield from self._inner_zip(path, upload, 1, MAX_UNPACKED)
        elif facts.st_size > MAX_FILE:
            yield replace(upload, problem=_too_big(MAX_FILE))
        else:
            yield replace(upload, file=path)

    def _inner_zip(self, path: Path, upload: Upload, depth: int, room: int) -> Iterator[Upload]:
        try:
            archive = _open_zip(path)
        except ValueError as error:
            yield replace(upload, problem=str(error))
            return
        with archive:
            yield replace(upload, is_folder=True)
            yield from self._zip(archive, upload.parts, depth, room)

    def _zip(
        self, archive: zipfile.ZipFile, above: Parts, depth: int, room: int
    ) -> Iterator[Upload]:
        names, guess = entry_names(archive, self._zip_encoding)
        if guess and not above:
            self.warnings.add(
                f"The zip doesn't say how its names are written, so they were read as {guess}. "
                "If they look wrong, name the code page with --zip-encoding."
            )
        full = self._unpacked + room
        for entry, name in zip(archive.infolist(), names, strict=True):
            steps = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
            parts = (*above, *(step for step in steps if step not in ("", ".", "..")))
            upload = Upload(parts, modified=_date(entry), is_folder=not steps[-1])
            if parts == above or any(map(_is_junk, parts)):
                continue
            if ".." in steps or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
                problem = "was refused: its path in the zip leaves the folder"
                yield replace(upload, problem=problem, escapes=True)
            elif upload.is_folder or not _size_limit(parts):
                yield upload
            elif entry.file_size > _size_limit(parts):
                yield replace(upload, problem=_too_big(_size_limit(parts)))
            elif _is_zip(parts) and depth == MAX_ZIP_DEPTH:
                yield replace(upload, problem=f"was refused: zips go only {depth} deep")
            elif self._unpacked + entry.file_size > full:
                yield replace(upload, problem=f"was refused: its zip holds over {room // MB} MB")
            else:
                upload = self._unpack(archive, entry, upload)
                if upload.file and _is_zip(parts):
                    left = min(MAX_INNER_ZIP, full - self._unpacked)
                    yield from self._inner_zip(
                        upload.file, replace(upload, file=None), depth + 1, left
                    )
                else:
                    yield upload

    def _unpack(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, upload: Upload) -> Upload:
        if entry.flag_bits & 1:
            return replace(upload, problem="is locked with a password")
        ending = WORK_ENDING.search(upload.parts[-1])
        target = next(self._files).with_suffix(f".{ending[1].lower()}" if ending else ".zip")
        with target.open("wb") as file:
            try:
                # zipfile stops at the size that the entry states, whatever it really holds.
                with archive.open(entry) as packed:
                    while chunk := packed.read(MB):
                        self._unpacked += file.write(chunk)
            except Exception as error:  # Each kind of compression has errors of its own.
                return replace(upload, problem=f"can't be unpacked ({error})")
        return replace(upload, file=target)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise ValueError("is damaged or not a zip") from None
    if len(archive.infolist()) > MAX_ENTRIES:
        archive.close()
        raise ValueError(f"holds more than {MAX_ENTRIES:,} files")
    return archive


def _is_junk(name: str) -> bool:
    if "_assignsubmission_" in name:  # Someone with one name may have "." as their first.
        return name.startswith("._")
    return name.startswith((".", "~$")) or name.lower() in JUNK


def _is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def _size_limit(parts: Parts) -> int:
    """0 for a file that is never opened."""
    return MAX_INNER_ZIP if _is_zip(parts) else MAX_FILE if WORK_ENDING.search(parts[-1]) else 0


def _too_big(limit: int) -> str:
    return f"was refused: it is over the size limit of {limit // MB} MB"


def _date(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except ValueError:
        return 0


def _readable(name: str) -> str:
    """A name from the disk, where an unzip tool may have left bytes that are not UTF-8."""
    if re.search("[\udc80-\udcff]", name):
        raw = os.fsencode(name)
        name = raw.decode(likeliest_code_page([raw]))
    return unicodedata.normalize("NFC", name)  # macOS keeps an accent apart from its letter.
