"""House rules for Pickle, one for each method that a subclass might override."""

import attrs

from trickrules import Suit, options
from trickrules.games.pickle import Bidding, Pickle, Playing, Score
from trickrules.tricks import CardPlay, Play


class JokersWin(Pickle):
    def trick_winner(self, cards, trump):
        jokers = [place for place, card in enumerate(cards) if card.is_joker]
        return jokers[0] if jokers else super().trick_winner(cards, trump)


@attrs.frozen(kw_only=True)
class Consolation(Pickle):
    consolation: int = options.number(2, "a trick, for a declarer who fails", low=0, high=9)

    def score_deal(self, *, declarer, bid, tricks_won):
        scores = list(super().score_deal(declarer=declarer, bid=bid, tricks_won=tricks_won))
        taken = sum(tricks_won[seat] for seat in self.side(declarer))
        if taken < bid:
            for seat in self.side(declarer):
                scores[seat] = Score(self.consolation * taken, f"{self.consolation} × {taken}")
        return tuple(scores)


class FewestPointsBreakTies(Pickle):
    def tie_break(self, captured, *, trump):
        return tuple(-points for points in super().tie_break(captured, trump=trump))


class NoNeedToFollow(Pickle):
    def legal_actions(self, state):
        if isinstance(state, Playing):
            return tuple(map(Play, state.play.hand(state.play.turn)))
        return super().legal_actions(state)


class LeftOfDeclarerLeads(Pickle):
    def advance(self, state, action, decks):
        after = super().advance(state, action, decks)
        if isinstance(state, Bidding) and isinstance(after, Playing):
            leader = (after.deal.contract.declarer + 1) % self.players
            return Playing(after.deal, CardPlay.start(state.hands, leader))
        return after


class SpadesAreAlwaysTrump(Pickle):
    def advance(self, state, action, decks):
        after = super().advance(state, action, decks)
        if isinstance(state, Bidding) and isinstance(after, Playing):
            contract = attrs.evolve(after.deal.contract, trump=Suit.SPADES)
            return attrs.evolve(after, deal=attrs.evolve(after.deal, contract=contract))
        return after


HOUSE_RULES = (
    JokersWin,
    Consolation,
    FewestPointsBreakTies,
    NoNeedToFollow,
    LeftOfDeclarerLeads,
    SpadesAreAlwaysTrump,
)
