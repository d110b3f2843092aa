"""One try-out of a student's answer. Each step is real code, so a failure can be shown as run."""

import copy
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, NoReturn

import klondike_edu
from klondike_edu.student_code import anatomy
from klondike_edu.student_code.guard import Mishap, Printed
from klondike_edu.student_code.terminal import InputCalled
from klondike_edu.teaching.feedback.transcript import Step, written

Pictures = Mapping[str, object]

NOTHING: Any = object()  # None won't do for "no value": it is often the value in question.
_KIT = {name: value for name, value in vars(klondike_edu).items() if name in klondike_edu.__all__}


@dataclass(eq=False)
class Failure(BaseException):
    """Ends a trial. It is no Exception, so that a student's `except Exception` lets it by."""

    why: str
    mistake: str
    result: Any = NOTHING
    expected: str = ""
    show: Pictures | None = None


@dataclass
class Part:
    name: str
    points: float
    is_nested: bool
    is_over: bool = False
    trouble: Failure | Mishap | None = None
    trial: "Trial | None" = None


class Trial:
    """What a check is given. Its steps see the answer, under its name, and the kit's model.

    Keywords give a step its values: `trial.run("hand.add(card)", card=card)`. A report shows the
    steps since the last `case`, with those values written out and their cards as pictures.
    `mistake` is a few fixed words for the kind of failure, which a class summary counts.
    """

    def __init__(self, name: str, answer: Any, seconds: float) -> None:
        self.name = name
        self.seconds = seconds
        self.answer = answer
        self.steps: list[Step] = []
        self.printed = Printed()
        self.student_id = ""  # A check sets this if the task depends on who does it.
        self.parts: list[Part] = []
        self.given_up: dict[str, BaseException] = {}  # Parts that an earlier try couldn't end.
        self._names: dict[str, Any] = {}
        self.case()

    def case(self, code: str = "", /, **values: Any) -> Any:
        """Start afresh, forgetting the steps and names so far, and run the first step if given."""
        self.steps = []
        self._names = {**_KIT, self.name: self.answer}
        return self.run(code, **values) if code else None

    def run(self, code: str, /, **values: Any) -> Any:
        """Run statements, or return the value of an expression."""
        self.steps.append(Step.of(code, values))
        if self.given_up and self.open_part and self.open_part.name in self.given_up:
            raise self.given_up[self.open_part.name]
        self._names.update(values)
        self.printed.seek(0)
        self.printed.truncate()
        return eval(_compiled(code), self._names)

    @contextmanager
    def part(self, name: str, points: float = 1) -> Iterator[None]:
        """`with trial.part("the deal", points=4):` earns those points, or fails on its own."""
        self.parts.append(part := Part(name, points, is_nested=self.open_part is not None))
        try:
            yield
        except (Failure, Exception, SystemExit, InputCalled) as error:
            part.trouble = error if isinstance(error, Failure | Mishap) else Mishap(error)
            part.trial = copy.copy(self)  # As it stands now, for the report.
            part.trial.steps, part.trial.printed = list(self.steps), copy.copy(self.printed)
        part.is_over = True

    @property
    def open_part(self) -> Part | None:
        return next((part for part in self.parts if not part.is_over), None)

    def __getitem__(self, name: str) -> Any:
        """The value of a name that a step has set."""
        return self._names[name]

    def expect(
        self,
        code: str,
        expected: Any,
        why: str = "",
        /,
        *,
        mistake: str = "",
        show: Pictures | None = None,
        **values: Any,
    ) -> Any:
        """Fail unless the expression has this value. A list will do for a tuple, and vice versa."""
        result = self.run(code, **values)
        if not _same(result, expected):
            if expected is None and isinstance(result, bool):
                why, mistake = f"{why} Return `None` here, not `{result}`.", "True for None"
            show = {**(show or {}), "result": result, "expected": expected}
            self.fail(why, mistake=mistake, result=result, expected=written(expected), show=show)
        return result

    def expect_refusal(
        self,
        code: str,
        refuses: bool,
        why: str = "",
        /,
        *,
        mistake: str = "",
        show: Pictures | None = None,
        **values: Any,
    ) -> Any:
        """Fail unless the expression gives a reason in any words, or None if `refuses` is false."""
        result = self.run(code, **values)
        if result is not None and not (isinstance(result, str) and result.strip()):
            mistake = "True for None" if isinstance(result, bool) else "neither reason nor None"
            why = (
                f"A refusal is a sentence that says why not, or `None` when there is nothing "
                f"against it. `{written(result)}` is neither."
            )
        elif (result is not None) == refuses:
            return result
        elif result is not None and result.strip() == "None":
            why, mistake = (
                "Write `None` without quotes: in quotes it is a string.",
                "None in quotes",
            )
        expected = "a sentence that says why not" if refuses else "None"
        self.fail(why, mistake=mistake, result=result, expected=expected, show=show)

    def expect_error(
        self,
        code: str,
        error: type[Exception] | tuple[type[Exception], ...],
        why: str = "",
        /,
        *,
        mistake: str = "",
        show: Pictures | None = None,
        **values: Any,
    ) -> Exception:
        """Fail unless the step raises this kind of error, which is returned."""
        try:
            result = self.run(code, **values)
        except error as raised:
            return raised
        name = (error[0] if isinstance(error, tuple) else error).__name__
        if isinstance(result, Exception):
            why, mistake = "An error is raised, not returned: write `raise`.", "return for raise"
        why = why or f"This should raise `{name}`, but it went through."
        result = NOTHING if result is None else result
        self.fail(why, mistake=mistake, result=result, expected=f"{name} is raised", show=show)

    def require(self, condition: object, why: str, /, **details: Any) -> None:
        """Fail unless the condition holds. Takes the keywords of `fail`."""
        if not condition:
            self.fail(why, **details)

    def fail(
        self,
        why: str,
        /,
        *,
        mistake: str = "",
        result: Any = NOTHING,
        expected: str = "",
        show: Pictures | None = None,
    ) -> NoReturn:
        """End the trial. In `why`, `backticks` mark code, and cards such as 5♥ become pictures."""
        step = self.steps[-1].code.splitlines()[-1] if self.steps else ""
        mistake = mistake or (f"wrong {step}"[:60] if step else "wrong structure")
        why = why.strip() or "This doesn't give what the sheet asks for."
        raise Failure(why, mistake, result, expected, show)

    def defines(self, name: str) -> bool:
        """Did the student write this method or attribute, rather than inherit it from the kit?"""
        return name in anatomy.members(self.answer)

    def uses(self, thing: object, within: str = "") -> bool:
        """Does the answer, or a helper of the student's that it names, mention this?

        `thing` is a name such as "isinstance" or "_cards", or a class or function under any name.
        `within` narrows the search to one method.
        """
        start = anatomy.members(self.answer).get(within) if within else self.answer
        return anatomy.mentions(start, thing)


@lru_cache(maxsize=256)
def _compiled(code: str) -> CodeType:
    # The guard knows that "<string>" is not the student's code.
    try:
        return compile(code, "<string>", "eval")
    except SyntaxError:
        return compile(code, "<string>", "exec")


def _same(result: Any, expected: Any) -> bool:
    if any(value is None or isinstance(value, bool) for value in (result, expected)):
        return result is expected
    if isinstance(expected, list | tuple) and isinstance(result, list | tuple):
        return len(result) == len(expected) and all(map(_same, result, expected))
    if isinstance(expected, float) and isinstance(result, int | float):
        return math.isclose(result, expected, abs_tol=1e-9)
    return bool(expected == result)
