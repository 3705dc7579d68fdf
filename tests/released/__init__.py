"""What each release stored, and what it made of it. If a test here fails, fix the library.

The files in `data/` never change. The records and score sheets of 0.1.0 and 0.2.0 lie beside the
tests of their readers, in `tests/loading/` and `tests/cli/score/`.
"""

import json
from pathlib import Path

DATA = Path(__file__).with_name("data")
TESTS = Path(__file__).parent.parent


def held(release, name):
    """What was recorded from a release as `name.json`."""
    return json.loads((DATA / release / f"{name}.json").read_text("utf-8"))
