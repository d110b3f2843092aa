"""The parts of a site's build that need neither JupyterLite nor a browser."""

import io
import json
import subprocess
import sys
import tarfile

import pytest

from klondike_edu.cli import main
from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.publishing import site, site_python


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != site.BUILT]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.mark.parametrize("out", [".", "thesis.txt"])
def test_an_out_that_holds_other_files_is_refused(tmp_path, capsys, out):
    write(tmp_path, {"thesis.txt": "mine"})
    assert main(["site", str(catalog.KIT_COURSE), "--out", str(tmp_path / out)]) == 1
    assert "Give --out a new folder" in capsys.readouterr().err
    assert read(tmp_path) == {"thesis.txt": "mine"}


def test_a_rebuild_replaces_its_own_files_and_keeps_all_others(tmp_path):
    out = write(tmp_path / "out", {".git/HEAD": "mine"})
    site.publish(write(tmp_path / "1", {"index.html": "1", "files/withdrawn.ipynb": "1"}), out)
    write(out, {"CNAME": "mine"})
    site.publish(write(tmp_path / "2", {"index.html": "2"}), out)
    assert read(out) == {".git/HEAD": "mine", "CNAME": "mine", "index.html": "2"}
    with pytest.raises(ValueError, match=r"would replace .*CNAME"):
        site.publish(write(tmp_path / "3", {"index.html": "3", "CNAME": "3"}), out)
    assert read(out) == {".git/HEAD": "mine", "CNAME": "mine", "index.html": "2"}


def test_without_jupyterlite_the_command_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "find_spec", lambda name: None)
    assert main(["site", str(catalog.KIT_COURSE), "--out", str(tmp_path / "out")]) == 1
    assert ".[site]" in capsys.readouterr().err


def test_the_packages_leave_out_the_course_that_a_wheel_carries(tmp_path, monkeypatch):
    files = {"cli.py": "", "course/exercises/solutions/01.ipynb": "", "teaching/course/a.py": ""}
    files["teaching/course/releases/1.0.0-solutions.zip"] = ""
    monkeypatch.setattr(site_python, "_KIT", write(tmp_path / "klondike_edu", files))
    monkeypatch.setattr(site_python, "_needed_by", lambda *_: [])
    names = dict(site_python.packages({"exercises/01.ipynb": b""}))
    assert [name for name in names if name.startswith("klondike_edu/")] == [
        "klondike_edu/cli.py",
        "klondike_edu/teaching/course/a.py",
        "klondike_edu/course/exercises/01.ipynb",
    ]


@pytest.mark.slow
def test_the_packages_are_pure_python_and_all_that_the_lessons_import(tmp_path):
    for name, content in site_python.packages({}):
        assert not name.endswith((".so", ".pyd", ".dll", ".pyc"))
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = """import sys, unittest.mock
for absent in ("psutil", "colorama"):
    sys.modules[absent] = unittest.mock.MagicMock()
import ipywidgets, pytest
from klondike_edu import *
from klondike_edu.teaching.course import bring_back, browser"""
    subprocess.run([sys.executable, "-S", "-B", "-c", code], cwd=tmp_path, check=True)


def archive(path, top, wheels, python="3.14.2"):
    listed = {name: {"file_name": f"{name}.whl"} for name in ("matplotlib", "numpy")}
    lock = json.dumps({"info": {"python": python}, "packages": listed}).encode()
    files = {"pyodide-lock.json": lock, "pyodide.mjs": b"", "pyodide.mjs.map": b""}
    with tarfile.open(path, "w:gz" if path.suffix == ".tgz" else "w:bz2") as tar:
        for name, content in (files | {f"{name}.whl": b"" for name in wheels}).items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return path


@pytest.mark.parametrize(
    ("name", "top", "wheels"),
    [("npm.tgz", "package", []), ("full.tar.bz2", "pyodide", ["matplotlib", "numpy"])],
)
def test_the_lock_file_lists_what_the_archive_holds(tmp_path, name, top, wheels):
    site_python.unpack_pyodide(archive(tmp_path / name, top, wheels), tmp_path / "to", "314.0.8")
    files = read(tmp_path / "to")
    assert list(json.loads(files.pop("pyodide-lock.json"))["packages"]) == wheels
    assert set(files) == {"pyodide.mjs", *(f"{name}.whl" for name in wheels)}


@pytest.mark.parametrize("name", ["missing.tgz", "page.tgz", "cut.tgz", "old.tgz"])
def test_a_wrong_archive_is_refused_with_the_way_to_a_right_one(tmp_path, name):
    old = archive(tmp_path / "old.tgz", "package", [], python="3.13.2")
    (tmp_path / "cut.tgz").write_bytes(old.read_bytes()[:60])
    write(tmp_path, {"page.tgz": "<html>"})
    with pytest.raises(ValueError, match=r"npm pack pyodide@314\.0\.8"):
        site_python.unpack_pyodide(tmp_path / name, tmp_path / "to", "314.0.8")
