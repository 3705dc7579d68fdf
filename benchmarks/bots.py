"""How strong the default bot is beside IS-MCTS, and how long it thinks.

Every deal is played with our bot on each side in turn. The deals are none that it was tuned on.
"""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import Any

import trickrules as tr
from benchmarks import peer
from benchmarks.peer import Duel
from trickrules.bots import TrickBot, default_bot

FIRST_SEED = 10**6
CALIBRATION = 6  # Deals played first, to find how many simulations take the same time as we do.
SIMULATIONS = 700  # In those deals.
UCT_C = (5, 10, 20)


def against_openspiel(
    start: Callable[[Any], Any], simulations: int, uct_c: float, seed: int
) -> list[Duel]:
    deck = Random(seed).sample(tr.PACK_52, 52)
    seats = range(start(deck)[0].rules.players)
    return [peer.duel(start(deck), TrickBot(), seat, simulations, uct_c, seed) for seat in seats]


def time_ratio(deals: Sequence[list[Duel]]) -> float:
    duels = [duel for deal in deals for duel in deal]
    return sum(duel.our_time for duel in duels) / sum(duel.their_time for duel in duels)


def report(name: str, contest: Callable[[int], list[Duel]], deals: int, pool: Executor) -> None:
    played = [*pool.map(contest, range(FIRST_SEED, FIRST_SEED + deals))]
    margins = [fmean(duel.margin for duel in deal) for deal in played]
    print(
        f"{name}, {deals} deals: {fmean(margins):+.2f} ± "
        f"{1.96 * stdev(margins) / sqrt(deals):.2f} points a deal, "
        f"in {time_ratio(played):.2f} × its time",
        flush=True,
    )


def meet_openspiel(name: str, start: Callable[[Any], Any], deals: int, pool: Executor) -> None:
    """It plays with each setting, and the figures give the one that does best against us."""
    trial = pool.map(partial(against_openspiel, start, SIMULATIONS, UCT_C[0]), range(CALIBRATION))
    simulations = round(SIMULATIONS * time_ratio([*trial]))
    for uct_c in UCT_C:
        contest = partial(against_openspiel, start, simulations, uct_c)
        report(f"{name} with {simulations:,} simulations and uct_c={uct_c}", contest, deals, pool)


def decision_times(name: str) -> None:
    game, rng, times = tr.new_game(name, seed=0), Random(0), []
    while (seat := game.turn) is not None and len(game.score_sheet()) < 4:
        began = process_time()
        action = default_bot(game.rules)(game.view(seat), rng)
        if len(game.legal_actions) > 1:  # Forced moves would flatter the median.
            times.append(1000 * (process_time() - began))
        game = game.apply(action)
    print(f"{name}: median {median(times):.0f} ms a choice, longest {max(times):.0f} ms")


AGAINST_OPENSPIEL = {"Oh Hell, IS-MCTS": (peer.oh_hell, 60), "Hearts, IS-MCTS": (peer.hearts, 40)}

if __name__ == "__main__":
    wanted = sys.argv[1] if sys.argv[1:] else ""  # Only what has this in its name.
    for game_name in tr.available_games() if wanted in "times" else ():
        decision_times(game_name)
    with ProcessPoolExecutor() as workers:
        for title, (first_position, count) in AGAINST_OPENSPIEL.items():
            if wanted in title:
                meet_openspiel(title, first_position, count, workers)
