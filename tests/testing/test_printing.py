"""A counter-example can be read, and pasted."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import trickrules as tr
from trickrules import testing
from trickrules.games.euchre import Euchre

NAMES = {"Game": tr.Game, "Euchre": Euchre, "Card": tr.Card, "parse_cards": tr.parse_cards}


def counter_example(strategy, holds=lambda value: False):
    """The smallest value for which a property fails, and how Hypothesis prints it."""
    seen = []

    @settings(phases=[Phase.generate, Phase.shrink])
    @given(value=strategy)
    def fails(value):
        seen.append(value)
        assert holds(value)

    with pytest.raises(AssertionError) as caught:
        fails()
    return seen[-1], caught.value.__notes__[0].partition("value=")[2].rpartition(",")[0]


@pytest.mark.parametrize(
    ("strategy", "lines"),
    [
        (testing.cards(), 1),
        (testing.tricks(), 1),
        (testing.hands(min_size=13), 4 + 2),
        (testing.decks(), 3),
        (st.just(tr.Game.new(Euchre(), seed=5, decks=["AS KS"]).apply("pass")), 2),
    ],
    ids=["card", "trick", "hands", "deck", "stacked game"],
)
def test_a_value_prints_as_a_few_lines_of_code(strategy, lines):
    value, code = counter_example(strategy)
    assert eval(code, NAMES) == value and len(code.splitlines()) <= lines


def test_a_game_shrinks_to_the_first_trick_and_prints_as_its_moves():
    game, code = counter_example(testing.games(Euchre()), lambda game: not game.view(0).recap)
    assert game.step <= 4 + 1 + 4  # A round of calls, the dealer's discard, and a trick.
    assert eval(code, NAMES) == game and len(code.splitlines()) <= 3


def test_a_view_prints_the_cards_that_it_shows():
    game = tr.Game.new(Euchre(), decks=[Euchre().stack(HANDS) + tr.parse_cards("AS")])
    _, text = counter_example(st.just(game.view(1)))
    first, *zones = map(str.strip, text.removesuffix(">").splitlines())
    assert first.endswith("for seat 1, at step 0")
    assert [zone.partition(": ")[2] for zone in zones] == ["9D TD JD QD KD", "AS"]


HANDS = ["9C TC JC QC KC", "9D TD JD QD KD", "9H TH JH QH KH", "9S TS JS QS KS"]


def test_a_notebook_is_not_shown_the_seed():
    class Notebook(list):
        text = list.append

    tr.Game.new(Euchre(), seed=987654)._repr_pretty_(printed := Notebook(), False)
    assert "987654" not in printed[0] and "step 0" in printed[0]
