"""Steps, views, samples and play-outs beside OpenSpiel and RLCard, and the cost of a long match."""

import gc
import platform
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import Any

import pyspiel
import rlcard

import trickrules as tr
from trickrules._engine.playout import Models
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules_example.oh_hell import OhHell

ROUNDS = 60
SECONDS_EACH = 0.1
DEALS = 30  # For the positions that are sampled and played out.

Work = Callable[[], int]  # It does some of what is measured, and says how much.

rng = Random(0)
OURS = OhHell(hand_sizes=(10,) * 10)
THEIRS = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
BRIDGE = rlcard.make("bridge", config={"seed": 0})


def our_match(rules: tr.Rules, *, with_views: bool = False) -> int:
    game = tr.Game.new(rules, seed=rng.getrandbits(64))
    while not game.is_over:
        if with_views:
            game.view(game.turn)
        game = game.apply(rng.choice(game.legal_actions))
    return game.step


def their_deal() -> Any:
    state = THEIRS.new_initial_state()
    while state.is_chance_node():
        # Quicker than `chance_outcomes`, and as right, since all of them are equally likely.
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def their_match(*, with_views: bool = False) -> int:
    state, decisions = their_deal(), 0
    while not state.is_terminal():
        if with_views:
            state.information_state_string(state.current_player())
        state = state.child(rng.choice(state.legal_actions()))
        decisions += 1
    return decisions


def rlcard_deal() -> int:
    (state, _), decisions = BRIDGE.reset(), 0
    while not BRIDGE.is_over():
        state, _ = BRIDGE.step(rng.choice(list(state["legal_actions"])))
        decisions += 1
    return decisions


def positions() -> tuple[list[Any], list[Any]]:
    """Every position of some random deals, in each engine. A deal has 44."""
    ours, theirs = [], []
    for seed in range(DEALS):
        game, state = tr.Game.new(OURS, seed=seed), their_deal()
        while not state.is_terminal():
            ours.append(game)
            theirs.append(state)
            game = game.apply(rng.choice(game.legal_actions))
            state = state.child(rng.choice(state.legal_actions()))
    return ours, theirs


def sampling(repeats: int) -> tuple[Work, Work]:
    games, states = (each[::repeats] for each in positions())
    views = [game.view(game.turn) for game in games]
    chance = pyspiel.UniformProbabilitySampler(0.0, 1.0)

    def ours() -> int:
        return sum(bool(tr.Game.sample(view, rng)) for view in views for _ in range(repeats))

    def theirs() -> int:
        return sum(
            bool(state.resample_from_infostate(state.current_player(), chance))
            for state in states
            for _ in range(repeats)
        )

    return ours, theirs


def playing_out() -> tuple[Work, Work]:
    games, states = (each[4::44] for each in positions())
    starts = [(Models(OURS).of(g.state), Models(OURS).position(g.state)) for g in games]

    def ours() -> int:
        return sum(4 * sum(model.play_out(position)[0]) for model, position in starts)

    def theirs() -> int:
        for state in (each.clone() for each in states):
            while not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))
        return 40 * len(states)

    return ours, theirs


def rate(work: Work) -> float:
    start, done = process_time(), 0
    while process_time() - start < SECONDS_EACH:
        done += work()
    return done / (process_time() - start)


def compare(name: str, ours: Work, theirs: Work) -> None:
    # Short turns, so that a change in the machine's speed meets both alike.
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    low, middle, high = quantiles([one / other for one, other in rounds])
    speed = median(one for one, _ in rounds)
    print(f"{name}: {speed:,.0f} a second, {middle:.2f} × OpenSpiel ({low:.2f} to {high:.2f})")


def beside_peers() -> None:
    for name, rules in (("Oh Hell", OURS), ("Pickle", Pickle())):
        compare(f"Steps of {name}", partial(our_match, rules), their_match)
        with_views = (
            partial(our_match, rules, with_views=True),
            partial(their_match, with_views=True),
        )
        compare(f"Steps and views of {name}", *with_views)
    compare("Steps of RLCard's bridge", rlcard_deal, their_match)
    compare("Samples, one of each view", *sampling(1))
    compare("Samples, 25 of each view", *sampling(25))
    compare("Cards played out", *playing_out())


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
