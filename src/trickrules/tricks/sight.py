"""A short cut to the views of a deal in which each hand is known to its owner alone.

Most of a view is the same for every seat, all through a trick, so that part is made once. A test
holds the result to the long way round, through `zones`, `recap` and `details`.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from trickrules._masks import cards_of
from trickrules._quick import changer
from trickrules.rules import _sides
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.details import Details, details_of
from trickrules.tricks.states import Bidding
from trickrules.tricks.table import has_stock, piles_of
from trickrules.zones import ZoneView, _new_zone_view, face_up, seen_from

if TYPE_CHECKING:
    from trickrules.rules import _Sight
    from trickrules.tricks.course import Book
    from trickrules.tricks.states import State

_other_details = changer(Details)


@cache
def _face_down(seat: int, count: int) -> ZoneView:
    return ZoneView("hand", seat, "row", count, (), ())


@cache
def _none_taken(players: int) -> tuple[ZoneView, ...]:
    return tuple(ZoneView("taken", seat, "pile", 0, (), ()) for seat in range(players))


class Shared:
    """What all the views of one phase of a deal have in common, kept up a trick at a time."""

    __slots__ = ("details", "finished", "kind", "piles", "recap", "rules", "taken")

    def __init__(self, rules: Book, state: State[Any], play: CardPlay, earlier: Shared | None):
        self.rules, self.kind, self.finished = rules, type(state), play._finished
        self.details: Details[Any]
        self.piles: tuple[ZoneView, ...]
        self.taken: list[ZoneView]
        if earlier and earlier.is_for(rules, state) and self._follows(earlier):
            trick, old = self.finished[-1], earlier.taken[self.finished[-1].winner]
            cards = old.cards + trick.cards
            self.piles, self.taken = earlier.piles, earlier.taken.copy()
            self.taken[trick.winner] = _new_zone_view(
                "taken", old.owner, "pile", len(cards), cards, ()
            )
            points = play.points if play.terms.ranking.points else earlier.details.points
            self.details = _other_details(
                earlier.details, tricks=self.finished, tricks_won=play.tricks_won, points=points
            )
        else:
            piles = piles_of(state.deal, is_passing=False, has_stock=has_stock(rules, state.deal))
            self.piles = tuple([seen_from(None, zone) for zone in piles])
            taken = map(face_up, play._taken_zones())
            self.taken = [*(_none_taken(rules.players) if self.kind is Bidding else taken)]
            self.details = details_of(state, play, _sides(rules), None)
        last = self.finished[-1] if self.finished else state.deal._last_trick
        self.recap = (face_up(last.zone()),) if last else ()

    def is_for(self, rules: Book, state: State[Any]) -> bool:
        return self.rules is rules and self.kind is type(state)

    def _follows(self, earlier: Shared) -> bool:
        return bool(self.finished) and self.finished[:-1] == earlier.finished


def _shared(rules: Book, state: State[Any], play: CardPlay) -> Shared:
    shared: Shared | None = play._setting.memo
    if not (shared and shared.finished is play._finished and shared.is_for(rules, state)):
        shared = play._setting.memo = Shared(rules, state, play, shared)
    return shared


def details_in_play(rules: Book, state: State[Any], play: CardPlay) -> Details[Any]:
    """The standard details, which are the same for every seat unless cards were passed."""
    details: Details[Any] = _other_details(_shared(rules, state, play).details, to_play=play._turn)
    return details


def look(
    rules: Book, state: State[Any], play: CardPlay, seat: int | None, standard: object
) -> _Sight:
    """The zones, recap and details of a seat's view. `standard` is `TrickGame.details`."""
    shared = _shared(rules, state, play)
    zones, dummy, trick = [], play._open_hand, play._trick
    for owner, hand in enumerate(play._hands):
        if owner == seat or owner == dummy:  # noqa: SIM109
            cards = cards_of(hand)
            zones.append(_new_zone_view("hand", owner, "row", len(cards), cards, ()))
        else:
            zones.append(_face_down(owner, hand.bit_count()))
    zones.append(_new_zone_view("trick", None, "trick", len(trick), trick, play._played_by))
    if type(rules).details is not standard:
        details = rules.details(state, seat)
    elif (details := shared.details).to_play is not None:
        details = _other_details(details, to_play=play._turn)
    return (*zones, *shared.taken, *shared.piles), shared.recap, details
