"""A progress bar that leaves nothing behind, so that a notebook's outputs are the same each run."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from tqdm import tqdm

from klondike_edu.student_code.terminal import running_shell

FORMAT = "{desc} |{bar:24}| {n}/{total} games, {remaining} left{postfix}"


@contextlib.contextmanager
def progress_bar(title: str, total: int) -> Iterator[Any]:
    shell = running_shell()
    in_notebook = hasattr(shell, "kernel")
    file = _CellOutput() if in_notebook else sys.stderr
    # A log file keeps every redrawing of the bar, so it gets few.
    pause = 10 if not in_notebook and not sys.stderr.isatty() else 0.1
    options = {"leave": False, "bar_format": FORMAT, "mininterval": pause, "miniters": 1}
    with _Bar(desc=title, total=total, file=file, **options) as bar:
        yield bar


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # Or tqdm starts a thread.


_Bar.set_lock(threading.RLock())  # Or it makes a lock for processes.


class _CellOutput:
    """Shows the last line written to it. A notebook would keep every line that was printed."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import DisplayHandle

        self._output = DisplayHandle()
        self._output.display({"text/plain": ""}, raw=True)

    def write(self, text: str) -> None:
        self._output.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        pass
