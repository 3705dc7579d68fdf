"""The refusals that every trick game shares."""

from collections.abc import Mapping, Sequence
from typing import Any

from trickrules import Action, Card, Cards, Refusal, View
from trickrules._support.caching import cached_by_identity
from trickrules.core.view import require_view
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
    way_out: dict[str, object] = {"cards": cards}
    other_hand: Cards = ()
    if play._exposed_dummy is not None and seat == terms.dummy_player and seat != terms.dummy:
        is_dummys_turn = play.turn == terms.dummy
        seat, other = (terms.dummy, seat) if is_dummys_turn else (seat, terms.dummy)
        way_out |= {"hand": seat, "is_dummy": is_dummys_turn}
        other_hand = view.zone("hand", other).cards
    hand = view.zone("hand", seat).cards
    if card not in hand:
        code = "wrong_hand" if card in other_hand else "card_not_held"
        return refusal(code, {"card": card} | way_out)
    if not (broken := _duty_broken(card, hand, play.duties, play.trick, terms.ranking)):
        return None
    (duty, allowed), ranking = broken, terms.ranking
    if duty.follow is not suit_led or not (led := ranking.card_led(play.trick)):
        return refusal(duty.code, way_out, entry="broken_duty", rule=duty.message)
    # What misleads is a card of that printed suit that is a trump, or the reverse.
    suit = ranking.suit(led)
    suspects = (led, *allowed, *[card] * (card.suit == suit))
    stray = next((each for each in suspects if each.suit != ranking.suit(each)), None)
    params = {"suit": suit} | ({"top_trump": stray} if stray else {}) | way_out
    name = dict(ranking.names).get(stray) if stray else None
    return refusal(duty.code, params, entry="must_follow_suit", its_name=name)


def _duty_broken(
    card: Card, hand: Cards, duties: Sequence[Duty], trick: Cards, ranking: Ranking
) -> tuple[Duty, Cards] | None:
    """The first duty that forbids a card, and the cards that it leaves."""
    for duty in duties:
        hand = allowed_cards(hand, [duty], trick, ranking)
        if card not in hand:
            return duty, hand
    return None


@cached_by_identity(1)  # It is the same for each of the many actions that are out of place.
def wrong_phase(view: View[Any]) -> Refusal:
    """Say what this phase calls for."""
    verbs = {str(action).partition(" ")[0] for action in view.legal_actions}
    named = sorted(verbs) if verbs <= _VERBS else None
    params = {"phase": view.details.phase}
    return refusal("wrong_phase", params, verbs=named, calls=view.details.auction)


def explain_laying_down(
    view: View, state: Bidding, waiting: LayingDown, action: Action
) -> Refusal | None:
    """Why a seat that is to pass or discard a card may not do this."""
    if not isinstance(action, waiting.action):
        return wrong_phase(view)
    card, hand = action.card, view.zone("hand", view.seat).cards
    cards = tuple(each.card for each in view.legal_actions if isinstance(each, PassCard | Discard))
    if card not in hand:
        return refusal("card_not_held", {"card": card, "cards": cards})
    if broken := _duty_broken(card, hand, duties_in_laying_down(state, waiting), (), PLAIN.ranking):
        duty, verb = broken[0], "pass" if isinstance(action, PassCard) else "discard"
        return refusal(duty.code, {"cards": cards}, "broken_duty", rule=duty.message, verb=verb)
    return None


def refusal(code: str, params: Mapping[str, object], entry: str = "", **more: object) -> Refusal:
    """Its message is the catalogue's entry, by default for its code, which may use `more` facts."""
    from trickrules.messages.speaker import Printer  # Playing needs no words.

    return Refusal(code, Printer().message(entry or code, {**params, **more}), params)
