"""The layouts of `trickrules.rl`. Arrays are kept as digests, with one for each part."""

from collections import defaultdict
from hashlib import sha256
from random import Random

import numpy as np

import trickrules as tr
from trickrules import rl

# The game, its options, and the arguments of `rl.env`.
ENVIRONMENTS = {
    "0.2.0": {
        "pickle": ("pickle", {"players": 3}, {"episode": "deal"}),
        "highlow-cross": ("highlow-cross", {"rounds": 3}, {}),
        "spades": ("spades", {"nil_helps_partner": True}, {"max_steps": 70}),
        "euchre": ("euchre", {"target": 5}, {}),
        "hearts": ("trickrules:hearts", {}, {"episode": "deal"}),
        "bridge": ("bridge", {"boards": 1}, {}),
        "schnapsen": ("schnapsen", {}, {"zones": ["trump"]}),
        "oh-hell": ("oh-hell", {"players": 5, "hand_sizes": [2, 1]}, {}),
    },
    "0.3.0": {
        "napoleon-1": ("napoleon", {}, {"episode": "deal", "version": 1}),
        "highlow-cross-2": ("highlow-cross", {"rounds": 3}, {"version": 2}),
        "oh-hell-2": ("oh-hell", {"players": 5, "hand_sizes": [2, 1]}, {"version": 2}),
        "spades-2": ("spades", {"nil_helps_partner": False}, {"episode": "any deal", "version": 2}),
        **{
            f"{game}-2": (game, {}, {"episode": "any deal", "version": 2})
            for game in ("bridge", "euchre", "hearts", "napoleon", "pickle", "schnapsen")
        },
        **{
            f"{game}-2": (game, {}, {"episode": "deal", "version": 2}) for game in ("skat", "tarot")
        },
    },
}


def make(release, name):
    game, options, arguments = ENVIRONMENTS[release][name]
    return rl.env(tr.find_rules(game)(**options), **{"version": 1} | arguments)


def digest(arrays):
    numbers = np.array(arrays, "<f8") + 0.0  # This makes -0.0 into 0.0.
    return sha256(numbers.tobytes()).hexdigest()[:10]


def layout(env):
    """The spaces, the actions in order, and each part's width and the start of each of its rows."""
    space = env.observation_space("player_0")
    numbers, parts = space["observation"], {}
    for name, rows in env.layout.items():
        assert (np.diff(rows) == 1).all()
        parts[name] = [rows.shape[1], rows[:, :1].ravel().tolist()]
    return {
        "agents": env.possible_agents,
        "spaces": {key: [str(each.dtype), *each.shape] for key, each in sorted(space.items())},
        "bounds": digest([numbers.low, numbers.high]),
        "actions": [int(env.action_space("player_0").n), ", ".join(map(str, env.actions))],
        "parts": parts,
    }


def episode(env, rng):
    """What every agent sees at each step of random play, and what it is paid.

    On truncation, 0.2.0 wrongly cleared the masks and selected the first agent. That is corrected,
    so this does both itself.
    """
    seen, rewards, ends = defaultdict(list), [], []
    for step, agent in enumerate(env.agent_iter()):
        own, reward, terminated, truncated, _ = env.last()
        for each in env.possible_agents:
            for key, array in env.observe(each).items():
                seen[key].append(array * (key != "action_mask" or not truncated))
        if reward:
            rewards.append([step, agent, float(reward)])
        if terminated or truncated:
            ends.append([step, agent, bool(terminated), bool(truncated)])
        legal = own["action_mask"].nonzero()[0].tolist()
        env.step(None if terminated or truncated else rng.choice(legal))
        if not truncated and any(env.truncations.values()):
            env.agent_selection = env.agents[0]
    observations = np.array(seen["observation"])
    parts = {name: digest(observations[:, rows]) for name, rows in env.layout.items()}
    return {"parts": parts, "masks": digest(seen["action_mask"]), "rewards": rewards, "ends": ends}


def describe(env):
    """The layout, a seeded episode, and how the episode after it begins."""
    env.reset(seed=1)
    found = {"layout": layout(env), "episode": episode(env, Random(1))}
    env.reset()
    return found | {"next": digest(env.observe(env.agent_selection)["observation"])}
