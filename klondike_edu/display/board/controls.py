"""The widgets around the table, and the buttons above it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from klondike_edu.display.board import advice, dealing, watching
from klondike_edu.display.board.session import Session
from klondike_edu.display.web_view import Box

SPEEDS = {f"{speed} / s": speed for speed in (0.5, 1, 2, 4, 8, 16)}


class Button(widgets.Button):  # type: ignore[misc]
    layout = style = None  # As for Box.


class Parts:
    """Makes a widget when it is first asked for. Later it is updated, and keeps the focus."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._made: dict[str, widgets.Widget] = {}
        self._actions: dict[str, Callable[..., object] | None] = {}

    def get(
        self, kind: type, name: str, action: Callable[..., object] | None = None, /, **state: Any
    ) -> Any:
        """A button's action is given the session, and any other's is given the new value."""
        self._actions[name] = None  # What is set here is nobody's choice.
        if name not in self._made:
            made = self._made[name] = kind(**state)
            if kind is Button:
                made.on_click(lambda _: self._act(name, self._session))
            made.observe(lambda change: self._act(name, change.new), "value")
        for trait, value in state.items():
            setattr(self._made[name], trait, value)
        self._actions[name] = action
        return self._made[name]

    def button(self, name: str, action: Callable[[Session], object], **state: Any) -> Any:
        return self.get(Button, name, action, **{"description": name} | state)

    def menu(
        self, name: str, options: dict[str, Any], value: object, action: Callable[[Any], object]
    ) -> Any:
        label = next(label for label in options if options[label] == value)
        state = {"description": name, "options": tuple(options), "value": label}
        return self.get(widgets.Dropdown, name, lambda label: action(options[label]), **state)

    def box(self, name: str, *children: widgets.Widget) -> Any:
        """A box that controls.css lays out. Each word of its name gives it a class."""
        classes = [f"k-{word}" for word in name.split()]
        return self.get(Box, name, children=children, _dom_classes=classes)

    def _act(self, name: str, argument: object) -> None:
        if action := self._actions[name]:
            self._session.run(partial(action, argument), asked=True)


def toolbar(session: Session, parts: Parts) -> list[widgets.Widget]:
    game, show, button = session.shown, session.show, parts.button
    always = [
        button("New game", dealing.new_game),
        button("Restart", dealing.restart),
        button("Undo", watching.undo, tooltip="Undo (U)", disabled=not game.can_undo),
        button("Redo", watching.redo, tooltip="Redo (R)", disabled=not game.can_redo),
    ]
    if show and show.controls:
        return [
            *always,
            button("Play", watching.toggle, description="Pause" if show.playing else "Play"),
            button("Step", watching.single_step),
            parts.menu("Speed", SPEEDS, show.speed, partial(setattr, show, "speed")),
            button("Stop", watching.stop, tooltip="Stop watching"),
        ]
    label = "Resume" if game.paused else "Pause"
    return [
        *always,
        button("Pause", watching.toggle_pause, description=label, disabled=game.won),
        button("Hint", advice.give_hint, tooltip="Light up a good move (H)"),
        button("Can I still win?", advice.can_i_win, tooltip="Ask the solver"),
    ]
