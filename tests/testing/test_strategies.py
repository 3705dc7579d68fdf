from collections import Counter

import attrs
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from trickrules import PACK_52, SetupError, options, parse_cards, testing
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades

DOUBLE_PACK = parse_cards("AS AS KS KS AH AH KH KH")


def simplest(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=500))


@given(testing.hands(DOUBLE_PACK, players=3))
def test_hands_are_of_one_size_and_come_from_one_pack(hands):
    assert [len(hand) for hand in hands] in ([1, 1, 1], [2, 2, 2])
    assert Counter(sum(hands, ())) <= Counter(DOUBLE_PACK)


@given(testing.tricks(PACK_52, players=5))
def test_a_trick_has_a_different_card_from_each_seat(trick):
    assert len(trick) == len(set(trick) & set(PACK_52)) == 5


def test_a_trick_may_hold_both_copies_of_a_card():
    trick = simplest(testing.tricks(DOUBLE_PACK, players=2), lambda trick: len(set(trick)) == 1)
    assert trick == parse_cards("AS AS")


@attrs.frozen
class Homely(Spades):
    scoring: str = options.choice("plain", "how to score", among=["plain", "double"])
    is_quick: bool = False
    unchecked: int = 3


@pytest.mark.parametrize(
    "wanted",
    [
        Pickle(partners=True),
        Pickle(players=5, first_dealer=4),
        Pickle(start_scores=(0, 0, 0, 1)),
        HighLowCross(players=2, cards_each=5),
        Homely(scoring="double", is_quick=True),
    ],
)
def test_variants_reach_each_kind_of_option_and_shrink_to_the_defaults(wanted):
    usual = attrs.asdict(type(wanted)())
    changed = {name: each for name, each in attrs.asdict(wanted).items() if each != usual[name]}

    def has_the_changes(rules):
        if changed.keys() == {"start_scores"}:
            return rules.players == 4 and rules.start_scores[3] > 0
        return all(
            getattr(rules, name) == each for name, each in changed.items() if name != "start_scores"
        )

    assert simplest(testing.variants(type(wanted)), has_the_changes) == wanted


@given(testing.variants(Homely, first_dealer=2, target=st.integers(5000, 5001)))
def test_variants_keep_what_is_given_and_a_number_with_no_limits(rules):
    assert (rules.first_dealer, rules.unchecked) == (2, 3)
    assert rules.target in (5000, 5001)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: testing.variants(Pickle()), "takes a class"),
        (lambda: testing.variants(Pickle, palyers=st.just(3)), "no option 'palyers'"),
        (lambda: testing.variants(Pickle, players=9), "from 2 to 5"),
        (lambda: testing.hands(PACK_52, min_size=14), "from 0 to 13"),
        (lambda: testing.tricks(players=0), "from 1 to 54"),
    ],
)
def test_a_strategy_that_could_give_nothing_says_why(make, message):
    with pytest.raises(SetupError, match=message):
        make()


@given(testing.games(Pickle(), max_steps=5))
def test_games_keeps_to_its_limit(game):
    assert game.step <= 5


def test_games_reaches_rare_openings_and_shrinks_to_the_shortest():
    def all_passed(game):
        return game.state.deal.number > 0 and not game.state.deal.last_result

    assert find(testing.games(Pickle()), all_passed).step == 4
