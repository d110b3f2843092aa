"""What a course folder should hold: the kit's files, with its instructor's handouts on top."""

from collections.abc import Sequence
from pathlib import Path

from packaging.version import Version

from klondike_edu.storage import notebooks
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import MANIFEST, Handout, kit_version
from klondike_edu.teaching.course.folder import UPDATES, Files, kit_files


def is_newer(version: str) -> bool:
    return Version(version) > Version(kit_version())


class Sources:
    """Each file comes from the latest handout that has it, whichever arrived last."""

    def __init__(
        self, folder: Path, kit: Files | None = None, more: Sequence[Handout] = ()
    ) -> None:
        # A handout of format 1 was unpacked in the folder, and left blank sheets here.
        originals = sorted(folder.glob("exercises/.originals/*.ipynb"))
        self._originals = {f"exercises/{path.name}": path.read_bytes() for path in originals}
        self.handouts = [Handout(self._originals)]
        self.handouts += [*map(Handout.read, sorted(folder.glob(f"{UPDATES}/*.zip"))), *more]
        self._kit = kit_files() if kit is None else kit
        if (catalog.KIT_COURSE / MANIFEST).is_file():  # A site's Python has the published course.
            self.handouts.append(Handout.read(catalog.KIT_COURSE))
            self._kit = {}
        self.handouts.sort(key=lambda handout: handout.issued)
        self._latest = {name: handout for handout in self.handouts for name in handout.files}
        self.names = sorted({*self._kit, *self._latest})

    def is_instructors(self, name: str) -> bool:
        return name in self._latest and name not in self._latest[name].as_in_kit

    def content(self, name: str) -> bytes:
        """A file as someone gets it who has none."""
        if blank := self.blank(name, None):
            return notebooks.as_bytes(editions.stamped(blank, blank))
        kits = None if self.is_instructors(name) else self._kits(name)
        return self._latest[name].files[name] if kits is None else kits

    def given(self, name: str, notebook: Notebook) -> Notebook | None:
        """The blank from which this notebook was begun."""
        blank = editions.blank_of(notebook, name)
        if name in self._originals and not (blank and editions.issue_date(blank)):
            old = editions.from_long_ago(notebooks.parse(self._originals[name], name))
            return editions.carried(notebook) or old
        return blank

    def blank(self, name: str, given: Notebook | None) -> Notebook | None:
        """The blank that a notebook should have now. It may carry a later one than any handout."""
        if not name.endswith(".ipynb"):
            return None
        versions = [given] if given and editions.issue_date(given) else []
        if handout := self._latest.get(name):
            sent = notebooks.parse(handout.files[name], name)
            versions.append(editions.carried(sent) or editions.from_long_ago(sent, handout.issued))
        edition = max(versions, key=editions.issue_date, default=None)
        if (content := self._kits(name)) is None:
            return edition or given
        kit = editions.cleared(notebooks.parse(content, name))
        return editions.with_kits_corrections(edition, name, kit) if edition else kit

    def _kits(self, name: str) -> bytes | None:
        """The kit's version, unless a newer kit made the handout."""
        is_outdated = name in self._latest and is_newer(self._latest[name].kit)
        return None if is_outdated else self._kit.get(name)
