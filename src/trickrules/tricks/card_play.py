"""The play of one deal, from the first lead to the last trick."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from trickrules.cards import PACK_54, Card, Cards, Suit, spell
from trickrules.events import Event
from trickrules.sampling import ZoneKey, sample_zones
from trickrules.tricks.events import CardPlayed, TrickWon
from trickrules.tricks.trick import PLAYS, Play, Trick, trick_winner
from trickrules.view import View
from trickrules.zones import EVERYONE, Zone, ZoneView

if TYPE_CHECKING:
    from random import Random

_Winner: TypeAlias = Callable[[Cards, Suit | None], int]

# A hand is kept as the sorted indexes of its cards, a byte each. Taking out a card or picking out
# a suit is then a single call into C, and a hand may hold a card twice, as a bit set could not.
_BYTE = tuple(bytes([card.index]) for card in PACK_54)
_NOT_FOLLOWING = tuple(
    bytes(card.index for card in PACK_54 if led.is_joker or card.suit is not led.suit)
    for led in PACK_54
)


def _encode(hand: Iterable[Card]) -> bytes:
    return bytes(sorted([card.index for card in hand]))


@lru_cache(maxsize=2**13)
def _plays(hand: bytes) -> tuple[Play, ...]:
    return tuple([PLAYS[index] for index in dict.fromkeys(hand)])


_make = tuple.__new__


class CardPlay(NamedTuple):
    """The hands and the tricks of one deal, to keep inside a state. Begin with `start`.

    That it is built on a tuple is internal: use only the members listed here.

    Attributes:
        turn: The seat to play.
        trick: The cards played so far to the current trick.
        finished: The finished tricks, in order.
    """

    # Every card played builds one of these, and a tuple takes a third of a frozen class's time.
    turn: int
    trick: Cards
    finished: tuple[Trick, ...]
    # These two are internal: the hands as the current trick began, and whether one of them was
    # dealt two copies of a card.
    packed: tuple[bytes, ...]
    has_twins: bool

    def __repr__(self) -> str:
        hands = " / ".join(map(spell, self.hands))
        return f"<CardPlay: {hands}; trick [{spell(self.trick)}]; seat {self.turn} to play>"

    @staticmethod
    def start(hands: Sequence[Iterable[Card]], leader: int) -> CardPlay:
        """The position before the first lead. `hands` is by seat."""
        packed = tuple(map(_encode, hands))
        return CardPlay(leader, (), (), packed, any(len({*h}) < len(h) for h in packed))

    def hand(self, seat: int) -> Cards:
        """The cards that a seat still holds, sorted."""
        hand, place = self.packed[seat], (seat - self.turn + len(self.trick)) % len(self.packed)
        if place < len(self.trick):
            hand = hand.replace(_BYTE[self.trick[place].index], b"", 1)
        return tuple([PACK_54[index] for index in hand])

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Every hand, by seat."""
        return tuple(map(self.hand, range(len(self.packed))))

    @property
    def is_over(self) -> bool:
        """Whether every card has been played."""
        return not self.packed[self.turn]

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has taken."""
        winners = [trick.winner for trick in self.finished]
        return tuple(map(winners.count, range(len(self.packed))))

    def taken(self, seat: int) -> Cards:
        """The cards in the tricks that a seat has taken."""
        return sum([trick.cards for trick in self.finished if trick.winner == seat], ())

    def legal_plays(self) -> tuple[Play, ...]:
        """What `follow_suit` allows the seat to play, by suit and rank. A joker sets no suit."""
        hand, trick = self.packed[self.turn], self.trick
        if trick and (suit := hand.translate(None, _NOT_FOLLOWING[trick[0].index])):
            return _plays(suit)
        if self.has_twins or len(hand) < 3:
            return _plays(hand)
        return itemgetter(*hand)(PLAYS)  # type: ignore[no-any-return]  # Too rare a hand to cache.

    def after(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> CardPlay:
        """The position after the seat to play plays a card that it holds.

        If that finishes the trick, `winner` picks the winning card, and its player leads next.
        """
        hands, trick = self.packed, self.trick + (card,)
        players = len(hands)
        seat = (self.turn + 1) % players
        if len(trick) < players:
            return _make(CardPlay, (seat, trick, self.finished, hands, self.has_twins))
        taker = (seat + winner(trick, trump)) % players
        finished, left = self.finished + (Trick(seat, trick, taker),), [*hands]
        for played in trick:
            left[seat] = left[seat].replace(_BYTE[played.index], b"", 1)
            seat = (seat + 1) % players
        return _make(CardPlay, (taker, (), finished, tuple(left), self.has_twins))

    def zones(self) -> Iterator[Zone]:
        """For `Rules.zones`: each seat's `hand`, the `trick`, and each seat's `taken` cards."""
        seats = range(len(self.packed))
        for seat in seats:
            yield Zone("hand", self.hand(seat), owner=seat, seen_by=(seat,))
        played_by = tuple([seats[seat] for seat in range(self.turn - len(self.trick), self.turn)])
        yield Zone("trick", self.trick, layout="trick", seen_by=EVERYONE, played_by=played_by)
        for seat in seats:
            yield Zone("taken", self.taken(seat), owner=seat, layout="pile", seen_by=EVERYONE)

    def events(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> Iterator[Event]:
        """For `Rules.events`: what `after` does with the same arguments."""
        yield CardPlayed(self.turn, card)
        after = self.after(card, trump, winner)
        if not after.trick:
            trick = after.finished[-1]
            yield TrickWon(trick.winner, trick.cards[trick.played_by.index(trick.winner)])

    @staticmethod
    def sample(view: View, finished: tuple[Trick, ...], rng: Random) -> tuple[CardPlay, Cards]:
        """For `Rules.sample`: a position that agrees with a view, and the zone named `stock`.

        A seat that has failed to follow a suit, in `finished` or the current trick, gets none.
        """
        current = view.zone("trick")
        lacking: dict[ZoneKey, set[Suit]] = defaultdict(set)
        tricks: list[Trick | ZoneView] = [*finished, current]
        for trick in tricks:
            for seat, card in zip(trick.played_by, trick.cards, strict=True):
                led = trick.cards[0].suit
                if led and card.suit is not led:
                    lacking["hand", seat].add(led)
        zones = sample_zones(view, rng, lacking=lacking)
        hands = [zones["hand", seat] for seat in range(view.rules.players)]
        for seat, card in zip(current.played_by, current.cards, strict=True):
            hands[seat] += (card,)
        turn = finished[-1].winner if view.turn is None else view.turn
        play = CardPlay.start(hands, turn)._replace(trick=current.cards, finished=finished)
        return play, zones.get(("stock", None), ())
