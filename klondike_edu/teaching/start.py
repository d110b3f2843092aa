"""klondike-edu start: give the student a copy of the course, and open it."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from klondike_edu.teaching.course import copy_course

FIRST_NOTEBOOK = "notebooks/00_play.ipynb"
_OUR_FLAGS = ("--solutions", "--no-launch", "-h", "--help")
_LAB_FLAGS = ("--no-browser", "--allow-root", "--debug", "--autoreload", "-y")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Any other option goes on to JupyterLab, such as --no-browser or --port 9999."
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("my-course"),
        help="where your copy lives (default: my-course); no file there is ever overwritten",
    )
    parser.add_argument("--solutions", action="store_true", help="copy the solutions too")
    parser.add_argument("--no-launch", action="store_true", help="don't open JupyterLab")


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Tell our arguments from JupyterLab's, so that a port number isn't taken for the folder.

    >>> split_options(["--port", "9999", "--no-browser", "week1", "--solutions"])
    (['week1', '--solutions'], ['--port', '9999', '--no-browser'])
    """
    ours: list[str] = []
    theirs: list[str] = []
    value_is_due = False
    for word in words:
        is_option = word.startswith("-")
        for_lab = word not in _OUR_FLAGS and (is_option or value_is_due)
        (theirs if for_lab else ours).append(word)
        value_is_due = for_lab and is_option and "=" not in word and word not in _LAB_FLAGS
    return ours, theirs


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser().resolve()
    copied = copy_course(folder, args.solutions)
    print(f"Your course is in {folder} (new files: {len(copied)}).", flush=True)
    if args.no_launch:
        return 0
    print("Opening JupyterLab. Keep this window open; Ctrl+C here stops it.", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        lab = subprocess.Popen(
            [
                *(sys.executable, "-P", "-m", "jupyterlab"),
                f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
                *_unless_given(f"--ServerApp.root_dir={folder}", args.lab_options),
                *args.lab_options,
            ],
            cwd=folder,
            env=_with_our_kernel(Path(scratch)),
        )
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                pass  # JupyterLab heard Ctrl+C too, and asks before it stops.


def _unless_given(root_option: str, options: list[str]) -> list[str]:
    """A user's Jupyter settings may name another root folder; only their own option beats ours."""
    given = any("root_dir" in option or "notebook-dir" in option for option in options)
    return [] if given else [root_option]


def _with_our_kernel(folder: Path) -> dict[str, str]:
    """Make "python3" mean this Python, even if another install has registered that name."""
    kernel = folder / "kernels" / "python3"
    kernel.mkdir(parents=True)
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python 3 (klondike-edu)",
        "language": "python",
    }
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    search_path = filter(None, [str(folder), os.environ.get("JUPYTER_PATH")])
    return {**os.environ, "JUPYTER_PATH": os.pathsep.join(search_path)}
