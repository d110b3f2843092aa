"""Runs one exercise's check on one answer, and turns whatever happens into a report."""

import contextlib
import random
import sys
from collections.abc import Mapping
from typing import Any

from klondike_edu.model.layout import Layout
from klondike_edu.model.piles import CardPile
from klondike_edu.student_code.guard import Mishap, guarded
from klondike_edu.teaching.checking import slips
from klondike_edu.teaching.checking.exercise import Exercise
from klondike_edu.teaching.checking.trial import NOTHING, Failure, Trial
from klondike_edu.teaching.feedback.report import Report
from klondike_edu.teaching.feedback.transcript import (
    are_cards,
    as_code,
    is_card,
    with_imports,
    written,
)

ENDLESS = "endless loop"
MAX_PICTURES = 5
_MISHAPS = {"loop": ENDLESS, "input": "input()", "exit": "exit()", "kit": "broken checks"}


def judge(exercise: Exercise, answer: Any, seconds: float | None = None) -> Report:
    report = Report(exercise.name, passed=False, hints=list(exercise.hints))
    if slip := slips.wrong_shape(exercise, answer):
        report.mistake, report.message = slip
        return report
    trial = Trial(exercise.name, answer, seconds or exercise.seconds)
    shared = slips.SharedState(answer)
    dice = random.getstate()
    random.seed(0)  # An answer that uses chance gets the same verdict every time.
    try:
        guarded(
            lambda: exercise.check(trial), trial.seconds, allow=(Failure,), printed=trial.printed
        )
    except (Failure, Mishap) as trouble:
        _describe(report, trouble)
        # Describing a result runs the student's __repr__, which may go wrong in its turn.
        with contextlib.suppress(Mishap):
            guarded(lambda t=trouble: _explain(report, t, trial, shared), 0.8)  # type: ignore[misc]
        _illustrate(report, trouble, trial)
        return report
    finally:
        shared.restore()
        random.setstate(dice)
    return Report(exercise.name, passed=True)


def mishap_report(name: str, mishap: Mishap) -> Report:
    report = Report(name, passed=False)
    _describe(report, mishap)
    return report


def _describe(report: Report, trouble: Failure | Mishap) -> None:
    if isinstance(trouble, Failure):
        report.message, report.mistake = trouble.why, trouble.mistake
        return
    report.message = trouble.summary
    report.mistake = _MISHAPS.get(trouble.kind, type(trouble.error).__name__)
    if trouble.line and not trouble.line.file.endswith(("_checks.py", "_held_back.py")):
        report.facts["Your code"] = str(trouble.line)


def _explain(
    report: Report, trouble: Failure | Mishap, trial: Trial, shared: slips.SharedState
) -> None:
    if isinstance(trouble, Failure):
        slip = slips.diagnose(trial, shared, None, trouble.result)
    else:
        slip = slips.diagnose(trial, shared, trouble.error) if trouble.kind == "error" else None
    if slip and slip.mistake == slips.NOT_STARTED:
        report.mistake, report.message = slip
        report.facts.clear()
        return
    if slip:
        report.mistake, report.advice = slip
    students_module = sys.modules.get(getattr(trial.answer, "__module__", ""))
    report.code = with_imports(as_code(trial.steps), dir(students_module))
    if printed := trial.printed.getvalue().strip():
        report.facts["Printed"] = printed if len(printed) <= 200 else printed[:200] + " ..."
    if isinstance(trouble, Failure):
        if trouble.result is not NOTHING:
            report.facts["Result"] = written(trouble.result)
        if trouble.expected:
            report.facts["Expected"] = trouble.expected


def _illustrate(report: Report, trouble: Failure | Mishap, trial: Trial) -> None:
    from klondike_edu.display.pictures import to_html

    if report.mistake == slips.NOT_STARTED:
        return
    things = {name: value for step in trial.steps for name, value in step.values.items()}
    things = {name: value for name, value in things.items() if is_card(value) or are_cards(value)}
    chosen: Mapping[str, object] = getattr(trouble, "show", None) or {}
    if chosen.keys() - {"result", "expected"}:
        things = {}
    for label, thing in list({**things, **chosen}.items())[-MAX_PICTURES:]:
        is_own_choice = label not in ("result", "expected") and isinstance(thing, CardPile | Layout)
        if is_card(thing) or (are_cards(thing) and len(thing) <= 54) or is_own_choice:
            # A pile of the student's making may be too broken to draw.
            with contextlib.suppress(Mishap):
                picture = guarded(lambda t=thing: to_html(t), 1)  # type: ignore[misc]
                report.pictures[label[:1].upper() + label[1:].replace("_", " ")] = picture
