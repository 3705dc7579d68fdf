"""Cards and suits of a game's own."""

import pickle
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.sketches.eclipse import MOONS, SKY, Eclipse
from tests.support import JUNK, assert_short_and_printable, play, play_randomly, texts
from trickrules.bots import TrickBot
from trickrules.games.tarot import Tarot
from trickrules.tricks import Call, Ranking, Terms


def test_two_games_may_use_one_text_for_different_cards():
    moons, meadows = SKY[2], tr.CustomCard("3M", 3, tr.CustomSuit("M", "meadows"))
    assert str(moons) == str(meadows) and moons != meadows and len({moons, meadows}) == 2
    assert tr.CustomCard("3M", 3, MOONS) == moons == pickle.loads(pickle.dumps(moons))
    assert tr.parse_cards("3S", pack=SKY) != tr.parse_cards("3S")


def test_they_sort_among_the_standard_cards():
    hand = tr.parse_cards("EX T10 QC T2 NC AS JC", pack=Tarot.pack)
    assert texts(sorted(hand)) == ["JC", "NC", "QC", "AS", "T2", "T10", "EX"]
    assert sorted(Random(0).sample(tr.PACK_54, 54)) == [*tr.PACK_54]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("nh, N♥, knight of hearts", "NH NH NH"),
        ("T21 trump 21 21★ t1", "T21 T21 T21 T1"),
        ("excuse ace of spades EX 10 ♦ T10 TC", "EX AS EX TD T10 TC"),
        ("ＮＣ、ASKS", "NC AS KS"),
        (["ex", "10h"], "EX TH"),
    ],
)
def test_they_are_read_as_people_type_them_where_the_pack_is_known(written, meant):
    assert texts(tr.parse_cards(written, pack=Tarot.pack * 3)) == meant.split()


def test_they_are_not_read_where_it_is_not():
    with pytest.raises(tr.CardError, match="'T21' is not a card"):
        tr.Card.parse("T21")
    with pytest.raises(tr.CardError, match="'T22' is not a card.* This game also has NC, ND"):
        tr.parse_cards("T22", pack=Tarot.pack)


@pytest.mark.parametrize("junk", JUNK.values(), ids=JUNK)
def test_junk_is_refused(junk):
    makers = (
        lambda: tr.parse_cards(junk, pack=SKY),
        lambda: tr.parse_cards([junk], pack=SKY),
        lambda: tr.CustomSuit(junk, "moons"),
        lambda: tr.CustomSuit("M", "moons", colour=junk),
        lambda: tr.CustomCard("M", junk),
        lambda: tr.CustomCard("M", 1, junk),
        lambda: tr.CustomCard("M", name=junk),
    )
    for make in makers:
        with pytest.raises(tr.CardError) as caught:
            make()
        assert_short_and_printable(caught.value)


@pytest.mark.parametrize("typed", ["play 3M", "3m", "3☾", "play 3 of moons", "3 of Moons"])
def test_a_move_takes_a_text_a_label_or_a_name(typed):
    game = play(tr.set_up(Eclipse(), ["", "3M", ""]), "bid 1, bid 1, bid 1")
    assert str(game.apply(typed).last_action) == "play 3M"


@pytest.mark.parametrize("typed", ["wish 3M", "wish 3☾", "Wish 3 of Moons"])
def test_so_does_a_call_of_a_games_own(typed):
    @attrs.frozen
    class Wish(Call):
        card: tr.Card

        def __str__(self):
            return f"wish {self.card}"

    class Wishing(Eclipse):
        all_calls = tuple(map(Wish, SKY))

        def legal_calls(self, state):
            return self.all_calls

    assert str(tr.Game.new(Wishing()).apply(typed).last_action) == "wish 3M"


def test_a_pack_may_not_use_one_text_twice():
    class Clash(Eclipse):
        pack = (*SKY, tr.Card.parse("2S"))

    with pytest.raises(tr.SetupError, match="2S stands for two different cards"):
        tr.Game.new(Clash())


def test_a_ranking_that_was_not_given_them_says_so():
    class Forgets(Eclipse):
        def terms_of(self, deal):
            return Terms(Ranking(MOONS))

    with pytest.raises(tr.SetupError, match="Give it the pack, as custom_cards"):
        play(tr.Game.new(Forgets()), "bid 1, bid 1, bid 1")


def test_points_and_orders_by_rank_pass_over_a_numbered_card():
    thirteen, two = tr.CustomCard("13M", 13, MOONS), tr.CustomCard("2M", 2, MOONS)
    ranking = Ranking(order="2 K", points={tr.Rank.KING: 4}, custom_cards=[thirteen, two])
    play = (
        tr.tricks.CardPlay.start([[two], [thirteen]], 0, Terms(ranking)).after(two).after(thirteen)
    )
    assert (play.tricks_won, play.points) == ((0, 1), (0, 0))


def test_they_are_saved_and_loaded_in_decks_and_positions():
    stacked = tr.Game.new(Eclipse(), decks=["3M 6 of comets"])
    for game in (stacked, tr.set_up(Eclipse(), ["3M", "2S", ""])):
        game = play_randomly(game, 12)
        assert tr.loads(tr.dumps(game), rules=Eclipse) == game


def test_they_are_said_by_their_labels_and_suits_by_their_names():
    game = play(tr.set_up(Eclipse(), ["", "3M", "1M 2M 4M 5M 6M 1S"]), "bid 1, bid 1, bid 1, 3M")
    assert tr.say(game.events(None), language="ja") == "席1が3☾を出しました。"
    assert tr.say(game.check("1S")).startswith("You must follow moons: play 1☾, 2☾")
    assert "Trump: comets." in tr.say(game.view(0).details)


def test_the_bot_plays_them():
    game, rng, bot = tr.Game.new(Eclipse(), seed=1), Random(0), TrickBot(budget=500)
    while not game.is_over:
        game = game.apply(bot(game.view(game.turn), rng))
    assert len(game.score_sheet()) == 3
