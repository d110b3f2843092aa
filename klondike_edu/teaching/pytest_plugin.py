"""Makes `pytest exercises` run one test for each exercise. exercises/conftest.py switches it on."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pytest

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.job import Marks
from klondike_edu.teaching.runner.run import run_work


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Fresh copies and scratch notebooks have no checks under their names.
    if file_path.suffix != ".ipynb" or not catalog.checks_file(file_path):
        return None
    if file_path.parent.name == "solutions" and not _is_named(file_path, parent.config):
        return None
    return Sheet.from_parent(parent, path=file_path)


def _is_named(solution: Path, config: pytest.Config) -> bool:
    here = config.invocation_params.dir
    named = {(here / argument.partition("::")[0]).resolve() for argument in config.args}
    return bool(named & {solution.resolve(), solution.resolve().parent})


class Sheet(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        for name in catalog.exercise_names(self.path):
            yield Answer.from_parent(self, name=name)

    @cached_property
    def marks(self) -> Marks:
        try:
            held_back = self.path.parent.name == "solutions"
            return run_work(self.path, self.path, held_back=held_back)
        except ValueError as error:
            names = catalog.exercise_names(self.path)
            return Marks({n: Report(n, False, str(error), "unreadable") for n in names}, [])


class Answer(pytest.Item):
    parent: Sheet

    def runtest(self) -> None:
        report = self.parent.marks.reports[self.name]
        if not report.passed:
            text = report.text.removeprefix(report.headline).strip()
            doubt = self.parent.marks.unsure.get(self.name, "")
            pytest.fail(text if doubt in text else f"{text}\n{doubt}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.stem}: {self.name}"
