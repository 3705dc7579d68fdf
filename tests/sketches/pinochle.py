"""Partnership Pinochle, with no auction: the dealer's left names the trump, and all then meld."""

import attrs

import trickrules as tr
from trickrules import Card, Rank, Suit, options
from trickrules.tricks import (
    FOLLOW_SUIT,
    HEAD_THE_TRICK,
    PLAY_A_TRUMP,
    Call,
    Ranking,
    Score,
    Terms,
    TrickGame,
)

COUNTERS = {Rank.ACE: 1, Rank.TEN: 1, Rank.KING: 1}


@attrs.frozen
class NameTrump(Call):
    suit: Suit

    def __str__(self):
        return f"trump {self.suit}"


def melds(trump):
    """Each meld and its worth: marriages, the pinochle, aces around, and the nine of trumps."""
    for suit in Suit:
        yield {Card(Rank.KING, suit), Card(Rank.QUEEN, suit)}, 4 if suit is trump else 2
    yield set(tr.parse_cards("QS JD")), 4
    yield {Card(Rank.ACE, suit) for suit in Suit}, 10
    yield {Card(Rank.NINE, trump)}, 1


@tr.rule_module
class Pinochle(TrickGame):
    players, partners = 4, True
    pack = tuple(card for card in tr.PACK_52 if card.rank >= Rank.NINE) * 2
    target: int = options.number(150, "the score that wins", low=1, high=1000)

    all_calls = tuple(map(NameTrump, Suit))

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def after_call(self, state, call):
        for seat in range(4):
            held = [meld for meld in melds(call.suit) if meld[0] <= set(state.hand(seat))]
            if held:
                cards, worths = zip(*held, strict=True)
                state = state.show(seat, sorted(set().union(*cards))).award(seat, sum(worths))
        return state

    def contract_of(self, state):
        return state.auction[0].call.suit

    def terms_of(self, deal):
        ranking = Ranking(deal.contract, order="A 10 K Q J 9", points=COUNTERS)
        return Terms(ranking, duties=[FOLLOW_SUIT, PLAY_A_TRUMP, HEAD_THE_TRICK])

    def score_play(self, deal, play):
        last = [seat == play.finished[-1].winner for seat in range(4)]
        parts = map(self.by_side, (deal.bonus, play.points, last))
        return [Score.sum_of(*each) for each in zip(*parts, strict=True)]

    def is_won(self, deal):
        return max(deal.scores) >= self.target
