"""The check that a finished trick can still be seen."""

from __future__ import annotations

from collections import Counter

from trickrules import Card, Cards, Game, Rules, Zone
from trickrules.cards import spell
from trickrules.rules import _overrides
from trickrules.testing.chance import is_new_deal
from trickrules.testing.replay import require
from trickrules.testing.table import card_play_of, gathered_trick, known_to, zones_of
from trickrules.tricks import TrickGame


def last_trick_is_shown(game: Game) -> None:
    """A trick that has just been gathered is in the recap, or still lies face up."""
    if not (trick := gathered_trick(game)):
        return
    shown = Counter(card for zone in game.rules.recap(game.state) for card in zone.cards)
    require(
        Counter(trick) <= shown or not _needs_recap(trick, game),
        f"The trick [{spell(trick)}] is gathered, but the recap does not show it. Keep the last "
        "trick in the state, into the next deal too, and give its `zone()` from `recap`.",
    )
    if (zone := _in_recap(trick, game)) and (won := winner_of(trick, game)):
        require(
            zone.owner in (None, won[0]),
            f"The recap gives [{spell(trick)}] to seat {zone.owner}, but seat {won[0]} took it.",
        )


def _needs_recap(trick: Cards, game: Game) -> bool:
    if isinstance(game.rules, TrickGame):
        return True
    # A game with no events has only what `Rules` requires, and makes no claim to tell a story.
    if not _overrides(game.rules, Rules.events):
        return False
    return is_new_deal(game) or not known_to(None, zones_of(game)).issuperset(trick)


def winner_of(trick: Cards, game: Game) -> tuple[int, Card] | None:
    """Who took the trick just gathered and with which card, by the state or else by the recap."""
    play = card_play_of(game)
    is_in_state = play and play.finished and play.finished[-1].cards == trick
    zone = play.finished[-1].zone() if play and is_in_state else _in_recap(trick, game)
    if zone is None or zone.owner is None or zone.owner not in zone.played_by:
        return None
    return zone.owner, trick[zone.played_by.index(zone.owner)]


def _in_recap(trick: Cards, game: Game) -> Zone | None:
    zones = game.rules.recap(game.state)
    return next((zone for zone in zones if zone.name == "trick" and zone.cards == trick), None)
