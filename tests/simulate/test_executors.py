import threading
from concurrent.futures import CancelledError, ProcessPoolExecutor, ThreadPoolExecutor
from traceback import format_exception

import pytest

from trickrules.bots import random_bot
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.simulate import MatchError, simulate, tournament

RULES, BOTS = Pickle(players=2, target=30), [rule_of_thumb_bot, random_bot]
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
    expected = simulate(RULES, BOTS, matches=16, seed=3, rotate=rotate)
    for pending in (256, 3, 3):
        split = {"executor": executor, "max_pending": pending}
        assert simulate(RULES, BOTS, matches=16, seed=3, rotate=rotate, **split) == expected
    other = simulate(RULES, BOTS, matches=16, seed=4, rotate=rotate)
    assert other.mean_scores != expected.mean_scores


def test_the_same_failure_comes_back_from_any_executor(executor):
    errors = []
    for where in (None, executor):
        with pytest.raises(MatchError, match="the bot in seat 1 raised TypeError") as caught:
            simulate(RULES, FAILING, matches=50, seed=3, executor=where)
        errors.append((caught.value.seat, caught.value.bot, caught.value.record))
        assert "\nTypeError: unsupported operand" in "".join(format_exception(caught.value))
    assert errors[0] == errors[1]


def test_one_seed_gives_one_tournament_however_the_work_is_split(executor):
    bots = {"thumb": rule_of_thumb_bot, "dice": random_bot, "broken": divmod}
    expected = tournament(RULES, bots, rounds=3, seed=3)
    for pending in (256, 2):
        split = tournament(RULES, bots, rounds=3, seed=3, executor=executor, max_pending=pending)
        assert split == expected
        assert [error.args for error in split.failures] == [e.args for e in expected.failures]
    assert len(expected.failures) == 12


def test_a_failing_bot_fails_no_call_on_the_executor_which_dask_would_log():
    class Watched(ThreadPoolExecutor):
        def submit(self, *args):
            futures.append(super().submit(*args))
            return futures[-1]

    futures = []
    with Watched(1) as pool, pytest.raises(MatchError):
        simulate(RULES, FAILING, matches=20, executor=pool)
    assert {future.exception() for future in futures if not future.cancelled()} == {None}


def test_a_run_ends_when_its_executor_cancels_what_waits():
    pool, release, raised = ThreadPoolExecutor(1), threading.Event(), []
    pool.submit(release.wait)
    submit = pool.submit

    def submit_and_shut_down(*args):
        future = submit(*args)
        pool.shutdown(wait=False, cancel_futures=True)
        return future

    def run():
        with pytest.raises(CancelledError) as caught:
            simulate(RULES, BOTS, matches=1, executor=pool)
        raised.append(caught.type)

    pool.submit = submit_and_shut_down
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(30)  # Only a hang takes this long.
    release.set()
    assert raised == [CancelledError]


def test_an_interrupt_cancels_the_matches_that_wait():
    def interrupt(done):
        raise KeyboardInterrupt

    def counting(view, rng):
        seen.append(view.step)
        if seen.count(0) > 1:
            release.wait()
        return random_bot(view, rng)

    seen, release = [], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            simulate(RULES, [counting] * 2, matches=100, seed=1, executor=pool, progress=interrupt)
        release.set()
    assert seen.count(0) <= 2
