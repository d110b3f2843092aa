"""All that a file of checks needs. The course's own checks use nothing else.

>>> @exercise("count_red", hints=["Every card has a `color`."])
... def count_red(trial):
...     trial.case()
...     trial.expect("count_red([])", 0, "An empty list has no red cards.")
"""

from klondike_edu.teaching.checking.exercise import exercise
from klondike_edu.teaching.checking.personal import personal
from klondike_edu.teaching.checking.pile_rule import check_pile_rule
from klondike_edu.teaching.checking.question import question
from klondike_edu.teaching.checking.sequences import Call, Refuses, check_calls
from klondike_edu.teaching.checking.student_tests import check_test
from klondike_edu.teaching.checking.trial import Trial

__all__ = [
    "Call",
    "Refuses",
    "Trial",
    "check_calls",
    "check_pile_rule",
    "check_test",
    "exercise",
    "personal",
    "question",
]
