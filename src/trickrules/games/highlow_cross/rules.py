"""The rules of High & Low Cross, in the order of its rule book: layouts, a round, the score.

Cards lie face down round a centre pile, as the *arms* of a cross. With more than four arms, it is
an *asterisk*. Each arm scores by whether it is higher or lower than the centre.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import TypeAlias

import attrs

import trickrules as tr
from trickrules import Card, Cards, Decks, Event, Rank, View, Zone, options, rule_module
from trickrules.games.highlow_cross import display
from trickrules.games.highlow_cross.display import Details, Layout, RoundResult
from trickrules.games.highlow_cross.formula import Formula, Score, added_up

# The layouts.

# The lowest and highest of each option. Ruling: an asterisk has up to 8 arms.
LAYOUTS: dict[Layout, dict[str, tuple[int, int]]] = {
    "table": {"players": (4, 8), "cards_each": (1, 1)},
    "solo": {"players": (1, 1), "cards_each": (4, 8)},
    "multi": {"players": (2, 4), "cards_each": (4, 8)},
}


def layout_of(players: int, cards_each: int) -> Layout:
    """Which layout these numbers make, or a `SetupError`."""
    for layout, limits in LAYOUTS.items():
        (fewest, most), (low, high) = limits["players"], limits["cards_each"]
        if fewest <= players <= most and type(cards_each) is int and low <= cards_each <= high:
            return layout
    raise display.no_layout(players, cards_each)


# A round.


@attrs.frozen
class Pile(tr.Action):
    """Lay so many cards as the centre: `pile 1` to `pile 5`."""

    size: int

    def __str__(self) -> str:
        return f"pile {self.size}"


PILE_SIZES = range(1, 6)
PILES = tuple(map(Pile, PILE_SIZES))


@attrs.frozen
class Dealt:
    """The arms lie face down, and the dealer is to lay the centre.

    Attributes:
        round: Its number, from 0, which is also its deck's.
        scores: The running totals, by seat.
        deck: The hands in seat order, and then the stock.
        shown: The cards of the round before in the same order, down to its centre's last card.
    """

    round: int
    scores: tuple[int, ...]
    deck: Cards
    shown: Cards


@attrs.frozen
class Finished:
    """The last round has been scored and the cards are gathered in. `shown` is as in `Dealt`."""

    scores: tuple[int, ...]
    shown: Cards


State: TypeAlias = Dealt | Finished
"""The state of a match, which is one of these two phases."""


@rule_module
class HighLowCross(tr.MatchRules[State, Pile, Details]):
    """The rules of High & Low Cross. For a house rule, override `score_round` in a subclass."""

    players: int = options.number(4, "1 to 8", low=1, high=8)
    # Checked together with `players`, below, so that a refusal can name the valid pairs.
    cards_each: int = attrs.field(
        default=attrs.Factory(lambda rules: 1 if rules.players >= 4 else 4, takes_self=True),
        metadata={"doc": "1, or 4 to 8; by default 1 with four or more players, otherwise 4"},
    )
    rounds: int = options.number(12, "1 to 1,000,000", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    pack = tr.PACK_54
    all_actions = PILES
    option_ranges = LAYOUTS  # Front-ends offer only the pairs that go together.

    def __attrs_post_init__(self) -> None:
        layout_of(self.players, self.cards_each)

    @property
    def layout(self) -> Layout:
        """`table`, `solo` or `multi`."""
        return layout_of(self.players, self.cards_each)

    def score_round(self, hands: tuple[Cards, ...], centre: Cards) -> RoundResult:
        """Score the cards of a round."""
        return turn_up(hands, centre)

    def _split(self, cards: Cards) -> tuple[tuple[Cards, ...], Cards]:
        """Seat 0 gets the top cards, then seat 1, and so on. The hands, and the rest."""
        each, dealt = self.cards_each, self.players * self.cards_each
        return tuple([cards[top : top + each] for top in range(0, dealt, each)]), cards[dealt:]

    def _dealer(self, state: Dealt) -> int:
        # Ruling: the deal moves to the next seat each round.
        return (self.first_dealer + state.round) % self.players

    def start(self, decks: Decks) -> State:
        return Dealt(0, (0,) * self.players, decks[0], ())

    def advance(self, state: State, action: Pile, decks: Decks) -> State:
        assert isinstance(state, Dealt)
        shown = state.deck[: self.players * self.cards_each + action.size]
        scored = zip(state.scores, self.score_round(*self._split(shown)).scores, strict=True)
        scores = tuple([total + score.points for total, score in scored])
        if state.round + 1 == self.rounds:
            return Finished(scores, shown)
        # Ruling: every round takes a freshly shuffled pack.
        return Dealt(state.round + 1, scores, decks[state.round + 1], shown)

    def ends_deal(self, before: State, after: State) -> bool:
        return True  # The one action of a round also scores it.

    def turn(self, state: State) -> int | None:
        # Ruling: the dealer chooses the size of the pile.
        return self._dealer(state) if isinstance(state, Dealt) else None

    def legal_actions(self, state: State) -> tuple[Pile, ...]:
        return PILES if isinstance(state, Dealt) else ()

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def winners(self, state: State) -> Sequence[int]:
        # Ruling: the solo player must finish above 0 to beat the house.
        return () if self.layout == "solo" and state.scores[0] <= 0 else super().winners(state)

    # What the players see and are told.

    def zones(self, state: State) -> Iterator[Zone]:
        # Nobody sees any of them, not even the owner.
        if isinstance(state, Dealt):
            hands, stock = self._split(state.deck)
        else:
            hands, stock = ((),) * self.players, self.pack
        yield from _table(hands, centre=())
        yield Zone("stock", stock, layout="pile")

    def recap(self, state: State) -> Iterator[Zone]:
        if state.shown:
            yield from _table(*self._split(state.shown))

    def details(self, state: State, seat: int | None) -> Details:
        number = state.round if isinstance(state, Dealt) else self.rounds
        last = self.score_round(*self._split(state.shown)) if state.shown else None
        return Details(self.layout, number, self.rounds, self.turn(state), last)

    def opening_events(self, state: State) -> Iterator[Event]:
        if isinstance(state, Dealt):
            yield display.RoundStarted(state.round, self._dealer(state))

    def events(self, before: State, action: Pile, after: State) -> Iterator[Event]:
        assert isinstance(before, Dealt)
        result = self.score_round(*self._split(after.shown))
        yield display.PileLaid(self._dealer(before), action.size)
        yield display.turned_up(result, tuple(map(value, result.centre)))
        for seat, score in enumerate(result.scores):
            yield display.RoundScored(seat, score, after.scores[seat])
        yield from self.opening_events(after)

    def sample(self, view: View[HighLowCross], rng: Random) -> State:
        shown = tuple(card for zone in view.recap for card in zone.cards)
        if view.turn is None:
            return Finished(view.scores, shown)
        deck = tuple(rng.sample(self.pack, len(self.pack)))
        return Dealt(view.details.round, view.scores, deck, shown)


def _table(hands: tuple[Cards, ...], centre: Cards) -> Iterator[Zone]:
    for seat, hand in enumerate(hands):
        yield Zone("hand", hand, owner=seat, layout="cross")
    yield Zone("centre", centre, layout="cross")


# The score.

C = Formula(("C",))  # The centre, wrapped into 1 to 13.
O = Formula(("O",))  # The player's own cards.  # noqa: E741
T = Formula(("T",))  # All players' cards.
V = Formula(("V",))  # One card.
NOTHING = Formula((), times=0)


def value(card: Card) -> int:
    """An ace is 1 and a king 13. A joker adds nothing."""
    return 0 if card.is_joker else 1 if card.rank is Rank.ACE else int(card.rank)


def total(cards: Cards) -> int:
    return sum(map(value, cards))


def wrap(centre: int) -> int:
    """13 stays 13, 14 is 1 and 26 is 13."""
    return (centre - 1) % 13 + 1 if centre else 0  # Ruling: a centre of jokers alone is 0.


# Ruling: the source's formulas run left to right, so a multiplier applies to the whole sum.
HIGH_AND_LOW = {"high": +(V + C), "low": -(V + C), "through": NOTHING}
ALL_HIGH_OR_LOW = {"high": 4 * (C + O), "low": -4 * (C + O)}  # Ruling: 4 in an asterisk too.


@cache
def high_or_low(v: int, c: int) -> Score:
    """One card against the centre."""
    rule = "high" if v > c else "low" if v < c else "through"
    return HIGH_AND_LOW[rule].score(rule, {"V": v, "C": c})


def normal_score(hand: Cards, sums: dict[str, int]) -> Score:
    """High and low for each card, unless a whole cross is high or low."""
    each = [high_or_low(value(card), sums["C"]) for card in hand]
    first, *others = each
    if not others:
        return first
    if first.rule in ALL_HIGH_OR_LOW and all(score.rule == first.rule for score in others):
        return ALL_HIGH_OR_LOW[first.rule].score(f"all {first.rule}", sums)
    return added_up("high and low", each)


# A cell of the joker table: what a player who holds a joker scores, and what each other one does.
Cell: TypeAlias = tuple[Formula, Formula | None]
NORMAL = None  # By `normal_score`. Ruling: this includes all high and all low.


def holder(formula: Formula, *, others: Formula | None = NORMAL) -> Cell:
    return formula, others


def everyone(formula: Formula) -> Cell:
    return formula, formula


JOKER_TABLE: dict[str, dict[Layout, Cell]] = {
    "one joker in the centre": {
        "table": everyone(-(C + T)),
        "solo": everyone(-(C + O)),
        "multi": everyone(-(C + O)),
    },
    "both jokers in the centre": {
        "table": everyone(+(C + T)),
        "solo": everyone(+(C + O)),
        "multi": everyone(+(C + T)),
    },
    "one joker in the centre, one held": {
        "table": holder(2 * T, others=-2 * T),  # Ruling: C is left out.
        "solo": holder(+(C + O)),
        "multi": holder(+(C + T), others=NOTHING),  # Ruling: the others score nothing.
    },
    "one joker held": {
        "table": holder(-(C + T), others=NORMAL),
        "solo": holder(-(C + O)),
        "multi": holder(-(C + O), others=NORMAL),
    },
    "two players hold a joker": {  # Ruling: each pays as a single holder does.
        "table": holder(-(C + T), others=NORMAL),
        "multi": holder(-(C + O), others=NORMAL),
    },
    "sit": {  # The rule book's name for one player who holds both jokers.
        "solo": holder(-10 * (C + O)),
        "multi": holder(-(C + T), others=+(C + T)),
    },
}

# The table's row, by the jokers in the centre, the jokers held, and the players who hold one.
JOKER_ROWS = {
    (1, 0, 0): "one joker in the centre",
    (2, 0, 0): "both jokers in the centre",
    (1, 1, 1): "one joker in the centre, one held",
    (0, 1, 1): "one joker held",
    (0, 2, 2): "two players hold a joker",
    (0, 2, 1): "sit",
}


def jokers(cards: Cards) -> int:
    return sum([card.is_joker for card in cards])


def turn_up(hands: tuple[Cards, ...], centre: Cards) -> RoundResult:
    """Each player scores by the joker table, and normally where that has no formula."""
    layout = layout_of(len(hands), len(hands[0]))
    c, t = wrap(total(centre)), sum(map(total, hands))
    held = [jokers(hand) for hand in hands]
    row = JOKER_ROWS.get((jokers(centre), sum(held), len(held) - held.count(0)))

    def score(hand: Cards) -> Score:
        sums = {"C": c, "O": total(hand), "T": t}
        if row:
            for_holder, for_others = JOKER_TABLE[row][layout]
            formula = for_holder if jokers(hand) else for_others
            if formula:
                return formula.score(row, sums)
        return normal_score(hand, sums)

    return RoundResult(hands, centre, c, tuple(map(score, hands)))
