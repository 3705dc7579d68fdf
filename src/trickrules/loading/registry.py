"""Games by name, found through the entry-point group `trickrules.games`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules.core.cards import CardsLike
from trickrules.core.game import Game
from trickrules.core.rules import Rules
from trickrules.errors import SetupError
from trickrules.options import configure

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


# A plug-in may have had one of these names first, and then keeps it. So each is also called
# `trickrules:NAME`, which no plug-in can take, and is saved as that.
_CLASSICS = ("bridge", "euchre", "hearts", "napoleon", "schnapsen", "skat", "spades", "tarot")
_OURS = "trickrules:"
_GROUP = "trickrules.games"
# These two are entry points as well. They are listed for a copy that has no package metadata, where
# 0.1.0 saved them under the names of their classes.
_FIRST_GAMES = {
    "pickle": "trickrules.games.pickle:Pickle",
    "highlow-cross": "trickrules.games.highlow_cross:HighLowCross",
}

_added: dict[str, type[Rules]] = {}  # The games in files that a person has named.


def available_games() -> tuple[str, ...]:
    """The names of the installed games, in alphabetical order. It imports none of them."""
    ours = (name for name in _CLASSICS if not _installed_as(name))
    return tuple(sorted({*(entry.name for entry in _entries()), *ours, *_added}))


def find_rules(name: str) -> type[Rules]:
    """The rules class that is registered under a name. Case and punctuation do not matter.

    Raises:
        SetupError: There is no such game, its package is broken, or two packages claim the name.
    """
    found = []
    if isinstance(name, str) and len(name) <= MAX_TEXT:
        if name in _added:
            return _added[name]
        alike = [] if name.startswith(_OURS) else _installed_as(name)
        found = [entry for entry in alike if entry.name == name] or alike
        if not found and (classic := squash(name.removeprefix(_OURS))) in _CLASSICS:
            return _classic(classic)
    if not found:
        raise SetupError(f"There is no game {quote(name)}. Choose {listing(available_games())}.")
    if len(found) > 1:
        packages = listing(sorted(map(_package, found)), "and")
        raise SetupError(f"The packages {packages} each have a game {name!r}: uninstall one.")
    return _load(found[0])


def new_game(
    name: str, /, *, seed: int | None = None, decks: Sequence[CardsLike] = (), **options: object
) -> Game:
    """A new match of a registered game, as in `new_game("pickle", players=3, seed=7)`.

    `seed` and `decks` are as for `Game.new`.

    Raises:
        SetupError: The name, an option, the seed or a deck is not valid.

    Examples:
        >>> print(*new_game("pickle", players=3, seed=7).legal_actions[:3], sep=", ")
        pass, bid 3 C, bid 3 D
    """
    return Game.new(configure(find_rules(name), options), seed=seed, decks=decks)


@lru_cache(maxsize=256)
def name_of(rules: type[Rules]) -> str:
    """The name registered for this exact class, or else one that no registered game has."""
    if (name := rules.__name__.lower()) in _CLASSICS and rules is _classic(name):
        return _OURS + name
    home = rules.__module__.partition(".")[0]
    # The class's own package comes first, so that usually no other plug-in is imported.
    for entry in sorted(_entries(), key=lambda entry: not entry.value.startswith(home)):
        with suppress(SetupError):
            if _load(entry) is rules:
                return entry.name
    taken = _installed_as(rules.__name__) or rules.__name__ in _CLASSICS
    return f"{rules.__name__} (unregistered)" if taken else rules.__name__


def add_game(rules: type[Rules]) -> str:
    """Let this process find a class under the name that its records have, and give that name."""
    _added[name_of(rules)] = rules
    return name_of(rules)


def remove_added_games() -> None:
    _added.clear()


def squash(name: str) -> str:
    """A name without its case and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def _is_known(name: str) -> bool:
    """Whether a game is saved under exactly this name, or once was."""
    classes = [value.partition(":")[2] for value in _FIRST_GAMES.values()]
    return name in (*available_games(), *classes) or name.removeprefix(_OURS) in _CLASSICS


def _may_name(name: str, rules: type[Rules]) -> bool:
    """Whether a record with this name may be a game of this class."""
    if name_of(rules) in (name, _OURS + name):
        return True
    # A class may have been registered, or its package removed, since the game was saved.
    is_installed = any(entry.name == name for entry in _entries())
    return not is_installed and squash(name) == squash(rules.__name__)


def _installed_as(name: str) -> list[EntryPoint]:
    return [entry for entry in _entries() if squash(entry.name) == squash(name)]


def _classic(name: str) -> type[Rules]:
    rules: type[Rules] = getattr(import_module(f"trickrules.games.{name}"), name.capitalize())
    return rules


@cache
def _entries() -> tuple[EntryPoint, ...]:
    # Slow to import, and `Game.new` never needs it.
    from importlib.metadata import EntryPoint, entry_points

    entries = [entry for entry in entry_points(group=_GROUP) if not entry.name.startswith(_OURS)]
    missing = _FIRST_GAMES.items() - {(entry.name, entry.value) for entry in entries}
    return (*entries, *(EntryPoint(name, value, _GROUP) for name, value in sorted(missing)))


def _load(entry: EntryPoint) -> type[Rules]:
    game = f"The game {entry.name!r} of the package {_package(entry)}"
    try:
        rules = entry.load()
    except (Exception, SystemExit) as error:
        raise SetupError(f"{game} failed to import: {error!r:.200}") from error
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError(f"{game} is not a subclass of trickrules.Rules.")
    return rules


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.value.partition(".")[0]
