"""Oh Hell: say how many tricks you will take, and take exactly that many."""

from trickrules_example.oh_hell.rules import OhHell
from trickrules_example.oh_hell.state import Bid

__all__ = ["Bid", "OhHell"]
