"""A widget that is drawn by a folder of ES modules and style sheets, with no build step."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets


class Box(widgets.Box):  # type: ignore[misc]
    layout = None  # Style sheets do this, and a Layout is one more widget for the browser to start.


class Loader(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    layout = None
    files = traitlets.Dict().tag(sync=True)
    owner = traitlets.Unicode().tag(sync=True)


class WebView(Box):
    """Calls `render` in the main.js of `files`, with this widget as its model.

    An anywidget whose script hasn't started within two seconds, as on a busy page, drops every
    later message. So the traits and messages belong to this plain box, which has no such limit,
    and the anywidget inside only brings the files.
    """

    files: dict[str, str]

    def __init__(self, **traits: Any) -> None:
        super().__init__(_dom_classes=["k-view"], **traits)
        loader = Loader(files=self.files, owner=self.model_id)
        # A message waits for the script. That holds back the page's other work, and if the two
        # seconds do run out, it is all that fails.
        loader.send({})
        self.children = [loader]


def read_files(folder: Path) -> dict[str, str]:
    paths = sorted([*folder.glob("*.js"), *folder.glob("*.css")])
    return {path.name: path.read_text(encoding="utf-8") for path in paths}
