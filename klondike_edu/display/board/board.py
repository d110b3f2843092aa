"""The board: a table with its controls, kept in step with a game."""

import json
import time
from pathlib import Path

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from klondike_edu.display.art import pictures
from klondike_edu.display.board import gestures, scene
from klondike_edu.display.board.controls import Parts, toolbar
from klondike_edu.display.board.panels import Panels
from klondike_edu.display.board.session import Session
from klondike_edu.display.html import join, tag
from klondike_edu.display.web_view import Box, WebView, read_files
from klondike_edu.model.game import Game
from klondike_edu.players.player import Player

FRAME_SECONDS = 0.03
WIDGET = "application/vnd.jupyter.widget-view+json"  # ipywidgets 7 has no method that gives this.
# A saved notebook keeps no widget, and JupyterLab shows "model not found" in its place. This output
# goes before the board's, is saved, and puts better words there.
STAND_IN = """<style class="k-stand-in">
.jp-OutputArea-child:has(.k-stand-in) + * > .jp-OutputArea-output:not(:has(> *)) {
  visibility: hidden;
  &::before { visibility: visible; content: "If no board appears here, run this cell." }
}</style>"""


class Table(WebView):
    """The cards: one widget with one state, because fifty-two widgets would be slow to change."""

    files = read_files(Path(__file__).parent / "web") | {"pictures.json": json.dumps(pictures())}
    scene = traitlets.Unicode().tag(sync=True)  # JSON, as ipywidgets would walk through a dict.


class Board(Box):
    """What play() returns."""

    def __init__(self, session: Session, player: Player | None, xray: bool) -> None:
        self._session, self._parts = session, Parts(session)
        self._panels = Panels(session, self._parts, player)
        self._answered: dict[str, int] = {}  # For each view, the last of its requests to be met.
        self._quiet_until = 0.0
        self._shown_by_cell: int | None = None
        self._table = Table(scene=self._scene())
        box = self._parts.box
        parts = [box("game", box("toolbar"), box("stage", box("panel"), self._table))]
        if xray:
            from klondike_edu.display.xray import XRay

            panel = XRay(session.game)
            session.recording = panel.recording
            parts.append(box("beside", panel))
        super().__init__(parts, _dom_classes=["klondike-frame"])
        self._table.on_msg(lambda _table, request, _buffers: self._receive(request))
        session.on_refresh = self._refresh
        session.refresh()

    @property
    def game(self) -> Game:
        """The game that is on the board."""
        return self._session.game

    def _receive(self, request: scene.Data) -> None:
        def handle() -> None:
            self._answered[request["view"]] = request["number"]
            if request["do"] == "fold":
                self._panels.open = None
            gestures.handle(self._session, request)

        self._session.run(handle, asked=request.get("do") not in ("look", "settle"))

    def _refresh(self, by_code: bool) -> None:
        # Jupyter drops messages that come too fast, as they would from a loop of moves in a cell.
        # So some of those are left out, and the page is told to ask at once how the loop ended.
        if by_code and time.monotonic() < self._quiet_until:
            return
        self._quiet_until = time.monotonic() + FRAME_SECONDS if by_code else 0
        self._table.scene = self._scene(hurried=by_code)
        self._parts.box("toolbar", *toolbar(self._session, self._parts), *self._panels.buttons())
        self._panels.refresh()

    def _scene(self, hurried: bool = False) -> str:
        session, game, status = self._session, self._session.shown, self._session.status()
        html = {
            "figures": scene.figures(game, session.net.score),
            "banner": scene.banner(game, session.net.score),
            "offers": join(tag("button", label) for label in status.offers),
        }
        state = {
            "html": html,
            "piles": session.net.piles,
            "variant": str(game.rules.variant),
            "stage": scene.stage(game),
            "fourColors": session.options["four_colors"],
            "message": status.text,
            "tone": status.tone,
            "lit": status.lit,
            "said": session.said,
            "revision": session.revision,
            "dealtAt": session.dealt_at,
            "answered": self._answered,
            "timer": ("look", 0) if hurried else gestures.timer(session),
        }
        return json.dumps(state)

    def _ipython_display_(self) -> None:
        # play() shows the board at once, so that `board = play()` has one. When play() ends its
        # cell, Jupyter then asks for it again.
        cell = getattr(get_ipython(), "execution_count", None)
        if cell is None or cell != self._shown_by_cell:
            self._shown_by_cell = cell
            view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
            display({"text/html": STAND_IN}, {"text/plain": repr(self), WIDGET: view}, raw=True)

    def __repr__(self) -> str:
        return "<A Klondike board. Run this cell in JupyterLab to play on it.>"
