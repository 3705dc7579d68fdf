"""The score of a round, from its cards alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import attrs

from trickrules import PACK_54, Card, Cards, CardsLike, Rank, SetupError, options, parse_cards
from trickrules.games.highlow_cross.formula import Formula
from trickrules.games.highlow_cross.layouts import PILE_SIZES, Layout, layout_of

C = Formula(("C",))  # The centre, wrapped into 1 to 13.
O = Formula(("O",))  # The player's own cards.  # noqa: E741
T = Formula(("T",))  # All players' cards.
V = Formula(("V",))  # One card.
NOTHING = Formula((), times=0)
NORMAL = None

HIGH_AND_LOW = {"high": +(V + C), "low": -(V + C), "through": NOTHING}
ALL_HIGH_OR_LOW = {"high": 4 * (C + O), "low": -4 * (C + O)}

# What a player who holds a joker scores, and what each other player does.
_Cell: TypeAlias = tuple[Formula | None, Formula | None]


def holder(formula: Formula, *, others: Formula | None = NORMAL) -> _Cell:
    return formula, others


def everyone(formula: Formula) -> _Cell:
    return formula, formula


JOKER_TABLE: dict[str, dict[Layout, _Cell]] = {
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
        "table": holder(2 * T, others=-2 * T),
        "solo": holder(+(C + O)),
        "multi": holder(+(C + T), others=NOTHING),
    },
    "one joker held": {
        "table": holder(-(C + T), others=NORMAL),
        "solo": holder(-(C + O)),
        "multi": holder(-(C + O), others=NORMAL),
    },
    "two players hold a joker": {
        "table": holder(-(C + T), others=NORMAL),
        "multi": holder(-(C + O), others=NORMAL),
    },
    "sit": {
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


@attrs.frozen
class Term:
    """A number in a score's sum.

    Attributes:
        name: `V` for one card, `C` the centre, `O` the player's own cards, or `T` all players'.
        value: What that came to.
    """

    name: str
    value: int


@attrs.frozen
class Score:
    """What one player scores in a round. It prints as `all high: 4 × (2 + 30) = 128`.

    Attributes:
        points: How much.
        working: The sum that gives it.
        rule: The stable name of the rule that applied.
        terms: What each number in the sum is.
        times: What their sum is multiplied by.
        each: For a cross that is both high and low, the score of each card in place of `terms`.
    """

    points: int
    working: str
    rule: str
    terms: tuple[Term, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    times: int = attrs.field(default=1, kw_only=True, eq=False, repr=False)
    each: tuple[Score, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    @property
    def adds_up(self) -> bool:
        """Whether `terms` or `each` give the points. A house rule's score may not."""
        parts = [self.times * term.value for term in self.terms]
        return sum(parts + [score.points for score in self.each]) == self.points

    def __str__(self) -> str:
        result = "" if self.working == str(self.points) else f" = {self.points}"
        return f"{self.rule}: {self.working}{result}"


@attrs.frozen
class RoundResult:
    """A round, turned up and scored.

    Attributes:
        hands: Each seat's cards.
        centre: The cards of the centre pile.
        centre_value: Their sum, wrapped into 1 to 13; 0 if all are jokers.
        scores: What each seat scored.
    """

    hands: tuple[Cards, ...]
    centre: Cards
    centre_value: int
    scores: tuple[Score, ...]


def score_round(hands: Sequence[CardsLike], centre: CardsLike) -> RoundResult:
    """Score a round, as in `score_round(["9H 3C 5D KS"], "2S")`. The hands decide the layout.

    Raises:
        SetupError: The cards make no layout, or one is given twice.
        CardError: Something is not a card.
    """
    if isinstance(hands, str | bytes) or not isinstance(hands, Sequence):
        raise SetupError("hands must be a list with each player's cards, as in ['9H 3C 5D KS'].")
    options.whole_number(len(hands), "The number of hands", 1, 8)
    held, pile = tuple(map(parse_cards, hands)), parse_cards(centre)
    if len(set(sizes := [len(hand) for hand in held])) > 1:
        raise SetupError(f"The hands must be of one size, not {sizes}.")
    options.whole_number(len(pile), "The number of cards in the centre", 1, PILE_SIZES[-1])
    parse_cards(sum(held, pile), pack=PACK_54)
    return turn_up(held, pile)


def turn_up(hands: tuple[Cards, ...], centre: Cards) -> RoundResult:
    """`score_round` for cards that are known to be in order."""
    layout = layout_of(len(hands), len(hands[0]))
    c, t = wrap(total(centre)), sum(map(total, hands))
    held = [jokers(hand) for hand in hands]
    row = JOKER_ROWS.get((jokers(centre), sum(held), len(held) - held.count(0)))

    def score(hand: Cards) -> Score:
        sums = {"C": c, "O": total(hand), "T": t}
        if row:
            for_holder, for_others = JOKER_TABLE[row][layout]
            if formula := for_holder if jokers(hand) else for_others:
                return by_formula(row, formula, sums)
        return normal_score(hand, sums)

    return RoundResult(hands, centre, c, tuple(map(score, hands)))


def value(card: Card) -> int:
    """An ace is 1 and a king 13. A joker adds nothing."""
    return 0 if card.is_joker else 1 if card.rank is Rank.ACE else int(card.rank)


def total(cards: Cards) -> int:
    return sum(map(value, cards))


def jokers(cards: Cards) -> int:
    return sum([card.is_joker for card in cards])


def wrap(centre: int) -> int:
    """13 stays 13, 14 is 1 and 26 is 13. Ruling: a centre of jokers alone is 0."""
    return (centre - 1) % 13 + 1 if centre else 0


def normal_score(hand: Cards, sums: dict[str, int]) -> Score:
    """High and low for each card, unless a whole cross is high or low."""
    each = [high_or_low(value(card), sums["C"]) for card in hand]
    if len(each) == 1:
        return each[0]
    rule = each[0].rule
    if rule in ALL_HIGH_OR_LOW and all(score.rule == rule for score in each):
        return by_formula(f"all {rule}", ALL_HIGH_OR_LOW[rule], sums)
    working = " + ".join([score.working for score in each]).replace("+ -", "- ")
    return Score(sum([score.points for score in each]), working, "high and low", each=tuple(each))


@cache
def high_or_low(v: int, c: int) -> Score:
    """One card against the centre."""
    rule = "high" if v > c else "low" if v < c else "through"
    return by_formula(rule, HIGH_AND_LOW[rule], {"V": v, "C": c})


def by_formula(rule: str, formula: Formula, sums: dict[str, int]) -> Score:
    return _worked(rule, formula, tuple([sums[name] for name in formula.terms]))


@lru_cache(maxsize=4096)
def _worked(rule: str, formula: Formula, values: tuple[int, ...]) -> Score:
    sums = dict(zip(formula.terms, values, strict=True))
    terms = tuple(map(Term, formula.terms, values))
    points, working = formula.points(sums), formula.working(sums)
    return Score(points, working, rule, terms=terms, times=formula.times)
