import os
import re
from itertools import chain

import pytest

from tests.support import ROOT, python


def test_the_quickstart_shows_a_deal_and_a_round_on_one_screen():
    lines = python(ROOT / "examples/quickstart.py").splitlines()
    hands = [line.split()[1:] for line in lines if re.match(r" ?(Ann|Bo|Cy):", line)]
    tricks = [line.split()[:3] for line in lines if " wins with " in line]
    assert sorted(chain(*hands)) == sorted(chain(*tricks)) and len(tricks) == 10
    assert sum("You must follow" in line for line in lines) == 1
    assert sum("Totals" in line or "Final scores" in line for line in lines) == 2
    assert len(lines) <= 36 and lines[-1].endswith("trickrules play pickle")


def test_best_pile_gives_each_size_a_mean_and_a_standard_error():
    out = python(ROOT / "examples/best_pile.py", "400")
    rows = re.findall(r"pile (\d): +(\S+) ± (\S+) +(the best)?", out)
    assert [size for size, *_ in rows] == list("12345")
    assert max(rows, key=lambda row: float(row[1]))[3] == "the best"
    assert all(3 < float(error) < 5 for _, _, error, _ in rows)  # A round varies by about 78.


@pytest.mark.parametrize(("script", "sign"), [("quickstart.py", "♠"), ("best_pile.py 9", "±")])
def test_a_script_prints_in_a_pipe_that_lacks_its_signs(script, sign):
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert sign in python(*script.split(), cwd=ROOT / "examples", env=env)


def test_the_text_table_plays_a_match_and_explains_a_refusal():
    typed = "pile 9\n" + "2\n" * 3
    out = python(ROOT / "examples/text_table.py", "highlow-cross", input=typed)
    assert "That is no action of this game." in out and "Final scores" in out
    assert out.count(": the result.") == 12
