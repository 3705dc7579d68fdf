from statistics import mean

import attrs
import pytest

import trickrules as tr
from tests._engine.rule_books import EVERY, cards_left, one_deal
from tests.support import play, play_randomly, texts
from trickrules.analysis import Outcome, solve
from trickrules.games.bridge import Bridge
from trickrules.games.pickle import Pickle
from trickrules.tricks import CardPlay, Score, TrickGame
from trickrules_example.oh_hell import OhHell


def margin(start, points):
    side = start.rules.side(start.turn)
    return points[start.turn] - mean(each for n, each in enumerate(points) if n not in side)


def minimax(start, game):
    """The best margin, and every ending that some line reaches with it. Nothing is pruned."""
    if game.is_over or game.state.deal.number != start.state.deal.number:
        points = tuple(now - was for now, was in zip(game.scores, start.scores, strict=True))
        is_scored = start.rules.ends_deal(start.state, game.state)
        won = game.state.deal.last_result.tricks_won if is_scored else (0,) * len(points)
        return margin(start, points), {Outcome(points, won)}
    lines = [minimax(start, game.apply(action)) for action in game.legal_actions]
    best = (max if game.turn in start.rules.side(start.turn) else min)(each for each, _ in lines)
    return best, {end for value, ends in lines if value == best for end in ends}


def assert_agrees_with_minimax(game):
    solved = solve(game)
    assert tuple(solved) == game.legal_actions
    for action, outcome in solved.items():
        assert outcome in minimax(game, game.apply(action))[1]


@pytest.mark.parametrize("name", EVERY)
def test_endings_agree_with_plain_minimax(name):
    rules, solved = EVERY[name], 0
    most = {2: 8, 3: 10, 4: 12, 5: 12}[rules.players]
    for seed in range(100):
        endings = [game for game in one_deal(rules, seed)[0] if cards_left(game) <= most - seed % 3]
        if endings and solved < 3:
            assert_agrees_with_minimax(endings[0])
            solved += 1
        if solved == 3:
            return
    pytest.fail("too few deals reached an ending")


@attrs.frozen
class FewCards(TrickGame):
    players = 4
    size: int = 4

    def cards_dealt(self, number):
        return self.size

    def score_play(self, deal, play):
        return [Score(won + self.bonus(play, seat)) for seat, won in enumerate(play.tricks_won)]

    def bonus(self, play, seat):
        return 0

    def is_won(self, deal):
        return True


class LastTrickByMatch(FewCards):
    def bonus(self, play, seat):
        match play:
            case CardPlay(finished=[*_, last]) if last.winner == seat:
                return 3
        return 0


class LastTrickByTry(FewCards):
    def bonus(self, play, seat):
        try:
            return 3 * (play.finished[-1].winner == seat)
        except BaseException:
            return 0


class AcesByGetattr(FewCards):
    def bonus(self, play, seat):
        tricks = getattr(play, "finished", ())
        return sum(2 for trick in tricks if trick.winner == seat and trick.cards[0].rank > 9)


class Printing(FewCards):
    def bonus(self, play, seat):
        return 0 * len(f"{play}")


@pytest.mark.parametrize("cls", [LastTrickByMatch, LastTrickByTry, AcesByGetattr])
def test_a_score_that_would_swallow_an_error_is_solved_rightly(cls):
    for seed in range(10):
        assert_agrees_with_minimax(tr.Game.new(cls(size=3), seed=seed))


def test_a_score_that_prints_the_play_can_still_be_solved():
    for seed in range(3):
        plain, printing = (
            solve(tr.Game.new(cls(size=6), seed=seed), max_positions=100_000)
            for cls in (FewCards, Printing)
        )
        assert [end.points[1] for end in printing.values()] == [
            end.points[1] for end in plain.values()
        ]


def test_an_auction_agrees_with_plain_minimax():
    for seed in range(4):
        assert_agrees_with_minimax(tr.Game.new(OhHell(players=3, hand_sizes=[2]), seed=seed))


def test_with_the_king_on_the_right_the_queen_takes_one_more_trick_than_the_ace():
    hands = ["AS QS", "6S 7S", "KS 4S"]
    deck = OhHell(players=3, hand_sizes=[2]).stack(hands, dealer=1) + tr.parse_cards("2H")
    game = tr.Game.new(OhHell(players=3, first_dealer=1, hand_sizes=[2]), decks=[deck])
    solved = solve(play(game, "bid 1, bid 2, bid 0, play 4S"))
    assert {str(action): outcome for action, outcome in solved.items()} == {
        "play QS": Outcome(points=(12, 10, 0), tricks_won=(2, 0, 0)),
        "play AS": Outcome(points=(1, 10, 11), tricks_won=(1, 0, 1)),
    }


def test_a_whole_deal_of_pickle_for_two_is_solved_from_the_first_call():
    rules = Pickle(players=2)
    hands = ["AH KH QH 2C 3C 4C 5C 6C 7C 8C", "AS KS QS JS TS 9S 8S 2H 3H 4H"]
    solved = {
        str(a): end for a, end in solve(tr.Game.new(rules, decks=[rules.stack(hands)])).items()
    }
    # Seat 1 takes seven tricks in spades. Seat 0 takes all ten in clubs, if it can bid one more.
    assert solved["bid 6 S"] == Outcome(points=(41, 0), tricks_won=(10, 0))
    assert solved["bid 9 S"] == Outcome(points=(100, 0), tricks_won=(10, 0))
    assert solved["bid 10 S"] == Outcome(points=(15, 0), tricks_won=(3, 7))


def test_a_deal_that_is_thrown_in_scores_nothing():
    class FourEach(Pickle):
        def cards_dealt(self, number):
            return 4

    game = tr.Game.new(FourEach(players=2), seed=3).apply("pass")
    assert solve(game)[game.legal_actions[0]] == Outcome((0, 0), (0, 0))


def test_seven_trick_endings_of_bridge_agree_with_dds(unavailable):
    try:
        from benchmarks.dds import bridge_ending, tricks_by_dds, tricks_by_solve
    except ImportError:
        unavailable("endplay is not installed")
    for seed in range(8):
        game = bridge_ending(seed, tricks=7 if seed < 4 else 5, extra_cards=seed % 4)
        assert tricks_by_solve(game) == tricks_by_dds(game)


def test_past_the_limit_it_stops_and_names_the_argument():
    with pytest.raises(tr.SetupError, match="more than 2,000 positions. Raise max_positions"):
        solve(tr.new_game("bridge", seed=1), max_positions=2000)


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_deal_of_schnapsen_is_refused_before_any_search(seed, monkeypatch):
    monkeypatch.delattr("trickrules.analysis.solving.DealSolver.outcome")
    with pytest.raises(tr.SetupError, match="would take about .* the limit is 3,000,000. Raise"):
        solve(tr.new_game("schnapsen", seed=seed))


def test_a_deal_without_draws_is_searched_however_long_it_looks(monkeypatch):
    class Watchful(Bridge):
        def ends_early(self, state):
            return max(state.play.tricks_won) > 13

    monkeypatch.setattr("trickrules.analysis.solving.WORTH_A_TRY", 0)
    with pytest.raises(tr.SetupError, match="takes more than 50 positions"):
        solve(tr.set_up(Watchful(), [""] * 4, calls="3NT AP", seed=1), max_positions=50)


def test_schnapsen_is_solved_while_cards_are_still_to_be_drawn():
    game = tr.new_game("schnapsen", seed=2)
    for _ in range(8):
        game = game.apply(game.legal_actions[-1])
    assert len(game.state.deal.stock) == 1
    assert tuple(solve(game)) == game.legal_actions


@pytest.mark.parametrize(
    ("game", "limit", "words"),
    [
        (tr.new_game("highlow-cross"), 1, "needs a TrickGame"),
        (tr.new_game("pickle").view(0), 1, "takes a game"),
        (tr.new_game("pickle"), 0, "max_positions must be"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, limit, words):
    with pytest.raises(tr.SetupError, match=words):
        solve(game, max_positions=limit)


def test_a_finished_match_has_nothing_to_solve():
    assert texts(solve(play_randomly(tr.new_game("euchre", seed=1)))) == []
