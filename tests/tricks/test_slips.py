"""What the author of a game may get wrong, and the less usual things that it may ask for."""

import attrs
import pytest

import trickrules as tr
from tests.games.support import finish_deal
from tests.support import texts
from trickrules.testing import ConformanceError, check_rules
from trickrules.tricks import Contract, Discard, Pass, Ranking, Score, Terms, TrickGame


@attrs.frozen
class Short(TrickGame):
    """Everyone passes once, and then two tricks are played. A match is five deals."""

    players = 4
    all_calls = (Pass(), *map(Discard, tr.PACK_52))

    def cards_dealt(self, number):
        return 2

    def legal_calls(self, state):
        return [Pass()] * (len(state.auction) < self.players)

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return deal.number == 4


def short(**members):
    return type("Short", (Short,), members)()


def first_deal(**members):
    return finish_deal(tr.Game.new(short(**members), seed=1))


@pytest.mark.parametrize(
    ("member", "value", "wanted"),
    [
        ("after_deal", None, "Bidding"),
        ("after_call", None, "Bidding"),
        ("after_trick", None, "Playing"),
        ("first_leader", None, "int"),
        ("next_dealer", None, "int"),
        ("terms_of", Ranking(), "Terms"),
        ("score_play", [1, 0, 1, 0], "Score"),
    ],
)
def test_a_member_that_gives_the_wrong_type_is_named(member, value, wanted):
    with pytest.raises(TypeError, match=f"{member} gave .* in place of the type {wanted}"):
        first_deal(**{member: lambda *args: value})


def test_legal_calls_may_be_a_generator():
    def legal_calls(self, state):
        yield from Short.legal_calls(self, state)

    assert first_deal(legal_calls=legal_calls).step == 4 + 8


@pytest.mark.parametrize(
    "members",
    [
        {"players": 3, "partners": True},
        {"players": 5, "partners": True},
        {"side": lambda self, seat: (seat, (seat + 1) % 4)},
    ],
)
def test_every_seat_is_on_one_side(members):
    with pytest.raises(tr.SetupError, match="seats must be on just one side"):
        tr.Game.new(short(**members))


def test_the_deal_goes_round_the_table_as_the_lead_does():
    game = first_deal(first_dealer=3, next_dealer=lambda self, deal: deal.dealer + 1)
    assert game.state.deal.dealer == 0


def test_ranks_that_an_order_leaves_out_come_last_in_their_usual_order():
    ranking = Ranking(order="3 A")
    assert [ranking.winner(trick) for trick in ("2H 9H", "KH AH", "AH 3H")] == [1, 1, 1]


@pytest.mark.parametrize(
    "moves",
    [
        lambda state: state.turn_up().discard(1).pick_up(1),
        lambda state: state.pass_cards(1, 1).draw(1),
    ],
)
def test_a_seat_cannot_be_given_cards_while_it_owes_some(moves):
    with pytest.raises(tr.SetupError, match="before it had chosen those that it owes"):
        first_deal(after_deal=lambda self, state: moves(state))


def test_an_amended_contract_and_a_late_dummy_are_announced():
    def after_trick(self, state):
        return state.amend(Contract(2, 0, None))

    rules = short(
        after_trick=after_trick,
        terms_of=lambda self, deal: Terms(dummy=2 if deal.contract else None),
    )
    game = tr.Game.new(rules, seed=1)
    for _ in range(4 + 4):
        game = game.apply(game.legal_actions[0])
    [card] = game.view(None).zone("hand", 2).cards
    assert texts(game.events(None))[2:] == [
        "The contract is 0 NT by seat 2.",
        f"Seat 2 shows {card}.",
    ]
    check_rules(rules, matches=1)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"partners": True}, "Partners must show their side's score"),
        ({"all_calls": ()}, "'pass' is legal, but is missing from all_calls"),
    ],
)
def test_the_kit_names_the_slip(members, message):
    with pytest.raises(ConformanceError, match=message):
        check_rules(short(**members), matches=1)


def test_a_patience_that_ends_with_its_cards_in_one_pile_again_passes_the_kit():
    whole = {"cards_dealt": lambda self, number: 52, "is_won": lambda self, deal: True}
    check_rules(short(players=1, **whole), matches=1)
