"""The buttons above the table, and those that come with a message."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from klondike_edu.display.board import advice, dealing, gestures, watching
from klondike_edu.display.board.session import Action, Session
from klondike_edu.display.web_view import Box

SPEEDS = (0.5, 1, 2, 4, 8, 16)


class Button(widgets.Button):  # type: ignore[misc]
    layout = style = None  # As for Box.


def button(label: str, action: Action, icon: str = "", tip: str = "") -> Button:
    made = Button(description=label, icon=icon, tooltip=tip or label)
    made.on_click(lambda _: action())
    return made


def box(name: str, *children: widgets.Widget) -> Box:
    """A box that controls.css lays out."""
    return Box(children, _dom_classes=[f"k-{name}"])


class Toolbar:
    def __init__(self, session: Session, toggle_panel: Callable[[str], None]) -> None:
        self._session = session
        self._watch_controls: list[widgets.Widget] = []
        self._undo = self._button("Undo", gestures.undo, "undo", "Undo (U)")
        self._redo = self._button("Redo", gestures.redo, "redo", "Redo (R)")
        self._pause = self._button("Pause", gestures.toggle_pause, "pause")
        self._left = [
            self._button("New game", dealing.new_game, "plus"),
            self._button("Restart", dealing.restart, "fast-backward"),
            self._undo,
            self._redo,
        ]
        self._middle = [
            self._pause,
            self._button("Hint", advice.give_hint, "lightbulb", "Light up a good move (H)"),
            self._button("Can I still win?", advice.can_i_win, tip="Ask the solver"),
        ]
        self._right = [
            button(name, partial(toggle_panel, name), icon)
            for name, icon in [("Watch", "eye"), ("Scores", "trophy"), ("Settings", "cog")]
        ]
        self.widget = box("toolbar")

    def refresh(self) -> None:
        """Only what differs from before is sent to the browser."""
        game, show = self._session.game, self._session.show
        self._undo.disabled = not game.can_undo
        self._redo.disabled = not game.can_redo
        self._pause.disabled = game.won
        _relabel(self._pause, *(("Resume", "play") if game.paused else ("Pause", "pause")))
        middle = self._middle
        if show and show.controls:
            middle = self._watch_controls = self._watch_controls or self._make_watch_controls()
            _relabel(middle[0], *(("Pause", "pause") if show.playing else ("Play", "play")))
            show.speed = middle[2].value
        self.widget.children = (*self._left, *middle, *self._right)

    def _make_watch_controls(self) -> list[widgets.Widget]:
        speeds = [(f"{speed} / s", speed) for speed in SPEEDS]
        speed = widgets.Dropdown(options=speeds, value=2, description="Speed")
        speed.add_class("k-speed").observe(lambda _: self._session.run(self.refresh), "value")
        return [
            self._button("Play", watching.toggle, "play"),
            self._button("Step", watching.single_step, "step-forward"),
            speed,
            self._button("Stop", watching.stop, "stop", "Stop watching"),
        ]

    def _button(
        self, label: str, action: Callable[[Session], object], icon: str = "", tip: str = ""
    ) -> Button:
        return button(label, partial(self._session.run, partial(action, self._session)), icon, tip)


class Offers:
    """The buttons that answer the message, such as Finish."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._buttons: dict[str, Button] = {}
        self.widget = box("offers")

    def refresh(self) -> None:
        labels = list(self._session.offers)
        for label in labels:
            if label not in self._buttons:
                take = partial(self._session.run, partial(self._take, label))
                self._buttons[label] = button(label, take)
        self.widget.children = tuple(self._buttons[label] for label in labels)

    def _take(self, label: str) -> None:
        if action := self._session.offers.get(label):  # It may have lapsed since the click.
            action()


def _relabel(control: Button, label: str, icon: str) -> None:
    if control.description != label:
        with control.hold_sync():
            control.description, control.tooltip, control.icon = label, label, icon
