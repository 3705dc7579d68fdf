"""Pickle, a trick-taking game by Samuel H. Stoddard and Jacob H. Stoddard."""

from trickrules.games.pickle.auction import Bid, Called, Contract, Pass
from trickrules.games.pickle.details import Details
from trickrules.games.pickle.events import AllPassed, AuctionWon, DealScored, TieBreak
from trickrules.games.pickle.rules import Pickle
from trickrules.games.pickle.scoring import DealResult, Score
from trickrules.games.pickle.search import PickleBot
from trickrules.games.pickle.state import Bidding, Deal, DeclaredDeal, Finished, Playing, State
from trickrules.games.pickle.thumb import rule_of_thumb_bot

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
