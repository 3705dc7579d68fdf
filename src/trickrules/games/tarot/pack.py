"""The 78 cards, how they rank, and what they count."""

from trickrules import PACK_52, CustomCard, CustomSuit, Rank, Suit
from trickrules.tricks import Ranking

TRUMPS = CustomSuit("T", "trumps", symbol="★", colour="#5b2a86")
"""The suit of the 21 trumps."""

KNIGHTS = tuple(
    CustomCard(f"N{suit}", 12, suit, corner="N", name=f"knight of {suit.name.lower()}")
    for suit in Suit
)
TRUMP_CARDS = tuple(CustomCard(f"T{n}", n, TRUMPS, name=f"trump {n}") for n in range(1, 22))
EXCUSE = CustomCard("EX", name="Excuse", symbol="☆", colour=TRUMPS.colour)
PACK = tuple(sorted((*PACK_52, *KNIGHTS, *TRUMP_CARDS, EXCUSE)))

PETIT = TRUMP_CARDS[0]
BOUTS = (PETIT, TRUMP_CARDS[-1], EXCUSE)
KINGS = tuple(card for card in PACK_52 if card.rank is Rank.KING)

# Points are whole numbers, so these are in halves: a king counts 4½.
HALVES = (
    dict.fromkeys(PACK, 1)
    | {card: 3 for card in PACK_52 if card.rank is Rank.JACK}
    | dict.fromkeys(KNIGHTS, 5)
    | {card: 7 for card in PACK_52 if card.rank is Rank.QUEEN}
    | dict.fromkeys(KINGS + BOUTS, 9)
)

RANKING = Ranking(
    TRUMPS,
    order=["K", "Q", *KNIGHTS, "J", "10", "9", "8", "7", "6", "5", "4", "3", "2", "A"],
    excuses=[EXCUSE],
    points=HALVES,
    custom_cards=PACK,
)
