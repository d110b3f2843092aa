"""Runs a notebook's cells from top to bottom, and judges each answer where `check` is called."""

import importlib
import linecache
import random
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import CodeType
from typing import Any

import klondike_edu
from klondike_edu.student_code.guard import Mishap, describe_error, guarded
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.check import check as real_check
from klondike_edu.teaching.checking.exercise import SECONDS, Exercise
from klondike_edu.teaching.checking.judge import BROKEN, judge, mishap_report
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, defined_names
from klondike_edu.teaching.runner.job import NOT_DEFINED, Job, KitFailure, Marks
from klondike_edu.teaching.runner.shell import do_nothing, fresh_shell

IMPORT_SECONDS = 30
MAX_NOTES = 10


class RunAll:
    """One run of a job, in the working folder. It leaves Python as the cells have left it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._checks = [catalog.load(file) for file in job.checks]
        for name in self._checks[0].keys() & self._checks[-1] if len(job.checks) > 1 else ():
            self._checks[-1][name] = self._checks[-1][name].held_back_from(self._checks[0][name])
        longest = max((e.seconds for file in self._checks for e in file.values()), default=0)
        # A statement has time for a small simulation, on top of the checks that it may call.
        self._seconds = 4 * (job.seconds or SECONDS) + (job.seconds or longest) * len(self._checks)
        self._names: dict[str, Any] = {}
        self._cell = Cell("", "")
        self._place = ""
        self._notes: list[str] = []
        self._checked: dict[str, tuple[object, Report]] = {}  # The answer, and its last verdict.
        self._spoilt: dict[str, tuple[object, Report]] = {}  # What an error left in a name's place.

    def marks(self) -> Marks:
        stand_ins = {"check": self._check, "play": _Board, "my_task": do_nothing}
        vars(klondike_edu).update(stand_ins, progress=do_nothing, fresh_copy=do_nothing)
        sys.path.append(str(Path.cwd()))
        random.seed(0)  # So that a shuffle at the top level can't make two runs disagree.
        with fresh_shell(self._statement, str(Path.cwd().parent)) as shell:
            self._names = shell.user_ns
            for cell in self.job.cells:
                self._cell = cell
                importlib.invalidate_caches()  # Or a module from %%writefile may not be found.
                if error := shell.run_cell(cell.source).error_before_exec:
                    self._unreadable(error)
            self._place = "the end"
            with shell.builtin_trap:
                reports = {
                    name: replace(self._final_report(name), points=exercise.points)
                    for name, exercise in self._checks[-1].items()
                }
        return Marks(reports, list(dict.fromkeys(self._notes))[:MAX_NOTES])

    def step(self, title: str, seconds: float, action: Callable[[], Report]) -> Report:
        """Each piece of the student's code runs through here, where a worker keeps watch."""
        return action()

    def _statement(self, code: CodeType, action: Callable[[], object]) -> bool:
        line = min((number for _, _, number in code.co_lines() if number), default=1)
        place = self._place = f"{self._cell.label}, line {line}"
        is_import = linecache.getline(code.co_filename, line).startswith(("import ", "from "))
        seconds = IMPORT_SECONDS if is_import else self._seconds

        def attempt() -> Report:
            try:
                guarded(action, seconds)
            except Mishap as mishap:
                return mishap_report(place, mishap)
            return Report(place, passed=True)

        outcome = self.step(place, seconds, attempt)
        if not outcome.passed:
            self._failed(replace(outcome, name=place), line)
        return outcome.passed

    def _unreadable(self, error: BaseException) -> None:
        if not isinstance(error, SyntaxError | ValueError | RecursionError | MemoryError):
            raise error
        problem, line = describe_error(error), 1
        if isinstance(error, SyntaxError):
            text, line = (error.text or "").strip()[:120], error.lineno or 1
            problem = f"{type(error).__name__}: {error.msg}: {text}".strip(": ")
        message = f"Python can't read this code. {problem}"
        self._failed(Report(f"{self._cell.label}, line {line}", False, message, "syntax error"), 1)

    def _failed(self, problem: Report, first_lost_line: int) -> None:
        """Note an error, and hold it against the names that the rest of its cell was to make."""
        later = self.job.cells[self.job.cells.index(self._cell) + 1 :]
        for cell in later:
            if _unknown_name(problem) in defined_names(cell.source):
                problem.message += f". It is made further down, in {cell.label}: move that up."
                break
        self._notes.append(f"{problem.name}: {problem.message}")
        lost = self._cell.source.lstrip("\n").split("\n")[first_lost_line - 1 :]
        for name in defined_names("\n".join(lost)):
            self._spoilt[name] = self._names.get(name), problem

    def _check(self, answer: Any = None, *, hints: int = 0, sheet: str = "") -> Report:
        """Stands in for `check`, and keeps the verdict."""
        names = [name for name in self._checks[0] if self._names.get(name, ...) is answer]
        own_name = getattr(answer, "__name__", None) if callable(answer) else None
        name = next((name for name in (own_name, *names) if name in self._checks[0]), None)
        if name is None:
            return real_check(answer)
        report = self._judge(self._checks[0][name], answer, "check")
        if name in self._checks[-1] and self._names.get(name, answer) is answer:
            deciding = self._checks[-1][name]
            verdict = report if len(self._checks) == 1 else self._judge(deciding, answer, "held")
            self._checked[name] = answer, replace(verdict)
        return report

    def _judge(self, exercise: Exercise, answer: object, kind: str) -> Report:
        seconds = self.job.seconds or exercise.seconds
        title = f"{kind} {exercise.name}, {self._place}"
        report = self.step(title, seconds, partial(judge, exercise, answer, seconds))
        return replace(report, name=exercise.name)

    def _final_report(self, name: str) -> Report:
        answer, report = self._checked.get(name, (None, None))
        if name in self._names and (report is None or self._names[name] is not answer):
            report = self._judge(self._checks[-1][name], self._names[name], "last")
        if report is None:
            advice = "Keep the name that the sheet gives, and save the file."
            report = Report(name, False, f"The file has no `{name}`. {advice}", NOT_DEFINED)
        if report.mistake == BROKEN:
            raise KitFailure(next((p for p in report.parts if p.mistake == BROKEN), report).message)
        # If code that the answer needs could not run, that is the first thing to mend.
        for culprit in (name, _unknown_name(report)) if not report.passed else ():
            left, problem = self._spoilt.get(culprit, (None, None))
            if problem is not None and self._names.get(culprit) is left:
                return Report(
                    name, False, problem.message, problem.mistake, facts={"Where": problem.name}
                )
        return report


def _unknown_name(report: Report) -> str:
    match = re.search(r"name '(\w+)' is not defined", report.message)
    return match[1] if match else ""


class _Board:
    """Stands in for `play`. Only code that goes on to use the board pays for a real one."""

    def __init__(self, *game: Any, **settings: Any) -> None:
        self._real = cache(lambda: klondike_edu.__getattr__("play")(*game, **settings))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._real(), name)
