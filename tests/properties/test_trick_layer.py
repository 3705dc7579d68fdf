"""The parts that every trick game is made of: the ranking, the duties and the play of the cards.

Hypothesis draws the game as well as the cards: any trump, order, top trumps and list of duties.
"""

from itertools import product

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickrules as tr
from tests.properties.branches import for_every, reach, reaches
from tests.properties.support import (
    JOKERS,
    PACK_52,
    PACK_54,
    RANKS,
    SUITS,
    after,
    dice,
    of_suit,
    packs,
    playable,
    plays,
    print_briefly,
    rank,
    seats_from,
    seeds,
    suit,
    texts,
    without,
)
from trickrules import Card, parse_cards, testing, tricks
from trickrules.core.cards import MAX_CARDS
from trickrules.tricks import CardPlay, Duty, Ranking, Terms


@attrs.frozen
class Order:
    """A model of a `Ranking`. The `ranks` and the `top_trumps` run from the highest."""

    trump: str | None
    ranks: tuple = RANKS[::-1]
    top_trumps: tuple = ()
    excuses: tuple = ()

    _repr_pretty_ = print_briefly

    def ranking(self, **more):
        cards = {"top_trumps": self.top_trumps, "excuses": self.excuses}
        return Ranking(self.trump, order=self.ranks, **cards, **more)

    def of_suit(self, letter):
        """A suit in play from the highest. Ranks that the order leaves out come last."""
        ranks = [*self.ranks, *without(RANKS[::-1], self.ranks)]
        return without([rank + letter for rank in ranks], self.top_trumps)

    @property
    def trumps(self):
        return [*self.top_trumps, *(self.of_suit(self.trump) if self.trump else [])]

    def following(self, led):
        return self.trumps if led in self.trumps else self.of_suit(suit(led)) if suit(led) else []

    def led(self, trick):
        return next(iter(without(trick, self.excuses)), None)

    def winning_card(self, trick):
        led = self.led(trick)
        claims = [*self.trumps, *self.following(led), led] if led else []
        return next((card for card in claims if card in without(trick, self.excuses)), trick[0])

    def demand(self, duty, trick):
        """The cards that a duty asks for."""
        led, played = self.led(trick), [card for card in self.trumps if card in trick]
        if not led:
            return without(PACK_54, self.excuses) if trick and duty == "HEAD_THE_TRICK" else []
        if duty == "HEAD_THE_TRICK":
            claims = without([*self.trumps, *self.following(led)], self.excuses)
            return claims[: claims.index(self.winning_card(trick))]
        return {
            "FOLLOW_SUIT": self.following(led),
            "PLAY_A_TRUMP": self.trumps,
            "OVERTRUMP": self.trumps[: self.trumps.index(played[0])] if played else [],
        }[duty]

    def allowed(self, hand, trick, duties, exempt=()):
        """Each duty narrows what those before it left, if that can meet it."""
        for duty in duties:
            demanded = set(self.demand(duty, trick))
            if demanded & set(hand):
                hand = set(hand) & {*demanded, *exempt}
        return set(hand)


@st.composite
def orders(draw):
    """The black joker may be a top trump and the red one an excuse. Otherwise they have no suit."""
    ranks = draw(dice).sample(RANKS, draw(st.sampled_from([13, 5])))
    top_trumps = draw(st.lists(st.sampled_from(["JC", "JH", "2S", "BJ"]), unique=True))
    excuses = draw(st.sampled_from([(), ("RJ",)]))
    return Order(draw(st.sampled_from([*SUITS, None])), tuple(ranks), tuple(top_trumps), excuses)


def some_tricks(order, rng):
    """Tricks of one to four cards, of which many are the odd ones: jokers and top trumps."""
    for size, odd in product([1, 2, 4], [0, 1, 2]):
        cards = rng.sample([*dict.fromkeys([*JOKERS, *order.top_trumps])], min(odd, size))
        cards += rng.sample(without(PACK_52, cards), size - len(cards))
        rng.shuffle(cards)
        yield cards


def winning_card(ranking, trick):
    return trick[ranking.winner(parse_cards(trick))]


def offered(play):
    return {str(action.card) for action in play.legal_plays()}


def after_cards(play, cards):
    for card in cards:
        play = play.after(Card.parse(card))
    return play


def answer(ask, *arguments, **named):
    """What a call gives, or `None` if it is refused."""
    try:
        return ask(*arguments, **named)
    except tr.SetupError:
        return None


# The ranking


@given(orders())
def test_the_top_trumps_and_the_trump_suit_are_the_trumps_and_one_suit(order):
    ranking = order.ranking()
    for card in PACK_54:
        assert ranking.is_trump(Card.parse(card)) == (card in order.trumps)
        assert ranking.suit(Card.parse(card)) == (
            order.trump if card in order.trumps else suit(card)
        )


@given(orders())
def test_the_cards_that_follow_a_lead_are_its_suit_in_play_from_the_lowest(order):
    ranking = order.ranking()
    for led in ["3C", "3D", "3H", "3S", "JC", "JH", *JOKERS]:
        assert texts(ranking.following(Card.parse(led))) == order.following(led)[::-1]


@reaches("trump", "suit_led", "no reason")
@given(orders(), dice)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(order, rng):
    """Model. An excuse loses to any other card, and if it is led the next card sets the suit."""
    ranking = order.ranking()
    for trick in [*some_tricks(order, rng), ["RJ", "BJ"], ["RJ"]]:
        best = order.winning_card(trick)
        reason = "trump" if best in order.trumps else "suit_led" if suit(best) else None
        reach(reason or "no reason")
        if set(JOKERS) <= set(trick) and order.led(trick) in without(JOKERS, order.trumps):
            continue  # Neither joker has a suit, so no rule ranks one against the other.
        assert winning_card(ranking, trick) == best
        assert ranking.reason(parse_cards(trick)) == reason


@given(orders(), dice)
def test_the_order_of_the_cards_after_the_lead_does_not_change_the_winner(order, rng):
    """Symmetry."""
    ranking = order.ranking()
    for lead, *rest in some_tricks(order, rng):
        if lead not in JOKERS:
            mixed = [lead, *rng.sample(rest, len(rest))]
            assert winning_card(ranking, mixed) == winning_card(ranking, [lead, *rest])


@given(orders(), dice)
def test_a_card_that_is_added_wins_the_trick_or_leaves_it_with_its_winner(order, rng):
    """Monotonicity."""
    ranking = order.ranking()
    for *trick, card in some_tricks(order, rng):
        if trick:
            assert winning_card(ranking, [*trick, card]) in (card, winning_card(ranking, trick))


@given(orders(), st.sampled_from(PACK_54))
def test_of_two_equal_cards_the_first_wins(order, card):
    assert order.ranking().winner([Card.parse(card)] * 2) == 0


@given(st.sampled_from([*SUITS, None]), testing.tricks(tr.PACK_52))
def test_by_default_aces_are_high(trump, trick):
    assert str(trick[tricks.trick_winner(trick, trump)]) == Order(trump).winning_card(texts(trick))


@given(st.permutations(range(1, 6)), st.permutations("ABC"), st.booleans())
def test_a_games_own_cards_go_by_the_order_or_else_by_their_numbers(numbers, letters, is_trump):
    stars = tr.CustomSuit("X", "stars")
    numbered = [tr.CustomCard(f"X{number}", number, stars) for number in numbers]
    ordered = [tr.CustomCard(f"X{letter}", 1, stars) for letter in letters]
    ranking = Ranking(stars if is_trump else None, order=ordered, custom_cards=numbered + ordered)
    assert texts(ranking.following(numbered[0])) == [
        f"X{n}" for n in (1, 2, 3, 4, 5, *letters[::-1])
    ]
    assert ranking.winner([Card.parse("AS"), numbered[0]]) == (1 if is_trump else 0)


@given(orders())
def test_a_ranking_with_a_winner_of_its_own_makes_every_card_wild(order):
    class LastWins(Ranking):
        def winner(self, cards):
            return len(cards) - 1

    class OnlyExplains(Ranking):
        def reason(self, cards):
            return "because"

    assert not order.ranking().wild_cards() and not OnlyExplains(order.trump).wild_cards()
    assert sorted(texts(LastWins(order.trump).wild_cards())) == sorted(PACK_54)


def test_an_order_is_refused_unless_it_lists_ranks_in_turn():
    assert not any(answer(Ranking, order=order) for order in ({"A", "K"}, {"A": 1}, 7, "A X"))


def test_a_card_is_worth_nothing_unless_it_is_given_up_to_a_billion_either_way():
    pack = [*parse_cards(PACK_54), tr.CustomCard("X")]
    for worth in (-(10**9), 10**9):
        assert Ranking(points={"QS": worth}).points_of(pack) == worth
    assert not any(answer(Ranking, points={"QS": worth}) for worth in (-(10**9) - 1, 10**9 + 1))


# The duties

DUTIES = ["FOLLOW_SUIT", "PLAY_A_TRUMP", "OVERTRUMP", "HEAD_THE_TRICK"]


def offer(order, duties, trick, hand):
    """The cards of a hand that the library lets follow a trick."""
    start = CardPlay.start([*zip(trick), hand], 0, Terms(order.ranking(), duties=duties))
    return offered(after_cards(start, trick))


def some_positions(order, rng):
    """A trick so far, and a hand."""
    for trick in some_tricks(order, rng):
        if order.led(trick) not in without(JOKERS, order.trumps):
            yield trick, rng.sample(without(PACK_54, trick), rng.randint(2, 10))


@reaches("binds", "leaves the hand free")
@for_every("duty", DUTIES)
@given(order=orders(), rng=dice)
def test_a_duty_binds_only_a_hand_that_can_meet_it(duty, order, rng):
    """Model."""
    for trick, hand in some_positions(order, rng):
        demanded = set(hand) & set(order.demand(duty, trick))
        reach("binds" if demanded else "leaves the hand free")
        assert offer(order, [getattr(tricks, duty)], trick, hand) == (demanded or set(hand))


@given(orders(), st.lists(st.sampled_from(DUTIES), unique=True), st.booleans(), dice)
def test_each_duty_narrows_what_those_before_it_left_but_for_exempt_cards(
    order, names, exempts, rng
):
    """Model."""
    for trick, hand in some_positions(order, rng):
        exempt = hand[:1] if exempts else []
        duties = [getattr(tricks, name).exempting(exempt) for name in names]
        assert offer(order, duties, trick, hand) == order.allowed(hand, trick, names, exempt)


@given(orders(), packs)
def test_none_of_those_duties_binds_the_leader(order, pack):
    assert offer(order, [getattr(tricks, name) for name in DUTIES], [], pack[:9]) == set(pack[:9])


@reaches("in force", "lapsed")
@given(packs, dice)
def test_a_duty_of_your_own_holds_until_a_finished_trick_has_one_of_its_cards(pack, rng):
    lead, follow, until = rng.sample(pack, 20), rng.sample(pack, 20), rng.sample(pack[:18], 2)
    duty = Duty("mine", "Mind", lead=lead, follow=follow, until=until)
    hands = [pack[seat:18:3] for seat in range(3)]
    play, played = CardPlay.start(hands, 0, Terms(duties=[duty])), []
    while len(played) < 18:
        hand, has_lapsed = (
            set(without(hands[play.turn], played)),
            set(until) & set(played[: len(played) // 3 * 3]),
        )
        reach("lapsed" if has_lapsed else "in force")
        demanded = set() if has_lapsed else set(follow if len(played) % 3 else lead)
        assert offered(play) == (hand & demanded or hand)
        played.append(rng.choice(sorted(offered(play))))
        play = after_cards(play, played[-1:])


# The play of the cards


@attrs.frozen
class Playout:
    """A deal on some `terms`: every position of it, and its tricks as the model has them."""

    hands: list
    terms: Terms
    positions: list = attrs.field(repr=False)
    tricks: list  # Each is the seats in order, their cards, and the seat that wins.

    _repr_pretty_ = print_briefly

    def won_by(self, seat):
        return [cards for _, cards, winner in self.tricks if winner == seat]

    def steps(self):
        """Each position, with the seat that played next and its card."""
        moves = [move for seats, cards, _ in self.tricks for move in zip(seats, cards, strict=True)]
        return [(play, *move) for play, move in zip(self.positions, moves, strict=False)]


@st.composite
def playouts(draw, points=(), sit_out=True, **terms):
    order, rng, players = draw(orders()), draw(dice), draw(st.integers(2, 5))
    size, leader = draw(st.integers(1, 4)), draw(st.integers(0, players - 1))
    out = draw(st.sets(st.integers(0, players - 1), max_size=(players - 2) * sit_out))
    pack = rng.sample(PACK_52, 52)
    hands = [pack[seat::players][:size] for seat in range(players)]
    terms = Terms(order.ranking(points=points), sitting_out=sorted(out), **terms)
    positions, played, left = [CardPlay.start(hands, leader, terms)], [], [[*h] for h in hands]
    for _ in range(size):
        seats, cards = without(seats_from(leader, players), out), []
        for seat in seats:
            cards.append(rng.choice(sorted(order.allowed(left[seat], cards, ["FOLLOW_SUIT"]))))
            left[seat].remove(cards[-1])
            positions.append(after_cards(positions[-1], cards[-1:]))
        leader = seats[cards.index(order.winning_card(cards))]
        played.append((seats, cards, leader))
    return Playout(hands, terms, positions, played)


@given(packs, st.sampled_from([list, set, iter, " ".join]))
def test_a_hand_may_be_any_collection_of_cards_or_their_text(pack, kind):
    play = CardPlay.start([kind(pack[:5]), kind(pack[5:10])], 0)
    assert sorted(texts(play.hand(1))) == sorted(pack[5:10])


def test_a_hand_that_is_too_long_is_refused_and_not_cut_short():
    assert len(CardPlay.start([iter(["AS"] * MAX_CARDS)], 0).hand(0)) == MAX_CARDS
    with pytest.raises(tr.CardError):
        CardPlay.start([iter(["AS"] * (MAX_CARDS + 1))], 0)


def test_the_play_starts_only_from_a_list_of_hands_a_seat_and_terms():
    for wrong in [(iter(["AS", "KS"]), 0), ([], 0), (["AS"], -1), (["AS"], 0, Ranking())]:
        assert answer(CardPlay.start, *wrong) is None


@given(playouts())
def test_the_seats_in_play_go_clockwise_and_the_winner_leads_until_the_cards_run_out(deal):
    """Model."""
    for play, seat, card in deal.steps():
        assert (play.turn, play.player, play.is_over) == (seat, seat, False)
        assert card in offered(play)
    end = deal.positions[-1]
    assert end.is_over
    assert [([*t.played_by], texts(t.cards), t.winner) for t in end.finished] == deal.tricks
    assert [t.leader for t in end.finished] == [seats[0] for seats, _, _ in deal.tricks]


@given(playouts())
def test_each_card_is_in_one_zone_and_was_played_by_the_seat_that_was_dealt_it(deal):
    """Invariant: card conservation."""
    dealt = sorted(card for hand in deal.hands for card in hand)
    for play in deal.positions:
        assert sorted(card for zone in play.zones() for card in texts(zone.cards)) == dealt
        for seat, hand in enumerate(deal.hands):
            assert sorted(texts(play.hand(seat) + play.played(seat))) == sorted(hand)
            assert play.holders(Card.parse(hand[0])) == (seat,)
    assert deal.positions[-1].holders(Card.parse("RJ")) == ()


@given(playouts(points={tr.Rank.ACE: 11, tr.Rank.QUEEN: 3, "QS": -13, "2C": 1}))
def test_a_seat_has_the_tricks_that_it_won_with_their_cards_and_their_points(deal):
    """A card's own points come before those of its rank."""
    end, worth = deal.positions[-1], {"A": 11, "Q": 3, "QS": -13, "2C": 1}
    for seat in range(len(deal.hands)):
        cards = [card for trick in deal.won_by(seat) for card in trick]
        assert (end.tricks_won[seat], texts(end.taken(seat))) == (len(deal.won_by(seat)), cards)
        assert end.points[seat] == sum(worth.get(card, worth.get(rank(card), 0)) for card in cards)


@given(playouts())
def test_everyone_is_told_each_card_and_the_winner_of_each_trick(deal):
    told = [event for play, _, card in deal.steps() for event in play.events(Card.parse(card))]
    expected = []
    for seats, cards, winner in deal.tricks:
        expected += [("CardPlayed", *move) for move in zip(seats, cards, strict=True)]
        expected += [("TrickWon", winner, cards[seats.index(winner)])]
    assert [(type(event).__name__, event.seat, str(event.card)) for event in told] == expected


def hands_on_view(play):
    return [zone.owner for zone in play.zones() if zone.name == "hand" and None in zone.seen_by]


@given(playouts(sit_out=False, dummy=1, dummy_player=0))
def test_a_dummy_is_laid_down_after_the_opening_lead_and_played_by_another_seat(deal):
    for number, (play, seat, card) in enumerate(deal.steps()):
        assert play.player == (0 if seat == 1 else seat)
        assert hands_on_view(play) == ([1] if number else [])
        shown = [e.seat for e in play.events(Card.parse(card)) if isinstance(e, tricks.CardsShown)]
        assert shown == ([] if number else [1])


one_of_three = st.integers(0, 2)


@given(packs, one_of_three | st.none(), one_of_three | st.none(), st.sets(one_of_three))
def test_a_trick_may_be_set_aside_shared_out_or_followed_by_another_lead(pack, winner, lead, kept):
    def gather(trick, tricks_won):
        return attrs.evolve(trick, winner=winner, next_leader=lead, kept_by=sorted(kept))

    start = CardPlay.start([pack[seat:6:3] for seat in range(3)], 0, Terms(gather=gather))
    play, rest = after_cards(start, pack[:3]), [pack[n] for n in range(3) if n not in kept]
    assert play.turn == next(seat for seat in (lead, winner, 0) if seat is not None)
    for seat in range(3):
        assert play.tricks_won[seat] == (seat == winner)
        assert texts(play.taken(seat)) == [pack[seat]] * (seat in kept) + rest * (seat == winner)
    out = [card for zone in play.zones() if zone.name == "out" for card in texts(zone.cards)]
    assert out == (rest if winner is None else [])


@given(packs, one_of_three | st.none(), one_of_three, st.sets(one_of_three))
def test_everyone_is_told_how_such_a_trick_ends(pack, winner, lead, kept):
    """There is a reason for the win only if the best card won."""

    def gather(trick, tricks_won):
        return attrs.evolve(trick, winner=winner, next_leader=lead, kept_by=sorted(kept))

    cards = without(pack, JOKERS)[:3]
    play = after_cards(CardPlay.start([*zip(cards)], 0, Terms(gather=gather)), cards[:2])
    _, end, *rest = play.events(Card.parse(cards[2]))
    if winner is None:
        assert end == tricks.TrickSetAside()
    else:
        is_best = cards[winner] == Order(None).winning_card(cards)
        assert (end.seat, end.reason) == (winner, "suit_led" if is_best else None)
    expected = [tricks.CardKept(seat, Card.parse(cards[seat])) for seat in sorted(kept)]
    assert rest == expected + [tricks.LeadGiven(lead)] * (lead != winner)


@given(orders(), orders(), dice)
def test_the_terms_may_change_from_the_next_trick_on(first, later, rng):
    cards = rng.sample(PACK_52, 8)
    terms = Terms(first.ranking(), duties=[], then=Terms(later.ranking(), duties=[]))
    play, leader = CardPlay.start([cards[seat::4] for seat in range(4)], 0, terms), 0
    for order, held in [(first, cards[:4]), (later, cards[4:])]:
        trick = held[leader:] + held[:leader]
        play, leader = after_cards(play, trick), held.index(order.winning_card(trick))
        assert play.finished[-1].winner == leader


@given(dice, st.integers(-5, 5), st.integers(-5, 5))
def test_when_the_terms_change_the_cards_already_taken_are_worth_what_the_new_say(rng, old, new):
    low, high, *rest = sorted(rng.sample(of_suit("S", PACK_52), 4), key=PACK_52.index)
    terms = Terms(Ranking(points={low: old}), then=Terms(Ranking(points={low: new})))
    play = CardPlay.start([[low, rest[0]], [high, rest[1]]], 0, terms)
    assert after_cards(play, [low, high]).points == (0, new)


@given(packs, one_of_three)
def test_a_card_that_is_drawn_joins_that_hand_alone(pack, drawer):
    play = CardPlay.start([*zip(pack[:3])], 0).with_card(drawer, Card.parse(pack[3]))
    for seat in range(3):
        assert set(texts(play.hand(seat))) == {pack[seat], pack[3 if seat == drawer else seat]}
    assert not any(answer(play.with_card, seat, Card.parse(pack[4])) for seat in (-1, 3))


# What a card shows of a hand

STRICT, STRICT_DUTIES = Order("S", excuses=("RJ",)), DUTIES[:3]
SMALL_PACK = [rank + each for rank in "JQKA" for each in "DHS"] + ["RJ"]
JACKS, ACE = {"JD", "JH", "JS"}, "AD"


@attrs.frozen
class Strict(tricks.TrickGame):
    """Four cards each. All must follow, trump, overtrump and, until `ACE` is gone, lead a jack."""

    players, pack = 3, parse_cards(SMALL_PACK)

    def terms_of(self, deal):
        duties = [getattr(tricks, name).exempting("RJ") for name in STRICT_DUTIES]
        jacks = Duty("jack", "Lead a jack", lead=sorted(JACKS), until=ACE)
        return Terms(STRICT.ranking(), duties=[*duties, jacks])

    def score_play(self, deal, play):
        return [tricks.Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return True


def played_at_random(rules, seed, steps, rng):
    """The game after so many cards, and each of those with the seat that played it."""
    game, moves = tr.Game.new(rules, seed=seed), []
    for _ in range(steps):
        moves.append((game.turn, rng.choice(sorted(playable(game)))))
        game = game.apply(*plays([moves[-1][1]]))
    return game, moves


def sampled_by_the_game(game, seat, rng, **_):
    return tr.Game.sample(game.view(seat), rng).state.play


def sampled_by_the_part(game, seat, rng, **since):
    """As a game on plain `Rules` would do it."""
    play = game.state.play
    return CardPlay.sample(game.view(seat), play.finished, rng, terms=play.terms, **since)[0]


by_either = pytest.mark.parametrize("sampled", [sampled_by_the_game, sampled_by_the_part])


@by_either
@given(seed=seeds, steps=st.integers(1, 11), rng=dice)
def test_a_sample_deals_no_seat_a_card_that_it_would_have_had_to_play(sampled, seed, steps, rng):
    """Invariant. Were the sample's hands the true ones, every card so far would still be legal."""
    game, moves = played_at_random(Strict(), seed, steps, rng)
    cards = [card for _, card in moves]
    for _ in range(3):
        sample = sampled(game, None, rng)
        for step, (seat, card) in enumerate(moves):
            hand = texts(sample.hand(seat)) + [each for who, each in moves[step:] if who == seat]
            trick = cards[step // 3 * 3 : step]
            assert card in STRICT.allowed(hand, trick, STRICT_DUTIES, exempt=["RJ"])
            if not trick and ACE not in cards[:step]:
                assert card in (JACKS & set(hand) or hand)


@by_either
@for_every("dealer", range(3), share=0.2)
@given(seed=seeds, rng=dice)
def test_a_sample_keeps_the_turn_the_trick_and_the_tricks_won(sampled, dealer, seed, rng):
    """Round trip."""
    game = tr.set_up(Strict(), [[]] * 3, dealer=dealer, seed=seed)
    for _ in range(7):
        play, sample = game.state.play, sampled(game, 0, rng)
        assert (sample.turn, sample.trick, sample.hand(0)) == (play.turn, play.trick, play.hand(0))
        assert (sample.finished, sample.tricks_won) == (play.finished, play.tricks_won)
        game = game.apply(rng.choice(game.legal_actions))


@attrs.frozen
class Drawing(Strict):
    """Two hands of two, in which both seats draw after the first trick."""

    face_up: bool = False
    players, pack = 2, parse_cards("2D 3D AS 2S 3S 4S 5S KH QH")

    def cards_dealt(self, number):
        return 2

    def terms_of(self, deal):
        return Terms()

    def after_trick(self, state):
        is_first = len(state.play.finished) == 1
        return state.draw(1).draw(0, face_up=self.face_up) if is_first else state


def void_and_then_drawn(*, face_up):
    """Seat 0 shows that it has no spade, keeps the 3D, and then draws the 2S."""
    game = tr.Game.new(Drawing(face_up), seed=0, decks=["AS 2D KH 3D QH 2S"])
    return after(game, plays(["AS", "2D"]))


@by_either
@given(rng=dice)
def test_a_card_that_is_drawn_unseen_may_fill_a_void(sampled, rng):
    """Of the cards that seat 1 cannot see, all but one are spades."""
    sample = sampled(void_and_then_drawn(face_up=False), 1, rng, since=1)
    assert of_suit("S", texts(sample.hand(0)))


@given(rng=dice)
def test_a_card_that_is_drawn_face_up_leaves_the_rest_of_a_void(rng):
    sample = sampled_by_the_game(void_and_then_drawn(face_up=True), 1, rng)
    assert set(texts(sample.hand(0))) == {"2S", "3D"}


# A position that is set up


@attrs.frozen
class WithDummy(Strict):
    def terms_of(self, deal):
        return Terms(STRICT.ranking(), dummy=1)


@for_every("count", [1, 2, 3])
@given(seed=seeds, rng=dice, has_taken=st.booleans(), data=st.data())
def test_a_position_knows_what_it_is_given_of_earlier_tricks_and_guesses_nothing(
    count, seed, rng, has_taken, data
):
    """Round trip. So many tricks are over, and the first few of them are `listed` card by card."""
    game, moves = played_at_random(WithDummy(), seed, 3 * count, rng)
    real, listed = game.state.play, data.draw(st.integers(0, count))
    play = tr.set_up(
        WithDummy(),
        real.hands,
        leader=game.turn,
        tricks_won=real.tricks_won,
        taken=[*map(real.taken, range(3))] if has_taken else None,
        played=[real.played(seat)[:listed] for seat in range(3)],
    ).state.play
    for seat in range(3):
        if has_taken or not real.tricks_won[seat]:
            assert set(play.taken(seat)) == set(real.taken(seat))
        else:
            assert answer(play.taken, seat) is None
        assert answer(play.played, seat) == (real.played(seat) if listed == count else None)
    for step, (seat, card) in enumerate(moves):
        is_known = step < 3 * listed and (has_taken or listed == count)
        assert answer(play.holders, card) == ((seat,) if is_known else None)
    assert answer(play.holders, real.hand(0)[0]) == ((0,) if has_taken or listed == count else None)
    cards = [answer(getattr, trick, "cards") for trick in play.finished]
    assert cards == [trick.cards for trick in real.finished[:listed]] + [None] * (count - listed)
    assert hands_on_view(play) == [1]
