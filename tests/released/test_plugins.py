"""Plug-ins and house rules that were written against release 0.1.0 run as they did."""

import pytest
from hypothesis import strategies as st

from tests.released import held
from tests.released.matches import MATCHES_0_1, house_results
from tests.released.playthroughs import replay
from tests.released.plugins.hearts import Hearts
from tests.released.plugins.house_rules import HOUSE_RULES
from tests.released.plugins.oh_hell import OhHell
from tests.released.plugins.own_members import Showdown
from trickrules.games.pickle import Pickle
from trickrules.testing import check_rules, follows_suit, samples_keep_voids

PLUGINS = {"oh-hell": OhHell, "hearts": Hearts}
RESULTS = held("0.1.0", "house_rules")


@pytest.mark.parametrize(
    "name", [name for name in MATCHES_0_1 if MATCHES_0_1[name].game in PLUGINS]
)
def test_a_plug_in_is_told_as_it_was(name):
    assert replay("0.1.0", name, PLUGINS[MATCHES_0_1[name].game]) == []


def test_oh_hell_conforms():
    rules = st.builds(
        OhHell,
        players=st.integers(3, 7),
        first_dealer=st.integers(0, 2),
        hand_sizes=st.lists(st.integers(1, 7), min_size=1, max_size=3),
    )
    check_rules(rules, also=[follows_suit, samples_keep_voids])


def test_hearts_conforms():
    check_rules(Hearts(target=40), also=[follows_suit], matches=3)


def test_a_plug_in_with_its_own_deal_dealer_score_sides_and_side_conforms():
    check_rules(Showdown(dealer=1), matches=2)


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_house_rule_scores_as_it_did(rules):
    assert house_results(rules) == RESULTS[rules.__name__]


def test_ignoring_any_of_the_house_rules_would_change_its_results():
    plain = house_results(Pickle)
    assert [name for name, results in RESULTS.items() if results == plain] == []
