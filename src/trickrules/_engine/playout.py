"""Play a position to its end by heuristics that serve each seat's goal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import getitem, or_
from typing import TypeAlias

from trickrules._engine.goals import PARTNERS, Goal
from trickrules._engine.position import Position
from trickrules._engine.tables import Numbers, Tables, allowed, wild_winner
from trickrules.tricks.trick import leader_after

Ending: TypeAlias = tuple[list[int], list[int], int, list[int] | None]
"""Each seat's tricks and card points, who took the last trick, and the cards if they were kept."""


class PlayOuts:
    """How the seats of one deal play. Of the others' hands, they know only which cards are out."""

    def __init__(self, goals: Sequence[Goal], tables: Tables) -> None:
        self.goals, self.tables = goals, tables
        self.has_sides = any(goal.partners for goal in goals)
        self.friends = [[seat in goal.partners for seat in range(len(goals))] for goal in goals]
        # Whose tallies change when a seat takes a trick.
        self.credits = [
            [(seat, 1, goal), *((other, PARTNERS, goals[other]) for other in goal.partners)]
            for seat, goal in enumerate(goals)
        ]
        self.valuable = _by_points(tables)

    def choice(self, position: Position) -> int:
        """The number of the card that the seat to play would choose."""
        line: list[int] = []
        self.run(position, line, only_the_first=True)
        return line[0]

    # This is the inner loop of every search. `cards & -cards` is the lowest of some cards.
    def run(
        self, position: Position, line: list[int] | None = None, *, only_the_first: bool = False
    ) -> Ending:
        """Play to the end, and add each card to `line`. The position is left as it is."""
        tables, duties, rounds = position.tables, position.demands, position.rounds
        bits, beaten_by, above, suit = tables.bits, tables.beaten_by, tables.above, tables.suit
        trumps, wild, has_sides = tables.trumps, tables.wild, self.has_sides
        friends, credits, valuable = self.friends, self.credits, self.valuable
        on_lead, by_lead, until = duties.on_lead, duties.by_lead, duties.until
        gather = position.terms.gather
        # A plain game needs nothing of a trick but its mask and its best card.
        keeps_tricks = bool(wild or valuable or gather or line is not None or not by_lead)
        has_twins = len(tables.numbers) + 1 < len(bits)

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
        followers, demands = order[len(trick) :], duties.of(trick)

        while True:
            if not table:
                if not (hand := hands[seat]):
                    return won, points, seat, line
                legal = allowed(hand, on_lead) if on_lead else hand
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
                if keeps_tricks:
                    trick = (card,)
                    if line is not None:
                        line.append(card)
                        if only_the_first:
                            return won, points, seat, line
                demands = by_lead[card] if by_lead else duties.of(trick)

            last = order[-1]
            for seat in followers:
                hand = hands[seat]
                legal = allowed(hand, demands)
                if wild and (table | legal) & wild:
                    winners, legal = _with_wild_cards(
                        tables, trick, order.index(winning), legal, friends[seat][winning]
                    )
                else:
                    winners = legal & beating

                if (
                    has_sides
                    and friends[seat][winning]
                    and wanted[winning]
                    and (seat == last or legal is hand or not beating & ~trumps & unplayed & ~hand)
                ):
                    # Leave a partner's trick alone, if it is safe.
                    cards = legal ^ winners or legal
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
                if keeps_tricks:
                    trick += (bit.bit_length(),)
                    if line is not None:
                        line.append(trick[-1])
                        if only_the_first:
                            return won, points, seat, line
                    if table & wild:
                        winning = order[wild_winner(tables, trick)]
                    if not by_lead and seat != last:
                        demands = duties.of(trick)

            if gather:
                winning = leader_after(position.gather(trick, order, winning, won, points))
                tallies = [goal.tally(won) for goal in goals]
                wanted = [*map(getitem, goals, tallies)]
            else:
                won[winning] += 1
                for each, step, goal in credits[winning]:
                    tallies[each] = tally = tallies[each] + step
                    wanted[each] = goal[tally]
                if valuable:
                    points[winning] += sum([tables.points[card] for card in trick])
            # With two copies of a card, another hand may hold the bit of one that was played.
            unplayed = reduce(or_, hands) if has_twins else unplayed ^ table
            if table & until:
                duties = duties.after(table)
                on_lead, by_lead, until = duties.on_lead, duties.by_lead, duties.until
            seat, table = winning, 0


def _with_wild_cards(
    tables: Tables, trick: Numbers, heading: int, legal: int, is_partners: bool
) -> tuple[int, int]:
    """With a wild card about: the cards that would head the trick, and those worth playing.

    A wild card may hand a partner's trick to an opponent, and is then not worth playing.
    """
    is_wild = any([tables.bits[card] & tables.wild for card in trick])  # noqa: C419
    to_ask = legal if is_wild else legal & tables.wild
    winners, spoilers = legal & ~to_ask & tables.beaten_by[trick[heading]], 0
    while to_ask:
        bit = to_ask & -to_ask
        to_ask ^= bit
        place = wild_winner(tables, (*trick, bit.bit_length()))
        if place == len(trick):
            winners |= bit
        elif is_partners and place != heading:
            spoilers |= bit
    return winners, legal ^ spoilers or legal


@lru_cache(maxsize=128)
def _by_points(tables: Tables) -> list[int]:
    """The cards that carry points, as a mask for each value, from the highest down."""
    pairs = [*zip(tables.bits, map(abs, tables.points), strict=True)]
    values = sorted({points for _, points in pairs} - {0}, reverse=True)
    return [sum(bit for bit, points in pairs if points == value) for value in values]


def _richest(cards: int, valuable: Sequence[int]) -> int:
    for mask in valuable:
        if cards & mask:
            return cards & mask
    return cards
