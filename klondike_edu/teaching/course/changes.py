"""The files that an update is to write. Each is written whole, after a copy of the old one."""

import time
from pathlib import Path

from klondike_edu.storage import notebooks
from klondike_edu.storage.notebooks import Notebook
from klondike_edu.teaching.course.folder import BACKUPS, Files, names_for, write
from klondike_edu.teaching.course.merge import is_note
from klondike_edu.wording import listed


class Changes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: Files = {}
        self.notes: list[str] = []
        self._before: Files = {}
        self._two_versions: list[str] = []
        top = folder / BACKUPS / time.strftime("%Y-%m-%d %H-%M-%S")
        self._backups = next(path for path in names_for(top, "again") if not path.exists())

    def read(self, name: str) -> bytes | None:
        if (self.folder / name).exists():
            self._before[name] = (self.folder / name).read_bytes()
        return self._before.get(name)

    def put(self, name: str, content: bytes) -> None:
        """Plan to write a file, in place of the one that was read."""
        if content != self._before.get(name):
            self.files[name] = content

    def put_notebook(self, name: str, old: Notebook, new: Notebook) -> None:
        self.put(name, notebooks.as_bytes(new))
        if any(is_note(cell) and cell not in old["cells"] for cell in new["cells"]):
            self._two_versions.append(name)

    def put_beside(self, name: str, content: bytes, mark: str) -> None:
        """Plan to write a file under a name that no other content has."""
        names = (path.as_posix() for path in names_for(Path(name), mark))
        free = next(other for other in names if self.read(other) in (None, content))
        self.put(free, content)
        if free != name and free in self.files:
            self.notes.append(f"Your {name} stays. Compare it with {Path(free).name}.")

    @property
    def replaced(self) -> list[str]:
        return [name for name in self.files if name in self._before]

    def apply(self) -> None:
        for name in self.replaced:
            write(self._backups / name, self._before[name])
        for name, content in list(self.files.items()):
            path = self.folder / name
            if (path.read_bytes() if path.exists() else None) == self._before.get(name):
                write(path, content)
            else:
                del self.files[name]
                self.notes.append(f"{name} was saved just now, so it was left. Run this again.")

    def lines(self) -> list[str]:
        """What changed, in a few sentences."""
        lines = []
        new = [name for name in self.files if name not in self._before]
        for word, names in (("New", new), ("Updated", self.replaced)):
            names.sort(key=lambda name: not name.endswith(".ipynb"))
            lines += [f"{word}: {listed(names, most=4)}."] * bool(names)
        if self._two_versions:
            lines.append(
                f"In {listed(self._two_versions)}, a cell of yours has another version, "
                "which is shown below it."
            )
        if self.replaced:
            place = self._backups.relative_to(self.folder).as_posix()
            lines.append(f"The files as they were before are in {place}.")
        return lines + self.notes
