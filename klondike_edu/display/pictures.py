"""Still pictures of cards, decks, piles and games.

A picture is an <img> that holds its own SVG. Jupyter strips a bare <svg> from a notebook that
it does not trust, but shows an <img>.
"""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from klondike_edu.display.art import PAPER, definitions, face, ink, use
from klondike_edu.display.html import Html, join, tag
from klondike_edu.model.cards import CARDS_BY_CODE, UNSEEN, Card, Suit
from klondike_edu.model.deck import Deck
from klondike_edu.model.game import Game
from klondike_edu.model.layout import Layout
from klondike_edu.model.piles import CardPile
from klondike_edu.wording import counted

# Lengths are in the art's units, in which a card is 100 by 140.
WIDTH, HEIGHT = 100, 140
GAP = 12
FAN = 24  # Shows the left edge of a card.
CASCADE = 36  # Shows the top edge of a card.
TUCK = 11  # Shows that a face-down card is there.
ROW = 54  # A longer list of cards goes on in a new row.
SPREAD = 6  # Up to this many cards in a list lie side by side.
FELT = "#1f6b4a"
GREY = "#80858f"  # Reads on both light and dark pages.
# Side by side, two groups of cards would look like one without a tray under each.
TRAY = ";padding:8px;margin:0 28px 6px 0;border-radius:10px;background-color:rgba(128,133,143,0.2)"


def show(*things: object) -> None:
    """Show cards, lists of cards, piles or games in a row. A string is shown as a label.

    >>> from klondike_edu import Card, parse_cards
    >>> show(Card.parse("5H"), "goes on", parse_cards("7D 6S"))
    5♥  goes on  7♦ 6♠
    """
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    texts = [to_text(thing) for thing in things]
    text = ("\n" if any("\n" in text for text in texts) else "  ").join(texts)
    if get_ipython() is None:
        print(text)
        return
    row = []
    for thing in things:
        html = to_html(thing)
        drop = 0 if html.startswith("<img") else 38  # A label is level with the cards' middle.
        style = f"display:inline-block;vertical-align:top;margin:{drop}px 14px 6px 0"
        if len(things) > 1 and html.startswith("<img") and not isinstance(thing, Card):
            style += TRAY
        row.append(tag("span", html, style=style))
    display({"text/html": str(tag("div", row)), "text/plain": text}, raw=True)


def to_html(thing: object) -> Html:
    """A picture of a card, several cards, a deck, a pile or a game. Anything else is text."""
    if isinstance(thing, Card) and drawable([thing]):
        return image(draw(thing), WIDTH, HEIGHT, str(thing))
    if isinstance(thing, CardPile) and drawable(thing.cards):
        return pile_picture(thing)
    if isinstance(thing, Game | Layout) and all(drawable(pile.cards) for pile in thing.piles):
        return layout_picture(thing.layout if isinstance(thing, Game) else thing)
    if cards := cards_in(thing):
        return cards_picture(cards)
    return Html(join(to_text(thing)).replace("\n", "<br>"))


def to_text(thing: object) -> str:
    return " ".join(map(str, cards)) if (cards := cards_in(thing)) else str(thing)


def inline_card(card: Card) -> Html:
    """A card as small as a word, for use inside a sentence."""
    if not drawable([card]):
        return join(str(card))
    if card.is_joker or card == UNSEEN:
        return image(draw(card), WIDTH, HEIGHT, str(card), scale=0.24, inline=True)
    # The card's own top left corner, with the pip beside the rank.
    drawing = (
        f"<rect x='-49.5' y='-69.5' width='42' height='25' rx='4' fill='{PAPER}' stroke='{GREY}'/>"
        f"<g color='{ink(card)}'>{use(f'rank-{card.code[0]}', 1)}"
        f"{use(f'pip-{card.suit}', -19, -57, 0.8)}</g>"
    )
    return image(drawing, 43, 26, str(card), scale=0.85, inline=True)


def drawable(items: Iterable[object]) -> bool:
    """A student's pile may hold anything at all, and then text tells more than a picture."""
    return all(
        isinstance(item, Card) and (item == UNSEEN or getattr(item, "code", "") in CARDS_BY_CODE)
        for item in items
    )


def cards_in(thing: object) -> list[Card]:
    """The cards of a deck, or of a list or tuple that holds nothing else."""
    return list(thing) if isinstance(thing, Deck | list | tuple) and drawable(thing) else []


def cards_picture(cards: Sequence[Card]) -> Html:
    step = WIDTH + GAP if len(cards) <= SPREAD else FAN
    length = min(len(cards), ROW)
    rows = [cards[start : start + length] for start in range(0, len(cards), length)]
    drawing = "".join(at(0, n * (HEIGHT + GAP), fan(row, step)) for n, row in enumerate(rows))
    width, height = WIDTH + step * (length - 1), len(rows) * (HEIGHT + GAP) - GAP
    return image(drawing, width, height, to_text(cards))


def pile_picture(pile: CardPile) -> Html:
    """A pile spread from left to right, bottom card first, above its name."""
    cards = as_seen(pile)
    caption = f"{pile.name} · {counted(len(cards), 'card')}"
    drawing = fan(cards, FAN) if cards else slot(pile, GREY)
    drawing += f"<g fill='{GREY}'>{label(-WIDTH // 2, HEIGHT // 2 + 22, caption, 'start')}</g>"
    width = WIDTH + (offsets(cards, FAN)[-1] if cards else 0)
    return image(drawing, max(width, 11 * len(caption)), HEIGHT + 30, describe(pile))


def layout_picture(layout: Layout) -> Html:
    """The whole table, each pile under its name, as the player sees it."""
    step, drawing, names = WIDTH + GAP, "", ""
    top = bottom = 0  # Of the row that is being drawn.
    row = min(place.row for place in layout.places)
    pairs = zip(layout.places, layout.piles, strict=True)
    for place, pile in sorted(pairs, key=lambda pair: pair[0].row):
        if place.row != row:
            row, top = place.row, bottom + 36
        cards, caption, down = as_seen(pile), place.name, place.role == "table"
        if not down:
            cards = cards[-min(layout.rules.draw, 3) :] if place.role == "discard" else cards[-1:]
        is_counted = place.role not in ("suit", "table") and len(pile) > 1
        if place.role in ("deck", "discard") or is_counted:
            caption += f" ({len(pile.cards)})"
        spread = fan(cards, CASCADE if down else FAN, down) if cards else slot(pile, PAPER)
        drawing += at(place.column * step, top, spread)
        names += label(place.column * step, top - HEIGHT // 2 - 7, caption)
        bottom = max(bottom, top + HEIGHT + (offsets(cards, CASCADE)[-1] if down else 0))

    width, height = (max(place.column for place in layout.places) + 1) * step + 20, bottom + 48
    felt = f"<rect x='-50' y='-70' width='{width}' height='{height}' rx='14' fill='{FELT}'/>"
    table = at(16, 32, f"{drawing}<g fill='#d5eadf'>{names}</g>")
    return image(felt + table, width, height, "; ".join(map(describe, layout.piles)))


def as_seen(pile: CardPile) -> list[Card]:
    return [UNSEEN if index < pile.face_down else card for index, card in enumerate(pile.cards)]


def describe(pile: CardPile) -> str:
    cards = as_seen(pile)
    hidden = [f"{cards.count(UNSEEN)} face down"] if UNSEEN in cards else []
    shown = [str(card) for card in cards if card != UNSEEN]
    return f"{pile.name}: {', '.join(hidden + shown) or 'empty'}"


def draw(card: Card, x: int = 0, y: int = 0, covered: bool = False) -> str:
    if card == UNSEEN:
        return use("reverse", x, y)
    place = f" transform='translate({x} {y})'" if x or y else ""
    return f"<g color='{ink(card)}'{place}>{face(card, covered)}</g>"


def fan(cards: Sequence[Card], step: int, downwards: bool = False) -> str:
    drawing = ""
    for index, (card, offset) in enumerate(zip(cards, offsets(cards, step), strict=True)):
        covered = step < WIDTH and index < len(cards) - 1
        x, y = (0, offset) if downwards else (offset, 0)
        drawing += draw(card, x, y, covered)
    return drawing


def offsets(cards: Sequence[Card], step: int) -> list[int]:
    """How far each card lies from the first."""
    found = [0]
    for card in cards[:-1]:
        found.append(found[-1] + (TUCK if card == UNSEEN and step < WIDTH else step))
    return found


def slot(pile: CardPile, color: str) -> str:
    """The outline of an empty pile."""
    pip = use(f"pip-{pile.name}", scale=2) if pile.name in list(Suit) else ""
    return (
        f"<g color='{color}' opacity='.45'><rect x='-49' y='-69' width='98' height='138' rx='7' "
        f"fill='none' stroke='{color}' stroke-width='2'/>{pip}</g>"
    )


def label(x: int, y: int, text: str, anchor: str = "") -> str:
    printable = "".join(letter for letter in text if letter.isprintable())
    anchored = f" text-anchor='{anchor}'" if anchor else ""
    return f"<text x='{x}' y='{y}'{anchored}>{join(printable)}</text>"


def at(x: int, y: int, drawing: str) -> str:
    return f"<g transform='translate({x} {y})'>{drawing}</g>" if x or y else drawing


def image(
    drawing: str, width: int, height: int, alt: str, scale: float = 0.7, inline: bool = False
) -> Html:
    """Wrap a drawing whose first card lies around (0, 0)."""
    font = " font-family='sans-serif' font-size='18' text-anchor='middle'" * ("<text" in drawing)
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -70 {width} {height}'{font}>"
        f"{definitions(drawing)}{drawing}</svg>"
    )
    style = "display:inline-block;vertical-align:middle;margin:0" if inline else "max-width:100%"
    return tag("img", src=data_uri(svg), alt=alt, width=f"{width * scale:.0f}", style=style)


def data_uri(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg, safe=" '/=:;,()")
