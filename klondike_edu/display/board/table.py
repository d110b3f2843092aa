"""The cards: one widget with one state, because fifty-two widgets would be slow to change."""

import json
from pathlib import Path

import traitlets

from klondike_edu.display.art import sprite
from klondike_edu.display.web_view import WebView, read_files


class Table(WebView):
    files = read_files(Path(__file__).parent / "web") | {"cards.svg": sprite()}
    # It travels as text, because ipywidgets walks through every part of a dict, at both ends.
    scene = traitlets.Dict().tag(sync=True, to_json=lambda scene, _: json.dumps(scene))
    four_colors = traitlets.Bool(False).tag(sync=True)
