"""What the tests of the kit share."""

from unittest.mock import patch

import attrs
import pytest

from trickrules.testing import ConformanceError, bots_finish, check_rules, runner
from trickrules.testing.runner import WHERE


def run_only(check, rules, **settings):
    """`check_rules` with one check, which is far quicker than with all."""
    check_rules(
        rules, skip=[each for each in (*WHERE, bots_finish) if each is not check], **settings
    )


def assert_caught(check, rules, words):
    """The failure is not shrunk, which would take longer than finding it."""
    with (
        pytest.raises(ConformanceError, match=words) as caught,
        patch.object(runner, "SHRINK_TRIES", 0),
    ):
        run_only(check, rules)
    assert caught.value.check == check.__name__


def cases(*rows):
    """Parametrize a test over broken rules and the words that the kit must say of each."""
    ids = [type(rules).__name__ for rules, _ in rows]
    return pytest.mark.parametrize(("rules", "words"), rows, ids=ids)


def changing(kind, change):
    """A mixin that passes each event of one kind through `change`, which may give `None`."""

    def changed(events):
        return filter(None, (change(each) if isinstance(each, kind) else each for each in events))

    class Changed:
        def events(self, before, action, after):
            return changed(super().events(before, action, after))

    return Changed


def next_seat(event):
    return attrs.evolve(event, seat=event.seat ^ 1)
