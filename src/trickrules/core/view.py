"""All that one seat may know."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

import attrs

from trickrules._support.text import listing, quote
from trickrules._support.typing_aids import TypeVar
from trickrules.core.actions import Action
from trickrules.core.cards import spell
from trickrules.core.zones import ZoneView
from trickrules.errors import SetupError

if TYPE_CHECKING:
    from trickrules.core.rules import Rules

# The default lets a bare `View` or `Game` mean any game.
R_co = TypeVar("R_co", bound="Rules", covariant=True, default="Rules")
A = TypeVar("A", bound=Action)
D = TypeVar("D")
V = TypeVar("V")


@attrs.frozen(slots=False)  # It is quicker to make without slots.
class View(Generic[R_co]):
    """A game as one seat knows it: enough to draw the table or to choose an action.

    Get one from `Game.view`. Nothing hidden can be reached from it.

    Attributes:
        rules: The rule module, with its options.
        seat: Whose view it is; `None` for a spectator.
        step: How many actions have been taken.
        turn: The seat to act; `None` once the game is over.
        scores: The running totals, by seat.
        winners: The winning seats; empty until the end.
        zones: Where the cards of the current deal lie.
        recap: The last finished trick or round, face up.
    """

    rules: R_co
    seat: int | None
    step: int
    turn: int | None
    _legal_actions: tuple[Action, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    zones: tuple[ZoneView, ...]
    recap: tuple[ZoneView, ...]
    _details: object

    @property
    def legal_actions(self: View[Rules[object, A, object]]) -> tuple[A, ...]:
        """What this seat may do now; empty unless it is its turn."""
        return self._legal_actions  # type: ignore[return-value]

    @property
    def details(self: View[Rules[object, Action, D]]) -> D:
        """The game's own facts, such as the contract. They print as a status line."""
        return self._details  # type: ignore[return-value]

    def zone(self, name: str, owner: int | None = None) -> ZoneView:
        """The zone with this name and owner, as in `view.zone("hand", view.seat)`.

        Raises:
            SetupError: There is none.
        """
        for zone in self.zones:
            if zone.name == name and zone.owner == owner and not isinstance(owner, bool):
                return zone
        choices = listing((zone.name, zone.owner) for zone in self.zones)
        raise SetupError(f"There is no zone ({quote(name)}, {quote(owner)}). Choose {choices}.")

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """A few lines for Hypothesis, which would otherwise lay out every field of every zone."""
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        with printer.group(1, f"<View of {self.rules!r} for {whose}, at step {self.step}", ">"):
            for zone in self.zones:
                if zone.cards:
                    owner = "" if zone.owner is None else f" {zone.owner}"
                    printer.break_()
                    printer.text(f"{zone.name}{owner}: {spell(zone.cards)}")

    def _repr_svg_(self) -> str:
        from trickrules.svg import to_svg  # Only a notebook asks for this.

        return str(to_svg(self))


def require_view(view: V) -> V:
    """The view, or a `SetupError` for anything else, such as the game that it came from."""
    if not isinstance(view, View):
        raise SetupError(f"This takes a view, from game.view(seat), not {quote(view)}.")
    return view
