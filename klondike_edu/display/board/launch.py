"""play(): from a few keywords to a board in the notebook."""

import sys
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from klondike_edu.display.board import dealing, watching
from klondike_edu.display.board.board import Board
from klondike_edu.display.board.safety import explain
from klondike_edu.display.board.session import Session
from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules, require_rules
from klondike_edu.model.values import BadValue
from klondike_edu.players.player import Player, require_player
from klondike_edu.storage import records
from klondike_edu.storage.files import StorageError
from klondike_edu.student_code.guard import Mishap

RULES = [field.name for field in fields(Rules)]
KEYWORDS = ["deal", *RULES, "rules", "player", "winnable", "four_colors", "xray"]
NO_NOTEBOOK = (
    "play() needs a notebook to show its board. Start one with `python run.py` or "
    "`klondike-edu start`, and call play() in a cell. In a script, print(game) shows the piles."
)


def play(
    game: Game | None = None,
    *,
    deal: int | None = None,
    rules: Rules | None = None,
    player: Player | None = None,
    winnable: bool = False,
    four_colors: bool = False,
    xray: bool = False,
    **settings: Any,
) -> Board:
    """Show a board to play on, and return it. `board.game` is its game.

    play()                               any deal
    play(deal=7, draw=3)                 any field of Rules is a keyword
    play(variant=FreeCell())             another solitaire, or one of your own
    play(table_pile=MyPile)              by the rules of your own class
    play(Game.from_position(text))       a game that you have made
    play(deal=7, player=GreedyPlayer())  watch a player
    play(winnable=True)                  only deals that the solver can win
    play(four_colors=True)               a colour for each suit
    play(xray=True)                      show the calls behind each move
    """
    _check(game, deal, rules, player, settings)
    fresh, options = game is None, {"winnable": bool(winnable), "four_colors": bool(four_colors)}
    problem = remark = ""
    try:
        kept = records.settings()
        options["four_colors"] |= bool(kept.get("four_colors"))
        # A lesson's board must be what its cell says, whatever was last chosen in Settings.
        if fresh and not (deal or rules or player or xray or settings):
            options["winnable"] |= bool(kept.get("winnable"))
            rules = records.remembered_rules()
    except StorageError as error:
        problem = str(error)
    try:
        if game is None:
            rules = replace(rules or Rules(), **settings)
            game, remark = dealing.deal_game(deal, rules, options["winnable"])
        session = Session(game)
        if session.net.fault and not session.net.piles:
            raise session.net.fault
    except Mishap as mishap:
        raise BadValue(explain(mishap)) from None
    unusual = [name for name in RULES if getattr(game.rules, name) != getattr(Rules(), name)]
    session.chosen = {name: getattr(game.rules, name) for name in [*unusual, *settings]}
    session.options = options
    session.say(problem or remark)
    if player is not None:
        session.keeper.exhibit = fresh
        watching.watch_player(session, player)
    elif fresh and records.is_ordinary(game) and not xray:
        dealing.offer_to_resume(session, deal)
    board = Board(session, player, bool(xray))
    if get_ipython() is None:
        print(NO_NOTEBOOK, file=sys.stderr)
    else:
        display(board)
    return board


def _check(
    game: object, deal: object, rules: object, player: object, settings: dict[str, Any]
) -> None:
    for name in settings:
        if name not in RULES:
            close = get_close_matches(name.lower(), KEYWORDS, n=1)
            way_out = f"Did you mean {close[0]}?" if close else f"It takes {', '.join(KEYWORDS)}."
            raise BadValue(f"play has no keyword {name!r}. {way_out}")
    if game is not None and not isinstance(game, Game):
        raise BadValue(
            f"play takes a Game, not {game!r:.60}. Give anything else its keyword, as in "
            "play(deal=7) or play(table_pile=MyPile). For a puzzle: play(Game.from_position(text))."
        )
    if game is not None and (settings or deal is not None or rules is not None):
        raise BadValue(
            "A game already has its deal and rules. Pass the game alone, or make it with the "
            "rules that you want: Game(deal=7, rules=Rules(draw=3))."
        )
    if rules is not None:
        require_rules(rules)
    if player is not None:
        require_player(player)
