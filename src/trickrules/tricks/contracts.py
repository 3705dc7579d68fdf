"""What an auction settles, and the sides that it makes."""

from typing import Any, Protocol, TypeAlias

import attrs

from trickrules import Card, SetupError, Suit
from trickrules._support.checks import is_whole
from trickrules._support.text import quote
from trickrules.core.events import Worded

Sides: TypeAlias = tuple[tuple[int, ...], ...]


def in_its_place(value: Any, field: Any, given: Any) -> None:
    """Refuse arguments in the wrong order, which would swap the trump with a number."""
    is_trump = field.name == "trump"
    if is_whole(given) == is_trump:
        wanted = "a suit or None" if is_trump else "a whole number"
        names = [each.alias for each in attrs.fields(type(value)) if not each.kw_only]
        advice = f"Write {type(value).__name__}({', '.join(names)})."
        raise SetupError(f"{field.name} must be {wanted}, not {quote(given)}. {advice}")


@attrs.frozen
class Contract(Worded):
    """One seat's promise that its side will take so many tricks. A game may subclass it.

    For a promise of anything else, or one that settles the sides, use an `Undertaking`.
    """

    declarer: int = attrs.field(validator=in_its_place)
    tricks: int = attrs.field(validator=in_its_place)
    trump: Suit | None = attrs.field(validator=in_its_place)

    def is_made_by(self, taken: int, points: int) -> bool:
        """Whether it is made, given the tricks that the side took and what the declarer scored."""
        return taken >= self.tricks


class _KnowsHolders(Protocol):
    def holders(self, card: Card) -> tuple[int, ...]: ...


@attrs.frozen
class Undertaking(Worded):
    """A contract that is made if its declarer scores more than 0. A game may subclass it.

    Attributes:
        declarer: The seat that won the auction. It is `None` if cards alone settle the sides.
        trump: The trump suit, or `None`.
        partners: Who plays with the declarer in this deal, against all the others. Each is a seat,
            or a card whose holder stays secret until it is seen. With `[]`, the declarer is alone.
            By default, the sides are those of the match.

    Examples:
        >>> from trickrules.tricks import CardPlay
        >>> called_ace = Undertaking(0, Suit.HEARTS, partners=[Card.parse("AS")])
        >>> called_ace.side(CardPlay.start(["2C", "3C", "AS", "4C"], leader=0))
        (0, 2)
    """

    # `Any` spares the usual game from testing for no declarer, and lets in a `CustomSuit`.
    declarer: int | Any = attrs.field(validator=attrs.validators.optional(in_its_place))
    trump: Suit | Any | None = attrs.field(default=None, validator=in_its_place)
    partners: tuple[int | Card, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(tuple[int | Card, ...]), kw_only=True
    )

    def side(self, play: _KnowsHolders) -> tuple[int, ...]:
        """The declarer and its `partners`, secret or not, in the order of their seats."""
        seats = {self.declarer} - {None}
        for partner in self.partners or ():
            seats.update(play.holders(partner) if isinstance(partner, Card) else [partner])
        return tuple(sorted(seats))


@attrs.frozen
class ThrownIn:
    """In place of a contract: the deal is not played or scored, and the next deck is dealt.

    Attributes:
        same_dealer: The same seat deals again. Otherwise the deal moves on.
    """

    same_dealer: bool = attrs.field(default=False, kw_only=True)


def declarer_of(contract: object) -> int | None:
    """The declarer of any game's contract, if it has one."""
    return contract.declarer if isinstance(contract, Contract | Undertaking) else None


def makes_sides(contract: object) -> bool:
    """Whether a contract gives its deal other sides than those of the match."""
    return isinstance(contract, Undertaking) and contract.partners is not None


def called_cards(contract: object) -> tuple[Card, ...]:
    """The cards whose holders are the declarer's secret partners."""
    partners = contract.partners if isinstance(contract, Undertaking) else None
    return tuple([each for each in partners or () if isinstance(each, Card)])


def against_the_rest(side: tuple[int, ...], players: int) -> Sides:
    """A side and all the other seats, with that of seat 0 first."""
    rest = tuple([seat for seat in range(players) if seat not in side])
    return tuple(sorted(filter(None, [side, rest])))
