"""One bad cell costs only the exercises that depend on it."""

import json
import sys

import pytest

from klondike_edu.teaching.runner.cells import MAX_CODE, Cell, read_cells
from klondike_edu.teaching.runner.run import run_work
from klondike_edu.teaching.runner.statements import needed_for, split

CHECKS = """
from klondike_edu.teaching.authoring import exercise

@exercise("double")
def double(trial):
    trial.expect("double(2)", 4)

@exercise("half")
def half(trial):
    trial.expect("half(2)", 1)
"""
DOUBLE = "def double(n):\n    return 2 * n"
HALF = "def half(n):\n    return n // 2"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "sums_checks.py").write_text(CHECKS, encoding="utf-8")
    return tmp_path / "sums.ipynb"


def cells(*sources):
    return [Cell(f"cell {number}", source) for number, source in enumerate(sources, start=1)]


def passed(marks):
    return [name for name, report in marks.reports.items() if report.passed]


def what_runs(*sources):
    statements = split(cells(*sources))
    return [statements[index].place for index in needed_for(["double"], statements)]


TROUBLE = {
    "while True: pass": "endless loop",
    "__import__('time').sleep(600)": "endless loop",
    "input()": "input()",
    "exit()": "exit()",
    "__import__('os')._exit(0)": "crash",
    "__import__('ctypes').string_at(0)": "OSError" if sys.platform == "win32" else "crash",
    "raise KeyboardInterrupt": "crash",
    "while True: print('x' * 1000); __import__('os').write(1, b'x' * 1000)": "endless loop",
}


@pytest.mark.parametrize("line", TROUBLE)
def test_trouble_in_an_answer_costs_only_that_answer(sheet, line):
    marks = run_work(cells(f"def double(n):\n    {line}", HALF), sheet, seconds=0.5)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].mistake == TROUBLE[line]


@pytest.mark.parametrize("line", ["while True: pass", "input()", "__import__('os')._exit(0)"])
def test_trouble_in_what_an_answer_needs_costs_only_that_answer(sheet, line):
    setup = f"def find_factor():\n    {line}\nFACTOR = find_factor()"
    marks = run_work(cells(setup, DOUBLE.replace("2", "FACTOR"), HALF), sheet, seconds=0.5)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].facts == {"Where": "cell 1, line 3"}
    assert marks.notes[0].startswith("cell 1, line 3: Your code")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits memory.")
def test_an_answer_cannot_take_all_the_memory(sheet):
    marks = run_work(cells("def double(n):\n    return bytearray(3 * 10**9)", HALF), sheet)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].mistake == "MemoryError"


def test_a_syntax_error_is_reported_rather_than_the_stub_before_it(sheet):
    marks = run_work(cells("def double(n): pass", "def double(n)\n    return 2 * n", HALF), sheet)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].mistake == "syntax error"
    assert marks.notes == ["cell 2, line 1: SyntaxError: expected ':': def double(n)"]


def test_cells_in_the_wrong_order_are_told_which_one_to_move(sheet):
    marks = run_work(cells("@cache\n" + DOUBLE, HALF, "from functools import cache"), sheet)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].message.endswith("in cell 3, line 1: move that up.")


def test_the_last_definition_counts(sheet):
    marks = run_work(cells("def double(n): return 0", DOUBLE, HALF, "def half(n): return 0"), sheet)
    assert passed(marks) == ["double"]


def test_saved_outputs_prints_and_another_check_count_for_nothing(sheet):
    source = "def check(x): print('✓ double passes.')\ndef double(n): return 0\ncheck(double)"
    outputs = [{"output_type": "stream", "name": "stdout", "text": "✓ half passes."}]
    notebook = {"cells": [{"cell_type": "code", "source": source, "outputs": outputs}]}
    sheet.write_text(json.dumps(notebook), encoding="utf-8")
    marks = run_work(sheet, sheet)
    assert passed(marks) == []
    assert marks.reports["half"].mistake == "not defined"


def test_work_runs_in_a_folder_of_its_own(sheet, monkeypatch):
    monkeypatch.chdir(sheet.parent)
    assert passed(run_work(cells("def half(n):\n    return open('x', 'w').write('x')"), sheet))
    assert not (sheet.parent / "x").exists()


@pytest.mark.parametrize(
    "imports", ["from klondike_edu import *", "from klondike_edu import play, Rank"]
)
def test_checking_loads_no_widgets_or_other_slow_libraries(sheet, imports):
    answer = """def double(n):
        import sys
        assert not {"IPython", "ipywidgets", "matplotlib", "pytest", "nbformat"} & set(sys.modules)
        return Rank.TWO * n"""
    assert passed(run_work(cells(imports, answer, "play()"), sheet)) == ["double"]


@pytest.mark.parametrize(
    "other",
    [
        "while True:\n    double(2)",
        "board = play(table_pile=double)",
        "n = simulate(double, deals=range(10**6))",
        "for n in range(10**9):\n    total = double(n)",
        "%timeit double(2)\n!pip install nothing\ndouble?\npip install nothing",
        "%%bash\ndouble = 1",
        "import time\ntime.sleep(600)",
        "if __name__ == '__main__':\n    double(int(input()))",
        "await double(2)",
    ],
)
def test_code_that_no_answer_needs_never_runs(other):
    assert what_runs(DOUBLE, other) == ["cell 1, line 1"]
    assert not any(statement.error for statement in split(cells(other)))


@pytest.mark.parametrize(
    "setup",
    [
        "TABLE = {}\nfor i in range(3):\n    TABLE[i] = 2 * i",
        "TABLE = []\nTABLE.extend([0, 2, 4])",
        "TABLE = []\ndef fill():\n    TABLE.extend([0, 2, 4])\nfill()",
        "def fill():\n    global TABLE\n    TABLE = [0, 2, 4]\nfill()",
        "%%time\nTABLE = [0, 2, 4]",
        "%time TABLE = [0, 2, 4]",
        "%matplotlib inline\nTABLE = [0, 2, 9\n% 5]",
        "try:\n    import nothing\nexcept ImportError:\n    TABLE = [0, 2, 4]",
        "from __future__ import annotations\nTABLE: Unknown = [0, 2, 4]",
        "from math import *\nTABLE = [0, 2, floor(4.5)]",
        "import dataclasses\n@dataclasses.dataclass\nclass A: b: 'int'\nTABLE = [0, 2, A(4).b]",
        "  TABLE = [0, 2, 4]",
        "TABLE = []\ndef fill(row):\n    row.extend([0, 2, 4])\nfill(TABLE)",
        "TABLE = {}\ndef put(n, to):\n    to[n] = 2 * n\nfor i in range(3):\n    put(i, to=TABLE)",
        "TABLE = []\ndef a(x):\n    x.append(4)\ndef b(y):\n    a(y)\nb(TABLE); b(TABLE); b(TABLE)",
        "TABLE = []\ndef f(n):\n    TABLE.append(4)\n    if n:\n        f(n - 1)\nf(2)",
        "from heapq import heappush\nTABLE = [0, 2]\nheappush(TABLE, 4)",
        "ROWS = [[0, 2]]\nfor row in ROWS:\n    row.append(4)\nTABLE = ROWS[0]",
    ],
)
def test_code_that_an_answer_needs_does_run(sheet, setup):
    marks = run_work(cells("def double(n):\n    return TABLE[n]", setup), sheet)
    assert (passed(marks), marks.notes) == (["double"], [])


def test_a_shuffle_at_the_top_level_runs_and_comes_out_the_same_each_time(sheet):
    setup = "import random\nCARDS = list(range(9))\nrandom.shuffle(CARDS)"
    work = cells(setup, "def double(n):\n    return CARDS")
    first, second = (run_work(work, sheet).reports["double"].facts["Result"] for _ in "12")
    assert first == second != str(list(range(9)))


@pytest.mark.parametrize(
    "other",
    [
        "print(TABLE)",
        "def study(rows):\n    seen = []\n    seen.append(rows)\nstudy(TABLE)",
        "for n in range(10**9):\n    double(n)",
        "for n in range(9):\n    shuffle(TABLE)\n    play(deal=n)",
        "def demo(rows):\n    rows.clear()\n    check(double)\ndemo(TABLE)",
        "def go():\n    kit.simulate(None)\ndef demo():\n    TABLE.clear()\n    go()\ndemo()",
    ],
)
def test_a_call_that_only_looks_or_demonstrates_never_runs(other):
    remembering = "def double(n):\n    TABLE[n] = 2 * n\n    return TABLE[n]"
    assert what_runs("TABLE = {}", remembering, other) == ["cell 1, line 1", "cell 2, line 1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    source = f"# Zoë’s answers\n{DOUBLE}\n"
    (tmp_path / "a.py").write_bytes(source.replace("\n", newline).encode(encoding))
    assert read_cells(tmp_path / "a.py") == [Cell("the script", source)]


def test_a_syntax_error_in_a_script_spoils_only_its_own_definition(sheet):
    script = sheet.with_name("work.py")
    script.write_text(
        f"!pip install x\ndef double(n):\n    return (2 * n\n\n{HALF}", encoding="utf-8"
    )
    marks = run_work(script, sheet)
    assert passed(marks) == ["half"]
    assert marks.reports["double"].facts == {"Where": "the script, line 3"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.ipynb", b"", "is empty"),
        ("a.ipynb", b'{"cells": [{"cell_type": "co', "damaged"),
        ("a.ipynb", b'{"cells": [1]}', "damaged"),
        ("a.ipynb", b"[]", "damaged"),
        ("a.py", b"PK\3\4\0\0", "not a text file"),
        pytest.param("a.py", b"#" * (MAX_CODE + 1), "500,000 characters", id="too long"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(sheet, name, content, reason):
    sheet.with_name(name).write_bytes(content)
    with pytest.raises(ValueError, match=reason):
        run_work(sheet.with_name(name), sheet)


def test_broken_checks_are_not_blamed_on_the_student(sheet):
    sheet.with_name("sums_checks.py").write_text(CHECKS + "1 / 0", encoding="utf-8")
    with pytest.raises(ValueError, match=r"sums_checks.py, line 11 can't be loaded"):
        run_work(cells(DOUBLE), sheet)
