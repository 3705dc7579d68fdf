"""The manual's tables say what the code does."""

import re
from importlib import import_module

import attrs
import pytest

import trickrules as tr
from tests.support import ROOT, play_randomly
from tests.toy import Toy
from trickrules import options, testing
from trickrules.games.highlow_cross import score_round
from trickrules.games.highlow_cross.scoring import JOKER_TABLE
from trickrules.games.pickle import Pickle
from trickrules.testing import runner


def rows(page, header):
    """The rows of each table whose first column has this header."""
    text = (ROOT / "docs" / page).read_text("utf-8").replace("`", "")
    tables = re.findall(rf"(?m)^\| {header} \|.*\n.*\n((?:\|.*\n)+)", text)
    assert tables
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


@pytest.mark.parametrize("game", ["pickle", "highlow-cross"])
def test_options(game):
    described = options.describe(tr.find_rules(game))
    assert rows(f"rules/{game}.md", "Option") == [
        [option.name, option.default or "varies", option.doc] for option in described
    ]


def test_refusal_codes_and_their_params():
    strict = Pickle(players=2, target=1, no_trump=False, dealer_must_bid=True)
    start = tr.Game.new(strict, seed=1)
    positions = [*play_randomly(start.apply("bid 4 H")).history(), start.apply("pass")]
    refusals = [game.check(action) for game in positions for action in (*Pickle.all_actions, None)]
    refusals += [start.check("pass", step=9), start.check("pass", seat=None)]
    refusals += map(tr.Game.new(Toy(), seed=1).check, Toy.all_actions)
    documented = {(code, params) for code, params, *_ in rows("reference/refusals.md", "Code")}
    assert documented == {(each.code, ", ".join(each.params)) for each in refusals if each}


def test_the_json_of_every_action_event_and_view():
    parts = "View ZoneView Refusal Trick Details Contract DealResult RoundResult Score"
    expected = []
    for module in ("", ".tricks", ".games.pickle", ".games.highlow_cross"):
        module = import_module(f"trickrules{module}")
        for name in module.__all__:
            cls = getattr(module, name)
            if isinstance(cls, type) and attrs.has(cls):
                keys = ", ".join(field.alias for field in attrs.fields(cls))
                if issubclass(cls, tr.Action | tr.Event):
                    expected.append([re.sub(r"\B([A-Z])", r"_\1", name).lower(), keys])
                elif name in parts.split():
                    expected.append([name, keys])
    assert sorted(row[:2] for row in rows("reference/json.md", "Value")) == sorted(expected)


def test_the_members_of_rules():
    documented = {
        name: default == "required"
        for names, _, default in rows("guides/plug-in.md", "Member")
        for name in names.split(", ")
    }
    members = {name for name in vars(tr.Rules) if name[0] != "_"} - {"can_sample"}
    assert documented == {name: name in tr.Rules.__abstractmethods__ for name in members}


def test_the_checks_of_the_kit():
    checks = (*runner.STANDARD, testing.follows_suit, testing.samples_keep_voids)
    assert [(name, where) for name, _, where in rows("guides/plug-in.md", "Check")] == [
        (check.__name__, "some" if check in runner.SLOW else "all") for check in checks
    ]


def test_pickles_example_tricks():
    for trump, trick, winner, _ in rows("rules/pickle.md", "Trump"):
        cards = tr.parse_cards(trick)
        place = Pickle().trick_winner(cards, None if trump == "none" else tr.Suit(trump))
        assert str(cards[place]) == winner


def test_the_crosss_examples_and_rule_names():
    for cards, centre, value, scores in rows("rules/highlow-cross.md", "Cards, by seat"):
        result = score_round(cards.split("/"), centre)
        assert str(result.centre_value) == value
        assert ", ".join(str(score.points) for score in result.scores) == scores.replace("−", "-")
    names = [row[0].split(" (")[0] for row in rows("rules/highlow-cross.md", "Jokers")]
    assert names == list(JOKER_TABLE)
