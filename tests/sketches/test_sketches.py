"""Games beyond the built-in ones, written as plug-ins, keep their rules and pass the kit."""

from random import Random

import pytest
from hypothesis import strategies as st

import trickrules as tr
from tests import test_imports
from tests.sketches.crazy_eights import CrazyEights, Reshuffled
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.german_whist import GermanWhist
from tests.sketches.pinochle import Pinochle
from tests.sketches.skat import Skat
from tests.support import ROOT, play, play_cards, play_randomly, texts
from trickrules.testing import check_rules, follows_suit, samples_keep_voids


@pytest.mark.parametrize(
    "rules",
    [Skat(deals=2), Pinochle(target=30), GermanWhist(), DummyWhist()],
    ids=lambda rules: type(rules).__name__,
)
def test_a_trick_game_passes_the_kit(rules):
    check_rules(rules, also=[follows_suit, samples_keep_voids], matches=1)


def test_crazy_eights_passes_the_kit_with_one_pack_or_two():
    check_rules(
        st.builds(CrazyEights, players=st.integers(2, 4), packs=st.integers(1, 2)), matches=5
    )


def test_the_sketches_use_public_names_only():
    sketches = [*ROOT.glob("tests/sketches/[!t]*.py")]
    assert len(sketches) == 6
    for path in sketches:
        test_imports.test_games_plug_ins_and_front_ends_use_public_names_only(path)


def skat(game):
    """Seat 1 takes the skat, which is 7D 8D, lays it down again, and leads."""
    hands = [
        "JS AC TC KC QC 9C 8C 7C 9D QD",
        "JD AS TS KS QS 9S 8S 7S AD TD",
        "JC JH AH TH KH QH 9H 8H 7H KD",
    ]
    start = tr.Game.new(Skat(), decks=[Skat().stack(hands)])
    return play(start, f"take, discard 7D, discard 8D, announce {game}")


@pytest.mark.parametrize(
    ("game", "answers"),
    [("H", "7H 8H 9H TH JH QH KH AH JC"), ("grand", "JC JH"), ("null", "KD")],
)
def test_in_skat_a_jack_is_a_trump_except_at_null(game, answers):
    legal = skat(game).apply("play JD").legal_actions
    assert {action.card for action in legal} == set(tr.parse_cards(answers))


def test_a_null_game_is_lost_with_the_first_trick_taken():
    assert play_cards(skat("null"), "AD KD 9D").scores == (0, -46, 0)


@pytest.mark.parametrize("game", ["S", "grand", "null"])
def test_every_kind_of_skat_game_is_sampled_by_its_own_suits(game):
    for position in play_randomly(skat(game), 24).history()[-1::-8]:
        follows_suit(position)
        samples_keep_voids(position)


def pinochle():
    hands = [
        "AS AS TS TS KS KS JS JS 9S 9S 9C 9C",
        "AH TH TH KH KH JH JH 9H QS JD JC JC",
        "AH QH QH 9H AC AC TC TC KC KC QS JD",
        "AD AD TD TD KD KD QD QD 9D 9D QC QC",
    ]
    return tr.Game.new(Pinochle(), decks=[Pinochle().stack(hands)]).apply("trump S")


def test_in_pinochle_a_meld_is_shown_from_the_hand():
    view = pinochle().view(0)
    assert texts(view.zone("hand", 1).cards) == ["JD", "QS"]
    assert view.details.bonus == (1, 4, 4, 2)


def test_in_pinochle_a_player_must_head_the_trick_if_it_can():
    assert texts(pinochle().apply("play KH").legal_actions) == ["play AH"]
    assert pinochle().apply("play AH").check("play 9H") is None


def test_in_german_whist_a_void_lapses_when_an_unseen_card_is_drawn():
    suits = [[card for card in tr.PACK_52 if card.suit == suit] for suit in "CD"]
    start = tr.Game.new(GermanWhist(), decks=[(*GermanWhist().stack(suits), tr.Card.parse("2H"))])
    view = play_cards(start, "2D 2C").view(None)
    samples = [tr.Game.sample(view, Random(seed)).state.play.hands for seed in range(5)]
    assert any(card.suit == "D" for hands in samples for card in hands[0])
    assert all(tr.Card.parse("2H") in hands[1] for hands in samples)


@pytest.mark.parametrize("packs", [1, 2])
def test_crazy_eights_reshuffles_all_but_the_top_discard(packs):
    matches = (
        play_randomly(tr.Game.new(CrazyEights(players=4, packs=packs), seed=n)) for n in range(9)
    )
    game = next(g for end in matches for g in end.history() if Reshuffled() in g.events(None))
    before, after = game.previous.state, game.state
    assert (after.pile, len(after.stock)) == (before.pile[-1:], len(before.pile) - 2)


def test_in_skat_a_null_game_fails_with_the_first_trick():
    result = play_cards(skat("null"), "AD KD 9D").view(None).details.last_result
    assert (result.taken, result.is_made) == (1, False)
