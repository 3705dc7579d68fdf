"""A position that is wrong, or that a game cannot go on from, is refused with the reason."""

import json
import re

import attrs
import pytest

import trickrules as tr
from tests.positions.endings import ending
from tests.sketches.german_whist import GermanWhist
from tests.sketches.pinochle import Pinochle
from tests.sketches.skat import Skat
from tests.support import JUNK, assert_short_and_printable
from tests.toy import Toy
from trickrules.games.euchre import Euchre
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades
from trickrules.tricks import Score, TrickGame

FIVE_EACH = ["AH KS QS TD JD", "TH AS JC KC QC"]
WRONG = [
    ("pickle", {"hands": ["AH 2C 3C"]}, "hands must list one entry a seat, 2 in all"),
    ("pickle", {"hands": ["AH 2C 3C", "AH QH AC"]}, "AH is given twice"),
    ("pickle", {"hands": ["AH 2C", "KH QH AC"]}, "7 tricks taken, seat 0 must hold 3 cards, not 2"),
    ("pickle", {"hands": ["AH 2C 3X", "KH QH AC"]}, "hands[0]: '3X' is not a card"),
    ("pickle", {"hands": ["", ""], "tricks_won": [5, 5]}, "add up to under 10, not 10"),
    ("pickle", {"calls": "bid 6 H"}, "the whole auction: seat 0 is to call"),
    ("pickle", {"calls": "bid 6 H, bid 6 S"}, "call 2, 'bid 6 S': You must bid exactly 7"),
    ("pickle", {"calls": "6H pass pass"}, "call 3, 'pass': there is no call to make"),
    ("pickle", {"calls": "6H psas"}, "call 2, 'psas': 'psas' is no action"),
    ("pickle", {"calls": "pass pass"}, "ends before any card is played"),
    ("pickle", {"leader": None}, "leader must be given"),
    ("pickle", {"tricks_won": [7, 0]}, "Seat 1 cannot be the leader"),
    ("pickle", {"scores": [300, 0]}, "the match would already be over"),
    ("pickle", {"taken": ["2D 3D 4D", ""]}, "taken[0] must be tricks of 2 cards, not 3"),
    ("pickle", {"taken": ["2D 3D", "4D 5D"]}, "tricks_won must agree with taken"),
    ("pickle", {"trick": "2D 3D"}, "trick must have under 2 cards"),
    ("pickle", {"turned_up": "2D"}, "turns up 0 cards, but turned_up gives 1"),
    ("pickle", {"points": [5, 0]}, "points must add up to 0"),
    ("spades", {"scores": [100, 200, 0, 0]}, "scores must be equal for partners"),
    ("spades", {"carry": [-5, 0, -5, 0]}, "carry must be from 0 to 9 bags, not [-5, 0, -5, 0]"),
    ("spades", {"carry": [0, 10, 0, 10]}, "carry must be from 0 to 9 bags, not [0, 10, 0, 10]"),
    ("spades", {"bonus": [5, 0, 0, 0]}, "Spades has no bonus"),
    ("hearts", {"carry": [1, 0, 0, 0]}, "Hearts has no carry"),
    ("bridge", {"bonus": [0, 0, -1, 0]}, "Bridge has no bonus"),
    ("schnapsen", {"carry": [1, 0]}, "Schnapsen has no carry"),
    ("schnapsen", {"bonus": [-20, 0]}, "100 in all at most, not [-20, 0]"),
    ("schnapsen", {"bonus": [7, 0]}, "100 in all at most, not [7, 0]"),
    ("schnapsen", {"bonus": [60, 60]}, "100 in all at most, not [60, 60]"),
    ("schnapsen", {"declared": [(0, "close", [20, -5])]}, "so it cannot have had -5"),
    ("schnapsen", {"declared": [(0, "close", [31, 0])]}, "30 points now, so it cannot have had 31"),
    ("spades", {"stock": "2D"}, "The stock holds 0 cards here, not 1"),
    (
        "spades",
        {"hands": ["AS", "KH 3C", "3H 4C", "4H 5C"], "trick": "2H 2D"},
        "hold 1 card, not 2",
    ),
    ("spades", {"hands": ["AS", "KH", "3H 4C", "4H 5C"], "trick": "2H 3C"}, "trick, 3C: You must"),
    ("euchre", {"hands": ["AH 2C", "JD AC", "AS KS", ""]}, "2C is not in this game's pack"),
    ("euchre", {"turned_up": ""}, "turns up 1 card, but turned_up gives 0"),
    ("euchre", {"turned_up": "9S"}, "You must name spades"),
    ("euchre", {"hands": ["AH 9C", "JD 9H", "AS KS", ""]}, "Seat 0 picked up 9H, not seat 1"),
    ("euchre", {"tricks_won": [0, 2, 0, 1]}, "Seat 3 sits out"),
    ("euchre", {"hands": ["AH 9C", "JD AC", "AS KS", "TC QC"]}, "give all its 5 cards, or none"),
    ("hearts", {"points": None}, "so give points or taken"),
    ("hearts", {"points": [20, 0, 0, 0]}, "points must add up to 24, as the cards played do"),
    ("hearts", {"points": [17, 7, 0, 0]}, "Seat 1 cannot have 7 points: no 4 of the cards"),
    ("bridge", {"calls": "7NT - - -"}, "is no action of this game"),
    ("bridge", {"deal": 4}, "deal must be 3 at most"),
    ("schnapsen", {"bonus": [40, 0]}, "the deal would already have ended"),
    ("schnapsen", {"calls": "close"}, "give it with its seat, in declared"),
    ("schnapsen", {"hands": FIVE_EACH, "tricks_won": [1, 1]}, "give taken, or the whole stock"),
    ("oh-hell", {"calls": [1, 2, 1]}, "the dealer may not make the bids total 4"),
    ("oh-hell", {"turned_up": "AS"}, "AS is given twice"),
]


@pytest.mark.parametrize(("name", "changes", "reason"), WRONG, ids=[row[2] for row in WRONG])
def test_a_wrong_ending_is_refused(name, changes, reason):
    with pytest.raises((tr.SetupError, tr.CardError), match=re.escape(reason)):
        ending(name, **changes)


def test_a_wrong_new_deal_is_refused():
    with pytest.raises(tr.SetupError, match="Seat 0 is dealt 5 cards, so it cannot hold 6"):
        tr.set_up(Euchre(), ["9C TC JC QC KC AC", "", "", ""])
    with pytest.raises(tr.SetupError, match="9C is given twice"):
        tr.set_up(Euchre(), ["9C", "", "", ""], turned_up="9C")
    with pytest.raises(tr.SetupError, match="turns up 1 card, but turned_up gives 0"):
        tr.set_up(Euchre(), [""] * 4, stock="9C")
    with pytest.raises(tr.SetupError, match="leaves 0 cards for turned_up and stock, not 1"):
        tr.set_up(Spades(), [""] * 4, turned_up="9C")


def test_the_rules_say_who_leads_to_the_first_trick():
    hands = ["AKQJT98765...", ".AKQJT98765.."]
    with pytest.raises(tr.SetupError, match="Seat 1 leads to the first trick, not seat 0"):
        tr.set_up(Pickle(players=2), hands, calls="6H pass", leader=0)


@pytest.mark.parametrize("junk", JUNK.values(), ids=JUNK)
def test_junk_is_refused_wherever_it_is_put(junk):
    listed = [
        "hands",
        "calls",
        "turned_up",
        "stock",
        "tricks_won",
        "taken",
        "points",
        "bonus",
        "trick",
        "scores",
        "carry",
    ]
    single = [{name: junk} for name in (*listed, "rules", "leader", "deal", "dealer", "seed")]
    for changes in single + [{name: [junk, junk]} for name in listed]:
        with pytest.raises((tr.SetupError, tr.CardError)) as caught:
            ending("pickle", **changes)
        assert_short_and_printable(caught.value)


@pytest.mark.parametrize("rules", [HighLowCross(), Toy()], ids=lambda rules: type(rules).__name__)
def test_only_a_trick_game_can_be_set_up(rules):
    with pytest.raises(tr.SetupError, match="set_up needs a TrickGame"):
        tr.set_up(rules, [""] * rules.players)


def test_pickle_needs_the_cards_taken_just_when_a_tie_may_have_to_be_broken():
    facts = {"calls": "bid 4 H, bid 5 H, pass", "tricks_won": [3, 4, 2], "leader": 0}
    assert tr.set_up(Pickle(players=3), ["AH", "2H", "3H"], scores=[280, 281, 0], **facts)
    with pytest.raises(tr.SetupError, match="cards that each seat has won, so give taken"):
        tr.set_up(Pickle(players=3), ["AH", "2H", "3H"], scores=[280, 280, 0], **facts)


@pytest.mark.parametrize("hands", [["2C AS", "KS AC", "3C 3D"], ["AC AS", "KS 2C", "3C 3D"]])
def test_it_needs_them_even_if_only_some_play_leads_to_the_tie(hands):
    facts = {"calls": "bid 4 H, bid 5 H, pass", "tricks_won": [3, 3, 2], "leader": 0}
    with pytest.raises(tr.SetupError, match="so give taken"):
        tr.set_up(Pickle(players=3), hands, scores=[280, 280, 0], **facts)


def test_a_score_that_goes_by_the_discards_is_not_made_up():
    facts = {"tricks_won": [0, 9, 0], "points": [0, 120, 0], "leader": 1}
    with pytest.raises(tr.SetupError, match="go by the discards, which a position does not hold"):
        tr.set_up(Skat(), ["7C", "8C", "9C"], calls="take, announce grand", **facts)


def test_melds_that_go_by_the_hands_as_dealt_must_be_given():
    facts = {"calls": "trump S", "tricks_won": [5, 6, 0, 0], "points": [10, 12, 0, 0], "leader": 1}
    with pytest.raises(tr.SetupError, match="give each seat's bonus"):
        tr.set_up(Pinochle(), ["AH", "AH", "9C", "9C"], **facts)


def test_german_whist_can_be_set_up_just_when_its_scoring_tricks_begin():
    spades, hearts, facts = "AKQJT98765432...", ".AKQJT98765432..", {"turned_up": "2S", "leader": 0}
    game = tr.set_up(GermanWhist(deals=1), [spades, hearts], tricks_won=[6, 7], **facts)
    while not game.is_over:
        game = game.apply(game.legal_actions[0])
    assert game.scores == (13, 0)
    with pytest.raises(tr.SetupError, match="go by the play of the earlier tricks"):
        tr.set_up(GermanWhist(), ["AS", "KS"], tricks_won=[12, 13], **facts)
    with pytest.raises(tr.SetupError, match="turn up more cards"):
        tr.set_up(GermanWhist(), [spades, hearts], tricks_won=[1, 1], turned_up="2C", leader=0)


@attrs.frozen
class Whist(TrickGame):
    players = 2

    def cards_dealt(self, number):
        return 3

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return max(deal.scores) > 5


class FirstToThree(Whist):
    def cards_dealt(self, number):
        return 5

    def ends_early(self, state):
        return 3 in state.play.tricks_won

    def score_play(self, deal, play):
        winner = play.tricks_won.index(3)
        return [Score(int(seat == winner)) for seat in range(2)]


def test_rules_that_end_a_deal_early_are_asked_to_score_only_deals_that_are_over():
    game = tr.set_up(FirstToThree(), ["2S 3S 4S", "QS KS AS"], tricks_won=[1, 1], leader=0)
    assert game.apply("2S").apply("QS").apply("KS").apply("3S").scores == (0, 1)


class OwnStart(Whist):
    def start(self, decks):
        return super().start(decks).award(0, 5)


class TrumpOfTheHand(Whist):
    def contract_of(self, state):
        return state.hand(0)[0].suit


class ChangingContract(Whist):
    def after_trick(self, state):
        return state.amend(state.play.turn)


class PaidByTheStock(Whist):
    def score_play(self, deal, play):
        return [Score(won * len(deal.stock)) for won in play.tricks_won]


@pytest.mark.parametrize(
    ("cls", "reason"),
    [
        (OwnStart, "starts a match in its own way"),
        (TrumpOfTheHand, "go by the hands as dealt"),
        (ChangingContract, "change the contract as tricks fall"),
        (PaidByTheStock, "go by the size of a pile"),
    ],
)
def test_rules_that_go_by_what_a_position_lacks_say_so(cls, reason):
    assert tr.set_up(Whist(), ["AS", "KS"], tricks_won=[1, 1], leader=0)
    with pytest.raises(tr.SetupError, match=reason):
        tr.set_up(cls(), ["AS", "KS"], tricks_won=[1, 1], leader=0)


@pytest.mark.filterwarnings("ignore:The library never uses Noting.score_note")
def test_a_house_rule_is_held_to_its_games_counts_until_it_says_otherwise():
    class Noting(Spades):
        def score_note(self):
            return "A helper, whose name means nothing to the library."

        def after_deal(self, state):
            return state

    class EndlessBags(Spades):
        def check_position(self, deal):
            pass

    bags = [25, 0, 25, 0]
    assert [*ending("spades", rules=EndlessBags(), carry=bags).state.deal.carry] == bags
    with pytest.raises(tr.SetupError, match="from 0 to 9 bags"):
        ending("spades", rules=Noting(), carry=bags)


def test_a_game_of_ones_own_says_which_counts_it_can_have():
    class Strict(Whist):
        def check_position(self, deal):
            if max(deal.carry) > 2:
                raise tr.SetupError("Too much.")

    assert tr.set_up(Whist(), ["", ""], carry=[-3, 3]).state.deal.carry == (-3, 3)
    with pytest.raises(tr.SetupError, match="Too much"):
        tr.set_up(Strict(), ["", ""], carry=[-3, 3])


@pytest.mark.parametrize(
    ("name", "fact", "counts"),
    [
        ("spades", "carry", [25, -5, 25, -5]),
        ("schnapsen", "bonus", [-20, 0]),
        ("hearts", "carry", [1, 2, 3, 4]),
    ],
)
def test_a_record_that_holds_impossible_counts_still_opens(name, fact, counts):
    record = json.loads(tr.dumps(ending(name)))
    record["position"][fact] = counts
    game = tr.loads(json.dumps(record))
    assert [*getattr(game.state.deal, fact)] == counts
    assert json.loads(tr.dumps(game)) == record
