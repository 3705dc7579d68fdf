"""What a scene takes from the match so far: the news, the score sheet, and the endings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import attrs

from trickrules.core.events import Acted, Event, GameEnded
from trickrules.core.game import Game, backwards, origin_of
from trickrules.core.sheet import ScoreRow
from trickrules.core.view import View
from trickrules.core.zones import ZoneView
from trickrules.scenes import plates
from trickrules.scenes.facts import side_of, sides_in
from trickrules.scenes.parts import ResultLine
from trickrules.scenes.scene import Scene, faces_in, scene_of
from trickrules.scenes.words import Words
from trickrules.tricks import CardPlayed, DealScored, Details, Terms, TrickGame
from trickrules.tricks.course import in_the_same_deal
from trickrules.tricks.showing import terms_in_sight


def scene_in(
    game: Game[Any], seat: int | None, words: Words, began: int, version_at: Callable[[int], int]
) -> Scene:
    """A seat's scene of a game, with the news and the endings of the steps from `began` on."""
    view, rows = game.view(seat), game.score_sheet()
    deals = [*zip(_deal_numbers(game, rows), [row.points for row in rows], strict=True)]
    events: list[Event] = []
    news: list[str] = []
    endings: list[Scene] = []
    for then in reversed([*takewhile(lambda each: each.step >= began, backwards(game))]):
        seen, told = view if then is game else then.view(seat), then.events(seat)
        events += told
        news += [_news(then, seen, event, words) for event in told]
        scored = [row for row in rows if row.step <= then.step]
        row = scored[-1] if scored and scored[-1].step == then.step else None
        if ending := _ending(then, seen, row, words):
            sheet = plates.score_sheet(seen, words, deals[: len(scored)])
            winners = then.winners if then.is_over else None
            ending = attrs.evolve(ending, version=version_at(then.step), winners=winners)
            endings.append(attrs.evolve(ending, sheet=sheet, after_news=len(news)))
    shown = [[*each.cards] for each in endings]
    return attrs.evolve(
        scene_of(view, words),
        cards=faces_in((view.zones, view.recap, events, shown), words),
        sheet=plates.score_sheet(view, words, deals),
        events=tuple(events),
        news=tuple(news),
        endings=tuple(endings),
        ending=endings[-1] if endings else None,
    )


def _deal_numbers(game: Game[Any], rows: Sequence[ScoreRow]) -> list[int]:
    """A trick game's deals run ahead of its sheet once one is thrown in."""
    if not isinstance(game.rules, TrickGame):
        return [*range(1, len(rows) + 1)]
    by_step: dict[int, Any] = {each.step: each.state for each in game.history()}
    return [by_step[row.step - 1].deal.number + 1 for row in rows]


def _news(game: Game[Any], view: View[Any], event: Event, words: Words) -> str:
    """A game with no events says only who acted. The viewer can still tell what it saw."""
    if type(event) is not Acted or not (before := game.previous):
        return words.say(event)
    if event.seat == view.seat:
        return words.entry("own_move", seat=event.seat, action=game.last_action)
    old = before.view(view.seat)
    known = Counter(card for zone in old.zones + old.recap for card in zone.cards)
    shown = Counter(card for zone in view.zones for card in zone.cards)
    shown |= Counter(card for zone in view.recap for card in zone.cards)
    own = Counter(card for zone in view.zones if zone.owner == view.seat for card in zone.cards)
    cards = tuple((shown - known - (own if view.seat is not None else Counter())).elements())
    return words.entry("move_seen", seat=event.seat, cards=cards)


def _ending(game: Game[Any], view: View[Any], row: ScoreRow | None, words: Words) -> Scene | None:
    """The moment that a game skips, since the move that ends a trick or deal also clears it."""
    if (before := game.previous) is None:
        return None
    old = before.view(view.seat)
    recap = view.recap if view.recap != old.recap else ()
    if not (recap or row):
        return None
    if isinstance(game.rules, TrickGame):
        state = in_the_same_deal(before.state, game.state)
        shown = Game(origin_of(game), state, game.step).view(view.seat)
        return _paused(game, shown, recap, row, words, terms_in_sight(game.rules, state))
    still = old if recap or not game.is_over else view
    return _paused(game, attrs.evolve(view, zones=_less(still.zones, recap)), recap, row, words)


def _paused(
    game: Game[Any],
    shown: View[Any],
    recap: tuple[ZoneView, ...],
    row: ScoreRow | None,
    words: Words,
    terms: Terms | None = None,
) -> Scene:
    """A scene of `shown` in which nobody moves, with the recap back on the table and the result."""
    zones = tuple([_in_place_of(zone, recap) for zone in shown.zones])
    shown = attrs.evolve(shown, zones=zones, turn=None, legal_actions=(), recap=recap)
    scene = scene_of(shown, words, terms, row.points if row else None)
    if row and not isinstance(shown.details, Details):  # Those are of a round yet to be played.
        scene = attrs.evolve(scene, status=words.entry("result_of", number=len(game.score_sheet())))
    result = tuple(_result(game, shown, words))
    return attrs.evolve(scene, prompt="", recap=(), result=result, is_scored=row is not None)


def _less(zones: Sequence[ZoneView], recap: Sequence[ZoneView]) -> tuple[ZoneView, ...]:
    """The hands without the card that finished a trick."""
    played = [(zone.played_by[-1], zone.cards[-1]) for zone in recap if zone.played_by]

    def less(zone: ZoneView) -> ZoneView:
        gone = [card for seat, card in played if (zone.name, zone.owner) == ("hand", seat)]
        cards = tuple((Counter(zone.cards) - Counter(gone)).elements())
        return attrs.evolve(zone, cards=cards, count=zone.count - len(gone)) if gone else zone

    return tuple(map(less, zones))


def _in_place_of(zone: ZoneView, recap: Sequence[ZoneView]) -> ZoneView:
    for shown in recap:
        is_the_trick = shown.layout == zone.layout == "trick"  # Its owner is now its winner.
        if is_the_trick or (shown.name, shown.owner) == (zone.name, zone.owner):
            return shown
    return zone


def _result(game: Game[Any], view: View[Any], words: Words) -> Iterator[ResultLine]:
    """What the last move caused, up to where the next deal starts as the first one did."""
    opening_events = [*game.rules.opening_events(game.history()[0].state)]
    new_deal = type(opening_events[0]) if opening_events else ()
    ours = side_of(view, view.seat)
    for event in takewhile(lambda each: not isinstance(each, new_deal), game.events(view.seat)):
        if isinstance(event, DealScored):
            yield from _scored(event, view, words)
        elif not isinstance(event, CardPlayed | Acted):
            is_own = isinstance(event, GameEnded) or getattr(event, "seat", None) in ours
            yield ResultLine(words.of_class("result", event) or words.say(event), is_own)


def _scored(event: DealScored, view: View[Any], words: Words) -> Iterator[ResultLine]:
    """The outcome, and a line for each side whose score needs explaining."""
    yield ResultLine(words.choice("outcome", "", event.result), is_own=False)
    scores = event.result.scores
    for side in sides_in(view):
        for score in dict.fromkeys([scores[seat] for seat in side]):
            seats = tuple([seat for seat in side if scores[seat] == score])
            if score.terms or (score.working and score.points):
                line = words.entry("side_scores", seats=seats, score=score)
                yield ResultLine(line, view.seat in seats)
