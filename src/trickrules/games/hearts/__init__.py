"""Hearts: pass three cards in secret, then take no hearts and not the queen of spades."""

from trickrules.games.hearts.facts import DealScored, Details
from trickrules.games.hearts.rules import Hearts

__all__ = ["DealScored", "Details", "Hearts"]
