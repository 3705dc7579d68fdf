"""The duplicate scoring table, from the declarer's side."""

from typing import TypeAlias

from trickrules import Suit
from trickrules.games.bridge.auction import Contract

Parts: TypeAlias = list[tuple[str, int]]  # Each with its name.

GAME = 100  # The trick score that earns the bonus for a game.
PART_SCORE_BONUS = 50
# Each pair is not vulnerable, and then vulnerable.
GAME_BONUS = (300, 500)
SLAM_BONUS = {6: (500, 750), 7: (1000, 1500)}
OVERTRICK_DOUBLED = (100, 200)
UNDERTRICK = (50, 100)
UNDERTRICKS_DOUBLED = ((100, 200, 200, *[300] * 10), (200, *[300] * 12))


def score_made(contract: Contract, overtricks: int, is_vulnerable: bool) -> Parts:
    """The trick score, the overtricks, and the bonuses for a game, a slam and being doubled."""
    per_trick = 20 if contract.trump in (Suit.CLUBS, Suit.DIAMONDS) else 30
    tricks = (per_trick * contract.level + (0 if contract.trump else 10)) << contract.doubled
    per_overtrick = OVERTRICK_DOUBLED[is_vulnerable] * contract.doubled or per_trick
    game = GAME_BONUS[is_vulnerable] if tricks >= GAME else PART_SCORE_BONUS
    slam = SLAM_BONUS.get(contract.level, (0, 0))[is_vulnerable]
    return [
        ("tricks", tricks),
        ("overtricks", per_overtrick * overtricks),
        ("game" if tricks >= GAME else "part score", game),
        ("slam", slam),
        ("doubled", 50 * contract.doubled),
    ]


def score_failed(contract: Contract, undertricks: int, is_vulnerable: bool) -> Parts:
    """What each trick short costs. A redouble makes it twice what a double does."""
    if not contract.doubled:
        return [("undertricks", -UNDERTRICK[is_vulnerable] * undertricks)]
    costs = UNDERTRICKS_DOUBLED[is_vulnerable][:undertricks]
    return [("undertrick", -cost * contract.doubled) for cost in costs]
