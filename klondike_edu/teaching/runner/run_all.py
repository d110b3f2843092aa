"""Runs a notebook's cells from top to bottom, and judges each answer where `check` is called."""

import contextlib
import copy
import importlib
import linecache
import random
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import klondike_edu
from klondike_edu.student_code.guard import Mishap, describe_error
from klondike_edu.student_code.time_limit import TimeIsUp, TimeLimit
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.check import check as real_check
from klondike_edu.teaching.checking.exercise import SECONDS, Exercise
from klondike_edu.teaching.checking.judge import BROKEN, ENDLESS, judge, mishap_report
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.cells import Cell, defined_names
from klondike_edu.teaching.runner.files import CODE, laid_over
from klondike_edu.teaching.runner.job import NOT_DEFINED, Job, Marks
from klondike_edu.teaching.runner.seal import Seal
from klondike_edu.teaching.runner.shell import unattended

IMPORT_SECONDS = 30
MAX_NOTES = 10
_LOADS = re.compile(r"import |from |.*magic\('(run|pylab|matplotlib|load_ext)'")
# Errors that the same code might not meet on the student's computer.
_THE_COMPUTERS = re.compile(
    r"\b((OS|BlockingIO|Permission|FileNotFound|ModuleNotFound|Tcl)Error: "
    r"|ImportError: (?!cannot import)|can't start new thread|database or disk is full).*"
)


class Verdict(NamedTuple):
    answer: object
    report: Report
    doubt: str  # Why a failure may not be the student's.


class RunAll:
    """One run of a job, in the working folder. It leaves Python as the cells have left it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        home = catalog.sheet_folder(job.sheet)
        self._checks = [catalog.load(file) for file in job.checks]
        for name in self._checks[0].keys() & self._checks[-1] if len(job.checks) > 1 else ():
            self._checks[-1][name] = self._checks[-1][name].held_back_from(self._checks[0][name])
        linecache.getlines(str(job.checks[-1]))  # For tracebacks, while it may still be read.
        named = {file.relative_to(home): file for file in job.data if file.is_relative_to(home)}
        self._data = {name: file for name, file in named.items() if file.suffix not in CODE}
        self._modules = {name: file for name, file in named.items() if file.suffix == ".py"}
        longest = max((e.seconds for file in self._checks for e in file.values()), default=0)
        # A statement has time for a small simulation, on top of the checks that it may call.
        self._seconds = 4 * (job.seconds or SECONDS) + (job.seconds or longest) * len(self._checks)
        self._names: dict[str, Any] = {}
        self._cell, self._place, self._altered = Cell("", ""), "", ""
        self._notes: list[str] = []
        self._doubts = list(job.doubts)
        self._checked: dict[str, Verdict] = {}  # Each exercise's, at its last check.
        self._spoilt: dict[str, tuple[object, Report]] = {}  # What an error left in a name's place.

    def marks(self, shell: Any) -> Marks:
        is_script = self.job.file.suffix.lower() == ".py"
        unattended(shell, self._statement, self.doubt, is_script)
        # %run and the display of a result show their errors, and raise none.
        shell.showtraceback = lambda *_, **__: self._suspect(
            describe_error(sys.exception() or Exception())
        )
        self._names, file = shell.user_ns, str(Path(self.job.file.name).absolute())
        self._names["__file__" if is_script else "__session__"] = file
        sys.argv = [file]
        if is_script:
            sys.path.insert(0, str(Path.cwd()))
        else:  # In a kernel, the work's modules come after Python's own and before all others.
            sys.path.insert(1 + [*map(Path, sys.path)].index(Path(re.__file__).parents[1]), "")
        vars(klondike_edu)["check"] = lambda answer=None, **options: self._check(answer)
        self._broken = Seal(exercise for file in self._checks for exercise in file.values()).broken
        for own, given in self._modules.items():
            is_edited = own.exists() and own.read_bytes().split() != given.read_bytes().split()
            if is_edited and (module := ".".join(own.with_suffix("").parts)) in sys.modules:
                del sys.modules[module]
                self.doubt(f"the checks use the instructor's {own}, and the work has another")
        random.seed(0)  # So that a shuffle at the top level can't make two runs disagree.
        for cell in self.job.cells:
            self._cell = cell
            importlib.invalidate_caches()  # Or a module from %%writefile may not be found.
            if error := shell.run_cell(cell.source, store_history=True).error_before_exec:
                self._unreadable(error)
        self._place = "the end"
        with shell.builtin_trap:
            verdicts = {name: self._last_verdict(name) for name in self._checks[-1]}
        altered = self._altered or self._broken()
        marks = Marks({}, list(dict.fromkeys(self._notes))[:MAX_NOTES])
        for name, (_, report, doubt) in verdicts.items():
            if altered:
                doubt = f"The work changes `{altered}`, which the checks rely on."
                report = Report(name, False, doubt, "alters the kit")
            marks.reports[name] = replace(report, points=self._checks[-1][name].points)
            broken = (one.message for one in (*report.parts, report) if one.mistake == BROKEN)
            if not report.passed and (why := next(broken, doubt)):
                marks.unsure[name] = why
        return marks

    def step(self, title: str, seconds: float, action: Callable[[], Report]) -> Report:
        """Each piece of the student's code runs through here, where a worker keeps watch."""
        return action()

    def doubt(self, event: str) -> None:
        """Something went otherwise than for the student, so a later failure may not be theirs."""
        if event not in self._doubts:
            self._doubts.append(event)
        if event.startswith("reading"):  # A person will want to know, whatever the marks.
            self._notes.append(f"{self._place}: {event}.")

    def _suspect(self, message: str) -> None:
        if error := _THE_COMPUTERS.search(message):
            self.doubt(f"it met {error[0].rstrip('.')}")

    def _statement(self, code: CodeType, action: Callable[[], object]) -> bool:
        line = min((number for _, _, number in code.co_lines() if number), default=1)
        place = self._place = f"{self._cell.label}, line {line}"
        loads = _LOADS.match(linecache.getline(code.co_filename, line))
        limit = TimeLimit(max(self._seconds, IMPORT_SECONDS if loads else 0))

        def attempt() -> Report:
            try:
                limit.run(action)
                if limit.stop:  # The statement caught it.
                    raise limit.stop
            except BaseException as error:
                if not limit.stop and isinstance(error, KeyboardInterrupt | TimeIsUp):
                    raise
                return mishap_report(place, Mishap(limit.stop or error))
            return Report(place, passed=True)

        outcome = self.step(place, limit.seconds, attempt)
        if not outcome.passed:
            self._suspect(outcome.message)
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

    def _check(self, answer: Any) -> Report:
        """Is called for `check`, and keeps the verdict. The work gets a copy."""
        names = [name for name in self._checks[0] if self._names.get(name, ...) is answer]
        own_name = getattr(answer, "__name__", None) if callable(answer) else None
        name = next((name for name in (own_name, *names) if name in self._checks[0]), None)
        if name is None:
            return real_check(answer)
        public = self._judge(self._checks[0][name], answer, "check")
        if name in self._checks[-1] and self._names.get(name, answer) is answer:
            self._checked[name] = public
            if len(self._checks) > 1:
                self._checked[name] = self._judge(self._checks[-1][name], answer, "held")
        return copy.deepcopy(public.report)

    def _judge(self, exercise: Exercise, answer: object, kind: str) -> Verdict:
        seconds, earlier = self.job.seconds or exercise.seconds, list(self._doubts)
        title = f"{kind} {exercise.name}, {self._place}"
        self._altered = self._altered or self._broken()
        with laid_over(self._data, self._suspect):
            report = self.step(title, seconds, partial(judge, exercise, answer, seconds))
        self._altered = self._altered or self._broken()
        for one in (report, *report.parts):
            self._suspect(one.message)
        verdict = Verdict(answer, replace(report, name=exercise.name), self._first_doubt())
        self._doubts = earlier  # What one answer met says nothing of the others.
        return verdict

    def _first_doubt(self) -> str:
        with contextlib.suppress(OSError):  # The work may have caught the error that told of it.
            if shutil.disk_usage(".").free < 1_000_000:
                self.doubt("the disk was full")
        return f"It failed, but {self._doubts[0]}." if self._doubts else ""

    def _last_verdict(self, name: str) -> Verdict:
        verdict = self._checked.get(name)
        if name in self._names and (verdict is None or self._names[name] is not verdict.answer):
            verdict = self._judge(self._checks[-1][name], self._names[name], "last")
        if verdict is None:
            text = (
                f"The file has no `{name}`. Keep the name that the sheet gives, and save the file."
            )
            verdict = Verdict(None, Report(name, False, text, NOT_DEFINED), self._first_doubt())
        # If code that the answer needs could not run, that is the first thing to mend.
        for culprit in (name, _unknown_name(verdict.report)) if not verdict.report.passed else ():
            left, problem = self._spoilt.get(culprit, (None, None))
            if problem is not None and self._names.get(culprit) is left:
                is_cut = problem.mistake in (ENDLESS, "input()")  # With a person there, it may end.
                cut = f"It failed, but {problem.name} was stopped: {problem.mistake}." * is_cut
                where = {"Where": problem.name}
                report = Report(name, False, problem.message, problem.mistake, facts=where)
                return Verdict(None, report, self._first_doubt() or cut)
        return verdict


def _unknown_name(report: Report) -> str:
    match = re.search(r"name '(\w+)' is not defined", report.message)
    return match[1] if match else ""
