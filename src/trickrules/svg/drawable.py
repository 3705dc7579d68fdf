"""What the picture needs of a view. A view draws itself, so this package cannot import it."""

from typing import Protocol

from trickrules.zones import ZoneView


class _Seated(Protocol):
    @property
    def players(self) -> int: ...


class Drawable(Protocol):
    """A `View`, as far as the picture reads it."""

    @property
    def rules(self) -> _Seated: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def zones(self) -> tuple[ZoneView, ...]: ...
    @property
    def recap(self) -> tuple[ZoneView, ...]: ...
    @property
    def details(self) -> object: ...
