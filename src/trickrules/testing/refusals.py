"""The check that a refusal's params are facts, since a front-end words it from them alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from trickrules import Action, Card, CustomSuit, Game, Refusal, Suit
from trickrules._support.text import listing
from trickrules.testing.reading import card_play_of, cards_in, hands_of, trick_of, zones_of
from trickrules.tricks import Play, Terms, TrickGame
from trickrules.tricks.ranking import card_led
from trickrules.tricks.states import LayingDown

_NOT_IN_THIS_HAND = ("card_not_held", "wrong_hand")
_BOUNDS = ("lowest", "highest")


def refusals_are_true(game: Game) -> None:
    """A refusal's `choices`, `cards`, `card`, `suit`, `lowest` and `highest` are as it says."""
    if game.is_over:
        return
    refusals = {action: why for action in game.rules.all_actions if (why := game.check(action))}
    for action, refusal in refusals.items():
        for param, truth in (
            *_false_ways_out(game, action, refusal),
            *_false_cards(game, action, refusal),
            *_false_bounds(game, action, refusal, refusals),
        ):
            value = refusal.params[param]
            said = f"[{listing(value, 'and')}]" if isinstance(value, tuple | list) else value
            raise AssertionError(
                f"'{action}' is refused as {refusal.code} with {param}={said}, but {truth}."
            )


def _false_ways_out(game: Game, action: Action, refusal: Refusal) -> Iterator[tuple[str, str]]:
    """`choices` are the legal actions, or those of some kinds. `cards` may be played instead."""
    legal = game.legal_actions
    if choices := _listed(refusal.params.get("choices"), Action):
        kinds = set(map(type, choices))
        if choices != {each for each in legal if type(each) in kinds}:
            yield "choices", f"the legal actions are {listing(legal, 'and')}"
    if (cards := _listed(refusal.params.get("cards"), Card)) is not None:
        kind = type(action) if cards_in(action) else Play
        allowed = cards_in([each for each in legal if isinstance(each, kind)])
        # Under a code of the game's own, they may be other cards altogether, such as the trick.
        is_way_out = refusal.code in _standard_codes(game) or (kind is Play and cards & allowed)
        if is_way_out and cards != allowed:
            yield "cards", f"those allowed are {listing(sorted(allowed), 'and') or 'none'}"


def _listed(value: object, kind: type) -> set[Any] | None:
    if isinstance(value, tuple | list | frozenset) and all(
        isinstance(each, kind) for each in value
    ):
        return set(value)
    return None


def _standard_codes(game: Game) -> set[str]:
    play = card_play_of(game) if isinstance(game.rules, TrickGame) else None
    duties = play.terms.duties if play else ()
    if isinstance(game.state, LayingDown):
        duties = game.state.duties
    return {*_NOT_IN_THIS_HAND, "must_follow_suit", *(duty.code for duty in duties)}


def _false_cards(game: Game, action: Action, refusal: Refusal) -> Iterator[tuple[str, str]]:
    """`card` is the one that is not held, and `suit` the one that was led."""
    card, suit = refusal.params.get("card"), refusal.params.get("suit")
    if refusal.code in _NOT_IN_THIS_HAND and isinstance(card, Card) and cards_in(action):
        if card not in cards_in(action):
            yield "card", "that is not the card that was tried"
        elif refusal.code == "card_not_held" and card in _hand_to_play(game):
            yield "card", "the seat holds it"
    is_about_suit = refusal.code == "must_follow_suit" and isinstance(suit, Suit | CustomSuit)
    if is_about_suit and (trick := trick_of(zones_of(game))):
        play = card_play_of(game)
        if play and play.terms != Terms():
            ranking = play.terms.ranking
            suits = {ranking.suit(card_led(ranking, trick) or trick[0])}
        else:  # The game may have bowers that no terms tell of.
            suits = {card.suit for card in (trick[0], *cards_in(game.legal_actions))}
        if suit not in suits:
            yield "suit", f"{trick[0]} was led"


def _hand_to_play(game: Game) -> tuple[Card, ...]:
    """The seat's own hand, unless it is choosing from another."""
    hand = hands_of(zones_of(game)).get(game.turn, ())
    play = card_play_of(game)
    is_own = cards_in(game.legal_actions) <= set(hand) and not (play and play.turn != game.turn)
    return hand if is_own else ()


def _false_bounds(
    game: Game, action: Action, refusal: Refusal, refusals: Mapping[Action, Refusal]
) -> Iterator[tuple[str, str]]:
    """No legal bid lies beyond `lowest` or `highest`, and neither is itself out of bounds."""
    if not (params := [param for param in _BOUNDS if param in refusal.params]):
        return
    is_bid = _amount(action) is not None
    bids = {
        each: amount
        for each in game.rules.all_actions
        if (type(each) is type(action) if is_bid else hasattr(each, "tricks"))
        and (amount := _amount(each)) is not None
    }
    # A bid of nil stands outside the scale.
    legal = [amount for bid, amount in bids.items() if bid not in refusals and amount]
    # A bid within the bounds may still be barred by another rule, as the dealer's is in Oh Hell.
    within = {
        amount
        for bid, amount in bids.items()
        if bid not in refusals or refusals[bid].params.keys().isdisjoint(_BOUNDS)
    }
    for param in params if bids else ():
        bound = refusal.params[param]
        if bound is None or type(bound) is int:
            sign = 1 if param == "highest" else -1
            if beyond := [each for each in legal if bound is None or sign * each > sign * bound]:
                yield param, f"a bid of {beyond[0]} is legal"
            elif bound is not None and within and bound not in within:
                yield param, f"a bid of {bound} is out of bounds too"


def _amount(action: Any) -> int | None:
    """How much is bid: the action's `tricks`, or else its only number."""
    values = attrs.astuple(action, recurse=False) if attrs.has(type(action)) else ()
    numbers = [action.tricks] if hasattr(action, "tricks") else values
    numbers = [number for number in numbers if type(number) is int]
    return numbers[0] if len(numbers) == 1 else None
