"""What defines each of the other trick games: who must play what, who wins, and the scores' sum.

Each property is an invariant of a deal played at random, which `deals` writes down as a player at
the table would. Rare scores, such as a slam's, are among the examples in `tests/games/`.
"""

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules as tr
from tests.properties.branches import reach, reaches
from tests.properties.support import (
    SUITS,
    dice,
    of_suit,
    playable,
    print_briefly,
    seeds,
    suit,
    texts,
    trick_taker,
    without,
)
from trickrules import testing

ACES_HIGH = "23456789TJQKA"
TENS_HIGH = "789JQKTA"
CARD_POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}

# A deal has dozens of turns, so a few deals are many examples.
a_few_deals = settings(max_examples=settings().max_examples // 5)
more_deals = settings(max_examples=settings().max_examples // 2)  # For the games of short deals.


@attrs.frozen
class Turn:
    """A seat held `hand` and was `offered` some of it, after the `earlier` tricks' cards."""

    hand: list
    trick: list
    earlier: list
    offered: set
    calls: list


@attrs.frozen
class Trick:
    cards: list
    seats: list
    taker: int

    @property
    def winning_card(self):
        return self.cards[self.seats.index(self.taker)]


@attrs.define
class Deal:
    """A deal as it was played. Its `calls` are each a seat and the words that it said."""

    rules: object
    calls: list = attrs.Factory(list)
    turns: list = attrs.field(factory=list, repr=False)
    tricks: list = attrs.Factory(list)
    scores: list = attrs.Factory(list)

    _repr_pretty_ = print_briefly

    def last(self, verb):
        """The seat that last made a call of this kind, and the rest of its words."""
        return next((seat, rest) for seat, (word, *rest) in reversed(self.calls) if word == verb)

    def won(self, *seats):
        return sum(trick.taker in seats for trick in self.tricks)

    def taken(self, *seats):
        return [card for trick in self.tricks if trick.taker in seats for card in trick.cards]


@st.composite
def deals(draw, name, opening=(), decks=(), **options):
    """The first deal of a match to be scored: the `opening` calls, and then moves at random."""
    rules, rng = draw(testing.variants(tr.find_rules(name), **options)), draw(dice)
    game = tr.Game.new(rules, seed=draw(seeds), decks=decks)
    deal, cards, seats, opening = Deal(game.rules), [], [], [*opening]
    while not (view := game.view(game.turn)).details.last_result:
        action = opening.pop(0) if opening else str(rng.choice(game.legal_actions))
        if action.startswith("play "):
            seat = view.details.to_play
            earlier = [card for trick in deal.tricks for card in trick.cards]
            hand = texts(view.zone("hand", seat).cards)
            deal.turns.append(Turn(hand, cards, earlier, playable(game), [*deal.calls]))
            cards, seats = [*cards, action.split()[1]], [*seats, seat]
        else:
            deal.calls.append((game.turn, action.split()))
        game = game.apply(action)
        if (taker := trick_taker(game)) is not None:
            deal.tricks.append(Trick(cards, seats, taker))
            cards, seats = [], []
    deal.scores = [*game.scores]
    return deal


def first_of(*choices):
    """The first of some named lists of cards that is not empty, counted as a branch."""
    name, cards = next(choice for choice in choices if choice[1])
    reach(name)
    return set(cards)


def following(turn, suit=suit):
    """The cards of the hand that follow the lead."""
    return [card for card in turn.hand if turn.trick and suit(card) == suit(turn.trick[0])]


def highest(cards, order):
    return sorted(cards, key=lambda card: order.index(card[0]))[-1:]


def usual_winner(cards, trump, order=ACES_HIGH):
    """The highest trump, or else the highest card of the suit led."""
    return first_of(
        ("a trump wins", highest(of_suit(trump, cards), order)),
        ("the suit led wins", highest(of_suit(suit(cards[0]), cards), order)),
    )


def card_points(cards):
    return sum(CARD_POINTS.get(card[0], 0) for card in cards)


# Spades

spades = deals("spades")


@reaches("follows", "may not lead spades", "is free")
@a_few_deals
@given(spades)
def test_in_spades_follow_suit_and_lead_no_spade_until_one_is_played(deal):
    for turn in deal.turns:
        is_unbroken = not turn.trick and not of_suit("S", turn.earlier)
        assert turn.offered == first_of(
            ("follows", following(turn)),
            ("may not lead spades", is_unbroken and without(turn.hand, of_suit("S", turn.hand))),
            ("is free", turn.hand),
        )


@reaches("a trump wins", "the suit led wins")
@a_few_deals
@given(spades)
def test_in_spades_the_highest_spade_wins_or_else_the_highest_of_the_suit_led(deal):
    for trick in deal.tricks:
        assert {trick.winning_card} == usual_winner(trick.cards, "S")


@more_deals
@given(data=st.data(), bids=st.lists(st.integers(0, 4), min_size=4, max_size=4))
def test_in_spades_a_side_scores_its_bid_its_bags_and_its_nils(data, bids):
    opening = [f"bid {bid}" for bid in bids]
    deal = data.draw(deals("spades", opening, first_dealer=3))
    for side in [(0, 2), (1, 3)]:
        bid, nils = sum(bids[seat] for seat in side), [seat for seat in side if not bids[seat]]
        counted = deal.won(*side) - (0 if deal.rules.nil_helps_partner else deal.won(*nils))
        bags = deal.won(*side) - min(counted, bid)
        score = (10 * bid if counted >= bid else -10 * bid) + bags - 100 * (bags // 10)
        score += sum(-100 if deal.won(seat) else 100 for seat in nils)
        assert [deal.scores[seat] for seat in side] == [score, score]


# Euchre

euchre = deals("euchre")


def bowers(deal):
    """The trump suit, and its right and left bowers."""
    trump = deal.last("trump")[1][0]
    return trump, f"J{trump}", f"J{SAME_COLOUR[trump]}"


@reaches("follows", "is free")
@more_deals
@given(euchre)
def test_in_euchre_follow_suit_with_the_left_bower_as_a_trump(deal):
    trump, _, left = bowers(deal)
    for turn in deal.turns:
        follows = following(turn, suit=lambda card: trump if card == left else suit(card))
        assert turn.offered == first_of(("follows", follows), ("is free", turn.hand))


@reaches("the right bower wins", "the left bower wins", "a trump wins", "the suit led wins")
@more_deals
@given(euchre)
def test_in_euchre_the_bowers_are_the_highest_trumps(deal):
    trump, right, left = bowers(deal)
    for trick in deal.tricks:
        if {right, left} & set(trick.cards):
            reach("the right bower wins" if right in trick.cards else "the left bower wins")
            assert trick.winning_card == (right if right in trick.cards else left)
        else:
            assert {trick.winning_card} == usual_winner(trick.cards, trump)


@reaches("euchred", "made")
@more_deals
@given(euchre)
def test_in_euchre_one_side_scores_1_2_or_4_by_the_makers_five_tricks(deal):
    maker, words = deal.last("trump")
    partner, is_alone = (maker + 2) % 4, "alone" in words
    assert [partner in trick.seats for trick in deal.tricks] == [not is_alone] * 5
    taken = deal.won(maker, partner)
    reach("made" if taken >= 3 else "euchred")
    makers, others = (0, 2) if taken < 3 else (1, 0) if taken < 5 else (4 if is_alone else 2, 0)
    assert deal.scores == [makers if seat in (maker, partner) else others for seat in range(4)]


# Hearts

hearts = deals("hearts")


@reaches("leads the two of clubs", "follows", "may not lead hearts", "is free")
@a_few_deals
@given(hearts)
def test_in_hearts_follow_suit_and_keep_points_back_at_first(deal):
    for turn in deal.turns:
        no_hearts = without(turn.hand, of_suit("H", turn.hand))
        by_queen = deal.rules.queen_breaks_hearts and "QS" in turn.earlier
        is_broken = of_suit("H", turn.earlier) or by_queen
        is_too_soon = not turn.earlier and not deal.rules.points_on_first_trick
        assert turn.offered == first_of(
            ("leads the two of clubs", not turn.trick and not turn.earlier and ["2C"]),
            ("follows", following(turn)),
            ("may not play points", is_too_soon and without(no_hearts, ["QS"])),
            ("may not lead hearts", not turn.trick and not is_broken and no_hearts),
            ("is free", turn.hand),
        )


@a_few_deals
@given(hearts)
def test_in_hearts_the_highest_card_of_the_suit_led_wins(deal):
    for trick in deal.tricks:
        assert {trick.winning_card} == usual_winner(trick.cards, trump=None)


@a_few_deals
@given(hearts)
def test_in_hearts_the_penalties_are_26_in_all_or_26_each_against_the_moon(deal):
    taken = [deal.taken(seat) for seat in range(4)]
    penalties = [len(of_suit("H", cards)) + 13 * ("QS" in cards) for cards in taken]
    assert sum(penalties) == 26
    if 26 in penalties:
        penalties = [26 - each for each in penalties]
    jack = [10 * (deal.rules.diamond_jack_bonus and "JD" in cards) for cards in taken]
    assert deal.scores == [off - penalty for off, penalty in zip(jack, penalties, strict=True)]


# Bridge


@st.composite
def bridge(draw):
    """A board on which the dealer's bid stands, perhaps doubled or redoubled."""
    bid = f"bid {draw(st.integers(1, 3))} {draw(st.sampled_from([*SUITS, 'NT']))}"
    opening = [bid, *["double", "redouble"][: draw(st.integers(0, 2))], "pass", "pass", "pass"]
    return draw(deals("bridge", opening))


@reaches("follows", "is free")
@a_few_deals
@given(bridge())
def test_in_bridge_every_hand_follows_suit_the_dummy_too(deal):
    for turn in deal.turns:
        assert turn.offered == first_of(("follows", following(turn)), ("is free", turn.hand))


@a_few_deals
@given(bridge())
def test_in_bridge_the_declarers_left_leads_and_the_highest_trump_wins(deal):
    declarer, (_, trump) = deal.last("bid")
    assert deal.tricks[0].seats[0] == (declarer + 1) % 4
    for trick in deal.tricks:
        assert {trick.winning_card} == usual_winner(trick.cards, trump)


@a_few_deals
@given(bridge())
def test_in_bridge_one_side_wins_what_the_other_loses_by_whether_the_bid_is_made(deal):
    declarer, (level, _) = deal.last("bid")
    north_south = deal.scores[0]
    assert deal.scores == [north_south, -north_south] * 2
    is_made = deal.won(declarer, (declarer + 2) % 4) >= 6 + int(level)
    assert deal.scores[declarer] >= 70 if is_made else deal.scores[declarer] <= -50


# Schnapsen


@st.composite
def schnapsen(draw):
    """A deal, and its trump: the suit of the card after the hands."""
    pack = draw(st.permutations([rank + each for rank in "JQKTA" for each in SUITS]))
    opening = draw(st.sampled_from([[], ["close"]]))
    return draw(deals("schnapsen", opening, decks=[pack])), suit(pack[10])


@reaches("heads the trick", "follows", "trumps", "is free")
@more_deals
@given(schnapsen())
def test_in_schnapsen_anything_goes_until_the_stock_is_closed_or_used_up(played):
    deal, trump = played
    for turn in (turn for turn in deal.turns if turn.trick):
        is_strict = len(turn.earlier) >= 10 or any(words == ["close"] for _, words in turn.calls)
        higher = [
            card for card in following(turn) if highest([card, *turn.trick], TENS_HIGH) == [card]
        ]
        assert turn.offered == first_of(
            ("heads the trick", is_strict and higher),
            ("follows", is_strict and following(turn)),
            ("trumps", is_strict and of_suit(trump, turn.hand)),
            ("is free", turn.hand),
        )


@reaches("a trump wins", "the suit led wins")
@more_deals
@given(schnapsen())
def test_in_schnapsen_the_ten_ranks_next_to_the_ace(played):
    deal, trump = played
    for trick in deal.tricks:
        assert {trick.winning_card} == usual_winner(trick.cards, trump, TENS_HIGH)


@more_deals
@given(schnapsen())
def test_in_schnapsen_whoever_reaches_66_wins_1_to_3_and_the_other_nothing(played):
    deal, trump = played
    assert sorted(deal.scores) in ([0, 1], [0, 2], [0, 3])
    for seat in (0, 1):
        married = [words[1] for who, words in deal.calls if who == seat and words[0] == "marry"]
        count = card_points(deal.taken(seat)) + sum(40 if each == trump else 20 for each in married)
        assert deal.scores[seat] or count < 66 or not deal.won(seat)


# Skat

JACKS = ["JD", "JH", "JS", "JC"]  # From the lowest.
BASE_VALUES = {"D": 9, "H": 10, "S": 11, "C": 12, "grand": 24}


def skat(*kinds):
    """A deal that forehand plays from the hand, having bid 18."""
    return st.sampled_from(kinds).flatmap(
        lambda kind: deals("skat", ["pass", "pass", "bid 18", "hand", f"game {kind}"])
    )


def skat_trumps(kind):
    """From the lowest."""
    return [] if kind == "null" else [rank + kind for rank in "789QKTA" if kind in SUITS] + JACKS


@reaches("follows", "is free")
@more_deals
@given(skat(*BASE_VALUES, "null"))
def test_in_skat_follow_suit_with_the_jacks_as_trumps_but_in_a_null(deal):
    trumps = skat_trumps(deal.last("game")[1][0])
    for turn in deal.turns:
        follows = following(turn, suit=lambda card: "trumps" if card in trumps else suit(card))
        assert turn.offered == first_of(("follows", follows), ("is free", turn.hand))


@reaches("a trump wins", "the suit led wins")
@more_deals
@given(skat(*BASE_VALUES, "null"))
def test_in_skat_the_jacks_are_highest_and_the_ten_is_next_to_the_ace_but_in_a_null(deal):
    kind = deal.last("game")[1][0]
    order = ACES_HIGH if kind == "null" else TENS_HIGH
    for trick in deal.tricks:
        assert {trick.winning_card} == first_of(
            ("a trump wins", [card for card in skat_trumps(kind) if card in trick.cards][-1:]),
            ("the suit led wins", highest(of_suit(suit(trick.cards[0]), trick.cards), order)),
        )


@more_deals
@given(skat(*BASE_VALUES))
def test_in_skat_the_declarer_alone_wins_the_games_value_with_61_or_loses_twice_it(deal):
    declarer, (kind,) = deal.last("game")
    defenders = without(range(3), [declarer])
    is_won = 120 - card_points(deal.taken(*defenders)) >= 61
    multiplier, rest = divmod(deal.scores[declarer], BASE_VALUES[kind] * (1 if is_won else -2))
    assert (multiplier >= 3, rest) == (True, 0)  # A matador at least, the game, and the hand.
    assert [deal.scores[seat] for seat in defenders] == [0, 0]


# Napoleon


@st.composite
def napoleon(draw):
    bid = f"bid {draw(st.integers(12, 13))} {draw(st.sampled_from(SUITS))}"
    return draw(deals("napoleon", [bid, *["pass"] * 4]))


@reaches("follows", "is free")
@a_few_deals
@given(napoleon())
def test_in_napoleon_the_joker_may_always_be_played_and_when_led_calls_for_trumps(deal):
    trump = deal.last("bid")[1][1]
    for turn in deal.turns:
        follows = of_suit(trump, turn.hand) if turn.trick[:1] == ["RJ"] else following(turn)
        allowed = first_of(("follows", follows), ("is free", turn.hand))
        assert turn.offered == allowed | ({"RJ"} & set(turn.hand))


@reaches("the ace of spades", "a jack", "the suit led")
@a_few_deals
@given(napoleon())
def test_in_napoleon_a_trick_goes_to_the_first_of_the_honours_that_is_in_it(deal):
    trump = deal.last("bid")[1][1]
    for number, trick in enumerate(deal.tricks):
        cards, led = trick.cards, suit(trick.cards[0])
        is_one_suit = number > 0 and len(of_suit(led, cards)) == 5
        assert {trick.winning_card} == first_of(
            ("yoromeki", deal.rules.yoromeki and {"AS", "QH"} <= set(cards) and ["QH"]),
            ("the ace of spades", {"AS"} & set(cards)),
            ("a joker that was led", {"RJ"} & set(cards[:1])),
            ("a jack", {f"J{trump}"} & set(cards)),
            ("a jack", {f"J{SAME_COLOUR[trump]}"} & set(cards)),
            ("a two", is_one_suit and {f"2{led}"} & set(cards)),
            ("a trump", highest(of_suit(trump, cards), ACES_HIGH)),
            ("the suit led", highest(of_suit(led, cards), ACES_HIGH)),
        )


@a_few_deals
@given(napoleon())
def test_in_napoleon_the_scores_add_up_to_0_and_go_by_the_picture_cards(deal):
    (leader, (bid, _)), (_, (called,)) = deal.last("bid"), deal.last("call")
    plays = [play for trick in deal.tricks for play in zip(trick.seats, trick.cards, strict=True)]
    army = {leader} | {seat for seat, card in plays if card == called}
    sign = 1 if sum(card[0] in "TJQKA" for card in deal.taken(*army)) >= int(bid) else -1
    shares = dict.fromkeys(army, 1) | {leader: 2 if len(army) == 2 else 4}
    assert deal.scores == [sign * shares.get(seat, -1) for seat in range(5)]
    assert sum(deal.scores) == 0


# Tarot

MULTIPLIERS = {"petite": 1, "garde": 2, "garde sans": 4, "garde contre": 6}
tarot = st.sampled_from([*MULTIPLIERS]).flatmap(
    lambda bid: deals("tarot", [bid, "pass", "pass", "pass"])
)


def tarot_trumps(cards, above=0):
    """From the lowest. `TC` is a ten, and `T1` a trump."""
    trumps = [card for card in cards if card[1].isdigit() and int(card[1:]) > above]
    return sorted(trumps, key=lambda card: int(card[1:]))


@reaches("follows", "overtrumps", "undertrumps", "is free")
@a_few_deals
@given(tarot)
def test_in_tarot_follow_suit_or_else_trump_and_overtrump_but_the_excuse_is_free(deal):
    for turn in deal.turns:
        trick = without(turn.trick, ["EX"])
        best = max([int(card[1:]) for card in tarot_trumps(trick)], default=0)
        allowed = first_of(
            ("follows", trick and suit(trick[0]) in SUITS and of_suit(suit(trick[0]), turn.hand)),
            ("overtrumps", trick and tarot_trumps(turn.hand, above=best)),
            ("undertrumps", trick and tarot_trumps(turn.hand)),
            ("is free", turn.hand),
        )
        assert turn.offered == allowed | ({"EX"} & set(turn.hand))


@reaches("a trump wins", "the suit led wins")
@a_few_deals
@given(tarot)
def test_in_tarot_the_highest_trump_wins_the_ace_is_low_and_the_excuse_loses(deal):
    """Only in the last trick of a slam can the Excuse win."""
    is_slam = len({trick.taker == deal.calls[0][0] for trick in deal.tricks}) == 1
    for trick in deal.tricks[: 17 if is_slam else 18]:
        cards = without(trick.cards, ["EX"])
        assert {trick.winning_card} == first_of(
            ("a trump wins", tarot_trumps(cards)[-1:]),
            ("the suit led wins", highest(of_suit(suit(cards[0]), cards), "A23456789TJNQK")),
        )


@a_few_deals
@given(tarot)
def test_in_tarot_each_defender_pays_or_is_paid_the_same_and_the_scores_add_up_to_0(deal):
    taker = deal.calls[0][0]
    stake = -deal.scores[(taker + 1) % 4]
    assert deal.scores == [3 * stake if seat == taker else -stake for seat in range(4)]
    assert stake != 0
