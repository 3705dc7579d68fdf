"""A short match of Pickle, in which a declarer who fails pays 2 for each trick that is missing."""

from collections.abc import Sequence

import attrs

from trickrules.games.pickle import Pickle
from trickrules.tricks import Score


@attrs.frozen(kw_only=True)
class SourPickle(Pickle):
    target: int = 60
    jump_bids: bool = True

    def score_deal(
        self, *, declarer: int, bid: int, tricks_won: Sequence[int]
    ) -> tuple[Score, ...]:
        scores = list(super().score_deal(declarer=declarer, bid=bid, tricks_won=tricks_won))
        missing = bid - sum(tricks_won[seat] for seat in self.side(declarer))
        if missing > 0:
            for seat in self.side(declarer):
                scores[seat] = Score(-2 * missing, f"-2 × {missing}")
        return tuple(scores)
