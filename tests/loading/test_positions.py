"""The record of a game that starts at a position."""

import io
import json
import re
from pathlib import Path

import pytest

import trickrules as tr
from tests.positions.endings import ending
from tests.support import assert_short_and_printable, texts
from trickrules.cli import main
from trickrules.core.cards import spell

HERE = Path(__file__).parent
SPADES, BRIDGE = HERE / "format-3-spades.json", HERE / "format-3-bridge-table.json"
EUCHRE, SCHNAPSEN = HERE / "format-3-euchre-new-deal.json", HERE / "format-3-schnapsen.json"


def edited(*without, position=None, **changes):
    record = json.loads(SPADES.read_text()) | changes
    record["position"] = record["position"] | position if type(position) is dict else position
    return json.dumps({key: value for key, value in record.items() if key not in without})


def test_records_of_format_3_keep_opening():
    """People hold files like these. If this fails, fix the code and never the file."""
    game = tr.load(SPADES)
    assert (game.scores, game.view(0).details.carry) == ((132, 271, 132, 271), (1, 1, 1, 1))
    table = tr.load_table(BRIDGE)
    assert (table.names, table.bots, table.version) == (("Ann", None, "Bo", None), (1, 3), 1)
    assert texts(table.game.legal_actions) == ["play AH", "play QS", "play KS"]


def test_the_cards_left_to_chance_fall_as_the_manual_says():
    """The orders were worked out from its recipe, with hashlib alone."""
    start = tr.load(EUCHRE).history()[0].state
    assert [spell(hand) for hand in start.hands] == [
        "QS TD KH JS AC",
        "JD JH 9D TH QH",
        "JC KS QC TS 9C",
        "AH QD 9S KC KD",
    ]
    assert spell(tr.load(SCHNAPSEN).history()[0].state.deal.stock) == "KH TS JS AD QH"


@pytest.mark.parametrize("path", [SPADES, BRIDGE, EUCHRE, SCHNAPSEN], ids=lambda path: path.stem)
def test_a_position_is_written_back_as_it_was(path):
    loaded = tr.load_table(path) if path is BRIDGE else tr.load(path)
    assert json.loads(tr.dumps(loaded))["position"] == json.loads(path.read_bytes())["position"]


def test_a_position_without_a_table_is_seated_like_any_plain_game():
    assert tr.load_table(SPADES, if_plain=lambda game: tr.Table(game, bots=[2])).bots == (2,)


def test_a_position_may_be_typed_by_hand():
    position = {"hands": ["a♥ 2♣ 3♣", "KH, QH, AC"], "calls": "6H P", "tricks_won": [3, 4]}
    position |= {"leader": 1, "scores": [120, 270]}
    record = {"format": 3, "game": "pickle", "options": {"players": 2}, "seed": 7, "actions": []}
    assert tr.loads(json.dumps(record | {"position": position})) == ending("pickle")


BAD = {
    "The key 'position' is missing": edited("position"),
    "position must be an object, not 'AS'": edited(position="AS"),
    "Unknown key 'position'": edited(position={}, format=1),
    "Unknown key 'decks'": edited(position={}, decks=[]),
    "decks or a position, but not both": edited(position={}, decks=[], format=5),
    "table must be an object, not None": edited(position={}, table=None),
    "Unknown key 'seed'. A position has deal, dealer,": edited(position={"seed": 1}),
    "Unknown key 'rules'": edited(position={"rules": "pickle"}),
    "hands must be a list, not None": edited(position={"hands": None}),
    "position: hands[0]: '\\x1b[2J' is not a card": edited(position={"hands": ["\x1b[2J"] * 4}),
    "position: AS is given 4 times": edited(position={"hands": ["AS"] * 4}),
    "position: deal must be a whole number from 0 to 10,000": edited(position={"deal": 10**9}),
    "position: Each of tricks_won must be": edited(position={"tricks_won": [-1, 9, 0, 3]}),
    "position: The tricks won must add up": edited(position={"tricks_won": [10**15] * 4}),
    "position: Each of scores must be": edited(position={"scores": [1e300] * 4}),
    "position: call 5, 'bid 1'": edited(position={"calls": ["bid 1"] * 100_000}),
    "position: call 1, a value of type dict": edited(position={"calls": [{}]}),
    "position: calls must be a list, or text of up": edited(position={"calls": "1 " * 10**6}),
    "position: set_up needs a TrickGame": edited("options", position={}, game="highlow-cross"),
    "action 1, 'KH': You do not hold KH": edited(position={}, actions=["KH"]),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_record_is_refused_with_the_cause(cause):
    with pytest.raises(tr.RecordError, match=re.escape(cause)) as caught:
        tr.loads(BAD[cause])
    assert_short_and_printable(caught.value)


def test_the_command_replays_from_the_position(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["replay", str(SPADES)]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("Step 0 of 9")
    words = " ".join(shown.split())
    assert re.findall(r"Tricks (\d+)", words)[:4] == ["4", "4", "0", "3"]
    assert "Totals: 132 for Seat 0 and Seat 2;" in words
