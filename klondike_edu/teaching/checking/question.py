"""A question that no check can judge, such as a design or an explanation. A person marks it."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Question:
    name: str
    points: float
    rubric: list[str] = field(default_factory=list)


def question(name: str, *, points: float = 1, rubric: Sequence[str] = ()) -> None:
    """Declare, in a file of checks, a question that is marked by hand.

    The review shows `rubric` beside each student's work, and the feedback page shows it too.
    """
    if not (isinstance(name, str) and 0 < len(name.strip()) <= 60):
        raise ValueError('Give the question a short name in quotes: question("Design", points=4).')
    if isinstance(rubric, str) or not all(isinstance(line, str) for line in rubric):
        raise ValueError(f"The rubric of {name} is a list of sentences. Add [ ] round it.")
    if type(points) not in (int, float) or not 0 < points <= 1000:
        raise ValueError(f"The points of {name} must be above 0 and at most 1000, not {points!r}.")
    declared = sys._getframe(1).f_globals.setdefault("__questions__", [])
    declared.append(Question(name.strip(), points, list(rubric)))
