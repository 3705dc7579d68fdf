"""A picture of any game, drawn from its scene."""

from trickrules.svg.picture import to_svg

__all__ = ["to_svg"]
