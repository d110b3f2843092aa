import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from klondike_edu import Card, Game, IllegalMove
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
    assert "ValueError: 'ZZ' is not a card" in str(mishap)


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
