"""What a course folder should hold: the kit's files, with its instructor's handouts on top."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from packaging.version import Version

from klondike_edu.storage import notebooks
from klondike_edu.storage.files import fingerprint, read_document, write_document
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import MANIFEST, Handout, kit_version
from klondike_edu.teaching.course.folder import UPDATES, kit_files

RECORD = "update record"  # It has a mark for each plain file given here, and the kit's version.


class Sources:
    """Each file comes from the latest handout that has it, whichever arrived last."""

    def __init__(
        self, folder: Path, arrived: Sequence[Handout] = (), solutions: bool = False
    ) -> None:
        self.folder, self._path = folder, folder / UPDATES / "record.json"
        self._record: dict[str, Any] = {"kit": "0", "given": []}
        if self._path.exists():
            way_out = f"Delete {self._path}, and update again."
            self._record |= read_document(self._path, RECORD, 1, way_out)

        # A handout of format 1 was unpacked in the folder, and left blank sheets here.
        originals = folder.glob("exercises/.originals/*.ipynb")
        self._originals = {f"exercises/{path.name}": path.read_bytes() for path in originals}
        received = map(Handout.read, sorted(folder.glob(f"{UPDATES}/*.zip")))
        handouts = [Handout(self._originals), *received, *arrived]
        if is_site := (catalog.KIT_COURSE / MANIFEST).is_file():
            handouts.append(Handout.read(catalog.KIT_COURSE))  # The course as it was published.
        self._handouts = sorted(handouts, key=lambda handout: handout.issued)
        self._latest = {name: handout for handout in self._handouts for name in handout.files}

        # An older kit takes back nothing that came from a newer one.
        newer = {name for name, handout in self._latest.items() if _is_newer(handout.kit)}
        is_outdated = _is_newer(self._record["kit"])
        self.need_newer_kit = is_outdated or bool(newer)
        kit = {} if is_site or is_outdated else kit_files(solutions or _has_solutions(folder))
        self._kit = {name: content for name, content in kit.items() if name not in newer}
        self.names = sorted({*self._kit, *self._latest})

    def is_instructors(self, name: str) -> bool:
        return name in self._latest and name not in self._latest[name].as_in_kit

    def content(self, name: str) -> bytes:
        """A file as someone gets it who has none."""
        if name.endswith(".ipynb"):
            return editions.clean_copy(self.blank(name))
        is_kits = name in self._kit and not self.is_instructors(name)
        return self._kit[name] if is_kits else self._latest[name].files[name]

    def given(self, name: str, notebook: Notebook) -> Notebook:
        """The blank from which this notebook was begun."""
        return editions.blank_of(notebook, name, self._originals.get(name, b""))

    def blank(self, name: str, given: Notebook = editions.NO_BLANK) -> Notebook:
        """The blank that a notebook should have now. It may carry a later one than any handout."""
        latest = given
        if handout := self._latest.get(name):
            sent = notebooks.parse(handout.files[name], name)
            sent = editions.carried(sent) or editions.old_edition(sent, name, handout.issued)
            latest = max(given, sent, key=editions.issue_date)
        if name not in self._kit:
            return latest
        kit = editions.cleared(notebooks.parse(self._kit[name], name))
        return editions.with_kits_corrections(latest, kit) if editions.issue_date(latest) else kit

    def was_given(self, name: str, content: bytes) -> bool:
        """Is this a version of a plain file that an update or an old release has put here?"""
        released = [_mark(name, old) for old in editions.released(name)]
        return _mark(name, content) in [*self._record["given"], *released]

    def is_unchanged(self, name: str, content: bytes) -> bool:
        sent = (handout.files.get(name) for handout in self._handouts)
        return content in sent or self.was_given(name, content)

    def record_as_given(self) -> None:
        plain = (name for name in self.names if not name.endswith(".ipynb"))
        given = {*self._record["given"], *(_mark(name, self.content(name)) for name in plain)}
        record = {
            "kit": max(self._record["kit"], kit_version(), key=Version),
            "given": sorted(given),
        }
        if self._record | record != self._record:
            self._path.parent.mkdir(exist_ok=True)
            write_document(self._path, RECORD, 1, record)


def _is_newer(version: str) -> bool:
    return Version(version) > Version(kit_version())


def _has_solutions(folder: Path) -> bool:
    solutions = catalog.KIT_COURSE.glob("exercises/solutions/*.ipynb")
    return any((folder / path.relative_to(catalog.KIT_COURSE)).exists() for path in solutions)


def _mark(name: str, content: bytes) -> str:
    return fingerprint(name.encode() + content.replace(b"\r\n", b"\n"))[:16]
