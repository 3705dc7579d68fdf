"""Trick-taking games: `TrickGame`, and the parts that it is made of."""

from trickrules.tricks.calls import Bid, Call, Called, Discard, Pass, PassCard
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import Contract, ThrownIn, Undertaking
from trickrules.tricks.deal import Deal, DeclaredDeal, deal_hands, stack_hands
from trickrules.tricks.details import Details
from trickrules.tricks.duties import FOLLOW_SUIT, HEAD_THE_TRICK, OVERTRUMP, PLAY_A_TRUMP, Duty
from trickrules.tricks.events import (
    AllPassed,
    AuctionWon,
    BonusAwarded,
    CallSealed,
    CardDiscarded,
    CardDrawn,
    CardKept,
    CardPassed,
    CardPickedUp,
    CardPlayed,
    CardsReceived,
    CardsShown,
    CardTurnedUp,
    DealScored,
    DealStarted,
    HandDealt,
    LeadGiven,
    TieBreak,
    TrickSetAside,
    TrickWon,
    deal_events,
)
from trickrules.tricks.game import TrickGame
from trickrules.tricks.ranking import Ranking, trick_winner
from trickrules.tricks.refusals import explain_play
from trickrules.tricks.results import DealResult, Score
from trickrules.tricks.states import Bidding, Finished, Playing
from trickrules.tricks.terms import Terms
from trickrules.tricks.trick import Play, Trick

__all__ = [
    "FOLLOW_SUIT",
    "HEAD_THE_TRICK",
    "OVERTRUMP",
    "PLAY_A_TRUMP",
    "AllPassed",
    "AuctionWon",
    "Bid",
    "Bidding",
    "BonusAwarded",
    "Call",
    "CallSealed",
    "Called",
    "CardDiscarded",
    "CardDrawn",
    "CardKept",
    "CardPassed",
    "CardPickedUp",
    "CardPlay",
    "CardPlayed",
    "CardTurnedUp",
    "CardsReceived",
    "CardsShown",
    "Contract",
    "Deal",
    "DealResult",
    "DealScored",
    "DealStarted",
    "DeclaredDeal",
    "Details",
    "Discard",
    "Duty",
    "Finished",
    "HandDealt",
    "LeadGiven",
    "Pass",
    "PassCard",
    "Play",
    "Playing",
    "Ranking",
    "Score",
    "Terms",
    "ThrownIn",
    "TieBreak",
    "Trick",
    "TrickGame",
    "TrickSetAside",
    "TrickWon",
    "Undertaking",
    "deal_events",
    "deal_hands",
    "explain_play",
    "stack_hands",
    "trick_winner",
]
