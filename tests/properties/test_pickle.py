"""The rules of Pickle as properties, in the order of its rule book."""

from functools import partial
from itertools import combinations, cycle, pairwise, permutations, product

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickrules as tr
from tests.properties import pickle_model as model
from tests.properties.branches import for_every, reach, reaches
from tests.properties.pickle_strategies import (
    AUCTION_TABLES,
    FLAGS,
    SEATINGS,
    TABLES,
    agreements,
    auctions,
    endings,
    every_auction,
    every_bid,
    every_split,
    first_tricks,
    lone_bid,
    lower_than,
    made_contracts,
    new_games,
    random_deal,
    seats,
    table_name,
    ties,
    tricks_with,
    trumps,
    unbroken_ties,
)
from tests.properties.support import (
    JOKERS,
    PACK_52,
    PACK_54,
    RANKS,
    SUITS,
    accepts,
    after,
    details,
    dice,
    hand,
    legal,
    of_suit,
    option_at_fault,
    packs,
    playable,
    plays,
    rank,
    refusal,
    seats_from,
    shuffled_packs,
    suit,
    texts,
    trick_taker,
    without,
)
from trickrules import testing
from trickrules.games.pickle import Pickle
from trickrules.tricks import Ranking, Terms, TrickWon


def at_tables(where=lambda table: True):
    return for_every("table", [*filter(where, TABLES)], ids=table_name, share=0.4)


at_every_table = at_tables()
with_three_or_more = at_tables(lambda table: table.players >= 3)
with_three_sides = at_tables(lambda table: table.players >= 3 and not table.partners)
suit_orders = st.permutations(SUITS)


def played_beside_the_model(rules, decks, rng, opening=()):
    """Make the same moves in the library and the model, until the match or the decks run out."""
    game, pile, opening = tr.Game.new(rules, decks=decks), iter(decks), iter(opening)
    match = model.Match(
        rules,
        rules.first_dealer,
        rules.start_scores,
        lambda dealer: model.dealt(next(pile), rules.players, dealer),
    )
    while not match.winners and match.deals < len(decks):
        choices = sorted(match.legal())
        is_shy = "pass" in choices and rng.random() < 0.4
        action = next(opening, "pass" if is_shy else rng.choice(choices))
        game = game.apply(action)
        match.apply(action)
        assert (game.turn, legal(game)) == (match.turn, match.legal())
        assert (game.scores, game.winners) == (match.totals, match.winners)
    return game


# Options


def test_the_defaults():
    rules = tr.new_game("pickle").rules
    assert (rules.players, rules.partners) == (4, False)
    for players, partners in SEATINGS:
        rules = tr.new_game("pickle", players=players, partners=partners).rules
        assert (rules.target, rules.first_dealer, rules.start_scores) == (300, 0, (0,) * players)
        assert [flag for flag in FLAGS if getattr(rules, flag)] == ["no_trump"]


is_allowed = partial(accepts, "pickle")


def test_two_to_five_play_and_only_four_as_partners():
    assert [n for n in range(8) if is_allowed(players=n)] == [2, 3, 4, 5]
    assert [n for n in range(8) if is_allowed(players=n, partners=True)] == [4]


def test_the_target_is_from_one_to_a_billion():
    assert [n for n in (0, 1, 10**9, 10**9 + 1) if is_allowed(target=n)] == [1, 10**9]
    assert option_at_fault("pickle", target=0) == "target"


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_first_dealer_is_a_seat(players):
    allowed = [n for n in range(-1, 7) if is_allowed(players=players, first_dealer=n)]
    assert allowed == [*range(players)]


@for_every("players", [2, 3, 4, 5], share=0.2)
@given(target=st.integers(1, 10**9))
def test_each_seat_starts_from_0_to_below_the_target(players, target):
    for seat, score in product(range(players), [-1, 0, target - 1, target]):
        scores = tuple(score if each == seat else 0 for each in range(players))
        is_right = 0 <= score < target
        assert is_allowed(players=players, target=target, start_scores=scores) == is_right
    for count in (players - 1, players + 1):
        assert not is_allowed(players=players, start_scores=(0,) * count)


def test_partners_start_level():
    for scores in product([0, 1], repeat=4):
        is_level = scores[0] == scores[2] and scores[1] == scores[3]
        assert is_allowed(partners=True, start_scores=scores) == is_level


@at_every_table
@given(data=st.data())
def test_a_match_begins_at_the_start_scores_with_partners_opposite(table, data):
    game = data.draw(new_games(table))
    alone = tuple((seat,) for seat in range(table.players))
    assert game.scores == tuple(game.rules.start_scores)
    assert game.sides == (((0, 2), (1, 3)) if table.partners else alone)


# Deal


@at_every_table
@given(deck=packs)
def test_ten_cards_each_are_dealt_one_at_a_time_from_the_dealers_left(table, deck):
    for dealer in range(table.players):
        game = tr.Game.new(attrs.evolve(table, first_dealer=dealer), decks=[deck])
        for place, seat in enumerate(seats_from(dealer + 1, table.players)):
            assert hand(game, seat) == set(deck[place :: table.players][:10])


@at_every_table
@given(data=st.data(), rng=dice)
def test_no_card_is_ever_lost_or_doubled(table, data, rng):
    """Invariant: card conservation."""
    for game in random_deal(data.draw(new_games(table)), rng).history():
        cards = [card for zone in game.reveal().zones for card in texts(zone.cards)]
        assert sorted(cards) == sorted(PACK_54)


@at_every_table
@given(data=st.data(), deck=packs, rng=dice)
def test_a_seat_sees_its_own_cards_and_those_played_and_the_rest_stay_down(table, data, deck, rng):
    """Invariant."""
    seat, calls = data.draw(seats(table)), data.draw(auctions(table, table.players, standing=5))
    known = model.dealt(deck, table.players, table.first_dealer)[seat]
    for game in random_deal(after(tr.Game.new(table, decks=[deck]), calls), rng).history()[:-1]:
        known |= set(str(game.last_action).split()) & set(PACK_54)
        assert {card for zone in game.view(seat).zones for card in texts(zone.cards)} == known


@at_every_table
@given(data=st.data(), rng=dice)
def test_the_deal_moves_one_seat_left_after_every_deal_that_is_played(table, data, rng):
    dealer = data.draw(seats(table))
    game = tr.Game.new(attrs.evolve(table, first_dealer=dealer, target=1000), seed=0)
    for played in range(table.players + 1):
        assert details(game).dealer == (dealer + played) % table.players
        game = random_deal(game, rng)


@at_every_table
@given(data=st.data())
def test_the_deal_moves_left_whoever_declared_and_however_it_went(table, data):
    for taken, is_dealers in product([4, 5], [True, False]):
        ending = data.draw(endings(table, bid=5, taken=taken))
        dealer = ending.declarer if is_dealers else (ending.declarer + 1) % table.players
        game = attrs.evolve(ending, dealer=dealer).played()
        assert details(game).dealer == (dealer + 1) % table.players


# Auction


@at_every_table
@given(data=st.data())
def test_each_seat_speaks_once_from_the_dealers_left(table, data):
    game = data.draw(new_games(table))
    for standing in every_bid(table):
        *auction, play = after(game, data.draw(auctions(table, table.players, standing))).history()
        speakers = [each.turn for each in auction]
        assert speakers == seats_from(game.rules.first_dealer + 1, table.players)
        assert all(action.startswith("play") for action in legal(play))


@at_every_table
@given(data=st.data())
def test_the_opening_bid_is_any_from_the_minimum_to_ten(table, data):
    game, minimum = data.draw(new_games(table)), {2: 4, 3: 3, 4: 2, 5: 2}[table.players]
    for passes in range(table.players):
        offered = legal(after(game, ["pass"] * passes)) - {"pass"}
        assert offered == model.bids(table, range(minimum, 11))


@at_tables(lambda table: not table.jump_bids)
@given(data=st.data())
def test_a_later_bid_is_exactly_one_trick_more_in_any_trump(table, data):
    game = data.draw(new_games(table))
    for standing, calls in every_auction(data, table, every_bid(table)[:-1]):
        assert legal(after(game, calls)) == {"pass"} | model.bids(table, [standing + 1])


@at_tables(lambda table: table.jump_bids)
@given(data=st.data())
def test_with_jump_bids_a_later_bid_is_any_higher_number(table, data):
    game = data.draw(new_games(table))
    for standing, calls in every_auction(data, table, every_bid(table)[:-1]):
        assert legal(after(game, calls)) == {"pass"} | model.bids(table, range(standing + 1, 11))


@at_every_table
@given(data=st.data())
def test_suits_have_no_order(table, data):
    game, tricks = data.draw(new_games(table)), data.draw(st.sampled_from(every_bid(table)[:-1]))
    for first, second in product(model.trumps(table), repeat=2):
        offered = legal(game.apply(f"bid {tricks} {first}"))
        assert f"bid {tricks} {second}" not in offered
        assert f"bid {tricks + 1} {second}" in offered


@at_every_table
@given(data=st.data())
def test_after_a_bid_of_ten_the_others_still_speak_and_can_only_pass(table, data):
    game = data.draw(new_games(table))
    for _, calls in every_auction(data, table, [10]):
        assert legal(after(game, calls)) == {"pass"}


@at_every_table
@given(data=st.data())
def test_a_bid_may_name_no_trump_unless_the_table_forbids_it(table, data):
    game = data.draw(new_games(table))
    for _, calls in every_auction(data, table, [None, 4, 9]):
        named = {bid.split()[2] for bid in legal(after(game, calls)) - {"pass"}}
        assert named == {"C", "D", "H", "S"} | ({"NT"} if table.no_trump else set())


@at_every_table
@given(data=st.data())
def test_anyone_may_pass_but_a_dealer_who_must_bid_after_all_the_others_have(table, data):
    game = data.draw(new_games(table))
    for _, calls in every_auction(data, table, [None, 4, 10]):
        is_stuck = table.dealer_must_bid and calls == ["pass"] * (table.players - 1)
        assert ("pass" in legal(after(game, calls))) == (not is_stuck)


@at_tables(lambda table: not table.dealer_must_bid)
@given(data=st.data(), rng=dice)
def test_when_all_pass_the_same_dealer_deals_the_next_deck(table, data, rng):
    """Ruling. It holds in the first deal and in a later one, and however often it happens."""
    rules, size = attrs.evolve(table, first_dealer=data.draw(seats(table))), table.players
    decks, passes = shuffled_packs(rng, 12), ["pass"] * size
    first, later = (tr.Game.new(rules, decks=each) for each in (decks, [PACK_54, *decks]))
    later = random_deal(after(later, ["bid 4 H", *passes[1:]]), rng)
    for played, game in enumerate([first, later]):
        dealer, scores = (rules.first_dealer + played) % size, game.scores
        for deck in decks:
            assert (details(game).dealer, game.scores) == (dealer, scores)
            assert [hand(game, seat) for seat in range(size)] == model.dealt(deck, size, dealer)
            game = after(game, passes)


@at_every_table
@given(data=st.data())
def test_the_highest_bid_is_the_contract_and_its_bidder_leads(table, data):
    game = data.draw(new_games(table))
    speakers = seats_from(game.rules.first_dealer + 1, table.players)
    for spoken, standing in product(range(1, table.players + 1), [4, 8, 10]):
        calls = data.draw(auctions(table, spoken, standing)) + ["pass"] * (table.players - spoken)
        highest = next(call for call in calls if call.startswith(f"bid {standing} "))
        declarer, play = speakers[calls.index(highest)], after(game, calls)
        contract = details(play).contract
        assert f"bid {contract.tricks} {contract.trump or 'NT'}" == highest
        assert contract.declarer == play.turn == declarer


@at_every_table
@given(data=st.data())
def test_any_seat_may_be_the_declarer_in_any_trump_and_then_leads(table, data):
    game, bid = data.draw(new_games(table)), data.draw(st.sampled_from(every_bid(table)))
    for declarer, trump in product(range(table.players), model.trumps(table)):
        play = after(game, lone_bid(table, game.rules.first_dealer, declarer, bid, trump))
        assert (play.turn, details(play).trump or "NT") == (declarer, trump)


@at_tables(lambda table: table.partners)
@given(data=st.data())
def test_partners_speak_separately_and_may_outbid_each_other(table, data):
    """Ruling."""
    game, tricks = data.draw(new_games(table)), data.draw(st.integers(2, 9))
    for passes in (0, 1):
        calls = ["pass"] * passes + [f"bid {tricks} {data.draw(trumps(table))}", "pass"]
        assert model.bids(table, [tricks + 1]) <= legal(after(game, calls))


@for_every("table", AUCTION_TABLES, ids=table_name)
@given(data=st.data())
def test_the_auction_is_the_models_under_every_mix_of_its_options(table, data):
    """Model."""
    game = tr.Game.new(table, seed=0)
    for _, calls in every_auction(data, table, [None, 4, 9, 10]):
        assert legal(after(game, calls)) == model.legal_calls(table, calls)


@at_every_table
@given(data=st.data())
def test_the_auction_is_the_same_whatever_came_before_it(table, data):
    """Model. Before it come deals that are thrown in, a contract, or a tie at the target."""
    start, passes = tr.Game.new(table, seed=0), ["pass"] * table.players
    games = [data.draw(endings(table, bid=5, taken=taken)).played() for taken in (4, 5)]
    if not table.dealer_must_bid:
        games += [after(start, passes), after(start, passes * 5)]
    if table.players > 2 and not table.partners:
        rules, decks, moves = data.draw(unbroken_ties(table, deals=1))
        games.append(after(tr.Game.new(rules, seed=0, decks=decks), moves))
    for game, (_, calls) in product(games, every_auction(data, table, [None, 4])):
        assert legal(after(game, calls)) == model.legal_calls(table, calls)


# Play


@at_every_table
@given(data=st.data(), rng=dice)
def test_ten_tricks_go_clockwise_and_the_winner_of_one_leads_the_next(table, data, rng):
    size, calls = table.players, data.draw(auctions(table, table.players, standing=5))
    games = random_deal(after(data.draw(new_games(table)), calls), rng).history()[size:]
    for number in range(10):
        *trick, end = games[number * size : (number + 1) * size + 1]
        assert [game.turn for game in trick] == seats_from(trick[0].turn, size)
        assert number == 9 or end.turn == trick_taker(end)
    assert sum(details(end).last_result.tricks_won) == 10


@at_every_table
@given(data=st.data())
def test_any_card_may_be_led(table, data):
    for trump in model.trumps(table):
        start = data.draw(first_tricks(table, trump, [], ["2C", "AD", "9H", "TS", *JOKERS]))
        assert playable(start.played()) == start.next_hand


def idle_trumps(table, suits):
    """The trumps under which a trick of the first three of these suits holds none."""
    return [suits[3], "NT"] if table.no_trump else [suits[3]]


def every_start(data, table, lead, second_cards):
    """Each unfinished trick that opens with this lead, and then with each of these cards."""
    yield [lead]
    for second, count in product(second_cards, range(table.players - 2)):
        spare = [card for card in PACK_52 if rank(card) in "6789"]
        yield [lead, second, *data.draw(dice).sample(spare, count)]


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_whoever_holds_the_suit_led_must_play_it_and_so_not_a_joker(table, data, suits):
    """That is so whether trumps were led or not, and whatever has been played since."""
    led, other, third, _ = suits
    held = [f"2{other}", f"A{other}", "BJ"]
    for trump in (led, other, *idle_trumps(table, suits)[1:]):
        for cards in every_start(
            data, table, f"T{led}", [f"Q{led}", f"Q{other}", f"Q{third}", "RJ"]
        ):
            following = data.draw(st.sampled_from(["2", "A", "2A", "3JK"]))
            following = [each + led for each in following]
            start = data.draw(first_tricks(table, trump, cards, following + held))
            assert playable(start.played()) == set(following)


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_whoever_lacks_the_suit_led_may_play_anything_and_need_not_trump(table, data, suits):
    led, other, third, _ = suits
    held = [f"2{other}", f"A{other}", f"2{third}", "BJ"]
    for trump in (led, other, *idle_trumps(table, suits)[1:]):
        for cards in every_start(
            data, table, f"T{led}", [f"Q{led}", f"Q{other}", f"Q{third}", "RJ"]
        ):
            start = data.draw(first_tricks(table, trump, cards, held))
            assert playable(start.played()) == start.next_hand


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_after_a_joker_is_led_anything_goes_and_the_second_card_sets_no_suit(table, data, suits):
    for (joker, other_joker), trump in product(
        permutations(JOKERS), [suits[0], idle_trumps(table, suits)[-1]]
    ):
        held = ["2C", "AD", "3H", "KS", other_joker]
        for cards in every_start(data, table, joker, [f"Q{suits[0]}", f"Q{suits[1]}", other_joker]):
            start = data.draw(first_tricks(table, trump, cards, without(held, cards)))
            assert playable(start.played()) == start.next_hand


def winning_card(data, table, trump, cards):
    """The card that the library gives a trick to."""
    trick = data.draw(first_tricks(table, trump, cards))
    taker = trick_taker(trick.played())
    return next(card for card in cards if trick.seat_of(card) == taker)


@at_every_table
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_the_highest_trump_wins(table, data, trump):
    plain = without(PACK_54, of_suit(trump, PACK_54))
    for low, high in pairwise(of_suit(trump, PACK_52)):
        rivals = data.draw(st.permutations([low, high]))
        cards = data.draw(tricks_with(table, rivals, plain + of_suit(trump, lower_than(low))))
        assert winning_card(data, table, trump, cards) == high


@at_every_table
@given(data=st.data())
def test_the_lowest_trump_beats_an_ace_and_a_joker_which_is_never_a_trump(table, data):
    for (trump, other), joker in zip(pairwise("CDHSC"), JOKERS * 2, strict=True):
        plain = without(PACK_54, of_suit(trump, PACK_54))
        for rival in (f"A{other}", joker):
            for rivals in permutations([f"2{trump}", rival]):
                cards = data.draw(tricks_with(table, rivals, plain))
                assert winning_card(data, table, trump, cards) == f"2{trump}"


def lower_and_plain(card, suits):
    return without(lower_than(card), of_suit(suits[3], PACK_52))


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_a_joker_ranks_between_the_nine_and_the_ten(table, data, suits):
    nine, ten = f"9{suits[0]}", f"T{suits[0]}"
    for trump, joker in product(idle_trumps(table, suits), JOKERS):
        for low, high in [(nine, joker), (joker, ten)]:
            for rivals in permutations([low, high]):
                cards = data.draw(tricks_with(table, rivals, lower_and_plain(nine, suits)))
                assert winning_card(data, table, trump, cards) == high


@with_three_or_more
@given(data=st.data(), suits=suit_orders, joker=st.sampled_from(JOKERS))
def test_with_a_joker_in_the_trick_the_highest_rank_of_any_suit_wins(table, data, suits, joker):
    trump = cycle(idle_trumps(table, suits))
    for low, high in pairwise("TJQKA"):
        low, high = low + suits[0], high + suits[1]
        for rivals in [(low, joker, high), (joker, high, low), (low, high, joker)]:
            cards = data.draw(tricks_with(table, rivals, lower_and_plain(low, suits)))
            assert winning_card(data, table, next(trump), cards) == high


@with_three_or_more
@given(data=st.data(), suits=suit_orders)
def test_with_a_joker_in_the_trick_the_last_of_equal_ranks_wins(table, data, suits):
    """Two cards or three may be equal, and the joker may come before, between or after them."""
    trump, count = cycle(idle_trumps(table, suits)), cycle([2, 2, min(table.players - 1, 3), 2])
    for top, place in product("TJQKA", range(3)):
        equals = [top + each for each in suits[: next(count)]]
        rivals = [*equals[:place], JOKERS[place % 2], *equals[place:]]
        cards = data.draw(tricks_with(table, rivals, lower_and_plain(equals[0], suits)))
        assert winning_card(data, table, next(trump), cards) == equals[-1]


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_the_two_jokers_are_equal_so_the_later_wins(table, data, suits):
    for trump, jokers in product(idle_trumps(table, suits), permutations(JOKERS)):
        cards = data.draw(tricks_with(table, jokers, lower_and_plain("RJ", suits)))
        assert winning_card(data, table, trump, cards) == jokers[-1]


@with_three_or_more
@given(data=st.data(), suits=suit_orders)
def test_two_jokers_lose_to_whatever_beats_one(table, data, suits):
    for best, place in product([f"T{suits[0]}", f"2{suits[3]}"], range(3)):
        rivals = [*JOKERS[:place], best, *JOKERS[place:]]
        cards = data.draw(tricks_with(table, rivals, lower_and_plain("RJ", suits)))
        assert winning_card(data, table, suits[3], cards) == best


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_with_no_trump_or_joker_the_highest_card_of_the_suit_led_wins(table, data, suits):
    off_suit = of_suit(suits[1], PACK_52) + of_suit(suits[2], PACK_52)
    for low, high in pairwise(of_suit(suits[0], PACK_52)):
        for lead, answer in permutations([low, high]):
            cards = data.draw(tricks_with(table, [answer], off_suit, lead=lead))
            trump = data.draw(st.sampled_from(idle_trumps(table, suits)))
            assert winning_card(data, table, trump, cards) == high


@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_with_no_trump_or_joker_a_card_of_another_suit_never_wins(table, data, suits):
    lead, off_suit = f"2{suits[0]}", of_suit(suits[1], PACK_52) + of_suit(suits[2], PACK_52)
    for trump, rival in product(idle_trumps(table, suits), [f"2{suits[1]}", f"A{suits[1]}"]):
        cards = data.draw(tricks_with(table, [rival], off_suit, lead=lead))
        assert winning_card(data, table, trump, cards) == lead


@for_every("table", TABLES, ids=table_name)
@given(rng=dice)
def test_the_first_of_those_rules_that_applies_decides_the_trick(table, rng):
    """Model. The cards are of one or two ranks, so that jokers and equal ranks often meet."""
    for ranks, trump, _ in product([*"29TA", *pairwise(RANKS)], model.trumps(table), range(2)):
        pack = [card for card in PACK_52 if rank(card) in ranks] + [*JOKERS]
        cards = rng.sample(pack, table.players)
        place = table.trick_winner(cards, None if trump == "NT" else trump)
        assert cards[place] == model.winning_card(cards, trump)


@at_every_table
@given(data=st.data())
def test_a_winning_card_still_wins_if_it_is_made_higher(table, data):
    """Monotonicity."""
    trump, cards = data.draw(trumps(table)), texts(data.draw(testing.tricks(players=table.players)))
    best = winning_card(data, table, trump, cards)
    for higher in without(of_suit(suit(best), PACK_52), cards + lower_than(best))[:1]:
        raised = [higher if card == best else card for card in cards]
        assert winning_card(data, table, trump, raised) == higher


@with_three_or_more
@given(data=st.data(), suits=suit_orders)
def test_everyone_is_told_which_of_those_rules_won_the_trick(table, data, suits):
    led, other, _, trump = suits
    for reason, lead, rivals in [
        ("trump", "RJ", [f"2{trump}"]),
        ("suit_led", f"T{led}", [f"Q{led}"]),
        ("joker", "RJ", []),
        ("any_suit", "RJ", [f"T{other}"]),
        ("last_of_equals", "RJ", [f"T{led}", f"T{other}"]),
    ]:
        cards = data.draw(tricks_with(table, rivals, lower_and_plain("RJ", suits), lead=lead))
        told = data.draw(first_tricks(table, trump, cards)).played().events(None)
        assert [event.reason for event in told if isinstance(event, TrickWon)] == [reason]


# Score


@reaches("made exactly", "made with overtricks")
@at_every_table
@given(data=st.data())
def test_a_bid_up_to_seven_scores_five_a_trick_and_two_an_overtrick(table, data):
    lowest = model.MINIMUM_BID[table.players]
    for bid, taken in [(lowest, lowest), (lowest, 10), (5, 6), (6, 9), (7, 7), (7, 10)]:
        ending = data.draw(endings(table, bid, taken))
        reach("made exactly" if taken == bid else "made with overtricks")
        assert ending.points() == ending.for_declarers(5 * bid + 2 * (taken - bid))


@reaches("bid of 8", "bid of 9", "bid of 10")
@at_tables(lambda table: not table.high_bid_overtricks)
@given(data=st.data())
def test_bids_of_eight_nine_and_ten_earn_a_flat_bonus(table, data):
    """Ruling."""
    for bid, bonus in [(8, 10), (9, 30), (10, 50)]:
        for taken in sorted({bid, 10}):
            ending = data.draw(endings(table, bid, taken))
            reach(f"bid of {ending.bid}")
            assert ending.points() == ending.for_declarers(5 * bid + bonus)


@reaches("bid of 8", "bid of 9", "bid of 10")
@at_tables(lambda table: table.high_bid_overtricks)
@given(data=st.data())
def test_with_high_bid_overtricks_they_earn_two_an_overtrick_as_well(table, data):
    for bid, bonus in [(8, 10), (9, 30), (10, 50)]:
        for taken in sorted({bid, 10}):
            ending = data.draw(endings(table, bid, taken))
            reach(f"bid of {ending.bid}")
            assert ending.points() == ending.for_declarers(5 * bid + bonus + 2 * (taken - bid))


@reaches("one trick short", "no trick at all")
@at_every_table
@given(data=st.data())
def test_a_failed_bid_scores_nothing_and_every_other_side_five_a_trick(table, data):
    for bid, taken in [(4, 3), (4, 0), (8, 7), (9, 3), (10, 9)]:
        ending = data.draw(endings(table, bid, taken))
        reach({bid - 1: "one trick short", 0: "no trick at all"}.get(taken, "further short"))
        for seat, points in enumerate(ending.points()):
            side = model.side(table, seat)
            tricks = sum(ending.won[each] for each in side)
            assert points == (0 if ending.declarer in side else 5 * tricks)


@at_every_table
@given(data=st.data(), pack=packs)
def test_a_defender_who_takes_every_trick_scores_fifty(table, data, pack):
    ending = data.draw(endings(table, data.draw(st.sampled_from(every_bid(table))), taken=0))
    taker = ending.won.index(max(ending.won))
    piles = [pack[: 10 * table.players] * (seat == taker) for seat in range(table.players)]
    points = [50 * (seat in model.side(table, taker)) for seat in range(table.players)]
    assert attrs.evolve(ending, captured=piles).points() == points


@at_tables(lambda table: table.partners)
@given(data=st.data(), pack=packs)
def test_partners_count_their_tricks_together_and_both_show_the_score(table, data, pack):
    ending = data.draw(endings(table, bid=6, taken=6))
    for own in (0, 1, 5, 6):
        won = [own, 1, 6 - own, 3]  # From the declarer round.
        piles = [pack[4 * sum(won[:n]) : 4 * sum(won[: n + 1])] for n in range(4)]
        captured = [piles[(seat - ending.declarer) % 4] for seat in range(4)]
        assert attrs.evolve(ending, captured=captured).points() == ending.for_declarers(30)


@pytest.mark.parametrize("table", TABLES, ids=table_name)
def test_every_bid_scores_by_those_rules_however_the_tricks_fall(table):
    """Model. There are few enough cases to try them all. The seats take turns to declare."""
    for number, (bid, won) in enumerate(product(every_bid(table), every_split(table.players))):
        declarer = number % table.players
        scores = table.score_deal(declarer=declarer, bid=bid, tricks_won=won)
        assert [score.points for score in scores] == model.points(table, declarer, bid, won)


@at_every_table
@given(data=st.data())
def test_one_more_trick_never_costs_the_declarer_anything(table, data):
    """Monotonicity."""
    bid, taken = data.draw(st.sampled_from(every_bid(table))), data.draw(st.integers(0, 9))
    fewer, more = (data.draw(endings(table, bid, tricks)) for tricks in (taken, taken + 1))
    assert 0 <= fewer.points()[fewer.declarer] <= more.points()[more.declarer]


@at_every_table
@given(data=st.data())
def test_a_score_shows_its_sum_without_the_parts_that_are_nothing(table, data):
    for bid, taken, working in [(5, 5, "5 × 5"), (5, 7, "5 × 5 + 2 × 2"), (9, 9, "5 × 9 + 30")]:
        ending = data.draw(endings(table, bid, taken))
        assert details(ending.played()).last_result.scores[ending.declarer].working == working


# End


@reaches("one short of the target", "exactly the target", "past the target")
@at_every_table
@given(data=st.data())
def test_the_match_ends_once_a_side_has_the_target_or_more(table, data):
    rules = data.draw(agreements(table, targets=st.integers(102, 10**9)))
    for over, taken in product([-1, 0, 1], [5, 0]):
        ending = data.draw(endings(rules, bid=5, taken=taken))
        best = ending.declarer if taken else ending.won.index(max(ending.won))
        side = model.side(rules, best)
        totals = [rules.target + (over if seat in side else -2) for seat in range(rules.players)]
        game = ending.leading_to(totals).played()
        reach(["one short of the target", "exactly the target", "past the target"][over + 1])
        assert game.winners == (tuple(sorted(side)) if over >= 0 else ())
        assert refusal(game, "pass") == ("game_over" if over >= 0 else None)
        assert not details(game).last_result.tie_break


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_of_sides_past_the_target_the_highest_wins_whatever_it_captured(table, data, trump):
    (poor, rich), ending = data.draw(ties(table, trump, [[], JOKERS], over=1))
    for ahead in (poor, rich):
        before = [total + (seat == ahead) for seat, total in enumerate(ending.before)]
        assert attrs.evolve(ending, before=before).played().winners == (ahead,)


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_a_tie_below_the_target_is_not_broken(table, data, trump):
    _, ending = data.draw(ties(table, trump, [[], JOKERS], over=-1))
    game = ending.played()
    assert not game.is_over
    assert not details(game).last_result.tie_break


@reaches("tie at the target", "tie past the target")
@with_three_sides
@given(data=st.data(), suits=suit_orders)
def test_of_sides_tied_for_highest_the_one_with_the_best_key_cards_wins(table, data, suits):
    """One point is enough, and the sides behind have no part in it, though they captured more."""
    for count, over in product(range(2, table.players), [0, 4]):
        holdings = [[f"K{suits[0]}"], [f"Q{suits[0]}"], [f"Q{suits[1]}"], []][:count]
        rivals, ending = data.draw(ties(table, suits[3], holdings, over=over, elsewhere=JOKERS))
        game = ending.played()
        reach("tie at the target" if max(game.scores) == table.target else "tie past the target")
        assert game.winners == (rivals[0],)


@with_three_sides
@given(data=st.data(), suits=suit_orders)
def test_neither_tricks_nor_the_earlier_lead_break_a_tie(table, data, suits):
    for holdings, tricks in product([[[f"J{suits[0]}"], []], [[], []]], [(1, 2), (2, 1)]):
        rivals, ending = data.draw(ties(table, suits[3], holdings, tricks=tricks))
        assert ending.played().winners == ((rivals[0],) if holdings[0] else ())


@with_three_sides
@given(data=st.data(), suits=suit_orders)
def test_each_key_card_counts_as_the_table_says(table, data, suits):
    worth = {"5": 5, "T": 10, "J": 1, "Q": 2, "K": 3, "A": 4, "joker": 15}
    cards = [*of_suit(suits[0], PACK_52), data.draw(st.sampled_from(JOKERS))]
    for pair in zip(cards[:7], cards[7:], strict=True):
        rivals, ending = data.draw(ties(table, suits[3], [[card] for card in pair]))
        counts = details(ending.played()).last_result.tie_break
        assert [counts[seat] for seat in rivals] == [worth.get(rank(card), 0) for card in pair]


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_key_cards_add_up_even_of_one_rank_and_are_not_added_to_the_score(table, data, trump):
    for holdings in [[["5C", "RJ"], ["TH", "AS", "BJ"]], [JOKERS, ["5C", "5D", "5H"]]]:
        rivals, ending = data.draw(ties(table, trump, holdings))
        game = ending.played()
        assert [*details(game).last_result.tie_break] == model.key_points(ending.captured, trump)
        assert [game.scores[seat] for seat in rivals] == [table.target] * 2


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_the_lowest_trump_played_counts_fifteen_on_top_of_its_own_value(table, data, trump):
    """Ruling. The trumps below it lie among the cards that were not dealt."""
    for lowest, worth in [("2", 15), ("3", 15), ("5", 20), ("T", 25), ("A", 19)]:
        undealt = of_suit(trump, lower_than(lowest + trump))
        if len(undealt) <= 54 - 10 * table.players:
            rivals, ending = data.draw(ties(table, trump, [[lowest + trump], []], undealt=undealt))
            assert details(ending.played()).last_result.tie_break[rivals[0]] == worth


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_the_lowest_trump_is_the_lowest_that_anybody_played_tied_or_not(table, data, trump):
    """Ruling."""
    holdings = [[f"3{trump}"], [f"J{trump}"]]
    rivals, ending = data.draw(ties(table, trump, holdings, elsewhere=[f"2{trump}"]))
    assert ending.played().winners == (rivals[1],)


@with_three_sides
@given(data=st.data())
def test_with_no_trump_or_none_dealt_there_is_no_lowest_trump(table, data):
    """Ruling. Five players are dealt too many cards for a whole suit to be left out."""
    for trump in model.trumps(table):
        if trump == "NT" or table.players < 5:
            undealt = of_suit(trump, PACK_52)
            _, ending = data.draw(ties(table, trump, [["RJ"], ["BJ"]], undealt=undealt))
            plain = [sum(model.KEY_CARDS.get(rank(c), 0) for c in pile) for pile in ending.captured]
            assert [*details(ending.played()).last_result.tie_break] == plain


@for_every("table", TABLES, ids=table_name)
@given(data=st.data(), rng=dice)
def test_any_captured_cards_count_by_those_rules(table, data, rng):
    """Model. One seat may have captured them all, and any trump may be the lowest."""
    size, trump = table.players, data.draw(trumps(table))
    for count, lowest in enumerate(RANKS):
        takers, piles = rng.sample(range(size), count % size + 1), [[] for _ in range(size)]
        for card in without(PACK_54, of_suit(trump, lower_than(lowest + "S"))):
            piles[rng.choice(takers)].append(card)
        own = model.key_points(piles, trump)
        counts = table.tie_break(piles, trump=None if trump == "NT" else trump)
        assert [*counts] == [sum(own[n] for n in model.side(table, seat)) for seat in range(size)]


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_if_the_best_are_tied_again_everybody_plays_another_deal(table, data, trump):
    """Ruling."""
    for count, over in product(range(2, table.players), [0, 4]):
        _, ending = data.draw(ties(table, trump, [["RJ"], ["BJ"], [], []][:count], over=over))
        game = ending.played()
        assert (game.is_over, game.winners) == (False, ())
        assert details(game).dealer == (ending.dealer + 1) % table.players
        assert all(len(hand(game, seat)) == 10 for seat in range(table.players))
        assert table.dealer_must_bid or not after(game, ["pass"] * table.players).is_over


@with_three_sides
@given(data=st.data(), rng=dice)
def test_the_match_goes_on_however_often_a_tie_is_left_unbroken(table, data, rng):
    """Model."""
    rules, decks, moves = data.draw(unbroken_ties(table, deals=5))
    game = played_beside_the_model(rules, decks + shuffled_packs(rng, 3), rng, opening=moves)
    assert game.step > len(moves)


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_anyone_may_win_the_extra_deal(table, data, trump):
    """Ruling."""
    _, ending = data.draw(ties(table, trump, [["RJ"], ["BJ"]]))
    game, outsider = ending.played(), ending.declarer
    moves, _ = data.draw(made_contracts(game, outsider))
    assert after(game, moves).winners == (outsider,)


@with_three_sides
@given(data=st.data(), trump=st.sampled_from(SUITS))
def test_if_the_extra_deal_leaves_the_tie_its_own_key_cards_decide(table, data, trump):
    """Ruling. A seat far behind makes its bid, so the leaders score nothing."""
    rivals, ending = data.draw(ties(table, trump, [["RJ"], ["BJ"]]))
    before = [0 if seat == ending.declarer else total for seat, total in enumerate(ending.before)]
    game = attrs.evolve(ending, before=before).played()
    moves, counts = data.draw(made_contracts(game, ending.declarer))
    best = [seat for seat in rivals if counts[seat] == max(counts[each] for each in rivals)]
    game = after(game, moves)
    assert [*details(game).last_result.tie_break] == counts
    assert game.winners == (tuple(best) if len(best) == 1 else ())


@with_three_sides
@given(data=st.data())
def test_a_declarer_who_draws_level_in_the_extra_deal_joins_the_tie_break(table, data):
    """Model."""
    for taken, margin in [(4, -1), (4, 0), (9, 0), (4, 1)]:
        ending = data.draw(endings(table, bid=4, taken=taken))
        totals = [table.target + 3 + each for each in ending.for_declarers(margin)]
        expected = model.winners(table, totals, ending.captured, ending.trump)
        assert ending.leading_to(totals).played().winners == expected


# Refusal codes

BIDS = [f"bid {tricks} {trump}" for tricks in range(1, 11) for trump in (*SUITS, "NT")]


@at_every_table
@given(data=st.data())
def test_the_actions_are_a_pass_bids_of_one_to_ten_and_the_54_plays(table, data):
    game = data.draw(new_games(table))
    assert sorted(texts(game.rules.all_actions)) == sorted(["pass", *BIDS, *plays(PACK_54)])
    assert refusal(game, "bid 0 H") == refusal(game, "bid 11 H") == "unknown_action"


@at_every_table
@given(data=st.data())
def test_a_call_is_refused_by_the_first_code_that_applies(table, data):
    game, letter = data.draw(new_games(table)), data.draw(st.sampled_from(SUITS))
    for standing, calls in every_auction(data, table, [None, 4, 8, 9, 10]):
        now, lowest = after(game, calls), standing + 1 if standing else every_bid(table)[0]
        near = {1, lowest - 1, lowest, lowest + 1, 10} - {11, 12}
        for tricks, trump in product(near, [letter, "NT"]):
            applies = {
                "bid_too_low": tricks < lowest,
                "bid_too_high": standing and tricks > lowest and not table.jump_bids,
                "no_trump_not_allowed": trump == "NT" and not table.no_trump,
            }
            assert refusal(now, f"bid {tricks} {trump}") == next(filter(applies.get, applies), None)
        is_stuck = table.dealer_must_bid and calls == ["pass"] * (table.players - 1)
        assert refusal(now, "pass") == ("dealer_must_bid" if is_stuck else None)


@reaches("card_not_held", "must_follow_suit")
@at_every_table
@given(data=st.data(), suits=suit_orders)
def test_a_card_is_refused_by_the_first_code_that_applies(table, data, suits):
    held = [f"2{suits[0]}", f"A{suits[1]}", "RJ"]
    start = data.draw(first_tricks(table, data.draw(trumps(table)), [f"T{suits[0]}"], held))
    game = start.played()
    for card in [*sorted(start.next_hand - {held[0]}), *start.cards, *start.hands[0][1:3], "BJ"]:
        code = "must_follow_suit" if card in start.next_hand else "card_not_held"
        reach(code)
        assert refusal(game, f"play {card}") == code
    assert refusal(game.previous, "play RJ") == "card_not_held"  # The leader's turn.


@at_every_table
@given(data=st.data())
def test_the_wrong_phase_comes_before_those_codes_and_after_the_cores(table, data):
    auction = after(data.draw(new_games(table)), ["pass"] * (table.players - 1))
    play = auction.apply("bid 5 H")
    cards = [min(hand(auction, seat)) for seat in range(table.players)]
    calls = ["pass", "bid 1 NT", "bid 5 H", "bid 6 S", "bid 10 NT"]
    for game, actions in [(auction, plays(cards)), (play, calls)]:
        for action in actions:
            assert refusal(game, action) == "wrong_phase"
            assert refusal(game, action, seat=(game.turn + 1) % table.players) == "not_your_turn"


# House rules


@pytest.mark.parametrize("size", [1, 3, 9, 11, 13])
def test_where_a_house_rule_deals_other_hands_the_bids_go_up_to_their_size(size):
    """Only the first deal differs here. Bids of up to ten always exist, even if none is legal."""

    class OtherHands(Pickle):
        def cards_dealt(self, number):
            return 10 if number else size

    rules = OtherHands()
    offered = model.bids(rules, range(min(2, size), size + 1))
    assert legal(tr.Game.new(rules, seed=0)) == {"pass"} | offered
    every = ["pass", *model.bids(rules, range(1, 14)), *plays(PACK_54)]
    assert sorted(texts(rules.all_actions)) == sorted(every)


def test_where_a_house_rule_seats_more_than_five_the_minimum_bid_is_still_two():
    @tr.rule_module
    class SixHands(Pickle):
        players: int = tr.options.number(6, "6", low=6, high=6)

        def cards_dealt(self, number):
            return 9

    rules = SixHands()
    assert legal(tr.Game.new(rules, seed=0)) == {"pass"} | model.bids(rules, range(2, 10))


@for_every("letter", SUITS, share=0.2)
@given(heights=st.permutations(RANKS))
def test_a_house_rule_may_put_the_ranks_in_any_order(letter, heights):
    class Reordered(Pickle):
        def height(self, card):
            return 6.5 if card.is_joker else heights.index(rank(str(card)))

    game = after(tr.Game.new(Reordered(players=2), seed=0), ["bid 4 H", "pass"])
    suit_led = game.state.play.terms.ranking.following(f"2{letter}")
    assert texts(suit_led) == [each + letter for each in heights]


def test_a_house_rule_may_bring_its_own_ranking_unless_that_hides_its_own_heights():
    class OwnRanking(Pickle):
        def terms_of(self, deal):
            return Terms(Ranking(deal.contract.trump))

    class OwnHeightsToo(OwnRanking):
        def height(self, card):
            return -card.rank

    assert OwnRanking().players == 4
    with pytest.raises(tr.SetupError, match="two rules for who wins"):
        OwnHeightsToo()


@at_tables(lambda table: table.dealer_must_bid)
@given(data=st.data())
def test_pickle_has_no_code_for_a_call_that_only_a_house_rule_forbids(table, data):
    class Stern(Pickle):
        def legal_calls(self, state):
            return super().legal_calls(state)[:1]

    game = tr.Game.new(Stern(**attrs.asdict(table)), seed=0)
    for passes in range(table.players):
        bid = f"bid 10 {data.draw(trumps(table))}"
        assert refusal(after(game, ["pass"] * passes), bid) == "not_allowed"


@for_every("joker", JOKERS, share=0.1)
@given(suits=suit_orders)
def test_only_the_jokers_are_wild_unless_a_house_rule_changes_who_wins(joker, suits):
    class JokersHigh(Pickle):
        def height(self, card):
            return 15 if card.is_joker else card.rank

    for game, winner, wild in [(Pickle, 0, JOKERS), (JokersHigh, 1, PACK_54)]:
        hands, calls = [[f"A{suits[0]}"], [joker]], f"bid 6 {suits[1]}, pass"
        start = tr.set_up(game(players=2), hands, calls=calls, tricks_won=[4, 5], leader=0)
        assert trick_taker(after(start, plays(hands[0] + hands[1]))) == winner
        assert set(texts(start.state.play.terms.ranking.wild_cards())) == set(wild)


# The game as a whole


@for_every("table", TABLES, ids=table_name, share=0.8)
@given(data=st.data(), rng=dice)
def test_a_whole_match_goes_as_the_model_says(table, data, rng):
    """Model."""
    rules = data.draw(agreements(table, targets=st.integers(1, 100)))
    played_beside_the_model(rules, shuffled_packs(rng, 12), rng)


@for_every("table", [TABLES[0], TABLES[3], TABLES[6]], ids=table_name, share=0.1)
@given(rng=dice)
def test_no_rule_changes_in_a_long_match(table, rng):
    """Model."""
    game = played_beside_the_model(attrs.evolve(table, target=10**9), shuffled_packs(rng, 60), rng)
    assert not game.is_over


def one_deal(rules, deck, calls, rng):
    return random_deal(after(tr.Game.new(rules, seed=0, decks=[deck]), calls), rng)


@at_every_table
@given(data=st.data(), deck=packs, suits=suit_orders, rng=dice)
def test_renaming_the_suits_changes_nothing(table, data, deck, suits, rng):
    """Symmetry."""
    game = one_deal(table, deck, data.draw(auctions(table, table.players, standing=4)), rng)
    names = str.maketrans("CDHS", "".join(suits))
    twin = tr.Game.new(table, seed=0, decks=[[card.translate(names) for card in deck]])
    twin = after(twin, [action.translate(names) for action in texts(game.actions)])
    assert [each.turn for each in twin.history()] == [each.turn for each in game.history()]
    assert twin.scores == game.scores


@at_every_table
@given(data=st.data(), deck=packs, rng=dice)
def test_turning_the_table_turns_the_scores_with_it(table, data, deck, rng):
    """Symmetry."""
    game = one_deal(table, deck, data.draw(auctions(table, table.players, standing=4)), rng)
    turn = data.draw(st.integers(1, table.players - 1))
    twin = tr.Game.new(attrs.evolve(table, first_dealer=turn), seed=0, decks=[deck])
    scores = after(twin, texts(game.actions)).scores
    assert scores[turn:] + scores[:turn] == game.scores


@given(testing.games(testing.variants(Pickle), max_steps=60))
def test_a_game_that_is_saved_and_loaded_is_the_same_game(game):
    """Round trip."""
    assert tr.loads(tr.dumps(game)) == game


def test_the_ten_tables_hold_every_pair_of_flags():
    for one, other in combinations(FLAGS, 2):
        assert len({(getattr(table, one), getattr(table, other)) for table in TABLES}) == 4
