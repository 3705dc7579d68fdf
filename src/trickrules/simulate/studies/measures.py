"""What a study measures in a series of matches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, inf
from statistics import fmean

import attrs

from trickrules.simulate.studies.auctions import Promise
from trickrules.simulate.studies.playing import PlayedDeal, PlayedMatch
from trickrules.simulate.studies.samples import Sample


@attrs.frozen
class Measures:
    """Each method gives a `Sample`. A `place` is a seat counted from the dealer, who is 0."""

    matches: Sequence[PlayedMatch]
    sides: Sequence[tuple[int, ...]]

    @property
    def players(self) -> int:
        return sum(map(len, self.sides))

    # Is it fair?

    def points(self, place: int) -> Sample:
        return self._by_scored_deal(lambda deal: deal.points[self._seat(deal, place)])

    def mean_points(self) -> Sample:
        return self._by_scored_deal(lambda deal: fmean(deal.points))

    def edge(self, place: int) -> Sample:
        """Its points less the mean of the table's."""
        return self._by_scored_deal(
            lambda deal: deal.points[self._seat(deal, place)] - fmean(deal.points)
        )

    def deals_won(self, place: int) -> Sample:
        def share(deal: PlayedDeal) -> float:
            best = [seat for seat, each in enumerate(deal.points) if each == max(deal.points)]
            return self._share_of(self._seat(deal, place), best)

        return self._by_scored_deal(share, is_share=True)

    def matches_won(self, place: int) -> Sample:
        """The place is counted from the first dealer."""
        return self._by_match(
            lambda match: self._share_of(self._seat(match.deals[0], place), match.winners or ()),
            is_share=True,
        )

    def _seat(self, deal: PlayedDeal, place: int) -> int:
        return (deal.dealer + place) % self.players

    def _share_of(self, seat: int, winners: Sequence[int]) -> float:
        """Sides that tie share the win."""
        return (seat in winners) / max(1, sum(side[0] in winners for side in self.sides))

    # Does the auction work?

    def passed_out(self) -> Sample:
        return self._by_deal(lambda deal: deal.is_passed_out, is_share=True)

    def of_bids(self, is_so: Callable[[Promise], bool | None], level: object = None) -> Sample:
        """How often something is so of the bids, or of those at one level."""

        def share(deal: PlayedDeal) -> float | None:
            answers = [is_so(each) for each in deal.promises if level in (None, each.level)]
            known = [each for each in answers if each is not None]
            return fmean(known) if known else None

        return self._by_deal(share, is_share=True)

    def made(self, level: object = None) -> Sample:
        return self.of_bids(lambda bid: bid.is_made, level)

    def tricks_bid(self) -> Sample:
        def mean(deal: PlayedDeal) -> float | None:
            levels = [each.level for each in deal.promises if isinstance(each.level, int)]
            return fmean(levels) if levels else None

        return self._by_deal(mean)

    # Are there real decisions?

    def forced(self) -> Sample:
        return self._by_deal(lambda deal: deal.forced, is_share=True)

    def gain(self, kind: str, *, over_next_best: bool = False) -> Sample:
        def points(deal: PlayedDeal) -> float | None:
            if not deal.weighed or deal.weighed.kind != kind:
                return None
            return deal.weighed.over_next_best if over_next_best else deal.weighed.over_the_others

        return self._by_deal(points)

    # Is it luck or skill?

    def strong_ahead_in_deals(self) -> Sample:
        return self._by_scored_deal(lambda deal: _ahead(deal, deal.points), is_share=True)

    def strong_ahead_in_matches(self) -> Sample:
        def share(match: PlayedMatch) -> float:
            last, winners = match.deals[-1], match.winners or ()
            return _ahead(
                last, [inf if seat in winners else n for seat, n in enumerate(last.totals)]
            )

        return self._by_match(share, is_share=True)

    def strong_margin(self) -> Sample:
        """The strong bot's points in a deal, less the mean of the weak ones'."""
        return self._by_scored_deal(
            lambda deal: deal.points[deal.strong_seats[0]] - fmean(_of_the_weak(deal, deal.points))
        )

    # How does a match go?

    def length(self) -> Sample:
        return self._by_match(lambda match: len(match.scored))

    def lead_changes(self) -> Sample:
        def changes(match: PlayedMatch) -> int:
            leaders = filter(None, map(self._sole_leader, match.scored))
            return sum(before != after for before, after in pairwise(leaders))

        return self._by_match(changes)

    def early_leader_wins(self) -> Sample:
        """The early leader is the side that leads alone when a third of the deals are played."""

        def wins(match: PlayedMatch) -> float | None:
            deals = match.scored
            leader = len(deals) > 1 and self._sole_leader(deals[ceil(len(deals) / 3) - 1])
            return self._share_of(leader[0], match.winners or ()) if leader else None

        return self._by_match(wins, is_share=True)

    def _sole_leader(self, deal: PlayedDeal) -> tuple[int, ...] | None:
        best = [side for side in self.sides if deal.totals[side[0]] == max(deal.totals)]
        return best[0] if len(best) == 1 < len(self.sides) else None

    # A measure that gives `None` leaves that deal or match out.

    def _by_deal(
        self, measure: Callable[[PlayedDeal], float | None], *, is_share: bool = False
    ) -> Sample:
        return Sample(
            {
                (number, place): value
                for number, match in enumerate(self.matches)
                for place, deal in enumerate(match.deals)
                if (value := measure(deal)) is not None
            },
            is_share,
        )

    def _by_scored_deal(
        self, measure: Callable[[PlayedDeal], float], *, is_share: bool = False
    ) -> Sample:
        return self._by_deal(lambda deal: measure(deal) if deal.points else None, is_share=is_share)

    def _by_match(
        self, measure: Callable[[PlayedMatch], float | None], *, is_share: bool = False
    ) -> Sample:
        """Of the matches that were played to their end. It is a share, or else a count."""
        return Sample(
            {
                number: value
                for number, match in enumerate(self.matches)
                if match.winners is not None and (value := measure(match)) is not None
            },
            is_share,
            is_count=not is_share,
        )


def levels_in(series: Sequence[Measures]) -> list[int | str]:
    """Every level that was bid, from the lowest up."""
    deals = [deal for each in series for match in each.matches for deal in match.deals]
    heights = {bid.level: bid.height for deal in deals for bid in deal.promises}
    return sorted(heights, key=heights.__getitem__)


def _of_the_weak(deal: PlayedDeal, results: Sequence[float]) -> list[float]:
    return [each for seat, each in enumerate(results) if seat not in deal.strong_seats]


def _ahead(deal: PlayedDeal, results: Sequence[float]) -> float:
    """The share of the weak seats that the strong bot did better than. A tie counts half."""
    ours = results[deal.strong_seats[0]]
    return fmean(0.5 if ours == each else ours > each for each in _of_the_weak(deal, results))
