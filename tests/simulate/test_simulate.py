import pickle
from concurrent.futures import Executor, Future
from math import inf
from statistics import stdev

import attrs
import pytest

import trickrules as tr
from tests.simulate.known_games import draw, first_bot, last_bot
from trickrules._support.estimates import Draws, estimate
from trickrules.bots import random_bot
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.simulate import MatchError, play_match, simulate

RULES, BOTS = Pickle(players=2, target=30), [rule_of_thumb_bot, random_bot]
SOLO = HighLowCross(players=1, rounds=1)


def test_a_bot_that_plays_illegally_is_reported_with_the_record_that_shows_it():
    def cheat(view, rng):
        return "play AS" if view.step > 6 else random_bot(view, rng)

    with pytest.raises(MatchError, match="seat 1 played illegally: You do not hold") as caught:
        simulate(RULES, [random_bot, cheat], matches=5, seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    game = tr.loads(error.record)
    assert (game.turn, error.seat) == (1, 1)
    assert game.check("play AS").message in str(error)
    with pytest.raises(MatchError) as again:
        play_match(game.history()[0], [random_bot, cheat])
    assert again.value.record == error.record


def test_a_failure_names_the_bot_wherever_it_sits():
    def seasick(view, rng):
        return random_bot(view, rng) if view.seat == 0 else "jump"

    with pytest.raises(MatchError, match=r"seat 1 .* That bot is bots\[0\], seasick") as caught:
        simulate(RULES, [seasick, random_bot], matches=2, seed=1, rotate=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.seat, error.bot) == (1, 0)


def test_bots_that_pass_for_ever_hit_the_limit():
    with pytest.raises(MatchError, match="after 500 actions. Raise max_steps") as caught:
        simulate(RULES, [lambda view, rng: "pass"] * 2, matches=1, max_steps=500)
    assert (tr.loads(caught.value.record).step, caught.value.bot) == (500, None)
    assert simulate(SOLO, [random_bot], matches=1, max_steps=1).steps == 1


def test_rotation_seats_each_bot_everywhere_on_the_same_cards():
    # At the table everyone's score follows from the cards and the pile alone.
    rules = HighLowCross(players=4, rounds=3)
    report = simulate(rules, [lambda view, rng: "pile 2"] * 4, matches=40, seed=1, rotate=True)
    assert (report.matches, report.steps, report.seed) == (40, 120, 1)
    assert len(set(report.wins)) == len(set(report.mean_scores)) == 1


def test_the_report_follows_the_bots_and_not_the_seats():
    rules = draw(
        lambda turn, seat, pick: 1 + pick * (seat == turn.dealer), players=2, deals=2, picks=3
    )
    report = simulate(rules, [first_bot, last_bot], matches=10, seed=1, rotate=True)
    assert report.wins == (0, 10)
    assert [each.value for each in report.mean_scores] == [2, 4]


def test_a_rate_has_wilsons_interval():
    rate = Draws.of([1] * 80 + [0] * 20).rate()
    assert attrs.astuple(rate) == pytest.approx((0.8, 0.7112, 0.8666), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(8, 2.365), (11, 2.228), (31, 2.042)])  # From a table.
def test_a_plain_mean_has_students_interval(count, t):
    value, _, high = attrs.astuple(estimate(range(count)))
    assert (high - value) * count**0.5 / stdev(range(count)) == pytest.approx(t, abs=6e-4)


def test_seven_sets_of_deals_bound_no_mean_score_and_eight_do():
    few, enough = (simulate(SOLO, [random_bot], matches=n, seed=1) for n in (7, 8))
    assert (few.mean_scores[0].low, few.mean_scores[0].high) == (-inf, inf)
    assert "(too few to tell)" in few._repr_html_()
    assert -inf < enough.mean_scores[0].low < enough.mean_scores[0].high < inf


def test_a_report_is_a_table_in_a_notebook():
    report = simulate(RULES, BOTS, matches=4, seed=1)
    assert "<td>0</td><td>4 of 4</td><td>100% (51% to 100%)</td>" in report._repr_html_()


def test_matches_that_only_repeat_each_other_count_as_one():
    wins = Draws.of([1] * 80 + [0] * 20)
    assert wins.rate(group_size=2) == wins.rate()


def test_progress_counts_up_and_little_work_waits_at_once():
    class Inline(Executor):
        def submit(self, function, /, *args):
            submitted.append(len(done))
            future = Future()
            future.set_result(function(*args))
            return future

    submitted, done = [], []
    simulate(
        SOLO, [random_bot], matches=1010, executor=Inline(), max_pending=4, progress=done.append
    )
    assert done == sorted(done) and done[-1] == 1010
    assert max(number - finished // 50 for number, finished in enumerate(submitted, 1)) == 4


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"rules": "pickle"}, "takes rules such as Pickle"),
        ({"bots": [random_bot]}, "bots must list one entry a seat, 2 in all, not 1"),
        ({"bots": ["random"] * 2}, "A bot is a callable"),
        ({"matches": 0}, "matches must be a whole number of 1 or more"),
        ({"matches": 3, "rotate": True}, "matches must be a multiple of 2"),
        ({"executor": 2}, "executor must be a concurrent.futures.Executor"),
        ({"progress": True}, "progress must be a function"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_arguments_are_refused(wrong, message):
    with pytest.raises(tr.SetupError, match=message):
        simulate(**{"rules": RULES, "bots": BOTS, "matches": 2} | wrong)
