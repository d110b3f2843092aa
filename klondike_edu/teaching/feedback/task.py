"""One student's own task, in words and pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from klondike_edu.teaching.feedback.report import prose

Words = str | Sequence[str | Mapping[str, object]]  # Paragraphs, and rows of labelled pictures.

_BOX = "border-left:4px solid #3b82f6;padding:4px 12px;margin:4px 0;line-height:1.6;max-width:760px"
_PICTURE = "display:inline-block;vertical-align:top;margin:4px 28px 4px 0"


@dataclass(frozen=True, repr=False)
class Task:
    words: Sequence[str | Mapping[str, object]]
    student_id: str = ""  # Empty if the words say why there is no task.
    seed: str = ""

    @property
    def _heading(self) -> str:
        seed = f', from the set "{self.seed}"' if self.seed else ""
        return f"The task for {self.student_id}{seed}" if self.student_id else "No task yet"

    def __repr__(self) -> str:
        from klondike_edu.display.pictures import to_text

        lines = [self._heading]
        for item in self.words:
            if isinstance(item, str):
                lines.append(item)
            else:
                lines += [f"    {label}: {to_text(thing)}" for label, thing in item.items()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from klondike_edu.display.pictures import to_html

        parts = [f"<div><b>{escape(self._heading)}</b></div>"]
        for item in self.words:
            if isinstance(item, str):
                parts.append(f'<div style="margin-top:8px">{prose(item)}</div>')
            else:
                parts += [
                    f'<div style="{_PICTURE}"><div>{escape(label)}</div>{to_html(thing)}</div>'
                    for label, thing in item.items()
                ]
        return f'<div class="klondike-task" style="{_BOX}">{"".join(parts)}</div>'
