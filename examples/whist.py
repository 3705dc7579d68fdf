"""Whist: two pairs of partners play, and there is no auction."""

import trickrules as tr
from trickrules.tricks import CardPlay, DeclaredDeal, Ranking, Score, Terms, TrickGame


@tr.rule_module
class Whist(TrickGame):
    players = 4
    partners = True

    def cards_dealt(self, number: int) -> int:
        return 13

    def terms_of(self, deal: DeclaredDeal) -> Terms:
        # The trump suit changes with each deal. Try None.
        trump = "HSDC"[deal.number % 4]
        # From the highest card down. Try it the other way round.
        order = "A K Q J 10 9 8 7 6 5 4 3 2"
        return Terms(Ranking(trump, order=order))

    def score_play(self, deal: DeclaredDeal, play: CardPlay) -> list[Score]:
        # A side scores a point for each trick over six.
        tricks = self.by_side(play.tricks_won)
        return [Score(max(0, won - 6)) for won in tricks]

    def is_won(self, deal: DeclaredDeal) -> bool:
        return max(deal.scores) >= 5
