"""What the tests of the command share."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

import trickrules as tr

DUEL = "play pickle --players 2 --first-dealer 1 --seed 7 --bot random"
START = tr.new_game("pickle", players=2, first_dealer=1, seed=7)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a pseudo-terminal")


def command(words):
    return [sys.executable, "-m", "trickrules", *words.split()]


def rows(out):
    """Each line, with its spaces squeezed."""
    return [" ".join(line.split()) for line in out.splitlines()]


@contextmanager
def terminal(words, term="xterm"):
    """The command in a real terminal. Gives a function that types, and reads up to a prompt."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    env = os.environ | {"TERM": term, "NO_COLOR": "1", "PYTHONUTF8": "1", "INPUTRC": os.devnull}

    def talk(keys, until):
        os.write(ours, keys.encode())
        out = b""
        while until.encode() not in out:
            assert select.select([ours], [], [], 30)[0], out.decode()
            out += os.read(ours, 2**16)
        return out.decode()

    with subprocess.Popen(command(words), env=env, **streams) as process:
        os.close(theirs)
        try:
            yield talk
        finally:
            process.kill()
            os.close(ours)
