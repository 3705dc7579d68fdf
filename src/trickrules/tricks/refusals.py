"""The refusals that every trick game shares."""

from __future__ import annotations

from typing import Any

from trickrules._masks import cards_of, mask_of
from trickrules._text import listing
from trickrules.actions import Action
from trickrules.cards import Card, Cards
from trickrules.errors import Refusal
from trickrules.tricks._law import Law
from trickrules.tricks.calls import Discard, PassCard
from trickrules.tricks.details import Phase
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import Play, Trick
from trickrules.view import View, require_view

LAID_DOWN = (PassCard, Discard)


def explain_play(
    view: View, card: Card, *, terms: Terms = PLAIN, finished: tuple[Trick, ...] = ()
) -> Refusal | None:
    """For `Rules.explain`: `card_not_held`, `wrong_hand`, the first duty broken, or `None`.

    `finished` is needed only if the terms have a dummy, or a duty that lapses.
    """
    card, trick = Card.parse(card), require_view(view).zone("trick")
    is_dummy_open = terms.dummy is not None and bool(trick.cards or finished)
    law = terms._law.after(mask_of(card for each in finished for card in each.cards))
    turn = _next_to_play(view, terms, finished) if is_dummy_open else None
    return explain_card(view, card, terms, law, turn)


def explain_card(
    view: View, card: Card, terms: Terms, law: Law, turn: int | None
) -> Refusal | None:
    """`explain_play`, given the duties in force and, if a dummy is open, the hand to play."""
    seat, trick = view.seat, view.zone("trick")
    cards = tuple(action.card for action in view.legal_actions if isinstance(action, Play))
    way_out, params = f"play {listing(cards)}", {}
    other_hand: Cards = ()
    if turn is not None and terms.dummy != seat == terms.dummy_player:
        is_dummys_turn = turn == terms.dummy
        seat, other = (terms.dummy, seat) if is_dummys_turn else (seat, terms.dummy)
        way_out += " from dummy's hand" if is_dummys_turn else " from your own hand"
        params = {"hand": seat, "is_dummy": is_dummys_turn}
        other_hand = view.zone("hand", other).cards

    hand = view.zone("hand", seat).cards
    if card not in hand:
        if card in other_hand:
            code, words = "wrong_hand", f"You cannot play {card}, which is in the other hand"
        else:
            code, words = "card_not_held", f"You must play a card that you hold, not {card}"
        return Refusal(code, f"{words}: {way_out}.", {"card": card, "cards": cards} | params)
    if not (broken := law.broken(mask_of(hand), trick.cards, card)):
        return None
    duty, allowed = broken
    words, facts = duty._words(card, cards_of(allowed), trick.cards, terms.ranking)
    return Refusal(duty.code, f"{words}: {way_out}.", facts | {"cards": cards} | params)


def _next_to_play(view: View, terms: Terms, finished: tuple[Trick, ...]) -> int:
    seats, players = view.zone("trick").played_by, view.rules.players
    if not seats:
        return finished[-1].winner
    onward = ((seats[-1] + step) % players for step in range(1, players + 1))
    return next(seat for seat in onward if seat not in terms.sitting_out)


def wrong_phase(view: View[Any], phase: Phase) -> Refusal:
    """Say what this phase calls for."""
    verbs = sorted({str(action).partition(" ")[0] for action in view.legal_actions})
    words = {
        "auction": f"You must {listing(verbs)}: the auction is not over.",
        "passing": "You must choose a card to pass on first.",
        "discard": "You must choose a card to discard first.",
    }
    why = ": the auction is over" if view.details.auction else ""
    message = words.get(phase, f"You must play a card{why}.")
    return Refusal("wrong_phase", message, {"phase": phase})


def explain_laying_down(view: View, phase: Phase, action: Action) -> Refusal | None:
    """Why a seat that owes a card face down may not do this."""
    kind = PassCard if phase == "passing" else Discard
    if not isinstance(action, LAID_DOWN) or not isinstance(action, kind):
        return wrong_phase(view, phase)
    if action.card in view.zone("hand", view.seat).cards:
        return None
    verb = "pass" if phase == "passing" else "discard"
    cards = tuple(each.card for each in view.legal_actions if isinstance(each, LAID_DOWN))
    message = f"You must {verb} a card that you hold, not {action.card}: {verb} {listing(cards)}."
    return Refusal("card_not_held", message, {"card": action.card, "cards": cards})


def not_on_lead(action: Action) -> Refusal:
    """A declaration was tried in the middle of a trick."""
    return Refusal("not_on_lead", f"You can {action} only when you are to lead.")
