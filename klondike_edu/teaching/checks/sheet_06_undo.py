"""The checks of exercises/06_undo.ipynb."""

from itertools import product

from klondike_edu import Deck, IllegalMove, parse_cards
from klondike_edu.teaching.authoring import Trial, exercise

# The sheet defines this class too, so a report need not show it.
NOTE = """\
class Note:
    def __init__(self, log, word):
        self.log, self.word = log, word
    def do(self):
        if self.word == "no":
            raise IllegalMove("This note is refused.")
        self.log.append("do " + self.word)
    def undo(self):
        self.log.append("undo " + self.word)"""


def _start_log(trial: Trial) -> None:
    trial.case(NOTE)
    trial.steps.clear()
    trial.run("log = []")


@exercise(
    "rewind",
    hints=[
        "The last move made is `game.history[-1]`. Look at it before you undo it.",
        "`str(move)` gives a move's written form.",
        "`game.can_undo` is false when there is nothing left to undo.",
    ],
)
def rewind(trial: Trial) -> None:
    line = ["AS spades", "AH hearts", "draw", "JS table1", "draw"]
    for made, count in product([2, 1, 3, 5, 0], [1, 2, 0, 3, 4, 9]):
        trial.case("game = Game(deal=1)")
        for move in line[:made]:
            trial.run("game.move(move)", move=move)
        kept = max(made - count, 0)
        why = "Return the moves that you undid, the latest first, each as text: `str(move)`."
        try:
            trial.expect("rewind(game, count)", line[kept:made][::-1], why, count=count)
        except IllegalMove:
            why = "Your function called `undo` when there was nothing left to undo. Stop sooner."
            trial.fail(why, mistake="undoes too far")
        trial.expect(
            "game.move_count", kept, "Undo the moves in the game, as well as listing them."
        )


@exercise(
    "RedealCommand",
    methods=["__init__", "do", "undo"],
    hints=[
        "`__init__` only keeps the two piles. Nothing moves until `do`.",
        "`discard.take(len(discard))` lifts off every card. `deck.refill(cards)` turns them over.",
        "For `undo`, either take snapshots in `do`, or see what drawing every card would do.",
    ],
)
def redeal_command(trial: Trial) -> None:
    for size in [3, 1, 2, 4, 24]:
        cards = list(Deck())[::2][:size]
        trial.case('deck, discard = DeckPile("deck"), DiscardPile("discard", cards)', cards=cards)
        trial.run("command = RedealCommand(deck, discard)")
        trial.expect("discard.cards", cards, "Making the command must not move any cards.")
        for _ in range(2):
            trial.run("command.do()")
            why = "A redeal turns the discard pile over, so its bottom card ends up on top."
            trial.expect("deck.cards", cards[::-1], why, mistake="redeal order")
            trial.expect("discard.cards", [], "A redeal leaves the discard pile empty.")
            trial.run("command.undo()")
            why = "`undo` must put the discard pile back as it was, in the same order."
            trial.expect("discard.cards", cards, why, mistake="undo order")
            trial.expect("deck.cards", [], "After `undo` the deck pile is empty again.")
    trial.case('deck, discard = DeckPile("deck", "3C"), DiscardPile("discard", "AC 2C")')
    trial.run("command = RedealCommand(deck, discard)")
    trial.run("discard.add(deck.draw(1))")
    trial.run("command.do()")
    why = "The piles changed after the command was made. Look at them in `do`, not in `__init__`."
    trial.expect("deck.cards", parse_cards("3C 2C AC"), why, mistake="looks too early")
    trial.run('RedealCommand(DeckPile("deck"), DiscardPile("discard", "KH")).do()')
    trial.run("command.undo()")
    why = "`undo` must bring back what this command's own `do` found."
    trial.expect("discard.cards", parse_cards("AC 2C 3C"), why, mistake="remembers the wrong cards")
    trial.expect("deck.cards", [], why, mistake="remembers the wrong cards")


@exercise(
    "RedoHistory",
    methods=["do", "undo", "redo"],
    hints=[
        "Follow the failing steps on paper, and write down both lists after each.",
        "After `redo`, which list should hold the command? And which end of a stack comes off?",
        "What should a new command do to the commands that were waiting to be redone?",
    ],
)
def redo_history(trial: Trial) -> None:
    for length in range(1, 7):
        for actions in product(["do", "undo", "redo"], repeat=length):
            # Idle steps at the start of a long sequence show nothing that the short ones don't.
            if length <= 3 or actions[0] == "do":
                _try_history(trial, actions)
    _start_log(trial)
    trial.run("first, second = RedoHistory(), RedoHistory()")
    trial.run('first.do(Note(log, "a"))')
    trial.run("second.undo()")
    trial.run("first.undo()")
    trial.run("second.redo()")
    trial.expect("log", ["do a", "undo a"], "Each history has its own two stacks.")


def _try_history(trial: Trial, actions: tuple[str, ...]) -> None:
    _start_log(trial)
    trial.run("history = RedoHistory()")
    done: list[str] = []
    undone: list[str] = []
    log = []
    words = iter("abcdef")
    for action in actions:
        if action == "do":
            done.append(next(words))
            undone.clear()
            log.append(f"do {done[-1]}")
            why = "`do` does the command, once."
            trial.run(f'history.do(Note(log, "{done[-1]}"))')
            continue
        if action == "undo" and done:
            undone.append(done.pop())
            log.append(f"undo {undone[-1]}")
            why = "`undo` takes back the latest command that was done or redone."
        elif action == "redo" and undone:
            done.append(undone.pop())
            log.append(f"do {done[-1]}")
            why = "`redo` does the command that was undone most recently."
        else:
            why = f"There is nothing to {action} at the last step, so it should do nothing."
        trial.run(f"history.{action}()")
    trial.expect("log", log, why, mistake=f"wrong {actions[-1]}")


@exercise(
    "Combo",
    methods=["__init__", "do", "undo"],
    hints=[
        "Get `do` and `undo` right first. `reversed(commands)` gives a list's items backwards.",
        "In `do`, keep a new list of the commands that have worked so far.",
        "Under `except IllegalMove:`, undo that list backwards, and then write `raise`.",
    ],
)
def combo(trial: Trial) -> None:
    for words in ["ab", "a", "abcd", ""]:
        _make_combo(trial, list(words))
        trial.expect("log", [], "Making a combo must not do anything yet.")
        for _ in range(2):
            trial.run("combo.do()")
            trial.expect("log", [f"do {word}" for word in words], "`do` does them all, in order.")
            trial.run("log.clear()")
            try:
                trial.run("combo.undo()")
            except TypeError as slip:
                if "NoneType" not in str(slip) or not trial.uses("reverse"):
                    raise
                why = "A list's `reverse()` changes it in place, and returns `None`."
                trial.fail(f"{why} Use `reversed(...)`.", mistake="reverse for reversed")
            why = "`undo` undoes each command once, the last one first."
            trial.expect("log", [f"undo {word}" for word in words[::-1]], why, mistake="undo order")
            trial.run("log.clear()")
    for before, after in [("a", ""), ("ab", "c"), ("", "a"), ("abc", "")]:
        _make_combo(trial, [*before, "no", *after])
        expected = [f"do {word}" for word in before] + [f"undo {word}" for word in before[::-1]]
        for _ in range(2):
            why = "One command was refused, so the caller must hear of it. Raise it again."
            error = trial.expect_error("combo.do()", IllegalMove, why, mistake="refusal hidden")
            trial.require("This note is refused." in str(error), "Keep the refusal's own message.")
            why = "After a refusal, undo just the commands that worked, the last one first."
            trial.expect("log", expected, why, mistake="half a combo")
            trial.run("log.clear()")
    _make_combo(trial, ["a", "b"])
    trial.run('outer = Combo([combo, Note(log, "c")])')
    trial.run("outer.do()")
    trial.run("outer.undo()")
    why = "A combo is a command too, so one can be part of another."
    trial.expect("log", ["do a", "do b", "do c", "undo c", "undo b", "undo a"], why)


def _make_combo(trial: Trial, words: list[str]) -> None:
    _start_log(trial)
    notes = ", ".join(f'Note(log, "{word}")' for word in words)
    trial.run(f"combo = Combo([{notes}])")
