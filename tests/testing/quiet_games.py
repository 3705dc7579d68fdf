"""Right games on plain `Rules` that show cards with no event to name them."""

import attrs

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights
from trickrules.tricks import CardPlay, Play, deal_hands

PACK = tuple(card for card in tr.PACK_52 if card.rank >= tr.Rank.JACK)


@attrs.frozen
class Say(tr.Action):
    words: str

    def __str__(self):
        return self.words


@attrs.frozen
class Table:
    step: int
    hands: tuple[tr.Cards, ...]
    laid: tuple[tr.Cards, ...]
    stock: tr.Cards


@attrs.frozen
class TwoHands(tr.Rules):
    """Four cards each, a face-up place for each seat, and six turns."""

    players, pack = 2, PACK

    def deal(self, deck, step):
        return Table(step, (deck[:4], deck[4:8]), ((), ()), deck[8:])

    def start(self, decks):
        return self.deal(decks[0], 0)

    def turn(self, state):
        return state.step % 2 if state.step < 6 else None

    def legal_actions(self, state):
        return self.all_actions if state.step < 6 else ()

    def scores(self, state):
        return [*map(len, state.laid)]

    def hand_seen_by(self, state, seat):
        return (seat,)

    def zones(self, state):
        for seat in (0, 1):
            seen_by = self.hand_seen_by(state, seat)
            yield tr.Zone("hand", state.hands[seat], owner=seat, seen_by=seen_by)
            yield tr.Zone("laid", state.laid[seat], owner=seat, seen_by=tr.EVERYONE)
        yield tr.Zone("stock", state.stock)

    def details(self, state, seat):
        return f"Turn {state.step}."


class War(TwoHands):
    all_actions = (Say("flip"),)

    def hand_seen_by(self, state, seat):
        return ()

    def advance(self, state, action, decks):
        laid = tuple(laid + hand[:1] for laid, hand in zip(state.laid, state.hands, strict=True))
        return Table(state.step + 2, tuple(hand[1:] for hand in state.hands), laid, state.stock)


class GoFish(TwoHands):
    all_actions = tuple(Say(f"ask {rank}") for rank in "JQKA")

    def advance(self, state, action, decks):
        seat, hands, laid, stock = state.step % 2, [*state.hands], [*state.laid], state.stock
        got = tuple(card for card in hands[1 - seat] if str(card.rank) == action.words[-1])
        hands[1 - seat] = tuple(card for card in hands[1 - seat] if card not in got)
        hand = sorted(hands[seat] + (got or stock[:1]))
        ranks = [card.rank for card in hand]
        hands[seat] = tuple(card for card in hand if ranks.count(card.rank) < 4)
        laid[seat] += tuple(card for card in hand if ranks.count(card.rank) == 4)
        return Table(state.step + 1, tuple(hands), tuple(laid), stock if got else stock[1:])


class Showdown(TwoHands):
    """Two deals. In each, both seats bet, and the hands then lie open until one says `next`."""

    all_actions = (Say("check"), Say("raise"), Say("next"))

    def legal_actions(self, state):
        actions = super().legal_actions(state)
        return actions[2:] if state.step % 3 == 2 else actions[:2]

    def hand_seen_by(self, state, seat):
        return tr.EVERYONE if state.step % 3 == 2 else (seat,)

    def advance(self, state, action, decks):
        return (
            self.deal(decks[1], 3) if state.step == 2 else attrs.evolve(state, step=state.step + 1)
        )


@attrs.frozen
class Lay(tr.Action):
    card: tr.Card

    def __str__(self):
        return f"lay {self.card}"


class SilentEights(CrazyEights):
    """It has no events, and an action of its own in place of `Play`."""

    events, opening_events = tr.Rules.events, tr.Rules.opening_events
    all_actions = (CrazyEights.all_actions[0], *map(Lay, tr.PACK_52))

    def legal_actions(self, state):
        legal = super().legal_actions(state)
        return [Lay(each.card) if isinstance(each, Play) else each for each in legal]

    def advance(self, state, action, decks):
        return super().advance(
            state, Play(action.card) if isinstance(action, Lay) else action, decks
        )


class EightsByTheNextDeck(CrazyEights):
    def reshuffle(self, pile, number, decks):
        return tuple(card for card in decks[number + 1] if card in pile)


@attrs.frozen
class Tricks:
    finished: tuple

    def __str__(self):
        return "Play a card."


@attrs.frozen
class SilentGermanWhist(tr.Rules):
    """After a draw it has a new `CardPlay`, which has forgotten the earlier tricks."""

    players, pack = 2, PACK
    all_actions = tuple(map(Play, PACK))

    def start(self, decks):
        hands, stock = deal_hands(decks[0], players=2, size=4, dealer=0)
        return (CardPlay.start(hands, 1), stock, ())

    def advance(self, state, action, decks):
        play, stock, gone = state
        play = play.after(action.card)
        if play.trick or not stock:
            return play, stock, gone
        hands = [(*play.hand(seat), stock[seat != play.turn]) for seat in (0, 1)]
        return CardPlay.start(hands, play.turn), stock[2:], gone + play.finished[-1].cards

    def turn(self, state):
        return None if state[0].is_over else state[0].turn

    def legal_actions(self, state):
        return state[0].legal_plays()

    def scores(self, state):
        return state[0].tricks_won

    def zones(self, state):
        play, stock, gone = state
        yield from play.zones()
        yield tr.Zone("gone", gone, seen_by=tr.EVERYONE)
        yield tr.Zone("top", stock[:1], seen_by=tr.EVERYONE)
        yield tr.Zone("stock", stock[1:])

    def details(self, state, seat):
        return Tricks(state[0].finished)

    def sample(self, view, rng):
        play, stock = CardPlay.sample(view, view.details.finished, rng)
        return play, view.zone("top").cards + stock, view.zone("gone").cards
