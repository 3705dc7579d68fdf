"""Cards and moves as people write them."""

import json
import pickle
import re
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.support import ROOT, assert_short_and_printable, play, play_randomly, texts
from tests.toy import Toy
from trickrules import options
from trickrules.cli.commands import parse
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.tarot import Tarot


def written(heading):
    """Each text in one of the manual's tables, and what it is said to mean."""
    page = (ROOT / "docs/reference/input.md").read_text("utf-8")
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| (`.*) \| (.*) \|$", section)
    assert rows
    return [(text, meaning) for row, meaning in rows for text in re.findall("`(.*?)`", row)]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        *written("Cards"),
        *[("AS", "AS"), ("DJ", "JD"), ("ST", "TS"), ("spade ace", "AS"), ("ｽﾍﾟｰﾄﾞのＡ", "AS")],
        *[
            ("クラブのクイーン", "QC"),
            ("ダイヤモンド2", "2D"),
            ("黒のジョーカー", "BJ"),
            ("🃏", "BJ"),
        ],
    ],
)
def test_a_card_is_read_alone_and_as_a_list(text, card):
    assert texts([tr.Card.parse(text), *tr.parse_cards(text)]) == [card, card]


def test_every_unicode_card_is_read_and_a_knight_is_none():
    for row, suit in zip((0x1F0A1, 0x1F0B1, 0x1F0C1, 0x1F0D1), "SHDC", strict=True):
        signs = [chr(row + place) for place in range(14)]
        with pytest.raises(tr.CardError, match="is not a card"):
            tr.Card.parse(signs.pop(11))
        assert texts(tr.parse_cards("".join(signs))) == [rank + suit for rank in "A23456789TJQK"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        *written("Lists of cards"),
        ("ace of spades, king of hearts", "AS KH"),
        ("red joker black joker 10 ♦", "RJ BJ TD"),
        ("the ace of spades and the red joker, a ten of clubs", "AS RJ TC"),
        ("A spades A hearts", "AS AH"),
        ("A K Q.A J..", "AS KS QS AH JH"),
        ("AS H10 RJ9C", "AS TH RJ 9C"),
        ("♠ A ♥ 10", "AS TH"),
        ("スペードのAとハート10，クラブ2", "AS TH 2C"),
        ("A ♠;\r\n♥ K,", "AS KH"),
        ("AKQ.JT9.876.5432", "AS KS QS JH TH 9H 8D 7D 6D 5C 4C 3C 2C"),
        (".1098..", "TH 9H 8H"),
        ("SAKQ2HJ54DT98C762", "AS KS QS 2S JH 5H 4H TD 9D 8D 7C 6C 2C"),
        ("♠️AKQ2 ♥️J54 ♦️1098 ♣️762", "AS KS QS 2S JH 5H 4H TD 9D 8D 7C 6C 2C"),
        ("♠AK ♥ ♦Q", "AS KS QD"),
        ("♠ A K\n♥ —\n♦ 10 9\n♣", "AS KS TD 9D"),
        ("shakdc32", "AH KH 3C 2C"),
        (" , ", ""),
    ],
)
def test_a_list_of_cards(text, cards):
    assert texts(tr.parse_cards(text)) == cards.split()


def test_two_packs_may_be_run_together():
    assert tr.parse_cards("".join(texts(tr.PACK_54 * 2))) == tr.PACK_54 * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AS KX QS", "'KX' is not a card"),
        ("ace of spades, king of harts", "'king of harts' is not a card"),
        ("KX qs", "'KX' is not a card"),
        ("A, S", "'A' is not a card"),
        ("♠A K ♥", "'K' is not a card"),
        ("SA KH Q", "'Q' is not a card"),
        ("♠AKX ♥2", "'♠AKX ♥2' is not a card"),
        ("SHDC", "'SHDC' is not a card"),
        ("1 0 H", "is not a card"),
        ("A KH", "is not a card"),
        ("joker", "RJ or BJ"),
        ("AS.KS", "three dots"),
        ("AK.Q.J", "three dots"),
        ("AK.Q.J.1", "three dots"),
        ("...", "three dots"),
        ("AS" * 151, "over 300 characters"),
        ("e" + "\u0301\u0316" * 2**19, "over 300 characters"),
        ("ace of spades " * 1001, "more than 1,000"),
        ("A " * 2**20, "more than 1,000"),
        ("AS," * 2**20, "more than 1,000"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_list_that_cannot_be_read_says_why(text, words):
    with pytest.raises(tr.CardError, match=words) as caught:
        tr.parse_cards(text)
    assert_short_and_printable(caught.value)


def meant(game, text):
    return str(game.apply(text).actions[-1])


@pytest.mark.parametrize(("text", "action"), written("Moves"))
@pytest.mark.parametrize("name", ["pickle", "bridge"])
def test_a_call(name, text, action):
    assert meant(tr.new_game(name), text) == action


@pytest.mark.parametrize(
    ("name", "before", "text", "action"),
    [
        ("bridge", "1C", "X", "double"),
        ("bridge", "1C, X", "リダブル", "redouble"),
        ("bridge", "P", "H 1", "bid 1 H"),
        *[("bridge", "1C", text, "double") for text in ("Dbl", "d", "Ｄ", "X!")],
        *[("bridge", "1C!, d", text, "redouble") for text in ("Rdbl", "r", "Redbl", "xx !")],
        ("bridge", "1C", "Pass!", "pass"),
        ("pickle", "P", "S10", "bid 10 S"),
        ("spades", "3", "nil", "bid nil"),
        ("spades", "3", "0", "bid nil"),
        ("highlow-cross", "1", "3", "pile 3"),
    ],
)
def test_each_game_reads_its_own_calls(name, before, text, action):
    assert meant(play(tr.new_game(name), before), text) == action


@pytest.mark.parametrize("text", ["♦", "diamonds", "!", "AP"])
def test_what_is_no_double(text):
    assert tr.new_game("bridge").apply("1C").check(text).code == "unknown_action"


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("the Excuse", "EX"),
        ("an excuse", "EX"),
        ("The knight of hearts", "NH"),
        ("a knight of ♥", "NH"),
        ("the 21 of trumps", "T21"),
        ("the trump 10", "T10"),
        ("the two of trumps", "T2"),
        ("the 10 of hearts", "TH"),
    ],
)
def test_a_games_own_card_is_read_by_its_name_with_an_article(text, card):
    assert texts(tr.parse_cards(f"{text} and the AS", pack=Tarot().pack)) == [card, "AS"]
    game = tr.set_up(Tarot(), ["", card, "", ""], calls="garde sans, P, P, P", seed=0)
    assert meant(game, f"play {text}") == meant(game, text) == f"play {card}"


@pytest.mark.parametrize(
    ("name", "before", "text", "action"),
    [
        ("tarot", "P", "bid a garde", "garde"),
        ("skat", "18, P, P", "Take the skat", "take"),
        ("skat", "18, P, P, hand", "play ♣", "game C"),
        ("highlow-cross", "1", "lay 2 cards in the centre", "pile 2"),
    ],
)
def test_a_table_takes_a_move_by_the_name_that_it_shows(name, before, text, action):
    game = play(tr.new_game(name, seed=1), before)
    assert meant(game, action) == str(tr.Table(game).apply(text).game.last_action) == action
    with pytest.raises(tr.IllegalActionError, match="turn"):
        tr.Table(game).apply(text, seat=(game.turn + 1) % game.rules.players)


def test_d_is_still_diamonds_where_a_suit_is_named():
    game = tr.set_up(Euchre(), [""] * 4, turned_up="9H", calls="P P P P")
    assert meant(game, "d") == "trump D"


def duel(leader, other, calls="bid 4 H, pass"):
    """Pickle for two, in which seat 1 holds the first of these cards and wins the auction."""
    cards = [card for pair in zip(leader.split(), other.split(), strict=True) for card in pair]
    game = tr.Game.new(
        Pickle(players=2), seed=0, decks=[[*cards, *tr.PACK_54[14:26], "AC", "KC", "QC", "JC"]]
    )
    return play(game, calls) if calls else game


def test_a_card_is_a_bid_in_the_auction_and_a_play_after_it():
    game = duel("4H", "5H", calls="")
    assert texts(play(game, "4H, P, H4").actions) == ["bid 4 H", "pass", "play 4H"]


def test_in_hearts_a_card_is_passed_and_then_played():
    suits = [[card for card in tr.PACK_52 if card.suit is suit] for suit in tr.Suit]
    game = tr.Game.new(Hearts(), decks=[Hearts().stack(suits)])
    assert {meant(game, text) for text in ("3C", "P 3C", "pass C3", "パス クラブの3")} == {
        "pass 3C"
    }
    assert game.check("P").code == game.check("pass").code == "unknown_action"
    assert game.check("play 3C").code == "wrong_phase"
    assert game.check("3D").message.startswith("You do not hold 3D")
    game = play(game, ",".join(rank + suit for suit in "CDHS" for rank in "AKQ"))
    assert meant(game, "2C") == "play 2C"
    assert game.check("3C").code == "must_lead_two_of_clubs"


@pytest.mark.parametrize("text", ["play joker", "Play the joker", "a joker", "ジョーカー"])
def test_a_joker_needs_no_colour_unless_both_are_held(text):
    assert meant(duel("BJ 2S", "RJ 3S"), text) == "play BJ"
    both = duel("BJ RJ", "2S 3S").check(text)
    assert both.code == "ambiguous_action"
    assert both.message == f"{text!r} could mean play RJ or play BJ. Say which."
    assert texts(both.params["choices"]) == ["play RJ", "play BJ"]


def test_with_no_legal_reading_the_likeliest_is_refused():
    assert duel("2S 3S", "4H 5S", "bid 5 S").check("4H").code == "bid_too_low"
    assert duel("2S 3S", "4H 5S", "bid 5 S").check("AS").code == "wrong_phase"
    assert duel("2S 3S", "4H 5S").check("4H").code == "card_not_held"
    assert duel("2S 3S", "4H 5S").apply("2S").check("4H").code == "must_follow_suit"


def test_the_likeliest_joker_is_the_one_in_hand():
    game = duel("2S 3S", "BJ 5S").apply("2S")
    assert game.check("joker") == game.check("play BJ") != game.check("play RJ")
    assert game.check("joker").code == "must_follow_suit"


@pytest.mark.parametrize("name", ["pickle", "hearts", "bridge", "euchre", "schnapsen"])
def test_a_refusal_is_the_same_wherever_the_hidden_cards_lie(name):
    typed = [*texts(tr.PACK_54), "joker", "H", "P", "X"]
    for game in play_randomly(tr.new_game(name, seed=3), 40).history()[::8]:
        twin = tr.Game.sample(game.view(game.turn), Random(0))
        assert [*map(twin.check, typed)] == [*map(game.check, typed)]


@attrs.frozen
class Say(tr.Action):
    words: str

    def __str__(self):
        return self.words


def talk(legal, illegal=()):
    class Talkative(Toy):
        all_actions = tuple(map(Say, [*legal, *illegal]))

        def legal_actions(self, state):
            return self.all_actions[: len(legal)]

        def advance(self, state, action, decks):
            return state

    return tr.Game.new(Talkative())


def test_a_text_with_two_readings_means_the_legal_one():
    both = ["say h", "say hearts"]
    assert meant(talk(both), "say hearts") == "say hearts"
    assert talk(both).check("Say Hearts").code == "ambiguous_action"
    assert meant(talk(both[:1], both[1:]), "Say Hearts") == "say h"
    assert talk(["wait"], both).check("Say Hearts").message.startswith("You cannot say h now.")


@pytest.mark.parametrize(
    ("own", "other"),
    [("give H 4", "give 4 H"), ("p", "pass"), ("nil", "bid nil"), ("play joker", "play RJ")],
)
def test_an_actions_own_text_is_never_short_for_another(own, other):
    assert meant(talk([own, other]), own.upper()) == own
    assert talk([other], [own]).check(own.upper()).message.startswith(f"You cannot {own} now.")


@pytest.mark.parametrize(
    ("typed", "own", "other"),
    [
        ("call ♥ A♠", "call H AS", "call S AH"),
        ("call hearts ten of diamonds", "call H TD", "call D TH"),
        ("meld A ten", "meld A 10", "meld 10"),
        ("ask K♥", "ask KH", "ask H K"),
    ],
)
def test_words_in_an_actions_own_order_come_before_any_looser_reading(typed, own, other):
    assert meant(talk([own, other]), typed) == own


@pytest.mark.parametrize(("action", "text"), [("no bid", "bid"), ("4 H", "H"), ("AS up", "up")])
def test_only_a_verb_can_be_left_out(action, text):
    assert talk([action]).check(text).code == "unknown_action"


def test_a_record_is_read_as_people_write_it_and_saved_in_full():
    record = {"format": 1, "game": "pickle", "options": {"players": 2}, "seed": 1}
    record |= {"decks": ["♠A、スペード10"], "actions": ["4N", "パス", "🂡", "S10"]}
    saved = json.loads(tr.dumps(tr.loads(json.dumps(record))))
    assert saved["decks"] == [["AS", "TS"]]
    assert saved["actions"] == ["bid 4 NT", "pass", "play AS", "play TS"]


def test_the_options_are_hashed_for_the_first_text_of_a_match_only():
    hashed = []

    class Counted(Pickle):
        def __hash__(self):
            hashed.append(self)
            return 0

    game = tr.Game.new(Counted()).apply("bid 3 H")
    hashed.clear()
    assert play(game, "pass, P").step == 3
    assert hashed == []


def test_reading_text_leaves_no_trace_in_a_game():
    read, fresh = tr.new_game("pickle", seed=1), tr.new_game("pickle", seed=1)
    assert read.check("P") is None
    assert (read, pickle.dumps(read)) == (fresh, pickle.dumps(fresh))


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--target 1,000", 1000),
        ("--target 1,000,000", 1_000_000),
        ("--target 1,5", "1,5"),
        ("--target 0,500", "0,500"),
        ("--start-scores 1,100", [1, 100]),
    ],
)
def test_a_comma_marks_thousands_in_a_number_and_separates_in_a_list(flag, value):
    args = parse(f"simulate pickle --matches 2,000 {flag}".split())
    assert (args.matches, *args.options.values()) == (2000, value)


def test_an_option_that_may_be_text_keeps_its_comma(monkeypatch):
    motto = options.Option("motto", "int | str", None, "")
    monkeypatch.setattr(options, "describe", lambda rules: [motto])
    assert parse(["play", "pickle", "--motto", "1,000"]).options == {"motto": "1,000"}
