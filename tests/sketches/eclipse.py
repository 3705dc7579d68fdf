"""An invented game with its own suits, sealed bids, and tricks that nobody wins."""

import attrs

import trickrules as tr
from trickrules.tricks import Call, Ranking, Score, Terms, TrickGame

MOONS = tr.CustomSuit("M", "moons", symbol="☾", colour="#1f4fa3")
SUNS = tr.CustomSuit("S", "suns", symbol="☼", colour="#b45309")
COMETS = tr.CustomSuit("C", "comets", symbol="☄")
SKY = [tr.CustomCard(f"{n}{suit}", n, suit) for suit in (MOONS, SUNS, COMETS) for n in range(1, 7)]


@attrs.frozen
class Forecast(Call):
    tricks: int

    def __str__(self):
        return f"bid {self.tricks}"


def eclipsed(trick, tricks_won):
    is_eclipsed = len({card.rank for card in trick.cards}) < 3
    return attrs.evolve(trick, winner=None) if is_eclipsed else trick


@tr.rule_module
class Eclipse(TrickGame):
    players, pack = 3, tuple(SKY)
    all_calls = tuple(map(Forecast, range(7)))

    def after_deal(self, state):
        return state.seal_calls()

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def terms_of(self, deal):
        return Terms(Ranking(COMETS, custom_cards=SKY), gather=eclipsed)

    def score_play(self, deal, play):
        pairs = zip(play.tricks_won, deal.bids, strict=True)
        return [Score.sum_of(won, 10 * (won == bid)) for won, bid in pairs]

    def is_won(self, deal):
        return deal.deals_scored == 3
