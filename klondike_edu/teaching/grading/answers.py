"""Picks out what a student wrote, for a person to read. No mark rests on it."""

import contextlib
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePath

from klondike_edu.teaching.runner.cells import Cell, defined_names, read_cells

MODULE = "module"  # The kind of a cell that is a whole file.
MAX_ANSWER = 20_000
MAX_WRITTEN = 150_000
_IMPORT = re.compile(r"^ *(?:from +[\w.]+|(?:import|%run) .*)", re.M)
_STATEMENT = re.compile(
    r"@|(class|def|async|from|import|assert|for|while|if|with) |\w+ *[=(]|# ?%%"
)


def answer_code(cells: Iterable[Cell], names: Collection[str]) -> dict[str, str]:
    """Each exercise's definition with the helpers that it uses, even if Python can't read them."""
    blocks = [block for cell in cells for block in _blocks(cell.source)]
    makers: dict[str, set[int]] = {}
    for number, block in enumerate(blocks):
        for made in defined_names(block):
            if made in names or not block.startswith("from "):
                makers.setdefault(made, set()).add(number)
    answers = {}
    for name in names:
        chosen, new = set[int](), makers.get(name, set())
        while new:
            chosen |= new
            used = {word for number in new for word in re.findall(r"\w+", blocks[number])}
            new = {n for word in used - set(names) for n in makers.get(word, ())} - chosen
        answers[name] = _cut("\n\n".join(blocks[number] for number in sorted(chosen)), MAX_ANSWER)
    return answers


def own_cells(cells: Iterable[Cell], given: Iterable[Cell]) -> list[dict[str, str]]:
    """The cells and files that are not as the sheet gave them, each with its place."""
    untouched = {"", *(cell.source.strip() for cell in given)}
    written, heading, room = [], "", MAX_WRITTEN
    for cell in cells:
        if cell.kind == "markdown":
            heading = [heading, *re.findall(r"^#+ +(?!(?:BEGIN|END) SOL)(.+)", cell.source, re.M)][
                -1
            ][:80]
        if cell.source.strip() not in untouched and room > 0:
            place = f"{heading} ({cell.label})" if heading and cell.kind != MODULE else cell.label
            written.append({"place": place, "kind": cell.kind, "text": _cut(cell.source, room)})
            room -= len(cell.source) + 200
    return written


def read_modules(files: Mapping[PurePath, Path]) -> list[Cell]:
    """Each Python file among these, as one cell under its name."""
    modules = []
    for name, file in files.items():
        if name.suffix == ".py" and not name.name.endswith(("_checks.py", "conftest.py")):
            with contextlib.suppress(ValueError):  # The notes say what is wrong with it.
                source = "".join(cell.source for cell in read_cells(file))
                modules.append(Cell(name.as_posix(), source, MODULE))
    return modules


def with_imported(cells: list[Cell], modules: list[Cell]) -> list[Cell]:
    """The cells, after the modules that they import, and those that these import in turn."""
    lines = " ".join(line for cell in cells for line in _IMPORT.findall(cell.source))
    words = set(re.findall(r"\w+", lines))
    used = [module for module in modules if PurePath(module.label).stem in words]
    others = [module for module in modules if module not in used]
    return with_imported(used + cells, others) if used else cells


def as_script(written: Iterable[dict[str, str]]) -> str:
    """The code alone, with IPython's own lines made into comments so that any tool can read it."""
    texts = [cell["text"].strip("\n") for cell in written if cell["kind"] in ("code", MODULE)]
    return re.sub(r"(?m)^(?=[%!])", "# ", "\n\n\n".join(texts)) + "\n"


def _blocks(source: str) -> list[str]:
    """The top-level statements, more or less."""
    blocks: list[list[str]] = [[]]
    for line in source.split("\n"):
        if _STATEMENT.match(line) and blocks[-1] and not blocks[-1][-1].startswith("@"):
            blocks.append([])
        blocks[-1].append(line)
    return ["\n".join(lines).strip() for lines in blocks]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}\n# The rest is in the student's file."
