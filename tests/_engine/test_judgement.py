"""Positions in which a player would not forgive a bot the wrong choice."""

from collections import Counter
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.support import play, play_cards
from trickrules import testing
from trickrules.bots import LEVELS, TrickBot, bot_at, default_bot
from trickrules.games.bridge import Bridge
from trickrules.games.hearts import Hearts
from trickrules.games.napoleon import Napoleon
from trickrules.games.skat import Skat
from trickrules.games.spades import Spades
from trickrules.tricks import (
    Bid,
    Call,
    Contract,
    Pass,
    Ranking,
    Score,
    Terms,
    ThrownIn,
    TrickGame,
    Undertaking,
)


def choices(game, seeds=3):
    bot = default_bot(game.rules)
    return Counter(str(bot(game.view(game.turn), Random(seed))) for seed in range(seeds))


def test_in_skat_it_bids_four_jacks_and_three_aces_and_names_a_grand():
    game = tr.set_up(Skat(), ["", "", "JC JS JH JD AC AS AH TC 7D 8D"], seed=1)
    assert "pass" not in choices(game)
    assert set(choices(play(game, "bid 18, pass, pass, hand"))) <= {
        "game grand",
        "game grand schneider",
    }


def test_in_skat_it_passes_a_hand_that_suits_no_game():
    game = tr.set_up(Skat(), ["", "", "KC QC 9C KS QS 8S TH QH KD 9D"], seed=1)
    assert set(choices(game)) == {"pass"}


def test_in_napoleon_it_calls_a_top_card_that_it_lacks():
    game = tr.set_up(Napoleon(), ["", "AH KH QH TH 9H 8H JD AC 3D 4S", "", "", ""], seed=1)
    game = play(game, "bid 13 H, pass, pass, pass, pass")
    assert set(choices(game)) <= {"call AS", "call JH", "call RJ"}


@attrs.frozen
class CallCard(Call):
    card: tr.Card

    def __str__(self):
        return f"call {self.card}"


@attrs.frozen
class CalledSuit(TrickGame):
    """The dealer's left calls a card. Its holder is their partner, and its suit is trump."""

    players = 4
    all_calls = tuple(map(CallCard, tr.PACK_52))

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def contract_of(self, state):
        seat, card = state.auction[0].seat, state.auction[0].call.card
        return Undertaking(seat, card.suit, partners=[card])

    def terms_of(self, deal):
        return Terms(Ranking(deal.contract.trump))

    def score_play(self, deal, play):
        side = deal.contract.side(play)
        over = sum(play.tricks_won[seat] for seat in side) - 6
        return [Score(over if seat in side else -over) for seat in range(4)]

    def is_won(self, deal):
        return True


@pytest.mark.parametrize("suits", ["SHDC", "HDCS", "DCSH", "CSHD"])
def test_where_a_called_card_makes_the_trump_it_calls_in_its_long_suit(suits):
    hand = "A{0} Q{0} J{0} T{0} 8{0} 6{0} 4{0} 3{1} 2{1} 3{2} 2{2} 3{3} 2{3}".format(*suits)
    game = tr.set_up(CalledSuit(), ["", hand, "", ""], seed=1)
    assert {text[-1] for text in choices(game, 1)} == {suits[0]}


@attrs.frozen
class Pictures(TrickGame):
    """Its bids have `tricks`, though they count picture cards."""

    players = 5
    all_calls = (Pass(), *(Bid(count, suit) for count in (11, 12) for suit in tr.Suit))

    def legal_calls(self, state):
        return () if any(state.bids) or len(state.auction) == 5 else self.all_calls

    def contract_of(self, state):
        seat, call = state.auction[-1].seat, state.auction[-1].call
        return ThrownIn() if call == Pass() else Contract(seat, call.tricks, call.trump)

    def terms_of(self, deal):
        return Terms(Ranking(deal.contract.trump, points=dict.fromkeys([*tr.Rank][8:13], 1)))

    def score_play(self, deal, play):
        seat = deal.contract.declarer
        sign = 1 if play.points[seat] + play.points[seat - 2] >= deal.contract.tricks else -1
        return [Score(sign * (4 if each == seat else -1)) for each in range(5)]

    def is_won(self, deal):
        return deal.deals_scored == 2


def test_it_bids_where_a_bids_tricks_count_something_else():
    game = tr.set_up(Pictures(), ["", "AH KH QH JH TH 9H AS KS AC AD", "", "", ""], seed=1)
    assert all(text.endswith(" H") for text in choices(game))
    testing.bots_finish(tr.Game.new(Pictures(), seed=0))


def test_the_kit_finds_a_game_that_bots_throw_in_for_ever():
    class NeverPays(Pictures):
        def contract_of(self, state):
            return ThrownIn()

    with pytest.raises(AssertionError, match="The bots threw in 30 deals"):
        testing.bots_finish(tr.Game.new(NeverPays(), seed=0))


class Omnibus(Hearts):
    def score_play(self, deal, play):
        jack, scores = tr.Card.parse("JD"), super().score_play(deal, play)
        return [Score(s.points + 10 * (jack in play.taken(n))) for n, s in enumerate(scores)]


def in_hearts(rules, hands, cards):
    return play_cards(tr.set_up(rules, hands, deal=3, seed=1), cards)  # That deal has no passing.


def test_where_the_score_goes_by_cards_it_still_ducks_the_queen_of_spades():
    hands = [
        "AC TD",
        "2C QS 2S 3S 4S 5S 6S 7S 8S 4H 5H 6H 7H",
        "4C QD 6D 4D",
        "5C 2D 3D 5D 7D 8D 9D JD KD AD",
    ]
    game = in_hearts(Omnibus(), hands, "2C 4C 5C AC TD QS")
    assert set(choices(game)) <= {"play 4D", "play 6D"}


def test_it_leads_the_ace_against_seven_no_trump():
    game = tr.set_up(Bridge(), ["", "84.9753.A62.T873", "", ""], calls="7NT P P P", seed=1)
    assert choices(game) == {"play AD": 3}


def test_it_bids_no_nil_after_its_partners():
    game = tr.set_up(Spades(), ["", "", "", "32.5432.432.5432"], calls="nil 4", seed=1)
    assert "bid nil" not in choices(game)


def test_last_to_play_it_trumps_to_save_its_partners_nil():
    hands = [
        "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD 2S",
        "2H 3H 4H 5H 6H 7H 8H AC KC QC JC AS KS",
        "AH",
        "9H",
    ]
    game = play(tr.set_up(Spades(), hands, seed=1), "bid 4, bid nil, bid 3, bid 1")
    assert choices(play_cards(game, "2H AH 9H")) == {"play 2S": 3}


def test_it_is_rid_of_the_queen_of_spades_at_its_first_chance():
    hands = ["AC KC", "2C QS 2S 3S 4S 5S 6S 7S 4H 5H 6H KH AH", "4C", "5C"]
    assert choices(in_hearts(Hearts(), hands, "2C 4C 5C AC KC")) == {"play QS": 3}


@pytest.mark.parametrize(
    ("hands", "points", "trick"),
    [
        # The queen and ten hearts.
        (["AS KS AD KD", "KH 2H 2S 3S 2D", "4S 5S 3D 4D 5D", "6S 7S 6D 7D 8D"], 23, "QH"),
        # The queen and four hearts.
        (["AS KS AD KD", "KH 2H 3H 3S 2D", "4H 5H 6H 4D 5D", "7H 8H 6D 7D 8D"], 17, "QH"),
        # Seven hearts, with the queen still to come.
        (["AS KS AD KD", "KH 2H 2S 3S 2D", "4H 5H QS 4D 5D", "6H 7S 6D 7D 8D"], 7, "JH"),
    ],
)
def test_it_takes_a_heart_from_a_seat_that_has_every_penalty_so_far(hands, points, trick):
    facts = {"tricks_won": [8, 0, 0, 0], "points": [points, 0, 0, 0], "leader": 0, "trick": trick}
    assert choices(tr.set_up(Hearts(), hands, seed=1, **facts)) == {"play KH": 3}


def test_it_takes_the_queen_of_spades_when_nothing_else_can_stop_the_moon():
    hands = ["AD KD", "AS 2S 2D", "4S 3D 4D", "6S 6D 7D"]
    facts = {"tricks_won": [10, 0, 0, 0], "points": [13, 0, 0, 0], "leader": 0, "trick": "QS"}
    assert choices(tr.set_up(Hearts(), hands, seed=1, **facts)) == {"play AS": 3}


def test_it_ducks_a_heart_once_two_seats_have_penalties():
    hands = ["AS KS AD KD", "KH 2H 2S 3S 2D", "4S 5S 3D 4D 5D", "6S 7S 6D 7D 8D"]
    facts = {"tricks_won": [7, 0, 1, 0], "points": [22, 0, 1, 0], "leader": 0, "trick": "QH"}
    assert choices(tr.set_up(Hearts(), hands, seed=1, **facts)) == {"play 2H": 3}


def test_only_the_easy_level_ever_misses_an_obvious_card():
    view = tr.set_up(Bridge(), ["", "84.9753.A62.T873", "", ""], calls="7NT P P P", seed=1).view(1)
    easy, medium = (
        [str(bot_at(level, Bridge())(view, Random(seed))) for seed in range(30)].count("play AD")
        for level in ("easy", "medium")
    )
    assert 12 <= easy < medium == 30  # One card in three is random.
    assert (LEVELS, bot_at("hard", Hearts())) == (("easy", "medium", "hard"), TrickBot())
    assert bot_at("medium", Hearts()).budget == TrickBot().budget // 10


def test_an_unknown_level_is_refused():
    with pytest.raises(
        tr.SetupError, match="level must be 'easy', 'medium' or 'hard', not 'expert'"
    ):
        bot_at("expert", Skat())
