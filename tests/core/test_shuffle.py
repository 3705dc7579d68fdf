import hashlib
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable, texts
from tests.toy import Toy
from trickrules.testing import decks


def deck(seed, number=0, stacked=()):
    """Deck `number`, as High & Low Cross holds it."""
    game = tr.new_game("highlow-cross", seed=seed, decks=stacked)
    for _ in range(number):
        game = game.apply(random.Random().choice(game.legal_actions))
    return game.state.deck


@given(st.integers(0, 2**256 - 1), st.integers(0, 11))
def test_a_deck_follows_the_documented_construction_whatever_was_played(seed, number):
    stream = hashlib.shake_256(f"trickrules:{seed}:{number}".encode()).digest(8 * 54)
    keyed = sorted((stream[8 * place : 8 * place + 8], place) for place in range(54))
    assert deck(seed, number) == tuple(tr.PACK_54[place] for _, place in keyed)


def test_every_card_comes_to_the_top_about_equally_often():
    tops = Counter(deck(seed)[0] for seed in range(2700))
    chi_squared = sum((tops[card] - 50) ** 2 / 50 for card in tr.PACK_54)
    assert chi_squared < 90.6  # The 0.1% point for 53 degrees of freedom.


@pytest.mark.parametrize("top", [["AS", "10d"], "AS TD", tr.parse_cards("AS TD")])
def test_stacked_cards_lie_on_top_and_the_rest_keep_their_shuffled_order(top):
    rest = [card for card in texts(deck(5, 1)) if card not in ("AS", "TD")]
    assert texts(deck(5, 1, [[], top])) == ["AS", "TD", *rest]
    assert deck(5, 0, [[], top]) == deck(5, 0)
    assert deck(5, 2, [[], top]) == deck(5, 2)


@given(decks())
def test_a_whole_deck_can_be_stacked(cards):
    assert deck(0, 0, [cards]) == cards


def test_without_a_seed_each_game_gets_128_fresh_bits_and_global_random_is_untouched():
    before = random.getstate()
    seeds = {tr.new_game("pickle").seed for _ in range(40)}
    assert len(seeds) == 40
    assert max(seeds).bit_length() == 128
    assert random.getstate() == before


@pytest.mark.parametrize("seed", [-1, 2**256, "7", 7.0, *JUNK.values()], ids=lambda _: "")
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(tr.SetupError, match=r"seed must be .* from 0 to below 2\*\*256") as caught:
        tr.new_game("pickle", seed=seed)
    assert_short_and_printable(caught.value)


@pytest.mark.parametrize(
    ("game", "stacked", "message"),
    [
        ("pickle", [["AS", "a♠"]], r"decks\[0\]: AS is given twice, but the pack holds 1"),
        ("pickle", [[], ["AS"] * 3], r"decks\[1\]: AS is given 3 times"),
        ("pickle", [["ZZ"]], r"decks\[0\]: 'ZZ' is not a card"),
        ("pickle", ["AS", "KS"], r"each deck as a list of its own, as in \[\['AS'\]\]"),
        ("pickle", tr.PACK_54, r"decks\[0\]: Give cards as a list"),
        ("pickle", "AS KS", "decks must be a list of decks"),
        ("pickle", None, "decks must be a list of decks"),
        ("hearts", [["RJ"]], "RJ is not in this game's pack"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(game, stacked, message):
    with pytest.raises(tr.SetupError, match=message):
        tr.new_game(game, decks=stacked)


@pytest.mark.parametrize("junk", JUNK.values(), ids=JUNK)
def test_junk_at_any_depth_of_the_decks_is_refused(junk):
    for stacked in (junk, [junk], [[junk]]):
        with pytest.raises(tr.SetupError) as caught:
            tr.new_game("pickle", decks=stacked)
        assert_short_and_printable(caught.value)


class KeepsItsDecks(Toy):
    def start(self, decks):
        KeepsItsDecks.decks = decks
        return super().start(decks)


def decks_of(seed):
    """The `Decks` that a game on a doubled pack is given."""
    tr.Game.new(KeepsItsDecks(), seed=seed)
    return KeepsItsDecks.decks


@given(st.integers(0, 2**256 - 1), st.integers(0, 11))
def test_a_reshuffle_follows_its_construction_and_keeps_both_copies_of_a_card(seed, number):
    pile = tr.parse_cards("AS AS KS QH QH KH AH")
    stream = hashlib.shake_256(f"trickrules:{seed}:pile:{number}".encode()).digest(8 * 7)
    keyed = sorted((stream[8 * place : 8 * place + 8], place) for place in range(7))
    assert decks_of(seed).reshuffle(pile, number) == tuple(pile[place] for _, place in keyed)


def test_each_reshuffle_has_an_order_of_its_own_and_changes_no_deal():
    source = decks_of(5)
    orders = {source.reshuffle(Toy.pack, number) for number in range(3)}
    deals = [source[number] for number in range(3)]
    assert deals == [decks_of(5)[number] for number in range(3)]
    assert len(orders | set(deals)) == 6


def test_an_empty_pile_stays_empty_and_a_bad_number_is_refused():
    assert decks_of(0).reshuffle((), 0) == ()
    with pytest.raises(tr.SetupError, match="number must be"):
        decks_of(0).reshuffle("AS KS", -1)
