"""Real JupyterLab in real Chromium, for the browser tests, the benchmarks and screenshots.

    with Server() as server, chromium() as browser:
        with Notebook(server, browser, ["from klondike_edu import play", "play(deal=7)"]) as lab:
            lab.run_all()
            lab.screenshot("board.png")

Instead of a list of cells, Notebook takes the path of a notebook and opens a copy of it.
"""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import nbformat
from playwright.sync_api import Error, sync_playwright

WAIT_SECONDS = 120  # Generous, because the tests must pass on a busy machine.
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # Keep every cell in the page.
    "docmanager-extension/plugin": {"autosave": False},
}
PANEL = "jupyterapp.shell.currentWidget"


class NoBrowser(Exception):
    pass


@contextlib.contextmanager
def chromium():
    """Chromium from the PATH, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        for path in [*filter(None, map(shutil.which, names)), None]:
            with contextlib.suppress(Error):
                browser = playwright.chromium.launch(executable_path=path)
                break
        else:
            raise NoBrowser(
                "No Chromium found. Get one with: python -m playwright install chromium"
            )
        with contextlib.closing(browser):
            yield browser


class Server:
    """JupyterLab on a free loopback port, with all its files in a temporary folder."""

    APP = "jupyterlab"

    def address(self, name):
        return f"{self.url}/lab/workspaces/{Path(name).stem}/tree/{name}?token={self.token}"

    def __enter__(self):
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = Path(self._scratch.name)
        self.root = scratch / "root"
        self.home = scratch / "home"
        self.root.mkdir()
        for name, values in SETTINGS.items():
            path = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.token = f"http://127.0.0.1:{port}", secrets.token_hex()
        folders = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
            "KLONDIKE_EDU_HOME": "home",
        }
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            "--ServerApp.port_retries=0",
            f"--ServerApp.root_dir={self.root}",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        ]
        self._log = scratch / "server.log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", self.APP, *options],
                env=os.environ | {name: str(scratch / part) for name, part in folders.items()},
                stdout=log,
                stderr=log,
            )
        try:
            self._wait_until_it_answers()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with contextlib.suppress(OSError):
            self.request("POST", "shutdown")
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._scratch.cleanup()

    def request(self, method, path):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", None, headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=WAIT_SECONDS) as response:
            return json.loads(response.read() or "null")

    def _wait_until_it_answers(self):
        deadline = time.monotonic() + WAIT_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                return self.request("GET", "status")
            time.sleep(0.2)
        raise RuntimeError(f"JupyterLab didn't start:\n{self._log.read_text(encoding='utf-8')}")


class Notebook:
    """One notebook, open in a page of its own with a fresh kernel. `.page` is Playwright's."""

    def __init__(self, server, browser, source, size=(1366, 768), **context_options):
        self._server = server
        self.name = f"{secrets.token_hex(3)}.ipynb"
        if isinstance(source, str | Path):
            notebook = nbformat.read(source, as_version=4)
        else:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, source)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, server.root / self.name)
        viewport = {"width": size[0], "height": size[1]}
        self._context = browser.new_context(viewport=viewport, **context_options)
        self._context.set_default_timeout(WAIT_SECONDS * 1000)
        self.page = self._context.new_page()
        self._devtools = None
        self.errors = []  # What JavaScript threw and nobody caught.
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto(server.address(self.name))
        self.wait_until_idle()
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._context.close()
        for session in self._server.request("GET", "sessions"):
            if session["path"] == self.name:
                self._server.request("DELETE", f"sessions/{session['id']}")

    def wait_until_idle(self):
        self.page.wait_for_function(
            f"""() => {{
                const kernel = window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }}"""
        )

    def command(self, name, **arguments):
        """Run a JupyterLab command, such as "application:toggle-left-area", to its end."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def throttle(self, rate):
        """Make the page's scripts and drawing this many times slower."""
        self._devtools = self._devtools or self._context.new_cdp_session(self.page)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def run_cell(self, index, source=None):
        """Run one cell, after replacing its source if a new one is given."""
        self.page.evaluate(
            f"""([index, source]) => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [index, source],
        )
        self.command("notebook:run-cell")

    def evaluate(self, expression):
        """The value of a Python expression in the kernel. It must be something JSON can hold."""
        reply = self.page.evaluate(
            f"""async (value) => {{
                const request = {{code: "", silent: true, user_expressions: {{value}}}};
                const kernel = {PANEL}.sessionContext.session.kernel;
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }}""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def sources(self):
        """What each cell now holds."""
        script = f"() => {PANEL}.content.widgets.map(cell => cell.model.sharedModel.getSource())"
        return self.page.evaluate(script)

    def cell(self, index):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").nth(index)

    def set_theme(self, name):
        """Switch to "Light" or "Dark". The server remembers it for later notebooks."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f'[data-jp-theme-name="JupyterLab {name}"]', state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def screenshot(self, path, cell=None):
        """Save a picture of the window, or of one cell."""
        (self.page if cell is None else self.cell(cell)).screenshot(path=path)
