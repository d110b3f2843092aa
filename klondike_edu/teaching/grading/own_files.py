"""Replaces the files that we wrote for people to read, but never one that a person has changed."""

import contextlib
import itertools
from collections.abc import Mapping
from pathlib import Path

from klondike_edu.storage import files
from klondike_edu.storage.files import StorageError, read_document, write_bytes, write_document
from klondike_edu.teaching.grading.out_folder import WRITTEN
from klondike_edu.teaching.grading.remarks import Remarks

KIND, VERSION = "grading record", 1


class OwnFiles:
    def __init__(self, out: Path) -> None:
        self._out, self._known = out, set[str]()
        # Without the record nothing counts as ours, and nothing is lost.
        with contextlib.suppress(StorageError, KeyError, TypeError):
            self._known = set(map(str, read_document(out / WRITTEN, KIND, VERSION)["files"]))

    def is_ours(self, path: Path) -> bool:
        return path.is_file() and _fingerprint(path, path.read_bytes()) in self._known

    def publish(self, texts: Mapping[str, str], remarks: Remarks) -> str:
        """Write the texts under their names. Returns what to say if one could not be written."""
        contents = {self._out / name: text.encode(errors="replace") for name, text in texts.items()}
        # Recorded first, so that a run that is cut short leaves nothing that looks foreign.
        self._known |= {_fingerprint(path, content) for path, content in contents.items()}
        self._record()
        failure = ""
        for path, content in contents.items():
            try:
                self._replace(path, content, remarks)
            except (OSError, StorageError) as error:
                failure = failure or (
                    f"{path.name} is out of date. Is it open in Excel? {error} The marks are "
                    f'saved. To write it again: klondike-edu grade --out "{self._out.absolute()}"'
                )
        self._record()
        return failure

    def _replace(self, path: Path, content: bytes, remarks: Remarks) -> None:
        old = path.read_bytes() if path.exists() else b""
        if old == content:
            return
        if old and not self.is_ours(path):
            names = (path.with_stem(f"{path.stem} (kept {n})") for n in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            remarks.add(f'{path.name} held changes of yours, and is now "{kept.name}".')
        path.parent.mkdir(exist_ok=True)
        write_bytes(path, content)
        self._known.discard(_fingerprint(path, old))

    def _record(self) -> None:
        write_document(self._out / WRITTEN, KIND, VERSION, {"files": sorted(self._known)})


def _fingerprint(path: Path, content: bytes) -> str:
    # With the name, because a copy that the instructor made is theirs.
    return files.fingerprint(path.name.encode(errors="replace") + content)
