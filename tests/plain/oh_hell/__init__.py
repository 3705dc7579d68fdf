"""Oh Hell: say how many tricks you will take, and take exactly that many."""

from tests.plain.oh_hell.rules import OhHell
from tests.plain.oh_hell.state import Bid

__all__ = ["Bid", "OhHell"]
