"""Pickle's rule book, from the deal to the end of the match."""

from collections.abc import Sequence

import attrs

from trickrules import PACK_54, Card, CardsLike, Refusal, Suit
from trickrules.games.pickle import auction, play, scoring
from trickrules.games.pickle.arguments import read_captured, read_deal, read_trick, read_trump
from trickrules.games.pickle.options import PickleOptions
from trickrules.tricks import (
    Bid,
    Bidding,
    CardPlay,
    Contract,
    DeclaredDeal,
    Pass,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)


@attrs.frozen(kw_only=True, cache_hash=True)
class Pickle(PickleOptions, TrickGame):
    """The rules of Pickle.

    For a house rule, override `trick_winner`, `score_deal` or `tie_break` in a subclass, or any
    member of `TrickGame`.
    """

    pack = PACK_54
    all_calls = (auction.PASS, *auction.BIDS)

    def cards_dealt(self, number: int) -> int:
        return auction.TRICKS

    def legal_calls(self, state: Bidding) -> Sequence[Pass | Bid]:
        return auction.legal_calls(self, state.auction)

    def explain_call(self, state: Bidding, call: Pass | Bid) -> Refusal | None:
        return auction.explain_call(self, state.auction, call)

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        # Ruling: when all pass, the same dealer deals again.
        return auction.standing_bid(state.auction) or ThrownIn(same_dealer=True)

    def first_leader(self, deal: DeclaredDeal) -> int:
        return deal.contract.declarer

    def terms_of(self, deal: DeclaredDeal) -> Terms:
        return play.terms(deal.contract.trump, self)

    def trick_winner(self, cards: Sequence[Card], trump: Suit | None) -> int:
        """The place in `cards` of the card that wins a trick."""
        return play.trick_winner(read_trick(cards), read_trump(trump))

    @property
    def _has_own_winner(self) -> bool:
        return type(self).trick_winner is not Pickle.trick_winner

    def score_play(self, deal: DeclaredDeal, play: CardPlay) -> Sequence[Score]:
        declarer, bid = deal.contract.declarer, deal.contract.tricks
        return self.score_deal(declarer=declarer, bid=bid, tricks_won=play.tricks_won)

    def score_deal(
        self, *, declarer: int, bid: int, tricks_won: Sequence[int]
    ) -> tuple[Score, ...]:
        """What each seat scores in a deal. Both partners show their side's score.

        Args:
            declarer: The seat that won the auction.
            bid: How many tricks it bid.
            tricks_won: How many each seat took, ten in all.

        Raises:
            SetupError: No deal could end like this.
        """
        declarer, bid, won = read_deal(self.players, declarer, bid, tricks_won)
        return scoring.score_deal(self, self.side(declarer), bid, self.by_side(won))

    def break_tie(self, deal: DeclaredDeal, play: CardPlay) -> Sequence[int]:
        if not is_tied_for_the_match(self, deal):
            return ()
        captured = [play.taken(seat) for seat in range(self.players)]
        return self.tie_break(captured, trump=deal.contract.trump)

    def tie_break(self, captured: Sequence[CardsLike], *, trump: Suit | None) -> tuple[int, ...]:
        """Each seat's tie-break points. Both partners show their side's points.

        Args:
            captured: The cards in each seat's tricks. Give every seat's, tied or not, since the
                lowest trump is the lowest that anybody played.
            trump: The trump suit, or `None`.

        Raises:
            SetupError: A seat is missing, a card is given twice, or `trump` is no suit.
            CardError: Something is not a card.
        """
        trump, cards = read_trump(trump), read_captured(self.players, captured)
        return self.by_side(scoring.key_card_points(cards, trump))

    def is_won(self, deal: DeclaredDeal) -> bool:
        # Ruling: everybody plays the extra deal after an unbroken tie, and anyone may still win.
        return max(deal.scores) >= self.target and not is_tied_for_the_match(self, deal)


def is_tied_for_the_match(rules: Pickle, deal: DeclaredDeal) -> bool:
    """Whether the target is reached, and more than one side leads."""
    if max(deal.scores) < rules.target:
        return False
    return not set(deal.leaders) <= set(rules.side(deal.leaders[0]))
