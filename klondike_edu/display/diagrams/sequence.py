"""The sequence diagram: who called whom during one real call, and what came back."""

import re
import textwrap
from collections.abc import Callable

from klondike_edu.display.diagrams import svg
from klondike_edu.display.diagrams.arrows import Chart, chart
from klondike_edu.display.diagrams.diagram import Diagram, escape
from klondike_edu.display.diagrams.tracing import Tracer
from klondike_edu.display.diagrams.values import describe

LABEL = 22  # Letters in a row. The widest label between two neighbours sets their distance.
BAR = 5  # Half the width of the bar that shows a running call.
LINES = {"call": "->>+", "returned": "-->>-", "raised": "--x-", "stopped": "--x-"}


def sequence_diagram(
    function: Callable[..., object], /, *args: object, **kwargs: object
) -> Diagram:
    """Really call function(*args, **kwargs), and draw what happened. An exception is drawn too.

    >>> from klondike_edu import TablePile, parse_cards
    >>> sequence_diagram(TablePile("table1", "8S").can_take, parse_cards("7H"))
    CardPile.can_take([7♥]) on table1: TablePile
        TablePile.refusal([7♥]) on table1: TablePile
            returns None
        returns True
    """
    if not callable(function):
        raise ValueError(
            f"sequence_diagram needs a method to call, and got {describe(function)}. Leave out the "
            'method\'s own brackets, as in sequence_diagram(game.move, "draw").'
        )
    tracer = Tracer(show_outermost=True)
    try:
        with tracer:
            function(*args, **kwargs)
    except Exception:
        if not tracer.calls or tracer.calls[-1].outcome == "returned":
            raise  # It came from no call in the diagram: the wrong arguments, say.
    if not tracer.calls:
        raise ValueError("There is nothing to draw: no method of yours or of the game's ran.")
    drawn = chart(tracer)
    return Diagram(_as_picture(drawn), _as_text(drawn), _as_mermaid(drawn))


def _as_picture(drawn: Chart) -> str:
    note = drawn.note
    heads = [svg.Node([e.kind] if e.name and e.kind else [], e.name or e.kind) for e in drawn.lanes]
    labels = [(arrow, _wrapped(arrow.text)) for arrow in drawn.arrows if arrow.kind != "done"]
    places = [0.0]  # Each lifeline's, and then the right edge.
    for lane, head in enumerate(heads, start=1):
        room = head.size[0] / 2 + (heads[lane].size[0] / 2 + 12 if lane < len(heads) else 0)
        needs = [
            places[min(arrow.start, arrow.end)] + svg.width(rows) + 44
            for arrow, rows in labels
            if max(arrow.start, arrow.end) + (arrow.start == arrow.end) == lane
        ]
        head.x, head.y = places[-1], -head.size[1] / 2
        places.append(max([places[-1] + room, *needs]))

    y, bars, lines = 0.0, list[str](), list[str]()
    running: list[list[float]] = [[] for _ in heads]  # Where each unfinished call began.
    for arrow in drawn.arrows:
        rows = [] if arrow.kind == "done" else _wrapped(arrow.text)
        y += svg.ROW * len(rows) + 10
        start, end = (places[n] + BAR * len(running[n]) for n in (arrow.start, arrow.end))
        if arrow.kind == "call":
            running[arrow.end].append(y + 10 * (start == end))
        else:
            top = running[arrow.start].pop()
            bar = svg.rect(start - 2 * BAR, top, 2 * BAR, y - top, fill=svg.FILL, stroke=svg.LINE)
            bars.insert(0, bar)
        if rows:
            lines += svg.text(min(start, end) + 12, y - svg.ROW * len(rows) - 2, rows)
            back, dashes = (19, None) if arrow.kind == "call" else (29, "4 3")
            course = f"h24v10h-{back}" if start == end else f"H{end - BAR * (end > start):.0f}"
            style = {"marker_end": "url(#arrow)", "stroke_dasharray": dashes}
            lines.append(svg.path(f"M{start:.0f} {y:.0f}{course}", "none", **style))
            y += 10 * (start == end)
    lifelines = [svg.path(f"M{head.x:.0f} 0V{y + 10:.0f}", opacity=0.4) for head in heads]
    shapes = [lifelines, bars, lines, [head.drawn() for head in heads], svg.text(0, y + 12, [note])]
    left, top = -heads[0].size[0] / 2, -max(head.size[1] for head in heads)
    return svg.picture(
        shapes, left, top, max(places[-1], svg.width([note])), y + 12 + 18 * bool(note)
    )


def _wrapped(text: str) -> list[str]:
    """A long call breaks after the method's name, and anything else between words."""
    call = re.fullmatch(r"((?:super\(\): )?[\w.]+)(\(.+\))", text)
    parts = call.groups() if call and len(text) > LABEL + 2 else [text]
    rows = [row for part in parts for row in textwrap.wrap(part, LABEL, break_long_words=False)]
    return rows or ["…"]


def _as_mermaid(drawn: Chart) -> str:
    lines = ["sequenceDiagram"]
    for number, lane in enumerate(drawn.lanes):
        lines.append(f"participant p{number} as {escape(str(lane), markdown=False)}")
    for arrow in drawn.arrows:
        line = f"p{arrow.start}{LINES.get(arrow.kind)}p{arrow.end}: {escape(arrow.text, False)}"
        lines.append(f"deactivate p{arrow.start}" if arrow.kind == "done" else line)
    lines += [f"Note over p0,p{len(drawn.lanes) - 1}: {drawn.note}"] if drawn.note else []
    return "\n".join(lines)


def _as_text(drawn: Chart) -> str:
    lines = []
    for arrow in drawn.arrows:
        indent = "    " * arrow.depth
        if arrow.kind == "call":
            place = f" on {drawn.lanes[arrow.end]}" if arrow.call.owner else ""
            lines.append(f"{indent}{arrow.text}{place}")
        elif arrow.kind != "done":
            lines.append(f"{indent}    {'returns ' * (arrow.kind == 'returned')}{arrow.text}")
    return "\n".join([*lines, drawn.note] if drawn.note else lines)
