import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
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
# Importable by a worker process, and wrong for Pickle: it raises a TypeError.
FAILING = [random_bot, divmod]


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param != "dask":
        pool = ThreadPoolExecutor if request.param == "threads" else ProcessPoolExecutor
        with pool(2) as executor:
            yield executor
        return
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )
    with cluster, Client(cluster) as client:
        yield client.get_executor()


@pytest.mark.parametrize("rotate", [False, True])
def test_one_seed_gives_one_report_however_the_work_is_split(executor, rotate):
    expected = simulate(RULES, BOTS, matches=22, seed=3, rotate=rotate)
    for pending in (256, 3, 3):
        split = {"executor": executor, "max_pending": pending}
        assert simulate(RULES, BOTS, matches=22, seed=3, rotate=rotate, **split) == expected
    assert simulate(RULES, BOTS, matches=22, seed=4, rotate=rotate).steps != expected.steps


def test_the_same_failure_comes_back_from_any_executor(executor):
    errors = []
    for where in (None, executor):
        with pytest.raises(MatchError, match="the bot in seat 1 raised TypeError") as caught:
            simulate(RULES, FAILING, matches=50, seed=3, executor=where)
        errors.append((caught.value.seat, caught.value.record))
    assert errors[0] == errors[1]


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


def test_bots_that_pass_for_ever_hit_the_limit():
    with pytest.raises(MatchError, match="after 500 actions. Raise max_steps") as caught:
        simulate(RULES, [lambda view, rng: "pass"] * 2, matches=1, max_steps=500)
    assert tr.loads(caught.value.record).step == 500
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


def test_the_intervals_are_wilsons_and_the_normal_one():
    scores = [n * n for n in range(100)]
    rate, score = tally([(n < 80, scores[n]) for n in range(100)], size=1)
    assert rate == pytest.approx((0.8, 0.7112, 0.8666), abs=1e-4)
    margin = 1.96 * stdev(scores) / 10
    assert score == pytest.approx(
        (mean(scores), mean(scores) - margin, mean(scores) + margin), 1e-4
    )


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
