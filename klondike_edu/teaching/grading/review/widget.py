"""Answers each request of the page with all that it is to show. The page keeps only its place."""

from pathlib import Path
from typing import Any

from klondike_edu.display.web_view import WebView, read_files
from klondike_edu.teaching.grading.leads import repeated_ids
from klondike_edu.teaching.grading.outputs import open_results, outdated_exports, write_outputs
from klondike_edu.teaching.grading.results import CLASS, MAX_POINTS, RECORDS, Decision, Grade

Message = dict[str, Any]


class Review(WebView):
    """Go through the class in a results folder of `klondike-edu grade`, an exercise at a time."""

    files = read_files(Path(__file__).parent)

    def __init__(self, folder: str | Path = ".") -> None:
        self._results = open_results(Path(folder).expanduser().absolute())
        self._stamp = self._last_graded()
        self._kept: list[str] = []
        self._unwritten: list[str] = []
        super().__init__()
        self.on_msg(lambda _, request, buffers: self.send(self.answer(request)))

    def answer(self, request: Message) -> Message:
        reply = {"id": request.get("id")}
        try:
            self._refresh()
            if "decision" in request:
                self._decide(**request["decision"])
            if "question" in request:
                self._set_question(**request["question"])
            return reply | self._view(request.get("exercise"), request.get("page"))
        except Exception as error:  # From a widget's handler, it would appear nowhere.
            return reply | {"error": str(error)}

    def _refresh(self) -> None:
        """The class may have been graded again, or a colleague may be marking too."""
        if (stamp := self._last_graded()) != self._stamp:
            self._results, self._stamp = open_results(self._results.folder), stamp
        self._results.load_decisions()

    def _last_graded(self) -> set[tuple[Path, int]]:
        folder = self._results.folder
        paths = [folder / CLASS, *(folder / RECORDS).glob("*.json")]
        return {(path, path.stat().st_mtime_ns) for path in paths}

    def _decide(self, page: str, exercise: str, mark: str, comment: str, seen: str) -> None:
        points = _number(mark) if mark.strip() else None
        self._results.decide(page, exercise, Decision(points, comment.strip(), seen))
        self._save([self._results.grades[page]])

    def _set_question(self, name: str, points: str) -> None:
        self._results.set_question(name.strip(), _number(points))
        self._save(list(self._results.grades.values()))

    def _save(self, changed: list[Grade]) -> None:
        self._results.save_decisions()
        if self._unwritten:
            changed = list(self._results.grades.values())
        kept, self._unwritten = write_outputs(self._results, changed)
        self._kept += kept

    def _view(self, name: str | None, page: str | None) -> Message:
        results = self._results
        grades = results.in_order()
        if not grades:
            raise ValueError("Nobody has been graded into this folder yet.")
        name = name if name and name in results.points else next(iter(results.points))
        grade = results.grades.get(page or "", grades[0])
        answer = grade.answers.get(name)
        given_id = [f"The id given: {answer.student_id}."] if answer and answer.student_id else []
        return {
            "exercises": [
                [each, points, sum(bool(self._flag(g, each)) for g in grades)]
                for each, points in results.points.items()
            ],
            "exercise": name,
            "points": results.points[name],
            "maximum": results.maximum,
            "rows": [self._row(each, name) for each in grades],
            "page": grade.page,
            "code": answer.code if answer else None,
            "report": answer.html if answer else "",
            "rubric": results.rubric(name),
            "written": grade.written if answer else _answer_first(grade.written, name),
            "notes": [*grade.notes, *given_id, *self._leads(grade, name)],
            "remarks": [*self._kept, *self._unwritten, *outdated_exports(results.folder)],
        }

    def _row(self, grade: Grade, name: str) -> Message:
        decision = self._results.decision(grade, name) or Decision()
        return {
            "page": grade.page,
            "label": grade.label,
            "checked": self._results.checked_mark(grade, name),
            "mark": decision.mark,
            "comment": decision.comment,
            "total": self._results.total(grade),
            "flag": self._flag(grade, name),
            "seen": self._results.work_seen(grade, name),
        }

    def _flag(self, grade: Grade, name: str) -> str:
        if self._results.is_outdated(grade, name):
            return "changed"
        return "to mark" if self._results.mark(grade, name) is None else ""

    def _leads(self, grade: Grade, name: str) -> list[str]:
        results = self._results
        found = [
            ("The same as the solution" if lead.like_solution else "Alike", lead.pages)
            for lead in results.leads
            if lead.exercise == name
        ]
        found += [(f"The same id, {id}", pages) for id, pages in repeated_ids(results).items()]
        return [f"{what}: {results.labels(pages)}." for what, pages in found if grade.page in pages]

    def __repr__(self) -> str:
        return "<Review: run this cell in JupyterLab to see it>"


def _answer_first(written: list[dict[str, str]], question: str) -> list[dict[str, str]]:
    """The cells under the question's heading, then other words, then code."""
    return sorted(
        written,
        key=lambda cell: (
            question.lower() not in cell["place"].lower(),
            cell["kind"] != "markdown",
        ),
    )


def _number(text: str) -> float:
    try:
        if 0 <= (number := float(text.replace(",", "."))) <= MAX_POINTS:
            return round(number, 4)
    except ValueError:
        pass
    raise ValueError(f"“{text}” is not a number of points. Write one such as 2 or 1.5.")
