"""The `trickrules` command. It knows no game, and plays through the public API alone."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib.util import find_spec

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if not (find_spec("rich") and find_spec("filelock")):
        advice = 'pip install "trickrules[cli]" or, in a clone, ".[cli]"'
        print(f"The command needs Rich and filelock: {advice}", file=sys.stderr)
        return 1
    if argv is None:  # The process is ours. Games hold no cycles, so looking for them is wasted.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    from trickrules.cli.commands import run

    return run(sys.argv[1:] if argv is None else argv)
