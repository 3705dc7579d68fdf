"""What a game of Skat is worth, and whether the declarer has won it."""

from collections.abc import Iterable
from itertools import takewhile

import attrs

from trickrules import Cards, Rank, parse_cards
from trickrules.tricks import Score, Undertaking

POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
JACKS = parse_cards("JC JS JH JD")
TRICKS, TO_WIN, SCHNEIDER = 10, 61, 90
ALL_POINTS = 120

BASE_VALUES = {"C": 12, "S": 11, "H": 10, "D": 9, "grand": 24}
ANNOUNCEMENTS = ("", "schneider", "schwarz", "ouvert")  # Each takes in those before it.
# By whether it is played from the hand, and whether it is ouvert.
NULL_VALUES = {(False, False): 23, (True, False): 35, (False, True): 46, (True, True): 59}
# The multiplier runs from 2 up to all the trumps and seven more.
GAME_VALUES = sorted(
    {
        base * multiplier
        for kind, base in BASE_VALUES.items()
        for multiplier in range(2, (4 if kind == "grand" else 11) + 7 + 1)
    }
    | set(NULL_VALUES.values())
)


@attrs.frozen(kw_only=True)
class Contract(Undertaking):
    """The declarer's game.

    Attributes:
        kind: A suit's letter, `grand` or `null`.
        announced: `schneider`, `schwarz`, `ouvert`, or empty.
        is_hand: Whether the declarer left the skat alone.
        bid: The highest bid.
    """

    kind: str
    announced: str
    is_hand: bool
    bid: int

    def __str__(self) -> str:
        words = [self.trump.name.lower() if self.trump else self.kind, "hand" * self.is_hand]
        return f"{' '.join(filter(None, [*words, self.announced]))} by seat {self.declarer}"


def score_null(contract: Contract, tricks: int) -> Score:
    """A null has a fixed value, and is won by taking no trick."""
    value = NULL_VALUES[contract.is_hand, bool(contract.announced)]
    return Score(-2 * value, f"-2 × {value}").because("took_a_trick") if tricks else Score(value)


def trumps_of(contract: Contract) -> Cards:
    """The trumps of a suit game or a grand, from the top."""
    suit = [f"{rank}{contract.trump}" for rank in "ATKQ987"] if contract.trump else []
    return JACKS + parse_cards(suit)


def matadors(is_held: Iterable[bool]) -> int:
    """The run of trumps from the top that the declarer has, or else lacks.

    "With 2" is 2, and "without 2" is -2.
    """
    trumps = iter(is_held)
    has_the_top = next(trumps)
    run = 1 + len([*takewhile(lambda each: each == has_the_top, trumps)])
    return run if has_the_top else -run


def score_game(contract: Contract, matadors: int, points: int, tricks: int) -> Score:
    """The declarer's score in a suit game or a grand. `points` include the skat."""
    announced = ANNOUNCEMENTS.index(contract.announced)
    # Ruling: schneider and schwarz count whichever side suffers them, and always if announced.
    is_schwarz = tricks in (0, TRICKS) or announced >= 2
    is_schneider = max(points, ALL_POINTS - points) >= SCHNEIDER or announced >= 1
    multiplier = abs(matadors) + 1 + contract.is_hand + is_schneider + is_schwarz + announced
    base = BASE_VALUES[contract.kind]

    is_won = tricks == TRICKS if announced >= 2 else points >= (SCHNEIDER if announced else TO_WIN)
    why, worth = "with" if matadors > 0 else "without", multiplier * base
    if worth < contract.bid:
        why, is_won, multiplier = "overbid", False, -(-contract.bid // base)
    score = Score(multiplier * base, f"{multiplier} × {base}")
    score = score if is_won else Score(-2 * score.points, f"-2 × {score.working}")
    return score.because(why, points=points, matadors=abs(matadors), worth=worth, bid=contract.bid)
