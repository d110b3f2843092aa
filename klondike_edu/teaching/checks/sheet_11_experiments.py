"""Checks for exercises/11_experiments.ipynb."""

import itertools
import math
from collections.abc import Iterator

from klondike_edu import Game, IllegalMove
from klondike_edu.players.greedy import GreedyPlayer
from klondike_edu.teaching.authoring import Trial, exercise

# A position, the cards per draw, and the length of its shortest win.
PUZZLES = [
    ("table1: AH", 1, 1),
    ("table1: [AH] 2H", 1, None),
    ("hearts: AH", 1, 0),
    ("table1: [2H] AH", 1, 2),
    ("table1: [AS] 2S\ntable2: KH", 1, None),
    ("spades: AS\nhearts: AH 2H 3H\ntable1: 4H\ntable2: [2S] 3S", 1, 4),
    ("spades: AS\nhearts: AH 2H 3H 4H\ntable2: [2S] 3S", 1, None),
    ("spades: AS\nhearts: AH 2H 3H 4H\nclubs: AC 2C 3C 4C\ntable1: [2S] 3S\ntable2: 5C", 1, 6),
    ("deck: 3H AH 2H", 1, 6),
    ("deck: 2H AH 3H", 3, None),
    ("deck: 2H 3H AH", 2, None),
    ("deck: 3H AH 2H", 2, 5),
    ("hearts: AH\nspades: AS 2S\ntable1: 3S\ntable2: 2H\ndiscard: 3H 4S", 1, 4),
    ("table1: AH\ntable2: 2S\ndeck: AS 2H", 1, 6),
    ("deck: 2H 4H 3H AH 5H", 1, 14),
]


@exercise(
    "margin_of_error",
    hints=[
        "Work out `rate = wins / games` first, on a line of its own.",
        "`**` comes before `*` and `/`, so put brackets round all that is under the root.",
        "Start with `if games < 1:`, and `raise ValueError(...)` with a sentence in it.",
    ],
)
def margin_of_error(trial: Trial) -> None:
    for wins, games in [(50, 100), (1, 4), (200, 400), (0, 10), (1, 1), (27, 100), (611, 1000)]:
        rate = wins / games
        margin = 1.96 * math.sqrt(rate * (1 - rate) / games)
        trial.case()
        why = f"The rate is {rate}, so take the root of `{rate} * (1 - {rate}) / {games}`."
        trial.expect(f"margin_of_error({wins}, {games})", margin, why, mistake="wrong formula")
    for games in (0, -5):
        trial.case()
        why = "With no games there is no win rate, so raise `ValueError`."
        trial.expect_error(f"margin_of_error(0, {games})", ValueError, why, mistake="no ValueError")


@exercise(
    "count_upsets",
    hints=[
        "`for deal in first:` goes through the deal numbers, and `first[deal]` says if it was won.",
        "`deal in second` says whether the other dict has that deal too.",
        "Keep two counts, and end with `return only_first, only_second`.",
    ],
)
def count_upsets(trial: Trial) -> None:
    def expect(first: dict[int, bool], second: dict[int, bool], why: str, mistake: str) -> None:
        pairs = [(first[deal], second[deal]) for deal in first if deal in second]
        wanted = pairs.count((True, False)), pairs.count((False, True))
        trial.case(f"first = {first}\nsecond = {second}")
        trial.expect("count_upsets(first, second)", wanted, why, mistake=mistake)
        for name, before in (("first", first), ("second", second)):
            trial.expect(name, before, "Leave the dicts as they are.", mistake="changes them")

    why = "A deal counts only for the one that won it while the other lost it."
    for size in range(4):
        for won in itertools.product((True, False), repeat=2 * size):
            first, second = dict(enumerate(won[:size], 1)), dict(enumerate(won[size:], 1))
            expect(first, second, why, "miscounts")
    why = "Match the games by deal number, whatever their order."
    expect({7: True, 30: False}, {30: False, 7: True}, why, "pairs by order")
    for alone in (True, False):
        why = "Leave out a deal that isn't in both."
        expect({1: True, 2: alone}, {1: False}, why, "counts an unpaired deal")
        expect({1: True}, {1: False, 2: alone}, why, "counts an unpaired deal")


# These are text, so that a report can show them for the student to try.
ODD_PLAYERS = {
    "IdlePlayer": """\
class IdlePlayer(GreedyPlayer):
    def choose(self, view):
        return None""",
    "TiringPlayer": """\
class TiringPlayer(GreedyPlayer):
    turns = 0
    def choose(self, view):
        self.turns += 1
        return super().choose(view) if self.turns <= 150 else None""",
    "HonestPlayer": """\
class HonestPlayer(GreedyPlayer):
    def choose(self, view):
        return None if isinstance(view, Game) else super().choose(view)""",
}


@exercise(
    "fewest_redeals",
    without=["simulate"],
    hints=[
        "The outer loop is `for redeals in range(most + 1):`.",
        "Inside it, make both anew: `Game(deal, Rules(redeals=redeals))` and `player_class()`.",
        "Ask `player.choose(game.view())` once a turn, and `break` if the answer is `None`.",
    ],
)
def fewest_redeals(trial: Trial) -> None:
    for player, deal, most, wanted, why, mistake in [
        ("GreedyPlayer", 1, 3, 1, "It loses with no redeal, and wins with one.", "wrong number"),
        ("GreedyPlayer", 52, 2, 0, "It wins this deal with no redeal at all.", "skips 0"),
        ("GreedyPlayer", 8, 2, 2, "It needs two, and `most` itself is allowed.", "skips most"),
        ("GreedyPlayer", 1, 1, 1, "It needs one, and `most` itself is allowed.", "skips most"),
        ("GreedyPlayer", 52, 0, 0, "It needs none, and `most` itself is allowed.", "skips most"),
        (
            "GreedyPlayer",
            8,
            1,
            None,
            "It needs two, but one is the most.",
            "goes past most",
        ),
        ("IdlePlayer", 52, 2, None, "`IdlePlayer` gives up at once.", "ignores player_class"),
        (
            "TiringPlayer",
            1,
            2,
            1,
            "`TiringPlayer` gives up after 150 moves in its life. Make one player for each game.",
            "reuses the player",
        ),
        (
            "HonestPlayer",
            52,
            0,
            0,
            "`HonestPlayer` gives up if it is shown the game itself. Give it `game.view()`.",
            "shows the game",
        ),
    ]:
        trial.case(ODD_PLAYERS.get(player, ""), GreedyPlayer=GreedyPlayer)
        code = f"fewest_redeals({player}, {deal}, {most})"
        trial.expect(code, wanted, why, mistake=mistake, GreedyPlayer=GreedyPlayer)


@exercise(
    "can_win",
    without=["solve"],
    hints=[
        "There are three bugs. Mend the one that the check shows, and run it again.",
        "Every `game.move` needs its `game.undo`, even when the move led to a win.",
        "One move that fails doesn't make the position hopeless. When may you return `False`?",
        "Write `seen=None`, and start with `if seen is None: seen = set()`.",
    ],
)
def can_win(trial: Trial) -> None:
    for game, length in puzzles(trial):
        why = "No line of moves wins." if length is None else "This game can be won."
        mistake = "claims a win" if length is None else "misses a win"
        show = {"The game": Game.from_position(game.position(), game.rules)}
        trial.expect("can_win(game)", length is not None, why, mistake=mistake, show=show)
        is_untouched(trial, game)
        why = "The second answer differs from the first. What is left over from that call?"
        trial.expect("can_win(game)", length is not None, why, mistake="remembers an earlier call")


@exercise(
    "shortest_win",
    without=["solve"],
    hints=[
        "Start with `lines = [[]]`: one line, with no moves in it. `lines.pop(0)` takes the first.",
        "To look at a line, make its moves, look at the game, and undo as many moves as you made.",
        "If the position is new, add it to a set, and append `line + [move]` for each legal move. "
        "When `lines` runs out, there is no win.",
    ],
)
def shortest_win(trial: Trial) -> None:
    for game, length in puzzles(trial):
        twin = Game.from_position(game.position(), game.rules)
        show = {"The game": Game.from_position(game.position(), game.rules)}
        if length is None:
            why = "No line of moves wins."
            trial.expect("shortest_win(game)", None, why, mistake="claims a win", show=show)
        else:
            line = trial.run("shortest_win(game)")
            if flaw := flaw_in(line, twin, length):
                if isinstance(line, list):
                    line = [str(move) for move in line]
                expected = f"a winning list of length {length}"
                trial.fail(flaw[0], mistake=flaw[1], result=line, expected=expected, show=show)
        is_untouched(trial, game)


def flaw_in(line: object, game: Game, length: int) -> tuple[str, str] | None:
    if line is None:
        return "This game can be won.", "misses a win"
    if not isinstance(line, list | tuple):
        return "Return a list of moves.", "not a list"
    for move in line:
        try:
            game.move(move)
        except IllegalMove as error:
            return f"Your line can't be played: {error}", "illegal line"
    if not game.won:
        return "The game isn't won at the end of your line.", "does not win"
    if len(line) > length:
        return f"Your line has {len(line)} moves, but {length} are enough.", "not the shortest"
    return None


def puzzles(trial: Trial) -> Iterator[tuple[Game, int | None]]:
    for position, draw, length in PUZZLES:
        rules = f", Rules(draw={draw})" if draw > 1 else ""
        trial.case(f"game = Game.from_position(position{rules})", position=position)
        trial.run("before = game.position()")
        yield trial["game"], length
    trial.case('game = Game.from_position("table1: [2H] AH")\ngame.move("AH hearts")')
    trial.run("before = game.position()")
    yield trial["game"], 1


def is_untouched(trial: Trial, game: Game) -> None:
    if game.position() != trial["before"]:
        why = "Leave the game as you found it: take back each move that you try, and no others."
        trial.expect("game.position()", trial["before"], why, mistake="changes the game")
