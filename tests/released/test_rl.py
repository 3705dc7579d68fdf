"""A model that was trained on a release's layout still fits. These need the extra `rl`."""

import pytest

from tests.released import held
from tests.released.episodes import ENVIRONMENTS, describe, make


@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in ENVIRONMENTS for name in ENVIRONMENTS[each]]
)
def test_a_model_sees_and_is_paid_what_it_was(release, name):
    assert describe(make(release, name)) == held(release, "rl")[name]
