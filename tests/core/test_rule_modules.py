"""House rules combine, and none is lost in silence."""

import pickle
import warnings

import attrs
import pytest

import trickrules as tr
from tests.support import python
from trickrules import options
from trickrules.games.bridge import Bridge
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades
from trickrules.tricks import Bid, Call, Contract, Ranking, Score, Terms, TrickGame, Undertaking


@tr.rule_module
class NoTrumpBonus(Pickle):
    no_trump_bonus: int = options.number(10, "for a made bid of no trump", low=0, high=99)


@tr.rule_module
class ShortMatch(Pickle):
    deals: int = options.number(3, "the most deals", low=1, high=9)
    target: int = 100


@tr.rule_module
class SuitsOnly(Pickle):
    no_trump = False


class LeftLeads(Pickle):
    def first_leader(self, deal):
        return deal.dealer + 1


class LowestWins(Pickle):
    def trick_winner(self, cards, trump):
        return cards.index(min(cards))


class Ours(LeftLeads, NoTrumpBonus, ShortMatch, SuitsOnly):
    pass


def combined(*modules, **members):
    return type("Combined", modules, members)


def defaults(cls):
    return {option.name: option.default for option in options.describe(cls)}


@pytest.mark.parametrize("decorate", [lambda cls: cls, tr.rule_module])
@pytest.mark.parametrize("step", [1, -1])
def test_modules_keep_all_their_options_and_defaults_in_either_order(decorate, step):
    cls = decorate(combined(*(LeftLeads, NoTrumpBonus, ShortMatch, SuitsOnly)[::step]))
    rules = cls(players=3, deals=2)
    assert (rules.no_trump_bonus, rules.deals, rules.target, rules.no_trump) == (10, 2, 100, False)
    assert rules.start_scores == (0, 0, 0)
    assert rules == cls(players=3, deals=2) != cls(players=3)
    assert defaults(cls) == defaults(Pickle) | {
        "target": "100",
        "no_trump": "false",
        "no_trump_bonus": "10",
        "deals": "3",
    }


def test_a_new_default_keeps_the_options_place_check_and_description():
    assert [(each.name, each.doc) for each in options.describe(SuitsOnly)] == [
        (each.name, each.doc) for each in options.describe(Pickle)
    ]
    with pytest.raises(tr.SetupError, match="no_trump must be true or false"):
        SuitsOnly(no_trump="no")
    with pytest.raises(tr.SetupError, match="target must be a whole number from 1"):
        Ours(target=0)


def test_a_combination_is_saved_and_sent_like_any_game():
    game = tr.Game.new(Ours(deals=2), seed=1).apply("bid 3 H")
    assert tr.loads(tr.dumps(game), rules=Ours) == game == pickle.loads(pickle.dumps(game))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.rules.deals = 5


def test_a_module_made_with_attrs_frozen_combines_too():
    @attrs.frozen
    class Older(Pickle):
        stake: int = options.number(2, "the stake", low=1, high=9)

    for cls in (combined(Older, ShortMatch), combined(ShortMatch, Older)):
        assert (cls().stake, cls(stake=5).stake, cls().target, cls().deals) == (2, 5, 100, 3)


def test_a_combination_under_attrs_frozen_has_every_default_or_says_what_to_do():
    assert attrs.frozen(combined(NoTrumpBonus, ShortMatch))(deals=2).target == 100
    with pytest.raises(tr.SetupError, match="Put @trickrules.rule_module above Combined"):
        tr.Game.new(attrs.frozen(combined(LeftLeads, ShortMatch))())


def test_a_value_that_is_a_property_can_become_an_option():
    @tr.rule_module
    class AnyDealer(Bridge):
        first_dealer: int = options.seat(2, "who deals first")

    assert tr.Game.new(AnyDealer()).turn == 2


class Doubled(Pickle):
    def score_play(self, deal, play):
        return [Score(2 * each.points) for each in super().score_play(deal, play)]


class OneEach(Pickle):
    def score_play(self, deal, play):
        return [Score(1)] * self.players


class FailureCosts(Pickle):
    def score_failed(self, bid, taken):
        return Score(-5 * bid)


@tr.rule_module
class LongMatch(Pickle):
    target = 500


@pytest.mark.parametrize(
    ("modules", "words"),
    [
        ((OneEach, Doubled), "the score_play of OneEach hides the score_play of Doubled"),
        ((OneEach, FailureCosts), "the score_play of OneEach hides the score_failed of Failure"),
        ((FailureCosts, OneEach), "the score_play of OneEach hides the score_failed of Failure"),
        ((ShortMatch, LongMatch), "the target of ShortMatch hides the target of LongMatch"),
    ],
)
def test_modules_that_cannot_both_hold_are_refused_with_the_rule(modules, words):
    with pytest.raises(TypeError, match=words):
        combined(*modules)


@pytest.mark.parametrize(("doc", "high"), [("for the defence", 9), ("for a made bid", 99)])
def test_two_different_options_of_one_name_are_refused_even_with_one_default(doc, high):
    def with_bonus(doc, high):
        return tr.rule_module(combined(Pickle, bonus=options.number(5, doc, low=0, high=high)))

    made = with_bonus("for a made bid", 9)
    assert combined(made, with_bonus("for a made bid", 9))().bonus == 5
    with pytest.raises(TypeError, match="hides the bonus .* rename one"):
        combined(made, with_bonus(doc, high))


def test_a_module_may_build_on_one_that_replaces_a_rule():
    game = tr.set_up(
        combined(Doubled, OneEach)(players=2),
        ["AH", "2H"],
        calls="4H pass",
        tricks_won=[4, 5],
        leader=0,
    )
    assert game.apply("AH").apply("2H").scores == (2, 2)


def test_a_combination_may_settle_a_clash_itself():
    settled = combined(ShortMatch, LongMatch, target=200)
    assert settled().target == combined(settled, SuitsOnly)().target == 200


def test_a_module_for_any_trick_game_may_replace_a_rule_of_the_game():
    class DealerLeads(TrickGame):
        def first_leader(self, deal):
            return deal.dealer

    game = tr.Game.new(combined(DealerLeads, Pickle)(players=2))
    assert game.apply("bid 4 H").apply("pass").turn == 0


def test_a_default_holds_even_if_its_module_lacks_the_decorator():
    for short in (combined(Pickle, target=100), type("Mixin", (), {"target": 100})):
        assert combined(short, NoTrumpBonus)().target == 100
        assert tr.rule_module(combined(short, NoTrumpBonus))().target == 100


def test_a_new_option_with_no_decorator_is_blamed_on_its_own_module():
    bare = type("Bare", (Pickle,), {"stake": options.flag(False, "")})
    with pytest.raises(tr.SetupError, match="rule_module above Bare"):
        tr.Game.new(tr.rule_module(combined(bare, ShortMatch))())


def test_no_rule_is_lost_behind_a_game_or_between_two_halves_of_one():
    def dealing(size):
        return type(f"Deals{size}", (TrickGame,), {"cards_dealt": lambda self, number: size})

    with pytest.raises(TypeError, match="Bridge and Spades are two different games"):
        combined(Bridge, Spades)
    with pytest.raises(TypeError, match="cards_dealt of Pickle hides the cards_dealt of Deals5"):
        combined(Pickle, dealing(5))
    with pytest.raises(TypeError, match="cards_dealt of Deals7 hides the cards_dealt of Deals5"):
        combined(dealing(7), dealing(5))
    assert combined(dealing(5), dealing(5), Pickle)().cards_dealt(0) == 5


def test_a_hook_that_a_house_rule_adds_is_guarded_too():
    class Staked(Pickle):
        def score_failed(self, bid, taken):
            return Score(-self.stake())

        def stake(self):
            return 5

    high = type("High", (Staked,), {"stake": lambda self: 50})
    free = type("Free", (Staked,), {"score_failed": lambda self, bid, taken: Score(0)})
    with pytest.raises(TypeError, match="score_failed of Free hides the stake of High"):
        combined(high, free)


class NoFollowing(Pickle):
    def terms_of(self, deal):
        return attrs.evolve(super().terms_of(deal), duties=[])


class OwnTerms(Pickle):
    def terms_of(self, deal):
        return Terms(Ranking(deal.contract.trump))


class OwnRanking(Pickle):
    def terms_of(self, deal):
        return attrs.evolve(super().terms_of(deal), ranking=Ranking(deal.contract.trump))


@pytest.mark.parametrize("step", [1, -1])
def test_new_terms_never_cancel_a_rule_for_who_wins(step):
    rules = combined(*(NoFollowing, LowestWins)[::step])(players=2)
    game = tr.set_up(rules, ["AH 3C", "2C KH"], calls="4H pass", tricks_won=[4, 4], leader=0)
    assert game.apply("AH").apply("2C").turn == 1
    for module in (OwnTerms, OwnRanking):
        assert module()
        with pytest.raises(tr.SetupError, match="terms_of would hide its trick_winner"):
            combined(*(module, LowestWins)[::step])()


@pytest.mark.parametrize(
    "name",
    ["players", "pack", "partners", "start_scores", "first_dealer", "ranking_before_play",
     "all_calls", "all_declarations", "all_actions", "counts_kept"],
)  # fmt: skip
@pytest.mark.parametrize("game", [TrickGame, Spades, Pickle])
def test_a_value_that_is_written_as_a_method_is_refused(game, name):
    with pytest.raises(TypeError, match=f"{name} is (a value|an option)"):
        combined(game, **{name: lambda self: False})


@pytest.mark.parametrize(
    "value", [5, (5, 4), property(lambda self: 5), options.number(5, "", low=1, high=9)]
)
def test_a_method_that_is_written_as_a_value_is_refused(value):
    with pytest.raises(TypeError, match=r"a value. Write def cards_dealt\(self, number\)"):
        combined(Pickle, cards_dealt=value)


def test_parameters_may_be_renamed_but_not_swapped():
    renamed = combined(Pickle, score_failed=lambda self, promised, won: Score(-promised))
    assert renamed().score_failed(4, 1) == Score(-4)
    with pytest.raises(TypeError, match=r"order .* def score_failed\(self, bid, taken\)"):
        combined(Pickle, score_failed=lambda self, taken, bid: Score(-bid))


@pytest.mark.parametrize(
    ("game", "members", "words"),
    [
        (Pickle, {"score_defense": lambda self, n: super().score_defense(n)}, "mean score_defence"),
        (Pickle, {"targt": 50}, "Combined.targt. Did you mean target"),
        (Pickle, {"jump_bid": options.flag(True, "")}, "Did you mean jump_bids"),
        (TrickGame, {"first_lead": lambda self, deal: 0}, "Did you mean first_leader"),
        (Spades, {"height": lambda self, card: 0}, "height: this game has no rule of that name"),
        (Pickle, {"__annotations__": {"a": int}, "a": 1, "b": options.flag(True, "")}, "b needs a"),
    ],
)
def test_a_member_with_no_effect_is_warned_of(game, members, words):
    with pytest.warns(UserWarning, match=words):
        combined(game, **members)


def test_a_rule_with_no_return_is_warned_of():
    with pytest.warns(UserWarning, match="Endless.is_won has no return"):

        class Endless(Pickle):
            def is_won(self, deal):
                super().is_won(deal)


def test_a_modules_own_helpers_and_checks_are_not_warned_of():
    with warnings.catch_warnings(action="error"):

        class Sound(Pickle):
            def first_leader(self, deal):
                return self.first_lead()

            def first_lead(self):
                return 0

            def _spare(self):
                return 1

            def check_position(self, deal):
                super().check_position(deal)

    assert tr.Game.new(Sound(players=2)).apply("bid 4 H").apply("pass").turn == 0


def test_a_legal_call_that_is_not_listed_is_blamed_on_the_rules_and_not_the_player():
    knock = attrs.frozen(type("Knock", (Call,), {"__str__": lambda self: "knock"}))()
    game = tr.Game.new(combined(Pickle, legal_calls=lambda self, state: [knock])())
    for given in (knock, "knock"):
        with pytest.raises(tr.SetupError, match="'knock' is legal, but .* all_calls"):
            game.apply(given)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Contract(0, tr.Suit.HEARTS, 4),
        lambda: Contract(0, None, 4),
        lambda: Contract(tr.Suit.HEARTS, 0, 4),
        lambda: Undertaking(tr.Suit.HEARTS, 0),
        lambda: Bid(tr.Suit.HEARTS, 4),
    ],
)
def test_arguments_in_the_wrong_order_are_refused_at_once(make):
    with pytest.raises(tr.SetupError, match=r"Write (Contract|Undertaking|Bid)\(\w+, "):
        make()


@pytest.mark.parametrize(
    ("size", "players", "bids"), [(6, 4, (2, 6)), (13, 4, (2, 13)), (3, 2, (3, 3))]
)
def test_pickles_bids_and_score_follow_the_size_of_the_hands(size, players, bids):
    game = tr.Game.new(
        combined(Pickle, cards_dealt=lambda self, number: size)(players=players), seed=1
    )
    offered = [action.tricks for action in game.legal_actions if isinstance(action, Bid)]
    assert (min(offered), max(offered)) == bids
    game = game.apply(f"bid {size} H")
    while not game.score_sheet():
        game = game.apply(game.legal_actions[0])
    assert sum(game.view(0).details.last_result.tricks_won) == size
    assert tr.loads(tr.dumps(game), rules=type(game.rules)) == game


def test_a_house_rule_that_is_sent_to_a_worker_by_value_keeps_its_options():
    cloudpickle = pytest.importorskip("cloudpickle")  # It is how Dask sends a script's classes.

    @tr.rule_module
    class Short(Pickle):
        target: int = 100

    script = "import pickle, sys, trickrules as tr\n"
    script += "rules = pickle.loads(bytes.fromhex(sys.argv[1]))\n"
    script += "print(tr.Game.new(rules).scores, rules.target)"
    sent = cloudpickle.dumps(Short(players=3)).hex()
    assert python("-c", script, sent).strip() == "(0, 0, 0) 100"
