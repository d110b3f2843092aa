"""The checks of exercises/07_scoring.ipynb."""

import re
from itertools import product

from klondike_edu import Game, Rules, Scoring, StandardScoring, TimedScoring, VegasScoring
from klondike_edu.teaching.authoring import Trial, exercise

# The sheet defines this class too, so a report need not show it.
FAKE_TIME = """\
class FakeTime:
    def __init__(self):
        self.seconds = 0
    def now(self):
        return self.seconds"""

# Every kind of move: what it does, a position, the move, and any rules that it needs.
MOVES = [
    ("goes to a suit pile", "discard: AH\ntable1: KS", "AH hearts", ""),
    ("goes to a suit pile", "spades: AS\ntable1: KS\ntable7: 2S", "2S spades", ""),
    ("leaves a suit pile", "clubs: AC\ntable1: 2D", "AC table1", ""),
    ("is a draw", "deck: 3C 2C AC", "draw", ""),
    ("is a draw", "deck: 3C 2C AC", "draw", "draw=3, "),
    ("is a redeal", "discard: 3C 2C AC", "redeal", ""),
    ("is a redeal", "discard: 3C 2C AC", "redeal", "draw=3, "),
    ("only goes to a table pile", "discard: 8H\ntable1: 9S", "8H table1", ""),
    ("only goes to a table pile", "table1: 9S\ntable2: 9C 8H 7S", "8H table1", ""),
    ("only goes to a table pile", "table1: 9S\ntable2: [4C] 8H", "8H table1", "auto_flip=False, "),
    ("turns up a card", "table1: 9S\ntable2: [4C] 8H", "8H table1", ""),
    ("turns up a card", "table1: [4C]", "flip table1", "auto_flip=False, "),
    ("goes to a suit pile and turns up a card", "table1: [4C] AD", "AD diamonds", ""),
]


def _expect_score(trial: Trial, score: int, why: str, mistake: str = "") -> None:
    try:
        trial.expect("game.score", score, why, mistake=mistake)
    except RecursionError:
        why = (
            "`score` calls itself without end. Does it read `game.score`? That asks your `score` "
            "again. The total of the turns so far is `game.points`."
        )
        trial.fail(why, mistake="score asks game.score")


def _check_points(trial: Trial, worth: dict[str, int]) -> None:
    for kind, position, move, settings in MOVES:
        trial.case(f"rules = Rules({settings}scoring={trial.name}())")
        trial.run("game = Game.from_position(position, rules)", position=position)
        _expect_score(trial, 0, "The score starts at 0.")
        trial.steps.pop()
        show = {"Before the move": Game.from_position(position)}
        try:
            trial.run("game.move(move)", move=move)
        except TypeError as error:
            if "+=" not in str(error):
                raise
            why = f"This move {kind}, and `points` gave no number. Always return one, even 0."
            trial.fail(why, mistake="points gives no number", show=show)
        points = worth.get(kind, 0)
        why = f"This move {kind}, so it is worth {points}."
        trial.expect("game.score", points, why, mistake=f"a move that {kind}", show=show)
    trial.case(f"game = Game(deal=1, rules=Rules(scoring={trial.name}()))")
    ace, draw = worth["goes to a suit pile and turns up a card"], worth.get("is a draw", 0)
    for move in ["AS spades", "AH hearts", "draw"]:
        trial.run("game.move(move)", move=move)
    trial.expect("game.score", 2 * ace + draw, "The score is the total for all the moves so far.")
    trial.run("game.undo()")
    trial.run("game.undo()")
    why = "Undo must take the points back. A scoring never hears of an undo, but the game does."
    trial.expect("game.score", ace, why, mistake="keeps its own total")


@exercise(
    "ThriftyScoring",
    base=Scoring,
    methods=["points"],
    hints=[
        "`turn.source` is the pile that the cards left, and `turn.target` the one they reached.",
        "A draw is the only move whose source is `game.deck_pile`. Compare piles with `is`.",
        "A redeal is the only move whose target is `game.deck_pile`. End with `return 0`.",
    ],
)
def thrifty_scoring(trial: Trial) -> None:
    worth = {
        "goes to a suit pile": 10,
        "goes to a suit pile and turns up a card": 10,
        "leaves a suit pile": -10,
        "is a draw": -1,
        "is a redeal": -5,
    }
    _check_points(trial, worth)


@exercise(
    "FairScoring",
    base=Scoring,
    methods=["points"],
    hints=[
        "Go through the three rules one at a time. Does the code have a line for each?",
        "Of an `if` and its `elif`, only one runs. Can one move deserve both?",
        "The game already keeps a total, and mends it at each undo. What can you delete?",
    ],
)
def fair_scoring(trial: Trial) -> None:
    worth = {
        "goes to a suit pile": 5,
        "leaves a suit pile": -5,
        "turns up a card": 3,
        "goes to a suit pile and turns up a card": 8,
    }
    _check_points(trial, worth)


def _start_time(trial: Trial) -> None:
    trial.case(FAKE_TIME)
    trial.steps.clear()
    trial.run("fake = FakeTime()")


@exercise(
    "Countdown",
    methods=["__init__", "add"],
    hints=[
        "Keep `now` itself in an attribute, without brackets, so that you can call it later.",
        "Work out the moment at which time will run out, and keep that: `now() + seconds`.",
        "`max(x, 0)` is never below 0. In `add`, the new end is now, plus `left`, plus the extra.",
    ],
)
def countdown(trial: Trial) -> None:
    for start, seconds in product([0, 1000], [60, 7]):
        _start_time(trial)
        if start:
            trial.run("fake.seconds = start", start=start)
        try:
            trial.run("timer = Countdown(seconds, fake.now)", seconds=seconds)
            trial.expect("timer.left", seconds, "No time has passed since the timer was made.")
        except TypeError as error:
            if not re.search("operand.*'method'|'int' object is not callable", str(error)):
                raise
            why = (
                "`now` is the function, and `now()` is one reading of it. Are they mixed up? Keep "
                f"the function, and call it each time that you want the time. ({error})"
            )
            trial.fail(why, mistake="now or now()")
        trial.expect("timer.expired", False, "There is time left.")
        trial.run("fake.seconds += 5")
        for _ in range(2):
            trial.expect(
                "timer.left", seconds - 5, "By the `now` it was given, 5 seconds have passed."
            )
        try:
            trial.run("timer.add(10)")
        except AttributeError as error:
            if "no setter" not in str(error):
                raise
            why = "A property is read-only. In `add`, change what `left` is worked out from."
            trial.fail(why, mistake="assigns to a property")
        trial.expect("timer.left", seconds + 5, "`add` gives that many seconds more.")
        trial.run("fake.seconds += wait", wait=seconds + 4.5)
        trial.expect("timer.left", 0.5, "Half a second is left. Don't round.")
        trial.expect("timer.expired", False, "Half a second is left.")
        trial.run("fake.seconds += 0.5")
        trial.expect("timer.expired", True, "The timer expires as soon as it reaches 0.")
    _start_time(trial)
    trial.run("timer, other = Countdown(60, fake.now), Countdown(500, fake.now)")
    trial.run("fake.seconds += 100")
    trial.expect("timer.expired", True, "100 seconds have passed, of 60.")
    trial.expect("timer.left", 0, "`left` never goes below 0.", mistake="below 0")
    trial.run("timer.add(10)")
    why = "An expired timer has 0 left, however long ago it expired. Adding 10 leaves it with 10."
    trial.expect("timer.left", 10, why, mistake="add after expiry")
    trial.expect("timer.expired", False, "There is time left again.")
    trial.expect("other.left", 400, "Each timer keeps its own time.")


@exercise(
    "MoveTax",
    base=Scoring,
    methods=["__init__", "points"],
    hints=[
        "Keep the other scoring in an attribute, and delegate to it.",
        "`points` returns just what the other scoring's `points` returns.",
        "Take the tax off in `score`: ask the other scoring, and subtract `tax * game.move_count`.",
    ],
)
def move_tax(trial: Trial) -> None:
    position = "deck: 2H\ntable1: [AS] AH"
    steps = ['game.move("draw")', 'game.move("AH hearts")', "fake.seconds += 20", "game.undo()"]
    steps += ["game.redo()", 'game.move("2H hearts")', 'game.move("AS spades")']
    for scoring, tax in product([StandardScoring(), VegasScoring(), TimedScoring()], [1, 7, 0]):
        _start_time(trial)
        trial.run(f"rules = Rules(scoring=MoveTax({scoring!r}, {tax}))")
        trial.run("game = Game.from_position(position, rules, fake.now)", position=position)
        untaxed = Game.from_position(position, Rules(scoring=scoring), trial["fake"].now)
        for step in ["", *steps]:
            if step:
                trial.run(step)
            if step.startswith("game"):
                exec(step, {"game": untaxed})
            due = tax * untaxed.move_count
            why = f"`{scoring!r}` alone would show {untaxed.score}, and the tax so far is {due}."
            _expect_score(trial, untaxed.score - due, why, mistake=f"wrong with {scoring!r}")
            trial.steps.pop()
    trial.case("scoring = MoveTax(MoveTax(StandardScoring(), 1), 2)")
    trial.run("game = Game(deal=1, rules=Rules(scoring=scoring))")
    trial.run('game.move("AS spades")')
    trial.expect("game.score", 12, "A `MoveTax` can wrap any scoring, even another: 15 - 1 - 2.")
