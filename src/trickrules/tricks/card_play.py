"""The play of one deal, from the first lead to the last trick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias, cast

import attrs

from trickrules._support.checks import is_list, require_rng, seat_index, whole_number
from trickrules._support.tuples import replacing, without
from trickrules.core.cards import Card, Cards, Suit, in_order, spell
from trickrules.core.events import Event
from trickrules.core.sampling import ZoneSampler
from trickrules.core.view import View, require_view
from trickrules.core.zones import EVERYONE, Zone
from trickrules.errors import IllegalActionError, Refusal, SetupError
from trickrules.tricks.duties import Duty, allowed_cards, has_lapsed, ruled_out
from trickrules.tricks.earlier import Earlier, PartlyKnown
from trickrules.tricks.events import (
    CardKept,
    CardPlayed,
    CardsShown,
    LeadGiven,
    TrickSetAside,
    TrickWon,
)
from trickrules.tricks.knowledge import Voids
from trickrules.tricks.ranking import Ranking, _read_hand, points_of, require_ranked, trick_winner
from trickrules.tricks.terms import (
    PLAIN,
    Terms,
    gathered,
    player_of,
    require_seats,
    round_from,
    terms_after,
)
from trickrules.tricks.trick import Play, Trick, leader_after, shared_play, shares_of

if TYPE_CHECKING:
    from random import Random

_Winner: TypeAlias = Callable[[Cards, Suit | None], int]


@attrs.frozen(repr=False, match_args=False)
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
    _voids: Voids = attrs.field(default=Voids(), eq=False)  # What seats have shown they lack.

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
            if trick.winner is not None:
                won[trick.winner] += 1
        return tuple(won)

    @property
    def points(self) -> tuple[int, ...]:
        """What the cards that each seat has taken are worth, by the `Ranking`."""
        ranking = self.terms.ranking
        points = [*self._earlier.points] if self._earlier else [0] * len(self.hands)
        if ranking.points:
            for seat, cards in enumerate(self._piles_won()[:-1]):
                points[seat] += points_of(ranking, cards)
        return tuple(points)

    def taken(self, seat: int) -> Cards:
        """The cards in the tricks that a seat has taken.

        Raises:
            SetupError: It took some before a `set_up` that did not give them.
        """
        seat, earlier = seat_index(seat, len(self.hands)), self._earlier
        if earlier and earlier.tricks_won[seat] and not earlier.taken:
            raise SetupError("The score may go by the cards that each seat has won, so give taken.")
        return self._taken_earlier(seat) + self._piles_won()[seat]

    def played(self, seat: int) -> Cards:
        """The cards that a seat has played in this deal, in order.

        Raises:
            SetupError: It played some before a `set_up` that did not give them.
        """
        seat, earlier = seat_index(seat, len(self.hands)), self._earlier
        is_in_play = seat not in self.terms.sitting_out
        if earlier and is_in_play and len(earlier.played[seat]) < tricks_before_set_up(self):
            raise SetupError(f"These rules go by the cards of seat {seat}, so list all in played.")
        return seen_to_play(self, seat)

    def holders(self, card: Card) -> tuple[int, ...]:
        """The seats that hold a card or have played it. There are none if it lies out of play.

        Raises:
            SetupError: It may have been played before a `set_up` that did not say by whom.
        """
        card = Card.parse(card)
        if self._earlier:
            self._earlier.require_player_of(card, len(seats_of_the_trick(self)))
        hands = enumerate(self.hands)
        return tuple([seat for seat, hand in hands if card in hand + seen_to_play(self, seat)])

    def legal_plays(self) -> tuple[Play, ...]:
        """What the duties allow the seat to play, by printed suit and rank."""
        hand, duties = self.hands[self.turn], duties_in_force(self)
        cards = allowed_cards(hand, duties, self.trick, self.terms.ranking)
        return tuple(map(shared_play, dict.fromkeys(cards)))  # Two copies of a card are one choice.

    def after(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> CardPlay:
        """The position after a card is played. The terms say who wins a trick, and who leads next.

        `trump` and `winner` are for older programs, which judge tricks in place of the terms.

        Raises:
            IllegalActionError: The seat does not hold the card. The duties are not checked.
        """
        card, seat, terms = Card.parse(card), self.turn, self.terms
        try:
            hands = replacing(self.hands, seat, without(self.hands[seat], card))
        except ValueError:
            message = f"Seat {seat} does not hold {card}."
            raise IllegalActionError(Refusal("card_not_held", message, {"card": card})) from None
        cards, seats = (*self.trick, card), seats_of_the_trick(self)
        if len(cards) < len(seats):
            next_seat = seats[len(cards)]
            return CardPlay(
                hands, next_seat, cards, self._finished, terms, self._earlier, self._voids
            )
        best = _winning_place(cards, terms, trump, winner)
        trick = Trick(seats[0], cards, seats[best], played_by=seats)
        if terms.gather:
            trick = gathered(terms, trick, self.tricks_won)
        finished = (*self._finished, trick)
        play = CardPlay(hands, leader_after(trick), (), finished, terms, self._earlier, self._voids)
        return play._on_terms(terms_after(terms, trick)) if terms.then else play

    def with_card(self, seat: int, card: Card) -> CardPlay:
        """The position after a seat draws a card, between tricks."""
        seat = whole_number(seat, "seat", 0, len(self.hands) - 1)
        return self._holding(seat, (*self.hands[seat], Card.parse(card)), is_unknown=True)

    def zones(self) -> Iterator[Zone]:
        """For `Rules.zones`: each seat's `hand`, the `trick`, and each seat's `taken` cards."""
        dummy = self._exposed_dummy
        for seat, hand in enumerate(self.hands):
            yield Zone("hand", hand, owner=seat, seen_by=EVERYONE if seat == dummy else (seat,))
        played_by = seats_of_the_trick(self)[: len(self.trick)]
        yield Zone("trick", self.trick, layout="trick", seen_by=EVERYONE, played_by=played_by)
        *won, set_aside = self._piles_won()
        for seat, cards in enumerate(won):
            taken = self._taken_earlier(seat) + cards
            yield Zone("taken", taken, owner=seat, layout="pile", seen_by=EVERYONE)
        if out := (self._earlier.out if self._earlier else ()) + set_aside:
            yield Zone("out", out, seen_by=EVERYONE)

    def events(
        self, card: Card, trump: Suit | None = None, winner: _Winner = trick_winner
    ) -> Iterator[Event]:
        """For `Rules.events`: what `after` does with the same arguments."""
        card = Card.parse(card)
        after = self.after(card, trump, winner)
        yield CardPlayed(self.turn, card)
        if self._exposed_dummy is None and (dummy := after._exposed_dummy) is not None:
            yield CardsShown(dummy, after.hand(dummy))
        if not after.trick:
            ranking = Ranking(trump) if trump else self.terms.ranking
            yield from _ending(after._finished[-1], ranking if winner is trick_winner else None)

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
        play = seen_in(require_view(view), finished, terms, since)
        lacking = {("hand", seat): cards for seat, cards in enumerate(cards_lacking(play))}
        zones = ZoneSampler(view, lacking).draw(rng)
        hands = tuple(in_order(zones["hand", seat]) for seat in range(len(play.hands)))
        return attrs.evolve(play, hands=hands), zones.get(("stock", None), ())

    @property
    def _exposed_dummy(self) -> int | None:
        """The dummy, once the opening lead has been made, perhaps before a `set_up`."""
        return self.terms.dummy if self.trick or self.finished else None

    def _piles_won(self) -> list[Cards]:
        """By seat, its cards from the finished tricks. The last pile has those set aside."""
        piles: list[Cards] = [()] * (len(self.hands) + 1)
        for trick in self._finished:
            for seat, cards in shares_of(trick):
                piles[-1 if seat is None else seat] += cards
        return piles

    def _taken_earlier(self, seat: int) -> Cards:
        return self._earlier.taken[seat] if self._earlier and self._earlier.taken else ()

    def _on_terms(self, terms: Terms) -> CardPlay:
        """This position, played on from here under these terms."""
        if terms == self.terms:
            return self
        voids = Voids(len(self._finished), cards_lacking(self), len(self.trick))
        return any_play(
            self.hands, self.turn, terms, self.trick, self._finished, self._earlier, voids
        )

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool) -> CardPlay:
        """With a seat's hand changed. An unknown new card may fill any void."""
        lacking, gained = cards_lacking(self), set(hand) - set(self.hands[seat])
        still_lacking = frozenset[Card]() if is_unknown else lacking[seat] - gained
        voids = Voids(len(self._finished), replacing(lacking, seat, still_lacking), len(self.trick))
        return attrs.evolve(self, hands=replacing(self.hands, seat, in_order(hand)), voids=voids)

    def __repr__(self) -> str:
        hands = " / ".join(map(spell, self.hands))
        return f"<CardPlay: {hands}; trick [{spell(self.trick)}]; seat {self.turn} to play>"


def _winning_place(cards: Cards, terms: Terms, trump: Suit | None, winner: _Winner) -> int:
    is_older_call = trump is not None or winner is not trick_winner
    return winner(cards, trump) if is_older_call else terms.ranking.winner(cards)


def _ending(trick: Trick, ranking: Ranking | None) -> Iterator[Event]:
    """The events of a finished trick. `ranking` gives the reason, if it chose the winner."""
    if trick.winner is None:
        yield TrickSetAside()
    else:
        is_usual = ranking and trick.played_by[ranking.winner(trick.cards)] == trick.winner
        reason = ranking.reason(trick.cards) if ranking and is_usual else None
        yield TrickWon(trick.winner, trick.card_of(trick.winner), reason=reason)
    for seat in trick.kept_by:
        yield CardKept(seat, trick.card_of(seat))
    if leader_after(trick) != trick.winner:
        yield LeadGiven(leader_after(trick))


def any_play(
    hands: Sequence[Cards],
    turn: int,
    terms: Terms,
    trick: Cards = (),
    finished: tuple[Trick, ...] = (),
    earlier: Earlier | None = None,
    voids: Voids = Voids(),  # noqa: B008
) -> CardPlay:
    """Any position. The first seat in play from `turn` on is to play."""
    require_seats(terms, len(hands))
    require_ranked(terms.ranking, chain(*hands))
    turn = round_from(turn, len(hands), terms.sitting_out)[0]
    return CardPlay(tuple(map(in_order, hands)), turn, trick, finished, terms, earlier, voids)


def seen_in(view: View, finished: tuple[Trick, ...], terms: Terms, since: int = 0) -> CardPlay:
    """The position behind a view, with nothing in its hands. `terms` are the first trick's."""
    hands, current = [()] * view.rules.players, view.zone("trick")
    play = any_play(hands, 0, terms, voids=Voids(since))
    for count, trick in enumerate(finished, start=1):
        if play.terms.then:
            play = attrs.evolve(play, finished=tuple(finished[:count]))
            play = play._on_terms(terms_after(play.terms, trick))
    if current.played_by:
        turn = current.played_by[-1] + 1
    else:
        turn = leader_after(finished[-1]) if finished else view.turn or 0
    voids = play._voids if play._voids.since > since else Voids(since)
    return any_play(hands, turn, play.terms, current.cards, tuple(finished), voids=voids)


def terms_now(first: Terms, finished: Sequence[Trick], earlier: Earlier | None) -> Terms:
    """The terms of the current trick, given those of the first."""
    terms, tricks = first, list[Trick | None](finished)
    if earlier and (count := sum(earlier.tricks_won)):
        tricks[:0] = [*earlier.tricks, *[None] * (count - len(earlier.tricks))]
    for trick in tricks:
        if trick:
            terms = terms_after(terms, trick)
        elif callable(terms.then):
            raise SetupError(
                "These terms go by the cards of an earlier trick, so list each seat's cards in "
                "played, in order from the first."
            )
        else:
            terms = terms.then or terms
    return terms


def seats_of_the_trick(play: CardPlay) -> tuple[int, ...]:
    """Every seat in play, from the one that leads to the current trick."""
    players, sitting_out = len(play.hands), play.terms.sitting_out
    return _round_of(play.turn, len(play.trick), players, sitting_out)


@lru_cache(maxsize=1024)
def _round_of(
    turn: int, played: int, players: int, sitting_out: tuple[int, ...]
) -> tuple[int, ...]:
    seats = round_from(turn, players, sitting_out)
    leader = seats[-played % len(seats)]  # Count back one seat for each card played.
    return round_from(leader, players, sitting_out)


def tricks_before_set_up(play: CardPlay) -> int:
    """How many tricks had been taken when the position was set up; 0 if it was not."""
    return sum(play._earlier.tricks_won) if play._earlier else 0


def duties_in_force(play: CardPlay) -> list[Duty]:
    """The duties of the terms that have not lapsed."""
    duties = play.terms.duties
    return [duty for duty in duties if not duty.until or not has_lapsed(duty, _gone(play))]


def _gone(play: CardPlay) -> Iterator[Card]:
    """The cards of the finished tricks."""
    earlier = play._earlier.gone if play._earlier else ()
    return chain(earlier, *[trick.cards for trick in play._finished])


def seen_to_play(play: CardPlay, seat: int) -> Cards:
    """The cards that a seat has been seen to play in this deal."""
    tricks = [(trick.played_by, trick.cards) for trick in play._finished]
    tricks.append((seats_of_the_trick(play), play.trick))
    plays = (pair for seats, cards in tricks for pair in zip(seats, cards, strict=False))
    earlier = play._earlier.played[seat] if play._earlier else ()
    return earlier + tuple([card for player, card in plays if player == seat])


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
    counted = play._voids.cards
    for lead, cards in tricks_so_far(play, play._voids.since):
        duties, seats = duties_in_force(lead), seats_of_the_trick(lead)
        for place in range(counted, len(cards)):
            before = cards[:place]
            lacking[seats[place]] |= ruled_out(cards[place], duties, before, play.terms.ranking)
        counted = 0
    return tuple(lacking)
