import contextlib
import gc
import importlib
import itertools
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from klondike_edu import Card, Game, IllegalMove, sequence_diagram
from klondike_edu.student_code import time_limit
from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.student_code.terminal import MAX_PRINTED, Printed


def mishap_of(action, **options):
    with pytest.raises(Mishap) as caught:
        guarded(action, **options)
    return caught.value


def test_an_error_points_at_the_students_line_not_the_kits():
    def answer():
        return Card.parse("ZZ")

    mishap = mishap_of(answer, seconds=60)
    assert mishap.line.text == 'return Card.parse("ZZ")'
    assert "BadValue: 'ZZ' is not a card" in str(mishap)


def spin():
    while True:
        pass


def spin_and_swallow_everything():
    while True:
        try:
            while True:
                print("again")
        except:  # noqa: E722
            pass


@pytest.mark.parametrize("loop", [spin, spin_and_swallow_everything])
def test_an_endless_loop_is_stopped_in_any_thread(loop):
    with ThreadPoolExecutor() as pool:
        mishap = pool.submit(mishap_of, loop, seconds=0.2).result()
    assert (mishap.kind, mishap.line.function) == ("loop", loop.__name__)


@pytest.mark.parametrize(("action", "kind"), [(lambda: input("?"), "input"), (sys.exit, "exit")])
def test_input_and_exit_are_named(action, kind):
    assert mishap_of(action, seconds=60).kind == kind


def test_a_flood_of_prints_is_cut_short(capsys):
    printed = Printed()
    guarded(lambda: print("x" * 10**6), 60, printed=printed)
    print("after")
    assert (len(printed.getvalue()), capsys.readouterr().out) == (MAX_PRINTED, "after\n")


def test_an_allowed_exception_passes_through():
    with pytest.raises(IllegalMove):
        guarded(Game(1).undo, 60, allow=(IllegalMove,))


def test_guards_that_overlap_in_two_threads_leave_print_working(capsys):
    inside, may_leave = threading.Event(), threading.Event()

    def wait():
        inside.set()
        may_leave.wait()
        print("swallowed")

    other = threading.Thread(target=guarded, args=(wait, 60))
    guarded(lambda: (other.start(), inside.wait()), 60)
    print("during")
    may_leave.set()
    other.join()
    print("after")
    assert capsys.readouterr().out == "during\nafter\n"


ENDLESS = {
    "on one line": "while True: pass",
    "comprehension": "[0 for _ in itertools.count() if False]",
    "no loop": "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
    "swallows and goes on": "while True:\n try:\n  while True: pass\n except: continue",
    "swallows twice": "while 1:\n try:\n  while 1:\n   try: Game(1)\n   except: 0\n except: 0",
    "swallows and returns": "try:\n while True: pass\nexcept BaseException: pass",
    "swallows recursion": "def f():\n try: f()\n except: f()\nwhile 1:\n try: f()\n except: 0",
    "in the kit": "all(map(Game, itertools.repeat(1)))",
    "sleeps": "while True: time.sleep(0.01)",
    "sleeps once": "time.sleep(600)",
    "sleeps by name": "while True: sleep(0.05)",
    "sleeps and swallows": "while True:\n try: sleep(0.05)\n except: pass",
    "in a diagram": "def f():\n while True: pass\nsequence_diagram(f)",
    "describing": "class A:\n def f(s): 0\n def __str__(s):\n  while 1: 0\nsequence_diagram(A().f)",
    "in an inner guard": "def f():\n while True: pass\nguarded(f, 600)",
    "round inner guards": "while True: guarded(int, 600)",
}


@pytest.mark.parametrize("source", ENDLESS.values(), ids=ENDLESS)
def test_endless_code_is_stopped_and_leaves_nothing_behind(source):
    names = globals() | {"sleep": time.sleep, "sequence_diagram": sequence_diagram}
    gc.collect()  # What other tests left must not be cleared away at the limit of recursion.
    before = sys.gettrace(), sys.stdout, time.sleep
    code = compile(source, "cell.py", "exec")
    assert mishap_of(lambda: exec(code, names), seconds=0.1).kind == "loop"
    assert (sys.gettrace(), sys.stdout, time.sleep) == before


def test_an_outer_guard_goes_on_after_an_inner_one_has_stopped_a_loop():
    def outer():
        assert mishap_of(spin, seconds=0.01).kind == "loop"
        spin_and_swallow_everything()

    assert mishap_of(outer, seconds=0.3).line.function == "spin_and_swallow_everything"


def test_code_that_catches_the_stop_may_tidy_up():
    tidied = []

    def shell():
        with contextlib.suppress(BaseException):
            spin()
        tidied.extend(n for n in range(3))

    assert (mishap_of(shell, seconds=0.05).line.function, tidied) == ("spin", [0, 1, 2])


def test_time_that_went_to_other_programs_does_not_count(monkeypatch):
    wall = itertools.count(step=0.01)
    monkeypatch.setattr(time_limit, "monotonic", lambda: next(wall))
    assert guarded(lambda: sum(n for n in range(300)), 1) == 44850
    assert next(wall) > 3


def test_a_slow_computer_gets_longer(monkeypatch):
    def work():
        end = time.thread_time() + 0.2
        while time.thread_time() < end:
            pass
        return "done"

    monkeypatch.setattr(time_limit, "SAMPLE_SECONDS", time_limit.SAMPLE_SECONDS / 100)
    assert guarded(work, 0.05) == "done"


def test_a_debugger_still_sees_each_line():
    def answer():
        first = 1
        return first

    def debugger(frame, event, value):
        if frame.f_code is answer.__code__:
            seen.append(event)
            return debugger

    seen, previous = [], sys.gettrace()
    sys.settrace(debugger)
    try:
        guarded(answer)
    finally:
        sys.settrace(previous)
    assert seen == ["call", "line", "line", "return"]


def test_the_kits_own_failure_is_not_blamed_on_the_student():
    mishap = mishap_of(partial(importlib.import_module, "klondike_edu.lost"))
    assert mishap.kind == "kit"
    assert "The kit itself failed, not your code: ModuleNotFoundError" in str(mishap)
