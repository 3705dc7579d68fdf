"""What a scene shows a seat."""

import json
import re

import pytest

import trickrules as tr
from examples.one_page_game import OneSwap
from tests.games.support import dealt, suits
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.eclipse import Eclipse
from tests.sketches.pinochle import Pinochle
from tests.support import play, play_randomly
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.skat import Skat
from trickrules.games.spades import Spades
from trickrules.tricks import Score

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
EUCHRE = ["JD 9D AH TH AS", "JH AD KH QH 9H", "9S TS JS QS KS", "9C TC JC QC KC"]


def scene(game, seat=0, language="en"):
    return tr.Table(game, names=NAMES[: game.rules.players]).scene(seat, language=language)


def hand(game, seat=0):
    return " | ".join(" ".join(map(str, suit)) for suit in scene(game, seat).hand)


def result(game, seat=0):
    return [line.text for line in scene(game, seat).ending.result]


def to_the_score(game):
    while not game.score_sheet():
        game = game.apply(game.legal_actions[0])
    return game


def test_the_left_bower_joins_the_trumps_as_soon_as_they_are_named():
    game = dealt(Euchre(), EUCHRE, "QD")
    assert hand(game) == "AS | AH TH | JD 9D"
    discarding = game.apply("trump D")
    assert hand(discarding, 1) == "JH AD | KH QH 9H"
    assert hand(play(game, "pass, pass, pass, pass, trump H")) == "JD AH TH | 9D | AS"


def test_the_ten_lies_above_the_king_in_schnapsen_and_before_skats_auction_ends():
    assert (
        hand(dealt(Schnapsen(), ["KH TH AH JC TC", "AC KC JS AS QH"], "QS")) == "AH TH KH | TC JC"
    )
    skat = tr.set_up(Skat(), ["JD JC KS TS 7S AH 8H 9C TD KD", "", ""])
    assert hand(skat) == "JC JD | TS KS 7S | AH 8H | 9C | TD KD"


def test_tarots_knight_and_low_ace_and_napoleons_jack_of_trumps_are_in_their_places():
    tarot = tr.new_game(
        "tarot",
        decks=[
            [
                "2C",
                "3C",
                "4C",
                "AH",
                "5C",
                "6C",
                "7C",
                "NH",
                "8C",
                "9C",
                "TC",
                "QH",
                "2D",
                "3D",
                "4D",
                "2H",
            ]
        ],
    )
    hearts = next(suit for suit in scene(tarot).hand if suit[0].suit is tr.Suit.HEARTS)
    assert [each for each in map(str, hearts) if each in ("QH", "NH", "2H", "AH")] == [
        "QH",
        "NH",
        "2H",
        "AH",
    ]
    game = tr.set_up(tr.find_rules("napoleon")(), ["AH JH KH 2C 3C 4C 5C 6C 7C RJ", "", "", "", ""])
    game = play(game, "bid 13 H, pass, pass, pass, pass, call AS")
    assert hand(game) == "JH AH KH | 7C 6C 5C 4C 3C 2C | RJ"


@pytest.mark.parametrize(
    ("bid", "order"), [("NT", "SHCD"), ("S", "SHCD"), ("H", "HCDS"), ("C", "CDSH"), ("D", "DSHC")]
)
def test_trumps_come_first_and_the_colours_alternate(bid, order):
    held = "2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S 5S"
    game = play(tr.set_up(Bridge(), [held, "", "", ""], seed=1), f"1{bid}, pass, pass, pass")
    assert "".join(str(suit[0].suit) for suit in scene(game).hand) == order


def test_pickles_46_moves_come_in_groups_by_size():
    groups = scene(tr.new_game("pickle", seed=1), 1).moves
    assert [group.title for group in groups] == ["", *map(str, range(2, 11))]
    assert [move.short for move in groups[1].moves] == ["2♣", "2♦", "2♥", "2♠", "2 NT"]


def test_a_dimmed_card_says_why():
    game = play(dealt(Euchre(), EUCHRE, "QD"), "pass, pass, pass, pass, trump H, AD, 9S, 9C")
    shown = scene(game)
    assert {str(move.card) for group in shown.moves for move in group.moves} == {"9D"}
    assert set(map(str, shown.dimmed)) == {"JD", "AH", "TH", "AS"}
    assert "J♦, the left bower, counts as a trump" in shown.dimmed[tr.Card.parse("JD")]
    [trick] = [area for area in shown.areas if area.name == "trick"]
    assert trick.labels == ("led", "", "")
    assert "Turned down" in [area.title for area in shown.areas]


def test_the_auction_is_a_grid_and_bridge_says_who_is_vulnerable():
    shown = scene(play(tr.Game.new(Bridge(first_board=2)), "1H, X, pass, 2S, pass"))
    assert shown.auction.columns == ("Bo", "Cy", "Di", "Ann")
    assert shown.auction.rows == (("1♥", "Double", "Pass", "2♠"), ("Pass", "", "", ""))
    assert [plate.notes[-1] for plate in shown.plates] == [
        "Vulnerable",
        "East",
        "Vulnerable",
        "West",
    ]
    assert "North" in shown.plates[0].notes


def test_a_seat_that_is_skipped_leaves_a_gap_in_the_grid():
    grid = scene(play(tr.new_game("skat"), "bid 18, yes, pass, pass")).auction
    assert (grid.columns, grid.rows[0]) == (("Cy", "Ann", "Bo"), ("18", "", "Yes"))


def test_spades_ends_on_its_new_bags_and_names_each_term():
    start = dealt(Spades(nil_helps_partner=True), suits("CDHS"))
    game = to_the_score(play(start, "bid 1, bid 1, bid nil, bid 1"))
    ending = scene(game, 1).ending
    assert ending.plates[1].notes == ("Bid 1", "Tricks 0", "Bags 2", "Side 13 of 1")
    assert ending.plates[1].gain == "-178"
    assert result(game)[-2:] == [
        "Ann and Cy: -20 (set)",
        "Bo and Di: 10 (bid) + 12 (bags) - 100 (nil) - 100 (ten bags) = -178",
    ]


def test_a_marriage_that_wins_the_deal_is_in_its_count():
    hands = ["AH AS KH QH TH", "TS JH JS QS KS"]
    game = play(
        dealt(Schnapsen(first_dealer=1), hands, "JC"), "close, AS, TS, AH, JH, TH, JS, marry H"
    )
    assert scene(game).ending.plates[0].notes == ("66 of 66",)
    assert result(game)[-1] == "The deal is over: Ann reached 66, with 66 against 0."


def test_hearts_counts_penalties_up_and_marks_the_lowest():
    game = play_randomly(tr.Game.new(Hearts(), seed=1), 64)
    shown = scene(game)
    assert [plate.score for plate in shown.plates] == [f"Penalty {-n}" for n in game.scores]
    assert [plate.is_leading for plate in shown.plates] == [
        n == max(game.scores) for n in game.scores
    ]
    assert shown.sheet.rows[-1] == ("Total", *(str(-n) for n in game.scores))
    assert min(game.scores) < 0


def test_passed_cards_are_labelled_as_only_part_of_a_hand():
    titles = [area.title for area in scene(play_randomly(tr.new_game("hearts"), 12)).areas]
    assert "Bo's hand (3 of 13 known)" in titles


def test_players_read_euchred_down_and_shot_the_moon():
    euchred = to_the_score(play(dealt(Euchre(), EUCHRE, "QD"), "pass, pass, pass, pass, trump S"))
    assert result(euchred)[-1].endswith(": euchred.")
    down = to_the_score(play(dealt(Bridge(), suits("CSHD")), "1C, 1S, 7NT, pass, pass, pass"))
    assert "fails with 0 tricks: down 13." in result(down)[1]
    hands, taken = ["AH", "2H", "2C", "2D"], {"points": [24, 0, 0, 0], "tricks_won": [12, 0, 0, 0]}
    moon = to_the_score(tr.set_up(Hearts(), hands, leader=0, **taken))
    assert result(moon)[-1] == "The deal is over: Ann shot the moon."


def test_names_and_reasons_leave_a_score_as_it_was():
    named = Score.sum_of(20, 6, -100, names=["bid", "bags", "nil"]).because("set", by=2)
    assert (named, hash(named), str(named)) == (
        plain := Score(-74, "20 + 6 - 100"),
        hash(plain),
        str(plain),
    )


def test_the_cross_has_each_cards_points_beside_it():
    game = tr.new_game("highlow-cross", players=1, decks=["9H 3C 5D KS 5S"]).apply("pile 1")
    own, centre, _ = scene(game).ending.areas
    assert (own.labels, centre.caption) == (("+14", "-8", "0", "+18"), "= 5")
    assert result(game)[-1] == "Ann, high and low: 24."


def test_a_deal_that_is_passed_out_ends_on_its_own_hands():
    game = play(tr.new_game("bridge", seed=1), "pass, pass, pass, pass")
    ending = scene(game).ending
    assert (ending.hand, ending.auction.rows) == (scene(game.previous).hand, (("Pass",) * 4,))
    assert ending.is_scored and not ending.moves


def test_the_dummy_and_a_seat_that_sits_out_are_idle():
    bridge = play(tr.new_game("bridge"), "4S, pass, pass, pass")
    alone = play(dealt(Euchre(), EUCHRE, "QD"), "pass, pass, pass, pass, trump H alone")
    assert [scene(bridge, seat).is_idle for seat in range(4)] == [False, False, True, False]
    assert [scene(alone, seat).is_idle for seat in range(4)] == [False, False, False, True]


def test_a_name_stays_text():
    table = tr.Table(tr.new_game("schnapsen"), names=["\x1b[2J{0}<b>", None])
    assert "?[2J{0}<b> (you)" in str(table.scene(0)) and "<b>" not in tr.to_svg(table.scene(0))


def test_one_card_is_a_picture():
    assert re.findall('data-card="(.*?)"', tr.to_svg(tr.Card.parse("QS"))) == ["QS"]


BUILT_IN = [name for name in tr.available_games() if name != "oh-hell"]
OTHERS = [CrazyEights(), DummyWhist(), Eclipse(), OneSwap(), Pinochle()]


def cards_in(value):
    return set(
        re.findall(r'"((?:[2-9TJQKAN][CDHS])|[RB]J|T\d+|EX)"', json.dumps(tr.to_data(value)))
    )


@pytest.mark.parametrize(
    "rules",
    [*(tr.new_game(name).rules for name in BUILT_IN), *OTHERS],
    ids=lambda rules: type(rules).__name__,
)
def test_a_scene_has_every_legal_move_once_and_no_card_that_its_seat_has_not_seen(rules):
    known = set()
    for game in play_randomly(tr.Game.new(rules, seed=1), 95).history():
        view = game.view(1)
        known |= cards_in([view, game.events(1)])
        shown = tr.Table(game).scene(1)
        is_scored = shown.ending and shown.ending.is_scored
        if is_scored and type(rules).__name__ in ("Napoleon", "Skat", "Tarot"):
            zones = game.previous.reveal().zones
            known |= cards_in([zone for zone in zones if zone.name in ("stock", "discard")])
        assert cards_in(shown) <= known & {*map(str, shown.cards)}
        moves = [move.text for group in shown.moves for move in group.moves]
        assert sorted(moves) == sorted(map(str, view.legal_actions))
        for area, zone in zip(shown.areas, view.zones, strict=True):
            assert sorted(area.cards) == sorted(zone.cards)
        assert shown.prompt in str(shown)
        if game.step % 10 == 0:
            assert tr.Scene.of(view).plates == shown.plates


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_game_has_its_scene_in_japanese(name):
    for game in play_randomly(tr.new_game(name, seed=1), 100).history()[::2]:
        shown = tr.Table(game).scene(game.turn or 0, language="ja")
        labels = [move.label + move.short for group in shown.moves for move in group.moves]
        texts = [str(shown).partition(shown.prompt)[0], str(shown.ending or ""), shown.prompt]
        texts += [shown.title, shown.contract, *(face.name for face in shown.cards.values())]
        assert not re.findall(
            "[a-z]{3}", " ".join([*texts, *labels, *shown.news, *shown.dimmed.values()])
        )


@pytest.mark.parametrize(("helps", "note"), [(True, "Side 1 of 4"), (False, "Side 0 of 4")])
def test_a_nils_trick_is_shown_towards_the_bid_only_if_it_counts(helps, note):
    game = tr.set_up(Spades(nil_helps_partner=helps), ["2C", "AC", "3C", "4C"], seed=1)
    game = play(game, "bid nil, bid 3, bid 4, bid 3, AC, 3C, 4C, 2C")
    assert note in tr.Table(game).scene(3).plates[3].notes


def test_a_sum_needs_a_name_for_each_part_or_for_none():
    with pytest.raises(tr.SetupError, match="2 parts, and names for 1"):
        Score.sum_of(1, 2, names=["bid"])


@pytest.mark.parametrize(
    ("language", "card", "face"),
    [
        ("en", "TD", ["10♦", "D", "#c0182b", "ten of diamonds"]),
        ("en", "NS", ["N♠", "S", "#1a1a1a", "knight of spades"]),
        ("en", "T21", ["21★", "T", "#5b2a86", "trump 21"]),
        ("ja", "QH", ["Q♥", "H", "#c0182b", "ハートのクイーン"]),
        ("ja", "NS", ["N♠", "S", "#1a1a1a", "スペードのナイト"]),
        ("ja", "EX", ["EX", None, "#5b2a86", "エクスキューズ"]),
    ],
)
def test_the_data_has_each_cards_label_suit_colour_and_name(language, card, face):
    data = tr.to_data(tr.Scene.of(tr.new_game("tarot").reveal(), language=language))
    assert data["cards"][card] == dict(zip(["label", "suit", "colour", "name"], face, strict=True))


def test_the_trump_and_the_contract_stand_apart_from_the_sentences():
    game = play(tr.new_game("bridge"), "4H, pass, pass")
    assert (scene(game).trump, scene(game).contract) == (None, "")
    data = tr.to_data(scene(game.apply("pass")))
    assert data["trump"] == {"label": "♥", "suit": "H", "colour": "#c0182b", "name": "hearts"}
    assert data["contract"] == "4♥ by Ann"


@pytest.mark.parametrize(("card", "winners"), [("KS", (0,)), ("2S", ())])
def test_there_are_winners_only_once_the_match_is_over(card, winners):
    deck = f"{card} {card[0]}H {card[0]}D {card[0]}C 5S"
    game = tr.new_game("highlow-cross", players=1, rounds=2, decks=[deck, deck]).apply("pile 1")
    assert (scene(game).winners, scene(game).ending.winners) == (None, None)
    end = scene(game.apply("pile 1"))
    assert (end.winners, end.ending.winners) == (winners, winners)


def test_a_game_has_its_title_and_a_house_rule_goes_by_its_class():
    class HouseSpades(Spades):
        pass

    games = [tr.new_game("highlow-cross"), tr.new_game("skat"), tr.Game.new(HouseSpades())]
    assert [scene(game).title for game in games] == ["High & Low Cross", "Skat", "House Spades"]
    assert scene(games[1], language="ja").title == "スカート"
