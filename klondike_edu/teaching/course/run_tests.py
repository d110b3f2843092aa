"""Runs real pytest on test functions that live in a notebook, so that no terminal is needed."""

import contextlib
import inspect
import io
import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from unittest.mock import patch

import pytest

TEST_MODULE = "test_notebook"
NAMES_MODULE = "notebook_names"
OPTIONS = "-v --tb=short -rN --no-header --color=no --capture=sys --import-mode=importlib"
SETTINGS = """[pytest]
console_output_style = classic
addopts = -p no:cacheprovider -p no:faulthandler
"""
# The same report on every machine, whatever plugins and settings it has.
ENVIRONMENT = {
    "CI": "1",  # With this set, pytest never cuts an explanation short.
    "COLUMNS": "80",
    "PYTEST_ADDOPTS": "",
    "PYTEST_PLUGINS": "",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}
# Paths, addresses and timings change from run to run, and a scratch file's lines help nobody.
TIDYING = [
    (r"\A.*test session starts.*\ncollecting .*\n+", ""),
    (rf"^.*{TEST_MODULE}\.py::", ""),
    (r"^[^E\s].*:\d+: in (\S+)$", r"in \1:"),
    (r"^E:.*:\d+: in (\S+)$", r"in \1:"),  # A Windows drive, not one of pytest's E lines.
    (r"^(file .*, line \d+|\S.*\.py:\d+)\n", ""),
    (r"^> +(available fixtures:|use 'pytest --fixtures).*\n", ""),
    (r"^ +\^+\n", ""),  # Which lines get these marks depends on Python's version.
    (r" at 0x[0-9a-fA-F]+", ""),
    (r"^=+ (.*) in [\d.]+s.*\n\Z", r"\1\n"),
]


def run_tests(*tests: Callable[..., object] | ModuleType) -> None:
    """Run these test functions with pytest and print its report: run_tests(test_a, test_b).

    The tests see every name in the notebook, and its fixtures are found by themselves. A module
    stands for all the tests in it.
    """
    chosen = [test for given in tests for test in _tests_in(given)]
    if not chosen:
        raise ValueError("Say which tests to run, as in run_tests(test_a, test_b).")
    functions = {function.__name__: function for function in map(_as_test, chosen)}
    # pytest can only explain a failed assert in a file that it has loaded itself.
    sources = [f"from {NAMES_MODULE} import *", *map(_source, functions.values())]
    report = io.StringIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        file, settings = Path(scratch, f"{TEST_MODULE}.py"), Path(scratch, "pytest.ini")
        file.write_text("\n\n".join(sources), encoding="utf-8")
        settings.write_text(SETTINGS, encoding="utf-8")
        sys.modules[NAMES_MODULE] = _other_names(functions)
        try:
            with patch.dict(os.environ, ENVIRONMENT), contextlib.redirect_stdout(report):
                arguments = [str(file), "-c", str(settings), *OPTIONS.split()]
                pytest.main(arguments, plugins=[_CollectOnly(set(functions))])
        finally:
            del sys.modules[NAMES_MODULE]
            sys.modules.pop(TEST_MODULE, None)  # Or the next run would find the old tests.
    text = report.getvalue()
    for pattern, replacement in TIDYING:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    print(text, end="")


class _CollectOnly:
    """A pytest plugin that passes over the notebook's other tests."""

    def __init__(self, names: set[str]) -> None:
        self._names = names

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str) -> list[pytest.Item] | None:
        return None if name in self._names else []


def _tests_in(given: object) -> list[object]:
    if not isinstance(given, ModuleType):
        return [given]
    functions = [value for value in vars(given).values() if isinstance(value, FunctionType)]
    if tests := [function for function in functions if function.__name__.startswith("test")]:
        return list(tests)
    raise ValueError(f"{given.__name__}.py has no function whose name starts with test.")


def _as_test(test: object) -> FunctionType:
    if not isinstance(test, FunctionType):
        raise ValueError(
            "run_tests takes test functions by name, with no quotes and no () after them, as in "
            "run_tests(test_a). Leave fixtures out: pytest finds them by itself."
        )
    if not test.__name__.startswith("test"):
        raise ValueError(f"pytest only runs names that start with test. Rename {test.__name__}.")
    return test


def _source(test: FunctionType) -> str:
    try:
        return textwrap.dedent(inspect.getsource(test))
    except OSError:
        raise ValueError(f"Can't read {test.__name__}. Run the cell that defines it.") from None


def _other_names(tests: dict[str, FunctionType]) -> ModuleType:
    """A module that holds everything that the tests could see where they were written."""
    names = {
        name: value
        for test in tests.values()
        for name, value in test.__globals__.items()
        if name not in tests and not name.startswith("__")
    }
    module = ModuleType(NAMES_MODULE)
    vars(module).update(names, __all__=list(names))
    return module
