"""Runs real pytest on test functions that live in a notebook, so that no terminal is needed."""

import contextlib
import inspect
import io
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any
from unittest.mock import patch

import pytest

from klondike_edu.display.source import source
from klondike_edu.student_code import anatomy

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
    (rf"^.*{TEST_MODULE}\d+\.py::", ""),
    (r"^[^E\s].*:\d+: in (\S+)$", r"in \1:"),
    (r"^E:.*:\d+: in (\S+)$", r"in \1:"),  # A Windows drive, not one of pytest's E lines.
    (r"^(file .*, line \d+|\S.*\.py:\d+)\n", ""),
    (r"^> +(available fixtures:|use 'pytest --fixtures).*\n", ""),
    (r"^ +\^+\n", ""),  # Which lines get these marks depends on Python's version.
    (r" at 0x[0-9a-fA-F]+", ""),
    (r"^=+ (.*) in [\d.]+s.*\n\Z", r"\1\n"),
]


def run_tests(*tests: Callable[..., object] | ModuleType) -> None:
    """Run these tests with pytest and print its report: run_tests(test_a, TestPile, a_module).

    The tests see every name in the notebook, and its fixtures are found by themselves.
    """
    if not tests:
        raise ValueError("Say which tests to run, as in run_tests(test_a, test_b).")
    own = [test for test in tests if not isinstance(test, ModuleType)]
    # pytest can only explain a failed assert in a file that it has loaded, so it gets copies.
    sources = ["\n\n".join([f"from {NAMES_MODULE} import *", *map(_source, own)]).encode()]
    sources += [Path(inspect.getfile(test)).read_bytes() for test in tests if test not in own]
    homes = [f.__globals__ for test in own for f in anatomy.functions(test).values()]
    seen = {name: value for home in homes for name, value in home.items() if name[:2] != "__"}
    names, report = ModuleType(NAMES_MODULE), io.StringIO()
    vars(names).update(seen, __all__=list(seen))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for number, code in enumerate(sources):
            Path(scratch, f"{TEST_MODULE}{number}.py").write_bytes(code)
        Path(scratch, "pytest.ini").write_text(SETTINGS, encoding="utf-8")
        sys.modules[NAMES_MODULE] = names
        try:
            with patch.dict(os.environ, ENVIRONMENT), contextlib.redirect_stdout(report):
                pytest.main([scratch, *OPTIONS.split()], plugins=[_PassOver()])
        finally:  # Or the next run would find the old tests.
            for name in [NAMES_MODULE, *(f"{TEST_MODULE}{n}" for n in range(len(sources)))]:
                sys.modules.pop(name, None)
    text = report.getvalue()
    for pattern, replacement in TIDYING:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    print(text, end="")


class _PassOver:
    """A pytest plugin that leaves the notebook's other tests alone."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str, obj: object) -> list[pytest.Item] | None:
        return [] if vars(sys.modules[NAMES_MODULE]).get(name) is obj else None


def _source(test: Any) -> str:
    if not isinstance(test, FunctionType | type):
        raise ValueError(
            "run_tests takes test functions by name, with no quotes and no () after them, as in "
            "run_tests(test_a). Leave fixtures out: pytest finds them by itself."
        )
    if not test.__name__.startswith(start := "Test" if isinstance(test, type) else "test"):
        raise ValueError(f"pytest only runs names that start with {start}. Rename {test.__name__}.")
    return source(test).code
