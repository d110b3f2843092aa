"""The checks of exercises/05_game.ipynb."""

import random
import re

from klondike_edu import Card, CardPile, Deck, Game, IllegalMove, Move, parse_cards
from klondike_edu.teaching.authoring import Trial, exercise

POSITION = "deck: 2C 3C 4C\ntable1: AH\ntable2: AS\ntable3: 9D"
BROKEN_PILE = """\
class BrokenPile(TablePile):
    def refusal(self, cards):
        return int("oops")  # A bug: this raises ValueError."""
OPEN_PILE = """\
class OpenPile({base}):
    def refusal(self, cards):
        return None"""
TUPLES = "If you look for the card in `runs()`, mind that a run is a tuple, not a list."
NO_EXCEPTION = re.compile(r"OutOfMoves\(\) takes no|must derive from BaseException")
MINI_PILES = ["deck", "discard", "clubs", "diamonds", "hearts", "spades", "table1", "table2"]


@exercise(
    "first_legal",
    hints=[
        "Loop over the moves, and put the `try` inside the loop, so that a refusal ends only one.",
        "If `game.move(move)` raises nothing, the move has been made. Return it there and then.",
        "Write `except IllegalMove:`, with `pass` or `continue` under it.",
    ],
)
def first_legal(trial: Trial) -> None:
    show = {"The game at the start": Game.from_position(POSITION)}
    for moves, first, why in [
        (["AH hearts"], "AH hearts", "Return the move that you made, as it is in the list."),
        (["AH spades", "draw"], "draw", "After a refusal, go on to the next move."),
        (["AS spades", "AH hearts"], "AS spades", "Both moves are legal, so make the first."),
        (["redeal", "9D table1", "AH hearts", "draw"], "AH hearts", "Two moves are refused first."),
        (["redeal", "AH spades"], None, "Neither move is legal, so there is none to return."),
        ([], None, "With no moves to try, there is none to return."),
    ]:
        trial.case("game = Game.from_position(position)", position=POSITION)
        try:
            trial.expect("first_legal(game, moves)", first, why, show=show, moves=moves)
        except IllegalMove as error:
            why = f'A refusal got out of your function: "{error}" Catch it, and try the next move.'
            trial.fail(why, mistake="refusal not caught", show=show)
        why = "Make the first legal move, and no other."
        trial.expect("[str(move) for move in game.history]", [first] if first else [], why)
    trial.case(BROKEN_PILE)
    trial.run("game = Game(deal=1, rules=Rules(table_pile=BrokenPile))")
    why = "Your function hid a bug in a pile. Catch `IllegalMove`, and let other errors through."
    call = 'first_legal(game, ["QH table2"])'
    trial.expect_error(call, ValueError, why, mistake="catches too much")


@exercise(
    "homes_for",
    hints=[
        "Each pile knows its own rule. Which of its methods answers with `True` or `False`?",
        "`can_take` wants a run, so give it a list that holds the one card: `[card]`.",
        "One loop is enough: `for pile in game.suit_piles + game.table_piles:`",
    ],
)
def homes_for(trial: Trial) -> None:
    for position in ["hearts: AH\ntable1: 3S\ntable2: 3C\ntable7: 9D", Game(deal=1).position()]:
        trial.case("game = Game.from_position(position)", position=position)
        for card in Deck():
            del trial.steps[1:]
            _expect_homes(trial, card, "List the name of every pile that would take the card.")
    for setting, base in [("table_pile", "TablePile"), ("suit_pile", "SuitPile")]:
        trial.case(OPEN_PILE.format(base=base))
        trial.run(f"game = Game(deal=1, rules=Rules({setting}=OpenPile))")
        why = "Here some piles take any card, and your function didn't notice. Ask the piles."
        _expect_homes(trial, Card.parse("6H"), why)
    for name in ["rank", "color", "suit", "isinstance"]:
        why = f"The answers are right, but `{name}` is still in your code. Leave that to the piles."
        trial.require(not trial.uses(name), why, mistake=f"uses {name}")


def _expect_homes(trial: Trial, card: Card, why: str) -> None:
    game = trial["game"]
    homes = [pile.name for pile in game.piles if pile.can_take([card])]
    show = {"The game": game, "The card": card}
    trial.expect("homes_for(game, card)", homes, why, show=show, card=card)
    trial.require(game.move_count == 0, "`homes_for` only asks. It must not make a move.")


@exercise(
    "MoveLimit",
    methods=["__init__", "move"],
    hints=[
        "Keep the game and the number of moves left in attributes.",
        "`move` has three steps: refuse if none are left, delegate to the game, and count.",
        "Count after `self.game.move(move)`. If that line raises, the next one never runs.",
    ],
)
def move_limit(trial: Trial) -> None:
    for limit in [2, 1, 0, 5]:
        trial.case("game = Game(deal=1)")
        trial.run("limited = MoveLimit(game, limit)", limit=limit)
        trial.expect("limited.moves_left", limit, "No move has been made yet.")
        trial.steps.pop()
        for made, move in enumerate(["draw", "AS spades", "AH hearts", "draw", "draw"][:limit], 1):
            trial.run("limited.move(move)", move=move)
            why = "Hand the move on to the game, once."
            trial.expect("game.move_count", made, why, mistake="move not handed on")
            trial.expect("str(game.history[-1])", move, why, mistake="move not handed on")
            trial.expect("limited.moves_left", limit - made, "Each move uses up one.")
            del trial.steps[-3:]  # Looking changes nothing, so a report need not repeat it.
        why = "No moves are left, so raise `OutOfMoves`, which must inherit from `IllegalMove`."
        try:
            error = trial.expect_error('limited.move("draw")', IllegalMove, why)
        except Exception as other:
            # Raising a class with no base, or a function's result, is a TypeError.
            if type(other).__name__ != "OutOfMoves" and not NO_EXCEPTION.search(str(other)):
                raise
            why += " Start it with `class OutOfMoves(IllegalMove):`."
            trial.fail(why, mistake="wrong base for OutOfMoves")
        trial.require(type(error).__name__ == "OutOfMoves", why, mistake="not OutOfMoves")
        trial.require(
            str(error), "Give `OutOfMoves` a message that tells the player what is wrong."
        )
        trial.expect("game.move_count", limit, "Ask first: a move past the limit must not be made.")
        trial.expect("limited.moves_left", 0, "A move past the limit doesn't count.")
    trial.case("limited = MoveLimit(Game(deal=1), 3)")
    why = "The game refuses this move. Let its `IllegalMove` reach the caller as it is."
    error = trial.expect_error('limited.move("redeal")', IllegalMove, why, mistake="refusal hidden")
    trial.require(type(error) is IllegalMove and "still has cards" in str(error), why)
    why = "A move that the game refuses is free."
    trial.expect("limited.moves_left", 3, why, mistake="refused move counted")
    trial.run("game = Game(deal=2)")
    trial.run('game.move("draw")')
    trial.run("other = MoveLimit(game, 9)")
    trial.expect("other.moves_left", 9, "Moves made before the limit was set don't count.")
    trial.expect("limited.moves_left", 3, "Each `MoveLimit` has its own count.")


@exercise(
    "MiniKlondike",
    methods=["__init__", "draw", "move"],
    without=[Game, "rank", "color"],
    hints=[
        "Do one method at a time, and run the check after each: it tries them in order.",
        "To draw: `discard.add(deck.draw(1))`. To redeal, hand all the discards to `deck.refill`.",
        "In `move`, the run is `source.cards[-1:]`. Is it in `source.runs()`? What does "
        "`target.refusal(run)` say? Move the card only after both questions.",
    ],
)
def mini_klondike(trial: Trial) -> None:
    for cards, steps in [
        ("3H 2H AH", "draw, draw, draw, draw, draw"),
        ("", "draw"),
        ("2H AH", "draw, discard spades, discard table1, discard hearts, draw, discard hearts"),
        ("2H AH", "discard hearts, table1 table2, deck hearts, draw, discard deck"),
        (
            "QS KH",
            "draw, discard table1, draw, discard table1, table1 table2, table1 discard, draw",
        ),
        ("KH", "draw, discard table2, table2 table2, table2 table1"),
    ]:
        model = _start_mini(trial, parse_cards(cards))
        for step in steps.split(", "):
            _step_mini(trial, model, step)
    for cards, steps in [
        ("AH", "draw, discard hearts"),
        ("KH", "draw, discard table1, table1 table2"),
        ("AS 2H AH", "draw, discard hearts, draw, discard hearts, draw, discard spades"),
    ]:
        model = _start_mini(trial, parse_cards(cards))
        for step in steps.split(", "):
            _expect_won(trial, model)
            _step_mini(trial, model, step)
        _expect_won(trial, model)
    dice = random.Random(5)
    for _ in range(6):
        hand = dice.sample(parse_cards("AC AD AH AS 2H 2S KH KS QH QS JH"), 8)
        model = _start_mini(trial, hand)
        for _ in range(25):
            tries = [f"{source} {dice.choice(MINI_PILES)}" for source in MINI_PILES * 3]
            legal = [step for step in tries if _refusal(model, step) is None]
            _step_mini(trial, model, dice.choice(["draw", dice.choice(tries), *legal[:1]]))
    trial.case('game = MiniKlondike(parse_cards("AH"))')
    trial.run('other = MiniKlondike(parse_cards("2S AS"))')
    trial.expect('game.piles["deck"].cards', parse_cards("AH"), "Each game has its own piles.")


def _start_mini(trial: Trial, cards: list[Card]) -> Game:
    """Start the student's game, and return a real one to keep in step with it."""
    model = Game.from_position("deck: " + " ".join(card.code for card in cards))
    trial.case("game = MiniKlondike(cards)", cards=cards)
    piles = trial.run("game.piles")
    why = "`piles` is a dict with these eight names as its keys, and a pile for each."
    right = isinstance(piles, dict) and set(piles) == set(MINI_PILES)
    trial.require(right, why, result=piles, expected=", ".join(MINI_PILES), mistake="wrong piles")
    for name, pile in piles.items():
        why = f'`piles["{name}"]` has to be a pile. Make one by calling its class, with a name.'
        trial.require(isinstance(pile, CardPile), why, mistake="not a pile")
        why = f'`piles["{name}"]` is named `{pile.name}`. Give each pile its key as its name.'
        trial.require(pile.name == name, why, mistake="wrong name")
    trial.steps.pop()
    _compare_mini(trial, model, "At the start every card is in the deck pile, in the order given.")
    return model


def _refusal(model: Game, step: str) -> str | None:
    if step == "draw":
        return None if model.deck_pile.cards + model.discard_pile.cards else "Nothing is left."
    source, target = map(model.pile, step.split())
    if not source.runs():
        return f"No card can be picked up from `{source.name}`."
    return target.refusal(source.cards[-1:])


def _step_mini(trial: Trial, model: Game, step: str) -> None:
    call = "game.draw()" if step == "draw" else 'game.move("{}", "{}")'.format(*step.split())
    reason = _refusal(model, step)
    if reason is not None:
        why = f"This should raise `IllegalMove`. {reason}"
        error = trial.expect_error(call, IllegalMove, why, mistake="illegal move allowed")
        if step != "draw" and model.pile(step.split()[0]).runs():
            why = f"It is the target that refuses this card, so pass its sentence on. {TUPLES}"
            trial.require(reason in str(error), why, result=str(error), expected=reason)
        _compare_mini(trial, model, "A refused move must change nothing. Ask first.")
        trial.steps.pop()  # Pasted into a cell, it would stop the steps after it.
        return
    try:
        trial.run(call)
    except IllegalMove as error:
        why = f'This is allowed, but your game refused it: "{error}"'
        trial.fail(why if step == "draw" else f"{why} {TUPLES}", mistake="legal move refused")
    if step != "draw":
        source, target = map(model.pile, step.split())
        target.add(source.take(1))
        _compare_mini(trial, model, f"{target.top} should have moved to {target.name}.")
    elif model.deck_pile.cards:
        Move.parse("draw").do(model.layout)
        _compare_mini(trial, model, "A draw turns one card from the deck pile to the discard pile.")
    else:
        Move.parse("redeal").do(model.layout)
        _compare_mini(trial, model, "With an empty deck pile, `draw` redeals, and does no more.")


def _compare_mini(trial: Trial, model: Game, why: str) -> None:
    for name in MINI_PILES:
        trial.expect(f'game.piles["{name}"].cards', model.pile(name).cards, why)
        trial.steps.pop()


def _expect_won(trial: Trial, model: Game) -> None:
    why = "The game is won when no card is left outside the suit piles, and not before."
    trial.expect("game.won", model.won, why)
    trial.steps.pop()
