"""The commands and flags of `trickrules` in release 0.2.0 are still there."""

from argparse import ArgumentParser

import pytest

from tests.released import held
from tests.released.command import command_takes, takes
from tests.released.compare import differences

COMMANDS = held("0.2.0", "commands")


def test_each_command_takes_what_it_did():
    assert list(differences(COMMANDS, {name: command_takes(name) for name in COMMANDS})) == []


def taking(*flags, **how):
    parser = ArgumentParser()
    parser.add_argument(*flags, **how)
    return takes(parser)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (taking("--bot", "-b", choices=["a", "b", "c"]), []),
        (taking("--robot", choices=["a", "b"]), ["/--bot is gone"]),
        (taking("--bot", choices=["a"]), ["/--bot/choices/b is gone"]),
        (taking("--bot", choices=["a", "b"], nargs=2), ["/--bot/values was 1, and is 2"]),
        (
            taking("--bot", choices=["a", "b"], required=True),
            ["/required was [], and is ['--bot']"],
        ),
    ],
)
def test_a_flag_must_take_all_that_it_took(new, expected):
    assert list(differences(taking("--bot", choices=["a", "b"]), new)) == expected
