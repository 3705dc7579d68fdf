import doctest
from importlib import import_module

import pytest

from tests.support import ROOT

SOURCE = ROOT / "src/trickrules/tricks"
WITH_EXAMPLES = [
    path.stem for path in sorted(SOURCE.glob("*.py")) if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_a_docstring_run(name):
    failed, attempted = doctest.testmod(import_module(f"trickrules.tricks.{name}"))
    assert (failed, attempted > 0) == (0, True)
