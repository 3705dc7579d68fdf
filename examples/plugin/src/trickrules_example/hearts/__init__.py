"""Hearts: pass three cards in secret, then take no hearts and not the queen of spades."""

from trickrules_example.hearts.rules import Hearts
from trickrules_example.hearts.state import PassCard

__all__ = ["Hearts", "PassCard"]
