"""The terms that a front-end goes by, which may be before the play has any."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules.tricks import choosing, course
from trickrules.tricks.contracts import ThrownIn
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, State, laying_down
from trickrules.tricks.terms import Terms


def terms_in_sight(rules: AnyRuleBook, state: State[Any]) -> Terms:
    """The terms by which players sort their hands. They may be settled before the last discard."""
    if not isinstance(state, Bidding):
        return state.play.terms
    while waiting := laying_down(state):
        state = course.act_before_the_play(rules, state, choosing.choices(state, waiting)[0])
    if not tuple(rules.legal_calls(state)):
        contract = rules.contract_of(state)
        if not isinstance(contract, ThrownIn):
            return rules.terms_of(state.deal.declared(state.auction, contract))
    ranking = rules.ranking_before_play
    return Terms(attrs.evolve(ranking, trump=state.deal.turned_trump or ranking.trump))
