"""Checks one file in a process and a folder of its own, and carries on if the process dies.

This guards against accidents. It is no sandbox: the code has all the rights of its caller.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import klondike_edu
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.judge import ENDLESS
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, read_cells

MEMORY = 2_000_000_000
START_SECONDS = 120
MAX_NOTES = 10

# The worker must find this very kit, even if it isn't installed, and nothing in its own folder.
_START = (
    "import sys; sys.path.append(sys.argv.pop());"
    "from klondike_edu.teaching.runner.worker import main; main()"
)
_HUNG = [ENDLESS, "Your code ran for too long and was stopped. Does it wait, or never end?"]
_CRASHED = ["crash", "Your code ended or crashed Python itself, or ran out of memory."]


@dataclass
class Marks:
    """A report for each exercise, in the sheet's order, and notes on code that couldn't run."""

    reports: dict[str, Report] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def run_work(
    work: Path | list[Cell],
    sheet: Path,
    *,
    held_back: bool = False,
    seconds: float | None = None,
    memory: int = MEMORY,
) -> Marks:
    """Check the answers in `work`, a .ipynb or .py file or its cells, to the exercises of `sheet`.

    `seconds` limits each statement and each check, and `memory` is in bytes. Raises ValueError if
    the work or the checks can't be read. Threads may call this side by side.
    """
    names = catalog.exercise_names(sheet, held_back)
    job: dict[str, Any] = {
        "checks": [str(file) for file in catalog.checks_files(sheet, held_back)],
        "cells": read_cells(work) if isinstance(work, Path) else work,
        "failed": {},
        "seconds": seconds,
        "memory": memory,
    }
    reports: dict[str, Report] = {}
    notes: list[str] = []
    while left := [name for name in names if name not in reports]:
        with contextlib.closing(_events(job | {"names": left})) as events:
            _follow(events, job["failed"], reports, notes)
    return Marks({name: reports[name] for name in names}, list(dict.fromkeys(notes))[:MAX_NOTES])


def _follow(
    events: Iterator[dict[str, Any]],
    failed: dict[int, list[str]],
    reports: dict[str, Report],
    notes: list[str],
) -> None:
    """Record what one worker does. Each worker settles at least one statement or exercise."""
    doing: dict[str, Any] = {}
    settled = len(reports)
    for event in events:
        if "error" in event:
            raise ValueError(event["error"])
        if "note" in event:
            notes.append(event["note"])
        elif "failed" in event:
            failed[event["failed"]] = event["problem"]
            notes.append(f"{event['place']}: {event['problem'][1]}")
        elif "report" in event:
            reports[event["report"]["name"]] = Report(**event["report"])
            doing = {}
        elif "ended" not in event:
            doing = event
        elif "statement" in doing:
            failed[doing["statement"]] = event["ended"]
            notes.append(f"{doing['place']}: {event['ended'][1]}")
        elif "exercise" in doing:
            mistake, message = event["ended"]
            reports[doing["exercise"]] = Report(doing["exercise"], False, message, mistake)
        elif len(reports) == settled:
            raise ValueError("Python stopped before it could check anything. Is memory too short?")


def _events(job: dict[str, Any]) -> Generator[dict[str, Any], None, None]:
    """Start a worker and give what it reports, and last of all how it ended."""
    with tempfile.TemporaryDirectory(prefix="klondike-", ignore_cleanup_errors=True) as folder:
        Path(folder, "job.json").write_text(json.dumps(job), encoding="ascii")
        settings = {
            "KLONDIKE_EDU_HOME": folder,
            "MPLBACKEND": "Agg",
            "OPENBLAS_NUM_THREADS": "1",  # Each thread would reserve memory, against the limit.
            "PYTHONDONTWRITEBYTECODE": "",  # Or every worker would compile the kit anew.
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(klondike_edu.__file__).parents[1])],
            cwd=folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, lines), daemon=True).start()
        try:
            patience: float = START_SECONDS
            while (line := lines.get(timeout=patience)).endswith(b"\n"):
                event = json.loads(line)
                # The worker stops Python code by itself. This is for a long sleep or call into C.
                patience = event["seconds"] + 3 if "seconds" in event else START_SECONDS
                yield event
            yield {"ended": _CRASHED}
        except queue.Empty:
            yield {"ended": _HUNG}
        finally:
            _stop(process)


def _relay(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # With any process that the student's code started.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
