import pickle
from concurrent.futures import Executor, Future
from math import inf
from random import Random
from statistics import mean, stdev

import pytest

import trickrules as tr
from trickrules.bots import random_bot
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.simulate import MatchError, play_match, simulate
from trickrules.simulate.report import Tally

RULES, BOTS = Pickle(players=2, target=30), [rule_of_thumb_bot, random_bot]
SOLO = HighLowCross(players=1, rounds=1)


def test_a_bot_that_plays_illegally_is_reported_with_the_record_that_shows_it():
    def cheat(view, rng):
        return "play AS" if view.step > 6 else random_bot(view, rng)

    with pytest.raises(MatchError, match="seat 1 played illegally: You must") as caught:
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
    report = simulate(Pickle(players=2), BOTS[::-1], matches=10, seed=1, rotate=True)
    assert report.wins == (0, 10)
    assert report.mean_scores[0].high < 300 <= report.mean_scores[1].value


def tally(groups, size):
    tallies = [Tally.of_group(1, [wins], [score]) for wins, score in groups]
    report = sum(tallies[1:], tallies[0]).report(seed=0, group_size=size)
    return [(each.value, each.low, each.high) for each in report.win_rates + report.mean_scores]


def test_the_intervals_are_wilsons_and_students():
    scores = [n * n for n in range(100)]
    rate, score = tally([(n < 80, scores[n]) for n in range(100)], size=1)
    assert rate == pytest.approx((0.8, 0.7112, 0.8666), abs=1e-4)
    margin = 1.9842 * stdev(scores) / 10
    assert score == pytest.approx(
        (mean(scores), mean(scores) - margin, mean(scores) + margin), 1e-4
    )


@pytest.mark.parametrize(
    ("groups", "t"),  # From a printed table of Student's t.
    [(2, 12.706), (3, 4.303), (4, 3.182), (5, 2.776), (6, 2.571), (7, 2.447), (31, 2.042)],
)
def test_few_groups_give_a_wide_interval(groups, t):
    _, (value, _, high) = tally([(0, score) for score in range(groups)], size=1)
    assert (high - value) * groups**0.5 / stdev(range(groups)) == pytest.approx(t, abs=6e-4)


def test_the_interval_of_five_groups_covers_the_mean_95_times_in_100():
    rng = Random(0)
    runs = [tally([(0, round(rng.gauss(0, 100))) for _ in range(5)], 1)[1] for _ in range(2000)]
    assert mean(low < 0 < high for _, low, high in runs) == pytest.approx(0.95, abs=0.015)


def test_one_group_bounds_nothing():
    assert tally([(1, 7)], size=1)[1] == (7, -inf, inf)


def test_a_report_is_a_table_in_a_notebook():
    report = simulate(Pickle(players=2), BOTS, matches=4, seed=1)
    assert "<td>0</td><td>4 of 4</td><td>100% (51% to 100%)</td>" in report._repr_html_()


def test_matches_that_only_repeat_each_other_count_as_one():
    groups = [(n < 80, n) for n in range(100)]
    doubled = tally([(2 * wins, 2 * score) for wins, score in groups], size=2)
    assert doubled == [pytest.approx(each) for each in tally(groups, size=1)]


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
    assert done == [*range(50, 1001, 50), 1010]
    assert max(number - finished for number, finished in enumerate(submitted, 1)) == 4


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
