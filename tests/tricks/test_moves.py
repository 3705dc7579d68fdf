"""The moves, each made by a small game once its cards are dealt."""

from random import Random

import attrs
import pytest

import trickrules as tr
from tests.games.support import choices, dealt
from tests.support import play, play_cards, texts
from trickrules import Card, parse_cards
from trickrules.games.euchre import Euchre
from trickrules.tricks import CardPlay, Discard, PassCard, Score, TrickGame

PACK = parse_cards("2C 3C 4C 2D 3D 4D 2H 3H 4H AS KS QS")


def after(moves, pack=PACK, hands=("2C 3C 4C", "2D 3D 4D", "2H 3H 4H"), stock="AS KS QS"):
    """Seat 0 leads. The stock has AS on top, and then KS and QS."""

    @attrs.frozen
    class Small(TrickGame):
        players, first_dealer = 3, 2
        all_calls = (*map(Discard, PACK), *map(PassCard, PACK))

        @property
        def pack(self):
            return pack

        def cards_dealt(self, number):
            return 3

        def after_deal(self, state):
            return moves(state)

        def score_play(self, deal, play):
            return [Score(points) for points in deal.bonus]

        def is_won(self, deal):
            return True

    return dealt(Small(), hands, stock)


def seen(game, viewer, name, owner=None):
    return " ".join(texts(game.view(viewer).zone(name, owner).cards))


def told(game, viewer):
    return texts(game.events(viewer))[1:]


@pytest.mark.parametrize(
    ("for_trump", "zone", "words"),
    [(False, "turned up", "AS is turned up."), (True, "trump", "AS is turned up for trump.")],
)
def test_turning_up_lays_the_top_of_the_stock_face_up(for_trump, zone, words):
    game = after(lambda state: state.turn_up(for_trump=for_trump))
    assert (seen(game, None, zone), told(game, None)) == ("AS", [words])
    assert game.view(None).zone("stock").count == 2


def test_a_card_picked_up_is_known_to_all_until_it_is_played():
    game = after(lambda state: state.turn_up().pick_up(0).draw(1).draw(2))
    assert told(game, 0)[:3] == [
        "Seat 0 is dealt 2C 3C 4C.",
        "AS is turned up.",
        "Seat 0 picks up AS.",
    ]
    assert [seen(play_cards(game, card), 1, "hand", 0) for card in ("2C", "AS")] == ["AS", ""]


def test_a_draw_is_secret():
    game = after(lambda state: state.draw(1).discard(1))
    assert told(game, 1) == ["Seat 1 is dealt 2D 3D 4D.", "Seat 1 draws AS."]
    assert told(game, None) == ["Seat 1 draws a card."]
    assert [seen(game, viewer, "hand", 1) for viewer in (1, 0)] == ["2D 3D 4D AS", ""]


def test_the_card_turned_up_is_drawn_last():
    game = after(lambda state: state.turn_up().draw(0).draw(1).draw(2))
    assert [seen(game, seat, "hand", seat)[-2:] for seat in range(3)] == ["KS", "QS", "AS"]
    assert told(game, None)[-1] == "Seat 2 picks up AS."


def test_an_exchange_is_made_in_the_open():
    game = after(lambda state: state.turn_up().exchange(1, Card.parse("2D")))
    assert (seen(game, 0, "turned up"), seen(game, 0, "hand", 1)) == ("2D", "AS")
    assert told(game, 1)[::3] == ["Seat 1 is dealt 2D 3D 4D.", "Seat 1 lays 2D face up."]


def test_cards_shown_stay_in_the_hand_and_in_every_sample():
    game = after(lambda state: state.show(1, "2D 3D"))
    assert (told(game, None), seen(game, 0, "hand", 1)) == (["Seat 1 shows 2D 3D."], "2D 3D")
    hands = [tr.Game.sample(game.view(0), Random(seed)).state.hand(1) for seed in range(40)]
    assert set.intersection(*map(set, hands)) == set(parse_cards("2D 3D"))


@pytest.mark.parametrize(("shows", "known"), [(["2C", "2C"], "2C"), (["2C", "2C 2C"], "2C 2C")])
def test_showing_a_card_again_does_not_give_away_its_twin(shows, known):
    game = after(
        lambda state: state.show(0, shows[0]).show(0, shows[1]),
        pack=PACK * 2,
        hands=("2C 2C 4C", "2D 3D 4D", "2H 3H 4H"),
    )
    assert seen(game, 1, "hand", 0) == known
    assert seen(play_cards(game, "2C"), 1, "hand", 0) == known[3:]


def test_awards_add_up_for_the_score():
    game = after(lambda state: state.award(1, 20).award(1, 40).award(2, 5))
    assert told(game, None) == [
        "Seat 1 counts 20 points.",
        "Seat 1 counts 40 points.",
        "Seat 2 counts 5 points.",
    ]
    assert play_cards(game, "2C 2D 2H 3C 3D 3H 4C 4D 4H").scores == (0, 60, 5)


def test_discards_are_chosen_one_at_a_time_and_known_only_to_their_seat():
    game = after(lambda state: state.draw(1).draw(1).draw(2).discard(1, 2).discard(2))
    end = play(game, "discard AS, discard 2D, discard QS")
    assert [each.turn for each in end.history()] == [1, 1, 2, 0]
    assert [seen(end, viewer, "discard", 1) for viewer in (1, 2)] == ["AS 2D", ""]
    assert seen(end, 1, "hand", 1) == "3D 4D KS"


def test_after_a_discard_nobody_can_tell_whether_a_card_shown_was_kept():
    game = after(lambda state: state.turn_up().pick_up(1).discard(1))
    assert game.apply("discard AS").view(0) == game.apply("discard 2D").view(0)


def test_nobody_looks_at_what_was_passed_until_all_have_passed():
    game = play(after(lambda state: state.pass_cards(1, -1)), "pass 2C, pass 2D")
    assert choices(game) == "pass 2H, pass 3H, pass 4H"
    game = game.apply("pass 2H")
    hands = [seen(game, seat, "hand", seat) for seat in range(3)]
    assert hands == ["3C 4C 2D", "3D 4D 2H", "2C 3H 4H"]
    assert [seen(game, viewer, "hand", 2) for viewer in (0, 1)] == ["2C", ""]


def test_only_some_seats_may_pass_and_an_offset_of_0_passes_nothing():
    game = after(lambda state: state.draw(1).draw(1).draw(0).pass_cards(1, 1, seats=[1]))
    game = game.apply("pass 2D")
    assert (game.view(2).details.phase, seen(game, 2, "hand", 2)) == ("play", "2D 2H 3H 4H")
    assert after(lambda state: state.pass_cards(1, 0)).view(0).details.phase == "play"


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (lambda state: state.draw(0).draw(1).draw(2).turn_up(), "no card in the stock to turn up"),
        (lambda state: state.draw(0).draw(1).draw(2).draw(0), "no card for seat 0 to draw"),
        (lambda state: state.draw(0, 2), "must hold equally many cards, not .5, 3, 3."),
        (lambda state: state.pick_up(1), "no turned-up card for seat 1"),
        (lambda state: state.exchange(0, Card.parse("2C")), "no turned-up card for seat 0"),
        (lambda state: state.turn_up().exchange(0, Card.parse("2D")), "Seat 0 does not hold 2D"),
        (lambda state: state.show(0, "2C 2D"), "Seat 0 does not hold 2D"),
        (lambda state: state.show(0, "2C 2C"), "Seat 0 does not hold 2C"),
        (lambda state: state.discard(0).pass_cards(1, 1), "cannot be asked for together"),
        (lambda state: state.pass_cards(1, 1).discard(0), "cannot be asked for together"),
        (lambda state: state.discard(0, 4), "Seat 0 holds 3 cards, so it cannot lay down 4"),
        (lambda state: state.pass_cards(4, 1), "Seat 0 holds 3 cards, so it cannot lay down 4"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(moves, words):
    with pytest.raises(tr.SetupError, match=words):
        after(moves)


@pytest.mark.parametrize("seat", [-1, 3])
@pytest.mark.parametrize(
    "move",
    [
        lambda state, seat: state.draw(seat),
        lambda state, seat: state.turn_up().pick_up(seat),
        lambda state, seat: state.turn_up().exchange(seat, Card.parse("2H")),
        lambda state, seat: state.show(seat, "2H"),
        lambda state, seat: state.award(seat, 20),
        lambda state, seat: state.discard(seat),
        lambda state, seat: state.pass_cards(1, 1, seats=[seat]),
    ],
)
def test_a_move_by_a_seat_that_does_not_exist_is_refused(move, seat):
    with pytest.raises(tr.SetupError, match="seat must be .*from 0 to 2"):
        after(lambda state: move(state, seat))


def test_a_discard_that_no_record_could_read_is_blamed_on_all_calls():
    class Forgetful(Euchre):
        all_calls = tuple(call for call in Euchre.all_calls if not isinstance(call, Discard))

    game = tr.Game.new(Forgetful())
    game = game.apply(game.legal_actions[1])
    for given in (game.legal_actions[0], str(game.legal_actions[-1])):
        with pytest.raises(tr.SetupError, match="'discard ..' is legal, but .* in all_calls"):
            game.apply(given)


def test_under_plain_rules_a_seat_can_draw_and_the_tricks_are_kept():
    play = CardPlay.start([parse_cards("2C"), parse_cards("2D")], leader=0)
    play = play.after(Card.parse("2C")).after(Card.parse("2D")).with_card(0, Card.parse("AS"))
    assert (play.hands, play.tricks_won) == ((parse_cards("AS"), ()), (1, 0))
