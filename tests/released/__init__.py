"""What each release promised. If a test here fails, fix the library and never the data."""

import json
from pathlib import Path

RELEASES = ("0.1.0", "0.2.0")
DATA = Path(__file__).with_name("data")
RECORDS = Path(__file__).parent.parent / "loading"


def held(release, name):
    """What was recorded from a release as `name.json`."""
    return json.loads((DATA / release / f"{name}.json").read_text("utf-8"))
