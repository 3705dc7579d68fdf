"""An ending that is written down from a real deal plays out as that deal does."""

from random import Random

import pytest

import trickrules as tr
from tests.support import ROOT, play_cards, play_randomly
from trickrules.games.napoleon import Napoleon
from trickrules.games.schnapsen import Close, Schnapsen
from trickrules.games.skat import Skat
from trickrules.games.tarot import Tarot
from trickrules.tricks import Discard, PassCard, Playing


def first_deal(rules, seed):
    games, rng = [tr.Game.new(rules, seed=seed)], Random(seed)
    while not (games[-1].is_over or games[-1].state.deal.number):
        games.append(games[-1].apply(rng.choice(games[-1].legal_actions[:8])))
    return games


def between_tricks(games):
    playing = [game for game in games[:-1] if isinstance(game.state, Playing)]
    return [game for game in playing if game.state.play.finished and not game.state.play.trick]


def assert_plays_alike(ending, game, end):
    assert tr.loads(tr.dumps(ending)) == ending
    for action in end.actions[game.step :]:
        assert ending.legal_actions == game.legal_actions
        tr.Game.sample(ending.view(ending.turn), Random(0))
        ending, game = ending.apply(action), game.apply(action)
    assert ending.scores == end.scores


@pytest.mark.parametrize("names_discards", [True, False])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [Skat(), Napoleon(), Tarot()], ids=lambda r: type(r).__name__)
def test_a_game_with_sides_by_deal(rules, seed, names_discards):
    games = first_deal(rules, seed)
    start = next(game for game in games if isinstance(game.state, Playing))
    calls = [a for a in start.actions if names_discards or not isinstance(a, Discard | PassCard)]
    for game in between_tricks(games)[-2::-5]:
        play, seats = game.state.play, range(rules.players)
        ending = tr.set_up(
            rules,
            play.hands,
            calls=calls,
            taken=[play.taken(seat) for seat in seats],
            tricks_won=play.tricks_won,
            played=[play.played(seat) for seat in seats],
            declared=[
                (each.seat, each.call)
                for each in game.state.deal.auction[len(start.state.deal.auction) :]
            ],
            leader=play.turn,
        )
        assert ending.view(0).details.sides == game.view(0).details.sides
        assert_plays_alike(ending, game, games[-1])


@pytest.mark.parametrize("seed", range(8))
def test_a_closed_stock_in_schnapsen(seed):
    game, rng = tr.Game.new(Schnapsen(), seed=seed), Random(seed)
    for _ in range(2 * (seed % 3)):
        game = game.apply(game.legal_actions[-1])
    closing, turned_up = (game.turn, "close", game.state.play.points), game.state.deal.turned_up
    games = [game.apply(Close())]
    while not games[-1].state.deal.number:
        plays = [each for each in games[-1].legal_actions if hasattr(each, "card")]
        games.append(games[-1].apply(rng.choice(plays)))
    for game in between_tricks(games):
        play = game.state.play
        facts = {"taken": [play.taken(0), play.taken(1)], "leader": play.turn}
        ending = tr.set_up(
            Schnapsen(), play.hands, turned_up=turned_up, declared=[closing], **facts
        )
        assert ending.state.deal.contract == game.state.deal.contract
        assert_plays_alike(ending, game, games[-1])


SKAT = {
    "rules": Skat(),
    "hands": ["JS 7D", "JH AD", "KD 8D"],
    "calls": "pass, pass, bid 18, take, discard TC, discard AC, game H",
    "tricks_won": [2, 4, 2],
    "points": [20, 40, 20],
    "played": ["", "JC", ""],
    "leader": 1,
    "seed": 7,
}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"played": None}, "who was dealt JC, so list it in played"),
        ({"played": ["", "JS", ""]}, "JS, which cannot be in an earlier trick"),
        ({"played": ["", "JC JC", ""]}, "JC, which cannot be in an earlier trick"),
        ({"calls": "pass, pass, bid 18, take, game H"}, "go by the discards"),
        ({"calls": SKAT["calls"].replace("TC", "AD")}, "AD is given twice"),
        ({"declared": [(1, "close")]}, "'close' is no declaration. This game has none"),
        ({"declared": "close"}, "declared must list a seat and a call"),
    ],
)
def test_what_is_missing_or_wrong_is_named(changes, words):
    with pytest.raises(tr.SetupError, match=words):
        tr.set_up(**SKAT | changes)


def test_a_sample_says_who_played_the_cards_that_only_it_goes_by():
    game = tr.set_up(**SKAT | {"hands": ["JS 7D", "JC AD", "KD 8D"], "played": None, "leader": 2})
    for seed in range(10):  # In some, the declarer has JS too, and then the run goes on to JH.
        assert play_randomly(tr.Game.sample(game.view(2), Random(seed)), 6).scores[1]


def test_tarots_points_are_not_taken_without_its_cards():
    facts = {"tricks_won": [15, 1, 0, 1], "points": [159, 3, 0, 6], "leader": 0}
    with pytest.raises(tr.SetupError, match="so give taken"):
        tr.set_up(Tarot(), ["T19", "2D", "9C", "7D"], calls="garde sans, pass, pass, pass", **facts)


def test_an_ouvert_hand_lies_face_up():
    calls = "pass, pass, bid 18, hand, game null ouvert"
    game = tr.set_up(Skat(), SKAT["hands"], calls=calls, tricks_won=[4, 0, 4], leader=0)
    assert game.view(0).zone("hand", 1).cards == tr.parse_cards("AD JH")


def test_a_record_of_format_4_opens():
    text = (ROOT / "tests/loading/format-4-skat.json").read_text("utf-8")
    game = play_cards(tr.set_up(**SKAT), "AD 8D 7D JH KD JS")
    assert (tr.loads(text), game.scores) == (game, (0, 20, 0))
