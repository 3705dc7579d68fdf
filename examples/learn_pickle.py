"""Learn Pickle from rewards alone, by REINFORCE on a linear policy, and then meet random bots.

Run it as `python examples/learn_pickle.py [DEALS [MATCHES]]`. It needs the extra `rl`.
"""

import sys
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

import trickrules as tr
from trickrules import rl
from trickrules.bots import Bot, random_bot
from trickrules.games.pickle import Pickle
from trickrules.simulate import simulate

Array = NDArray[Any]

RULES = Pickle(target=100)
LEARNING_RATE = 0.0005


class Policy:
    """A weight for each entry of the observation and each action. It is also a bot."""

    def __init__(self, env: rl.Env) -> None:
        self.env = env
        size = len(env.observe("player_0")["observation"])
        self.weights = np.zeros((size, len(env.actions)))

    def choose(self, observation: dict[str, Array], rng: Random) -> tuple[int, Any, Array]:
        """An action, the weights that had a say, and the slope of its log-probability in them."""
        legal = observation["action_mask"].nonzero()[0]
        # Asking only which entries are not 0 spares us scaling the scores and counts.
        used = np.ix_(observation["observation"].nonzero()[0], legal)
        liking = self.weights[used].sum(axis=0)
        chances = np.exp(liking - liking.max())
        chances /= chances.sum()
        [choice] = rng.choices(range(len(legal)), chances.tolist())
        slope = -chances
        slope[choice] += 1
        return int(legal[choice]), used, slope

    def __call__(self, view: tr.View, rng: Random) -> tr.Action:
        return self.env.actions[self.choose(self.env.encode(view), rng)[0]]


def train(policy: Policy, deals: int, rng: Random) -> None:
    """Play each deal against random agents, and do more of what beat the usual margin."""
    env, usual = policy.env, 0.0
    for deal in range(deals):
        env.reset(seed=deal)
        learner, choices, points = rng.choice(env.agents), [], {}
        for agent in env.agent_iter():
            _, points[agent], terminated, truncated, _ = env.last(observe=False)
            if terminated or truncated:
                env.step(None)
            elif agent == learner:
                action, used, slope = policy.choose(env.observe(agent), rng)
                choices.append((used, slope))
                env.step(action)
            else:
                env.step(rng.choice(env.observe(agent)["action_mask"].nonzero()[0].tolist()))
        margin = points.pop(learner) - sum(points.values()) / len(points)
        for used, slope in choices:
            policy.weights[used] += LEARNING_RATE * (margin - usual) * slope
        usual += 0.01 * (margin - usual)


def report(name: str, policy: Policy, matches: int) -> None:
    bots: list[Bot[Pickle]] = [policy, random_bot, random_bot, random_bot]
    rate = simulate(RULES, bots, matches=matches, seed=1, rotate=True).win_rates[0]
    print(f"{name}: wins {rate.value:.1%} (95% interval {rate.low:.1%} to {rate.high:.1%})")


def main(deals: int = 10_000, matches: int = 400) -> None:
    policy = Policy(rl.env(RULES, episode="deal"))
    print(f"{matches} matches to {RULES.target} against three random bots. An even share is 25%.")
    report("Untrained", policy, matches)
    train(policy, deals, Random(0))
    report(f"After {deals:,} deals", policy, matches)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
