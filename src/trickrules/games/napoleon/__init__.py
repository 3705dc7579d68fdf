"""Napoleon, as played in Japan: the highest bidder and a secret adjutant against three allies."""

from trickrules.games.napoleon.auction import Bid, CallCard, Contract
from trickrules.games.napoleon.rules import Napoleon

__all__ = ["Bid", "CallCard", "Contract", "Napoleon"]
