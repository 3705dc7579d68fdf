"""What a position says of the earlier tricks, checked against its cards, and where those lie."""

from collections.abc import Sequence
from typing import Any

import attrs

from trickrules import Card, Cards, SetupError
from trickrules._support.tuples import without
from trickrules.core.cards import in_order, spell
from trickrules.positions.position import Position
from trickrules.tricks import CardPlay, DeclaredDeal, Terms, Trick, Undertaking
from trickrules.tricks.deal import Secrets
from trickrules.tricks.tally import Tally


def tricks_won(position: Position, start: CardPlay) -> tuple[int, ...]:
    """How many each seat has taken. `start` is any play of this deal, at its first lead."""
    won, size = position.tricks_won or (0,) * len(position.hands), len(start.seats)
    sizes = [*map(len, position.taken or ())]
    if sizes and start.terms.gather:  # A card may be kept, so a pile need not be whole tricks.
        won = position.tricks_won or tuple(round(cards / size) for cards in sizes)
        if sum(sizes) != size * sum(won):
            raise SetupError(f"taken must be {sum(won)} tricks of {size} cards in all.")
    elif sizes:
        for seat, cards in enumerate(sizes):
            if cards % size:
                raise SetupError(f"taken[{seat}] must be tricks of {size} cards, not {cards}.")
        won = _agreed(position.tricks_won, tuple(cards // size for cards in sizes), "tricks_won")
    for seat, count in enumerate(won):
        if count and seat not in start.seats:
            raise SetupError(f"Seat {seat} sits out, so it can have taken no trick.")
    return won


@attrs.frozen
class Counts:
    """The tricks that are over, and the cards that are in no hand.

    Attributes:
        position: What was written down.
        start: Any play of this deal, at its first lead.
        won: How many tricks each seat has taken.
        unplaced: The cards that the position gives no place, shuffled. Without `taken`, those of
            the earlier tricks are among them.
    """

    position: Position
    start: CardPlay
    won: tuple[int, ...]
    unplaced: Cards

    @property
    def unnamed(self) -> int:
        """How many cards the earlier tricks held, unless `taken` names them. Those are unplaced."""
        return 0 if self.position.taken else sum(self.won) * len(self.start.seats)

    @property
    def out(self) -> Cards:
        """Those of them that everyone saw. Unless it is sure which they are, they stay unseen."""
        named, tricks = sum(self.position.played or (), ()), sum(self.won)
        earlier = sum(self.position.taken, ()) if self.position.taken else self.unplaced
        if stray := _less(named, earlier):
            raise SetupError(f"played has {spell(stray)}, which cannot be in an earlier trick.")
        for seat, cards in enumerate(self.position.played or ()):
            if len(cards) > tricks:
                raise SetupError(
                    f"played[{seat}] has {len(cards)} cards, but {tricks} tricks are over."
                )
        if not self.unnamed:
            return ()
        return in_order(self.unplaced if len(self.unplaced) == self.unnamed else named)

    def secrets(
        self, outline: DeclaredDeal[Any], discards: tuple[Cards, ...]
    ) -> tuple[Secrets, bool]:
        """The stock and the discards, and whether they hold just the cards that they would.

        `outline` has each pile at its true size. Cards of no known place lie under the stock.
        """
        stock, left = self.position.stock, _less(self.unplaced, self.out)
        nothing = ((),) * len(self.won)
        if self.unnamed:
            return Secrets(stock + left, discards, nothing), not left
        short = [
            seat for seat, pile in enumerate(discards) if len(pile) < len(outline.discards[seat])
        ]
        # The cards left over must be that seat's discards. But stored positions of the games that
        # have no `Undertaking` keep them in the stock.
        is_sure = len(short) == 1 and len(outline.stock) == len(stock)
        if is_sure and isinstance(outline.contract, Undertaking):
            piles = [pile + in_order(left) * (seat in short) for seat, pile in enumerate(discards)]
            return Secrets(stock, tuple(piles), nothing), True
        return Secrets(stock + left, discards, nothing), not short

    def tally(self, terms: Terms) -> Tally:
        """What the play would have counted up by now."""
        nothing = ((),) * len(self.won)
        return Tally(
            won=self.won,
            points=self._points(terms),
            taken=self.position.taken or nothing,
            played=self.position.played or nothing,
            out=self.out,
            gone=in_order(self._counted_as_played(terms)),
            tricks=self._first_tricks(self.position.played or nothing),
        )

    def _points(self, terms: Terms) -> tuple[int, ...]:
        """What each seat's tricks are worth."""
        position, won, size = self.position, self.won, len(self.start.seats)
        if position.taken:
            points = tuple(map(terms.ranking.points_of, position.taken))
            return _agreed(position.points, points, "points")
        values = [terms.ranking.points_of([card]) for card in self.unplaced]
        if position.points is None and any(won) and any(values):
            raise SetupError("Cards are worth points in this game, so give points or taken.")
        if terms.gather and any(won) and any(values):
            raise SetupError("A trick's cards need not all go to its winner here, so give taken.")
        points, sums = position.points or (0,) * len(won), _sums(values)
        if sum(points) not in (totals := sums[self.unnamed]):
            wanted = f"to {min(totals)}, as" if len(totals) == 1 else "to a sum that"
            verb = "do" if len(totals) == 1 else "can make"
            raise SetupError(
                f"points must add up {wanted} the cards played {verb}, not {sum(points)}."
            )
        for seat, tricks in enumerate(won):
            if points[seat] not in sums[size * tricks]:
                raise SetupError(
                    f"Seat {seat} cannot have {points[seat]} points: "
                    f"no {size * tricks} of the cards played are worth that."
                )
        return points

    def _counted_as_played(self, terms: Terms) -> set[Card]:
        """The cards that count as played, for a duty that lasts `until` one of them is."""
        if not self.unnamed:
            return set(sum(self.position.taken or (), ()))
        if self.unnamed == len(self.unplaced):
            return set(self.unplaced)
        # Every view gets these cards, so they must tell which duties have ended and no more.
        ended, binding = set[Card](), set[Card]()
        for duty in terms.duties:
            others = sum(card not in duty.until for card in self.unplaced)
            if others < self.unnamed:
                ended.update(duty.until)
            elif others == len(self.unplaced):
                binding.update(duty.until)
            else:
                raise SetupError(
                    f"Whether {duty.code} still binds goes by the cards, so give taken."
                )
        return ended - binding

    def _first_tricks(self, played: tuple[Cards, ...]) -> tuple[Trick, ...]:
        """The deal's first tricks, as far as `played` has a card of every seat in play."""
        play = attrs.evolve(self.start, hands=played)
        for number in range(min(len(played[seat]) for seat in play.seats)):
            for _ in play.seats:
                play = play.after(played[play.turn][number])
        return play.finished


def _sums(values: Sequence[int]) -> list[set[int]]:
    """For each n, what n of these values can add up to."""
    sums: list[set[int]] = [{0}]
    for value in values:
        with_it = ({total + value for total in totals} for totals in sums)
        sums = [*map(set.union, [*sums, set()], [set(), *with_it])]
    return sums


def _less(cards: Cards, some: Cards) -> Cards:
    """Some cards in their order, less one copy of each of these."""
    for card in some:
        cards = without(cards, card) if card in cards else cards
    return cards


def _agreed(given: tuple[int, ...] | None, counted: tuple[int, ...], name: str) -> tuple[int, ...]:
    if given not in (None, counted):
        raise SetupError(f"{name} must agree with taken, which makes it {[*counted]}.")
    return counted
