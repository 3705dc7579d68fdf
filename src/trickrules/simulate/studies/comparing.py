"""From the answers of single series to findings: weak bots beside strong, and a variant."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from trickrules._support.text import listing
from trickrules.simulate.studies import questions
from trickrules.simulate.studies.findings import Figure, Finding, in_words
from trickrules.simulate.studies.measures import Measures, levels_in
from trickrules.simulate.studies.playing import BOTH, STRONG, WEAK
from trickrules.simulate.studies.questions import KINDS_OF_CHOICE, Answer
from trickrules.simulate.studies.samples import Sample, is_measurable

ByBots = Mapping[str, Measures]
_OTHER_UNITS = {
    "Tricks bid": "Change in the bidding",
    "Deals in a match": "Change over a match",
    "Changes of lead": "Change over a match",
}


def findings_of(game: ByBots, variant: ByBots) -> dict[str, Finding]:
    auction = partial(questions.auction, levels=levels_in([game[WEAK], game[STRONG]]))
    found = {
        "fairness": _at_two_strengths("Is it fair?", questions.fairness, game),
        "auction": _at_two_strengths("Does the auction work?", auction, game),
        "decisions": _at_two_strengths("Are there real decisions?", questions.decisions, game),
        "skill": _skill("Is it luck or skill?", game),
        "length": _at_two_strengths("How does a match go?", questions.length, game),
    }
    return found | ({"variant": _variant(game, variant)} if variant else {})


def _at_two_strengths(question: str, ask: Callable[[Measures], Answer], game: ByBots) -> Finding:
    weak, strong = ask(game[WEAK]), ask(game[STRONG])
    pairs = [pair for pair in zip(weak.grounds, strong.grounds, strict=False) if all(pair)]
    do_differ = any(is_measurable(ours.less(theirs), len(pairs)) for ours, theirs in pairs)
    do_disagree = do_differ and not (weak.finds_nothing and strong.finds_nothing)
    return Finding(
        question,
        _sentence(strong.sentence),
        f"The weak bots disagree: with them, {weak.sentence}." if do_disagree else "",
        _figures({STRONG: strong, WEAK: weak}),
    )


def _figures(answers: Mapping[str, Answer]) -> tuple[Figure, ...]:
    places = {
        (topic, label): None
        for answer in answers.values()
        for topic, samples in answer.topics.items()
        for label in samples
    }
    return tuple(
        Figure(topic, label, bots, sample.mean, sample.is_share)
        for topic, label in places
        for bots, answer in answers.items()
        if (sample := answer.topics.get(topic, {}).get(label))
    )


def _skill(question: str, game: ByBots) -> Finding:
    if BOTH in game:
        answer = questions.skill(game[BOTH])
        return Finding(question, _sentence(answer.sentence), "", _figures({BOTH: answer}))
    # With only one side, the two cannot meet. So each plays the same deals by itself.
    gap = game[STRONG].mean_points().less(game[WEAK].mean_points())
    verdict = questions.verdict_on_skill(gap.value, is_measurable(gap))
    gain = in_words(gap, unit="points a deal")
    said = f"{verdict}: on the same deals, the strong bot gains {gain}"
    figure = Figure("The strong bot's margin", "Points a deal", BOTH, gap, is_share=False)
    return Finding(question, _sentence(said), "", (figure,))


def _variant(game: ByBots, variant: ByBots) -> Finding:
    changes: list[Figure] = []
    for bots in [each for each in (STRONG, BOTH, WEAK) if each in game and each in variant]:
        before, after = _compared(game[bots], bots), _compared(variant[bots], bots)
        for label, sample in after.items():
            values = {*sample.values.values(), *before[label].values.values()}
            if sample and before[label] and len(values) > 1:
                topic = _topic_of_change(label, sample)
                change = sample.less(before[label])
                changes.append(Figure(topic, label, bots, change, sample.is_share))
    by_strong = _measurable([each for each in changes if each.bots != WEAK])
    by_weak = _measurable([each for each in changes if each.bots == WEAK])
    only_weak = [each for each in by_weak if _effect(each) not in map(_effect, by_strong)]
    return Finding(
        "What does the variant change?",
        _sentence(_effects(by_strong) if by_strong else "it changes nothing measurably"),
        f"Only with the weak bots, {_effects(only_weak)}." if only_weak else "",
        tuple(sorted(changes, key=lambda each: each.topic)),
    )


def _topic_of_change(label: str, sample: Sample) -> str:
    """The figures of one topic share an axis, so they must share a unit."""
    if sample.is_share:
        return "Change in the shares"
    return _OTHER_UNITS.get(label, "Change in points")


def _compared(series: Measures, bots: str) -> dict[str, Sample]:
    if bots == BOTH:
        return {"Strong bot's margin": series.strong_margin()}
    return {
        "Points a deal": series.mean_points(),
        "Dealer's edge": series.edge(0),
        "Tricks bid": series.tricks_bid(),
        **{f"Gain of the best {kind}": series.gain(kind) for kind in KINDS_OF_CHOICE},
        "Deals in a match": series.length(),
        "Changes of lead": series.lead_changes(),
        "Deals passed out": series.passed_out(),
        "Contracts made": series.made(),
        "Forced moves": series.forced(),
    }


def _measurable(changes: list[Figure]) -> list[Figure]:
    return [each for each in changes if is_measurable(each.estimate, len(changes))]


def _effect(change: Figure) -> tuple[str, bool]:
    return change.label, change.estimate.value > 0


def _effects(changes: list[Figure]) -> str:
    return "it changes " + listing(
        [f"the {each.label.lower()} by {each}" for each in changes], "and"
    )


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
