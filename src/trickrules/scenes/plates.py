"""The name plates, and the two grids: the auction and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from trickrules.core.rules import sides_of
from trickrules.core.view import View
from trickrules.scenes.facts import seat_facts, side_of
from trickrules.scenes.parts import Grid, Plate
from trickrules.scenes.words import Words
from trickrules.tricks.details import Details


def plates(
    view: View[Any], words: Words, facts: dict[str, Any], gains: Sequence[int] | None
) -> Iterator[Plate]:
    """`gains` are the points of the deal that has just been scored, if one has."""
    for seat, score in enumerate(view.scores):
        role = "you" if seat == view.seat else "partner"
        notes = words.every("plate", seat_facts(view, facts, seat))
        yield Plate(
            seat=seat,
            name=words.entry("name", seat=seat),
            role=words.entry(role) if seat in side_of(view, view.seat) else "",
            score=words.entry("score", score=score),
            gain="" if gains is None else _signed(words.entry("figure", score=gains[seat])),
            notes=notes
            if isinstance(view.details, Details)
            else notes + _counts(view, seat, words),
            is_to_act=seat == view.turn,
            is_leading=min(view.scores) < score == max(view.scores),
        )


def _signed(figure: str) -> str:
    return f"+{figure}" if figure.isdecimal() and int(figure) else figure


def _counts(view: View[Any], seat: int, words: Words) -> tuple[str, ...]:
    """In a game without tricks, players watch how many cards each of them has."""
    zones = [each for each in view.zones if each.owner == seat and each.layout != "cross"]
    return tuple(
        words.entry("count", zone=attrs.evolve(zone, owner=None), count=zone.count)
        for zone in zones
        if zone.count
    )


def auction_grid(view: View[Any], words: Words) -> Grid | None:
    """A column for each seat, from the first to call. Read in rows, the calls are in order."""
    if not (isinstance(view.details, Details) and (auction := view.details.auction)):
        return None
    players = len(view.scores)
    seats, cells = [(auction[0].seat + n) % players for n in range(players)], list[str]()
    for called in auction:
        cells += [""] * ((seats.index(called.seat) - len(cells)) % players)
        cells.append(words.of_class("short", called.call) or words.say(called.call))
    cells += [""] * (-len(cells) % players)
    return Grid(
        title=words.entry("calls"),
        columns=tuple([words.entry("name", seat=seat) for seat in seats]),
        rows=tuple([tuple(cells[at : at + players]) for at in range(0, len(cells), players)]),
    )


def score_sheet(view: View[Any], words: Words, deals: Sequence[tuple[int, Sequence[int]]]) -> Grid:
    """A row for each scored deal, given with its number, and then one for the totals."""
    sides = sides_of(view.rules)  # Partners each carry their side's score, so it has one column.

    def figures(by_seat: Sequence[int]) -> list[str]:
        return [words.entry("figure", score=by_seat[seat]) for seat, *_ in sides]

    rows = [(str(number), *figures(points)) for number, points in deals]
    return Grid(
        title=words.entry("sheet"),
        columns=("", *[words.entry("side", seats=side) for side in sides]),
        rows=(*rows, (words.entry("total"), *figures(view.scores))),
    )
