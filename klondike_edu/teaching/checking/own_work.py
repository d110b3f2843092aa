"""Tells an answer from one of the kit's players, or its solver, in a wrapper: by what runs."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from klondike_edu.student_code.origins import origin
from klondike_edu.teaching.checking.trial import Trial

# These choose no move. Views and games call them by themselves.
_HARMLESS_FILES = ("quick.py", "stuck.py")
_HARMLESS_NAMES = ("<module>", "Player", "require_klondike")


@contextmanager
def unaided(trial: Trial, may_use: Sequence[Any] | None) -> Iterator[None]:
    """Fail the trial if anything in `players/` runs, apart from the modules of `may_use`."""
    if may_use is None:
        yield
        return
    allowed = {inspect.getfile(thing) for thing in may_use}
    called: list[str] = []

    def on_event(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or origin(file := frame.f_code.co_filename) != "players":
            return
        name = frame.f_code.co_qualname.partition(".")[0]
        is_harmless = file in allowed or file.endswith(_HARMLESS_FILES) or name in _HARMLESS_NAMES
        caller = origin(frame.f_back.f_code.co_filename) if frame.f_back else ""
        if not is_harmless and caller != "players":
            called.append(name)
            refuse()

    def refuse() -> None:
        trial.fail(
            f"Your answer lets the kit's `{called[0]}` do the work. Write that part yourself.",
            mistake=f"uses {called[0]}",
            hint=f"Find where your code, or a helper of yours, uses `{called[0]}`.",
        )

    profiler = sys.getprofile()
    try:
        sys.setprofile(on_event)
        yield
    finally:
        sys.setprofile(profiler)
        if called:  # The answer may have caught the failure.
            refuse()
