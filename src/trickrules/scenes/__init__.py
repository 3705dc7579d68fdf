"""All that a front-end shows one seat: sorted, grouped, and in that seat's language."""

from trickrules.scenes.parts import Area, Face, Grid, Move, MoveGroup, Plate, ResultLine
from trickrules.scenes.scene import Scene

__all__ = ["Area", "Face", "Grid", "Move", "MoveGroup", "Plate", "ResultLine", "Scene"]
