"""The checks of the steps in lesson 08."""

from klondike_edu.teaching.authoring import exercise


@exercise("Bell", hints=["Loop over `self._observers`. Call each one with `self`."])
def bell(trial):
    trial.case("bell = Bell()\nfirst, second = [], []")
    trial.run("bell.subscribe(first.append)\nbell.subscribe(second.append)")
    why = "Pass the bell, `self`, to each observer, and nothing else."
    try:
        trial.run("bell.ring()")
    except TypeError as error:
        if "list.append()" not in str(error):
            raise
        trial.fail(why)
    trial.expect("len(first), len(second)", (1, 1), "One ring calls each observer once.")
    trial.expect("first[0] is bell", True, why)


NO_BRACKETS = "Brackets call the method now. Pass the method itself."


@exercise("ChangeCounter", hints=[NO_BRACKETS])
def change_counter(trial):
    try:
        trial.case("game = Game(deal=1)\ncounter = ChangeCounter(game)")
    except (ValueError, TypeError) as error:
        trial.fail(f"The line with `subscribe` failed: {error}", hint=NO_BRACKETS)
    trial.expect("counter.changes", 0, "Nothing has changed yet, so `count` must not run yet.")
    trial.run('game.move("draw")\ngame.undo()')
    trial.expect("counter.changes", 2, "The game must call `count` after each change.")


@exercise(
    "DrawControl", hints=["Give `self.on_draw`, with no brackets, to `self.button.on_click`."]
)
def draw_control(trial):
    trial.case("game = Game(deal=1)\ncontrol = DrawControl(game)")
    trial.expect("game.move_count", 0, "Nobody has clicked yet. Do not call `on_draw` yourself.")
    trial.run("control.button.click()")
    trial.expect("game.move_count", 1, "A click should draw one card.")


@exercise("DeckLabel", hints=["`Panel` has the same two lines in its `__init__`."])
def deck_label(trial):
    trial.case("game = Game(deal=1)\nview = DeckLabel(game)")
    trial.expect("view.label.value", "24 left", "Call `refresh` once in `__init__`.")
    trial.run('game.move("draw")')
    trial.expect("view.label.value", "23 left", "Subscribe `self.refresh` to the game.")


@exercise("RedoControl", hints=["Use `except IllegalMove as error`. Its text is `str(error)`."])
def redo_control(trial):
    trial.case('game = Game(deal=1)\ngame.move("draw")\ngame.undo()\ncontrol = RedoControl(game)')
    trial.run("control.on_redo(None)")
    trial.expect("game.move_count", 1, "The draw should be made again.")
    trial.run("control.on_redo(None)")
    trial.expect('control.message.value != ""', True, "Nothing is left to redo. Show the reason.")
