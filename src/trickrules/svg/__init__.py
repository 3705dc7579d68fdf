"""A picture of any game's view, drawn from its zones, recap and details."""

from trickrules.svg.picture import to_svg

__all__ = ["to_svg"]
