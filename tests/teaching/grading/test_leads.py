"""Leads on copying: long answers that are alike, the solution, and an id that was given twice."""

import ast
import re
from pathlib import Path

import pytest

from klondike_edu.teaching.grading.leads import find_leads
from klondike_edu.teaching.grading.marking import Marker
from klondike_edu.teaching.grading.records import Answer, Grade, Student
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.teaching.grading.results import Results
from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import CHECKS, RIGHT, Classroom, notebook

MARKER = Marker(Path(__file__).parents[3] / "exercises" / "04_four_piles.ipynb")
OWN_WAY = """
class SpiderPile(TablePile):
    def refusal(self, cards):
        gap = 1 if not self.cards else int(self.cards[-1].rank) - int(cards[0].rank)
        return {1: None}.get(gap, "No.")

    def runs(self):
        found, start = [], len(self.cards) - 1
        while start >= self.face_down:
            found.insert(0, self.cards[start:])
            below, here = self.cards[start - 1], self.cards[start]
            if (below.suit, below.rank - 1) != (here.suit, here.rank):
                break
            start -= 1
        return found
"""


def disguised(code):
    code = re.sub(r"\b(cards?|top|run|start|found|here)\b(?!\()", r"my_\1", code)
    return re.sub(r"#.*", "", code).replace(":\n", ":  # Mine!\n\n")


def leads(name, codes):
    """Among these and ten students who have left the stub as it was."""
    results = Results(Path("nowhere"), Remarks())
    results.exercises = MARKER.points
    for page, code in (codes | {f"idle{n}": MARKER.stubs[name] for n in range(10)}).items():
        results.grades[page] = Grade(Student(page), page, answers={name: Answer(code=code)})
    found = find_leads(results, MARKER.stubs, MARKER.solutions)
    return [(lead.pages, lead.like_solution) for lead in found]


def test_new_names_comments_and_one_more_line_do_not_hide_a_copy():
    codes = {"ann": OWN_WAY, "bob": disguised(OWN_WAY), "cy": OWN_WAY + "        print(1)"}
    assert leads("SpiderPile", codes) == [(["ann", "bob", "cy"], False)]


@pytest.mark.parametrize("copies", [1, 40])
def test_the_solution_is_a_lead_however_many_have_copied_it(copies):
    codes = {f"{n:02}": disguised(MARKER.solutions["SpiderPile"]) for n in range(copies)}
    assert leads("SpiderPile", codes | {"ann": OWN_WAY}) == [(list(codes), True)]
    codes = dict.fromkeys(codes, re.sub("#.*", "", MARKER.solutions["SameColorPile"]))
    assert leads("SameColorPile", codes) == [(list(codes), True)]


@pytest.mark.parametrize("students", [2, 40])
def test_a_short_answer_that_everyone_writes_alike_is_no_lead(students):
    code = re.sub("#.*", "", MARKER.solutions["movable_cards"])
    assert leads("movable_cards", dict.fromkeys(map(str, range(students)), code)) == []


def test_a_repeated_id_is_told_to_the_instructor_alone(tmp_path):
    gives_id = "def half(trial):\n    trial.student_id = trial.answer.__doc__"
    room = Classroom(tmp_path, CHECKS.replace("def half(trial):", gives_id))
    ids = {"Ann": "s17", "Bob": "s17", "Cy": "s18"}
    work = {name: f"{RIGHT}\nhalf.__doc__ = '{id}'" for name, id in ids.items()}
    room.grade({f"{name}.ipynb": notebook("%time x = 1", code) for name, code in work.items()})
    flagged = [name for name, row in room.rows.items() if "same id, s17" in row["notes"]]
    assert flagged == ["Ann", "Bob"]
    assert "The same id, s17</td><td>Ann; Bob" in room.read("summary.html")
    assert "The same id, s17: Ann; Bob." in Review(room.out).answer({})["result"]
    assert "same id" not in room.read("feedback/Ann.html")
    # The answers are ready for MOSS and JPlag.
    assert len(ast.parse(room.read("answers/Cy.py")).body) == 3
