"""The process in which a student's code runs. It reads job.json and reports a line at a time."""

import contextlib
import json
import os
import random
import sys
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.exercise import SECONDS
from klondike_edu.teaching.checking.judge import ENDLESS, judge, mishap_report
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell
from klondike_edu.teaching.runner.statements import Statement, needed_for, split

Event = dict[str, Any]

IMPORT_SECONDS = 60
PATIENCE = 4
HELD_BACK = "Your answer passes the sheet's check, but not one that was kept for grading."
MAX_FILE_BYTES = 50_000_000


def work(job: dict[str, Any], names: dict[str, Any]) -> Iterator[Event]:
    """Run the job's cells in `names` and check its exercises.

    Each risky step is announced first, so that if the process dies the runner knows what to leave
    out next time, and gives it back in the job's "failed".
    """
    public, *held_back = [catalog.load(Path(file)) for file in job["checks"]]
    statements = split(Cell(*cell) for cell in job["cells"])
    problems = {int(index): problem for index, problem in job["failed"].items()}
    for index, statement in enumerate(statements):
        if statement.error:
            problems[index] = ["syntax error", f"Python can't read this code. {statement.error}"]
            yield {"note": f"{statement.place}: {statement.error}"}

    for index in needed_for(job["names"], statements):
        statement = statements[index]
        if index in problems or statement.code is None:
            continue
        seconds = IMPORT_SECONDS if statement.is_import else job["seconds"] or SECONDS
        announcement = {"statement": index, "place": statement.place}
        ran = yield from _patiently(announcement, partial(_execute, statement, names), seconds)
        if not ran.passed:
            if ran.mistake == "NameError":
                ran.message += _made_too_late(ran.message, statements[index + 1 :])
            problems[index] = [ran.mistake, ran.message]
            yield {"failed": index, "problem": problems[index], "place": statement.place}

    for name in job["names"]:
        report = None
        for checks in (public, *held_back):
            if name in checks and name in names and (report is None or report.passed):
                seconds = job["seconds"] or checks[name].seconds
                attempt = partial(judge, checks[name], names[name])
                report = yield from _patiently({"exercise": name}, attempt, seconds)
                if checks is not public and not report.passed:
                    report.message = f"{HELD_BACK} {report.message}"
        yield {"report": asdict(_with_cause(name, report, statements, problems))}


def _execute(statement: Statement, names: dict[str, Any], seconds: float) -> Report:
    try:
        guarded(partial(exec, statement.code or "", names), seconds)
    except Mishap as mishap:
        return mishap_report(statement.place, mishap)
    return Report(statement.place, passed=True)


def _made_too_late(message: str, later: list[Statement]) -> str:
    """Work that passed in the kernel may depend on the order in which its cells were run."""
    for statement in later:
        if any(f"name '{name}' is not defined" in message for name in statement.binds):
            return f". It is made further down, in {statement.place}: move that up."
    return ""


def _patiently(
    announcement: Event, attempt: Callable[[float], Report], seconds: float
) -> Generator[Event, None, Report]:
    """A busy machine must cost no marks, so code that was starved of the processor goes again."""
    yield announcement | {"seconds": seconds}
    worked, started = time.process_time(), time.perf_counter()
    outcome = attempt(seconds)
    share = (time.process_time() - worked) / max(time.perf_counter() - started, 1e-6)
    if outcome.mistake == ENDLESS and 0.01 < share < 0.4:
        yield announcement | {"seconds": seconds * PATIENCE}
        outcome = attempt(seconds * PATIENCE)
    return outcome


def _with_cause(
    name: str, report: Report | None, statements: list[Statement], problems: dict[int, list[str]]
) -> Report:
    """If code that the answer depends on could not run, that is the first thing to mend."""
    if report is not None and report.passed:
        return report
    culprits = [index for index in needed_for([name], statements) if index in problems]
    definitions = [index for index, s in enumerate(statements) if name in s.binds]
    # A broken attempt that a later cell replaced is no longer the cause of anything.
    culprits = [index for index in culprits if index not in definitions[:-1]]
    if culprits:
        mistake, message = problems[culprits[0]]
        if report is None or culprits[0] in definitions or report.mistake == "NameError":
            facts = {"Where": statements[culprits[0]].place}
            return Report(name, False, message, mistake, facts=facts)
    missing = f"The file has no `{name}`. Keep the name that the sheet gives, and save the file."
    return Report(name, False, missing, "not defined") if report is None else report


def _set_limits(memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_AS: memory,
        resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: 600,  # In case the runner itself is killed, and can't end us.
    }
    for kind, limit in limits.items():
        with contextlib.suppress(ValueError, OSError):  # macOS refuses some of them.
            resource.setrlimit(kind, (limit, limit))


def main() -> None:
    job = json.loads(Path("job.json").read_bytes())
    # Reports get a channel of their own, and whatever the student's code prints goes nowhere.
    channel = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    _set_limits(job["memory"])
    random.seed(0)  # So that a shuffle at the top level can't make two runs disagree.
    notebook = sys.modules["__main__"] = ModuleType("__main__")
    vars(notebook)["display"] = lambda *things, **options: None
    try:
        for event in work(job, vars(notebook)):
            print(json.dumps(event), file=channel, flush=True)
    except ValueError as error:
        print(json.dumps({"error": str(error)}), file=channel, flush=True)
    os._exit(0)  # Without waiting for any thread that the student's code has left running.
