"""What a scene takes from the match so far: the news, the score sheet, and the endings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

import attrs

from trickrules import Acted, Card, Event, Game, GameEnded, View, ZoneView, tricks
from trickrules._support.members import parts_of
from trickrules.core.game import origin_of
from trickrules.messages.plain import facts_of
from trickrules.scenes.layout import Deals
from trickrules.scenes.parts import ResultLine
from trickrules.scenes.scene import Scene, scene_of
from trickrules.scenes.words import Words, side_of, sides_in, table_facts
from trickrules.tricks.course import in_the_same_deal
from trickrules.tricks.showing import terms_in_sight

_MOVES_OF_A_CARD = (tricks.CardPassed, tricks.CardDiscarded, tricks.CardDrawn, tricks.CardPickedUp)


def scene_in(
    game: Game[Any], seat: int | None, words: Words, began: int, versions: Sequence[int]
) -> Scene:
    """A seat's scene of a game, with the news and the endings of the steps from `began` on."""
    view, history = game.view(seat), {each.step: each for each in game.history()}
    deals, facts = dict(enumerate(game.score_sheet(), start=1)), table_facts(view)
    if isinstance(game.rules, tricks.TrickGame):  # A deal that is thrown in has no row.
        deals = {history[row.step - 1].state.deal.number + 1: row for row in deals.values()}
        moves = game.state.deal.secrets.moves  # Everyone sees a card that is picked up.
        facts["picked_up"] = [each.card for each in moves if isinstance(each, tricks.CardPickedUp)]
    events, news, endings = list[Event](), list[str](), list[Scene]()

    def tell(then: Game[Any], seen: View[Any], told: Sequence[Event]) -> None:
        for event in told:
            events.append(event)
            if together := _run_of_cards(events, words):
                news.pop()
            news.append(together or _news(then, seen, event, words))

    # The move that ends a deal also starts the next, with the event that started the first.
    opening = (tricks.DealStarted, *map(type, history[min(history)].events(seat)[:1]))
    for then in [each for step, each in history.items() if step >= began]:
        seen, told = view if then is game else then.view(seat), then.events(seat)
        caused = [*told[:1], *takewhile(lambda each: not isinstance(each, opening), told[1:])]
        tell(then, seen, caused)
        if end := _ending(then, seen, deals, caused, words):
            endings.append(attrs.evolve(end, version=versions[then.step], after_news=len(news)))
        tell(then, seen, told[len(caused) :])
    return attrs.evolve(
        scene_of(view, words, facts, deals),
        cards=words.faces_in(view.zones, view.recap, events, [[*each.cards] for each in endings]),
        events=tuple(events),
        news=tuple(news),
        endings=tuple(endings),
        ending=endings[-1] if endings else None,
    )


def _run_of_cards(events: Sequence[Any], words: Words) -> str:
    """One sentence for the last few events, if they differ only in their card."""
    if type(last := events[-1]) not in _MOVES_OF_A_CARD:
        return ""
    same_kind = takewhile(lambda each: type(each) is type(last), reversed(events))
    run = takewhile(lambda each: attrs.evolve(each, card=last.card) == last, same_kind)
    cards = [event.card for event in run][::-1]
    facts = facts_of(last) | {"cards": cards, "count": len(cards)}
    return words.of_class("several", last, facts) if len(cards) > 1 else ""


def _news(game: Game[Any], view: View[Any], event: Event, words: Words) -> str:
    """A game with no events says only who acted. The viewer can still tell what it saw."""
    if type(event) is not Acted or not (before := game.previous):
        return words.say(event)
    if event.seat == view.seat:
        return words.entry("own_move", seat=event.seat, action=game.last_action)
    old = before.view(view.seat)
    own = [zone for zone in view.zones if view.seat is not None and zone.owner == view.seat]
    known = Counter(parts_of((old.zones, old.recap, own), Card))
    shown = Counter(parts_of(view.zones, Card)) | Counter(parts_of(view.recap, Card))
    return words.entry("move_seen", seat=event.seat, cards=tuple((shown - known).elements()))


def _ending(
    game: Game[Any], view: View[Any], deals: Deals, caused: list[Event], words: Words
) -> Scene | None:
    """The moment that a game skips, since the move that ends a trick or deal also clears it."""
    if (before := game.previous) is None:
        return None
    old, terms = before.view(view.seat), None
    recap = view.recap if view.recap != old.recap else ()
    deals = {number: row for number, row in deals.items() if row.step <= game.step}
    gains = next((row.points for row in deals.values() if row.step == game.step), ())
    if not (recap or gains):
        return None
    if isinstance(game.rules, tricks.TrickGame):
        state = in_the_same_deal(before.state, game.state)
        paused, terms = Game(origin_of(game), state, game.step), terms_in_sight(game.rules, state)
        view = paused.view(view.seat)
        laid_away = game.rules.shown_when_scored if gains else ()
        zones = [
            attrs.evolve(face_up, layout="row") if zone.name in laid_away else zone
            for zone, face_up in zip(view.zones, paused.reveal().zones, strict=True)
        ]
    else:
        still = old if recap or not game.is_over else view
        zones = [_less_the_last_card(zone, recap) for zone in still.zones]
    laid_out = tuple([_in_place_of(zone, recap) for zone in zones])
    view = attrs.evolve(view, zones=laid_out, turn=None, legal_actions=(), recap=recap)
    # Once a round of any other game is scored, its details are those of the next.
    is_too_late = bool(gains) and terms is None
    facts = table_facts(attrs.evolve(view, details=None) if is_too_late else view)
    scene = scene_of(view, words, facts | {"deal_gains": gains}, deals, terms)
    return attrs.evolve(
        scene,
        status=words.entry("result_of", number=len(deals)) if is_too_late else scene.status,
        winners=game.winners if game.is_over else None,
        prompt="",
        recap=(),
        result=tuple(_result(caused, view, words)),
        is_scored=bool(gains),
    )


def _less_the_last_card(zone: ZoneView, recap: Sequence[ZoneView]) -> ZoneView:
    """A hand without the card that finished a trick."""
    last = [each.cards[-1] for each in recap if each.played_by[-1:] == (zone.owner,)]
    if not (last and zone.name == "hand"):
        return zone
    cards = tuple((Counter(zone.cards) - Counter(last)).elements())
    return attrs.evolve(zone, cards=cards, count=zone.count - len(last))


def _in_place_of(zone: ZoneView, recap: Sequence[ZoneView]) -> ZoneView:
    for shown in recap:
        is_the_trick = shown.layout == zone.layout == "trick"  # Its owner is now its winner.
        if is_the_trick or (shown.name, shown.owner) == (zone.name, zone.owner):
            return shown
    return zone


def _result(caused: list[Event], view: View[Any], words: Words) -> Iterator[ResultLine]:
    """The lines for what the last move caused, short of the next deal."""
    ours = side_of(view, view.seat)
    for event in caused:
        if isinstance(event, tricks.DealScored):
            yield from _scored(event, view, words)
        elif not isinstance(event, tricks.CardPlayed | Acted):
            is_own = isinstance(event, GameEnded) or getattr(event, "seat", None) in ours
            yield ResultLine(words.of_class("result", event) or words.say(event), is_own)


def _scored(event: tricks.DealScored, view: View[Any], words: Words) -> Iterator[ResultLine]:
    """The outcome, and a line for each side whose score needs explaining."""
    yield ResultLine(words.choice("outcome", "", event.result), is_own=False)
    scores = event.result.scores
    for side in sides_in(view):
        for score in dict.fromkeys([scores[seat] for seat in side]):
            seats = tuple([seat for seat in side if scores[seat] == score])
            if score.terms or (score.working and score.points):
                line = words.entry("side_scores", seats=seats, score=score)
                yield ResultLine(line, view.seat in seats)
