"""The process in which a student's code runs. It reads ../job, and reports in ../news."""

import json
import os
import pickle
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from klondike_edu.student_code.guard import describe_error
from klondike_edu.student_code.time_limit import use_timer
from klondike_edu.teaching.checking.judge import ENDLESS
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.runner.job import Job
from klondike_edu.teaching.runner.limits import set_limits
from klondike_edu.teaching.runner.run_all import RunAll


class Worker(RunAll):
    """Says what it is about to do, so that the next worker can leave out what this one died of."""

    def __init__(self, job: Job, tell: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(job)
        self._tell = tell
        self._doing: dict[str, Any] = {}

    def step(self, title: str, seconds: float, action: Callable[[], Report]) -> Report:
        if title in self.job.stopped:
            return self.job.stopped[title]
        outer, self._doing = self._doing, {"step": title, "seconds": seconds}
        self._tell(self._doing)
        try:
            report = action()
        finally:
            self._doing = outer
        if report.mistake in (ENDLESS, "MemoryError"):
            # What it has piled up must not cost the other answers, so we make way for a new worker.
            self._tell({"step": title, "report": asdict(report)})
            os._exit(0)
        self._tell(outer)
        return report


def main() -> None:
    job = pickle.loads(Path("../job").read_bytes())
    news = Path("../news").open("a", encoding="ascii")  # noqa: SIM115

    def tell(event: dict[str, Any]) -> None:
        print(json.dumps(event), file=news, flush=True)

    set_limits(job.memory)
    use_timer()
    try:
        tell({"marks": asdict(Worker(job, tell).marks())})
    except Exception as error:
        tell({"error": str(error) if isinstance(error, ValueError) else describe_error(error)})
    os._exit(0)  # Without waiting for any thread that the student's code has left running.
