"""Plays many deals at once, in as many processes as there are cores."""

import contextlib
import io
import linecache
import marshal
import os
import pickle
import sys
import sysconfig
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from itertools import islice
from types import CodeType

import cloudpickle
import joblib

from klondike_edu.model.deck import LAST_DEAL
from klondike_edu.model.rules import Rules
from klondike_edu.players.player import Player
from klondike_edu.players.simulation.progress_bar import progress_bar
from klondike_edu.players.simulation.referee import Record, Referee
from klondike_edu.players.simulation.results import Results
from klondike_edu.student_code.guard import Line

MAX_DEALS = 1_000_000


def simulate(
    player: Player,
    deals: Iterable[int] = range(1, 1001),
    rules: Rules = Rules(),
    *,
    cores: int | None = None,
    seconds: float = 2.0,
) -> Results:
    """Let the player play each deal, and return the win rate and a record of every game.

    Each game gets a fresh copy of the player, and `random` is seeded with the deal number, so the
    results are the same on any number of cores. `seconds` is the time allowed for one move.
    """
    _check(player, rules, cores, seconds)
    numbers = _deal_numbers(deals)
    parcel = _pack(player, rules)
    cores = min(cores or joblib.cpu_count(), len(numbers))
    size = min(max(len(numbers) // (10 * cores), 1), 10)
    tasks = (
        joblib.delayed(_play)(parcel, numbers[start : start + size], seconds)
        for start in range(0, len(numbers), size)
    )
    # With n_jobs=1, joblib would play in this process, where a player could change its own class.
    parallel = joblib.Parallel(
        n_jobs=max(cores, 2),
        backend="loky",
        pre_dispatch=1 if cores == 1 else 2 * cores,
        batch_size=1,
        return_as="generator",
    )
    name = type(player).__name__
    records: list[Record] = []
    try:
        with (
            progress_bar(name, len(numbers)) as bar,
            _same_hashes_in_every_worker(),
            warnings.catch_warnings(action="ignore"),  # About games that an interrupt cut short.
            contextlib.closing(parallel(tasks)) as batches,  # Closing early ends the workers.
        ):
            for batch in batches:
                for record, line in batch:
                    records.append(_with_line(record, line))
                    if record.problem and not bar.postfix:
                        bar.set_postfix_str(f"deal {record.deal}: {records[-1].problem}")
                bar.update(len(batch))
    except BrokenExecutor:
        raise ValueError(
            f"Python itself stopped while {name} played deal {numbers[len(records)]} or one soon "
            "after it. Does the player fill up the memory?"
        ) from None
    return Results(name, rules, tuple(records))


def _play(parcel: bytes, deals: list[int], seconds: float) -> list[tuple[Record, Line | None]]:
    """Runs in a worker process."""
    played = []
    for deal in deals:
        player, rules = pickle.loads(parcel)
        referee = Referee(player, deal, rules)
        played.append((referee.play(seconds), referee.line))
    return played


def _pack(player: Player, rules: Rules) -> bytes:
    """Copy the player and the rules for the workers, with the student's classes as they are now."""
    classes = [type(player), type(rules.scoring), rules.deck_pile, rules.discard_pile]
    classes += [rules.suit_pile, rules.table_pile]
    names = {base.__module__ for cls in classes for base in cls.__mro__}
    # A worker may be unable to import the student's file, or hold an older version of it.
    with contextlib.suppress(Exception), contextlib.ExitStack() as stack:
        for name in filter(_is_the_students, names):
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        return _Pickler.dumps((player, rules))
    try:
        return _Pickler.dumps((player, rules))
    except Exception as error:
        raise ValueError(
            f"{type(player).__name__} can't be copied for each game ({error}). Does it use a "
            "board, an open file or a generator? Let it use only the view and plain values."
        ) from None


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps the name of the cell that code came from, so that an error can quote its line."""

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)

    @classmethod
    def dumps(cls, thing: object) -> bytes:
        file = io.BytesIO()
        cls(file).dump(thing)
        return file.getvalue()


def _is_the_students(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    return bool(file) and not (
        module.startswith("klondike_edu.") or str(file).startswith(libraries)
    )


@contextlib.contextmanager
def _same_hashes_in_every_worker() -> Iterator[None]:
    """Or else a player that loops over a set would choose differently in each process."""
    if "PYTHONHASHSEED" in os.environ:
        yield
        return
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        del os.environ["PYTHONHASHSEED"]


def _with_line(record: Record, line: Line | None) -> Record:
    """Quote the student's line here, because a worker can't read the notebook's cells."""
    if line is None:
        return record
    line = replace(line, text=linecache.getline(line.file, line.number).strip())
    return replace(record, problem=sys.intern(f"{record.problem} ({line})"))


def _check(player: object, rules: object, cores: object, seconds: object) -> None:
    if isinstance(player, type):
        raise ValueError(f"simulate needs a player, not a class. Add brackets: {player.__name__}()")
    if not callable(getattr(player, "choose", None)):
        raise ValueError(f"A player needs a method choose(self, view), and {player!r} has none.")
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules object, like Rules(draw=3), not {rules!r}.")
    if cores is not None and (type(cores) is not int or cores < 1):
        raise ValueError(f"cores must be a whole number from 1 up, or None for all, not {cores!r}.")
    if not isinstance(seconds, int | float) or not 0 < seconds <= 3600:
        raise ValueError(f"seconds must be a number above 0 and at most 3600, not {seconds!r}.")


def _deal_numbers(deals: Iterable[int]) -> list[int]:
    if not isinstance(deals, Iterable):
        raise ValueError(f"deals must be deal numbers, like range(1, 101) or [7], not {deals!r}.")
    numbers = list(islice(deals, MAX_DEALS + 1))
    if not 1 <= len(numbers) <= MAX_DEALS:
        raise ValueError(f"deals must hold from 1 to {MAX_DEALS:,} numbers, like range(1, 101).")
    for number in numbers:
        if type(number) is not int or not 1 <= number <= LAST_DEAL:
            raise ValueError(
                f"A deal is a whole number from 1 to {LAST_DEAL:,}, not {number!r}. "
                "For the first hundred, write range(1, 101)."
            )
    return numbers
