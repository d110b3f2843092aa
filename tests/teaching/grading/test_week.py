"""An instructor goes through a week with nothing but the files and commands of docs/grading.md."""

import re
import shlex
import shutil
import zipfile
from pathlib import Path

from klondike_edu.cli import main
from klondike_edu.teaching.grading.review import Review
from tests.teaching.grading.classroom import decide, hand_in, notebook, table, texts

GUIDE = (Path(__file__).parents[3] / "docs" / "grading.md").read_text(encoding="utf-8")
WEEK = GUIDE[GUIDE.index("## A week, step by step") : GUIDE.index("## Reviewing")]
*CELLS, CHECKS, HAND_OUT, GRADE, MERGE, LATE, CORRECT, EXPORT = re.findall(
    r"```\w+\n(.*?)```", WEEK, re.S
)

RIGHT = "return max([sum(a.suit == b.suit for b in cards) for a in cards] + [0])"
WORK = {"Ann Ash": RIGHT, "Bob Birch": RIGHT.replace(" + [0]", ""), "Cy Cedar": "return 0"}
WORKSHEET = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"


def type_in(commands):
    for command in commands.splitlines():
        assert main(shlex.split(command)[1:]) == 0


def test_a_week_goes_from_a_weighted_exercise_to_marks_in_moodle(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-launch"])
    monkeypatch.chdir("my-course")
    files = {"solutions/week5.ipynb": notebook(*CELLS), "week5_checks.py": CHECKS}
    hand_in(Path("exercises"), files)
    type_in(HAND_OUT)

    sheet = Path("exercises/week5.ipynb").read_text(encoding="utf-8")
    assert "A card may change" not in sheet

    def solved(code):
        return sheet.replace("pass  # Your code here.", code).replace("*Your answer here.*", "So.")

    with zipfile.ZipFile("submissions.zip", "w") as download:
        for id, (name, code) in enumerate(WORK.items(), start=1):
            download.writestr(f"{name}_{id}_assignsubmission_file/week5.ipynb", solved(code))
    type_in(GRADE)
    assert [row["longest_suit"] for row in table(Path("week5/grades.csv"))] == ["6", "4", "2"]

    review, colleague = Review("week5"), Review(shutil.copytree("week5", "colleague"))
    decide(review, "Bob_Birch_2", "longest_suit", "5", "Only the empty list is missing.")
    decide(review, "Cy_Cedar_3", "longest_suit", "0", "This counts nothing.")
    for student in ("Ann_Ash_1", "Bob_Birch_2", "Cy_Cedar_3"):
        assert texts(decide(colleague, student, "Why", "3")["answer"])[2].endswith("So.")
    type_in(MERGE)

    hand_in(Path(), {"late.ipynb": solved(RIGHT)})
    type_in(LATE)
    decide(review, "Dee_Dale", "Why", "4")

    hand_in(Path("exercises"), {"week5_checks.py": CHECKS.replace("longest_suit([])", "0")})
    type_in(CORRECT)
    assert [row["total"] for row in table(Path("week5/grades.csv"))] == ["9", "", "3", "10"]
    decide(review, "Bob_Birch_2", "longest_suit", "5", "Only the empty list is missing.")

    people = enumerate([*WORK, "Dee Dale", "Eli Elm"], start=1)
    rows = "".join(f"Participant {id},{name},,100.00,-,\n" for id, name in people)
    hand_in(Path(), {"Grades.csv": WORKSHEET + rows})
    type_in(EXPORT)
    filled = table(Path("week5/moodle-worksheet.csv"))
    assert [row["Grade"] for row in filled] == ["90.00", "80.00", "30.00", "100.00", ""]
    assert "Only the empty list is missing." in filled[1]["Feedback comments"]
    assert re.search("Handed in nothing.*Eli Elm", capsys.readouterr().out)
    with zipfile.ZipFile("week5/moodle-feedback.zip") as pages:
        assert len(pages.namelist()) == 4
        assert b"<b>8 of 10</b> points</p>" in pages.read(pages.namelist()[1])
