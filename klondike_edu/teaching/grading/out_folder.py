"""The --out folder: what lies in it, its lock, and its JSON files.

Format 2 of those added fields to format 1, and changed none.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from klondike_edu.storage.files import StorageError, read_document, write_bytes

GRADES = "grades.csv"
SUMMARY = "summary.html"
FEEDBACK = "feedback"
ANSWERS = "answers"
REVIEW = "review.ipynb"
CLASS = "class.json"
DECISIONS = "decisions.json"
RECORDS = "records"
WORK = "work"
WRITTEN = ".graded.json"  # Fingerprints of the files as we wrote them.
VERSION = 2
MAX_BYTES = 30_000_000
LOCK_SECONDS = 120


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Whoever reads the records to change anything in the folder holds this meanwhile."""
    try:
        with FileLock(out / ".lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise ValueError(f"Another grade or review is writing in {out}. Try again.") from None


def prepare(out: Path) -> None:
    """Find out now, not after the whole class has been graded, that `out` can't be written."""
    try:
        (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
        if (out / GRADES).is_file():
            (out / GRADES).open("ab").close()
    except OSError as error:
        raise ValueError(
            f"Can't write {error.filename}: {error.strerror}. Close it if it is open in Excel, "
            "or choose another --out folder."
        ) from None


@contextmanager
def reading(path: Path, kind: str, way_out: str) -> Iterator[dict[str, Any]]:
    """A file's fields. If the block can't make sense of them, the file is damaged."""
    document = read_document(path, f"{kind} file", VERSION, way_out, MAX_BYTES)
    try:
        yield document
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise StorageError(f"{path.name} is damaged ({error}). {way_out}") from None


def write(path: Path, kind: str, fields: dict[str, Any]) -> None:
    """Unlike write_document, this keeps no half character, which the review could not send."""
    document = {"format": f"klondike-edu {kind} file", "version": VERSION, **fields}
    text = json.dumps(document, indent=1, ensure_ascii=False, default=vars)
    if len(content := text.encode(errors="replace") + b"\n") > MAX_BYTES:
        raise StorageError(f"{path.name} would pass the limit of {MAX_BYTES // 10**6} MB.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, content)
