"""An exercise: a name, what kind of thing answers it, hints, and a function that tries it out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from klondike_edu.teaching.checking.trial import Trial

Check = Callable[[Trial], None]

SECONDS = 2.0


@dataclass(frozen=True)
class Exercise:
    name: str
    check: Check
    hints: tuple[str, ...] = ()
    base: type | None = None
    methods: tuple[str, ...] = ()
    without: tuple[object, ...] = ()
    seconds: float = SECONDS
    points: float = 1
    is_held_back: bool = False
    cues: tuple[str, ...] = ()  # For each hint, a pattern for the failures that it fits.
    strict: bool = False
    may_use: tuple[object, ...] | None = None

    @property
    def wants_class(self) -> bool:
        return self.name[0].isupper()

    def held_back_from(self, public: "Exercise") -> "Exercise":
        return replace(self, base=self.base or public.base, points=public.points, is_held_back=True)


def exercise(
    name: str,
    *,
    hints: Sequence[str] | Mapping[str, str] = (),
    base: type | None = None,
    methods: Sequence[str] = (),
    without: Sequence[object] = (),
    seconds: float = SECONDS,
    points: float = 1,
    strict: bool = False,
    may_use: Sequence[object] | None = None,
) -> Callable[[Check], Check]:
    """Make the function below the check of the class (Name) or function (name) with this name.

    `base` is the class that the answer must inherit from. Without one, it may inherit from none
    of the kit's. `methods` are those that the student must write. `without` lists classes,
    functions and names that the answer may neither inherit from nor use. `points` is what it is
    worth, which `trial.part` can share out. `hints` may be a dict, whose keys are patterns for
    the failures that each fits. If `strict`, the answer may not print, change a list that it is
    given, or give another type. With `may_use`, none of the kit's other players may run, and
    neither may its solver.
    """
    if not (isinstance(name, str) and name.isidentifier()):
        raise ValueError('Give @exercise the name of the answer in quotes: @exercise("MyPile").')
    if any(isinstance(value, str) for value in (hints, methods, without)):
        raise ValueError(f"hints, methods and without are lists. Add [ ] in the check of {name}.")
    if type(points) not in (int, float) or not 0 <= points <= 1000:
        raise ValueError(f"The points of {name} must be a number from 0 to 1000, not {points!r}.")

    def register(check: Check) -> Check:
        made = Exercise(
            name, check, tuple(hints), base, tuple(methods), tuple(without), seconds, points
        )
        made = replace(made, strict=strict, may_use=None if may_use is None else tuple(may_use))
        if isinstance(hints, Mapping):
            made = replace(made, hints=tuple(hints.values()), cues=tuple(hints))
        check.__globals__.setdefault("__exercises__", []).append(made)
        return check

    return register
