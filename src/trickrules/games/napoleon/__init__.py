"""Napoleon, as played in Japan: the highest bidder and a secret adjutant against three allies."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

import attrs

from trickrules import PACK_52, Card, Cards, Rank, Refusal, Suit, options, rule_module, tricks
from trickrules.tricks import Bidding, Call, CardPlay, Discard, Pass, Score, Terms, ThrownIn

__all__ = ["Bid", "CallCard", "Contract", "Napoleon"]

JOKER, MIGHTY, QUEEN_OF_HEARTS = map(Card.parse, ("RJ", "AS", "QH"))
PACK = (*PACK_52, JOKER)
PICTURES = tuple(card for card in PACK_52 if card.rank >= Rank.TEN)
TWOS = tuple(card for card in PACK_52 if card.rank is Rank.TWO)
SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@attrs.frozen
class Bid(Call):
    """Offer to take so many picture cards with a trump suit: `bid 13 H`."""

    pictures: int
    trump: Suit

    def __str__(self) -> str:
        return f"bid {self.pictures} {self.trump}"


@attrs.frozen
class CallCard(Call):
    """Make whoever holds a card your adjutant: `call AS`."""

    card: Card

    def __str__(self) -> str:
        return f"call {self.card}"


@attrs.frozen(kw_only=True)
class Contract(tricks.Undertaking):
    """Napoleon is the `declarer`, and must take so many `pictures` with the adjutant's help."""

    pictures: int

    @property
    def called(self) -> Card:
        """The adjutant's card."""
        (card,) = (each for each in self.partners or () if isinstance(each, Card))
        return card


AnyCall: TypeAlias = Pass | Bid | CallCard | Discard
Deal: TypeAlias = tricks.DeclaredDeal[Contract]

BIDS = tuple(Bid(pictures, trump) for pictures in range(12, 21) for trump in Suit)  # Lowest first.
CALLS_OF_A_CARD = tuple(map(CallCard, PACK))


@rule_module
class Napoleon(tricks.TrickGame[AnyCall, Contract]):
    """The rules of Napoleon. The widow is the `stock`, and a picture card is one of `points`."""

    players, pack = 5, PACK
    deals: int = options.number(5, "how many deals are scored", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")
    yoromeki: bool = options.flag(False, "the queen of hearts beats the ace of spades")

    counts_kept = ()
    shown_when_scored = ("discard",)
    all_calls = (Pass(), *BIDS, *CALLS_OF_A_CARD, *map(Discard, PACK))

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        """The bidding ends when all the others pass, and Napoleon then calls a card."""
        calls = [each.call for each in state.auction[-self.players :]]
        standing = standing_bid(state)
        if calls == [Pass()] * self.players or any(isinstance(call, CallCard) for call in calls):
            return ()
        if standing and calls[1:] == [Pass()] * (self.players - 1):
            return [call for call in CALLS_OF_A_CARD if call.card in self.pack]
        return (Pass(), *BIDS[BIDS.index(standing) + 1 if standing else 0 :])

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        if Pass() not in self.legal_calls(state):
            message = "You must call a card, whose holder is your adjutant."
            return Refusal("must_call_a_card", message)
        if isinstance(call, Bid) and (standing := standing_bid(state)):
            message = f"That bid is not higher than {standing.pictures} {standing.trump}."
            return Refusal("bid_not_higher", message, {"standing": standing})
        return Refusal("bidding_not_over", "You cannot call a card until you have won the auction.")

    def after_call(self, state: Bidding, call: AnyCall) -> Bidding:
        if not isinstance(call, CallCard):
            return state
        napoleon, widow = state.auction[-1].seat, len(state.deal.stock)
        return state.draw(napoleon, widow).discard(napoleon, widow, face_up=PICTURES)

    def contract_of(self, state: Bidding) -> Contract | ThrownIn:
        last, bid = state.auction[-1], standing_bid(state)
        if not (bid and isinstance(last.call, CallCard)):
            return ThrownIn()
        return Contract(
            declarer=last.seat, trump=bid.trump, partners=[last.call.card], pictures=bid.pictures
        )

    def first_leader(self, deal: Deal) -> int:
        return deal.contract.declarer

    def terms_of(self, deal: Deal) -> Terms:
        return terms(deal.contract.trump, self.yoromeki, self.players)

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        contract, army = deal.contract, deal.contract.side(play)
        # The discarded picture cards go to the allies, so only those in tricks count.
        taken = sum([play.points[seat] for seat in army])
        sign = 1 if taken >= contract.pictures else -1
        points = [1 if seat in army else -1 for seat in range(self.players)]
        points[contract.declarer] -= sum(points)  # The scores add up to 0.
        return [Score(sign * each).because("pictures", taken=taken) for each in points]

    def is_won(self, deal: Deal) -> bool:
        return deal.deals_scored >= self.deals


def standing_bid(state: Bidding) -> Bid | None:
    """The last bid so far, which is the highest."""
    bids = [each.call for each in state.auction if isinstance(each.call, Bid)]
    return bids[-1] if bids else None


@attrs.frozen(kw_only=True, cache_hash=True)
class NapoleonRanking(tricks.Ranking):
    """Every card keeps its printed suit, but a few beat all the others."""

    jacks: Cards
    yoromeki: bool
    same_two: bool
    players: int

    def following(self, led: Card) -> Cards:
        """A joker that is led calls for trumps."""
        return super().following(self.jacks[0] if led == JOKER else led)

    def honours(self, cards: Sequence[Card]) -> Iterator[tuple[Card, str]]:
        """The cards that would win this trick if they are in it, best first, each with why."""
        if self.yoromeki and MIGHTY in cards:
            yield QUEEN_OF_HEARTS, "yoromeki"
        yield MIGHTY, "mighty"
        if cards[0] == JOKER:
            yield JOKER, "joker_led"
        yield self.jacks[0], "jack_of_trumps"
        yield self.jacks[1], "other_jack"
        if self.same_two and len(cards) == self.players and len({card.suit for card in cards}) == 1:
            yield Card(Rank.TWO, cards[0].suit), "same_two"

    def winner(self, cards: Sequence[Card]) -> int:
        best = next((card for card, _ in self.honours(cards) if card in cards), None)
        return cards.index(best) if best else super().winner(cards)

    def reason(self, cards: Sequence[Card]) -> str:
        usual = "trump" if self.is_trump(cards[self.winner(cards)]) else "suit_led"
        return next((why for card, why in self.honours(cards) if card in cards), usual)

    def wild_cards(self) -> Cards:
        return (MIGHTY, JOKER, *self.jacks, *TWOS)


@cache
def terms(trump: Suit, yoromeki: bool, players: int) -> Terms:
    """The joker may always be played. A 2 has no power until the first trick is over."""
    ranking = NapoleonRanking(
        trump=trump,
        points=dict.fromkeys(PICTURES, 1),
        jacks=(Card(Rank.JACK, trump), Card(Rank.JACK, SAME_COLOUR[trump])),
        yoromeki=yoromeki,
        same_two=True,
        players=players,
    )
    later = Terms(ranking, duties=[tricks.FOLLOW_SUIT.exempting([JOKER])])
    return attrs.evolve(later, ranking=attrs.evolve(ranking, same_two=False), then=later)
