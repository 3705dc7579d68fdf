"""The state of a match: a round lies dealt, or all have been played."""

from typing import TypeAlias

import attrs

from trickrules import Cards


@attrs.frozen
class Dealt:
    """The arms lie face down, and the dealer is to lay the centre.

    Attributes:
        round: Its number, from 0, which is also its deck's.
        scores: The running totals, by seat.
        deck: The hands in seat order, and then the stock.
        shown: The cards of the round before in the same order, down to its centre's last card.
    """

    round: int
    scores: tuple[int, ...]
    deck: Cards
    shown: Cards


@attrs.frozen
class Finished:
    """The last round has been scored and the cards are gathered in. `shown` is as in `Dealt`."""

    scores: tuple[int, ...]
    shown: Cards


State: TypeAlias = Dealt | Finished
