"""The cards: one widget with one state, because fifty-two widgets would be slow to change."""

import re
from pathlib import Path

import anywidget
import traitlets

from klondike_edu.display.art import sprite

WEB = Path(__file__).parent / "web"
MODULES = (
    "words",
    "art",
    "layout",
    "cards",
    "panel",
    "link",
    "hand",
    "pointer",
    "keyboard",
    "win",
    "main",
)


def _script() -> str:
    """A widget is given one module, so ours are joined, less their imports of one another."""
    text = "\n".join((WEB / f"{name}.js").read_text(encoding="utf-8") for name in MODULES)
    return re.sub(r'^import .* from "\./\w+\.js";$', "", text, flags=re.MULTILINE)


class Table(anywidget.AnyWidget):
    _esm = _script()
    _css = "\n".join(
        (WEB / name).read_text(encoding="utf-8") for name in ("table.css", "controls.css")
    )

    art = traitlets.Unicode(sprite()).tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    four_colors = traitlets.Bool(False).tag(sync=True)

    def __repr__(self) -> str:
        return "<The cards of a Klondike board>"
