"""A deal and its auction, as bridge players write them."""

import pytest

import trickrules as tr
from tests.positions.endings import ending
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.napoleon import Napoleon
from trickrules.games.pickle import Pickle

NORTH, EAST = "AKQ2.J54.T98.762", "J54.T98.762.AKQ3"
SOUTH, WEST = "T98.762.AKQ3.J54", "763.AKQ3.J54.T98"


def set_up(hands=("",) * 4, calls=()):
    return tr.set_up(Bridge(), hands, calls=calls, seed=1)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1NT AP", "1NT, pass, pass, pass"),
        ("1NT-P-3NT-ap", "1NT, pass, 3NT, pass, pass, pass"),
        ("1NT P P All Pass", "1NT, pass, pass, pass"),
        (["P", "1H", "Dbl", "AP"], "pass, 1H, double, pass, pass, pass"),
        ("1C! d r 1NT ! AP", "1C, double, redouble, 1NT, pass, pass, pass"),
        ("1 C d 1 H 2 D", "1C, double, 1H, 2D"),
        ("1C, D 1 H", "1C, double, 1H"),
        ("C 1 D 1 H 2", "1C, 1D, 2H"),
    ],
)
def test_an_auction(written, meant):
    assert set_up(calls=written) == set_up(calls=meant)


def test_all_pass_serves_an_ending_and_other_games():
    assert ending("bridge", calls="7NT AP") == ending("bridge")
    for rules, bid in ((Pickle(players=3), "4H"), (Napoleon(), "13H")):
        game = tr.set_up(rules, [""] * rules.players, calls=f"{bid} AP")
        assert len(game.view(None).details.auction) == rules.players


@pytest.mark.parametrize(
    ("calls", "reason"),
    [
        ("AP", "ends before any card is played"),
        ("1NT P P P AP", "call 5, 'AP': there is no call to make"),
        ("1NT AP 2C", "'2C': there is no call to make"),
        ("1NT P d", "call 3, 'd': You can double only the opponents' bid"),
    ],
)
def test_a_wrong_auction(calls, reason):
    with pytest.raises(tr.SetupError, match=reason):
        set_up(calls=calls)


def test_all_pass_stops_at_a_seat_that_may_not_pass():
    game = tr.set_up(Euchre(), [""] * 4, calls="AP")
    assert (len(game.state.auction), game.check("pass").code) == (7, "dealer_must_bid")


@pytest.mark.parametrize(
    ("written", "hands"),
    [
        (f"N:{NORTH} {EAST} {SOUTH} {WEST}", [NORTH, EAST, SOUTH, WEST]),
        (f" w: {WEST}\n{NORTH}  {EAST} {SOUTH}\n", [NORTH, EAST, SOUTH, WEST]),
        (f"S:{SOUTH} - {NORTH} -", [NORTH, "", SOUTH, ""]),
        ("E:- ... AK... -", ["", "", "", "AS KS"]),
    ],
)
def test_a_deal_goes_clockwise_from_the_seat_named(written, hands):
    assert set_up(written) == set_up(hands)


def test_an_ending_is_written_in_the_same_way():
    assert ending("bridge", hands="S:2.2..A KQ.A.. AJ.K.. ..432.") == ending("bridge")


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (f"{NORTH} - - -", "start with N:, E:, S: or W:"),
        (f"N:{NORTH} - -", "4 hands with spaces between them, not 3"),
        (f"N:{NORTH} {NORTH} - -", "is given twice"),
        ("E:AK.Q.J - - -", r"hands\[1\]: .*three dots"),
        ("N:" + "- " * 2**20, "start with N:"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_deal(written, reason):
    with pytest.raises((tr.SetupError, tr.CardError), match=reason):
        set_up(written)
