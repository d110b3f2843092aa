"""The x-ray beside the board: the calls behind each move, and the source of each."""

from klondike_edu.display.xray.widget import XRay

__all__ = ["XRay"]
