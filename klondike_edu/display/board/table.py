"""The cards: one widget with one state, because fifty-two widgets would be slow to change."""

from pathlib import Path

import traitlets

from klondike_edu.display.art import sprite
from klondike_edu.display.web_view import WebView, read_files


class Table(WebView):
    files = read_files(Path(__file__).parent / "web") | {"cards.svg": sprite()}
    scene = traitlets.Dict().tag(sync=True)
    four_colors = traitlets.Bool(False).tag(sync=True)
