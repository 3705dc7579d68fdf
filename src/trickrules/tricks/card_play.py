"""The play of one deal, from the first lead to the last trick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, cast

from trickrules._checks import is_list, require_rng, seat_index, whole_number
from trickrules._masks import ANY_CARD, BITS, cards_of, last_copy, lister, mask_of
from trickrules._quick import builder
from trickrules.cards import Card, Cards, Suit, spell
from trickrules.errors import IllegalActionError, Refusal, SetupError
from trickrules.events import Event
from trickrules.sampling import _Sampler
from trickrules.tricks._setting import Learnt, Setting
from trickrules.tricks.earlier import PartlyKnown
from trickrules.tricks.events import CardPlayed, CardsShown, TrickWon
from trickrules.tricks.ranking import Ranking, _read_hand, trick_winner
from trickrules.tricks.terms import PLAIN, Terms
from trickrules.tricks.trick import PLAYS, Play, Trick
from trickrules.view import View, require_view
from trickrules.zones import EVERYONE, Zone, _new_zone

if TYPE_CHECKING:
    from random import Random

_Winner: TypeAlias = Callable[[Cards, Suit | None], int]

_allocate = object.__new__
_new_trick = builder(Trick)
_NOTHING_LEARNT = Learnt()
_plays_of = lister(PLAYS)
_plays_of_a_suit = lru_cache(maxsize=2**14)(_plays_of)  # Whole hands seldom recur.


class CardPlay:
    """The hands and the tricks of one deal, as an immutable value. Begin with `start`.

    A `TrickGame` keeps one in its states, and so can a game on plain `Rules`.

    Examples:
        >>> from trickrules import parse_cards
        >>> play = CardPlay.start([parse_cards("AH 2S"), parse_cards("3H KS")], leader=0)
        >>> print(*play.after(Card.parse("AH")).legal_plays())
        play 3H
    """

    # Plain slots behind read-only properties: every card played builds one.
    __slots__ = ("_finished", "_hands", "_setting", "_trick", "_turn")

    _turn: int
    _trick: Cards
    _finished: tuple[Trick, ...]
    _hands: tuple[int, ...]
    _setting: Setting

    def __init__(self) -> None:
        raise TypeError("Begin a CardPlay with CardPlay.start(hands, leader).")

    @staticmethod
    def start(hands: Sequence[Iterable[Card] | str], leader: int, terms: Terms = PLAIN) -> CardPlay:
        """The position before the first lead. `hands` is by seat.

        If the leader sits out, the next seat in play leads.
        """
        if not (is_list(hands) and hands and isinstance(terms, Terms)):
            raise SetupError("CardPlay.start takes a list of hands, a seat, and perhaps Terms.")
        masks = tuple([mask_of(_read_hand(hand)) for hand in hands])
        return _resume(masks, whole_number(leader, "leader", 0), (), (), terms)

    @property
    def turn(self) -> int:
        """The seat whose card comes next."""
        return self._turn

    @property
    def player(self) -> int:
        """The seat that chooses that card. It differs from `turn` only for a dummy."""
        return self._setting.terms._player(self._turn)

    @property
    def trick(self) -> Cards:
        """The cards played so far to the current trick."""
        return self._trick

    @property
    def finished(self) -> tuple[Trick, ...]:
        """The finished tricks, in order. To read one from before a `set_up` raises `SetupError`."""
        if unknown := self._tricks_before:
            tricks = PartlyKnown("the play of the earlier tricks", unknown, self._finished)
            return cast("tuple[Trick, ...]", tricks)
        return self._finished

    @property
    def terms(self) -> Terms:
        """The terms that the cards are played on."""
        return self._setting.terms

    def hand(self, seat: int) -> Cards:
        """The cards that a seat still holds, sorted."""
        return cards_of(self._hands[seat_index(seat, len(self._hands))])

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Every hand, by seat."""
        return tuple(map(cards_of, self._hands))

    @property
    def is_over(self) -> bool:
        """Whether the seats in play have run out of cards."""
        return not self._hands[self._turn]

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has taken."""
        earlier = self._setting.learnt.earlier
        won = [*earlier.won] if earlier else [0] * len(self._hands)
        for trick in self._finished:
            won[trick.winner] += 1
        return tuple(won)

    @property
    def points(self) -> tuple[int, ...]:
        """What the cards that each seat has taken are worth, by the `Ranking`."""
        ranking, earlier = self._setting.terms.ranking, self._setting.learnt.earlier
        points = [*earlier.points] if earlier else [0] * len(self._hands)
        worth = ranking._tables.points
        for trick in self._finished if ranking.points else ():
            for card in trick.cards:
                points[trick.winner] += worth[card.index]
        return tuple(points)

    def taken(self, seat: int) -> Cards:
        """The cards in the tricks that a seat has taken.

        Raises:
            SetupError: It took some before a `set_up` that did not give them.
        """
        seat, earlier = seat_index(seat, len(self._hands)), self._setting.learnt.earlier
        if earlier and earlier.won[seat] and not earlier.taken:
            raise SetupError("The score may go by the cards that each seat has won, so give taken.")
        before = earlier.taken[seat] if earlier and earlier.taken else ()
        return sum([trick.cards for trick in self._finished if trick.winner == seat], before)

    def legal_plays(self) -> tuple[Play, ...]:
        """What the duties allow the seat to play, by printed suit and rank."""
        allowed = hand = self._hands[self._turn]
        law, trick = self._setting.law, self._trick
        for demanded in law.masks(trick) if trick else law.on_lead:
            allowed = allowed & demanded or allowed
        return _plays_of(hand) if allowed is hand else _plays_of_a_suit(allowed)

    def after(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> CardPlay:
        """The position after a card is played. The winner of a trick leads to the next.

        The terms say who wins, unless `trump` or `winner(cards, trump)` is given in their place.

        Raises:
            IllegalActionError: The seat does not hold the card. The duties are not checked.
        """
        if type(card) is not Card:
            card = Card.parse(card)
        seat, setting, hands = self._turn, self._setting, [*self._hands]
        hand, bit = hands[seat], BITS[card.index]
        if not hand & bit:
            message = f"Seat {seat} does not hold {card}."
            raise IllegalActionError(Refusal("card_not_held", message, {"card": card}))
        hands[seat] = hand ^ (bit if hand <= ANY_CARD else last_copy(hand, bit))
        trick, onward = self._trick + (card,), setting.rounds[seat]

        play: CardPlay = _allocate(CardPlay)
        play._hands, play._setting = tuple(hands), setting
        if len(trick) < len(onward):
            play._turn, play._trick, play._finished = onward[1], trick, self._finished
            return play
        seats, law = setting.rounds[onward[1 % len(onward)]], setting.law
        is_by_terms = trump is None and winner is trick_winner
        taker = seats[law.winner(trick) if is_by_terms else winner(trick, trump)]
        play._turn, play._trick = taker, ()
        play._finished = self._finished + (_new_trick(seats[0], trick, taker, seats),)
        if law.until and (left := law.after(mask_of(trick))) is not law:
            play._setting = Setting(setting.terms, left, len(hands), setting.learnt, setting.source)
        return play

    def with_card(self, seat: int, card: Card) -> CardPlay:
        """The position after a seat draws a card, between tricks."""
        seat = whole_number(seat, "seat", 0, len(self._hands) - 1)
        return self._holding(seat, (*self.hand(seat), Card.parse(card)), is_unknown=True)

    def zones(self) -> Iterator[Zone]:
        """For `Rules.zones`: each seat's `hand`, the `trick`, and each seat's `taken` cards."""
        dummy = self._open_hand
        for seat, hand in enumerate(self._hands):
            seen_by = EVERYONE if seat == dummy else (seat,)
            yield _new_zone("hand", cards_of(hand), seat, "row", seen_by, None, (), ())
        yield _new_zone("trick", self._trick, None, "trick", EVERYONE, None, self._played_by, ())
        yield from self._taken_zones()

    def _taken_zones(self) -> Iterator[Zone]:
        earlier = self._setting.learnt.earlier
        taken: list[Cards] = [()] * len(self._hands)
        if earlier and earlier.taken:
            taken = [*earlier.taken]
        for trick in self._finished:
            taken[trick.winner] += trick.cards
        for seat, cards in enumerate(taken):
            yield _new_zone("taken", cards, seat, "pile", EVERYONE, None, (), ())
        if earlier and earlier.out:
            yield _new_zone("out", earlier.out, None, "row", EVERYONE, None, (), ())

    def events(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> Iterator[Event]:
        """For `Rules.events`: what `after` does with the same arguments."""
        card = Card.parse(card)
        after = self.after(card, trump, winner)
        yield CardPlayed(self._turn, card)
        if self._open_hand is None and (dummy := after._open_hand) is not None:
            yield CardsShown(dummy, after.hand(dummy))
        if not after.trick:
            trick = after._finished[-1]
            best = trick.cards[trick.played_by.index(trick.winner)]
            ranking = Ranking(trump) if trump else self.terms.ranking
            reason = ranking.reason(trick.cards) if winner is trick_winner else None
            yield TrickWon(trick.winner, best, reason=reason)

    @staticmethod
    def sample(
        view: View,
        finished: tuple[Trick, ...],
        rng: Random,
        *,
        terms: Terms = PLAIN,
        since: int = 0,
    ) -> tuple[CardPlay, Cards]:
        """For `Rules.sample`: a position that agrees with a view, and the zone named `stock`.

        No seat gets a card that the duties would have made it play, in `finished` or the current
        trick. If cards have been drawn, `since` is how many tricks were finished by the last draw.
        """
        require_rng(rng)
        current, seats = require_view(view).zone("trick"), range(view.rules.players)
        if current.cards:
            turn = current.played_by[-1] + 1
        else:
            turn = finished[-1].winner if finished else view.turn or 0
        table = _resume((0,) * len(seats), turn, current.cards, finished, terms, Learnt(since))
        lacking = {("hand", seat): mask for seat, mask in enumerate(table._lacking())}
        hands, zones = _Sampler(view).restrict(lacking).draw_hands(rng, len(seats))
        play = _resume(tuple(hands), turn, current.cards, finished, terms)
        return play, zones.get(("stock", None), ())

    @property
    def _open_hand(self) -> int | None:
        dummy = self._setting.terms.dummy
        return (
            dummy if dummy is None or self._trick or self._finished or self._tricks_before else None
        )

    @property
    def _tricks_before(self) -> int:
        earlier = self._setting.learnt.earlier
        return sum(earlier.won) if earlier else 0

    @property
    def _played_by(self) -> tuple[int, ...]:
        return self._setting.rounds[self._turn][-len(self._trick) :] if self._trick else ()

    def _lacking(self, *, with_this_trick: bool = True) -> list[int]:
        """By seat, a mask of the cards that everyone knows it does not hold."""
        terms, (since, known, earlier) = self._setting.terms, self._setting.learnt
        tricks = [(trick.played_by, trick.cards) for trick in self._finished]
        if with_this_trick:
            tricks.append((self._played_by, self._trick))
        law = terms._law.after(earlier.played) if earlier else terms._law
        return law.lacking(tricks, since, known or (0,) * len(self._hands))

    def _on_terms(self, terms: Terms, source: object) -> CardPlay:
        """This position, played on from here under other terms."""
        learnt = self._setting.learnt
        if self._finished and terms != self._setting.terms:
            lacking = tuple(self._lacking(with_this_trick=False))
            learnt = Learnt(len(self._finished), lacking, learnt.earlier)
        return _resume(self._hands, self._turn, self._trick, self._finished, terms, learnt, source)

    def _holding(self, seat: int, hand: Iterable[Card], *, is_unknown: bool) -> CardPlay:
        """With a seat's hand changed between tricks. An unknown new card may fill any void."""
        hands, lacking = [*self._hands], self._lacking()
        hands[seat] = mask_of(hand)
        lacking[seat] &= 0 if is_unknown else ~(hands[seat] & ~self._hands[seat])
        learnt = Learnt(len(self._finished), tuple(lacking), self._setting.learnt.earlier)
        return _resume(tuple(hands), self._turn, self._trick, self._finished, self.terms, learnt)

    def _dealt(self, hands: tuple[int, ...], source: object) -> CardPlay:
        """The same table with other hands, for the deal of a sample."""
        play: CardPlay = _allocate(CardPlay)
        old = self._setting
        play._setting = Setting(old.terms, old.law, len(hands), old.learnt, source)
        play._hands, play._turn = hands, self._turn
        play._trick, play._finished = self._trick, self._finished
        return play

    def _value(self) -> tuple[object, ...]:
        return self._hands, self._turn, self._trick, self._finished, self._setting.terms

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardPlay):
            return NotImplemented
        is_same_start = self._setting.learnt.earlier == other._setting.learnt.earlier
        return is_same_start and self._value() == other._value()

    def __hash__(self) -> int:
        return hash((self._hands, self._turn, self._trick, self._finished))

    def __reduce__(self) -> tuple[object, ...]:
        return _resume, (*self._value(), self._setting.learnt)

    def __repr__(self) -> str:
        hands = " / ".join(map(spell, self.hands))
        return f"<CardPlay: {hands}; trick [{spell(self.trick)}]; seat {self.turn} to play>"


def _resume(
    hands: tuple[int, ...],
    turn: int,
    trick: Cards,
    finished: tuple[Trick, ...],
    terms: Terms,
    learnt: Learnt = _NOTHING_LEARNT,
    source: object = None,
) -> CardPlay:
    """Any position. The first seat in play from `turn` on is to play."""
    law = terms._law.after(learnt.earlier.played) if learnt.earlier else terms._law
    for each in finished if law.until else ():
        law = law.after(mask_of(each.cards))
    play: CardPlay = _allocate(CardPlay)
    play._setting = setting = Setting(terms, law, len(hands), learnt, source)
    play._turn = setting.rounds[turn % len(hands)][0]
    play._hands, play._trick, play._finished = hands, trick, finished
    return play
