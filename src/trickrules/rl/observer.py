"""A view as numbers. Nothing here is given a game, so nothing hidden can get in."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from trickrules.rl.layout import CARDS, PHASES, SUITS, ZONE, Layout
from trickrules.rl.numbering import Numbering
from trickrules.rules import Rules
from trickrules.tricks import Called, Contract, Details, Discard, PassCard, Trick, TrickGame
from trickrules.view import View

if TYPE_CHECKING:
    # NumPy takes several times as long to set one entry.
    Entries: TypeAlias = array[float]


class Observer:
    """It writes a view's facts with seat 0 first, and then turns the table to the viewer."""

    def __init__(self, rules: Rules, zones: Sequence[str]) -> None:
        self._players, self._is_trick_game = rules.players, isinstance(rules, TrickGame)
        said = (*rules.all_calls, *rules.all_declarations) if isinstance(rules, TrickGame) else ()
        self._calls = Numbering(call for call in said if not isinstance(call, Discard | PassCard))
        self.layout = Layout(rules, len(self._calls.actions), zones)
        self._at = at = {name: part.start for name, part in self.layout.slices.items()}

        owners = list(enumerate([*range(rules.players), None]))
        self._other_rows = {owner: at["other"] + row * ZONE for row, owner in owners}
        self._rows: dict[tuple[str, int | None], int] = {("stock", None): at["stock"]}
        for name in ("hand", "taken"):
            self._rows |= {(name, owner): at[name] + row * ZONE for row, owner in owners[:-1]}
        for name in zones:
            self._rows |= {(name, owner): at[f"zone {name}"] + row * ZONE for row, owner in owners}

        self._blank = array("f", [0]) * len(self.layout.high)
        self._latest: tuple[tuple[Called, ...], tuple[Trick, ...], Entries] = (), (), self._blank

    def observe(self, view: View[Any], seat: int) -> NDArray[np.float32]:
        at = self._at
        if self._is_trick_game:
            out = self._history(view.details)[:]
            self._write_details(out, view.details, seat)
        else:
            out = self._blank[:]
        out[at["seat"] + seat] = 1
        if view.turn is not None:
            out[at["turn"] + view.turn] = 1
        for place, score in enumerate(view.scores, at["scores"]):
            out[place] = score
        self._write_zones(out, view)
        return np.frombuffer(out, np.float32)[self.layout.turned[seat]]

    def _write_zones(self, out: Entries, view: View[Any]) -> None:
        at, rows = self._at, self._rows
        for zone in view.zones:
            if not zone.count:
                continue
            row = rows.get((zone.name, zone.owner))
            if row is None and zone.name == "trick" and len(zone.played_by) == len(zone.cards) > 0:
                out[at["leader"] + zone.played_by[0]] = 1
                for seat, card in zip(zone.played_by, zone.cards, strict=True):
                    row = at["trick"] + seat * ZONE
                    out[row + card.index] += 1
                    out[row + CARDS] += 1
                continue
            if row is None:
                row = self._other_rows[zone.owner]
            out[row + CARDS] += zone.count
            for card in zone.cards:
                out[row + card.index] += 1
            if zone.layout == "pile" and zone.name != "taken" and len(zone.cards) == zone.count:
                out[at["top"] + zone.cards[-1].index] = 1

    def _write_details(self, out: Entries, details: Details[Any], seat: int) -> None:
        at = self._at
        out[at["phase"] + PHASES.index(details.phase)] = 1
        out[at["deal"]] = details.deal
        if details.trump:
            out[at["trump"] + SUITS.index(details.trump)] = 1
        out[at["dealer"] + details.dealer] = 1
        for side in details.sides:
            for partner in side if seat in side else ():
                out[at["side"] + partner] = 1
        if isinstance(details.contract, Contract):
            out[at["declarer"] + details.contract.declarer] = 1
        if details.to_play is not None:
            out[at["to_play"] + details.to_play] = 1
        if details.dummy is not None:
            out[at["dummy"] + details.dummy] = 1
        for absent in details.sitting_out:
            out[at["sitting_out"] + absent] = 1
        if details.pass_offset:
            out[at["pass_to"] + (seat + details.pass_offset) % self._players] = 1
        for name in ("bids", "tricks_won", "points", "bonus", "carry"):
            if any(numbers := getattr(details, name)):
                for place, number in enumerate(numbers, at[name]):
                    out[place] = number or 0
        for card in details.passed:
            out[at["passed"] + card.index] += 1
        for card in details.received:
            out[at["received"] + card.index] += 1

    def _history(self, details: Details[Any]) -> Entries:
        """The calls and the finished tricks, which are public and only grow during a deal.

        So the latest result is kept, and if this view goes on from it, only the rest is written.
        """
        auction, tricks, at = details.auction, details.tricks, self._at
        old_auction, old_tricks, out = self._latest
        if auction is old_auction and tricks is old_tricks:
            return out
        if auction[: len(old_auction)] != old_auction or tricks[: len(old_tricks)] != old_tricks:
            old_auction, old_tricks, out = (), (), self._blank
        out = out[:]
        for order, called in enumerate(auction[len(old_auction) :], len(old_auction) + 1):
            [number] = self._calls.numbers([called.call])
            place = called.seat * len(self._calls.actions) + number
            out[at["calls"] + place] += 1
            out[at["call_order"] + place] = order
        for order, trick in enumerate(tricks[len(old_tricks) :], len(old_tricks) + 1):
            for seat, card in zip(trick.played_by, trick.cards, strict=True):
                out[at["played"] + seat * CARDS + card.index] += 1
                out[at["play_order"] + card.index] = order
        self._latest = auction, tricks, out
        return out
