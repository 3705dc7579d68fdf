"""What players are told, in English and Japanese."""

import re

import attrs
import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable, play, play_cards, play_randomly
from trickrules import tricks
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.highlow_cross import HighLowCross, Pile, score_round
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades

NAMES = ["Ann", "Bo", "Cy", "Di"]
TEN = tr.Card.parse("TC")


def both(value, **options):
    return [tr.say(value, names=NAMES, language=each, **options) for each in ("en", "ja")]


@pytest.mark.parametrize(
    ("value", "english", "japanese"),
    [
        (TEN, "10♣", "10♣"),
        (tr.Card.parse("RJ"), "Red Joker", "赤ジョーカー"),
        (tricks.Play(TEN), "Play 10♣", "10♣を出す"),
        (tricks.Bid(4, None), "Bid 4 NT", "ノートランプで4をビッド"),
        (Pile(3), "Lay 3 cards in the centre", "勝負札を3枚置く"),
        (Pile(1), "Lay 1 card in the centre", "勝負札を1枚置く"),
        (tricks.CardDrawn(0, None), "Ann draws a card.", "Annがカードを1枚引きました。"),
        (tricks.CardDrawn(0, TEN), "Ann draws 10♣.", "Annが10♣を引きました。"),
        (
            tricks.CardTurnedUp(TEN, seat=0),
            "Ann lays 10♣ face up.",
            "Annが10♣を表向きに置きました。",
        ),
        (tr.ZoneView("hand", 0, "row", 0, (), ()), "Ann's hand", "Annの手札"),
        (tr.ZoneView("kitty", None, "row", 0, (), ()), "kitty", "kitty"),
        (
            tricks.TieBreak((1, 3), (24, 18)),
            "The lead is tied, so the captured cards decide: 24 for Bo; 18 for Di.",
            "首位が同点なので、取ったカードの点で決めます：Bo 24点、Di 18点。",
        ),
    ],
)
def test_a_value_in_each_language(value, english, japanese):
    assert both(value) == [english, japanese]


@pytest.mark.parametrize("name", ["{card}", "[b|c]", "<b>%s</b>", "$& \\1", "seat 1", "ann"])
def test_a_name_is_plain_text(name):
    won = tricks.AuctionWon(tricks.Contract(0, 4, tr.Suit.HEARTS))
    assert tr.say(won, names=[name, "Bo"]) == f"The contract is 4♥ by {name}."
    assert tr.say(tricks.CardPlayed(0, TEN), names=[name]) == f"{name} plays 10♣."


def test_a_seat_with_no_name_has_its_number():
    said = tr.say(tr.GameEnded((1, 5, 5), (1, 2)), names=["Ann", None])
    assert said == "Seat 1 and Seat 2 win. Final scores: 1 for Ann; 5 for Seat 1; 5 for Seat 2."


def test_partners_share_a_score_that_they_both_show():
    rules, row = Pickle(partners=True), tr.ScoreRow((0, 20, 0, 20), (1, 40, 2, 40), 44)
    assert tr.say(row, names=NAMES, rules=rules) == (
        "Points: 0 for Ann and Cy; 20 for Bo and Di. Totals: 1 for Ann; 40 for Bo and Di; 2 for Cy."
    )


def test_a_deal_is_scored_with_its_working():
    won = (6, 3, 1)
    scores = Pickle(players=3).score_deal(declarer=0, bid=5, tricks_won=won)
    result = tricks.DealResult(tricks.Contract(0, 5, tr.Suit.SPADES), 6, won, scores, (), None)
    assert tr.say(tricks.DealScored(result, (27, 10, 0)), names=NAMES) == (
        "The contract, 5♠ by Ann, is made with 6 tricks. "
        "Points: 25 (bid) + 2 (overtricks) = 27 for Ann; 0 for Bo; 0 for Cy. "
        "Totals: 27 for Ann; 10 for Bo; 0 for Cy."
    )


def pickle_trick(cards, trump, rules=Pickle):
    """The event for a first trick, which Ann leads."""
    firsts = tr.parse_cards(cards)
    rest = [card for card in tr.PACK_52 if card not in firsts and card.suit is not firsts[0].suit]
    hands = [[card, *rest[9 * seat : 9 * seat + 9]] for seat, card in enumerate(firsts)]
    rules = rules(first_dealer=3)
    game = tr.Game.new(rules, decks=[rules.stack(hands)])
    return play_cards(play(game, f"bid 4 {trump}, pass, pass, pass"), cards).events(None)[-1]


@pytest.mark.parametrize(
    ("cards", "trump", "words"),
    [
        (
            "2S 6S RJ 9C",
            "H",
            "Cy wins the trick with Red Joker: with no trump played, a joker beats",
        ),
        (
            "KH RJ AD 3H",
            "S",
            "Cy wins the trick with A♦: with a joker and no trump played, the hig",
        ),
        (
            "QH BJ QC 3H",
            "NT",
            "Cy wins the trick with Q♣: with a joker and no trump played, the la",
        ),
        ("AH 2S RJ KH", "S", "Bo wins the trick with 2♠, the highest trump."),
        ("9H KH AD 3H", "S", "Bo wins the trick with K♥, the highest card of the suit led."),
    ],
)
def test_why_a_trick_of_pickle_is_won(cards, trump, words):
    assert tr.say(pickle_trick(cards, trump), names=NAMES, rules=Pickle()).startswith(words)


def test_a_house_rule_inherits_the_words_but_not_the_reasons():
    class LastWins(Pickle):
        def trick_winner(self, cards, trump):
            return len(cards) - 1

    won = pickle_trick("2S 6S RJ 9C", "H", LastWins)
    assert tr.say(won, names=NAMES, rules=LastWins()) == "Di wins the trick with 9♣."
    refusal = tr.Game.new(LastWins()).check("bid 1 H")
    assert both(refusal, rules=LastWins()) == [
        "You must bid 2 or more tricks, or pass.",
        "ビッドが低すぎます。ビッドできるのは2トリック以上です。",
    ]


def cross(cards, pile, rules=HighLowCross, **options):
    game = tr.Game.new(rules(rounds=1, **options), decks=[cards]).apply(f"pile {pile}")
    return [tr.say(event, names=NAMES) for event in game.events(None)]


def test_the_cross_shows_the_centre_and_names_each_number():
    assert cross("RJ 5C 5D 9S KH 3D", 2)[1:4] == [
        "The centre is K♥ 3♦, worth 3 (13 + 3 = 16, less 13). "
        "Turned up: Red Joker for Ann; 5♣ for Bo; 5♦ for Cy; 9♠ for Di.",
        "Ann, one joker held: -(centre 3 + everyone's cards 19) = -22. Total: -22.",
        "Bo, high: card 5 + centre 3 = 8. Total: 8.",
    ]


@pytest.mark.parametrize(
    ("hands", "centre", "words"),
    [
        ("9H 3C 5D KS", "2S", "all high: 4 × (centre 2 + own cards 30) = 128"),
        ("RJ/3C/5D/KS", "BJ 2D", "one joker in the centre, one held: 2 × everyone's cards 21 = 42"),
        ("5D/3C/9H/KS", "5S", "through (equal to the centre): 0"),
        (
            "9H 3C 5D 5H",
            "5S",
            "high and low: 6 (high: card 9 + centre 5 = 14, low: -(card 3 + centre 5) = -8, "
            "through (equal to the centre): 0, through (equal to the centre): 0)",
        ),
    ],
)
def test_a_score_of_the_cross(hands, centre, words):
    assert tr.say(score_round(hands.split("/"), centre).scores[0]) == words


def test_a_house_rules_cross_is_given_no_false_working():
    class Doubled(HighLowCross):
        def score_round(self, hands, centre):
            result = super().score_round(hands, centre)
            scores = [
                attrs.evolve(each, points=2 * each.points, working="") for each in result.scores
            ]
            return attrs.evolve(result, centre_value=17, scores=tuple(scores))

    _, centre, score, *_ = cross("9H 3C 5D KS KH 3D", 2, Doubled)
    assert centre.startswith("The centre is K♥ 3♦, worth 17. ")
    assert score == "Ann, high: 24. Total: 24."


def test_a_solo_player_wins_or_loses():
    assert cross("9H 3C 5D QS KH", 1, players=1)[-1] == "Ann loses, with a final score of -168."
    assert cross("9H 3C 5D KS 2S", 1, players=1)[-1] == "Ann wins, with a final score of 128."


def test_one_code_is_worded_for_its_own_game():
    spades = play(tr.Game.new(Spades()), "bid 9, bid 1")
    refusal = spades.check("bid 5")
    assert both(refusal, rules=None) == [refusal.message] * 2
    assert both(refusal, rules=spades.rules) == [
        refusal.message,
        "ペアのビッドは合計13までです。ビッドできるのは4までです。",
    ]
    bridge = tr.Game.new(Bridge()).apply("bid 2 H")
    said = both(bridge.check("bid 1 S"), rules=bridge.rules)
    assert said == [
        "That bid is not higher than 2♥.",
        "2♥より高いビッドをするか、パスしてください。",
    ]
    stuck = play(tr.Game.new(Euchre()), ",".join(["pass"] * 7)).check("pass")
    assert both(stuck, rules=None) == [stuck.message] * 2


def test_without_its_rules_a_games_own_refusal_is_said_as_its_message():
    refusal = tr.Game.new(Pickle()).check("bid 1 H")
    assert both(refusal) == ["You must bid 2 or more tricks, or pass."] * 2


def test_a_refusal_shows_the_cards_as_they_look():
    hands = ["9C TC JC QC KC", "AH 9S TS JS QS", "JD 9D TD QD KD", "AC KS AS TH QH"]
    game = tr.Game.new(Euchre(), decks=[[*Euchre().stack(hands), "9H"]])
    refusal = play(game, "trump H, discard 9C, play AH").check("play 9D")
    assert both(refusal, rules=game.rules) == [
        "You must follow hearts, and J♦, the left bower, counts as a trump: play J♦.",
        "ハートをフォローしなければなりません（J♦はレフトバウアーで、切り札として扱います）。J♦を出してください。",
    ]


def test_a_tables_refusals():
    table = tr.Table(tr.Game.new(Pickle()), names=NAMES)
    with pytest.raises(tr.IllegalActionError) as nothing:
        table.undo()
    assert both(nothing.value.refusal) == [
        "There is no move to take back.",
        "取り消せる手がありません。",
    ]
    with pytest.raises(tr.IllegalActionError) as stale:
        table.undo(version=9)
    assert both(stale.value.refusal)[1] == "場の状況が変わりました。もう一度確認してください。"


@attrs.frozen
class TrickWon(tr.PublicEvent):
    seat: int
    card: tr.Card

    def __str__(self):
        return "The trick is lost."


class Slapped(tricks.CardPlayed):
    def __str__(self):
        return "Slap!"


@pytest.mark.parametrize(
    "value",
    [
        TrickWon(0, TEN),
        Slapped(0, TEN),
        tr.Refusal("bid_too_low", "Bid more."),
        tr.Refusal("must_follow_suit", "Follow colour.", {"cards": (TEN,)}),
        tr.Refusal("must_trump", "Trump it.", {"cards": (TEN,), "over": TEN}),
        tr.Refusal("not_your_turn", "Wait.", {"turn": "north"}),
        tr.Refusal("wrong_phase", "Meld first.", {"phase": "melding"}),
    ],
    ids=str,
)
def test_a_value_that_only_shares_a_name_keeps_its_own_english(value):
    assert both(value) == both(value, rules=Pickle()) == [str(value)] * 2


def test_a_sentence_that_is_missing_is_said_in_english():
    bid = tr.new_game("oh-hell").apply("bid 0").events(None)[0]
    assert both(bid) == ["Bo bids no tricks."] * 2
    assert tr.say(tricks.Play(TEN), language="fi") == "Play 10♣"
    assert tr.say(tricks.Play(TEN), language="ja_JP") == "10♣を出す"


def test_bids_of_nothing_are_still_shown():
    details = play(tr.Game.new(Spades()), "bid 0, bid 0, bid 0, bid 0").view(0).details
    assert "Bids: 0 for Ann; 0 for Bo; 0 for Cy; 0 for Di." in tr.say(details, names=NAMES)


def said_in_a_match(name, language):
    for game in play_randomly(tr.new_game(name, seed=2), 70).history():
        view = game.view(game.turn)
        refusals = filter(None, map(game.check, game.rules.all_actions[::7]))
        values = (
            *game.events(game.turn),
            view.details,
            *view.zones,
            *game.legal_actions,
            *refusals,
        )
        for value in values:
            yield tr.say(value, names=[*"甲乙丙丁戊"], language=language, rules=game.rules)


@pytest.mark.parametrize("name", tr.available_games())
def test_no_game_tells_a_seat_number_a_cards_code_or_a_bare_list(name):
    codes = re.compile(r"(?i:seat \d)|\b([2-9TJQKA][CDHS]|[RB]J)\b|\d / |[{}\[\]]")
    assert [words for words in said_in_a_match(name, "en") if codes.search(words)] == []


@pytest.mark.parametrize("name", ["pickle", "highlow-cross", "napoleon"])
def test_no_english_is_left_in_the_japanese(name):
    assert [words for words in said_in_a_match(name, "ja") if re.search("[a-z]", words)] == []


@pytest.mark.parametrize("argument", ["names", "language", "rules"])
@pytest.mark.parametrize("junk", [*JUNK.values(), "../en", [1]], ids=[*JUNK, "path", "numbers"])
def test_a_bad_argument_is_refused(argument, junk):
    with pytest.raises(tr.SetupError) as caught:
        tr.say(TEN, **{argument: junk})
    assert_short_and_printable(caught.value)
