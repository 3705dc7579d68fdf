import codecs
import json
import os
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules as tr
from tests.support import assert_short_and_printable, pickle_rules, play, play_randomly
from tests.toy import Toy
from trickrules.games.pickle import Pickle
from trickrules.testing import decks

HERE = Path(__file__).parent
RULES = Pickle(players=2, start_scores=[5, 0])
HANDS = ["4H QH 4D 2C 3C 4C 5C 6C 7C 8C", "9H TD 2S 3S 4S 5S 6S 7S 8S 9S"]
GAME = play(
    tr.Game.new(RULES, seed=2**200 + 1, decks=[RULES.stack(HANDS)]), "bid 4 S, pass, play 9H"
)
TEXT = tr.dumps(GAME)


def edited(*without, **changes):
    record = json.loads(TEXT) | changes
    return json.dumps({key: value for key, value in record.items() if key not in without})


@pytest.mark.parametrize(
    ("name", "scores", "winners"),
    [
        ("format-1-pickle.json", (20, 126, 25), (1,)),
        ("format-1-pickle-partners.json", (220, 305, 220, 305), (1, 3)),
        ("format-1-highlow-cross.json", (107, -399, -732), (0,)),
    ],
)
def test_records_of_format_1_keep_opening(name, scores, winners):
    """People hold files like these. If this fails, fix the code and never the file."""
    game = tr.load(HERE / name)
    assert (game.scores, game.winners) == (scores, winners)


def test_a_record_has_one_option_deck_or_action_a_line():
    game = tr.new_game("highlow-cross", seed=7, decks=["AS 10d"], rounds=2).apply("Pile 2")
    assert tr.dumps(game) == (
        '{\n  "format": 5,\n  "game": "highlow-cross",\n  "options": {\n    "players": 4,\n'
        '    "cards_each": 1,\n    "rounds": 2,\n    "first_dealer": 0\n  },\n  "seed": "7",\n'
        '  "decks": [\n    ["AS", "TD"]\n  ],\n  "actions": [\n    "pile 2"\n  ]\n}\n'
    )
    assert '"decks": [],\n  "actions": []\n' in tr.dumps(tr.new_game("pickle"))


@settings(max_examples=15)
@given(pickle_rules(), st.lists(decks(), max_size=2), st.integers(0, 100))
def test_a_game_saved_at_any_point_goes_on_to_the_same_deals(rules, stacked, steps):
    game = play_randomly(tr.Game.new(rules, seed=steps, decks=stacked), steps)
    loaded = tr.loads(tr.dumps(game))
    assert loaded == game
    assert play_randomly(loaded, 100).state == play_randomly(game, 100).state


KEPT = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "reordered": json.dumps(json.loads(TEXT), sort_keys=True).encode(),
    "defaults omitted": edited(options={"start_scores": [5, 0], "players": 2}).encode(),
    "seed as a number": edited(seed=GAME.seed).encode(),
    "seed with spaces": edited(seed=f" {GAME.seed} ").encode(),
    "typed actions": edited(actions=["Bid 4 spades", " PASS ", "play 9♥"]).encode(),
    "typed cards": TEXT.replace('"TD"', '"10♦"').replace('"QH"', '"qh"').encode(),
    "deck as one text": edited(decks=[" ".join(json.loads(TEXT)["decks"][0])]).encode(),
}


@pytest.mark.parametrize("data", KEPT.values(), ids=KEPT)
def test_files_as_people_keep_them_load_the_same(data, tmp_path):
    (tmp_path / "game.json").write_bytes(data)
    assert tr.loads(data) == tr.load(tmp_path / "game.json") == GAME


def test_text_may_keep_its_byte_order_mark():
    assert tr.loads("\ufeff" + TEXT) == GAME


def test_options_and_decks_may_be_left_out():
    assert tr.loads(edited("options", "decks", actions=[], seed=7)) == tr.new_game("pickle", seed=7)


BAD = {
    "action 4, 'play 4D': You must follow hearts: play 4H or QH. That move is seat 0's.": (
        TEXT.replace('y 9H"', 'y 9H", "play 4D"')
    ),
    "action 2, None: None is no action of this game": edited(actions=["pass", None]),
    "action 1, '\\x1b[2J'": edited(actions=["\x1b[2J"]),
    "line 5, column 5: the JSON is broken or cut short": TEXT[:60],
    "line 1, column 1": "",
    "byte 0: not utf-8": b"\xe9 and more",
    "A record is a JSON object, not a value of type list": "[]",
    "A record is text or bytes, not None": None,
    "nested too deeply": "[" * 100_000,
    "The key 'seed' is repeated": TEXT.replace('"format"', '"seed": "1", "format"'),
    "The key 'target' is repeated": TEXT.replace('"players"', '"target": 9, "players"'),
    "Unknown key 'moves'. A record has format, game,": edited(moves=[]),
    "format is 6, but this version reads 1, 2, 3, 4 and 5. Upgrade": edited(format=6, novelty=1),
    "format is 0, but this version reads 1, 2, 3, 4 and 5.": edited(format=0),
    "format must be a whole number, not True": edited(format=True),
    "The key 'format' is missing": edited("format"),
    "The key 'seed' is missing": edited("seed"),
    "The key 'actions' is missing": edited("actions"),
    "actions must be a list, not 'pass'": edited(actions="pass"),
    "options must be an object, not None": edited(options=None),
    "game must be text, not 3": edited(game=3),
    "game 'pikle' is not installed. Choose bridge,": edited(game="pikle"),
    "Pickle has no option 'seed'": edited(options={"seed": 1}),
    "players must be a whole number from 2 to 5": edited(options={"players": 10**30}),
    "seed must be text or a whole number, not None": edited(seed=None),
    "seed must be text or a whole number, not 1e+60": edited(seed=1e60),
    "seed must be up to 78 decimal digits, not '-1'": edited(seed=-1),
    "seed must be up to 78 decimal digits, not '999": edited(seed="9" * 10**6),
    "seed must be a whole number from 0 to below 2**256": edited(seed=str(2**256)),
    "has more than 100 digits": "9" * 10**6,
    "decks[1]: AS is given twice": edited(decks=[[], ["AS", "AS"]]),
    "over 4,194,304 bytes. Raise max_size": TEXT.ljust(4 * 2**20 + 1),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_record_is_refused_and_says_where(message):
    with pytest.raises(tr.RecordError) as caught:
        tr.loads(BAD[message])
    assert message in str(caught.value)
    assert_short_and_printable(caught.value)


def test_the_size_limit_is_exact_and_can_be_raised(tmp_path):
    path = tmp_path / "big.json"
    path.write_bytes(TEXT.ljust(4 * 2**20).encode())
    assert tr.load(path) == GAME
    path.write_bytes(TEXT.ljust(4 * 2**20 + 1).encode())
    with pytest.raises(tr.RecordError, match="max_size"):
        tr.load(path)
    assert tr.load(path, max_size=10**15) == GAME


@pytest.mark.parametrize(
    ("count", "max_size", "words"),
    [
        (349_525, 4 * 2**20, "action 1, 'P'"),
        (349_525, 2 * 2**20, "action 1, 'P'"),
        (349_526, 4 * 2**20, "349,526 actions, and the limit is 349,525. .*max_size to 4,194,312"),
        (349_526, 4_194_312, "action 1, 'P'"),
    ],
)
def test_too_many_actions_are_refused_before_any_is_replayed(count, max_size, words):
    """Nobody passes in Spades, so a record within the limit gets as far as its first action."""
    text = edited("options", "decks", game="trickrules:spades", actions=["P"] * count)
    with pytest.raises(tr.RecordError, match=words):
        tr.loads(text, max_size=max_size)


def test_loading_never_imports_what_a_file_names():
    with pytest.raises(tr.RecordError, match="not installed"):
        tr.loads(edited(game="this:Rules"))
    assert "this" not in sys.modules


@pytest.mark.parametrize("name", ["Kind", "Pickle", "pickle"])
def test_a_house_rule_is_never_saved_or_loaded_as_its_parent(name):
    house = type(name, (Pickle,), {})
    game = tr.Game.new(house(), seed=1).apply("pass")
    assert (
        tr.loads(tr.dumps(game), rules=house) == game != tr.new_game("pickle", seed=1).apply("pass")
    )
    with pytest.raises(tr.RecordError, match="pass its class as rules="):
        tr.loads(tr.dumps(game))
    with pytest.raises(tr.RecordError, match="game is 'pickle', but the rules given are"):
        tr.loads(TEXT, rules=house)
    with pytest.raises(tr.RecordError, match="but the rules given are 'pickle'"):
        tr.loads(tr.dumps(game), rules=Pickle)


def test_a_record_of_one_class_does_not_load_as_another():
    with pytest.raises(tr.RecordError, match="game is 'Kind', but the rules given are 'pickle'"):
        tr.loads(edited(game="Kind"), rules=Pickle)
    with pytest.raises(tr.SetupError, match="rules must be a class"):
        tr.loads(TEXT, rules=RULES)
    assert tr.loads(edited(game="Pickle"), rules=Pickle) == GAME  # Saved before it was registered.


def test_only_a_game_with_a_past_can_be_saved():
    with pytest.raises(tr.RecordError, match="sampled game cannot be saved"):
        tr.dumps(tr.Game.sample(GAME.view(0), Random(0)).apply("play 4H"))
    with pytest.raises(tr.RecordError, match="Only a Game has a record"):
        tr.dumps(GAME.view(0))


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_save_that_fails_midway_leaves_the_old_file_whole(failing, tmp_path, monkeypatch):
    def fail(*args):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    tr.save(GAME.previous, path)
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(OSError, match="No space left on device: .*game.json"):
        tr.save(GAME, path)
    assert (tr.load(path), list(tmp_path.iterdir())) == (GAME.previous, [path])


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_saving_keeps_a_files_mode_and_links(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch(0o600)
    link.symlink_to(path)
    tr.save(GAME, str(link))
    assert (link.is_symlink(), path.stat().st_mode & 0o777, path.read_text()) == (True, 0o600, TEXT)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["pass", "play AS", "pile 2", "AS", "hearts", "oh-hell", "7"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
TABLE = tr.dumps(tr.Table(GAME, names=["Ann", None], bots=[1]))
GAMES = [play_randomly(tr.new_game(name, seed=1), 8) for name in tr.available_games()]
RECORDS = st.sampled_from([TEXT, TABLE]) | st.sampled_from([*map(tr.dumps, GAMES)])


@st.composite
def with_a_value_changed(draw):
    record = node = json.loads(draw(RECORDS))
    while True:
        key = draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and draw(st.integers(0, 3))):
            break
        node = node[key]
    if draw(st.integers(0, 4)):
        node[key] = draw(JSON)
    else:
        del node[key]
    return json.dumps(record)


@st.composite
def with_bytes_changed(draw):
    data = draw(RECORDS).encode(draw(st.sampled_from(["utf-8", "utf-16"])))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.integers(0, 9)) :]


@settings(max_examples=500)
@given(with_a_value_changed() | with_bytes_changed())
def test_a_mutated_record_loads_or_raises_record_error(text):
    try:
        game = tr.loads(text)
    except tr.RecordError as error:
        assert_short_and_printable(error)
    else:
        assert tr.loads(tr.dumps(game)) == game


def test_load_takes_a_class_as_loads_does(tmp_path):
    game = tr.Game.new(Toy(), seed=1)
    tr.save(game, tmp_path / "toy.json")
    assert tr.load(tmp_path / "toy.json", rules=Toy) == game


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/zero")
def test_a_file_without_end_is_refused_without_reading_it_all():
    with pytest.raises(tr.RecordError, match="Raise max_size"):
        tr.load("/dev/zero")


def test_only_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(tr.RecordError, match=r"reads 1, 2, 3, 4 and 5\.$"):
        tr.loads(edited(format=0))
