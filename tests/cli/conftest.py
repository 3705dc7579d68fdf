import io
import sys

import pytest

from trickrules.analysis import advise
from trickrules.cli import advice, main


@pytest.fixture(autouse=True)
def plain_console(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def hasty_advice(monkeypatch):
    """How good it is, `tests/analysis` tests."""
    monkeypatch.setattr(advice, "advise", lambda *given, budget=0: advise(*given, budget=4000))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command with these lines piped in, and give all that it printed."""

    def run(command, *lines, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run
