"""The conformance kit: `check_rules(MyGame())` tests all that every game must get right.

Its strategies and its state machine need Hypothesis, which comes with the extra `testing`.
"""

from trickrules.testing.basics import (
    action_texts_read_back,
    apply_agrees_with_legal_actions,
    cards_are_conserved,
    deals_are_fresh,
    games_never_change,
    records_load,
    same_seed_same_match,
    states_are_frozen,
    turn_agrees_with_legal_actions,
    views_are_data,
)
from trickrules.testing.catalogues import catalogues_are_complete
from trickrules.testing.engine import engine_agrees
from trickrules.testing.events import events_agree, last_trick_is_shown
from trickrules.testing.moves import follows_suit, refusals_are_true
from trickrules.testing.runner import ConformanceError, bots_finish, check_rules
from trickrules.testing.samples import samples_agree, samples_keep_voids
from trickrules.testing.secrets import (
    calls_stay_sealed,
    hands_are_private,
    nothing_leaks,
    partners_stay_secret,
)
from trickrules.testing.strategies import (
    cards,
    decks,
    games,
    hands,
    state_machine,
    tricks,
    variants,
)

__all__ = [
    "ConformanceError",
    "action_texts_read_back",
    "apply_agrees_with_legal_actions",
    "bots_finish",
    "calls_stay_sealed",
    "cards",
    "cards_are_conserved",
    "catalogues_are_complete",
    "check_rules",
    "deals_are_fresh",
    "decks",
    "engine_agrees",
    "events_agree",
    "follows_suit",
    "games",
    "games_never_change",
    "hands",
    "hands_are_private",
    "last_trick_is_shown",
    "nothing_leaks",
    "partners_stay_secret",
    "records_load",
    "refusals_are_true",
    "same_seed_same_match",
    "samples_agree",
    "samples_keep_voids",
    "state_machine",
    "states_are_frozen",
    "tricks",
    "turn_agrees_with_legal_actions",
    "variants",
    "views_are_data",
]
