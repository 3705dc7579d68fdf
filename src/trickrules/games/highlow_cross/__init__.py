"""High & Low Cross, a Japanese game of chance."""

from trickrules.games.highlow_cross import scorer as scorer  # It registers itself.
from trickrules.games.highlow_cross.events import PileLaid, RoundScored, RoundStarted, TurnedUp
from trickrules.games.highlow_cross.rules import Details, HighLowCross, Pile
from trickrules.games.highlow_cross.scoring import RoundResult, Score, Term, score_round
from trickrules.games.highlow_cross.state import Dealt, Finished, State

__all__ = [
    "Dealt",
    "Details",
    "Finished",
    "HighLowCross",
    "Pile",
    "PileLaid",
    "RoundResult",
    "RoundScored",
    "RoundStarted",
    "Score",
    "State",
    "Term",
    "TurnedUp",
    "score_round",
]
