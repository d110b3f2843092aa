"""The review in real JupyterLab, from the keyboard."""

import json

import pytest
from playwright.sync_api import expect

from tests.teaching.grading.classroom import CHECKS, PARTLY, QUESTION, RIGHT, Classroom, notebook

PATIENCE = {"timeout": 30_000}
MARKUP = "<img src=x onerror='window.attacked = true'>"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("review"), CHECKS + QUESTION)
    answers = {"Ann": PARTLY, "Bob": RIGHT, "Cy": RIGHT}
    room.grade(
        {
            f"{name}.ipynb": notebook(code, f"## Design\n\n{name} says {MARKUP}")
            for name, code in answers.items()
        }
    )
    record = json.loads(room.read("records/Ann.json"))
    record["grade"]["answers"]["double"]["html"] += MARKUP
    (room.out / "records/Ann.json").write_text(json.dumps(record), encoding="utf-8")
    return room


@pytest.fixture(scope="module")
def lab(open_notebook, room):
    lab = open_notebook(room.out / "review.ipynb")
    lab.run_cell(0, lab.sources()[0].replace("Review()", f"Review({str(room.out)!r})"))
    lab.command("docmanager:save")
    return lab


def shows(lab, part, text):
    expect(lab.page.locator(f".kr-{part}")).to_contain_text(text, **PATIENCE)


def press(lab, keys):
    for key in keys.split():
        lab.page.keyboard.press(key)


def start_at(lab, exercise, student="Ann"):
    lab.page.locator(f'[data-exercise="{exercise}"]').click()
    shows(lab, "result", "otal")
    lab.page.locator(".kr-row", has_text=student).click()
    shows(lab, "result", "otal")


def test_the_answer_stands_beside_its_result_and_stays_text(lab):
    expect(lab.page.locator(".kr-mark")).to_be_focused(**PATIENCE)
    start_at(lab, "double")
    shows(lab, "answer", "return n * n")
    shows(lab, "result", "✗ big: 0 of 2.5 points")
    start_at(lab, "Design")
    shows(lab, "answer", f"Ann says {MARKUP}")
    shows(lab, "result", "4: says why")
    assert lab.page.evaluate("window.attacked") is None


def test_w_shows_the_whole_work_and_then_the_answer_again(lab):
    start_at(lab, "double")
    whole = lab.page.get_by_text("All that they wrote")
    expect(whole).to_be_hidden()
    press(lab, "w")
    expect(whole).to_be_visible()
    press(lab, "w")
    expect(whole).to_be_hidden()


def test_a_class_is_marked_as_fast_as_the_keys_come(lab, room):
    start_at(lab, "Design")
    press(lab, "3 Enter 1 , 5 Tab d d Shift+Enter w n Enter 4 Enter")
    shows(lab, "result", "Total: 15 of 15")
    assert [row["Design"] for row in room.rows.values()] == ["3", "1.5", "4"]
    assert ">dd\nwn<" in room.read("feedback/Bob.html")
    assert len(lab.sources()) == 1  # No key has reached the notebook.


def test_arrows_save_and_move_and_a_wrong_mark_stays_in_sight(lab, room):
    start_at(lab, "double")
    press(lab, "9 9 Enter")
    shows(lab, "status", "from 0 to 10")
    shows(lab, "name", "Ann")
    press(lab, "Escape 9 ArrowDown ArrowRight")
    shows(lab, "answer", "def half")
    shows(lab, "name", "Bob")
    assert room.rows["Ann"]["double"] == "9"


def test_changed_work_is_found_and_confirmed(lab, room):
    start_at(lab, "half", "Cy")
    press(lab, "0 Enter")
    shows(lab, "status", "saved")
    room.grade({"Cy.py": RIGHT.replace("//", "/")})
    start_at(lab, "half")
    shows(lab, "class", "changed")
    press(lab, "n")
    shows(lab, "result", "Changed since you reviewed it")
    press(lab, "Enter")
    expect(lab.page.locator(".kr-class")).not_to_contain_text("changed", **PATIENCE)
    assert room.rows["Cy"]["half"] == "0" and "half" not in room.rows["Cy"]["notes"]


def test_a_question_is_added(lab, room):
    lab.page.get_by_text("Add a question").click()
    lab.page.locator('.kr-adding [name="title"]').click()
    press(lab, "T a l k Tab 2 Enter")
    shows(lab, "most", "of 2")
    assert room.rows["Ann"]["Talk"] == ""
    assert lab.errors == []


def test_esc_after_a_refused_mark_keeps_the_comment(lab, room):
    start_at(lab, "Talk", "Bob")
    press(lab, "7 Tab H m Enter")
    shows(lab, "status", "from 0 to 2")
    press(lab, "Escape 1 Enter")
    shows(lab, "status", "Everything is saved")
    assert room.rows["Bob"]["Talk"] == "1" and ">Hm<" in room.read("feedback/Bob.html")


def test_what_was_typed_outlasts_a_reload(lab, room):
    start_at(lab, "Talk", "Cy")
    press(lab, "7 Tab S o")
    lab.page.reload()
    lab.wait_until_idle()
    lab.page.wait_for_selector("#jupyterlab-splash", state="detached")
    lab.run_cell(0)
    shows(lab, "status", "Everything is saved")
    assert room.rows["Cy"]["Talk"] == "" and ">So<" in room.read("feedback/Cy.html")


def test_after_a_restart_it_says_so_and_takes_no_more_marks(lab, room):
    start_at(lab, "Talk", "Ann")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_until_idle()
    shows(lab, "status", "nothing can be saved")
    expect(lab.page.locator(".kr-mark")).not_to_be_editable()
    lab.run_cell(0)
    shows(lab, "status", "Everything is saved")


def test_back_from_another_tab_the_list_is_fresh_and_has_the_keys(lab, room):
    start_at(lab, "Talk", "Ann")
    source = lab.sources()
    lab.command("launcher:create")
    room.grade({"Di.py": RIGHT})
    lab.page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab", has_text=lab.name).click()
    shows(lab, "class", "Di")
    press(lab, "2 Enter")
    expect(lab.page.locator(".kr-name")).to_have_text("Bob")
    shows(lab, "status", "Everything is saved")
    assert room.rows["Ann"]["Talk"] == "2" and lab.sources() == source
