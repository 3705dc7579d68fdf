"""A match that is cut short and written down goes on as it would have."""

import pickle
from itertools import pairwise
from random import Random

import pytest

import trickrules as tr
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.tricks import CardTurnedUp, Playing
from trickrules_example.oh_hell import OhHell

GAMES = [
    Pickle(players=2, target=60),
    Pickle(players=5, target=30),
    Pickle(partners=True, target=60),
    Spades(),
    Euchre(),
    Hearts(target=50),
    Bridge(),
    Schnapsen(),
    OhHell(players=3, hand_sizes=[5, 1, 7]),
]


def written_down(game, *, with_cards):
    """What somebody who has watched every hand would write."""
    rules, deal, play = game.rules, game.state.deal, game.state.play
    facts = {
        "hands": play.hands,
        "calls": [each.call for each in deal.auction if each.call in rules.all_calls],
        "turned_up": deal.turned_up or first_turned_up(game),
        "leader": game.view(None).zone("trick").played_by[0] if play.trick else play.turn,
        "trick": play.trick,
        "bonus": deal.bonus,
        "deal": deal.number,
        "dealer": deal.dealer,
        "scores": game.scores,
        "carry": deal.carry,
        "stock": deal.stock if isinstance(rules, Schnapsen) else (),
    }
    if with_cards:
        return facts | {"taken": [play.taken(seat) for seat in range(rules.players)]}
    return facts | {"tricks_won": play.tricks_won, "points": play.points}


def first_turned_up(game):
    start = next(
        each for each in game.history() if each.state.deal.number == game.state.deal.number
    )
    return [each.card for each in start.events(None) if isinstance(each, CardTurnedUp)]


def can_be_written(game):
    """A position holds neither a closed stock nor a marriage that is yet to be led."""
    if not isinstance(game.state, Playing):
        return False
    if not isinstance(game.rules, Schnapsen):
        return True
    return not (game.state.deal.contract or str(game.previous and game.actions[-1])[:5] == "marry")


def random_match(rules, rng):
    game = tr.Game.new(rules, seed=rng.getrandbits(32))
    while not game.is_over and game.state.deal.number < 4:
        legal = game.legal_actions
        # Left to chance, nearly every stock is closed and every auction goes to the top.
        usual = [each for each in legal if str(each) != "close"]
        game = game.apply(usual[0] if rng.random() < 0.4 else rng.choice(usual))
    return game


def public(game):
    facts = game.view(None).details
    return game.turn, game.legal_actions, facts.tricks_won, facts.points, facts.bonus, facts.carry


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_match_goes_on_alike_from_any_position_in_it(rules):
    rng, compared = Random(1), 0
    for _ in range(2):
        history = random_match(rules, rng).history()
        cuts = [game for game in history[:-1] if can_be_written(game)]
        between = [game for game in cuts if not game.state.play.trick]
        for cut in rng.sample(between, 5) + rng.sample(cuts, 2):
            for with_cards in (True, False):
                try:
                    game = tr.set_up(
                        rules, seed=cut.seed, **written_down(cut, with_cards=with_cards)
                    )
                except tr.SetupError as error:
                    # Pickle's tie-break goes by the cards.
                    assert isinstance(rules, Pickle) and not with_cards, error
                    assert "so give taken" in str(error)
                    continue
                compared += 1
                assert_goes_on_alike(game, history[cut.step :], rng)
    assert compared > 20


def assert_goes_on_alike(game, originals, rng):
    start = game
    for original, after in pairwise(originals):
        assert public(game) == public(original)
        if original.state.deal.number == start.state.deal.number and rng.random() < 0.2:
            view = game.view(game.turn)
            assert tr.Game.sample(view, rng).view(game.turn) == view
            assert_knows_no_more(view, original.view(game.turn))
        game = game.apply(after.last_action)
        assert (game.scores, game.winners) == (after.scores, after.winners)
        if game.state.deal.number > start.state.deal.number and game.step > 30:
            break
    assert tr.loads(tr.dumps(game)) == game == pickle.loads(pickle.dumps(game))


def assert_knows_no_more(view, original):
    def known(view):
        return {card for zone in view.zones for card in zone.cards}

    assert known(view) <= known(original)
