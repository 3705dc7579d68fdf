"""English with no catalogue, `str` from the catalogue, and a house rule's page."""

import subprocess
import sys

import attrs
import pytest

import trickrules as tr
from tests.messages import knock, solo
from trickrules import options, testing, tricks
from trickrules.cli import main
from trickrules.games.pickle import Pickle

NAMES = ["Ann", "Bo", "Cy"]
TEN = tr.Card.parse("TC")


def event(name, /, **facts):
    return attrs.make_class(name, [*facts], bases=(tr.PublicEvent,), frozen=True)(**facts)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (event("Knocked", seat=1), "Bo knocks."),
        (event("WentOut", seat=1), "Bo goes out."),
        (event("CardDrawn", seat=0, card=TEN), "Ann draws 10♣."),
        (event("CardDrawn", seat=0, card=None), "Ann draws a card."),
        (event("CardsMelded", player=0, cards=(TEN, TEN)), "Ann melds 10♣ 10♣."),
        (event("PileTaken", seat=2, cards=7), "Cy takes the pile: 7 cards."),
        (event("RoundWon", winner=2, points=1), "Cy wins the round: 1 point."),
        (event("TrumpChosen", seat=0, suit=tr.Suit.HEARTS), "Ann chooses the trump: ♥."),
        (event("Snap", seat=0, is_late=True, is_loud=False), "Ann: snap, late."),
        (event("CardGiven", seat=0, to_seat=1), "Ann: card given, to Bo."),
        (event("StockEmptied"), "Stock emptied."),
        (event("DiceRolled", dice=(3, 5)), "Dice rolled: dice 3, 5."),
        (event("Ended", totals=(3, 5, 0)), "Ended: totals 3 for Ann; 5 for Bo; 0 for Cy."),
        (knock.Info(1, 2, TEN, False), "Dealer: Bo. Swaps left: 2. Last discard: 10♣."),
        (knock.Swap(TEN), "swap 10♣"),
        (solo.Misere(1, is_open=True), "Misere (loser Bo, open)"),
    ],
)
def test_a_value_is_said_from_its_name_and_fields(value, words):
    assert tr.say(value, names=NAMES) == tr.say(value, names=NAMES, language="ja") == words


def test_an_event_prints_without_a_str_of_its_own():
    assert str(knock.CardSwapped(1, TEN)) == "Seat 1 swaps TC."
    assert str(knock.RoundStarted(1, 2)) == "Round started: dealer seat 1, stake 2."


def test_a_games_own_english_is_kept_and_given_names_and_signs():
    @attrs.frozen
    class Slap(tricks.Call):
        card: tr.Card

        def __str__(self):
            return f"slap {self.card}"

        def deed(self):
            return f"slaps {self.card} out of seat 2's hand"

    called = tricks.Called(0, Slap(TEN))
    assert str(called) == "Seat 0 slaps TC out of seat 2's hand."
    assert tr.say(called, names=NAMES) == "Ann slaps 10♣ out of Cy's hand."
    aside = tr.Refusal("not_yours", "Player C must keep TC.", {"card": TEN})
    assert tr.say(aside) == "Player C must keep 10♣."
    assert tr.say(ValueError("no file seat 1.json"), names=NAMES) == "no file seat 1.json"


def test_a_subclass_adds_to_its_bases_sentence_once():
    @attrs.frozen
    class Timed(tricks.CardPlayed):
        delay: int

    class Told(Timed):
        def __str__(self):
            return f"{super().__str__()} It took {self.delay}."

    assert tr.say(Timed(0, TEN, 4), names=NAMES) == "Ann plays 10♣. Delay: 4."
    assert tr.say(Told(0, TEN, 4), names=NAMES) == "Ann plays 10♣. It took 4."


def test_a_trick_games_first_week_in_scenes():
    rules = solo.SoloWhist()
    game = tr.Game.new(rules, decks=[rules.stack(["AS 2H 3C", "KS QH 4C", "2S JH 5C"])] * 2)
    table = tr.Table(game, names=NAMES).apply("solo H")
    contract = "Solo (Ann's, with hearts as trump, stake 2)"
    assert table.scene(0).news == ("Ann says solo ♥.", f"The contract is {contract}.")
    table = table.apply("declare AS")
    assert table.scene(0).news == ("Ann declares A♠.", "Ann shows A♠.", "Ann counts 1 point.")
    assert [*table.scene(0).dimmed.values()] == ["You cannot lead an ace: play 3♣ or 2♥."]
    for card in tr.parse_cards("2H QH JH KS 2S AS 3C 4C 5C"):
        table = table.apply(tricks.Play(card))
    outcome = f"The contract, {contract}, fails: went down (1 trick)."
    assert outcome in [line.text for line in table.scene(0).ending.result]
    assert tr.say(tricks.Score.sum_of(2, 1, names=["tricks", "ace_bonus"])) == (
        "2 (tricks) + 1 (ace bonus) = 3"
    )


def test_a_plain_games_first_week_in_the_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    typed = iter(["swap 2c", "knock"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    assert main(["play", knock.__file__, "--seed", "3"]) == 0
    out = capsys.readouterr().out
    for words in ("Dealer: Seat 1. Swaps left: 3.", "You do not hold 2♣.", "Seat 0 knocks."):
        assert words in out


@pytest.mark.parametrize("rules", [knock.Knock(), solo.SoloWhist()], ids=["plain", "tricks"])
def test_the_kit_asks_for_no_words(rules):
    testing.check_rules(rules, matches=1)


def test_playing_loads_no_words():
    code = (
        "import sys, trickrules as tr; tr.new_game('pickle').apply('bid 4 H').view(0);"
        "sys.exit('trickrules.messages' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@tr.rule_module
class ShortMatch(Pickle):
    """A match is to 100.

    Attributes:
        target: Not for players.
    """

    target: int = 100


@tr.rule_module
class Bonus(Pickle):
    bonus: int = options.number(5, "extra for no trump", low=0, high=9)


class Ours(ShortMatch, Bonus):
    """Friday's table."""


@pytest.mark.parametrize(
    ("language", "heading", "target"),
    [
        ("en", "House rules\n\nWhere they differ from the above, these rules hold.", "the score"),
        ("ja", "ハウスルール\n\n上のルールと異なる点は、こちらに従います。", "ゲームが終わる点数"),
    ],
)
def test_house_rules_follow_their_games_page(language, heading, target):
    base = tr.rules_text(Pickle, language=language, with_options=False)
    modules = "**ShortMatch**: A match is to 100.\n\n**Bonus**\n"
    bare = type("Bare", (ShortMatch, Bonus), {})
    for game, own in [(Ours, "**Ours**: Friday's table.\n\n"), (bare, "")]:
        page = tr.rules_text(game, language=language, with_options=False)
        assert page == f"{base}\n## {heading}\n\n{own}{modules}"
    page = tr.rules_text(Ours, language=language)
    assert f"| `target` | 100 | {target}" in page and page.count("| `target` |") == 1
    assert "| `bonus` | 5 | extra for no trump |\n" in page
    assert "`pickle`" not in page
