"""A short cut for `Game.apply`: `advance` and `legal_actions` at once.

Three steps in four add a card to a trick, and calls are most of what they cost, so that case is
written out here. A test holds it to the long way round.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from trickrules._masks import ANY_CARD, BITS
from trickrules._quick import twin_of
from trickrules.shuffle import Decks
from trickrules.tricks import course
from trickrules.tricks.card_play import CardPlay, _plays_of, _plays_of_a_suit
from trickrules.tricks.states import Bidding, Playing
from trickrules.tricks.trick import Play

if TYPE_CHECKING:
    from trickrules.tricks.course import Book

_allocate, _PlayingTwin = object.__new__, twin_of(Playing)


def step(rules: Book, state: Any, action: Any, decks: Decks) -> tuple[Any, tuple[Any, ...]]:
    """The next state and its legal actions, for rules that override neither."""
    if type(action) is not Play:
        if type(state) is not Bidding:
            after = rules.advance(state, action, decks)
        elif (after := course.after_call(rules, state, action))._owed or not (
            calls := tuple(rules.legal_calls(after))
        ):
            after = course.go_on_bidding(rules, after, decks)
        else:
            return after, calls
        return after, tuple(rules.legal_actions(after))

    deal, old = state.deal, state.play
    setting, seat = old._setting, old._turn
    if setting.source is not deal or deal._seen:
        after = rules.advance(state, action, decks)
        return after, tuple(rules.legal_actions(after))
    playing = _PlayingTwin()
    playing.deal = deal
    card, trick = action.card, old._trick

    if len(trick) + 1 < setting.size and old._hands[seat] <= ANY_CARD:
        playing.play = play = _allocate(CardPlay)
        playing.__class__ = Playing
        trick, hands = trick + (card,), [*old._hands]
        hands[seat] ^= BITS[card.index]
        play._hands, play._trick, play._finished = tuple(hands), trick, old._finished
        play._setting = setting
        play._turn = seat = setting.rounds[seat][1]
        allowed = hand = hands[seat]
        law = setting.law
        for demanded in law.by_lead[trick[0].index] if law.by_lead else law.demands(trick):
            allowed = allowed & demanded or allowed
        return playing, _plays_of(hand) if allowed is hand else _plays_of_a_suit(allowed)

    playing.play = play = old.after(card)
    playing.__class__ = Playing
    if play._trick or (rules._trickrules_only_plays and play._hands[play._turn]):
        return playing, play.legal_plays()
    after = course.go_on_playing(rules, *course.after_trick(rules, playing), decks)
    return after, tuple(rules.legal_actions(after))
