"""Hearts for three and for five. Low cards come out of the pack, so that it goes round."""

from trickrules import PACK_52, parse_cards, rule_module
from trickrules.games.hearts import Hearts


@rule_module
class HeartsForThree(Hearts):
    players = 3
    pack = tuple(card for card in PACK_52 if card not in parse_cards("2D"))


@rule_module
class HeartsForFive(Hearts):
    players = 5
    pack = tuple(card for card in PACK_52 if card not in parse_cards("2C 2D"))
