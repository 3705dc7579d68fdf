"""The checks that a seat is shown and told no more than it may know."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

import attrs

from trickrules import EVERYONE, Card, Cards, Game, Zone
from trickrules._support.members import meaning_of
from trickrules.core.cards import spell
from trickrules.core.game import origin_of
from trickrules.core.zones import seen_from
from trickrules.testing.steps import (
    Labels,
    Shuffle,
    Step,
    cards_in,
    name,
    require,
    rng_for,
    step_of,
    viewers,
)
from trickrules.tricks import Call, Called, CallSealed, HandDealt, Playing, TrickGame
from trickrules.tricks.contracts import called_cards

SWAPS = 2  # At least, for each seat and shuffle, at each position checked.
_ON_THE_LAYER = "use the state's show or turn_up, or name a dummy in the Terms"
_ON_PLAIN_RULES = "name the cards in an event that it sees, such as CardsShown or CardTurnedUp"


def hands_are_private(game: Game) -> None:
    """Outside its own zones, a seat sees only cards that were played, or that it was told of."""
    # `nothing_leaks` holds the events to the zones, and this holds the zones to the events.
    if game.is_over or (game.previous is None and origin_of(game).position):
        return
    step = step_of(game)
    # What a seat saw a step ago was checked then, so only what is new needs a reason.
    before = step.before.zones if step.before and not step.is_new_deal else []
    was = {(zone.name, zone.owner): zone for zone in before}
    changed = [(z, old) for z in step.zones if (old := was.get((z.name, z.owner))) != z]
    public = {card for _, old in changed if old and old.seen_by is EVERYONE for card in old.cards}
    public = public.union(cards_in(step.played)) - _reshuffled(step) if before else set()
    for seat, (zone, old) in product(viewers(game), changed):
        is_own = seat is not None and seat == zone.owner
        if not is_own and (new := {*seen_from(seat, zone).cards} - public):
            new = _undeclared(new.difference(seen_from(seat, old).cards if old else ()), step, seat)
            if new and not _goes_without_saying(new, zone, step, before):
                whose = "the" if zone.owner is None else f"seat {zone.owner}'s"
                how = _ON_THE_LAYER if isinstance(game.rules, TrickGame) else _ON_PLAIN_RULES
                raise AssertionError(
                    f"{name(seat).capitalize()} can see {whose} {zone.name}, but was never told of "
                    f"{spell(sorted(new))}. If the rules show that, declare it: {how}."
                )


def _reshuffled(step: Step) -> set[Card]:
    return {card for (kind, _), pile in step.shuffles.items() if kind == "pile" for card in pile}


def _undeclared(cards: set[Card], step: Step, seat: int | None) -> set[Card]:
    """Those of some cards that a seat has not learnt of since they were last shuffled."""
    lost = set[Card]()
    while cards:
        for event in step.told(seat):
            if not (isinstance(event, HandDealt) and event.seat != seat):
                cards = cards - cards_in(event)
        if step.is_new_deal or not (before := step.before):
            break
        if step.played or step.says_only_who_acted:
            cards = cards - cards_in(step.game.last_action)
        lost |= cards & _reshuffled(step)
        cards, step = cards - lost - before.known_to(seat), before
    return cards | lost


def _goes_without_saying(cards: set[Card], zone: Zone, step: Step, before: list[Zone]) -> bool:
    """Plain `Rules` need not have events, so they may do the commonest things with none."""
    game = step.game
    if isinstance(game.rules, TrickGame):
        return False
    if game.previous and _is_showdown(game, game.rules.players):
        return True
    if None not in zone.seen_by or zone.name in ("hand", "stock"):
        return False
    # A seat may lay cards on the table unchosen, as with War's flip or the books of Go Fish.
    # If it chose the card and the events left it out, they meant it for a secret.
    elsewhere = [each for each in before if (each.name, each.owner) != (zone.name, zone.owner)]
    held = {card for each in elsewhere if each.owner is not None for card in each.cards}
    rest = cards - (held - cards_in(game.last_action))
    # One card may be turned up from those that were not dealt.
    is_undealt = bool(step.shuffles or (step.before and rest <= step.before.owned_by(None)))
    return not rest or (len(rest) == 1 and is_undealt)


def _is_showdown(game: Game, steps: int) -> bool:
    """Whether the seats have nothing left to do in this deal but to say that they are ready."""
    if not steps or cards_in(game.legal_actions):
        return False
    after = [game.apply(action) for action in game.legal_actions]
    if all(each.is_over or Step(each).is_new_deal for each in after):
        return True
    return len(after) == 1 and _is_showdown(after[0], steps - 1)


def nothing_leaks(game: Game) -> None:
    """Swapping two cards that a seat cannot know changes none of its views, events or refusals."""
    if game.is_over:  # The final scores may depend on cards that are never shown.
        return
    rng = rng_for(game)
    for steps, shuffles in _shuffles_in_force(step_of(game).deal):
        unknown, tried = _unknown(steps, shuffles), Counter[int | None]()
        for seat, cards in unknown.items():
            while len(cards) > 1 and tried[seat] < SWAPS:
                one, other = rng.sample(sorted(cards), 2)
                seats = [each for each in unknown if {one, other} <= unknown[each]]
                _try_swap(one, other, steps, shuffles, seats)
                tried.update(seats)


def partners_stay_secret(game: Game[Any]) -> None:
    """Until a called card is seen, a seat is told the same whichever other seat holds it."""
    if not (isinstance(game.state, Playing) and isinstance(game.rules, TrickGame)):
        return
    deal, rng = step_of(game).deal, rng_for(game)
    for card in called_cards(game.state.deal.contract):
        for seat, cards in _unknown(deal, deal[0].shuffles).items():
            for hand in deal[-1].hands.values() if card in cards else ():
                if card not in hand and (others := sorted(cards.intersection(hand))):
                    # A card of the same suit is the likeliest to let the play go the same way.
                    other = rng.choice([c for c in others if c.suit == card.suit] or others)
                    _try_swap(card, other, deal, deal[0].shuffles, [seat])


def _shuffles_in_force(deal: list[Step]) -> Iterator[tuple[list[Step], dict[Shuffle, Cards]]]:
    """The shuffles of the deal and of its latest reshuffle, each with the steps since."""
    yield deal, (dealt := deal[0].shuffles)
    for place in range(len(deal) - 1, 0, -1):
        if fresh := {key: cards for key, cards in deal[place].shuffles.items() if key not in dealt}:
            yield deal[place:], fresh
            return


def _unknown(steps: list[Step], shuffles: dict[Shuffle, Cards]) -> dict[int | None, set[Card]]:
    """By seat, the cards of some shuffles that it has not seen in the steps since."""
    cards = set[Card]().union(*shuffles.values()).difference(step.played for step in steps[1:])
    seats = viewers(steps[0].game)
    return {seat: cards.difference(*[step.known_to(seat) for step in steps]) for seat in seats}


def _try_swap(
    one: Card, other: Card, steps: list[Step], shuffles: dict[Shuffle, Cards], seats: list[Any]
) -> None:
    """Play the steps again with two cards swapped, which must change nothing for these seats."""
    if any(cards.count(one) != cards.count(other) for cards in shuffles.values()):
        return
    swap = {one: other, other: one}
    pairs = [*_go_along(steps[0].twin(swap, shuffles).game, steps, swap)]
    for seat in seats:
        for place, (step, twin) in enumerate(pairs, start=1):
            # The events are compared at every step, and all else at the last.
            is_due = place == len(pairs) or step.told(seat) != twin.told(seat)
            if is_due and (what := _difference(step, twin, seat)):
                require(
                    not all(_look_alike(*each, seat, swap) for each in pairs[:place]),
                    f"Swapping {one} and {other}, which {name(seat)} cannot know, "
                    f"changes its {what} at step {step.game.step}.",
                )
                break


def _go_along(twin: Game, steps: list[Step], swap: Labels) -> Iterator[tuple[Step, Step]]:
    """Each step and its twin, for as long as play can go the same way."""
    for step in steps:
        if step is not steps[0]:
            if (action := _swapped(step.game.last_action, swap)) not in twin.legal_actions:
                return  # Play tells: a seat that did not follow suit had none.
            twin = twin.apply(action)
        if twin.turn != step.game.turn:  # The rules tell: the holder of a card may have to lead.
            return
        yield step, Step(twin)


def _swapped(action: Any, swap: Labels) -> Any:
    """A secret action follows its card: who passed one of the two now passes the other."""
    if isinstance(action, Call):  # It is said aloud, whoever may hold the card that it names.
        return action
    changes = {
        field.alias: swap[value]
        for field in attrs.fields(type(action))
        if isinstance(value := getattr(action, field.name), Card) and value in swap
    }
    return attrs.evolve(action, **changes) if changes else action


def _look_alike(step: Step, twin: Step, seat: int | None, swap: Labels) -> bool:
    """Whether the swap is all that parts two tables. If it is not, the twin proves nothing.

    A hidden card may move others, as in Go Fish, or complete a meld that must be shown. And a pile
    that is put in the order of a fresh deck does not follow the swap.
    """
    seen = [[sorted(seen_from(seat, zone).cards) for zone in each.zones] for each in (step, twin)]
    return seen[0] == seen[1] and step.layout(swap) == twin.layout()


def _difference(step: Step, twin: Step, seat: int | None) -> str | None:
    """What a seat is shown, if anything, that tells two games apart."""
    shown, other = _shown(step, seat), _shown(twin, seat)
    return next((what for what in shown if not _is_same(shown[what], other[what])), None)


@lru_cache(maxsize=64)  # A step is compared with one twin after another.
def _shown(step: Step, seat: int | None) -> dict[str, object]:
    view, events = step.game.view(seat), step.game.events(seat)
    texts = str(view.details), *map(str, events)
    refusals = step.refusals if seat == view.turn else {}
    return {"events": events, "view": view, "texts": texts, "refusals": refusals}


def _is_same(one: Any, other: Any) -> bool:
    """Equality of every field. `==` leaves some out, such as the state that `Details` holds."""
    if one is other:
        return True
    if type(one) is type(other) is tuple:
        return len(one) == len(other) and all(map(_is_same, one, other))
    if type(one) is type(other) and attrs.has(type(one)):
        return _is_same(attrs.astuple(one, recurse=False), attrs.astuple(other, recurse=False))
    return meaning_of(one) == meaning_of(other)


def calls_stay_sealed(game: Game[Any]) -> None:
    """Until sealed calls are shown, the other seats are told the same whichever call was made."""
    before, step = game.previous, step_of(game)
    kinds = set(map(type, step.events))
    if before and CallSealed in kinds and Called not in kinds:
        for call in before.legal_actions:
            twin = Step(before.apply(call))
            for seat in viewers(game):
                require(
                    not (what := seat != before.turn and _difference(step, twin, seat)),
                    f"If seat {before.turn} seals '{call}' in place of '{game.last_action}', "
                    f"that changes the {what} of {name(seat)}.",
                )
