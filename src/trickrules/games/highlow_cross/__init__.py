"""High & Low Cross, a Japanese game of chance."""

from trickrules.games.highlow_cross.display import (
    Details,
    PileLaid,
    RoundResult,
    RoundScored,
    RoundStarted,
    TurnedUp,
)
from trickrules.games.highlow_cross.formula import Score, Term
from trickrules.games.highlow_cross.rules import Dealt, Finished, HighLowCross, Pile, State
from trickrules.games.highlow_cross.scorer import score_round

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
