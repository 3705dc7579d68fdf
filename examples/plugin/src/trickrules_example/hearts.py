"""Hearts is built into trickrules. These names are for programs that import it from here."""

from trickrules.games.hearts import Hearts
from trickrules.tricks import PassCard

__all__ = ["Hearts", "PassCard"]
