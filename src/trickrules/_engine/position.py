"""A deal's play in numbers and masks, with look-ups that are compiled by asking the plain rules.

Each card of the pack has a bit, from the weakest up to the highest trump, and a set of cards is a
mask. So the cheapest card of any set is its lowest bit, and the best is its highest. A card is
known by its number, which is its bit's `bit_length()`. Number 0 stands for no card.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import compress, pairwise
from operator import and_
from typing import TypeAlias

import attrs

from trickrules import Card, Cards
from trickrules.tricks import CardPlay, Duty, Ranking, Terms, Trick
from trickrules.tricks.duties import demanded_cards, higher_trumps, suit_led, trumps, winning_cards
from trickrules.tricks.terms import round_from

Numbers: TypeAlias = tuple[int, ...]
Demand: TypeAlias = tuple[int, int]
"""The cards that a duty demands, and those that it allows a hand that has any of them."""


class Tables:
    """Look-ups for one pack, under one ranking and its duties. The lists go by a card's number.

    Attributes:
        cards: The card itself.
        bits: Its bit.
        points: What it is worth.
        suit: The cards of its suit in play.
        beaten_by: The cards that take a trick that it heads, if no wild card is in that.
        above: For the heuristics, the cards of its suit that outrank it.
        kind: Equal for two cards that differ in nothing but their height.
        numbers: By card, the number of its first copy.
        copies: By card, all its copies.
        suits: Each suit in play.
        demands: What some of the duties demand, given their places among all.
        trumps: The trumps.
        wild: The cards with which the game's own `winner` must be asked.
        bosses: Those of them that win most tricks, such as Napoleon's mighty.
        counters: The cards that carry points.
        is_regular: Whether two cards of a kind that are neighbours in a suit do equally well.
    """

    def __init__(self, ranking: Ranking, duties: tuple[Duty, ...], pack: Cards) -> None:
        self.ranking, self.duties = ranking, duties
        bosses = _bosses(ranking, pack)
        upward = sorted(
            pack, key=lambda card: (bosses.get(card, 0), ranking.strength(card, card), card)
        )
        self.cards = (upward[0], *upward)
        self.bits = (0, *(1 << place for place in range(len(upward))))
        self.numbers = {card: number for number, card in reversed([*enumerate(upward, start=1)])}
        self._first_copy = {card.index: self.bits[number] for card, number in self.numbers.items()}
        self.copies = {c: self.bits[self.numbers[c]] * (2**n - 1) for c, n in Counter(pack).items()}

        self.points = [ranking.points_of([card]) for card in self.cards]
        self.has_points = bool(ranking.points)
        self.counters = sum(compress(self.bits, self.points))
        self.bosses = self.mask(bosses)
        self.trumps = self.mask(card for card in upward if Ranking.is_trump(ranking, card))
        self.wild = self.mask([*ranking.wild_cards(), *ranking.excuses])
        self._compile_suits()

        named = [cards for d in duties for cards in (d.lead, d.follow, d.until, d.exempt)]
        lists = [self.mask(cards) for cards in named if not callable(cards)]
        self.kind = [
            (points, *(bool(bit & mask) for mask in lists))
            for bit, points in zip(self.bits, self.points, strict=True)
        ]
        heights = {(suit, above) for suit, above in zip(self.suit, self.above, strict=True)}
        self.is_regular = len(heights) == len(upward) and self._go_by_order_alone()
        for number, bit in enumerate(self.bits):
            higher_bosses = self.bosses & -(bit << 1)
            in_its_suit = self.above[number] | higher_bosses & self.suit[number]
            self.above[number] = higher_bosses if bit & self.bosses else in_its_suit
        self.demands = cache(partial(Demands, self))

    def _compile_suits(self) -> None:
        ranking, numbered = self.ranking, [*enumerate(self.cards)][1:]
        self.suit, self.beaten_by = [0] * len(self.cards), [0] * len(self.cards)
        suits = [Ranking.is_trump(ranking, card) or card.suit for card in self.cards]
        for first, led in numbered:
            if not self.suit[first]:
                members = [number for number, _ in numbered if suits[number] == suits[first]]
                strengths = [ranking.strength(card, led=led) for card in self.cards]
                for number in members:
                    better = (n for n, _ in numbered if strengths[n] > strengths[number])
                    self.suit[number] = sum([self.bits[n] for n in members])
                    self.beaten_by[number] = sum([self.bits[n] for n in better])
        self.suit[0], self.beaten_by[0] = self.suit[1], self.beaten_by[1]
        self.suits = tuple(dict.fromkeys(self.suit))
        self.above = [*map(and_, self.beaten_by, self.suit)]

    def _go_by_order_alone(self) -> bool:
        """Whether the duties go by suits and heights. A game's own may tell any two cards apart."""
        ranking, leads = self.ranking, [*enumerate(self.cards)][1:]
        return (
            all(map(_is_standard, self.duties))
            and self.trumps == self.mask(filter(ranking.is_trump, self.cards))
            and all(self.mask(suit_led((led,), ranking)) in (0, self.suit[n]) for n, led in leads)
        )

    def mask(self, cards: Iterable[Card]) -> int:
        """Every copy in the pack of these cards."""
        return sum([self.copies.get(card, 0) for card in frozenset(cards)])

    def hand(self, cards: Iterable[Card]) -> int:
        """A bit for each of these cards. Two hands that hold the same card share its bit."""
        mask = 0
        for card in cards:
            bit = self._first_copy[card.index]
            while mask & bit:
                bit <<= 1
            mask |= bit
        return mask

    def cards_of(self, numbers: Iterable[int]) -> Cards:
        return tuple([self.cards[number] for number in numbers])

    def best(self, trick: Numbers) -> int:
        """The card that heads a trick with no wild card in it."""
        best = trick[0]
        for number in trick:
            if self.beaten_by[best] & self.bits[number]:
                best = number
        return best


class Demands:
    """The duties in force, each as the mask of the cards that it demands.

    Attributes:
        on_lead: What they demand of the seat that leads.
        by_lead: What they demand of the others, by the card led. Empty if that does not settle it.
        until: The cards that end one of them.
    """

    def __init__(self, tables: Tables, in_force: tuple[int, ...]) -> None:
        self.tables, self.duties = tables, [tables.duties[place] for place in in_force]
        self._ends = {place: tables.mask(tables.duties[place].until) for place in in_force}
        self.until = tables.mask(card for duty in self.duties for card in duty.until)
        self.on_lead = self.work_out(())
        self.by_lead: list[tuple[Demand, ...]] = []
        # The standard duties go by the card led and the best so far, which makes few cases to keep.
        is_usual = tables.wild == tables.mask(tables.ranking.excuses)
        self._go_by_two_cards = is_usual and all(map(_is_standard, self.duties))
        if all(map(_goes_by_the_lead_alone, self.duties)) and not tables.ranking.excuses:
            self.by_lead = [self.work_out((number,)) for number in range(len(tables.cards))]

    def work_out(self, trick: Numbers) -> tuple[Demand, ...]:
        tables, demands = self.tables, list[Demand]()
        for duty in self.duties:
            if trick and duty.follow is winning_cards and not tables.wild:
                cards = tables.beaten_by[tables.best(trick)]
            else:
                cards = tables.mask(demanded_cards(duty, tables.cards_of(trick), tables.ranking))
            demands += [(cards, cards | tables.mask(duty.exempt))] if cards else []
        return tuple(demands)

    def of(self, trick: Numbers) -> tuple[Demand, ...]:
        """What they demand of whoever plays next to a trick."""
        if not trick:
            return self.on_lead
        if self.by_lead:
            return self.by_lead[trick[0]]
        if self._go_by_two_cards:
            cards = [card for card in trick if not self.tables.bits[card] & self.tables.wild]
            trick = (cards[0], self.tables.best(tuple(cards))) if cards else trick
        return _remembered_demands(self, trick)

    def after(self, trick: int) -> Demands:
        """Those that are left once the trick with this mask is finished."""
        return self.tables.demands(tuple([n for n, end in self._ends.items() if not end & trick]))


@attrs.define(eq=False)  # A frozen class is slower to build.
class Position:
    """What a `CardPlay` holds, less the way there. Cards are numbers, and hands are masks.

    Attributes:
        rounds: For each seat, the seats in play once round the table from it.
        won: How many tricks each seat has taken.
        points: What their cards are worth.
        trick: The cards of the current trick.
        table: The same as a mask.
        best: The card that heads the trick or, between tricks, that headed the last.
        winning: The seat that played it.
        line: The cards that have been played since the hands were `dealt`.
    """

    tables: Tables
    terms: Terms
    rounds: list[tuple[int, ...]]
    demands: Demands
    hands: list[int]
    won: list[int]
    points: list[int]
    turn: int
    trick: Numbers = ()
    table: int = 0
    best: int = 0
    winning: int = 0
    line: Numbers = ()

    @staticmethod
    def of(play: CardPlay, tables: Tables) -> Position:
        players, terms, in_force = len(play.hands), play.terms, play.duties
        places = [place for place, duty in enumerate(terms.duties) if duty in in_force]
        rounds = [round_from(seat, players, terms.sitting_out) for seat in range(players)]
        counts, demands = ([*play.tricks_won], [*play.points]), tables.demands(tuple(places))
        position = Position(tables, terms, rounds, demands, [0] * players, *counts, play.seats[0])
        for card in play.trick:
            position = position.after(tables.numbers[card])
        return position.dealt(play.hands)

    def dealt(self, hands: Sequence[Cards]) -> Position:
        """With these cards for the seats in play."""
        in_play, hand = self.rounds[0], self.tables.hand
        masks = [hand(cards) if seat in in_play else 0 for seat, cards in enumerate(hands)]
        return attrs.evolve(self, hands=masks, line=())

    def legal(self) -> int:
        """The cards that the duties allow."""
        hand = self.hands[self.turn]
        for demanded, kept in self.demands.of(self.trick):
            if hand & demanded:
                hand &= kept
        return hand

    def is_regular(self, cards: int) -> bool:
        """Whether, with these cards about, two that the tables cannot tell apart do as well."""
        return self.tables.is_regular and not (self.terms.gather or cards & self.tables.wild)

    @property
    def is_last(self) -> bool:
        """Whether the next card finishes the trick."""
        return len(self.trick) + 1 == len(self.rounds[0])

    def tricks_left(self) -> int:
        """How many are still to be finished, the current one included."""
        return self.hands[self.turn].bit_count()

    def equivalents(self, cards: int, others: int) -> dict[int, int]:
        """Each card's number, mapped to that of the lowest card that it is as good as.

        Two cards are as good as each other if none of `others` lies between them in their suit.
        """
        tables, same = self.tables, dict[int, int]()
        may_merge = self.is_regular(others | self.hands[self.turn])
        for suit in tables.suits:
            if cards & suit:
                same |= _alike(tables, cards & suit, others & suit if may_merge else None)
        return same

    def after_card(self, card: Card) -> Position:
        """Once the seat to play has played a card that it holds."""
        return self.after((self.tables.copies[card] & self.hands[self.turn]).bit_length())

    def after(self, number: int) -> Position:
        tables, seat, best, winning = self.tables, self.turn, self.best, self.winning
        hands, won, points, demands = self.hands.copy(), self.won, self.points, self.demands
        bit, onward = tables.bits[number], self.rounds[seat]
        trick, table, turn = (*self.trick, number), self.table | bit, onward[1 % len(onward)]
        hands[seat] ^= bit
        if table & tables.wild:
            place = wild_winner(tables, trick)
            best, winning = trick[place], onward[place + 1 - len(trick)]
        elif len(trick) == 1 or tables.beaten_by[best] & bit:
            best, winning = number, seat
        if len(trick) == len(onward):
            won, points = won.copy(), points.copy()
            turn = self.gather(trick, self.rounds[turn], winning, won, points)
            demands = demands.after(table) if table & demands.until else demands
            trick, table = (), 0
        return Position(
            tables, self.terms, self.rounds, demands, hands, won, points,
            turn, trick, table, best, winning, (*self.line, number),
        )  # fmt: skip

    def gather(
        self, cards: Numbers, seats: tuple[int, ...], best: int, won: list[int], points: list[int]
    ) -> int:
        """Add a finished trick to `won` and `points`, and say who leads next."""
        tables = self.tables
        if not self.terms.gather:
            won[best] += 1
            points[best] += sum([tables.points[card] for card in cards]) if tables.has_points else 0
            return best
        usual = Trick(seats[0], tables.cards_of(cards), best, played_by=seats)
        trick = self.terms.gathered(usual, tuple(won))
        if trick.winner is not None:
            won[trick.winner] += 1
        for seat, share in trick.shares():
            if seat is not None:
                points[seat] += tables.ranking.points_of(share)
        return trick.next_to_lead


@lru_cache(maxsize=2**14)
def _alike(tables: Tables, cards: int, others: int | None) -> dict[int, int]:
    """`equivalents` within one suit. With no `others`, only the copies of a card are alike."""
    same = {number: number for number in numbers_in(cards)}
    for lower, number in pairwise(same):
        is_alike = tables.cards[number] == tables.cards[lower]
        if others is not None:
            between = others & (tables.bits[number] - tables.bits[lower])
            is_alike = tables.kind[number] == tables.kind[lower] and not between
        same[number] = same[lower] if is_alike else number
    return same


def numbers_in(cards: int) -> Iterator[int]:
    """The number of each card in a mask, from the lowest up."""
    while cards:
        yield (cards & -cards).bit_length()
        cards &= cards - 1


# Each of these caches serves all tables, so that their memory has one bound.
_remembered_demands = lru_cache(maxsize=2**14)(Demands.work_out)


@lru_cache(maxsize=2**15)
def wild_winner(tables: Tables, trick: Numbers) -> int:
    """The place of the card that heads a trick with a wild card in it."""
    return tables.ranking.winner(tables.cards_of(trick))


def _bosses(ranking: Ranking, pack: Cards) -> dict[Card, int]:
    """The wild cards that beat most others, each with how many of the wild cards it beats."""
    wild = [*set(pack).intersection(ranking.wild_cards())]
    tame = [card for card in pack if card not in wild]

    def beaten(card: Card, others: Sequence[Card]) -> int:
        return sum([ranking.winner((other, card)) for other in others if other != card])

    return {card: 1 + beaten(card, wild) for card in wild if beaten(card, tame) > 0.9 * len(tame)}


def _goes_by_the_lead_alone(duty: Duty) -> bool:
    return not callable(duty.follow) or duty.follow in (suit_led, trumps)


def _is_standard(duty: Duty) -> bool:
    return _goes_by_the_lead_alone(duty) or duty.follow in (winning_cards, higher_trumps)
