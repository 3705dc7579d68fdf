"""Whist with a dummy, on plain `Rules` and the parts of the trick-game layer.

Seat 0 plays seat 2's cards, which lie face up after the opening lead. Spades are trump, and the
jack of clubs is the highest of them.
"""

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import (
    CardPlay,
    Play,
    Ranking,
    Terms,
    Trick,
    deal_events,
    deal_hands,
    explain_play,
)

TERMS = Terms(Ranking(tr.Suit.SPADES, top_trumps="JC"), dummy=2, dummy_player=0)


@attrs.frozen
class Table:
    deal: int
    totals: tuple[int, ...]
    play: CardPlay
    last_trick: Trick | None


@attrs.frozen
class Details:
    deal: int
    tricks: tuple[Trick, ...]
    last_trick: Trick | None

    def __str__(self):
        return f"Deal {self.deal + 1}, trick {len(self.tricks) + 1}."


@tr.rule_module
class DummyWhist(tr.Rules):
    deals: int = options.number(2, "how many are played", low=1, high=100)

    players = 4
    pack = tuple(card for card in tr.PACK_52 if card.rank >= tr.Rank.TEN)
    all_actions = tuple(map(Play, pack))

    def deal(self, decks, number, totals, last_trick):
        hands, _ = deal_hands(decks[number], players=4, size=5, dealer=0)
        return Table(number, totals, CardPlay.start(hands, 1, TERMS), last_trick)

    def start(self, decks):
        return self.deal(decks, 0, (0, 0, 0, 0), None)

    def advance(self, state, action, decks):
        play = state.play.after(action.card)
        if not play.is_over:
            return attrs.evolve(state, play=play)
        won = play.tricks_won
        totals = tuple(total + won[seat] + won[seat - 2] for seat, total in enumerate(state.totals))
        if state.deal + 1 == self.deals:
            return attrs.evolve(state, play=play, totals=totals)
        return self.deal(decks, state.deal + 1, totals, play.finished[-1])

    def turn(self, state):
        return None if state.play.is_over else state.play.player

    def legal_actions(self, state):
        return state.play.legal_plays()

    def explain(self, view, action):
        return explain_play(view, action.card, terms=TERMS, finished=view.details.tricks)

    def scores(self, state):
        return state.totals

    def zones(self, state):
        return state.play.zones()

    def recap(self, state):
        last = state.play.finished[-1] if state.play.finished else state.last_trick
        return [last.zone()] if last else []

    def details(self, state, seat):
        return Details(state.deal, state.play.finished, state.last_trick)

    def opening_events(self, state):
        return deal_events(state.deal, 0, state.play.hands)

    def events(self, before, action, after):
        yield from before.play.events(action.card)
        if after.deal != before.deal:
            yield from self.opening_events(after)

    def sample(self, view, rng):
        facts = view.details
        play, _ = CardPlay.sample(view, facts.tricks, rng, terms=TERMS)
        return Table(facts.deal, view.scores, play, facts.last_trick)
