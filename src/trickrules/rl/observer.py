"""A view as numbers: a block for each seat, and then one for the table.

Nothing here is given a game, so nothing hidden can get in. Trained models depend on the layout, so
any change to it is a new version beside the old.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickrules import PACK_54, Action, Cards, Rules, SetupError, Suit, View, ZoneView
from trickrules.core.cards import in_order
from trickrules.tricks import Details, Discard, PassCard, Play, TrickGame
from trickrules.tricks.contracts import declarer_of

PHASES = ("auction", "passing", "discard", "play", "over")
COUNTS = ("bids", "tricks_won", "points", "bonus", "carry")  # Details with a number for each seat.
ANY = float(np.finfo(np.float32).max)


class Part(NamedTuple):
    """A named row of entries, which each seat has, or the table, or both."""

    name: str
    of: Literal["seats", "table", "both"]
    highs: Sequence[float]  # The largest value of each entry.
    low: float = 0


def versions_for(rules: Rules) -> tuple[int, ...]:
    """The layouts that can hold a game, oldest first. Version 1 has only the standard cards."""
    return (1, 2) if set(rules.pack) <= set(PACK_54) else (2,)


def cards_of(rules: Rules, version: int) -> Cards:
    """The cards that have an entry in each row, in order."""
    return PACK_54 if version == 1 else in_order(set(rules.pack))


def suits_of(rules: Rules, version: int) -> tuple[object, ...]:
    """The suits that have an entry: the standard four, and then any of the game's own."""
    in_the_pack = (card.suit for card in cards_of(rules, version) if card.suit)
    return tuple(dict.fromkeys([*Suit, *in_the_pack]))


def parts_of(rules: Rules, calls: int, zones: Sequence[str], version: int) -> Iterator[Part]:
    """The parts in order. They depend on the number of seats and of calls, and never on a deal."""
    width = len(cards_of(rules, version))
    cards = [max(Counter(rules.pack).values(), default=1)] * width
    zone = [*cards, len(rules.pack)]  # The known copies of each card, and how many cards lie there.
    flag, count = [1], [ANY]

    yield Part("turn", "seats", flag)
    yield Part("scores", "seats", count, low=-ANY)
    yield from (Part(name, "seats", zone) for name in ("hand", "taken", "trick"))
    yield Part("leader", "seats", flag)
    yield Part("seat", "table", flag * rules.players)
    yield Part("stock", "table", zone)
    yield Part("top", "table", flag * width)
    yield Part("other", "both", zone)
    if isinstance(rules, TrickGame):
        roles = ("dealer", "declarer", "to_play", "dummy", "sitting_out")
        yield from (Part(name, "seats", flag) for name in roles)
        yield from (Part(name, "seats", count, low=-ANY) for name in COUNTS)
        yield from (Part(name, "seats", count * calls) for name in ("calls", "call_order"))
        yield Part("played", "seats", cards)
        yield Part("play_order", "table", count * width)
        yield Part("phase", "table", flag * len(PHASES))
        yield Part("deal", "table", count)
        yield Part("trump", "table", flag * len(suits_of(rules, version)))
        yield Part("pass_offset", "table", [rules.players])
        yield from (Part(name, "table", cards) for name in ("passed", "received"))
        if version > 1:
            for name in ("side", "with_declarer", "vulnerable"):
                yield Part(name, "seats", flag)
            yield Part("sealed_call", "table", flag * calls)
    yield from (Part(f"zone {name}", "both", zone) for name in zones)


class Layout:
    """The parts laid end to end.

    Attributes:
        starts: Where each part's row begins for each seat, and under `None` for the table.
        block: The length of a seat's block.
        low: The least that each entry can be.
        high: The most.
    """

    def __init__(self, rules: Rules, calls: int, zones: Sequence[str], version: int) -> None:
        self._parts = parts = [*parts_of(rules, calls, zones, version)]
        self.starts: dict[str, dict[int | None, int]] = {part.name: {} for part in parts}
        self.block = sum(len(part.highs) for part in parts if part.of != "table")
        low: list[float] = []
        high: list[float] = []
        for owner in (*range(rules.players), None):
            for part in parts:
                if part.of in ("both", "table" if owner is None else "seats"):
                    self.starts[part.name][owner] = len(high)
                    high += part.highs
                    low += [part.low] * len(part.highs)
        self.low, self.high = np.array(low, np.float32), np.array(high, np.float32)

    def places(self) -> dict[str, NDArray[np.intp]]:
        """The indices of each part, with a row for each of its owners."""
        return {
            part.name: np.add.outer([*self.starts[part.name].values()], np.arange(len(part.highs)))
            for part in self._parts
        }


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

    def observe(self, view: View[Any], seat: int) -> NDArray[np.float32]:
        entries, at = np.zeros_like(self.layout.high), self._at
        out: Any = entries.data  # It sets one entry twice as quickly as the array does.
        out[at["seat"][None] + seat] = 1
        self._mark(out, "turn", [view.turn])
        for each, score in enumerate(view.scores):
            out[at["scores"][each]] = score
        for zone in view.zones:
            self._write_zone(out, zone)
        if self._is_trick_game:
            self._write_details(out, view.details)
            self._write_history(out, view.details)
        if "side" in at:
            self._write_version_2(out, view.details, seat)
        own, end = seat * self.layout.block, self._players * self.layout.block
        return np.concatenate((entries[own:end], entries[:own], entries[end:]))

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

    def _write_details(self, out: Any, details: Details[Any]) -> None:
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
        self._mark(out, "to_play", [details.to_play])
        for name in ("passed", "received"):
            for card in getattr(details, name):
                out[at[name][None] + self._column[card.index]] += 1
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
