"""Short cuts down the chain of earlier games, so that nothing has to recurse through all of it.

They are the links of a Fenwick tree: from step n to n with its lowest bit cleared.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from trickrules.game import Game

STRIDE = 32  # Only every so many games keeps a short cut, which makes a step no slower.


def short_cut(game: Game[Any]) -> Game[Any]:
    """The earlier game for this one to hold on to.

    Freeing a game frees the one before from inside the same call, and some Pythons overflow their
    stack that way. A game that is still held ends that descent, and is let go only afterwards.
    """
    target = game._step & (game._step - 1)
    for _ in range(STRIDE):
        if (before := game._previous) is None:  # A sample begins at any step.
            return game
        game = before
    while game._step > target and game._previous is not None:
        game = game._short_cut
    return game


def stepping_stones(game: Game[Any]) -> list[Game[Any]]:
    """A few earlier games, oldest first, and last of all the one before.

    Pickled in this order, each finds most of its own past written already. So `pickle` stays
    shallow, and writes each game once, however many of a match's games it is given.
    """
    stones: list[Game[Any]] = []
    earlier, span = game._previous, game._step & -game._step
    while earlier is not None and (distance := game._step - earlier._step) <= span:
        if distance.bit_count() == 1:
            stones.append(earlier)
        earlier = earlier._previous
    return stones[::-1]
