"""A study's statistics, on games whose answers are known."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from random import Random

import attrs
import pandas
import pytest

import trickrules as tr
from tests.simulate.known_games import Cut, Dare, Take, bids_with_a_high_card, first_bot, last_bot
from trickrules.bots import random_bot
from trickrules.simulate import Estimate, MatchError, study
from trickrules.simulate.studies.comparing import _at_two_strengths
from trickrules.simulate.studies.findings import Figure
from trickrules.simulate.studies.plots import plot
from trickrules.simulate.studies.questions import Answer
from trickrules.simulate.studies.samples import Sample, is_measurable

RANDOM = (random_bot, random_bot)


@cache
def studied(rules, bots=RANDOM, deals=120, vs=None):
    """One interval in twenty misses the truth, so another seed may well fail a test here."""
    return study(rules, deals=deals, seed=2, bots=bots, vs=vs)


def figure(report, key, topic, label, bots="strong"):
    wanted = (topic, label, bots)
    [found] = [x for x in report.findings[key].figures if (x.topic, x.label, x.bots) == wanted]
    return found.estimate


def holds(estimate, truth):
    return estimate.low - 1e-9 <= truth <= estimate.high + 1e-9


def test_a_fair_game_favours_nobody():
    report = studied(Cut())
    assert "no seat is measurably favoured" in report.findings["fairness"].answer
    assert holds(figure(report, "fairness", "Points a deal", "Dealer"), 1)
    assert holds(figure(report, "fairness", "Deals won", "1 left of dealer"), 1 / 2)
    assert not any(finding.disagreement for finding in report.findings.values())


def test_two_strengths_that_each_find_no_seat_favoured_do_not_disagree():
    """Each seat's luck is large, and the strong bots' dealer is always a little better off."""
    weak, strong = (
        Sample({deal: (-10, 10)[deal % 2] + edge for deal in range(20)}) for edge in (0, 0.1)
    )
    answers = {"weak": weak, "strong": strong}
    for finds_nothing in (True, False):
        ask = partial(answer_on, finds_nothing=finds_nothing)
        assert bool(_at_two_strengths("Fair?", ask, answers).disagreement) != finds_nothing


def answer_on(sample, finds_nothing):
    return Answer("so it is", grounds=(sample,), finds_nothing=finds_nothing)


def test_a_dealer_who_gets_three_points_for_nothing_is_favoured_and_wins_every_deal():
    report = studied(Cut(dealers_bonus=3))
    assert "the dealer is favoured" in report.findings["fairness"].answer
    assert holds(figure(report, "fairness", "Points a deal", "Dealer"), 4)
    assert figure(report, "fairness", "Deals won", "Dealer").value == 1


def test_the_rows_have_each_seat_of_enough_deals_and_each_seat_deals_as_often():
    frame = pandas.DataFrame(study(Cut(deals=1), deals=7, seed=1, bots=RANDOM).rows)
    assert (frame.groupby("deal").seat.apply(list) == pandas.Series([[0, 1]] * 24)).all()
    assert Counter(frame.dealer) == {0: 24, 1: 24}
    assert set(frame.groupby("deal").points.sum()) == {2}
    assert set(frame[frame.bots == "both"].groupby("seat").is_strong.sum()) == {4}


def test_an_auction_is_passed_out_and_made_as_often_as_the_cards_say():
    report = studied(Dare(), (bids_with_a_high_card,) * 2)
    assert holds(figure(report, "auction", "Deals", "All pass"), 2 / 3)
    assert figure(report, "auction", "Share of the bids", "1 trick").value == 1
    # The 7 always wins, and the 6 does four times in five.
    assert holds(figure(report, "auction", "Contracts made", "1 trick"), 9 / 10)


def test_a_game_without_a_choice_has_only_forced_moves_and_no_skill():
    report = studied(Cut())
    assert figure(report, "decisions", "Moves", "Forced").value == 1
    assert report.findings["skill"].answer.startswith("Skill makes no measurable difference")
    assert report.findings["auction"].answer == "This game has no bidding."


@pytest.mark.parametrize(("worth", "verdict"), [(0, "No choice"), (2, "Yes")])
def test_the_best_choice_gains_what_the_rules_give_it(worth, verdict):
    report, topic = studied(Take(worth=worth), deals=6), "Points that the best choice gains"
    assert report.findings["decisions"].answer.startswith(verdict)
    assert figure(report, "decisions", "Moves", "Forced").value == pytest.approx(2 / 3)
    gains = [
        figure(report, "decisions", topic, f"A call, over the {x}") for x in ("others", "next best")
    ]
    assert [each.value for each in gains] == pytest.approx([1.5 * worth, worth])


def test_a_bot_that_takes_the_gift_is_the_stronger_and_the_strengths_disagree_on_fairness():
    report = studied(Take(worth=3), (first_bot, last_bot), deals=30)
    assert report.findings["skill"].answer.startswith("Skill counts")
    assert holds(figure(report, "skill", "Its margin", "Points a deal", "both"), 3)
    assert "the player 1 to the dealer's left is favoured" in report.findings["fairness"].answer
    assert "no seat is measurably favoured" in report.findings["fairness"].disagreement


def test_three_tosses_of_a_coin_have_the_leads_of_three_tosses():
    report = studied(Cut(), deals=450)
    assert figure(report, "length", "In a match", "Deals").value == 3
    # The first to lead is overtaken only by losing both the other deals.
    assert holds(figure(report, "length", "In a match", "Changes of lead"), 1 / 4)
    assert holds(figure(report, "length", "Matches won", "By the early leader"), 3 / 4)


def test_a_match_that_goes_on_and_on_is_cut_short():
    report = studied(Cut(deals=10**6), deals=10)
    assert report.findings["length"].answer == "No match ended within 10 deals."
    assert len(report.rows) == 3 * 10 * 2


def test_a_variant_is_played_on_the_same_deals_so_that_their_luck_cancels():
    report = studied(Cut(), deals=30, vs=Cut(dealers_bonus=2))
    change = figure(report, "variant", "Change in points", "Dealer's edge")
    assert (change.low, change.high) == pytest.approx((1, 1))
    assert "the dealer's edge by 1.0 (every time)" in report.findings["variant"].answer
    assert report.title == "A study of Cut, and of dealers_bonus=2"


def test_one_seed_gives_one_report_on_any_executor():
    shares = []
    with ThreadPoolExecutor(3) as pool:
        shared = study(Dare(), deals=9, seed=5, bots=RANDOM, executor=pool, progress=shares.append)
    alone = study(Dare(), deals=9, seed=5, bots=RANDOM)
    assert shared == alone != study(Dare(), deals=9, seed=6, bots=RANDOM)
    assert shares == sorted(shares) and shares[-1] == 1


def test_the_page_stands_alone_is_the_same_each_time_and_keeps_a_title_as_text():
    report = attrs.evolve(studied(Cut(deals=10**6), deals=10), title="<script>")
    page = report.to_html()
    assert page == report.to_html() and page.count("<svg") == 6 and "<script" not in page
    assert not re.search(r'(src|href)="[^#]', page)


def test_the_interval_of_a_count_over_two_matches_stays_above_zero():
    report = studied(Cut(deals=5), deals=10)
    assert figure(report, "length", "In a match", "Changes of lead").low >= 0
    assert Sample({0: 0, 1: 1}, is_count=True).mean.low == 0 > Sample({0: 0, 1: 1}).mean.low


def test_no_two_ticks_on_an_axis_of_small_shares_read_the_same():
    rare = Figure("Deals", "All pass", "weak", Estimate(0.008, 0.001, 0.02), is_share=True)
    ticks = re.findall(r">([\d.]+%)<", plot([rare]))
    assert len(set(ticks)) == len(ticks) > 2


@pytest.mark.parametrize("name", tr.available_games())
def test_every_game_can_be_studied(name):
    report = study(tr.new_game(name).rules, deals=1, seed=1, bots=RANDOM)
    assert all(finding.answer.endswith(".") for finding in report.findings.values())
    assert "inf" not in str(report) and "nan" not in str(report)


def test_with_only_one_side_the_two_bots_each_play_the_same_deals():
    report = studied(tr.new_game("highlow-cross", players=1, cards_each=4).rules, deals=4)
    assert report.findings["fairness"].answer == "There is only one side."
    assert "the strong bot gains 0.0 points a deal (every time)" in report.findings["skill"].answer


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"deals": 0}, tr.SetupError, "deals"),
        ({"vs": Dare()}, tr.SetupError, "same rules"),
        ({"vs": "jump_bids"}, tr.SetupError, "takes rules"),
        ({"bots": [random_bot]}, tr.SetupError, "a weak bot and a strong one"),
        ({"bots": [first_bot] * 2}, tr.SetupError, "threw in 100 deals"),
        ({"bots": [lambda view, rng: "no"] * 2}, MatchError, "illegally"),
    ],
)
def test_what_cannot_be_studied_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        study(Dare(), **arguments)


@pytest.mark.parametrize("overlap", [0, 15, 30])
def test_the_interval_of_a_difference_covers_the_truth_19_times_in_20(overlap):
    rng, covered = Random(overlap), 0
    for _ in range(600):
        luck = [rng.gauss(0, 3) for _ in range(60)]
        ours = Sample({key: luck[key] + rng.gauss(1, 1) for key in range(30)})
        keys = range(30 - overlap, 60 - overlap)
        covered += holds(ours.less(Sample({key: luck[key] + rng.gauss(0, 1) for key in keys})), 1)
    assert 0.925 < covered / 600 < 0.98


def test_of_many_looks_at_pure_luck_hardly_any_is_called_measurable():
    rng = Random(0)

    def look():
        return Sample({key: rng.gauss(0, 1) for key in range(40)}).mean

    alarms = sum(any(is_measurable(look(), among=8) for _ in range(8)) for _ in range(200))
    assert alarms <= 20
