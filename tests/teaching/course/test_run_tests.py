import os
import re
import runpy
import tempfile
import textwrap

import pytest

from klondike_edu import run_tests


@pytest.fixture
def report(tmp_path, capsys):
    """Run some text as if it were a notebook's cell, and return what it printed."""

    def run(cell):
        path = tmp_path / "cell.py"
        path.write_text("import pytest\n" + textwrap.dedent(cell), encoding="utf-8")
        runpy.run_path(str(path), {"run_tests": run_tests})
        return capsys.readouterr().out

    return run


def test_a_failed_assert_is_explained_with_its_values(report):
    text = report("""
        def test_good(): assert "♥" == "♥"
        def test_bad(): assert len("A♥") == 3
        run_tests(test_good, test_bad)
    """)
    assert text.startswith("test_good PASSED\ntest_bad FAILED\n")
    assert "assert 2 == 3" in text
    assert "2 = len('A♥')" in text
    assert text.endswith("\n1 failed, 1 passed\n")


def test_fixtures_and_parameters_work_and_other_tests_are_left_alone(report):
    text = report("""
        @pytest.fixture
        def cards(): return []

        @pytest.mark.parametrize("missing", [1])
        def test_broken(): pass

        @pytest.mark.parametrize("code", ["AH", "2H"])
        def test_fresh(cards, code):
            cards.append(code)
            assert cards == [code]
        run_tests(test_fresh)
    """)
    assert text == "test_fresh[AH] PASSED\ntest_fresh[2H] PASSED\n\n2 passed\n"


def test_an_edited_test_runs_as_it_is_now(report):
    assert "1 failed" in report("def test_it(): assert 1 == 2\nrun_tests(test_it)")
    assert "1 passed" in report("def test_it(): assert 10 == 10\nrun_tests(test_it)")


def test_the_report_holds_no_path_address_or_timing(report, tmp_path, monkeypatch):
    scratch = tmp_path / "Τα έγγραφά μου"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    cell = """
        from klondike_edu import Game
        def helper(): Game(deal=1).move("redeal")
        def test_raises(): helper()
        def test_address(): assert object() is None
        def test_misspelt_fixture(gaem): pass
        run_tests(test_raises, test_address, test_misspelt_fixture)
    """
    text = report(cell)
    assert "in helper:" in text
    assert "fixture 'gaem' not found" in text
    assert not re.search(r"\.py|0x|\d\.\d+s", text)
    assert report(cell) == text


def test_the_students_folder_and_settings_play_no_part(report, tmp_path, monkeypatch):
    folder = tmp_path / "course"
    folder.mkdir()
    (folder / "test_notebook.py").write_text("mine", encoding="utf-8")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    assert "1 passed" in report("def test_it(): assert 1 == 1\nrun_tests(test_it)")
    assert {file.name: file.read_text("utf-8") for file in folder.iterdir()} == {
        "test_notebook.py": "mine"
    }
    assert os.environ["PYTEST_ADDOPTS"] == "--no-such-option"


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("run_tests()", "Say which tests"),
        ("def test_it(): pass\nrun_tests(test_it())", r"no \(\) after"),
        ("run_tests('test_it')", "no quotes"),
        ("def tset_it(): pass\nrun_tests(tset_it)", "Rename tset_it"),
        ("exec('def test_it(): pass')\nrun_tests(test_it)", "run the cell"),
    ],
)
def test_a_slip_in_the_call_is_named(report, cell, advice):
    with pytest.raises(ValueError, match=advice):
        report(cell)


def test_a_class_of_tests_is_run(report):
    text = report("""
        def test_other(): assert 0
        class TestPile:
            def test_good(self): pass
            def test_bad(self): assert 1 == 2
        run_tests(TestPile)
    """)
    assert "TestPile::test_bad FAILED" in text and text.endswith("1 failed, 1 passed\n")
