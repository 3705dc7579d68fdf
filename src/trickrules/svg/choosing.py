"""Which of a view's zones a picture is to show."""

from collections.abc import Sequence
from typing import cast

from trickrules._support.checks import is_list, is_whole
from trickrules._support.text import listing, quote
from trickrules.core.view import View
from trickrules.errors import SetupError
from trickrules.scenes import Area, Scene

RECAP = "recap"


def chosen(scene: Scene, wanted: object) -> tuple[Sequence[Area], Sequence[Area]]:
    """The areas and the recap to draw, in the view's order."""
    if wanted is None:
        return scene.areas, scene.recap
    choices = [wanted] if isinstance(wanted, str) or _is_pair(wanted) else wanted
    if not is_list(choices):
        raise SetupError(
            f"zones must be a list, as in ['trick', ('hand', 0)], not {quote(wanted)}."
        )
    places = {place for choice in choices for place in _places(scene.view, choice)}
    areas = [area for place, area in enumerate(scene.areas) if place in places]
    return areas, scene.recap if RECAP in choices else ()


def _is_pair(value: object) -> bool:
    return (
        is_list(value)
        and len(value) == 2
        and isinstance(value[0], str)
        and (value[1] is None or is_whole(value[1]))
    )


def _places(view: View, choice: object) -> list[int]:
    """Where the zones that a choice means lie among the view's."""
    if isinstance(choice, str):
        places = [place for place, zone in enumerate(view.zones) if zone.name == choice]
        if places or choice == RECAP:
            return places
        names = dict.fromkeys([*(zone.name for zone in view.zones), RECAP])
        raise SetupError(f"There is no zone {quote(choice)}. Choose {listing(map(quote, names))}.")
    if is_list(choice) and _is_pair(choice):
        return [view.zones.index(view.zone(*cast("tuple[str, int | None]", choice)))]
    raise SetupError(f"Give a zone as 'trick' or as ('hand', 0), not as {quote(choice)}.")
