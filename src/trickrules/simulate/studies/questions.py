"""A designer's questions, answered from the measures of each series."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, compress
from math import ceil

from trickrules._support.estimates import FEWEST
from trickrules._support.text import listing
from trickrules.simulate.samples import Sample, in_words, measurable
from trickrules.simulate.studies import measures as m
from trickrules.simulate.studies.findings import BOTH, STRONG, WEAK, Figure, Finding
from trickrules.simulate.studies.measures import KINDS, Measures, Topic

LONG_MATCH = 100  # In deals.
Answer = Callable[[Measures], str]  # A sentence with a small first letter and no full stop.
ByBots = Mapping[str, Measures]
Shown = Mapping[Topic, Mapping[str, Mapping[str, Sample]]]  # By topic, by bots and by label.
_NOBODY = "no seat is measurably favoured"
_IN_POINTS, _IN_SHARES = Topic("Change in points"), Topic("Change in the shares", is_share=True)
_COMPARED = {  # What a variant may change: where to show that, and what it is a change in.
    "Points a deal": (_IN_POINTS, m.POINTS, "Anyone"),
    "Dealer's edge": (_IN_POINTS, m.BY_PLACE, "Dealer"),
    **{f"Gain of the best {k}": (_IN_POINTS, m.GAINS, f"A {k}, over the others") for k in KINDS},
    "Tricks bid": (Topic("Change in the bidding"), m.TRICKS_BID, "Tricks"),
    "Deals passed out": (_IN_SHARES, m.PASSED, "All pass"),
    "Contracts made": (_IN_SHARES, m.MADE, "Any bid"),
    "Forced moves": (_IN_SHARES, m.MOVES, "Forced"),
    "Deals in a match": (Topic("Change over a match"), m.COURSE, "Deals"),
    "Changes of lead": (Topic("Change over a match"), m.COURSE, "Changes of lead"),
}


def findings_of(game: ByBots, variant: ByBots) -> dict[str, Finding]:
    def ask(question: str, answer: Answer, grounds: list[Topic], *others: Topic) -> Finding:
        """The strengths disagree if they differ on the `grounds`. The `others` are only shown."""
        strong, weak = answer(game[STRONG]), answer(game[WEAK])
        gaps = [x for t in grounds for x in _less(game[WEAK][t], game[STRONG][t]).values()]
        do_differ = not (_NOBODY in strong and _NOBODY in weak) and any(measurable(gaps))
        aside = f"The weak bots disagree: with them, {weak}." if do_differ else ""
        shown = {t: {bots: game[bots][t] for bots in (STRONG, WEAK)} for t in (*grounds, *others)}
        return _finding(question, strong, aside, shown)

    points_and_wins = m.POINTS, m.DEALS_WON, m.MATCHES_WON
    bids = m.LEVELS, m.TOOK_AS_MANY, m.TOOK_MORE
    found = {
        "fairness": ask("Is it fair?", _fairness, [m.BY_SEAT, m.BY_PLACE], *points_and_wins),
        "auction": ask("Does the auction work?", _auction, [m.PASSED, m.TRICKS_BID, m.MADE], *bids),
        "decisions": ask("Are there real decisions?", _decisions, [m.MOVES, m.GAINS]),
        "skill": _skill(game),
        "length": ask("How does a match go?", _length, [m.COURSE, m.EARLY_LEAD]),
    }
    return found | ({"variant": _variant(game, variant)} if variant else {})


def _finding(question: str, words: str, aside: str, shown: Shown) -> Finding:
    figures = tuple(
        Figure(topic.title, label, bots, sample.mean, topic.is_share)
        for topic, by_bots in shown.items()
        for label in dict.fromkeys(chain(*by_bots.values()))
        for bots, samples in by_bots.items()
        if (sample := samples.get(label))
    )
    return Finding(question, f"{words[0].upper()}{words[1:]}.", aside, figures)


def _less(ours: Mapping[str, Sample], theirs: Mapping[str, Sample]) -> dict[str, Sample]:
    """The difference under each label that both have."""
    return {key: gap for key in ours if key in theirs and (gap := ours[key].less(theirs[key]))}


def _too_few(*series: Measures) -> str:
    """What to say in place of a conclusion, unless each series has matches enough."""
    fewest = min(series, key=lambda each: len(each[m.COURSE]["Deals"]))
    lengths, is_cut = fewest[m.COURSE]["Deals"], fewest[m.CUT_SHORT]["Deals"]
    deals = ceil(FEWEST * (LONG_MATCH if is_cut else lengths.mean.value))
    advice = f"a series needs {FEWEST} and had {len(lengths)}, so try {deals:,} deals"
    return f"too few matches to tell: {advice}" if len(lengths) < FEWEST else ""


def _fairness(series: Measures) -> str:
    edges = series[m.BY_SEAT] | series[m.BY_PLACE]
    if not edges:
        return "there is only one side"
    best = max(edges, key=lambda label: edges[label].mean.value)
    clauses = [*_unfair(series[m.BY_SEAT]), *_unfair(series[m.BY_PLACE])]
    verdict = ", and ".join(clauses) or f"{_NOBODY}: {_who(best)} does best, at {edges[best]}"
    return _too_few(series) or f"in points a deal above the table's mean, {verdict}"


def _unfair(edges: Mapping[str, Sample]) -> Iterator[str]:
    """Who is most favoured, and who least, of those for whom it is measurable."""
    # One test is by seat and one from the dealer, and a false claim may come from either.
    are_clear = measurable([*edges.values()], are_seats=True, tests=2)
    clear = {label: edges[label].mean.value for label in compress(edges, are_clear)}
    for sign, verdict in ((1, "favoured"), (-1, "at a disadvantage")):
        if labels := [label for label in clear if sign * clear[label] > 0]:
            label = max(labels, key=lambda label: abs(clear[label]))
            yield f"{_who(label)} is {verdict}, at {edges[label]}"


def _who(label: str) -> str:
    first = label.split()[0]
    words = {"Dealer": "the dealer", "Seat": label.lower(), "Seats": f"the side in {label.lower()}"}
    return words.get(first, f"the player {first} to the dealer's left")


def _auction(series: Measures) -> str:
    passed, levels = series[m.PASSED].get("All pass"), series[m.LEVELS]
    if not (passed and (levels or passed.mean.value)):
        return "this game has no bidding"
    clauses = [f"all pass in {passed} of the deals"]
    if commonest := max(levels, key=lambda level: levels[level].mean.value, default=None):
        clauses += [f"{levels[commonest]} of the bids are for {commonest}"]
    if made := series[m.MADE].get("Any bid"):
        clauses += [f"{made} of the contracts are made"]
    return _too_few(series) or listing(clauses, "and")


def _decisions(series: Measures) -> str:
    sentence = f"{series[m.MOVES]['Forced']} of the moves are forced"
    if gains := {k: x for k in KINDS if (x := series[m.GAINS].get(f"A {k}, over the others"))}:
        verdict = "no choice is measurably better than the rest"
        if any(x.mean.value > 0 for x in compress(gains.values(), measurable([*gains.values()]))):
            verdict = "yes"
        elif all(len(each) < FEWEST for each in gains.values()):
            verdict = "too few matches had a choice to tell"
        clauses = [f"the best {kind} gains {gain:points}" for kind, gain in gains.items()]
        sentence = f"{verdict}: {listing(clauses, 'and')} over the others, while {sentence}"
    return _too_few(series) or sentence


def _margin(game: ByBots) -> Sample:
    """What the strong bot adds to the margin that a weak one had, in its seat and on its cards."""
    strong = game.get(BOTH, game[STRONG])  # With only one side, the two cannot meet.
    return strong[m.MARGIN]["Points a deal"].less(game[WEAK][m.MARGIN]["Points a deal"])


def _skill(game: ByBots) -> Finding:
    series = game.get(BOTH, game[STRONG])
    gain, ahead = _margin(game), series[m.AHEAD]
    verdict = "skill makes no measurable difference"
    if any(measurable([gain])):
        weaker = "the bot that was meant to be strong is the weaker"
        verdict = "skill counts" if gain.mean.value > 0 else weaker
    sentence = f"{verdict}: on the same cards, the strong bot gains {gain:points a deal}"
    if ahead:
        sentence += f", and beats a weak one in {ahead['In a deal']} of the deals"
        sentence += f" and {ahead['In a match']} of the matches" if "In a match" in ahead else ""
    shown = {m.MARGIN: {BOTH: {"Points a deal": gain}}, m.AHEAD: {BOTH: ahead}}
    return _finding("Is it luck or skill?", _too_few(series, game[WEAK]) or sentence, "", shown)


def _length(series: Measures) -> str:
    deals, changes = series[m.COURSE].values()
    cut = series[m.CUT_SHORT]["Deals"]
    if len(cut) == len(deals):
        return f"no match ended within {cut.mean.value:,.0f} deals"
    clauses = [f"a match lasts {'at least ' if cut else ''}{deals:deals}"]
    for early in series[m.EARLY_LEAD].values():
        clauses += [f"the lead changes {changes:times}"]
        clauses += [f"the leader after a third of it wins {early} of the time"]
    note = f", but {len(cut)} of {len(deals)} were cut short" if cut else ""
    return _too_few(series) or listing(clauses, "and") + note


def _variant(game: ByBots, variant: ByBots) -> Finding:
    before, after = _compared(game), _compared(variant)
    changes = {t: {who: _less(after[t][who], before[t][who]) for who in after[t]} for t in after}
    looks = [
        (gap, bots, label, topic.is_share)
        for topic, by_bots in changes.items()
        for bots, gaps in by_bots.items()
        for label, gap in gaps.items()
    ]
    strong, weak = dict[object, str](), dict[object, str]()
    for gap, bots, label, is_share in compress(looks, measurable([gap for gap, *_ in looks])):
        if (effect := (label, gap.mean.value > 0)) not in strong:  # No need to say it twice.
            amount = in_words(gap.mean, is_share)
            (weak if bots == WEAK else strong)[effect] = f"the {label.lower()} by {amount}"
    answer = f"it changes {listing(strong.values(), 'and') or 'nothing measurably'}"
    aside = f"With the weak bots, it changes {listing(weak.values(), 'and')}." if weak else ""
    words = _too_few(game[STRONG], variant[STRONG]) or answer
    return _finding("What does the variant change?", words, aside, changes)


def _compared(game: ByBots) -> Shown:
    shown: dict[Topic, dict[str, dict[str, Sample]]] = defaultdict(lambda: defaultdict(dict))
    for bots in (STRONG, WEAK):
        for name, (change, topic, label) in _COMPARED.items():
            shown[change][bots][name] = game[bots][topic].get(label, Sample([]))
        for seat, edge in game[bots][m.BY_SEAT].items():
            shown[_IN_POINTS][bots][f"Edge of {seat.lower()}"] = edge
    shown[_IN_POINTS][BOTH]["Strong bot's margin"] = _margin(game)
    return shown
