"""Hearts for three and for five. Low cards come out of the pack, so that it goes round."""

from trickrules import PACK_52, parse_cards
from trickrules.games.hearts import Hearts
from trickrules.tricks import Bidding


class HeartsForThree(Hearts):
    players, first_dealer = 3, 2
    pack = tuple(card for card in PACK_52 if card not in parse_cards("2D"))

    def after_deal(self, state: Bidding) -> Bidding:
        seats_to_the_left = (1, -1, 0)  # Left, right, and then no passing.
        return state.pass_cards(3, seats_to_the_left[state.deal.number % 3])


class HeartsForFive(Hearts):
    players, first_dealer = 5, 4
    pack = tuple(card for card in PACK_52 if card not in parse_cards("2C 2D"))

    def after_deal(self, state: Bidding) -> Bidding:
        seats_to_the_left = (1, -1, 2, -2, 0)
        return state.pass_cards(3, seats_to_the_left[state.deal.number % 5])
