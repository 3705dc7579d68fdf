"""A card or a class, where an action is wanted."""

import pytest

import trickrules as tr
from tests.toy import Toy
from trickrules.games.euchre import Euchre
from trickrules.testing import check_rules
from trickrules.tricks import Pass

CARD, CLASS = r"as in Play\(card\)", r"Write Pass\(\), with the brackets"


class OffersCards(Toy):
    def legal_actions(self, state):
        return state.play.hand(state.play.turn)


class ListsCards(Toy):
    all_actions = Toy.pack


class OffersAClass(Euchre):
    def legal_calls(self, state):
        return [Pass]


class ListsAClass(Euchre):
    all_calls = (Pass, *Euchre.all_calls[1:])


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (OffersCards, f"legal_actions gave .*{CARD}"),
        (ListsCards, f"all_actions gave .*{CARD}"),
        (OffersAClass, f"legal_calls gave .*{CLASS}"),
        (ListsAClass, f"all_actions gave .*{CLASS}"),
    ],
)
def test_rules_that_give_one_are_told_what_to_write(rules, words):
    with pytest.raises(TypeError, match=words):
        tr.Game.new(rules()).apply("pass")
    with pytest.raises((TypeError, AssertionError), match=words):
        check_rules(rules())


@pytest.mark.parametrize(("given", "words"), [(tr.Card.parse("AS"), CARD), (Pass, CLASS)])
def test_a_caller_that_applies_one_is_told_what_to_write(given, words):
    with pytest.raises(tr.IllegalActionError, match=words):
        tr.Game.new(Euchre()).apply(given)


def test_a_card_in_place_of_a_play_is_named_with_its_seat():
    class OffersAQueen(Euchre):
        def legal_actions(self, state):
            return tr.parse_cards("QH")

    with pytest.raises(TypeError, match="legal_actions gave the card QH for seat 2, which is no"):
        tr.Game.new(OffersAQueen(first_dealer=1))
    refusal = tr.Game.new(Euchre(first_dealer=1)).check(tr.Card.parse("QH"))
    assert refusal.message.startswith("The card QH for seat 2 is no action")
