"""Two aids that make a branch of a rule certain to be tested, where chance makes it only likely."""

from functools import wraps

import pytest
from hypothesis import event, settings

_reached = set()


def for_every(name, cases, *, ids=str, share=1):
    """Run a property for each of a few cases, and let Hypothesis draw all else.

    The cases divide the profile's examples among them, or the `share` of those that a slow property
    gets. Each has two at least, since Hypothesis always tries the simplest example first.
    """
    examples = max(2, int(settings().max_examples * share / len(cases)))

    def decorate(test):
        return pytest.mark.parametrize(name, cases, ids=ids)(settings(max_examples=examples)(test))

    return decorate


def reach(branch):
    """Count a branch, both for `reaches` and for `pytest --hypothesis-show-statistics`."""
    event(branch)
    _reached.add(branch)


def reaches(*branches):
    """Fail a property that passes without having met each of these branches."""

    def decorate(test):
        @wraps(test)
        def run_and_count(*args, **kwargs):
            _reached.clear()
            test(*args, **kwargs)
            missed = [branch for branch in branches if branch not in _reached]
            assert not missed, f"No example reached {missed}. Mend the strategy."

        return run_and_count

    return decorate
