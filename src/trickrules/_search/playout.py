"""Play a position to its end by rules of thumb that serve each seat's goal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import getitem, or_

from trickrules._search.goals import PARTNERS, Goal
from trickrules._search.layout import Layout, Ruling
from trickrules._search.position import Position


class Habits:
    """How the seats of one deal play. Of the others' hands, they know only which cards are out."""

    def __init__(self, goals: Sequence[Goal], layout: Layout) -> None:
        self.goals = goals
        self.has_sides = any(goal.partners for goal in goals)
        self.friends = [[seat in goal.partners for seat in range(len(goals))] for goal in goals]
        # Whose tallies change when a seat takes a trick.
        self.credits = [
            [(seat, 1, goal), *((other, PARTNERS, goals[other]) for other in goal.partners)]
            for seat, goal in enumerate(goals)
        ]
        self.valuable = _by_points(layout)

    def choice(self, position: Position) -> int:
        """The number of the card that the seat to play would choose."""
        return self.play_out(position, only_the_first=True)[0][0].bit_length()

    # This is the inner loop of every search, so it has `Position.legal` and `play` written into it.
    # A test holds it to them. `cards & -cards` is the lowest of some cards.
    def play_out(
        self, position: Position, *, only_the_first: bool = False
    ) -> tuple[list[int], list[int]]:
        """The tricks and card points that each seat ends with. The position is left as it is."""
        layout, ruling, rounds = position.layout, position.ruling, position.rounds
        bits, beaten_by, above, suit = layout.bits, layout.beaten_by, layout.above, layout.suit
        trumps, wild, has_sides = layout.trumps, layout.wild, self.has_sides
        friends, credits, valuable = self.friends, self.credits, self.valuable
        on_lead, by_lead, until = ruling.on_lead, ruling.by_lead, ruling.until
        is_fussy = bool(
            only_the_first or wild or valuable or until or not (by_lead and layout.is_regular)
        )

        hands, won, points = position.hands.copy(), position.won.copy(), position.points.copy()
        goals = self.goals
        tallies = [goal.tally(won) for goal in goals] if has_sides else won.copy()
        wanted = [*map(getitem, goals, tallies)]
        seat, trick, table, winning = (
            position.turn,
            position.trick,
            position.table,
            position.winning,
        )
        unplayed, beating = reduce(or_, hands, table), beaten_by[position.best]
        order = rounds[rounds[seat][-len(trick)]] if trick else ()
        followers, demands = order[len(trick) :], ruling.demands(trick)

        while True:
            if not table:
                legal = hand = hands[seat]
                if not hand:
                    return won, points
                for demanded in on_lead:
                    legal = legal & demanded or legal
                # To win tricks, cash a card that heads its suit, but a trump only to draw others.
                cards = legal if wanted[seat] else 0
                if not unplayed & trumps & ~hand:
                    cards = cards & ~trumps or cards
                while cards and above[card := cards.bit_length()] & unplayed:
                    cards &= ~suit[card]
                if not cards:
                    card = (legal & -legal).bit_length()
                table, beating, winning, order = bits[card], beaten_by[card], seat, rounds[seat]
                hands[seat], followers = hand ^ table, order[1:]
                if is_fussy:
                    if only_the_first:
                        return [table], []
                    trick = (card,)
                demands = by_lead[card] if by_lead else ruling.demands(trick)

            last = order[-1]
            for seat in followers:
                legal = hand = hands[seat]
                for demanded in demands:
                    legal = legal & demanded or legal
                if wild and (table | legal) & wild:
                    winners, legal = _by_asking(ruling, trick, legal, friends[seat][winning])
                else:
                    winners = legal & beating

                if (
                    has_sides
                    and friends[seat][winning]
                    and wanted[winning]
                    and (seat == last or legal is hand or not beating & ~trumps & unplayed & ~hand)
                ):
                    cards = (
                        legal ^ winners or legal
                    )  # Leave a partner's trick alone, if it is safe.
                    if valuable and seat == last:
                        cards = _richest(cards, valuable)
                    bit = cards & -cards
                elif not wanted[seat]:
                    if cards := legal ^ winners:  # Duck with the most dangerous card.
                        bit = bits[(_richest(cards, valuable) if valuable else cards).bit_length()]
                    elif seat == last:
                        bit = bits[((valuable and legal & ~valuable[0]) or legal).bit_length()]
                    else:
                        bit = legal & -legal
                elif not winners:
                    bit = legal & -legal
                # Win cheaply. With seats still to follow, only the head of the suit is safe.
                elif (
                    seat == last or legal is hand or above[card := winners.bit_length()] & unplayed
                ):
                    bit = winners & -winners
                else:
                    bit = bits[card]

                hands[seat] = hand ^ bit
                table |= bit
                if winners and winners & bit:
                    beating, winning = beaten_by[bit.bit_length()], seat
                if is_fussy:
                    if only_the_first:
                        return [bit], []
                    trick += (bit.bit_length(),)
                    if table & wild:
                        winning = order[ruling.winner(trick)]
                    if not by_lead and seat != last:
                        demands = ruling.demands(trick)

            won[winning] += 1
            for each, step, goal in credits[winning]:
                tallies[each] = tally = tallies[each] + step
                wanted[each] = goal[tally]
            unplayed &= ~table
            if is_fussy:
                unplayed = reduce(or_, hands)  # Another hand may hold a copy of a played card.
                if valuable:
                    points[winning] += sum([layout.points[card] for card in trick])
                if table & until:
                    ruling = ruling.after(trick)
                    on_lead, by_lead, until = ruling.on_lead, ruling.by_lead, ruling.until
            seat, table = winning, 0


def _by_asking(
    ruling: Ruling, trick: tuple[int, ...], legal: int, is_partners: bool
) -> tuple[int, int]:
    """With a wild card about: the cards that would head the trick, and those worth playing.

    A wild card may hand a partner's trick to an opponent, and is then not worth playing.
    """
    winners = spoilers = 0
    heading, left = ruling.winner(trick), legal
    while left:
        bit = left & -left
        left ^= bit
        place = ruling.winner((*trick, bit.bit_length()))
        if place == len(trick):
            winners |= bit
        elif is_partners and place != heading:
            spoilers |= bit
    return winners, legal ^ spoilers or legal


def _by_points(layout: Layout) -> list[int]:
    """The cards that carry points, as a mask for each value, from the highest down."""
    pairs = [*zip(layout.bits, map(abs, layout.points), strict=True)]
    values = sorted({points for _, points in pairs} - {0}, reverse=True)
    return [sum(bit for bit, points in pairs if points == value) for value in values]


def _richest(cards: int, valuable: Sequence[int]) -> int:
    for mask in valuable:
        if cards & mask:
            return cards & mask
    return cards
