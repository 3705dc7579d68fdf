"""No card is shown to somebody who may not see it."""

import re

import pytest

import trickrules as tr
from tests.cli.support import DUEL, START, posix_only, terminal
from trickrules.cli import play
from trickrules.cli.screen import Screen

HEARTS = "play hearts --people 0,1 --names Ann,Bo --seed 3"  # Ann holds 9♣, Q♠, A♥ and K♥.


def words_of(screen):
    """Without the bids, since a bid of 4♠ looks like the card."""
    text = re.sub(r"\x1b\[[\d;]*\w", "", screen)
    return set(re.findall(r"\w+[♣♦♥♠]?", re.sub(r"[Bb]ids? \d.*|Calls .*\n.*", "", text)))


def test_hands_are_hidden_between_people_who_share_the_keyboard(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    screens = run(f"{DUEL} --people 0,1", "", "bid 4 H", "oops", "", "undo", "").split("\x1b[2J")
    hands = [
        {str(card) for card in hand} | {card.label for card in hand} for hand in START.state.hands
    ]
    words = list(map(words_of, screens))
    seen = [[bool(hand & each) for hand in hands] for each in words]
    assert seen == [[True, False], [False, False], [False, True], [True, False], [False, False]]
    assert "oops" in screens[1] and screens[2].count("Pass the keyboard to Seat 1") == 1


@posix_only
def test_up_does_not_bring_back_the_last_players_secret_moves():
    pytest.importorskip("readline")
    with terminal(HEARTS) as talk:
        talk("", "press Enter. ")
        talk("\n", "Ann> ")
        talk("QS\n", "Ann> ")
        assert "You do not hold Q♠" in talk("\x1b[A\n", "Ann> ")  # Up works within a turn.
        talk("9C\n", "Ann> ")
        assert "\x1b[2J" in talk("AH\n", "press Enter. ")
        assert "\x1b[2J" in talk("KH\n", "press Enter. ")  # One card too many.
        talk("\n", "Bo> ")
        out = talk("\x1b[A" * 6 + "\n", "Bo> ")
    assert "Type a move" in out and not re.search("QS|9C|AH|KH", out)


@posix_only
def test_a_screen_that_cannot_be_cleared_is_scrolled_and_the_players_are_warned(monkeypatch):
    monkeypatch.setenv("LINES", "30")
    with terminal(f"{DUEL} --people all", term="dumb") as talk:
        assert "cannot be cleared" in talk("", "press Enter. ")
        talk("\n", "Seat 0> ")
        out = talk("pass\n", "press Enter. ")
    assert "\r\n" * 24 + "This screen cannot be cleared" in out and "\x1b" not in out


def test_a_legacy_windows_console_is_one_that_cannot_be_cleared(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    screen = Screen()
    assert screen.can_hide
    screen.console.legacy_windows = True
    assert not screen.can_hide


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: {}[view.zone("hand", 1).cards], "raised KeyError"),
        (lambda view, rng: f"play {view.zone('hand', 1).cards[0]}", "chose an illegal move"),
    ],
)
def test_a_bot_that_fails_shows_no_card_and_the_game_is_saved(run, monkeypatch, bot, words):
    monkeypatch.setattr(play, "random_bot", bot)
    out = run(DUEL, "pass", status=2)
    assert f"The bot in seat 1 {words}." in out
    hidden = {text for card in START.state.hands[1] for text in (str(card), card.label)}
    assert not hidden & words_of(out)
    assert tr.load("trickrules-1.json") == START.apply("pass")
