"""A house rule that changes the table, the pack or the hands need not repeat what follows."""

from random import Random
from types import SimpleNamespace

import pytest

import trickrules as tr
from tests.games.support import choices, finish_deal
from tests.support import play, play_randomly
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.napoleon import Napoleon
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.skat import Skat
from trickrules.games.spades import Spades
from trickrules.games.tarot import Tarot
from trickrules.scorekeeping import scorer_for


def house(game, size=None, **values):
    hands = {"cards_dealt": lambda self, number: size} if size else {}
    return type("House", (game,), values | hands)()


def start(game, moves="", size=None, **values):
    started = tr.Game.new(house(game, size, **values), seed=1)
    return play(started, moves) if moves else started


def from_rank(lowest):
    return tuple(card for card in tr.PACK_52 if card.rank >= lowest)


def ending(rules, last_cards, **position):
    """The scores after a last trick, which seat 0 leads."""
    game = tr.set_up(rules, last_cards.split(), leader=0, **position)
    return finish_deal(game).scores


def test_pickles_score_keeper_asks_for_as_many_tricks_as_are_dealt():
    scorer = scorer_for(house(Pickle, size=6))

    def totals(**answers):
        ask = SimpleNamespace(seat=lambda *_: 0, text=lambda key, _, read, **__: read(answers[key]))
        return scorer.score(scorer.start((0,) * 4), ask).totals

    assert totals(bid="4", tricks="5 1 0 0") == (22, 0, 0, 0)
    with pytest.raises(tr.SetupError, match="from 2 to 6, not 7"):
        totals(bid="7")
    with pytest.raises(tr.SetupError, match="must add up to 6, not 10"):
        totals(bid="4", tricks="5 5 0 0")


def test_pickles_bot_expects_less_of_a_partner_with_a_short_hand():
    rules = type(house(Pickle, size=2))(partners=True)
    game = tr.Game.new(rules, decks=[rules.stack(["2C 3D", "2H 3S", "4C 5D", "4H 5S"])])
    assert str(rule_of_thumb_bot(game.view(1), Random(0))) == "pass"


def test_in_spades_a_side_bids_no_more_tricks_than_there_are():
    game = start(Spades, "bid 4, bid 1", size=6)
    assert choices(game) == "bid nil, bid 1, bid 2"
    assert game.check("bid 3").message.endswith("more than 6 tricks.")


def test_spades_for_three_bids_up_to_17_and_scores_each_player_alone():
    rules = house(Spades, players=3, partners=False, pack=tr.PACK_52[1:])
    assert tr.Game.new(rules).apply("bid 17").turn == 2
    scores = ending(rules, "AH 2H 3H", calls="bid 5, bid 7, bid 4", tricks_won=[5, 6, 5])
    assert scores == (40 + 2, 50 + 1, -70)  # Seat 1 bid first.


def test_in_spades_the_sides_are_those_that_side_gives():
    rules = house(Spades, side=lambda self, seat: (0, 1) if seat < 2 else (2, 3))
    calls = "bid 4, bid 2, bid 5, bid 1"
    assert ending(rules, "AH 2H 3H 4H", calls=calls, tricks_won=[4, 3, 3, 2]) == (53, 53, -70, -70)


def test_euchres_makers_need_most_of_the_tricks():
    game = start(Euchre, "pass, pass, pass, pass", size=7, pack=from_rank(7))
    game = game.apply(game.legal_actions[1])
    assert game.view(0).details.contract.tricks == 4


def test_euchre_for_three_has_two_rounds_of_three_calls_and_nobody_sits_out():
    game = start(Euchre, ",".join(["pass"] * 5), players=3, partners=False)
    assert game.check("pass").code == "dealer_must_bid"
    assert game.apply(game.legal_actions[-1]).view(0).details.sitting_out == ()


@pytest.mark.parametrize(("players", "offsets"), [(3, [1, 2, 0, 1]), (5, [1, 4, 2, 3, 0, 1])])
def test_hearts_passes_round_a_table_of_any_size(players, offsets):
    rules = house(Hearts, players=players, pack=tr.PACK_52[52 % players :])
    games = [tr.set_up(rules, [""] * players, deal=deal) for deal in range(len(offsets))]
    assert [game.view(0).details.pass_offset for game in games] == offsets
    assert games[0].turn == 0


def test_the_moon_in_hearts_is_all_the_points_of_the_pack():
    rules = house(Hearts, pack=from_rank(7))
    hands = [[rank + suit for rank in "789TJQKA"] for suit in "CDHS"]
    assert finish_deal(tr.set_up(rules, hands, deal=3)).scores == (0, -21, -21, -21)


def test_bridge_offers_no_bid_of_more_tricks_than_there_are():
    game = start(Bridge, "bid 2 S", pack=from_rank(7))
    assert choices(game) == "pass, bid 2 NT, double"
    assert [game.check(bid).code for bid in ("2H", "3C")] == ["bid_too_low", "not_allowed"]


@pytest.mark.parametrize(
    ("game", "moves", "size", "left"),
    [
        (Skat, "bid 18, pass, pass, take", 9, 5),
        (Napoleon, "bid 12 H, pass, pass, pass, pass, call AS", 9, 8),
        (Tarot, "garde, pass, pass, pass", 17, 10),
    ],
)
def test_the_declarer_takes_all_the_cards_that_are_not_dealt(game, moves, size, left):
    game = start(game, moves, size=size)
    assert game.view(game.turn).zone("hand", game.turn).count == size + left


def test_tarot_for_three_deals_24_each_and_the_taker_settles_with_two():
    game = start(Tarot, "garde contre, pass, pass", players=3)
    assert game.view(0).zone("hand", 0).count == 24
    first, taker, last = finish_deal(game).scores
    assert taker == -2 * first == -2 * last != 0


def test_napoleon_for_four_needs_three_passes_and_its_scores_add_up_to_nothing():
    game = finish_deal(start(Napoleon, "bid 20 H, pass, pass, pass, call AS", size=12, players=4))
    assert sorted(game.scores) in ([-1, -1, 1, 1], [-3, 1, 1, 1])


@pytest.mark.parametrize(
    ("game", "size", "values"),
    [
        (Spades, 5, {}),
        (Euchre, None, {"pack": from_rank(7)}),
        (Euchre, 3, {"players": 6}),
        (Bridge, 8, {}),
        (Schnapsen, 6, {"pack": from_rank(9)}),
        (Skat, 8, {}),
        (Skat, 7, {"pack": from_rank(9)}),
        (Napoleon, 9, {"pack": from_rank(3)}),
        (Tarot, 12, {}),
    ],
)
def test_a_game_with_other_hands_plays_and_is_saved(game, size, values):
    for seed in range(3):
        end = play_randomly(tr.Game.new(house(game, size, **values), seed=seed), 90, seed)
        assert end.score_sheet()
        assert tr.loads(tr.dumps(end), rules=type(end.rules)) == end
