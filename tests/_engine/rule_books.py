"""Every kind of trick game and house rule that search must get right."""

from functools import cache
from random import Random

import attrs

import trickrules as tr
from tests.sketches.german_whist import GermanWhist
from tests.sketches.pinochle import Pinochle
from tests.sketches.skat import Skat
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.tricks import FOLLOW_SUIT, Duty, Play, Playing, Score
from trickrules_example.oh_hell import OhHell


class LowestWins(Pickle):
    def trick_winner(self, cards, trump):
        return min(range(len(cards)), key=lambda place: cards[place])


class Misere(Pickle):
    def score_deal(self, *, declarer, bid, tricks_won):
        return tuple(Score(10 - won) for won in tricks_won)


class NoFollowing(Pickle):
    def legal_actions(self, state):
        if isinstance(state, Playing):
            return tuple(map(Play, state.play.hand(state.play.turn)))
        return super().legal_actions(state)


class TensPay(Spades):
    """Its score goes by which cards were taken."""

    def score_play(self, deal, play):
        tens = [sum(card.rank == 10 for card in play.taken(seat)) for seat in range(4)]
        return [Score(100 * count) for count in self.by_side(tens)]


class DiscardPays(Euchre):
    """Its score goes by a hidden pile."""

    def score_play(self, deal, play):
        worth = sum(card.rank for pile in deal.discards for card in pile) + deal.stock[0].rank
        return [Score(worth * won) for won in self.by_side(play.tricks_won)]


class CountersOnly(Pinochle):
    """A doubled pack and three duties, with no point for the last trick."""

    def score_play(self, deal, play):
        return [Score(points) for points in self.by_side(play.points)]


def same_parity(trick, ranking):
    return [card for card in tr.PACK_52 if card.rank % 2 == trick[-1].rank % 2]


class Parity(OhHell):
    """It has a duty that tells neighbouring cards apart."""

    def terms_of(self, deal):
        parity = Duty("parity", "You must match the last card's parity", follow=same_parity)
        return attrs.evolve(super().terms_of(deal), duties=[FOLLOW_SUIT, parity])


QUICK = {
    "pickle for 2": Pickle(players=2),
    "pickle for 3": Pickle(players=3),
    "pickle for 5": Pickle(players=5),
    "pickle for partners": Pickle(partners=True),
    "oh hell": OhHell(players=3),
    "spades": Spades(),
    "euchre": Euchre(),
    "hearts": Hearts(),
    "bridge": Bridge(),
    "counters only": CountersOnly(),
    "lowest wins": LowestWins(players=3),
    "misere": Misere(players=3),
    "parity": Parity(players=3),
}
EVERY = QUICK | {
    "skat": Skat(),
    "pinochle": Pinochle(),
    "schnapsen": Schnapsen(),
    "german whist": GermanWhist(),
    "no following": NoFollowing(players=2),
    "tens pay": TensPay(),
    "discard pays": DiscardPays(),
}


@cache
def one_deal(rules, seed):
    """The positions of the play of a random deal, and then the game after its last card."""
    game, rng, positions = tr.Game.new(rules, seed=seed), Random(seed), []
    while not (positions and game.rules.ends_deal(positions[-1].state, game.state)):
        positions += [game] * isinstance(game.state, Playing)
        game = game.apply(rng.choice(game.legal_actions))
    return positions, game


def cards_left(game):
    play = game.state.play
    hands = [hand for seat, hand in enumerate(play.hands) if seat not in play.terms.sitting_out]
    return sum(map(len, hands))
