"""The declarations that were made before an ending."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules._support.text import listing, quote
from trickrules.core.actions import Vocabulary
from trickrules.core.game import Game
from trickrules.errors import SetupError
from trickrules.positions.position import Declared, Position
from trickrules.tricks import Called, Playing, course
from trickrules.tricks.card_play import at_a_lead
from trickrules.tricks.rule_book import AnyRuleBook


def spelt_out(declared: tuple[Declared, ...], match: Game[Any]) -> tuple[Declared, ...]:
    """The declarations with the game's own texts."""
    return tuple(
        Declared(each.seat, str(_call_of(each, match.rules)), each.points) for each in declared
    )


def _call_of(declared: Declared, rules: AnyRuleBook) -> Any:
    if call := Vocabulary(rules.all_declarations).find(declared.call):
        return call
    known = listing(rules.all_declarations, "and") or "none"
    raise SetupError(f"declared: {quote(declared.call)} is no declaration. This game has {known}.")


def with_declarations(state: Playing[Any], position: Position, rules: AnyRuleBook) -> Playing[Any]:
    """The state with the position's declarations in its auction, and what they did to the contract.

    Each is made again with the cards that are left. Any cards that it shows or moves stay as the
    position has them, and so does the bonus.
    """
    deal, play = state.deal, state.play
    for declared in position.declared:
        call = _call_of(declared, rules)
        then = attrs.evolve(play.tally, points=declared.points or play.points)
        deal = attrs.evolve(deal, auction=(*deal.auction, Called(declared.seat, call)))
        before = Playing(deal, at_a_lead(play.hands, declared.seat, play.terms, then))
        try:
            after = rules.after_declaration(before, call)
        except SetupError as error:
            raise SetupError(f"declared, '{call}': {error} Give a meld as bonus.") from None
        if after.deal.bonus != deal.bonus and position.bonus is None:
            raise SetupError(f"declared, '{call}': it earns points, so give each seat's bonus.")
        deal = attrs.evolve(deal, contract=after.deal.contract)
    return course.on_new_terms(rules, Playing(deal, play))


def require_no_more_draws(state: Playing[Any], rules: AnyRuleBook) -> None:
    """For a position with short hands, which it can have only once the drawing has stopped."""
    if rules.after_trick(state).play.hands != state.play.hands:
        raise SetupError("The hands are too short, since none of declared stops the drawing.")


def require_possible_points(position: Position, game: Game[Any]) -> None:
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
