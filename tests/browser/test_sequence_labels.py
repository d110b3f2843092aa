"""A sequence diagram as JupyterLab really draws it."""

# The drawing is an image, so a copy goes into the page to be measured.
GAP = """async (image) => {
    const copy = document.body.appendChild(document.createElement("div"));
    copy.innerHTML = await (await fetch(image.src)).text();
    const label = [...copy.querySelectorAll(".messageText")]
        .find((text) => text.textContent.includes("TablePile.refusal"));
    const start = label.getStartPositionOfChar(label.textContent.indexOf("T")).x;
    const bars = [...copy.querySelectorAll("rect[class^=activation]")].map((bar) => bar.getBBox());
    return start - Math.max(...bars.map(({x, width}) => x + width));
}"""


def test_a_self_calls_label_is_clear_of_the_activation_bars(open_notebook):
    call = 'sequence_diagram(TablePile("table1", "8S").can_take, parse_cards("7H"))'
    lab = open_notebook([f"from klondike_edu import *\n{call}"])
    lab.run_cell(0)
    assert 0 < lab.cell(0).locator(".jp-RenderedMermaid img").evaluate(GAP) < 100
