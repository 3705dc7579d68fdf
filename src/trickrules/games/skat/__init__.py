"""Skat: the highest bidder plays alone against the other two, for most of the card points."""

from trickrules.games.skat.auction import Bid, NameGame, PlayHand, Take, Yes
from trickrules.games.skat.rules import Skat
from trickrules.games.skat.scoring import Contract

__all__ = ["Bid", "Contract", "NameGame", "PlayHand", "Skat", "Take", "Yes"]
