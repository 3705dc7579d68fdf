"""The play of one deal, from the first lead to the last trick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias, cast

import attrs

from trickrules._support.checks import is_list, require_rng, seat_index, whole_number
from trickrules._support.tuples import replacing, without
from trickrules.cards import Card, Cards, Suit, in_order, spell
from trickrules.errors import IllegalActionError, Refusal, SetupError
from trickrules.events import Event
from trickrules.sampling import ZoneSampler
from trickrules.tricks.duties import Duty, allowed_cards, has_lapsed, ruled_out
from trickrules.tricks.earlier import Earlier, PartlyKnown
from trickrules.tricks.events import CardPlayed, CardsShown, TrickWon
from trickrules.tricks.knowledge import Voids
from trickrules.tricks.ranking import Ranking, _read_hand, points_of, trick_winner
from trickrules.tricks.terms import PLAIN, Terms, player_of, require_seats, round_from
from trickrules.tricks.trick import Play, Trick, shared_play
from trickrules.view import View, require_view
from trickrules.zones import EVERYONE, Zone

if TYPE_CHECKING:
    from random import Random

_Winner: TypeAlias = Callable[[Cards, Suit | None], int]


@attrs.frozen(repr=False, match_args=False, slots=False)
class CardPlay:
    """The hands and the tricks of one deal, as an immutable value. Begin with `start`.

    A `TrickGame` keeps one in its states, and so can a game on plain `Rules`.

    Attributes:
        hands: Every hand, by seat, each sorted.
        turn: The seat whose card comes next.
        trick: The cards played so far to the current trick.
        terms: The terms that the cards are played on.

    Examples:
        >>> from trickrules import parse_cards
        >>> play = CardPlay.start([parse_cards("AH 2S"), parse_cards("3H KS")], leader=0)
        >>> print(*play.after(Card.parse("AH")).legal_plays())
        play 3H
    """

    hands: tuple[Cards, ...]
    turn: int
    trick: Cards
    _finished: tuple[Trick, ...]
    terms: Terms
    _earlier: Earlier | None = None  # The tricks before a position that was set up.
    _voids: Voids = attrs.field(default=Voids(), eq=False)

    @staticmethod
    def start(hands: Sequence[Iterable[Card] | str], leader: int, terms: Terms = PLAIN) -> CardPlay:
        """The position before the first lead. `hands` is by seat.

        If the leader sits out, the next seat in play leads.
        """
        if not (is_list(hands) and hands and isinstance(terms, Terms)):
            raise SetupError("CardPlay.start takes a list of hands, a seat, and perhaps Terms.")
        return any_play([*map(_read_hand, hands)], whole_number(leader, "leader", 0), terms)

    @property
    def player(self) -> int:
        """The seat that chooses the next card. It differs from `turn` only for a dummy."""
        return player_of(self.terms, self.turn)

    @property
    def finished(self) -> tuple[Trick, ...]:
        """The finished tricks, in order. To read one from before a `set_up` raises `SetupError`."""
        if unknown := tricks_before_set_up(self):
            tricks = PartlyKnown("the play of the earlier tricks", unknown, self._finished)
            return cast("tuple[Trick, ...]", tricks)
        return self._finished

    def hand(self, seat: int) -> Cards:
        """The cards that a seat still holds, sorted."""
        return self.hands[seat_index(seat, len(self.hands))]

    @property
    def is_over(self) -> bool:
        """Whether the seats in play have run out of cards."""
        return not self.hands[self.turn]

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has taken."""
        won = [*self._earlier.tricks_won] if self._earlier else [0] * len(self.hands)
        for trick in self._finished:
            won[trick.winner] += 1
        return tuple(won)

    @property
    def points(self) -> tuple[int, ...]:
        """What the cards that each seat has taken are worth, by the `Ranking`."""
        ranking = self.terms.ranking
        points = [*self._earlier.points] if self._earlier else [0] * len(self.hands)
        for trick in self._finished if ranking.points else ():
            points[trick.winner] += points_of(ranking, trick.cards)
        return tuple(points)

    def taken(self, seat: int) -> Cards:
        """The cards in the tricks that a seat has taken.

        Raises:
            SetupError: It took some before a `set_up` that did not give them.
        """
        seat, earlier = seat_index(seat, len(self.hands)), self._earlier
        if earlier and earlier.tricks_won[seat] and not earlier.taken:
            raise SetupError("The score may go by the cards that each seat has won, so give taken.")
        return self._piles_taken()[seat]

    def legal_plays(self) -> tuple[Play, ...]:
        """What the duties allow the seat to play, by printed suit and rank."""
        hand, duties = self.hands[self.turn], duties_in_force(self)
        cards = allowed_cards(hand, duties, self.trick, self.terms.ranking)
        # Two copies of a card are one choice.
        return tuple({card.index: shared_play(card) for card in cards}.values())

    def after(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> CardPlay:
        """The position after a card is played. The winner of a trick leads to the next.

        The terms say who wins, unless `trump` or `winner(cards, trump)` is given in their place.

        Raises:
            IllegalActionError: The seat does not hold the card. The duties are not checked.
        """
        card, seat = Card.parse(card), self.turn
        try:
            hands = replacing(self.hands, seat, without(self.hands[seat], card))
        except ValueError:
            message = f"Seat {seat} does not hold {card}."
            raise IllegalActionError(Refusal("card_not_held", message, {"card": card})) from None
        trick, finished = (*self.trick, card), self._finished
        seats = round_from(seat + 1, len(hands), self.terms.sitting_out)  # This seat comes last.
        if len(trick) < len(seats):
            turn = seats[0]
        else:
            is_by_terms = trump is None and winner is trick_winner
            turn = seats[self.terms.ranking.winner(trick) if is_by_terms else winner(trick, trump)]
            trick, finished = (), (*finished, Trick(seats[0], trick, turn, played_by=seats))
        return CardPlay(hands, turn, trick, finished, self.terms, self._earlier, self._voids)

    def with_card(self, seat: int, card: Card) -> CardPlay:
        """The position after a seat draws a card, between tricks."""
        seat = whole_number(seat, "seat", 0, len(self.hands) - 1)
        return self._holding(seat, (*self.hands[seat], Card.parse(card)), is_unknown=True)

    def zones(self) -> Iterator[Zone]:
        """For `Rules.zones`: each seat's `hand`, the `trick`, and each seat's `taken` cards."""
        dummy = self._open_hand
        for seat, hand in enumerate(self.hands):
            yield Zone("hand", hand, owner=seat, seen_by=EVERYONE if seat == dummy else (seat,))
        played_by = seats_of_the_trick(self)[: len(self.trick)]
        yield Zone("trick", self.trick, layout="trick", seen_by=EVERYONE, played_by=played_by)
        for seat, cards in enumerate(self._piles_taken()):
            yield Zone("taken", cards, owner=seat, layout="pile", seen_by=EVERYONE)
        if self._earlier and self._earlier.out:
            yield Zone("out", self._earlier.out, seen_by=EVERYONE)

    def events(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> Iterator[Event]:
        """For `Rules.events`: what `after` does with the same arguments."""
        card = Card.parse(card)
        after = self.after(card, trump, winner)
        yield CardPlayed(self.turn, card)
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
        play = attrs.evolve(seen_in(require_view(view), finished, terms), voids=Voids(since))
        lacking = {("hand", seat): cards for seat, cards in enumerate(cards_lacking(play))}
        zones = ZoneSampler(view, lacking).draw(rng)
        hands = tuple(in_order(zones["hand", seat]) for seat in range(len(play.hands)))
        return attrs.evolve(play, hands=hands), zones.get(("stock", None), ())

    @property
    def _open_hand(self) -> int | None:
        """The dummy, once the opening lead has been made."""
        return self.terms.dummy if self.trick or self.finished else None

    def _piles_taken(self) -> list[Cards]:
        taken = [*((self._earlier and self._earlier.taken) or [()] * len(self.hands))]
        for trick in self._finished:
            taken[trick.winner] += trick.cards
        return taken

    def _on_terms(self, terms: Terms) -> CardPlay:
        """This position, played on from here under these terms."""
        if terms == self.terms:
            return self
        voids = Voids(len(self._finished), cards_lacking(attrs.evolve(self, trick=())))
        return any_play(
            self.hands, self.turn, terms, self.trick, self._finished, self._earlier, voids
        )

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool) -> CardPlay:
        """With a seat's hand changed between tricks. An unknown new card may fill any void."""
        lacking, gained = cards_lacking(self), set(hand) - set(self.hands[seat])
        still_lacking = frozenset[Card]() if is_unknown else lacking[seat] - gained
        voids = Voids(len(self._finished), replacing(lacking, seat, still_lacking))
        return attrs.evolve(self, hands=replacing(self.hands, seat, in_order(hand)), voids=voids)

    def __repr__(self) -> str:
        hands = " / ".join(map(spell, self.hands))
        return f"<CardPlay: {hands}; trick [{spell(self.trick)}]; seat {self.turn} to play>"


def any_play(
    hands: Sequence[Iterable[Card]],
    turn: int,
    terms: Terms,
    trick: Cards = (),
    finished: tuple[Trick, ...] = (),
    earlier: Earlier | None = None,
    voids: Voids = Voids(),  # noqa: B008
) -> CardPlay:
    """Any position. The first seat in play from `turn` on is to play."""
    require_seats(terms, len(hands))
    turn = round_from(turn, len(hands), terms.sitting_out)[0]
    return CardPlay(tuple(map(in_order, hands)), turn, trick, finished, terms, earlier, voids)


def seen_in(view: View, finished: tuple[Trick, ...], terms: Terms) -> CardPlay:
    """The position behind a view, with nothing in its hands."""
    current = view.zone("trick")
    if current.played_by:
        turn = current.played_by[-1] + 1
    else:
        turn = finished[-1].winner if finished else view.turn or 0
    return any_play([()] * view.rules.players, turn, terms, current.cards, tuple(finished))


def seats_of_the_trick(play: CardPlay) -> tuple[int, ...]:
    """Every seat in play, from the one that leads to the current trick."""
    players, sitting_out = len(play.hands), play.terms.sitting_out
    leader = round_from(play.turn, players, sitting_out)[-len(play.trick)]
    return round_from(leader, players, sitting_out)


def tricks_before_set_up(play: CardPlay) -> int:
    """How many tricks had been taken when the position was set up; 0 if it was not."""
    return sum(play._earlier.tricks_won) if play._earlier else 0


def duties_in_force(play: CardPlay) -> list[Duty]:
    """The duties of the terms that have not lapsed."""
    return [
        duty for duty in play.terms.duties if not (duty.until and has_lapsed(duty, _gone(play)))
    ]


def _gone(play: CardPlay) -> Iterator[Card]:
    """The cards of the finished tricks."""
    earlier = play._earlier.played if play._earlier else ()
    return chain(earlier, *[trick.cards for trick in play._finished])


def cards_played(play: CardPlay, seat: int) -> Cards:
    """The cards that a seat has been seen to play in this deal."""
    tricks = [(trick.played_by, trick.cards) for trick in play._finished]
    tricks.append((seats_of_the_trick(play), play.trick))
    plays = (pair for seats, cards in tricks for pair in zip(seats, cards, strict=False))
    return tuple(card for player, card in plays if player == seat)


def tricks_so_far(play: CardPlay, since: int = 0) -> Iterator[tuple[CardPlay, Cards]]:
    """Each trick from number `since` on, as the position at its lead and the cards played to it.

    Those positions have today's hands and terms. The last trick may be unfinished, or empty.
    """
    led = [(trick.leader, trick.cards) for trick in play._finished]
    led.append((seats_of_the_trick(play)[0], play.trick))
    for number, (leader, cards) in enumerate(led[since:], start=since):
        yield (
            CardPlay(play.hands, leader, (), play._finished[:number], play.terms, play._earlier),
            cards,
        )


def cards_lacking(play: CardPlay) -> tuple[frozenset[Card], ...]:
    """By seat, the cards that everyone knows it does not hold."""
    lacking = [*play._voids.lacking] or [frozenset[Card]()] * len(play.hands)
    for lead, cards in tricks_so_far(play, play._voids.since):
        duties = duties_in_force(lead)
        for place, (seat, card) in enumerate(zip(seats_of_the_trick(lead), cards, strict=False)):
            lacking[seat] |= ruled_out(card, duties, cards[:place], play.terms.ranking)
    return tuple(lacking)
