"""Saving and loading take time and memory in proportion to the number of actions."""

import json
import resource
import tracemalloc
from functools import partial
from random import Random
from time import process_time
from timeit import repeat

import trickrules as tr
from trickrules.games.pickle import Pickle

MOST_ACTIONS = 349_525  # That `loads` takes by default.


def play(steps: int) -> tr.Game:
    game, rng = tr.Game.new(Pickle(target=10**9), seed=0), Random(0)
    for _ in range(steps):
        game = game.apply(rng.choice(game.legal_actions))
    return game


def measure(steps: int) -> None:
    game = play(steps)
    text = tr.dumps(game)
    works = partial(play, steps), partial(tr.dumps, game), partial(tr.loads, text)
    playing, saving, loading = (min(repeat(w, "import gc; gc.enable()", number=1)) for w in works)
    tracemalloc.start()
    tr.loads(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"{steps:,} actions, each: {len(text) / steps:.0f} B of text; "
        f"dumps {saving / steps * 1e6:.1f} µs; loads {loading / steps * 1e6:.1f} µs, "
        f"{loading / playing:.1f} × playing it, {peak / steps:.0f} B at the peak"
    )


def costliest() -> None:
    """The shortest action that deals, at the table with the most cards, as often as is allowed."""
    options = {"players": 4, "cards_each": 8, "rounds": 10**6}
    record = {"format": 1, "game": "highlow-cross", "options": options, "seed": "0"}
    text = json.dumps(record | {"actions": ["5"] * MOST_ACTIONS}, separators=(",", ":"))
    began = process_time()
    tr.loads(text)
    seconds, peak = process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{MOST_ACTIONS:,} rounds: {seconds:.0f} s, {peak / 1000:.0f} MB")


if __name__ == "__main__":
    for steps in (1_000, 10_000, 100_000):
        measure(steps)
    costliest()
