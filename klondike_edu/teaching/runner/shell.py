"""IPython's own shell, with nobody watching: it shows nothing, and starts no other program."""

import atexit
import contextlib
import re
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import needs_local_scope, no_var_expand
from IPython.utils.text import SList
from traitlets.config import Config

# Is given a top-level statement and a function that runs it. Says whether the cell may go on.
Attempt = Callable[[CodeType, Callable[[], object]], bool]

_IDLE_MAGICS = (
    *("pip", "uv", "conda", "mamba", "micromamba", "matplotlib", "autosave", "clear"),
    *("script", "bash", "sh", "cmd", "python", "python3", "perl", "ruby"),
)


def do_nothing(*arguments: object, **options: object) -> None:
    pass


class Shell(InteractiveShell):
    attempt: Attempt
    system = showtraceback = showsyntaxerror = init_virtualenv = init_completer = do_nothing

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        def action() -> object:
            outcome = eval(code_obj, self.user_global_ns, self.user_ns)
            return self.loop_runner(outcome) if async_ else outcome

        return not self.attempt(code_obj, action)

    def should_run_async(self, *cell: Any, **details: Any) -> bool:
        return False  # run_code waits for an `await` itself, inside the time limit.

    def getoutput(self, *command: Any, **options: Any) -> SList:
        return SList()

    def ask_exit(self) -> None:
        raise SystemExit


@contextlib.contextmanager
def fresh_shell(attempt: Attempt, settings_folder: str) -> Iterator[Any]:
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
    shell: Any = Shell.instance(config=config, ipython_dir=settings_folder)
    try:
        atexit.unregister(shell.atexit_operations)
        shell.attempt = attempt
        shell.display_formatter.format = lambda *thing, **options: ({}, {})
        for name in _IDLE_MAGICS:
            shell.register_magic_function(do_nothing, "line_cell", name)
        shell.register_magic_function(_time_once, "line_cell", "timeit")
        yield shell
    finally:
        Shell.clear_instance()


@no_var_expand
@needs_local_scope
def _time_once(line: str, *cell: str, **scope: Any) -> object:
    from IPython.core.magics.execution import ExecutionMagics  # Slow to load, and seldom needed.

    magics: Any = ExecutionMagics(Shell.instance())
    return magics.timeit(re.sub(r"^(\s*-[nr] ?\d+)*", "-n1 -r1 ", line, count=1), *cell, **scope)
