"""klondike-edu site: build the course as a JupyterLite site, which any static host can serve."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.course.archives import Handout
from klondike_edu.teaching.course.folder import is_in_python, kit_files, own_course, write
from klondike_edu.teaching.publishing import site_python
from klondike_edu.teaching.publishing.student_files import add_course_arguments, student_files

BUILT = ".klondike-site.txt"  # Lists what a build made, which is all that the next may replace.
_WEB = Path(__file__).with_name("web")
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_HEAD = """<title>Klondike</title>
    <link rel="stylesheet" href="../klondike/custom.css">
    <link rel="stylesheet" href="../klondike/page.css">
    <script type="module" src="../klondike/page.js"></script>
    <script>
      // A host may let browsers keep the list of files for days, which would hide a new sheet.
      const plainFetch = fetch;
      window.fetch = (address, options) => plainFetch(address, { ...options, cache: "no-cache" });
    </script>"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_course_arguments(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FOLDER", help="a new folder, or an earlier site"
    )
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="ARCHIVE",
        help="npm's pyodide-*.tgz or a full release: the site then needs no other server",
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder or (own_course() if own_course().is_dir() else catalog.KIT_COURSE)
    _built_before(args.out)  # A refusal shouldn't have to wait for the build.
    if find_spec("jupyterlite_pyodide_kernel") is None:
        raise ValueError('This needs JupyterLite. In the kit\'s folder, run: pip install ".[site]"')
    course = student_files(folder, include=args.include)
    with tempfile.TemporaryDirectory() as scratch:
        publish(build(course, Path(scratch), args.pyodide), args.out)
    print(f"Made {args.out} from these files in {folder.resolve()}:", *course.files, sep="\n  ")
    print(f'To try it, run `python -m http.server -d "{args.out}"` and open http://localhost:8000')
    return 0


def build(course: Handout, scratch: Path, pyodide: Path | None) -> Path:
    """Build a site of these course files in an empty folder, and return the site's folder."""
    from jupyter_core.paths import jupyter_path

    extensions = {name: _extension(name, jupyter_path("labextensions")) for name in _EXTENSIONS}
    ours = scratch / "klondike"
    shutil.copytree(_WEB, ours)
    shutil.copy(_WEB.parents[1] / "course" / "custom.css", ours)
    checks = {name: content for name, content in kit_files().items() if is_in_python(name)}
    files = checks | course.files | course.manifest()
    kernel = site_python.prepare(ours, files, extensions[_KERNEL], pyodide)
    settings = {
        "appName": "Klondike",
        "klondikeEdition": course.name,  # page.js updates a student's work when this changes.
        "exposeAppInBrowser": True,  # For page.js.
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
            "@jupyterlab/notebook-extension:tracker": {
                "autoStartDefaultKernel": True,  # There is only one, so never ask.
                "kernelShutdown": True,  # A closed tab gives its memory back.
            },
        },
    }
    config = json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": settings})
    lite, site = scratch / "lite", scratch / "site"
    for name, content in course.files.items():
        if not is_in_python(name):
            write(lite / "files" / name, content)
    (lite / "jupyter-lite.json").write_text(config, encoding="utf-8")
    command = [sys.executable, "-P", "-m", "jupyterlite_core", "build", f"--output-dir={site}"]
    command += ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    command += ["--ignore-sys-prefix"]
    command += [f"--LiteBuildConfig.federated_extensions={path}" for path in extensions.values()]
    result = subprocess.run(
        command, cwd=lite, env=os.environ | {"PYTHONUTF8": "1"}, capture_output=True
    )
    if result.returncode:
        raise ValueError(f"JupyterLite's build failed:\n{result.stderr.decode(errors='replace')}")
    page = site / "lab" / "index.html"
    text = page.read_text(encoding="utf-8").replace("<title>JupyterLite</title>", _HEAD)
    page.write_text(text.replace("Loading JupyterLite", "Loading the course"), encoding="utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages leaves out names that start with _.
    ours.rename(site / ours.name)
    return site


def publish(site: Path, out: Path) -> None:
    """Put a site in `out`, in place of the last one. Files that someone else put there stay."""
    old, new = _built_before(out), _names(site)
    if clashes := new & (_names(out) - old) - {".nojekyll"}:
        raise ValueError(f"The site would replace {out / min(clashes)}. Move it somewhere else.")
    # Listed first, so that a build which is cut short can be run again.
    write(out / BUILT, "\n".join(sorted(old | new)).encode())
    for name in old - new:
        (out / name).unlink()
    shutil.copytree(site, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    write(out / BUILT, "\n".join(sorted(new)).encode())


def _built_before(out: Path) -> set[str]:
    if (out / BUILT).is_file():
        return _names(out) & set((out / BUILT).read_text(encoding="utf-8").splitlines())
    if out.is_file() or any(out.glob("[!.]*")):
        raise ValueError(f"{out} holds other files than a site's. Give --out a new folder.")
    return set()


def _names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _extension(name: str, places: list[str]) -> Path:
    for folder in (Path(place, name) for place in places):
        if folder.is_dir():
            return folder
    raise ValueError(f"The JupyterLab extension {name} is missing. Install the kit again.")
