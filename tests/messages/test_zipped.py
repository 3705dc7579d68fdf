"""The library's words are found wherever its code is."""

import os
import shutil

from tests.support import ROOT, python

PROGRAM = """
import trickrules as tr
game = tr.new_game("pickle", seed=7)
assert ".zip" in tr.__file__
assert tr.say(game.apply("pass").events(None)[0], language="ja").endswith("パスしました。")
assert tr.rules_text(game.rules).startswith("# Pickle")
"""


def test_words_and_rules_are_read_from_a_zip(tmp_path):
    archive = shutil.make_archive(tmp_path / "library", "zip", ROOT / "src", "trickrules")
    assert python("-c", PROGRAM, env=os.environ | {"PYTHONPATH": archive}) == ""
