"""Small games whose answers are known, to test a study's statistics on."""

from typing import ClassVar

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import Bid, Contract, Pass, Score, ThrownIn, TrickGame

PACK = tr.parse_cards("2C 3C 4C 5C 6C 7C")


@attrs.frozen
class Cut(TrickGame):
    """Two players turn up a card each, and the higher scores 2. Nobody has a choice."""

    players: ClassVar[int] = 2
    pack: ClassVar[tr.Cards] = PACK
    dealers_bonus: int = options.number(0, "What the dealer gets for nothing.", low=0, high=99)
    deals: int = options.number(3, "How many make a match.", low=1, high=10**6)

    def cards_dealt(self, number):
        return 1

    def score_play(self, deal, play):
        seats = enumerate(play.tricks_won)
        return [Score(2 * won + self.dealers_bonus * (seat == deal.dealer)) for seat, won in seats]

    def is_won(self, deal):
        return deal.deals_scored == self.deals


@attrs.frozen
class Dare(Cut):
    """The dealer's left bids to win the trick, or passes and throws the deal in."""

    all_calls: ClassVar[tuple] = (Pass(), Bid(1, None))

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def contract_of(self, state):
        [called] = state.auction
        return ThrownIn() if called.call == Pass() else Contract(called.seat, 1, None)


@attrs.frozen
class Take(Cut):
    """The dealer's left bids 0, 1 or 2, and scores that much on top: 2 is plainly best."""

    all_calls: ClassVar[tuple] = (Bid(0, None), Bid(1, None), Bid(2, None))
    worth: int = options.number(1, "What each step of the bid scores.", low=0, high=9)

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def score_play(self, deal, play):
        [called] = deal.auction
        seats = enumerate(play.tricks_won)
        gift = self.worth * called.call.tricks
        return [Score(2 * won + gift * (seat == called.seat)) for seat, won in seats]


def first_bot(view, rng):
    return view.legal_actions[0]


def last_bot(view, rng):
    return view.legal_actions[-1]


def bids_with_a_high_card(view, rng):
    """In `Dare` it bids with the 6 or the 7: one deal in three."""
    [card] = [card for zone in view.zones if zone.owner == view.seat for card in zone.cards][:1]
    return view.legal_actions[-1 if card.rank >= 6 else 0]
