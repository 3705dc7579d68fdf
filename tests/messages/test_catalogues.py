"""Words that a plug-in or a user brings, and the kit's check of them."""

import re
import sys
from collections import Counter
from importlib import import_module

import pytest

import trickrules as tr
from tests.support import ROOT
from trickrules import testing, tricks
from trickrules.cli import main
from trickrules.options import describe

PLAYED = tricks.CardPlayed(1, tr.Card.parse("RJ"))
GAME = """
import attrs
from trickrules import Refusal
from trickrules.tricks import Call, Score, TrickGame

@attrs.frozen
class Shout(Call):
    volume: int
    _secret: int = 0
    def __str__(self):
        return f"shout {self.volume}"

@attrs.frozen
class Loud(TrickGame):
    players = 2
    all_calls = (Shout(1), Shout(9))
    def cards_dealt(self, number):
        return 2
    def legal_calls(self, state):
        return () if state.auction else [Shout(1)]
    def explain_call(self, state, call):
        return Refusal("too_loud", "Hush.", {"most": 1})
    def contract_of(self, state):
        return None
    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]
    def is_won(self, deal):
        return True
"""
ENGLISH = 'sentences.Shout = "Shout at {volume}"\ndeeds.Shout = "shouts"\n'
JAPANESE = (
    'sentences.Shout = "叫ぶ"\ndeeds.Shout = "叫びました"\nrefusals.too_loud = "{most}まで。"\n'
)


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    def make(**files):
        (tmp_path / "loud/words").mkdir(parents=True)
        (tmp_path / "loud/__init__.py").write_text(GAME)
        for name, text in files.items():
            (tmp_path / "loud/words" / name.replace("_", ".")).write_text(text, "utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return import_module("loud").Loud()

    yield make
    del sys.modules["loud"]


def unframed(page):
    """Its words alone, since Rich 13 centres a heading or draws a box round it."""
    return " ".join(page.translate(str.maketrans("", "", "┏━┓┃┗┛")).split())


def test_a_plug_in_brings_its_catalogues_and_rules(plug_in):
    rules = plug_in(en_toml=ENGLISH, ja_toml=JAPANESE, Loud_en_md="# Loud")
    game = tr.Game.new(rules)
    called = game.apply("shout 1").events(None)[0]
    assert tr.say(game.legal_actions[0]) == "Shout at 1"
    assert tr.say(called, names=["Ann", "Bo"], language="ja") == "Boが叫びました。"
    assert tr.say(game.check("shout 9"), language="ja", rules=rules) == "1まで。"
    assert tr.rules_text(rules, language="ja") == "# Loud"
    testing.check_rules(rules, matches=1)


def test_a_game_needs_no_words(plug_in):
    rules = plug_in()
    called = tr.Game.new(rules).apply("shout 1").events(None)[0]
    assert tr.say(called, names=["Ann", "Bo"], language="ja") == "Bo says shout 1."
    assert tr.rules_text(rules) is None
    testing.check_rules(rules, matches=1)


def test_a_plug_in_need_not_translate_the_library(plug_in):
    rules = plug_in(fr_toml=ENGLISH.replace("Shout at", "Crier à") + 'refusals.too_loud = "Chut."')
    testing.check_rules(rules, matches=1)
    assert tr.say(rules.all_calls[0], language="fr") == "Crier à 1"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"en_toml": 'sentences.Shout = "Shout"'}, "en.toml has nothing for Shout"),
        ({"en_toml": ENGLISH.replace("volume", "pitch")}, "Shout has no fact 'pitch'"),
        ({"en_toml": ENGLISH.replace("{volume}", "[{pitch}]")}, "Shout has no fact 'pitch'"),
        ({"en_toml": ENGLISH.replace("volume", "_secret")}, "names no public fact"),
        ({"en_toml": ENGLISH.replace("volume", "volume:dB")}, r"\[phrases\] lacks dB"),
        ({"en_toml": ENGLISH + 'phrases.unused = "[a"'}, "unused cannot be read"),
        (
            {"en_toml": ENGLISH, "ja_toml": 'deeds.Shout = "叫"'},
            r"ja.toml, \[sentences\] lacks Shout",
        ),
        ({"ja_toml": ENGLISH}, "ja.toml has nothing for too_loud"),
        ({"ja_toml": JAPANESE.replace("most", "least")}, "least is missing"),
    ],
)
def test_the_kit_finds_a_fault_in_a_catalogue(plug_in, files, words):
    with pytest.raises(testing.ConformanceError, match=words) as caught:
        testing.check_rules(plug_in(**files), matches=1)
    assert caught.value.check == "catalogues_are_complete"


def language(tmp_path, text, tag="fr"):
    (tmp_path / tag).mkdir()
    (tmp_path / tag / "trickrules.tricks.toml").write_text(text, "utf-8")
    return tmp_path / tag


def test_a_user_adds_a_language(tmp_path, capsys):
    french = language(tmp_path, "sentences.CardPlayed = '{seat:seat} joue \\[{card}\\].'")
    (french / "trickrules.toml").write_text('phrases.card.RJ = "le joker rouge"')
    (french / "Pickle.md").write_text("# Le Pickle")
    assert tr.say(PLAYED, names=["Ann", "Bo"], language=french) == "Bo joue [le joker rouge]."
    assert tr.say(tricks.Pass(), language=french) == "Pass"
    assert main(["rules", "pickle", "--language", str(french)]) == 0
    assert unframed(capsys.readouterr().out) == "Le Pickle"


def test_a_user_corrects_one_sentence_of_a_language(tmp_path):
    japanese = language(tmp_path, 'sentences.CardPlayed = "{seat:seat}：{card}"', "ja")
    assert tr.say((PLAYED, tricks.Pass()), language=japanese) == "席1：赤ジョーカー、パス"


@pytest.mark.parametrize(
    "template", ["{seat.__class__}", "{card.parse}", "{seat", "{card:seat}", "{:loop}", "a|b"]
)
def test_a_template_that_does_not_fit_falls_back_to_english(tmp_path, template):
    french = language(tmp_path, f'sentences.CardPlayed = "{template}"\nphrases.loop = "{{:loop}}"')
    assert tr.say(PLAYED, language=french) == "Seat 1 plays Red Joker."


@pytest.mark.parametrize("text", ["[sentences", 'sentence.Pass = "Passe"'])
def test_a_catalogue_that_cannot_be_read_is_named(tmp_path, text):
    with pytest.raises(tr.SetupError, match="trickrules.tricks.toml"):
        tr.say(PLAYED, language=language(tmp_path, text))


def letters(text):
    """However it is laid out. A table's cells wrap side by side, which changes their order."""
    return Counter(filter(str.isalpha, text.replace("```text", "")))


def without_options(page):
    sections = page.split("\n## ")
    [options] = [each for each in sections if each.startswith(("Options\n", "オプション\n"))]
    return page.replace(options, "")


@pytest.mark.parametrize("name", ["pickle", "highlow-cross", "spades", "hearts", "bridge"])
def test_the_command_prints_the_rules_that_the_manual_includes(name, capsys):
    included = (ROOT / f"docs/rules/{name}.md").read_text("utf-8").split('"')[1]
    assert main(["rules", name]) == 0
    out = capsys.readouterr().out
    assert letters(out) == letters(without_options((ROOT / included).read_text("utf-8")))
    assert not re.search(r"(?m)^#|\*\*|\|--|`", out)


def test_the_command_speaks_japanese(capsys):
    assert main(["rules", "highlow-cross", "--language", "ja"]) == 0
    out = capsys.readouterr().out
    assert unframed(out).startswith("ハイ＆ロー・クロス")
    page = tr.rules_text(tr.find_rules("highlow-cross"), language="ja")
    assert letters(out) == letters(without_options(page))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", tr.available_games())
def test_a_player_reads_no_option_as_code(name, language, capsys):
    assert main(["rules", name, "--language", language]) == 0
    names = [each.name for each in describe(tr.find_rules(name)) if "_" in each.name]
    assert not re.search("|".join([*names, "=True", "=False"]), capsys.readouterr().out)


def test_the_rules_can_be_read_during_play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    typed = iter(["rules", "quit"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    assert main(["play", "pickle", "--first-dealer", "3"]) == 0
    assert ". The auction Starting on the dealer's left" in unframed(capsys.readouterr().out)
