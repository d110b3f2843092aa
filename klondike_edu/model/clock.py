"""A stopwatch."""

from collections.abc import Callable

from klondike_edu.model.values import BadValue


class Clock:
    """Adds up the seconds for which it runs.

    It is handed `now`, a function that tells the time, so that a test can pass in a fake one.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        if not callable(now):
            raise BadValue(f"now must be a function, with no () after it, not {now!r}.")
        self._now = now
        self._counted = 0.0
        self._running_since: float | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    @property
    def elapsed(self) -> float:
        if self._running_since is None:
            return self._counted
        return self._counted + (self._now() - self._running_since)

    def start(self) -> None:
        if not self.running:
            self._running_since = self._now()

    def stop(self) -> None:
        self.reset(self.elapsed)

    def reset(self, seconds: float = 0.0) -> None:
        """Stand still, showing this many seconds."""
        self._counted = seconds
        self._running_since = None
