"""Tells an answer from one of the kit's players, or its solver, in a wrapper: by what runs."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import CodeType
from typing import Any

from klondike_edu.student_code.witness import watching
from klondike_edu.teaching.checking.trial import Trial

# These choose no move. Views and games call them by themselves.
_HARMLESS_FILES = ("quick.py", "stuck.py")
_HARMLESS_NAMES = ("<module>", "Player", "cards_in_play", "require_klondike")


@contextmanager
def unaided(trial: Trial, may_use: Sequence[Any] | None) -> Iterator[None]:
    """Fail the trial if anything in `players/` runs, apart from the modules of `may_use`."""
    if may_use is None:
        yield
        return
    allowed = {inspect.getfile(thing) for thing in may_use}
    called: list[str] = []

    def on_entry(code: CodeType) -> bool:
        if code.co_filename in allowed or Path(code.co_filename).name in _HARMLESS_FILES:
            return True
        if (name := code.co_qualname.partition(".")[0]) not in _HARMLESS_NAMES:
            called.append(name)
            refuse()
        return False

    def refuse() -> None:
        trial.fail(
            f"Your answer lets the kit's `{called[0]}` do the work. Write that part yourself.",
            mistake=f"uses {called[0]}",
            hint=f"Find where your code, or a helper of yours, uses `{called[0]}`.",
        )

    try:
        with watching("players", on_entry):
            yield
    finally:
        if called:  # The answer may have caught the failure.
            refuse()
