import re
from random import Random

import pytest

import trickrules as tr
from tests._engine.rule_books import EVERY, cards_left, one_deal
from tests.analysis.test_solve import margin
from tests.support import play, play_cards, play_randomly
from tests.toy import Toy
from trickrules.analysis import evaluate, solve
from trickrules.cli import main
from trickrules.games.hearts import Hearts
from trickrules.simulate import Estimate


def queen_to_duck():
    """Seat 2 is last to 6D TD QS, and holds 5D 9D QD KD AD."""
    hands = [
        "2C 3C 4C 5C AC TD 2D 3D 4D 2H 3H 4H 5H",
        "6C 7C 8C QS 2S 3S 4S 5S 6S 6H 7H 8H 9H",
        "9C TC JC 5D 9D QD KD AD 7S 8S TH JH QH",
        "QC KC 6D 7D 8D JD 9S TS JS KS AS KH AH",
    ]
    game = tr.Game.new(Hearts(), seed=0, decks=[Hearts().stack(hands)])
    passes = ["3C 4C 5C", "2S 3S 4S", "7S 8S TC", "9S TS JS"]
    game = play(game, ",".join(f"pass {card}" for cards in passes for card in cards.split()))
    return play_cards(game, "2C 6C 9C QC 6D TD QS")


def test_a_blunder_is_told_from_a_toss_up():
    game = queen_to_duck()
    values = {str(a): each for a, each in evaluate(game.view(2), Random(0), budget=30_000).items()}
    assert list(values) == ["play 5D", "play 9D", "play QD", "play KD", "play AD"]
    assert values["play AD"].high + 8 < values["play 9D"].low < values["play 9D"].high
    assert values["play 5D"].high > values["play 9D"].low - 2
    assert values["play QD"] == values["play KD"] == values["play AD"]


def test_the_intervals_cover_the_value_that_a_long_look_finds():
    view = play_randomly(tr.new_game("euchre", seed=2), 4).view
    view = view(view(None).turn)
    action = view.legal_actions[0]
    long_look = evaluate(view, Random(-1), budget=150_000)[action].value
    short_looks = [evaluate(view, Random(seed), budget=1)[action] for seed in range(30)]
    assert sum(each.low <= long_look <= each.high for each in short_looks) >= 25
    assert len({each.value for each in short_looks}) > 10


def test_with_every_card_known_an_ending_is_worth_what_solve_says():
    games = (game for seed in range(60) for game in one_deal(EVERY["schnapsen"], seed)[0])
    endings = (game for game in games if cards_left(game) == 6 and not game.state.deal.stock)
    for game in [next(endings) for _ in range(4)]:
        exact = {a: Estimate(*[margin(game, end.points)] * 3) for a, end in solve(game).items()}
        assert evaluate(game.view(game.turn), Random(0), budget=1) == exact


@pytest.mark.parametrize("name", ["bridge", "euchre", "hearts", "highlow-cross", "schnapsen"])
def test_every_legal_action_of_any_game_gets_an_estimate(name):
    game = tr.new_game(name, seed=1)
    if name == "bridge":
        game = game.apply("bid 7 D")
    values = evaluate(game.view(game.turn), Random(0), budget=1)
    assert tuple(values) == game.legal_actions
    assert all(each.low <= each.value <= each.high for each in values.values())
    assert any(each.low < each.high for each in values.values())
    assert evaluate(game.view(None), Random(0)) == {}


@pytest.mark.parametrize(
    ("view", "rng", "budget", "words"),
    [
        (tr.new_game("pickle"), Random(0), 1, "takes a view"),
        (tr.new_game("pickle").view(1), 0, 1, "rng must be"),
        (tr.new_game("pickle").view(1), Random(0), 0, "budget must be"),
        (tr.Game.new(Toy()).view(0), Random(0), 1, "cannot be sampled"),
    ],
)
def test_what_cannot_be_evaluated_is_refused(view, rng, budget, words):
    with pytest.raises(tr.SetupError, match=words):
        evaluate(view, rng, budget=budget)


def test_review_lists_the_blunder_first_with_the_better_move(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("trickrules.cli.advice.FIRST_LOOK", 4_000)
    monkeypatch.setattr("trickrules.cli.advice.SECOND_LOOK", 40_000)
    game = queen_to_duck()
    tr.save(game.apply("play AD"), tmp_path / "g.json")
    assert main(["review", str(tmp_path / "g.json"), "--seat", "2", "--top", "1"]) == 0
    out, progress = capsys.readouterr()
    assert float(re.match(rf"Step {game.step}: play A♦ cost (\S+) points\.\n", out)[1]) > 10
    assert re.search("Better: play [59]♦, worth", out) and "6♦ 10♦ Q♠" in out
    assert "K♠" not in out and "5 choices of Seat 2" in progress
    assert main(["review", str(tmp_path / "g.json"), "--seat", "4"]) == 2
