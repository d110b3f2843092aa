"""The board: a game to play inside a notebook.

launch is play(), and board is the widget that it returns. A session holds the game and what is
said about it. scene describes that for web/ to draw, and controls and panels make the widgets round
it. What the player asks for is done by gestures, dealing, advice and watching, with no widget.
"""

from klondike_edu.display.board.launch import play

__all__ = ["play"]
