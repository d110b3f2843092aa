"""How the model looks in a notebook. The imports are late, so that the model stands alone."""

from typing import Any


def picture(thing: Any) -> str:
    from klondike_edu.display.pictures import to_html

    return to_html(thing)


def short_traceback(error: BaseException) -> list[str]:
    from klondike_edu.student_code.guard import short_report

    return short_report(error)
