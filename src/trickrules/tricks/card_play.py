"""The play of one deal, from the first lead to the last trick."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

import attrs

from trickrules._support.checks import is_list, require_rng, seat_index, whole_number
from trickrules._support.tuples import replacing, without
from trickrules.core.cards import Card, Cards, in_order, spell
from trickrules.core.events import Event
from trickrules.core.sampling import ZoneSampler
from trickrules.core.view import View, require_view
from trickrules.core.zones import EVERYONE, Zone
from trickrules.errors import IllegalActionError, Refusal, SetupError
from trickrules.tricks import events
from trickrules.tricks.duties import Duty, allowed_cards, in_force, ruled_out
from trickrules.tricks.knowledge import Voids
from trickrules.tricks.ranking import Ranking, _read_hand
from trickrules.tricks.tally import Tally
from trickrules.tricks.terms import PLAIN, Terms, round_from
from trickrules.tricks.trick import Play, Trick, plays_of


@attrs.frozen(repr=False, match_args=False)
class CardPlay:
    """The hands and the tricks of one deal, as an immutable value. Begin with `start`.

    A `TrickGame` keeps one in its states, and so can a game on plain `Rules`.

    Attributes:
        hands: Every hand, by seat, each sorted.
        seats: The seats in play, from the one that leads to the current trick.
        trick: The cards played so far to the current trick.
        terms: The terms that the cards are played on.
        tally: Internal. The members below read it.

    Examples:
        >>> from trickrules import parse_cards
        >>> play = CardPlay.start([parse_cards("AH 2S"), parse_cards("3H KS")], leader=0)
        >>> print(*play.after(Card.parse("AH")).legal_plays())
        play 3H
    """

    hands: tuple[Cards, ...]
    seats: tuple[int, ...]
    trick: Cards
    terms: Terms
    tally: Tally
    _voids: Voids = attrs.field(default=Voids(), eq=False)

    @staticmethod
    def start(hands: Sequence[Iterable[Card] | str], leader: int, terms: Terms = PLAIN) -> CardPlay:
        """The position before the first lead. `hands` is by seat.

        If the leader sits out, the next seat in play leads.
        """
        if not (is_list(hands) and hands and isinstance(terms, Terms)):
            raise SetupError("CardPlay.start takes a list of hands, a seat, and perhaps Terms.")
        return between_tricks([*map(_read_hand, hands)], whole_number(leader, "leader", 0), terms)

    # Playing a card.

    @property
    def turn(self) -> int:
        """The seat whose card comes next."""
        return self.seats[len(self.trick)]

    @property
    def player(self) -> int:
        """The seat that chooses the next card. It differs from `turn` only for a dummy."""
        return self.terms._player_of(self.turn)

    @property
    def duties(self) -> Sequence[Duty]:
        """The duties of the terms that have not lapsed."""
        return in_force(self.terms.duties, self.tally.gone)

    def legal_plays(self) -> tuple[Play, ...]:
        """What the duties allow the seat to play, by printed suit and rank."""
        hand = self.hands[self.turn]
        return plays_of(allowed_cards(hand, self.duties, self.trick, self.terms.ranking))

    def after(self, card: Card) -> CardPlay:
        """The position after a card is played. The terms say who wins a trick, and who leads next.

        Raises:
            IllegalActionError: The seat does not hold the card. The duties are not checked.
        """
        card, seat = Card.parse(card), self.turn
        try:
            hands = replacing(self.hands, seat, without(self.hands[seat], card))
        except ValueError:
            message = f"Seat {seat} does not hold {card}."
            raise IllegalActionError(Refusal("card_not_held", message, {"card": card})) from None
        cards = (*self.trick, card)
        if len(cards) < len(self.seats):
            return CardPlay(hands, self.seats, cards, self.terms, self.tally, self._voids)
        return self._after_the_trick(cards, hands)

    def _after_the_trick(self, cards: Cards, hands: tuple[Cards, ...]) -> CardPlay:
        terms, seats = self.terms, self.seats
        winner = seats[terms.ranking.winner(cards)]
        trick = terms.gathered(Trick(seats[0], cards, winner, played_by=seats), self.tally.won)
        seats = round_from(trick.next_to_lead, len(hands), terms.sitting_out)
        tally = self.tally.after(trick, terms.ranking)
        play = CardPlay(hands, seats, (), terms, tally, self._voids)
        return play._on_terms(terms._after(trick)) if terms.then else play

    @property
    def is_over(self) -> bool:
        """Whether the seats in play have run out of cards."""
        return not self.hands[self.turn]

    # What has been played.

    def hand(self, seat: int) -> Cards:
        """The cards that a seat still holds, sorted."""
        return self.hands[seat_index(seat, len(self.hands))]

    @property
    def finished(self) -> tuple[Trick, ...]:
        """The finished tricks, in order. One that `set_up` was not given raises when read."""
        return self.tally.every_trick

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has taken."""
        return self.tally.won

    @property
    def points(self) -> tuple[int, ...]:
        """What the cards that each seat has taken are worth, by the `Ranking`."""
        return self.tally.points

    def taken(self, seat: int) -> Cards:
        """The cards in the tricks that a seat has taken.

        Raises:
            SetupError: It took some before a `set_up` that did not give them.
        """
        seat = seat_index(seat, len(self.hands))
        self.tally.require_taken(seat)
        return self.tally.taken[seat]

    def played(self, seat: int) -> Cards:
        """The cards that a seat has played in this deal, in order.

        Raises:
            SetupError: It played some before a `set_up` that did not give them.
        """
        seat = seat_index(seat, len(self.hands))
        if seat in self.seats:
            self.tally.require_played(seat)
        return self.seen_to_play(seat)

    def seen_to_play(self, seat: int) -> Cards:
        # Like `played`, but after a `set_up` it has only the cards that are known.
        pairs = zip(self.seats, self.trick, strict=False)
        return self.tally.played[seat] + tuple([card for each, card in pairs if each == seat])

    def holders(self, card: Card) -> tuple[int, ...]:
        """The seats that hold a card or have played it. There are none if it lies out of play.

        Raises:
            SetupError: It may have been played before a `set_up` that did not say by whom.
        """
        card = Card.parse(card)
        self.tally.require_player_of(card, len(self.seats))
        hands = enumerate(self.hands)
        return tuple([seat for seat, hand in hands if card in hand + self.seen_to_play(seat)])

    # Changes other than playing a card.

    def with_card(self, seat: int, card: Card) -> CardPlay:
        """The position after a seat draws a card, between tricks."""
        seat = whole_number(seat, "seat", 0, len(self.hands) - 1)
        return self._holding(seat, (*self.hands[seat], Card.parse(card)), is_unknown=True)

    def _holding(self, seat: int, hand: Cards, *, is_unknown: bool) -> CardPlay:
        """With a seat's hand changed. An unknown new card may fill any void."""
        lacking, gained = self._lacking(), set(hand) - set(self.hands[seat])
        still_lacking = frozenset[Card]() if is_unknown else lacking[seat] - gained
        voids = self._known_now(replacing(lacking, seat, still_lacking))
        return attrs.evolve(self, hands=replacing(self.hands, seat, in_order(hand)), voids=voids)

    def _with(self, hands: tuple[Cards, ...], terms: Terms) -> CardPlay:
        """The same tricks with other hands and terms, as for a view or a sample."""
        return CardPlay(hands, self.seats, self.trick, terms, self.tally, self._voids)

    def _on_terms(self, terms: Terms) -> CardPlay:
        """This position, played on from here under these terms."""
        if terms is self.terms or terms == self.terms:
            return self
        terms._require_fit(self.hands)
        return attrs.evolve(
            self,
            seats=round_from(self.seats[0], len(self.hands), terms.sitting_out),
            terms=terms,
            tally=self.tally.revalued(self.terms.ranking, terms.ranking),
            voids=self._known_now(self._lacking()),
        )

    # What the seats know.

    @property
    def _exposed_dummy(self) -> int | None:
        """The dummy, once the opening lead has been made, perhaps before a `set_up`."""
        has_begun = self.trick or self.tally.tricks or any(self.tally.won)
        return self.terms.dummy if has_begun else None

    def _lacking(self) -> tuple[frozenset[Card], ...]:
        """By seat, the cards that everyone knows it does not hold."""
        voids, tally = self._voids, self.tally
        lacking = [*voids.lacking] or [frozenset[Card]()] * len(self.hands)
        # The cards that have been played since those voids were noted show some more.
        tricks = [(trick.played_by, trick.cards) for trick in tally.tricks[voids.tricks :]]
        gone = tally.gone[: len(tally.gone) - sum([len(cards) for _, cards in tricks])]
        for number, (seats, cards) in enumerate([*tricks, (self.seats, self.trick)]):
            duties = in_force(self.terms.duties, gone)
            for place in range(0 if number else voids.cards, len(cards)):
                ruled = ruled_out(cards[place], duties, cards[:place], self.terms.ranking)
                lacking[seats[place]] |= ruled
            gone += cards
        return tuple(lacking)

    def _known_now(self, lacking: tuple[frozenset[Card], ...]) -> Voids:
        return Voids(len(self.tally.tricks), lacking, len(self.trick))

    # The members of `Rules`, for a game that is not a `TrickGame`.

    def zones(self) -> Iterator[Zone]:
        """For `Rules.zones`: each seat's `hand`, the `trick`, and each seat's `taken` cards."""
        dummy = self._exposed_dummy
        for seat, hand in enumerate(self.hands):
            yield Zone("hand", hand, owner=seat, seen_by=EVERYONE if seat == dummy else (seat,))
        played_by = self.seats[: len(self.trick)]
        yield Zone("trick", self.trick, layout="trick", seen_by=EVERYONE, played_by=played_by)
        yield from self.tally.zones

    def events(self, card: Card) -> Iterator[Event]:
        """For `Rules.events`: what `after` does with the same card."""
        after = self.after(card := Card.parse(card))
        return chain(card_events(self, card, after), dummy_events(self, after))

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
        lacking = {("hand", seat): cards for seat, cards in enumerate(play._lacking())}
        zones = ZoneSampler(view, lacking).draw(rng)
        hands = tuple(in_order(zones["hand", seat]) for seat in range(len(play.hands)))
        return play._with(hands, play.terms), zones.get(("stock", None), ())

    def __repr__(self) -> str:
        hands = " / ".join(map(spell, self.hands))
        return f"<CardPlay: {hands}; trick [{spell(self.trick)}]; seat {self.turn} to play>"


def between_tricks(
    hands: Sequence[Cards],
    leader: int,
    terms: Terms,
    tally: Tally | None = None,
    lacking: tuple[frozenset[Card], ...] = (),
) -> CardPlay:
    """A position between tricks. `lacking` is what each hand is known not to hold."""
    terms._require_fit(hands)
    seats = round_from(leader, len(hands), terms.sitting_out)
    tally = tally or Tally.empty(len(hands))
    return CardPlay(tuple(map(in_order, hands)), seats, (), terms, tally, Voids(0, lacking))


def seen_in(view: View, finished: tuple[Trick, ...], terms: Terms, since: int = 0) -> CardPlay:
    """The position behind a view, with nothing in its hands. `terms` are the first trick's."""
    players, current = view.rules.players, view.zone("trick")
    play = between_tricks([()] * players, view.turn or 0, terms)
    for count, trick in enumerate(finished, start=1):
        seats = round_from(trick.next_to_lead, players, play.terms.sitting_out)
        voids = Voids(count) if count <= since else play._voids
        tally = play.tally.after(trick, play.terms.ranking)
        play = attrs.evolve(play, seats=seats, tally=tally, voids=voids)
        play = play._on_terms(play.terms._after(trick))
    leader = (*current.played_by, play.turn)[0]
    seats = round_from(leader, players, play.terms.sitting_out)
    return attrs.evolve(play, seats=seats, trick=current.cards)


def card_events(before: CardPlay, card: Card, after: CardPlay) -> Iterator[Event]:
    """A card is played, and may finish its trick."""
    yield events.CardPlayed(before.turn, card)
    count = len(before.tally.tricks)
    if len(after.tally.tricks) > count and len(before.trick) + 1 == len(before.seats):
        yield from _trick_events(after.tally.tricks[count], before.terms.ranking)


def _trick_events(trick: Trick, ranking: Ranking) -> Iterator[Event]:
    if trick.winner is None:
        yield events.TrickSetAside()
    else:
        is_by_rank = trick.played_by[ranking.winner(trick.cards)] == trick.winner
        reason = ranking.reason(trick.cards) if is_by_rank else None
        yield events.TrickWon(trick.winner, trick.card_of(trick.winner), reason=reason)
    for seat in trick.kept_by:
        yield events.CardKept(seat, trick.card_of(seat))
    if trick.next_to_lead != trick.winner:
        yield events.LeadGiven(trick.next_to_lead)


def dummy_events(before: CardPlay, after: CardPlay) -> Iterator[Event]:
    """A dummy is laid down after the opening lead, or when new terms bring one."""
    dummy = after._exposed_dummy
    if dummy is not None and dummy != before._exposed_dummy:
        yield events.CardsShown(dummy, after.hand(dummy))
