"""A plain `Rules` on `CardPlay`: three play one deal, and draw while there is a stock."""

import attrs

import trickrules as tr
from trickrules.tricks import (
    FOLLOW_SUIT,
    PLAY_A_TRUMP,
    CardDrawn,
    CardPlay,
    Play,
    Ranking,
    Terms,
    Trick,
    deal_events,
    deal_hands,
    explain_play,
)

RANKING = Ranking("S", top_trumps="JC", points={tr.Rank.ACE: 3, "QH": -5})
TERMS = Terms(RANKING, duties=[FOLLOW_SUIT, PLAY_A_TRUMP], sitting_out=[3])
DRAWS = 2


@attrs.frozen
class Table:
    play: CardPlay
    stock: tr.Cards


@attrs.frozen
class Facts:
    tricks: tuple[Trick, ...]
    sides: tuple[tuple[int, ...], ...]
    called: str
    deals: int

    def __str__(self):
        return f"Tricks played: {len(self.tricks)}"


@attrs.frozen
class Stockpile(tr.Rules[Table, Play, Facts]):
    """Seat 3 `deals`, and sits out. `sides` are those of the table, and not partners."""

    players, pack = 4, tuple(card for card in tr.PACK_52 if card.rank >= tr.Rank.NINE)
    all_actions = tuple(map(Play, pack))
    sides, called, deals = ((0, 1), (2, 3)), "Stockpile", 3

    def start(self, decks):
        hands, stock = deal_hands(decks[0], players=4, size=4, dealer=self.deals)
        return Table(CardPlay.start(hands, self.deals, TERMS), stock)

    def drawers(self, play):
        return range(3) if not play.trick and len(play.finished) <= DRAWS else ()

    def advance(self, state, action, decks):
        play, stock = state.play.after(action.card), state.stock
        for seat in self.drawers(play):
            play, stock = play.with_card(seat, stock[0]), stock[1:]
        return Table(play, stock)

    def turn(self, state):
        return None if state.play.is_over else state.play.player

    def legal_actions(self, state):
        return state.play.legal_plays()

    def explain(self, view, action):
        return explain_play(view, action.card, terms=TERMS, finished=view.details.tricks)

    def scores(self, state):
        play = state.play
        return tuple(map(sum, zip(play.tricks_won, play.points, strict=True)))

    def zones(self, state):
        yield from state.play.zones()
        yield tr.Zone("stock", state.stock, layout="pile")

    def recap(self, state):
        return [trick.zone() for trick in state.play.finished[-1:]]

    def details(self, state, seat):
        return Facts(state.play.finished, self.sides, self.called, self.deals)

    def opening_events(self, state):
        return deal_events(0, self.deals, state.play.hands)

    def events(self, before, action, after):
        yield from before.play.events(action.card)
        for seat in self.drawers(after.play):
            yield CardDrawn(seat, None)

    def sample(self, view, rng):
        tricks = view.details.tricks
        since = min(len(tricks), DRAWS)
        return Table(*CardPlay.sample(view, tricks, rng, terms=TERMS, since=since))
