"""Partners with a doubled pack, and with a ranking, duties and words of their own.

The dealer's side passes two cards each across the table, and the others pass none. Each seat then
bids, and shows any pair. A side scores for the foxes that it takes, and for the last trick.
"""

import attrs

import trickrules as tr
from trickrules import Rank, Suit, options
from trickrules.tricks import FOLLOW_SUIT, Call, Duty, PassCard, Ranking, Score, Terms, TrickGame

CARDS = tuple(card for card in tr.PACK_52 if card.rank >= Rank.QUEEN)
FOX, HOUND, OPENER = tr.parse_cards("AD QH QC")
SPADES = [card for card in CARDS if card.suit is Suit.SPADES]


@attrs.frozen
class Wager(Call):
    tricks: int

    def __str__(self):
        return f"wager {self.tricks}"


@attrs.frozen
class Stakes:
    total: int


class Hounds(Ranking):
    """The last hound wins a trick that holds a fox, or both hounds."""

    def is_hunt(self, cards):
        return HOUND in cards and (FOX in cards or cards.count(HOUND) == 2)

    def wild_cards(self):
        return [HOUND]

    def winner(self, cards):
        if self.is_hunt(cards):
            return max(place for place, card in enumerate(cards) if card == HOUND)
        return super().winner(cards)

    def reason(self, cards):
        return "hunt" if self.is_hunt(cards) else None


def same_rank(trick, ranking):
    return [card for card in CARDS if card.rank is trick[-1].rank and not ranking.is_trump(card)]


DUTIES = (
    FOLLOW_SUIT,
    Duty("unbroken", "Lead no spade yet", lead=sorted({*CARDS} - {*SPADES}), until=SPADES),
    Duty("no_ace_yet", "Keep your aces", follow="QC QD QH QS KC KD KH KS", until=CARDS),
    Duty("must_match", "Match the last rank", follow=same_rank),
)


@attrs.frozen(kw_only=True)
class Tribute(TrickGame[Wager | PassCard, Stakes]):
    players, partners, pack = 4, True, CARDS * 2
    first_dealer: int = options.seat(0, "the seat that deals first")
    rounds: int = options.number(1, "how many deals are played", low=1, high=9)
    start_scores = (3, 0, 3, 0)

    all_calls = (*map(Wager, range(3)), *map(PassCard, CARDS))

    def next_dealer(self, deal):
        return deal.dealer - 1

    def after_deal(self, state):
        return state.pass_cards(2, 2, seats=self.side(state.deal.dealer))

    def legal_calls(self, state):
        return self.all_calls[:3] if len(state.auction) < 4 else ()

    def after_call(self, state, call):
        seat = state.auction[-1].seat
        hand = state.hand(seat)
        pairs = [card for card in hand if hand.count(card) == 2]
        return state.show(seat, pairs[:2]).award(seat, 1) if pairs else state

    def contract_of(self, state):
        return Stakes(sum(state.bids))

    def first_leader(self, deal):
        return OPENER

    def terms_of(self, deal):
        return Terms(Hounds(Suit.SPADES, points={Rank.KING: 1}), duties=DUTIES)

    def score_play(self, deal, play):
        foxes = [5 * play.taken(seat).count(FOX) for seat in range(4)]
        last = [3 * (seat == play.finished[-1].winner) for seat in range(4)]
        kept = [2 * (won == bid) for won, bid in zip(play.tricks_won, deal.bids, strict=True)]
        parts = zip(*map(self.by_side, (foxes, last, kept, play.points, deal.bonus)), strict=True)
        won = self.by_side(play.tricks_won)
        return [
            Score.sum_of(*each, deal.carry[seat], carry=won[seat])
            for seat, each in enumerate(parts)
        ]

    def break_tie(self, deal, play):
        return self.by_side(play.tricks_won) if len(deal.leaders) > 2 else ()

    def is_won(self, deal):
        return deal.number + 1 >= self.rounds
