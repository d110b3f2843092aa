"""Tries an object with many sequences of calls, and shows the shortest one that goes wrong.

The check describes the object by a plain value, its state, and says what each call gives there.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from klondike_edu.student_code.guard import student_line
from klondike_edu.teaching.checking.trial import NOTHING, Failure, Trial
from klondike_edu.teaching.feedback.transcript import assigned_names, renamed


class Refuses(NamedTuple):
    """As what a call gives: any sentence, or else None."""

    refuses: bool


class Call:
    """A step, what it `gives`, and the state `then`, if that is another one.

    It may give a value, `Refuses`, an error class, or an error whose message matters too.
    """

    def __init__(
        self,
        code: str,
        gives: Any = NOTHING,
        why: str = "",
        /,
        *,
        then: Any = NOTHING,
        mistake: str = "",
        **values: Any,
    ) -> None:
        self.code, self.gives, self.why = code, gives, why
        self.then, self.mistake, self.values = then, mistake, values
        self.raises = issubclass(gives if isinstance(gives, type) else type(gives), Exception)
        self.is_refused = then is NOTHING and self.raises
        self.is_question = then is NOTHING and gives is not NOTHING and not self.raises


Calls = Callable[[Any], Iterable[Call]]
Walk = list[tuple[int, Call]]  # Calls on object 0 and object 1. The first call on each makes it.


def check_calls(
    trial: Trial, starts: Sequence[Call], calls: Calls, *, walks: int = 24, length: int = 16
) -> None:
    """`starts` make an object, and `calls(state)` lists all that may be done with it next.

    Each call is tried on its own, and then in seeded sequences, some with two objects at once.
    """
    for walk in _walks(starts, calls, walks, length):
        if _goes_wrong(trial, walk):
            _report(trial, _shortest(trial, walk, starts, calls))


def _walks(starts: Sequence[Call], calls: Calls, walks: int, length: int) -> Iterator[Walk]:
    for start in starts:
        yield [(0, start), *_questions(0, start.then, calls) * 2]
        for call in _commands(start.then, calls):
            state = _after(call, start.then)
            yield [(0, start), (0, call), *_questions(0, state, calls)]
            for then in (
                _commands(state, calls) if start is starts[0] and state != start.then else ()
            ):
                yield [(0, start), (0, call), (0, then), *_questions(0, _after(then, state), calls)]
    dice = random.Random(0)
    for number in range(walks):
        walk: Walk = []
        states: dict[int, Any] = {}
        for _ in range(length):
            who = int(number % 3 == 2 and dice.random() < 0.4)
            if who in states:
                # Some faults show only after a question, and some only if nobody asks.
                options, asks = list(calls(states[who])), dice.random() < number % 2 * 0.4
                call = dice.choice([one for one in options if one.is_question == asks] or options)
            else:
                call = dice.choice(starts)
            walk.append((who, call))
            states[who] = _after(call, states.get(who))
        yield walk + [step for who in states for step in _questions(who, states[who], calls) * 2]


def _questions(who: int, state: Any, calls: Calls) -> Walk:
    return [(who, call) for call in calls(state) if call.is_question]


def _commands(state: Any, calls: Calls) -> list[Call]:
    """A check lists a call several times to have it chosen more often."""
    return [call for call in dict.fromkeys(calls(state)) if not call.is_question]


def _after(call: Call, state: Any) -> Any:
    return state if call.then is NOTHING else call.then


def _goes_wrong(trial: Trial, walk: Walk) -> bool:
    """If it does, the walk is cut after the call that failed."""
    try:
        _play(trial, walk)
    except (Failure, Exception):
        del walk[len(trial.steps) :]
        return True
    return False


def _play(trial: Trial, walk: Walk) -> None:
    trial.restore_answer()
    trial.case()
    names = frozenset[str]()  # Those of the second object.
    for who, call in walk:
        code = call.code
        if who != walk[0][0]:
            code = renamed(code, names := names | assigned_names(code))
        values: dict[str, Any] = {
            name: copy(v) if type(v) is list else v for name, v in call.values.items()
        }
        if call.gives is NOTHING:
            _allowed(trial, code, values)
        elif call.raises:
            kind = call.gives if isinstance(call.gives, type) else type(call.gives)
            said = str(trial.expect_error(code, kind, call.why, mistake=call.mistake, **values))
            if kind is not call.gives and said != str(call.gives):
                why = "The error is right, but its message is not the one that the sheet asks for."
                trial.fail(why, mistake="wrong message", result=said, expected=str(call.gives))
        elif isinstance(call.gives, Refuses):
            trial.expect_refusal(code, call.gives.refuses, call.why, mistake=call.mistake, **values)
        else:
            trial.expect(code, call.gives, call.why, mistake=call.mistake, **values)


def _allowed(trial: Trial, code: str, values: dict[str, Any]) -> None:
    try:
        trial.run(code, **values)
    except ValueError as error:
        if not ((line := student_line(error)) and line.text.startswith("raise ")):
            raise
        why = f"This call is allowed, but your code refused it, at `{line}`."
        trial.fail(why, mistake="refuses a good call")


def _shortest(trial: Trial, walk: Walk, starts: Sequence[Call], calls: Calls) -> Walk:
    def key(steps: Walk) -> str:
        return str([(who, call.code, call.values) for who, call in steps])

    seen = {key(walk)}
    while True:
        for other in _simpler(walk, starts, calls):
            anew = _anew(other, starts, calls)
            if _goes_wrong(trial, anew) and len(anew) <= len(walk) and key(anew) not in seen:
                seen.add(key(walk := anew))
                break
        else:
            return walk


def _simpler(walk: Walk, starts: Sequence[Call], calls: Calls) -> Iterator[Walk]:
    """With fewer steps, with a question that shows the fault sooner, or with plainer calls."""
    if len(alone := [step for step in walk if step[0] == walk[-1][0]]) < len(walk):
        yield alone
    for size in (8, 4, 1, 2):
        yield from (walk[:at] + walk[at + size :] for at in range(1, len(walk) - size))
    states: dict[int, Any] = {}
    for at, (who, call) in enumerate(walk):
        is_made = who in states
        if is_made and (at < len(walk) - 1 or not call.is_question):
            yield from ([*walk[:at], step] for step in _questions(who, states[who], calls))
        for other in calls(states[who]) if is_made else starts:
            if (other.code, other.values) == (call.code, call.values):
                break
            if not is_made or other.code.partition("(")[0] == call.code.partition("(")[0]:
                yield [*walk[:at], (who, other), *walk[at + 1 :]]
        states[who] = _after(call, states.get(who))


def _anew(walk: Walk, starts: Sequence[Call], calls: Calls) -> Walk:
    """The same steps with what they give now, or no steps if one of them can't be made."""
    anew: Walk = []
    states: dict[int, Any] = {}
    for who, old in walk:
        options = calls(states[who]) if who in states else starts
        call = next((c for c in options if (c.code, c.values) == (old.code, old.values)), None)
        if call is None:
            return []
        anew.append((who, call))
        states[who] = _after(call, states.get(who))
    return anew


def _report(trial: Trial, walk: Walk) -> None:
    """No step can be left out, so a step that should have no effect is the cause."""
    try:
        _play(trial, walk)
    except Failure as failure:
        earlier = [call for _, call in walk[:-1] if call.is_question or call.is_refused]
        if len({who for who, _ in walk}) > 1:
            failure.why += " This goes wrong only with two objects. Each one needs its own data."
            failure.mistake = "shared data"
        elif earlier and earlier[0].raises:
            failure.why += " A call that raises an error must change nothing."
            failure.mistake = "changes, then checks"
        elif earlier:
            failure.why += (
                f" This goes wrong only after `{earlier[0].code}`. That is a question, so it "
                "must not change what happens later."
            )
            failure.mistake = "a question changes something"
        raise
    trial.fail(
        "These steps went wrong once, and right the next time. Does your answer keep something "
        "outside its object, such as in a global name?",
        mistake="answer varies",
    )
