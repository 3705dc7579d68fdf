"""What the templates of a scene may read: the facts of the whole table, and of one seat."""

from __future__ import annotations

from typing import Any

import attrs

from trickrules._support.checks import is_list, is_whole
from trickrules.core.rules import sides_of
from trickrules.core.view import View
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import Sides, declarer_of
from trickrules.tricks.details import Details


def sides_in(view: View[Any]) -> Sides:
    """Who plays with whom in this deal, as far as the viewer knows."""
    return (isinstance(view.details, Details) and view.details.sides) or sides_of(view.rules)


def side_of(view: View[Any], seat: int | None) -> tuple[int, ...]:
    return next((side for side in sides_in(view) if seat in side), ())


def table_facts(view: View[Any]) -> dict[str, Any]:
    """The fields of the details, and a few things that follow from them."""
    details, target = view.details, getattr(view.rules, "target", None)
    fields = attrs.fields(type(details)) if attrs.has(type(details)) else ()
    facts = {each.name: getattr(details, each.name) for each in fields if each.name[0] != "_"}
    facts |= {
        "details": details,
        "rules": view.rules,
        "target": target if is_whole(target) else None,
    }
    facts["has"] = {name: any(each) for name, each in _by_seat(view, facts).items()}
    facts["is_before_play"] = view.turn is not None
    if isinstance(details, Details):
        declarer = facts["declarer"] = declarer_of(details.contract)
        facts["won_by_bidders"] = [
            won if bid else 0 for bid, won in zip(details.bids, details.tricks_won, strict=True)
        ]
        facts["declarers"] = _sums(view, facts, side_of(view, declarer))
        facts["is_before_play"] = details.phase not in ("play", "over")
        facts["is_first_trick"] = details.phase == "play" and not details.tricks
        facts["is_no_trump"] = declarer is not None and details.trump is None
    return facts


def seat_facts(view: View[Any], table: dict[str, Any], seat: int) -> dict[str, Any]:
    """The same, but a list with a number for each seat gives only this seat's."""
    facts = table | {name: each[seat] for name, each in _by_seat(view, table).items()}
    facts |= {"seat": seat, "side": _sums(view, table, side_of(view, seat))}
    facts["is"] = {
        name: seat in each if is_list(each) else is_whole(each) and each == seat
        for name, each in table.items()
    }
    if isinstance(details := view.details, Details):
        facts["plays"] = not table["is_before_play"] and seat not in details.sitting_out
        facts["with_bonus"] = facts["points"] + facts["bonus"]
        facts["has_tricks"] = facts["tricks_won"] > 0
        calls = [each.call for each in details.auction if each.seat == seat]
        bid = details.bids[seat]
        bids = [call for call in calls if bid is not None and tricks_bid(call) == bid]
        facts["bid"] = bids[0] if bids and table["declarer"] is None else None
    return facts


def _by_seat(view: View[Any], facts: dict[str, Any]) -> dict[str, Any]:
    def has_one_a_seat(fact: Any) -> bool:
        is_right_size = is_list(fact) and len(fact) == len(view.scores)
        return is_right_size and all(each is None or is_whole(each) for each in fact)

    return {name: fact for name, fact in facts.items() if has_one_a_seat(fact)}


def _sums(view: View[Any], facts: dict[str, Any], side: tuple[int, ...]) -> dict[str, Any] | None:
    lists = _by_seat(view, facts).items()
    sums = {name: sum([each[seat] or 0 for seat in side]) for name, each in lists}
    return sums | {"seats": side} if side else None
