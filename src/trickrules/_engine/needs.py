"""What a side needs from the remaining tricks, in a deal that is scored by tricks alone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence

Counts = tuple[int, ...]


class Need:
    """Something like "two of the next five tricks", as what is needed after each seat takes one.

    Equal needs are one object, however the earlier tricks fell and whatever the contract. So
    what search learns about one serves them all.
    """

    __slots__ = ("after",)

    def __init__(self, after: tuple[Need, ...] = ()) -> None:
        self.after = after


MET, MISSED = Need(), Need()


class Needs:
    """The margins that one deal can still end in, and what each of them needs."""

    def __init__(
        self,
        margin: Callable[[Counts], float],
        in_play: Sequence[int],
        shared: dict[Hashable, Need],
        spend: Callable[[], None],
    ) -> None:
        self.margin, self.in_play, self.shared, self.spend = margin, in_play, shared, spend
        self._margins: dict[Counts, frozenset[float]] = {}
        self._needs: dict[tuple[Counts, float], Need] = {}

    def margins(self, won: Counts, left: int) -> frozenset[float]:
        if won not in self._margins:
            self.spend()
            later = [self.margins(_plus_one(won, seat), left - 1) for seat in self.in_play if left]
            self._margins[won] = (
                frozenset().union(*later) if left else frozenset([self.margin(won)])
            )
        return self._margins[won]

    def need(self, won: Counts, left: int, goal: float) -> Need:
        """What it takes from here to end with a margin of `goal` or more."""
        if (won, goal) not in self._needs:
            self.spend()
            margins = self.margins(won, left)
            if not min(margins) < goal <= max(margins):
                return MET if goal <= min(margins) else MISSED
            after = tuple(
                self.need(_plus_one(won, seat), left - 1, goal) if seat in self.in_play else MISSED
                for seat in range(len(won))
            )
            self._needs[won, goal] = self.shared.setdefault(after, Need(after))
        return self._needs[won, goal]


def _plus_one(won: Counts, seat: int) -> Counts:
    return (*won[:seat], won[seat] + 1, *won[seat + 1 :])
