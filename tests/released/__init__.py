"""What release 0.1.0 promised. If a test here fails, fix the library and never the data."""

from pathlib import Path

DATA = Path(__file__).with_name("data")
RECORDS = Path(__file__).parent.parent / "records"
