from random import Random

import pytest

import trickrules as tr
from tests._engine.rule_books import EVERY, Misere
from tests.games.support import dealt
from tests.support import play, play_cards, play_randomly
from trickrules._engine.decision import Decision
from trickrules._engine.playout import Models
from trickrules._engine.trials import Trials
from trickrules.bots import TrickBot, default_bot, random_bot
from trickrules.games.bridge import Bridge
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.simulate import simulate
from trickrules.tricks import Play
from trickrules_example.oh_hell import OhHell


def choices(game, bot=None, seeds=5):
    bot = bot or TrickBot()
    return {str(bot(game.view(game.turn), Random(seed))) for seed in range(seeds)}


@pytest.mark.parametrize("rules", EVERY.values(), ids=EVERY)
def test_it_is_the_default_and_plays_a_whole_deal_of_any_trick_game(rules):
    assert isinstance(default_bot(rules), TrickBot)
    assert (default_bot(rules) == TrickBot()) != isinstance(rules, Bridge)
    game, rng, bot = tr.Game.new(rules, seed=1), Random(1), TrickBot(budget=50)
    while not game.score_sheet():
        game = game.apply(bot(game.view(game.turn), rng))
    assert game.step < 100


def test_the_same_view_and_random_give_the_same_choice_whatever_is_hidden():
    game = play_randomly(tr.new_game("spades", seed=1), 9)
    view = game.view(game.turn)
    other = tr.Game.sample(view, Random(0)).view(game.turn)
    assert len({TrickBot(budget=2000)(each, Random(3)) for each in (view, view, other)}) == 1


def test_it_never_trumps_its_partners_ace():
    hands = [
        "9C TC JC QC 9D TD JD 6S 7S 8S",
        "4H 5H AS KS QS 2C 3C 4C 2D 3D",
        "AH 6H 7H 2S 3S 5C 6C 4D 5D 6D",
        "2H 3H 8H 4S 5S 7C 8C 7D 8D KD",
    ]
    rules = Pickle(partners=True)
    game = play(tr.Game.new(rules, decks=[rules.stack(hands)]), "bid 4 S, pass, pass, pass")
    assert not {each for each in choices(play_cards(game, "4H AH 2H")) if each.endswith("S")}


def test_no_bot_throws_a_joker_that_hands_its_partners_trick_to_an_opponent():
    hands = [
        "2H 3H 4H 5H 6H 7H 8H 9H TH JH",
        "KH QH AS KS QS JS TS 9S 8S 7S",
        "AD 2D 3D 4D 5D 6D 7D 8D 9D TD",
        "RJ TC JC QC KC AC JD QD KD BJ",
    ]
    rules = Pickle(partners=True)
    game = play(tr.Game.new(rules, decks=[rules.stack(hands)]), "bid 4 S, pass, pass, pass")
    game = play_cards(game, "KH AD")
    assert choices(game, rule_of_thumb_bot, 1) == {"play TC"}
    assert not choices(game) & {"play RJ", "play BJ"}


def test_in_hearts_it_ducks_the_queen_of_spades():
    hands = [
        "2C 3C 4C 5C AC TD 2D 3D 4D 2H 3H 4H 5H",
        "6C 7C 8C QS 2S 3S 4S 5S 6S 6H 7H 8H 9H",
        "9C TC JC 5D 9D QD KD AD 7S 8S TH JH QH",
        "QC KC 6D 7D 8D JD 9S TS JS KS AS KH AH",
    ]
    rules = Hearts()
    game = tr.Game.new(rules, seed=0, decks=[[], [], [], rules.stack(hands)])
    game = play_randomly(game, 3 * 64)  # The fourth deal has no passing.
    game = play_cards(game, "2C 6C 9C QC 6D TD QS")
    assert choices(game) <= {"play 5D", "play 9D"}


@pytest.mark.parametrize("hand", ["JS JD QD TH KC", "JS KD QD TH KC"])
def test_in_schnapsen_it_takes_the_ace_of_trumps_for_its_jack_before_all_else(hand):
    assert choices(dealt(Schnapsen(), ["AC TC AD AH KH", hand], "AS")) == {"exchange"}


def test_while_nobody_must_follow_it_risks_its_cheapest_card_and_trumps_only_a_rich_one():
    def sensible(game):
        return str(Decision(Trials(game.view(game.turn), Random(0)), 1).sensible)

    game = dealt(Schnapsen(), ["QS KS TH QC KC", "AD TD JH TS AH"], "AS")
    assert sensible(game) == "play JH"
    replies = [sensible(game.apply(lead)) for lead in ("AD", "JH", "TS")]
    assert replies == ["play QS", "play TH", "play QC"]


def test_in_bridge_it_does_not_open_a_weak_hand():
    game = tr.set_up(Bridge(), ["QJ75.42.QT72.843", "", "", ""], seed=1)
    assert choices(game, seeds=3) == {"pass"}


def goals(game):
    """How many more tricks each seat wants."""
    won = game.state.play.tricks_won
    return [goal[goal.tally(won)] for goal in Models(game.rules).of(game.state).goals]


@pytest.mark.parametrize(
    ("rules", "calls", "wanted"),
    [
        (OhHell(players=3), "bid 0, bid 4, bid 2", [2, 0, 4]),
        (Spades(), "bid nil, bid 4, bid 3, bid 2", [13, 0, 13, 12]),  # 13 would be ten bags.
        (Pickle(players=3), "bid 3 S, pass, pass", [10, 10, 10]),
        (Misere(players=3), "bid 3 S, pass, pass", [0, 0, 0]),
    ],
)
def test_what_each_seat_plays_for_comes_from_the_scoring(rules, calls, wanted):
    assert goals(play(tr.Game.new(rules, seed=1), calls)) == wanted


def test_nobody_wants_a_trick_in_hearts():
    assert goals(play_randomly(tr.Game.new(Hearts(), seed=1), 12)) == [0, 0, 0, 0]


class OneDealOfHearts(Hearts):
    def after_deal(self, state):
        return state

    def is_won(self, deal):
        return True


@pytest.mark.parametrize(
    "rules",
    [OhHell(players=3, hand_sizes=[5, 4, 3]), OneDealOfHearts(), Misere(players=3, target=1)],
)
def test_it_outscores_random_play(rules):
    bots = [TrickBot(budget=200), *[random_bot] * (rules.players - 1)]
    report = simulate(rules, bots, matches=rules.players * 12, seed=1, rotate=True)
    ours, *others = report.mean_scores
    assert ours.low > max(other.value for other in others)


def test_its_bridge_bidding_is_sane():
    bot, rng, contracts = TrickBot(budget=1000), Random(0), []
    for seed in range(4):
        game = tr.Game.new(Bridge(boards=1), seed=seed)
        while game.view(None).details.phase == "auction":
            game = game.apply(bot(game.view(game.turn), rng))
        contracts += filter(None, [game.view(None).details.contract])
    assert len(contracts) >= 3
    assert max(contract.level for contract in contracts) <= 4
    assert sum(contract.doubled for contract in contracts) == 0


def test_play_outs_of_ones_own_get_only_views_and_steer_the_choice():
    def always_duck(view, rng):
        assert all(z.owner == view.seat for z in view.zones if z.name == "hand" and z.cards)
        plays = [action for action in view.legal_actions if isinstance(action, Play)]
        return min(plays, key=lambda play: play.card.rank) if plays else view.legal_actions[0]

    def always_high(view, rng):
        plays = [action for action in view.legal_actions if isinstance(action, Play)]
        is_ours = view.seat == 1
        return (
            (max if is_ours else min)(plays, key=lambda play: play.card.rank)
            if plays
            else view.legal_actions[0]
        )

    game = tr.Game.new(OhHell(players=3, hand_sizes=[6]), seed=2)
    bots = [TrickBot(budget=30_000, play_outs=each) for each in (always_duck, always_high)]
    assert choices(game, bots[0], 2) != choices(game, bots[1], 2)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: TrickBot(budget=0), "budget must be"),
        (lambda: TrickBot(play_outs="random"), "play_outs must be a bot"),
        (lambda: TrickBot()(tr.new_game("pickle"), Random(0)), "takes a view"),
        (lambda: TrickBot()(tr.new_game("pickle").view(1), 7), "rng must be"),
        (lambda: TrickBot()(tr.new_game("highlow-cross").view(0), Random(0)), "plays a TrickGame"),
    ],
)
def test_bad_arguments_are_refused(make, words):
    with pytest.raises(tr.SetupError, match=words):
        make()
