import copy
import pickle
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.support import play_cards, texts
from tests.toy import SampledToy, Table
from trickrules import Card, Suit, parse_cards
from trickrules.tricks import (
    FOLLOW_SUIT,
    HEAD_THE_TRICK,
    PLAY_A_TRUMP,
    CardPlay,
    Duty,
    Play,
    Ranking,
    Terms,
    deal_hands,
    stack_hands,
)

SPADES = Ranking(Suit.SPADES)


def position(hands, played="", terms=Terms(), leader=0):  # noqa: B008
    play = CardPlay.start([parse_cards(hand) for hand in hands.split("/")], leader, terms)
    for card in played.split():
        play = play.after(Card.parse(card))
    return play


def allowed(play):
    return " ".join(str(action.card) for action in play.legal_plays())


@pytest.mark.parametrize(
    ("duties", "hand", "cards"),
    [
        ([], "2H AH 2S", "2H AH 2S"),
        ([FOLLOW_SUIT], "2H AH 2S", "2H AH"),
        ([FOLLOW_SUIT, HEAD_THE_TRICK], "2H AH 2S", "AH"),
        ([FOLLOW_SUIT, HEAD_THE_TRICK], "2H 3H 2S", "2H 3H"),
        ([HEAD_THE_TRICK, FOLLOW_SUIT], "2H 3H 2S", "2S"),
        ([FOLLOW_SUIT, PLAY_A_TRUMP], "2C 2S 3S", "2S 3S"),
        ([FOLLOW_SUIT, PLAY_A_TRUMP], "2C 2D 3D", "2C 2D 3D"),
        ([Duty("low", "Play low", follow=lambda trick, ranking: parse_cards("2C"))], "2C 2H", "2C"),
    ],
)
def test_each_duty_narrows_what_those_before_it_left(duties, hand, cards):
    assert allowed(position(f"KH / {hand}", "KH", Terms(SPADES, duties=duties))) == cards


def test_heading_the_trick_means_beating_its_best_card_so_far():
    terms = Terms(SPADES, duties=[FOLLOW_SUIT, PLAY_A_TRUMP, HEAD_THE_TRICK])
    assert allowed(position("KH / 9S / 2S TS 2C", "KH 9S", terms)) == "TS"
    assert allowed(position("KH / 9S / 2H AH TS", "KH 9S", terms)) == "2H AH"


def test_a_duty_lapses_once_a_finished_trick_holds_one_of_its_cards():
    terms = Terms(duties=[Duty("clubs", "Play clubs", lead="AC KC", follow="2C 3C", until="AC")])
    hands = "AC KC AH / 2C 3C 2H"
    assert allowed(position(hands, "AC", terms)) == "2C 3C"
    assert allowed(position(hands, "KC 2C", terms)) == "AC"
    assert allowed(position(hands, "AC 2C", terms)) == "KC AH"


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Terms(Suit.SPADES), "Terms takes a Ranking"),
        (lambda: Terms(duties=FOLLOW_SUIT), "duties must list values of Duty"),
        (lambda: Terms(duties=["follow"]), "duties must list values of Duty"),
        (lambda: position("AS / KS", terms=Terms(sitting_out=[0, 1])), "but not all"),
        (lambda: position("AS / KS", terms=Terms(sitting_out=[2])), "some of the seats"),
        (lambda: position("AS / KS", terms=Terms(dummy=2)), "dummy must be"),
        (lambda: position("AS / KS", terms=Terms(dummy=1, dummy_player=-1)), "dummy_player must"),
    ],
)
def test_terms_that_make_no_sense_are_refused(build, words):
    with pytest.raises(tr.SetupError, match=words):
        build()


@pytest.mark.parametrize(("played", "card"), [("", "KS"), ("", "2D"), ("AS KS", "AS")])
def test_a_card_that_is_not_held_is_refused(played, card):
    with pytest.raises(tr.IllegalActionError, match=f"Seat 0 does not hold {card}") as caught:
        position("AS 2H / KS 3H", played).after(Card.parse(card))
    assert caught.value.code == "card_not_held"


def test_both_copies_of_a_card_can_be_played_but_not_a_third():
    play = position("AS AS 2H / AS KS 3H", "AS AS AS KS")
    assert (play.tricks_won, texts(play.hand(0))) == ((2, 0), ["2H"])
    with pytest.raises(tr.IllegalActionError):
        play.after(Card.parse("AS"))


def test_a_position_is_an_immutable_value_and_no_tuple():
    play = position("AS 2H / KS 3H", "AS")
    assert len({play, position("2H AS / 3H KS", "AS"), position("AS 2H / KS 3H", "2H")}) == 2
    assert play != position("AS 2H / KS 3H", "AS", Terms(SPADES))
    for misuse in (len, list, lambda play: play[0], lambda play: CardPlay()):
        with pytest.raises(TypeError):
            misuse(play)
    with pytest.raises(AttributeError):
        play.turn = 0


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda play: pickle.loads(pickle.dumps(play))])
def test_a_copy_keeps_its_terms_and_which_duties_have_lapsed(twin):
    duties = [FOLLOW_SUIT, Duty("clubs", "Lead clubs", lead="AC KC", until="AC")]
    play = position("AC KC AH / 2C 3C 2S", "AC 2C", Terms(SPADES, duties=duties))
    assert (twin(play), allowed(twin(play))) == (play, "KC AH")
    assert twin(play).after(Card.parse("AH")).after(Card.parse("2S")).tricks_won == (1, 1)


def test_a_seat_that_sits_out_is_skipped_and_keeps_its_cards():
    hands, terms = "2H / AH / KH / 3H", Terms(sitting_out=[1])
    assert position(hands, "", terms, leader=1).turn == 2
    play = position(hands, "3H 2H KH", terms, leader=3)
    assert (play.finished[0].played_by, play.tricks_won) == ((3, 0, 2), (0, 0, 1, 0))
    assert (play.is_over, texts(play.hand(1))) == (True, ["AH"])


DUMMY = Terms(dummy=1, dummy_player=2)


def test_dummy_is_shown_after_the_opening_lead_and_played_by_another_seat():
    start = position("2H 2S / AH 3S / KH 4S", "", DUMMY)
    play = start.after(Card.parse("2H"))
    assert texts(start.events(Card.parse("2H"))) == ["Seat 0 plays 2H.", "Seat 1 shows AH 3S."]
    assert [None in [*each.zones()][1].seen_by for each in (start, play)] == [False, True]
    assert (play.turn, play.player, allowed(play)) == (1, 2, "AH")


@attrs.frozen
class WithDummy(SampledToy):
    players: int = 3

    pack = parse_cards("2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 7S")
    all_actions = tuple(map(Play, pack))

    def start(self, decks):
        hands, stock = deal_hands(decks[0], players=3, size=3, dealer=0)
        return Table(CardPlay.start(hands, 0, DUMMY), stock)

    def turn(self, state):
        return None if state.play.is_over else state.play.player

    def sample(self, view, rng):
        return Table(*CardPlay.sample(view, view.details.tricks, rng, terms=DUMMY))


def test_plain_rules_are_sampled_rightly_when_one_seat_plays_anothers_card():
    deck = stack_hands(["2H 3H 2S", "6H 5H 3S", "4S 5S 6S"], dealer=0)
    end, rng = play_cards(tr.Game.new(WithDummy(), decks=[deck]), "2H 6H 4S 5H"), Random(0)
    for game in end.history():
        for seat in (0, 1, 2, None):
            sample = tr.Game.sample(game.view(seat), rng)
            assert sample.view(seat) == game.view(seat)
            assert sample.state.play.turn == game.state.play.turn
    held = {card for _ in range(40) for card in tr.Game.sample(end.view(0), rng).state.play.hand(2)}
    assert sorted(texts(held)) == ["5S", "6S", "7S"]


def test_voids_from_before_the_last_draw_are_not_kept():
    deck = stack_hands(["AH KH AS", "QS KS KS"], dealer=0)
    game, rng = play_cards(tr.Game.new(SampledToy(), decks=[deck]), "AH QS"), Random(0)
    view = game.view(0)
    for since, suits in ((0, {"S"}), (1, {"H", "S"})):
        plays = [CardPlay.sample(view, view.details.tricks, rng, since=since)[0] for _ in range(20)]
        assert {card.suit for play in plays for card in play.hand(1)} == suits
