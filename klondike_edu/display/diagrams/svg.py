"""Draws diagrams as SVG, which every host shows. A monospaced font lets us measure the text."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from unicodedata import east_asian_width

from klondike_edu.display.html import Html, tag

LETTER, ROW, PAD = 7.9, 18, 8
INK, LINE, FILL, SHARED = "#1c2030", "#5c6270", "#eef1fb", "#c96a00"
STYLE = f"text{{font-size:13px;font-family:Menlo,Consolas,monospace;fill:{INK};white-space:pre}}"
HEADS = {"arrow": ("M2 2L11 6L2 10Z", LINE), "inherits": ("M1 1L11 6L1 11Z", "#fff")}


@dataclass(eq=False)
class Node:
    """A box with a title, a rounded name, or with neither a label on an arrow."""

    rows: list[str]
    title: str = ""
    is_name: bool = False
    is_shared: bool = False
    divide: int = 0  # How many rows stand above a second line.
    arrows: list[tuple[str, "Node"]] = field(default_factory=list)  # Each has a label, or "".
    x: float = 0
    y: float = 0

    @property
    def size(self) -> tuple[float, float]:
        height = ROW * len(self.rows) + (ROW + PAD * (1 + bool(self.rows))) * bool(self.title)
        return width([self.title, *self.rows]) + 2 * PAD, height + PAD * self.is_name

    def drawn(self) -> list[Html]:
        (wide, high), shapes = self.size, []
        left, top = self.x - wide / 2, self.y - high / 2 + PAD / 2 * self.is_name
        if self.title or self.is_name:
            frame = {"stroke": SHARED, "stroke_width": 4} if self.is_shared else {"stroke": LINE}
            fill, corner = ("#fff", 13) if self.is_name else (FILL, 3)
            shapes.append(rect(left, self.y - high / 2, wide, high, fill=fill, rx=corner, **frame))
        if self.title:
            shapes += text(left + PAD, top + PAD / 2, [self.title], font_weight="bold")
            top += ROW + PAD
            for rows_above in {0, self.divide} - {len(self.rows)}:
                level = top + ROW * rows_above + PAD / 2 * bool(rows_above)
                shapes.append(path(f"M{left:g} {level:g}h{wide:g}"))
        return shapes + text(left + PAD, top + PAD / 2 * bool(self.title), self.rows)


def graph(nodes: list[Node], across: bool, head: str = "arrow") -> Html:
    """Nodes in layers, across or downward. An "inherits" head is at the start of its arrow."""
    edges: list[tuple[Node, Node]] = []
    for node in nodes:
        for label, end in node.arrows:
            edges += pairwise([node, Node([label]), end] if label else [node, end])
    nodes = list(dict.fromkeys([*nodes, *(end for _, end in edges)]))
    depth, routes = _depths(nodes, edges), []
    layers: dict[int, list[Node]] = defaultdict(list)
    for node in nodes:
        layers[depth[node]].append(node)
    for start, end in edges:
        first, last = sorted([start, end], key=depth.__getitem__)
        bends = [Node([]) for _ in range(depth[first] + 1, depth[last])]  # Each keeps a gap open.
        for layer, bend in enumerate(bends, start=depth[first] + 1):
            layers[layer].append(bend)
        routes.append(([first, *bends, last], first is not start))
    steps = [step for route, _ in routes for step in pairwise(route)]

    along, aside = (0, 1) if across else (1, 0)  # Which of x and y goes with the layers.
    at: dict[Node, tuple[float, float]] = {}
    reach: dict[Node, float] = {}  # Half the thickness of its layer.
    far = 0.0
    for _, layer_nodes in sorted(layers.items()):
        before = {n: [at[a][1] for a, b in steps if b is n] or [0] for n in layer_nodes}
        layer_nodes.sort(key=lambda node: sum(before[node]) / len(before[node]))
        half = max(node.size[along] for node in layer_nodes) / 2
        side = -sum(node.size[aside] + 2 * PAD for node in layer_nodes) / 2
        for node in layer_nodes:
            at[node], reach[node] = (far + half, side + node.size[aside] / 2 + PAD), half
            node.x, node.y = at[node] if across else at[node][::-1]
            side += node.size[aside] + 2 * PAD
        far += 2 * half + 48

    def points(node: Node, other: Node, sign: int) -> list[str]:
        """Where a step meets the node, and two points on its way out of the layer."""
        others = [b if a is node else a for a, b in steps if (a if sign > 0 else b) is node]
        share = (sorted(others, key=lambda each: at[each][1]).index(other) + 1) / (len(others) + 1)
        side = at[node][1] + (share - 0.5) * node.size[aside] * bool(node.title)
        edge = node.size[along] / 2 * bool(node.rows or node.title)
        spots = [(at[node][0] + sign * d, side) for d in (edge, reach[node] + 12, reach[node] + 28)]
        return ["{:.0f} {:.0f}".format(*(spot if across else spot[::-1])) for spot in spots]

    lines = []
    for route, is_back in routes:
        legs = [(*points(a, b, 1), *points(b, a, -1)[::-1]) for a, b in pairwise(route)]
        course = "M" + "L".join("{}L{}C{} {} {}L{}".format(*leg) for leg in legs)
        at_start = is_back or head == "inherits"
        has_head = route[0 if at_start else -1].title
        marker = {f"marker_{'start' if at_start else 'end'}": f"url(#{head})"}
        lines.append(path(course, **marker if has_head else {}))
    left, top = (min((n.x, n.y)[i] - n.size[i] / 2 for n in at) for i in (0, 1))
    right, bottom = (max((n.x, n.y)[i] + n.size[i] / 2 for n in at) for i in (0, 1))
    return picture([lines, [node.drawn() for node in nodes]], left, top, right, bottom)


def _depths(nodes: list[Node], edges: list[tuple[Node, Node]]) -> dict[Node, int]:
    """Each node's layer: one past all that point at it, apart from those that close a circle."""
    depth: dict[Node, int] = {}

    def visit(node: Node, route: list[Node]) -> None:
        if node not in route and depth.get(node, -1) < len(route):
            depth[node] = len(route)
            for end in [end for start, end in edges if start is node]:
                visit(end, [*route, node])

    for node in nodes:
        visit(node, [])
    return depth


def picture(shapes: object, left: float, top: float, right: float, bottom: float) -> Html:
    """On white paper, which reads on a light page and on a dark one."""
    x, y, wide, high = left - PAD, top - PAD, right - left + 2 * PAD, bottom - top + 2 * PAD
    size = {"markerWidth": 12, "markerHeight": 12, "refX": 11, "refY": 6}
    heads = [
        tag("marker", path(shape, fill=fill), id=name, orient="auto-start-reverse", **size)
        for name, (shape, fill) in HEADS.items()
    ]
    return tag(
        "svg",
        [tag("style", STYLE), heads, rect(x, y, wide, high, fill="#fff", rx=6), shapes],
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{x:.0f} {y:.0f} {wide:.0f} {high:.0f}",
        width=round(wide),
        height=round(high),
    )


def width(rows: list[str]) -> float:
    letters = (len(row) + sum(east_asian_width(c) in "WF" for c in row) for row in rows)
    return LETTER * max(letters, default=0)


def text(left: float, top: float, rows: list[str], **style: object) -> list[Html]:
    rows = ["".join(c if c.isprintable() else " " for c in row) for row in rows]
    return [
        tag("text", row, x=round(left), y=round(top + ROW * n + 13), **style)
        for n, row in enumerate(rows)
    ]


def rect(x: float, y: float, wide: float, high: float, **style: object) -> Html:
    return tag("rect", x=round(x), y=round(y), width=round(wide), height=round(high), **style)


def path(course: str, fill: str = "none", **style: object) -> Html:
    return tag("path", d=course, fill=fill, stroke=LINE, **style)
