import gc
import os

import pytest
from hypothesis import HealthCheck, Phase, settings

# Choose another profile with `pytest --hypothesis-profile=long`. None of them times anything.
UNTIMED = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])
# Under CI, Hypothesis would add a blob to each counter-example, which the manual does not show.
SEEDED = settings(UNTIMED, derandomize=True, database=None, max_examples=50, print_blob=False)
settings.register_profile("seeded", SEEDED)
settings.register_profile("long", UNTIMED, derandomize=False, max_examples=1000)
settings.register_profile("mutants", SEEDED, phases=[Phase.explicit, Phase.generate])
settings.load_profile("seeded")


def pytest_collection_finish():
    """Games make many objects and few cycles, so the collector would waste much of the run."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def unavailable():
    """Skip a test that needs what this machine lacks. CI installs it all, so there it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip
