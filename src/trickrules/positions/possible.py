"""Refuse counts that no match could have, such as 25 bags.

Earlier releases took them and saved them, so a record is not held to these checks.
"""

from __future__ import annotations

from typing import Any

from trickrules.core.game import Game
from trickrules.errors import SetupError
from trickrules.positions.position import Position
from trickrules.tricks import Deal
from trickrules.tricks.rule_book import AnyRuleBook

_MAY_CHANGE_THE_COUNTS = ("advance", "after_", "score_")  # How the names of such methods start.


def require_possible_counts(position: Position, rules: AnyRuleBook) -> None:
    """Raise `SetupError` if the rules know that its carry or its bonus cannot be."""
    if _knows_its_counts(rules):
        bonus = position.bonus or (0,) * rules.players
        deal = Deal(
            position.deal, position.dealer, (), position.scores, None,
            bonus=bonus, carried=position.carry,
        )  # fmt: skip
        rules.check_position(deal)


def _knows_its_counts(rules: AnyRuleBook) -> bool:
    """Not if a user's class scores or awards in its own way, and inherits `check_position`."""
    for cls in type(rules).__mro__:
        if "check_position" in vars(cls):
            break
        is_users = not cls.__module__.startswith("trickrules.")
        if is_users and any(name.startswith(_MAY_CHANGE_THE_COUNTS) for name in vars(cls)):
            return False
    return True


def require_possible_declarations(position: Position, game: Game[Any]) -> None:
    """Raise `SetupError` if a seat would have lost card points since a declaration."""
    for declared in position.declared:
        play = game.state.play
        if any(points < 0 for _, points in play.terms.ranking.points):
            return
        for seat, (then, now) in enumerate(zip(declared.points, play.points, strict=False)):
            if not 0 <= then <= now:
                raise SetupError(
                    f"declared: seat {seat} has {now} points now, so it cannot have had {then}."
                )
