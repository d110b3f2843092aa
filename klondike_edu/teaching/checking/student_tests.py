"""The check of a test that a student wrote: it must pass on good code and fail on bad."""

import inspect
import itertools
import re
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

from klondike_edu.student_code import anatomy
from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.teaching.checking.trial import Failure, Trial
from klondike_edu.teaching.feedback.transcript import written

RUNS_IN_LIMIT = 6


def check_test(trial: Trial, real: type, faulty: Mapping[str, type]) -> None:
    """The answer, given a class, must pass on `real` and fail on each of the faulty classes.

    Each key describes its fault, to follow "a faulty class that ...". The test's first parameter
    takes the class; any others come from `pytest.mark.parametrize` or the student's fixtures.
    """
    test = trial.answer
    parameters = list(inspect.signature(test).parameters)
    trial.require(
        parameters,
        f"`{trial.name}` needs a parameter, for the class that it is to test.",
        mistake="no parameter",
    )
    if mishap := _outcome(trial, _twin(real, real, set())):
        # pytest.raises and pytest.fail raise Failed. Going by its name saves importing pytest.
        if type(mishap.error).__name__ not in ("AssertionError", "Failed"):
            raise mishap
        said = f" ({str(mishap.error)[:200]})" if str(mishap.error) else ""
        line = f" It stopped at `{mishap.line}`{said}." if mishap.line else ""
        trial.fail(
            f"Your test fails on the real `{real.__name__}`, so it expects something untrue.{line}"
            f"{_values_on_line(mishap)}",
            mistake="fails on the real class",
        )

    # Each class gets the same outside, so that only behaviour tells them apart.
    altered = {name for cls in faulty.values() for name in vars(cls) if hasattr(real, name)}
    missed = [
        fault for fault, cls in faulty.items() if not _outcome(trial, _twin(cls, real, altered))
    ]
    if mishap := _outcome(trial, _twin(real, real, altered)):
        line = f" It stopped at `{mishap.line}`." if mishap.line else ""
        trial.fail(
            f"Your test fails on a correct class that does just what `{real.__name__}` does.{line}",
            mistake="does not test behaviour",
            hint="Call the methods and compare their results. Don't ask how a class is written, "
            "and don't keep anything from one run of the test to the next.",
        )
    trial.strict = False  # A test may print.
    if len(missed) == len(faulty) and trial.uses(real):
        trial.fail(
            f"Your test catches none of the faults. It uses `{real.__name__}`: use its parameter "
            f"`{parameters[0]}` instead, so that it tests the class that it is given.",
            mistake="ignores its parameter",
        )
    if missed:
        why = (
            f"Your test catches {len(faulty) - len(missed)} of {len(faulty)} faults. It still "
            f"passes on a faulty class that {missed[0]}."
        )
        if len(missed) == len(faulty) and anatomy.returns_a_value(inspect.unwrap(test)):
            why += " A test fails only by raising, as `assert` does. What it returns is ignored."
        trial.fail(why, mistake=f"misses a class that {missed[0]}")


def _values_on_line(mishap: Mishap) -> str:
    """In a loop or a helper, the line alone doesn't tell which case failed."""
    if mishap.line is None:
        return ""
    frames = [frame for frame, _ in traceback.walk_tb(mishap.error.__traceback__)]
    known = [f.f_locals for f in frames if f.f_code.co_filename == mishap.line.file][-1]
    names = dict.fromkeys(re.findall(r"(?<![.\w])\w+", mishap.line.text))
    values = [
        f"`{n} = {written(known[n])}`" for n in names if n in known and not callable(known[n])
    ]
    return f" At that point, {' and '.join(values[:5])}." if values else ""


def _twin(cls: type, real: type, names: set[str]) -> type:
    """It behaves as `cls` does, but has the name of `real`, and new methods of these names."""

    def handing_on(method: Any) -> Any:
        return lambda *arguments, **keywords: method(*arguments, **keywords)

    members = {name: inspect.getattr_static(cls, name) for name in names}
    methods = {n: handing_on(m) for n, m in members.items() if inspect.isfunction(m)}
    base = cls if cls is not real else type(real.__name__, (real,), methods)
    return type(real.__name__, (base,), {"__module__": real.__module__, **methods})


def _outcome(trial: Trial, cls: type) -> Mishap | None:
    """How the test failed on this class, if it did."""
    first = next(iter(inspect.signature(trial.answer).parameters))

    def run() -> None:
        for row in _rows(trial.answer):
            _call(trial, trial.answer, {first: cls, **row})

    try:
        # A thorough test is slow, and it runs once for each class, so each run has its own limit.
        guarded(run, trial.seconds / RUNS_IN_LIMIT, allow=(Failure,), printed=trial.printed)
    except Mishap as mishap:
        if mishap.kind != "error":
            raise
        return mishap
    return None


def _rows(test: Any) -> Iterator[dict[str, Any]]:
    tables = []
    for mark in getattr(test, "pytestmark", []):
        if mark.name == "parametrize":
            given = dict(zip(("argnames", "argvalues"), mark.args, strict=False)) | mark.kwargs
            names, rows = given["argnames"], given["argvalues"]
            if isinstance(names, str):
                names = names.replace(",", " ").split()
                if len(names) == 1:
                    rows = [row if hasattr(row, "marks") else [row] for row in rows]
            rows = [row.values if hasattr(row, "marks") else row for row in rows]
            tables.append([list(zip(names, row, strict=True)) for row in rows])
    for combination in itertools.product(*tables):
        yield dict(itertools.chain(*combination))


def _call(trial: Trial, function: Any, known: dict[str, Any]) -> Any:
    """Call a test or a fixture as pytest would: each parameter is filled in by its name."""
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in known and parameter.default is parameter.empty:
            fixture: Any = getattr(function, "__globals__", {}).get(name)
            trial.require(
                hasattr(fixture, "__wrapped__"),
                f"Nothing gives a value to the parameter `{name}`. Name it in "
                f"`@pytest.mark.parametrize`, or write a `@pytest.fixture` called `{name}`.",
                mistake="unknown fixture",
            )
            value = _call(trial, inspect.unwrap(fixture), known)
            known[name] = next(value) if inspect.isgenerator(value) else value
        if name in known:
            arguments[name] = known[name]
    return function(**arguments)
