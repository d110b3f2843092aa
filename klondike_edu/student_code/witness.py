"""Sees guarded code call into a layer of the kit, under whatever name and through whatever wrapper.

The time limit hears of every call anyway, and tells us of those that we watch.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from klondike_edu.student_code.origins import origin

watched: dict[str, dict[int, Callable[[CodeType], bool]]] = {}  # By layer, and then by thread.


@contextmanager
def watching(layer: str, on_entry: Callable[[CodeType], bool]) -> Iterator[None]:
    """Call `on_entry`, which may raise, whenever code outside the layer calls code inside it.

    It returns True if it need not hear of that file again.
    """
    threads = watched.setdefault(layer, {})
    threads[threading.get_ident()] = on_entry
    if monitoring := getattr(sys, "monitoring", None):
        monitoring.restart_events()  # An earlier time limit may have asked not to hear of it.
    try:
        yield
    finally:
        threads.pop(threading.get_ident(), None)
        if not threads:
            watched.pop(layer, None)


def tell(frame: FrameType, layer: str) -> bool:
    is_entry = frame.f_back is None or origin(frame.f_back.f_code.co_filename) != layer
    on_entry = watched.get(layer, {}).get(threading.get_ident())
    return bool(is_entry and on_entry and on_entry(frame.f_code))
