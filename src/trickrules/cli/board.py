"""A view, drawn as rows of coloured text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs
from rich.text import Text

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.offers import offers
from trickrules.cli.screen import Screen, two_columns
from trickrules.tricks import Contract, Details

Row = tuple[object, Text]


def show(screen: Screen, view: tr.View, *, in_full: bool = False, offer: bool = True) -> None:
    """Draw the table. Piles are only counted, unless `in_full`."""
    screen.console.rule(style="dim")
    if view.details is not None:
        screen.say(view.details, "bold")
    rows = [*_standing(screen, view), *_zones(screen, view, in_full)]
    if offer and view.legal_actions:
        rows.append((Line("you_may"), Text("\n").join(offers(screen, view.legal_actions))))
    grid = two_columns()
    for label, content in rows:
        words = screen.words(label)
        grid.add_row(Text(words[:1].upper() + words[1:] if _is_bare(label) else words), content)
    screen.draw(grid)


def _is_bare(label: object) -> bool:
    """Whether it starts with a zone's name, which may lack a capital, rather than a person's."""
    return isinstance(label, tr.ZoneView) and label.owner is None


def _standing(screen: Screen, view: tr.View) -> Iterator[Row]:
    yield Line("scores"), screen.text(Line("by_side", values=view.scores))
    if isinstance(target := getattr(view.rules, "target", None), int):
        yield Line("target"), Text(f"{target:,}")
    details = view.details
    # Without a contract, the status line names the trump.
    if isinstance(details, Details) and isinstance(details.contract, Contract):
        yield Line("trump"), screen.text(Line("trump_is", suit=details.trump))


def _zones(screen: Screen, view: tr.View, in_full: bool) -> Iterator[Row]:
    for zone in view.recap:
        yield Line("last", zone=screen.words(zone)), _cards(screen, zone, ())
    shown = [zone for zone in view.zones if zone.cards and (in_full or zone.layout != "pile")]
    counted = [zone for zone in view.zones if zone.count and zone not in shown]
    if isinstance(view.details, Details) and not in_full:  # The count of tricks says as much.
        counted = [zone for zone in counted if zone.name not in ("hand", "taken")]
    for _, group in groupby(counted, lambda zone: zone.name):
        zones = list(group)
        counts = tuple(Line("count", seat=zone.owner, count=zone.count) for zone in zones)
        yield attrs.evolve(zones[0], owner=None), screen.text(counts, "dim")
    for zone in counted:
        if zone.owner is None and len(zone.cards) == zone.count:  # Such as a discard pile.
            yield Line("top_of", zone=screen.words(zone)), _card(screen, zone.cards[-1])
    legal = [getattr(action, "card", None) for action in view.legal_actions]
    for zone in sorted(shown, key=lambda zone: _is_own(zone, view)):
        marked = legal if _is_played_from(zone, view) else ()
        yield _title(screen, zone, view), _cards(screen, zone, marked)


def _is_own(zone: tr.ZoneView, view: tr.View) -> bool:
    return view.seat is not None and zone.owner == view.seat


def _is_played_from(zone: tr.ZoneView, view: tr.View) -> bool:
    """Whether the legal cards are this zone's. In a trick game, they may be the dummy's."""
    if isinstance(view.details, Details) and view.details.to_play is not None:
        return (zone.name, zone.owner) == ("hand", view.details.to_play)
    return _is_own(zone, view)


def _title(screen: Screen, zone: tr.ZoneView, view: tr.View) -> object:
    if zone.name != "hand" or zone.owner is None:
        return zone
    if isinstance(view.details, Details) and zone.owner == view.details.dummy:
        return Line("dummy", zone=screen.words(zone))
    return Line("your_hand") if _is_own(zone, view) else zone


def _card(screen: Screen, card: tr.Card) -> Text:
    return screen.text(card, "red" if card.is_red else "")


def _cards(screen: Screen, zone: tr.ZoneView, legal: Sequence[object]) -> Text:
    """A zone's cards. The legal ones have brackets, which show without colour too."""
    words = []
    for place, card in enumerate(sorted(zone.cards) if zone.layout == "row" else zone.cards):
        word = _card(screen, card)
        if card in legal:
            word = Text.assemble("[", word, "]", style="bold")
        elif any(legal):
            word.stylize("dim")
        if zone.played_by:
            who = screen.words(Line("name", seat=zone.played_by[place]))
            word = Text.assemble((f"{who}: ", "dim"), word, "  ")
        words.append(word)
    if len(zone.cards) < zone.count:
        words.append(screen.text(Line("and_more", count=zone.count - len(zone.cards)), "dim"))
    return Text(" ").join(words)
