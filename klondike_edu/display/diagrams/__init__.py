"""Pictures of a design, drawn from live classes, objects and calls."""

from klondike_edu.display.diagrams.classes import class_diagram
from klondike_edu.display.diagrams.objects import object_diagram
from klondike_edu.display.diagrams.sequence import sequence_diagram

__all__ = ["class_diagram", "object_diagram", "sequence_diagram"]
