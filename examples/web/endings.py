"""The moment that a game skips: a trick or deal is over, and its cards have not been gathered."""

from collections import Counter
from itertools import takewhile

import attrs

import trickrules as tr
from trickrules.tricks import CardPlayed, Details, Playing


def closing_view(game: tr.Game, seat: int | None, *, is_scored: bool) -> tr.View | None:
    """The table as the last action left it, if that action also cleared it.

    It is made of what the seat saw just before, and of what everyone has been shown since.
    """
    if game.previous is None:
        return None
    before, after = game.previous.view(seat), game.view(seat)
    recap = after.recap if after.recap != before.recap else ()
    if not recap and game.is_over:
        return after
    if not (recap or is_scored):
        return None
    played = [event for event in game.events(seat) if isinstance(event, CardPlayed)]
    return attrs.evolve(
        after,
        turn=None,
        legal_actions=(),
        zones=tuple(_zone_at_the_end(zone, recap, played) for zone in before.zones),
        details=_details_at_the_end(before.details, game.previous.state, played),
    )


def _zone_at_the_end(
    zone: tr.ZoneView, recap: tuple[tr.ZoneView, ...], played: list[CardPlayed]
) -> tr.ZoneView:
    for shown in recap:
        is_the_trick = shown.layout == zone.layout == "trick"  # Its owner is now its winner.
        if is_the_trick or (shown.name, shown.owner) == (zone.name, zone.owner):
            return shown
    if zone.name != "hand":
        return zone
    gone = [event.card for event in played if event.seat == zone.owner]
    cards = tuple((Counter(zone.cards) - Counter(gone)).elements())
    return attrs.evolve(zone, cards=cards, count=zone.count - len(gone))


def _details_at_the_end(details: object, state: object, played: list[CardPlayed]) -> object:
    if not (isinstance(details, Details) and isinstance(state, Playing) and played):
        return details
    play = state.play.after(played[0].card)
    return attrs.evolve(details, tricks_won=play.tricks_won, points=play.points)


def closing_events(game: tr.Game, seat: int | None) -> list[tr.Event]:
    """What the last action caused, up to where the next deal starts as the first one did."""
    opening = tuple(type(event) for event in game.history()[0].events(seat)[:1])
    events = takewhile(lambda event: not isinstance(event, opening), game.events(seat))
    return [event for event in events if not isinstance(event, CardPlayed | tr.GameEnded)]
