"""Steps of `trickrules.rl` beside OpenSpiel's `rl_environment` and RLCard's bridge."""

import platform
from functools import partial
from statistics import median, quantiles
from typing import Any

from open_spiel.python import rl_environment

from benchmarks.speed import ROUNDS, THEIRS, Work, rate, rlcard_deal, rng
from trickrules import rl
from trickrules.games.bridge import Bridge
from trickrules_example.oh_hell import OhHell


def our_deal(env: rl.Env) -> int:
    env.reset()
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        assert observation
        legal = observation["action_mask"].nonzero()[0].tolist()
        env.step(None if terminated or truncated else rng.choice(legal))
    return env.game.step


def openspiel_deal(env: Any) -> int:
    step, decisions = env.reset(), 0
    while not step.last():
        legal = step.observations["legal_actions"][step.observations["current_player"]]
        step = env.step([rng.choice(legal)])
        decisions += 1
    return decisions


def compare(name: str, ours: Work, peer: str, theirs: Work) -> None:
    # Short turns, so that a change in the machine's speed meets both alike.
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    low, middle, high = quantiles([one / other for one, other in rounds])
    our_speed, their_speed = map(median, zip(*rounds, strict=True))
    print(
        f"{name}: {our_speed:,.0f} steps a second, {peer} {their_speed:,.0f}: "
        f"{middle:.2f} × ({low:.2f} to {high:.2f})"
    )


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}")
    oh_hell, bridge = rl.env(OhHell(hand_sizes=(10,))), rl.env(Bridge(boards=1))
    for each in (oh_hell, bridge):
        each.reset(seed=0)
    openspiel = rl_environment.Environment(THEIRS)
    openspiel.seed(0)
    compare("Oh Hell", partial(our_deal, oh_hell), "OpenSpiel", partial(openspiel_deal, openspiel))
    compare("Bridge", partial(our_deal, bridge), "RLCard", rlcard_deal)
