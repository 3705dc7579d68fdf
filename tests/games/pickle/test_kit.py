import attrs
import pytest

import trickrules as tr
from tests.support import pickle_rules, play_randomly
from trickrules.games.pickle import Pickle
from trickrules.testing import (
    ConformanceError,
    check_rules,
    follows_suit,
    nothing_leaks,
    samples_keep_voids,
)
from trickrules.tricks import Play


def test_pickle_conforms_over_all_its_options():
    check_rules(pickle_rules(), also=[follows_suit, samples_keep_voids], matches=5)


def test_nothing_leaks_at_any_point_of_a_deal():
    end = play_randomly(tr.Game.new(Pickle(players=3), seed=1), 33)
    for game in end.history():
        nothing_leaks(game)


class Revoking(Pickle):
    def legal_actions(self, state):
        if hasattr(state, "play"):
            return tuple(map(Play, state.play.hand(state.play.turn)))
        return super().legal_actions(state)


class Careless(Pickle):
    def zones(self, state):
        for zone in super().zones(state):
            yield tr.Zone("stock", zone.cards[1:]) if zone.name == "stock" else zone


class Exposed(Pickle):
    def zones(self, state):
        for zone in super().zones(state):
            yield tr.Zone(zone.name, zone.cards, owner=zone.owner, seen_by=(0, zone.owner))


class Gossiping(Pickle):
    def details(self, state, seat):
        return str(next(self.zones(state)).cards)

    def explain(self, view, action):
        return None


class KnowsAll(Pickle):
    def zones(self, state):
        return [attrs.evolve(zone, known_to={0: zone.cards}) for zone in super().zones(state)]


class CarelessInARedeal(Pickle):
    def zones(self, state):
        is_redeal = state.deal.number and not state.deal.last_result
        return (Careless if is_redeal else Pickle)().zones(state)


@pytest.mark.parametrize(
    ("broken", "check"),
    [
        (KnowsAll, "hands_are_private"),
        (CarelessInARedeal, "cards_are_conserved"),
        (Revoking, "follows_suit"),
        (Careless, "cards_are_conserved"),
        (Exposed, "hands_are_private"),
        (Gossiping, "nothing_leaks"),
    ],
)
def test_the_properties_bite(broken, check):
    with pytest.raises(ConformanceError) as caught:
        check_rules(broken(target=1), also=[follows_suit])
    assert caught.value.check == check
    assert caught.value.game.step <= 5
