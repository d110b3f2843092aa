"""Answers each request of the page with all that it is to show, from the records on disk."""

from pathlib import Path
from typing import Any

from klondike_edu.display.html import Html, join, tag
from klondike_edu.display.web_view import WebView, read_files
from klondike_edu.teaching.grading.decisions import MAX_POINTS, Decision
from klondike_edu.teaching.grading.leads import all_leads
from klondike_edu.teaching.grading.outputs import opened, outdated_exports, write_outputs
from klondike_edu.teaching.grading.records import Answer, Grade
from klondike_edu.teaching.grading.remarks import Remarks
from klondike_edu.teaching.grading.results import TO_MARK, Mark, Results, check_question_name

Message = dict[str, Any]


class Review(WebView):
    """Go through the class in a results folder of `klondike-edu grade`, an exercise at a time."""

    files = read_files(Path(__file__).parent)

    def __init__(self, folder: str | Path = ".") -> None:
        self._folder, self._remarks = Path(folder).expanduser().absolute(), Remarks()
        self._unwritten = ""
        with opened(self._folder, self._remarks):  # The cell says so, if it is the wrong folder.
            super().__init__()
        self.on_msg(lambda _, request, buffers: self.send(self.answer(request)))

    def answer(self, request: Message) -> Message:
        """Do what the page asks, and reply with what it is to show or with an error."""
        reply, name = {"id": request.get("id")}, request.get("exercise")
        try:
            with opened(self._folder, self._remarks) as results:
                if "decision" in request:
                    _decide(results, request["decision"])
                if "question" in request:
                    name = _set_question(results, **request["question"])
                if "decision" in request or "question" in request:
                    results.decided.save(self._folder)
                    self._unwritten = write_outputs(results)
            remarks = [*self._remarks.lines(), self._unwritten, *outdated_exports(self._folder)]
            view = _view(results, name, request.get("page"))
            return reply | view | {"remarks": "\n".join(filter(None, remarks))}
        except Exception as error:  # From a widget's handler, it would appear nowhere.
            return reply | {"error": str(error)}

    def __repr__(self) -> str:
        return "<Review: run this cell in JupyterLab to see it>"


def _decide(results: Results, draft: Message) -> None:
    """Save what the reviewer has changed from what `was` in the boxes, and nothing else."""
    grade, name, mark = results.grades.get(draft["page"]), draft["exercise"], draft["mark"].strip()
    if grade is None or name not in results.points:
        raise ValueError(f"{name} or that student is no longer in this folder.")
    stored = results.mark(grade, name).decision
    typed: Message = {"mark": _number(mark) if mark else None, "comment": draft["comment"].strip()}
    now: Message = {"mark": stored.mark, "comment": stored.comment.strip()}
    for box, shown in (draft["was"] or {}).items():
        if typed[box] == shown:
            typed[box] = now[box]
        elif now[box] not in (shown, typed[box]):
            raise ValueError(f"Another review has given {stored}. Save yours again to replace it.")
    results.decide(grade.page, name, Decision(**typed, seen=draft["seen"]))


def _set_question(results: Results, name: str, points: str) -> str:
    """Add a question or change its points, and return its name. 0 points takes it away."""
    check_question_name(name := name.strip(), results.exercises)
    known = [*(question.name for question in results.questions), *results.decided.questions]
    if name not in known:
        name = next((each for each in known if each.casefold() == name.casefold()), name)
    results.decided.questions[name] = _number(points)  # Its decisions stay, in case it comes back.
    return name


def _number(text: str) -> float:
    try:
        if 0 <= (number := float(text.replace(",", "."))) <= MAX_POINTS:
            return round(number, 4)
    except ValueError:
        pass
    raise ValueError(f"“{text}” is not a number of points. Write one such as 2 or 1.5.")


def _view(results: Results, name: str | None, page: str | None) -> Message:
    if not (grades := results.in_order()):
        raise ValueError("Nobody has been graded into this folder yet.")
    name = name if name and name in results.points else next(iter(results.points))
    grade = results.grades.get(page or "", grades[0])
    return {
        "folder": str(results.folder),
        "exercise": name,
        "points": results.points[name],
        "page": grade.page,
        "tabs": join(_tab(results, each, each == name) for each in results.points),
        "rows": join(_row(results, each, name) for each in grades),
        "answer": _answer(grade, name),
        "result": _result(results, grade, results.mark(grade, name)),
    }


def _tab(results: Results, name: str, is_open: bool) -> Html:
    flags = sum(bool(results.mark(grade, name).flag) for grade in results.grades.values())
    label = name, tag("small", f" {results.points[name]:g} pt"), _flag(flags)
    return tag("button", label, data_exercise=name, tabindex=-1, aria_pressed=str(is_open).lower())


def _row(results: Results, grade: Grade, name: str) -> Html:
    """Its data fill the boxes, so that the reviewer can move on without waiting for Python."""
    mark = results.mark(grade, name)
    own, checked = _in_a_box(mark.decision.mark), _in_a_box(mark.checked)
    data = {"page": grade.page, "mark": own, "comment": mark.decision.comment, "checked": checked}
    data |= {"flag": mark.flag, "seen": results.work_seen(grade, name)}
    shown = [tag("bdi", grade.student), _flag(mark.flag), mark.decision.comment and "✎"]
    shown.append(tag("span", own or checked, class_=own and "kr-yours"))
    return tag("div", shown, class_="kr-row", role="option", **{f"data_{k}": data[k] for k in data})


def _in_a_box(mark: float | None) -> str:
    return "" if mark is None else str(mark).removesuffix(".0")


def _flag(text: object) -> str:
    return tag("span", text, class_="kr-flag") if text else ""


def _answer(grade: Grade, name: str) -> Html:
    """The answer, and all that they wrote. The style sheet shows one of the two."""
    cells, answer = grade.written, grade.answers.get(name)
    if answer is None:  # The cells under the question's heading, then other words, then code.
        cells = sorted(cells, key=lambda cell: cell["kind"] != "markdown")
        cells.sort(key=lambda cell: name.lower() not in cell["place"].lower())
    missing = f"No {name}. " if answer and not answer.code else ""
    whole = [tag("b", f"{missing}All that they wrote" if cells else "No work of theirs was found.")]
    for cell in cells:
        kind = "p" if cell["kind"] == "markdown" else "pre"
        whole += [tag("small", cell["place"]), tag(kind, cell["text"], class_="kr-cell")]
    return join(answer and answer.code and tag("pre", answer.code), tag("div", whole))


def _result(results: Results, grade: Grade, mark: Mark) -> Html:
    answer, total = grade.answers.get(mark.name, Answer()), results.total(grade)
    figures = [
        "" if mark.checked is None else f"The checks gave {mark.checked:g} of {mark.most:g}. ",
        "No total yet." if total is None else f"Total: {total:g} of {results.maximum:g}.",
    ]
    is_questioned = mark.flag not in ("", TO_MARK)
    notes = [
        *results.notes(grade, [mark] if answer.unsure or is_questioned else []),
        is_questioned and "Enter confirms your decision.",
        answer.student_id and f"The id given: {answer.student_id}.",
        answer.task and f"Their own rule: {answer.task}",
        *(f"{what}: {who}." for what, who, pages in all_leads(results) if grade.page in pages),
    ]
    return join(
        tag("small", figures),
        (tag("p", note, class_="kr-note") for note in notes if note),
        (tag("p", line, class_="kr-rubric") for line in results.rubric(mark.name)),
        tag("div", data_report=mark.answer.html),  # The page copies what is harmless in it.
    )
