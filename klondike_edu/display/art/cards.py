"""Whole cards, 100 units wide and 140 high, put together from the shapes in parts.svg."""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from klondike_edu.model.cards import CARDS_BY_CODE, Card, Color, Rank, Suit

RED, BLACK, PAPER = "#c8202f", "#1c2030", "#fffefa"

# Where the pips go. Those below the middle are drawn upside down, as on a real card.
CORNERS = [(-18, -44), (18, -44), (-18, 44), (18, 44)]
SIX = [*CORNERS, (-18, 0), (18, 0)]
EIGHT = [*CORNERS, (-18, -15), (18, -15), (-18, 15), (18, 15)]
PIP_PLACES = {
    2: [(0, -44), (0, 44)],
    3: [(0, -44), (0, 0), (0, 44)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: SIX,
    7: [*SIX, (0, -22)],
    8: [*SIX, (0, -22), (0, 22)],
    9: [*EIGHT, (0, 0)],
    10: [*EIGHT, (0, -30), (0, 30)],
}


def pictures() -> dict[str, str]:
    """An SVG file for each card by its code, for "back", and for each bare pip ("suit-hearts")."""
    cards = {code: themed(card) for code, card in CARDS_BY_CODE.items()} | {"back": use("reverse")}
    bare_pips = {f"suit-{suit}": use(f"pip-{suit}", scale=2.2) for suit in Suit}
    return {
        name: "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -70 100 140' width='200' "
        f"height='280' color='#fff'>{definitions(drawing)}{drawing}</svg>"
        for name, drawing in (cards | bare_pips).items()
    }


def face(card: Card, covered: bool = False) -> str:
    """A card's face in the current colour. Of a covered card, only the corner that names it."""
    if card.is_joker:
        corner = use("joker-corner")
        return use("paper") + corner + ("" if covered else upside_down(corner) + use("X"))
    rank = use(f"rank-{card.code[0]}")
    top = use(f"paper-{card.suit}") + rank
    return top if covered else top + upside_down(rank + use(f"corner-{card.suit}")) + middle(card)


def ink(card: Card) -> str:
    return RED if card.color == Color.RED else BLACK


def themed(card: Card) -> str:
    """The face in a colour that a style sheet can change, with --k-hearts and the like."""
    color = ink(card) if card.is_joker else f"var(--k-{card.suit},{ink(card)})"
    return f"<g style='color:{color}'>{face(card)}</g>"


def middle(card: Card) -> str:
    pip = f"pip-{card.suit}"
    if card.rank == Rank.ACE:
        return use("wreath") + use(pip, scale=2.1)
    if card.rank >= Rank.JACK:
        pips = use(pip, 32, -51, 0.9) + use(pip, -32, 51, -0.9) + use(pip, scale=0.45)
        figure = card.code[0]
        return use("frame") + use(figure) + use(figure, scale=-1) + use("belt") + pips
    places = PIP_PLACES[card.rank]
    upright = "".join(use(pip, x, y) for x, y in places if y <= 0)
    inverted = "".join(use(pip, -x, -y) for x, y in places if y > 0)
    return upright + upside_down(inverted)


def use(part: str, x: float = 0, y: float = 0, scale: float = 1) -> str:
    """Place a part. Attributes are in single quotes, which a data URI need not escape."""
    if scale == 1:
        place = (f" x='{x:g}'" if x else "") + (f" y='{y:g}'" if y else "")
    else:
        shift = f"translate({x:g} {y:g})" if x or y else ""
        place = f" transform='{shift}scale({scale:g})'"
    return f"<use href='#k-{part}'{place}/>"


def upside_down(drawing: str) -> str:
    return f"<g transform='scale(-1)'>{drawing}</g>"


def definitions(drawing: str) -> str:
    """The <defs> that a drawing needs: the parts it uses, the parts those use, and no others."""
    needed: dict[str, str] = {}
    waiting = [drawing]
    while waiting:
        for name in re.findall(r"href='#([^']+)'", waiting.pop()):
            if name not in needed:
                needed[name] = parts()[name]
                waiting.append(needed[name])
    return f"<defs>{''.join(needed.values())}</defs>"


@cache
def parts() -> dict[str, str]:
    """Each part's markup by its id, with no space to spare, as lessons store many pictures."""
    sheet = Path(__file__).with_name("parts.svg").read_text(encoding="utf-8")
    found = {}
    for part in ElementTree.fromstring(re.sub(r' xmlns=".*?"', "", sheet)):
        markup = ElementTree.tostring(part, encoding="unicode").replace('"', "'")
        found[part.attrib["id"]] = re.sub(r"(?<=>)\s+| (?=/>)", "", markup)
    return found
