"""The model's one link to pictures. A notebook calls `_repr_html_` to show an object."""

from typing import Any


def picture(thing: Any) -> str:
    # Imported late, so that the model loads and runs without the code that draws it.
    from klondike_edu.display.pictures import to_html

    return to_html(thing)
