"""A question to answer before running the next cell."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase

# Plain HTML with see-through colours: it needs no kernel, no trust and no particular theme.
_FRAME = (
    "max-width:46em;margin:4px 0;padding:12px 16px;border-left:4px solid #3b82f6;"
    "border-radius:6px;background-color:rgba(59,130,246,0.08)"
)
_CHOICE = "margin:6px 0;border:1px solid rgba(128,128,128,0.5);border-radius:6px"
# A click must not select this cell, or the next Shift+Enter would run it again and not go on.
_KEEP_PLACE = 'onmousedown="event.preventDefault()"'
_SUMMARY = "padding:7px 12px;cursor:pointer"
_RIGHT = "padding:8px 12px;background-color:rgba(34,197,94,0.2)"
_WRONG = "padding:8px 12px;background-color:rgba(245,158,11,0.2)"


@dataclass(frozen=True, repr=False)
class Prediction:
    question: str
    choices: dict[str, str]
    answer: str

    def __repr__(self) -> str:
        lettered = zip(ascii_uppercase, self.choices, strict=False)
        return "\n".join([f"Predict: {self.question}", *(f"  {a}. {b}" for a, b in lettered)])

    def _repr_html_(self) -> str:
        parts = [f"<div><b>Predict.</b> {_as_html(self.question)}</div>"]
        for choice, why in self.choices.items():
            right = choice == self.answer
            verdict, style = ("✓ Right.", _RIGHT) if right else ("✗ Not quite.", _WRONG)
            parts.append(
                f'<details style="{_CHOICE}"><summary style="{_SUMMARY}">{_as_html(choice)}'
                f'</summary><div style="{style}"><b>{verdict}</b> {_as_html(why)}</div></details>'
            )
        parts.append("<small>Make up your mind, then click your answer.</small>")
        return f'<div style="{_FRAME}" {_KEEP_PLACE}>{"".join(parts)}</div>'


def predict(question: str, choices: Mapping[str, str], answer: str) -> Prediction:
    """Ask a question. Clicking a choice says whether it is the answer, and why.

    `choices` maps each choice to its explanation. Text in `backticks` is shown as code.

    >>> predict("Is `[] is []`?", {"Yes": "They are two lists.", "No": "Two lists."}, answer="No")
    Predict: Is `[] is []`?
      A. Yes
      B. No
    """
    if not isinstance(choices, Mapping) or not 2 <= len(choices) <= len(ascii_uppercase):
        raise ValueError('Give 2 to 26 choices, each with its reason: {"Yes": "why", "No": "why"}.')
    if answer not in list(choices):
        raise ValueError(f"The answer {answer!r} must be one of the choices: {list(choices)}.")
    texts = {str(choice): str(why) for choice, why in choices.items()}
    return Prediction(str(question), texts, str(answer))


def _as_html(text: str) -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))
    # A dollar sign in an element of its own can't start a formula.
    return text.replace("$", "<span>$</span>").replace("\n", "<br>")
