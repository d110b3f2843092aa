"""The runner beside a real kernel. For more notebooks, set KLONDIKE_NOTEBOOKS=500."""

import json
import os
import random

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat import v4

from klondike_edu.teaching.runner.run import run_work

NOTEBOOKS = int(os.environ.get("KLONDIKE_NOTEBOOKS", "20"))
FACTORS = {"double": 2, "triple": 3}
CHECKS = "from klondike_edu.teaching.authoring import exercise\n" + "".join(
    f'@exercise("{name}")\ndef {name}(trial): trial.expect("{name}(5)", {5 * factor})\n'
    for name, factor in FACTORS.items()
)
START = "from klondike_edu import check, play\nK = {'double': 2, 'triple': 3}\nseen = []"
# {f} is an exercise, {k} its right factor or a wrong one, and {m} a new module's name.
DEFINITIONS = [
    "def {f}(n):\n    return {k} * n",
    "def {f}(n):\n    return K['{f}'] * n",
    "def {f}(n):\n    return K['{f}'] * n",
    "def {f}(n):\n    seen.append(n)\n    return {k} * n + len(seen) // 3",
    "def {f}(n, k=K['{f}']):\n    return k * n",
    "import functools\n@functools.cache\ndef {f}(n):\n    return K['{f}'] * n",
    "def {f}(n):\n    return helper() * n\ndef helper():\n    return {k}",
    "def {f}(n)\n    return {k} * n",
]
STATEMENTS = [
    "K['{f}'] = {k}",
    "K = dict(double={k}, triple={k})",
    "other = K\nother['{f}'] = {k}",
    "[K.update({f}=k) for k in [{k}]]",
    "def fill():\n    K['{f}'] = {k}\nprint(fill())",
    "import asyncio\nK['{f}'] = await asyncio.sleep(0.001, {k})",
    "k = %time int('{k}')\nK['{f}'] = k",
    "%timeit -n1 -r1 K.update({f}={k})",
    "%env FACTOR={k}\nimport os\nK['{f}'] = int(os.environ['FACTOR'])",
    "%config \\\n    InteractiveShell.ast_node_interactivity",
    "seen.clear()",
    "print(unknown)",
    "raise SystemExit",
    "check({f})",
    "if check({f}).passed:\n    K['triple'] = {k}",
]
WHOLE_CELLS = [
    [">>> def {f}(n):\n...     return {k} * n"],
    ["  def {f}(n):\n      return {k} * n"],
    ["%%writefile {m}.py\ndef {f}(n):\n    return {k} * n", "from {m} import {f}"],
    ["%%writefile {m}.py\nK['{f}'] = {k}", "%run -i {m}.py"],
    ["%%time\nK['{f}'] = {k}"],
    ["%%capture\nK['{f}'] = {k}\ncheck({f})"],
    ["%%timeit -n1 -r1\nK = None"],
    ["%no_such_magic\nK = None"],
    ["from __future__ import annotations", "def {f}(n: Unknown):\n    return {k} * n"],
    ["def check(answer):\n    print('✓ {f} passes.')"],
    ["from klondike_edu import check"],
    *[["check({f})"]] * 5,
]
# The kernel's own account: what the real `check` said, and of which definition.
LISTEN = """
import klondike_edu, os
from klondike_edu.teaching.checking.check import check as real
os.chdir({folder!r})
def listening(names, real=real):
    said = {{}}
    def check(answer):
        report = real(answer)
        said[answer] = report.passed
        return report
    def marks():
        answers = {{name: names[name] for name in {names} if name in names}}
        return [name for name, f in answers.items() if (said[f] if f in said else real(f).passed)]
    return check, marks
klondike_edu.check, marks = listening(globals())
"""


def generated(seed):
    dice, cells = random.Random(seed), [START]

    def filled(texts):
        name = dice.choice(list(FACTORS))
        factor = FACTORS[name] if dice.random() < 0.65 else 7
        return [text.format(f=name, k=factor, m=f"m{seed}_{len(cells)}") for text in texts]

    for _ in range(dice.randint(5, 12)):
        if dice.random() < 0.4:
            cells += filled(dice.choice(WHOLE_CELLS))
        else:
            kinds = dice.choices([DEFINITIONS, STATEMENTS], k=dice.randint(1, 3))
            cells.append("\n".join(filled([dice.choice(kind)])[0] for kind in kinds))
    return cells


class Kernel:
    def __init__(self, folder):
        self.manager, self.client = start_new_kernel(cwd=str(folder))

    def run(self, code, **expressions):
        """The reply, and everything that the cell showed."""
        shown = []
        reply = self.client.execute_interactive(
            code, user_expressions=expressions, stop_on_error=False, output_hook=shown.append
        )
        quiet = ("status", "execute_input")
        return reply["content"], [m["content"] for m in shown if m["msg_type"] not in quiet]

    def value(self, expression):
        reply, _ = self.run("", it=f"__import__('json').dumps({expression})")
        assert reply["user_expressions"]["it"]["status"] == "ok", reply
        return json.loads(reply["user_expressions"]["it"]["data"]["text/plain"][1:-1])


@pytest.fixture
def kernel(tmp_path):
    (tmp_path / "sums_checks.py").write_text(CHECKS, encoding="utf-8")
    kernel = Kernel(tmp_path)
    yield kernel
    kernel.client.stop_channels()
    kernel.manager.shutdown_kernel(now=True)


def save(path, cells):
    nbformat.write(v4.new_notebook(cells=list(map(v4.new_code_cell, cells))), path)
    return path


@pytest.mark.slow
def test_marks_equal_those_of_run_all(kernel, tmp_path):
    sheet, outcomes = tmp_path / "sums.ipynb", set()
    for seed in range(NOTEBOOKS):
        cells = generated(seed)
        reports = run_work(save(sheet, cells), sheet).reports
        kernel.run("%reset -f\nget_ipython().compile.reset_compiler_flags()")
        kernel.run(LISTEN.format(folder=str(tmp_path), names=list(FACTORS)))
        for cell in cells:
            kernel.run(cell)
        expected = kernel.value("marks()")
        assert [name for name in reports if reports[name].passed] == expected, (seed, cells)
        outcomes.add(tuple(expected))
        for module in tmp_path.glob("m*.py"):
            module.unlink()
    assert len(outcomes) == 4


NO_PROCESSES = """
import os, subprocess, sys, threading
import IPython, klondike_edu, mine
from klondike_edu import TablePile, progress
from klondike_edu.teaching.runner import run
run.IN_BROWSER = True
def refuse(*arguments, **options):
    raise OSError("There are no processes or threads here.")
subprocess.Popen.__init__ = threading.Thread.start = refuse
def state():
    return [get_ipython(), IPython.get_ipython(), sys.modules["__main__"], os.getcwd(),
    sys.modules["mine"], list(sys.path), dict(os.environ), sys.stdout, input, dir(TablePile),
    klondike_edu.check, klondike_edu.progress, __import__("random").getstate(), double]
double = "the live notebook's own"
before = state()
"""
UNRULY = [
    START,
    "from klondike_edu import TablePile, progress\nTablePile.extra = None",
    "play()\nprogress()",
    "%env STRAY=1\n%cd ..\nprint('noise')\ndisplay('noise')\n'noise'",
    "exit()",
    "input()",
    "def broken(:",
    "%%writefile made.py\nK = 3",
    "import asyncio, mine\nK['double'], = await asyncio.gather(asyncio.sleep(0.01, mine.K))",
    "def double(n):\n    return K['double'] * n",
    "check(double)\nK = None",
    "def triple(n):\n    while True: pass",
]


def test_progress_with_no_processes_or_threads_leaves_the_live_kernel_as_it_was(kernel, tmp_path):
    (tmp_path / "mine").mkdir()
    (module := tmp_path / "mine" / "__init__.py").write_text("K = 0", encoding="utf-8")
    save(tmp_path / "sums.ipynb", UNRULY)
    assert kernel.run(NO_PROCESSES)[0]["status"] == "ok"
    module.write_text("K = 2  # Saved since it was imported.", encoding="utf-8")
    for _ in range(2):
        reply, shown = kernel.run("import asyncio\nawait asyncio.sleep(0)\nfound = progress()")
        assert kernel.run("after = state()")[1] == []
        assert (reply["status"], shown) == ("ok", [])
        assert kernel.value("[r.mistake for work in found.works for r in work.reports]") == [
            "",
            "endless loop",
        ]
        assert kernel.value("[a == b for a, b in zip(before, after)]") == [True] * 14
    assert not (tmp_path / "made.py").exists()
    _, shown = kernel.run("await asyncio.sleep(0.01)\ndisplay(mine.K)\n'K' in globals()")
    assert [output["data"]["text/plain"] for output in shown] == ["0", "False"]
