"""Marks go back. The two importers here are models of the rules in docs/course-systems.md."""

import csv
import io
import json
import re
import zipfile

import pytest

from klondike_edu.cli import main
from tests.teaching.grading.classroom import hand_in, table

WORKSHEET, FEEDBACK_ZIP = "moodle-worksheet.csv", "moodle-feedback.zip"
GRADEBOOK = "canvas-gradebook.csv"
ENGLISH = """\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 31,Ann Ash,a@example.org,Submitted for grading,,20.00,Yes,"Monday, 2 March",-,
Participant 32,Bo_B Bell,b@example.org,Submitted for grading - 2 hours late,5.00,20.00,Yes,-,-,Hm.
Participant 33,Zoë Cole,c@example.org,No submission,7.00,20.00,Yes,-,-,"Ill, see note"
"""
GERMAN = """\
ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in7;Ann Ash;Abgegeben;Team B;;10,00;Ja;-;
Teilnehmer/in32;Bo Bell;Abgegeben - 2 Stunden zu spät;Team A;;10,00;Ja;-;
Teilnehmer/in33;Zoë Cole;Abgegeben;Team A;2,50;10,00;Ja;-;Gut, weiter so
Teilnehmer/in34;Di Dunn;Abgegeben;Standardgruppe;;10,00;Ja;-;
"""
GERMAN_WORDS = ("Teilnehmer/in", "ID", "Bewertung", "Bestwertung", "Feedback als Kommentar")
ENGLISH_WORDS = ("Participant ", "Identifier", "Grade", "Maximum grade", "Feedback comments")
CANVAS = """\
Student,ID,SIS User ID,Section,Week 3 (500),Week 4 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,50.00,(read only)
"Ash, Ann",71,007,A,4.00,,80
"Bell, Bo",72,008,A,3.00,EX,60
"Cole, Zoë",73,009,A,,12.00,
"Dunn, Di",74,010,A,,,
"""


def moodle_imports(path, language=ENGLISH_WORDS):
    """{participant: (grade, comment)}, with None for a grade that Moodle skips."""
    hidden_user, identifier, grade, maximum, comments = language
    headings, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    found = {}
    for row in (dict(zip(headings, row, strict=True)) for row in rows):
        mark, top = (float(row[key].replace(",", ".") or -1) for key in (grade, maximum))
        participant = int(row[identifier].encode()[len(hidden_user.encode()) :])
        found[participant] = (mark if 0 <= mark <= top else None, row[comments])
    return found


def moodle_unzips(path):
    found = {}
    with zipfile.ZipFile(path) as archive:
        for entry in archive.namelist():
            folder, _ = entry.split("/")
            name, participant, *plugin = folder.split("_")
            if plugin == ["assignsubmission", "file"] and not name.startswith((".", "~")):
                found[int(participant)] = re.search("<title>(.*?)<", archive.read(entry).decode())[
                    1
                ]
    return found


def canvas_imports(path, assignment=501):
    text = path.read_text("utf-8")
    headings, *rows = csv.reader(io.StringIO(text), delimiter=text[len("Student")])
    assert headings[:2] == ["Student", "ID"]
    [column] = [n for n, heading in enumerate(headings) if heading.endswith(f"({assignment})")]
    return {int(row[1]): row[column].replace(",", ".") for row in rows if row[1]}


def stored(kind, **fields):
    return json.dumps({"format": f"klondike-edu {kind} file", "version": 2, **fields})


@pytest.fixture
def export(tmp_path, capsys):
    sheet = stored("class", sheet="week4", exercises={"a": 4}, questions=[], leads=[])
    hand_in(tmp_path, {"class.json": sheet})

    def run(flag, content, results, *options):
        """`results` are (student, total out of 4, comment). No content means the last output."""
        source = tmp_path / ("in.csv" if content is not None else WORKSHEET)
        files, decided = {} if content is None else {"in.csv": content}, {}
        for number, (who, total, comment) in enumerate(results):
            grade = {"student": who, "page": f"{number}.html", "file": "a.py"}
            grade |= {"answers": {"a": {"share": total / 4}}, "by_name": not who["id"]}
            files[f"records/{number}.json"] = stored("grade", grade=grade)
            decided[grade["page"]] = {"a": {"comment": comment}}
        files["decisions.json"] = stored("decisions", questions={}, decisions=decided)
        hand_in(tmp_path, files)
        if main(["grade", "--out", str(tmp_path), flag, str(source), *options]):
            raise ValueError(capsys.readouterr().err)
        return capsys.readouterr().out.replace(str(tmp_path), "")

    return run


def named(name, id="", **details):
    return {"name": name, "id": id, **details}


def moodle(name, id=""):
    return named(name, id, system="Moodle")


ANN, BO = moodle("Ann Ash", "31"), moodle("Bo B Bell", "32")


def test_the_worksheet_gets_scaled_marks_and_keeps_everything_else(export, tmp_path):
    said = export("--worksheet", ENGLISH, [(ANN, 3, ""), (BO, 0, ""), (moodle("Ed", "9"), 4, "")])
    expected = ENGLISH.replace("grading,,20", "grading,15.00,20").replace("late,5.00", "late,0.00")
    assert (tmp_path / WORKSHEET).read_text("utf-8-sig") == expected
    assert moodle_imports(tmp_path / WORKSHEET)[31] == (15, "")
    assert moodle_unzips(tmp_path / FEEDBACK_ZIP) == {31: "Ann Ash", 32: "Bo B Bell"}
    for case in ("nothing.*Zoë", "Late.*Bo_B", "no row.*Ed", "Given 0.*Bo_B", "5.00 to 0.00"):
        assert re.search(case, said)


def test_comments_keep_their_lines_stay_text_and_replace_our_earlier_ones(export, tmp_path):
    def comments():
        return [comment for _, comment in moodle_imports(tmp_path / WORKSHEET).values()]

    export("--worksheet", ENGLISH, [(ANN, 4, 'Two\n- <b> a,=1 "\\"'), (BO, 1, "See me.")])
    ann, bo, zoe = comments()
    assert ann == "a: Two<br>&#45; &lt;b&gt; a,&#61;1 &quot;&#92;&quot;"
    assert (bo, zoe) == ("Hm.<br>a: See me.", "Ill, see note")
    export("--worksheet", None, [(ANN, 4, ""), (BO, 1, "See me on Monday.")])
    assert comments() == ["", "Hm.<br>a: See me on Monday.", "Ill, see note"]


def test_a_long_cell_is_read_and_no_backslash_can_break_a_row(export, tmp_path):
    content = ENGLISH.replace("Ill, see note", "x" * 200_000 + ', ""C:\\""')
    export("--worksheet", content, [(ANN, 4, "")])
    assert moodle_imports(tmp_path / WORKSHEET)[33][1].endswith('x, "C:&#92;"')


def test_moodles_lateness_goes_into_the_notes(export, tmp_path):
    export("--worksheet", ENGLISH, [(ANN, 4, ""), (BO, 4, "")])
    notes = [row["notes"] for row in table(tmp_path / "grades.csv")]
    assert notes == ["", "Moodle says: Submitted for grading - 2 hours late."]


@pytest.mark.parametrize("heading", ["Group", "Gruppe"])
@pytest.mark.parametrize(
    ("group", "other", "downloaded"),
    [
        ("Group 1.12", "Group 11.2", "Group 1.12"),
        ("Team ♠", "Team ♥", "Team ♠"),
        ("A & B", "A B", "A amp; B"),
    ],
)
def test_a_groups_mark_goes_to_that_group_alone(
    export, tmp_path, heading, group, other, downloaded
):
    content = f"Identifier,Full name,{heading},Marker,Marker,Grade,Maximum grade,"
    content += f"Feedback comments\nParticipant 1,Ann,{group},Di,Ed,,4,\n"
    content += f"Participant 2,Bo,{other},Di,Ed,,4,\n"
    export("--worksheet", content, [(moodle(downloaded, "2"), 3, "")])
    assert moodle_imports(tmp_path / WORKSHEET) == {1: (3, ""), 2: (None, "")}


def test_a_row_that_unmatched_work_may_belong_to_is_left_alone(export, tmp_path):
    said = export("--worksheet", ENGLISH, [(ANN, 1, ""), (named("Ash Ann"), 4, "")])
    assert "Ash Ann may be Ann Ash (31)" in said
    assert moodle_imports(tmp_path / WORKSHEET)[31] == (None, "")


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (GERMAN, "utf-8"),
        ("\ufeffsep=;\r\n" + GERMAN.replace("\n", ";;\r\n") + ";;;;\r\n", "utf-8"),
        (GERMAN, "cp1252"),
        (GERMAN.replace(";", "\t"), "utf-16"),
    ],
)
def test_groups_reach_their_members_in_any_language(export, tmp_path, content, encoding):
    results = [(moodle("Team A", "7"), 3, "Schön"), (moodle("Standardgruppe"), 1, "")]
    options = ["--csv-encoding", encoding, "--comment-column", "feedback als kommentar"]
    export("--worksheet", content.encode(encoding), results, *options)
    assert moodle_imports(tmp_path / WORKSHEET, GERMAN_WORDS) == {
        7: (None, ""),
        32: (7.5, "a: Schön"),
        33: (7.5, "Gut, weiter so<br>a: Schön"),
        34: (2.5, ""),
    }
    assert set(moodle_unzips(tmp_path / FEEDBACK_ZIP)) == {32, 33, 34}


def test_what_another_language_hides_is_said(export):
    said = export("--worksheet", GERMAN, [(moodle("Team A", "7"), 3, "Schön")])
    assert "--comment-column" in said
    assert re.search(r"Late or given more time.*: Bo Bell \(32\)\.", said)


@pytest.mark.parametrize(
    ("student", "mark"),
    [
        (moodle("Participant", "31"), 20),
        (moodle("Team A-Ann Ash", "31"), 20),
        (named("ann_ASH"), 20),
        (named("Ash Ann"), None),
        (named("Ánn Ash"), None),
        (moodle("Team A", "31"), None),
        (moodle("Ann Ash", "99"), None),
        (named("Ann Ash", "31", system="Canvas"), None),
    ],
)
def test_a_mark_goes_only_to_a_row_that_is_surely_its_own(export, tmp_path, student, mark):
    said = export("--worksheet", ENGLISH, [(student, 4, "")])
    assert moodle_imports(tmp_path / WORKSHEET)[31][0] == mark
    assert ("matches no row" in said) == (mark is None)


def test_an_anonymous_worksheet_is_filled(export, tmp_path):
    anonymous = re.sub(r"(?m)^([^,]*),[^,]*,[^,]*", r"\1", ENGLISH)
    export("--worksheet", anonymous, [(moodle("Participant", "32"), 2, "")])
    assert moodle_imports(tmp_path / WORKSHEET)[32] == (10, "Hm.")


def test_of_two_pieces_of_work_for_one_row_neither_is_picked(export, tmp_path):
    said = export("--worksheet", ENGLISH, [(ANN, 1, ""), (named("Ann Ash"), 4, "")])
    assert "More than one" in said
    assert moodle_imports(tmp_path / WORKSHEET)[31] == (None, "")


def test_rows_that_moodle_would_skip_are_named(export, tmp_path):
    locked = ENGLISH.replace("5.00,20.00,Yes", "5.00,20.00,No")
    said = export("--worksheet", locked, [(ANN, 4, ""), (BO, 4, "")])
    assert re.search("Locked.*Bo_B", said)
    assert moodle_imports(tmp_path / WORKSHEET)[31] == (20, "")


def test_an_unclear_grade_column_is_settled_by_its_flag(export):
    content = "Id,Nom,Numéro,Année,Note,Note maximale\nParticipant31,Ann Ash,,2,,20\n"
    with pytest.raises(ValueError, match=r'"Numéro", "Note".*--grade-column'):
        export("--worksheet", content, [])
    assert '20, under "Note"' in export("--worksheet", content, [], "--grade-column", "note")


@pytest.mark.parametrize(
    ("flag", "content", "options", "message"),
    [
        ("--worksheet", GERMAN.encode("cp1252"), [], "--csv-encoding cp1252"),
        ("--worksheet", ENGLISH, ["--csv-encoding", "klingon"], "is no encoding"),
        ("--worksheet", "", [], "no table"),
        ("--worksheet", None, [], "Can't read"),
        ("--worksheet", CANVAS, [], "not a Moodle"),
        ("--worksheet", ENGLISH.replace("20.00", "Pass"), [], "not a scale"),
        ("--worksheet", ENGLISH.replace("Hm.", "Hm, no"), [], "Participant 32.*more cells"),
        ("--worksheet", ENGLISH.replace('note"', "no"), [], "quotation mark"),
        ("--worksheet", ENGLISH, ["--grade-column", "Mark"], "one of the headings"),
        ("--gradebook", ENGLISH, [], "not a Canvas"),
        ("--gradebook", CANVAS, [], r'--assignment: "Week 3 \(500\)", "Week 4'),
        ("--gradebook", CANVAS, ["--assignment", "Current Score"], "read only"),
    ],
)
def test_a_file_that_will_not_do_is_refused(export, flag, content, options, message):
    with pytest.raises(ValueError, match=message):
        export(flag, content, [], *options)


@pytest.mark.parametrize("assignment", ["week 4", "501", "Week 4 (501)"])
def test_canvas_gets_this_assignments_column_and_no_other(export, tmp_path, assignment):
    results = [
        (named("ashann", "71", late=True), 3, ""),
        (named("bellbo", "72"), 4, ""),
        (named("anon_aB3xZ", "aB3xZ"), 4, ""),
    ]
    said = export("--gradebook", CANVAS, results, "--assignment", assignment)
    written = tmp_path / GRADEBOOK
    assert written.read_text("utf-8").splitlines()[:4] == [
        "Student,ID,SIS User ID,Section,Week 4 (501)",
        ",,,,Manual Posting",
        "    Points Possible,,,,50.00",
        '"Ash, Ann",71,007,A,37.50',
    ]
    assert canvas_imports(written) == {71: "37.50", 72: "EX", 73: "12.00", 74: ""}
    for case in ("Late.*Ash", "excused.*Bell", "nothing.*Cole.*Dunn", "no row.*anon", "SpeedGr"):
        assert re.search(case, said)
    assert "group" not in said


def test_a_terms_total_is_no_assignment_and_work_that_was_not_assigned_stays_so(export, tmp_path):
    content = "Student,ID,Week 4 (501),Current Score (2026)\nPoints Possible,,4,(read only)\n"
    content += '"Ash, Ann",71,N/A,80\n"Bell, Bo",72,,60\n'
    export("--gradebook", content, [(named("ashann", "71"), 3, ""), (named("Bo Bell"), 2, "")])
    assert canvas_imports(tmp_path / GRADEBOOK) == {71: "N/A", 72: "2.00"}


@pytest.mark.parametrize(("other", "mark"), [("1", "37.50"), ("71", "")])
def test_a_canvas_name_with_two_readings_needs_just_one_to_fit(export, tmp_path, other, mark):
    team = named("team", other, system="Canvas", other_ids=["74"])
    export("--gradebook", CANVAS, [(team, 3, "")], "--assignment", "501")
    marks = canvas_imports(tmp_path / GRADEBOOK)
    assert (marks[71], marks[74]) == ("", mark)


def test_a_gradebook_with_semicolons_keeps_its_signs(export, tmp_path):
    content = "Student;ID;Section;Week 4 (501)\nPoints Possible;;;10,00\nAsh, Ann;71;A;\n"
    said = export("--gradebook", content, [(named("group_1", "71"), 1, "")])
    assert (tmp_path / GRADEBOOK).read_text("utf-8") == content[:-1] + "2,50\n"
    assert "group_1 for Ash, Ann (71)" in said


def test_the_maximum_is_found_after_columns_were_moved(export):
    content = "Section,Student,ID,Week 4 (501)\n,Points Possible,,10\nA,Ann Ash,71,\n"
    assert "out of 10," in export("--gradebook", content, [])


def test_a_gradebook_with_no_maximum_gets_the_sheets_points(export, tmp_path):
    content = "Student,ID,Section,Week 4 (501)\nAnn Ash,71,A,\n"
    assert "no maximum" in export("--gradebook", content, [(named("ashann", "71"), 3, "")])
    assert canvas_imports(tmp_path / GRADEBOOK) == {71: "3.00"}


def test_work_that_could_not_be_run_does_not_turn_a_grade_into_zero(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.csv").write_text(CANVAS, "utf-8")
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("ashann_71_900_a.py", "def next_in_suit(card): return 1")
        archive.writestr("colezoe_73_link.html", "<a>My work</a>")
    command = "grade in.zip --sheet 01_cards --out out --gradebook book.csv --assignment 501"
    main(command.split())
    marks = canvas_imports(tmp_path / "out" / GRADEBOOK)
    assert (marks[71], marks[73]) == ("0.00", "12.00")
    assert re.search("No final mark yet.*Cole", capsys.readouterr().out)
