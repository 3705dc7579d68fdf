"""The default bot of release 0.2.0, taken from git and run in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import trickrules as tr

COMMIT = "ee5a599"
ROOT = Path(__file__).parent.parent
# It reads a record on each line, and answers with its action and the CPU seconds that it took.
SERVER = """
import json, random, sys, time
import trickrules as tr
from trickrules.bots import default_bot

for line in sys.stdin:
    game = tr.loads(json.loads(line))
    rng, began = random.Random(game.seed + game.step), time.process_time()
    action = default_bot(game.rules)(game.view(game.turn), rng)
    print(json.dumps([str(action), time.process_time() - began]), flush=True)
"""


@contextmanager
def source() -> Iterator[str]:
    """A folder with that release's source, for the `PYTHONPATH`."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", f"{COMMIT}:src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


class ReleasedBot:
    """It lives until its input is closed, which is when this process ends."""

    def __init__(self, folder: str) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", SERVER],
            env=os.environ | {"PYTHONPATH": folder},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def choose(self, game: tr.Game) -> tuple[str, float]:
        """The text of its action, and the CPU seconds that it took."""
        print(json.dumps(tr.dumps(game)), file=self._process.stdin, flush=True)
        action, seconds = json.loads(self._process.stdout.readline())
        return action, seconds
