"""Skat's play, with a token auction: the first seat that wants the skat takes it."""

import attrs

import trickrules as tr
from trickrules import Rank, Suit, options
from trickrules.tricks import (
    Call,
    Contract,
    Discard,
    Pass,
    Ranking,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
)

PACK = tuple(card for card in tr.PACK_52 if card.rank >= Rank.SEVEN)
POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
VALUES = {"D": 9, "H": 10, "S": 11, "C": 12, "grand": 24, "null": 23}


@attrs.frozen
class TakeSkat(Call):
    def __str__(self):
        return "take"


@attrs.frozen
class Announce(Call):
    game: str

    def __str__(self):
        return f"announce {self.game}"


@attrs.frozen
class Solo(Contract):
    game: str

    def is_made_by(self, taken, points):
        return points > 0


@tr.rule_module
class Skat(TrickGame):
    players, pack = 3, PACK
    deals: int = options.number(3, "how many are dealt", low=1, high=36)

    all_calls = (Pass(), TakeSkat(), *map(Announce, VALUES), *map(Discard, PACK))

    def legal_calls(self, state):
        last = state.auction[-1].call if state.auction else Pass()
        if isinstance(last, TakeSkat):
            return [*map(Announce, VALUES)]
        return [Pass(), TakeSkat()] if last == Pass() and len(state.auction) < 3 else []

    def after_call(self, state, call):
        if not isinstance(call, TakeSkat):
            return state
        seat = state.auction[-1].seat
        return state.draw(seat).draw(seat).discard(seat, 2).give_turn(seat)

    def contract_of(self, state):
        seat, call = state.auction[-1].seat, state.auction[-1].call
        if not isinstance(call, Announce):
            return ThrownIn()
        return Solo(seat, 0, Suit(call.game) if call.game in tuple(Suit) else None, call.game)

    def terms_of(self, deal):
        if deal.contract.game == "null":
            return Terms()
        jacks, order = "JC JS JH JD", "A 10 K Q 9 8 7"
        return Terms(Ranking(deal.contract.trump, order=order, top_trumps=jacks, points=POINTS))

    def ends_early(self, state):
        solo = state.deal.contract
        return solo.game == "null" and state.play.tricks_won[solo.declarer] > 0

    def score_play(self, deal, play):
        seat, game = deal.contract.declarer, deal.contract.game
        points = play.points[seat] + sum(POINTS.get(card.rank, 0) for card in deal.discards[seat])
        is_won = not play.tricks_won[seat] if game == "null" else points > 60
        won = VALUES[game] if is_won else -2 * VALUES[game]
        return [Score(won if each == seat else 0) for each in range(3)]

    def is_won(self, deal):
        return deal.number + 1 >= self.deals
