"""The card art: SVG drawn from shared parts, with no fonts, images or outside files."""

from klondike_edu.display.art.cards import PAPER, definitions, face, ink, pictures, use

__all__ = ["PAPER", "definitions", "face", "ink", "pictures", "use"]
