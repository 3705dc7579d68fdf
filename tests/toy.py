"""A small game that writes only what `Rules` requires, on a short pack with every card twice."""

import attrs

import trickrules as tr
from trickrules.tricks import CardPlay, Play, deal_hands


@attrs.frozen
class Table:
    play: CardPlay
    stock: tr.Cards


@attrs.frozen
class Toy(tr.Rules):
    players: int = 2
    size: int = 3

    pack = tr.parse_cards("QH KH AH QS KS AS") * 2
    all_actions = tuple(map(Play, pack[:6]))

    def start(self, decks):
        hands, stock = deal_hands(decks[0], players=self.players, size=self.size, dealer=0)
        return Table(CardPlay.start(hands, 0), stock)

    def advance(self, state, action, decks):
        return attrs.evolve(state, play=state.play.after(action.card))

    def turn(self, state):
        return None if state.play.is_over else state.play.turn

    def legal_actions(self, state):
        return state.play.legal_plays()

    def scores(self, state):
        return state.play.tricks_won

    def zones(self, state):
        return [*state.play.zones(), tr.Zone("stock", state.stock)]

    def details(self, state, seat):
        return f"{len(state.play.finished)} tricks played"


@attrs.frozen
class Played:
    tricks: tuple

    def __str__(self):
        return f"{len(self.tricks)} tricks played"


class SampledToy(Toy):
    def details(self, state, seat):
        return Played(state.play.finished)

    def sample(self, view, rng):
        return Table(*CardPlay.sample(view, view.details.tricks, rng))
