"""Saving and loading take time and memory in proportion to the number of actions."""

import tracemalloc
from functools import partial
from random import Random
from timeit import repeat

import trickrules as tr
from trickrules.games.pickle import Pickle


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


if __name__ == "__main__":
    for steps in (1_000, 10_000, 100_000):
        measure(steps)
