"""How strong the default bot is, at equal CPU time, and how long it thinks.

Every deal is played with our bot in each seat in turn. The deals are none that it was tuned on.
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
from trickrules.bots import Bot, TrickBot, default_bot
from trickrules.games.pickle import Pickle, PickleBot

FIRST_SEED = 10**6
CALIBRATION = 12  # Deals played first, to find the opponent's budget for the same time.

Contest = Callable[[int, int], list[Duel]]  # From the opponent's budget and a deal's seed.


def against_openspiel(start: Callable[[Any], Any], simulations: int, seed: int) -> list[Duel]:
    deck = Random(seed).sample(tr.PACK_52, 52)
    seats = range(start(deck)[0].rules.players)
    return [peer.duel(start(deck), TrickBot(), seat, simulations, seed) for seat in seats]


def against_pickle_bot(rules: Pickle, budget: int, seed: int) -> list[Duel]:
    start, duels = tr.Game.new(rules, seed=seed), []
    for side in start.sides:
        game, rng, times = start, Random(seed), [0.0, 0.0]
        while (seat := game.turn) is not None and game.state.deal.number == 0:
            bot: Bot[Pickle] = TrickBot() if seat in side else PickleBot(budget=budget)
            began = process_time()
            game = game.apply(bot(game.view(seat), rng))
            times[seat not in side] += process_time() - began
        theirs = [score for seat, score in enumerate(game.scores) if seat not in side]
        lead = game.scores[side[0]] - fmean(theirs)
        duels.append(Duel(lead, times[0] / len(side), times[1] / len(theirs)))
    return duels


def time_ratio(deals: Sequence[list[Duel]]) -> float:
    duels = [duel for deal in deals for duel in deal]
    return sum(duel.our_time for duel in duels) / sum(duel.their_time for duel in duels)


def hold(name: str, contest: Contest, budget: int, deals: int, pool: Executor) -> None:
    budget = round(budget * time_ratio([*pool.map(partial(contest, budget), range(CALIBRATION))]))
    played = [*pool.map(partial(contest, budget), range(FIRST_SEED, FIRST_SEED + deals))]
    leads = [fmean(duel.lead for duel in deal) for deal in played]
    print(
        f"{name} with a budget of {budget:,}, {deals} deals: {fmean(leads):+.1f} ± "
        f"{1.96 * stdev(leads) / sqrt(deals):.1f} points a deal, "
        f"in {time_ratio(played):.2f} × its time",
        flush=True,
    )


def decision_times(name: str) -> None:
    game, rng, times = tr.new_game(name, seed=0), Random(0), []
    while (seat := game.turn) is not None and len(game.score_sheet()) < 4:
        began = process_time()
        action = default_bot(game.rules)(game.view(seat), rng)
        if len(game.legal_actions) > 1:  # Forced moves would flatter the median.
            times.append(1000 * (process_time() - began))
        game = game.apply(action)
    print(f"{name}: median {median(times):.0f} ms a choice, longest {max(times):.0f} ms")


CONTESTS: dict[str, tuple[Contest, int, int]] = {
    "Oh Hell, IS-MCTS": (partial(against_openspiel, peer.oh_hell), 700, 60),
    "Hearts, IS-MCTS": (partial(against_openspiel, peer.hearts), 700, 40),
    "Pickle for 2, PickleBot": (partial(against_pickle_bot, Pickle(players=2)), 3000, 100),
    "Pickle for 3, PickleBot": (partial(against_pickle_bot, Pickle(players=3)), 3000, 250),
    "Pickle for 4, PickleBot": (partial(against_pickle_bot, Pickle()), 3000, 150),
    "Pickle for partners, PickleBot": (
        partial(against_pickle_bot, Pickle(partners=True)),
        3000,
        300,
    ),
}

if __name__ == "__main__":
    wanted = sys.argv[1] if sys.argv[1:] else ""  # Only what has this in its name.
    for game_name in tr.available_games() if wanted in "times" else ():
        decision_times(game_name)
    with ProcessPoolExecutor() as workers:
        for title, settings in CONTESTS.items():
            if wanted in title:
                hold(title, *settings, workers)
