"""Times and best scores, in words and tables."""

import re

from klondike_edu.display.html import Html, join, tag
from klondike_edu.model.game import Game
from klondike_edu.model.rules import Rules
from klondike_edu.storage import records
from klondike_edu.storage.files import StorageError
from klondike_edu.storage.saved_games import VARIANTS, own_classes
from klondike_edu.wording import counted, listed

ROWS_SHOWN = 10


def clock_text(seconds: float) -> str:
    """Seconds as a clock shows them.

    >>> clock_text(83.9), clock_text(3600)
    ('1:23', '1:00:00')
    """
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def count_win(game: Game) -> str:
    """Enter a win in the score table, and say how it did."""
    if not records.is_ordinary(game):
        return ""
    try:
        win, scores = records.record_win(game), records.best_scores(game.rules)
    except StorageError as error:
        return f"The score wasn't kept. {error}"
    if win is None:
        return "A deal that you have played with help stays out of the best scores."
    if bests := [name for name, wins in _rankings(scores).items() if wins[0] == win]:
        return f"That is your best {listed(bests)} under these rules."
    return f"Your best score under these rules is {scores[0].score:,}."


def tables(rules: Rules) -> Html:
    """Every set of rules that has a win. The present one comes first, and the first lies open."""
    try:
        table = records.read_table()
    except StorageError as error:
        return tag("p", str(error))
    present, note = records.key_of(rules), "No wins under this game's rules yet."
    if own_classes(rules):
        present, note = "", "Games on your own classes stay out of the best scores."
    parts = [] if present in table else [tag("p", note)]
    for place, key in enumerate(sorted(table, key=lambda key: key != present)):
        both = [_table(name, wins) for name, wins in _rankings(table[key]).items()]
        parts.append(tag("details", tag("summary", _rules_in_words(key)), both, open=not place))
    return join(parts)


def _rankings(wins: list[records.Win]) -> dict[str, list[records.Win]]:
    return {"score": wins, "time": records.by_time(wins)}


def _rules_in_words(key: str) -> str:
    facts = dict(re.findall(r"(\w+)=(\w+)", key))
    redeals = facts.get("redeals", "")
    words = [
        str(VARIANTS.get(facts.get("variant", "klondike"), "Another game")),
        "draw" in facts and f"drawing {facts['draw']}",
        redeals.isdecimal() and counted(int(redeals), "redeal"),
        facts.get("jokers") == "2" and "jokers",
        facts.get("auto_flip") == "False" and "no automatic flip",
        f"{facts.get('scoring')} scoring",
    ]
    return ", ".join(word for word in words if word)


def _table(name: str, wins: list[records.Win]) -> Html:
    rows = [tag("tr", (tag("th", word) for word in ("Score", "Time", "Deal", "Date")))]
    for win in wins[:ROWS_SHOWN]:
        cells = f"{win.score:,}", clock_text(win.seconds), win.deal, win.date
        rows.append(tag("tr", (tag("td", cell) for cell in cells)))
    return tag("table", tag("caption", f"Best {name}s"), rows)
