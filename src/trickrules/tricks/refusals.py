"""The refusals that every trick game shares."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from trickrules._support.text import listing
from trickrules.core.actions import Action
from trickrules.core.cards import Card, Cards, Suit
from trickrules.core.view import View, require_view
from trickrules.errors import Refusal
from trickrules.tricks.calls import Discard, PassCard
from trickrules.tricks.card_play import CardPlay, seen_in
from trickrules.tricks.choosing import duties_in_laying_down
from trickrules.tricks.duties import Duty, allowed_cards, suit_led
from trickrules.tricks.ranking import Ranking
from trickrules.tricks.states import Bidding
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import Play, Trick
from trickrules.tricks.waiting import LayingDown

_VERBS = {"bid", "pass", "double", "redouble", "trump"}  # A call may begin with any kind of word.


def explain_play(
    view: View, card: Card, *, terms: Terms = PLAIN, finished: tuple[Trick, ...] = ()
) -> Refusal | None:
    """For `Rules.explain`: `card_not_held`, `wrong_hand`, the first duty broken, or `None`.

    `finished` is needed only if the terms have a dummy, or a duty that lapses.
    """
    card = Card.parse(card)
    return explain_card(view, card, seen_in(require_view(view), finished, terms))


def explain_card(view: View, card: Card, play: CardPlay) -> Refusal | None:
    """`explain_play`, given what everyone knows of the play. The hands are the view's."""
    seat, terms = view.seat, play.terms
    cards = tuple(action.card for action in view.legal_actions if isinstance(action, Play))
    way_out = f"play {listing(cards)}"
    which_hand: dict[str, object] = {}
    other_hand: Cards = ()
    if play._exposed_dummy is not None and terms.dummy != seat == terms.dummy_player:
        is_dummys_turn = play.turn == terms.dummy
        seat, other = (terms.dummy, seat) if is_dummys_turn else (seat, terms.dummy)
        way_out += " from dummy's hand" if is_dummys_turn else " from your own hand"
        which_hand = {"hand": seat, "is_dummy": is_dummys_turn}
        other_hand = view.zone("hand", other).cards

    def refusal(code: str, words: str, **facts: object) -> Refusal:
        return Refusal(code, f"{words}: {way_out}.", facts | {"cards": cards} | which_hand)

    hand = view.zone("hand", seat).cards
    if card in other_hand and card not in hand:
        return refusal(
            "wrong_hand", f"You cannot play {card}, which is in the other hand", card=card
        )
    if card not in hand:
        return refusal(
            "card_not_held", f"You must play a card that you hold, not {card}", card=card
        )
    if broken := _duty_broken(card, hand, play.duties, play.trick, terms.ranking):
        words, facts = _words_of(*broken, card, play.trick, terms.ranking)
        return refusal(broken[0].code, words, **facts)
    return None


def _duty_broken(
    card: Card, hand: Cards, duties: Sequence[Duty], trick: Cards, ranking: Ranking
) -> tuple[Duty, Cards] | None:
    """The first duty that forbids a card, and the cards that it leaves."""
    for duty in duties:
        hand = allowed_cards(hand, [duty], trick, ranking)
        if card not in hand:
            return duty, hand
    return None


def _words_of(
    duty: Duty, allowed: Cards, card: Card, trick: Cards, ranking: Ranking
) -> tuple[str, dict[str, object]]:
    """A duty's sentence and params, when `card` is tried in place of those `allowed`."""
    if duty.follow is not suit_led or not (led := ranking.card_led(trick)):
        return duty.message, {}
    suit = ranking.suit(led)
    words = f"You must follow {suit.name.lower() if suit else 'with a trump'}"
    # What misleads is a card of that printed suit that is a trump, or the reverse.
    suspects = (led, *allowed, *[card] * (card.suit == suit))
    stray = next((each for each in suspects if each.suit != ranking.suit(each)), None)
    if stray is None:
        return words, {"suit": suit}
    name = dict(ranking.names).get(stray)
    counts_as = (
        f"a {ranking.trump.name.lower()[:-1]}" if isinstance(ranking.trump, Suit) else "a trump"
    )
    words += f", and {f'{stray}, {name},' if name else stray} counts as {counts_as}"
    return words, {"suit": suit, "top_trump": stray}


def wrong_phase(view: View[Any]) -> Refusal:
    """Say what this phase calls for."""
    phase = view.details.phase
    verbs = sorted({str(action).partition(" ")[0] for action in view.legal_actions})
    call = "You must make a call first."
    if set(verbs) <= _VERBS:
        call = f"You must {listing(verbs)}: the auction is not over."
    words = {
        "auction": call,
        "passing": "You must choose a card to pass on first.",
        "discard": "You must choose a card to discard first.",
    }
    why = ": the auction is over" if view.details.auction else ""
    message = words.get(phase, f"You must play a card{why}.")
    return Refusal("wrong_phase", message, {"phase": phase})


def explain_laying_down(
    view: View, state: Bidding, waiting: LayingDown, action: Action
) -> Refusal | None:
    """Why a seat that is to pass or discard a card may not do this."""
    if not isinstance(action, waiting.action):
        return wrong_phase(view)
    card, hand = action.card, view.zone("hand", view.seat).cards
    verb = "pass" if isinstance(action, PassCard) else "discard"
    cards = tuple(each.card for each in view.legal_actions if isinstance(each, PassCard | Discard))
    way_out = f"{verb} {listing(cards)}"
    if card not in hand:
        message = f"You must {verb} a card that you hold, not {card}: {way_out}."
        return Refusal("card_not_held", message, {"card": card, "cards": cards})
    if broken := _duty_broken(card, hand, duties_in_laying_down(state, waiting), (), PLAIN.ranking):
        return Refusal(broken[0].code, f"{broken[0].message}: {way_out}.", {"cards": cards})
    return None


def not_on_lead(action: Action) -> Refusal:
    """A declaration was tried in the middle of a trick."""
    return Refusal("not_on_lead", f"You can {action} only when you are to lead.")
