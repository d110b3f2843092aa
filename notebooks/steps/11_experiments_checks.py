"""The checks of the steps in lesson 11."""

from klondike_edu import Rules
from klondike_edu.teaching.authoring import exercise


@exercise("interval_width", hints=["Start with `low, high = interval`."])
def interval_width(trial):
    trial.expect("interval_width((20, 37))", 17, "From 20 to 37 is 17 points.")
    trial.expect("interval_width((5, 8))", 3, "From 5 to 8 is 3 points.")


@exercise("hard_rules", hints=["`Rules` takes the arguments `draw` and `redeals`."])
def hard_rules(trial):
    trial.expect("hard_rules()", Rules(draw=3, redeals=0), "Change these two rules, and no other.")


@exercise("overlap", hints=["They overlap when each one starts before the other one ends."])
def overlap(trial):
    trial.expect("overlap((20, 30), (25, 35))", True, "Both intervals hold 25 to 30.")
    trial.expect("overlap((20, 30), (40, 50))", False, "The first ends before the second starts.")
    trial.expect("overlap((40, 50), (20, 30))", False, "The second ends before the first starts.")
    trial.expect("overlap((10, 50), (20, 30))", True, "The second lies inside the first.")


@exercise("wins_at_once", hints=["Keep `game.won` in a variable. Then call `game.undo()`."])
def wins_at_once(trial):
    trial.case('game = Game.from_position("table1: AH")')
    trial.expect('wins_at_once(game, "AH hearts")', True, "The A♥ is the last card.")
    trial.expect("game.move_count", 0, "Take the move back before you return.")
    trial.case('game = Game.from_position("table1: [2H] AH")')
    trial.expect('wins_at_once(game, "AH hearts")', False, "The 2♥ is still on the table.")
    trial.expect("game.move_count", 0, "Take the move back before you return.")


@exercise("has_repeat", hints=["`set(positions)` holds each item only once. Compare the lengths."])
def has_repeat(trial):
    trial.expect('has_repeat(["a", "b", "a"])', True, "The first position comes again.")
    trial.expect('has_repeat(["a", "b", "c"])', False, "These positions are all different.")


@exercise("best_move", hints=["`sum(wins[move])` counts the wins of one move."])
def best_move(trial):
    why = "This move won in the most guesses."
    trial.expect('best_move({"8H table2": [1, 0, 0], "draw": [0, 1, 1]})', "draw", why)
    trial.expect('best_move({"8H table2": [0, 1, 1], "draw": [1, 0, 0]})', "8H table2", why)
