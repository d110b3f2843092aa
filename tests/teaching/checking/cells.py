"""Runs a student's cell, and has `check` try it with a check that the test gives."""

import contextlib
import itertools
import linecache
import tempfile
import textwrap
from pathlib import Path

import klondike_edu

NUMBERS = itertools.count()
GIVEN = []
CHECKS = """
from klondike_edu.teaching.authoring import exercise
from tests.teaching.checking.cells import GIVEN

given, options = GIVEN.pop()

@exercise("{name}", **options)
def own(trial):
    given(trial)
"""


def run(source):
    """The names that the cell makes, on top of the kit's."""
    source, file = textwrap.dedent(source).lstrip("\n"), f"<cell {next(NUMBERS)}>"
    linecache.cache[file] = (0, None, source.splitlines(True), file)
    names = {**vars(klondike_edu), "klondike_edu": klondike_edu, "__name__": "__main__"}
    names["check"] = klondike_edu.check
    exec(compile(source, file, "exec"), names)
    return names


def tried(answer, trial, **options):
    GIVEN.append((trial, {"seconds": 30, **options}))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("own_checks.py").write_text(CHECKS.format(name=answer.__name__), encoding="utf-8")
        return klondike_edu.check(answer, sheet="own")
