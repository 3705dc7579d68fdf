import copy
import dataclasses
import gc
import pickle
from random import Random

import numpy
import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable, play, play_randomly, python, texts
from tests.toy import Toy
from trickrules.games.highlow_cross import Pile
from trickrules.games.pickle import Pickle
from trickrules.tricks import Bid, Bidding, CardPlay, Pass, Play
from trickrules.tricks.deal import Secrets


@pytest.fixture
def game():
    return tr.Game.new(Pickle(players=3), seed=7)


def test_apply_returns_the_next_game_and_keeps_the_way_back(game):
    second = game.apply("bid 3 H")
    third = second.apply(Pass())
    assert [(each.step, each.turn) for each in third.history()] == [(0, 1), (1, 2), (2, 0)]
    assert (third.previous, second.previous, game.previous) == (second, game, None)
    assert third.actions == (Bid(3, tr.Suit.HEARTS), Pass())
    assert (game.actions, game.winners, game.is_over, game.is_sampled) == ((), (), False, False)


@pytest.mark.parametrize("name", ["state", "rules", "step", "legal_actions", "previous", "other"])
def test_a_game_cannot_be_assigned_to(game, name):
    with pytest.raises(AttributeError):
        setattr(game, name, None)


@pytest.mark.parametrize(
    ("action", "spellings"),
    [
        ("bid 4 H", ["Bid 4 hearts", "bid 4h", "BID4H", " bid  4 ♥\ufe0f\n", "ｂｉｄ　４　Ｈ"]),
        ("bid 10 S", ["bid 10s", "bid ten spades"]),
        ("bid 4 NT", ["bid 4nt", "bid 4 no trump", "Bid 4 No-Trumps", "bid 4 notrump"]),
        ("pass", ["Pass", " PASS\r\n", "pass".ljust(100)]),
    ],
)
def test_actions_are_read_as_people_type_them(game, action, spellings):
    assert [str(game.apply(text).actions[0]) for text in spellings] == [action] * len(spellings)


def test_equal_actions_are_interchangeable(game):
    own = game.legal_actions[5]
    for equal in (Bid(3, None), copy.deepcopy(own), pickle.loads(pickle.dumps(own))):
        assert game.apply(equal).actions[0] is own


NO_ACTIONS = [None, 0, "", "bid 11 H", "bid -4 H", "bid 4", "AX", "pile 1", "pass".ljust(101)]
NO_ACTIONS += [Pile(1), Bid(True, None), Bid("4", None), Bid([], None), Play("AS"), Pass]


@pytest.mark.parametrize("junk", [*NO_ACTIONS, *JUNK.values()], ids=lambda _: "")
def test_anything_that_is_no_action_is_refused_with_the_choices(game, junk):
    with pytest.raises(
        tr.IllegalActionError, match="Choose pass, bid 3 C.* or bid 10 NT"
    ) as caught:
        game.apply(junk)
    assert caught.value.code == "unknown_action"
    assert caught.value.refusal == game.check(junk)
    assert caught.value.refusal.params == {"choices": game.legal_actions}
    assert_short_and_printable(caught.value)


def test_the_first_refusal_that_applies_is_given(game):
    over = play_randomly(tr.Game.new(Pickle(target=1), seed=0))
    assert over.check(None, seat=0, step=-1) == tr.Refusal("game_over", "The game is over.")
    assert game.check(None, seat=0, step=1) == tr.Refusal(
        "stale", "The game is at step 0, not 1: look again.", {"step": 0}
    )
    assert game.check(None, seat=0, step=0) == tr.Refusal(
        "not_your_turn", "It is seat 1's turn.", {"turn": 1}
    )
    assert game.check(None, seat=1, step=0).code == "unknown_action"
    assert game.check("play AS", seat=1, step=0).code == "wrong_phase"
    assert game.check("pass", seat=1, step=0) is None


@pytest.mark.parametrize(
    ("guard", "code"),
    [
        ({"seat": None}, "not_your_turn"),
        ({"seat": 2}, "not_your_turn"),
        ({"step": 1}, "stale"),
        ({"step": False}, "stale"),
        ({"step": "0"}, "stale"),
        ({"step": None}, "stale"),
    ],
)
def test_a_guard_holds_even_for_one_of_the_games_own_actions(game, guard, code):
    with pytest.raises(tr.IllegalActionError) as caught:
        game.apply(game.legal_actions[0], **guard)
    assert caught.value.code == code


def test_a_double_click_counts_once():
    solo = tr.new_game("highlow-cross", players=1).apply("pile 1", seat=0, step=0)
    assert solo.check("pile 1", seat=0, step=0).code == "stale"


@pytest.mark.parametrize("seat", [-1, 3, "0", 1.0, *JUNK.values()], ids=lambda _: "")
def test_a_seat_that_does_not_exist_is_a_setup_error(game, seat):
    for call in (game.view, game.events, lambda seat: game.check("pass", seat=seat)):
        with pytest.raises(
            tr.SetupError, match="seat must be a whole number from 0 to 2"
        ) as caught:
            call(seat)
        assert_short_and_printable(caught.value)


@pytest.mark.parametrize("wrong", ["pickle", Pickle, None])
def test_new_and_sample_say_what_they_take(wrong):
    with pytest.raises(tr.SetupError, match="takes rules such as Pickle"):
        tr.Game.new(wrong)
    with pytest.raises(tr.SetupError, match="takes a view"):
        tr.Game.sample(wrong, Random(0))
    with pytest.raises(tr.SetupError, match="rng must be a random.Random"):
        tr.Game.sample(tr.new_game("pickle").view(0), wrong)


def test_errors_are_value_errors_and_survive_pickle(game):
    errors = [kind("why") for kind in (tr.SetupError, tr.CardError, tr.RecordError)]
    for error in [*errors, tr.IllegalActionError(game.check("bid 1 H"))]:
        again = pickle.loads(pickle.dumps(error))
        assert isinstance(again, tr.TrickRulesError) and isinstance(again, ValueError)
        assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))


def test_a_view_shows_ones_own_hand_and_counts_the_rest(game):
    view = game.view(1)
    assert view.zone("hand", 1).cards == tuple(sorted(game.state.hands[1]))
    hidden = [(z.name, z.owner, z.count) for z in view.zones if z.count and not z.cards]
    assert hidden == [("hand", 0, 10), ("hand", 2, 10), ("stock", None, 24)]
    assert (view.rules, view.seat, view.step, view.turn) == (game.rules, 1, 0, 1)
    assert view.legal_actions == game.legal_actions
    assert game.view(0).legal_actions == game.view(None).legal_actions == ()
    assert not any(zone.cards for zone in game.view(None).zones)
    with pytest.raises(tr.SetupError, match=r"no zone \('hand', None\). Choose \('hand', 0\)"):
        view.zone("hand")
    with pytest.raises(tr.SetupError, match="no zone"):
        view.zone("hand", True)


def test_reveal_shows_every_card(game):
    shown = game.reveal()
    assert sorted(card for zone in shown.zones for card in zone.cards) == list(tr.PACK_54)
    assert (shown.seat, shown.legal_actions) == (None, ())


@pytest.mark.parametrize("name", ["pickle", "hearts", "skat"])
def test_no_game_seed_or_secret_can_be_reached_from_a_view_or_an_event(name):
    seed = 2**200 + 12345
    for game in play_randomly(tr.new_game(name, seed=seed), 50).history()[::7]:
        pending, seen = [game.view(0), game.events(0), game.check("play AS")], set()
        while pending:
            value = pending.pop()
            if id(value) not in seen and not callable(value):
                seen.add(id(value))
                assert not isinstance(value, tr.Game | tr.Decks)
                assert value is not seed
                if isinstance(value, Bidding | CardPlay):
                    assert not any(value.hands)
                if isinstance(value, Secrets):
                    assert value is Secrets.none(game.rules.players)
                pending += gc.get_referents(value)
        assert len(seen) > 100


def test_starting_a_game_loads_only_what_playing_needs():
    code = "import sys, trickrules; trickrules.new_game('pickle'); print(*sys.modules)"
    packages = {name.split(".")[1] for name in python("-c", code).split() if "trickrules." in name}
    assert not packages & {"_engine", "bots", "positions", "scenes", "svg", "table", "testing"}


def test_repr_shows_no_seed_and_no_card(game):
    assert repr(game) == f"<Game of {game.rules!r}: step 0, seat 1 to act, scores (0, 0, 0)>"


def test_games_are_equal_when_rules_shuffles_and_actions_are(game):
    same = tr.new_game("pickle", players=3, seed=7, decks=[[]])
    assert {play(game, "pass,bid 3 H")} == {play(same, "Pass, bid 3h")}
    others = [
        game.apply("pass"),
        game.apply("bid 3 H"),
        tr.new_game("pickle", players=3, seed=8),
        tr.new_game("pickle", players=3, seed=7, target=9),
        tr.new_game("pickle", players=3, seed=7, decks=[[], ["AS"]]),
        "game",
    ]
    everything = [game, *others]
    assert [everything.count(each) for each in everything] == [1] * len(everything)


def test_the_defaults_of_a_rule_module():
    game = tr.Game.new(Toy(), decks=["QH AH QS KS KH AS"])
    assert game.events(0) == ()
    assert game.check("play QH") == tr.Refusal(
        "not_allowed",
        "You cannot play QH now. Choose play AH, play KS or play AS.",
        {"choices": game.legal_actions},
    )
    end = play(game, "play AH,play QH,play AS,play QS,play KS,play KH")
    assert texts(end.events(None)) == ["Seat 1 acts.", "Seat 0 wins. Final scores: 3 / 0."]
    assert (end.turn, end.winners, end.view(0).winners, end.view(0).recap) == (None, (0,), (0,), ())
    with pytest.raises(tr.SetupError, match="Toy cannot be sampled"):
        tr.Game.sample(game.view(0), Random(0))


def test_a_seat_that_knows_some_of_a_zone_sees_those_cards_but_not_their_order():
    class Peeking(Toy):
        def zones(self, state):
            known = {0: tr.parse_cards("AS QH KS")}
            return [tr.Zone("heap", tr.parse_cards("AS KH AS QH"), known_to=known)]

    game = tr.Game.new(Peeking())
    assert [texts(game.view(seat).zone("heap").cards) for seat in (0, 1, None)] == [
        ["QH", "AS"],
        [],
        [],
    ]


def test_importing_the_library_loads_no_game_and_no_package_but_attrs():
    script = """if True:
        import sys
        before = set(sys.modules)
        import trickrules
        new = set(sys.modules) - before
        print(*sorted({name.split(".")[0] for name in new} - sys.stdlib_module_names))
        print([name for name in new if "games" in name or "cli" in name or "testing" in name])
    """
    assert python("-c", script).splitlines() == ["attr attrs trickrules", "[]"]


def test_a_refusal_says_what_it_was_given(game):
    assert game.check("fold").message.startswith("'fold' is no action of this game.")
    assert game.check(Pile(1)).message.startswith("That Pile is no action of this game.")


def test_numpy_integers_are_numbers(game):
    one, three, seven = numpy.array([1, 3, 7])
    same = tr.new_game("pickle", players=three, seed=seven)
    assert tr.dumps(same) == tr.dumps(game)
    assert same.view(one) == game.view(1)


def test_details_are_asked_for_the_viewers_seat():
    class Personal(Toy):
        def details(self, state, seat):
            return f"for {seat}"

    game = tr.Game.new(Personal())
    assert [game.view(seat).details for seat in (0, 1, None)] == ["for 0", "for 1", "for None"]


def test_the_positions_of_a_match_hash_apart_and_the_last_says_that_it_is_over():
    end = play_randomly(tr.Game.new(Toy(), seed=1))
    assert len(set(map(hash, end.history()))) == 7
    assert "step 6, over, scores" in repr(end)
    assert pickle.loads(pickle.dumps(end)).history() == end.history()


def test_an_action_need_not_be_an_attrs_class():
    @dataclasses.dataclass(frozen=True)
    class Knock(tr.Action):
        def __str__(self):
            return "knock"

    class Knocking(Toy):
        all_actions = (Knock(),)

    assert tr.Game.new(Knocking()).check(Knock()).code == "not_allowed"


def test_a_forgotten_return_of_the_legal_actions_is_named():
    class Forgetful(Toy):
        def legal_actions(self, state):
            super().legal_actions(state)

    with pytest.raises(TypeError, match="legal_actions gave None"):
        tr.Game.new(Forgetful())
