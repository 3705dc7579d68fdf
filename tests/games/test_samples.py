"""Samples of the classics, judged by a second account of the rules and of what a seat knows."""

from random import Random

import attrs
import pytest

import trickrules as tr
from tests.games.support import dealt
from tests.support import play, play_cards, play_randomly
from trickrules import tricks
from trickrules.bots import TrickBot
from trickrules.games.euchre import Euchre
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen

QUEEN, TWO = tr.parse_cards("QS 2C")


def only(hand, test):
    return [card for card in hand if test(card)] or hand


def whist(hand, trick, earlier, trump):
    return only(hand, lambda card: card.suit == trick[0].suit) if trick else hand


def spades(hand, trick, earlier, trump):
    if trick or any(card.suit == "S" for card in earlier):
        return whist(hand, trick, earlier, trump)
    return only(hand, lambda card: card.suit != "S")


def hearts(hand, trick, earlier, trump):
    def costs(card):
        return card.suit == "H" or card == QUEEN

    hand = whist(hand, trick, earlier, trump)
    if not earlier:
        return only(hand, lambda card: not costs(card)) if trick else [TWO]
    return hand if trick or any(map(costs, earlier)) else only(hand, lambda card: card.suit != "H")


def euchre(hand, trick, earlier, trump):
    def suit(card):
        return (
            trump if str(card) == "J" + dict(zip("CDHS", "SHDC", strict=True))[trump] else card.suit
        )

    return only(hand, lambda card: suit(card) == suit(trick[0])) if trick else hand


def schnapsen(hand, trick, earlier, trump):
    """Once nothing more is drawn."""
    if not trick:
        return hand
    if same := [card for card in hand if card.suit == trick[0].suit]:
        return only(
            same, lambda card: "JQKTA".index(str(card)[0]) > "JQKTA".index(str(trick[0])[0])
        )
    return only(hand, lambda card: card.suit == trump)


ALLOWED = {
    "spades": spades,
    "hearts": hearts,
    "euchre": euchre,
    "bridge": whist,
    "schnapsen": schnapsen,
}


class Memory:
    """What one seat has been told of the current deal."""

    def __init__(self, game, viewer):
        self.plays, self.with_seat, self.passed, self.free = [], {}, [], 0
        self.is_drawing = isinstance(game.rules, Schnapsen)
        for each in game.history():
            if each.state.deal.number == game.state.deal.number:
                events = each.events(viewer)
                start = [n for n, e in enumerate(events) if isinstance(e, tricks.DealStarted)]
                for event in events[sum(start) :]:
                    self.note(event, viewer, each.state.deal.number)

    def note(self, event, viewer, number):
        match event:
            case tricks.CardPlayed(seat, card):
                self.plays.append((seat, card))
                self.with_seat.pop(card, None)
                self.free += self.is_drawing
            case tricks.CardPickedUp(seat, card):
                self.with_seat[card] = seat
                self.is_drawing &= len(self.plays) < 10
            case tricks.CardsShown(seat, cards):
                self.with_seat |= dict.fromkeys(cards, seat)
            case tricks.Called(_, call) if str(call) == "close":
                self.is_drawing = False
            case tricks.CardPassed(_, card) if card:
                self.passed.append(card)
            case tricks.CardsReceived():
                self.with_seat |= dict.fromkeys(self.passed, (viewer + (1, 3, 2)[number % 4]) % 4)

    def check(self, name, table):
        """Rewind the hands of a table that is all face up, and judge each card as it was played."""
        facts, seats = table.details, range(table.rules.players)
        place = places(table)
        for card, seat in self.with_seat.items():
            assert place[card] in {("hand", seat), ("discard", seat)}
        if name == "hearts" and facts.phase == "play" and not self.plays:
            assert place[TWO] == ("hand", table.turn)
        hands = [list(table.zone("hand", seat).cards) for seat in seats]
        cards, size = [card for _, card in self.plays], len(seats) - len(facts.sitting_out)
        for number in reversed(range(self.free, len(cards))):
            (seat, card), lead = self.plays[number], number - number % size
            hands[seat].append(card)
            assert card in ALLOWED[name](hands[seat], cards[lead:number], cards[:lead], facts.trump)


def places(table):
    return {card: (zone.name, zone.owner) for zone in table.zones for card in zone.cards}


def positions(name, count):
    """Some positions of each of many short runs of random play."""
    rng = Random(0)
    for seed in range(count // 4):
        history = play_randomly(tr.new_game(name, seed=seed), 130, seed).history()
        yield from rng.sample(history[:-1], 4)
    if name == "hearts":  # The step between the pass and the first lead.
        yield from (play_randomly(tr.new_game(name, seed=seed), 12) for seed in range(5))


@pytest.mark.parametrize("name", ALLOWED)
def test_every_sample_agrees_with_all_that_the_seat_knows(name):
    rng = Random(0)
    for game in positions(name, 48):
        for viewer in (*range(game.rules.players), None):
            view, memory = game.view(viewer), Memory(game, viewer)
            memory.check(name, game.reveal())
            sample = tr.Game.sample(view, rng)
            assert sample.view(viewer) == view
            memory.check(name, sample.reveal())


@pytest.mark.parametrize("name", ALLOWED)
def test_no_card_is_barred_from_where_it_truly_lies(name):
    rng = Random(0)
    for game in positions(name, 48):
        view = game.view(rng.choice([*range(game.rules.players), None]))
        unmet = set(places(game.reveal()).items())
        for _ in range(2000):
            if not (unmet := unmet - set(places(tr.Game.sample(view, rng).reveal()).items())):
                break
        assert unmet == set()


def where(card, view, draws=60):
    """The zones in which samples put a card."""
    rng, card = Random(0), tr.Card.parse(card)
    return {places(tr.Game.sample(view, rng).reveal())[card] for _ in range(draws)}


def test_the_card_turned_up_is_in_the_dealers_hand_or_discard_until_the_dealer_shows_out():
    hands = ["9C TC JC QC KC", "JH JD AH KH QH", "9S TS JS QS KS", "9D TD QD KD AD"]
    game = play(dealt(Euchre(), hands, "9H"), "trump H, discard 9H")
    assert where("9H", game.view(2)) == {("hand", 0), ("discard", 0)}
    assert where("9H", play_cards(game, "JH 9S 9D 9C").view(2)) == {("discard", 0)}


@tr.rule_module
class StrictSchnapsen(Schnapsen):
    def terms_of(self, deal):
        return attrs.evolve(super().terms_of(deal), duties=[tricks.FOLLOW_SUIT])


def test_a_void_lapses_when_the_seat_draws():
    hands = ["AC TC AH TH KH", "AS TS KS QS JS"]
    game = dealt(StrictSchnapsen(first_dealer=1), hands, "JH")
    assert where("KC", play_cards(game.apply("close"), "AC JS").view(0)) == {("stock", None)}
    assert where("KC", play_cards(dealt(game.rules, hands, "JH QH"), "AC JS").view(0)) == {
        ("stock", None),
        ("hand", 1),
    }


@tr.rule_module
class AnyCard(Pickle):
    def legal_actions(self, state):
        if isinstance(state, tricks.Playing):
            return tuple(map(tricks.Play, state.hand(state.play.turn)))
        return super().legal_actions(state)


@tr.rule_module
class LowBids(Pickle):
    def legal_actions(self, state):
        return tuple(a for a in super().legal_actions(state) if getattr(a, "tricks", 0) <= 5)


def after_seat_0_throws_a_spade_on_a_club(rules):
    hands = ["2S 3S 4S 5S 6S 7S 8S 9S TS JS", "2C 3C 4C 5C 6C 7C 8C 9C TC JC"]
    return play(dealt(rules, hands), "bid 4 H, pass, play 2C, play 2S")


def test_a_house_rule_that_drops_following_suit_has_no_voids():
    view = after_seat_0_throws_a_spade_on_a_club(AnyCard(players=2)).view(1)
    assert where("AC", view) == {("hand", 0), ("stock", None)}


def test_a_house_rule_that_only_restricts_bids_keeps_voids():
    view = after_seat_0_throws_a_spade_on_a_club(LowBids(players=2)).view(1)
    assert where("AC", view) == {("stock", None)}


def test_the_bot_plays_on_after_many_seats_have_failed_to_follow_suit():
    game = play(tr.Game.new(AnyCard(players=5), seed=0), "bid 4 H, pass, pass, pass, pass")
    game, bot, rng = play_randomly(game, 35), TrickBot(budget=1200), Random(0)
    for _ in range(15):
        game = game.apply(bot(game.view(game.turn), rng))
    assert len(game.score_sheet()) == 1
