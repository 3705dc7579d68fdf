"""What a study measures: in each match as it is played, and then over a series."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise, product
from math import ceil, inf
from operator import sub
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import attrs

from trickrules import Action, Game
from trickrules._support.text import seats
from trickrules.analysis.evaluating import margins_of
from trickrules.core.shuffle import derive_seed
from trickrules.simulate.samples import Sample
from trickrules.tricks import Contract, Details, Pass, Play, TrickGame
from trickrules.tricks.contracts import declarer_of

BUDGET = 3000  # For weighing a choice, as for `evaluate`.
KINDS = ("call", "card", "move")


class Topic(NamedTuple):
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

Row = dict[str, Any]
Measures = defaultdict[Topic, dict[str, Sample]]


class Notes:
    """The measurements of one match, in which the `strong` seats have the strong bot.

    Attributes:
        side: The side whose margin is measured, whichever bot has it.
        bids: The level of each bid, after a number that puts the levels in order.
        rows: How each seat did in each scored deal.
        leaders: After each of those deals, the side that led, if only one did.
    """

    def __init__(self, start: Game[Any], side: tuple[int, ...], strong: Sequence[int]) -> None:
        self.sides, self.side, self.strong = start.sides, side, strong
        self.values = defaultdict[tuple[Topic, str], list[float]](list)
        self.bids, self.rows = list[tuple[int, str]](), list[Row]()
        self._seats, self._first_dealer = range(start.rules.players), _dealer(start)
        self.leaders: list[tuple[int, ...] | None] = []

    def note(self, topic: Topic, label: str, value: float | None) -> None:
        """With `None`, the label gets its place in the topic, but no measurement."""
        self.values[topic, label] += [] if value is None else [value]

    def note_deal(self, turns: Sequence[Game[Any]], end: Game[Any], is_scored: bool) -> None:
        """A deal, given the position before each of its moves and the one after the last."""
        first, choices = turns[0], [game for game in turns if len(game.legal_actions) > 1]
        bids = self._note_auction(turns[-1], end, is_scored)
        self.values[MOVES, "Forced"] += [len(game.legal_actions) == 1 for game in turns]
        if choices and first.rules.can_sample and len(self.strong) == len(self._seats):
            rng = Random(derive_seed("weigh", first.seed, first.step))
            for label, gain in _weigh_one(choices, rng).items():
                self.note(GAINS, label, gain)
        if not is_scored:
            return
        dealer, points = _dealer(first), [*map(sub, end.scores, first.scores)]
        self._note_points(dealer, points)
        best = [side for side in self.sides if end.scores[side[0]] == max(end.scores)]
        self.leaders.append(best[0] if len(best) == 1 else None)
        for seat in self._seats:
            row = {
                "seat": seat,
                "dealer": dealer,
                "from_dealer": (seat - dealer) % len(points),
                "is_strong": seat in self.strong,
                "points": points[seat],
                "level": None,
                "is_made": None,
            }
            self.rows.append(row | bids.get(seat, {}))

    def _note_auction(self, last: Game[Any], end: Game[Any], is_scored: bool) -> dict[int, Row]:
        """What each seat undertook: a contract or, where each bids for itself, its own bid."""
        details = last.view(None).details
        if not (isinstance(details, Details) and last.rules.all_calls):
            return {}
        calls = [called.call for called in details.auction if not isinstance(called.call, Pass)]
        self.note(PASSED, "All pass", not is_scored or (bool(details.auction) and not calls))
        if not is_scored:
            return {}
        result = end.view(None).details.last_result
        if (declarer := declarer_of(contract := result.contract)) is None:
            own = {seat: bid for seat, bid in enumerate(details.bids) if bid is not None}
            for seat, bid in own.items():  # Only the game knows if more tricks will do.
                self.note(TOOK_AS_MANY, _label(bid), result.tricks_won[seat] == bid)
                self.note(TOOK_MORE, _label(bid), result.tricks_won[seat] > bid)
            return {seat: self._note_bid(bid, bid, None) for seat, bid in own.items()}
        tricks = contract.tricks if isinstance(contract, Contract) else details.bids[declarer]
        level, height = _highest(calls, last.rules) if tricks is None else (tricks, tricks)
        return {declarer: self._note_bid(level, height, result.is_made)}

    def _note_bid(self, level: int | str, height: int, is_made: bool | None) -> Row:
        """Its `level` is the tricks bid or, if it was not for tricks, the highest call's text."""
        self.bids.append((height, _label(level)))
        self.note(TRICKS_BID, "Tricks", level if isinstance(level, int) else None)
        self.note(MADE, "Any bid", is_made)
        self.note(MADE, _label(level), is_made)
        return {"level": level, "is_made": is_made}

    def _note_points(self, dealer: int, points: Sequence[int]) -> None:
        self.note(POINTS, "Anyone", fmean(points))
        rivals = self._rivals(points)
        self.note(MARGIN, "Points a deal", points[self.side[0]] - fmean(rivals or [0]))
        if not rivals:
            return
        self.note(AHEAD, "In a deal", self._ahead(points))
        best = [seat for seat in self._seats if points[seat] == max(points)]
        for place, seat in self._places(dealer):
            self.note(POINTS, place, points[seat])
            self.note(BY_PLACE, place, points[seat] - fmean(points))
            self.note(DEALS_WON, place, self._share_of_win(seat, best))
        mean = fmean([points[side[0]] for side in self.sides])
        for side in self.sides:
            self.note(BY_SEAT, seats(side).capitalize(), points[side[0]] - mean)

    def note_end(self, end: Game[Any]) -> None:
        """A match that was cut short counts as far as it went, and nobody won it."""
        leaders, winners = self.leaders, end.winners
        changes = [a != b for a, b in pairwise(filter(None, leaders))]
        self.note(COURSE, "Deals", len(leaders))
        self.note(COURSE, "Changes of lead", sum(changes))
        self.note(CUT_SHORT, "Deals", None if end.is_over else len(leaders))
        if not end.is_over or len(self.sides) == 1:
            return
        for place, seat in self._places(self._first_dealer):
            self.note(MATCHES_WON, place, self._share_of_win(seat, winners))
        totals = [inf if seat in winners else end.scores[seat] for seat in self._seats]
        self.note(AHEAD, "In a match", self._ahead(totals))
        if len(leaders) > 1 and (early := leaders[ceil(len(leaders) / 3) - 1]):
            self.note(EARLY_LEAD, "By the early leader", self._share_of_win(early[0], winners))

    def _places(self, dealer: int) -> Iterator[tuple[str, int]]:
        """The name of each place, from the dealer's on, and the seat that has it."""
        for n in self._seats:
            yield f"{n} left of dealer" if n else "Dealer", (dealer + n) % len(self._seats)

    def _share_of_win(self, seat: int, winners: Sequence[int]) -> float:
        """Sides that tie share the win."""
        return (seat in winners) / max(1, sum(side[0] in winners for side in self.sides))

    def _rivals(self, results: Sequence[float]) -> list[float]:
        return [each for seat, each in enumerate(results) if seat not in self.side]

    def _ahead(self, results: Sequence[float]) -> float:
        """The share of its opponents that the `side` did better than. A tie counts half."""
        ours = results[self.side[0]]
        return fmean([0.5 if ours == each else ours > each for each in self._rivals(results)])


def measures_of(matches: Sequence[Notes], levels: Sequence[str]) -> Measures:
    """A sample for each topic and label. If anyone bid, each of the `levels` gets one, in order."""
    levels = levels if any(match.bids for match in matches) else ()
    by_level = [(MADE, "Any bid"), *product([LEVELS, MADE, TOOK_AS_MANY, TOOK_MORE], levels)]
    measures: Measures = defaultdict(dict)
    for topic, label in dict.fromkeys(chain(by_level, *[match.values for match in matches])):
        values = [match.values[topic, label] for match in matches]
        if topic == LEVELS:
            values = [[bid == label for _, bid in match.bids] for match in matches]
        measures[topic][label] = Sample(values, topic.is_share, is_count=topic == COURSE)
    for topic in (POINTS, BY_PLACE, BY_SEAT):
        peers = [*measures[topic].values()]
        measures[topic] = {k: attrs.evolve(v, peers=peers) for k, v in measures[topic].items()}
    return measures


def _dealer(game: Game[Any]) -> int:
    """In a game with no dealer, the seat that acts first."""
    return getattr(game.view(None).details, "dealer", game.turn or 0)


def _label(level: int | str) -> str:
    return level if isinstance(level, str) else f"{level} trick{'s' * (level != 1)}"


def _highest(bids: Sequence[object], rules: Any) -> tuple[str, int]:
    if not bids:
        return "no bid", -1
    # Calls of other kinds, such as naming a trump, may follow the bidding.
    highest = [call for call in bids if type(call) is type(bids[0])][-1]
    return str(highest), [*rules.all_calls, highest].index(highest)


def _weigh_one(choices: Sequence[Game[Any]], rng: Random) -> dict[str, float]:
    """The points that the best move gains in one of a deal's choices, under the labels to show.

    Calls are few and matter most, so each kind is as likely to be picked.
    """
    kind = rng.choice(sorted(set(map(_kind, choices))))
    game = rng.choice([each for each in choices if _kind(each) == kind])
    _, margins = margins_of(game.view(game.turn), rng, BUDGET)
    even, odd = (
        {action: fmean(each[first::2]) for action, each in margins.items()} for first in (0, 1)
    )
    halves = zip(("others", "next best"), _gains(even, odd), _gains(odd, even), strict=True)
    return {f"A {kind}, over the {rival}": (a + b) / 2 for rival, a, b in halves}


def _gains(ranked_by: Mapping[Action, float], worth: Mapping[Action, float]) -> tuple[float, float]:
    """The best of several is so partly by luck. Trials that did not rank them leave that out."""
    best, *others = (worth[each] for each in sorted(worth, key=lambda each: -ranked_by[each]))
    return best - fmean(others), best - others[0]


def _kind(game: Game[Any]) -> str:
    if not isinstance(game.rules, TrickGame):
        return "move"
    return "card" if isinstance(game.legal_actions[-1], Play) else "call"
