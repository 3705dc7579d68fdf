"""An ending of each game, which several test files use."""

import trickrules as tr
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules_example.oh_hell import OhHell

FACTS = {
    "pickle": {
        "rules": Pickle(players=2),
        "hands": ["AH 2C 3C", "KH QH AC"],
        "calls": "bid 6 H, pass",
        "tricks_won": [3, 4],
        "leader": 1,
        "scores": [120, 270],
    },
    "spades": {
        "rules": Spades(),
        "hands": ["AS 2H", "KH 3C", "3H 4C", "4H 5C"],
        "calls": "4 nil 3 3",  # Seat 1 bids first.
        "tricks_won": [4, 4, 0, 3],
        "leader": 0,
        "scores": [100, 200, 100, 200],
        "carry": [9, 0, 9, 0],
    },
    "euchre": {
        "rules": Euchre(),
        "hands": ["AH 9C", "JD AC", "AS KS", ""],
        "turned_up": "9H",
        "calls": "trump H alone",
        "tricks_won": [0, 3, 0, 0],
        "leader": 1,
    },
    "hearts": {
        "rules": Hearts(),
        "hands": ["AH 2D", "KH AD", "3D 4D", "5D 6D"],
        "tricks_won": [8, 1, 1, 1],
        "points": [24, 0, 0, 0],
        "leader": 0,
    },
    # A simple squeeze: on the ace of clubs, West cannot keep both majors.
    "bridge": {
        "rules": Bridge(),
        "hands": ["AS JS KH", "2D 3D 4D", "2S 2H AC", "KS QS AH"],
        "calls": "7NT-P-P-P",
        "dealer": 2,
        "tricks_won": [5, 0, 5, 0],
        "leader": 2,
    },
    "schnapsen": {
        "rules": Schnapsen(),
        "hands": ["AH KS QS", "TH AS JC"],
        "turned_up": "JH",
        "tricks_won": [3, 4],
        "points": [30, 49],
        "leader": 0,
    },
    "oh-hell": {
        "rules": OhHell(players=3, hand_sizes=[5, 4]),
        "hands": ["AS 2D", "KS 3D", "2H 4D"],
        "turned_up": "9H",
        "calls": [1, 2, 0],
        "deal": 1,
        "dealer": 2,
        "scores": [11, 2, 12],
        "tricks_won": [1, 1, 0],
        "leader": 0,
    },
}


def ending(name, **changes):
    return tr.set_up(**FACTS[name] | {"seed": 7} | changes)
