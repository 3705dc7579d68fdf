from collections import Counter
from itertools import permutations
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.support import play_cards, play_randomly
from tests.toy import SampledToy
from trickrules.core.sampling import ZoneSampler
from trickrules.games.pickle import Pickle
from trickrules.tricks import CardPlay, stack_hands


class Small(SampledToy):
    pack = tr.parse_cards("2C 3C 4C 2D 3D 4D 2H 3H 4H 5H 2S 3S RJ")
    all_actions = Pickle().all_actions


def test_every_consistent_deal_is_reached_about_equally_often():
    deck = stack_hands(["2C 3C 2H", "4C 2D 2S", "3D 4D 3H"], dealer=0)
    # Seat 2 shows that it has no clubs, and then seat 0 that it has no diamonds.
    game = play_cards(tr.Game.new(Small(players=3), decks=[deck]), "2C 4C 3D 2D 4D 2H")
    view, rng = game.view(None), Random(0)
    unseen = tr.parse_cards("3C 3H 4H 5H 2S 3S RJ")
    consistent = {hands for hands in permutations(unseen, 3) if hands[2].suit != "C"}
    assert len(consistent) == 180

    def draw():
        return tuple(hand[0] for hand in tr.Game.sample(view, rng).state.play.hands)

    counts = Counter(draw() for _ in range(180 * 30))
    assert set(counts) == consistent
    assert sum((count - 30) ** 2 / 30 for count in counts.values()) < 243  # 0.1%, 179 degrees.


def test_deals_are_equally_likely_when_the_voids_pull_against_each_other():
    class Seven(Small):
        pack = tr.parse_cards("2C 3C 4C 2D 3D 2H RJ")

    view, rng = tr.Game.new(Seven(players=3, size=2)).view(None), Random(0)
    voids = [{"C"}, {"D"}, {"C", "H"}]
    consistent = {
        tuple(frozenset(order[2 * seat : 2 * seat + 2]) for seat in range(3))
        for order in permutations(Seven.pack)
        if all(card.suit not in voids[place // 2] for place, card in enumerate(order[:6]))
    }
    lacking = {("hand", seat): suits for seat, suits in enumerate(voids)}
    samples = [tr.sample_zones(view, rng, lacking=lacking) for _ in range(9 * 200)]
    counts = Counter(tuple(frozenset(z["hand", seat]) for seat in range(3)) for z in samples)
    assert (set(counts), len(counts)) == (consistent, 9)
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 26.1  # 0.1%, 8 degrees.


def test_the_one_deal_that_fits_is_found_among_10_to_the_28():
    view = tr.new_game("hearts").view(None)
    lacking = {("hand", seat): set(tr.Suit) - {suit} for seat, suit in enumerate(tr.Suit)}
    zones = tr.sample_zones(view, Random(0), lacking=lacking)
    assert [{card.suit for card in zones["hand", seat]} for seat in range(4)] == [
        {suit} for suit in tr.Suit
    ]
    with pytest.raises(tr.SetupError, match="No deal agrees"):
        tr.sample_zones(view, Random(0), lacking=lacking | {("hand", 1): lacking["hand", 0]})


def test_five_player_endgames_with_many_voids_are_sampled():
    rng = Random(0)
    for seed in range(10):
        for game in play_randomly(tr.new_game("pickle", players=5, seed=seed), 54, seed).history()[
            35:
        ]:
            assert tr.Game.sample(game.view(0), rng).view(0) == game.view(0)


def test_a_sample_has_no_past_and_shuffles_of_its_own():
    game = play_randomly(tr.new_game("pickle", seed=1), 10)
    one, other = (tr.Game.sample(game.view(0), Random(seed)) for seed in (1, 2))
    assert (one.previous, one.actions, one.history(), one.events(0)) == (None, (), (one,), ())
    assert (one.step, one.is_sampled) == (10, True)
    assert len({each.seed for each in (game, one, other)}) == 3
    assert len({each.state.deal.stock for each in (game, one, other)}) == 3
    next_deals = {play_randomly(each, 34).state.hands for each in (game, one, other)}
    assert len(next_deals) == 3


def test_samples_of_the_cross_differ():
    view = tr.new_game("highlow-cross").view(0)
    assert len({tr.Game.sample(view, Random(seed)).state.deck[0] for seed in range(400)}) == 54


def test_a_known_card_stays_put_and_its_twin_is_still_in_the_draw():
    class Marked(SampledToy):
        def zones(self, state):
            known = {0: state.play.hand(1)[:1]}
            return [
                attrs.evolve(zone, known_to=known) if zone.owner == 1 else zone
                for zone in super().zones(state)
            ]

    game = tr.Game.new(Marked(), decks=[stack_hands(["AH AH AS", "QH KS QS"], dealer=0)])
    zones = tr.sample_zones(game.view(0), Random(0), lacking={("hand", 1): [tr.Suit.HEARTS]})
    assert [card.suit for card in zones["hand", 1]] == ["H", "S", "S"]
    assert sorted(sum(zones.values(), ())) == sorted(Marked.pack)


def test_a_game_without_a_stock_or_already_over_is_sampled_as_it_is():
    assert CardPlay.sample(tr.new_game("hearts").view(0), (), Random(0))[1] == ()
    for seed in range(5):
        end = play_randomly(tr.new_game("pickle", target=1, seed=seed))
        sample = tr.Game.sample(end.view(0), Random(0))
        assert (sample.state.play, sample.decks) == (end.state.play, ())


def test_a_view_that_has_lost_a_card_cannot_be_sampled():
    view = tr.new_game("pickle").view(0)
    with pytest.raises(tr.SetupError, match="do not add up to the pack"):
        tr.sample_zones(attrs.evolve(view, zones=view.zones[1:]), Random(0))


@pytest.mark.parametrize(
    ("lacking", "within", "deals", "limit"),
    [
        pytest.param({0: "2C 3C", 1: "3C 2D"}, {}, 12, 31.3, id="cards lacking"),
        pytest.param({}, {"2C": (0, 1), "RJ": (1, None)}, 42, 74.7, id="within"),
        pytest.param({0: "2C 3C"}, {"2C": (0, 1), "3C": (0, None)}, 12, 31.3, id="both"),
    ],
)
def test_deals_are_equally_likely_given_where_single_cards_are_or_are_not(
    lacking, within, deals, limit
):
    class Six(Small):
        pack = tr.parse_cards("2C 3C 4C 2D 3D RJ")

    owners, keys = (0, 1, None), {0: ("hand", 0), 1: ("hand", 1), None: ("stock", None)}
    consistent = {
        tuple(frozenset(order[place : place + 2]) for place in (0, 2, 4))
        for order in permutations(Six.pack)
        if all(
            str(card) not in lacking.get(owners[place // 2], "")
            and owners[place // 2] in within.get(str(card), owners)
            for place, card in enumerate(order)
        )
    }
    view, rng = tr.Game.new(Six(size=2)).view(None), Random(0)
    barred = {keys[seat]: tr.parse_cards(cards) for seat, cards in lacking.items()}
    clues = [(tr.Card.parse(card), [*map(keys.get, some)]) for card, some in within.items()]
    sampler = ZoneSampler(view, barred, clues)
    samples = [
        sampler.draw(rng) if clues else tr.sample_zones(view, rng, lacking=barred)
        for _ in range(deals * 50)
    ]
    counts = Counter(tuple(frozenset(zones[key]) for key in keys.values()) for zones in samples)
    assert (set(counts), len(counts)) == (consistent, deals)
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < limit  # The 0.1% point.


def test_one_clue_places_one_copy_of_a_card_and_two_clues_place_both():
    view, rng, ace = tr.Game.new(SampledToy()).view(None), Random(0), tr.Card.parse("AS")
    for clues, held in ((1, {1, 2}), (2, {2})):
        within = [(ace, [("hand", 0)])] * clues
        samples = [ZoneSampler(view, {}, within).draw(rng) for _ in range(60)]
        assert {zones["hand", 0].count(ace) for zones in samples} == held
