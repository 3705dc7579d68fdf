"""The rules of High & Low Cross as properties, in the order of its rule book.

As there, C is the centre's value, O the sum of a seat's own cards, and T the sum of all seats'.
"""

from functools import partial
from itertools import combinations, product
from operator import add

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickrules as tr
from tests.properties.branches import for_every, reach, reaches
from tests.properties.cross_strategies import (
    JOKER,
    LAYOUTS,
    MULTI,
    PLAIN,
    SOLO,
    TABLE,
    Round,
    above,
    any_rounds,
    below,
    centres,
    crosses,
    joker_centres,
    layout,
    layout_name,
    match_of,
    rounds,
    value,
)
from tests.properties.support import (
    JOKERS,
    PACK_54,
    SUITS,
    accepts,
    after,
    details,
    dice,
    legal,
    option_at_fault,
    packs,
    refusal,
    seeds,
    shuffled_packs,
    texts,
)
from trickrules import testing
from trickrules.games.highlow_cross import HighLowCross, RoundScored, RoundStarted, Score, Term


def in_each(layouts):
    return for_every("rules", layouts, ids=layout_name, share=0.3)


in_every_layout = in_each(LAYOUTS)
any_layout = st.sampled_from(LAYOUTS)


def seats(rules):
    return st.integers(0, rules.players - 1)


def turned_up(game):
    """The cards of the last round, seat by seat and then the centre."""
    return [card for zone in game.view(None).recap for card in texts(zone.cards)]


# Options and layouts


is_allowed = partial(accepts, "highlow-cross")


def test_the_defaults():
    rules = tr.new_game("highlow-cross").rules
    assert (rules.players, rules.cards_each, rules.rounds, rules.first_dealer) == (4, 1, 12, 0)
    each = [tr.new_game("highlow-cross", players=n).rules.cards_each for n in range(1, 9)]
    assert each == [4, 4, 4, 1, 1, 1, 1, 1]
    assert {(rules.rounds, rules.first_dealer) for rules in LAYOUTS} == {(12, 0)}


def test_one_to_eight_play():
    assert [n for n in range(10) if is_allowed(players=n)] == [*range(1, 9)]
    assert {option_at_fault("highlow-cross", players=n) for n in (0, 9)} == {"players"}


def test_there_are_three_layouts_of_four_to_eight_arms_and_any_other_is_refused():
    for players, each in product(range(11), repeat=2):
        is_table, is_cross = 4 <= players <= 8 and each == 1, 1 <= players <= 4 and 4 <= each <= 8
        assert is_allowed(players=players, cards_each=each) == (is_table or is_cross)
        if 1 <= players <= 8 and not (is_table or is_cross):
            with pytest.raises(tr.SetupError, match=r"table \(4 to 8 .* solo .* or multi"):
                HighLowCross(players=players, cards_each=each)
    for rules in LAYOUTS:
        assert details(tr.Game.new(rules)).layout == layout(rules)


def test_a_lobby_is_offered_just_those_layouts():
    for name, offered in HighLowCross.option_ranges.items():
        pairs = [(rules.players, rules.cards_each) for rules in LAYOUTS if layout(rules) == name]
        assert (*zip(offered["players"], offered["cards_each"], strict=True),) == (
            min(pairs),
            max(pairs),
        )


def test_a_match_has_from_one_round_to_a_million():
    assert [n for n in (0, 1, 10**6, 10**6 + 1) if is_allowed(rounds=n)] == [1, 10**6]


def test_the_first_dealer_is_a_seat():
    for players in range(1, 9):
        allowed = [n for n in range(-1, 10) if is_allowed(players=players, first_dealer=n)]
        assert allowed == [*range(players)]


# A round


@in_every_layout
@given(deck=packs)
def test_each_seat_in_turn_gets_the_top_cards_and_the_centre_is_the_next(rules, deck):
    each, dealt = rules.cards_each, rules.players * rules.cards_each
    start = tr.Game.new(attrs.evolve(rules, first_dealer=rules.players - 1), decks=[deck])
    for size in range(1, 6):
        shown = {
            (z.name, z.owner): texts(z.cards) for z in start.apply(f"pile {size}").view(0).recap
        }
        assert shown["centre", None] == deck[dealt : dealt + size]
        for seat in range(rules.players):
            assert shown["hand", seat] == deck[seat * each : (seat + 1) * each]


@in_every_layout
@given(seed=seeds)
def test_nobody_looks_not_even_the_owner(rules, seed):
    """Invariant."""
    game = after(tr.Game.new(attrs.evolve(rules, rounds=2), seed=seed), ["pile 2", "pile 5"])
    for each, seat in product(game.history(), [*range(rules.players), None]):
        assert not any(zone.cards for zone in each.view(seat).zones)


@in_every_layout
@given(seed=seeds)
def test_no_card_is_ever_lost_or_doubled(rules, seed):
    """Invariant: card conservation."""
    game = after(tr.Game.new(attrs.evolve(rules, rounds=2), seed=seed), ["pile 2", "pile 5"])
    for each in game.history():
        cards = [card for zone in each.reveal().zones for card in texts(zone.cards)]
        assert sorted(cards) == sorted(PACK_54)


@in_every_layout
@given(data=st.data())
def test_the_dealer_lays_one_to_five_cards_and_the_deal_moves_to_the_next_seat(rules, data):
    """Ruling."""
    first, rng = data.draw(seats(rules)), data.draw(dice)
    game = tr.Game.new(attrs.evolve(rules, first_dealer=first), seed=0)
    assert refusal(game, "pile 0") == refusal(game, "pile 6") == "unknown_action"
    for number in range(rules.players + 2):
        assert game.turn == details(game).dealer == (first + number) % rules.players
        assert legal(game) == {"pile 1", "pile 2", "pile 3", "pile 4", "pile 5"}
        game = game.apply(f"pile {rng.randint(1, 5)}")


@in_every_layout
@given(rng=dice)
def test_every_round_takes_a_fresh_pack(rules, rng):
    """Ruling."""
    decks = shuffled_packs(rng, rules.rounds)
    game = tr.Game.new(rules, seed=0, decks=decks)
    for deck in decks:
        game = game.apply(f"pile {(size := rng.randint(1, 5))}")
        assert turned_up(game) == deck[: rules.players * rules.cards_each + size]


@in_each([TABLE[0], SOLO[0], MULTI[0]])
@given(seed=seeds)
def test_every_pack_is_freshly_shuffled(rules, seed):
    """Ruling. That two rounds turn up the same nine cards by chance is too unlikely to matter."""
    game = after(tr.Game.new(attrs.evolve(rules, rounds=120), seed=seed), ["pile 5"] * 120)
    assert len({tuple(turned_up(each)) for each in game.history()[1:]}) == 120


@in_every_layout
@given(data=st.data(), length=st.integers(2, 14))
def test_the_match_is_so_many_rounds(rules, data, length):
    for count in (1, length):
        agreed = attrs.evolve(rules, rounds=count, first_dealer=data.draw(seats(rules)))
        *before, end = after(tr.Game.new(agreed, seed=0), ["pile 1"] * count).history()
        assert not any(game.is_over or game.winners for game in before)
        assert (end.is_over, end.turn) == (True, None)


@in_every_layout
@given(data=st.data())
def test_a_total_is_the_sum_of_rounds_that_score_alike_whenever_and_whoever_deals(rules, data):
    """Symmetry. Each round is played once more, as the first of a match."""
    played = [data.draw(any_rounds(rules)) for _ in range(3)]
    game = match_of(attrs.evolve(rules, rounds=3, first_dealer=rules.players - 1), played)
    assert [*game.scores] == [*map(sum, zip(*(each.points() for each in played), strict=True))]


@in_each([TABLE[0], SOLO[0], MULTI[0]])
@given(data=st.data())
def test_each_round_is_told_to_everyone_and_is_a_line_of_the_score_sheet(rules, data):
    played = [data.draw(any_rounds(rules)) for _ in range(2)]
    games = match_of(attrs.evolve(rules, rounds=2), played).history()
    for number, game in enumerate(games):
        told = game.events(None)
        assert (details(game).round, len(game.score_sheet())) == (number, number)
        started = [event.round for event in told if isinstance(event, RoundStarted)]
        scored = [(event.seat, event.total) for event in told if isinstance(event, RoundScored)]
        assert started == ([number] if number < 2 else [])
        assert scored == ([*enumerate(game.scores)] if number else [])


@reaches("ahead by 1", "ahead by 0")
@in_each(TABLE + MULTI)
@given(data=st.data())
def test_the_highest_total_wins_and_equals_share_the_win(rules, data):
    """Ruling. All lose here, and two seats lose least, since their cards are the lowest."""
    first, second, *others = data.draw(st.permutations(range(rules.players)))
    low = [[1], [1], [2], [2], [3], [3], [4]][: rules.cards_each - 1]
    centre = [[13]] if rules in TABLE else [JOKER]
    for margin in (0, 1):
        hands = {seat: [range(7, 13)] * rules.cards_each for seat in others}
        hands |= {first: [*low, [5]], second: [*low, [5 + margin]]}
        game = data.draw(rounds(attrs.evolve(rules, rounds=1), centre, hands)).played()
        reach(f"ahead by {game.scores[first] - game.scores[second]}")
        assert game.winners == ((first,) if margin else tuple(sorted([first, second])))


@in_each(TABLE + MULTI)
@given(data=st.data())
def test_if_each_seat_holds_each_hand_once_all_win(rules, data):
    """Symmetry. So neither the last round nor the deal breaks a tie."""
    round, size = data.draw(any_rounds(rules)), rules.players
    passed_on = [attrs.evolve(round, hands=round.hands[n:] + round.hands[:n]) for n in range(size)]
    assert match_of(attrs.evolve(rules, rounds=size), passed_on).winners == tuple(range(size))


@attrs.frozen
class Awarding(HighLowCross):
    """A house rule that gives each seat the points that it is told to, whatever the cards."""

    awards: tuple = ()

    def score_round(self, hands, centre):
        scores = tuple(Score(points, str(points), "awarded") for points in self.awards)
        return attrs.evolve(super().score_round(hands, centre), scores=scores)


@in_every_layout
@given(rng=dice)
def test_any_total_may_be_the_highest_and_any_number_may_share_it(rules, rng):
    """Ruling. Only the solo player needs more than 0."""
    size = rules.players
    for best, count in product([-(10**6), -1, 0, 1, 10**6], range(1, size + 1)):
        top = tuple(sorted(rng.sample(range(size), count)))
        awards = tuple(best if seat in top else best - rng.randint(1, 2) for seat in range(size))
        agreed = Awarding(players=size, cards_each=rules.cards_each, rounds=1, awards=awards)
        winners = tr.Game.new(agreed, seed=0).apply("pile 1").winners
        assert winners == (() if rules in SOLO and best <= 0 else top)


@reaches("a total of -1", "a total of 0", "a total of 1")
@in_each(SOLO)
@given(data=st.data(), c=st.integers(2, 12))
def test_the_solo_player_wins_only_with_a_total_above_0(rules, data, c):
    """Ruling. A round that loses C + O is followed by one that wins nearly the same."""
    lost = data.draw(rounds(rules, [JOKER, [c]]))
    for total in (-1, 0, 1):
        won = data.draw(
            rounds(
                rules, [JOKER, JOKER, [c + total]], {0: [[value(card)] for card in lost.hands[0]]}
            )
        )
        game = match_of(attrs.evolve(rules, rounds=2), [lost, won])
        reach(f"a total of {game.scores[0]}")
        assert game.winners == ((0,) if total > 0 else ())


# Score


def centre_value(round):
    return details(round.played()).last_result.centre_value


@in_each([TABLE[0], SOLO[0], MULTI[0]])
@given(data=st.data())
def test_an_ace_is_1_and_a_king_13(rules, data):
    hands = data.draw(rounds(rules, [PLAIN])).hands
    for worth, card in product(PLAIN, SUITS):
        card = "A23456789TJQK"[worth - 1] + card
        if not any(card in hand for hand in hands):
            assert centre_value(Round(rules, hands, [card])) == worth


@for_every("total", range(1, 65), share=0)
@given(data=st.data(), rules=any_layout)
def test_the_centre_is_its_sum_wrapped_into_1_to_13(total, data, rules):
    """64 is the most that five cards can make."""
    size = data.draw(st.integers(min(5, total // 13 + 1), 5 if total > 5 else 1))
    values = [(total + place) // size for place in range(size)]
    if size == 5 and total % 5 == 0:
        values[:2] = values[0] - 1, values[1] + 1  # A pack has only four of a kind.
    round = data.draw(rounds(rules, [[each] for each in values]))
    assert centre_value(round) == (total % 13 or 13)


@in_each([TABLE[0], SOLO[0], MULTI[0]])
@given(data=st.data(), plain=st.sampled_from(PLAIN))
def test_jokers_are_left_out_of_the_centre_which_is_0_with_nothing_else(rules, data, plain):
    """Ruling."""
    for jokers in ([JOKER], [JOKER, JOKER]):
        assert centre_value(data.draw(rounds(rules, [*jokers, [plain]]))) == plain
        assert centre_value(data.draw(rounds(rules, jokers))) == 0


@reaches("high", "low", "through")
@in_each(TABLE)
@given(data=st.data())
def test_at_the_table_a_card_wins_its_sum_with_c_if_above_and_loses_it_if_below(rules, data):
    for c in PLAIN:
        near = [[[v]] for v in (c - 1, c, c + 1) if v in PLAIN]
        hands = dict(zip(data.draw(st.permutations(range(rules.players))), near, strict=False))
        round = data.draw(rounds(rules, data.draw(centres(worth=c)), hands))
        for v, points in zip(round.O, round.points(), strict=True):
            reach("high" if v > c else "low" if v < c else "through")
            assert points == (v + c if v > c else -(v + c) if v < c else 0)


def cross_against(data, rules, c, places):
    """A round in which one seat's cards fill these places. That seat's values, and its score."""
    seat = data.draw(seats(rules))
    centre = data.draw(centres(worth=c)) if 4 <= c <= 10 or c in (1, 13) else [[c]]
    round = data.draw(rounds(rules, centre, {seat: places}))
    return [value(card) for card in round.hands[seat]], round.points()[seat]


@in_each(SOLO + MULTI)
@given(data=st.data(), middle=st.integers(2, 10))
def test_a_cross_that_is_all_high_wins_four_times_c_plus_o(rules, data, middle):
    """Ruling: an asterisk changes no multiplier, and a multiplier applies to the whole sum."""
    for c in (1, middle, 12 if rules.cards_each == 4 else 11):  # The last leaves just enough cards.
        places = [[c + 1]] + [above(c)] * (rules.cards_each - 1)
        values, points = cross_against(data, rules, c, places)
        assert points == 4 * (c + sum(values))


@in_each(SOLO + MULTI)
@given(data=st.data(), middle=st.integers(4, 12))
def test_a_cross_that_is_all_low_loses_four_times_c_plus_o(rules, data, middle):
    for c in (13, middle, 2 if rules.cards_each == 4 else 3):
        places = [[c - 1]] + [below(c)] * (rules.cards_each - 1)
        values, points = cross_against(data, rules, c, places)
        assert points == -4 * (c + sum(values))


@in_each(SOLO + MULTI)
@given(data=st.data(), c=st.integers(4, 10))
def test_one_card_that_is_through_or_on_the_other_side_makes_each_count_alone(rules, data, c):
    for most, odd in [(above(c), c), (above(c), c - 1), (below(c), c), (below(c), c + 1)]:
        for place in (data.draw(st.integers(0, rules.cards_each - 2)), rules.cards_each - 1):
            places = [[odd] if n == place else most for n in range(rules.cards_each)]
            values, points = cross_against(data, rules, c, places)
            won, lost = [v + c for v in values if v > c], [v + c for v in values if v < c]
            assert points == sum(won) - sum(lost)


@in_each(SOLO + MULTI)
@given(data=st.data(), c=st.integers(3, 11))
def test_cards_that_are_through_score_nothing_however_many_they_are(rules, data, c):
    for count, side in product([2, 3, 4], [above(c), below(c)]):
        places = [[c]] * count + [side] * (rules.cards_each - count)
        round = data.draw(rounds(rules, [[1], [c - 1]], {0: places}))
        assert round.points()[0] == round.normal(0)


# The joker table, row by row


@in_every_layout
@given(data=st.data())
def test_with_no_joker_every_score_is_normal(rules, data):
    """Model."""
    for centre in joker_centres(0):
        round = data.draw(rounds(rules, centre))
        assert round.points() == [round.normal(seat) for seat in range(rules.players)]


@reaches("C is 0", "C is not 0")
@in_every_layout
@given(data=st.data())
def test_one_joker_in_the_centre(rules, data):
    for centre in joker_centres(1):
        round = data.draw(rounds(rules, centre))
        reach("C is not 0" if round.C else "C is 0")
        for own, points in zip(round.O, round.points(), strict=True):
            assert points == -(round.C + (round.T if rules in TABLE else own))


@reaches("C is 0", "C is not 0")
@in_every_layout
@given(data=st.data())
def test_both_jokers_in_the_centre(rules, data):
    """In solo, O is T."""
    for centre in joker_centres(2):
        round = data.draw(rounds(rules, centre))
        reach("C is not 0" if round.C else "C is 0")
        assert round.points() == [round.C + round.T] * rules.players


@reaches("C is 0", "C is not 0")
@in_every_layout
@given(data=st.data())
def test_one_joker_in_the_centre_and_one_held(rules, data):
    """Ruling: the table leaves C out, and in multi the others score nothing."""
    for number, centre in enumerate(joker_centres(1), start=data.draw(seats(rules))):
        holder = number % rules.players
        round = data.draw(rounds(rules, centre, {holder: data.draw(crosses(rules, JOKER))}))
        reach("C is not 0" if round.C else "C is 0")
        held, others = (2 * round.T, -2 * round.T) if rules in TABLE else (round.C + round.T, 0)
        assert round.points() == [held if n == holder else others for n in range(rules.players)]


def holders_pay_and_the_others_are_normal(round, holders):
    return [
        -(round.C + (round.T if round.rules in TABLE else own))
        if seat in holders
        else round.normal(seat)
        for seat, own in enumerate(round.O)
    ]


@in_every_layout
@given(data=st.data())
def test_one_joker_held_and_none_in_the_centre(rules, data):
    for holder in range(rules.players):
        centre = [PLAIN] * data.draw(st.integers(1, 5))
        round = data.draw(rounds(rules, centre, {holder: data.draw(crosses(rules, JOKER))}))
        assert round.points() == holders_pay_and_the_others_are_normal(round, [holder])


@in_each(TABLE + MULTI)
@given(data=st.data())
def test_two_players_hold_a_joker_each(rules, data):
    """Ruling: each pays as a single holder does, and the other's joker adds 0."""
    for holders in combinations(sorted({0, 1, rules.players - 1}), 2):
        hands = {seat: data.draw(crosses(rules, JOKER)) for seat in holders}
        round = data.draw(rounds(rules, [PLAIN] * data.draw(st.integers(1, 5)), hands))
        assert round.points() == holders_pay_and_the_others_are_normal(round, holders)


@in_each(MULTI)
@given(data=st.data(), c=st.integers(4, 10))
def test_beside_a_joker_that_is_held_normal_includes_all_high_and_all_low(rules, data, c):
    """Ruling."""
    seat, *others = data.draw(st.permutations(range(rules.players)))
    for (side, times), count in product([(above(c), 4), (below(c), -4)], [1, 2]):
        hands = {holder: [JOKER] for holder in others[:count]} | {seat: [side] * rules.cards_each}
        round = data.draw(rounds(rules, [[c]], hands))
        assert round.points()[seat] == times * (c + round.O[seat])


@in_each(SOLO + MULTI)
@given(data=st.data())
def test_one_player_holds_both_jokers_and_sits(rules, data):
    for holder in range(rules.players):
        hands = {holder: data.draw(crosses(rules, JOKER, JOKER))}
        round = data.draw(rounds(rules, [PLAIN] * data.draw(st.integers(1, 5)), hands))
        stake = round.C + round.T
        paid = -10 * stake if rules in SOLO else -stake
        assert round.points() == [paid if n == holder else stake for n in range(rules.players)]


@for_every(
    "case",
    [
        ("high", TABLE, [[5]], [[6]], []),
        ("low", TABLE, [[5]], [[4]], []),
        ("through", TABLE, [[5]], [[5]], []),
        ("all high", SOLO + MULTI, [[5]], [above(5)] * 8, []),
        ("all low", SOLO + MULTI, [[5]], [below(5)] * 8, []),
        ("high and low", SOLO + MULTI, [[5]], [[4], [6]], []),
        ("one joker in the centre", LAYOUTS, [JOKER, PLAIN], [], []),
        ("both jokers in the centre", LAYOUTS, [JOKER, JOKER], [], []),
        ("one joker in the centre, one held", LAYOUTS, [JOKER], [JOKER], []),
        ("one joker held", LAYOUTS, [PLAIN], [JOKER], []),
        ("two players hold a joker", TABLE + MULTI, [PLAIN], [JOKER], [JOKER]),
        ("sit", SOLO + MULTI, [PLAIN], [JOKER, JOKER], []),
        # The same rows, for a seat that holds no joker.
        ("one joker in the centre, one held", TABLE + MULTI, [JOKER], [], [JOKER]),
        ("all high", MULTI, [[5]], [above(5)] * 8, [JOKER]),
        ("sit", MULTI, [PLAIN], [], [JOKER, JOKER]),
    ],
    ids=lambda case: case[0],
)
@given(data=st.data())
def test_the_result_names_the_rule_behind_a_score_and_shows_its_sum(case, data):
    rule, layouts, centre, own, neighbours = case
    rules = data.draw(st.sampled_from(layouts))
    game = data.draw(rounds(rules, centre, {0: own[: rules.cards_each], 1: neighbours})).played()
    score = details(game).last_result.scores[0]
    assert score.rule == rule
    assert eval(score.working.replace("×", "*")) == score.points == game.scores[0]
    assert score.adds_up
    assert str(score) == f"{rule}: {score.working}" + f" = {score.points}" * (score.working != "0")
    assert not any(attrs.evolve(score, points=score.points + slip).adds_up for slip in (-1, 1))


@in_each(TABLE[:1])
@given(data=st.data(), c=st.integers(2, 12))
def test_a_sum_is_written_as_the_rule_book_writes_it(rules, data, c):
    plain = data.draw(rounds(rules, [[c]], {0: [[c + 1]], 1: [[c - 1]], 2: [[c]]}))
    assert texts(details(plain.played()).last_result.scores[:3]) == [
        f"high: ({c + 1} + {c}) = {2 * c + 1}",
        f"low: -({c - 1} + {c}) = -{2 * c - 1}",
        "through: 0",
    ]
    jokers = data.draw(rounds(rules, [JOKER], {0: [JOKER]}))
    holder, other, *_ = details(jokers.played()).last_result.scores
    assert str(holder).endswith(f": 2 × {jokers.T} = {2 * jokers.T}")
    assert str(other).endswith(f": -2 × {jokers.T} = -{2 * jokers.T}")


@given(st.lists(st.integers(1, 100), min_size=1))
def test_a_house_rules_score_has_no_multiplier_unless_it_is_given_one(values):
    terms = tuple(Term("V", each) for each in values)
    assert Score(sum(values), "", "house rule", terms=terms).adds_up


# The game as a whole

every_round = any_layout.flatmap(any_rounds)


@in_each([TABLE[0], TABLE[3], SOLO[0], SOLO[4], MULTI[0], MULTI[6]])
@given(data=st.data(), rng=dice)
def test_no_rule_changes_in_a_long_match_or_when_a_round_repeats(rules, data, rng):
    """Model. Eight rounds that are rich in jokers come up again and again, in any order."""
    pool = [data.draw(any_rounds(rules)) for _ in range(8)]
    played = rng.choices([(round, round.points()) for round in pool], k=260)
    game = tr.Game.new(attrs.evolve(rules, rounds=260), decks=[round.deck for round, _ in played])
    totals = [0] * rules.players
    for number, (round, points) in enumerate(played):
        assert (game.turn, len(legal(game))) == (number % rules.players, 5)
        game, totals = game.apply(f"pile {len(round.centre)}"), [*map(add, totals, points)]
        assert [*game.scores] == totals
    best = [seat for seat, total in enumerate(totals) if total == max(totals)]
    assert game.is_over
    assert [*game.winners] == ([] if rules in SOLO and totals[0] <= 0 else best)


@given(round=every_round, suits=st.permutations(SUITS), jokers=st.permutations(JOKERS))
def test_suits_play_no_part_and_the_jokers_are_alike(round, suits, jokers):
    """Symmetry."""
    names = str.maketrans("CDHSRB", "".join(suits) + jokers[0][0] + jokers[1][0])
    *hands, centre = ([c.translate(names) for c in cards] for cards in (*round.hands, round.centre))
    assert Round(round.rules, hands, centre).points() == round.points()


@given(round=every_round, rng=dice)
def test_the_order_within_a_cross_or_the_centre_plays_no_part(round, rng):
    """Symmetry."""
    *hands, centre = (rng.sample(cards, len(cards)) for cards in (*round.hands, round.centre))
    assert Round(round.rules, hands, centre).points() == round.points()


@given(round=every_round, data=st.data())
def test_seats_that_swap_their_cards_swap_their_scores(round, data):
    """Symmetry."""
    order, points = data.draw(st.permutations(range(round.rules.players))), round.points()
    swapped = attrs.evolve(round, hands=[round.hands[seat] for seat in order])
    assert swapped.points() == [points[seat] for seat in order]


@given(data=st.data(), rules=st.sampled_from(TABLE))
def test_at_the_table_the_further_a_card_is_above_the_centre_the_more_it_wins(data, rules):
    """Monotonicity."""
    c = data.draw(st.integers(1, 11))
    round = data.draw(rounds(rules, [[c]], {0: [above(c)], 1: [above(c)]}))
    high = sorted(pair for pair in zip(round.O, round.points(), strict=True) if pair[0] > c)
    assert [points for _, points in high] == sorted(points for _, points in high)


@in_each([TABLE[0], SOLO[0], MULTI[0]])
@given(seed=seeds, rng=dice)
def test_a_sample_of_a_view_gives_that_view_back(rules, seed, rng):
    """Round trip."""
    game = after(tr.Game.new(attrs.evolve(rules, rounds=2), seed=seed), ["pile 2", "pile 5"])
    for each in game.history():
        sample = tr.Game.sample(each.view(0), rng)
        assert (sample.turn, sample.scores) == (each.turn, each.scores)
        assert (details(sample), sample.view(0).recap) == (details(each), each.view(0).recap)


@given(testing.games(testing.variants(HighLowCross), max_steps=12))
def test_a_game_that_is_saved_and_loaded_is_the_same_game(game):
    """Round trip."""
    assert tr.loads(tr.dumps(game)) == game
