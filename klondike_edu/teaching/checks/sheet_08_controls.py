"""The checks of exercises/08_controls.ipynb."""

import re
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import ipywidgets

from klondike_edu.teaching.authoring import Trial, exercise


def _widget(trial: Trial, code: str, kind: str) -> Any:
    widget = trial.run(code)
    why = f"`{code}` should be a `widgets.{kind}`."
    trial.require(isinstance(widget, getattr(ipywidgets, kind)), why, result=widget)
    trial.steps.pop()
    return widget


def _change(trial: Trial, code: str) -> None:
    """Run a step that calls the student's callbacks, and explain one that can't be called."""
    try:
        trial.run(code)
    except RecursionError:
        why = (
            "Your callbacks call each other without end. Does an observer change the game? The "
            "game then calls it again. Let an observer only look, and leave changes to the click."
        )
        trial.fail(why, mistake="observer changes the game")
    except TypeError as error:
        if not re.search("is not callable|positional argument", str(error)):
            raise
        why = (
            f"A callback couldn't be called: {error}. Pass each one with no brackets after its "
            "name. An observer needs a parameter for the game, and a click's one for the button."
        )
        trial.fail(why, mistake="bad callback")


def _noting_callbacks(check: Callable[[Trial], None]) -> Callable[[Trial], None]:
    """Button.click would swallow a callback's error, so note what each button is given."""

    def on_click(button: Any, callback: object, remove: bool = False) -> None:
        others = [one for one in getattr(button, "noted_callbacks", []) if one != callback]
        button.noted_callbacks = others if remove else [*others, callback]

    def noting(trial: Trial) -> None:
        with patch.object(ipywidgets.Button, "on_click", on_click):
            check(trial)

    return noting


def _click(trial: Trial, code: str) -> None:
    """Click a button so that an error in its callback reaches the report."""
    button = _widget(trial, code, "Button")
    callbacks = getattr(button, "noted_callbacks", [])
    why = (
        "The button has no function to call. Give `on_click` one, with no brackets after its name."
    )
    trial.require(callbacks and all(map(callable, callbacks)), why, mistake="no callback")
    trial.require(not button.disabled, "The button is disabled, so a player couldn't click it.")
    button.click = lambda: [callback(button) for callback in callbacks]
    _change(trial, f"{code}.click()")


@exercise(
    "BestScore",
    methods=["__init__"],
    hints=[
        "Write a method that takes a game, and compares `game.score` with `self.best`.",
        "In `__init__`, subscribe that method: `game.subscribe(self.refresh)`, with no call.",
        "Start `best` at the game's present score, which may be below 0.",
    ],
)
def best_score(trial: Trial) -> None:
    ace, other_ace, undo = 'game.move("AS spades")', 'game.move("AH hearts")', "game.undo()"
    for scoring in ["Standard", "Vegas"]:
        trial.case(f"game = Game(deal=1, rules=Rules(scoring={scoring}Scoring()))")
        trial.run("watcher = BestScore(game)")
        best = trial["game"].score
        trial.expect("watcher.best", best, "At first, the best score is the game's present score.")
        trial.steps.pop()
        # Nobody looks at `best` between the second ace and its undo: only an observer sees that.
        for steps in [[ace], [undo], [ace, other_ace, undo], ["game.restart()"], [ace]]:
            for step in steps:
                _change(trial, step)
                best = max(best, trial["game"].score)
            why = f"The score is now {trial['game'].score}, and the highest it has been is {best}."
            trial.expect("watcher.best", best, why)
            trial.steps.pop()
    trial.case("game = Game(deal=1, rules=Rules(scoring=StandardScoring()))")
    trial.run(ace)
    trial.run("watcher, other = BestScore(game), BestScore(Game(deal=2))")
    trial.expect("watcher.best", 15, "This game already had 15 points when the watcher was made.")
    trial.run(other_ace)
    trial.expect("watcher.best, other.best", (30, 0), "Each watcher follows its own game.")


@exercise(
    "pause_button",
    hints=[
        "`on_click(toggle(button))` calls `toggle` at once. What should `on_click` be given?",
        "Let `toggle` change only the game. Set the description in a function `refresh(game)`.",
        "Subscribe `refresh` to the game, and call it once yourself before you return the button.",
    ],
)
@_noting_callbacks
def pause_button(trial: Trial) -> None:
    for paused in [False, True]:
        trial.case("game = Game(deal=1)")
        if paused:
            trial.run("game.pause()")
        trial.run("button = pause_button(game)")
        why = "`pause_button` gave back `None`. Is `return` missing?"
        trial.require(trial["button"] is not None, why, mistake="missing return")
        _widget(trial, "button", "Button")
        why = "Making the button must not pause or resume the game. Is a callback called too soon?"
        trial.expect("game.paused", paused, why, mistake="callback called at once")
        _expect_description(trial, paused, "The button must be right from the start.")
        for by_click in [True, True, False, True, False]:
            paused = not paused
            if by_click:
                _click(trial, "button")
                why = "A click pauses a running game, and resumes a paused one."
                trial.expect("game.paused", paused, why)
                trial.steps.pop()
            else:
                _change(trial, "game.pause()" if paused else "game.resume()")
            _expect_description(
                trial, paused, "The button must follow the game, whoever changes it."
            )
    trial.case("game = Game(deal=1)")
    trial.run("button, other = pause_button(game), pause_button(Game(deal=2))")
    trial.run('game.move("draw")')
    _expect_description(trial, False, "A move doesn't pause the game.")
    _click(trial, "other")
    _expect_description(trial, False, "Each button belongs to its own game.")


def _expect_description(trial: Trial, paused: bool, why: str) -> None:
    trial.expect("button.description", "Resume" if paused else "Pause", why, mistake=why)
    trial.steps.pop()


@exercise(
    "Tally",
    methods=["add", "subscribe", "unsubscribe"],
    hints=[
        "Make the list of observers in `__init__`. A list has `append` and `remove`.",
        "In `add`, change the count first, and then call `observer(self)` for each observer.",
        "Removing from a list while you loop over it skips an item. Loop over `list(...)`, a copy.",
    ],
)
def tally(trial: Trial) -> None:
    trial.case("tally = Tally()")
    trial.expect("tally.count", 0, "A tally starts at 0.")
    trial.run("tally.add(2)")
    trial.run("tally.add(3)")
    trial.expect("tally.count", 5, "`add` adds to the count.")

    _start_tally(trial)
    trial.run("tally.subscribe(first)")
    trial.expect("heard", [], "Subscribing calls nobody: nothing has changed yet.")
    trial.run("tally.add(2)")
    trial.expect("heard", ["first 2"], "Call the observer once, after the count has changed.")
    trial.run("tally.subscribe(second)")
    trial.run("tally.add(1)")
    why = "Call every observer, in the order in which they subscribed."
    trial.expect("heard", ["first 2", "first 3", "second 3"], why)

    for leaves, stays in [("first", "second"), ("second", "first")]:
        _start_tally(trial)
        trial.run("tally.subscribe(first)")
        trial.run("tally.subscribe(second)")
        trial.run(f"tally.unsubscribe({leaves})")
        trial.run("tally.add(1)")
        trial.expect("heard", [f"{stays} 1"], f"Only `{leaves}` has unsubscribed.")

    trial.case("tally, heard = Tally(), []")
    trial.run("tally.subscribe(heard.append)")
    trial.run("tally.unsubscribe(heard.append)")
    trial.run("tally.add(1)")
    why = (
        "A method has unsubscribed, but was still called. Python makes a new object each time that "
        "you name a method, so compare observers with `==`, and not with `is`."
    )
    trial.expect("len(heard)", 0, why, mistake="a method can't unsubscribe")

    _start_tally(trial)
    trial.run("tally.subscribe(first)")
    trial.run("Tally().add(1)")
    trial.expect("heard", [], "Each tally has its own observers.")

    _start_tally(trial)
    trial.run('def once(tally):\n    heard.append("once")\n    tally.unsubscribe(once)')
    trial.run("tally.subscribe(once)")
    trial.run("tally.subscribe(second)")
    trial.run("tally.add(1)")
    trial.run("tally.add(1)")
    why = "When an observer unsubscribes during its call, the next one must still be called."
    trial.expect("heard", ["once", "second 1", "second 2"], why, mistake="skips an observer")


def _start_tally(trial: Trial) -> None:
    trial.case("tally, heard = Tally(), []")
    for name in ["first", "second"]:
        trial.run(f'def {name}(tally):\n    heard.append(f"{name} {{tally.count}}")')


@exercise(
    "MovePicker",
    methods=["__init__"],
    hints=[
        "Follow the lesson's `Panel`: make the widgets, connect the callbacks, then refresh once.",
        "The click's callback is one line: it hands `self.menu.value` to the game.",
        "`refresh` lists each `str(move)`, and sets `options`, `value` and `disabled` from that.",
    ],
)
@_noting_callbacks
def move_picker(trial: Trial) -> None:
    trial.case("game = Game(deal=1)")
    trial.run("picker = MovePicker(game)")
    menu = _widget(trial, "picker.menu", "Dropdown")
    button = _widget(trial, "picker.button", "Button")
    children = _widget(trial, "picker.box", "Box").children
    trial.require(
        menu in children and button in children, "`box` must hold the menu and the button."
    )
    _expect_picker(trial, "The picker must be right from the start.")
    for made, move in enumerate(["AS spades", "draw"], start=1):
        trial.run("picker.menu.value = move", move=move)
        trial.expect("game.move_count", made - 1, "Choosing a move doesn't make it: a click does.")
        trial.steps.pop()
        _click(trial, "picker.button")
        why = "A click makes the chosen move, once."
        trial.expect("[str(move) for move in game.history[n:]]", [move], why, n=made - 1)
        trial.steps.pop()
        _expect_picker(trial, "The picker must show the new position.")
    for step in ['game.move("AH hearts")', "game.undo()", "game.pause()", "game.resume()"]:
        _change(trial, step)
        _expect_picker(trial, "The picker must follow the game, whoever changes it.")
    why = "Change the widgets that are on the page. New ones wouldn't be seen."
    trial.require(trial["picker"].menu is menu and trial["picker"].button is button, why)
    trial.case('game = Game.from_position("table1: AH")')
    trial.run("picker, other = MovePicker(game), MovePicker(Game(deal=2))")
    _click(trial, "picker.button")
    trial.expect("game.won", True, "A click makes the chosen move in the picker's own game.")
    _expect_picker(trial, "A won game has no legal moves.")


def _expect_picker(trial: Trial, why: str) -> None:
    moves = [str(move) for move in trial["game"].legal_moves()]
    for code, expected, rule in [
        ("picker.menu.options", moves, "The menu lists the legal moves, as text."),
        ("picker.menu.value", moves[0] if moves else None, "The first move is chosen."),
        ("picker.button.disabled", not moves, "The button is disabled just when there is no move."),
    ]:
        trial.expect(code, expected, f"{why} {rule}")
        trial.steps.pop()
