"""Card-game rules as immutable values: `Game.apply(action) -> Game`."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickrules.core.actions import Action
from trickrules.core.cards import PACK_52, PACK_54, Card, Cards, CardsLike, Rank, Suit, parse_cards
from trickrules.core.custom_cards import CustomCard, CustomSuit
from trickrules.core.events import Acted, Event, GameEnded, PublicEvent
from trickrules.core.game import Game
from trickrules.core.rule_modules import rule_module
from trickrules.core.rules import MatchRules, Rules
from trickrules.core.sampling import sample_zones
from trickrules.core.sheet import ScoreRow
from trickrules.core.shuffle import Decks
from trickrules.core.view import View
from trickrules.core.zones import EVERYONE, Audience, Zone, ZoneView
from trickrules.errors import (
    BotError,
    CardError,
    IllegalActionError,
    RecordError,
    Refusal,
    SetupError,
    TrickRulesError,
)
from trickrules.loading.registry import available_games, find_rules, new_game

# Playing needs none of the rest, so each is imported when it is first used.
if TYPE_CHECKING:
    from trickrules.data import Json, to_data
    from trickrules.loading.records import dumps, load, load_table, loads, loads_table, save
    from trickrules.messages import rules_text, say
    from trickrules.positions import set_up
    from trickrules.scenes import Scene
    from trickrules.svg import to_svg
    from trickrules.table import Table
else:
    _LATER = {
        "data": ("Json", "to_data"),
        "loading.records": ("dumps", "load", "load_table", "loads", "loads_table", "save"),
        "messages": ("rules_text", "say"),
        "positions": ("set_up",),
        "scenes": ("Scene",),
        "svg": ("to_svg",),
        "table": ("Table",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(import_module(f"trickrules.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'trickrules' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "EVERYONE",
    "PACK_52",
    "PACK_54",
    "Acted",
    "Action",
    "Audience",
    "BotError",
    "Card",
    "CardError",
    "Cards",
    "CardsLike",
    "CustomCard",
    "CustomSuit",
    "Decks",
    "Event",
    "Game",
    "GameEnded",
    "IllegalActionError",
    "Json",
    "MatchRules",
    "PublicEvent",
    "Rank",
    "RecordError",
    "Refusal",
    "Rules",
    "Scene",
    "ScoreRow",
    "SetupError",
    "Suit",
    "Table",
    "TrickRulesError",
    "View",
    "Zone",
    "ZoneView",
    "available_games",
    "dumps",
    "find_rules",
    "load",
    "load_table",
    "loads",
    "loads_table",
    "new_game",
    "parse_cards",
    "rule_module",
    "rules_text",
    "sample_zones",
    "save",
    "say",
    "set_up",
    "to_data",
    "to_svg",
]
