"""What several test files share."""

import subprocess
import sys
from pathlib import Path
from random import Random

from hypothesis import strategies as st

from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle

ROOT = Path(__file__).parent.parent


class Hostile:
    """A value that cannot be compared, hashed or printed."""

    def _fail(self, *args):
        raise RuntimeError("do not touch")

    __eq__ = __hash__ = __repr__ = __str__ = __bool__ = _fail


JUNK = {
    "true": True,
    "float": 1.5,
    "nan": float("nan"),
    "bytes": b"pass",
    "dict": {"a": 1},
    "object": object(),
    "class": Pickle,
    "huge number": 10**5000,
    "megabyte": "x" * 2**20,
    "accents": "e" + "\u0301\u0316" * 2**19,
    "escape": "\x1b[2J\x07" * 30,
    "surrogate": "\ud800",
    "hostile": Hostile(),
}


def assert_short_and_printable(error):
    assert 10 < len(str(error)) < 300
    assert str(error).isprintable()


def play(game, actions):
    """Apply actions that are separated by commas."""
    for action in actions.split(","):
        game = game.apply(action)
    return game


def play_cards(game, cards):
    for card in cards.split():
        game = game.apply(f"play {card}")
    return game


def play_randomly(game, steps=10**9, seed=0):
    rng = Random(seed)
    while steps and not game.is_over:
        game, steps = game.apply(rng.choice(game.legal_actions)), steps - 1
    return game


def texts(values):
    return [str(value) for value in values]


def python(*args, **options):
    """Run Python, and return what it printed."""
    done = subprocess.run([sys.executable, *args], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@st.composite
def pickle_rules(draw, highest_target=60):
    players, partners = draw(
        st.sampled_from([(2, False), (3, False), (4, False), (4, True), (5, False)])
    )
    target = draw(st.integers(1, highest_target))
    scores = draw(st.lists(st.integers(0, target - 1), min_size=players, max_size=players))
    flags = ("jump_bids", "no_trump", "dealer_must_bid", "high_bid_overtricks")
    return Pickle(
        players=players,
        partners=partners,
        target=target,
        first_dealer=draw(st.integers(0, players - 1)),
        start_scores=scores[:2] * 2 if partners else scores,
        **{flag: draw(st.booleans()) for flag in flags},
    )


CROSS_LAYOUTS = [(players, 1) for players in range(4, 9)] + [
    (players, each) for players in range(1, 5) for each in range(4, 9)
]


@st.composite
def cross_rules(draw):
    players, each = draw(st.sampled_from(CROSS_LAYOUTS))
    return HighLowCross(
        players=players,
        cards_each=each,
        rounds=draw(st.integers(1, 12)),
        first_dealer=draw(st.integers(0, players - 1)),
    )
