"""The games that the environment is tried on."""

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.pinochle import Pinochle
from tests.sketches.skat import Skat
from tests.toy import SampledToy

INSTALLED = {name: tr.find_rules(name)() for name in tr.available_games()}
GAMES = INSTALLED | {
    "plain rules": SampledToy(),
    "plain rules with a pile": CrazyEights(packs=2),
    "plain rules with a dummy": DummyWhist(),
    "skat": Skat(),
    "pinochle": Pinochle(),
}


def take(env, actions):
    """Step through actions that are separated by commas."""
    numbers = {str(action): number for number, action in enumerate(env.actions)}
    for action in actions.split(","):
        env.step(numbers[action.strip()])
