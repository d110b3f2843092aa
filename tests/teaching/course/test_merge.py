from hypothesis import given, settings
from hypothesis import strategies as st

from klondike_edu.teaching.course.merge import gists, is_note, merge, with_ids
from tests.teaching.course.small_kit import ANSWER, STUB, cell

TEXTS = [
    "Read this.",
    "Read that.",
    "*Your answer here.*",
    STUB,
    "def two():\n    pass",
    "x = 1",
    "",
]
ACTIONS = st.lists(
    st.tuples(
        st.sampled_from(["edit", "rewrite", "add", "delete", "move", "copy", "renumber"]),
        st.integers(0, 9),
        st.integers(0, 9),
    ),
    max_size=5,
)
seeded = settings(derandomize=True, max_examples=250, deadline=None, database=None)


def cells(*sources):
    return [cell(source, f"c{number}") for number, source in enumerate(sources)]


def sources(notebook):
    return [one["source"] for one in notebook]


def changed(notebook, actions, who):
    notebook = list(notebook)
    for step, (action, here, there) in enumerate(actions):
        word = f"{who}_{step}_"
        if action == "add" or not notebook:
            notebook.insert(here, cell(word + "." * (there % 2), word))
            continue
        here %= len(notebook)
        old = notebook[here]
        if action in ("edit", "rewrite"):
            notebook[here] = old | {"source": word + f"\n{old['source']}" * (action == "edit")}
        elif action == "copy":
            notebook.insert(there, old | {"id": word})
        elif action == "renumber":
            notebook = [one | {"id": f"c{number}"} for number, one in enumerate(notebook)]
        else:
            del notebook[here]
            notebook[there:there] = [old] * (action == "move")
    return notebook


BASES = st.lists(st.sampled_from(TEXTS), max_size=7).map(lambda texts: cells(*texts))


@seeded
@given(BASES, ACTIONS, ACTIONS, ACTIONS)
def test_whatever_both_sides_edit_every_text_of_both_survives(base, mine, first, second):
    mine = result = changed(base, mine, "student")
    for number, actions in enumerate([first, second]):
        new = changed(base, actions, f"course{number}")
        result, base = merge(result, base, new), new
        for own in (one for one in mine if "student" in one["source"]):
            assert gists([own])[0] in gists(result)
        for correction in (text for text in sources(new) if f"course{number}" in text):
            assert any(correction in text for text in sources(result))
        assert len({one["id"] for one in result}) == len(result)
        assert sources(merge(result, new, new)) == sources(result)


@seeded
@given(BASES, ACTIONS)
def test_an_untouched_notebook_becomes_the_new_one(base, actions):
    new = changed(base, actions, "course")
    assert sources(merge(base, base, new)) == sources(new)


def test_a_corrected_stub_is_shown_and_never_runs():
    new = cells("New.", "Task.", 'def one():\n    """Say 1."""', "check(one)")
    result = merge(cells("Task.", ANSWER, "check(one)"), cells("Task.", STUB, "check(one)"), new)
    assert [one["source"] for one in result if not is_note(one)] == [
        *("New.", "Task.", ANSWER, "check(one)")
    ]
    assert is_note(result[3]) and "Say 1" in result[3]["source"]


def test_a_stub_that_was_split_off_cannot_take_the_place_of_an_answer():
    both = "def one():\n    {0}\ndef two():\n    {0}"
    new = cells(STUB, "def two():\n    pass")
    result = merge(cells(both.format("return 1")), cells(both.format("pass")), new)
    assert [one["source"] for one in result if not is_note(one)] == [both.format("return 1")]


def test_only_the_latest_correction_of_a_cell_is_shown():
    versions = [cells(f"{STUB}  # {word}") for word in ("first", "second", "third")]
    result = merge(merge(cells(ANSWER), *versions[:2]), *versions[1:])
    assert len(result) == 2 and "third" in result[1]["source"]


def test_answers_move_with_their_exercises_and_added_cells_keep_their_place():
    base = cells("First.", STUB, "Second.", "x = 1")
    mine = [base[0], base[1] | {"source": ANSWER}, cell("one()", "own"), *base[2:]]
    result = merge(mine, base, cells("Second.", "x = 1", "First.", STUB))
    assert sources(result) == ["Second.", "x = 1", "First.", ANSWER, "one()"]


def test_a_cell_that_the_student_moved_or_deleted_stays_so():
    base = cells("Old.", "import a", "b()", "c()")
    result = merge([base[0], base[3], base[1]], base, cells("New.", "import a", "b()", "c()"))
    assert sources(result) == ["New.", "c()", "import a"]


def test_a_later_merge_keeps_the_newest_correction_of_a_deleted_cell():
    first, second, third = (cells(f"Read this {word}.") for word in ("now", "soon", "later"))
    result = merge(merge([], first, second), second, third)
    assert "later" in sources(merge(result, third, third))[-1]


IN_JUPYTER = ACTIONS.map(lambda actions: [one for one in actions if one[0] != "renumber"])


@seeded
@given(BASES, IN_JUPYTER, IN_JUPYTER, ACTIONS)
def test_work_that_is_brought_back_twice_arrives_once(old, here, there, correction):
    base = with_ids(changed(old, correction, "course"))
    mine = merge(changed(old, here, "here"), old, base)
    brought = merge(changed(old, there, "there"), old, base)
    once = merge(mine, base, brought, is_work=True)
    twice = merge(once, base, brought, is_work=True)
    for text in (text for text in sources(mine + brought) if "here_" in text):
        assert any(text in kept for kept in sources(once))
        assert "".join(sources(twice)).count(text) == "".join(sources(once)).count(text)


def test_a_cell_that_the_course_dropped_does_not_take_the_id_of_another():
    first, second, third = cells("x = 1"), cells("New."), cells("Newer.")
    result = merge(merge(cells("x = 2"), first, second), second, third)
    assert sorted(sources(result)) == ["Newer.", "x = 2"]
