"""Strategies that lay out a round of High & Low Cross from the values that it is to have."""

import attrs
from hypothesis import assume
from hypothesis import strategies as st

import trickrules as tr
from tests.properties.support import packs, print_briefly, rank
from trickrules.games.highlow_cross import HighLowCross

ARMS = range(4, 9)
TABLE = [HighLowCross(players=players, cards_each=1) for players in ARMS]
SOLO = [HighLowCross(players=1, cards_each=each) for each in ARMS]
MULTI = [HighLowCross(players=players, cards_each=each) for players in (2, 3, 4) for each in ARMS]
LAYOUTS = TABLE + SOLO + MULTI

# A place for a card is given as the values that the card may have.
JOKER, PLAIN = [0], range(1, 14)


def layout(rules):
    return "table" if rules.cards_each == 1 else "solo" if rules.players == 1 else "multi"


def layout_name(rules):
    return f"{layout(rules)}-{rules.players}x{rules.cards_each}"


def value(card):
    return ["joker", *"A23456789TJQK"].index(rank(card))


def above(c):
    return range(c + 1, 14)


def below(c):
    return range(1, c)


@attrs.frozen
class Round:
    """The cards of a round, and the rule book's sums of them."""

    rules: HighLowCross = attrs.field(repr=False)
    hands: list
    centre: list

    _repr_pretty_ = print_briefly

    @property
    def C(self):
        total = sum(map(value, self.centre))
        while total > 13:
            total -= 13
        return total

    @property
    def O(self):  # noqa: E743
        return [sum(map(value, hand)) for hand in self.hands]

    @property
    def T(self):
        return sum(self.O)

    def normal(self, seat):
        """A model of the normal score."""
        values, c = [value(card) for card in self.hands[seat]], self.C
        if len(values) > 1 and min(values) > c:
            return 4 * (c + sum(values))
        if len(values) > 1 and max(values) < c:
            return -4 * (c + sum(values))
        return sum(v + c for v in values if v > c) - sum(v + c for v in values if v < c)

    @property
    def deck(self):
        return [card for cards in (*self.hands, self.centre) for card in cards]

    def played(self):
        return match_of(self.rules, [self])

    def points(self):
        """What the library gives each seat."""
        return [*self.played().scores]


def match_of(rules, rounds):
    """The game after these rounds."""
    game = tr.Game.new(rules, seed=0, decks=[each.deck for each in rounds])
    for each in rounds:
        game = game.apply(f"pile {len(each.centre)}")
    return game


@st.composite
def rounds(draw, rules, centre, hands=None):
    """A round with these places in the `centre`, and in the `hands` of some seats, in order.

    A hand's other places take plain cards. The places with least choice are filled first.
    """
    rows = [(hands or {}).get(seat, []) for seat in range(rules.players)]
    rows = [[*row, *[PLAIN] * (rules.cards_each - len(row))] for row in rows] + [centre]
    places = [(allowed, row, n) for row, each in enumerate(rows) for n, allowed in enumerate(each)]
    pack, cards = [(value(card), card) for card in draw(packs)], [[*row] for row in rows]
    for allowed, row, n in sorted(places, key=lambda place: len(place[0])):
        found = next((each for each in pack if each[0] in allowed), None)
        assume(found)
        pack.remove(found)
        cards[row][n] = found[1]
    return Round(rules, cards[:-1], cards[-1])


@st.composite
def centres(draw, worth):
    """The places of a centre with no joker whose value is `worth`."""
    values = draw(st.lists(st.sampled_from(PLAIN), max_size=4, unique=True))
    return [[v] for v in [*values, (worth - sum(values) - 1) % 13 + 1]]


def joker_centres(jokers):
    """A centre of each size that holds so many jokers, which lie now first and now last."""
    for size in range(max(jokers, 1), 6):
        places = [JOKER] * jokers + [PLAIN] * (size - jokers)
        yield places if size % 2 else places[::-1]


@st.composite
def crosses(draw, rules, *places):
    """The places of a hand that has these among plain ones, anywhere."""
    hand = [PLAIN] * (rules.cards_each - len(places))
    for place in places:
        hand.insert(draw(st.integers(0, len(hand))), place)
    return hand


@st.composite
def any_rounds(draw, rules):
    """Any round, in which jokers are far more common than in a real one."""
    dealt = rules.players * rules.cards_each
    places = [PLAIN] * (dealt + draw(st.integers(1, 5)))
    for _ in range(draw(st.integers(0, 2))):
        places[draw(st.integers(0, dealt - 1) | st.integers(dealt, len(places) - 1))] = JOKER
    hands = [places[top : top + rules.cards_each] for top in range(0, dealt, rules.cards_each)]
    return draw(rounds(rules, places[dealt:], dict(enumerate(hands))))
