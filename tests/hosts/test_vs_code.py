"""The board and the x-ray in VS Code's own widget manager. This needs npm.

VS Code itself is not here. Its part is played by a frame that is as tall as its content, and
JupyterLab only supplies the page around that frame and the line to a kernel.
"""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import WAIT_SECONDS, Notebook, Server, chromium
from tests.browser.seat import UNTIL_DEALT

PACKAGES = ["@vscode/jupyter-ipywidgets8@1.0.9", "requirejs@2.3.7"]
ANYWIDGET = Path(sys.prefix) / "share" / "jupyter" / "nbextensions" / "anywidget" / "index.js"
FRAME = """() => {
    const frame = Object.assign(document.createElement("iframe"), {name: "output"});
    frame.style = "position: fixed; z-index: 9999; width: 1000px; border: 0; background: #1f1f1f";
    frame.srcdoc = "<!doctype html><body class='vscode-dark' style='margin: 0'><main></main>";
    frame.onload = () => {
        const content = frame.contentDocument.documentElement;
        const fit = () => (frame.style.height = `${content.offsetHeight}px`);
        new ResizeObserver(fit).observe(content);
    };
    document.body.append(frame);
}"""
SHOW = """async ([scripts, code]) => {
    const urlOf = (text) => URL.createObjectURL(new Blob([text], {type: "text/javascript"}));
    (await import(urlOf(scripts.manager))).activate();
    vscIPyWidgets8.load();
    requirejs.config({paths: {anywidget: `${urlOf(scripts.anywidget)}#`}, skipDataMain: true});
    const loader = {widgetsRegisteredInRequireJs: new Set(["anywidget"])};
    const {kernel} = parent.jupyterapp.shell.currentWidget.sessionContext.session;
    const main = document.querySelector("main");
    const manager = new vscIPyWidgets.WidgetManager(kernel, main, loader, () => {});
    window.forwarded = [];  // VS Code passes the keys that get this far to its notebook.
    addEventListener("keydown", ({key}) => forwarded.push(key));
    kernel.requestExecute({code}).onIOPub = async ({content}) => {
        const id = content.data?.["application/vnd.jupyter.widget-view+json"]?.model_id;
        if (!id) return;
        const view = await manager.create_view(await manager.get_model(id), {el: main});
        await manager.display_view(undefined, view, {node: main});
    };
}"""


@pytest.fixture(scope="module")
def frame(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    for package in PACKAGES:
        packed = subprocess.check_output(
            ["npm", "pack", "--silent", package], cwd=folder, text=True
        )
        subprocess.run(["tar", "xzf", packed.strip()], cwd=folder, check=True)
    paths = {"manager": folder / "package" / "dist" / "ipywidgets.js", "anywidget": ANYWIDGET}
    scripts = {name: path.read_text(encoding="utf-8") for name, path in paths.items()}
    expect.set_options(timeout=WAIT_SECONDS * 1000 / 2)
    with Server() as server, chromium() as browser, Notebook(server, browser, [""]) as lab:
        lab.page.evaluate(FRAME)
        lab.page.frame_locator("[name=output]").locator("main").wait_for(state="attached")
        frame = lab.page.frame("output")
        frame.add_script_tag(path=folder / "package" / "require.js")
        frame.evaluate(SHOW, [scripts, "from klondike_edu import play\nplay(deal=1, xray=True)"])
        expect(frame.locator("[data-card]")).to_have_count(7)
        frame.locator(".klondike-board").evaluate(UNTIL_DEALT)
        yield frame
        assert lab.errors == []


def test_a_move_is_played_and_x_rayed(frame):
    frame.locator('[data-card="AS"]').dblclick()
    expect(frame.locator('[data-pile="spades"] [data-card="AS"]')).to_be_visible()
    expect(frame.locator(".kx-step").first).to_contain_text("Game.move")


@pytest.mark.parametrize(("width", "most"), [(1000, 600), (700, 1050)])  # Beside, and below.
def test_the_size_does_not_grow_with_the_frame(frame, width, most):
    frame.evaluate("width => (frameElement.style.width = `${width}px`)", width)
    frame.wait_for_timeout(1000)  # Time enough to grow.
    assert 350 < frame.evaluate("innerHeight") < most
    assert frame.locator('[data-card="AH"]').bounding_box()["width"] > 50


def test_the_buttons_the_settings_and_the_x_ray_are_dark(frame):
    settings = frame.get_by_role("button", name="Settings")
    settings.click()
    expect(frame.get_by_text("Cards per draw")).to_have_css("color", "rgb(238, 238, 238)")
    for part in (frame.get_by_role("button", name="Hint"), frame.get_by_label("Redeals")):
        expect(part).to_have_css("background-color", "rgb(33, 33, 33)")
    expect(frame.locator(".klondike-xray")).to_have_css("background-color", "rgb(33, 33, 33)")
    settings.click()


def test_only_save_and_run_reach_the_notebook(frame):
    for part in (".klondike-board", ".k-toolbar button", ".klondike-xray"):
        frame.locator(part).first.focus()
        for key in ("d", "d", "x", "a", "ArrowDown", "Escape"):
            frame.page.keyboard.press(key)
    assert frame.evaluate("forwarded") == []
    expect(frame.locator('[data-pile="discard"] [data-card]')).to_have_count(1)
    for keys in ("Control+s", "Shift+Enter"):
        frame.page.keyboard.press(keys)
    assert frame.evaluate("forwarded") == ["s", "Enter"]
