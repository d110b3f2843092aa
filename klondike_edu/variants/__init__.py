"""Other solitaires, written on the kit's public names, just as yours can be."""

from klondike_edu.variants.freecell import FreeCell
from klondike_edu.variants.spiderette import Spiderette

__all__ = ["FreeCell", "Spiderette"]
