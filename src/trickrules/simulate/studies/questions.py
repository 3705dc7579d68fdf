"""A designer's questions, each answered from the measures of one series of matches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs

from trickrules._support.text import listing
from trickrules.simulate.studies.findings import in_words
from trickrules.simulate.studies.measures import Measures
from trickrules.simulate.studies.samples import Sample, is_measurable

KINDS_OF_CHOICE = ("call", "card", "move")


@attrs.frozen
class Answer:
    """What one series says.

    Attributes:
        sentence: With a small first letter and no full stop.
        topics: The samples to show, by topic and by label.
        grounds: Those that the sentence rests on. Two series disagree if these differ measurably.
        finds_nothing: Whether it says that nothing was measurable. Two series that say so agree.
    """

    sentence: str
    topics: Mapping[str, Mapping[str, Sample]] = attrs.field(factory=dict)
    grounds: tuple[Sample, ...] = ()
    finds_nothing: bool = False


def mean_of(sample: Sample, unit: str = "") -> str:
    return in_words(sample.mean, sample.is_share, unit)


def fairness(series: Measures) -> Answer:
    places = range(series.players)
    names = ["Dealer", *(f"{place} left of dealer" for place in places[1:])]
    topics = {
        topic: dict(zip(names, map(measure, places), strict=True))
        for topic, measure in (
            ("Points a deal", series.points),
            ("Points above the table's mean", series.edge),
            ("Deals won", series.deals_won),
            ("Matches won, by place in the first deal", series.matches_won),
        )
    }
    if len(series.sides) == 1:
        return Answer("there is only one side", {"Points a deal": topics["Points a deal"]})
    samples = tuple(map(series.edge, places))
    edges = [each.mean for each in samples]
    clear = [place for place in places if is_measurable(edges[place], among=len(places))]
    best, worst = (pick(places, key=lambda place: edges[place].value) for pick in (max, min))
    clauses = [
        f"{_who(place)} is {verdict}, at {in_words(edges[place])}"
        for place, verdict in ((best, "favoured"), (worst, "at a disadvantage"))
        if place in clear
    ] or [f"no seat is measurably favoured: {_who(best)} does best, at {in_words(edges[best])}"]
    sentence = f"in points a deal above the table's mean, {', and '.join(clauses)}"
    return Answer(sentence, topics, samples, finds_nothing=not clear)


def _who(place: int) -> str:
    return f"the player {place} to the dealer's left" if place else "the dealer"


def auction(series: Measures, levels: Sequence[int | str]) -> Answer:
    passed, made = series.passed_out(), series.made()
    if not (levels or any(passed.values.values())):
        return Answer("this game has no bidding")
    names = {level: _level_name(level) for level in levels}
    bid = {names[each]: _share_at(series, each) for each in levels}
    topics = {"Deals": {"All pass": passed}, "Share of the bids": bid}
    clauses = [f"all pass in {mean_of(passed)} of the deals"] if passed else []
    if any(bid.values()):
        commonest = max(bid, key=lambda name: bid[name].mean.value)
        clauses += [f"{mean_of(bid[commonest])} of the bids are for {commonest}"]
    if made:
        topics["Contracts made"] = {names[each]: series.made(each) for each in levels}
        clauses += [f"{mean_of(made)} of the contracts are made"]
    elif levels:
        topics["Took just as many"] = {names[each]: _took(series, each, 0) for each in levels}
        topics["Took more"] = {names[each]: _took(series, each, 1) for each in levels}
    return Answer(listing(clauses, "and"), topics, (passed, made, series.tricks_bid()))


def _level_name(level: int | str) -> str:
    return level if isinstance(level, str) else f"{level} trick{'' if level == 1 else 's'}"


def _share_at(series: Measures, level: int | str) -> Sample:
    return series.of_bids(lambda bid: bid.level == level)


def _took(series: Measures, level: int | str, over: int) -> Sample:
    return series.of_bids(lambda bid: min(1, bid.taken - bid.height) == over, level)


def decisions(series: Measures) -> Answer:
    forced = series.forced()
    gains = {kind: sample for kind in KINDS_OF_CHOICE if (sample := series.gain(kind))}
    topics = {
        "Moves": {"Forced": forced},
        "Points that the best choice gains": {
            f"A {kind}, over {what}": series.gain(kind, over_next_best=what != "the others")
            for kind in gains
            for what in ("the others", "the next best")
        },
    }
    sentence = f"{mean_of(forced)} of the moves are forced"
    if gains:
        is_real = any(
            each.mean.value > 0 and is_measurable(each.mean, len(gains)) for each in gains.values()
        )
        clauses = [
            f"the best {kind} gains {mean_of(each, 'points')}" for kind, each in gains.items()
        ]
        verdict = "yes" if is_real else "no choice is measurably better than the rest"
        sentence = f"{verdict}: {listing(clauses, 'and')} over the others, while {sentence}"
    return Answer(sentence, topics, (forced,))


def skill(series: Measures) -> Answer:
    """The series has the strong bot against the weak."""
    deals, matches = series.strong_ahead_in_deals(), series.strong_ahead_in_matches()
    margin = series.strong_margin()
    sentence = f"beats a weak one in {mean_of(deals)} of the deals"
    sentence += f" and {mean_of(matches)} of the matches" if matches else ""
    topics = {
        "The strong bot does better": {"In a deal": deals, "In a match": matches},
        "Its margin": {"Points a deal": margin},
    }
    verdict = verdict_on_skill(margin.mean.value, is_measurable(margin.mean))
    return Answer(
        f"{verdict}: the strong bot gains {mean_of(margin, 'points a deal')}, and {sentence}",
        topics,
    )


def verdict_on_skill(margin: float, is_clear: bool) -> str:
    if not is_clear:
        return "skill makes no measurable difference"
    return "skill counts" if margin > 0 else "the bot that was meant to be strong is the weaker"


def length(series: Measures) -> Answer:
    deals, changes, early = series.length(), series.lead_changes(), series.early_leader_wins()
    if not deals:
        return Answer(f"no match ended within {len(series.matches[0].scored):,} deals")
    clauses = [f"a match lasts {mean_of(deals, 'deals')}"]
    if early:
        clauses += [f"the lead changes {mean_of(changes, 'times')}"]
        clauses += [f"the leader after a third of it wins {mean_of(early)} of the time"]
    sentence = listing(clauses, "and")
    if cut := len(series.matches) - len(deals):
        sentence += f", leaving out {cut} of {len(series.matches)} that went on too long"
    topics = {
        "In a match": {"Deals": deals, "Changes of lead": changes},
        "Matches won": {"By the early leader": early},
    }
    return Answer(sentence, topics, (deals, changes, early))
