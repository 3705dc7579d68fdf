"""What the values of the layer can say: exempt cards, changing terms, sealed calls and so on."""

from random import Random

import attrs
import pytest

import trickrules as tr
from tests.games.support import choices, dealt, refusal
from tests.sketches.eclipse import Eclipse, Forecast
from tests.support import play, play_cards, texts
from trickrules.analysis import solve
from trickrules.testing import check_rules, follows_suit, samples_keep_voids
from trickrules.tricks import (
    FOLLOW_SUIT,
    HEAD_THE_TRICK,
    Call,
    CardPlay,
    Discard,
    Duty,
    Pass,
    PassCard,
    Ranking,
    Score,
    Terms,
    TrickGame,
    Undertaking,
)

HANDS = ["2C 3H 4S", "AC KD 5S", "3C 2H 6S"]  # Seat 1 leads.
HEARTS = [card for card in tr.PACK_52 if card.suit == "H"]


@attrs.frozen
class Small(TrickGame):
    players = 3
    pack = tuple(card for card in tr.PACK_52 if card.rank in (2, 3, 4, 5, 6, 13, 14))

    def cards_dealt(self, number):
        return 3

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return deal.deals_scored == 2


def on_terms(terms, **members):
    return type("Mine", (Small,), {"terms_of": lambda self, deal: terms, **members})()


def with_trump(trick):
    return Terms(Ranking(trick.cards[0].suit))


def lead_moves_on(trick, tricks_won):
    return attrs.evolve(trick, next_leader=(trick.leader + 1) % 3)


def aces_are_kept(trick, tricks_won):
    aces = [seat for seat in trick.played_by if trick.card_of(seat).rank == 14]
    return attrs.evolve(trick, winner=None if aces else trick.winner, kept_by=aces)


@attrs.frozen
class Turn(Call):
    def __str__(self):
        return "turn"


class TurnsTheTrump(Small):
    """Once a deal, the seat to play may make spades trump and drop the duty to follow."""

    all_declarations = (Turn(),)

    def terms_of(self, deal):
        if deal.auction:
            return Terms(Ranking("S"), duties=[HEAD_THE_TRICK], declarations="never")
        return Terms(declarations="any turn")

    def has_to_follow_suit(self, state):
        return not state.deal.auction

    def legal_declarations(self, state):
        return self.all_declarations


class Exchanges(Small):
    all_calls = tuple(map(Discard, Small.pack))

    def after_deal(self, state):
        return state.discard(1, 2).draw(1, 2).discard(2).draw(2)


class KeepsHearts(Small):
    all_calls = tuple(map(PassCard, Small.pack))

    def after_deal(self, state):
        others = [card for card in self.pack if card not in HEARTS]
        return state.pass_cards(1, 1, duties=[Duty("no_hearts", "Keep your hearts", lead=others)])


class BlackAces(Small):
    """Whoever holds a black ace plays with whoever holds the other."""

    def contract_of(self, state):
        return Undertaking(None, partners=tr.parse_cards("AC AS"))

    def score_play(self, deal, play):
        side = deal.contract.side(play)
        taken = sum(play.tricks_won[seat] for seat in side)
        return [Score(taken if seat in side else 3 - taken) for seat in range(3)]


class MakesItsDuty(Small):
    def terms_of(self, deal):
        low = Duty("low", "Play low", follow=lambda trick, ranking: self.pack[:9])
        return Terms(duties=[FOLLOW_SUIT, low], gather=lambda trick, won: trick)


class UntilSpadesAreLed(Small):
    """There is no trump until a spade is led. Only a seat with a spade may say so first."""

    all_calls = (Pass(), Turn())

    def legal_calls(self, state):
        has_a_spade = any(card.suit == "S" for card in state.hand(state.turn))
        return () if state.auction else self.all_calls[: 1 + has_a_spade]

    def terms_of(self, deal):
        def after(trick):
            return Terms(Ranking("H")) if trick.cards[0].suit == "S" else terms

        terms = Terms(then=after)
        return terms


FOLLOW_OR_TRUMP = Terms(Ranking("H"), duties=[FOLLOW_SUIT.exempting(HEARTS)])
GAMES = {
    "follow or trump": on_terms(FOLLOW_OR_TRUMP),
    "exempt, and then head": on_terms(
        Terms(Ranking("H"), duties=[FOLLOW_SUIT.exempting("2S 3S"), HEAD_THE_TRICK])
    ),
    "excuses": on_terms(Terms(Ranking("H", excuses="2S AH"), duties=[FOLLOW_SUIT, HEAD_THE_TRICK])),
    "first card is trump": on_terms(Terms(then=with_trump)),
    "lead moves on": on_terms(Terms(gather=lead_moves_on)),
    "aces are kept": on_terms(Terms(Ranking(points={tr.Rank.ACE: 1}), gather=aces_are_kept)),
    "mid-trick": TurnsTheTrump(),
    "exchanges": Exchanges(),
    "keeps hearts": KeepsHearts(),
    "black aces": BlackAces(),
    "lambdas": MakesItsDuty(),
    "own terms again": UntilSpadesAreLed(),
    "eclipse": Eclipse(),
}


@pytest.mark.parametrize("name", GAMES)
def test_each_passes_the_kit(name):
    check_rules(GAMES[name], also=[follows_suit, samples_keep_voids], matches=4)


def sampled(game, viewer, holder):
    views = [game.view(viewer)] * 40
    hands = (tr.Game.sample(view, Random(n)).state.hand(holder) for n, view in enumerate(views))
    return {card.suit for hand in hands for card in hand}


def test_an_exempt_card_may_be_played_and_reveals_nothing():
    game = dealt(GAMES["follow or trump"], HANDS).apply("AC")
    assert choices(game) == "play 3C, play 2H"
    assert "C" in sampled(game.apply("2H"), 0, 2)


def test_any_other_card_still_shows_a_void():
    game = play_cards(dealt(GAMES["follow or trump"], HANDS), "KD 6S")
    assert sampled(game, 0, 2) == {"C", "H", "S"}


def test_terms_go_by_the_trick_before():
    game = dealt(GAMES["first card is trump"], HANDS)
    assert game.view(0).details.trump is None
    game = play_cards(game, "5S 6S 4S")
    assert (game.view(0).details.trump, game.view(0).details.contract) == ("S", None)


def test_a_bare_card_play_changes_its_terms_too():
    play = CardPlay.start(["2S 3S", "AS AH"], 0, Terms(then=with_trump))
    for card in ["2S", "AS", "AH", "3S"]:
        play = play.after(card)
    assert play.tricks_won == (1, 1)


def test_an_ending_on_such_terms_needs_the_first_trick():
    rules, facts = GAMES["first card is trump"], {"tricks_won": [0, 0, 1], "leader": 2}
    hands = ["2C 3H", "AC KD", "3C 2H"]
    with pytest.raises(tr.SetupError, match="list each seat's cards in played"):
        tr.set_up(rules, hands, **facts)
    assert tr.set_up(rules, hands, played=["4S", "5S", "6S"], **facts).view(0).details.trump == "S"


def test_with_every_earlier_card_an_ending_may_go_by_the_hands_and_by_any_trick():
    facts = {"calls": "turn", "tricks_won": [0, 1, 1], "leader": 2}
    with pytest.raises(tr.SetupError, match="hands as dealt.* list every earlier card in played"):
        tr.set_up(UntilSpadesAreLed(), ["3H", "KD", "2H"], **facts)
    game = tr.set_up(
        UntilSpadesAreLed(), ["3H", "KD", "2H"], played=["2C 4S", "AC 5S", "3C 6S"], **facts
    )
    assert game.view(0).details.trump == "H"


def test_another_seat_may_lead():
    game = play_cards(dealt(GAMES["lead moves on"], HANDS), "AC 3C 2C")
    assert texts(game.events(None))[1:] == ["Seat 1 wins the trick with AC.", "Seat 2 is to lead."]
    assert game.turn == 2


def test_a_trick_that_nobody_wins_is_set_aside_but_for_a_card_that_is_kept():
    game = play_cards(dealt(GAMES["aces are kept"], HANDS), "AC 3C 2C")
    view = game.view(None)
    assert texts(game.events(None))[1:] == [
        "Nobody wins the trick.",
        "Seat 1 keeps AC.",
        "Seat 1 is to lead.",
    ]
    assert (view.details.tricks_won, view.details.points) == ((0, 0, 0), (0, 1, 0))
    assert (texts(view.zone("out").cards), view.recap[0].owner) == (["3C", "2C"], None)


@pytest.mark.parametrize(
    ("gather", "words"),
    [
        (lambda trick, won: None, "gather gave None"),
        (lambda trick, won: attrs.evolve(trick, winner=3), "names seat 3"),
        (lambda trick, won: attrs.evolve(trick, cards=()), "may not change which cards"),
    ],
)
def test_a_slip_in_gather_is_named(gather, words):
    with pytest.raises((TypeError, tr.SetupError), match=words):
        play_cards(dealt(on_terms(Terms(gather=gather)), HANDS), "AC 3C 2C")


def test_a_declaration_in_mid_trick_keeps_what_was_known_before_it():
    game = play_cards(dealt(TurnsTheTrump(), HANDS), "KD 2H")
    assert (game.turn, choices(game)[:5]) == (0, "turn,")
    game = game.apply("turn")
    assert choices(game) == "play 4S"
    assert sampled(game, 0, 2) == {"C", "H", "S"}


def test_a_draw_waits_for_the_discards():
    game = dealt(Exchanges(), HANDS, "AH KH AS")
    assert choices(game) == "discard AC, discard KD, discard 5S"
    game = play(game, "discard AC, discard KD, discard 2H")
    assert [texts(game.state.hand(seat)) for seat in (1, 2)] == [
        ["KH", "AH", "5S"],
        ["3C", "6S", "AS"],
    ]


def test_passing_has_duties_of_its_own():
    game = dealt(KeepsHearts(), HANDS).apply("pass AC")
    assert refusal(game, "pass 2H") == ("no_hearts", "Keep your hearts: pass 3C or 6S.")


def test_cards_alone_may_settle_the_sides():
    game = dealt(BlackAces(), ["AS 3H 4S", *HANDS[1:]])
    assert game.view(0).details.sides == game.view(2).details.sides == ((0,), (1,), (2,))
    game = game.apply("AC")
    assert (game.view(0).details.sides, len(game.view(2).details.sides)) == (((0, 1), (2,)), 3)
    assert {outcome.points for outcome in solve(game).values()} == {(3, 3, 0)}


def test_a_seats_played_cards_are_in_order():
    play = play_cards(dealt(Small(), HANDS), "AC 3C 2C KD").state.play
    assert [texts(play.played(seat)) for seat in range(3)] == [["2C"], ["AC", "KD"], ["3C"]]
    assert [play.holders(card) for card in ("AC", "6S", "AH")] == [(1,), (2,), ()]


def test_sealed_calls_are_told_only_to_their_seats_until_all_are_made():
    game = play(tr.Game.new(Eclipse(), seed=1), "bid 2, bid 5")
    assert [game.view(seat).details.sealed_call for seat in range(3)] == [
        None,
        Forecast(2),
        Forecast(5),
    ]
    assert (game.view(1).details.auction, texts(game.events(1))) == ((), ["Seat 2 seals a call."])
    assert texts(game.apply("bid 0").events(None))[1:] == [
        "Seat 1 bids 2.",
        "Seat 2 bids 5.",
        "Seat 0 bids 0.",
    ]


def test_a_sample_keeps_the_seats_own_sealed_call_and_guesses_the_others():
    view = play(tr.Game.new(Eclipse(), seed=1), "bid 2, bid 5").view(1)
    bids = {tr.Game.sample(view, Random(n)).apply("bid 0").view(0).details.bids for n in range(40)}
    assert ({each[1] for each in bids}, len({each[2] for each in bids})) == ({2}, 7)


@pytest.mark.parametrize("sitting_out", [[], [1]])
def test_samples_keep_the_card_that_leads_with_its_holder(sitting_out):
    ace = tr.Card.parse("AC")
    rules = on_terms(Terms(sitting_out=sitting_out), first_leader=lambda self, deal: ace)
    game = dealt(rules, HANDS)
    game = game.apply(game.legal_actions[-1])
    for seed in range(10):
        assert (
            tr.Game.sample(game.view(0), Random(seed)).state.play.holders(ace)
            in [(1,), (2,)][: 1 + len(sitting_out)]
        )
