"""Reading and writing the kit's files: versioned JSON, read with care and written atomically."""

import contextlib
import hashlib
import json
import os
import re
import sys
import time
import uuid
from pathlib import Path
from typing import Any

import platformdirs

from klondike_edu.model.values import BadValue

MAX_BYTES = 2_000_000
DRAFT_SECONDS = 60  # A younger draft may be one that another kernel is still writing.
WINDOWS_MAX_PATH = 259  # Unless long paths have been switched on.
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.I)


class StorageError(BadValue):
    """A file can't be read or written. The message says why, and what to do."""


def home() -> Path:
    """The folder that holds the best scores, the settings and the unfinished games."""
    if chosen := os.environ.get("KLONDIKE_EDU_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("klondike-edu", appauthor=False)


def read_document(
    path: Path, kind: str, version: int, way_out: str = "Try another file.", limit: int = MAX_BYTES
) -> dict[str, Any]:
    """Read a file that write_document wrote as this kind, in this version or an earlier one."""
    _require_usable_name(path)
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise StorageError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise StorageError(f"Can't read {path}: {error.strerror}. Choose another file.") from None
    if len(content) > limit:
        raise StorageError(f"{path.name} is too big for a {kind}: the limit is {limit / 1e6:g} MB.")
    try:
        document = json.loads(content)  # Given bytes, json copes with a BOM and with UTF-16.
    except (ValueError, RecursionError):
        problem = f"{path.name} is cut short, damaged or not a {kind}."
        raise StorageError(f"{problem} {way_out}") from None
    if not isinstance(document, dict) or document.get("format") != f"klondike-edu {kind}":
        raise StorageError(f"{path.name} is not a klondike-edu {kind}. {way_out}")
    found = document.get("version")
    if type(found) is not int or found < 1:
        raise StorageError(f"{path.name} is damaged: it has no valid version. {way_out}")
    if found > version:
        raise StorageError(
            f"{path.name} comes from a newer klondike-edu (format version {found}; this one reads "
            f"up to {version}). Update klondike-edu to open it."
        )
    return document


def write_document(path: Path, kind: str, version: int, fields: dict[str, Any]) -> None:
    document = {"format": f"klondike-edu {kind}", "version": version, **fields}
    text = json.dumps(document, indent=1, ensure_ascii=False)
    content = f"{text}\n".encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise StorageError(f"This {kind} would pass the limit of {MAX_BYTES / 1e6:g} MB.")
    write_bytes(path, content)


def write_bytes(path: Path, content: bytes) -> None:
    """Write the whole file or leave the old one: nobody ever sees half of it."""
    _require_usable_name(path)
    draft = path.parent / f".klondike-{uuid.uuid4().hex[:8]}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(path, draft)
    except OSError as error:
        way_out = "Close it if another program has it open, or choose a writable folder with room."
        if isinstance(error, FileNotFoundError):
            way_out = f"There is no folder {path.parent}. Make it first, or choose another."
        longest = max(len(str(place.absolute())) for place in (path, draft))
        if sys.platform == "win32" and longest > WINDOWS_MAX_PATH:
            way_out = "This path may be too long for Windows. Use a folder with a shorter one."
        raise StorageError(f"Can't write {path}: {error.strerror}. {way_out}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    for leftover in path.parent.glob(".klondike-*.tmp"):  # From a process that was killed.
        with contextlib.suppress(OSError):
            if time.time() - leftover.stat().st_mtime > DRAFT_SECONDS:
                leftover.unlink()


def _require_usable_name(path: Path) -> None:
    """To Windows, "con.json" is the keyboard, and "12:30.json" a hidden part of the file "12"."""
    if sys.platform != "win32":
        return
    if re.search(r"[\x00-\x1f]", str(path)):
        raise StorageError(
            f"{str(path)!r} is not a path. In Python's quotes, \\ starts a special character, "
            "so write / between folders."
        )
    if _WINDOWS_DEVICE.fullmatch(path.name) or re.search(r'[<>:"|?*]', path.name):
        raise StorageError(
            f"Windows doesn't allow the file name {path.name}. Choose one without < > : \" | ? * "
            "that isn't CON, PRN, AUX, NUL, COM1 to COM9 or LPT1 to LPT9."
        )


def _replace(path: Path, draft: Path) -> None:
    """Windows can't replace a file that is open, and a virus scanner opens each for a moment."""
    for pause in (0.01, 0.05, 0.2):
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def fingerprint(content: str | bytes) -> str:
    """The SHA-256 of text or bytes, in hexadecimal. Stored files hold these, so it can't change."""
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
