"""What a scene needs to know of a trick game, beyond its details."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules.tricks import course
from trickrules.tricks.contracts import ThrownIn
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, LayingDown, Playing, State
from trickrules.tricks.terms import Terms


def terms_in_sight(rules: AnyRuleBook, state: State[Any]) -> Terms:
    """The terms by which players sort their hands. They may be settled before the last discard."""
    if not isinstance(state, Bidding):
        return course.play_of(rules, state).terms
    while isinstance(state, LayingDown):
        state = state.lay_down(state.choices()[0].card)
    if not tuple(rules.legal_calls(state)):
        contract = rules.contract_of(state)
        if not isinstance(contract, ThrownIn):
            return rules.terms_of(state.deal.declared(state.auction, contract))
    ranking = rules.ranking_before_play
    return Terms(attrs.evolve(ranking, trump=state.deal.turned_trump or ranking.trump))


def as_scored(rules: AnyRuleBook, before: State[Any], action: Any, after: State[Any]) -> State[Any]:
    """The deal that an action ended, with its result, before its cards are gathered in."""
    if isinstance(after, Finished):
        return after
    ended: dict[str, Any] = {"scores": after.deal.scores, "last_result": after.deal.last_result}
    if isinstance(before, Playing):
        state = course.act_in_the_play(rules, before, action)
        return Finished(attrs.evolve(state.deal, **ended), state.play, ())
    assert isinstance(before, Bidding)
    called = course.act_before_the_play(rules, before, action)
    return attrs.evolve(called, deal=attrs.evolve(called.deal, **ended))
