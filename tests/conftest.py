import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Skip a test that needs what this machine lacks. CI installs it all, so there it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip
