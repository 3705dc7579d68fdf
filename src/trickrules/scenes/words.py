"""A scene's words, from the table `[scene]` of each catalogue, and the facts that they read."""

from functools import cache, partial
from itertools import product
from typing import Any

from trickrules import Card, Rules, View
from trickrules._support.checks import is_list, is_whole
from trickrules._support.members import parts_of
from trickrules.core.custom_cards import look_of
from trickrules.core.rules import sides_of
from trickrules.messages.catalogues import TRICKS, LanguageLike, Package
from trickrules.messages.plain import facts_of, is_by_seat
from trickrules.messages.speaker import Names, say, speakers
from trickrules.messages.templates import AbsentError, UnsaidError
from trickrules.scenes.parts import Face
from trickrules.tricks import Contract, Details
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import Sides, declarer_of

Facts = dict[str, Any]


class Words:
    """The words of one game, for some names, in one language. What that lacks is in English."""

    def __init__(self, rules: Rules, names: Names | None, language: LanguageLike) -> None:
        self.say = partial(say, names=names, language=language, rules=rules)
        self._speakers = speakers(language, names, rules)
        self._packages = [*self._speakers[0].packages]  # The game's own come first.
        self.face = cache(self._face)  # A scene and its endings show the same cards.

    def entry(self, name: str, /, **facts: object) -> str:
        """An entry of `[scene]`, or nothing if a fact that it needs is not there."""
        return self.choice(name, "", facts)

    def choice(self, name: str, key: str, facts: object, package: Package | None = None) -> str:
        """Likewise for an entry of `[scene.NAME]`: that of one package, or of any."""
        packages = [package] if package else self._packages
        for speaker in self._speakers:
            try:
                text = speaker.language.entry(packages, "scene", name, key)
                return speaker.fill(text, facts, facts)
            except AbsentError:
                return ""
            except UnsaidError:
                continue
        return ""

    def every(self, name: str, facts: Facts) -> tuple[str, ...]:
        """Each entry of `[scene.NAME]` that has something to say, with the game's own last."""
        places = product(reversed(self._speakers), reversed(self._packages))
        tables = [c["scene"].get(name) for who, at in places for c in who.language.catalogues(at)]
        keys = dict.fromkeys(key for table in tables if isinstance(table, dict) for key in table)
        return tuple(filter(None, [self.choice(name, key, facts) for key in keys]))

    def of_class(self, name: str, value: Any, facts: object = None) -> str:
        """The entry of `[scene.NAME]` for a value's class, in that class's own package."""
        package = Package.of(kind := value.__class__)
        return self.choice(name, kind.__name__, facts or value, package) if package else ""

    def _face(self, card: Card) -> Face:
        corner, _, colour = look_of(card)
        name = self.entry("card", card=card, corner=corner)
        return Face(label=card.label, suit=card.suit, colour=colour, name=name)

    def faces_in(self, *values: object) -> dict[Card, Face]:
        return {card: self.face(card) for card in sorted({*parts_of(values, Card)})}

    def status(self, details: object, facts: Facts) -> str:
        """The plates say most of what the standard details do. Others are said whole by default."""
        own = self._packages[: None if type(details) is Details else self._packages.index(TRICKS)]
        if self._speakers[0].language.entry(own, "scene", "status") is not None:
            return self.choice("status", "", facts)
        return "" if details is None else self.say(details)


def sides_in(view: View[Any]) -> Sides:
    """Who plays with whom in this deal, as far as the viewer knows."""
    return (isinstance(view.details, Details) and view.details.sides) or sides_of(view.rules)


def side_of(view: View[Any], seat: int | None) -> tuple[int, ...]:
    return next((side for side in sides_in(view) if seat in side), ())


def table_facts(view: View[Any]) -> Facts:
    """The fields of the details, and a few things that follow from them."""
    details, target = view.details, getattr(view.rules, "target", None)
    facts = facts_of(details) | {"details": details, "rules": view.rules}
    facts["target"] = target if is_whole(target) else None
    facts["has"] = {name: any(each) for name, each in _by_seat(view, facts).items()}
    facts["is_before_play"] = view.turn is not None
    if isinstance(details, Details):
        declarer = facts["declarer"] = declarer_of(details.contract)
        facts["won_by_bidders"] = [
            won if bid else 0 for bid, won in zip(details.bids, details.tricks_won, strict=True)
        ]
        facts["declarers"] = _sums(view, facts, side_of(view, declarer))
        defenders = {*range(len(view.scores))} - {*side_of(view, declarer)}
        facts["defenders"] = _sums(view, facts, tuple(sorted(defenders)))
        if isinstance(promise := details.contract, Contract):
            facts["tricks_over"] = max(0, facts["declarers"]["tricks_won"] - promise.tricks) or None
        facts["is_before_play"] = details.phase not in ("play", "over")
        facts["is_first_trick"] = details.phase == "play" and not details.tricks
        facts["is_no_trump"] = declarer is not None and details.trump is None
    return facts


def seat_facts(view: View[Any], table: Facts, seat: int) -> Facts:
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
        facts["bid"] = bids[-1] if bids and table["declarer"] is None else None
    return facts


def _by_seat(view: View[Any], facts: Facts) -> Facts:
    return {name: fact for name, fact in facts.items() if is_by_seat(fact, len(view.scores))}


def _sums(view: View[Any], facts: Facts, side: tuple[int, ...]) -> Facts | None:
    lists = _by_seat(view, facts).items()
    sums = {name: sum([each[seat] or 0 for seat in side]) for name, each in lists}
    return sums | {"seats": side} if side else None
