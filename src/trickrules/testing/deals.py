"""The check that each deal has a shuffle of its own."""

from __future__ import annotations

from itertools import islice

from trickrules import Card, Game
from trickrules.testing.chance import Shuffle, is_new_deal, shuffles_at
from trickrules.testing.replay import backwards, require
from trickrules.testing.table import layout, zones_of

LOOK_BACK = 4  # Shuffles. To look through a whole match at every deal would take quadratic time.


def deals_are_fresh(game: Game) -> None:
    """No deal repeats an earlier deck, and no reshuffle an earlier number."""
    if (before := game.previous) is None:
        return
    if shuffles := _used_at(game):
        earlier = filter(None, map(_used_at, backwards(before)))
        for kind, number in shuffles & set[Shuffle]().union(*islice(earlier, LOOK_BACK)):
            raise AssertionError(
                f"decks[{number}] is dealt again. Count the deals in the state, redeals too."
                if kind == "deck"
                else f"A second reshuffle is number {number}. Count them through the whole match."
            )
    elif game.scores != before.scores and (piles := _piles(game)) != _piles(before):
        require(
            len(piles) == 1 or piles != _piles(game.history()[0]),
            "The cards lie as they did in the first deal. Take the next of `decks` for each deal.",
        )


def _used_at(game: Game) -> set[Shuffle]:
    """The reshuffles of this step, and its decks if they were dealt."""
    taken = shuffles_at(game)
    return {shuffle for shuffle in taken if shuffle[0] == "pile" or is_new_deal(game)}


def _piles(game: Game) -> list[list[Card]]:
    """The cards that lie together, whoever has them, since the dealer may have moved on."""
    return sorted(filter(None, layout(zones_of(game)).values()))
