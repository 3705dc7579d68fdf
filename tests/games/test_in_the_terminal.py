"""`trickrules play` has no code for any one game, and still plays what is peculiar to each."""

import io
import re
import sys

import pytest

import trickrules as tr
from tests.games.support import dealt, suits
from tests.support import play, texts
from trickrules.cli import main
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.schnapsen import Schnapsen


@pytest.fixture
def sit(monkeypatch, capsys, tmp_path):
    """Play seat 0 of a game against random bots. Gives each screen, and the moves that followed."""
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")

    def sit(game, *lines):
        tr.save(game, path := tmp_path / "game.json")
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", "--resume", str(path), "--people", "0", "--bot", "random"]) == 0
        return capsys.readouterr().out.split("Seat 0> "), texts(tr.load(path).actions[game.step :])

    return sit


def marked(screen):
    """Each row that has cards in brackets, and those cards."""
    rows = {line.split("  ")[0]: re.findall(r"\[(\w+.)\]", line) for line in screen.splitlines()}
    return {title: " ".join(cards) for title, cards in rows.items() if cards}


def test_declarer_sees_which_of_dummys_cards_are_legal_and_plays_one(sit):
    hands = [hand.split() for hand in suits("SHDC")]
    hands[1][0], hands[2][0], hands[1][1], hands[0][0] = "2D", "2H", "2S", "3H"
    game = play(dealt(Bridge(), hands), "bid 4 S, pass, pass, pass, play AH")
    screens, moves = sit(game, "3h", "2h")
    assert marked(screens[0]) == {"Seat 2's hand (dummy)": "2♥"}
    assert "from dummy's hand" in " ".join(screens[1].split())
    assert (moves[0], marked(screens[2])) == ("play 2H", {"Your hand": "3♥"})


def test_the_dealer_of_euchre_discards(sit):
    hands = ["9C TC JC QC KC", "JH JD AH KH QH", "9S TS JS QS KS", "9D TD QD KD AD"]
    screens, moves = sit(dealt(Euchre(), hands, "9H").apply("trump H"), "9h")
    assert "choose a card to discard." in " ".join(screens[0].split())
    assert (moves[0], marked(screens[0])) == ("discard 9H", {"Your hand": "9♥ K♣ Q♣ J♣ 10♣ 9♣"})


def test_schnapsens_declarations_are_offered_and_made(sit):
    game = dealt(Schnapsen(first_dealer=1), ["KH QH KS QS JH", "AC TC KC JS AS"], "AH")
    screens, moves = sit(game, "exchange", "close", "marry s")
    offered = re.findall(r"(marry .|exchange|close)  \(|(play .*)", screens[0].split("You may")[1])
    assert list(map("".join, offered)) == [
        *("marry ♥", "marry ♠", "exchange", "close"),
        "play J♥, Q♥, K♥, Q♠, K♠",
    ]
    assert moves == ["exchange", "close", "marry S"]
    assert marked(screens[3]) == {"Your hand": "K♠ Q♠"}
