"""How long the site takes to show a board: python benchmarks/site.py pyodide-314.0.8.tgz [ROUNDS]

Beside it, in turns, a bare JupyterLite shows one widget: the stock build and kernel on the same
Pyodide, with the wheels that the kernel needs listed in its lock file. pip fetches those. The time
runs from following the link, through running the first cell as soon as Python is ready, to seeing
its widget. A first visit has a new browser profile; the second starts the browser on it again.
"""

import hashlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import nbformat
import psutil
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from klondike_edu.cli import main
from klondike_edu.teaching.publishing.site_python import unpack_pyodide
from tests.hosts.lite import Host, Visitor

IPYTHON = [
    "asttokens",
    "executing",
    "ipython-pygments-lexers",
    "matplotlib-inline",
    "prompt-toolkit",
    "pure-eval",
    "pygments",
    "stack-data",
    "traitlets",
    "wcwidth",
]
# Each package of the bare site, with what the lock file says that it depends on.
BARE = dict.fromkeys([*IPYTHON, "micropip", "comm", "parso"], ()) | {
    "ipython": IPYTHON,
    "jedi": ["parso"],
    "ipywidgets": ["comm"],
}
FIGURES = "{:.1f} s, {:.1f} s of CPU, {:.1f} MB"
SITES = {
    "bare": ("bare/lab/index.html?path=widget.ipynb", ".widget-button"),
    "course": ("course/", ".klondike-board [data-card]"),
}


def build_bare(lite, out, pyodide):
    folder = lite / "static" / "pyodide"
    folder.parent.mkdir(parents=True)
    unpack_pyodide(pyodide, folder, PYODIDE_VERSION)
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*pip, "--python-version=3.14", "-d", folder, *BARE], check=True)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    for wheel in folder.glob("*.whl"):
        module, version = wheel.name.lower().split("-")[:2]
        name = module.replace("_", "-")
        lock["packages"][name] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [module],
            "depends": BARE[name],
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    config = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    (lite / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    v4 = nbformat.v4
    cells = [
        v4.new_markdown_cell("Bare"),
        v4.new_code_cell("import ipywidgets\nipywidgets.Button()"),
    ]
    kernel = {"kernelspec": {"name": "python", "display_name": "Python", "language": "python"}}
    (lite / "files").mkdir()
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), lite / "files" / "widget.ipynb")
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={out}"]
    subprocess.run(command, cwd=lite, check=True, capture_output=True)


def visit(host, profile, link, widget):
    """The seconds until the widget shows, the browser's CPU seconds, and the megabytes fetched."""
    with Visitor(profile) as student:
        host.sent.clear()
        started, used = time.monotonic(), browser_seconds()
        student.visit(f"{host.url}/{link}")
        student.run_cell(1)
        student.page.wait_for_selector(widget)
        megabytes = sum(size for _, size in host.sent) / 1e6
        return time.monotonic() - started, browser_seconds() - used, megabytes


def browser_seconds():
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def measure(scratch, pyodide, rounds):
    www, root = scratch / "www", Path(__file__).parents[1]
    build_bare(scratch / "lite", www / "bare", pyodide)
    assert main(["site", str(root), "--out", str(www / "course"), "--pyodide", str(pyodide)]) == 0
    for path in www.rglob("*"):
        # Browsers ask again about a file that is new. A real site has been up for a while.
        os.utime(path, (time.time() - 86_400,) * 2)
    taken = {(which, name): [] for which in ("first", "second") for name in SITES}
    with Host(www) as host:
        for number in range(rounds):
            for which in ("first", "second"):
                for name in sorted(SITES, reverse=number % 2 == 1):
                    result = visit(host, scratch / f"{name}{number}", *SITES[name])
                    taken[which, name].append(result)
                    print(f"{which} visit, {name}: {FIGURES.format(*result)}", flush=True)
    for which in ("first", "second"):
        for name in SITES:
            medians = map(statistics.median, zip(*taken[which, name], strict=True))
            print(f"Median {which} visit, {name}: {FIGURES.format(*medians)}")
        pairs = list(zip(taken[which, "course"], taken[which, "bare"], strict=True))
        for index, kind in enumerate(("time", "CPU")):
            ratio = statistics.median(ours[index] / bare[index] for ours, bare in pairs)
            print(f"  median ratio of {kind}: {ratio:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), Path(sys.argv[1]).resolve(), int([*sys.argv, 5][2]))
