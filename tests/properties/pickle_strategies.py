"""Strategies that build Pickle's positions directly, however seldom play would lead to them."""

from itertools import combinations_with_replacement, product

import attrs
from hypothesis import assume
from hypothesis import strategies as st

import trickrules as tr
from tests.properties import pickle_model as model
from tests.properties.support import (
    JOKERS,
    PACK_54,
    SUITS,
    after,
    details,
    dice,
    hand,
    legal,
    of_suit,
    packs,
    plays,
    print_briefly,
    rank,
    seats_from,
    seeds,
    suit,
    without,
)
from trickrules.games.pickle import Pickle

# The options.

SEATINGS = [(2, False), (3, False), (4, False), (4, True), (5, False)]
FLAGS = ("jump_bids", "no_trump", "dealer_must_bid", "high_bid_overtricks")


def _table(seating, flags):
    players, partners = seating
    return Pickle(players=players, partners=partners, **dict(zip(FLAGS, flags, strict=True)))


AUCTION_TABLES = [
    _table(seating, [*flags, False])
    for seating, flags in product(SEATINGS, product([False, True], repeat=3))
]

# Pairwise testing: in these ten, each value of a flag meets each seating, and each value of every
# other flag. A seating has one table with the flags marked x, and one with the others.
TABLES = [
    _table(seating, [mark == chosen for mark in marks])
    for seating, marks in zip(SEATINGS, [".x..", "x.x.", ".x..", "xx.x", "xxx."], strict=True)
    for chosen in "x."
]


def table_name(table):
    return "-".join([str(table.players), *(n for n in ("partners", *FLAGS) if getattr(table, n))])


def seats(rules):
    return st.integers(0, rules.players - 1)


def trumps(rules):
    return st.sampled_from(model.trumps(rules))


@st.composite
def totals(draw, rules, below):
    """A total for each seat. Partners have the same."""
    drawn = [draw(st.integers(0, below - 1)) for _ in range(rules.players)]
    return drawn[:2] * 2 if rules.partners else drawn


@st.composite
def agreements(draw, table, targets=st.integers(1, 10**9)):  # noqa: B008
    """A table's rules, with any target, first dealer and start scores."""
    target = draw(targets)
    dealer, scores = draw(seats(table)), draw(totals(table, below=target))
    return attrs.evolve(table, target=target, first_dealer=dealer, start_scores=scores)


# The deal and the auction.


def deck_for(hands, dealer):
    """The top of a deck that deals each seat these ten cards."""
    return [hands[seat][n] for n in range(10) for seat in seats_from(dealer + 1, len(hands))]


def new_games(table):
    return st.builds(tr.Game.new, agreements(table), seed=seeds)


def lone_bid(rules, dealer, declarer, bid, trump):
    """An auction in which all but one pass."""
    order = seats_from(dealer + 1, rules.players)
    return [f"bid {bid} {trump}" if seat == declarer else "pass" for seat in order]


@st.composite
def auctions(draw, rules, spoken, standing):
    """So many calls, of which the highest bid is `standing`. For `None`, all are passes."""
    calls = ["pass"] * spoken
    if standing:
        most = min(spoken, standing - model.MINIMUM_BID[rules.players] + 1)
        bidders = draw(st.permutations(range(spoken)))[draw(st.integers(0, most - 1)) : most]
        for below, place in enumerate(sorted(bidders, reverse=True)):
            calls[place] = f"bid {standing - below} {draw(trumps(rules))}"
    return calls


def every_bid(rules):
    return range(model.MINIMUM_BID[rules.players], 11)


def every_auction(data, rules, standing_bids):
    """An unfinished auction for each seat to speak, with each of these bids standing."""
    for spoken, standing in product(range(rules.players), standing_bids):
        if spoken or not standing:
            yield standing, data.draw(auctions(rules, spoken, standing))


# The play.


@attrs.frozen
class FirstTrick:
    """A deal that is made to allow these `cards` as its first trick, or the start of it."""

    rules: Pickle = attrs.field(repr=False)
    bid: int
    trump: str
    cards: list
    leader: int
    hands: list = attrs.field(repr=False)  # From the leader round.

    _repr_pretty_ = print_briefly

    @property
    def next_hand(self):
        return set(self.hands[len(self.cards)])

    def seat_of(self, card):
        return (self.leader + self.cards.index(card)) % self.rules.players

    def played(self):
        rules, dealer = self.rules, self.rules.first_dealer
        deck = deck_for(self.hands, dealer - self.leader)
        calls = lone_bid(rules, dealer, self.leader, self.bid, self.trump)
        return after(tr.Game.new(rules, seed=0, decks=[deck]), calls + plays(self.cards))


@st.composite
def first_tricks(draw, rules, trump, cards, next_holds=()):
    """Whoever does not follow has none of the suit led. The next seat has only those named."""
    hands = [[card] for card in cards] + [[*next_holds]] + [[] for _ in range(rules.players)]
    hands, led = hands[: rules.players], cards and suit(cards[0])
    leader, rng = draw(seats(rules)), draw(dice)
    rest = without(rng.sample(PACK_54, 54), [*cards, *next_holds])
    short = [place for place, card in enumerate(cards) if suit(card) != led] + [len(cards)]
    for place in sorted(range(rules.players), key=lambda place: place not in short):
        allowed = without(rest, of_suit(led, rest)) if place in short else rest
        hands[place] += allowed[: 10 - len(hands[place])]
        rest = without(rest, hands[place])
    return FirstTrick(rules, rng.choice(every_bid(rules)), trump, [*cards], leader, hands)


@st.composite
def tricks_with(draw, rules, cards, others, lead=None):
    """A whole trick: `cards` in this order, among some of the `others`, and after any `lead`."""
    rng, first = draw(dice), [lead] if lead else []
    trick = rng.sample(without(others, [*first, *cards]), rules.players - len(first) - len(cards))
    for place, card in zip(
        sorted(rng.sample(range(len(trick) + len(cards)), len(cards))), cards, strict=True
    ):
        trick.insert(place, card)
    return first + trick


def lower_than(card):
    return [other for other in PACK_54 if model.height(other) < model.height(card)]


def random_deal(game, rng):
    """The game after one more played deal, in which every move is made at random."""
    cards_left = 10 * game.rules.players
    while cards_left:
        action = rng.choice(sorted(legal(game)))
        game, cards_left = game.apply(action), cards_left - action.startswith("play")
    return game


# The score, and the end of a match.


@attrs.frozen
class Ending:
    """A deal in which each seat `captured` these cards, with the totals from `before` it."""

    rules: Pickle = attrs.field(repr=False)
    dealer: int
    declarer: int
    bid: int
    trump: str
    captured: list = attrs.field(repr=lambda piles: repr([" ".join(pile) for pile in piles]))
    before: list
    number: int = 0  # How many deals came before it.

    _repr_pretty_ = print_briefly

    @property
    def won(self):
        return [len(cards) // self.rules.players for cards in self.captured]

    def for_declarers(self, points):
        """These points for each seat of the declarer's side, and 0 for the others."""
        side = model.side(self.rules, self.declarer)
        return [points if seat in side else 0 for seat in range(self.rules.players)]

    def leading_to(self, totals):
        """The same deal, begun from whatever totals make it end at these."""
        gains = model.points(self.rules, self.declarer, self.bid, self.won)
        return attrs.evolve(self, before=[a - b for a, b in zip(totals, gains, strict=True)])

    def played(self):
        """Set up the last trick, and play it. The seat with most tricks leads a card that wins."""
        players, leader = self.rules.players, self.won.index(max(self.won))
        cards = without(self.captured[leader], JOKERS)
        cards.sort(key=lambda card: (suit(card) == self.trump, model.height(card)), reverse=True)
        last = cards[:players]
        game = tr.set_up(
            self.rules,
            [[last[(seat - leader) % players]] for seat in range(players)],
            calls=lone_bid(self.rules, self.dealer, self.declarer, self.bid, self.trump),
            taken=[without(pile, last) for pile in self.captured],
            leader=leader,
            deal=self.number,
            dealer=self.dealer,
            scores=self.before,
            seed=0,
        )
        return after(game, plays(last))

    def points(self):
        """What the library gives each seat for the deal."""
        return [a - b for a, b in zip(self.played().scores, self.before, strict=True)]


def _share_out(cards, takers, captured):
    """Give each of the `takers` in turn a trick from the top of the cards."""
    size = len(captured)
    for number, seat in enumerate(takers):
        captured[seat] += cards[number * size : (number + 1) * size]
    return captured


@st.composite
def endings(draw, rules, bid, taken):
    """A deal in which the declarer's side bid so many tricks, and has taken so many."""
    dealer, declarer, rng = draw(seats(rules)), draw(seats(rules)), draw(dice)
    ours = sorted(model.side(rules, declarer))
    theirs = without(range(rules.players), ours)
    takers = rng.choices(ours, k=taken) + rng.choices(theirs, k=10 - taken)
    captured = _share_out(draw(packs), takers, [[] for _ in range(rules.players)])
    before, number = draw(totals(rules, below=200)), draw(st.integers(0, 30))
    return Ending(rules, dealer, declarer, bid, draw(trumps(rules)), captured, before, number)


def every_split(players):
    """Every way in which ten tricks can fall to the seats."""
    for takers in combinations_with_replacement(range(players), 10):
        yield [takers.count(seat) for seat in range(players)]


@st.composite
def ties(draw, rules, trump, holdings, *, over=0, tricks=(1, 1, 1, 1), elsewhere=(), undealt=()):
    """A failed contract that leaves some rivals level, `over` the target. Their seats, and it.

    Each rival's `tricks` are of its cards in `holdings` and others that count nothing. The rest go
    to seats that end one point behind, and hold the cards `elsewhere`.
    """
    order, pack = draw(st.permutations(range(rules.players))), draw(packs)
    rivals, others = order[: len(holdings)], order[len(holdings) :]
    rest = without(pack, [*undealt, *elsewhere, *(card for cards in holdings for card in cards)])
    captured = [[] for _ in order]
    for seat, cards, count in zip(rivals, holdings, tricks, strict=False):
        blanks = [
            card for card in rest if rank(card) not in model.KEY_CARDS and suit(card) != trump
        ]
        captured[seat] = [*cards, *blanks][: count * rules.players]
        rest = without(rest, captured[seat])
    _share_out([*elsewhere, *rest], (others * 10)[: 10 - sum(tricks[: len(rivals)])], captured)

    dealer, number = draw(seats(rules)), draw(st.integers(0, 30))
    ending = Ending(rules, dealer, others[0], 10, trump, captured, [], number)
    level = rules.target + over
    after_it = [level if seat in rivals else level - 1 for seat in range(rules.players)]
    after_it[ending.declarer] = rules.target - 1  # It scores nothing, so it is not past that.
    return rivals, ending.leading_to(after_it)


@st.composite
def unbroken_ties(draw, table, deals):
    """The rules, decks and moves of a match in which each of so many deals leaves a tie unbroken.

    The declarer bids ten and leads eight top trumps. Two rivals then take a trick of blanks each.
    """
    size, rng, (trump, *plain) = table.players, draw(dice), draw(st.permutations(SUITS))
    declarer, one, other = draw(st.permutations(range(size)))[:3]
    scores = [table.target - 5 if seat in (one, other) else 0 for seat in range(size)]
    rules = attrs.evolve(table, first_dealer=draw(seats(table)), start_scores=scores)

    tops = [each + trump for each in "AKQJT987"]
    blanks = [[each + letter for each in "76432"] for letter in plain[:2]]
    rest = without(rng.sample(PACK_54, 54), tops + blanks[0] + blanks[1])
    hands = [tops if seat == declarer else [rest.pop() for _ in tops] for seat in range(size)]
    for seat, held in enumerate(hands):  # Each is put in the order in which it is played.
        held.sort(key=lambda card: suit(card) != trump)
        held += [blanks[0][(seat - one) % size], blanks[1][(seat - other) % size]]
    leaders = [declarer] * 9 + [one]
    cards = [hands[seat][n] for n in range(10) for seat in seats_from(leaders[n], size)]

    decks, moves = [], []
    for dealer in range(rules.first_dealer, rules.first_dealer + deals):
        decks.append(deck_for(hands, dealer))
        moves += lone_bid(rules, dealer, declarer, 10, trump) + plays(cards)
    return rules, decks, moves


@st.composite
def made_contracts(draw, game, declarer):
    """The moves of a deal of this game in which a seat makes its bid, and their key points."""
    rules, rng, dealer = game.rules, draw(dice), details(game).dealer
    hands = [hand(game, seat) for seat in range(rules.players)]
    for _ in range(200):
        match = model.Match(rules, dealer, game.scores, lambda _: [set(each) for each in hands])
        trump = rng.choice(model.trumps(rules))
        moves = lone_bid(rules, dealer, declarer, model.MINIMUM_BID[rules.players], trump)
        captured = match.captured
        for step in range(11 * rules.players):
            if step == len(moves):
                moves.append(rng.choice(sorted(match.legal())))
            match.apply(moves[step])
        if match.totals[declarer] > game.scores[declarer]:
            break
    assume(match.totals[declarer] > game.scores[declarer])
    return moves, model.key_points(captured, trump)
