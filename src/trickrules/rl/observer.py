"""A view as numbers. Nothing here is given a game, so nothing hidden can get in."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickrules.core.actions import Action
from trickrules.core.rules import Rules
from trickrules.core.view import View
from trickrules.core.zones import ZoneView
from trickrules.errors import SetupError
from trickrules.rl.layout import COUNTS, PHASES, Layout, cards_of, suits_of
from trickrules.tricks import Details, Discard, PassCard, Play, TrickGame
from trickrules.tricks.contracts import declarer_of

# What `_write_terms` and `_write_history` read.
_TERMS = ("phase", "deal", "trump", "pass_offset", "dealer", "dummy", "contract", "sitting_out")
_lasting_details = attrgetter(*_TERMS, *COUNTS, "auction", "tricks")


class Numbering(dict[Action, int]):
    """The first place of each action in a list."""

    def __init__(self, actions: Sequence[Action] = ()) -> None:
        super().__init__((action, place) for place, action in reversed([*enumerate(actions)]))

    def __missing__(self, action: Action) -> int:
        raise SetupError(f"The game offers '{action}', but all_actions does not list it.")


class Observer:
    """It writes a view's facts with seat 0 first, and then turns the table to the viewer."""

    def __init__(self, rules: Rules, zones: Sequence[str], version: int) -> None:
        self._players, self._is_trick_game = rules.players, isinstance(rules, TrickGame)
        calls = [a for a in rules.all_actions if not isinstance(a, Play | Discard | PassCard)]
        self.layout = Layout(rules, len(calls), zones, version)
        self._calls, self._suits = Numbering(calls), suits_of(rules, version)
        self._column = {card.index: n for n, card in enumerate(cards_of(rules, version))}
        self._at = at = self.layout.starts
        self._rows = {name: at["other"] | at[name] for name in ("hand", "taken", "stock")}
        self._rows |= {name: at[f"zone {name}"] for name in zones}
        self._kept: tuple[object, NDArray[np.float32]] = None, self.layout.high

    def observe(self, view: View[Any], seat: int) -> NDArray[np.float32]:
        # In a trick game the hands and the trick come first, and change with every card.
        moving = self._players + 1 if self._is_trick_game else len(view.zones)
        entries, at = self._lasting(view, view.zones[moving:]).copy(), self._at
        out: Any = entries.data  # It sets one entry twice as quickly as the array does.
        out[at["seat"][None] + seat] = 1
        self._mark(out, "turn", [view.turn])
        for zone in view.zones[:moving]:
            self._write_zone(out, zone)
        if self._is_trick_game:
            self._mark(out, "to_play", [view.details.to_play])
            for name in ("passed", "received"):
                for card in getattr(view.details, name):
                    out[at[name][None] + self._column[card.index]] += 1
        if "side" in at:
            self._write_version_2(out, view.details, seat)
        own, end = seat * self.layout.block, self._players * self.layout.block
        return np.concatenate((entries[own:end], entries[:own], entries[end:]))

    def _lasting(self, view: View[Any], zones: Sequence[ZoneView]) -> NDArray[np.float32]:
        """Most entries are the same for every seat all through a trick, so the last are kept."""
        facts = view.scores, zones, self._is_trick_game and _lasting_details(view.details)
        known, entries = self._kept
        if facts != known:
            entries = np.zeros_like(entries)
            out: Any = entries.data
            for seat, score in enumerate(view.scores):
                out[self._at["scores"][seat]] = score
            for zone in zones:
                self._write_zone(out, zone)
            if self._is_trick_game:
                self._write_terms(out, view.details)
                self._write_history(out, view.details)
            self._kept = facts, entries  # They never change now, so threads may share them.
        return entries

    def _mark(self, out: Any, part: str, seats: Iterable[int | None]) -> None:
        for seat in seats:
            if seat is not None:
                out[self._at[part][seat]] = 1

    def _write_zone(self, out: Any, zone: ZoneView) -> None:
        at, column, cards, rows = self._at, self._column, zone.cards, self._rows.get(zone.name)
        if not rows and zone.name == "trick" and len(zone.played_by) == len(cards) > 0:
            self._mark(out, "leader", zone.played_by[:1])
            for seat, card in zip(zone.played_by, cards, strict=True):
                out[at["trick"][seat] + column[card.index]] += 1
                out[at["trick"][seat] + len(column)] += 1
        elif zone.count:
            row = (rows or at["other"])[zone.owner]
            out[row + len(column)] += zone.count
            for card in cards:
                out[row + column[card.index]] += 1
            if zone.layout == "pile" and zone.name != "taken" and len(cards) == zone.count:
                out[at["top"][None] + column[cards[-1].index]] = 1

    def _write_terms(self, out: Any, details: Details[Any]) -> None:
        at = self._at
        out[at["phase"][None] + PHASES.index(details.phase)] = 1
        out[at["deal"][None]] = details.deal
        if details.trump:
            out[at["trump"][None] + self._suits.index(details.trump)] = 1
        out[at["pass_offset"][None]] = details.pass_offset % self._players
        self._mark(out, "dealer", [details.dealer])
        self._mark(out, "dummy", [details.dummy])
        self._mark(out, "declarer", [declarer_of(details.contract)])
        self._mark(out, "sitting_out", details.sitting_out)
        for name in COUNTS:
            for seat, number in enumerate(getattr(details, name)):
                out[at[name][seat]] = number or 0

    def _write_history(self, out: Any, details: Details[Any]) -> None:
        at, column = self._at, self._column
        for order, called in enumerate(details.auction, start=1):
            number = self._calls[called.call]
            out[at["calls"][called.seat] + number] += 1
            out[at["call_order"][called.seat] + number] = order
        played, play_order = at["played"], at["play_order"][None]
        for order, trick in enumerate(details.tricks, start=1):
            for seat, card in zip(trick.played_by, trick.cards, strict=True):
                out[played[seat] + column[card.index]] += 1
                out[play_order + column[card.index]] = order

    def _write_version_2(self, out: Any, details: Details[Any], viewer: int) -> None:
        for name, member in (("side", viewer), ("with_declarer", declarer_of(details.contract))):
            self._mark(out, name, next((side for side in details.sides if member in side), ()))
        if isinstance(listed := getattr(details, "vulnerable", ()), tuple):  # Few games have it.
            self._mark(out, "vulnerable", [seat for seat in range(self._players) if seat in listed])
        if details.sealed_call is not None:
            out[self._at["sealed_call"][None] + self._calls[details.sealed_call]] = 1
