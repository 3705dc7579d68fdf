"""The play: what must be played, and who wins a trick."""

from collections.abc import Iterator, Sequence
from functools import cache

import attrs

from trickrules import PACK_52, Card, Cards, Rank, Suit
from trickrules.tricks import FOLLOW_SUIT, Ranking, Terms

JOKER, MIGHTY, QUEEN_OF_HEARTS = map(Card.parse, ("RJ", "AS", "QH"))
PACK = (*PACK_52, JOKER)
PICTURES = tuple(card for card in PACK_52 if card.rank >= Rank.TEN)
TWOS = tuple(card for card in PACK_52 if card.rank is Rank.TWO)
SAME_COLOUR = dict(zip(Suit, reversed(Suit), strict=True))


@attrs.frozen(kw_only=True, cache_hash=True)
class NapoleonRanking(Ranking):
    """Every card keeps its printed suit, but a few beat all the others."""

    jacks: Cards
    yoromeki: bool
    same_two: bool

    def following(self, led: Card) -> Cards:
        """A joker that is led calls for trumps."""
        return super().following(self.jacks[0] if led == JOKER else led)

    def honours(self, cards: Sequence[Card]) -> Iterator[tuple[Card, str]]:
        """The cards that would win this trick if they are in it, best first, each with why."""
        if self.yoromeki and MIGHTY in cards:
            yield QUEEN_OF_HEARTS, "yoromeki"
        yield MIGHTY, "mighty"
        if cards[0] == JOKER:
            yield JOKER, "joker_led"
        yield self.jacks[0], "jack_of_trumps"
        yield self.jacks[1], "other_jack"
        if self.same_two and len(cards) == 5 and len({card.suit for card in cards}) == 1:
            yield Card(Rank.TWO, cards[0].suit), "same_two"

    def winner(self, cards: Sequence[Card]) -> int:
        best = next((card for card, _ in self.honours(cards) if card in cards), None)
        return cards.index(best) if best else super().winner(cards)

    def reason(self, cards: Sequence[Card]) -> str:
        usual = "trump" if self.is_trump(cards[self.winner(cards)]) else "suit_led"
        return next((why for card, why in self.honours(cards) if card in cards), usual)

    def wild_cards(self) -> Cards:
        return (MIGHTY, JOKER, *self.jacks, *TWOS)


@cache
def terms(trump: Suit, yoromeki: bool) -> Terms:
    """The joker may always be played. A 2 has no power until the first trick is over."""
    ranking = NapoleonRanking(
        trump=trump,
        points=dict.fromkeys(PICTURES, 1),
        jacks=(Card(Rank.JACK, trump), Card(Rank.JACK, SAME_COLOUR[trump])),
        yoromeki=yoromeki,
        same_two=True,
    )
    later = Terms(ranking, duties=[FOLLOW_SUIT.exempting([JOKER])])
    return attrs.evolve(later, ranking=attrs.evolve(ranking, same_two=False), then=later)
