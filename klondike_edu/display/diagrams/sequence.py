"""The sequence diagram: who called whom during one real call, and what came back."""

import textwrap
from collections.abc import Callable

from klondike_edu.display.diagrams import svg
from klondike_edu.display.diagrams.arrows import Chart, chart
from klondike_edu.display.diagrams.diagram import Diagram, escape
from klondike_edu.display.diagrams.tracing import Tracer
from klondike_edu.display.diagrams.values import describe

LABEL = 56  # Letters in a row. A label may run across the next lifelines.
GAP = 110  # The least distance between two lifelines.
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
    heads = [svg.Node([e.kind] if e.name and e.kind else [], e.name or e.kind) for e in drawn.lanes]
    gap = max(GAP, *(head.size[0] + 12 for head in heads))
    for number, head in enumerate(heads):
        head.x, head.y = number * gap, -head.size[1] / 2
    right = max(heads[-1].x + gap / 2, svg.width([drawn.note]))
    y, arrows = 0.0, list[str]()
    for arrow in (arrow for arrow in drawn.arrows if arrow.kind != "done"):
        start, end = heads[arrow.start].x, heads[arrow.end].x
        rows, left = textwrap.wrap(arrow.text, LABEL), min(start, end) + 10
        wide, high = svg.width(rows), svg.ROW * len(rows)
        arrows += [svg.rect(left, y + 8, wide, high, fill="#fff"), *svg.text(left, y + 8, rows)]
        y, right = y + high + 10, max(right, left + wide)
        course = "h24v10h-24" if start == end else f"H{end:.0f}"  # A call to itself bends back.
        style = {"marker_end": "url(#arrow)", "stroke_dasharray": arrow.kind != "call" and "4 3"}
        arrows.append(svg.path(f"M{start:.0f} {y:.0f}{course}", "none", **style))
        y += 10 if start == end else 0
    lifelines = [svg.path(f"M{head.x:.0f} 0V{y + 10:.0f}", opacity=0.4) for head in heads]
    shapes = [lifelines, arrows, map(svg.Node.drawn, heads), svg.text(0, y + 12, [drawn.note])]
    left, top = -heads[0].size[0] / 2, -max(head.size[1] for head in heads)
    return svg.picture(shapes, left, top, right, y + 12 + svg.ROW * bool(drawn.note))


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
