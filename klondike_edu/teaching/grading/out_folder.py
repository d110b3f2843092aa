"""The --out folder. Grading again replaces our own untouched files there, and nothing else."""

import hashlib
import itertools
import re
import shutil
from pathlib import Path

from klondike_edu.storage.files import StorageError, read_document, write_document

GRADES = "grades.csv"
SUMMARY = "summary.html"
FEEDBACK = "feedback"
RECORD = ".graded.json"  # Fingerprints of what the last run wrote.
KIND, VERSION = "grading record", 1
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def page_name(student: str, taken: set[str]) -> str:
    """A file name that works on every system and, even ignoring case, is not yet in `taken`.

    >>> page_name("Ελένη <Π.>", set())
    'Ελένη_Π.html'
    """
    stem = re.sub(r"[\s\x00-\x1f\x7f<>:\"/\\|?*.#%&'=+@]+", "_", student)
    stem = "".join(filter(str.isprintable, stem))[:50].strip("_-") or "student"
    if WINDOWS_DEVICES.fullmatch(stem):
        stem += "_"
    for number in itertools.count(1):
        name = f"{stem}.html" if number == 1 else f"{stem}-{number}.html"
        if name.casefold() not in taken:
            break
    taken.add(name.casefold())
    return name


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
    write_document(out / RECORD, KIND, VERSION, {"files": _recorded(out)})


def publish(draft: Path, out: Path) -> list[str]:
    """Move the finished files into `out`. Returns a sentence for each file that was set aside."""
    ours = set(_recorded(out))
    new = {path.relative_to(draft): _fingerprint(path) for path in _results(draft)}
    # Recorded first, so that a run that is cut short leaves nothing that looks foreign.
    write_document(out / RECORD, KIND, VERSION, {"files": sorted(ours | set(new.values()))})
    for path in _results(out):
        if _fingerprint(path) in ours:
            path.unlink()
    remarks = []
    for name in new:
        target = out / name
        if target.exists() or target.is_symlink():
            names = (target.with_stem(f"{target.stem} (kept {n})") for n in itertools.count(1))
            kept = target.rename(next(path for path in names if not path.exists()))
            remarks.append(f'{name} held changes of yours, and is now "{kept.name}".')
        shutil.copyfile(draft / name, target)
    write_document(out / RECORD, KIND, VERSION, {"files": sorted(new.values())})
    return remarks


def _results(folder: Path) -> list[Path]:
    paths = [folder / GRADES, folder / SUMMARY, *sorted((folder / FEEDBACK).glob("*.html"))]
    return [path for path in paths if path.is_file()]


def _fingerprint(path: Path) -> str:
    # With the name, because a copy that the instructor made is theirs.
    return hashlib.sha256(path.name.encode(errors="replace") + path.read_bytes()).hexdigest()


def _recorded(out: Path) -> list[str]:
    try:
        files = read_document(out / RECORD, KIND, VERSION).get("files")
    except StorageError:
        return []  # Then nothing counts as ours, and nothing is lost.
    return [str(item) for item in files] if isinstance(files, list) else []
