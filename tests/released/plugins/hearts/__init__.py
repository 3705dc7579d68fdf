"""Hearts: pass three cards in secret, then take no hearts and not the queen of spades."""

from tests.released.plugins.hearts.rules import Hearts
from tests.released.plugins.hearts.state import PassCard

__all__ = ["Hearts", "PassCard"]
