"""The actions and states of Hearts."""

import attrs

import trickrules as tr
from trickrules.tricks import CardPlay, Trick

# Where the cards go in each deal, and how many seats clockwise that is.
DIRECTIONS = (("left", 1), ("right", 3), ("across", 2), ("nowhere", 0))


@attrs.frozen
class PassCard(tr.Action):
    card: tr.Card

    def __str__(self) -> str:
        return f"pass {self.card}"


@attrs.frozen
class Deal:
    number: int
    scores: tuple[int, ...]
    last_trick: Trick | None  # Of the deal before.

    @property
    def direction(self) -> str:
        return DIRECTIONS[self.number % 4][0]

    def giver(self, seat: int) -> int:
        """Who passes cards to this seat."""
        return (seat - DIRECTIONS[self.number % 4][1]) % 4


@attrs.frozen
class Passing:
    """At a real table all pass at once. Here they take turns, and nobody looks until all have."""

    deal: Deal
    passed: tuple[tr.Cards, ...]
    hands: tuple[tr.Cards, ...]

    @property
    def turn(self) -> int:
        return sum(map(len, self.passed)) // 3

    @property
    def play(self) -> CardPlay:
        """The table as it lies, with no card played."""
        return CardPlay.start(self.hands, self.turn)


@attrs.frozen
class Playing:
    """The match is over when the cards run out and no new deal follows."""

    deal: Deal
    passed: tuple[tr.Cards, ...]
    play: CardPlay


State = Passing | Playing
