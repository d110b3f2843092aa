"""`update` and `klondike-edu update`: bring corrections into a course folder, and lose no work."""

import argparse
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from klondike_edu.host import IN_BROWSER
from klondike_edu.storage import notebooks
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course import editions
from klondike_edu.teaching.course.archives import Handout
from klondike_edu.teaching.course.changes import Changes
from klondike_edu.teaching.course.folder import (
    UPDATES,
    exercises_folder,
    is_checks,
    is_in_python,
    named,
    names_for,
    own_course,
    sheets_of,
    write_new,
)
from klondike_edu.teaching.course.merge import gists
from klondike_edu.teaching.course.sources import Sources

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
    sources = Sources(folder, arrived, solutions)
    changes = plan(sources, sources.names)
    for one in arrived:
        write_new(folder / UPDATES / f"{one.name}.zip", one.as_zip())
    changes.apply()
    sources.record_as_given()
    return changes


def plan(sources: Sources, names: Iterable[str]) -> Changes:
    """What an update would do to these files."""
    changes = Changes(sources.folder)
    if sources.need_newer_kit:
        changes.notes.append("This course needs a newer klondike-edu. Please upgrade it.")
    for name in names:
        if (IN_BROWSER and is_in_python(name)) or (sources.folder / name).is_symlink():
            continue
        step = _update_notebook if name.endswith(".ipynb") else _update_file
        try:
            step(changes, sources, name, changes.read(name) or b"")
        except ValueError as error:
            changes.notes.append(f"{error} To get a clean {name}, rename yours and update again.")
    return changes


def _update_notebook(changes: Changes, sources: Sources, name: str, content: bytes) -> None:
    try:
        mine = notebooks.parse(content, name)
    except ValueError:
        if not (whole := sources.content(name)).startswith(content):
            raise ValueError(f"{name} is damaged.") from None
        return changes.put(name, whole)  # It is missing, or was cut short.
    given = sources.given(name, mine)
    blank = sources.blank(name, given)
    if gists(blank["cells"]) != gists(given["cells"]):
        changes.put_notebook(name, mine, editions.corrected(mine, given, blank))


def _update_file(changes: Changes, sources: Sources, name: str, mine: bytes) -> None:
    new = sources.content(name)
    if mine and mine.splitlines() == new.splitlines():
        return
    is_news = not sources.was_given(name, new)
    if sources.is_instructors(name):
        is_due = is_news and is_checks(name)  # Checks must match their sheet.
    else:
        is_due = new.startswith(mine) and not mine.endswith(b"\n")  # It was cut short.
    if is_due or not mine or sources.is_unchanged(name, mine):
        changes.put(name, new)
    elif is_news:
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
        blank = sources.blank(name)
    if not blank["cells"]:
        raise ValueError(
            f"There is no clean copy of {mine.name} on this computer. Download it again from "
            "where you got it, and save it under another name if you have work in this one."
        )
    content = editions.clean_copy(blank)
    copy = next(path for path in names_for(mine, "fresh") if write_new(path, content))
    if copy == mine:
        print(f'"{mine.name}" was missing, so a clean one is now in the {folder.name} folder.')
    else:
        print(f'Made "{copy.name}" in the {folder.name} folder. Your own sheet is untouched.')
        print(f'Tests read "{mine.name}": mend that from the copy, or swap their names.')
