"""A short match of Pickle, with a house rule."""

import trickrules as tr
from trickrules.games.pickle import Pickle
from trickrules.tricks import Score


@tr.rule_module
class SourPickle(Pickle):
    """A declarer who fails pays 2 for each trick that is missing."""

    target: int = 60
    jump_bids: bool = True

    def score_failed(self, bid: int, taken: int) -> Score:
        missing = bid - taken
        return Score(-2 * missing, f"-2 × {missing}")
