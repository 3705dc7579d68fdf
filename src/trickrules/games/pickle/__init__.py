"""Pickle, a trick-taking game by Samuel H. Stoddard and Jacob H. Stoddard."""

from typing import TypeAlias

from trickrules.games.pickle import scorer as scorer  # It registers itself.
from trickrules.games.pickle.bots import PickleBot, rule_of_thumb_bot
from trickrules.games.pickle.rules import Pickle
from trickrules.tricks import (
    AllPassed,
    AuctionWon,
    Bid,
    Bidding,
    Called,
    Contract,
    Deal,
    DealResult,
    DealScored,
    DeclaredDeal,
    Details,
    Finished,
    Pass,
    Playing,
    Score,
    TieBreak,
)

State: TypeAlias = Bidding | Playing | Finished
"""Pickle's states, events and details are those of every trick game."""

__all__ = [
    "AllPassed",
    "AuctionWon",
    "Bid",
    "Bidding",
    "Called",
    "Contract",
    "Deal",
    "DealResult",
    "DealScored",
    "DeclaredDeal",
    "Details",
    "Finished",
    "Pass",
    "Pickle",
    "PickleBot",
    "Playing",
    "Score",
    "State",
    "TieBreak",
    "rule_of_thumb_bot",
]
