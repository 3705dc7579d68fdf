"""What Hearts tells its players beyond the standard details and events."""

import attrs

from trickrules import tricks


def direction_of(offset: int, players: int) -> str:
    """Where a pass of so many seats to the left goes, by the shorter way round the table."""
    if not offset:
        return "nowhere"
    if 2 * offset == players:
        return "across"
    seats, way = min((offset, "left"), (players - offset, "right"))
    return way if seats == 1 else f"{seats} {way}"


@attrs.frozen(kw_only=True)
class Details(tricks.Details[None]):
    """The standard details, with the `direction` of this deal's pass, and if it `is_passing`."""

    direction: str
    is_passing: bool


@attrs.frozen
class DealScored(tricks.DealScored):
    """The standard event, with each seat's points as positive `penalties`."""

    penalties: tuple[int, ...]
