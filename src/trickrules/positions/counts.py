"""What a position says of the earlier tricks, checked against its cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from trickrules.core.cards import Card, Cards
from trickrules.errors import SetupError
from trickrules.positions.position import Position
from trickrules.tricks import CardPlay, Playing, Terms, Trick
from trickrules.tricks.rule_book import AnyRuleBook


def tricks_won(position: Position, terms: Terms, in_play: Sequence[int]) -> tuple[int, ...]:
    """How many each seat has taken."""
    won, size = position.tricks_won or (0,) * len(position.hands), len(in_play)
    if position.taken:
        sizes = [*map(len, position.taken)]
        if terms.gather:  # A card may have been kept, so a pile need not be whole tricks.
            won = position.tricks_won or tuple(round(cards / size) for cards in sizes)
            if sum(sizes) != size * sum(won):
                raise SetupError(f"taken must be {sum(won)} tricks of {size} cards in all.")
        else:
            for seat, cards in enumerate(sizes):
                if cards % size:
                    raise SetupError(f"taken[{seat}] must be tricks of {size} cards, not {cards}.")
            won = tuple(cards // size for cards in sizes)
            _require_agreement(position.tricks_won, won, "tricks_won")
    for seat, count in enumerate(won):
        if count and seat not in in_play:
            raise SetupError(f"Seat {seat} sits out, so it can have taken no trick.")
    return won


def first_leader(
    position: Position, rules: AnyRuleBook, start: Playing[Any], won: Sequence[int]
) -> int:
    """The seat that leads to the current trick."""
    given = position.leader
    if any(won):
        if given is None:
            raise SetupError("leader must be given: the seat that took the last trick.")
        if not (won[given] or start.play.terms.gather):
            raise SetupError(f"Seat {given} cannot be the leader, since it has taken no trick.")
        return given
    leader = start.play.turn
    if isinstance(card := rules.first_leader(start.deal), Card):
        holders = [seat for seat, hand in enumerate(position.hands) if card in hand]
        if not (holders or card in position.trick[:1]):
            raise SetupError(f"The holder of {card} is to lead, but nobody holds it.")
        # Once it has been led, its holder is the seat whose right-hand neighbour has more cards.
        sizes = [*map(len, position.hands)]
        shorter = [seat for seat, size in enumerate(sizes) if size < sizes[seat - 1]]
        leader = (holders or shorter or [leader])[0]
    if given not in (None, leader):
        raise SetupError(f"Seat {leader} leads to the first trick, not seat {given}.")
    return leader


def first_tricks(position: Position, start: CardPlay) -> tuple[Trick, ...]:
    """The deal's first tricks, as far as `played` has a card of every seat in play."""
    played, seats = position.played or [()] * len(position.hands), start.seats
    play = attrs.evolve(start, hands=tuple(played))
    for number in range(min(len(played[seat]) for seat in seats)):
        for _ in seats:
            play = play.after(played[play.turn][number])
    return play.finished


def card_points(
    position: Position, terms: Terms, won: Sequence[int], unplaced: Cards, size: int
) -> tuple[int, ...]:
    """What each seat's tricks are worth. Without `taken`, a trick is `size` of `unplaced`."""
    if position.taken:
        points = tuple(terms.ranking.points_of(cards) for cards in position.taken)
        _require_agreement(position.points, points, "points")
        return points
    values = [terms.ranking.points_of([card]) for card in unplaced]
    if position.points is None and any(won) and any(values):
        raise SetupError("Cards are worth points in this game, so give points or taken.")
    if terms.gather and any(won) and any(values):
        raise SetupError("A trick's cards need not all go to its winner here, so give taken.")
    points, sums = position.points or (0,) * len(won), _sums(values)
    if sum(points) not in (totals := sums[size * sum(won)]):
        wanted = f"to {min(totals)}, as" if len(totals) == 1 else "to a sum that"
        verb = "do" if len(totals) == 1 else "can make"
        raise SetupError(f"points must add up {wanted} the cards played {verb}, not {sum(points)}.")
    for seat, tricks in enumerate(won):
        if points[seat] not in sums[size * tricks]:
            raise SetupError(
                f"Seat {seat} cannot have {points[seat]} points: "
                f"no {size * tricks} of the cards played are worth that."
            )
    return points


def _sums(values: Sequence[int]) -> list[set[int]]:
    """For each n, what n of these values can add up to."""
    sums: list[set[int]] = [{0}]
    for value in values:
        with_it = ({total + value for total in totals} for totals in sums)
        sums = [*map(set.union, [*sums, set()], [set(), *with_it])]
    return sums


def counted_as_played(position: Position, terms: Terms, unplaced: Cards, count: int) -> set[Card]:
    """The cards that count as played, for a duty that lasts `until` one of them is.

    Without `taken`, the earlier tricks held `count` of `unplaced`.
    """
    if position.taken or not count:
        return set(sum(position.taken or (), ()))
    if count == len(unplaced):
        return set(unplaced)
    # Every view gets these cards, so they must tell which duties have ended and no more.
    ended, binding = set[Card](), set[Card]()
    for duty in terms.duties:
        others = sum(card not in duty.until for card in unplaced)
        if others < count:
            ended.update(duty.until)
        elif others == len(unplaced):
            binding.update(duty.until)
        else:
            raise SetupError(f"Whether {duty.code} still binds goes by the cards, so give taken.")
    return ended - binding


def _require_agreement(given: Sequence[int] | None, counted: Sequence[int], name: str) -> None:
    if given not in (None, counted):
        raise SetupError(f"{name} must agree with taken, which makes it {[*counted]}.")
