"""How often a report makes a claim, over many seeds, on games whose truth is known.

`python -m tests.simulate.test_claims 400` prints the same rates for 400 seeds.
"""

import sys
from collections import Counter
from random import Random
from unittest.mock import patch

import pytest

from tests.simulate import known_games as known
from tests.simulate.known_games import draw, first_bot, last_bot
from trickrules.simulate import simulate, study, tournament
from trickrules.simulate.samples import Sample, measurable
from trickrules.simulate.studies import measures

SEEDS = 20


def other_luck(pays):
    """A variant that pays each seat for another card, and so changes nothing in the long run."""
    return lambda turn, seat, pick: pays(turn, seat, pick + 3)


def claims_of(report):
    found = report.findings
    fairness, variant = found["fairness"].answer, found.get("variant")
    claims = {
        "unfair": "no seat is measurably favoured" not in fairness,
        "seat 0": any(f"{who} is favoured" in fairness for who in ("seat 0", "seats 0 and 2")),
        "dealer": "the dealer is favoured" in fairness,
        "skill": not found["skill"].answer.startswith("Skill makes no measurable difference"),
        "decisions": found["decisions"].answer.startswith("Yes"),
        "disagree": bool(found["fairness"].disagreement),
        "variant": variant and ("nothing" not in variant.answer or variant.disagreement),
    }
    return [claim for claim, is_made in claims.items() if is_made]


def claims_in(rules, vs, seeds):
    """Of studies at the default size. A choice gets the fewest trials, to keep them quick."""
    bots = first_bot, last_bot
    with (
        patch.multiple(measures, BUDGET=1),
        patch("trickrules.analysis.evaluating.FEWEST_GUESSES", 4),
    ):
        reports = [study(rules, vs=vs, bots=bots, seed=seed) for seed in range(seeds)]
    return Counter(claim for report in reports for claim in claims_of(report))


def with_no_effect(pays, **options):
    return draw(pays, picks=2, **options), draw(other_luck(pays), picks=2, **options)


NO_EFFECT = {
    "a rare bonus": with_no_effect(known.rare_bonus),
    "the leader runs away, with partners": with_no_effect(known.leader_runs_away, partners=True),
    # Its variant often costs a seat 1 point and seldom gives 12, so many a seat never gets the 12.
    "plain luck, six seats": with_no_effect(known.plain_luck, players=6),
}
MORE_WITH_NO_EFFECT = {
    "the leader runs away, 15 deals": with_no_effect(known.leader_runs_away, deals=15),
    "a wild dealer": with_no_effect(known.wild_dealer),
}
EFFECTS = {
    "seat 0 gets 5": (draw(known.seat_0_gets_5, deals=15), None),
    "a partner gets 5": (draw(known.seat_0_gets_5, partners=True), None),
    "the dealer gets 5": (draw(known.dealer_gets_5, players=3), None),
    "a pick pays": (draw(known.each_step_picked_pays_5, players=2, picks=3), None),
    "a variant pays the dealer": (draw(known.plain_luck), draw(known.dealer_gets_5)),
}


@pytest.mark.parametrize("game", NO_EFFECT)
def test_a_game_with_no_effect_seldom_gets_a_claim(game):
    claims = claims_in(*NO_EFFECT[game], SEEDS)
    # At one in twenty, a claim is made five times or more in 20 seeds once in 400 tries.
    assert max(claims.values(), default=0) <= 4, claims


@pytest.mark.parametrize(
    ("game", "true", "false"),
    [
        ("seat 0 gets 5", ["seat 0"], ["dealer", "skill", "decisions"]),
        ("the dealer gets 5", ["dealer"], ["seat 0", "skill", "decisions"]),
        ("a pick pays", ["skill", "decisions", "dealer", "disagree"], ["seat 0"]),
        ("a variant pays the dealer", ["variant"], ["skill", "decisions"]),
    ],
)
def test_a_plain_effect_is_nearly_always_found_and_not_taken_for_another(game, true, false):
    claims = claims_in(*EFFECTS[game], 8)
    assert min(claims[each] for each in true) >= 7, claims
    assert max(claims[each] for each in false) <= 1, claims


# Made-up results cost far less than played ones, so these can tell 5% from 10%.

LUCK = {
    "normal": lambda rng: rng.gauss(0, 1),
    "a long tail": lambda rng: rng.expovariate(1) - 1,
    "a rare bonus": lambda rng: 200 * (rng.random() < 1 / 4) - 50,
}


def edges(rng, luck, seats, matches):
    rows = [[luck(rng) for _ in range(seats)] for _ in range(matches)]
    return [Sample([[row[seat] - sum(row) / seats] for row in rows]) for seat in range(seats)]


def differences(rng, luck, looks, matches):
    return [Sample([[luck(rng) - luck(rng)] for _ in range(matches)]) for _ in range(looks)]


@pytest.mark.parametrize("luck", ["normal", "a rare bonus"])
@pytest.mark.parametrize("make", [edges, differences])
def test_six_looks_at_pure_luck_mislead_at_most_once_in_twenty(make, luck):
    rng = Random(0)
    runs = [make(rng, LUCK[luck], 6, 12) for _ in range(300)]
    assert sum(any(measurable(each, are_seats=make is edges)) for each in runs) <= 24


@pytest.mark.parametrize(
    ("luck", "lengths"), [*((each, (3, 6, 9)) for each in LUCK), ("normal", (1, 1, 2, 30))]
)
def test_an_interval_covers_the_mean_of_deals_that_share_their_matchs_luck(luck, lengths):
    rng, covered = Random(0), 0
    for _ in range(400):
        mean = Sample([[LUCK[luck](rng)] * rng.choice(lengths) for _ in range(24)]).mean
        covered += mean.low <= 0 <= mean.high
    assert covered >= 370


def covered_in_simulations(seeds):
    """Of the four seats' intervals. A match pays 3 × (1 + 200 / 52), mostly in one rare bonus."""
    rules = draw(known.rare_bonus, deals=3)
    reports = [simulate(rules, [first_bot] * 4, matches=30, seed=seed) for seed in range(seeds)]
    scores = [each for report in reports for each in report.mean_scores]
    return sum(each.low <= 3 * (1 + 200 / 52) <= each.high for each in scores) / len(scores)


def test_a_simulations_intervals_allow_for_a_bonus_that_a_seat_never_got():
    assert covered_in_simulations(50) >= 0.92


def clear_leads(pays, bots, seeds):
    rules = draw(pays, players=2, deals=2, picks=3)
    reports = [tournament(rules, bots, rounds=12, seed=seed) for seed in range(seeds)]
    return sum("The first bot wins measurably more" in str(each) for each in reports)


EQUALS = {"a": first_bot, "b": last_bot, "c": lambda view, rng: "pick 1"}


def test_a_tournament_names_a_best_bot_only_if_there_is_one():
    assert clear_leads(known.plain_luck, EQUALS, SEEDS) <= 4
    assert clear_leads(known.each_step_picked_pays_5, {"a": first_bot, "b": last_bot}, 8) >= 7


if __name__ == "__main__":
    seeds = int(sys.argv[1])
    for name, (rules, vs) in (NO_EFFECT | MORE_WITH_NO_EFFECT | EFFECTS).items():
        print(f"{name}: {dict(claims_in(rules, vs, seeds))} of {seeds}", flush=True)
    print(f"A simulation's intervals cover {covered_in_simulations(seeds):.1%}")
    print(f"A best bot among equals: {clear_leads(known.plain_luck, EQUALS, seeds)} of {seeds}")
