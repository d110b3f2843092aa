"""A solution's cells without its demonstrations, for benchmarks/checks.py. No mark uses this."""

import re
from types import SimpleNamespace

from klondike_edu.teaching.runner.cells import Cell


def split(cells: list[Cell]) -> list[SimpleNamespace]:
    shows = re.compile(r"\b(check|play|simulate|progress|run_tests|show|display|wins_by_deal)\(")
    kept = [cell for cell in cells if "SOLUTION" in cell.source or not shows.search(cell.source)]
    return [SimpleNamespace(code=compile(c.source, c.label, "exec"), is_import=False) for c in kept]


def needed_for(names: list[str], statements: list[SimpleNamespace]) -> range:
    return range(len(statements))
