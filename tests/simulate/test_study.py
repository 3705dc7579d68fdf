"""What a study measures and says, on games whose answers are known."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import attrs
import pandas
import pytest

import trickrules as tr
from tests.simulate import known_games as known
from tests.simulate.known_games import (
    Cut,
    Dare,
    Take,
    bids_with_a_high_card,
    draw,
    first_bot,
    last_bot,
)
from trickrules.bots import random_bot
from trickrules.simulate import Estimate, MatchError, study
from trickrules.simulate.studies.findings import Figure, plot

RANDOM = (random_bot, random_bot)


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    """A choice is weighed on few guesses, which is quick and leaves its gain unbiased."""
    monkeypatch.setattr("trickrules.simulate.studies.measures.BUDGET", 1)
    monkeypatch.setattr("trickrules.analysis.evaluating.FEWEST_GUESSES", 4)


@cache
def studied(rules, bots=RANDOM, deals=60, vs=None):
    return study(rules, deals=deals, seed=1, bots=bots, vs=vs)


def figure(report, key, topic, label, bots="strong"):
    wanted = (topic, label, bots)
    [found] = [x for x in report.findings[key].figures if (x.topic, x.label, x.bots) == wanted]
    return found.estimate


def holds(estimate, truth):
    """Whether the truth is in twice the interval, as it is for all but one seed in 10,000."""
    low, high = 2 * estimate.low - estimate.value, 2 * estimate.high - estimate.value
    return low - 1e-9 <= truth <= high + 1e-9


def test_each_seat_of_a_fair_game_has_half_of_the_points_and_wins():
    report = studied(Cut(), deals=240)
    assert holds(figure(report, "fairness", "Points a deal", "Dealer"), 1)
    assert holds(figure(report, "fairness", "Deals won", "1 left of dealer"), 1 / 2)


def gift_to_seat_0(turn, seat, pick):
    return 1 + 5 * (seat == 0)


@pytest.mark.parametrize(("players", "edge"), [(2, "2.5"), (3, "3.3"), (4, "3.8")])
def test_a_gift_to_one_seat_is_unfair_and_is_not_skill(players, edge):
    report = studied(draw(gift_to_seat_0, players=players, deals=15))
    assert f"seat 0 is favoured, at {edge} (every time)" in report.findings["fairness"].answer
    assert "dealer" not in report.findings["fairness"].answer
    assert report.findings["skill"].answer.startswith("Skill makes no measurable difference")
    assert figure(report, "skill", "Its margin", "Points a deal", "both") == Estimate(0, 0, 0)


def test_partners_are_favoured_together():
    answer = studied(draw(gift_to_seat_0, partners=True)).findings["fairness"].answer
    assert "the side in seats 0 and 2 is favoured, at 2.5" in answer


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_strong_bot_has_each_seat_with_each_first_dealer(players):
    rows = studied(draw(gift_to_seat_0, players=players, deals=1), deals=players**2 * 2).rows
    had = Counter((x["seat"], x["dealer"]) for x in rows if x["bots"] == "both" and x["is_strong"])
    assert [*had.values()] == [2] * players**2


def test_two_long_matches_conclude_nothing_and_say_how_many_deals_would():
    game, variant = (draw(pays, deals=30, picks=2) for pays in (gift_to_seat_0, known.plain_luck))
    findings = dict(studied(game, vs=variant).findings)
    assert findings.pop("auction").answer == "This game has no bidding."
    assert {(each.answer, each.disagreement) for each in findings.values()} == {
        ("Too few matches to tell: a series needs 8 and had 2, so try 240 deals.", "")
    }
    assert str(findings["fairness"].figures[0]) == "3.8 (too few to tell)"


def test_a_match_that_never_ends_still_leaves_room_for_a_conclusion():
    endless = draw(gift_to_seat_0, players=2, deals=10**6)
    assert studied(endless, deals=10).findings["fairness"].answer.endswith("so try 800 deals.")
    findings = studied(endless, deals=800).findings
    assert "seat 0 is favoured" in findings["fairness"].answer
    assert findings["length"].answer == "No match ended within 100 deals."


def test_two_strengths_that_each_find_no_seat_favoured_do_not_disagree():
    def pays(turn, seat, pick):
        """Seat 0 gets what is picked, which is lost in 100 points that each seat gets in turn."""
        return 1 + pick * (seat == 0) + 100 * (seat == (0, 2, 4, 1, 3)[turn.dealer])

    report = studied(draw(pays, players=5, deals=1, picks=2), (first_bot, last_bot), deals=10)
    assert "no seat is measurably favoured" in report.findings["fairness"].answer
    assert not report.findings["fairness"].disagreement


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
    report = studied(Dare(), (bids_with_a_high_card,) * 2, deals=120)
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
    report = studied(Take(worth=worth, deals=1), deals=8)
    topic = "Points that the best choice gains"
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
    report = studied(Cut(), deals=240)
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
    assert page == report.to_html() and page.count("<svg") == 8 and "<script" not in page
    assert not re.search(r'(src|href)="[^#]', page)


def test_the_interval_of_a_count_stays_above_zero():
    report = studied(Cut(), deals=24)
    assert figure(report, "length", "In a match", "Changes of lead").low >= 0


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
    report = studied(tr.new_game("highlow-cross", players=1, cards_each=4, rounds=1).rules, deals=8)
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
