"""Layout 1 of `trickrules.rl` is as it was in release 0.2.0. These need the extra `rl`."""

import pytest

from tests.released import held
from tests.released.api import module_breaks
from tests.released.compare import differences
from tests.released.episodes import describe, make

HELD = held("0.2.0", "rl")


def test_the_module_keeps_its_names_and_signatures():
    # `None` is the oldest layout that can hold the game, which is 1 for any that 0.2.0 could play.
    [change] = module_breaks("trickrules.rl", held("0.2.0", "api"))
    assert change == "trickrules.rl:env: the default of version was 1, and is None"
    assert all(make(name).metadata["name"].endswith("_v1") for name in HELD)


@pytest.mark.parametrize("name", HELD)
def test_a_model_sees_and_is_paid_what_it_was(name):
    assert list(differences(HELD[name], describe(name))) == []


def test_one_changed_entry_is_found_and_its_part_named(monkeypatch):
    env = make("widow")
    observe = env.observe

    def changed(agent):
        seen = {key: array.copy() for key, array in observe(agent).items()}
        seen["observation"][env.layout["bonus"][1]] += env.game.step == 5
        return seen

    monkeypatch.setattr(env, "observe", changed)
    [found] = differences(HELD["widow"], describe("widow", env))
    assert found.startswith("/episode/parts/bonus was")
