"""Colours, pips and lettering. Every shape is drawn around (0, 0), the middle of a card."""

RED = "#c8202f"
BLACK = "#1c2030"
PAPER = "#fffefa"
CREAM = "#fbf1d9"
GOLD = "#e9b440"
BRONZE = "#b98a2e"
BLUE = "#2f63ad"
NAVY = "#1d3a70"
SKIN = "#fbdcbc"

# Each pip is about 20 units high.
PIPS = {
    "clubs": "M-1 2.6A4.7 4.7 0 1 1-3.2-2.3A4.7 4.7 0 1 1 3.2-2.3"
    "A4.7 4.7 0 1 1 1 2.6Q1 8 4 10H-4Q-1 8-1 2.6",
    "diamonds": "M0-10.5Q3.5-4.6 8.3 0Q3.5 4.6 0 10.5Q-3.5 4.6-8.3 0Q-3.5-4.6 0-10.5",
    "hearts": "M0 10C-3 4.5-9.3 1-9.3-4.3C-9.3-10.5-1.5-11 0-5"
    "C1.5-11 9.3-10.5 9.3-4.3C9.3 1 3 4.5 0 10",
    "spades": "M0-10.5C3-5.5 9-2.5 9 2.3C9 7 3 8 .8 4Q1 8 3.8 10H-3.8Q-1 8-.8 4"
    "C-3 8-9 7-9 2.3C-9-2.5-3-5.5 0-10.5",
}

# Pen strokes, 14 units high, so that the ranks look the same whatever fonts a computer has.
LETTERS = {
    "A": "M-5.5 7 0-7 5.5 7M-3.8 3.2h7.6",
    "2": "M-4.4-3.4C-4-8.4 4.4-8.2 4.4-3C4.4.5-3 3-4.6 7H4.7",
    "3": "M-4-7h8L-.6-1.6C6.5-2 6 7.2-.2 7.2Q-3.3 7.2-4.6 4.8",
    "4": "M2.6 7V-7L-5.4 3.4H5.4",
    "5": "M4-7H-3L-3.8-.6C6.5-5 7 7.2-.2 7.2Q-3 7.2-4.4 5.2",
    "6": "M2.5-7Q-4.6-5-4.6 2.6A4.6 4.6 0 1 0-4.6 2.5",
    "7": "M-4.6-7H4.7Q0-1-1.4 7",
    "8": "M0-.7A3.9 3.2 0 1 1 .1-.7A4.7 3.9 0 1 1 0-.7",
    "9": "M-2.5 7Q4.6 5 4.6-2.6A4.6 4.6 0 1 0 4.6-2.5",
    "T": "M-7.2-5.4-5-7V7M-.4-3a3.8 4.1 0 0 1 7.6 0v6a3.8 4.1 0 0 1-7.6 0z",
    "J": "M-.5-7H3.6V3C3.6 8.6-4.2 8.6-4.2 3",
    "Q": "M-5.3-1.5a5.3 5.6 0 0 1 10.6 0v2.6a5.3 5.6 0 0 1-10.6 0zM1 2.5 6 7.6",
    "K": "M-4.2-7V7M4.5-7-4 2M-.8-1.2 5 7",
}


def use(part: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Place a shared part. Attributes are in single quotes, which a data URI need not escape."""
    if (scale, turn) == (1, 0):
        place = (f" x='{x:g}'" if x else "") + (f" y='{y:g}'" if y else "")
    else:
        steps = f"translate({x:g} {y:g})" if x or y else ""
        steps += f"scale({scale:g})" if scale != 1 else ""
        steps += f"rotate({turn:g})" if turn else ""
        place = f" transform='{steps}'"
    return f"<use href='#k-{part}'{place}/>"


def shape(outline: str, fill: str) -> str:
    return f"<path d='{outline}' fill='{fill}'/>"


def line(path: str, color: str, width: float, dashes: str = "") -> str:
    dashed = f" stroke-dasharray='{dashes}'" if dashes else ""
    return f"<path d='{path}' fill='none' stroke='{color}' stroke-width='{width:g}'{dashed}/>"


def disc(x: float, y: float, radius: float, fill: str) -> str:
    centre = f" cx='{x:g}' cy='{y:g}'" if x or y else ""
    return f"<circle{centre} r='{radius:g}' fill='{fill}'/>"


def ring(radius: float, color: str, width: float, beads: int = 0) -> str:
    """A circle's outline, or that many beads on it."""
    dashed = f" pathLength='{beads}' stroke-dasharray='0 1'" if beads else ""
    return f"<circle r='{radius:g}' fill='none' stroke='{color}' stroke-width='{width:g}'{dashed}/>"
