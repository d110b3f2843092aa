"""`update` and `klondike-edu update`: bring corrections into a course folder, and lose no work."""

import argparse
from importlib import import_module
from itertools import chain
from pathlib import Path

from klondike_edu.host import IN_BROWSER
from klondike_edu.storage import notebooks
from klondike_edu.storage.files import fingerprint, read_document, write_document
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import Handout, kit_version
from klondike_edu.teaching.course.changes import Changes
from klondike_edu.teaching.course.folder import (
    UPDATES,
    beside,
    exercises_folder,
    is_checks,
    is_in_python,
    kit_files,
    named,
    own_course,
    sheets_of,
    write_new,
)
from klondike_edu.teaching.course.merge import gists, merge, with_ids
from klondike_edu.teaching.course.sources import Sources, is_newer

RECORD = "update record"
IF_OPEN = """Is one of these notebooks open? Choose File ▸ Reload Notebook from Disk.
But if it has unsaved work, first save it (choose Overwrite), and update again."""


def update(handout: str | Path | None = None) -> None:
    """Bring in the course's corrections, or an instructor's handout: update("week5.zip").

    Whatever you have changed or added stays.
    """
    if IN_BROWSER and not handout:  # Only a new visit gets the site's latest Python and checks.
        import_module("klondike_page").tell("update")
        print("If the site has changed, this page now saves your work and loads the corrections.")
        return
    folder = own_course()
    print(report(update_folder(folder, _found(Path(handout), folder) if handout else None)))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "handout", nargs="?", type=Path, metavar="HANDOUT.zip", help="a zip from your instructor"
    )


def run(args: argparse.Namespace) -> int:
    update(args.handout)
    return 0


def report(changes: Changes, may_be_open: bool = True) -> str:
    lines = changes.lines() or ["It is up to date."]
    is_open = may_be_open and any(name.endswith(".ipynb") for name in changes.replaced)
    return "\n".join([f"Your course is in {changes.folder}.", *lines, *[IF_OPEN] * is_open])


def _found(handout: Path, folder: Path) -> Path:
    """An upload lands in whichever of the course's folders is showing."""
    places = (Path(), folder, folder / "exercises", folder / "notebooks")
    paths = [place / handout.expanduser() for place in places]
    return next(filter(Path.exists, paths), handout)


def update_folder(folder: Path, handout: Path | None = None, solutions: bool = False) -> Changes:
    """Fill a folder with the course, or bring it up to date. It is safe to run again."""
    arrived = [Handout.read(handout)] if handout else []
    changes, given, version = plan(folder, arrived, solutions)
    record = folder / UPDATES / "record.json"
    for one in arrived:
        write_new(record.with_name(f"{one.name}.zip"), one.as_zip())
    changes.apply()
    if (given, version) != _record(folder):
        record.parent.mkdir(exist_ok=True)
        write_document(record, RECORD, 1, {"kit": version, "given": sorted(given)})
    return changes


def plan(
    folder: Path, arrived: list[Handout], solutions: bool = False
) -> tuple[Changes, set[str], str]:
    """What an update would do, and the record that the folder would then have."""
    changes = Changes(folder)
    given, version = _record(folder)
    solutions = solutions or any(
        (folder / "exercises" / "solutions" / path.name).exists()
        for path in catalog.KIT_COURSE.glob("exercises/solutions/*.ipynb")
    )
    sources = Sources(folder, {} if is_newer(version) else kit_files(solutions), arrived)
    if any(map(is_newer, [version, *(handout.kit for handout in arrived)])):
        changes.notes.append("This course needs a newer klondike-edu. Please upgrade it.")
    for name in sources.names:
        if (IN_BROWSER and is_in_python(name)) or (folder / name).is_symlink():
            continue
        mine = changes.read(name)
        try:
            if name.endswith(".ipynb"):
                _update_notebook(changes, sources, name, mine)
            else:
                _update_file(changes, sources, name, mine, given)
        except ValueError as error:
            changes.notes.append(f"{error} To get a clean {name}, rename yours and update again.")
    return changes, given, version if is_newer(version) else kit_version()


def _record(folder: Path) -> tuple[set[str], str]:
    """A mark for each version of each plain file that was given here, and the kit's version."""
    if not (path := folder / UPDATES / "record.json").exists():
        return set(), "0"
    record = read_document(path, RECORD, 1, f"Delete {path}, and update again.")
    return set(record.get("given", ())), record.get("kit", "0")


def _update_notebook(changes: Changes, sources: Sources, name: str, content: bytes | None) -> None:
    try:
        mine = notebooks.parse(content or b"", name)
    except ValueError:
        if not (whole := sources.content(name)).startswith(content or b""):
            raise ValueError(f"{name} is damaged.") from None
        return changes.put(name, whole)  # It is missing, or was cut short.
    given = sources.given(name, mine)
    blank, base = sources.blank(name, given), given["cells"] if given else []
    if blank and gists(blank["cells"]) != gists(base):
        cells = merge(with_ids(mine["cells"]), base, blank["cells"])
        changes.put_notebook(name, mine, editions.stamped(mine | {"cells": cells}, blank))


def _update_file(
    changes: Changes, sources: Sources, name: str, mine: bytes | None, given: set[str]
) -> None:
    def mark(content: bytes) -> str:
        return fingerprint(name.encode() + content.replace(b"\r\n", b"\n"))[:16]

    new = sources.content(name)
    is_news = mark(new) not in given
    sent = [handout.files[name] for handout in sources.handouts if name in handout.files]
    known = given | set(map(mark, [*sent, *editions.released(name)]))
    given.add(mark(new))
    if mine is not None and mark(mine) == mark(new):
        return
    if sources.is_instructors(name):
        is_due = not mine or (is_news and is_checks(name))  # Checks must match their sheet.
    else:
        is_due = new.startswith(mine or b"")  # Missing, or cut short.
    if is_due or mark(mine or b"") in known:
        changes.put(name, new)
    elif is_news and mark(new) not in map(mark, editions.released(name)):
        changes.put_beside(name, new, "corrected")


def fresh_copy(sheet: str | int) -> None:
    """Put a clean copy of a sheet beside yours, which stays as it is: fresh_copy("01_cards")."""
    folder = exercises_folder()
    mine = (
        folder / named(sheet, sheets_of(folder) + sheets_of(catalog.KIT_COURSE / "exercises")).name
    )
    sources, name = Sources(folder.parent), f"exercises/{mine.name}"
    try:
        blank = sources.blank(name, sources.given(name, notebooks.read(mine)))
    except ValueError:
        blank = sources.blank(name, None)
    if not blank:
        raise ValueError(
            f"There is no clean copy of {mine.name} on this computer. Download it again from "
            "where you got it, and save it under another name if you have work in this one."
        )
    content = notebooks.as_bytes(editions.stamped(blank, blank))
    copy = next(path for path in chain([mine], beside(mine, "fresh")) if write_new(path, content))
    if copy == mine:
        print(f'"{mine.name}" was missing, so a clean one is now in the {folder.name} folder.')
    else:
        print(f'Made "{copy.name}" in the {folder.name} folder. Your own sheet is untouched.')
        print(f'Tests read "{mine.name}": mend that from the copy, or swap their names.')
