"""A house rule for Pickle: a declarer who fails still scores 2 for each trick taken."""

import sys
from collections.abc import Sequence

from trickrules.games.pickle import Pickle
from trickrules.tricks import Score


class Consolation(Pickle):
    def score_deal(
        self, *, declarer: int, bid: int, tricks_won: Sequence[int]
    ) -> tuple[Score, ...]:
        scores = list(super().score_deal(declarer=declarer, bid=bid, tricks_won=tricks_won))
        taken = sum(tricks_won[seat] for seat in self.side(declarer))
        if taken < bid:
            for seat in self.side(declarer):
                scores[seat] = Score(2 * taken, f"2 × {taken}")
        return tuple(scores)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # For × in any pipe.
    print(*Consolation(players=3).score_deal(declarer=0, bid=5, tricks_won=[4, 3, 3]), sep="\n")
