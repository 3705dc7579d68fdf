"""A view as numbers. Nothing here is given a game, so nothing hidden can get in."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from trickrules.core.rules import Rules
from trickrules.core.view import View
from trickrules.core.zones import ZoneView
from trickrules.rl.layout import COUNTS, PHASES, Layout, cards_of, suits_of
from trickrules.rl.numbering import Numbering
from trickrules.tricks import Called, Details, Discard, PassCard, Play, Trick, TrickGame
from trickrules.tricks.contracts import declarer_of

if TYPE_CHECKING:
    # NumPy, or the array itself, takes twice as long to set one entry.
    Entries: TypeAlias = memoryview[float]

_entries = cast("Callable[[array[float]], Entries]", memoryview)
_FLOAT32 = np.dtype(np.float32)

# The details that `_write_terms` reads, and all of those that stay the same through a trick.
_TERMS = ("phase", "deal", "trump", "pass_offset", "dealer", "contract", "dummy", "sitting_out")
_terms, _lasting_facts = attrgetter(*_TERMS), attrgetter("tricks", "auction", *COUNTS, *_TERMS)


class Observer:
    """It writes a view's facts with seat 0 first, and then turns the table to the viewer.

    Most facts of a trick game are the same for every seat all through a trick, so their entries
    are kept from one view to the next. What is kept never changes, so threads may share it.
    """

    def __init__(self, rules: Rules, zones: Sequence[str], version: int) -> None:
        self._players, self._is_trick_game = rules.players, isinstance(rules, TrickGame)
        of_cards = Play | Discard | PassCard
        self._calls = Numbering(a for a in rules.all_actions if not isinstance(a, of_cards))
        self.layout = Layout(rules, len(self._calls.actions), zones, version)
        self._column = {card.index: n for n, card in enumerate(cards_of(rules, version))}
        self._suits, self._version = suits_of(rules, version), version
        self._at = at = self.layout.starts
        self._rows = {name: at["other"] | at[name] for name in ("hand", "taken", "stock")}
        self._rows |= {name: at[f"zone {name}"] for name in zones}
        self._blank = array("f", [0]) * len(self.layout.high)
        self._lasting: tuple[object, array[float]] = None, self._blank
        self._so_far: tuple[object, tuple[Trick, ...], tuple[Called, ...], array[float]]
        self._so_far = None, (), (), self._blank

    def observe(self, view: View[Any], seat: int) -> NDArray[np.float32]:
        at, block = self._at, self.layout.block
        if self._is_trick_game:
            out = self._of_a_trick_game(view)
            if self._version > 1:
                self._write_version_2(out, view.details, seat)
        else:
            out = _entries(self._blank[:])
            self._write_numbers(out, "scores", view.scores)
            self._write_zones(out, view.zones)
        out[at["seat"][None] + seat] = 1.0
        if view.turn is not None:
            out[at["turn"][view.turn]] = 1.0
        own, end = seat * block, self._players * block
        return np.frombuffer(bytearray().join((out[own:end], out[:own], out[end:])), _FLOAT32)

    def _of_a_trick_game(self, view: View[Any]) -> Entries:
        at, column, details, zones = self._at, self._column, view.details, view.zones
        # The hands and the trick come first, and change with every card.
        moving, resting = zones[: self._players + 1], zones[self._players + 1 :]
        facts = _lasting_facts(details), view.scores, resting
        known, lasting = self._lasting
        if facts != known:
            lasting = self._with_history(details)
            out = _entries(lasting)
            for name in COUNTS:
                if any(numbers := getattr(details, name)):
                    self._write_numbers(out, name, numbers)
            if any(view.scores):
                self._write_numbers(out, "scores", view.scores)
            self._write_zones(out, resting)
            self._lasting = facts, lasting
        out = _entries(lasting[:])
        self._write_zones(out, moving)
        if details.to_play is not None:
            out[at["to_play"][details.to_play]] = 1.0
        for card in details.passed:
            out[at["passed"][None] + column[card.index]] += 1.0
        for card in details.received:
            out[at["received"][None] + column[card.index]] += 1.0
        return out

    def _write_version_2(self, out: Entries, details: Details[Any], viewer: int) -> None:
        at = self._at
        for name, member in (("side", viewer), ("with_declarer", declarer_of(details.contract))):
            for seat in next((side for side in details.sides if member in side), ()):
                out[at[name][seat]] = 1.0
        vulnerable = getattr(details, "vulnerable", ())  # Only some games' details have it.
        for seat in range(self._players) if isinstance(vulnerable, tuple) else ():
            out[at["vulnerable"][seat]] = seat in vulnerable
        if details.sealed_call is not None:
            out[at["sealed_call"][None] + self._calls.number(details.sealed_call)] = 1.0

    def _write_zones(self, out: Entries, zones: Iterable[ZoneView]) -> None:
        at, column = self._at, self._column
        for zone in zones:
            if not zone.count:
                continue
            cards, rows = zone.cards, self._rows.get(zone.name)
            if not rows and zone.name == "trick" and len(zone.played_by) == len(cards) > 0:
                out[at["leader"][zone.played_by[0]]] = 1.0
                for place, seat in enumerate(zone.played_by):
                    row = at["trick"][seat]
                    out[row + column[cards[place].index]] += 1.0
                    out[row + len(column)] += 1.0
                continue
            row = (rows or at["other"])[zone.owner]
            out[row + len(column)] += zone.count
            for card in cards:
                out[row + column[card.index]] += 1.0
            if zone.layout == "pile" and zone.name != "taken" and len(cards) == zone.count:
                out[at["top"][None] + column[cards[-1].index]] = 1.0

    def _write_numbers(self, out: Entries, name: str, by_seat: Sequence[int | None]) -> None:
        place = self._at[name][0]
        for number in by_seat:
            if number:
                out[place] = number
            place += self.layout.block

    def _with_history(self, details: Details[Any]) -> array[float]:
        """New entries with the terms, calls and finished tricks. In a deal, the last two grow."""
        at, terms, tricks, auction = self._at, _terms(details), details.tricks, details.auction
        column, (old_terms, old_tricks, old_auction, so_far) = self._column, self._so_far
        told = terms, tricks[: len(old_tricks)], auction[: len(old_auction)]
        if told == (old_terms, old_tricks, old_auction):
            out = _entries(so_far := so_far[:])
        else:
            out, old_tricks, old_auction = _entries(so_far := self._blank[:]), (), ()
            self._write_terms(out, details)
        for order in range(len(old_auction), len(auction)):
            seat, number = auction[order].seat, self._calls.number(auction[order].call)
            out[at["calls"][seat] + number] += 1.0
            out[at["call_order"][seat] + number] = order + 1
        for order in range(len(old_tricks), len(tricks)):
            trick, played, play_order = tricks[order], at["played"], at["play_order"][None]
            for place, card in enumerate(trick.cards):
                out[played[trick.played_by[place]] + column[card.index]] += 1.0
                out[play_order + column[card.index]] = order + 1
        self._so_far = terms, tricks, auction, so_far
        return so_far[:]

    def _write_terms(self, out: Entries, details: Details[Any]) -> None:
        at = self._at
        out[at["phase"][None] + PHASES.index(details.phase)] = 1.0
        out[at["deal"][None]] = details.deal
        if details.trump:
            out[at["trump"][None] + self._suits.index(details.trump)] = 1.0
        out[at["pass_offset"][None]] = details.pass_offset % self._players
        out[at["dealer"][details.dealer]] = 1.0
        if (declarer := declarer_of(details.contract)) is not None:
            out[at["declarer"][declarer]] = 1.0
        if details.dummy is not None:
            out[at["dummy"][details.dummy]] = 1.0
        for seat in details.sitting_out:
            out[at["sitting_out"][seat]] = 1.0
