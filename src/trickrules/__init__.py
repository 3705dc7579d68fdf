"""Card-game rules as immutable values: `Game.apply(action) -> Game`."""

from trickrules.actions import Action
from trickrules.cards import PACK_52, PACK_54, Card, Cards, CardsLike, Rank, Suit, parse_cards
from trickrules.custom_cards import CustomCard, CustomSuit
from trickrules.data import Json, to_data
from trickrules.errors import (
    BotError,
    CardError,
    IllegalActionError,
    RecordError,
    Refusal,
    SetupError,
    TrickRulesError,
)
from trickrules.events import Acted, Event, GameEnded, PublicEvent
from trickrules.game import Game
from trickrules.positions import set_up
from trickrules.records import dumps, load, load_table, loads, loads_table, save
from trickrules.registry import available_games, find_rules, new_game
from trickrules.rules import MatchRules, Rules
from trickrules.sampling import sample_zones
from trickrules.saying import rules_text, say
from trickrules.scenes import Scene
from trickrules.sheet import ScoreRow
from trickrules.shuffle import Decks
from trickrules.svg import to_svg
from trickrules.table import Table
from trickrules.view import View
from trickrules.zones import EVERYONE, Audience, Zone, ZoneView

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
    "rules_text",
    "sample_zones",
    "save",
    "say",
    "set_up",
    "to_data",
    "to_svg",
]
