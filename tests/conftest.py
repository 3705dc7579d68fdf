import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Games make many objects and few cycles, so the collector would waste much of the run."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def unavailable():
    """Skip a test that needs what this machine lacks. CI installs it all, so there it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip
