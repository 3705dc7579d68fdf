"""Views, events and refusals keep their JSON."""

import attrs
import pytest

import trickrules as tr
from tests.released import held
from tests.released.compare import differences, told_differences, without_english
from tests.released.matches import MATCHES, sheet
from tests.released.playthroughs import played, replay
from trickrules.games.pickle import Pickle


@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in MATCHES for name in MATCHES[release]]
)
def test_a_match_is_told_as_it_was(release, name):
    assert replay(release, name) == []


@pytest.mark.parametrize("name", MATCHES["0.2.0"])
def test_a_match_has_the_same_sides_and_score_sheet(name):
    old = held("0.2.0", "sheets")[name]
    assert list(differences(old, sheet(played("0.2.0", name)))) == []


PASS, BID = {"type": "pass", "text": "pass"}, {"type": "bid", "text": "bid 4 H"}
CALLED = {"type": "called", "text": "Seat 1 passes.", "seat": 1, "call": PASS}
ALL_PASSED = {"type": "all_passed", "text": "All pass."}
HAND, STOCK = {"name": "hand", "cards": ["AS"]}, {"name": "stock", "cards": []}
VIEW = {"rules": {"game": "hearts"}, "turn": 1, "zones": [HAND, STOCK], "legal": [PASS, BID]}


def compared(view=VIEW, events=(CALLED, ALL_PASSED)):
    old = without_english({"view": VIEW, "events": [CALLED, ALL_PASSED]}, {"pass", "bid"})
    return list(told_differences(old, {"view": view, "events": events}, {"called", "all_passed"}))


ALLOWED = {
    "a new key": {"view": VIEW | {"zones": [HAND | {"open": True}, STOCK]}},
    "a new type of event": {"events": [CALLED, {"type": "shuffled"}, ALL_PASSED]},
    "other English": {"events": [CALLED | {"text": "No bid."}, ALL_PASSED]},
    "the built-in Hearts": {"view": VIEW | {"rules": {"game": "trickrules:hearts"}}},
}
BROKEN = {
    "a lost key": {"view": VIEW | {"rules": {}}},
    "another game": {"view": VIEW | {"rules": {"game": "trickrules:pickle"}}},
    "another value": {"view": VIEW | {"turn": 2}},
    "a bool for a number": {"view": VIEW | {"turn": True}},
    "zones reordered": {"view": VIEW | {"zones": [STOCK, HAND]}},
    "a card shown": {"view": VIEW | {"zones": [HAND, STOCK | {"cards": ["2C"]}]}},
    "actions reordered": {"view": VIEW | {"legal": [BID, PASS]}},
    "an action's text": {"events": [CALLED | {"call": PASS | {"text": "no"}}, ALL_PASSED]},
    "lost English": {"events": [CALLED, {"type": "all_passed"}]},
    "a lost event": {"events": [CALLED]},
    "a renamed event": {"events": [CALLED, ALL_PASSED | {"type": "redealt"}]},
    "events reordered": {"events": [ALL_PASSED, CALLED]},
    "another event of an old type": {"events": [CALLED, CALLED, ALL_PASSED]},
}


@pytest.mark.parametrize("change", ALLOWED.values(), ids=ALLOWED)
def test_what_a_later_release_may_change(change):
    assert compared(**change) == []


@pytest.mark.parametrize("change", BROKEN.values(), ids=BROKEN)
def test_what_it_may_not(change):
    assert compared(**change)


def test_a_refusal_may_be_reworded_and_gain_params_but_not_lose_one():
    refusal = {"code": "stale", "message": "Look again.", "params": {"step": 1}}
    old = without_english(refusal, ())
    assert not [*differences(old, refusal | {"message": "Late.", "params": {"step": 1, "at": 0}})]
    assert [*differences(old, refusal | {"params": {}})] == ["/params/step is gone"]


def test_a_replay_finds_a_changed_refusal():
    class Terse(Pickle):
        def explain(self, view, action):
            return tr.Refusal("no", "No.")

    found = replay("0.1.0", "pickle-redeal", Terse)
    assert any("was 'wrong_phase', and is 'no'" in each for each in found)


def test_a_replay_finds_a_change_that_only_one_seat_sees():
    class Peeking(Pickle):
        def zones(self, state):
            for zone in super().zones(state):
                yield attrs.evolve(zone, seen_by=(1,)) if zone.name == "stock" else zone

    [found] = replay("0.1.0", "pickle-redeal", Peeking)
    assert found.startswith("step 0, seat 1: /view/zones/5/cards was []")
