import os
import re

import pytest

from tests.support import ROOT, python


def test_the_quickstart_tells_a_whole_match_of_each_game():
    pickle, cross = python(ROOT / "examples/quickstart.py").split("== High & Low Cross ==")
    final = re.search(r"wins\. Final scores: (.*)\.\n\n$", pickle)[1]
    assert max(map(int, re.findall(r"(\d+) for (?:Ann|Bo|Cy)", final))) >= 300
    assert "is dealt" not in pickle
    assert "Round 4" in cross and "Final scores" in cross


def test_best_pile_gives_each_size_a_mean_and_a_standard_error():
    out = python(ROOT / "examples/best_pile.py", "400")
    rows = re.findall(r"pile (\d): +(\S+) ± (\S+) +(the best)?", out)
    assert [size for size, *_ in rows] == list("12345")
    assert max(rows, key=lambda row: float(row[1]))[3] == "the best"
    assert all(3 < float(error) < 5 for _, _, error, _ in rows)  # A round varies by about 78.


@pytest.mark.parametrize(
    ("script", "sign"), [("quickstart.py", "♠"), ("house_rule.py", "×"), ("best_pile.py 9", "±")]
)
def test_a_script_prints_in_a_pipe_that_lacks_its_signs(script, sign):
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert sign in python(*script.split(), cwd=ROOT / "examples", env=env)


def test_the_text_table_plays_a_match_and_explains_a_refusal():
    typed = "pile 9\n" + "2\n" * 3
    out = python(ROOT / "examples/text_table.py", "highlow-cross", input=typed)
    assert "That is no action of this game." in out and "Final scores" in out
    assert out.count(": the result.") == 12
