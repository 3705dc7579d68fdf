"""What Hearts tells its players beyond the standard details and events."""

import attrs

from trickrules import tricks

DIRECTIONS = ("nowhere", "left", "across", "right")  # By how many seats to the left that is.


@attrs.frozen(kw_only=True)
class Details(tricks.Details[None]):
    """The standard details, with the `direction` of this deal's pass, and if it `is_passing`."""

    direction: str
    is_passing: bool


@attrs.frozen
class DealScored(tricks.DealScored):
    """The standard event, with each seat's points as positive `penalties`."""

    penalties: tuple[int, ...]
