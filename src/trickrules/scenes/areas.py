"""Each zone's title, its place on the table, and the order of its cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from trickrules.core.view import View
from trickrules.core.zones import ZoneView
from trickrules.scenes.hands import sorted_hand
from trickrules.scenes.parts import Area, Place
from trickrules.scenes.words import Words
from trickrules.tricks.details import Details
from trickrules.tricks.ranking import Ranking


class Areas:
    """Makes the areas of one view."""

    def __init__(
        self, view: View[Any], ranking: Ranking, words: Words, facts: dict[str, Any]
    ) -> None:
        self.view, self.ranking, self.words, self.facts = view, ranking, words, facts
        self.to_play = view.details.to_play if isinstance(view.details, Details) else None
        self.has_hands = any(zone.name == "hand" for zone in view.zones)
        laid_out = [zone for zone in view.zones if _is_laid_out(zone)]
        is_in_use = self.to_play is not None or any(zone.count for zone in laid_out)
        self.is_middle_free = not (laid_out and is_in_use)

    def of(self, zone: ZoneView, *, is_recap: bool = False) -> Area:
        """`is_recap` is for a zone of the last trick or round."""
        place = self._place(zone)
        is_hand = zone.layout == "row" and (zone.name == "hand" or place == "hand")
        groups = sorted_hand(zone.cards, self.ranking) if is_hand else (zone.cards,)
        own_labels: Mapping[object, object] = {}
        if is_recap:
            own_labels = getattr(self.view.details, "recap_labels", {})
        labels = [self.words.say(own_labels.get(card, "")) for card in sum(groups, ())]
        if zone.played_by and labels:
            labels[0] = labels[0] or self.words.entry("led")
        return Area(
            name=zone.name,
            owner=zone.owner,
            layout=zone.layout,
            played_by=zone.played_by,
            title=self._title(zone),
            place=place,
            count=zone.count,
            groups=tuple(filter(None, groups)),
            labels=tuple(labels),
            caption=self.words.say(own_labels.get(zone.name, "")),
            is_played_from=not is_recap and self._is_played_from(zone, place),
        )

    def of_recap(self, zone: ZoneView) -> Area:
        area = self.of(zone, is_recap=True)
        return attrs.evolve(area, title=self.words.entry("just_played", zone=area.title))

    def _place(self, zone: ZoneView) -> Place:
        if _is_laid_out(zone):
            return "felt"
        if not zone.count:
            return "counted"
        if zone.owner is None:
            return "middle" if self.is_middle_free else "aside"
        is_a_hand = zone.name == "hand" if self.has_hands else zone.layout == "row"
        if is_a_hand and len(zone.cards) == zone.count:
            return "hand"
        return "aside" if zone.cards and zone.name != "taken" else "counted"

    def _is_played_from(self, zone: ZoneView, place: Place) -> bool:
        """In a trick game, that may be the dummy's hand."""
        if place != "hand" or self.view.seat is None:
            return False
        if not isinstance(self.view.details, Details):
            return bool(self.view.legal_actions) or zone.owner == self.view.seat
        is_choosing = self.view.legal_actions and self.to_play is not None
        return zone.owner == (self.to_play if is_choosing else self.view.seat)

    def _title(self, zone: ZoneView) -> str:
        title = self.words.choice("titles", zone.name, self.facts) or self.words.say(zone)
        if (zone.name, zone.layout) == ("hand", "row") and zone.owner is not None:
            if zone.owner == self.facts.get("dummy"):
                title = self.words.entry("dummys_hand", zone=title)
            elif zone.owner == self.view.seat:
                title = self.words.entry("your_hand")
        if zone.layout == "row" and 0 < len(zone.cards) < zone.count:
            return self.words.entry("part_of", zone=title, known=len(zone.cards), count=zone.count)
        return title


def _is_laid_out(zone: ZoneView) -> bool:
    """A trick that does not say who played each card can only be shown as a row."""
    return zone.layout == "cross" or (zone.layout == "trick" and len(zone.played_by) == zone.count)
