"""One trick: what may be played to it, and who wins it."""

from collections.abc import Sequence

import attrs

from trickrules._text import listing
from trickrules.actions import Action
from trickrules.cards import PACK_54, Card, Cards, Suit
from trickrules.errors import Refusal
from trickrules.view import View
from trickrules.zones import Zone


@attrs.frozen
class Play(Action):
    """Play a card: `play TD`."""

    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


PLAYS = tuple(map(Play, PACK_54))


@attrs.frozen
class Trick:
    """A finished trick.

    Attributes:
        leader: The seat that led.
        cards: One from each seat, in the order played.
        winner: The seat that took it.
    """

    leader: int
    cards: Cards
    winner: int

    @property
    def played_by(self) -> tuple[int, ...]:
        """The seat that played each card."""
        return (*range(self.leader, len(self.cards)), *range(self.leader))

    def zone(self) -> Zone:
        """The trick for `Rules.recap`: a zone named `trick`, whose owner is the winner."""
        return Zone(
            "trick", self.cards, owner=self.winner, layout="trick", played_by=self.played_by
        )


def follow_suit(hand: Sequence[Card], led: Suit | None) -> Cards:
    """The cards that may be played: those of the suit led or, without one, all of them."""
    return tuple(card for card in hand if led and card.suit == led) or tuple(hand)


def trick_winner(cards: Sequence[Card], trump: Suit | None = None) -> int:
    """The place in `cards` of the highest trump or, without one, the highest of the suit led.

    Aces are high, and the first of two equal cards wins.
    """
    winner, best = 0, cards[0]
    for place, card in enumerate(cards):
        if card.rank > best.rank if card.suit is best.suit else trump and card.suit == trump:
            winner, best = place, card
    return winner


def explain_play(view: View, card: Card) -> Refusal | None:
    """For `Rules.explain`: `card_not_held`, `must_follow_suit`, or `None` if neither applies."""
    hand, trick = view.zone("hand", view.seat).cards, view.zone("trick").cards
    cards = tuple(action.card for action in view.legal_actions if isinstance(action, Play))
    if card not in hand:
        message = f"You must play a card that you hold, not {card}: play {listing(cards)}."
        return Refusal("card_not_held", message, {"card": card, "cards": cards})
    led = trick[0].suit if trick else None
    if led and card not in follow_suit(hand, led):
        message = f"You must follow {led.name.lower()}: play {listing(cards)}."
        return Refusal("must_follow_suit", message, {"suit": led, "cards": cards})
    return None
