"""`my_task`: shows a student their own version of a personal exercise."""

import sys
from pathlib import Path

from klondike_edu.teaching.checking import catalog
from klondike_edu.teaching.checking.check import likeliest_files
from klondike_edu.teaching.checking.personal import PersonalCheck, plain_id
from klondike_edu.teaching.feedback.task import Task


def my_task(name: str, student_id: str | int = "", *, sheet: str = "") -> Task:
    """What the exercise with this name asks of the student with this id.

    >>> print(my_task("MyPile", "AB 123"))  # doctest: +ELLIPSIS
    The task for ab123, from the set "practice"
    ...
    """
    name = str(getattr(name, "__name__", name))
    try:
        files = catalog.files_by_name(Path.cwd()).get(name)
        if not files:
            raise ValueError(
                f"No exercise is called `{name}`. Keep the name that the sheet gives. If your "
                "instructor wrote the sheet, its file of checks has to be in the same folder."
            )
        file = likeliest_files(files, sys._getframe(1).f_globals, str(sheet))[0]
        check = catalog.load(file)[name].check
        if not isinstance(check, PersonalCheck):
            raise ValueError(f"`{name}` is the same for every student. Read it on the sheet.")
        return check.task(plain_id(student_id))
    except ValueError as error:
        return Task([str(error)])
