"""In High & Low Cross, a scorekeeper may leave the suits out."""

import attrs
import pytest

import trickrules as tr
from trickrules.games.highlow_cross import HighLowCross
from trickrules.scorekeeping import scorer_for

TWO = HighLowCross(players=2)


class Answers:
    def __init__(self, typed):
        self.lines = iter(typed.split("|"))

    def text(self, key, question, read, about=()):
        return read(next(self.lines))


def scored(typed, rules=TWO):
    scorer = scorer_for(rules)
    return scorer.score(scorer.start((0, 0)), Answers(typed))


@pytest.mark.parametrize(
    "typed",
    [
        "RJ 3C 5D KS|2C 2D AH 7S|8D",
        "joker 3 5 K|2 2 A 7|8",
        "Joker, three, five, king|2 2 1 7|8",
        "ジョーカー、３、５、１３|2 2 エース 7|8",
        "black joker 3 five of hearts k|2 2C A ♠7|8",
    ],
)
def test_the_score_is_the_same_however_the_cards_are_typed(typed):
    assert scored(typed).totals == (-29, -80)


def test_the_summary_shows_no_suit_that_was_not_typed():
    summary = scored("joker 3 5 K|2 2C A 7|10 J").summary
    assert tr.say(summary, rules=TWO, names=["Ann", "Bo"]) == (
        "The centre is 10, J, worth 8 (10 + 11 = 21, less 13). "
        "Turned up: joker, 3, 5, K for Ann; 2, 2♣, A, 7 for Bo."
    )
    assert "ジョーカー、3、5、K" in tr.say(summary, rules=TWO, language="ja")


@pytest.mark.parametrize(
    ("typed", "english", "japanese"),
    [
        ("9 9 9 K|9H 2 3 4|9", "9 is given too often: the pack holds 4.", "9が多すぎます"),
        ("joker BJ 2 3|RJ 4 5 6", "Joker is given too often: the pack holds 2.", "2枚しか"),
        ("9H 2 3 4|9H 5 6 7", "9♥ is given twice.", "2回"),
        ("9 3 5", "Give 4 cards, not 3.", "3枚"),
        ("9 3 14 K", "'14' is not a card. Write ranks", "'14'はカードとして読めません"),
        ("935K", "with spaces between", "空白で区切って"),
    ],
)
def test_a_bad_answer_gets_its_reason(typed, english, japanese):
    with pytest.raises(tr.SetupError) as caught:
        scored(typed)
    [refusal] = caught.value.args
    assert english in tr.say(refusal, rules=TWO)
    assert japanese in tr.say(refusal, rules=TWO, language="ja")


def test_a_house_rule_is_given_no_made_up_suit():
    class RedOnly(HighLowCross):
        def score_round(self, hands, centre):
            return super().score_round(hands, tuple(card for card in centre if card.is_red))

    class RedPays(HighLowCross):
        def advance(self, state, action, decks):
            scores = tuple(total + state.deck[0].is_red for total in state.scores)
            return super().advance(attrs.evolve(state, scores=scores), action, decks)

    for house_rule in (RedOnly, RedPays):
        with pytest.raises(tr.SetupError, match="and a suit"):
            scored("9 3 5 K", house_rule(players=2))
