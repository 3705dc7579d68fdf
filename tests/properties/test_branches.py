"""The check on the other tests can itself fail."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.properties.branches import reach, reaches


def test_a_property_fails_if_its_strategy_misses_a_branch():
    @reaches("low", "high")
    @given(st.integers(2, 7))
    def bids(bid):
        reach("high" if bid >= 8 else "low")

    with pytest.raises(AssertionError, match=r"No example reached \['high'\]"):
        bids()
