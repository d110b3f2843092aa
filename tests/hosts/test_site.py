"""One student's term on a built site, in order. .ci/site runs this."""

import csv
import hashlib
import json
import os
import shutil
import tarfile
import zipfile
from base64 import b64encode
from pathlib import Path

import nbformat
import pytest
from jupyterlite_pyodide_kernel import constants

from klondike_edu.cli import main
from klondike_edu.teaching.course.browser import NO_PIP, NO_PLOTS
from tests.browser.seat import Seat, expect
from tests.hosts.lite import PATIENCE, Host, Visitor, text_of
from tests.teaching.course.small_kit import edit, start

expect.set_options(timeout=PATIENCE)
PYODIDE = os.environ["KLONDIKE_EDU_PYODIDE"]
SECRET = "the_" + "secret_answer"
RIGHT = """class WinRecord:
    def __init__(self): self.played = self.won = 0
    def add_win(self): self.played += 1; self.won += 1
    def add_loss(self): self.played += 1
    def lost(self): return self.played - self.won  # Ελένη ♥
"""
IMPORT = "from klondike_edu import check\n"
CHECK = IMPORT + "check(WinRecord)"
CHECKS = """from klondike_edu.teaching.authoring import exercise

@exercise("{0}")
def works(trial):
    trial.expect("{0}()", 1, "It should be 1.")
"""


def set_sheet(course, name):
    answer = (
        f"def {name}():\n    ### BEGIN SOLUTION\n    return 1  # {SECRET}\n    ### END SOLUTION"
    )
    cells = [nbformat.v4.new_code_cell(source) for source in (answer, f"{IMPORT}check({name})")]
    solution = course / "exercises" / "solutions" / f"{name}.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), solution)
    solution.with_name(f"{name}_held_back.py").write_text(f"# {SECRET}\n", encoding="utf-8")
    (course / "exercises" / f"{name}_checks.py").write_text(CHECKS.format(name), encoding="utf-8")
    assert main(["sheet", str(solution)]) == 0


def build(top):
    out = top / "www" / "cs 101" / "term1"
    assert main(["site", str(top / "course"), "--out", str(out), "--pyodide", PYODIDE]) == 0


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("Ελένη's site")
    start(top / "course", "--solutions")
    shutil.rmtree(top / "course" / "exercises" / "checks")  # An older folder has none.
    set_sheet(top / "course", "week1")
    build(top)
    return top


@pytest.fixture(scope="module")
def host(top):
    with Host(top / "www") as host:
        host.link = f"{host.url}/cs%20101/term1/"
        yield host


@pytest.fixture(scope="module")
def student(top, host):
    with Visitor(top / "profile") as student:
        yield student


def test_nothing_private_is_published(top):
    files = {str(path): path.read_bytes() for path in (top / "www").rglob("*") if path.is_file()}
    for path in [name for name in files if name.endswith((".zip", ".whl"))]:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    assert "klondike_edu/course/exercises/week1.ipynb" in files
    assert not [name for name in files if "solutions" in name or "held_back" in name]
    for private in (SECRET, "self.played - self.won", str(Path.cwd()), top.name):
        assert not [name for name, content in files.items() if private.encode() in content]


@pytest.mark.parametrize("page", ["", "lab/index.html?path=exercises/01_cards.ipynb"])
def test_on_a_phone_the_notebook_has_the_screen(top, host, page):
    with Visitor(top / f"phone {len(page)}", (390, 750), is_mobile=True, has_touch=True) as phone:
        phone.visit(host.link + page)
        assert phone.page.evaluate("jupyterapp.shell.currentWidget.node.clientWidth") > 320


def test_the_link_shows_that_it_is_loading(host, student):
    host.sent.clear()
    student.page.goto(host.link)
    expect(student.page.locator("#klondike-bar.news")).to_contain_text("Starting Python")


def test_a_cell_that_is_run_while_python_starts_waits_for_it(student):
    student.cell(1).locator(".cm-content").click()
    student.page.keyboard.press("Shift+Enter")
    student.wait_for("document.querySelector('[data-card], .jp-Dialog')")
    assert student.page.locator(".jp-Dialog").all_inner_texts() == []
    expect(student.page.get_by_text("kept in this browser only")).to_be_visible()


def test_the_first_lesson_plays_within_30_mb(host, student):
    seat = Seat(student, 1)
    seat.click("deck")
    seat.expect_moves(1)
    assert sum(size for _, size in host.sent) <= 30_000_000
    seat.button("Hint").click()
    expect(seat.message).not_to_be_empty()


def test_a_double_click_sends_an_ace_home_and_the_x_ray_shows_the_calls(student):
    student.run("from klondike_edu import *\nplay(Game.from_position('table1: AS'), xray=True)")
    seat = Seat(student, len(student.sources()) - 1)
    student.page.mouse.dblclick(*seat.spot("AS"))
    seat.expect_cards("spades", "AS")
    expect(student.page.locator(".klondike-xray")).to_contain_text("refusal")


def test_a_win_is_scored(student):
    code = """from klondike_edu import Game, Rules, solve
from klondike_edu.storage import records
game = Game(deal=1)
for move in solve(Game(deal=1), seconds=60).moves:
    game.move(move)
records.record_win(game).deal"""
    assert student.run(code) == "1"


def test_a_sheet_has_another_kernel_than_its_lesson(student):
    student.open("notebooks/01_cards.ipynb")
    assert student.run("import os; os.getcwd()") == "'/drive/notebooks'"
    student.open("exercises/01_cards.ipynb")
    assert student.run("import os; os.getcwd()") == "'/drive/exercises'"


def test_a_wrong_an_endless_and_a_right_answer(student):
    wrong = student.run(RIGHT.replace("self.played - self.won", "self.won") + CHECK)
    assert "✗" in wrong and "lost()" in wrong
    endless = student.run(RIGHT.replace("return self", "\n        while True: pass  #") + CHECK)
    assert "✗" in endless and "loop" in endless
    assert "✓" in student.run(RIGHT + CHECK)


def test_progress_reads_what_is_on_the_screen(student):
    said = student.run("from klondike_edu import progress\nprogress()")
    assert "✓ WinRecord" in said and "○ week1" in said
    assert "✗ WinRecord" in student.run("class WinRecord: pass\nprogress(1)")
    student.run_cell(len(student.sources()) - 1, "")


def test_the_link_of_hand_in_downloads_the_zip(top, student):
    assert "✓ WinRecord" in student.run("from klondike_edu import *\nhand_in(1, 'Ada Sample')")
    with student.page.expect_download() as download:
        student.page.get_by_role("link", name="Ada Sample - 01_cards.zip").click()
    download.value.save_as(top / "sheet 1" / download.value.suggested_filename)
    assert marks(top, "sheet 1", "01_cards").items() >= {
        ("student", "Ada Sample"),
        ("WinRecord", "1"),
    }


def marks(top, folder, name):
    sheet, out = top / "course" / "exercises" / f"{name}.ipynb", top / f"{folder} {name}"
    assert main(["grade", str(top / folder), "--sheet", str(sheet), "--out", str(out)]) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    return row


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("n = 0\nwhile n < 10:\n    pass", "line 2: while n < 10:"),
        ("n = 0\nwhile n < 10:\n    print('card', n)", "line 3: print('card', n)"),
        ("n = 0\nwhile n >= 0:\n    n += 1; print('card' * 250)", "more than the page can hold"),
        (
            "class A:\n    x = property(None, lambda a, x: setattr(a, 'x', x))\nA().x = 1",
            "Recursion",
        ),
        ("import time\nend = time.time() + 12\nwhile time.time() < end: pass\n'done'", "'done'"),
    ],
)
def test_a_runaway_cell_is_stopped_and_an_honest_one_is_not(student, code, said):
    assert said in student.run(code)
    student.run_cell(len(student.sources()) - 1, "")


def test_a_cell_that_runs_on_gets_a_note_and_the_stop_button_stops_it(student):
    student.page.evaluate(
        """void new MutationObserver((_, observer) => {
            if (!document.getElementById("klondike-bar").innerText.includes("stop button")) return;
            observer.disconnect();
            jupyterapp.commands.execute("kernelmenu:interrupt");
        }).observe(document.querySelector("#klondike-bar p"), { childList: true })"""
    )
    said = student.run("n = 0\nwhile n >= 0: n += 1")
    assert "line 2: while n >= 0" in said and "You pressed the stop button" in said
    assert student.run("n > 0") == "True"
    student.run_cell(len(student.sources()) - 2, "")


def test_a_second_tab_waits_and_then_takes_over_with_the_first_ones_work(host, student):
    first, second = student.page, student.page.context.new_page()
    second.goto(f"{host.link}lab/index.html?path=exercises/01_cards.ipynb")
    button = second.get_by_role("button", name="go on here")
    button.wait_for()
    student.run("'typed in the first tab'")
    button.click()
    expect(first.get_by_text("open in another tab")).to_be_visible()
    first.close()
    student.page = second
    student.wait_for("jupyterapp.shell.currentWidget?.context?.path === 'exercises/01_cards.ipynb'")
    student.wait_until_idle()
    assert "'typed in the first tab'" in student.sources()


def test_a_module_beside_the_notebook_can_be_written_and_imported(student):
    for name in ("first", "second"):
        student.run(f"%%writefile {name}.py\nSIGN = '♥'\ndef week1(): return 1")
        assert student.run(f"import {name}\n{name}.SIGN") == "'♥'"


def test_a_file_that_the_student_deleted_does_not_stop_python(student):
    student.page.evaluate("jupyterapp.serviceManager.contents.delete('exercises/second.py')")
    assert student.run("import os; os.path.exists('second.py')") == "False"


def test_a_fresh_copy_opens(student):
    assert "Made" in student.run("from klondike_edu import fresh_copy\nfresh_copy('week1')")
    student.command("docmanager:open", path="exercises/week1 (fresh).ipynb")
    expect(student.cell(0)).to_contain_text("def week1")


def test_without_matplotlib_a_plot_says_so_and_run_all_goes_on(student):
    student.open("exercises/week1.ipynb")
    student.run_cell(0, "import matplotlib.pyplot as plt\ndef week1(): plt.plot([1]); return 1")
    student.run_cell(1, "from klondike_edu import *\ncheck(week1)")
    for code in ("week1()", "simulate(SmartPlayer(), range(1, 4)).plot()", "%pip install x", "7"):
        student.run(code)
    student.run_all()
    _, checked, *_, own, kits, pip, last = map(text_of, student.cells())
    assert "✗" in checked and NO_PLOTS in checked
    assert (own.strip(), pip.strip(), last) == (NO_PLOTS, NO_PIP, "7")
    assert NO_PLOTS in kits


def test_pytest_runs_and_tab_completes(student):
    assert "1 passed" in student.run("import pytest\ndef test_a(): assert 1\nrun_tests(test_a)")
    assert "simulate" in student.run("get_ipython().kernel.complete('simul', 5)['matches']")


def test_progress_finds_an_answer_in_a_module(student):
    student.run("from first import week1")
    assert "✓ week1" in student.run("progress('week1')")


def test_work_scores_and_the_game_outlast_the_tab_and_a_rebuilt_site(top, host, student):
    student.open("exercises/01_cards.ipynb")
    student.run("'typed, and never saved by hand'")
    student.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    set_sheet(top / "course", "week2")
    edit(top / "course" / "notebooks" / "00_play.ipynb", "# How to play", "# How we play")
    build(top)
    with student.page.context.expect_event("dialog"):
        student.visit(host.link)
    assert "Updated: notebooks/00_play.ipynb." in student.said[-1]
    assert len(student.page.workers) == 1  # The tabs that are hidden have no Python yet.
    expect_the_work(student)
    assert "○ week2" in student.run("from klondike_edu import progress\nprogress('week2')")


def test_update_in_a_cell_brings_a_correction_into_the_open_notebook(top, student):
    edit(top / "course" / "notebooks" / "00_play.ipynb", "# How we play", "# How you play")
    build(top)
    with student.page.context.expect_event("dialog"):
        student.run("from klondike_edu import update\nupdate()")
    student.wait_until_idle()
    text = "".join(student.sources())
    assert "# How you play" in text and "update()" in text


def test_a_handout_can_be_given_to_update(top, student):
    set_sheet(top / "course", "week3")
    packed = top / "week3.zip"
    assert main(["handout", str(top / "course"), "--sheet", "week3", "--out", str(packed)]) == 0
    for path in (top / "course" / "exercises").rglob("week3*"):
        path.unlink()
    upload = {
        "type": "file",
        "format": "base64",
        "content": b64encode(packed.read_bytes()).decode(),
    }
    student.page.evaluate("f => jupyterapp.serviceManager.contents.save('week3.zip', f)", upload)
    assert "New: exercises/week3.ipynb and" in student.run(
        "from klondike_edu import update\nupdate('week3.zip')"
    )
    assert "○ week3" in student.run("from klondike_edu import progress\nprogress('week3')")


def expect_the_work(student):
    student.open("exercises/01_cards.ipynb")
    assert {RIGHT + CHECK, "'typed, and never saved by hand'"} <= set(student.sources())
    student.open("notebooks/00_play.ipynb")
    code = "from klondike_edu import Rules\nfrom klondike_edu.storage import records\n"
    assert student.run(code + "[win.deal for win in records.best_scores(Rules())]") == "[1]"
    student.run_cell(1)
    seat = Seat(student, 1)
    seat.button("Resume it").click()
    seat.expect_moves(1)


def test_the_download_needs_no_network_and_grades_with_its_modules(top, student):
    student.page.context.set_offline(True)
    assert student.download(top / "handed-in").name == "Ada Sample.zip"
    student.page.context.set_offline(False)
    assert marks(top, "handed-in", "week1").items() >= {("student", "Ada Sample"), ("week1", "1")}


def test_bringing_work_back_overwrites_none(top, student):
    student.open("exercises/01_cards.ipynb")
    student.run("'newer work'")
    said = student.bring_back(top / "handed-in" / "Ada Sample.zip")
    assert "here already" in said
    assert "'newer work'" in student.sources()
    assert "Nothing was changed" in student.bring_back(PYODIDE)


@pytest.fixture(scope="module")
def other_site(top, host):
    """A site without --pyodide. Its "CDN" is a local folder, with a mock of matplotlib."""
    with tarfile.open(PYODIDE) as tar:
        tar.extractall(top / "www", filter="data")
    cdn = top / "www" / "package"
    lock = json.loads((cdn / "pyodide-lock.json").read_bytes())
    listed = lock["packages"]["matplotlib"]
    with zipfile.ZipFile(mock := cdn / listed["file_name"], "w") as wheel:
        wheel.writestr("matplotlib/__init__.py", "MOCK = True")
        wheel.writestr("matplotlib-3.dist-info/METADATA", "Name: matplotlib")
    listed.update(depends=[], sha256=hashlib.sha256(mock.read_bytes()).hexdigest())
    (cdn / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "PYODIDE_CDN_URL", f"{host.url}/package")
        assert main(["site", str(top / "course"), "--out", str(top / "www" / "term2")]) == 0
    return f"{host.url}/term2/"


def test_another_site_on_the_host_starts_clean_and_takes_the_work(top, student, other_site):
    student.visit(other_site)
    assert student.run("import os; os.path.exists('../saved-games')") == "False"
    student.open("exercises/01_cards.ipynb")
    assert RIGHT + CHECK not in student.sources()
    said = student.bring_back(top / "handed-in" / "Ada Sample.zip")
    assert "another version" not in said
    assert RIGHT + CHECK in student.sources()
    assert student.run("import first; first.SIGN") == "'♥'"
    code = "from klondike_edu.storage.files import home\nlen([*home().glob('last-game*')])"
    assert student.run(code) == "1"


def test_where_pyodide_has_matplotlib_it_is_fetched_for_the_first_plot(host, student):
    assert student.run("import pytest, pygments; 1") == "1"
    assert not [path for path, _ in host.sent if path.endswith(".whl")]
    student.run("open('chart.py', 'w').write('imp' + 'ort matplot' + 'lib as plots')")
    assert student.run("import chart; chart.plots.MOCK").endswith("True")


def test_the_page_says_so_when_python_is_out_of_reach(top, student):
    (top / "www" / "package").rename(top / "gone")
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
    student.command("docmanager:open", path="exercises/02_deck.ipynb")
    expect(student.page.get_by_text("Python could not be loaded")).to_be_visible()


def test_no_other_host_was_asked_for_anything(host, student):
    assert [url for url in student.asked if url.endswith(".wasm")]
    assert not [url for url in student.asked if host.url not in url and url[:5] != "data:"]
