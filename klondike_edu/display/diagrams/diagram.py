"""What the three kinds of diagram have in common: a Mermaid form and a text form."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

# What Mermaid would read as syntax, HTML, mathematics or a directive.
_SYNTAX = r"""[#;<>&%$\\]|(?<=wrap):|(?<=direction)\s"""
_MARKDOWN = r"""["`*_~:{}\[\]()|@]|^[-+]|(?<=\d)\.(?=\s)"""


@dataclass(frozen=True, repr=False)
class Diagram:
    """JupyterLab draws `mermaid`. A terminal, a code host and print() show `text`."""

    mermaid: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/vnd.mermaid": self.mermaid, "text/plain": self.text}


def mermaid(kind: str, title: str, lines: list[str], settings: Mapping[str, object]) -> str:
    head = [f"%%{{init: {json.dumps(settings)}}}%%", kind, f"accTitle: {title}"]
    return "\n".join(head + lines)


def escape(text: str, markdown: bool = True) -> str:
    """Make Mermaid show the text as it is. Only sequence diagrams don't read Markdown.

    >>> escape("__init__")
    '#95;#95;init#95;#95;'
    """
    special = f"{_SYNTAX}|{_MARKDOWN}" if markdown else _SYNTAX
    # Even escaped, $$ starts a formula.
    text = text.replace("$$", "$\N{WORD JOINER}$\N{WORD JOINER}")
    return re.sub(special, lambda match: f"#{ord(match[0])};", text)
