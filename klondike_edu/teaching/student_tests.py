"""The check of a test that a student wrote: it must pass on good code and fail on bad."""

import inspect
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from klondike_edu.players.guard import student_line
from klondike_edu.teaching import anatomy
from klondike_edu.teaching.trial import Trial


def check_test(trial: Trial, real: type, faulty: Mapping[str, type], *also_right: type) -> None:
    """The answer, given a class, must pass on `real` and fail on each of the faulty classes.

    Each key describes its fault, to follow "a faulty class that ...". `also_right` are correct
    classes that are worded differently. The test's first parameter takes the class; any others
    come from `pytest.mark.parametrize` or from the student's fixtures.
    """
    test = trial.answer
    parameters = list(inspect.signature(test).parameters)
    trial.require(
        parameters,
        f"`{trial.name}` needs a parameter, for the class that it is to test.",
        mistake="no parameter",
    )
    for right in (real, *also_right):
        try:
            _run(trial, _disguised(right, real))
        except BaseException as error:
            if not _is_verdict(error):
                raise
            if right is real:
                why = f"Your test fails on the real `{real.__name__}`, so it asks too much."
            else:
                why = (
                    "Your test fails on a class that is right, but words its messages differently."
                )
            said = f" ({str(error)[:200]})" if str(error) else ""
            where = f" It stopped at `{line}`{said}." if (line := student_line(error)) else ""
            trial.fail(why + where, mistake="fails on a right class")

    missed = [fault for fault, cls in faulty.items() if _passes(trial, _disguised(cls, real))]
    if len(missed) == len(faulty) and anatomy.mentions(test, real):
        trial.fail(
            f"Your test catches none of the faults. It uses `{real.__name__}`: use its parameter "
            f"`{parameters[0]}` instead, so that it tests the class that it is given.",
            mistake="ignores its parameter",
        )
    if missed:
        trial.fail(
            f"Your test catches {len(faulty) - len(missed)} of {len(faulty)} faults. It still "
            f"passes on a faulty class that {missed[0]}.",
            mistake=f"misses: {missed[0]}",
        )


def _disguised(cls: type, real: type) -> type:
    """The classes all look alike, so only their behaviour can tell them apart."""
    return type(real.__name__, (cls,), {"__module__": real.__module__, "__doc__": real.__doc__})


def _passes(trial: Trial, cls: type) -> bool:
    try:
        _run(trial, cls)
    except BaseException as error:
        if not (_is_verdict(error) or isinstance(error, Exception)):
            raise
        return False
    return True


def _is_verdict(error: BaseException) -> bool:
    # pytest.raises and pytest.fail raise Failed. Going by its name saves importing pytest.
    return isinstance(error, AssertionError) or type(error).__name__ == "Failed"


def _run(trial: Trial, cls: type) -> None:
    test = trial.answer
    first = next(iter(inspect.signature(test).parameters))
    for row in _rows(test):
        _call(trial, test, {first: cls, **row})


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
            fixture = getattr(function, "__globals__", {}).get(name)
            trial.require(
                hasattr(fixture, "__wrapped__"),
                f"Nothing gives a value to the parameter `{name}`. Name it in "
                f"`@pytest.mark.parametrize`, or write a `@pytest.fixture` called `{name}`.",
                mistake="unknown fixture",
            )
            value = _call(trial, anatomy.unwrap(fixture), known)
            known[name] = next(value) if inspect.isgenerator(value) else value
        if name in known:
            arguments[name] = known[name]
    return function(**arguments)
