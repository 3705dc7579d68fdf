"""How a simulation scales to two processes, and what memory it needs."""

import tracemalloc
from concurrent.futures import Executor, ProcessPoolExecutor
from statistics import median
from time import perf_counter

from trickrules.bots import random_bot
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.simulate import simulate


def seconds(executor: Executor | None) -> float:
    start = perf_counter()
    simulate(Pickle(), [random_bot] * 4, matches=60, seed=0, executor=executor)
    return perf_counter() - start


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        pairs = [(seconds(None), seconds(pool)) for _ in range(9)]
    ratios = [one / two for one, two in pairs]
    print(f"One process: {60 / median(one for one, _ in pairs):.0f} random Pickle matches a second")
    print(f"Two processes: {median(ratios):.2f} × that ({min(ratios):.2f} to {max(ratios):.2f})")
    for matches in (3_000, 30_000):
        tracemalloc.start()
        simulate(HighLowCross(players=1, rounds=1), [random_bot], matches=matches, seed=0)
        print(
            f"{matches:,} matches: {tracemalloc.get_traced_memory()[1] / 1000:.0f} kB at the peak"
        )
        tracemalloc.stop()
