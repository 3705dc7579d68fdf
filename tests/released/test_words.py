"""A user's catalogues and a plug-in's own, written against release 0.2.0, say what they did."""

import shutil
from functools import partial

import pytest

import trickrules as tr
from tests.released import held
from tests.released.playthroughs import played
from tests.released.plugins.trick_layer.tribute import Tribute
from tests.released.words import FRENCH, french, own_english, unsaid
from trickrules.games.schnapsen import Schnapsen

SAID = held("0.2.0", "french")


@pytest.mark.parametrize("name", SAID)
def test_a_users_catalogues_say_what_they_did(name):
    assert list(unsaid(SAID[name], played("0.2.0", name), french)) == []


def test_a_plug_ins_own_english_is_as_it_was():
    old = held("0.2.0", "own_words")["tribute"]
    assert list(unsaid(old, played("0.2.0", "tribute"), own_english)) == []


def test_rules_for_players_are_found_in_both_places():
    assert tr.rules_text(Schnapsen, language=FRENCH).startswith("# Le schnapsen\n")
    assert tr.rules_text(Tribute).startswith("# Tribute\n")
    assert tr.rules_text(Tribute, language="fr").startswith("# Tribut\n")


@pytest.mark.parametrize(
    ("package", "key", "kind"),
    [
        ("trickrules", "not_your_turn", "refusal not_your_turn"),
        ("trickrules.tricks", "CardDrawn", "card_drawn"),
        ("trickrules.tricks", "why_it_won", "trick_won"),
        ("trickrules.games.schnapsen", "Marry", "called marry"),
    ],
)
def test_a_key_that_is_no_longer_read_is_found(tmp_path, package, key, kind):
    folder = shutil.copytree(FRENCH, tmp_path / "fr")
    path = folder / f"{package}.toml"
    path.write_text(path.read_text("utf-8").replace(f"\n{key} =", "\nrenamed ="), "utf-8")
    lost = unsaid(SAID["schnapsen"], played("0.2.0", "schnapsen"), partial(french, folder=folder))
    assert any(f", {kind}" in each for each in lost)
