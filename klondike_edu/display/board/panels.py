"""What unfolds from the toolbar: the settings, the best scores, and whom to watch."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from klondike_edu.display.board import advice, dealing, scores, watching
from klondike_edu.display.board.controls import Parts
from klondike_edu.display.board.session import Session
from klondike_edu.model.values import require
from klondike_edu.model.variant import Klondike
from klondike_edu.players.greedy import GreedyPlayer
from klondike_edu.players.look_ahead import LookAheadPlayer
from klondike_edu.players.player import Player, RandomPlayer
from klondike_edu.players.smart import SmartPlayer
from klondike_edu.storage.saved_games import SCORINGS, VARIANTS

OPTIONS = {"winnable": "Winnable deals only", "four_colors": "Four colours"}


class Panels:
    """At most one is open. It is built as it opens, so a folded panel costs nothing."""

    def __init__(self, session: Session, parts: Parts, player: Player | None) -> None:
        self._session, self._parts, self._player = session, parts, player
        self._first_rules = session.game.rules  # The student's own classes stay on offer.
        self._builders = {"Watch": self._watch, "Scores": self._scores, "Settings": self._settings}
        self._built_for: object = None
        self.open: str | None = None

    def buttons(self) -> list[widgets.Widget]:
        def toggle(name: str, _: Session) -> None:
            self.open = None if name == self.open else name

        return [self._parts.button(name, partial(toggle, name)) for name in self._builders]

    def refresh(self) -> None:
        state = self.open and (self.open, self._session.dealt_at, self._session.next_rules)
        if state != self._built_for:
            self._built_for = state
            self._parts.box("panel", *(self._builders[self.open]() if self.open else ()))

    def _button(self, label: str, action: Callable[[Session], object]) -> Any:
        def act_and_fold(session: Session) -> None:
            action(session)
            self.open = None

        return self._parts.button(label, act_and_fold)

    def _settings(self) -> list[widgets.Widget]:
        session, parts, rules = self._session, self._parts, self._session.next_rules

        def menu(rule: str, label: str, options: dict[str, Any]) -> Any:
            change = partial(dealing.change_rule, session, rule)
            return parts.menu(label, options, getattr(rules, rule), change)

        def tick(label: str, value: bool, change: Callable[..., None], name: str) -> Any:
            state = {"value": value, "description": label, "indent": False}
            return parts.get(widgets.Checkbox, label, partial(change, session, name), **state)

        options = session.options
        redeals = {str(count): count for count in sorted({*range(11), rules.redeals or 0})}
        optional = {
            "draw": menu("draw", "Cards per draw", {str(count): count for count in range(1, 25)}),
            "redeals": menu("redeals", "Redeals", {"No limit": None, **redeals}),
            "jokers": menu("jokers", "Cards", {"52": 0, "54, with jokers": 2}),
            "auto_flip": tick("Automatic flip", rules.auto_flip, dealing.change_rule, "auto_flip"),
        }
        choices = parts.box(
            "choices",
            menu("variant", "Game", self._named("variant", VARIANTS)),
            menu("scoring", "Scoring", self._named("scoring", SCORINGS)),
            *(optional[rule] for rule in optional if rule in rules.variant.settings),
            *(tick(OPTIONS[name], on, dealing.change_option, name) for name, on in options.items()),
        )
        return [choices, *self._rows()]

    def _row(self, kind: type, name: str, actions: dict[str, Any], **state: Any) -> Any:
        """A field, and the buttons whose actions are given its value."""
        field = self._parts.get(kind, name, description=name, **state)

        def use(label: str, session: Session) -> None:
            actions[label](session, field.value)

        buttons = [self._button(label, partial(use, label)) for label in actions]
        return self._parts.box(f"row {name.lower()}", field, *buttons)

    def _rows(self) -> Iterator[widgets.Widget]:
        number = str(self._session.game.deal or "")
        yield self._row(widgets.Text, "Deal number", {"Deal": _deal}, value=number)
        names = sorted(path.name for path in Path().glob("*.json"))[:100]
        # With continuous updates, a click on Save could overtake the last letters.
        state = {"placeholder": dealing.USUAL_FILE, "options": names, "continuous_update": False}
        actions = {"Save": dealing.save, "Load": dealing.load}
        yield self._row(widgets.Combobox, "File", actions, **state)
        games = enumerate(dealing.unfinished_games(self._session), start=1)
        files = [(f"{place}. {dealing.summary(record)}", file) for place, (file, record) in games]
        if files:
            state = {"options": files, "index": 0}
            yield self._row(widgets.Dropdown, "Unfinished", {"Play it": dealing.resume}, **state)

    def _named(self, rule: str, kits: Mapping[str, object]) -> dict[str, Any]:
        """The kit's choices, and any of the student's own that this board has had."""
        had = [getattr(rules, rule) for rules in (self._first_rules, self._session.next_rules)]
        values = [*kits.values(), *had]
        return {type(one).__name__.removesuffix("Scoring") or "Scoring": one for one in values}

    def _scores(self) -> list[widgets.Widget]:
        tables = scores.tables(self._session.game.rules)
        return [self._parts.get(widgets.HTML, "tables", value=tables)]

    def _watch(self) -> list[widgets.Widget]:
        players: list[Player] = [RandomPlayer()]
        if self._session.game.rules.variant == Klondike():
            players = [LookAheadPlayer(), SmartPlayer(), GreedyPlayer(), *players]
        if self._player is not None:
            players = [self._player, *(p for p in players if type(p) is not type(self._player))]
        return [
            self._parts.get(widgets.Label, "on", value="Play on from here (no best score):"),
            *(
                self._button(type(player).__name__, partial(watching.watch_player, player=player))
                for player in players
            ),
            self._button("The solver", partial(advice.can_i_win, watch=True)),
            self._parts.get(widgets.Label, "again", value="From the first move:"),
            self._button("Replay this game", watching.replay),
        ]


def _deal(session: Session, text: str) -> None:
    digits = re.sub(r"[#,\s]", "", text)
    require(digits.isdecimal(), "A deal", "a whole number, such as 7", text[:30])
    dealing.new_game(session, int(digits))
