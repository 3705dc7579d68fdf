"""Decisions a second beside OpenSpiel and RLCard, and what a step costs in a long match."""

import gc
import platform
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles
from time import perf_counter

import pyspiel
import rlcard

import trickrules as tr
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules_example.oh_hell import OhHell

ROUNDS = 60
SECONDS_EACH = 0.1

rng = Random(0)
OH_HELL = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
BRIDGE = rlcard.make("bridge", config={"seed": 0})


def our_match(rules: tr.Rules) -> int:
    game = tr.Game.new(rules, seed=rng.getrandbits(64))
    while not game.is_over:
        game = game.apply(rng.choice(game.legal_actions))
    return game.step


def openspiel_deal() -> int:
    state, decisions = OH_HELL.new_initial_state(), 0
    while state.is_chance_node():
        # Quicker than `chance_outcomes`, and as right, since all of them are equally likely.
        state.apply_action(rng.choice(state.legal_actions()))
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        decisions += 1
    return decisions


def rlcard_deal() -> int:
    (state, _), decisions = BRIDGE.reset(), 0
    while not BRIDGE.is_over():
        state, _ = BRIDGE.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def rate(work: Callable[[], int]) -> float:
    start, decisions = perf_counter(), 0
    while perf_counter() - start < SECONDS_EACH:
        decisions += work()
    return decisions / (perf_counter() - start)


def beside_peers() -> None:
    peer = "OpenSpiel oh_hell"
    work: dict[str, Callable[[], int]] = {
        "Pickle": partial(our_match, Pickle()),
        peer: openspiel_deal,
        "Example Oh Hell": partial(our_match, OhHell(hand_sizes=(10,) * 10)),
        "RLCard bridge": rlcard_deal,
    }
    # Short turns, so that a change in the machine's speed meets them all alike.
    rounds = [{name: rate(each) for name, each in work.items()} for _ in range(ROUNDS)]
    for name in work:
        low, middle, high = quantiles([each[name] / each[peer] for each in rounds])
        speed = median(each[name] for each in rounds)
        print(f"{name}: {speed:,.0f} decisions/s, {middle:.2f} × {peer} ({low:.2f} to {high:.2f})")


def play(game: tr.Game, steps: int) -> tr.Game:
    for _ in range(steps):
        game = game.apply(rng.choice(game.legal_actions))
    return game


def long_matches() -> None:
    endless = Pickle(target=10**9)
    for rules in (endless, HighLowCross(rounds=10**6)):
        tracemalloc.start()
        game = play(tr.Game.new(rules, seed=0), 100_000)
        gc.collect()
        print(
            f"{type(rules).__name__}: {tracemalloc.get_traced_memory()[0] / game.step:.0f} B a step"
        )
        tracemalloc.stop()

    def seconds(game: tr.Game) -> float:
        start = perf_counter()
        play(game, 440)
        return perf_counter() - start

    early = play(tr.Game.new(endless, seed=0), 100)
    late = play(early, 99_900)
    ratio = median(seconds(late) / seconds(early) for _ in range(200))
    print(f"From step 100,000, play takes {ratio:.2f} × as long as from step 100")


def start_up() -> None:
    def seconds(code: str) -> float:
        start = perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True)
        return perf_counter() - start

    codes = "import trickrules; trickrules.new_game('pickle')", "pass"
    ours, bare = map(
        median, zip(*([seconds(code) for code in codes] for _ in range(15)), strict=True)
    )
    print(f"To the first new_game: {ours * 1000:.0f} ms, {ours / bare:.1f} × bare Python")


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}")
    beside_peers()
    long_matches()
    start_up()
