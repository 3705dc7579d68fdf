"""French Tarot for four: the taker plays alone for card points, with a pack of 78."""

from trickrules.games.tarot.calls import Bid, Contract, Handful
from trickrules.games.tarot.pack import TRUMPS
from trickrules.games.tarot.rules import Details, Tarot

__all__ = ["TRUMPS", "Bid", "Contract", "Details", "Handful", "Tarot"]
