"""Games by name: the built-in ones, and plug-ins in the entry-point group `trickrules.games`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules.core.cards import CardsLike
from trickrules.core.game import Game
from trickrules.core.rules import Rules
from trickrules.errors import SetupError
from trickrules.options import configure

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_OURS = "trickrules:"
# A plug-in may have had one of these names first, and then keeps it. So each is also called
# `trickrules:NAME`, and is saved as that.
_CLASSICS = ("bridge", "euchre", "hearts", "napoleon", "schnapsen", "skat", "spades", "tarot")
_FIRST_GAMES = {"pickle": "Pickle", "highlow-cross": "HighLowCross"}
# No plug-in can take these names, so they need no search for plug-ins, which is slow.
_RESERVED = _FIRST_GAMES | {_OURS + name: name.title() for name in _CLASSICS}

games_in_files: dict[str, type[Rules]] = {}  # Those that a person has named.


def available_games() -> tuple[str, ...]:
    """The names of the installed games, in alphabetical order. It imports none of them."""
    classics = (name for name in _CLASSICS if not _installed_as(name))
    plug_ins = (entry.name for entry in _plug_ins())
    return tuple(sorted({*_FIRST_GAMES, *classics, *plug_ins, *games_in_files}))


def find_rules(name: str) -> type[Rules]:
    """The rules class that is registered under a name. Case and punctuation do not matter.

    Raises:
        SetupError: There is no such game, its package is broken, or two packages claim the name.
    """
    found = []
    if isinstance(name, str) and len(name) <= MAX_TEXT:
        if name in games_in_files or name in _RESERVED:
            return games_in_files.get(name) or _built_in(name)
        alike, ours = [] if name.startswith(_OURS) else _installed_as(name), _built_in_like(name)
        exact = [entry for entry in alike if entry.name == name]
        found = exact if exact or ours in _FIRST_GAMES else alike
        if ours and not found:
            return _built_in(ours)
    if not found:
        raise SetupError(f"There is no game {quote(name)}. Choose {listing(available_games())}.")
    if len(found) > 1:
        packages = listing(sorted(entry.dist.name for entry in found if entry.dist), "and")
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
    name, ours = rules.__name__, _built_in_like(rules.__name__)
    if ours and _built_in(ours) is rules:
        return ours
    is_taken = _installed_as(name) or name in _CLASSICS or ours in _FIRST_GAMES
    return _claim_of(rules, _plug_ins()) or (f"{name} (unregistered)" if is_taken else name)


def saved_as(name: str, given: type[Rules] | None) -> type[Rules]:
    """The class of a record's game. If one is given, the name must be one that it has, or had."""
    if given is None:
        # Only the exact name will do: anything else may be the class name of a house rule. The
        # first games were once saved under those of their classes.
        if name in (*_RESERVED, *_CLASSICS, *_FIRST_GAMES.values()) or name in available_games():
            return find_rules(name)
        raise SetupError(
            f"game {quote(name)} is not installed. Choose {listing(available_games())}, "
            "or pass its class as rules=. To the command, give its file as the game."
        )
    # A class may have been registered or hidden, or its package removed, since the game was saved.
    claims = [entry for entry in _entries() if entry.name == name]
    is_namesake = not (claims or name in _RESERVED) and _squash(name) == _squash(given.__name__)
    if name_of(given) in (name, _OURS + name) or is_namesake or _claim_of(given, claims):
        return given
    raise SetupError(f"game is {quote(name)}, but the rules given are {name_of(given)!r}.")


def name_clash(name: str) -> str | None:
    """What to tell a person if both a plug-in and a built-in game have this name."""
    packages = {entry.dist.name for entry in _entries() if entry.name == name and entry.dist}
    if name in _RESERVED and packages - {"trickrules"}:
        return "A plug-in also has this name, and is hidden by the built-in game."
    if (ours := _built_in_like(name)) and ours not in _FIRST_GAMES and _installed_as(name):
        return f"A plug-in has this name. The built-in game is {ours}"
    return None


def _squash(name: str) -> str:
    """A name without its case and punctuation."""
    return re.sub(r"[\W_]", "", name.removeprefix(_OURS)).casefold()


def _built_in_like(name: str) -> str | None:
    return next((ours for ours in _RESERVED if _squash(ours) == _squash(name)), None)


def _built_in(name: str) -> type[Rules]:
    module = import_module(f"trickrules.games.{name.removeprefix(_OURS).replace('-', '_')}")
    return cast("type[Rules]", getattr(module, _RESERVED[name]))


@cache
def _entries() -> tuple[EntryPoint, ...]:
    from importlib.metadata import entry_points  # Slow to import.

    return tuple(entry_points(group="trickrules.games"))


def _plug_ins() -> list[EntryPoint]:
    return [e for e in _entries() if not (e.name in _RESERVED or e.name.startswith(_OURS))]


def _installed_as(name: str) -> list[EntryPoint]:
    return [entry for entry in _plug_ins() if _squash(entry.name) == _squash(name)]


def _claim_of(rules: type[Rules], entries: list[EntryPoint]) -> str | None:
    """Its name among these. Its own package comes first, so that few others are imported."""
    home = rules.__module__.partition(".")[0]
    for entry in sorted(entries, key=lambda entry: not entry.value.startswith(home)):
        with suppress(SetupError):
            if _load(entry) is rules:
                return entry.name
    return None


def _load(entry: EntryPoint) -> type[Rules]:
    game = f"The game {entry.name!r} of the package {entry.dist and entry.dist.name}"
    try:
        rules = entry.load()
    except (Exception, SystemExit) as error:
        raise SetupError(f"{game} failed to import: {error!r:.200}") from error
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError(f"{game} is not a subclass of trickrules.Rules.")
    return rules
