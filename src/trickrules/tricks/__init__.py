"""What trick games share: dealing, following suit, tricks and who wins them."""

from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.dealing import deal_hands, stack_hands
from trickrules.tricks.events import CardPlayed, DealStarted, HandDealt, TrickWon, deal_events
from trickrules.tricks.trick import Play, Trick, explain_play, follow_suit, trick_winner

__all__ = [
    "CardPlay",
    "CardPlayed",
    "DealStarted",
    "HandDealt",
    "Play",
    "Trick",
    "TrickWon",
    "deal_events",
    "deal_hands",
    "explain_play",
    "follow_suit",
    "stack_hands",
    "trick_winner",
]
