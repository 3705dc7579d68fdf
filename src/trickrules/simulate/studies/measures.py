"""What a study measures in a series of matches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from math import ceil, inf
from statistics import fmean

import attrs

from trickrules._support.text import seats
from trickrules.simulate.samples import Sample
from trickrules.simulate.studies.auctions import Promise
from trickrules.simulate.studies.playing import PlayedDeal, PlayedMatch


@attrs.frozen
class Topic:
    """Measurements that are shown together, in one unit."""

    title: str
    is_share: bool = False


POINTS = Topic("Points a deal")
BY_PLACE = Topic("Points above the table's mean")
BY_SEAT = Topic("Points above the table's mean, by seat")
DEALS_WON = Topic("Deals won", is_share=True)
MATCHES_WON = Topic("Matches won, by place in the first deal", is_share=True)
PASSED = Topic("Deals", is_share=True)
TRICKS_BID = Topic("In a bid")
LEVELS = Topic("Share of the bids", is_share=True)
MADE = Topic("Contracts made", is_share=True)
TOOK_AS_MANY = Topic("Took just as many", is_share=True)
TOOK_MORE = Topic("Took more", is_share=True)
MOVES = Topic("Moves", is_share=True)
GAINS = Topic("Points that the best choice gains")
MARGIN = Topic("Its margin")
AHEAD = Topic("The strong bot does better", is_share=True)
COURSE = Topic("In a match")
CUT_SHORT = Topic("In a match that was cut short")
EARLY_LEAD = Topic("Matches won", is_share=True)

Measurements = Iterator[tuple[Topic, str, float | None]]  # With its label. `None` is left out.
Measures = defaultdict[Topic, dict[str, Sample]]


def measures_of(matches: Sequence[PlayedMatch], bids: Iterable[Promise]) -> Measures:
    """A sample for each topic and label. Each level of `bids` gets one, even if it is empty."""
    levels = [*dict.fromkeys(bid.label for bid in sorted(bids, key=lambda bid: bid.height))]
    found: dict[tuple[Topic, str], list[list[float]]] = defaultdict(lambda: [[] for _ in matches])
    for number, match in enumerate(matches):
        for topic, label, value in chain(
            *(_of_the_points(deal, match) for deal in match.scored),
            *(_of_the_moves(deal, levels) for deal in match.deals),
            _of_the_match(match),
        ):
            found[topic, label][number] += [] if value is None else [value]
    measures: Measures = defaultdict(dict)
    for (topic, label), values in found.items():
        measures[topic][label] = Sample(values, topic.is_share, is_count=topic == COURSE)
    for topic in (POINTS, BY_PLACE, BY_SEAT):
        peers = [*measures[topic].values()]
        measures[topic] = {k: attrs.evolve(v, peers=peers) for k, v in measures[topic].items()}
    return measures


def _of_the_points(deal: PlayedDeal, match: PlayedMatch) -> Measurements:
    """The margin is that of the match's `side`, whichever bot had it."""
    points, rivals = deal.points, _rivals(match, deal.points)
    yield POINTS, "Anyone", fmean(points)
    yield MARGIN, "Points a deal", points[match.side[0]] - fmean(rivals or [0])
    if not rivals:
        return
    yield AHEAD, "In a deal", _ahead(match, points)
    best = [seat for seat, each in enumerate(points) if each == max(points)]
    for place, seat in _places(deal):
        yield POINTS, place, points[seat]
        yield BY_PLACE, place, points[seat] - fmean(points)
        yield DEALS_WON, place, _share_of_win(match, seat, best)
    of_each_side = [points[side[0]] for side in match.sides]
    for side in match.sides:
        yield BY_SEAT, seats(side).capitalize(), points[side[0]] - fmean(of_each_side)


def _of_the_moves(deal: PlayedDeal, levels: Sequence[str]) -> Measurements:
    yield PASSED, "All pass", deal.is_passed_out
    for bid in deal.promises:
        yield TRICKS_BID, "Tricks", bid.level if isinstance(bid.level, int) else None
        yield MADE, "Any bid", bid.is_made
        for level in levels:
            is_at_level = level == bid.label
            is_own = is_at_level and bid.is_made is None
            yield LEVELS, level, is_at_level
            yield MADE, level, bid.is_made if is_at_level else None
            yield TOOK_AS_MANY, level, bid.taken == bid.level if is_own else None
            yield TOOK_MORE, level, bid.taken > bid.height if is_own else None
    yield from ((MOVES, "Forced", is_forced) for is_forced in deal.forced)
    yield from ((GAINS, label, gain) for label, gain in deal.gains.items())


def _of_the_match(match: PlayedMatch) -> Measurements:
    """A match that was cut short counts as far as it went, and nobody won it."""
    leaders, winners = [_sole_leader(match, deal) for deal in match.scored], match.winners
    yield COURSE, "Deals", len(leaders)
    yield COURSE, "Changes of lead", sum(a != b for a, b in pairwise(filter(None, leaders)))
    yield CUT_SHORT, "Deals", len(leaders) if winners is None else None
    if winners is None or len(match.sides) == 1:
        return
    for place, seat in _places(match.deals[0]):
        yield MATCHES_WON, place, _share_of_win(match, seat, winners)
    totals = [inf if seat in winners else n for seat, n in enumerate(match.deals[-1].totals)]
    yield AHEAD, "In a match", _ahead(match, totals)
    if len(leaders) > 1 and (early := leaders[ceil(len(leaders) / 3) - 1]):
        yield EARLY_LEAD, "By the early leader", _share_of_win(match, early[0], winners)


def _places(deal: PlayedDeal) -> Iterator[tuple[str, int]]:
    """The name of each place, from the dealer's on, and the seat that has it."""
    for n in range(len(deal.totals)):
        yield f"{n} left of dealer" if n else "Dealer", (deal.dealer + n) % len(deal.totals)


def _share_of_win(match: PlayedMatch, seat: int, winners: Sequence[int]) -> float:
    """Sides that tie share the win."""
    return (seat in winners) / max(1, sum(side[0] in winners for side in match.sides))


def _sole_leader(match: PlayedMatch, deal: PlayedDeal) -> tuple[int, ...] | None:
    best = [side for side in match.sides if deal.totals[side[0]] == max(deal.totals)]
    return best[0] if len(best) == 1 else None


def _rivals(match: PlayedMatch, results: Sequence[float]) -> list[float]:
    return [each for seat, each in enumerate(results) if seat not in match.side]


def _ahead(match: PlayedMatch, results: Sequence[float]) -> float:
    """The share of its opponents that the match's `side` did better than. A tie counts half."""
    ours = results[match.side[0]]
    return fmean([0.5 if ours == each else ours > each for each in _rivals(match, results)])
