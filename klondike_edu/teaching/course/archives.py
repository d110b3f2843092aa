"""The zips of a course: an instructor's handout, and a student's work."""

import io
import json
import zipfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import Any

from klondike_edu.storage.files import fingerprint
from klondike_edu.teaching.course.editions import LONG_AGO, released
from klondike_edu.teaching.course.folder import Files

MANIFEST = "klondike-edu.json"
VERSION = 1
MAX_MB = 100
_PACKED = ".packed"  # Ends each name in a handout, so that nobody works in an unpacked one.
_LITTER = ("__MACOSX", "__pycache__")
_LANDMARKS = (MANIFEST, "exercises", "notebooks")
_READ_ME = """\
This is a handout for your klondike-edu course. There is no need to unpack it.

Put the zip beside one of your notebooks, and run this in a cell, with the zip's own name:

    from klondike_edu import update
    update("handout.zip")

Or, in a terminal: python run.py update handout.zip

If your browser has unpacked it, give this folder in place of the zip. Your own work is kept.
"""


def kit_version() -> str:
    return metadata.version("klondike-edu")


def manifest(kind: str, **facts: object) -> Files:
    document = {"format": f"klondike-edu {kind}", "version": VERSION, **facts}
    return {MANIFEST: json.dumps(document, indent=1).encode()}


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def unpacked(path: Path) -> tuple[Files, dict[str, Any]]:
    """The files of a zip or a folder by their paths in the course, and what its manifest says.

    The course may lie some folders down, as it does once it has been unpacked and zipped again.
    """
    if not path.exists():
        raise ValueError(f"There is no {path} in {Path.cwd()}. Check its name and folder.")
    try:
        files = _from_the_top(read_folder(path) if path.is_dir() else _read_zip(path))
        facts = dict(json.loads(files.pop(MANIFEST, b"{}")))
        is_newer = facts.get("version", VERSION) > VERSION
    except OverflowError:
        raise ValueError(f"{path.name} holds more than {MAX_MB} MB. Nothing was changed.") from None
    except Exception:  # Each kind of damage has an error of its own.
        raise ValueError(
            f"{path.name} is damaged, or is not a course's zip. Nothing was changed. "
            "Download it again."
        ) from None
    if is_newer:
        raise ValueError(f"{path.name} comes from a newer klondike-edu. Upgrade klondike-edu.")
    return files, facts


def read_folder(folder: Path) -> Files:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _read_zip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if sum(entry.file_size for entry in entries) > MAX_MB * 10**6:
            raise OverflowError
        return {entry.filename.replace("\\", "/"): archive.read(entry) for entry in entries}


def _from_the_top(files: Files) -> Files:
    """No hidden file is taken, and no name that could lead out of the course."""
    paths = {
        PurePosixPath(name.removesuffix(_PACKED)): content
        for name, content in files.items()
        if not any(p[:1] in "." or ":" in p or p in _LITTER for p in name.split("/"))
    }
    landmarks = (one for path in paths for one in (path, *path.parents) if one.name in _LANDMARKS)
    top = min(landmarks, key=lambda landmark: len(landmark.parts)).parent
    return {str(p.relative_to(top)): content for p, content in paths.items() if top in p.parents}


def _date_of_old_handout(path: Path) -> str:
    """A handout of format 1 has no manifest. It has each sheet twice, and no work in either."""
    if not path.is_file():
        return ""
    with zipfile.ZipFile(path) as archive:
        sums = {entry.filename: entry.CRC for entry in archive.infolist()}
        twice = [
            sums.get(n.replace(".originals/", "")) == sums[n] for n in sums if ".originals/" in n
        ]
        date = "".join(f"{number:02}" for number in archive.infolist()[0].date_time)
    return date if twice and all(twice) else ""


@dataclass
class Handout:
    files: Files
    issued: str = LONG_AGO
    kit: str = "0"  # The version of the kit that made it.
    as_in_kit: tuple[str, ...] = ()  # The files that the instructor has not changed.

    @classmethod
    def read(cls, path: Path) -> "Handout":
        files, facts = unpacked(path)
        if not facts and (date := _date_of_old_handout(path)):
            as_in_kit = tuple(name for name in files if files[name] in released(name))
            return cls(files, f"{LONG_AGO} {date}", as_in_kit=as_in_kit)
        if facts.get("format") != "klondike-edu handout":
            raise ValueError(f"{path.name} is not a handout. Nothing was changed.")
        files = {name: files[name] for name in facts.get("files", ()) if name in files}
        if not files or len(files) != len(facts["files"]):
            raise ValueError(f"{path.name} lacks some of its files. Download it again.")
        return cls(files, facts["issued"], facts["kit"], tuple(facts["as_in_kit"]))

    def manifest(self) -> Files:
        return manifest("handout", **vars(self) | {"files": list(self.files)})

    @property
    def name(self) -> str:
        """No two handouts have the same name."""
        return f"handout-{fingerprint(repr(self))[:10]}"

    def as_zip(self) -> bytes:
        files = {name + _PACKED: content for name, content in self.files.items()}
        files |= self.manifest() | {"READ ME.txt": _READ_ME.encode()}
        return zipped({f"{self.name}/{name}": content for name, content in files.items()})
