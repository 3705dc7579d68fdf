"""German Whist: the winner of a trick takes the face-up card, and the loser the one beneath."""

import trickrules as tr
from trickrules import options
from trickrules.tricks import Ranking, Score, Terms, TrickGame


@tr.rule_module
class GermanWhist(TrickGame):
    players = 2
    deals: int = options.number(2, "how many are played", low=1, high=100)

    def cards_dealt(self, number):
        return 13

    def after_deal(self, state):
        return state.turn_up(for_trump=True)

    def terms_of(self, deal):
        return Terms(Ranking(deal.turned_trump))

    def after_trick(self, state):
        if not state.deal.turned_up:
            return state
        winner = state.play.turn
        state = state.pick_up(winner).draw(1 - winner)
        return state.turn_up() if state.deal.stock else state

    def score_play(self, deal, play):
        """Only the thirteen tricks after the last draw count."""
        winners = [trick.winner for trick in play.finished[13:]]
        return [Score(winners.count(seat)) for seat in (0, 1)]

    def is_won(self, deal):
        return deal.number + 1 == self.deals
