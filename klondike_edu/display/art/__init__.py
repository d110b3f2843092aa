"""The card art: SVG drawn from shared parts, with no fonts, images or outside files."""

from klondike_edu.display.art.cards import BACK, definitions, face, sprite

__all__ = ["BACK", "definitions", "face", "sprite"]
