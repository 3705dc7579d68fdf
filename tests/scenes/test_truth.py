"""What a scene says agrees with the result, in every game."""

import re
from functools import cache
from itertools import combinations
from random import Random

import pytest

import trickrules as tr
from tests.support import play
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.tricks import DealScored

GAMES = tr.available_games()
SKAT = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
TAROT = {"K": 4.5, "Q": 3.5, "N": 2.5, "J": 1.5}


def to_the_score(game, seed):
    rng = Random(seed)
    while not any(isinstance(event, DealScored) for event in game.events(0)):
        game = game.apply(rng.choice(game.legal_actions))
        if game.step == 1 and game.score_sheet():
            break
    return game


@cache
def deals(name):
    """The game just after its first score, for each of several seeds."""
    return [to_the_score(tr.new_game(name, seed=seed), seed) for seed in range(6)]


def ending(game, seat=0, language="en"):
    return tr.Table(game).scene(seat, language=language).ending


def figure(pattern, texts):
    """The number in the one of these texts that fits, if one does."""
    found = [match[1] for text in texts if (match := re.fullmatch(pattern, text))]
    return float(found[0].replace("½", ".5")) if found else None


def laid_away(scene):
    names = ("stock", "discard")
    return [str(card) for area in scene.areas if area.name in names for card in area.cards]


def counted(scene, result):
    """By its name in the result, each count that a player can work out from the scene."""
    notes = [plate.notes for plate in scene.plates]
    declarer = getattr(result.contract, "declarer", None)
    match scene.title:
        case "Skat" if result.contract.kind != "null":
            in_tricks = figure(r"Card points (\d+) \+ skat", notes[declarer])
            return {"points": in_tricks + sum(SKAT.get(card[0], 0) for card in laid_away(scene))}
        case "Tarot":
            points = figure(r"Card points, without those laid away: taker (.*), .*", scene.facts)
            for card in laid_away(scene) * (result.contract.level != "garde contre"):
                points += 4.5 if card in ("T1", "T21", "EX") else TAROT.get(card[0], 0.5)
            return {"points": int(points)}
        case "Napoleon":
            [army] = [side for side in result.sides if declarer in side]
            return {"taken": sum(figure(r"Pictures (\d+)", notes[seat]) for seat in army)}
        case "Schnapsen":
            winner = 0 if result.scores[0].points else 1
            own, other = (figure(r"(\d+) of 66", notes[seat]) for seat in (winner, 1 - winner))
            return {"own": own, "other": other}
    return {}


@pytest.mark.parametrize("name", GAMES)
def test_the_plates_agree_with_the_result_or_show_what_they_leave_out(name):
    for game in deals(name):
        scene, [row] = ending(game, game.step % game.rules.players), game.score_sheet()
        sign = -1 if name == "hearts" else 1
        assert [sign * int(plate.gain) for plate in scene.plates] == [*row.points]
        scores = [figure(r"\D*?(-?\d+)\D*", [plate.score]) for plate in scene.plates]
        assert [sign * score for score in scores] == [*row.totals]
        for result in [each.result for each in game.events(0) if isinstance(each, DealScored)]:
            for plate, won in zip(scene.plates, result.tricks_won, strict=True):
                assert figure(r"Tricks (\d+)", plate.notes) in (won, None)
            if result.is_for_tricks:
                needed, over = result.contract.tricks, result.taken - result.contract.tricks
                tail = f"tricks, {over} more than" if over > 0 else f"of the {needed} tricks"
                assert figure(rf".*: (\d+) {tail} needed", scene.facts) == result.taken
                defence = figure(r"Defence: (\d+) tricks?", scene.facts)
                assert defence == sum(result.tricks_won) - result.taken
            reasons = [reason for score in result.scores for reason in score.reasons]
            told = dict(number for reason in reasons for number in reason.numbers)
            counts = {key: told[key] for key in told.keys() & {"points", "taken", "own", "other"}}
            assert counted(scene, result) == counts


@pytest.mark.parametrize("name", GAMES)
def test_cards_laid_away_are_shown_to_all_once_scored_in_the_games_that_count_them(name):
    for game in deals(name):
        count = {"skat": 2, "tarot": 6, "napoleon": 3}.get(name, 0)
        assert len(laid_away(ending(game, None))) == count


@pytest.mark.parametrize("name", [name for name in GAMES if name != "highlow-cross"])
def test_no_two_suits_change_places_while_the_trump_stays(name):
    before = set()
    for game in deals(name)[0].history()[-45:-1:2]:
        scene = tr.Scene.of(game.view(0))
        if not scene.is_calling:
            order = [suit[-1].suit for suit in scene.hand if suit[-1].rank != tr.Rank.JACK]
            before |= {*combinations(order, 2)}
    assert before
    assert not before & {(second, first) for first, second in before}


def test_the_chien_can_be_read_until_the_first_trick_is_over():
    game = play(tr.new_game("tarot", seed=1), "garde, pass, pass")
    chien = tr.say(game.reveal().zone("stock").cards, rules=game.rules)
    game = game.apply("pass")
    assert tr.Table(game).scene(0).news[1:] == (f"Seat 1 picks up {chien}.",)
    while not game.view(0).details.tricks:
        assert f"The chien was {chien}" in tr.Table(game).scene(0).facts
        game = game.apply(game.legal_actions[0])
    assert "chien" not in " ".join(tr.Table(game).scene(0).facts)


def test_the_moons_points_are_those_taken_and_not_those_scored():
    taken = {"points": [24, 0, 0, 0], "tricks_won": [12, 0, 0, 0]}
    game = tr.set_up(Hearts(), ["AH", "2H", "2C", "2D"], leader=0, **taken)
    plate = ending(play(game, "AH, 2H, 2C, 2D")).plates[0]
    assert (plate.notes, plate.gain) == (("Points taken 26",), "0")


@pytest.mark.parametrize(
    ("score", "fact"),
    [(-200, "Game ends at 500, and a side loses at -200"), (None, "Game ends at 500")],
)
def test_spades_says_what_score_loses(score, fact):
    assert tr.Table(tr.new_game("spades", losing_score=score)).scene(0).facts == (fact,)


@pytest.mark.parametrize(
    ("language", "fact"),
    [("en", "Seat 0: 5 tricks, 1 more than needed"), ("ja", "席0：5トリック（必要数より1多い）")],
)
def test_tricks_past_the_contract_are_not_counted_among_those_needed(language, fact):
    rules = Pickle(players=2, first_dealer=1)
    deck = rules.stack(["AS KS QS JS TS 9S 8S 7S 6S 5S", "AH KH QH JH TH 9H 8H 7H 6H 5H"])
    game = tr.Game.new(rules, decks=[deck])
    game = play(game, "bid 4 S, pass, AS, AH, KS, KH, QS, QH, JS, JH, TS, TH")
    assert fact in tr.Table(game).scene(0, language=language).facts


def test_the_aim_of_the_cross_is_told_before_the_first_round_and_with_no_result():
    game = tr.new_game("highlow-cross")
    assert tr.Table(game).scene(0).facts[0].startswith("Cards above the centre win")
    assert ending(play(game, "pile 1, pile 1")).facts == ()


def test_the_result_of_a_round_marks_no_dealer_of_the_next():
    game = tr.new_game("highlow-cross").apply("pile 1")
    assert tr.Table(game).scene(0, language="ja").plates[1].notes == ("主催",)
    assert ending(game, language="ja").plates[1].notes == ()


@pytest.mark.parametrize(
    ("name", "calls", "language", "note"),
    [
        ("pickle", "bid 4 H", "ja", "ビッド4♥"),
        ("pickle", "bid 4 NT", "ja", "ビッド4NT"),
        ("bridge", "pass, 1C, pass, 1D, pass, 1S", "en", "Bid 1♠"),
        ("bridge", "pass, 1C, pass, 1D, pass, 1S", "ja", "ビッド1♠"),
    ],
)
def test_a_plate_has_the_latest_bid_with_its_suit(name, calls, language, note):
    scene = tr.Table(play(tr.new_game(name), calls)).scene(0, language=language)
    assert note in scene.plates[1].notes
